//! The host's JVM, which takes one step at a time through a pipe. `HostLauncher.java` is its side.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Bytes;
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, output};

use super::copies::Copies;
use super::folder::HostFolder;
use super::step::{self, StepResult};
use crate::child::ChildJvm;
use crate::identity::SarIdentity;
use crate::launch::option;
use crate::live::heap::{self, Leak};
use crate::live::{attach, process};
use crate::{jdk, wire};

/// For a step that runs no `main` and no activator's `start`.
const STEP_SECONDS: u32 = 300;

/// A dump stops the JVM while it is written, and takes as much disk as the heap has data.
const MAX_DUMP_BYTES: u64 = 4 << 30;

const FIRST_JAVA_WITH_MODULES: u16 = 9;
const FIRST_JAVA_TO_GUARD_NATIVE_ACCESS: u16 = 22;

pub struct JvmSetup<'a> {
    /// The host's folder, which gets the files that the JVM starts from.
    pub folder: &'a HostFolder,
    pub copies: &'a Copies,
    pub sar: &'a Sar,
    pub identity: &'a SarIdentity,
    pub launcher_classes: &'a Tree,
    pub java_release: u16,
    pub needs: &'a JvmNeeds,
    pub user_options: &'a [OsString],
    /// For the shutdown hooks of one app or plugin.
    pub stop_seconds: u32,
    /// A lock that the JVM is to hold until it ends.
    pub state_lock: Option<&'a File>,
}

pub struct HostJvm {
    pub child: ChildJvm,
    /// Each `module/package` that it has opened to the apps and plugins.
    pub opens: Vec<String>,
    /// Whether a step has found it gone.
    pub has_ended: bool,
    copies: Copies,
    stop_seconds: u32,
    steps: PipeWriter,
    replies: PipeReader,
}

impl HostJvm {
    /// Starts it with the sar's container and none of its plugins.
    pub fn spawn(setup: &JvmSetup) -> Result<Self> {
        let container = setup.folder.container();
        let without_plugins = Sar { plugins: Vec::new(), ..setup.sar.clone() };
        output::write_folder(&without_plugins.to_tree()?, &container)?;
        setup.identity.write_for_host(&container)?;
        let launcher = setup.folder.path().join("launcher.jar");
        output::write_zip(setup.launcher_classes, &launcher)?;

        let (their_steps, steps) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (repair_requests, their_repair_requests) = io::pipe()?;
        let (their_repair_replies, repair_replies) = io::pipe()?;
        setup.copies.clone().serve_repairs(repair_requests, repair_replies);
        let mut command = Command::new(jdk::java());
        // The JDK's soft caches would keep an undeployed app for as long as the heap has room.
        command.arg("-XX:SoftRefLRUPolicyMSPerMB=0");
        command.args(options_for(setup.needs, setup.java_release));
        command.args(setup.user_options);
        command.env_remove("PANDORA_LIB");
        command.arg(option("-Dio.pandora.host=", &setup.sar.origin));
        command.arg(option("-Dpandora.location=", container));
        command.arg("-cp").arg(setup.folder.name_for_class_path(&launcher));
        command.arg("io.pandora.launcher.HostLauncher").arg(setup.stop_seconds.to_string());
        for pipe in [
            their_steps.as_raw_fd(),
            their_replies.as_raw_fd(),
            their_repair_replies.as_raw_fd(),
            their_repair_requests.as_raw_fd(),
        ] {
            pass_on(pipe);
            command.arg(format!("/dev/fd/{pipe}"));
        }
        // If this process is killed, the apps still need their copies while they drain.
        pass_on(setup.folder.lock().as_raw_fd());
        setup.state_lock.map(File::as_raw_fd).into_iter().for_each(pass_on);
        let mut child = ChildJvm::spawn(&mut command)?;
        child.time_to_end = time_to_drain(setup.stop_seconds);
        Ok(Self {
            child,
            opens: [setup.needs.add_opens.clone(), opened_by(setup.user_options)].concat(),
            has_ended: false,
            copies: setup.copies.clone(),
            stop_seconds: setup.stop_seconds,
            steps,
            replies,
        })
    }

    /// `copy` is a sar of just that plugin, and `origin` is what messages call it.
    pub fn load_plugin(&mut self, id: &str, origin: &str, copy: &Path) -> StepResult<()> {
        self.load("load-plugin", id, copy, &[origin])
    }

    pub fn load_app(
        &mut self,
        id: &str,
        name: &str,
        copy: &Path,
        plugins: &[&str],
    ) -> StepResult<()> {
        self.load("load-app", id, copy, &[&[name], plugins].concat())
    }

    /// A copy may have lain there for months, and the JVM would not miss a jar that is gone.
    fn load(&mut self, step: &str, id: &str, copy: &Path, more: &[&str]) -> StepResult<()> {
        self.copies.repair(copy)?;
        let (folder, stamps) = (copy.to_string_lossy(), self.copies.stamps(copy)?);
        self.step(step, id, &[&[&*folder, &stamps], more].concat(), STEP_SECONDS).map(drop)
    }

    /// Runs a plugin's activator, or an app's `main`.
    pub fn start(&mut self, id: &str, args: &[String], seconds: u32) -> StepResult<()> {
        let args = Vec::from_iter(args.iter().map(String::as_str));
        self.step("start", id, &args, seconds).map(drop)
    }

    /// Returns a line for each shutdown hook that was cut off.
    pub fn stop(&mut self, id: &str) -> Result<Vec<String>> {
        Ok(self.step("stop", id, &[], STEP_SECONDS.saturating_add(self.stop_seconds))?)
    }

    pub fn has_exited(&mut self, id: &str) -> Result<bool> {
        let status = self.step("exit-status", id, &[], STEP_SECONDS)?;
        Ok(!status.is_empty())
    }

    /// Returns the stopped ids whose loaders are still in memory.
    pub fn collect_garbage(&mut self) -> Result<Vec<String>> {
        Ok(self.step("collect", "", &[], STEP_SECONDS)?)
    }

    /// A count of the live objects collects garbage also where `System.gc` is switched off.
    pub fn force_collection(&self) -> Result<()> {
        attach::call(&process::find(self.child.pid())?, "inspectheap", ["-live", "", ""]).map(drop)
    }

    /// Dumps the heap into `folder`, to see what holds each stopped loader.
    pub fn find_leaks(&self, folder: &Path) -> Result<Vec<Leak>> {
        let jvm = process::find(self.child.pid())?;
        if jvm.resident_bytes() > MAX_DUMP_BYTES {
            return Err(Error::plain("the JVM is past the limit of 4 GiB for a heap dump"));
        }
        let scratch = tempfile::tempdir_in(folder)?;
        let file = scratch.path().join("heap");
        attach::call(&jvm, "dumpheap", [&file.to_string_lossy(), "-live", ""])?;
        heap::leaks(&Bytes::map(&file)?).ok_or_else(|| Error::plain("its heap dump cannot be read"))
    }

    fn step(
        &mut self,
        name: &str,
        id: &str,
        words: &[&str],
        seconds: u32,
    ) -> StepResult<Vec<String>> {
        let seconds = seconds.to_string();
        let request = [&[&seconds, name, id], words].concat();
        let sent = wire::write(&mut self.steps, &request);
        let reply = sent.and_then(|()| wire::read(&mut self.replies));
        self.has_ended |= reply.is_err();
        step::results_of(reply.map_err(|_| ended())?)
    }
}

/// The apps stop and then the plugins, and each round takes a moment past its limit.
pub fn time_to_drain(stop_seconds: u32) -> Duration {
    2 * Duration::from_secs(u64::from(stop_seconds) + 3)
}

pub fn ended() -> Error {
    Error::new(
        "the host's JVM has ended, and all its apps with it",
        "its output may say why; start the host again",
    )
}

/// Leaves the descriptor open in the next child.
fn pass_on(descriptor: RawFd) {
    // SAFETY: it clears close-on-exec on a descriptor that we own.
    unsafe { libc::fcntl(descriptor, libc::F_SETFD, 0) };
}

/// An older JVM refuses an option that it does not know.
fn options_for(needs: &JvmNeeds, java_release: u16) -> Vec<String> {
    let mut options = Vec::new();
    if java_release >= FIRST_JAVA_WITH_MODULES {
        options.extend(needs.add_opens.iter().map(|it| format!("--add-opens={it}=ALL-UNNAMED")));
    }
    if needs.native_access && java_release >= FIRST_JAVA_TO_GUARD_NATIVE_ACCESS {
        options.push("--enable-native-access=ALL-UNNAMED".to_owned());
    }
    options
}

/// The value of an `--add-opens` may be a word of its own.
fn opened_by(options: &[OsString]) -> Vec<String> {
    let values = options.iter().filter_map(|it| it.to_str()?.strip_suffix("=ALL-UNNAMED"));
    values.map(|it| it.trim_start_matches("--add-opens=").to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_release_gets_only_the_options_that_it_knows() {
        let needs = JvmNeeds { add_opens: vec!["java.base/java.nio".into()], native_access: true };
        let opens = "--add-opens=java.base/java.nio=ALL-UNNAMED";
        assert!(options_for(&needs, 8).is_empty());
        assert_eq!(options_for(&needs, 21), [opens]);
        assert_eq!(options_for(&needs, 22), [opens, "--enable-native-access=ALL-UNNAMED"]);
    }

    #[test]
    fn both_spellings_of_add_opens_count() {
        let options = ["--add-opens=a/b=ALL-UNNAMED", "-Xmx1g", "--add-opens", "c/d=ALL-UNNAMED"];
        assert_eq!(opened_by(&options.map(OsString::from)), ["a/b", "c/d"]);
    }
}
