//! Stock Tomcats, as the Apache Software Foundation publishes them.

use super::process::{Run, Running};
use super::sandbox::Sandbox;
use super::{jars, libraries};

pub const TOMCAT_9: &str = "9.0.117";

pub const LISTENER: &str =
    r#"<Listener className="io.pandora.launcher.TomcatListener" location="../plugins.sar"/>"#;

/// Into `tomcat/`. It changes only what keeps it on a free port of 127.0.0.1, and adds our line.
pub fn install_tomcat(sandbox: &Sandbox, version: &str, port: u16) {
    let zip = libraries::fetch(&[format!("org.apache.tomcat:tomcat:{version}::zip")]).remove(0);
    let mut files = jars::unzip(&fs_err::read(zip).unwrap());
    files.retain(|(name, _)| !name.contains("/webapps/"));
    sandbox.write_all(".", &files);
    fs_err::rename(sandbox.path(format!("apache-tomcat-{version}")), sandbox.path("tomcat"))
        .unwrap();
    let server = sandbox
        .read_text("tomcat/conf/server.xml")
        .replace(
            r#"<Server port="8005" shutdown="SHUTDOWN">"#,
            &format!(r#"<Server port="-1">{LISTENER}"#),
        )
        .replace(r#"port="8080""#, &format!(r#"address="127.0.0.1" port="{port}""#))
        .replace("<Engine ", r#"<Engine backgroundProcessorDelay="1" "#);
    sandbox.write("tomcat/conf/server.xml", server);
    fs_err::create_dir_all(sandbox.path("tomcat/logs")).unwrap();
}

pub fn start_tomcat(sandbox: &Sandbox) -> Running {
    let options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:SoftRefLRUPolicyMSPerMB=0 -Duser.home=. \
 -Djdk.net.hosts.file=/etc/hosts \
 -Ddubbo.network.interface.ignored=.+";
    let mut catalina = sandbox.command("sh");
    catalina
        .args(["tomcat/bin/catalina.sh", "run"])
        .env("JAVA_OPTS", options)
        .env_remove("CATALINA_HOME")
        .start()
}
