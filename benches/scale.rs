//! What plugins cost when they are not used, and when they are called.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Contender, Goal, Sample, Then};
use crate::{PANDORA, apps};

const PLUGINS: usize = 100;
const JARS_EACH: usize = 20;

fn java(jdk: &Path, words: &[&str]) -> Command {
    let mut command = Command::new("timeout");
    command.arg("300").arg(jdk.join("bin/java")).args(words);
    command.current_dir(apps().join("hello")).env("PANDORA_CACHE", "cache");
    command
}

fn build(name: &str, config: &str) {
    let folder = apps().join("hello");
    fs_err::write(folder.join(format!("{name}.toml")), config).unwrap();
    let words =
        ["build", "--no-check", "-f", &format!("{name}.toml"), "-o", &format!("{name}.jar")];
    measure::quietly(Command::new(PANDORA).args(words).current_dir(folder));
}

fn hello_config() -> String {
    fs_err::read_to_string(apps().join("hello/pandora.toml")).unwrap()
}

pub fn untouched_plugins(jdk: &Path) {
    let mut config = hello_config();
    for plugin in 0..PLUGINS {
        let folder = apps().join(format!("hello/unused/{plugin}"));
        fs_err::create_dir_all(&folder).unwrap();
        for jar in 0..JARS_EACH {
            let file = fs_err::File::create(folder.join(format!("library{jar}-1.0.jar"))).unwrap();
            let mut zip = zip::ZipWriter::new(file);
            for package in 0..5 {
                let name = format!("com/vendor{plugin}/library{jar}/part{package}/Unused.class");
                zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(b"never read").unwrap();
            }
            zip.finish().unwrap();
        }
        config += &format!("[plugins.unused{plugin}]\njars = ['unused/{plugin}/*.jar']\n");
    }
    build("many", &config);
    let launch = |jar: &'static str| {
        let mut command = Command::new(jdk.join("bin/java"));
        command.args(["-jar", jar]).current_dir(apps().join("hello")).env("PANDORA_CACHE", "cache");
        measure::time(&mut command, Goal::Line("answer"), Then::Kill)
    };
    launch("many.jar").and(launch("app.jar")).unwrap();
    let contenders: [Contender; 2] = [
        ("one plugin", Box::new(|| launch("app.jar"))),
        ("and 100 plugins with 2,000 jars", Box::new(|| launch("many.jar"))),
    ];
    measure::race(
        format!("untouched plugins on JDK {}", measure::version_of(jdk)),
        31,
        &contenders,
    );
}

pub fn calls(jdk: &Path) {
    build("calls", &hello_config().replace("hello.Main", "hello.Calls"));
    let class_path = fs_err::read_to_string(apps().join("hello/flat.path")).unwrap();
    let sample = |words: &[&str]| {
        let nanos: f64 = measure::quietly(&mut java(jdk, words)).split(' ').next()?.parse().ok()?;
        Some(Sample { seconds: nanos / 1e9, megabytes: f64::NAN })
    };
    let contenders: [Contender; 2] = [
        ("flat", Box::new(|| sample(&["-cp", class_path.trim(), "hello.Calls"]))),
        ("into a plugin", Box::new(|| sample(&["-jar", "calls.jar"]))),
    ];
    measure::race(format!("a billion calls on JDK {}", measure::version_of(jdk)), 7, &contenders);
}
