//! Runs the app of an image's tar from its unpacked layers, with no container runtime.

use serde_json::Value;

use crate::support::jdks;
use crate::support::menu::MENDED;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;

/// The image must also keep the file `own.txt` of `src/main/jib`, and the JVM flag `-Down=1`.
#[track_caller]
pub fn assert_isolated(sandbox: &Sandbox, tar: &str) {
    let folder = format!("{tar}.files");
    let untar = |archive: &str, into: &str| {
        fs_err::create_dir_all(sandbox.path(into)).unwrap();
        sandbox.command("tar").args(["-xvf", archive, "-C", into]).run().ok()
    };
    untar(tar, &folder);
    let json = |name: &str| -> Value {
        serde_json::from_slice(&sandbox.read(&format!("{folder}/{name}"))).unwrap()
    };
    let (manifest, root) = (json("manifest.json"), format!("{folder}/root"));
    let layers = manifest[0]["Layers"].as_array().unwrap().iter();
    let layers = Vec::from_iter(
        layers.map(|it| untar(&format!("{folder}/{}", it.as_str().unwrap()), &root)),
    );
    let holding =
        |file: &str| Vec::from_iter((0..layers.len()).filter(|&at| layers[at].contains(file)));
    let places =
        ["snakeyaml-2.2.jar", "snakeyaml-1.31.jar", "menu/Main.class", "own.txt"].map(holding);
    assert!(places.iter().all(|it| it.len() == 1), "{layers:#?}");
    assert!(places[0] != places[1] && places[..2].iter().all(|it| *it != places[2]), "{layers:#?}");

    let config = json(manifest[0]["Config"].as_str().unwrap());
    let words = config["config"]["Entrypoint"].as_array().unwrap().iter().skip(1);
    let in_root = |text: &str| text.replace("/app/", &format!("{root}/app/"));
    let arguments =
        Vec::from_iter(words.map(|word| match word.as_str().unwrap().strip_prefix('@') {
            Some(file) => in_root(&sandbox.read_text(&format!("{root}{file}"))),
            None => in_root(word.as_str().unwrap()),
        }));
    for flag in ["-Down=1", "--add-opens=java.base/java.lang=ALL-UNNAMED"] {
        assert!(arguments.iter().any(|it| it == flag), "{arguments:?}");
    }
    let mut java = sandbox.command(jdks::default().tool("java"));
    assert_eq!(java.args(arguments).run().ok(), MENDED);
}
