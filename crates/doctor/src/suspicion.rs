//! The breaks between two libraries, and how sure it is that the app will meet one.

use std::collections::BTreeSet;
use std::rc::Rc;

use pandora_check::{Clash, Nature};
use pandora_project::Coordinates;
use pandora_project::graph::Edge;
use pandora_sar::jar::Jar;

use crate::libraries::{Chain, Libraries};

#[derive(Clone)]
pub struct Suspicion {
    /// The one to show comes first. Empty if only a failed run speaks against the libraries.
    pub clashes: Vec<Clash>,
    /// The ids of those clashes that are of its own level.
    pub to_end: BTreeSet<String>,
    /// `None` for the app's own classes.
    pub user: Option<Jar>,
    pub won: Option<Jar>,
    pub cause: Cause,
    pub level: Level,
    /// The graph in which it was found.
    pub libraries: Rc<Libraries>,
}

/// The surest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A stack trace or a run has shown it.
    Shown,
    Conflict,
    /// A real break, in code that the app may never run.
    Latent,
    /// Most likely an optional dependency.
    Note,
}

#[derive(Clone)]
pub enum Cause {
    /// The user has asked for another version, by the last edge of this chain.
    Asked(Chain),
    /// A jar earlier on the class path has classes of the same names as this one.
    Hidden(Jar),
    /// The two jars are of one family, and of different releases.
    OutOfStep,
    /// The app has the class under `jakarta` and the user wants `javax`, or the other way round.
    Renamed,
    /// Nothing says what the user was built against.
    Unknown,
}

impl Suspicion {
    pub fn request(&self) -> Option<&Edge> {
        if let Cause::Asked(chain) = &self.cause { chain.last() } else { None }
    }

    pub fn nature(&self) -> Option<&Nature> {
        self.clashes.first().map(|it| &it.nature)
    }

    pub fn user_library(&self) -> Option<&Coordinates> {
        self.libraries.of_jar(self.user.as_ref()?)
    }

    /// What the user got.
    pub fn won_library(&self) -> Option<&Coordinates> {
        let of_jar = self.won.as_ref().and_then(|jar| self.libraries.of_jar(jar));
        self.request().map(|edge| &edge.to).or(of_jar)
    }

    /// From the declared dependency that brings the user, down to the user.
    pub fn path_to_user(&self) -> Vec<&Coordinates> {
        let path = self.user_library().map(|it| self.libraries.path_to(it)).unwrap_or_default();
        path.into_iter().map(|edge| &edge.to).collect()
    }

    /// Lower for the break that the user is likelier to see.
    pub fn rank(&self) -> impl Ord + use<> {
        let of_clash =
            |it: &Clash| (!it.is_certain, it.doubt, it.is_swallowed, it.finding.path.len());
        (self.level, matches!(self.cause, Cause::Unknown), self.clashes.first().map(of_clash))
    }
}
