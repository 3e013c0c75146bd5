//! Stock Tomcats with a sar under two WARs.

use std::path::PathBuf;

use crate::support::jars::{self, class, text};
use crate::support::net::{eventually, free_port, get};
use crate::support::sandbox::Sandbox;
use crate::support::tomcat::{TOMCAT_9, install_tomcat, start_tomcat};
use crate::support::{compiler, jdks, libraries};

const PAGE: &str = r#"<%= webapp.Glue.answer() %>, call <%= rpc.Client.calls() %>, <%= io.pandora.api.Pandora.plugins().size() %> plugin,
<%= getClass().getResource("/rpc/hidden/Start.class") == null ? "hidden" : "seen" %>"#;

fn library(name: &str) -> Vec<PathBuf> {
    libraries::named(name).unwrap().to_vec()
}

/// `plugins.sar`, and `five.war` and `six.war`, each with that Spring.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    // It must lose to Tomcat's.
    sandbox.jar("api.jar", &[class("javax.servlet.Servlet"), class("jakarta.servlet.Servlet")]);
    let plugin = [
        vec![sandbox.path("rpc.jar"), sandbox.path("api.jar")],
        library("dubbo"),
        library("hessian-lite"),
    ]
    .concat();
    let config = format!(
        "[plugins.rpc]\nversion = '1'\njars = {plugin:?}\nactivator = 'rpc.hidden.Start'
        export.packages = ['rpc', 'org.apache.dubbo.**', 'javax.servlet', 'jakarta.servlet']"
    );
    sandbox.pandora_on(&config, "sar").ok();
    let classes =
        sandbox.fixture_on("webapp", &[&plugin[..1], &plugin[2..], &library("spring")].concat());
    for (war, spring) in [("five.war", "spring"), ("six.war", "spring6")] {
        let mut entries = vec![text("index.jsp", PAGE)];
        // So must the WAR's own copy of an export lose.
        let own = classes.iter().cloned().chain([class("rpc.Client")]);
        entries.extend(own.map(|(name, bytes)| (format!("WEB-INF/classes/{name}"), bytes)));
        for jar in library(spring) {
            entries.push((
                format!("WEB-INF/lib/{}", jar.file_name().unwrap().display()),
                fs_err::read(jar).unwrap(),
            ));
        }
        sandbox.jar(war, &entries);
    }
    sandbox
}

/// Of an error page, only what matters.
fn causes(page: String) -> String {
    page.rsplit("Root Cause").next().unwrap().to_owned()
}

fn two_wars_share_one_plugin(version: &str) {
    let (sandbox, port) = (project(), free_port());
    install_tomcat(&sandbox, version, port);
    sandbox.pandora("tomcat -o tomcat/lib/pandora-tomcat.jar").ok();
    for war in ["five.war", "six.war"] {
        sandbox.write(&format!("tomcat/webapps/{war}"), sandbox.read(war));
    }
    let tomcat = start_tomcat(&sandbox);
    let page = |spring: &str, call: usize| {
        format!("Spring {spring} by rpc 1, call {call}, 1 plugin,\nhidden")
    };
    assert_eq!(causes(eventually(|| get(port, "/five/"))), page("5.3.39", 1));
    assert_eq!(causes(get(port, "/six/").unwrap()), page("6.2.19", 2));

    sandbox.rezip("six.war", "next.war", |entries| {
        entries[0] = text("index.jsp", "new <%= webapp.Glue.answer() %>")
    });
    let next = fs_err::File::open(sandbox.path("next.war")).unwrap();
    next.file()
        .set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(3600))
        .unwrap();
    fs_err::rename(sandbox.path("next.war"), sandbox.path("tomcat/webapps/six.war")).unwrap();
    eventually(|| {
        assert!(get(port, "/five/").unwrap().starts_with("Spring 5.3.39 by rpc 1"));
        get(port, "/six/").filter(|answer| answer == "new Spring 6.2.19 by rpc 1")
    });

    let shown = sandbox.pandora(&format!("status {} rpc.Client", tomcat.id())).ok();
    let rows = Vec::from_iter(
        shown.lines().map(|line| Vec::from_iter(line.split_whitespace().take(2)).join(" ")),
    );
    assert_eq!(
        rows[2..].iter().filter(|row| row.starts_with("app") || row.starts_with("plugin")).count(),
        4,
        "{shown}"
    );
    let check = format!(
        "check six.war --location plugins.sar --tomcat tomcat --jdk {}",
        jdks::default().home.display()
    );
    sandbox.pandora(&check).ok();

    tomcat.signal(libc::SIGTERM);
    let end = tomcat.outcome();
    assert!(end.stdout.contains("start rpc 1\n") && end.stdout.contains("stop rpc 1\n"), "{end:?}");
}

#[test]
fn on_tomcat_9() {
    two_wars_share_one_plugin(TOMCAT_9);
}

#[test]
fn on_tomcat_10_1() {
    two_wars_share_one_plugin("10.1.59");
}

#[test]
fn a_war_chooses_its_plugins() {
    let (sandbox, port) = (Sandbox::new(), free_port());
    let plugins = [("rpc", "2", "requires = ['net']"), ("net", "2", ""), ("mq", "2", "")];
    crate::server::sar(&sandbox, "plugins.sar", &plugins);
    install_tomcat(&sandbox, TOMCAT_9, port);
    sandbox.pandora("tomcat -o tomcat/lib/pandora-tomcat.jar").ok();
    let page = r#"<%= io.pandora.api.Pandora.plugins().size() %>
<%= Class.forName("mq.Api").getClassLoader().toString().equals("plugin mq") ? "shared" : "own" %>"#;
    for (war, descriptor) in [
        ("all", "# no choice"),
        ("some", "\u{feff}plugins = rpc \r\n"),
        ("none", "plugins="),
        ("typo", "plugins=rcp"),
    ] {
        let folder = format!("tomcat/webapps/{war}");
        let files = [text("index.jsp", page), text("WEB-INF/pandora.properties", descriptor)];
        sandbox.write_all(&folder, &files);
        sandbox.write_all(&format!("{folder}/WEB-INF/classes"), &[class("mq.Api")]);
    }
    let tomcat = start_tomcat(&sandbox);
    for (war, seen) in [("all", "3\nshared"), ("some", "2\nown"), ("none", "0\nown")] {
        assert_eq!(causes(eventually(|| get(port, &format!("/{war}/")))), seen);
        let explain = format!("explain tomcat/webapps/{war} mq.Api --location plugins.sar");
        let explained = sandbox.pandora(&explain).ok();
        assert_eq!(explained.contains("mq-2.jar"), war == "all", "{explained}");
    }
    tomcat.signal(libc::SIGTERM);
    let log = tomcat.outcome().stderr;
    assert!(log.contains("pandora.properties names the plugin rcp"), "{log}");
}

#[test]
fn check_takes_a_war() {
    let sandbox = Sandbox::new();
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    let servlet = "public class Page extends javax.servlet.GenericServlet {
        public void service(javax.servlet.ServletRequest in, javax.servlet.ServletResponse out) { rpc.Client.calls(); } }";
    sandbox.write("web/WEB-INF/classes/Page.java", servlet);
    let against =
        crate::support::class_path(&[library("tomcat"), vec![sandbox.path("rpc.jar")]].concat());
    compiler::compile_unlinted(&sandbox.path("web/WEB-INF/classes/Page.java"), &against);
    sandbox.jar("web.war", &jars::from_folder(&sandbox.path("web")));
    sandbox.pandora_on("[plugins.rpc]\njars = ['rpc.jar']", "sar -o good.sar").ok();
    sandbox.jar("empty.jar", &[class("rpc.Client")]);
    sandbox.pandora_on("[plugins.rpc]\njars = ['empty.jar']", "sar -o bad.sar").ok();

    assert!(
        sandbox.pandora("check web.war --location good.sar").ok().contains("0 errors, 0 warnings")
    );
    for command in ["check web --location bad.sar", "diff good.sar bad.sar web.war"] {
        let broken = sandbox.pandora(command);
        assert!(broken.status == 1 && broken.stdout.contains("Page.service("), "{broken:?}");
    }
    sandbox.pandora("check web.war").refused(&["web.war is a WAR", "--location"]);
}

#[test]
fn an_exported_initializer_runs_in_a_war() {
    let (sandbox, port) = (Sandbox::new(), free_port());
    let initializer = "public class Init implements javax.servlet.ServletContainerInitializer {
        public void onStartup(java.util.Set<Class<?>> types, javax.servlet.ServletContext war) {
            System.out.println(war.getContextPath() + \" by \" + getClass().getClassLoader()); } }";
    sandbox.write("init/mw/Init.java", format!("package mw; {initializer}"));
    sandbox.write("init/META-INF/services/javax.servlet.ServletContainerInitializer", "mw.Init");
    let servlet_api = crate::support::class_path(&library("tomcat"));
    compiler::compile_unlinted(&sandbox.path("init/mw/Init.java"), &servlet_api);
    sandbox.jar("mw.jar", &jars::from_folder(&sandbox.path("init")));
    let config = "[plugins.mw]\njars = ['mw.jar']\nimport.packages = ['javax.servlet.**']";
    sandbox.pandora_on(config, "sar").ok();
    install_tomcat(&sandbox, TOMCAT_9, port);
    sandbox.pandora("tomcat -o tomcat/lib/pandora-tomcat.jar").ok();
    sandbox.write("tomcat/webapps/shop/index.html", "shop");
    let tomcat = start_tomcat(&sandbox);
    assert_eq!(eventually(|| get(port, "/shop/")), "shop");
    tomcat.signal(libc::SIGTERM);
    assert_eq!(tomcat.outcome().stdout, "/shop by plugin mw\n");
}
