//! The host: one JVM of many apps, which share its plugins.
//! This process decides and checks each change, and the JVM carries out the steps.

mod change;
pub mod channel;
mod copies;
mod folder;
mod jvm;
mod plugins;
mod state;
mod state_folder;
mod step;

pub use self::change::{Change, ChangeOptions, Deployment};
pub use self::folder::HostFolder;
pub use self::state::{Host, HostSetup};
