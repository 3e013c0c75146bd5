//! Commands on full disks, with little memory, after a kill, and on files that they cannot read.

use std::io::Write;

use zip::write::SimpleFileOptions;

use super::hosted::project;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};

fn shell(sandbox: &Sandbox, script: &str) -> Outcome {
    sandbox.command("sh").args(["-ec", script]).env("PANDORA", PANDORA).run()
}

#[test]
fn a_full_disk_gives_one_error() {
    let sandbox = Sandbox::with_probe();
    sandbox.write("pandora.toml", "[plugins.p]\nclasses = ['probe']");
    let failed = shell(&sandbox, "trap '' XFSZ; ulimit -f 100; exec $PANDORA sar");
    failed.refused(&["cannot write plugins.sar"]);
    assert!(failed.stderr.starts_with("error:"), "{failed:?}");
}

#[test]
fn an_entry_that_memory_cannot_hold_is_an_error() {
    let sandbox = project();
    let file = std::fs::File::options().read(true).write(true).open(sandbox.path("1.sar")).unwrap();
    let mut sar = zip::ZipWriter::new_append(file).unwrap();
    let options = SimpleFileOptions::default().compression_level(Some(1));
    sar.start_file("plugins/mw/lib/large.jar", options).unwrap();
    let megabyte = vec![0; 1 << 20];
    (0..1000).for_each(|_| sar.write_all(&megabyte).unwrap());
    sar.finish().unwrap();
    let script =
        "ulimit -v 1000000; RAYON_NUM_THREADS=2 exec $PANDORA check app.jar --location 1.sar";
    shell(&sandbox, script).refused(&["no memory", "large.jar"]);
}

#[test]
fn unpacking_clears_what_a_killed_one_has_left() {
    let sandbox = project();
    sandbox.pandora("unpack app.jar -o out").ok();
    // As after a kill between two renames.
    sandbox.write("out/.pandora-unpack-a/lib/half.jar", "");
    sandbox.write(".pandora-unpack-b/app.jar", "");
    fs_err::rename(sandbox.path("out/app.jar"), sandbox.path("out/.pandora-unpack-a/app.jar"))
        .unwrap();
    sandbox.pandora("unpack app.jar -o out").ok();
    assert_eq!(shell(&sandbox, "find . -name '.pandora-*'").ok(), "");
    sandbox.java("-jar out/app.jar idle").ok();
}

#[test]
fn a_pipe_is_refused_and_not_waited_for() {
    let sandbox = project();
    shell(&sandbox, "mkfifo pipe.sar").ok();
    for words in ["inspect pipe.sar", "host --location pipe.sar", "run app.jar --location pipe.sar"]
    {
        sandbox.pandora(words).refused(&["pipe.sar", "no regular file"]);
    }
    sandbox.java("-Dpandora.location=pipe.sar -jar app.jar").refused(&["no regular file"]);
}

/// Without its capabilities, not even root may pass over permissions.
#[test]
fn a_folder_that_this_user_may_not_enter_is_named() {
    let sandbox = project();
    sandbox.java("-jar app.jar idle").ok();
    let shown = shell(
        &sandbox,
        "chmod 0 cache; unshare --map-root-user setpriv --bounding-set=-all $PANDORA cache || s=$?; chmod 700 cache; exit $s",
    );
    shown.refused(&["cache"]);
    assert!(!shown.stderr.contains("empty"), "{shown:?}");

    // A socket with so long a path is opened from its folder, and the way back is barred.
    let script = format!(
        "export PANDORA_CACHE=$PWD/{}; sar=$PWD/1.sar; mkdir shut; cd shut; chmod 0 .
        unshare --map-root-user setpriv --bounding-set=-all $PANDORA host --location $sar || s=$?
        chmod 700 $PWD; exit $s",
        "long".repeat(30)
    );
    shell(&sandbox, &script).refused(&["shut", "Permission denied"]);
}
