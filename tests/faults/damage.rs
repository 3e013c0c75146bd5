//! Damage to the cache's files, and cleaners that work under a running app.

use super::fixtures::{cached, compile, flip, overwrite, stored_jar};
use crate::support::jars::{self, text};
use crate::support::jdks;
use crate::support::process::{Run, Running};
use crate::support::sandbox::Sandbox;
use crate::support::{cut, training};

const MAIN: &str = r#"
import java.util.Scanner;

public class Main {
  public static void main(String[] args) throws Exception {
    for (String step : args) {
      if (step.equals("wait")) {
        System.out.println("waiting");
        while (System.in.read() >= 0) {}
      } else if (step.equals("version")) {
        System.out.println(io.pandora.api.Pandora.plugins().get(0).version());
      } else if (step.startsWith("/")) {
        System.out.println(new Scanner(Main.class.getResource(step).openStream()).next());
      } else if (step.equals("scan")) {
        java.io.File folder = new java.io.File(Main.class.getResource("/data").toURI());
        System.out.println(new Scanner(folder.listFiles()[0]).next());
      } else {
        System.out.println(Class.forName(step).getField("TEXT").get(null));
      }
    }
  }
}"#;

const ALL_STEPS: &str = "mw.Pay mw.Fee Own /mw/rate /own version scan";
const ALL_SEEN: &str = "PAY-1\nFEE-1\nOWN-1\nRATE-1\nTEXT-1\nV-1\nDATA-1\n";

/// `app.jar`, each of whose parts has a text that ends in 1.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for (folder, head, class, word) in [
        ("mw", "package mw; public class Pay", "mw.Pay", "PAY"),
        ("mw", "package mw; public class Fee", "mw.Fee", "FEE"),
        ("app", "public class Own", "Own", "OWN"),
    ] {
        let source = format!("{head} {{ public static String TEXT = \"{word}-1\"; }}");
        compile(&sandbox, folder, class, &source, &[]);
    }
    compile(&sandbox, "app", "Main", MAIN, &[]);
    sandbox.write_all("app", &[text("own", "TEXT-1"), text("data/file", "DATA-1")]);
    sandbox.write("mw/mw/rate", "RATE-1");
    stored_jar(&sandbox, "mw.jar", &jars::from_folder(&sandbox.path("mw")));
    let config = "[app]\nmain-class = 'Main'\nclasses = ['app']
        [plugins.mw]\nversion = 'V-1'\njars = ['mw.jar']";
    sandbox.pandora_on(config, "build").ok();
    sandbox
}

fn waiting(sandbox: &Sandbox, steps: &str) -> Running {
    let mut app = sandbox.java_command(jdks::default(), &format!("-jar app.jar {steps}")).start();
    app.until_waiting();
    app
}

#[test]
fn a_flipped_bit_in_any_cached_file_is_repaired_and_never_runs() {
    let sandbox = project();
    // With no steps, so that no class of the plugin is among the hot ones.
    sandbox.java("-jar app.jar").ok();
    for (file, text) in [
        ("mw.jar", "PAY-1"),
        ("mw.jar", "RATE-1"),
        ("mw.jar", "mw/Fee"),
        ("Own.class", "OWN-1"),
        ("classes/own", "TEXT-1"),
        ("data/file", "DATA-1"),
        ("plugin.properties", "V-1"),
        ("pandora-container.jar", "container/Container"),
    ] {
        let file = cached(&sandbox, file);
        let whole = fs_err::read(&file).unwrap();
        flip(&file, text);
        assert_eq!(sandbox.java(&format!("-jar app.jar {ALL_STEPS}")).ok(), ALL_SEEN, "{text}");
        assert!(fs_err::read(&file).unwrap() == whole, "{text}");
    }
}

#[test]
fn a_jar_that_is_damaged_while_it_is_open_is_repaired() {
    let sandbox = project();
    let app = waiting(&sandbox, "mw.Pay wait mw.Fee");
    flip(&cached(&sandbox, "mw.jar"), "FEE-1");
    assert_eq!(app.finish().ok(), "FEE-1\n");
}

#[test]
fn damage_that_cannot_be_repaired_fails_and_names_the_file() {
    let sandbox = project();
    let app = waiting(&sandbox, "wait mw.Pay");
    flip(&cached(&sandbox, "mw.jar"), "PAY-1");
    fs_err::remove_file(sandbox.path("app.jar")).unwrap();
    let end = app.finish();
    assert!(end.stdout.is_empty() && end.stderr.contains("mw.jar is damaged"), "{end:?}");
}

#[test]
fn a_running_app_puts_back_what_a_cleaner_has_taken() {
    let sandbox = project();
    for (before, after, seen) in
        [("", ALL_STEPS, ALL_SEEN), ("mw.Pay", "/mw/rate", "RATE-1\n"), ("", "scan", "DATA-1\n")]
    {
        let app = waiting(&sandbox, &format!("{before} wait {after}"));
        fs_err::remove_dir_all(sandbox.path("cache")).unwrap();
        assert_eq!(app.finish().ok(), seen);
    }
}

#[test]
fn a_damaged_class_archive_is_passed_over() {
    let sandbox = project();
    // Before 13 only the JDK's classes are archived. conda-forge's 21 has no base archive.
    for jdk in jdks::all().iter().filter(|jdk| [17, 25].contains(&jdk.version)) {
        let pandora = |words: &str| sandbox.pandora_with(jdk, words);
        pandora("cache prune").ok();
        let trained = pandora("train app.jar -- mw.Pay");
        let file = training::named_file(&trained).unwrap();
        let by_file =
            |option: &str| sandbox.command(jdk.tool("java")).args([option, &file, "mw.Pay"]).run();
        assert!(by_file("-verbose:class").ok().contains("mw.Pay source: shared objects file"));

        let archive = cached(&sandbox, "archive");
        flip(&archive, "PAY-1");
        let run = pandora("run app.jar -J-Dpandora.verbose -- mw.Pay");
        assert!(run.stderr.contains("archive is damaged"), "{run:?}");
        assert_eq!(run.ok(), "PAY-1\n");
        assert_eq!(by_file("-Xmx1g").ok(), "PAY-1\n", "JDK {}", jdk.version);

        // A cleaner has taken the checksum, and there is far more damage.
        fs_err::remove_file(cached(&sandbox, "checksum-1")).unwrap();
        let size = archive.metadata().unwrap().len();
        overwrite(&archive, size / 8, &vec![0; size as usize / 2]).unwrap();
        assert_eq!(pandora("run app.jar -- mw.Pay").ok(), "PAY-1\n", "JDK {}", jdk.version);
    }
}

#[test]
fn a_class_archive_that_is_cut_short_is_passed_over() {
    let sandbox = project();
    for jdk in jdks::all().iter().filter(|jdk| jdk.version >= 11) {
        let pandora = |words: &str| sandbox.pandora_with(jdk, words);
        pandora("cache prune").ok();
        pandora("train app.jar -- mw.Pay").ok();
        let loaded = pandora("run app.jar -J-verbose:class -- mw.Pay").ok();
        let is_archived = |line: &str| line.contains(" io.pandora.") && line.contains("shared");
        assert!(loaded.lines().any(is_archived), "JDK {}", jdk.version);

        let archive = cached(&sandbox, "archive");
        let size = archive.metadata().unwrap().len();
        for length in [size - 1, size - 4096, size / 2, 4096, 100, 0] {
            cut(&archive, length);
            let run = pandora("run app.jar -- mw.Pay");
            assert_eq!(run.ok(), "PAY-1\n", "JDK {}, {length} of {size}", jdk.version);
        }
    }
}

#[test]
fn a_cache_in_a_folder_that_ends_in_an_exclamation_mark_gives_urls_that_work() {
    let sandbox = project();
    let seen = sandbox.java(&format!("-Dpandora.cache=odd! -jar app.jar {ALL_STEPS}")).ok();
    assert_eq!(seen, ALL_SEEN);
}
