//! Seeded mutation of everything that we parse. `PANDORA_FUZZ_SCALE` multiplies the rounds.

use fastrand::Rng;
use pandora_project::load::toml::Config;
use pandora_project::{BuildFile, Coordinates, Syntax};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::{Blob, Bytes};
use pandora_sar::properties::Properties;
use pandora_sar::selection;

use crate::server::{app, sar};
use crate::support::jars::{self, class};

use crate::support::sandbox::Sandbox;
use crate::support::{libraries, repository};

fn rounds(base: usize) -> usize {
    base * std::env::var("PANDORA_FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn mutate(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let pieces = [
        "\\",
        "\\u",
        "\n",
        "\r",
        "=",
        ",",
        "\"",
        "'",
        "[",
        "]",
        ".",
        "*",
        "/",
        ":",
        " ",
        "é",
        "\u{feff}",
        "-1",
        "99999999999",
    ];
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let end = (at + rng.usize(1..9)).min(bytes.len());
        match rng.u8(..8) {
            0 => drop(bytes.drain(at..end)),
            1 | 2 => drop(bytes.splice(at..at, rng.choice(pieces).unwrap().bytes())),
            3 => bytes[at..end].fill(rng.choice([0, 0xff]).unwrap()),
            _ => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = rng.u8(..)),
        }
    }
    bytes
}

#[test]
fn a_config_is_read_or_refused_by_name() {
    let manual = fs_err::read_to_string(repository().join("docs/config.md")).unwrap();
    let sample = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let parse = |text: &str| {
        let path = "pandora.toml".into();
        Config::parse(BuildFile { path, syntax: Syntax::Toml, bytes: text.into() })
    };
    assert!(parse(sample).is_ok());
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(3000) {
        let text = String::from_utf8_lossy(&mutate(&mut rng, sample.as_bytes())).into_owned();
        if let Err(error) = parse(&text) {
            assert!(
                error.message.contains("pandora.toml") && error.hint.is_some(),
                "{error}\n{text}"
            );
        }
        let text =
            String::from_utf8_lossy(&mutate(&mut rng, b"com.acme:rpc:jar:linux:1.0")).into_owned();
        if let Ok(coordinates) = Coordinates::parse(&text) {
            assert_eq!(Coordinates::parse(&coordinates.to_string()).as_ref(), Ok(&coordinates));
            assert!(coordinates.repository_path().iter().all(|part| part != ".." && part != "/"));
        }
    }
}

#[test]
fn descriptors_read_as_in_the_jdk() {
    let sandbox = Sandbox::new();
    sandbox.write_all("classes", &sandbox.fixture("properties"));
    let pieces = [
        "k", "k", "k=", "=", ":", " ", "\t", "\\", "\\", "\n", "\r\n", "\r", "#", "!", "u", "00e9",
        "t", "中",
    ];
    let mut rng = Rng::with_seed(2);
    let texts: Vec<String> = (0..rounds(1500))
        .map(|_| (0..rng.usize(1..12)).map(|_| rng.choice(pieces).unwrap()).collect())
        .collect();
    for (index, text) in texts.iter().enumerate() {
        sandbox.write(&index.to_string(), text);
    }
    let by_jdk = sandbox.java("-cp classes properties.Main").ok();
    assert_eq!(by_jdk.lines().count(), texts.len());
    for (text, expected) in texts.iter().zip(by_jdk.lines()) {
        let value = |read: Properties| {
            format!("{:?}", Vec::from_iter(read.text("k").unwrap_or("").encode_utf16()))
        };
        assert_eq!(
            Properties::parse(text.as_bytes(), String::new()).map_or("refused".to_owned(), value),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn rust_reads_or_refuses_a_damaged_app() {
    let sandbox = app();
    let container = jars::zip(&[jars::text("io/pandora/container/Container.class", "")]);
    sandbox.rezip("app.jar", "small.jar", |entries| {
        entries.retain(|(name, _)| !name.starts_with("io/"));
        entries
            .iter_mut()
            .filter(|(name, _)| name.ends_with("container.jar"))
            .for_each(|(_, content)| content.clone_from(&container));
    });
    let bytes = sandbox.read("small.jar");
    let whole = Tree::from_zip(Bytes::new(bytes.clone()), "x.jar").unwrap();
    let exercise = |tree: Tree| {
        let app = App::read(&tree)?;
        selection::select(&app, None)?;
        app.to_unpacked()?.key()
    };
    let mut rng = Rng::with_seed(3);
    let mut refused = 0;
    for round in 0..rounds(1500) {
        let outcome = if round % 2 == 0 {
            Tree::from_zip(Bytes::new(mutate(&mut rng, &bytes)), "x.jar").and_then(exercise)
        } else {
            let mut tree = whole.clone();
            let blob = tree.files.values_mut().nth(rng.usize(..whole.files.len())).unwrap();
            *blob = Blob::of(mutate(&mut rng, &blob.bytes().unwrap()));
            exercise(tree)
        };
        if let Err(error) = outcome {
            assert!(error.message.contains("x.jar"), "round {round}: {error}");
            refused += 1;
        }
    }
    assert!((rounds(200)..rounds(1400)).contains(&refused), "{refused}");
}

#[test]
fn a_launch_on_a_damaged_sar_works_or_is_refused_briefly() {
    let sandbox = app();
    sar(
        &sandbox,
        "good.sar",
        &[("rpc", "2.1", "requires = ['net']\nadd-opens = ['no.such/x']"), ("net", "1", "")],
    );
    let (bytes, mut rng) = (sandbox.read("good.sar"), Rng::with_seed(4));
    for round in 0..rounds(60) {
        if round % 3 == 0 {
            // The plugins and the central directory are at the end.
            let (head, tail) = bytes.split_at(bytes.len() - 3000);
            sandbox.write("bad.sar", [head, &mutate(&mut rng, tail)].concat());
        } else {
            sandbox.rezip("good.sar", "bad.sar", |entries| {
                let is_conf = |name: &str| name.contains("rpc/conf/") && !name.ends_with('/');
                let (name, content) = entries
                    .iter_mut()
                    .filter(|(name, _)| is_conf(name))
                    .nth(rng.usize(..4))
                    .unwrap();
                *content = mutate(&mut rng, content);
                // A right checksum gets the damage past the index's first guard.
                if let Some(line) =
                    content.iter().position(|&b| b == b'\n').filter(|_| name.ends_with(".index"))
                {
                    let header =
                        format!("pandora-index 1 {}", crc32fast::hash(&content[line + 1..]));
                    content.splice(..line, header.bytes());
                }
            });
        }
        let outcome =
            sandbox.java("-Dpandora.location=bad.sar -jar app.jar class:rpc.Api text:rpc/version");
        if outcome.status != 0 {
            outcome.refused(&["bad.sar"]);
        }
    }
}

/// The classes that link otherwise than on a class path, and how many link and do not link there.
fn link_all(sandbox: &Sandbox, jars: &[String]) -> (Vec<String>, usize, usize) {
    sandbox.jar("marker.jar", &[class("marker.M")]);
    let config = format!(
        "[app]\nmain-class = 'linker.Main'\nclasses = ['app']\n[plugins.p]\njars = {jars:?}\nexport.packages = ['marker']"
    );
    sandbox.pandora_on(&config, "build --no-check").ok();
    let report = sandbox.java("-jar app.jar marker.M").ok();
    let mut lines: Vec<String> = report.lines().map(str::to_owned).collect();
    let counts: Vec<usize> = lines.pop().unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
    (lines, counts[0], counts[1])
}

#[test]
fn the_redirect_keeps_real_classes_valid_and_leaves_damaged_ones_to_the_jvm() {
    let sandbox = Sandbox::new();
    let fixture = sandbox.fixture("linker");
    sandbox.write_all("app", &fixture);
    let real =
        ["derby", "tomcat", "spring", "log4j1", "log4j2-new", "hikari", "woodstox", "slf4j2"]
            .map(libraries::named);
    let mut real: Vec<String> =
        real.into_iter().flatten().flatten().map(|jar| jar.display().to_string()).collect();
    real.push("marker.jar".to_owned());
    let (differences, linked, _) = link_all(&sandbox, &real);
    assert!(differences.is_empty() && linked > 5000, "{linked} {differences:#?}");

    let original = &fixture.iter().find(|(name, _)| name == "target/Calls.class").unwrap().1;
    let mut rng = Rng::with_seed(5);
    let mutant = |index: usize| {
        let (package, mut bytes) = (format!("t{index:05x}/"), original.clone());
        for at in 0..bytes.len() - package.len() {
            if bytes[at..].starts_with(b"target/") {
                bytes[at..at + package.len()].copy_from_slice(package.as_bytes());
            }
        }
        (package + "Calls.class", mutate(&mut rng, &bytes))
    };
    sandbox.write("mutants.jar", jars::zip(&Vec::from_iter((0..rounds(3000)).map(mutant))));
    let (differences, linked, refused) =
        link_all(&sandbox, &["mutants.jar".to_owned(), "marker.jar".to_owned()]);
    // Damage can lie in the very constant that is replaced. The JVM verifies the result either way.
    assert!(
        differences.iter().all(|line| line.ends_with("refused flat, but linked")),
        "{differences:#?}"
    );
    assert!(linked > 100 && refused > 100, "{linked} {refused}");
}
