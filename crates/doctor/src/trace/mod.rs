//! What a failed run has printed. A linkage error in it is a fact, whatever the link check predicts.

mod evidence;
mod log_text;
mod stack_trace;

pub use evidence::{Learned, learn};
pub use stack_trace::StackTrace;
