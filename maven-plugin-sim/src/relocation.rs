//! Maven answers for a relocated artifact with another, and its list does not say which.

use pandora_project::Coordinates;
use pandora_sar::{Error, Result};

/// For each of the artifacts that were asked for without their dependencies, where the answer has
/// it. Maven keeps their order, so those that it renamed are paired in turn.
pub fn places_in(answer: &[Coordinates], asked: &[Coordinates]) -> Result<Vec<usize>> {
    let is_one = |one: &Coordinates, other: &Coordinates| {
        one.same_artifact(other) && one.classifier == other.classifier
    };
    let mut renamed = Vec::new();
    for artifact in asked {
        let is_known = answer.iter().chain(renamed.iter().copied()).any(|it| is_one(it, artifact));
        renamed.extend((!is_known).then_some(artifact));
    }
    let is_new = |at: &usize| !asked.iter().any(|it| is_one(it, &answer[*at]));
    let new = Vec::from_iter((0..answer.len()).filter(is_new));
    let place = |artifact: &Coordinates| {
        let same = answer.iter().position(|it| is_one(it, artifact));
        let turn = renamed.iter().position(|it| is_one(it, artifact));
        let paired = turn.filter(|_| new.len() == renamed.len()).map(|turn| new[turn]);
        same.or(paired).ok_or_else(|| {
            Error::new(
                format!("Maven has no jar of {artifact} under that name"),
                "if it is relocated, write its new coordinates",
            )
        })
    };
    asked.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(answer: &[&str], asked: &[&str]) -> Result<Vec<usize>> {
        let parse = |all: &[&str]| Vec::from_iter(all.iter().flat_map(|it| Coordinates::parse(it)));
        places_in(&parse(answer), &parse(asked))
    }

    #[test]
    fn renamed_artifacts_are_paired_in_order() {
        let asked = ["old:a:1", "g:b:1", "old:c:1", "old:a:1"];
        assert_eq!(places(&["new:x:1", "g:b:1", "new:y:2"], &asked).unwrap(), [0, 1, 2, 0]);
    }

    #[test]
    fn an_answer_that_cannot_be_paired_is_refused() {
        assert!(places(&["new:x:1"], &["old:a:1", "old:b:1"]).is_err());
    }
}
