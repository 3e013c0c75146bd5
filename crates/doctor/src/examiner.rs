//! Finds the two libraries behind each break, and says whether the app will meet it.

use pandora_build::{Assembler, BuiltApp, Gate, Packing};
use pandora_check::{Clash, Nature, Report, Subject};
use pandora_project::graph::Edge;
use pandora_project::load::archive::MERGED_JAR;
use pandora_project::{
    AppModel, Coordinates, DependencyGraph, Resolution, Resolver, Warnings, listed_graph,
};
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::{Error, Result, names, versions};

use crate::stack_trace::StackTrace;

/// With more choices on the way, a break that no request explains is only a note.
const MOST_DOUBT: u16 = 3;

/// The breaks between two libraries. It is a conflict if it `will_break` the app.
#[derive(Clone)]
pub struct Suspicion {
    /// The one to show comes first.
    pub clashes: Vec<Clash>,
    /// `None` for the app's own classes.
    pub user: Option<Jar>,
    pub won: Option<Jar>,
    pub evidence: Evidence,
    pub will_break: bool,
}

#[derive(Clone)]
pub enum Evidence {
    /// The chain from the user down to its request, which another version has overruled.
    Asked(Vec<Edge>),
    /// A jar earlier on the class path has classes of the same names as this one.
    Hidden(Jar),
    /// Nothing says what the user was built against.
    Unknown,
}

/// One build of the app, checked.
pub struct Examination {
    pub built: BuiltApp,
    pub report: Report,
    /// Also those that the question is not about.
    pub all_clashes: Vec<Clash>,
    pub conflicts: Vec<Suspicion>,
    /// Why it is not known whether some break will happen.
    pub unjudged: Vec<String>,
}

pub struct Examiner<'a> {
    pub model: &'a AppModel,
    pub assembler: &'a Assembler,
    pub resolver: &'a dyn Resolver,
    /// Of the jars that the app has before any cure.
    pub graph: DependencyGraph,
    /// Why the graph may lack edges.
    graph_failure: Option<Error>,
    gate: Gate,
    trace: Option<&'a StackTrace>,
    /// No known path leads to the trace's error, so its own frames are entry points.
    starts_from_trace: bool,
}

/// Releases that the app does not have, as far as they could be downloaded.
#[derive(Default)]
pub struct Downloads {
    pub jars: Vec<Jar>,
    pub unavailable: Vec<(Coordinates, Error)>,
}

impl Suspicion {
    pub fn request(&self) -> Option<&Edge> {
        match &self.evidence {
            Evidence::Asked(chain) => chain.last(),
            _ => None,
        }
    }
}

impl<'a> Examiner<'a> {
    /// Also examines the app as it is.
    pub fn start(
        model: &'a AppModel,
        assembler: &'a Assembler,
        resolver: &'a dyn Resolver,
        trace: Option<&'a StackTrace>,
    ) -> Result<(Self, Examination)> {
        let gate = Gate::open(&model.checks, assembler)?;
        let built = assembler.app(model, resolver, Packing::Trial, &Warnings::default())?;
        let has_code = built.app.classes.files.keys().any(|file| names::is_plain_class(file));
        if !has_code && !built.app.is_war() && built.app.main_class.is_empty() {
            let message = format!(
                "could not judge {}: it has no compiled classes of its own",
                model.file.label()
            );
            return Err(Error::new(message, "compile it first"));
        }
        let (mut graph, graph_failure) = match model.lists_jars {
            true => listed_graph::of(&built.app, resolver)?,
            false => (built.graph.clone(), None),
        };
        graph.retain(|node| node.is_shipped);
        let mut examiner = Self {
            model,
            assembler,
            resolver,
            graph,
            graph_failure,
            gate,
            trace,
            starts_from_trace: false,
        };
        let mut first = examiner.examine(built)?;
        if trace.is_some() && first.conflicts.is_empty() {
            examiner.starts_from_trace = true;
            first = examiner.examine(first.built)?;
        }
        Ok((examiner, first))
    }

    pub fn examine(&self, built: BuiltApp) -> Result<Examination> {
        let (report, all_clashes) = self.clashes_of(&built)?;
        let mut clashes = all_clashes.clone();
        clashes.retain(|clash| self.trace.is_none_or(|trace| trace.shows(clash)));
        let former = self.download(&self.former_releases(&clashes))?;
        let (mut conflicts, mut unjudged) = (Vec::new(), Vec::new());
        for clash in &clashes {
            let suspicion = self.suspicion(clash, &former.jars);
            if suspicion.as_ref().is_none_or(|it| !it.will_break) {
                let reason = self.missing_evidence(clash, &former);
                unjudged.extend(reason.filter(|it| !unjudged.contains(it)));
            }
            suspicion.into_iter().for_each(|it| self.merge(it, &mut conflicts));
        }
        conflicts.sort_by_key(rank);
        Ok(Examination { built, report, all_clashes, conflicts, unjudged })
    }

    /// All of them, also if the question is about one error.
    pub fn clashes_of(&self, built: &BuiltApp) -> Result<(Report, Vec<Clash>)> {
        // A trace proves that its classes run, whatever reflection led there.
        let trace = self.trace.filter(|_| self.starts_from_trace);
        let extra_roots = trace.map(|trace| trace.callers(built)).unwrap_or_default();
        let subject = Subject::as_built(&built.app, &built.plugins);
        self.gate.examine(Subject { extra_roots: &extra_roots, ..subject })
    }

    /// What the graph has for a jar, in whichever version. A plain file is known by its name.
    pub fn in_graph(&self, jar: &Jar) -> Option<&Coordinates> {
        let mut all = self.graph.nodes.iter().map(|node| &node.coordinates);
        match Coordinates::of_jar(jar) {
            Some(known) => self
                .graph
                .version_of(&known)
                .map(|it| &it.coordinates)
                .or_else(|| all.find(|it| it.same_artifact(&known))),
            None => all.find(|it| it.artifact == jar.library().0),
        }
    }

    pub fn is_jar_of(&self, jar: &Jar, library: &Coordinates) -> bool {
        self.in_graph(jar).is_some_and(|it| it.same_artifact(library))
    }

    /// A release that no repository has is left out, since an old POM may ask for such a one.
    pub fn download(&self, releases: &[Coordinates]) -> Result<Downloads> {
        let mut downloads = Downloads::default();
        for (release, resolution) in releases.iter().zip(self.resolver.look_up(releases)?) {
            match resolution {
                Resolution::Found(it) => {
                    downloads.jars.extend(self.assembler.jars.jars_of(&it.nodes)?)
                }
                Resolution::NotFound(_) => {}
                Resolution::Unavailable(error) => {
                    downloads.unavailable.push((release.clone(), error))
                }
            }
        }
        Ok(downloads)
    }

    /// The failed download without which a break cannot be taken for harmless.
    fn missing_evidence(&self, clash: &Clash, former: &Downloads) -> Option<String> {
        clash.user.as_ref().filter(|_| !clash.is_in_plugin)?;
        if let Some(error) = &self.graph_failure {
            return Some(format!(
                "the POMs that say which versions the app's jars need could not be downloaded:\n  {error}"
            ));
        }
        let wanted = self.former_releases(std::slice::from_ref(clash));
        let (release, error) = former.unavailable.iter().find(|(it, _)| wanted.contains(it))?;
        Some(format!(
            "{release} may have had a class that the app lacks, and could not be downloaded:\n  {error}"
        ))
    }

    /// Adds it to the one between the same two libraries, if there is one.
    fn merge(&self, new: Suspicion, all: &mut Vec<Suspicion>) {
        let pair = self.pair(&new);
        match all.iter_mut().find(|known| self.pair(known) == pair) {
            Some(known) if rank(&new) < rank(known) => {
                let others = std::mem::replace(known, new).clashes;
                known.clashes.extend(others);
            }
            Some(known) => known.clashes.extend(new.clashes),
            None => all.push(new),
        }
    }

    /// The declared dependency that brings the user, and the release that it meets.
    fn pair(&self, suspicion: &Suspicion) -> (Option<String>, Option<String>) {
        let user = suspicion.user.as_ref().map(|jar| {
            let path = self.in_graph(jar).map(|it| self.graph.path_to(it)).unwrap_or_default();
            path.first().map_or_else(|| jar.config_name(), |edge| edge.to.key().to_string())
        });
        let won = suspicion.won.as_ref();
        let library =
            suspicion.request().map(|edge| &edge.to).or(won.and_then(|it| self.in_graph(it)));
        let release = library.map(|it| format!("{} {}", it.group, it.version));
        (user, release.or(won.map(Jar::config_name)))
    }

    /// The requests below a jar that got another version. A plugin's graph is not the app's.
    fn overruled_below(&self, jar: &Jar, clash: &Clash) -> Vec<Vec<&Edge>> {
        let library = self.in_graph(jar).filter(|_| !clash.is_in_plugin);
        let mut chains = library.map(|it| self.graph.chains_from(Some(it))).unwrap_or_default();
        chains.retain(|chain| chain.last().is_some_and(|edge| edge.is_overruled()));
        chains
    }

    /// The versions that were asked for, and that may have had a class which no jar has now.
    fn former_releases(&self, clashes: &[Clash]) -> Vec<Coordinates> {
        let mut releases = Vec::new();
        for clash in clashes.iter().filter(|it| matches!(it.nature, Nature::Absent(_))) {
            let chains = clash.user.iter().flat_map(|user| self.overruled_below(user, clash));
            for edge in chains.filter_map(|chain| chain.last().copied()) {
                let is_supplier = clash.suppliers.iter().any(|it| self.is_jar_of(it, &edge.to));
                let may_differ = is_supplier || !is_patch_of(&edge.to.version, &edge.asked);
                releases.extend(edge.request().filter(|it| may_differ && !releases.contains(it)));
            }
        }
        releases
    }

    fn suspicion(&self, clash: &Clash, former: &[Jar]) -> Option<Suspicion> {
        let (user, won, evidence) = match &clash.nature {
            Nature::Absent(class) => self.of_absent(clash, class, former)?,
            _ => self.of_mismatch(clash),
        };
        let is_explained = !matches!(evidence, Evidence::Unknown);
        let will_break =
            self.trace.is_some() || is_explained || (won.is_some() && self.is_likely(clash));
        Some(Suspicion { clashes: vec![clash.clone()], user, won, evidence, will_break })
    }

    /// Of a break that no request explains, as with an optional dependency. If the graph knows
    /// nothing of the user, that silence says nothing.
    fn is_likely(&self, clash: &Clash) -> bool {
        let is_unknown = clash.user.as_ref().is_none_or(|user| self.in_graph(user).is_none());
        let is_near = clash.doubt <= MOST_DOUBT || (is_unknown && clash.nature == Nature::Mismatch);
        clash.is_certain || (is_near && !clash.is_swallowed && !clash.is_in_plugin)
    }

    /// `None` for an optional dependency.
    fn of_absent(&self, clash: &Clash, class: &str, former: &[Jar]) -> Option<Blame> {
        let had_it = |edge: &Edge| {
            former.iter().any(|jar| Coordinates::of_jar(jar) == edge.request() && holds(jar, class))
        };
        let mut chains = clash.user.iter().flat_map(|user| self.overruled_below(user, clash));
        let user = clash.user.clone();
        match chains.find(|chain| chain.last().is_some_and(|edge| had_it(edge))) {
            Some(chain) => {
                let won = clash.suppliers.iter().find(|jar| self.leads_to(&chain, jar));
                Some((user, won.cloned(), asked(chain)))
            }
            None => {
                let is_other = |jar: &&Jar| {
                    is_merged(jar) || clash.user.iter().all(|user| user.label != jar.label)
                };
                let won = clash.suppliers.iter().find(is_other).cloned();
                let is_wanted = won.is_some() || clash.is_certain || self.trace.is_some();
                is_wanted.then_some((user, won, Evidence::Unknown))
            }
        }
    }

    /// Any of the jars may be the one that asked, since a method can be missing on either side.
    fn of_mismatch(&self, clash: &Clash) -> Blame {
        let parties = Vec::from_iter(clash.user.iter().chain(&clash.suppliers));
        for &user in &parties {
            let chains = self.overruled_below(user, clash);
            for &won in parties.iter().filter(|it| it.label != user.label) {
                if let Some(chain) = chains.iter().find(|chain| self.leads_to(chain, won)) {
                    return (Some(user.clone()), Some(won.clone()), asked(chain.clone()));
                }
            }
        }
        let won =
            clash.suppliers.first().or(clash.user.as_ref().filter(|it| is_merged(it))).cloned();
        let evidence = clash.hidden.first().cloned().map_or(Evidence::Unknown, Evidence::Hidden);
        (clash.user.clone(), won, evidence)
    }

    fn leads_to(&self, chain: &[&Edge], jar: &Jar) -> bool {
        chain.last().is_some_and(|edge| self.is_jar_of(jar, &edge.to))
    }
}

/// The user, the jar that it got, and what tells of the one that it wanted.
type Blame = (Option<Jar>, Option<Jar>, Evidence);

fn asked(chain: Vec<&Edge>) -> Evidence {
    Evidence::Asked(chain.into_iter().cloned().collect())
}

/// In a shaded jar, one library may meet the wrong version of another in the same file.
fn is_merged(jar: &Jar) -> bool {
    jar.name == MERGED_JAR
}

/// Lower for the break that the user is likelier to see.
fn rank(suspicion: &Suspicion) -> impl Ord + use<> {
    let clash = &suspicion.clashes[0];
    let is_unexplained = matches!(suspicion.evidence, Evidence::Unknown);
    (
        !suspicion.will_break,
        is_unexplained,
        !clash.is_certain,
        clash.doubt,
        clash.is_swallowed,
        clash.finding.path.len(),
    )
}

/// A later release of the same line, which will not have dropped a class.
fn is_patch_of(won: &str, asked: &str) -> bool {
    won.split('.').take(2).eq(asked.split('.').take(2)) && versions::compare(won, asked).is_gt()
}

pub fn holds(jar: &Jar, class: &str) -> bool {
    jar.contents().is_ok_and(|it| it.find(&names::class_file(class), NEWEST_JAVA).is_some())
}
