//! A fat jar's boundary as text, read from its descriptors: who has each jar, and why.

use std::collections::BTreeMap;

use pandora_sar::properties::Properties;

use super::jars;

const PLUGINS: &str = "PANDORA-INF/sar/plugins/";

pub fn describe(fat_jar: &[u8]) -> String {
    let files = BTreeMap::from_iter(jars::unzip(fat_jar));
    let read = |name: &str| {
        let bytes = files.get(name).map_or(&b"format=1"[..], Vec::as_slice);
        Properties::parse(bytes, name.to_owned()).unwrap()
    };
    let plugins = files.keys().filter_map(|it| it.strip_suffix("/conf/plugin.properties"));
    let mut text = String::new();
    for folder in plugins {
        let conf = |name: &str| read(&format!("{folder}/conf/{name}.properties"));
        let (exports, imports) = (conf("export"), conf("import"));
        let mut reasons = conf("reasons").group("jar.");
        text += &format!("plugin {}\n", folder.strip_prefix(PLUGINS).unwrap());
        for jar in conf("plugin").list("jars") {
            let place = if exports.list("jars").contains(&jar) { "exports" } else { "hides" };
            let reason = reasons.remove(&jar).unwrap_or_default();
            text += &format!("  {place} {jar}: {reason}\n");
        }
        for (jar, reason) in reasons {
            text += &format!("  leaves out {jar}: {reason}\n");
        }
        for (title, values) in [
            ("exports the package", exports.list("packages")),
            ("does not export the package", exports.list("except")),
            ("imports the package", imports.list("packages")),
            ("does not see the app's jar", imports.list("hidden-jars")),
            ("does not see the app's resource", imports.list("hidden-resources")),
        ] {
            text.extend(values.iter().map(|value| format!("  {title} {value}\n")));
        }
    }
    let mut in_app = read("PANDORA-INF/conf/app.properties").list("jars");
    in_app.sort();
    text + "app\n" + &String::from_iter(in_app.iter().map(|jar| format!("  has {jar}\n")))
}
