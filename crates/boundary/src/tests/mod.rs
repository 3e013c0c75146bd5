//! Each rule of the policy on the smallest app that shows it. The plugin's first jar is isolated.

mod crossings;
mod exports;
mod fixture;
mod sharing;
mod versions;

use std::collections::BTreeSet;

use fixture::{NoJdk, jar};
use pandora_sar::versions::VersionTest;

use crate::{AppPlace, Jar, Plan, PluginPlace, ProblemKind, Request, Settings};

const TESTS: [VersionTest; 2] = [
    VersionTest { class: "util/Runtime", is_within_family: false, accepts: str::eq },
    VersionTest { class: "actor/System", is_within_family: true, accepts: str::eq },
];

#[derive(Default)]
struct Case {
    own: Vec<&'static str>,
    app: Vec<Jar>,
    plugin: Vec<Jar>,
    tests: Vec<&'static str>,
    settings: Settings,
    /// The classes whose breaks the link check finds in reachable code.
    reached: Vec<&'static str>,
}

impl Case {
    fn plan(&self) -> Plan {
        let request = Request {
            own: &[&jar("own-1", &self.own)],
            app: &Vec::from_iter(&self.app),
            others: &[],
            for_tests: &[&jar("own-1", &self.tests)],
            plugin: &Vec::from_iter(&self.plugin),
            roots: &[0],
            settings: &self.settings,
            version_tests: &TESTS,
            jdk: &NoJdk,
        };
        let reached = BTreeSet::from_iter(self.reached.iter().map(|&it| it.to_owned()));
        crate::plan(&request, &|_, _| Ok(reached.clone())).unwrap()
    }

    /// Of the plugin's jars after the first.
    fn places(&self) -> Vec<PluginPlace> {
        self.plan().plugin[1..].iter().map(|it| it.place).collect()
    }

    fn app_places(&self) -> Vec<AppPlace> {
        self.plan().app.iter().map(|it| it.place).collect()
    }

    fn problems(&self) -> Vec<ProblemKind> {
        self.plan().problems.iter().map(|it| it.kind).collect()
    }
}

/// The isolated library, which calls a method that only some versions of `util` have.
fn library(more: &str) -> Jar {
    jar("lib-1", &[&format!("lib.Api; call util.Text.own(){more}")])
}

/// A version of `util` that the library links against.
fn fitting(version: &str) -> Jar {
    jar(&format!("util-{version}"), &["util.Text; method own(); static get(); state registry"])
}

fn lacking(version: &str) -> Jar {
    jar(&format!("util-{version}"), &["util.Text; static get(); state registry"])
}
