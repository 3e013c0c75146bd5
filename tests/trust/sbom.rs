//! `pandora sbom`, and the build's completion of the SBOM that Spring Boot serves.

use serde_json::{Value, json};

use super::digest::{digest_of, project};
use crate::support::jars::{self, class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PROBE_APP, Sandbox};
use crate::support::{libraries, schema};

const BOOTS: &str = "META-INF/sbom/application.cdx.json";

/// CycloneDX's own schema, with the two that it refers to put inside it.
fn cyclonedx() -> String {
    let files = jars::unzip(&fs_err::read(&libraries::named("cyclonedx").unwrap()[0]).unwrap());
    let text_of = |name: &str| {
        let (_, bytes) = files.iter().find(|(found, _)| found == name).unwrap();
        String::from_utf8(bytes.clone()).unwrap()
    };
    let parts = [("spdx.schema.json", "spdx"), ("jsf-0.82.schema.json", "jsf")];
    let mut text = text_of("bom-1.6.schema.json");
    for (file, key) in parts {
        let place = format!("\"$ref\": \"#/definitions/{key}");
        text = text.replace(&format!("\"$ref\": \"{file}#"), &place);
        text = text.replace(&format!("\"$ref\": \"{file}"), &place);
    }
    let mut whole: Value = serde_json::from_str(&text).unwrap();
    for (file, key) in parts {
        let text = text_of(file).replace("\"#/", &format!("\"#/definitions/{key}/"));
        let mut part: Value = serde_json::from_str(&text).unwrap();
        part.as_object_mut().unwrap().retain(|name, _| !name.starts_with('$'));
        whole["definitions"][key] = part;
    }
    let text = whole.to_string();
    assert_eq!(text.matches("\"$ref\":\"").count(), text.matches("\"$ref\":\"#").count());
    text
}

fn sha256(sandbox: &Sandbox, file: &str) -> String {
    sandbox.command("sha256sum").arg(file).run().ok()[..64].to_owned()
}

fn property<'a>(component: &'a Value, name: &str) -> &'a str {
    let mut all = component["properties"].as_array().into_iter().flatten();
    all.find(|it| it["name"] == name).map_or("-", |it| it["value"].as_str().unwrap())
}

/// The loader and the purl of each component, without qualifiers.
fn rows(sbom: &Value) -> Vec<String> {
    let row = |it: &Value| {
        let purl = it["purl"].as_str().unwrap().split('?').next().unwrap();
        format!("{}: {purl}", property(it, "pandora:loader"))
    };
    sbom["components"].as_array().unwrap().iter().map(row).collect()
}

fn sbom_of(sandbox: &Sandbox, words: &str) -> Value {
    serde_json::from_str(&sandbox.pandora(&format!("sbom {words}")).ok()).unwrap()
}

fn container() -> String {
    format!("container: pkg:maven/io.pandora/pandora-container@{}", env!("CARGO_PKG_VERSION"))
}

#[test]
fn an_app_on_a_sar_is_listed_as_it_runs() {
    let sandbox = project();
    let row = |name: &str, version: &str| format!("plugin {name}: pkg:generic/{name}@{version}");
    let sar = sbom_of(&sandbox, "new.sar");
    assert_eq!(rows(&sar), [container(), row("mq", "1.0"), row("rpc", "2.1")]);
    assert_eq!(sar["components"], sbom_of(&sandbox, "folder")["components"]);
    assert_eq!(sar["components"][2]["hashes"][0]["content"], sha256(&sandbox, "rpc-2.1.jar"));
    let subject = &sar["metadata"]["component"];
    assert_eq!(subject["version"], "2026.2");
    assert_eq!(property(subject, "pandora:digest"), digest_of(&sandbox, "new.sar"));

    assert!(rows(&sbom_of(&sandbox, "app.jar")).contains(&row("rpc", "2.0")));
    let both = [container(), row("mq", "1.0"), row("own", "1.0"), row("rpc", "2.1")];
    assert_eq!(rows(&sbom_of(&sandbox, "thin.jar --location new.sar")), both);
    assert!(sandbox.pandora("sbom thin.jar").stderr.contains("--location"));
    sandbox.write("folder/plugins/rpc/lib/rpc-2.1.jar", "no zip");
    sandbox.pandora("sbom folder").refused(&["rpc-2.1.jar", "damaged"]);
}

#[test]
fn a_plain_boot_jar_is_listed_with_its_graph_and_no_guess() {
    let sandbox = Sandbox::new();
    let real = &libraries::named("okhttp").unwrap();
    let manifest =
        "Main-Class: org.springframework.boot.loader.JarLauncher\nStart-Class: app.Main\n";
    let mut entries = vec![text("META-INF/MANIFEST.MF", manifest)];
    entries.push(("BOOT-INF/classes/app/Main.class".into(), class("app.Main").1));
    for jar in real.iter() {
        let name = format!("BOOT-INF/lib/{}", jar.file_name().unwrap().display());
        entries.push((name, fs_err::read(jar).unwrap()));
    }
    // The name of a public library, on other content.
    entries.push(("BOOT-INF/lib/guava-19.0.jar".into(), jars::zip(&[class("not.Guava")])));
    sandbox.jar("boot.jar", &entries);
    let sbom = sbom_of(&sandbox, "boot.jar");
    schema::assert_valid(&cyclonedx(), &sbom.to_string());
    assert_eq!(sbom, sbom_of(&sandbox, "boot.jar"));
    assert!(sbom["serialNumber"].as_str().unwrap().starts_with("urn:uuid:"));

    let find = |part: &str| {
        let mut all = sbom["components"].as_array().unwrap().iter();
        all.find(|it| it["purl"].as_str().unwrap().contains(part)).unwrap()
    };
    assert!(find("guava")["purl"].as_str().unwrap().starts_with("pkg:generic/"));
    let mut graph = sbom["dependencies"].as_array().unwrap().iter();
    let of_okhttp = graph.find(|it| it["ref"] == find("/okhttp@")["bom-ref"]).unwrap();
    assert_eq!(of_okhttp["dependsOn"], json!([find("/okio@")["bom-ref"]]));
}

#[test]
fn the_build_completes_boots_sbom_and_names_an_older_library() {
    let sandbox = Sandbox::with_probe();
    let pom = "groupId=org.zip\nartifactId=zip\nversion=0.9";
    sandbox.jar("json-2.18.jar", &[class("json.Mapper")]);
    sandbox.jar("json-2.9.jar", &[class("json.Mapper"), class("json.Old")]);
    sandbox.jar("pdf-1.jar", &[class("pdf.Page"), text("META-INF/maven/z/pom.properties", pom)]);
    sandbox.jar("odd name%.jar", &[class("odd.Name")]);
    let entry = |name: &str, version: &str| {
        let purl = format!("pkg:maven/org.acme/{name}@{version}?type=jar");
        json!({ "type": "library", "group": "org.acme", "name": name, "version": version,
            "purl": purl, "bom-ref": purl })
    };
    let mut flat = json!({ "bomFormat": "CycloneDX", "specVersion": "1.6",
        "components": [entry("json", "2.18"), entry("pdf", "1"), entry("starter", "3")] });
    flat["components"][0]["hashes"] =
        json!([{ "alg": "SHA-256", "content": sha256(&sandbox, "json-2.18.jar") }]);
    sandbox.write(&format!("probe/{BOOTS}"), format!("\u{feff}{flat}"));
    let config = format!(
        "{PROBE_APP}jars = ['json-2.18.jar']\n[plugins.pdf]\njars = [
            {{ path = 'pdf-1.jar', coordinates = 'org.acme:pdf:1' }},
            {{ path = 'json-2.9.jar', coordinates = 'org.acme:json:2.9' }}, 'odd name%.jar']"
    );
    let built = sandbox.pandora_on(&config, "build");
    let line = "the plugin pdf holds json 2.9, below the app's 2.18\n";
    assert!(built.stderr.contains(line), "{built:?}");

    sandbox.pandora("sar").ok();
    sandbox.pandora("unpack app.jar -o out --location plugins.sar").ok();
    let files = jars::unzip(&sandbox.read("app.jar"));
    let (_, packed) = files.iter().find(|(name, _)| name.ends_with(BOOTS)).unwrap();
    assert_eq!(*packed, sandbox.read(&format!("out/classes/{BOOTS}")));
    let served: Value = serde_json::from_slice(packed).unwrap();
    let expected = [
        "app: pkg:maven/org.acme/json@2.18".to_owned(),
        "plugin pdf: pkg:maven/org.acme/pdf@1".to_owned(),
        "-: pkg:maven/org.acme/starter@3".to_owned(),
        "plugin pdf: pkg:maven/org.acme/json@2.9".to_owned(),
        "plugin pdf: pkg:generic/odd%20name%25".to_owned(),
        container(),
    ];
    assert_eq!(rows(&served), expected);
    assert_eq!(property(&served["components"][3], "pandora:managed-version"), "2.18");

    let own = sbom_of(&sandbox, "app.jar");
    assert_eq!(rows(&own), [0, 5, 3, 4, 1].map(|at| &*expected[at]));
    assert_eq!(own["components"][4]["components"][0]["purl"], "pkg:maven/org.zip/zip@0.9");
    for sbom in [served, own] {
        schema::assert_valid(&cyclonedx(), &sbom.to_string());
    }
}
