//! A Spring Boot service with JPA, Actuator and DevTools, from its POM to its image's layers:
//! `cargo test --test service`.

#[expect(unused, reason = "the other tests use the rest")]
mod support;

use support::maven::{mvn, mvn_command};
use support::net::{eventually, free_port, get};
use support::process::Run;
use support::sandbox::Sandbox;
use support::{jars, jdks, repository};

const ONE_VISIT: &str = r#"[{"answer":1}]"#;

/// It would listen on this port of 127.0.0.1 alone, and log to a file.
fn project(port: u16) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["tests/apps/service", "tests/projects/service"] {
        sandbox.write_all(".", &jars::from_folder(&repository().join(folder)));
    }
    let settings = format!(
        "server.address=127.0.0.1\nserver.port={port}\nlogging.file.name=service.log\n\
         logging.threshold.console=off\nmanagement.endpoints.web.exposure.include=health,info\n\
         spring.devtools.livereload.enabled=false\n"
    );
    sandbox.write("src/main/resources/application.properties", settings);
    sandbox
}

/// The answer may come in chunks.
fn answer_with(port: u16, path: &str, part: &str) -> String {
    eventually(|| get(port, path).filter(|answer| answer.contains(part)))
}

#[test]
fn it_passes_its_test_isolated_and_runs_from_its_layers() {
    let port = free_port();
    let sandbox = project(port);
    let log = mvn(&sandbox, ".", &["package"]).ok();
    assert!(log.contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0"), "{log}");

    sandbox.write("application.jar", sandbox.read("target/service-1.jar"));
    sandbox
        .java("-Djarmode=tools -jar application.jar extract --layers --destination extracted")
        .ok();
    for layer in ["dependencies", "spring-boot-loader", "snapshot-dependencies", "application"] {
        sandbox.command("cp").args(["-a", &format!("extracted/{layer}/."), "image"]).run().ok();
    }
    let archive =
        "-XX:ArchiveClassesAtExit=application.jsa -Xlog:cds=off -Dspring.context.exit=onRefresh";
    sandbox.java(&format!("{archive} -jar image/application.jar")).ok();
    let start = "-XX:SharedArchiveFile=application.jsa -jar image/application.jar";
    let _service = sandbox.java_command(jdks::default(), start).start();
    answer_with(port, "/", ONE_VISIT);
    answer_with(port, "/actuator/health", "UP");
    answer_with(port, "/actuator/info", r#""artifact":"service""#);
    assert!(!get(port, "/h2-console/").unwrap().contains("H2 Console"));
    assert!(!sandbox.read_text("service.log").contains("restartedMain"));
}

#[test]
fn the_goal_run_has_devtools_restart_it() {
    let port = free_port();
    let sandbox = project(port);
    let _maven = mvn_command(&sandbox, ".", &["--quiet", "pandora:run"]).start();
    answer_with(port, "/", ONE_VISIT);
    let settings = "target/classes/application.properties";
    sandbox.write(settings, sandbox.read_text(settings) + "server.servlet.context-path=/moved\n");
    answer_with(port, "/moved/", ONE_VISIT);
    assert!(sandbox.read_text("service.log").contains("restartedMain"));
}
