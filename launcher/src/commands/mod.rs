pub mod build;
pub mod cache;
mod find;
pub mod inspect;
pub mod run;
pub mod unpack;
