//! `check`, `explain` and `diff` on real archives, with a launch as the oracle.

mod across_loaders;
mod diff;
mod entry_points;
mod explain;
mod findings;
mod fix;
mod isolate;
mod releases;
mod version_tests;

use std::path::PathBuf;

use serde_json::Value;

pub use crate::support::assert_has;
use crate::support::compiler::Module;
use crate::support::jars;
use crate::support::process::Outcome;
use crate::support::sandbox::Sandbox;

pub const APP: &str = "[app]\nmain-class = 'app.Main'\nclasses = ['app']\n";

/// Compiles sources into the folder `name` and, but for the app's, into `name.jar`. Each is a
/// class's full name, and then its declaration with `@` for its simple name.
pub fn compile(sandbox: &Sandbox, name: &str, against: &[&str], sources: &[(&str, &str)]) {
    for (class, declaration) in sources {
        let (package, simple) = class.rsplit_once('.').unwrap();
        let text =
            format!("package {package};\n{}", declaration.replacen(" @", &format!(" {simple}"), 1));
        sandbox.write(&format!("sources/{name}/{}.java", class.replace('.', "/")), text);
    }
    let libraries: Vec<PathBuf> = against.iter().map(|jar| sandbox.path(jar)).collect();
    let folder = sandbox.path(format!("sources/{name}"));
    Module { folder: &folder, neighbours: &[], libraries: &libraries, release: 8 }
        .build(&sandbox.path(name));
    if name != "app" {
        sandbox.jar(&format!("{name}.jar"), &jars::from_folder(&sandbox.path(name)));
    }
}

pub fn compile_main(sandbox: &Sandbox, name: &str, against: &[&str], body: &str) {
    let main = format!(
        "public class @ {{ public static void main(String[] args) throws Exception {{ {body} }} }}"
    );
    compile(sandbox, name, against, &[("app.Main", &main)]);
}

/// `billing.jar`, whose API returns a type of `money-1.jar`, and `money-2.jar`, which has more.
fn with_billing() -> Sandbox {
    let sandbox = Sandbox::new();
    let money = |more: &str| {
        format!("public class @ {{ public unit.Unit unit() {{ return new unit.Unit(); }} {more} }}")
    };
    let unit = ("unit.Unit", "public class @ { public String name() { return \"EUR\"; } }");
    compile(&sandbox, "money-1", &[], &[("money.Money", &money("")), unit]);
    compile(
        &sandbox,
        "money-2",
        &[],
        &[("money.Money", &money("public int cents() { return 7; }")), unit],
    );
    let billing =
        "public class @ { public static money.Money total() { return new money.Money(); } }";
    compile(&sandbox, "billing", &["money-1"], &[("billing.Billing", billing)]);
    sandbox
}

const BILLING: &str = "[plugins.billing]\njars = ['billing.jar', 'money-1.jar']\n";
const PRINT_UNIT: &str = "System.out.println(billing.Billing.total().unit().name());";

#[track_caller]
pub fn json(outcome: Outcome, status: i32) -> Value {
    assert_eq!(outcome.status, status, "{outcome:?}");
    serde_json::from_str(&outcome.stdout).unwrap()
}

/// Such as `error missing-class`, once for each finding.
fn kinds(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| format!("{} {}", text(&it["severity"]), text(&it["kind"]))).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
