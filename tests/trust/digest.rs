//! `pandora verify`, and launches that are pinned to a digest.

use serde_json::{Value, json};

use crate::server::{app, sar};
use crate::support::jars::{self, text};
use crate::support::net::free_port;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::tomcat::{TOMCAT_9, install_tomcat, start_tomcat};
use crate::support::{files_under, jdks};

/// `app.jar`, and `new.sar` with rpc 2.1, which is also unzipped into `folder`.
pub fn project() -> Sandbox {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("rpc", "2.1", ""), ("mq", "1.0", "")]);
    sandbox.pandora("sar -o new.sar --release 2026.2").ok();
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("new.sar")));
    sandbox
}

/// Also of an archive that was patched.
pub fn digest_of(sandbox: &Sandbox, archive: &str) -> String {
    let digest = sandbox.pandora(&format!("verify {archive}")).stdout.trim().to_owned();
    assert!(digest.starts_with("sha256:"), "{digest}");
    digest
}

#[test]
fn a_zip_its_folder_and_a_rezipped_copy_have_the_digest_that_sha256sum_gives() {
    let sandbox = project();
    sandbox.rezip("new.sar", "mac.sar", |entries| {
        entries.reverse();
        entries.iter_mut().for_each(|(name, _)| name.insert_str(0, "top/"));
        entries.extend([text("__MACOSX/top/lib/._a", ""), text("top/lib/.DS_Store", "")]);
    });
    sandbox.write("folder/logs/today", "none of a launch's business");
    let script = "cd folder; sha256sum --quiet -c lib/files-1.sha256
        find lib plugins -type f | LC_ALL=C sort | xargs -d '\\n' sha256sum | sha256sum";
    let by_hand = sandbox.command("sh").args(["-ec", script]).run().ok();
    for archive in ["new.sar", "folder", "mac.sar"] {
        let verified = sandbox.pandora(&format!("verify {archive}"));
        assert_eq!(verified.stderr, "");
        assert_eq!(verified.ok(), format!("sha256:{}\n", &by_hand[..64]));
    }
}

#[test]
fn verify_names_each_file_that_was_patched() {
    let sandbox = project();
    sandbox.write("folder/plugins/rpc/lib/rpc-2.1.jar", "patched");
    sandbox.write("folder/plugins/rpc/lib/.extra.jar", "");
    fs_err::remove_file(sandbox.path("folder/plugins/mq/conf/import.properties")).unwrap();
    let verified = sandbox.pandora("verify folder --format json");
    let answer: Value = serde_json::from_str(&verified.stdout).unwrap();
    let differences = json!([
        { "file": "plugins/mq/conf/import.properties", "change": "removed" },
        { "file": "plugins/rpc/lib/.extra.jar", "change": "added" },
        { "file": "plugins/rpc/lib/rpc-2.1.jar", "change": "changed" },
    ]);
    assert_eq!((verified.status, &answer["differences"]), (1, &differences));
    assert_eq!(answer["release"], "2026.2");
    assert_ne!(answer["digest"], digest_of(&sandbox, "new.sar"));

    let names = |archive: &str, line: &str| {
        let verified = sandbox.pandora(&format!("verify {archive}"));
        assert!(verified.status == 1 && verified.stderr.starts_with(line), "{verified:?}");
    };
    sandbox.rezip("new.sar", "bare.sar", |all| all.retain(|(name, _)| !name.ends_with(".sha256")));
    names("bare.sar", "lib/files-1.sha256 was removed\nerror");

    sandbox.pandora("unpack app.jar -o out").ok();
    assert_eq!(sandbox.pandora("verify out").ok(), sandbox.pandora("verify app.jar").ok());
    sandbox.java("-Djarmode=tools -jar app.jar extract --destination extracted").ok();
    sandbox.pandora("verify extracted").ok();
    sandbox.write("out/classes/probe/Main.class", "");
    names("out", "classes/probe/Main.class was changed\nerror");
    sandbox.add_lines("app.jar", "own/conf/plugin.properties", "priority=1");
    let line = "PANDORA-INF/sar/plugins/own/conf/plugin.properties was changed";
    names("app.jar", line);
    assert!(sandbox.pandora("unpack app.jar -o out").stderr.contains(line));
    sandbox.pandora("verify rpc-2.1.jar").refused(&["not a Pandora app or sar"]);
}

#[test]
fn a_pinned_launch_runs_that_content_and_no_other() {
    let sandbox = project();
    // Java sorts these two the other way round.
    for name in ["\u{1f600}", "\u{ff21}", "line\nbreak"] {
        sandbox.write(&format!("folder/plugins/rpc/notes/a/b/c/d/{name}"), name);
    }
    sandbox.jar("noted.sar", &jars::from_folder(&sandbox.path("folder")));
    let pin = format!("-Dpandora.digest={}", digest_of(&sandbox, "folder"));
    for jdk in jdks::all() {
        for sar in ["noted.sar", "folder"] {
            let words = format!("{pin} -Dpandora.location={sar} -jar app.jar text:rpc/version");
            assert_eq!(sandbox.java_command(jdk, &words).run().ok(), "2.1\n");
        }
    }
    sandbox.write("folder/lib/.hidden", "");
    for rest in ["-Dpandora.location=new.sar", "-Dpandora.location=folder", ""] {
        sandbox
            .java(&format!("{pin} {rest} -jar app.jar word"))
            .refused(&["has the digest", "pins"]);
    }
    sandbox.java("-Dpandora.digest=2026.2 -jar app.jar").refused(&["no digest"]);

    sandbox.pandora("unpack app.jar -o out").ok();
    let (own, other) = (digest_of(&sandbox, "app.jar"), digest_of(&sandbox, "new.sar"));
    for jar in ["app.jar", "out/app.jar"] {
        let mut java = sandbox.java_command(jdks::default(), &format!("-jar {jar} word"));
        assert_eq!(java.env("PANDORA_DIGEST", own.to_uppercase()).run().ok(), "word\n");
        java.env("PANDORA_DIGEST", &other).run().refused(&["PANDORA_DIGEST pins", &own]);
    }
}

/// Other content of the same size and CRC, by adding the CRC's own polynomial.
fn with_same_crc(bytes: &[u8]) -> Vec<u8> {
    let mut twin = bytes.to_vec();
    twin.iter_mut().zip([0x41, 0x06, 0x71, 0xdb, 0x01]).for_each(|(byte, bits)| *byte ^= bits);
    assert_eq!(crc32fast::hash(&twin), crc32fast::hash(bytes));
    twin
}

#[test]
fn a_pinned_launch_takes_no_cached_jar_on_its_crc_alone() {
    let sandbox = project();
    let pin = format!("-Dpandora.digest={}", digest_of(&sandbox, "new.sar"));
    let launch = format!("{pin} -Dpandora.location=new.sar -jar app.jar text:rpc/version");
    sandbox.java(&launch).ok();
    let cached = files_under(&sandbox.path("cache"));
    let jar = cached.iter().find(|file| file.ends_with("rpc-2.1.jar")).unwrap();
    fs_err::write(jar, with_same_crc(&sandbox.read("rpc-2.1.jar"))).unwrap();
    assert_eq!(sandbox.java(&launch).ok(), "2.1\n");
    assert_eq!(fs_err::read(jar).unwrap(), sandbox.read("rpc-2.1.jar"));
}

#[test]
fn a_pinned_host_or_tomcat_takes_no_other_content() {
    let sandbox = project();
    sar(&sandbox, "other.sar", &[("rpc", "2.2", "")]);
    let digest = digest_of(&sandbox, "new.sar");
    let other = format!("host --location other.sar -J-Dpandora.digest={digest}");
    sandbox.pandora(&other).refused(&["other.sar has the digest", &digest]);
    let mut host = sandbox.command(PANDORA);
    host.args(["host", "--location", "folder", "-J-XX:TieredStopAtLevel=1"]);
    let _host = crate::faults::ready(&sandbox, host.env("PANDORA_DIGEST", &digest).start());
    sandbox.pandora("reload rpc --from other.sar").refused(&["pinned host"]);
    sandbox.pandora("reload rpc --from new.sar").ok();

    install_tomcat(&sandbox, TOMCAT_9, free_port());
    sandbox.pandora("tomcat -o tomcat/lib/pandora-tomcat.jar").ok();
    sandbox.write("plugins.sar", sandbox.read("other.sar"));
    sandbox.write("tomcat/bin/setenv.sh", format!("export PANDORA_DIGEST={digest}"));
    let end = start_tomcat(&sandbox).outcome();
    assert!(end.status == 1 && end.stderr.contains("plugins.sar has the digest"), "{end:?}");
}
