//! WARs that carry their plugins, on stock Tomcats.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use crate::maven::{app, build, dependency, ours, plugin, pom};
use crate::sources;
use crate::support::assert_has;
use crate::support::net::{eventually, free_port, get};
use crate::support::process::Running;
use crate::support::sandbox::Sandbox;
use crate::support::tomcat::{LISTENER, TOMCAT_9, install_tomcat, start_tomcat};

const WITHOUT_SAR: &str = r#"<Listener className="io.pandora.launcher.TomcatListener"/>"#;
const TOMCAT_11: &str = "11.0.24";

fn project(dependencies: &str, plugins: &str, jackson: &str) -> Sandbox {
    let sandbox = app("", "");
    sources::write_web_app(&sandbox, "my app");
    let war = plugin(
        "org.apache.maven.plugins:maven-war-plugin:3.4.0",
        "",
        "<failOnMissingWebXml>false</failOnMissingWebXml>",
    );
    let pom = pom(dependencies, &(war + plugins)).replace("2.13.5", jackson);
    sandbox.write(
        "my app/pom.xml",
        pom.replace("<properties>", "<packaging>war</packaging><properties>"),
    );
    sandbox
}

/// The first is mended by the doctor. The second isolates another version.
static WARS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let mended = project("", "", "2.13.5");
    let doctor = concat!("io.pandora:pandora-maven-plugin:", env!("CARGO_PKG_VERSION"), ":doctor");
    assert_has(&build(&mended, &format!("{doctor} -Dpandora.fix=isolate"), 0), &["now isolates"]);
    let own = ours("").replace("<addOpens>java.base/java.lang</addOpens>", "");
    [mended, project("", &own, "2.12.7")].map(|sandbox| {
        build(&sandbox, "package", 0);
        sandbox.read("my app/target/menu-1.war")
    })
});

/// `listener` takes the place of the usual one, which names `plugins.sar`.
fn serve(sandbox: &Sandbox, version: &str, listener: &str, wars: &[&[u8]]) -> (Running, u16) {
    let port = free_port();
    install_tomcat(sandbox, version, port);
    let server = "tomcat/conf/server.xml";
    sandbox.write(server, sandbox.read_text(server).replace(LISTENER, listener));
    if !listener.is_empty() {
        sandbox.pandora("tomcat -o tomcat/lib/pandora-tomcat.jar").ok();
    }
    for (at, war) in wars.iter().enumerate() {
        sandbox.write(&format!("tomcat/webapps/app{at}.war"), war);
    }
    (start_tomcat(sandbox), port)
}

#[track_caller]
pub fn assert_works_on_tomcat(war: &[u8]) {
    let sandbox = Sandbox::new();
    let (_tomcat, port) = serve(&sandbox, TOMCAT_11, WITHOUT_SAR, &[war]);
    assert_has(&eventually(|| get(port, "/app0/")), &[r#"{"tea":3} by 2.13.5"#]);
}

fn two_wars_isolate_their_own_versions(version: &str, listener: &str) {
    let sandbox = Sandbox::new();
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    sandbox.pandora_on("[plugins.rpc]\njars = ['rpc.jar']", "sar").ok();
    let (_tomcat, port) = serve(&sandbox, version, listener, &[&WARS[0], &WARS[1]]);
    assert_has(&eventually(|| get(port, "/app0/")), &[r#"{"tea":3} by 2.13.5, 2 loaders"#]);
    assert_has(&get(port, "/app1/").unwrap(), &[r#"{"tea":3} by 2.12.7, 4 loaders"#]);

    sandbox.write("next.war", &WARS[0]);
    let next = fs_err::File::open(sandbox.path("next.war")).unwrap();
    next.file().set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    fs_err::rename(sandbox.path("next.war"), sandbox.path("tomcat/webapps/app1.war")).unwrap();
    // The two loaders of the old deployment are collected.
    eventually(|| get(port, "/app1/").filter(|it| it.ends_with("by 2.13.5, 4 loaders")));
}

#[test]
fn on_tomcat_9_with_a_sar() {
    two_wars_isolate_their_own_versions(TOMCAT_9, LISTENER);
}

#[test]
fn on_tomcat_10_1_with_no_sar() {
    two_wars_isolate_their_own_versions("10.1.59", WITHOUT_SAR);
}

#[test]
fn on_tomcat_11_with_a_sar() {
    two_wars_isolate_their_own_versions(TOMCAT_11, LISTENER);
}

#[test]
fn a_server_without_our_jar_refuses_the_war() {
    for version in [TOMCAT_9, TOMCAT_11] {
        let sandbox = Sandbox::new();
        let (tomcat, port) = serve(&sandbox, version, "", &[&WARS[0]]);
        assert_has(&eventually(|| get(port, "/app0/")), &["404"]);
        tomcat.signal(libc::SIGTERM);
        assert_has(&tomcat.outcome().stderr, &["pandora-tomcat.jar in lib/"]);
    }
}

#[test]
fn the_war_goal_alone_is_refused_and_a_jar_that_is_packed_twice_is_isolated_once() {
    let sandbox =
        project("", &ours("").replace("<addOpens>java.base/java.lang</addOpens>", ""), "2.13.5");
    assert_has(&build(&sandbox, "compile war:war", 1), &["with no isolation", "run `mvn package`"]);
    let copy =
        fs_err::read(&crate::support::libraries::named("yaml-conflict").unwrap()[0]).unwrap();
    sandbox.write("my app/src/main/webapp/WEB-INF/lib/copy-1.jar", copy);
    build(&sandbox, "package", 0);
    let packed = crate::support::jars::unzip(&sandbox.read("my app/target/menu-1.war"));
    assert!(packed.iter().all(|(name, _)| !name.contains("copy-1")));
}

#[test]
fn the_commands_read_the_plugins_in_a_war() {
    let sandbox = Sandbox::new();
    sandbox.write("app.war", &WARS[0]);
    install_tomcat(&sandbox, TOMCAT_9, free_port());
    assert_has(&sandbox.pandora("check app.war --tomcat tomcat").ok(), &["0 errors"]);
    assert_has(&sandbox.pandora("doctor app.war --tomcat tomcat").ok(), &["no conflict"]);
    assert_has(&sandbox.pandora("sbom app.war").ok(), &["snakeyaml@1.31", "snakeyaml@2.2"]);
}

#[test]
fn what_a_war_cannot_isolate_is_refused() {
    let boot = plugin("org.springframework.boot:spring-boot-maven-plugin:3.5.7", "repackage", "");
    let sandbox = project("", &(boot + &ours("")), "2.13.5");
    assert_has(&build(&sandbox, "package", 1), &["executable WAR cannot be isolated"]);
    assert!(!sandbox.path("my app/target/menu-1.war").exists());

    let tags = "org.apache.taglibs:taglibs-standard-impl";
    let own = ours(&format!("<isolate>{tags}</isolate>"));
    let sandbox = project(&dependency(&format!("{tags}:1.2.5"), ""), &own, "2.13.5");
    assert_has(
        &build(&sandbox, "package", 1),
        &[".tld, which the server finds only in WEB-INF/lib"],
    );
}
