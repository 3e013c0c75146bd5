//! Says whether the loaders that a change has stopped are gone from memory, and if not, why.

use pandora_sar::Result;

use super::{Host, label};
use crate::Events;
use crate::live::heap::Leak;

/// For a JVM that ignores `System.gc`. What has a cleaner goes only in the second.
const FORCED_COLLECTIONS: usize = 2;

impl Host {
    /// Collects garbage, and sorts the ids stopped since the last call into freed and held.
    pub(super) fn collect_stopped(&mut self) -> Result<(Vec<String>, Vec<String>)> {
        let stopped = std::mem::take(&mut self.stopped);
        if stopped.is_empty() {
            return Ok(Default::default());
        }
        let mut held = self.jvm.collect_garbage()?;
        for _ in 0..FORCED_COLLECTIONS {
            if stopped.iter().any(|id| held.contains(id)) && self.jvm.force_collection().is_ok() {
                held = self.jvm.collect_garbage()?;
            }
        }
        Ok(stopped.into_iter().partition(|id| !held.contains(id)))
    }

    pub(super) fn report_held(&self, held: &[String], events: &dyn Events) {
        if held.is_empty() {
            return;
        }
        let leaks = self.jvm.find_leaks(self.folder.path());
        for id in held {
            let why = match &leaks {
                Ok(leaks) => holder_of(id, leaks),
                Err(error) => format!("what holds it is not known, as {error}"),
            };
            let label = label(id);
            events.warning(&format!("the stopped loader of {label} is still in memory; {why}"));
        }
    }
}

pub(super) fn report_freed(freed: &[String], events: &dyn Events) {
    for label in freed.iter().map(|id| label(id)) {
        events
            .note(&format!("the stopped loader of {label} is collected, and its jars are closed"));
    }
}

fn holder_of(id: &str, leaks: &[Leak]) -> String {
    match leaks.iter().find(|leak| leak.id == id) {
        Some(leak) => format!("it is held by\n  {}", leak.chain.join("\n  > ")),
        None => "no strong reference holds it, so a later collection may free it".to_owned(),
    }
}
