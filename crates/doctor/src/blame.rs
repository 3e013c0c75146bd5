//! Finds the two libraries behind each break, and says whether the app will meet it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pandora_check::{Clash, LoggingFault, Nature};
use pandora_project::graph::Edge;
use pandora_project::load::archive::MERGED_JAR;
use pandora_project::{ArtifactKey, Coordinates};
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::names;

use crate::libraries::{Chain, Libraries, is_behind};
use crate::releases;
use crate::suspicion::{Cause, Level, Suspicion};

/// With more choices on the way, a break that no request explains is only a note.
const MOST_DOUBT: u16 = 3;
/// With more, a transitive dependency's use of what a newer version has dropped is latent.
const MOST_DOUBT_IF_DROPPED: u16 = 5;

/// The user, the jar that it got, and what tells of the one that it wanted.
type Parties = (Option<Jar>, Option<Jar>, Cause);

pub struct Blame<'a> {
    pub libraries: &'a Rc<Libraries>,
    /// The app's, outside its plugins.
    pub jars: &'a [Jar],
    /// By their coordinates, the jars of [`Self::former_releases`] that could be downloaded.
    pub former: BTreeMap<String, Jar>,
    /// The ids of the clashes that a trace has shown.
    pub shown: &'a BTreeSet<String>,
}

impl Blame<'_> {
    /// One for each pair of libraries, the likeliest first.
    pub fn suspicions(&self, clashes: &[Clash]) -> Vec<Suspicion> {
        let mut single = Vec::from_iter(clashes.iter().filter_map(|it| self.suspicion(it)));
        single.sort_by_key(Suspicion::rank);
        let (mut all, mut places) = (Vec::<Suspicion>::new(), BTreeMap::new());
        for new in single {
            let at = *places.entry(pair(&new)).or_insert(all.len());
            match all.get_mut(at) {
                Some(known) => {
                    if new.level <= known.level.max(Level::Conflict) {
                        known.to_end.extend(new.to_end);
                    }
                    known.clashes.extend(new.clashes);
                }
                None => all.push(new),
            }
        }
        all
    }

    /// The releases that were asked for, and that may have had a class which no jar has now. If a jar
    /// has the class's package, only that jar's are.
    pub fn former_releases(&self, clash: &Clash) -> Vec<(Chain, Coordinates)> {
        let (Nature::Absent(_), Some(user)) = (&clash.nature, &clash.user) else {
            return Vec::new();
        };
        let supplier = clash.suppliers.first().filter(|it| it.label != user.label);
        let of_supplier = supplier.and_then(|won| {
            let chain = self.request(user, won, clash)?;
            let release = self.libraries.of_jar(won)?.with_version(&chain.last()?.asked);
            Some((chain, Coordinates::parse(&release.to_string()).ok()?))
        });
        if let Some(found) = of_supplier {
            return vec![found];
        }
        let release = |chain: &Chain| {
            let edge = chain.last().filter(|it| !is_patched(it))?;
            Some((chain.clone(), edge.request()?))
        };
        self.overruled(user, clash).iter().filter_map(release).collect()
    }

    /// A plugin's graph is not the app's.
    fn overruled(&self, jar: &Jar, clash: &Clash) -> Rc<[Chain]> {
        let library = self.libraries.of_jar(jar).filter(|_| !clash.is_in_plugin);
        library.map(|it| self.libraries.overruled_for(it)).unwrap_or_default()
    }

    /// By which the user has asked for another version of that jar, or else of its family.
    fn request(&self, user: &Jar, won: &Jar, clash: &Clash) -> Option<Chain> {
        let (chains, won) = (self.overruled(user, clash), self.libraries.of_jar(won)?);
        let ending = |is_it: &dyn Fn(&Coordinates) -> bool| {
            chains.iter().find(|chain| chain.last().is_some_and(|edge| is_it(&edge.to))).cloned()
        };
        let family = self.libraries.family(won);
        let is_foreign = self.libraries.of_jar(user).is_some_and(|it| !family.contains(&it.key()));
        let is_sibling = |it: &Coordinates| {
            is_foreign && it.version == won.version && family.contains(&it.key())
        };
        ending(&|it| it.same_artifact(won)).or_else(|| ending(&is_sibling))
    }

    fn suspicion(&self, clash: &Clash) -> Option<Suspicion> {
        let (user, won, mut cause) = match &clash.nature {
            Nature::Absent(class) => self.of_absent(clash, class)?,
            Nature::TooNew(_)
            | Nature::Logging(LoggingFault::Loop | LoggingFault::SecondBinding) => {
                (clash.user.clone(), clash.suppliers.first().cloned(), Cause::Unknown)
            }
            _ => self.of_mismatch(clash),
        };
        if matches!((&cause, &clash.nature), (Cause::Unknown, Nature::Absent(_) | Nature::Mismatch))
            && !clash.is_in_plugin
            && user.iter().zip(&won).any(|(user, won)| self.are_out_of_step(user, won))
        {
            cause = Cause::OutOfStep;
        }
        let level = self.level(clash, &cause, won.is_some());
        let (clashes, to_end) = (vec![clash.clone()], [clash.id.clone()].into());
        Some(Suspicion {
            clashes,
            to_end,
            user,
            won,
            cause,
            level,
            libraries: self.libraries.clone(),
        })
    }

    fn level(&self, clash: &Clash, cause: &Cause, has_supplier: bool) -> Level {
        let is_called = clash.finding.caller.as_ref().is_some_and(|it| it.method.is_some());
        let (is_met, otherwise) = match (&clash.nature, cause) {
            _ if self.shown.contains(&clash.id) => return Level::Shown,
            (Nature::Logging(_), _) => (
                clash.user.iter().any(|it| is_chosen(self.jars, self.libraries, it)),
                Level::Latent,
            ),
            (Nature::TooNew(_), _) => (false, Level::Latent),
            // Code may call an optional dependency only under some setting. Reflection always needs it.
            (_, Cause::Unknown) if !has_supplier && is_called => return Level::Note,
            (_, Cause::Unknown) if !has_supplier => (false, Level::Note),
            (_, Cause::Unknown) => (self.is_likely(clash), Level::Note),
            (_, Cause::Renamed) => (clash.doubt <= 1 && !clash.is_swallowed, Level::Note),
            // A too-old version is likelier to break real use than a too-new one.
            (_, Cause::Asked(chain)) if !chain.last().is_some_and(is_behind) => {
                let is_meant = || clash.user.iter().any(|it| self.is_of_a_chosen_family(it));
                (clash.doubt <= MOST_DOUBT_IF_DROPPED || is_meant(), Level::Latent)
            }
            _ => (true, Level::Latent),
        };
        if is_met || clash.is_certain { Level::Conflict } else { otherwise }
    }

    /// Of a break that no request explains, as with an optional dependency. If the graph knows
    /// nothing of the user, that silence says nothing.
    fn is_likely(&self, clash: &Clash) -> bool {
        let is_unknown = clash.user.as_ref().is_none_or(|it| self.libraries.of_jar(it).is_none());
        // An app that declares a library and its optional dependency means to use them together.
        let is_declared = |jar: &Jar| {
            self.libraries.of_jar(jar).is_some_and(|it| self.libraries.path_to(it).len() == 1)
        };
        let is_pair = clash.user.iter().chain(clash.suppliers.first()).all(is_declared);
        let is_near = clash.doubt <= MOST_DOUBT
            || is_pair
            || (is_unknown && clash.nature == Nature::Mismatch);
        let is_in_a_file = clash.finding.caller.as_ref().is_some_and(|it| it.jar.is_none());
        is_near && !clash.is_swallowed && !clash.is_in_plugin && !is_in_a_file
    }

    fn is_of_a_chosen_family(&self, jar: &Jar) -> bool {
        let Some(library) = self.libraries.of_jar(jar) else { return true };
        let (family, path) = (self.libraries.family(library), self.libraries.path_to(library));
        let mut above = path.iter().flat_map(|edge| &edge.from);
        above.all(|it| {
            family.contains(&it.key()) || only_brings_others(self.jars, self.libraries, it)
        })
    }

    fn are_out_of_step(&self, user: &Jar, won: &Jar) -> bool {
        let both = self.libraries.of_jar(user).zip(self.libraries.of_jar(won));
        both.is_some_and(|(user, won)| {
            user.version != won.version && self.libraries.family(user).contains(&won.key())
        })
    }

    /// `None` for an optional dependency.
    fn of_absent(&self, clash: &Clash, class: &str) -> Option<Parties> {
        let user = clash.user.clone();
        for (chain, release) in self.former_releases(clash) {
            if self.former.get(&release.to_string()).is_some_and(|jar| holds(jar, class)) {
                let is_it = |jar: &&Jar| {
                    self.libraries.of_jar(jar).is_some_and(|it| it.same_artifact(&release))
                };
                let won =
                    clash.suppliers.iter().find(is_it).or_else(|| self.jars.iter().find(is_it));
                return Some((user, won.cloned(), Cause::Asked(chain)));
            }
        }
        let twin = [("javax.", "jakarta."), ("jakarta.", "javax.")]
            .iter()
            .find_map(|(old, new)| Some(format!("{new}{}", class.strip_prefix(old)?)));
        if let Some(won) = twin.and_then(|twin| self.jars.iter().find(|jar| holds(jar, &twin))) {
            return Some((user, Some(won.clone()), Cause::Renamed));
        }
        let is_other =
            |jar: &&Jar| is_merged(jar) || user.iter().all(|user| user.label != jar.label);
        let won = clash.suppliers.iter().find(is_other).cloned();
        let is_wanted = won.is_some() || clash.is_certain || self.shown.contains(&clash.id);
        is_wanted.then_some((user, won, Cause::Unknown))
    }

    /// Any of the jars may be the one that asked, since a method can be missing on either side.
    fn of_mismatch(&self, clash: &Clash) -> Parties {
        let parties = Vec::from_iter(clash.user.iter().chain(&clash.suppliers));
        for &user in &parties {
            for &won in parties.iter().filter(|it| it.label != user.label) {
                if let Some(chain) = self.request(user, won, clash) {
                    return (Some(user.clone()), Some(won.clone()), Cause::Asked(chain));
                }
            }
        }
        let won =
            clash.suppliers.first().or(clash.user.as_ref().filter(|it| is_merged(it))).cloned();
        let cause = clash.hidden.first().cloned().map_or(Cause::Unknown, Cause::Hidden);
        (clash.user.clone(), won, cause)
    }
}

/// The declared dependency that brings the user, and the release that it meets. A fault of logging
/// is a conflict of its own.
fn pair(suspicion: &Suspicion) -> (Option<String>, Option<String>, Option<String>) {
    let root =
        suspicion.path_to_user().first().map(|it| it.key()).as_ref().map(ArtifactKey::to_string);
    let release = suspicion.won_library().map(|it| format!("{} {}", it.group, it.version));
    let [user, won] = [&suspicion.user, &suspicion.won].map(|it| it.as_ref().map(Jar::config_name));
    let logging = suspicion.clashes.iter().find(|it| matches!(it.nature, Nature::Logging(_)));
    (root.or(user), release.or(won), logging.map(|it| it.id.clone()))
}

/// The app has a later release of the same line, which will not have dropped a class.
fn is_patched(request: &Edge) -> bool {
    let (asked, won) = (&request.asked, &request.to.version);
    releases::line(asked) == releases::line(won) && releases::is_older(asked, won)
}

/// In a shaded jar, one library may meet the wrong version of another in the same file.
fn is_merged(jar: &Jar) -> bool {
    jar.name == MERGED_JAR
}

/// Whether the app depends on it directly, or through starters that have no code.
pub fn is_chosen(jars: &[Jar], libraries: &Libraries, jar: &Jar) -> bool {
    let path = libraries.of_jar(jar).map(|it| libraries.path_to(it));
    let mut above = path.iter().flatten().flat_map(|edge| &edge.from);
    above.all(|it| libraries.is_module(it) || !has_code(jars, libraries, it))
}

fn only_brings_others(jars: &[Jar], libraries: &Libraries, library: &Coordinates) -> bool {
    library.artifact.contains("starter")
        || libraries.is_module(library)
        || !has_code(jars, libraries, library)
}

pub fn has_code(jars: &[Jar], libraries: &Libraries, library: &Coordinates) -> bool {
    let is_it =
        |jar: &Jar| jar.library().0 == library.artifact && libraries.of_jar(jar) == Some(library);
    jars.iter().any(|jar| is_it(jar) && !jar.packages().is_empty())
}

pub fn holds(jar: &Jar, class: &str) -> bool {
    jar.contents().is_ok_and(|it| it.find(&names::class_file(class), NEWEST_JAVA).is_some())
}
