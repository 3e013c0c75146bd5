//! The loaders. Each lowers one kind of project into the model, and decides nothing else.

pub mod archive;
pub mod build_tool;
pub mod toml;

mod isolate_arguments;

pub use isolate_arguments::IsolateArguments;
