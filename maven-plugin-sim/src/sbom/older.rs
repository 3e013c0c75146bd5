//! The libraries that a plugin holds in a lower version than the app's build had chosen. The app's
//! version management does not reach a plugin, so a fix that it brought is undone there.

use std::fmt;

use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::versions;

use super::component::Component;

pub struct Older {
    loader: String,
    jar: Jar,
    pub managed: String,
}

impl Older {
    /// `flat` is the app's class path with nothing isolated.
    pub fn all(plugins: &[Plugin], flat: &[Jar]) -> Vec<Self> {
        let mut all = Vec::new();
        for plugin in plugins {
            for jar in &plugin.jars {
                let mut namesakes = flat.iter().filter(|theirs| theirs.is_same_library(jar));
                if let Some(managed) = namesakes.find_map(|theirs| newer_version(theirs, jar)) {
                    let loader = format!("plugin {}", plugin.name);
                    all.push(Self { loader, jar: jar.clone(), managed: managed.to_owned() });
                }
            }
        }
        all
    }

    pub fn is(&self, component: &Component) -> bool {
        self.loader == component.loader && self.jar.name == component.jar.name
    }
}

fn newer_version<'a>(theirs: &'a Jar, ours: &Jar) -> Option<&'a str> {
    let (managed, present) = (theirs.library().1?, ours.library().1?);
    // A version that is read from a file's name takes in the classifier.
    let is_same_file = theirs.file_name() == ours.file_name();
    (!is_same_file && versions::compare(present, managed).is_lt()).then_some(managed)
}

impl fmt::Display for Older {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, version) = self.jar.library();
        let Self { loader, managed, .. } = self;
        write!(f, "the {loader} holds {name} {}, below the app's {managed}", version.unwrap_or("?"))
    }
}
