//! Classes that only a framework's reflection, or a config file, asks for.

use super::*;
use crate::check::{APP, compile};
use crate::support::{class_path, jdks};

const START: &str = "public class @ { public static void main(String[] args) {
    new org.springframework.context.annotation.AnnotationConfigApplicationContext(Config.class).close(); } }";

/// The app scans `starter.jar`, whose bean was compiled against a `gone.Type`.
fn assert_agrees_with_spring(bean: &str, fails: bool) {
    let (sandbox, spring) = (Sandbox::new(), libraries::named("spring").unwrap());
    let names = Vec::from_iter((0..spring.len()).map(|at| format!("spring-{at}.jar")));
    names
        .iter()
        .zip(spring)
        .for_each(|(name, jar)| sandbox.write(name, fs_err::read(jar).unwrap()));
    let against = Vec::from_iter(names.iter().map(String::as_str).chain(["gone"]));
    compile(
        &sandbox,
        "gone",
        &[],
        &[(
            "gone.Type",
            "public class @ extends Exception { private static final long serialVersionUID = 1; }",
        )],
    );
    compile(&sandbox, "starter", &against, &[("starter.Bean", bean)]);
    let config = "@org.springframework.context.annotation.ComponentScan(\"starter\")\n\
                  @org.springframework.context.annotation.Configuration\npublic class @ {}";
    compile(&sandbox, "app", &against, &[("app.Main", START), ("app.Config", config)]);
    let jars = [&[sandbox.path("starter.jar")], spring].concat();
    let path = class_path(&[&[sandbox.path("app")], &jars[..]].concat());
    let ran = sandbox.java_command(jdks::default(), "-cp").args([&path, "app.Main"]).run();
    assert_eq!(ran.status != 0, fails, "{ran:?}");
    sandbox.write("pandora.toml", format!("{APP}jars = {jars:?}"));
    let told = pandora(&sandbox, "doctor");
    assert_eq!(
        (told.status, told.stdout.contains("needs gone.Type")),
        (i32::from(fails), fails),
        "{bean}\n{told:?}"
    );
}

#[test]
fn a_missing_class_in_a_beans_signature_is_found() {
    let component = "@org.springframework.stereotype.Component\npublic class @";
    for member in [
        "public void use(gone.Type it) {}",
        "gone.Type field;",
        "public void go() throws gone.Type {}",
    ] {
        assert_agrees_with_spring(&format!("{component} {{ {member} }}"), true);
    }
    assert_agrees_with_spring(
        &format!("{component} {{ java.util.List<gone.Type> unread; }}"),
        false,
    );
    assert_agrees_with_spring("public class @ { gone.Type field; }", false);
}

#[test]
fn a_class_that_a_config_file_names_must_be_in_its_library() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "orm-6", &[], &[("org.orm.NewDialect", "public class @ {}")]);
    crate::check::compile_main(&sandbox, "app", &[], "");
    sandbox.write("pandora.toml", format!("{APP}jars = ['orm-6.jar']"));
    for (line, status) in [
        ("orm.dialect = org.orm.OldDialect", 1),
        ("orm.dialect = org.orm.NewDialect", 0),
        ("logging.level.org.orm.SQL = debug", 0),
    ] {
        sandbox.write("app/application.properties", line);
        let told = pandora(&sandbox, "doctor");
        assert_eq!(told.status, status, "{line}\n{told:?}");
    }
}

/// The library carries on if it cannot make the class, or it throws something else.
#[test]
fn a_break_counts_only_if_its_catch_does_not_carry_on() {
    for (body, status) in [
        (
            "try { Class.forName(\"lib.Part\").getConstructor().newInstance(); } catch (Throwable e) { System.out.print(e); }",
            0,
        ),
        (
            "try { Object.class.getMethod(\"toString\"); } catch (NoSuchMethodException e) { base.Api.old(); }",
            0,
        ),
        (
            "try { base.Api.old(); } catch (NoSuchMethodError e) { throw new IllegalStateException(e); }",
            1,
        ),
    ] {
        let sandbox = Sandbox::new();
        compile(
            &sandbox,
            "base-1",
            &[],
            &[("base.Api", "public class @ { public static void old() {} }")],
        );
        compile(&sandbox, "base-2", &[], &[("base.Api", "public class @ {}")]);
        let entry = format!("public class @ {{ public static void go() {{ {body} }} }}");
        let part = "public class @ { public Part() { base.Api.old(); } }";
        compile(&sandbox, "lib", &["base-1"], &[("lib.Entry", &entry), ("lib.Part", part)]);
        crate::check::compile_main(&sandbox, "app", &["lib"], "lib.Entry.go();");
        assert_eq!(sandbox.java("-cp app:lib.jar:base-2.jar app.Main").status, status);
        let told = sandbox.pandora_on(&format!("{APP}jars = ['lib.jar', 'base-2.jar']"), "doctor");
        assert_eq!(told.status, status, "{body}\n{told:?}");
    }
}
