//! The arguments of the commands that start a JVM, or talk to one.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use clap::error::{ContextKind, ContextValue};

use super::Format;

#[derive(Args)]
pub struct RunArgs {
    /// The app
    pub jar: PathBuf,
    /// The sar on the server, a zip or a folder [default: $PANDORA_LOCATION]
    #[arg(long, value_name = "SAR")]
    pub location: Option<PathBuf>,
    /// An option for the JVM; repeat for more
    #[arg(short = 'J', value_name = "OPTION", allow_hyphen_values = true)]
    pub jvm_options: Vec<OsString>,
    /// The app's arguments
    #[arg(last = true)]
    pub args: Vec<OsString>,
}

#[derive(Args)]
pub struct TrainArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Stop the app once this port of 127.0.0.1 takes connections
    #[arg(long, value_name = "PORT")]
    pub until_port: Option<u16>,
    /// Send that port an HTTP GET first; repeat for more
    #[arg(long, value_name = "PATH", requires = "until_port", value_parser = url_path)]
    pub request: Vec<String>,
    /// Stop the app once it prints a line with this text
    #[arg(long, value_name = "TEXT")]
    pub until_log: Option<String>,
    /// Have Spring end the app once its context is refreshed
    #[arg(long, conflicts_with_all = ["until_port", "until_log"])]
    pub until_refresh: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    pub timeout: u32,
}

fn url_path(text: &str) -> Result<String, &'static str> {
    let is_path = text.starts_with('/') && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_path
        .then(|| text.to_owned())
        .ok_or("write a path such as /orders?id=1, with %20 for a space")
}

#[derive(Args)]
pub struct PsArgs {
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct StatusArgs {
    /// A process id from `pandora ps`
    pub pid: u32,
    /// Classes to show every loaded copy of, as com.acme.Thing
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct ChangeArgs {
    /// Skip the link check
    #[arg(long)]
    pub no_check: bool,
    /// A file with the keys of accepted findings
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Count a start as failed after this long
    #[arg(long, value_name = "SECONDS", default_value = "120")]
    pub timeout: u32,
}

#[derive(Args)]
pub struct HostArgs {
    /// The sar, a zip or a folder
    #[arg(long, value_name = "SAR", env = "PANDORA_LOCATION")]
    pub location: PathBuf,
    /// Apps to deploy at once, each named after its file
    #[arg(value_name = "JAR")]
    pub jars: Vec<PathBuf>,
    /// An option for the JVM; repeat for more
    #[arg(short = 'J', value_name = "OPTION", allow_hyphen_values = true)]
    pub jvm_options: Vec<OsString>,
    /// Keep the deployed apps in this folder, and start with those that it has
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
    /// Cut off the shutdown hooks of an app or a plugin after this long
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    pub stop_timeout: u32,
    #[command(flatten)]
    pub change: ChangeArgs,
}

#[derive(Args)]
pub struct DeployArgs {
    /// The app
    pub jar: PathBuf,
    /// Its name in the host [default: the file's, without .jar]
    #[arg(long)]
    pub name: Option<String>,
    /// Count it as started only once this port of 127.0.0.1 takes connections
    #[arg(long, value_name = "PORT")]
    pub until_port: Option<u16>,
    /// Stop the old version before the new one starts, as when both need one port
    #[arg(long)]
    pub stop_first: bool,
    #[command(flatten)]
    pub change: ChangeArgs,
    /// The host's process id [default: the only host]
    #[arg(long, value_name = "PID")]
    pub host: Option<u32>,
    /// The app's arguments
    #[arg(last = true)]
    pub args: Vec<String>,
}

#[derive(Args)]
pub struct UndeployArgs {
    /// The app's name in the host
    pub name: String,
    /// The host's process id [default: the only host]
    #[arg(long, value_name = "PID")]
    pub host: Option<u32>,
}

#[derive(Args)]
pub struct ReloadArgs {
    /// The plugin's name
    pub plugin: String,
    /// A sar or a NAME.plugin.jar [default: the host's --location, as it is now]
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Stop the old version before the new one starts, as when both need one port
    #[arg(long)]
    pub stop_first: bool,
    #[command(flatten)]
    pub change: ChangeArgs,
    /// The host's process id [default: the only host]
    #[arg(long, value_name = "PID")]
    pub host: Option<u32>,
}

#[derive(Args)]
pub struct TomcatArgs {
    /// The jar to write
    #[arg(short, long, value_name = "JAR", default_value = "pandora-tomcat.jar")]
    pub output: PathBuf,
}

/// The usual tip would pass a JVM option to the app.
pub fn with_jvm_tip(mut error: clap::Error) -> clap::Error {
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    if matches!(word.as_deref(), Some("-D" | "-X")) {
        let tip = "`run`, `train` and `host` take a JVM option after -J, as in -J-Xmx1g";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
