//! `java.net.preferIPv4Stack`, where the app sets it in code and runs on Java 8.
//!
//! Java 8 reads it while the launcher locks the cache. So the launcher sets it ahead if the app sets
//! it first thing, and the check warns of an app that sets it in any other way.

use pandora_linkage::classfile::{ClassFile, Constant, Instruction, Op};
use pandora_sar::lookup::Loader;
use pandora_sar::{app, names};

use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};
use crate::roots;

const PROPERTY: &str = "java.net.preferIPv4Stack";
const SETTERS: [&str; 3] = ["setProperty", "put", "putIfAbsent"];

/// In an app's manifest, it has the launcher set the property.
pub const ATTRIBUTE: &str = "Pandora-Prefers-IPv4";

pub(crate) fn warnings(deployment: &Deployment) -> Option<Finding> {
    let manifest = app::manifest_of(&deployment.subject.app.launcher).ok()?;
    if deployment.jdk.release() > 8 || manifest.get(ATTRIBUTE).is_some() {
        return None;
    }
    let own = roots::own_classes(deployment.subject.app, &deployment.lookup);
    let setter = own.into_iter().map(names::class_name).find(|class| {
        let bytes = deployment.seen_by(Loader::App, class).unwrap_or_default();
        ClassFile::parse(&bytes).is_ok_and(|class| sets_it(&class))
    })?;
    Some(Finding {
        message: format!("{setter} sets {PROPERTY}, which on Java 8 is too late"),
        cause: "the JDK reads it once, while the launcher locks the cache".to_owned(),
        fixes: vec![Fix::advice(format!(
            "set it first in main, or start java with -D{PROPERTY}=true"
        ))],
        ..Finding::plain(Severity::Warning, Kind::LateProperty, PROPERTY)
    })
}

/// Whether `main` or the static initializer sets the property to true before any branch.
pub fn is_set_at_once(main_class: &[u8]) -> bool {
    let Ok(class) = ClassFile::parse(main_class) else { return false };
    let is_text = |it: &Instruction, text: &str| matches!(it.op, Op::Constant(index) if class.pool.constant(index) == Ok(Constant::String(text.into())));
    let is_setter = |it: &Instruction| matches!(it.op, Op::Member(_, index) if class.pool.member(index).is_ok_and(|it| it.name == SETTERS[0]));
    let is_branch = |it: &Instruction| matches!(it.op, Op::Branch(_) | Op::Goto(_) | Op::Switch(_));
    let first = class.methods().filter(|it| it.name == "main" || it.name == "<clinit>");
    first.filter_map(|it| class.code(&it).ok()??.instructions().ok()).any(|code| {
        let mut steps = code.split(is_branch).next().unwrap_or_default().windows(3);
        steps.any(|it| is_text(&it[0], PROPERTY) && is_text(&it[1], "true") && is_setter(&it[2]))
    })
}

/// Whether the first call after the property's name, in some method, is of a setter.
fn sets_it(class: &ClassFile) -> bool {
    let is_name = |it: &Instruction| matches!(it.op, Op::Constant(index) if class.pool.constant(index) == Ok(Constant::String(PROPERTY.into())));
    let calls_setter = |code: &[Instruction]| {
        let callee = |it: &Instruction| match it.op {
            Op::Member(_, index) => class.pool.member(index).ok(),
            _ => None,
        };
        code.iter().find_map(callee).is_some_and(|it| SETTERS.iter().any(|name| it.name == *name))
    };
    let mut bodies = class.methods().filter_map(|it| class.code(&it).ok()??.instructions().ok());
    class.pool.texts().any(|text| text == PROPERTY)
        && bodies.any(|code| code.split(is_name).skip(1).any(calls_setter))
}
