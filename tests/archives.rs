//! Archives as they really arrive: re-zipped, patched, prefixed, huge or hostile.

use std::os::unix::fs::symlink;

use crate::server::{app, sar};
use crate::support::jars::{self, Entries, class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};
use crate::support::{files_under, jdks};

/// Launches in Java and through Rust, each with a cache of its own, and expects the same.
#[track_caller]
fn both_print(sandbox: &Sandbox, jar: &str, location: Option<&str>, steps: &str, expected: &str) {
    let mut java = sandbox.java_command(jdks::default(), "");
    java.args(location.map(|sar| format!("-Dpandora.location={sar}"))).args(["-jar", jar]);
    assert_eq!(java.args(steps.split(' ')).run().ok(), expected);
    let mut run = sandbox.command(PANDORA);
    run.env("PANDORA_CACHE", "run-cache")
        .args(["run", jar])
        .args(location.map(|sar| format!("--location={sar}")));
    assert_eq!(run.arg("--").args(steps.split(' ')).run().ok(), expected);
}

fn entry<'a>(entries: &'a mut Entries, suffix: &str) -> &'a mut (String, Vec<u8>) {
    entries.iter_mut().find(|(name, _)| name.ends_with(suffix)).unwrap()
}

#[test]
fn a_patched_renamed_or_added_jar_runs() {
    let sandbox = app();
    both_print(&sandbox, "app.jar", None, "text:rpc/version", "2.0\n");
    let patched =
        jars::zip(&[class("rpc.Api"), class("rpc.fresh.Added"), text("rpc/version", "fix")]);
    for name in ["rpc-2.0.jar", "rpc-2.0-patched.jar"] {
        sandbox.rezip("app.jar", "patched.jar", |entries| {
            *entry(entries, "/rpc-2.0.jar") =
                (format!("PANDORA-INF/sar/plugins/rpc/lib/{name}"), patched.clone());
            entries.push(("BOOT-INF/lib/added.jar".into(), jars::zip(&[class("added.Tool")])));
        });
        let expected = format!("fix\n{name} of plugin rpc\nadded.jar of the app\n");
        both_print(
            &sandbox,
            "patched.jar",
            None,
            "text:rpc/version class:rpc.fresh.Added class:added.Tool",
            &expected,
        );
    }
}

#[test]
fn a_jar_swapped_in_a_folder_is_noticed_at_the_same_size() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("p.jar", &[class("aa.Api")]);
    sandbox.pandora_on(&format!("{PROBE_APP}[plugins.p]\njars = ['p.jar']"), "build").ok();
    sandbox.pandora("unpack app.jar -o out").ok();
    let lib = "out/sar/plugins/p/lib";
    sandbox.jar(&format!("{lib}/p.jar"), &[class("bb.Api")]);
    assert_eq!(sandbox.read("p.jar").len(), sandbox.read(&format!("{lib}/p.jar")).len());
    sandbox.jar(&format!("{lib}/old/p.jar"), &[class("aa.Api")]);
    assert_eq!(
        sandbox.java("-jar out/app.jar class:bb.Api class:aa.Api").ok(),
        "p.jar of plugin p\nmissing\n"
    );
    sandbox.write(&format!("{lib}/p.jar"), "cut");
    sandbox.java("-jar out/app.jar").refused(&["plugins/p/lib/p.jar is damaged"]);
}

#[test]
fn an_unused_jar_stays_closed() {
    let sandbox = app();
    sandbox.pandora("unpack app.jar -o out").ok();
    for jar in ["app.jar", "out/app.jar"] {
        let steps = "class:rpc.Api class:no.Such text:logback.xml text:META-INF/services/x wait";
        let mut running =
            sandbox.java_command(jdks::default(), &format!("-jar {jar} {steps}")).start();
        running.until_waiting();
        let descriptors = fs_err::read_dir(format!("/proc/{}/fd", running.id())).unwrap();
        let open =
            format!("{:?}", Vec::from_iter(descriptors.map(|fd| fd.unwrap().path().read_link())));
        assert!(open.contains("rpc-2.0.jar") && !open.contains("mq-1.0.jar"), "{open}");
    }
}

#[test]
fn a_rezipped_sar_is_the_same_as_a_clean_one() {
    let sandbox = app();
    sar(&sandbox, "clean.sar", &[("rpc", "2.1", "")]);
    let shown = |sar: &str| sandbox.pandora(&format!("inspect {sar}")).ok().replace(sar, "");
    let changes: [fn(&mut Entries); 4] = [
        |entries| entries.iter_mut().for_each(|(name, _)| name.insert_str(0, "middleware 2026/")),
        |entries| {
            entries.iter_mut().for_each(|(name, _)| *name = format!("./{name}").replace('/', "\\"))
        },
        |entries| {
            let litter = [
                "__MACOSX/lib/._x.jar",
                "plugins/.DS_Store",
                "plugins/rpc/lib/._rpc-2.1.jar",
                "lib/._pandora-container.jar",
            ];
            entries.extend(litter.map(|name| text(name, "\0\x05\x16\x07")));
        },
        |entries| {
            entries.reverse();
            for (name, content) in entries
                .iter_mut()
                .filter(|(name, _)| name.contains("/conf/") && !name.ends_with('/'))
            {
                *content = text(
                    name,
                    &format!("\u{feff}{}", String::from_utf8_lossy(content).replace('\n', " \r\n")),
                )
                .1;
            }
        },
    ];
    for change in changes {
        sandbox.rezip("clean.sar", "odd.sar", change);
        both_print(
            &sandbox,
            "app.jar",
            Some("odd.sar"),
            "plugins text:rpc/version",
            "[own 1.0, mq 1.0, rpc 2.1]\n2.1\n",
        );
        assert_eq!(shown("odd.sar"), shown("clean.sar"));
    }
}

#[test]
fn odd_paths_and_symlinks_work() {
    let sandbox = app();
    let odd = "a b#c%41+中文";
    sar(&sandbox, "new.sar", &[("rpc", "2.1", "")]);
    sandbox.write_all(&format!("{odd}/folder"), &jars::unzip(&sandbox.read("new.sar")));
    sandbox.write(&format!("{odd}/zip.sar"), sandbox.read("new.sar"));
    sandbox.write(&format!("{odd}/app.jar"), sandbox.read("app.jar"));
    symlink(format!("{odd}/app.jar"), sandbox.path("link.jar")).unwrap();
    symlink(format!("{odd}/zip.sar"), sandbox.path("link.sar")).unwrap();
    sandbox.command(PANDORA).args(["unpack", "link.jar", "-o", &format!("{odd}/out")]).run().ok();
    symlink(format!("{odd}/out/app.jar"), sandbox.path("unpacked.jar")).unwrap();
    for jdk in jdks::all() {
        for (jar, sar) in [
            (&*format!("{odd}/app.jar"), "link.sar"),
            ("link.jar", &format!("{odd}/folder")),
            ("unpacked.jar", &format!("{odd}/zip.sar")),
        ] {
            let mut java = sandbox.java_command(jdk, "");
            java.env("PANDORA_CACHE", format!("{odd}/cache")).env("PANDORA_LOCATION", sar);
            let seen = java
                .args(["-jar", jar, "text:rpc/version", "class:rpc.Api", "class:probe.Main"])
                .run();
            assert_eq!(seen.ok(), "2.1\nrpc-2.1.jar of plugin rpc\nclasses of the app\n");
        }
    }
}

#[test]
fn odd_names_inside_work_in_any_locale() {
    let sandbox = Sandbox::with_probe();
    let jar = "库, 50% =#.jar";
    sandbox.jar(jar, &[class("p.Api")]);
    sandbox.write("probe/甲.txt", "first");
    sandbox.write("probe/乙.txt", "other");
    sandbox
        .pandora_on(
            &format!("{PROBE_APP}[plugins.p]\nversion = \"1\\nalways=x\"\njars = ['{jar}']"),
            "build",
        )
        .ok();
    for (jdk, locale) in jdks::all().iter().flat_map(|jdk| [(jdk, "POSIX"), (jdk, "C.UTF-8")]) {
        let mut java = sandbox.java_command(
            jdk,
            "-jar app.jar text:%E7%94%B2.txt text:%E4%B9%99.txt plugins class:p.Api",
        );
        let seen = java.env("LC_ALL", locale).run().ok();
        assert!(
            seen.starts_with("first\nother\n[p 1\nalways=x]\n") && seen.ends_with(" of plugin p\n"),
            "{seen}"
        );
    }
}

#[test]
fn many_entries_and_a_script_in_front_work() {
    let sandbox = app();
    let script = b"#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n";
    sandbox.write("script.jar", [script, &sandbox.read("app.jar")[..]].concat());
    both_print(&sandbox, "script.jar", None, "text:rpc/version", "2.0\n");

    let many: Entries = (0..66_000).map(|i| text(&format!("many/{}/{i}", i / 500), "")).collect();
    sandbox.jar("many.jar", &[many.clone(), vec![class("many.Last")]].concat());
    sandbox.pandora_on(&format!("{PROBE_APP}[plugins.p]\njars = ['many.jar']"), "build").ok();
    sandbox.rezip("app.jar", "big.jar", |entries| {
        entries.extend(
            many.into_iter()
                .map(|(name, content)| (format!("BOOT-INF/classes/own/{name}"), content)),
        );
    });
    both_print(
        &sandbox,
        "big.jar",
        None,
        "class:many.Last text:own/many/131/65999",
        "many.jar of plugin p\nnull\n",
    );
}

#[test]
fn overwriting_the_archives_does_not_harm_a_running_app() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("rpc", "2.1", "")]);
    let (jar, zipped) = (sandbox.read("app.jar"), sandbox.read("new.sar"));
    for jdk in jdks::all() {
        let steps =
            "wait text:rpc/version class:mq.Api text:META-INF/MANIFEST.MF class:no.Such pool";
        let mut running = sandbox
            .java_command(jdk, &format!("-Dpandora.location=new.sar -jar app.jar {steps}"))
            .start();
        running.until_waiting();
        sandbox.write("app.jar", "");
        sandbox.write("new.sar", "");
        let seen = running.finish().ok();
        assert!(
            seen.starts_with("2.1\nmq-1.0.jar of plugin mq\n")
                && seen.ends_with("missing\nthe app\n"),
            "{seen}"
        );
        sandbox.write("app.jar", &jar);
        sandbox.write("new.sar", &zipped);
    }
}

#[test]
fn hostile_archives_are_refused_and_write_nothing_outside_the_cache() {
    let sandbox = app();
    sar(&sandbox, "good.sar", &[("rpc", "2.1", "")]);
    let good = sandbox.read("good.sar");
    let with = |name: &str, content: &str| {
        let mut entries = jars::unzip(&good);
        entries.retain(|(known, _)| known != name);
        jars::zip(&[entries, vec![text(name, content)]].concat())
    };
    // The uncompressed size is 24 bytes into an entry's record in the central directory.
    let claiming = |size: u32| {
        let mut bytes = with("plugins/rpc/lib/big.jar", &"0".repeat(100_000));
        let record = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let mut flipped = good.clone();
    flipped[good.windows(11).position(|window| window == b"rpc/version").unwrap()] ^= 1;
    let cases = [
        (good[..good.len() / 2].to_vec(), "damaged"),
        (flipped, "checksum"),
        (with("lib/../../../../../../escaped", "x"), "points outside"),
        (with(&sandbox.path("escaped").display().to_string(), "x"), "points outside"),
        (with("lib\\..\\..\\escaped", "x"), "points outside"),
        (with("lib//sar.properties", "x"), "twice"),
        (claiming(2_000_000_000), "limit of 1 GiB"),
        (claiming(10), "size and checksum"),
        (with("lib/sar.properties", "format=3"), "format 3"),
    ];
    sandbox.write("bad.sar", "");
    let outside = || {
        Vec::from_iter(
            files_under(&sandbox.path(""))
                .into_iter()
                .filter(|file| !file.starts_with(sandbox.path("cache"))),
        )
    };
    let before = outside();
    for (bytes, words) in cases {
        sandbox.write("bad.sar", bytes);
        sandbox.java("-Dpandora.location=bad.sar -jar app.jar").refused(&["bad.sar", words]);
        sandbox.pandora("run app.jar --location bad.sar").refused(&["bad.sar", words]);
        sandbox.pandora("unpack app.jar --location bad.sar -o out").refused(&["bad.sar", words]);
        assert_eq!(outside(), before);
    }
    sandbox.rezip("app.jar", "next.jar", |entries| {
        entry(entries, "app.properties").1 = b"format=3".into()
    });
    sandbox.java("-jar next.jar").refused(&["next.jar", "format 3"]);
    sandbox.pandora("inspect next.jar").refused(&["next.jar", "format 3"]);
}

#[test]
fn an_archive_that_has_lost_its_end_is_not_taken_for_a_jar_inside_it() {
    let sandbox = app();
    sar(&sandbox, "good.sar", &[("rpc", "2.1", "")]);
    for (whole, cut) in [("app.jar", "cut.jar"), ("good.sar", "cut.sar")] {
        let bytes = sandbox.read(whole);
        sandbox.write(cut, &bytes[..bytes.len() - 100]);
        for command in ["inspect", "verify"] {
            sandbox.pandora(&format!("{command} {cut}")).refused(&[cut, "cut short"]);
        }
    }
    sandbox.pandora("check cut.jar").refused(&["cut.jar", "cut short"]);
    sandbox.pandora("diff good.sar cut.sar").refused(&["cut.sar", "cut short"]);
    sandbox.java("-Dpandora.location=cut.sar -jar app.jar").refused(&["cut.sar", "cut short"]);
}

#[test]
fn unpack_replaces_only_its_own_output() {
    let sandbox = app();
    sandbox.write("mine/notes.txt", "keep");
    sandbox.pandora("unpack app.jar -o mine").refused(&["mine is not empty"]);
    sandbox.pandora("unpack app.jar -o out").ok();
    sandbox.write("out/Dockerfile", "keep");
    sandbox.pandora("unpack thin.jar -o out").ok();
    let mut top = Vec::from_iter(
        fs_err::read_dir(sandbox.path("out")).unwrap().map(|entry| entry.unwrap().file_name()),
    );
    top.sort();
    assert_eq!(top, ["Dockerfile", "app.jar", "classes", "conf", "lib", "sar"]);
    assert!(!sandbox.path("out/sar/plugins/rpc").exists());
}

/// Old tools wrote names in the system's encoding.
#[test]
fn a_library_with_a_name_that_is_not_utf8_is_packed_with_a_warning() {
    let sandbox = Sandbox::with_probe();
    let mut jar = jars::zip(&[class("old.Library"), text("????.txt", "")]);
    while let Some(at) = jar.windows(4).position(|name| name == b"????") {
        jar[at..at + 4].copy_from_slice(b"\xcb\xb5\xc3\xf7");
    }
    sandbox.write("old.jar", jar);
    let built = sandbox.pandora_on(&format!("{PROBE_APP}[plugins.p]\njars = ['old.jar']"), "build");
    assert!(built.stderr.contains("old.jar has a file whose name is not UTF-8"), "{built:?}");
    built.ok();
    for jdk in jdks::all().iter().filter(|jdk| jdk.version == 8) {
        let seen = sandbox.java_command(jdk, "-jar app.jar class:old.Library").run();
        assert_eq!(seen.ok(), "old.jar of plugin p\n");
    }
}
