//! Findings by the pair of libraries that they are about, so that each cure is told once.

use crate::report::{Finding, Report, Severity};

/// Findings of one severity that have one cure.
pub struct Group<'a> {
    /// The surest, and of those the one with the shortest path.
    pub first: &'a Finding,
    pub others: Vec<&'a Finding>,
}

impl Group<'_> {
    pub fn headline(&self) -> String {
        let headline = self.first.headline();
        match (&self.first.libraries, self.others.len()) {
            (Some([user, other]), more @ 1..) => {
                format!("{headline} (and {more} more between {user} and {other})")
            }
            _ => headline,
        }
    }
}

impl Report {
    pub fn groups(&self, severity: Severity) -> Vec<Group<'_>> {
        of(self.of(severity))
    }
}

pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for finding in findings {
        let Some(group) = groups.iter_mut().find(|it| have_one_cure(it.first, finding)) else {
            groups.push(Group { first: finding, others: Vec::new() });
            continue;
        };
        let rank = |it: &Finding| (!it.is_certain, it.path.len());
        let is_better = rank(finding) < rank(group.first);
        let other = if is_better { std::mem::replace(&mut group.first, finding) } else { finding };
        group.others.push(other);
    }
    groups
}

fn have_one_cure(one: &Finding, other: &Finding) -> bool {
    let lines = |it: &Finding| it.fixes.first().map(|fix| fix.config.clone());
    one.libraries.is_some()
        && (&one.libraries, one.severity) == (&other.libraries, other.severity)
        && lines(one) == lines(other)
}
