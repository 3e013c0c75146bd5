//! On generated jars, the app's loader and a plugin's answer as the JDK's `URLClassLoader` does.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::support::jars::{self, Entries};
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{jdks, training};

const SEEDS: u64 = 4;
const PLUGINS: usize = 8;
const FOLDERS: [&str; 8] =
    ["", "a/", "a/b/", "a/b/c/", "d/", "odd #%+ü中/", "META-INF/", "META-INF/services/"];
const FILES: [&str; 6] = ["A.class", "B.class", "A$1.class", "x.txt", "b", "y [1];=?.xml"];
const RELEASES: [u32; 6] = [8, 9, 11, 17, 21, 99];

#[test]
fn our_loaders_agree_with_the_jdks() {
    let differ = Sandbox::new().fixture("differ");
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        sandbox.write("names.txt", names().join("\n"));
        sandbox.write_all("classes", &differ);
        sandbox.write_all("classes", &files(&mut rng, "", 6));
        let mut class_path = |owner: &str| -> Vec<String> {
            let names: Vec<String> = (0..rng.usize(1..5))
                .map(|i| format!("{owner}/{i}/{}.jar", rng.char('p'..='r')))
                .collect();
            names.iter().for_each(|name| sandbox.jar(name, &jar(&mut rng)));
            names
        };
        let own = class_path("app");
        let mut config =
            format!("[app]\nmain-class = 'differ.Main'\nclasses = ['classes']\njars = {own:?}\n");
        let mut args = format!("-jar app.jar differ.Main=classes:{}", own.join(":"));
        for index in 0..PLUGINS {
            let (marker, mut jars) = (format!("marker{index}.M"), class_path(&format!("p{index}")));
            jars.push(format!("p{index}/marker.jar"));
            sandbox.jar(&jars[jars.len() - 1], &[jars::class(&marker)]);
            config +=
                &format!("[plugins.p{index}]\njars = {jars:?}\nexport.classes = ['{marker}']\n");
            args += &format!(" {marker}={}", jars.join(":"));
        }
        sandbox.pandora_on(&config, "build --no-check").ok();
        // With no index, the runtime's own scan must give the same answers.
        sandbox.rezip("app.jar", "scanned.jar", |entries| {
            entries.retain(|(name, _)| !name.ends_with(".index"))
        });
        for jdk in jdks::all() {
            let args = if seed % 2 == 0 {
                args.clone()
            } else {
                args.replace("-jar app.jar", "-jar scanned.jar")
            };
            let report = sandbox.java_command(jdk, &args).run().ok();
            let found = report.trim().parse::<usize>();
            assert!(
                found.is_ok_and(|found| found > 100),
                "seed {seed} on JDK {}:\n{report}",
                jdk.version
            );
            if training::is_wanted_on(jdk) {
                let mut words = args.split(' ').skip(1);
                let mut train = sandbox.train_command(jdk, words.next().unwrap());
                let trained = train.arg("--").args(words.clone()).run();
                let file = training::argument_file(&trained);
                let again = sandbox.java_command(jdk, &file).args(words).run().ok();
                let context = format!("seed {seed} on JDK {}, trained", jdk.version);
                assert_eq!((&trained.stdout, &again), (&report, &report), "{context}");
            }
        }
    }
}

fn names() -> Vec<String> {
    let plain = FOLDERS.iter().flat_map(|folder| {
        FILES.iter().chain(&["", "absent"]).map(move |file| format!("{folder}{file}"))
    });
    let mut names: Vec<String> = plain.collect();
    names.extend(FOLDERS.map(|folder| folder.trim_end_matches('/').to_owned()));
    names.extend(RELEASES.map(|release| format!("META-INF/versions/{release}/a/A.class")));
    names.extend(
        ["/", "/a", "/x.txt", "a//x.txt", "./x.txt", "a/../x.txt", "x.txt/", "META-INF/versions/"]
            .map(str::to_owned),
    );
    names
}

fn files(rng: &mut Rng, prefix: &str, count: usize) -> Entries {
    let mut files = BTreeMap::new();
    for _ in 0..count {
        let (folder, file) = (rng.choice(FOLDERS).unwrap(), rng.choice(FILES).unwrap());
        let name = format!("{folder}{file}");
        let content = match name.strip_suffix(".class") {
            Some(class) => {
                // Public, final or abstract, so that a test can tell which copy it got.
                let mut bytes = jars::class(class).1;
                let flags = bytes.len() - 14;
                bytes[flags..flags + 2]
                    .copy_from_slice(&rng.choice([[0, 0x21], [0, 0x31], [4, 0x21]]).unwrap());
                bytes
            }
            None => rng.u64(..).to_string().into_bytes(),
        };
        // In a class folder, a/b cannot be both a file and a folder.
        if name != "a/b" {
            files.insert(format!("{prefix}{name}"), content);
        }
    }
    files.into_iter().collect()
}

fn jar(rng: &mut Rng) -> Entries {
    let mut entries = files(rng, "", 12);
    for release in RELEASES {
        let count = rng.usize(..4);
        entries.extend(files(rng, &format!("META-INF/versions/{release}/"), count));
    }
    if rng.u8(..4) > 0 {
        let manifest = format!(
            "Manifest-Version: 1.0\nImplementation-Version: {}\nMulti-Release: {}\n",
            rng.u8(..),
            rng.u8(..4) > 0
        );
        entries.push(jars::text("META-INF/MANIFEST.MF", &manifest));
    }
    if rng.bool() {
        entries = jars::with_folders(entries);
    }
    rng.shuffle(&mut entries);
    entries
}
