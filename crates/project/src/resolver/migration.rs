//! Migrates a lock that has an isolated library's graph but not the app's graph without it, as
//! format 1 was first written. The missing graphs are made of the pins that the lock has, so every
//! version stays, and no resolver is needed.

use super::lock::{GraphKey, Lock, Pin};
use super::request::{GraphName, Request};

/// Whether the lock knows these isolated libraries, but not the app's graph that goes with them.
pub fn is_needed(lock: &Lock, file: &str, requests: &[Request]) -> bool {
    let (app, plugins): (Vec<_>, Vec<_>) =
        requests.iter().partition(|it| it.name == GraphName::AppApart);
    !app.is_empty()
        && lock.named(file, &GraphName::AppApart.to_string()).is_none()
        && plugins.iter().any(|it| !it.dependencies.is_empty())
        && plugins
            .iter()
            .all(|it| it.dependencies.is_empty() || lock.pins(&GraphKey::of(file, it)).is_some())
}

/// `None` for a request that the migration has no part in.
pub fn pins(lock: &Lock, file: &str, request: &Request) -> Option<Vec<Pin>> {
    let named = |name: &GraphName| Some(lock.named(file, &name.to_string())?.pins.clone());
    let app = named(&GraphName::App)?;
    match &request.name {
        GraphName::AppApart => {
            let stays = |pin: &Pin| !request.exclude.contains(&pin.coordinates.key().to_string());
            Some(app.into_iter().filter(stays).collect())
        }
        // A later round moves members of the library's family out of the app.
        GraphName::Plugin(_) if request.round > 0 => {
            let mut pins = named(&request.name)?;
            let is_new = |pin: &Pin| {
                request.dependencies.contains(&pin.coordinates)
                    && !pins.iter().any(|own| own.coordinates.is_version_of(&pin.coordinates))
            };
            let moved = Vec::from_iter(app.into_iter().filter(is_new));
            pins.extend(moved);
            Some(pins)
        }
        _ => None,
    }
}
