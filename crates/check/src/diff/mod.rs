//! What changes from one sar to another, and which apps that breaks. These types are also the JSON.

mod api;
mod downgrades;
mod plugins;

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::sar::Sar;
use serde::Serialize;

pub use api::ApiChange;
pub use downgrades::Downgrade;
pub use plugins::{Change, PluginDiff, Status};

use crate::baseline::Baseline;
use crate::jdk::Jdk;
use crate::kind::Kind;
use crate::report::{Finding, Report, Severity};
use crate::steps::check_launches;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Diff {
    pub format: u32,
    pub old: String,
    pub new: String,
    pub container_changed: bool,
    /// Every plugin of either sar, by name.
    pub plugins: Vec<PluginDiff>,
    pub downgrades: Vec<Downgrade>,
    /// The user has said that libraries may go back.
    pub is_rollback: bool,
    pub apps: Vec<AppDiff>,
    /// The apps that have no verdict.
    pub unreadable: Vec<Unreadable>,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub app: String,
    pub error: String,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct AppDiff {
    pub app: String,
    pub breaks: bool,
    /// What the new sar adds or makes worse.
    pub findings: Vec<Finding>,
    /// Errors that it has on the old sar too.
    pub known_errors: usize,
}

impl Diff {
    pub fn of_sars(old: &Sar, new: &Sar, java: u16) -> Result<Self> {
        Ok(Self {
            format: 1,
            old: old.origin.clone(),
            new: new.origin.clone(),
            container_changed: container_key(old)? != container_key(new)?,
            plugins: plugins::compare(&old.plugins, &new.plugins, java.into())?,
            downgrades: downgrades::between(&old.plugins, &new.plugins),
            is_rollback: false,
            apps: Vec::new(),
            unreadable: Vec::new(),
        })
    }

    /// The downgrades that the user has not said to be meant.
    pub fn unwanted_downgrades(&self) -> &[Downgrade] {
        if self.is_rollback { &[] } else { &self.downgrades }
    }

    pub fn fails(&self) -> bool {
        self.apps.iter().any(|app| app.breaks) || !self.unwanted_downgrades().is_empty()
    }
}

/// Of its jars alone, since the descriptor has the name of the release.
fn container_key(sar: &Sar) -> Result<u64> {
    let mut jars = sar.container.clone();
    jars.files.retain(|name, _| name.ends_with(".jar"));
    jars.key()
}

impl AppDiff {
    pub fn of(app: &App, old: &Sar, new: &Sar, jdk: &Jdk, baseline: &Baseline) -> Result<Self> {
        Self::of_each(slice::from_ref(app), [old, new], jdk, baseline).remove(0)
    }

    /// In the words of the report.
    pub fn outcome(&self) -> &'static str {
        match (self.breaks, self.known_errors) {
            (true, _) => "breaks",
            (false, 0) => "passes",
            (false, _) => "is already broken",
        }
    }

    /// One for each app, in order. Code that the apps have in common is linked once for each sar.
    pub fn of_each(
        apps: &[App],
        [old, new]: [&Sar; 2],
        jdk: &Jdk,
        baseline: &Baseline,
    ) -> Vec<Result<Self>> {
        // Similar apps are checked one after another, so that less code is linked again.
        let mut order = Vec::from_iter(0..apps.len());
        order.sort_by_cached_key(|&at| {
            let libraries = BTreeSet::from_iter(apps[at].jars.iter().map(|jar| &jar.name));
            (&apps[at].record.plugins, libraries)
        });
        let sorted = Vec::from_iter(order.iter().map(|&at| &apps[at]));
        let on = |sar| check_launches(&sorted, Some(sar), Some(old), jdk);
        let (before, after) = rayon::join(|| on(old), || on(new));
        let verdicts = order.into_iter().zip(before.into_iter().zip(after));
        let verdict = |(at, (before, after)): (usize, (_, Result<Report>))| {
            (at, after.and_then(|after| Self::between(&apps[at], before, after, baseline)))
        };
        BTreeMap::from_iter(verdicts.map(verdict)).into_values().collect()
    }

    fn between(
        app: &App,
        before: Result<Report>,
        mut after: Report,
        baseline: &Baseline,
    ) -> Result<Self> {
        baseline.apply(&mut after);
        let is_error = |it: &&Finding| it.severity == Severity::Error || it.is_certain;
        let errors = after.findings.iter().filter(is_error).count();
        let mut findings = after.findings;
        if !findings.is_empty() {
            let before = before?;
            let known: BTreeMap<&String, Severity> =
                before.findings.iter().map(|it| (&it.key, it.severity)).collect();
            // A refused launch always counts, even if the old sar refuses the app too.
            findings.retain(|it| {
                it.kind == Kind::LaunchRefused
                    || known.get(&it.key).is_none_or(|was| it.severity < *was)
            });
        }
        let new_errors = findings.iter().filter(is_error).count();
        // A new break inside one loader, as from a bad override, also counts as an error.
        for finding in findings.iter_mut().filter(|it| it.is_certain) {
            finding.severity = Severity::Error;
        }
        Ok(Self {
            app: app.origin.clone(),
            breaks: findings.iter().any(|it| it.severity == Severity::Error),
            findings,
            known_errors: errors - new_errors,
        })
    }
}
