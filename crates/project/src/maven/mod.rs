//! The `mvn` command: as a resolver for coordinates, and as the runner of Pandora's own goals.

mod command;
mod listing;
mod metadata;
mod own_goal;
mod resolver;
mod tree;

pub use own_goal::OwnGoal;
pub use resolver::MavenResolver;
