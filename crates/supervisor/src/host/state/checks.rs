//! What refuses a change before anything is stopped.

use pandora_check::{Finding, Severity};
use pandora_sar::{Error, Result};

use super::Host;
use crate::Events;

const ERRORS_SHOWN: usize = 5;

impl Host {
    pub(super) fn refuse_errors(
        &self,
        findings: &[Finding],
        app: &str,
        events: &dyn Events,
    ) -> Result<()> {
        let errors = Vec::from_iter(findings.iter().filter(|it| it.severity == Severity::Error));
        if errors.is_empty() {
            return Ok(());
        }
        for error in errors.iter().take(ERRORS_SHOWN) {
            events.note((self.describe)(error).trim_end());
        }
        let found = match errors.len() {
            1 => "1 error".to_owned(),
            many => format!("{many} errors"),
        };
        let imports = match errors.iter().any(|it| it.kind.is_about_visibility()) {
            true => "a shared plugin imports from the host, not from an app; ",
            false => "",
        };
        Err(Error::new(
            format!("the link check found {found} in {app}, so nothing was changed"),
            format!("{imports}to go ahead anyway, pass --baseline or --no-check"),
        ))
    }

    /// A running JVM cannot open one more of the JDK's packages.
    pub(super) fn refuse_closed_packages<'a>(
        &self,
        needed: impl Iterator<Item = &'a String>,
        by: &str,
    ) -> Result<()> {
        let lacking = needed.filter(|it| self.jdk.is_closed(it) && !self.jvm.opens.contains(it));
        let flags = String::from_iter(lacking.map(|it| format!(" -J--add-opens={it}=ALL-UNNAMED")));
        if flags.is_empty() {
            return Ok(());
        }
        Err(Error::new(
            format!("{by} needs an add-opens that the host's JVM lacks"),
            format!("start the host with{flags}"),
        ))
    }
}
