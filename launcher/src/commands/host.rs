//! `pandora host`, and the commands that change a running one.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use pandora_sar::{Error, Result};
use pandora_supervisor::host::{
    Change, ChangeOptions, Deployment, Host, HostFolder, HostSetup, channel,
};

use crate::cli::{ChangeArgs, DeployArgs, HostArgs, ReloadArgs, UndeployArgs};
use crate::jars;
use crate::terminal::{self, Terminal};

const POLL: Duration = Duration::from_millis(25);

pub fn host(args: &HostArgs) -> Result<ExitCode> {
    refuse_lone_app_options(&args.jvm_options)?;
    let options = change_options(&args.change)?;
    let mut apps: Vec<Deployment> = Vec::new();
    for jar in &args.jars {
        let app = deployment(jar, None, &options)?;
        if apps.iter().any(|other| other.name == app.name) {
            let message = format!("two apps would be named {}", app.name);
            return Err(Error::new(message, "add one of them later, with `pandora deploy --name`"));
        }
        apps.push(app);
    }
    let say = |line: &str| terminal::note(&format!("pandora: {line}"));
    // Commands that come during the start wait their turn.
    let folder = HostFolder::create()?;
    let listener = folder.listen()?;
    let setup = HostSetup {
        location: &args.location,
        apps: &apps,
        jvm_options: &args.jvm_options,
        timeout_seconds: options.timeout_seconds,
        stop_seconds: args.stop_timeout,
        state: args.state.as_deref(),
        launcher_classes: jars::host(),
        describe: pandora_check::text::finding,
    };
    let mut host = Host::start(folder, &setup, &say)?;
    say(&format!("host {} is ready", host.jvm_pid()));
    loop {
        if let Some(status) = host.exit_status()? {
            return Ok(ExitCode::from(status));
        }
        match listener.accept() {
            Ok((stream, _)) => channel::serve(&stream, |change, reply| host.apply(change, reply)),
            Err(_) => thread::sleep(POLL),
        }
    }
}

pub fn deploy(args: &DeployArgs) -> Result<()> {
    let options = ChangeOptions { stop_first: args.stop_first, ..change_options(&args.change)? };
    let app = deployment(&args.jar, args.name.as_deref(), &options)?;
    let app = Deployment { args: args.args.clone(), port: args.until_port, ..app };
    channel::send(args.host, Change::Deploy(app), &Terminal)
}

pub fn undeploy(args: &UndeployArgs) -> Result<()> {
    channel::send(args.host, Change::Undeploy { name: args.name.clone() }, &Terminal)
}

pub fn reload(args: &ReloadArgs) -> Result<()> {
    let plugin = args.plugin.clone();
    let options = ChangeOptions { stop_first: args.stop_first, ..change_options(&args.change)? };
    let from = args.from.as_ref().map(path::absolute).transpose()?;
    channel::send(args.host, Change::Reload { plugin, from, options }, &Terminal)
}

fn refuse_lone_app_options(options: &[OsString]) -> Result<()> {
    for start in ["-Djava.system.class.loader=io.pandora.", "-Dpandora.lib="] {
        if let Some(option) = options.iter().find(|it| it.to_string_lossy().starts_with(start)) {
            let message =
                format!("{} is for an app in a JVM of its own, not for a host", option.display());
            return Err(Error::new(message, "leave it out"));
        }
    }
    Ok(())
}

fn change_options(args: &ChangeArgs) -> Result<ChangeOptions> {
    let baseline = args.baseline.as_ref().map(path::absolute).transpose()?;
    Ok(ChangeOptions {
        stop_first: false,
        no_check: args.no_check,
        baseline,
        timeout_seconds: args.timeout,
    })
}

fn deployment(jar: &Path, name: Option<&str>, options: &ChangeOptions) -> Result<Deployment> {
    let jar = path::absolute(jar)?;
    let stem = if jar.is_dir() { jar.file_name() } else { jar.file_stem() };
    let name =
        name.map_or_else(|| stem.unwrap_or_default().to_string_lossy().into_owned(), str::to_owned);
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Error::new(format!("{name:?} cannot name an app"), "give --name a word"));
    }
    Ok(Deployment { name, jar, args: Vec::new(), port: None, options: options.clone() })
}
