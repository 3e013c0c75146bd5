use super::*;

#[test]
fn exports_are_added_until_the_app_runs_and_the_layout_is_kept() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &["billing", "money-1"], PRINT_UNIT);
    let jars = "jars = ['billing.jar', 'money-1.jar']";
    let layouts = [
        (
            format!("# Billing.\n[plugins.billing]\n{jars}   # both\n\n# The end.\n"),
            format!(
                "# Billing.\n[plugins.billing]\n{jars}   # both\nexport.jars = [\"billing.jar\"]\nexport.packages = [\"money\", \"unit\"]\n\n# The end.\n"
            ),
        ),
        (
            format!(
                "[plugins.billing]\n{jars}\n[plugins.billing.export]\npackages = [\n  'billing' # API\n]\n"
            ),
            format!(
                "[plugins.billing]\n{jars}\n[plugins.billing.export]\npackages = [\n  'billing', # API\n  \"money\",\n  \"unit\"\n]\n"
            ),
        ),
        (
            format!("[plugins]\nbilling = {{ {jars}, export.packages = ['billing'] }} # short\n"),
            format!(
                "[plugins]\nbilling = {{ {jars}, export.packages = ['billing', \"money\", \"unit\"] }} # short\n"
            ),
        ),
    ];
    for (before, after) in layouts {
        for newline in ["\n", "\r\n"] {
            sandbox
                .pandora_on(&format!("{APP}{before}").replace('\n', newline), "check --fix")
                .ok();
            assert_eq!(
                sandbox.read_text("pandora.toml"),
                format!("{APP}{after}").replace('\n', newline)
            );
        }
        sandbox.pandora("build").ok();
        assert_eq!(sandbox.java("-jar app.jar").ok(), "EUR\n");
    }
    let mended = sandbox.read("pandora.toml");
    sandbox.pandora("check app.jar --fix").ok();
    assert_eq!(sandbox.read("pandora.toml"), mended);
}

#[test]
fn the_side_that_can_give_way_does() {
    let sandbox = with_billing();
    let cents = "public class @ { public static money.Money total() {
        money.Money money = new money.Money(); System.out.println(money.cents()); return money; } }";
    compile(&sandbox, "billing-2", &["money-2"], &[("billing.Billing", cents)]);
    for (own, held, body, added) in [
        (
            "money-2",
            "'billing.jar', 'money-1.jar'",
            "System.out.println(billing.Billing.total().cents());",
            "import.packages = [\"money\"]",
        ),
        (
            "money-1",
            "'billing-2.jar', 'money-2.jar'",
            "billing.Billing.total();",
            "export.packages = [\"billing\", \"money\"]",
        ),
    ] {
        compile_main(&sandbox, "app", &["billing", own], body);
        let config = format!(
            "{APP}jars = ['{own}.jar']\n[plugins.billing]\njars = [{held}]\nexport.packages = [\"billing\"]\n"
        );
        sandbox.pandora_on(&config, "check --fix").ok();
        let mended = sandbox.read_text("pandora.toml");
        assert_has(&mended, &[added]);
        assert_eq!(
            mended.matches("\"money\"").count() + mended.matches("\"unit\"").count(),
            1,
            "{mended}"
        );
        sandbox.pandora("build").ok();
        assert_eq!(sandbox.java("-jar app.jar").ok(), "7\n");
    }
}

#[test]
fn a_plugin_comes_to_require_the_one_that_has_its_class() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &["billing", "money-1"], PRINT_UNIT);
    let plugins =
        "[plugins.billing]\njars = ['billing.jar']\n[plugins.money]\njars = ['money-1.jar']\n";
    sandbox.pandora_on(&format!("{APP}{plugins}"), "check --fix").ok();
    assert_eq!(
        sandbox.read_text("pandora.toml"),
        format!("{APP}{}", plugins.replace("']\n[", "']\nrequires = [\"money\"]\n["))
    );
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "EUR\n");
}

#[test]
fn what_no_line_mends_leaves_the_file_alone() {
    let sandbox = with_billing();
    sandbox.pandora_on(BILLING, "sar").ok();
    compile_main(
        &sandbox,
        "app",
        &["billing", "money-2"],
        "System.out.println(billing.Billing.total().cents());",
    );
    for config in
        [format!("{APP}sar = 'plugins.sar'"), format!("{APP}{BILLING}export.jars = ['*']")]
    {
        let outcome = sandbox.pandora_on(&config, "check --fix");
        assert_eq!(outcome.status, 1);
        assert_has(&outcome.stderr, &["mends the errors that are left"]);
        assert_eq!(sandbox.read_text("pandora.toml"), config);
    }
}

#[test]
fn an_export_does_not_leave_the_apps_annotations_unseen() {
    let sandbox = Sandbox::new();
    let secret = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)";
    sandbox.write(
        "sources/marks/marks/Secret.java",
        format!("package marks; {secret} public @interface Secret {{}}"),
    );
    compile(&sandbox, "marks", &[], &[]);
    let writer = "public class @ { public static boolean hides(Class<?> type) {
        return type.isAnnotationPresent(marks.Secret.class); } }";
    compile(&sandbox, "json", &["marks"], &[("json.Writer", writer)]);
    compile(&sandbox, "api", &[], &[("api.Client", "public class @ {}")]);
    let main = "public class @ { @marks.Secret static class Password {}
        public static void main(String[] args) { System.out.print(json.Writer.hides(Password.class)); } }";
    compile(&sandbox, "app", &["marks", "json"], &[("app.Main", main)]);
    let config = |export: &str| {
        format!(
            "{APP}jars = ['marks.jar']\n[plugins.p]\njars = ['api.jar', 'json.jar', 'marks.jar']\nexport.packages = ['{export}']\n"
        )
    };
    let report = json(sandbox.pandora_on(&config("json"), "check --format json"), 0);
    assert_eq!(kinds(&report), ["warning split-annotation"]);
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "false");

    assert_has(&sandbox.pandora_on(&config("api"), "check --fix").ok(), &["0 errors, 0 warnings"]);
    sandbox.pandora("build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "true");
    assert_eq!(sandbox.pandora("check absent.jar --fix").status, 2);
}

/// Only an export would mend it, since the plugin needs a method that the app's newer version lacks.
#[test]
fn the_app_is_never_given_an_older_version() {
    let sandbox = with_billing();
    let cents = "public class @ { public static money.Money total() {
        money.Money money = new money.Money(); System.out.println(money.cents()); return money; } }";
    compile(&sandbox, "billing-2", &["money-2"], &[("billing.Billing", cents)]);
    compile_main(&sandbox, "app", &["billing", "money-1"], "billing.Billing.total();");
    sandbox.write("money-3.jar", sandbox.read("money-1.jar"));
    let config = format!(
        "{APP}jars = ['money-3.jar']\n[plugins.billing]\njars = ['billing-2.jar', 'money-2.jar']\n"
    );
    assert_eq!(sandbox.pandora_on(&config, "check --fix").status, 1);
    assert!(!sandbox.read_text("pandora.toml").contains("export"));
}
