//! Code of a library that a server or Spring Boot starts, with no call from the app.

use super::*;
use crate::support::libraries;

/// A WAR whose only code is in `shop.jar`, and calls a method that `new.sar` has dropped.
fn war(declaration: &str, in_jar: &[(&str, &str)], in_war: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    compile(&sandbox, "old", &[], &[("rpc.Rpc", "public class @ { public static void a() {} }")]);
    compile(&sandbox, "new", &[], &[("rpc.Rpc", "public class @ {}")]);
    for sar in ["old", "new"] {
        let config = format!("[plugins.rpc]\njars = ['{sar}.jar']");
        sandbox.pandora_on(&config, &format!("sar -o {sar}.sar")).ok();
    }
    let api = "tomcat/lib/servlet-api.jar";
    sandbox.write(api, fs_err::read(&libraries::named("tomcat").unwrap()[0]).unwrap());
    let source = format!("{declaration} {{ static {{ rpc.Rpc.a(); }} }}");
    compile(&sandbox, "shop", &["old", api], &[("shop.Start", &source)]);
    let entries = |files: &[(&str, &str)]| {
        Vec::from_iter(files.iter().map(|(name, content)| jars::text(name, content)))
    };
    sandbox.rezip("shop.jar", "shop.jar", |all| all.extend(entries(in_jar)));
    let library = ("WEB-INF/lib/shop.jar".to_owned(), sandbox.read("shop.jar"));
    sandbox.jar("shop.war", &[entries(in_war), vec![library]].concat());
    sandbox
}

const DIFF: &str = "diff old.sar new.sar shop.war --tomcat tomcat";
const PLAIN: &str = "public class @";
const LISTENER: &str = "<listener><listener-class> shop.Start </listener-class></listener>";

#[track_caller]
fn assert_breaks(sandbox: &Sandbox) {
    let diff = json(sandbox.pandora(&format!("{DIFF} --format json")), 1);
    assert_eq!(kinds(&diff["apps"][0]), ["error missing-method"]);
}

#[test]
fn what_web_xml_names() {
    let descriptor = format!("\u{feff}<web-app>\r\n{LISTENER}</web-app>");
    assert_breaks(&war(PLAIN, &[], &[("WEB-INF/web.xml", &descriptor)]));
}

#[test]
fn what_a_fragment_names() {
    let fragment = format!("<web-fragment>{LISTENER}</web-fragment>");
    assert_breaks(&war(PLAIN, &[("META-INF/web-fragment.xml", &fragment)], &[]));
}

#[test]
fn an_initializer() {
    let service = "META-INF/services/javax.servlet.ServletContainerInitializer";
    assert_breaks(&war(PLAIN, &[(service, "shop.Start\n")], &[]));
}

#[test]
fn a_class_with_a_servlet_annotation() {
    let annotated = "@javax.servlet.annotation.WebListener public class @";
    assert_breaks(&war(annotated, &[], &[]));
}

#[test]
fn a_war_with_no_entry_point_is_not_judged() {
    let outcome = war(PLAIN, &[], &[("WEB-INF/web.xml", "<web-app/>")]).pandora(DIFF);
    assert_has(&outcome.stderr, &["could not judge shop.war"]);
    assert_eq!(outcome.status, 2);
}

#[test]
fn a_loader_of_boots_config_counts_if_the_app_has_its_kind_of_file() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "new", &[], &[("yaml.Yaml", "public class @ { public static void a() {} }")]);
    compile(&sandbox, "old", &[], &[("yaml.Yaml", "public class @ {}")]);
    let loader = r#"public class @ {
        public String[] getFileExtensions() { return new String[] {"yml"}; }
        static boolean isPresent(String name) {
            try { return Class.forName(name) != null; } catch (Throwable e) { return false; } }
        public void load() {
            if (!isPresent("yaml.Yaml")) throw new IllegalStateException();
            yaml.Yaml.a(); } }"#;
    compile(&sandbox, "boot", &["new"], &[("boot.Loader", loader)]);
    let factories = "org.springframework.boot.env.PropertySourceLoader=boot.Loader";
    sandbox.rezip("boot.jar", "boot.jar", |all| {
        all.push(jars::text("META-INF/spring.factories", factories));
    });
    let main = "public class @ { public static void main(String[] args) {} }";
    compile(&sandbox, "app", &[], &[("app.Main", main)]);
    let config =
        "[app]\nmain-class = 'app.Main'\nclasses = ['app']\njars = ['boot.jar', 'old.jar']";
    let findings_with = |file: &str| {
        sandbox.write(&format!("app/{file}"), "");
        kinds(&json(sandbox.pandora_on(config, "check --format json"), 0))
    };
    assert!(findings_with("application.properties").is_empty());
    assert_eq!(findings_with("application.yml"), ["warning missing-method"]);
}

#[test]
fn a_property_that_the_app_sets_too_late_for_java_8_is_a_warning() {
    let sandbox = Sandbox::new();
    for (body, is_set) in [
        ("System.setProperty(@, \"true\");", false),
        ("if (args.length > 0) System.setProperty(@, \"true\");", true),
        ("new Object() { void run() { System.getProperties().put(@, \"true\"); } }.run();", true),
        ("System.setProperty(\"other\", System.getProperty(@));", false),
    ] {
        let _ = fs_err::remove_dir_all(sandbox.path("app"));
        compile_main(&sandbox, "app", &[], &body.replace('@', "\"java.net.preferIPv4Stack\""));
        sandbox.pandora_on(APP, "build").ok();
        for jdk in crate::support::jdks::all().iter().filter(|it| it.version <= 11) {
            let found = kinds(&json(sandbox.pandora_with(jdk, "check app.jar --format json"), 0));
            let expected = (is_set && jdk.version == 8).then_some("warning late-property");
            assert_eq!(found, Vec::from_iter(expected), "{body}");
        }
    }
}
