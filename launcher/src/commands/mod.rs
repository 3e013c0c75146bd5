pub mod build;
pub mod cache;
mod find;
pub mod inspect;
pub mod maven;
pub mod run;
pub mod unpack;
