//! Where a step says what is not its result: a terminal, or a build tool's log.

use std::cell::RefCell;

/// A message may have several lines.
pub trait Log {
    fn note(&self, message: &str);

    fn warning(&self, message: &str);

    /// A warning that something which works on a flat class path will be ignored.
    fn loss(&self, message: &str) {
        self.warning(message);
    }

    /// The details of a failure. The step then returns an error that sums them up.
    fn error(&self, message: &str);
}

/// Keeps the warnings of a trial, which matter only if it succeeds, and drops the rest.
#[derive(Default)]
pub struct Warnings {
    pub all: RefCell<Vec<String>>,
    pub losses: RefCell<Vec<String>>,
}

impl Log for Warnings {
    fn note(&self, _: &str) {}

    fn warning(&self, message: &str) {
        self.all.borrow_mut().push(message.to_owned());
    }

    fn loss(&self, message: &str) {
        self.losses.borrow_mut().push(message.to_owned());
    }

    fn error(&self, _: &str) {}
}
