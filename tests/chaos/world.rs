//! One cache, one unpacked folder and one host, and what may rightly be running in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::fixtures::overwrite;
use crate::project::{self, MARK, PARTS, VERSIONS, answer};
use crate::support::net::{free_port, get};
use crate::support::process::{Outcome, Run, Running};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{cut, files_under, jdks, training};

const FAST: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC";

/// The JVM reads these by itself, before any code of ours could check them.
const UNCHECKED: [&str; 4] = [".args", "/launchers/", "/launcher.jar", "/container/"];

pub struct World {
    pub rng: fastrand::Rng,
    pub sandbox: Sandbox,
    pub tally: BTreeMap<&'static str, usize>,
    /// How long each kind of command last took, so that kills fall within it on any machine.
    durations: BTreeMap<&'static str, Duration>,
    /// The argument file of a training, with the versions of its app and plugin.
    trained: Option<(String, u8, u8)>,
    /// The files that were cut since that training.
    cut_files: Vec<PathBuf>,
    host: Option<Running>,
    port: u16,
    /// What the host may run. After a change that was cut short, that is the old or the new.
    host_apps: Vec<u8>,
    host_plugins: Vec<u8>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut world = Self {
            rng: fastrand::Rng::with_seed(seed),
            sandbox: project::build(),
            tally: BTreeMap::new(),
            durations: BTreeMap::new(),
            trained: None,
            cut_files: Vec::new(),
            host: None,
            port: free_port(),
            host_apps: vec![1],
            host_plugins: vec![1],
        };
        world.start_host();
        world.sandbox.pandora(&world.deploy_words(1)).ok();
        world
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn version(&mut self) -> u8 {
        VERSIONS[self.rng.usize(..VERSIONS.len())]
    }

    fn pandora(&self, words: &str) -> Command {
        let mut command = self.sandbox.command(PANDORA);
        command.args(words.split_whitespace());
        command
    }

    /// In the cache, flips one bit of a version or anywhere, cuts a file, or removes it.
    pub fn damage(&mut self) {
        let mut files = files_under(&self.sandbox.path("cache"));
        files.retain(|file| !UNCHECKED.iter().any(|it| file.to_string_lossy().contains(it)));
        // Jars and class archives are few, and hold the most.
        let is_large = |file: &PathBuf| file.ends_with("mw.jar") || file.ends_with("archive");
        if self.rng.bool() && files.iter().any(is_large) {
            files.retain(is_large);
        }
        let (choice, kind, place) = (self.rng.usize(..), self.rng.usize(..6), self.rng.usize(..));
        let file = &files[choice % files.len()];
        let bytes = fs_err::read(file).unwrap();
        println!("damage {kind} to {}", file.display());
        match kind {
            _ if bytes.is_empty() => return,
            0 => fs_err::remove_file(file).unwrap(),
            1 => {
                cut(file, (place % bytes.len()) as u64);
                self.cut_files.push(file.clone());
            }
            2 => flip_at(file, &bytes, place % bytes.len()),
            _ => {
                let windows = bytes.windows(MARK.len() + 1).enumerate();
                let marks = windows.filter(|(_, it)| it.starts_with(MARK.as_bytes()));
                marks.for_each(|(at, _)| flip_at(file, &bytes, at + MARK.len()));
            }
        }
        self.count("damaged files");
    }

    /// Starts the command. One time in three, returns it at a random point of its work.
    fn attempt(&mut self, kind: &'static str, mut command: Command) -> Result<Outcome, Running> {
        println!("{kind}: {:?}", command.get_args());
        let (is_doomed, share) = (self.rng.usize(..3) == 0, self.rng.f64());
        let (started, running) = (Instant::now(), command.start());
        if let Some(duration) = self.durations.get(kind).filter(|_| is_doomed) {
            thread::sleep(duration.mul_f64(share));
            self.count("kills");
            return Err(running);
        }
        let outcome = running.finish();
        self.durations.insert(kind, started.elapsed());
        self.count(kind);
        Ok(outcome)
    }

    /// `None` if it was killed.
    fn run_or_kill(&mut self, kind: &'static str, command: Command) -> Option<Outcome> {
        let kill = |victim: Running| {
            victim.signal(libc::SIGKILL);
            victim.finish();
        };
        self.attempt(kind, command).map_err(kill).ok()
    }

    pub fn launch(&mut self) {
        let (mut app, mut plugin) = (self.version(), self.version());
        let (part, way) = (self.rng.usize(..PARTS), self.rng.usize(..5));
        let java = |words: String| self.sandbox.java_command(jdks::default(), &words);
        if let (3.., Some((_, trained_app, trained_plugin))) = (way, &self.trained) {
            (app, plugin) = (*trained_app, *trained_plugin);
        }
        let mut command = match (way, &self.trained) {
            (0, _) => {
                plugin = 1;
                java(format!("-jar {app}.jar {part}"))
            }
            (1, _) => java(format!("-Dpandora.location={plugin}.sar -jar {app}.jar {part}")),
            (4, Some((file, ..))) => java(format!("{file} {part}")),
            _ => self.pandora(&format!("run {app}.jar --location {plugin}.sar {FAST} -- {part}")),
        };
        self.perhaps_add_agent(&mut command);
        let may_crash = way == 4 && self.names_cut_archive();
        match self.run_or_kill("launches", command) {
            Some(outcome) if may_crash && outcome.stdout.contains("SIGBUS") => {
                assert!(outcome.status != 0 && !outcome.stdout.contains(MARK), "{outcome:?}");
                self.count("JVMs that died checking a cut archive");
            }
            Some(outcome) => assert_eq!(outcome.ok(), answer(app, plugin)),
            None => {}
        }
    }

    fn perhaps_add_agent(&mut self, command: &mut Command) {
        if self.rng.usize(..3) == 0 {
            command.env("JAVA_TOOL_OPTIONS", "-javaagent:agent.jar");
            self.count("agents");
        }
    }

    /// Trains a folder, and puts either version into a copy of it. The copy must run that version.
    pub fn carry_folder(&mut self) {
        let (trained, later) = (self.version(), self.version());
        self.shell("rm -rf made copy moved later");
        for (version, folder) in [(trained, "made"), (later, "later")] {
            self.sandbox
                .pandora(&format!("unpack {version}.jar --location {version}.sar -o {folder}"))
                .ok();
        }
        self.sandbox.pandora(&format!("train made {FAST} -- 0")).ok();
        self.shell("cp -a made copy && cp -a later/. copy");
        let mut by_file = self.sandbox.java_command(jdks::default(), "@copy/training/java.args 1");
        self.perhaps_add_agent(&mut by_file);
        assert_eq!(by_file.run().ok(), answer(later, later));
        self.shell("mv made moved");
        for (version, folder) in [(trained, "moved"), (later, "copy")] {
            let mut run = self.pandora(&format!("run {folder} {FAST} -- 2"));
            self.perhaps_add_agent(&mut run);
            assert_eq!(run.run().ok(), answer(version, version));
        }
        self.count("carried folders");
    }

    fn shell(&self, script: &str) {
        self.sandbox.command("sh").args(["-ec", script]).run().ok();
    }

    /// With an argument file only the JVM checks the archive, and JDK 17 reads past its end.
    fn names_cut_archive(&self) -> bool {
        let Some((file, ..)) = &self.trained else { return false };
        let words = fs_err::read_to_string(&file[1..]).unwrap();
        self.cut_files.iter().any(|cut| words.contains(&*cut.to_string_lossy()))
    }

    pub fn train(&mut self) {
        let (app, plugin) = (self.version(), self.version());
        let command = self.pandora(&format!("train {app}.jar --location {plugin}.sar {FAST} -- 0"));
        self.cut_files.clear();
        self.trained = self.run_or_kill("trainings", command).map(|outcome| {
            let file = training::named_file(&outcome);
            assert_eq!(outcome.ok(), answer(app, plugin));
            (file.unwrap(), app, plugin)
        });
    }

    /// The app and the plugin get one version, so that a mix of old and new would show.
    pub fn unpack(&mut self) {
        let version = self.version();
        let command =
            self.pandora(&format!("unpack {version}.jar --location {version}.sar -o out"));
        let allowed = match self.run_or_kill("unpackings", command) {
            Some(outcome) => {
                outcome.ok();
                vec![version]
            }
            None if self.sandbox.path("out/app.jar").exists() => VERSIONS.to_vec(),
            None => return,
        };
        let seen = self.sandbox.java("-jar out/app.jar 0").ok();
        assert!(allowed.iter().any(|it| seen == answer(*it, *it)), "{seen}");
    }

    fn deploy_words(&self, version: u8) -> String {
        format!("deploy {version}.jar --name shop --stop-first -- serve {}", self.port)
    }

    pub fn deploy(&mut self) {
        let version = self.version();
        self.host_apps.push(version);
        if self.change("deploys", &self.deploy_words(version)) {
            self.host_apps = vec![version];
        }
    }

    pub fn reload(&mut self) {
        let version = self.version();
        self.host_plugins.push(version);
        if self.change("reloads", &format!("reload mw --from {version}.sar")) {
            self.host_plugins = vec![version];
        }
    }

    /// May kill the command, the supervisor or the JVM. Returns whether the change was made.
    fn change(&mut self, kind: &'static str, words: &str) -> bool {
        let victim = self.rng.usize(..3);
        let client = match self.attempt(kind, self.pandora(words)) {
            Ok(outcome) => {
                outcome.ok();
                return true;
            }
            Err(client) => client,
        };
        if victim == 0 {
            client.signal(libc::SIGKILL);
            client.finish();
            self.await_host();
            return false;
        }
        let host = self.host.take().unwrap();
        let id = host.id();
        let children = fs_err::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
        let target = if victim == 1 { id as i32 } else { children.trim().parse().unwrap() };
        // SAFETY: it takes plain numbers, and the target is our own child, or the child of that.
        unsafe { libc::kill(target, libc::SIGKILL) };
        let was_made = client.finish().status == 0;
        host.outcome();
        self.start_host();
        // A host starts again with the apps and the plugins that it had.
        was_made
    }

    fn start_host(&mut self) {
        self.host =
            Some(self.pandora(&format!("host --location 1.sar --state state {FAST}")).start());
        self.await_host();
        self.count("hosts");
    }

    /// A command is answered only after all before it. Each try waits a second for a host to appear.
    fn await_host(&mut self) {
        let answers = || self.sandbox.pandora("undeploy none").stderr.contains("has no app");
        if !(0..20).any(|_| answers()) {
            panic!("{:?}", self.host.take().unwrap().outcome());
        }
    }

    pub fn ask_host(&mut self) {
        let seen = get(self.port, &format!("/{}", self.rng.usize(..PARTS)));
        let plugins = &self.host_plugins;
        let mut allowed =
            self.host_apps.iter().flat_map(|app| plugins.iter().map(|it| (*app, *it)));
        let Some((app, plugin)) = allowed.find(|(app, plugin)| seen == Some(answer(*app, *plugin)))
        else {
            let host = self.host.take().unwrap();
            host.signal(libc::SIGTERM);
            panic!("{seen:?} from {:?}", host.outcome());
        };
        (self.host_apps, self.host_plugins) = (vec![app], vec![plugin]);
    }
}

fn flip_at(file: &Path, bytes: &[u8], at: usize) {
    overwrite(file, at as u64, &[bytes[at] ^ 8]).unwrap();
}
