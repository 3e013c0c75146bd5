//! Finds code that may change classes while the app runs. Such an app needs each class to load at
//! its first use, and not ahead.

use rayon::prelude::*;

use crate::Result;
use crate::archive::Tree;
use crate::jar::Jar;
use crate::names;
use crate::plugin::Plugin;

/// Constants of a class that attaches an agent: by the attach API, by `jcmd`, or by the JVM's
/// management bean. A method's name comes after its length.
const ATTACHING: [&[u8]; 3] = [b"\0\x09loadAgent", b"JVMTI.agent_load", b"jvmtiAgentLoad"];

/// Those of a class that defines another: by the JDK, by Javassist, or by Byte Buddy.
const DEFINING: [&[u8]; 3] = [b"defineClass", b"\0\x07toClass", b"ClassLoadingStrategy"];

/// A library's class that attaches an agent has one of these in its name, in some case.
const AGENT_WORDS: [&str; 5] = ["agent", "attach", "instrument", "weav", "virtualmachine"];

/// All the code of an app and its plugins.
pub struct Code<'a> {
    pub main_class: &'a str,
    pub classes: &'a Tree,
    pub jars: &'a [Jar],
    pub plugins: &'a [Plugin],
}

impl Code<'_> {
    /// The first class or jar that can attach an agent. It reads every class.
    pub fn that_attaches(&self) -> Result<Option<String>> {
        let in_jars = || first_jar(self.all_jars(), &ATTACHING, &|_| true);
        Ok(self.own_class_with(&ATTACHING)?.or_else(in_jars))
    }

    /// Whether no agent is attached, and the app's own code defines no class. Every build asks, so
    /// of the libraries it reads only the classes whose names suggest an agent.
    pub fn leaves_classes_alone(&self) -> Result<bool> {
        let both = [ATTACHING, DEFINING].concat();
        let main = names::class_file(self.main_class);
        let has_main = |jar: &&Jar| jar.contents().is_ok_and(|it| it.find(&main, 8).is_some());
        let suggests_agent = |name: &str| {
            let name = name.to_ascii_lowercase();
            AGENT_WORDS.iter().any(|word| name.contains(word))
        };
        Ok(self.own_class_with(&both)?.is_none()
            && first_jar(self.jars.iter().filter(has_main).collect(), &both, &|_| true).is_none()
            && first_jar(self.all_jars(), &ATTACHING, &suggests_agent).is_none())
    }

    fn all_jars(&self) -> Vec<&Jar> {
        self.jars.iter().chain(self.plugins.iter().flat_map(|plugin| &plugin.jars)).collect()
    }

    fn own_class_with(&self, constants: &[&[u8]]) -> Result<Option<String>> {
        for (name, blob) in self.classes.files.iter().filter(|(name, _)| names::is_class(name)) {
            if has_any(&blob.bytes()?, constants) {
                return Ok(Some(names::class_name(name)));
            }
        }
        Ok(None)
    }
}

/// A damaged jar is left for the check or the launch to report.
fn first_jar(
    jars: Vec<&Jar>,
    constants: &[&[u8]],
    is_read: &(dyn Fn(&str) -> bool + Sync),
) -> Option<String> {
    let has_one = |jar: &&Jar| {
        let Ok(contents) = jar.contents() else { return false };
        let mut classes =
            contents.names().enumerate().filter(|(_, name)| names::is_class(name) && is_read(name));
        classes.any(|(at, _)| contents.zip.read(at).is_ok_and(|class| has_any(&class, constants)))
    };
    jars.into_par_iter().find_first(has_one).map(|jar| jar.name.clone())
}

fn has_any(class: &[u8], constants: &[&[u8]]) -> bool {
    constants.iter().any(|constant| memchr::memmem::find(class, constant).is_some())
}
