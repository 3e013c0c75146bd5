//! One way to ask for a dependency graph, whoever answers: the `mvn` command or a running build
//! tool. The lock and the cache each wrap another resolver.

mod cached;
mod lock;
mod locked;
mod migration;
mod request;

pub use cached::Cached;
pub use locked::{LockMode, Locked};
pub(crate) use request::fill_in;
pub use request::{GraphName, Releases, Request, Resolution, Resolver};
