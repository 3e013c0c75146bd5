//! Where each jar goes, and why.

#[derive(Clone, Default)]
pub struct Plan {
    /// One for each of [`crate::Request::plugin`].
    pub plugin: Vec<PluginJar>,
    /// One for each of [`crate::Request::app`], and then for each of its `others`.
    pub app: Vec<AppJar>,
    /// Patterns of packages that the plugin takes from the app before it asks its own jars.
    pub imported_packages: Vec<String>,
    /// Packages to export from a jar that is not exported.
    pub exported_packages: Vec<String>,
    /// Packages to leave out of a jar that is exported.
    pub excepted_packages: Vec<String>,
    /// The app's files that would configure a second copy of its log.
    pub hidden_resources: Vec<String>,
    pub problems: Vec<Problem>,
}

#[derive(Clone)]
pub struct PluginJar {
    pub place: PluginPlace,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PluginPlace {
    Private,
    Exported,
    /// It is left out, and the app's copy serves both sides.
    Dropped,
}

#[derive(Clone)]
pub struct AppJar {
    pub place: AppPlace,
    /// `None` if the plugin has nothing to do with it.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppPlace {
    /// The plugin may use it too.
    Open,
    /// It is of a library that the plugin keeps a version of.
    Hidden,
    /// It is left out, and the plugin's copy serves both sides.
    Replaced,
}

#[derive(Clone)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    pub hint: String,
    /// The plugin's jars whose version would end the problem, if the app declared it.
    pub to_declare: Vec<usize>,
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, message: String, hint: &str) -> Self {
        Self { kind, message, hint: hint.to_owned(), to_declare: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// One copy is required, and neither copy serves both sides. The only error.
    NoCommonVersion,
    /// The app gets the plugin's newer version of a library.
    VersionRaised,
    /// The one copy lacks something, in code that no known path leads to.
    UnreachedBreak,
    /// A type may cross, but each side keeps its own copy.
    KeptApart,
    /// The same for an annotation, a provider, a bean or a log, which the other side would then ignore.
    MayBeIgnored,
    /// The app's own code gets the JDK's XML provider, where a flat class path gave it a library's.
    ProviderWithheld,
}
