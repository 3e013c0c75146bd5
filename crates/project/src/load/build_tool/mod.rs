//! A Maven or Gradle project, from the facts that Pandora's plugin for that tool reports. So the tool
//! itself has read the build file, with its parents, profiles and properties.

mod answer;
mod app;
pub mod deployables;
mod exclusions;
mod facts;
pub mod isolates;
mod packagers;
mod packed;
mod plugin;
mod resolver;
mod settings;
mod shipping;
mod spring_boot;

pub use answer::{Answer, GraphRequest};
pub use app::{Loader, Role};
pub use facts::{Execution, Facts, Goal, Isolation, NextStep};
pub use packagers::{Packagers, Preparation};
pub use resolver::{BuildTool, ToolResolver};
pub use settings::{Setting, Settings};
pub use shipping::DEVTOOLS;
