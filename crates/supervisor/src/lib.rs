//! Starts and watches JVMs: finding a JDK, the cache, training, the host and the live view.
//! It knows neither the command line nor the terminal, and reports by return values and [`Events`].
//! Internal to the `pandora` binary: not a stable API.

pub mod cache;
mod child;
pub mod environment;
mod events;
#[cfg(unix)]
pub mod host;
#[cfg(unix)]
pub mod identity;
pub mod jdk;
pub mod launch;
#[cfg(unix)]
pub mod live;
mod pin;
mod port;
pub mod run;
pub mod training;
#[cfg(unix)]
mod wire;

pub use events::Events;
