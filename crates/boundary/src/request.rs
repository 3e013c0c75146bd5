//! What a plan is made from.

use pandora_sar::versions::VersionTest;

use crate::jar::{Jar, JdkClasses};

/// One library to isolate, with the two graphs resolved apart.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The app's class folders.
    pub own: &'a [&'a Jar],
    /// The app's graph, in class path order.
    pub app: &'a [&'a Jar],
    /// What other plugins show the app. No plan takes one of these away.
    pub others: &'a [&'a Jar],
    /// The tests' class folders and libraries. They may need an export, and decide nothing else.
    pub for_tests: &'a [&'a Jar],
    /// The library's graph, in class path order.
    pub plugin: &'a [&'a Jar],
    /// Which of `plugin` the user named.
    pub roots: &'a [usize],
    pub settings: &'a Settings,
    pub version_tests: &'a [VersionTest],
    pub jdk: &'a dyn JdkClasses,
}

/// What the user has decided. Packages are patterns, as in the config.
#[derive(Default)]
pub struct Settings {
    pub imported_packages: Vec<String>,
    pub exported_packages: Vec<String>,
    /// Which of the plugin's jars are exported.
    pub exported_jars: Vec<usize>,
    /// Which of them stay the plugin's own, whatever crosses.
    pub kept_jars: Vec<usize>,
    /// No library is shared unless a type of it is seen to cross.
    pub keeps_all: bool,
    /// Which of the app's jars have a version that the user has written.
    pub declared_jars: Vec<usize>,
    /// What other plugins import from the app, which must still be there for them.
    pub imported_by_others: Vec<String>,
}
