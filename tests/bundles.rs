//! Real bundles and modules that say what they export, version ranges, and `pandora.lib`.

use crate::support::jars::{class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PROBE_APP, Sandbox};
use crate::support::{jdks, libraries};

/// Which of the classes the app sees, from a plugin that takes the jar's word.
fn seen(coordinates: &str, classes: &[&str]) -> Vec<String> {
    let (sandbox, jar) = (Sandbox::with_probe(), libraries::fetch(&[coordinates]).remove(0));
    let config = format!("{PROBE_APP}[plugins.p]\njars = [{jar:?}]\nexport.from = ['*.jar']");
    sandbox.pandora_on(&config, "build").ok();
    let steps = String::from_iter(classes.iter().map(|name| format!(" class:{name}")));
    sandbox.java(&format!("-jar app.jar{steps}")).ok().lines().map(str::to_owned).collect()
}

#[test]
fn a_bundle_or_a_module_exports_what_it_declares() {
    let gson = ["com.google.gson.Gson", "com.google.gson.internal.Streams"];
    assert_eq!(
        seen("com.google.code.gson:gson:2.8.5", &gson),
        ["gson-2.8.5.jar of plugin p", "missing"]
    );
    // A module that is no bundle.
    let lombok = ["lombok.Data", "lombok.launch.AnnotationProcessorHider"];
    assert_eq!(
        seen("org.projectlombok:lombok:1.18.38", &lombok),
        ["lombok-1.18.38.jar of plugin p", "missing"]
    );
}

#[test]
fn embedded_jars_and_folders_load() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("inner.jar", &[class("inner.Inner"), class("secret.Secret")]);
    let manifest = "Export-Package: inner;version=\"1\";uses:=\"secret,x\",loose\nBundle-ClassPath: .,libs/in\n ner.jar,bin/,gone.jar\n";
    let loose = ("bin/loose/Loose.class".to_owned(), class("loose.Loose").1);
    sandbox.jar(
        "bundle.jar",
        &[
            text("META-INF/MANIFEST.MF", manifest),
            ("libs/inner.jar".into(), sandbox.read("inner.jar")),
            loose,
        ],
    );
    let plugin =
        |jar: &str| format!("{PROBE_APP}[plugins.p]\njars = ['{jar}']\nexport.from = ['{jar}']");
    sandbox.pandora_on(&plugin("bundle.jar"), "build").ok();
    assert_eq!(
        sandbox.java("-jar app.jar class:inner.Inner class:loose.Loose class:secret.Secret").ok(),
        "inner.jar of plugin p\nbundle-bin.jar of plugin p\nmissing\n"
    );
    sandbox
        .pandora_on(&plugin("inner.jar"), "build")
        .refused(&["inner.jar exports no package", "export.jars"]);
}

#[test]
fn a_real_bundle_with_embedded_jars_loads_them() {
    // Of the two embedded jars, one is a bundle too.
    let classes = ["org.apache.commons.io.IOUtils", "org.json.JSONObject"];
    let found = seen("org.apache.felix:org.apache.felix.webconsole:3.1.8", &classes);
    assert_eq!(found, ["commons-io-1.4.jar of plugin p", "missing"]);
}

#[test]
fn a_range_holds_at_build_at_check_and_at_launch() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("net.jar", &[class("net.Net")]);
    sandbox.jar("own.jar", &[class("own.Own")]);
    let net = |version: &str| format!("[plugins.net]\nversion = '{version}'\njars = ['net.jar']\n");
    let app = |range: &str| {
        format!(
            "{PROBE_APP}{}[plugins.own]\njars = ['own.jar']\nprivate = true\nrequires = {{ net = '{range}' }}",
            net("3.5")
        )
    };
    let versions = ["3.2", "3.3", "3.5", "4-rc1", "4.0"];
    for version in versions {
        sandbox.pandora_on(&net(version), &format!("sar -o {version}.sar")).ok();
    }
    for (range, fits) in [
        (">=3.3, <4", [false, true, true, true, false]),
        ("(3.3,4]", [false, false, true, true, true]),
        ("[3.5]", [false, false, true, false, false]),
    ] {
        sandbox.pandora_on(&app(range), "build").ok();
        for (version, fits) in versions.iter().zip(fits) {
            let launch = sandbox.java(&format!("-Dpandora.location={version}.sar -jar app.jar"));
            let check = sandbox.pandora(&format!("check app.jar --location {version}.sar"));
            assert_eq!(
                [launch.status, check.status],
                [i32::from(!fits); 2],
                "{version} in {range}"
            );
            assert_eq!(launch.stderr.contains("the plugin own 0 requires"), !fits);
        }
    }
    sandbox.pandora_on(&app("[4,)"), "build").refused(&["net 3.5", "requires >=4"]);
    for bad in ["3.5", ">=", "[1,2,3]", "=>3"] {
        sandbox.pandora_on(&app(bad), "build").refused(&["not a range of versions"]);
    }
}

#[test]
fn pandora_lib_adds_jars_after_the_apps_own() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("own/a.jar", &[text("which", "own")]);
    sandbox.jar("extra dir/a.jar", &[text("which", "extra"), class("extra.Driver")]);
    sandbox.write("extra dir/notes.txt", "no jar");
    sandbox.pandora_on(&format!("{PROBE_APP}jars = ['own/a.jar']"), "build").ok();
    let mut launch =
        sandbox.java_command(jdks::default(), "-jar app.jar text:which class:extra.Driver");
    assert_eq!(launch.env("PANDORA_LIB", "extra dir").run().ok(), "own\na.jar of the app\n");
    sandbox.java("-Dpandora.lib=absent -jar app.jar").refused(&["absent", "-Dpandora.lib"]);
}
