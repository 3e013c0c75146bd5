//! The command line. Doc comments here are the `--help` text.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Packages a Java app with its middleware, each piece in a class loader of its own
#[derive(Parser)]
#[command(name = "pandora", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build the app's fat jar
    Build(BuildArgs),
    /// Build a sar: the shared plugins and the container
    Sar(SarArgs),
    /// Build one plugin as NAME.jar.plugin
    Plugin(PluginArgs),
    /// Write the API jar that activators and apps compile against
    Api(ApiArgs),
    /// Show an app, a sar or a plugin, or find a library in them
    Inspect(InspectArgs),
    /// Unpack an app into the cache, then become its JVM
    Run(RunArgs),
    /// Lay an app out in folders, to run with no cache and no writes
    Unpack(UnpackArgs),
    /// Show or prune the cache
    Cache(CacheArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Maven(crate::commands::maven::MavenArgs),
}

#[derive(Args)]
pub struct ProjectArgs {
    /// The config file
    #[arg(short, long, default_value = "pandora.toml")]
    pub file: PathBuf,
    /// Fail if pandora.lock would have to change
    #[arg(long)]
    pub locked: bool,
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub project: ProjectArgs,
    /// The jar to write
    #[arg(short, long, value_name = "JAR", default_value = "app.jar")]
    pub output: PathBuf,
    /// Leave out the shared plugins, which a sar on the server supplies
    #[arg(long)]
    pub thin: bool,
    /// Skip the link check
    #[arg(long)]
    pub no_check: bool,
}

#[derive(Args)]
pub struct SarArgs {
    #[command(flatten)]
    pub project: ProjectArgs,
    /// The sar to write
    #[arg(short, long, value_name = "SAR", default_value = "plugins.sar")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct PluginArgs {
    /// The NAME in [plugins.NAME]
    pub name: String,
    #[command(flatten)]
    pub project: ProjectArgs,
    /// The file to write, or a folder to write it in [default: NAME.jar.plugin]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct ApiArgs {
    /// The jar to write
    #[arg(short, long, value_name = "JAR", default_value = "pandora-api.jar")]
    pub output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct InspectArgs {
    /// Apps, sars or plugins, zipped or as folders
    #[arg(required = true, value_name = "ARCHIVE")]
    pub archives: Vec<PathBuf>,
    /// List every copy of the libraries whose name or coordinates contain this
    #[arg(long, value_name = "LIBRARY")]
    pub find: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
}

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
pub struct UnpackArgs {
    /// The app
    pub jar: PathBuf,
    /// The folder to write: new, empty, or an earlier unpack
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Take the plugins from this sar, as a launch would
    #[arg(long, value_name = "SAR")]
    pub location: Option<PathBuf>,
}

#[derive(Args)]
pub struct CacheArgs {
    #[command(subcommand)]
    pub command: Option<CacheCommand>,
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// List what is cached (the default)
    Show,
    /// Remove what no running JVM uses
    Prune {
        /// Keep what was unpacked in the last DAYS days
        #[arg(long, value_name = "DAYS", default_value = "0")]
        older_than: u32,
    },
}
