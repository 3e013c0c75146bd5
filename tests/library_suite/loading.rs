//! Holds `pandora explain` to what the JVM has really loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};

/// The JVM option that writes the log.
pub fn option(log: &Path) -> String {
    format!("-Xlog:class+load=info:file={}:none:filecount=0", log.display())
}

/// Takes one class from each jar that the JVM loaded from. Some loader must be said to get it there.
pub fn disagreements(app: &Path, log: &Path) -> Vec<String> {
    let sandbox = Sandbox::new();
    let ask = |words: &[&str]| {
        let told = sandbox
            .command(PANDORA)
            .args([words[0], "--format", "json"])
            .arg(app)
            .args(&words[1..])
            .run()
            .stdout;
        Vec::from_iter(
            serde_json::Deserializer::from_str(&told).into_iter::<Value>().map(Result::unwrap),
        )
    };
    let text = fs_err::read_to_string(log).unwrap();
    let mut samples = BTreeMap::new();
    for (class, source) in text.lines().filter_map(|line| line.split_once(" source: file:")) {
        // Generated classes borrow the source of another, and have a `$` in their name.
        if source.contains("/jars/") && !class.contains('$') && !class.starts_with("io.pandora.") {
            samples.entry(source.rsplit('/').next().unwrap()).or_insert(class);
        }
    }
    assert!(!samples.is_empty(), "{} names no jar", log.display());

    let plugins = ask(&["inspect"]).remove(0)["plugins"].take();
    let plugins =
        plugins.as_array().unwrap().iter().map(|it| vec!["--from", it["name"].as_str().unwrap()]);
    let mut explained = BTreeSet::new();
    for from in plugins.chain([Vec::new()]) {
        for answer in ask(&[vec!["explain"], from, samples.values().copied().collect()].concat()) {
            let jar = answer["found"][0]["jar"].as_str().unwrap_or_default();
            // The second of two jars of one name lies in a folder.
            let jar = jar.rsplit('/').next().unwrap();
            explained.insert((jar.to_owned(), answer["name"].as_str().unwrap().to_owned()));
        }
    }
    samples.retain(|jar, class| !explained.contains(&((*jar).to_owned(), (*class).to_owned())));
    samples
        .iter()
        .map(|(jar, class)| format!("EXPLAIN: the JVM loaded {class} from {jar}"))
        .collect()
}
