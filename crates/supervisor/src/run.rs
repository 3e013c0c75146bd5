//! `java -jar`, with the unpacking done before the JVM starts, and with any training that fits.

use std::convert::Infallible;

use pandora_sar::Result;
use pandora_system::processes;

use crate::launch::{Launch, LaunchRequest};
use crate::training::store::Store;
use crate::{Events, jdk};

/// Tells the launcher that the cache was filled just now, so that it records the hot classes.
const COLD_OPTION: &str = "-Dio.pandora.cold";

/// This process becomes the JVM, so only a failure returns.
pub fn exec(request: &LaunchRequest, events: &dyn Events) -> Result<Infallible> {
    let launch = Launch::open(request)?;
    // If no cache works, the launcher fails in the same way and prints the message.
    let cache = launch.unpack().unwrap_or_default();
    let store = Store::of(&launch, cache.as_ref());
    let trained = store.and_then(|store| store.find(&launch));
    if request.jvm_options.iter().any(|it| it == "-Dpandora.verbose") {
        let which = if trained.is_some() { "a" } else { "no" };
        events.note(&format!("pandora: {which} training fits this JDK, app and sar"));
        if trained.as_ref().is_some_and(|it| it.has_damaged_archive) {
            events.note("pandora: its class archive is damaged, and is not used; train again");
        }
    }
    let is_cold = cache.is_some_and(|it| it.has_grown);
    let mut command = match trained {
        Some(trained) => launch.command(&trained.options, &trained.launcher),
        None if is_cold => launch.command(&[COLD_OPTION.into()], &launch.jar),
        None => launch.command(&[], &launch.jar),
    };
    Err(jdk::cannot_run_java(processes::exec(&mut command)))
}
