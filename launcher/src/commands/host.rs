//! `pandora host`, and the commands that change a running one.

use std::path::{self, Path};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use pandora_sar::{Error, Result};

use crate::cli::{CareArgs, DeployArgs, HostArgs, ReloadArgs, UndeployArgs};
use crate::host::{Care, Change, Deployment, Host, channel};
use crate::terminal;

const POLL: Duration = Duration::from_millis(25);

pub fn host(args: &HostArgs) -> Result<ExitCode> {
    for setting in ["-Djava.system.class.loader=io.pandora.", "-Dpandora.lib="] {
        if let Some(option) =
            args.jvm_options.iter().find(|it| it.to_string_lossy().starts_with(setting))
        {
            return Err(Error::new(
                format!("{} is for a lone app, not a host", option.display()),
                "leave it out",
            ));
        }
    }
    let care = care(&args.care, false)?;
    let mut apps: Vec<Deployment> = Vec::new();
    for jar in &args.jars {
        let app = deployment(jar, None, &care)?;
        if apps.iter().any(|other| other.name == app.name) {
            let message = format!("two apps would be named {}", app.name);
            return Err(Error::new(message, "add one of them later, with `pandora deploy --name`"));
        }
        apps.push(app);
    }
    let say = |line: &str| terminal::note(&format!("pandora: {line}"));
    // Commands that come during the start wait their turn.
    let home = channel::Home::create()?;
    let listener = home.listen()?;
    let mut host = Host::start(home, &args.location, &apps, &args.jvm_options, care.timeout, &say)?;
    say(&format!("host {} is ready", host.jvm.child.0.id()));
    loop {
        if let Some(status) = host.jvm.child.status()? {
            return Ok(ExitCode::from(status));
        }
        match listener.accept() {
            Ok((stream, _)) => channel::serve(&stream, |change, reply| host.apply(change, reply)),
            Err(_) => thread::sleep(POLL),
        }
    }
}

pub fn deploy(args: &DeployArgs) -> Result<()> {
    let app = deployment(&args.jar, args.name.as_deref(), &care(&args.care, args.stop_first)?)?;
    let app = Deployment { args: args.args.clone(), port: args.until_port, ..app };
    channel::send(args.host, Change::Deploy(app))
}

pub fn undeploy(args: &UndeployArgs) -> Result<()> {
    channel::send(args.host, Change::Undeploy { name: args.name.clone() })
}

pub fn reload(args: &ReloadArgs) -> Result<()> {
    let (plugin, care) = (args.plugin.clone(), care(&args.care, args.stop_first)?);
    let from = args.from.as_ref().map(path::absolute).transpose()?;
    channel::send(args.host, Change::Reload { plugin, from, care })
}

fn care(args: &CareArgs, stop_first: bool) -> Result<Care> {
    let baseline = args.baseline.as_ref().map(path::absolute).transpose()?;
    Ok(Care { stop_first, no_check: args.no_check, baseline, timeout: args.timeout })
}

fn deployment(jar: &Path, name: Option<&str>, care: &Care) -> Result<Deployment> {
    let jar = path::absolute(jar)?;
    let stem = if jar.is_dir() { jar.file_name() } else { jar.file_stem() };
    let name =
        name.map_or_else(|| stem.unwrap_or_default().to_string_lossy().into_owned(), str::to_owned);
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Error::new(format!("{name:?} cannot name an app"), "give --name a word"));
    }
    Ok(Deployment { name, jar, args: Vec::new(), port: None, care: care.clone() })
}
