//! One app, packed by Spring Boot's plugin, by ours, and by `pandora isolate` of the first.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::support::maven::mvn;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{jars, repository};

const BOOT_2: &str = "2.7.18";
const BOOT_3: &str = "3.5.16";
const BOOT_4: &str = "4.0.10";

const ISOLATED: &str = "org.apache.commons:commons-lang3";

/// Spring Boot's plugin must be told, as its project generator does.
const NO_LOMBOK: &str =
    "<exclude><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId></exclude>";

const FACTS: &str = "\
greeting: external
build info: 1.5
devtools: false
thread: main
version: 1.5
build number: [77]
home: target
home of the main class: target
opens: true
exports: true
provided: true
lombok: false
";

/// The modules `boots-VERSION` and `ours-VERSION`, and Maven's log.
static BUILT: LazyLock<(Sandbox, String)> = LazyLock::new(|| {
    let sandbox = Sandbox::shared("swapped");
    let project = jars::from_folder(&repository().join("tests/projects/swapped"));
    let ours = format!(
        "<plugin><groupId>io.pandora</groupId><artifactId>pandora-maven-plugin</artifactId>\
         <version>${{pandora.version}}</version><configuration><isolate>{ISOLATED}</isolate>\
         </configuration><executions><execution><goals><goal>prepare</goal><goal>repackage</goal>\
         </goals></execution></executions></plugin>"
    );
    let mut modules = String::new();
    for boot in [BOOT_2, BOOT_3, BOOT_4] {
        for (packer, pandora) in [("boots", ""), ("ours", ours.as_str())] {
            let module = format!("{packer}-{boot}");
            // Our goal also takes over from one of Spring Boot's that is left on.
            let phase = if packer == "boots" || boot == BOOT_2 { "package" } else { "none" };
            let script = if boot == BOOT_2 { "<executable>true</executable>" } else { "" };
            let lombok = if packer == "boots" { NO_LOMBOK } else { "" };
            sandbox.write_all(&module, &project);
            let mut pom = sandbox.read_text(&format!("{module}/pom.xml"));
            let words = [("boot", boot), ("module", &module), ("phase", phase), ("script", script)];
            for (word, text) in words.into_iter().chain([("pandora", pandora), ("lombok", lombok)])
            {
                pom = pom.replace(&format!("@{word}@"), text);
            }
            sandbox.write(&format!("{module}/pom.xml"), pom);
            modules += &format!("<module>{module}</module>");
        }
    }
    let reactor = format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>test.pandora</groupId><version>1</version>\
         <artifactId>swapped</artifactId><packaging>pom</packaging><modules>{modules}</modules></project>"
    );
    sandbox.write("pom.xml", reactor);
    sandbox.write("outside/application.properties", "greeting=external");
    let log = mvn(&sandbox, ".", &["-Dmaven.test.skip", "package"]).ok();
    (sandbox, log)
});

fn facts_of(jar: &str) -> String {
    let options = "-Dloader.path=outside -Dspring.devtools.livereload.enabled=false";
    let printed = BUILT.0.java(&format!("{options} -jar {jar}")).ok();
    printed.split_inclusive('\n').filter_map(|line| line.strip_prefix("> ")).collect()
}

/// Without starters, which have no classes, and each packer's own jars.
fn libraries_of(jar: &str) -> BTreeSet<String> {
    let names = jars::unzip(&BUILT.0.read(jar)).into_iter().map(|(name, _)| name);
    let files = names.filter_map(|name| Some(name.rsplit_once("/lib/")?.1.to_owned()));
    let is_packers =
        |name: &str| ["-starter-", "jarmode", "pandora"].iter().any(|it| name.contains(it));
    files.filter(|name| name.ends_with(".jar") && !is_packers(name)).collect()
}

/// Returns the jar that `pandora isolate` made.
fn all_three_agree(boot: &str) -> String {
    let boots = format!("boots-{boot}/target/app.jar");
    let converted = format!("boots-{boot}/target/converted.jar");
    BUILT.0.pandora(&format!("isolate {boots} {ISOLATED} -o {converted}")).ok();
    for jar in [&boots, &format!("ours-{boot}/target/app.jar"), &converted] {
        assert_eq!(facts_of(jar), FACTS, "{jar}");
        assert_eq!(libraries_of(jar), libraries_of(&boots), "{jar}");
    }
    converted
}

#[test]
fn boot_2_7_agrees_and_a_launch_script_is_kept() {
    let sandbox = &BUILT.0;
    for jar in [all_three_agree(BOOT_2), format!("ours-{BOOT_2}/target/app.jar")] {
        let mut script = sandbox.command(sandbox.path(jar));
        let layers = script.env("JAVA_OPTS", "-Djarmode=layertools").arg("list").run().ok();
        assert!(layers.ends_with("snapshot-dependencies\napplication\n"), "{layers}");
    }
}

#[test]
fn boot_3_5_agrees() {
    let converted = all_three_agree(BOOT_3);
    // These would be found beside an unpacked app, on the JVM's own class path.
    for jar in [converted, format!("ours-{BOOT_3}/target/app.jar")] {
        let files = jars::unzip(&BUILT.0.read(&jar));
        let (_, manifest) = files.iter().find(|it| it.0 == "META-INF/MANIFEST.MF").unwrap();
        let manifest = String::from_utf8_lossy(manifest).replace("\r\n ", "");
        assert!(!manifest.contains("lib/spring-core"), "{manifest}");
    }
}

#[test]
fn boot_4_agrees_and_what_is_left_out_is_told() {
    all_three_agree(BOOT_4);
    let (_, told) = BUILT.1.split_once("left out as optional: ").unwrap();
    assert!(told.lines().next().unwrap().contains("commons-codec:commons-codec"), "{told}");
}
