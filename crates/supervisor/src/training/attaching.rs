//! Finds code that may attach a Java agent to its own JVM while the app runs.

use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::names;
use pandora_sar::sar::Sar;
use rayon::prelude::*;

use crate::launch::Launch;

/// Constants of a class that loads an agent: by the attach API, whose method's name comes after its
/// length, by `jcmd`, or by the JVM's management bean.
const CALLS: [&[u8]; 3] = [b"\0\x09loadAgent", b"JVMTI.agent_load", b"jvmtiAgentLoad"];

/// The first jar or class of the app or its plugins that has such code.
pub fn find(launch: &Launch) -> Result<Option<String>> {
    let app = App::open(&launch.jar)?;
    for (name, blob) in app.classes.files.iter().filter(|(name, _)| names::is_class(name)) {
        if attaches(&blob.bytes()?) {
            return Ok(Some(names::class_name(name)));
        }
    }
    let sar = launch.sar.as_ref().map(Sar::read).transpose()?;
    let plugins = sar.iter().chain([&app.bundled]).flat_map(|sar| &sar.plugins);
    let jars = Vec::from_iter(app.jars.iter().chain(plugins.flat_map(|plugin| &plugin.jars)));
    Ok(jars.into_par_iter().find_first(|jar| has_call(jar)).map(|jar| jar.name.clone()))
}

/// A damaged jar is left for the launch to report.
fn has_call(jar: &Jar) -> bool {
    let Ok(contents) = jar.contents() else { return false };
    let mut classes = contents.names().enumerate().filter(|(_, name)| names::is_class(name));
    classes.any(|(at, _)| contents.zip.read(at).is_ok_and(|class| attaches(&class)))
}

fn attaches(class: &[u8]) -> bool {
    CALLS.iter().any(|call| memchr::memmem::find(class, call).is_some())
}
