//! The reply of the host's JVM to one step, and the ways in which a step fails.

use pandora_sar::Error;

pub type StepResult<T> = Result<T, StepError>;

#[derive(Debug)]
pub struct StepError {
    pub kind: StepErrorKind,
    pub error: Error,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepErrorKind {
    /// The app could not bind a port.
    PortTaken,
    /// The JVM has only words for the cause, as for an activator that failed.
    Refused,
    Other,
}

/// A reply is `ok` and the results, or the kind of an error and its message.
pub fn results_of(mut reply: Vec<String>) -> StepResult<Vec<String>> {
    let kind = match reply.first().map(String::as_str) {
        Some("ok") => return Ok(reply.split_off(1)),
        Some("port-taken") => StepErrorKind::PortTaken,
        Some("refused") => StepErrorKind::Refused,
        _ => StepErrorKind::Other,
    };
    Err(StepError { kind, error: Error::plain(reply.pop().unwrap_or_default()) })
}

impl StepError {
    /// The error for a new version that has failed beside the old.
    pub fn beside_old_version(self) -> Error {
        let advice = match self.kind {
            StepErrorKind::PortTaken => "if the two need one port, pass --stop-first",
            StepErrorKind::Refused => {
                "the host's output may say more; if the two need one port, pass --stop-first"
            }
            StepErrorKind::Other => "the host's output may say more",
        };
        self.error.with_hint(format!("the old version still runs; {advice}"))
    }
}

impl From<Error> for StepError {
    fn from(error: Error) -> Self {
        Self { kind: StepErrorKind::Other, error }
    }
}

impl From<StepError> for Error {
    fn from(failed: StepError) -> Self {
        failed.error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(words: &[&str]) -> StepResult<Vec<String>> {
        results_of(words.iter().map(|word| word.to_string()).collect())
    }

    #[test]
    fn the_results_follow_ok() {
        assert_eq!(reply(&["ok", "a", "b"]).unwrap(), ["a", "b"]);
    }

    #[test]
    fn the_hint_follows_the_kind_and_not_the_message() {
        let offers_stop_first = |words: &[&str]| {
            let error = reply(words).unwrap_err().beside_old_version();
            assert_eq!(error.message, words[1]);
            error.hint.unwrap().contains("--stop-first")
        };
        assert!(offers_stop_first(&["port-taken", "Adresse belegt"]));
        assert!(offers_stop_first(&["refused", "its activator failed"]));
        assert!(!offers_stop_first(&["error", "the table is in use"]));
    }
}
