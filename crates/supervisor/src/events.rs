//! How long-running work tells its caller what is happening.

pub trait Events {
    fn note(&self, line: &str);

    fn warning(&self, message: &str) {
        self.note(&format!("warning: {message}"));
    }

    /// Runs a slow step that prints nothing. The caller may show `label` meanwhile.
    fn during(&self, _label: &str, step: &mut dyn FnMut()) {
        step();
    }
}

/// A function that takes lines is enough.
impl<F: Fn(&str)> Events for F {
    fn note(&self, line: &str) {
        self(line);
    }
}
