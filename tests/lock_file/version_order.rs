//! Version order, with Maven's own `ComparableVersion` as the oracle.

use std::cmp::Ordering;

use pandora_sar::versions;

use crate::support::libraries;
use crate::support::sandbox::Sandbox;

const WORDS: &str = "0 0 1 1 2 10 010 99999999999999999999 a b m alpha beta milestone rc CR SNAPSHOT \
                     Final ga RELEASE sp jre x _ +";

/// Each but the first is the one before with another ending, so that late parts decide too.
fn generated() -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = Vec::from_iter(WORDS.split_whitespace());
    let mut parts = vec!["1"];
    let mut next = || {
        parts.truncate(rng.usize(1..=parts.len().min(8)));
        for _ in 0..rng.usize(0..3) {
            parts.push(rng.choice(["", ".", ".", "-", "-", "..", ".-"]).unwrap());
            parts.push(rng.choice(&words).unwrap());
        }
        parts.concat()
    };
    (0..20_000).map(|_| next()).collect()
}

#[test]
fn versions_are_ordered_as_by_maven() {
    let known = ["2.1-2", "2.1.1", "1.0.2a", "1.0.2", "1.0.2-a1", "1.0.RC1", "1-rc-1"];
    let all = [known.map(str::to_owned).to_vec(), generated()].concat();
    let sandbox = Sandbox::new();
    let maven = libraries::fetch(&["org.apache.maven:maven-artifact:3.9.11"]).remove(0);
    let main = "org.apache.maven.artifact.versioning.ComparableVersion";
    sandbox.write("arguments", format!("-cp '{}' {main} {}", maven.display(), all.join(" ")));
    // It prints how each version compares to the next, on an indented line.
    let printed = sandbox.java("@arguments").ok();
    let comparisons = Vec::from_iter(printed.lines().filter(|line| line.starts_with("   ")));
    assert_eq!(comparisons.len(), all.len() - 1);
    let ours = all.windows(2).map(|pair| {
        let sign = match versions::compare(&pair[0], &pair[1]) {
            Ordering::Less => "<",
            Ordering::Equal => "==",
            Ordering::Greater => ">",
        };
        format!("   {} {sign} {}", pair[0], pair[1])
    });
    let missed = Vec::from_iter(comparisons.iter().zip(ours).filter(|(it, ours)| *it != ours));
    assert!(
        missed.is_empty(),
        "{} differ, such as {:#?}",
        missed.len(),
        &missed[..missed.len().min(12)]
    );
}
