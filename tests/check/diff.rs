use super::*;
use crate::support::schema;

/// `old.sar`, and `new.sar`, whose money lacks `cents`. The app `cents.jar` calls it.
fn with_two_sars() -> Sandbox {
    let sandbox = with_billing();
    sandbox.jar("gone.jar", &[jars::class("gone.Gone")]);
    let plugin = |version: &str, money: &str| {
        format!(
            "[plugins.billing]\nversion = '{version}'\njars = ['billing.jar', '{money}.jar']\nexport.jars = ['*.jar']\n"
        )
    };
    let same = "[plugins.same]\njars = ['gone.jar']\nexport = {}\n";
    sandbox
        .pandora_on(
            &format!("{same}[plugins.gone]\njars = ['gone.jar']\n{}", plugin("1.9", "money-2")),
            "sar -o old.sar",
        )
        .ok();
    sandbox
        .pandora_on(
            &format!("{same}{}enable-native-access = true", plugin("1.10", "money-1")),
            "sar -o new.sar",
        )
        .ok();
    for (name, body, uses) in [
        ("units", PRINT_UNIT, "billing = '*'"),
        ("cents", "System.out.println(billing.Billing.total().cents());", "billing = '*'"),
        ("needs-gone", "", "gone = '*'"),
    ] {
        compile_main(&sandbox, "app", &["billing", "money-2"], body);
        let config = format!("{APP}sar = 'old.sar'\nuses = {{ {uses} }}");
        sandbox.pandora_on(&config, &format!("build --thin -o {name}.jar")).ok();
    }
    sandbox
}

const UPGRADE: &str = "old.sar -> new.sar

plugin billing 1.9 -> 1.10: upgraded
  jars      ~ money-2.jar -> money-1.jar
  JVM       + --enable-native-access=ALL-UNNAMED
  API       1 change, of which 1 may break an app
            - int money.Money.cents()

plugin gone 0: removed
  jars      - gone.jar
  settings  - export.jars gone
  JVM       - Java 8 or later

unchanged: same

note: in the plugin billing, money goes back from 2 to the older 1
";

#[test]
fn the_apps_that_are_said_to_break_do() {
    let sandbox = with_two_sars();
    assert_eq!(sandbox.pandora("diff old.sar new.sar --rollback").ok(), UPGRADE);
    assert_has(
        &sandbox.pandora("diff old.sar new.sar units.jar --rollback").ok(),
        &["units.jar: passes"],
    );

    let apps = "units.jar cents.jar needs-gone.jar";
    let diff = json(sandbox.pandora(&format!("diff old.sar new.sar {apps} --format json")), 1);
    let verdicts = diff["apps"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(verdicts.iter().map(kinds)),
        [&[][..], &["error missing-method"], &["error launch-refused"]]
    );
    assert_eq!(verdicts[1]["findings"][0]["caller"]["class"], "app.Main");
    for verdict in verdicts {
        let launch = |sar: &str| {
            sandbox.java(&format!("-Dpandora.location={sar} -jar {}", text(&verdict["app"])))
        };
        launch("old.sar").ok();
        assert_eq!(verdict["breaks"], launch("new.sar").status != 0);
    }

    let rollback = sandbox.pandora(&format!("diff new.sar old.sar {apps}")).ok();
    assert_has(
        &rollback,
        &["1.10 -> 1.9: downgraded", "+ int money.Money.cents()", "0 of 3 apps will break"],
    );
    assert_has(
        &sandbox.pandora("diff new.sar new.sar cents.jar").ok(),
        &["is already broken, 1 error on both sars"],
    );
}

#[test]
fn a_class_that_a_new_sar_drops_with_its_jar_is_an_error() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &["money-1"], "System.out.println(new unit.Unit().name());");
    let old = format!("{APP}{BILLING}export.jars = ['*.jar']");
    for command in ["build", "build --thin -o thin.jar", "sar -o old.sar"] {
        sandbox.pandora_on(&old, command).ok();
    }
    sandbox.pandora_on("[plugins.billing]\njars = ['billing.jar']", "sar -o new.sar").ok();
    for app in ["app.jar", "thin.jar"] {
        assert_eq!(sandbox.pandora(&format!("check {app} --location new.sar")).status, 1);
        assert_eq!(sandbox.pandora(&format!("diff old.sar new.sar {app}")).status, 1);
    }
}

#[test]
fn pages_stand_alone_and_keep_names_as_text() {
    let sandbox = with_two_sars();
    sandbox.write("<b>&.jar", sandbox.read("cents.jar"));
    assert_eq!(
        sandbox.pandora("diff old.sar new.sar <b>&.jar units.jar --html diff.html").status,
        1
    );
    let page = sandbox.read_text("diff.html");
    assert_has(
        &page,
        &[
            "1 of 2 apps will break",
            "&lt;b&gt;&amp;.jar",
            "<svg",
            "NoSuchMethodError",
            "1.9 -&gt; 1.10",
        ],
    );

    sandbox.pandora_on(&format!("{APP}jars = ['money-2.jar']\n{BILLING}"), "build").ok();
    sandbox.pandora("inspect app.jar --html app.html").ok();
    let inspection = sandbox.read_text("app.html");
    assert_has(
        &inspection,
        &["0 errors", "<th rowspan=2>money</th><td>1</td><td>plugin billing</td>"],
    );
    for foreign in ["<b>", "<script", "<link", "src=", "href=", "http"] {
        assert!(!page.contains(foreign) && !inspection.contains(foreign), "{foreign}");
    }
    sandbox
        .pandora("diff old.sar new.sar --html units.jar")
        .refused(&["would overwrite", "units.jar"]);
}

#[test]
fn sarif_puts_each_finding_on_its_app() {
    let sandbox = with_two_sars();
    sandbox.write("a#b.jar", sandbox.read("cents.jar"));
    for words in
        ["diff old.sar new.sar units.jar a#b.jar --rollback", "check a#b.jar --location new.sar"]
    {
        let outcome = sandbox.pandora(&format!("{words} --format sarif"));
        schema::assert_valid(&schema::sarif(), &outcome.stdout);
        let log = json(outcome, 1);
        let result = &log["runs"][0]["results"][0];
        assert_eq!([&result["ruleId"], &result["level"]], ["missing-method", "error"]);
        let file = &result["locations"][0]["physicalLocation"]["artifactLocation"];
        assert_eq!(file["uri"], "a%23b.jar");
    }
    assert_has(&schema::faults(&schema::sarif(), "{}"), &["runs"]);
}

#[test]
fn each_app_with_a_damaged_jar_is_named_and_none_looks_clean() {
    let sandbox = with_two_sars();
    compile(
        &sandbox,
        "tool",
        &[],
        &[("tool.Tool", "public class @ { public static void use() {} }")],
    );
    compile_main(&sandbox, "app", &["tool"], "tool.Tool.use();");
    sandbox.pandora_on(&format!("{APP}jars = ['tool.jar']"), "build").ok();
    let entries = jars::unzip(&sandbox.read("tool.jar"));
    let mut damaged = jars::zip_with(&entries, zip::CompressionMethod::Stored);
    let class = damaged.windows(4).position(|it| it == b"\xca\xfe\xba\xbe").unwrap();
    damaged[class + 20] ^= 1;
    for app in ["one", "two"] {
        sandbox.pandora(&format!("unpack app.jar -o {app}")).ok();
        sandbox.write(&format!("{app}/lib/tool.jar"), &damaged);
    }
    let diff = |flags: &str| {
        sandbox.pandora(&format!("diff old.sar new.sar one units.jar two --rollback {flags}"))
    };

    let outcome = "0 of 1 app will break, and 2 more could not be judged";
    assert_has(&diff("--html diff.html").stdout, &[outcome, "two: not judged\n"]);
    assert_has(&sandbox.read_text("diff.html"), &[outcome, "two was not judged: two", "tool.jar"]);
    let outcome = diff("--format sarif");
    schema::assert_valid(&schema::sarif(), &outcome.stdout);
    let log = json(outcome, 2);
    for (at, app) in ["one", "two"].into_iter().enumerate() {
        let result = &log["runs"][0]["results"][at];
        assert_eq!([&result["ruleId"], &result["level"]], ["not-judged", "error"]);
        assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], app);
        let text = result["message"]["text"].as_str().unwrap();
        assert!(text.starts_with(app) && text.contains("tool.jar"), "{text}");
    }
}

#[test]
fn a_new_break_inside_a_plugin_breaks_the_apps_that_reach_it() {
    let sandbox = with_billing();
    let till = "public class @ { public static void open() {}
        public static int count() { return new money.Money().cents(); } }";
    compile(&sandbox, "till", &["money-2"], &[("till.Till", till)]);
    for (sar, money) in [("old", "money-2"), ("new", "money-1")] {
        let config = format!("[plugins.till]\njars = ['till.jar', '{money}.jar']");
        sandbox.pandora_on(&config, &format!("sar -o {sar}.sar")).ok();
    }
    for (method, status) in [("open", 0), ("count", 1)] {
        compile_main(&sandbox, "app", &["till"], &format!("till.Till.{method}();"));
        sandbox.pandora_on(&format!("{APP}sar = 'old.sar'"), "build").ok();
        assert_eq!(sandbox.java("-Dpandora.location=new.sar -jar app.jar").status, status);
        assert_eq!(sandbox.pandora("diff old.sar new.sar app.jar --rollback").status, status);
        sandbox.pandora("check app.jar --location new.sar").ok();
    }
}

#[test]
fn an_app_in_the_place_of_a_sar_is_refused_as_the_launcher_does() {
    let sandbox = with_two_sars();
    sandbox.pandora_on(&format!("{APP}jars = ['money-1.jar']"), "build").ok();
    let words = ["app.jar is not a whole sar"];
    sandbox.java("-Dpandora.location=app.jar -jar units.jar").refused(&words);
    sandbox.pandora("diff old.sar app.jar units.jar").refused(&words);
    sandbox.pandora("check units.jar --location app.jar").refused(&words);
}

#[test]
fn a_folder_that_is_no_app_is_not_judged() {
    let outcome = with_two_sars().pandora("diff old.sar new.sar sources");
    assert_eq!(outcome.status, 2);
    assert_has(&outcome.stderr, &["sources is a folder with no app.jar"]);
    assert_has(&outcome.stdout, &["sources: not judged\n1 app could not be judged\n"]);
}

#[test]
fn a_lost_member_that_was_inherited_names_the_jar_of_the_supertype() {
    let sandbox = with_billing();
    let coin = [("coin.Coin", "public class @ extends money.Money {}")];
    compile(&sandbox, "coin", &["money-2"], &coin);
    for (sar, money) in [("old", "money-2"), ("new", "money-1")] {
        let config = format!(
            "[plugins.money]\njars = ['{money}.jar']\n\
             [plugins.coin]\njars = ['coin.jar']\nrequires = ['money']"
        );
        sandbox.pandora_on(&config, &format!("sar -o {sar}.sar")).ok();
    }
    compile_main(&sandbox, "app", &["coin", "money-2"], "new coin.Coin().cents();");
    sandbox.pandora_on(&format!("{APP}sar = 'old.sar'"), "build").ok();
    sandbox.java("-jar app.jar").ok();
    assert_has(&sandbox.java("-Dpandora.location=new.sar -jar app.jar").stderr, &["cents"]);

    let diff = json(sandbox.pandora("diff old.sar new.sar app.jar --format json"), 1);
    let finding = &diff["apps"][0]["findings"][0];
    assert_has(text(&finding["cause"]), &["and inherits from money-1.jar of plugin money"]);
    assert_has(&finding["fixes"].to_string(), &["the version of coin.jar or money-1.jar"]);
}
