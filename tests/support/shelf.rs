//! A repository of small libraries whose releases differ as real ones do. Each has a class `NAME.Api`.

use std::sync::LazyLock;

use super::compiler::Module;
use super::jars;
use super::remote::{self, GROUP, dependency};
use super::sandbox::Sandbox;

const OLD: &str = "public static String call() { return base.Api.old(); }";
const MID: &str = "public static String call() { return base.Api.mid(); }";
const FRESH: &str = "public static String call() { return base.Api.fresh(); }";
const LEAK: &str = "public static base.Api make() { base.Api.old(); return new base.Api(); }";
const BURIED: &str = "public static String call() { return step1(); } static boolean isOn;
    static String step1() { return isOn ? step2() : \"off\"; } static String step2() { return isOn ? step3() : \"\"; }
    static String step3() { return isOn ? step4() : \"\"; } static String step4() { return isOn ? step5() : \"\"; }
    static String step5() { return isOn ? step6() : \"\"; } static String step6() { return isOn ? base.Api.old() : \"\"; }";
const MOODY: &str = "public static String call() {
    if (base.Api.version().startsWith(\"2\")) { throw new IllegalStateException(\"odd base\"); } return \"calm\"; }";
/// No call and no name in a class file leads to its break.
const SLY: &str = "public static String call() { try {
    return (String) Class.forName(Api.class.getName() + \"$Work\").getMethod(\"run\").invoke(null);
    } catch (ReflectiveOperationException e) { throw new IllegalStateException(e); } }
    public static class Work { public static String run() { return base.Api.old(); } }";

/// Each release, the one that it depends on, and the members of its class.
const RELEASES: [(&str, &str, &str); 21] = [
    ("extra-1.0", "base-1.0", OLD),
    ("extra-1.1", "base-1.1", MID),
    ("extra-2.0", "base-2.0", FRESH),
    ("user-3.0", "base-1.0", OLD),
    ("user-3.1", "base-1.1", OLD),
    ("user-3.2-RC1", "base-2.0", MID),
    ("user-3.2", "base-2.0", MID),
    ("user-3.3", "base-2.0", MID),
    ("moody-4.0", "base-1.0", MOODY),
    ("moody-4.1", "base-1.1", MOODY),
    ("moody-4.2", "base-2.0", MID),
    ("needy-5.0", "base-1.1", MID),
    ("late-6.0", "base-1.0", OLD),
    ("late-7.0", "base-2.0", MID),
    ("leaky-8.0", "base-1.0", LEAK),
    ("buried-9.0", "base-1.0", BURIED),
    ("top-10.0", "buried-9.0", "public static String call() { return buried.Api.call(); }"),
    ("bringer-11.0", "copy-12.0", ""),
    ("sly-13.0", "base-1.0", SLY),
    ("sly-13.1", "base-2.0", MID),
    ("plain-14.0", "base-2.0", MID),
];

static SHELF: LazyLock<Sandbox> = LazyLock::new(|| {
    let shelf = Sandbox::shared(concat!("shelf-", env!("CARGO_CRATE_NAME")));
    for (version, methods) in
        [("1.0", &["old"][..]), ("1.1", &["old", "mid"]), ("2.0", &["mid", "fresh"])]
    {
        let method = |name: &&str| {
            format!("public static String {name}() {{ return \"{name} {version}\"; }}")
        };
        let members = String::from_iter(methods.iter().map(method));
        let members =
            format!("{members} public static String version() {{ return \"{version}\"; }}");
        publish(&shelf, (&format!("base-{version}"), "", &members), "base");
        if version == "1.0" {
            publish(&shelf, ("copy-12.0", "", &members), "base");
        }
        publish_pom(
            &shelf,
            "bom",
            version,
            &managing(&(dependency("base", version, "") + &dependency("extra", version, ""))),
        );
    }
    RELEASES.into_iter().for_each(|it| publish(&shelf, it, it.0.split('-').next().unwrap()));
    let by_property = ["base", "extra"].map(|it| dependency(it, "${remote.version}", "")).concat();
    let property = "<properties><remote.version>1.0</remote.version></properties>";
    publish_pom(&shelf, "platform", "1", &(property.to_owned() + &managing(&by_property)));
    publish_pom(&shelf, "umbrella", "7", &managing(&import("bom", "1.0")));
    for library in fs_err::read_dir(shelf.path("remote/test/pandora/remote")).unwrap().flatten() {
        let versions = fs_err::read_dir(library.path()).unwrap().flatten();
        let list = String::from_iter(
            versions.map(|it| format!("<version>{}</version>", it.file_name().display())),
        );
        let text =
            format!("<metadata><versioning><versions>{list}</versions></versioning></metadata>");
        fs_err::write(library.path().join("maven-metadata.xml"), text).unwrap();
    }
    shelf
});

pub fn url() -> String {
    format!("file://{}", SHELF.path("remote").display())
}

pub fn managing(dependencies: &str) -> String {
    format!(
        "<dependencyManagement><dependencies>{dependencies}</dependencies></dependencyManagement>"
    )
}

pub fn import(bom: &str, version: &str) -> String {
    dependency(bom, version, "<type>pom</type><scope>import</scope>")
}

/// The source of an `app.Main` that prints this expression.
pub fn main_class(expression: &str) -> String {
    format!(
        "package app;\npublic class Main {{ public static void main(String[] args) {{ System.out.print({expression}); }} }}"
    )
}

/// Compiles that class against these releases, such as `base-1.0`.
pub fn compile_main(sandbox: &Sandbox, expression: &str, releases: &[&str]) {
    sandbox.write("sources/app/Main.java", main_class(expression));
    let libraries = Vec::from_iter(releases.iter().map(|it| SHELF.path(it)));
    Module { folder: &sandbox.path("sources"), neighbours: &[], libraries: &libraries, release: 8 }
        .build(&sandbox.path("classes"));
}

fn file_of(artifact: &str, version: &str, extension: &str) -> String {
    format!(
        "remote/{}/{artifact}/{version}/{artifact}-{version}.{extension}",
        GROUP.replace('.', "/")
    )
}

fn publish_pom(shelf: &Sandbox, artifact: &str, version: &str, more: &str) {
    let pom = remote::pom(artifact, version, &format!("<packaging>pom</packaging>{more}"));
    shelf.write(&file_of(artifact, version, "pom"), pom);
}

fn publish(shelf: &Sandbox, (release, below, members): (&str, &str, &str), package: &str) {
    let (artifact, version) = release.split_once('-').unwrap();
    shelf.write(
        &format!("sources/{release}/{package}/Api.java"),
        format!("package {package}; public class Api {{ {members} }}"),
    );
    let (folder, libraries) = (shelf.path(format!("sources/{release}")), [shelf.path(below)]);
    Module { folder: &folder, neighbours: &[], libraries: &libraries, release: 8 }
        .build(&shelf.path(release));
    let needs = below.split_once('-').map(|(artifact, version)| dependency(artifact, version, ""));
    let needs = format!("<dependencies>{}</dependencies>", needs.unwrap_or_default());
    shelf.write(&file_of(artifact, version, "pom"), remote::pom(artifact, version, &needs));
    shelf.jar(&file_of(artifact, version, "jar"), &jars::from_folder(&shelf.path(release)));
}
