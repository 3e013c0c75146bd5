//! What a plan is made from.

use crate::jar::{Jar, JdkClasses};

/// One library to isolate, with the two graphs resolved apart.
pub struct Request<'a> {
    /// The app's class folders, and those of its tests.
    pub own: &'a [&'a Jar],
    /// The app's graph, in class path order.
    pub app: &'a [&'a Jar],
    /// What other plugins show the app. No plan takes one of these away.
    pub others: &'a [&'a Jar],
    /// The libraries that only tests have. They may need an export, but are nobody's copy.
    pub for_tests: &'a [&'a Jar],
    /// The library's graph, in class path order.
    pub plugin: &'a [&'a Jar],
    /// Which of `plugin` the user named.
    pub roots: &'a [usize],
    pub settings: &'a Settings,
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
    /// What other plugins import from the app, which must still be there for them.
    pub imported_by_others: Vec<String>,
}
