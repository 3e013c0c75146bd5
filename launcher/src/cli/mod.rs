//! The command line. Doc comments here are the `--help` text.

mod help;
mod running;
mod tool;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use pandora_doctor::RunLimits;
use pandora_project::model::Checks;

pub use self::help::with_groups;
pub use self::running::*;
pub use self::tool::*;

/// Ends dependency conflicts in Java apps, by a version or by class loaders
#[derive(Parser)]
#[command(name = "pandora", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find version conflicts, and the edit that ends them
    Doctor(DoctorArgs),
    /// Write a pandora.toml for the compiled project in this folder
    Init(InitArgs),
    /// Give libraries of an executable jar their own class loaders
    Isolate(IsolateArgs),
    /// Build the executable jar that pandora.toml describes
    Build(BuildArgs),
    /// Build a sar, the archive of plugins that apps share
    Sar(SarArgs),
    /// Build one plugin: jars with a class loader of their own
    Plugin(PluginArgs),
    /// Write the jar of Pandora's Java API, to compile against
    Api(ApiArgs),
    /// Show an app, a sar or a plugin, or find a library in them
    Inspect(InspectArgs),
    /// Print a sar's digest, and name any file changed since the build
    Verify(VerifyArgs),
    /// Print every jar of an app, a sar or both, as CycloneDX JSON
    Sbom(SbomArgs),
    /// Predict NoSuchMethodError and the like, without running the app
    Check(CheckArgs),
    /// Say which jar a class or a resource is loaded from, and why
    Explain(ExplainArgs),
    /// Compare two sars, and say which apps the new one breaks
    Diff(DiffArgs),
    /// Start an app, faster if it was trained
    Run(RunArgs),
    /// Run an app once, to make later starts fast
    Train(TrainArgs),
    /// Write an app as folders, for an image or a read-only disk
    Unpack(UnpackArgs),
    /// List the Pandora JVMs of this user
    Ps(PsArgs),
    /// Show a running JVM's plugins, and where classes came from
    Status(StatusArgs),
    /// Run several apps on one sar in one JVM
    Host(HostArgs),
    /// Add an app to a running host, or replace the one of that name
    Deploy(DeployArgs),
    /// Stop an app of a running host, and free its loader
    Undeploy(UndeployArgs),
    /// Replace a plugin of a running host, and restart what uses it
    Reload(ReloadArgs),
    /// Write the jar for Tomcat's lib folder
    Tomcat(TomcatArgs),
    /// Show or prune the cache
    Cache(CacheArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Tool(ToolArgs),
}

#[derive(Args)]
pub struct DoctorArgs {
    /// A pandora.toml, a pom.xml, a folder with either, an executable jar or a WAR.
    /// Maven compiles a POM's project, by its mvnw if it has one
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Make the recommended edit. With =isolate, change no version. For a jar, write a new jar
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true, default_missing_value = "any")]
    pub fix: Option<FixKind>,
    /// Add the conflicts to the baseline, as false alarms
    #[arg(long, conflicts_with_all = ["fix", "error", "run"])]
    pub accept: bool,
    /// Also fail on conflicts in code that the app may never run
    #[arg(long)]
    pub strict: bool,
    /// Also show the notes, and every call on the way to a conflict
    #[arg(long)]
    pub verbose: bool,
    /// The converted jar [default: NAME-isolated.jar beside the jar]
    #[arg(short, long, value_name = "JAR", requires = "fix")]
    pub output: Option<PathBuf>,
    /// The stack trace or the log of a failed run, or - for stdin
    #[arg(long, value_name = "FILE")]
    pub error: Option<PathBuf>,
    /// Prove the cure by this shell command, which passes if the app works. It runs in a copy of the project
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// The most times that the command is run
    #[arg(long, value_name = "N", default_value_t = RunLimits::USUAL.runs, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_runs: u32,
    /// The time after which a run is ended
    #[arg(long, value_name = "SECONDS", default_value_t = RunLimits::USUAL.seconds, value_parser = clap::value_parser!(u32).range(1..))]
    pub run_timeout: u32,
    #[command(flatten)]
    pub judge: JudgeArgs,
    /// For a WAR: Tomcat's folder
    #[arg(long, value_name = "HOME", env = "CATALINA_HOME")]
    pub tomcat: Option<PathBuf>,
    /// Also write a page with the conflicts on the dependency graph
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
    /// For a POM: more arguments for Maven, such as -Pprod
    #[arg(last = true, value_name = "MAVEN_ARGS")]
    pub maven: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FixKind {
    Any,
    Isolate,
}

#[derive(Args)]
pub struct InitArgs {
    /// The config file to write, in the project's folder
    #[arg(short, long, default_value = "pandora.toml")]
    pub file: PathBuf,
    /// The main class [default: the one that has a main method]
    #[arg(long, value_name = "CLASS")]
    pub main_class: Option<String>,
}

#[derive(Args)]
pub struct IsolateArgs {
    /// A Spring Boot fat jar, a jar with a Class-Path, or a Pandora one
    pub jar: PathBuf,
    /// The libraries, each with :VERSION if it is not the one in the jar
    #[arg(required = true, value_name = "GROUP:ARTIFACT")]
    pub artifacts: Vec<String>,
    /// Also export these packages; GROUP:ARTIFACT= in front limits it to one library
    #[arg(long, value_name = "PACKAGES")]
    pub export: Vec<String>,
    /// Take these packages from the app; GROUP:ARTIFACT= limits it to one library
    #[arg(long, value_name = "PACKAGES")]
    pub import: Vec<String>,
    /// Never share this dependency with the app; GROUP:ARTIFACT= limits it to one library
    #[arg(long, value_name = "GROUP:ARTIFACT")]
    pub keep: Vec<String>,
    /// The jar to write
    #[arg(short, long, value_name = "JAR")]
    pub output: PathBuf,
    /// Write it even if the link check finds errors
    #[arg(long)]
    pub no_check: bool,
    #[command(flatten)]
    pub judge: JudgeArgs,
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
    /// Also fail on a version conflict, as `pandora doctor` finds them
    #[arg(long, conflicts_with = "no_check")]
    pub strict: bool,
    #[command(flatten)]
    pub judge: JudgeArgs,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// The JDK that the app will run on [default: $JAVA_HOME, or the java on PATH]
    #[arg(long, value_name = "HOME")]
    pub jdk: Option<PathBuf>,
    /// A file with the keys of accepted findings
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
}

impl JudgeArgs {
    pub fn apply_to(&self, checks: &mut Checks) {
        checks.jdk.clone_from(&self.jdk);
        checks.baseline.clone_from(&self.baseline);
    }
}

#[derive(Args)]
pub struct SarArgs {
    #[command(flatten)]
    pub project: ProjectArgs,
    /// The sar to write
    #[arg(short, long, value_name = "SAR", default_value = "plugins.sar")]
    pub output: PathBuf,
    /// The name of this release [default: `release` in the config's [sar]]
    #[arg(long, value_name = "NAME", value_parser = pandora_sar::sar::release_name)]
    pub release: Option<String>,
}

#[derive(Args)]
pub struct PluginArgs {
    /// The NAME in [plugins.NAME]
    pub name: String,
    #[command(flatten)]
    pub project: ProjectArgs,
    /// The file to write, or a folder to write it in [default: NAME.plugin.jar]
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

// For the commands that judge an app.
#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Sarif,
}

#[derive(Args)]
pub struct InspectArgs {
    /// Apps, sars or plugins, zipped or as folders
    #[arg(required = true, value_name = "ARCHIVE")]
    pub archives: Vec<PathBuf>,
    /// List every copy of the libraries whose name or coordinates contain this
    #[arg(long, value_name = "LIBRARY")]
    pub find: Option<String>,
    /// Only the copies in this range, as '<2.17.1' or '[2.0,2.17.1)', and those of unknown version
    #[arg(long, value_name = "RANGE", requires = "find", value_parser = VersionRange::parse)]
    pub versions: Option<VersionRange>,
    /// Exit with 1 if a copy is found
    #[arg(long, requires = "find")]
    pub fail_if_found: bool,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Also write a page with the loaders, the libraries and the findings of one archive
    #[arg(long, value_name = "FILE", conflicts_with = "find")]
    pub html: Option<PathBuf>,
    /// For the page: the sar on the server
    #[arg(long, value_name = "SAR", requires = "html")]
    pub location: Option<PathBuf>,
    /// For the page: the JDK that the app will run on
    #[arg(long, value_name = "HOME", requires = "html")]
    pub jdk: Option<PathBuf>,
}

/// Its bounds.
#[derive(Clone)]
pub struct VersionRange(pub Vec<String>);

impl VersionRange {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let bounds = pandora_sar::versions::bounds_of(text);
        bounds.map(Self).ok_or("write bounds such as '>=2,<2.17.1' or '=2.14', or '[2,2.17.1)'")
    }
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A sar or an app, zipped or as a folder
    pub archive: PathBuf,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct SbomArgs {
    /// An app, a WAR, a sar or a plugin, zipped or as a folder
    pub archive: PathBuf,
    /// List the app as it runs on this sar
    #[arg(long, value_name = "SAR")]
    pub location: Option<PathBuf>,
}

#[derive(Args)]
pub struct CheckArgs {
    /// The app, a jar or a WAR [default: what the config file would build]
    pub jar: Option<PathBuf>,
    /// The config file. A pandora.baseline beside it is used
    #[arg(short, long, default_value = "pandora.toml")]
    pub file: PathBuf,
    /// The sar on the server, a zip or a folder
    #[arg(long, value_name = "SAR")]
    pub location: Option<PathBuf>,
    #[command(flatten)]
    pub judge: JudgeArgs,
    /// For a WAR: Tomcat's folder, whose lib/ the plugins import from
    #[arg(long, value_name = "HOME", env = "CATALINA_HOME")]
    pub tomcat: Option<PathBuf>,
    /// Add the exports and imports that mend the errors to the config file
    #[arg(long, conflicts_with_all = ["location", "accept"])]
    pub fix: bool,
    /// Write the findings to the baseline, so that only new ones are reported
    #[arg(long)]
    pub accept: bool,
    /// Also fail on a version conflict, as `pandora doctor` finds them
    #[arg(long)]
    pub strict: bool,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// The app
    pub jar: PathBuf,
    /// A class, as com.acme.Thing; a resource, as sql/schema.sql, or a jar, by file or group:artifact
    #[arg(required = true, value_name = "NAME")]
    pub names: Vec<String>,
    /// Ask this plugin's loader, not the app's
    #[arg(long, value_name = "PLUGIN")]
    pub from: Option<String>,
    /// The sar on the server, a zip or a folder
    #[arg(long, value_name = "SAR")]
    pub location: Option<PathBuf>,
    /// The JDK that the app will run on [default: $JAVA_HOME, or the java on PATH]
    #[arg(long, value_name = "HOME")]
    pub jdk: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The sar that runs now
    pub old: PathBuf,
    /// The sar to upgrade or roll back to
    pub new: PathBuf,
    /// Apps to check against both
    #[arg(value_name = "APP")]
    pub apps: Vec<PathBuf>,
    /// Libraries may go back to older versions
    #[arg(long)]
    pub rollback: bool,
    #[command(flatten)]
    pub judge: JudgeArgs,
    /// For a WAR: Tomcat's folder, whose lib/ the plugins import from
    #[arg(long, value_name = "HOME", env = "CATALINA_HOME")]
    pub tomcat: Option<PathBuf>,
    /// Also write a page with the loaders, the changes and the findings
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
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
