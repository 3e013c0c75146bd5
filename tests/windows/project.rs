//! An app with a plugin, and the ways to start it on either system.

use std::process::Command;

use crate::support::jars::{self, class, text};
use crate::support::jdks;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};

pub const STEPS: &str = "text:rpc/version class:rpc.Api text:data/own";
pub const SEEN: &str = "1.0\nrpc-1.0.jar of plugin rpc\nmine\n";

/// With `pandora.toml`, and `app.jar` as Windows builds it.
pub fn project() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    sandbox.write("probe/data/own", "mine");
    let entries = jars::with_folders(vec![class("rpc.Api"), text("rpc/version", "1.0")]);
    sandbox.jar("my libs/rpc-1.0.jar", &entries);
    for name in ["B", "a", "c"] {
        sandbox.jar(&format!("lib/{name}.jar"), &[class(&format!("lib{name}.Tool"))]);
    }
    let plugin = "[plugins.rpc]\nversion = '1.0'\njars = ['my libs/*.jar']\n";
    sandbox.pandora_on(&format!("{PROBE_APP}jars = ['lib/*.jar']\n{plugin}"), "build").ok();
    sandbox
}

pub fn java(sandbox: &Sandbox, words: &str) -> Command {
    sandbox.java_command(&jdks::all()[0], words)
}

pub fn launch(sandbox: &Sandbox) -> Command {
    java(sandbox, &format!("-jar app.jar {STEPS}"))
}

pub fn run(sandbox: &Sandbox, steps: &str) -> Command {
    let mut command = sandbox.command(PANDORA);
    command.args(["run", "app.jar", "-J-XX:TieredStopAtLevel=1", "--"]).args(steps.split(' '));
    command
}

/// This machine's own binary.
pub fn on_unix(sandbox: &Sandbox, words: &str) -> Outcome {
    sandbox.native_command(PANDORA).args(words.split(' ')).run()
}
