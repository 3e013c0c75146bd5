//! `pandora isolate` and `pandora init`. The oracle for Spring Boot is the jar that it builds itself.

use crate::support::jars::{self, class};
use crate::support::maven::{self, mvn};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{jdks, repository};

const STARTER: &str = "org.mybatis.spring.boot:mybatis-spring-boot-starter";

/// Returns the loader of the starter's classes.
fn serves_and_stops_gracefully(sandbox: &Sandbox, jar: &str) -> String {
    let mut app = sandbox.java_command(jdks::default(), &format!("-jar {jar}")).start();
    assert_eq!(app.until_waiting(), "external 5050\na static page\n{\"status\":\"UP\"}\n", "{jar}");
    app.signal(libc::SIGTERM);
    let end = app.outcome();
    assert_eq!((end.status, &*end.stdout), (143, "finished 6\n"), "{jar}: {}", end.stderr);
    end.stderr.trim().to_owned()
}

fn converted(boot: &str, mybatis: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_all(".", &jars::from_folder(&repository().join("tests/projects/boot")));
    sandbox.write("config/application.properties", "greeting=external");
    let versions = [format!("-Dboot.version={boot}"), format!("-Dmybatis.version={mybatis}")];
    mvn(&sandbox, ".", &[&versions[0], &versions[1], "package"]).ok();
    assert!(serves_and_stops_gracefully(&sandbox, "target/boot.jar").contains("springframework"));

    let wanted = format!("{STARTER}:{mybatis} com.h2database:h2");
    let outcome = sandbox.pandora(&format!("isolate target/boot.jar {wanted} -o fixed.jar"));
    assert!(
        outcome.stderr.contains("imported from the app: org.springframework.**"),
        "{outcome:?}"
    );
    outcome.ok();
    let loader = serves_and_stops_gracefully(&sandbox, "fixed.jar");
    assert_eq!(loader, "plugin mybatis-spring-boot-starter");
    let names = jars::unzip(&sandbox.read("fixed.jar")).into_iter().map(|(name, _)| name);
    let libraries = String::from_iter(names.filter(|name| name.starts_with("BOOT-INF/lib/")));
    assert!(libraries.contains("spring-jdbc"), "{libraries}");
    assert!(!libraries.contains("mybatis") && !libraries.contains("/h2-"), "{libraries}");
    sandbox
}

/// Each has an embedded Tomcat, which claims the URL handler factory, and a JDBC driver.
fn two_run_as_guests_of_one_host(sandbox: &Sandbox) {
    sandbox.jar("unused.jar", &[class("unused.Unused")]);
    sandbox.write("sar.toml", "[plugins.unused]\njars = ['unused.jar']");
    sandbox.pandora("sar -f sar.toml").ok();
    let mut host = crate::host::start_host(sandbox, jdks::default(), "plugins.sar");
    for name in ["one", "two"] {
        sandbox.pandora(&format!("deploy fixed.jar --name {name} -- --greeting={name}")).ok();
        assert!(host.until_waiting().starts_with(&format!("{name} 5050\n")));
    }
    for name in ["one", "two"] {
        let told = sandbox.pandora(&format!("undeploy {name}")).stderr;
        assert!(told.contains("is collected"), "{told}");
    }
    host.signal(libc::SIGTERM);
    assert_eq!(host.outcome().stdout, "finished 6\nfinished 6\n");
}

#[test]
fn a_spring_boot_3_jar_runs_the_same_once_converted() {
    let sandbox = converted("3.5.16", "3.0.5");
    let refusals: [(&str, &[&str]); 5] = [
        ("target/boot.jar org.mybatis:mybatos", &["has no jar of mybatos", "did you mean mybatis"]),
        ("target/boot.jar mybatis", &["group:artifact"]),
        ("target/boot.jar a:b-starter", &["has no jar of", "a:b-starter:VERSION"]),
        ("target/boot.jar.original a:b", &["is no executable jar", "pandora init"]),
        ("pom.xml a:b", &["pom.xml"]),
    ];
    for (arguments, words) in refusals {
        sandbox.pandora(&format!("isolate {arguments} -o bad.jar")).refused(words);
        assert!(!sandbox.path("bad.jar").exists());
    }

    two_run_as_guests_of_one_host(&sandbox);

    sandbox.command(PANDORA).env("MAVEN_OPTS", maven::options()).arg("init").run().ok();
    sandbox.pandora("build").ok();
    assert_eq!(serves_and_stops_gracefully(&sandbox, "app.jar"), "the app");
}

#[test]
fn a_spring_boot_4_jar_runs_the_same_once_converted() {
    converted("4.0.10", "4.0.1");
}

#[test]
fn init_finds_the_classes_and_jars_of_a_gradle_build() {
    let sandbox = Sandbox::new();
    sandbox.pandora("init").refused(&["no compiled classes"]);
    let own = sandbox.fixture("probe");
    sandbox.write_all("build/classes/java/main", &own);
    sandbox.write("build/resources/main/note.txt", "a note");
    sandbox.jar("build/install/app/lib/app.jar", &own);
    sandbox.jar("build/install/app/lib/it's \"util\" [1].jar", &[class("util.Strings")]);
    sandbox.pandora("init").ok();
    sandbox.pandora("init").refused(&["pandora.toml already exists"]);
    assert!(!sandbox.read_text("pandora.toml").contains("lib/app.jar"));
    sandbox.pandora("build").ok();
    let seen = sandbox.java("-jar app.jar text:note.txt class:util.Strings").ok();
    assert!(seen.starts_with("a note\n") && seen.ends_with(".jar of the app\n"), "{seen}");

    sandbox.write_all("build/classes/java/main", &sandbox.fixture("properties"));
    sandbox.pandora("init -f other.toml").refused(&["probe.Main", "--main-class"]);
    sandbox.pandora("init -f other.toml --main-class probe.Main").ok();
}
