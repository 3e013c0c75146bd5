//! Stands for the host's commands on Windows, which lacks their sockets and signals.

use std::process::ExitCode;

use pandora_sar::{Error, Result};

use crate::cli::{DeployArgs, HostArgs, ReloadArgs, UndeployArgs};

fn refuse<T>() -> Result<T> {
    Err(Error::new(
        "the host needs Linux or Unix",
        "run it in WSL or a container, or start each app with `pandora run`",
    ))
}

pub fn host(_: &HostArgs) -> Result<ExitCode> {
    refuse()
}

pub fn deploy(_: &DeployArgs) -> Result<()> {
    refuse()
}

pub fn undeploy(_: &UndeployArgs) -> Result<()> {
    refuse()
}

pub fn reload(_: &ReloadArgs) -> Result<()> {
    refuse()
}
