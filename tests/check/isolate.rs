use super::*;
use crate::support::process::Run;
use crate::support::sandbox::PANDORA;
use crate::support::{maven, remote};

/// `glue` has an optional dependency, and its API names one package of `money-1`'s two.
#[test]
fn an_isolated_library_takes_optional_and_crossing_libraries_whole() {
    let sandbox = with_billing();
    compile(&sandbox, "extra", &[], &[("extra.Extra", "public class @ {}")]);
    let glue = [
        ("glue.Optional", "public class @ { public extra.Extra field; }"),
        (
            "glue.Glue",
            "public class @ { public static boolean sees(money.Money money, Class<?> type) throws Exception {
                return Class.forName(\"glue.Optional\").getFields().length == 1 && type == unit.Unit.class; } }",
        ),
    ];
    compile(&sandbox, "glue", &["extra", "money-1"], &glue);
    let body = "System.out.print(glue.Glue.sees(new money.Money(), unit.Unit.class));";
    compile_main(&sandbox, "app", &["glue", "money-1"], body);
    let jars = "{ path = 'glue.jar', coordinates = 'g:glue:1' }, 'money-1.jar'";
    let config = format!(
        "{APP}jars = [{jars}, 'extra.jar']\n[plugins.glue]\nisolate = 'g:glue'\njars = [{jars}]"
    );
    sandbox.pandora_on(&config, "build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "true");
}

/// `glue` and the app each have a `money`, and only its name crosses.
fn with_glue(settings: &str) -> Sandbox {
    let sandbox = with_billing();
    let glue = "public class @ { public static String money() { return
        money.Money.class.getProtectionDomain().getCodeSource().getLocation().getPath().replaceAll(\".*/\", \"\"); } }";
    compile(&sandbox, "glue", &["money-1"], &[("glue.Glue", glue)]);
    let body = "System.out.print(glue.Glue.money() + \" \" + new money.Money().cents());";
    compile_main(&sandbox, "app", &["glue", "money-2"], body);
    let jar = |name: &str, coordinates| {
        format!("{{ path = '{name}.jar', coordinates = '{coordinates}' }}")
    };
    let (glue, old, new) =
        (jar("glue", "g:glue:1"), jar("money-1", "m:money:1"), jar("money-2", "m:money:2"));
    let config = format!(
        "{APP}jars = [{glue}, {new}]\n[plugins.glue]\nisolate = 'g:glue'\njars = [{glue}, {old}]\n{settings}"
    );
    sandbox.write("pandora.toml", config);
    sandbox
}

#[test]
fn each_side_keeps_its_version_and_explain_says_why() {
    let sandbox = with_glue("");
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "money-1.jar 7");
    let told = sandbox.pandora("explain app.jar m:money").ok();
    assert_has(&told, &["money-1.jar", "money-2.jar", "place", "no type"]);
}

#[test]
fn an_import_gives_the_library_the_apps_version() {
    let sandbox = with_glue("import.packages = ['money']");
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "money-2.jar 7");
}

#[test]
fn an_unknown_setting_is_refused() {
    with_glue("imports.packages = ['money']").pandora("build").refused(&["imports", "import"]);
}

#[test]
fn an_import_that_lacks_a_class_is_a_conflict() {
    let sandbox = with_glue("import.packages = ['money']");
    compile(&sandbox, "purse", &[], &[("money.Purse", "public class @ {}")]);
    sandbox.rezip("money-1.jar", "money-1.jar", |all| all.push(jars::class("money.Purse")));
    let glue = "public class @ { public static Object money() {
        return Boolean.getBoolean(\"poor\") ? null : new money.Purse(); } }";
    compile(&sandbox, "glue", &["purse"], &[("glue.Glue", glue)]);
    compile_main(&sandbox, "app", &["glue"], "System.out.print(glue.Glue.money());");
    let built = sandbox.pandora("build --no-check");
    assert!(!built.stderr.contains("its own versions"), "{built:?}");
    assert_has(&sandbox.java("-jar app.jar").stderr, &["NoClassDefFoundError: money/Purse"]);
    assert_has(&sandbox.pandora("explain app.jar money").ok(), &["the config imports packages"]);

    let told = sandbox.pandora("doctor");
    assert_has(&told.stdout, &["glue 1 needs money 1, but gets 2", "out of the imports"]);
    assert_eq!(told.status, 1);
}

/// `glue` asks for `money` 1.1, and the app has 1.2.
fn with_published(settings: &str) -> Sandbox {
    let sandbox = with_glue("");
    let publish = |artifact, version, jar: &str, more: &str| {
        remote::publish(&sandbox, "remote", artifact, version, more);
        let folder = format!("remote/test/pandora/remote/{artifact}/{version}");
        sandbox.write(&format!("{folder}/{artifact}-{version}.jar"), sandbox.read(jar));
    };
    publish("money", "1.1", "money-1.jar", "");
    publish("money", "1.2", "money-2.jar", "");
    publish(
        "glue",
        "1",
        "glue.jar",
        &format!("<dependencies>{}</dependencies>", remote::dependency("money", "1.1", "")),
    );
    sandbox.write("pom.xml", remote::pom("app", "1", &remote::repositories(&sandbox, "remote")));
    let group = remote::GROUP;
    let config = format!(
        "{APP}dependencies = ['{group}:glue:1', '{group}:money:1.2']\n[plugins.glue]\nisolate = '{group}:glue'\n{settings}"
    );
    sandbox.write("pandora.toml", config);
    sandbox
}

#[test]
fn a_newer_version_is_shared_unless_the_plugin_keeps_all() {
    for (settings, output) in [("", "money-1.2.jar 7"), ("keep = ['*']", "money-1.1.jar 7")] {
        let sandbox = with_published(settings);
        let local = sandbox.path("local");
        maven::link_all_but_test_projects(&local);
        let mut build = sandbox.command(PANDORA);
        let built = build
            .env("MAVEN_OPTS", format!("-Dmaven.repo.local={}", local.display()))
            .arg("build")
            .run();
        let candidate = "in its `keep`: test.pandora.remote:money (1.2 for 1.1)";
        assert_eq!(built.stderr.contains(candidate), settings.is_empty(), "{built:?}");
        assert_eq!(sandbox.java("-jar app.jar").ok(), output);
    }
}

#[test]
fn the_apps_patch_of_a_class_is_used() {
    let sandbox = with_glue("");
    let patch = "public class @ { public static String money() { return \"patched\"; } }";
    compile(&sandbox, "patch", &[], &[("glue.Glue", patch)]);
    sandbox.write_all("app", &jars::unzip(&sandbox.read("patch.jar")));
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "patched 7");
}

#[test]
fn a_patch_that_the_plugins_version_would_lack_fails_the_build() {
    for (settings, is_refused) in [("", true), ("keep = ['m:money']", false)] {
        let sandbox = with_glue(settings);
        let mut classes = jars::unzip(&sandbox.read("money-2.jar"));
        classes.retain(|(name, _)| name == "money/Money.class");
        sandbox.write_all("app", &classes);
        let built = sandbox.pandora("build");
        let words = "money.Money patches money-2.jar, and the plugin would run money-1.jar without";
        assert_eq!(
            (built.status != 0, built.stderr.contains(words)),
            (is_refused, is_refused),
            "{built:?}"
        );
    }
}
