//! Builds the app in memory, as it is or with some changes, and checks it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pandora_build::{Assembler, BuiltApp, Gate, Packing};
use pandora_check::witness::{self, Symbol};
use pandora_check::{Clash, Report, Subject};
use pandora_project::edit::{self, BuildChange};
use pandora_project::{AppModel, Coordinates, Resolution, Resolver, Warnings, listed_graph};
use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result, names};

use crate::blame::Blame;
use crate::libraries::Libraries;
use crate::suspicion::{Level, Suspicion};

/// One build of the app, checked.
pub struct Examination {
    pub changes: Vec<BuildChange>,
    /// With those changes.
    pub model: AppModel,
    pub built: BuiltApp,
    pub libraries: Rc<Libraries>,
    pub warnings: Warnings,
    pub report: Report,
    /// Also those of optional dependencies, which are behind no suspicion.
    pub clashes: Vec<Clash>,
    pub ids: BTreeSet<String>,
    pub suspicions: Vec<Suspicion>,
    /// Why it is not known whether some break will happen.
    pub unjudged: Vec<String>,
}

/// What stack traces have shown. It holds for every build of the app.
#[derive(Default)]
pub struct TraceEvidence {
    /// Classes that run, whatever reflection led there.
    pub roots: Vec<String>,
    /// Each symbol with the classes that have missed it.
    pub witnesses: Vec<(Symbol, Vec<String>)>,
    /// The ids of clashes.
    pub shown: BTreeSet<String>,
}

pub struct Examiner<'a> {
    pub model: &'a AppModel,
    pub assembler: &'a Assembler,
    pub resolver: &'a dyn Resolver,
    pub gate: Gate,
    pub facts: TraceEvidence,
    /// The user's command passes on the app as it is, so only a certain break is a conflict.
    pub is_seen_working: bool,
}

/// Releases that the app does not have, as far as they could be downloaded. Both are by coordinates.
#[derive(Default)]
pub struct Downloads {
    pub jars: BTreeMap<String, Jar>,
    pub unavailable: BTreeMap<String, Error>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        model: &'a AppModel,
        assembler: &'a Assembler,
        resolver: &'a dyn Resolver,
    ) -> Result<Self> {
        let gate = Gate::open(&model.checks, assembler)?;
        Ok(Self {
            model,
            assembler,
            resolver,
            gate,
            facts: TraceEvidence::default(),
            is_seen_working: false,
        })
    }

    /// Whether a suspicion of this level fails the verdict.
    pub fn counts(&self, suspicion: &Suspicion) -> bool {
        suspicion.level <= if self.model.checks.is_strict { Level::Latent } else { Level::Conflict }
    }

    pub fn examine(&self, changes: &[BuildChange]) -> Result<Examination> {
        let (model, warnings) =
            (edit::preview(self.model, changes, self.resolver)?, Warnings::default());
        let built = self.assembler.app(&model, self.resolver, Packing::Trial, &warnings)?;
        let has_code = built.app.classes.files.keys().any(|file| names::is_plain_class(file));
        if !has_code && !built.app.is_war() && built.app.main_class.is_empty() {
            let label = model.file.label();
            let message = format!("could not judge {label}: it has no compiled classes of its own");
            return Err(Error::new(message, "compile it first"));
        }
        let (mut graph, graph_failure) = match model.lists_jars {
            true => listed_graph::of(&built.app, self.resolver)?,
            false => (built.graph.clone(), None),
        };
        graph.retain(|node| node.is_shipped);
        let libraries = Rc::new(Libraries::new(graph));
        let subject = Subject::as_built(&built.app, &built.plugins);
        let (report, mut clashes) =
            self.gate.examine(Subject { extra_roots: &self.facts.roots, ..subject })?;
        for (symbol, classes) in &self.facts.witnesses {
            clashes.extend(self.witnesses(&built, symbol, Some(classes))?);
        }
        let mut seen = BTreeSet::new();
        clashes.retain(|clash| seen.insert((clash.id.clone(), clash.finding.key.clone())));
        let ids = clashes.iter().map(|clash| clash.id.clone()).collect();
        let (suspicions, unjudged) = self.blame(&libraries, &built, &clashes, graph_failure)?;
        let changes = changes.to_vec();
        Ok(Examination {
            changes,
            model,
            built,
            libraries,
            warnings,
            report,
            clashes,
            ids,
            suspicions,
            unjudged,
        })
    }

    pub fn witnesses(
        &self,
        built: &BuiltApp,
        symbol: &Symbol,
        among: Option<&[String]>,
    ) -> Result<Vec<Clash>> {
        witness::clashes(
            Subject::as_built(&built.app, &built.plugins),
            &self.gate.jdk,
            symbol,
            among,
        )
    }

    /// Also gives the failed downloads without which a break cannot be taken for harmless.
    fn blame(
        &self,
        libraries: &Rc<Libraries>,
        built: &BuiltApp,
        clashes: &[Clash],
        graph_failure: Option<Error>,
    ) -> Result<(Vec<Suspicion>, Vec<String>)> {
        let (jars, shown) = (&built.app.jars, &self.facts.shown);
        let mut blame = Blame { libraries, jars, former: BTreeMap::new(), shown };
        let mut wanted = BTreeMap::new();
        for clash in clashes {
            for (_, release) in blame.former_releases(clash) {
                wanted
                    .entry(release.to_string())
                    .or_insert((release, Vec::new()))
                    .1
                    .push(&clash.id);
            }
        }
        let former = self.download(&Vec::from_iter(wanted.values().map(|(it, _)| it.clone())))?;
        blame.former = former.jars;
        let mut suspicions = blame.suspicions(clashes);
        for suspicion in suspicions.iter_mut().filter(|it| it.level == Level::Conflict) {
            if self.is_seen_working && !suspicion.clashes[0].is_certain {
                suspicion.level = Level::Latent;
            }
        }
        let blamed =
            suspicions.iter().filter(|it| it.level < Level::Note).flat_map(|it| &it.clashes);
        let blamed = BTreeSet::from_iter(blamed.map(|it| &it.id));
        let is_open =
            |it: &Clash| it.user.is_some() && !it.is_in_plugin && !blamed.contains(&it.id);
        let unjudged = match graph_failure.filter(|_| clashes.iter().any(is_open)) {
            Some(error) => vec![format!(
                "the POMs that say which versions the app's jars need could not be downloaded:\n  {error}"
            )],
            None => (former.unavailable.iter())
                .filter(|(release, _)| wanted[*release].1.iter().any(|id| !blamed.contains(id)))
                .map(|(release, error)| {
                    format!("{release} may have had a class that the app lacks, and could not be downloaded:\n  {error}")
                })
                .collect(),
        };
        Ok((suspicions, unjudged))
    }

    /// A release that no repository has is left out, since an old POM may ask for such a one.
    pub fn download(&self, releases: &[Coordinates]) -> Result<Downloads> {
        let mut downloads = Downloads::default();
        for (release, resolution) in releases.iter().zip(self.resolver.look_up(releases)?) {
            match resolution {
                Resolution::Found(it) => {
                    let jar = self.assembler.jars.jars_of(&it.nodes)?.into_iter().next();
                    downloads.jars.extend(jar.map(|jar| (release.to_string(), jar)));
                }
                Resolution::NotFound(_) => {}
                Resolution::Unavailable(error) => {
                    drop(downloads.unavailable.insert(release.to_string(), error))
                }
            }
        }
        Ok(downloads)
    }
}

impl Examination {
    /// Of the app and of its plugins.
    pub fn jars(&self) -> impl Iterator<Item = &Jar> {
        self.built.app.jars.iter().chain(self.built.plugins.iter().flat_map(|it| &it.jars))
    }

    pub fn has_ended(&self, conflict: &Suspicion) -> bool {
        !conflict.to_end.iter().any(|id| self.ids.contains(id))
    }
}
