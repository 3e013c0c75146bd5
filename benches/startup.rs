//! From the start of the process to its first answer, for Pandora and each peer.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Contender, Goal, Table, Then};
use crate::{PANDORA, apps};

pub struct Workload {
    pub name: &'static str,
    main: &'static str,
    /// A class of its plugin.
    exported: &'static str,
    opens: &'static [&'static str],
    rounds: usize,
}

pub const WORKLOADS: [Workload; 5] = [
    Workload {
        name: "hello",
        main: "hello.Main",
        exported: "greeting.Greeting",
        opens: &[],
        rounds: 31,
    },
    Workload {
        name: "service",
        main: "service.Main",
        exported: "org.h2.Driver",
        opens: &[],
        rounds: 7,
    },
    // The service again, with all its classes and jars in the plugin.
    Workload {
        name: "plugged",
        main: "service.Main",
        exported: "org.h2.Driver",
        opens: &[],
        rounds: 7,
    },
    Workload {
        name: "shop",
        main: "shop.Main",
        exported: "redis.clients.jedis.Jedis",
        opens: &[],
        rounds: 7,
    },
    Workload {
        name: "spark",
        main: "report.Main",
        exported: "org.apache.spark.sql.Row",
        opens: &[
            "java.lang",
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar",
        ],
        rounds: 5,
    },
];

struct Setting<'a> {
    workload: &'a Workload,
    jdk: &'a Path,
    /// The same for every contender.
    flags: Vec<String>,
    port: u16,
    goal: Goal,
}

impl<'a> Setting<'a> {
    fn new(workload: &'a Workload, jdk: &'a Path) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut flags = vec![
            "-Dsofa.ark.telnet.server.enable=false".to_owned(),
            format!("-Dlogging.path={}", apps().join("logs").display()),
            format!("-Dserver.port={port}"),
            format!("-Dmain={}", workload.main),
            format!("-Dexported={}", workload.exported),
        ];
        flags.extend(
            workload.opens.iter().map(|it| format!("--add-opens=java.base/{it}=ALL-UNNAMED")),
        );
        let goal = if ["service", "plugged", "shop"].contains(&workload.name) {
            Goal::Answer(port)
        } else {
            Goal::Line("answer")
        };
        Self { workload, jdk, flags, port, goal }
    }

    fn command(&self, program: &Path, cache: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(apps().join(self.workload.name)).env("PANDORA_CACHE", cache);
        command.env("JAVA_HOME", self.jdk).env("SPARK_LOCAL_IP", "127.0.0.1");
        command
    }

    fn java(&self, words: &[&str], cache: &str) -> Command {
        let mut command = self.command(&self.jdk.join("bin/java"), cache);
        command.args(&self.flags).args(words);
        command
    }

    fn pandora(&self, verb: &str) -> Command {
        let mut command = self.command(Path::new(PANDORA), "cache");
        command.args([verb, "app.jar"]).args(self.flags.iter().map(|flag| format!("-J{flag}")));
        command
    }

    /// Runs a peer to the goal, and returns the option that uses the archive of that run.
    fn archive(&self, name: &str, launch: &[&str]) -> String {
        let (making, using) = match measure::version_of(self.jdk) {
            25.. => ("AOTCacheOutput", "AOTCache"),
            _ => ("ArchiveClassesAtExit", "SharedArchiveFile"),
        };
        let file = apps().join(self.workload.name).join(name);
        let _ = fs_err::remove_file(&file);
        let mut command = self.java(&[&[&*format!("-XX:{making}={name}")], launch].concat(), "");
        let goal = if matches!(self.goal, Goal::Line(_)) { Goal::Exit } else { self.goal };
        measure::time(&mut command, goal, Then::Terminate);
        assert!(file.exists(), "no archive from {command:?}");
        format!("-XX:{using}={name}")
    }
}

/// The peers that the short run leaves out. They take half of the time, and never come first.
const SLOW_PEERS: [&str; 3] = ["Spring Boot", "Spring Boot, own archive", "SOFAArk"];

const EXTRACTED: &str = "Spring Boot, extracted, own archive";

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Short,
    Whole,
}

pub fn compare(workload: &Workload, jdk: &Path, length: Length) -> Table {
    let setting = &Setting::new(workload, jdk);
    let folder = apps().join(workload.name);
    let _ = fs_err::remove_dir_all(folder.join("cache"));
    let class_path = fs_err::read_to_string(folder.join("flat.path")).unwrap();
    let (flat, boot) = (["-cp", class_path.trim(), workload.main], ["-jar", "boot.jar"]);
    let extracted = ["-jar", "extracted/boot.jar"];
    let only = std::env::var("BENCH_ONLY").ok();
    let is_wanted = |row: &str| {
        only.as_ref().is_none_or(|only| only.split(';').any(|it| it == row))
            && !(length == Length::Short && SLOW_PEERS.contains(&row))
            && (row != EXTRACTED || folder.join("extracted").exists())
            && (!SLOW_PEERS.contains(&row) || folder.join("ark.jar").exists())
    };
    let archive = |row: &str, name: &str, launch: &[&str]| match is_wanted(row) {
        true => setting.archive(name, launch),
        false => String::new(),
    };
    let flat_archive = archive("flat, own archive", "flat.jsa", &flat);
    let boot_archive = archive("Spring Boot, own archive", "boot.jsa", &boot);
    let extracted_archive = archive(EXTRACTED, "extracted.jsa", &extracted);
    let mut first = setting.java(&["-jar", "app.jar"], "cache");
    measure::time(&mut first, setting.goal, Then::Kill).expect("the first launch must work");
    let mut train = setting.pandora("train");
    if matches!(setting.goal, Goal::Answer(_)) {
        train.args(["--until-port", &setting.port.to_string(), "--request", "/"]);
    }
    measure::quietly(&mut train);

    let time = |mut command: Command, reads: &[&str]| {
        measure::warm(reads.iter().map(|name| folder.join(name)).chain([jdk.join("lib/modules")]));
        measure::time(&mut command, setting.goal, Then::Kill)
    };
    let java = |words: &[&str], reads: &[&str]| time(setting.java(words, "cache"), reads);
    let cold = || {
        let sample = time(setting.java(&["-jar", "app.jar"], "empty"), &["app.jar"]);
        fs_err::remove_dir_all(folder.join("empty")).unwrap();
        sample
    };
    let mut verify = setting.command(Path::new(PANDORA), "cache");
    let pin =
        format!("-Dpandora.digest={}", measure::quietly(verify.args(["verify", "app.jar"])).trim());
    let cached = ["cache/v1/jars", "cache/v1/archives"];
    let mut contenders: Vec<Contender> = vec![
        ("flat", Box::new(|| java(&flat, &["out"]))),
        (
            "flat, own archive",
            Box::new(|| java(&[&flat_archive, flat[0], flat[1], flat[2]], &["out", "flat.jsa"])),
        ),
        ("Spring Boot", Box::new(|| java(&boot, &["boot.jar"]))),
        (
            "Spring Boot, own archive",
            Box::new(|| java(&[&boot_archive, boot[0], boot[1]], &["boot.jar", "boot.jsa"])),
        ),
        (
            EXTRACTED,
            Box::new(|| {
                let words = [&extracted_archive, extracted[0], extracted[1]];
                java(&words, &["extracted", "extracted.jsa"])
            }),
        ),
        ("SOFAArk", Box::new(|| java(&["-jar", "ark.jar"], &["ark.jar"]))),
        ("Pandora, empty cache", Box::new(cold)),
        ("Pandora", Box::new(|| java(&["-jar", "app.jar"], &cached))),
        ("Pandora, pinned", Box::new(|| java(&[&pin, "-jar", "app.jar"], &cached))),
        (
            "Pandora, trained",
            Box::new(|| time(setting.pandora("run"), &[cached[0], "cache/v1/training"])),
        ),
    ];
    contenders.retain(|(name, _)| is_wanted(name));
    let title = format!("{} on JDK {}", workload.name, measure::version_of(jdk));
    measure::race(title, workload.rounds, &contenders)
}
