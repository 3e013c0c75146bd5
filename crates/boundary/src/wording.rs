//! Turns the layout and the record of how it came about into a plan that people can read.

use std::collections::BTreeSet;

use pandora_sar::names;

use crate::breaks::{Break, BreakKind};
use crate::crossing::{Crossing, Strength, Way};
use crate::exports::Need;
use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::plan::{AppJar, AppPlace, Plan, PluginJar, PluginPlace, Problem, ProblemKind};
use crate::world::{Held, Origin, Piece};
use crate::{shared, xml};

#[derive(Default)]
pub struct Record<'w> {
    pub exports: Vec<(usize, Need<'w>)>,
    pub decisions: Vec<Decision<'w>>,
}

pub struct Decision<'w> {
    pub library: usize,
    /// The strongest of those that were weighed.
    pub crossing: Crossing<'w>,
    /// The pieces whose types cross.
    pub pieces: BTreeSet<usize>,
    pub verdict: Verdict<'w>,
}

/// `faults` say why a side's copy could not serve both.
pub enum Verdict<'w> {
    OneCopy {
        winner: Side,
        moved: Vec<usize>,
        unreached: Option<Break<'w>>,
        faults: Vec<(Side, Break<'w>)>,
    },
    Apart {
        faults: Vec<(Side, Break<'w>)>,
    },
}

impl Decision<'_> {
    /// Whether a crossing of this library adds nothing to what was weighed.
    pub fn covers(&self, crossing: &Crossing, library: usize) -> bool {
        self.library == library
            && self.crossing.strength >= crossing.strength
            && self.pieces.contains(&crossing.piece())
    }
}

pub fn plan(layout: &Layout, record: &Record) -> Plan {
    let words = Words { layout, record };
    let mut plan = Plan { problems: words.problems(), ..Plan::default() };
    plan.imported_packages.extend(words.shared_patterns());
    for (at, piece) in layout.world.pieces.iter().enumerate() {
        match piece.origin {
            Origin::Plugin(jar) if !piece.is_merged_in => {
                words.place_plugin_jar(at, jar, &mut plan)
            }
            Origin::App(_) => plan.app.push(words.app_jar(at)),
            _ => {}
        }
    }
    plan
}

struct Words<'s, 'w> {
    layout: &'s Layout<'w>,
    record: &'s Record<'w>,
}

impl<'w> Words<'_, 'w> {
    fn piece(&self, at: usize) -> &'w Piece<'w> {
        &self.layout.world.pieces[at]
    }

    /// As imports they also hold for an add-on in those packages that the app gets later.
    fn shared_patterns(&self) -> Vec<String> {
        let layout = self.layout;
        let patterns =
            [shared::SPRING].into_iter().chain(shared::LOGGING.iter().map(|it| it.packages));
        let is_shared = |pattern: &&str| {
            let holds = |it: &Piece| {
                it.is_plugins() && it.packages.iter().any(|it| names::matches_package(pattern, it))
            };
            let seen =
                Vec::from_iter(layout.world.pieces_where(holds).map(|(at, _)| layout.seen[at]));
            !seen.is_empty() && seen.iter().all(|&it| it == Seen::Never)
        };
        patterns.filter(is_shared).map(str::to_owned).collect()
    }

    fn place_plugin_jar(&self, main: usize, jar: usize, plan: &mut Plan) {
        let layout = self.layout;
        let parts =
            Vec::from_iter(layout.world.pieces_where(|it| it.origin == Origin::Plugin(jar)));
        let place = match layout.seen[main] {
            Seen::ByBoth => PluginPlace::Exported,
            _ if parts.iter().all(|(at, _)| layout.seen[*at] == Seen::Never) => {
                PluginPlace::Dropped
            }
            _ => PluginPlace::Private,
        };
        let mut reason = self.reason(main).unwrap_or_else(|| "only the plugin uses it".to_owned());
        for &(at, piece) in parts.iter().filter(|_| place != PluginPlace::Dropped) {
            let packages = || piece.packages.iter().map(|folder| folder.replace('/', "."));
            match layout.seen[at] {
                Seen::Never => plan.imported_packages.extend(packages()),
                Seen::ByBoth if place == PluginPlace::Private => {
                    plan.exported_packages.extend(packages())
                }
                _ => {}
            }
            if place == PluginPlace::Exported && layout.seen[at] != Seen::ByBoth {
                plan.excepted_packages.extend(packages());
            }
            if let Some(own) = self.reason(at).filter(|_| piece.is_merged_in) {
                reason += &format!("; as for its copy of {}: {own}", self.names(&piece.copies));
            }
            if layout.seen[at] == Seen::AtHome && !piece.copies.is_empty() {
                let api = shared::backend_of(piece.jar).or(shared::api_in(piece.jar));
                let files = api.into_iter().flat_map(|api| api.config_files);
                plan.hidden_resources.extend(files.map(|&it| it.to_owned()));
            }
        }
        plan.plugin.push(PluginJar { place, reason });
    }

    fn app_jar(&self, at: usize) -> AppJar {
        let place = match self.layout.seen[at] {
            Seen::Never => AppPlace::Replaced,
            Seen::AtHome if self.layout.world.is_plain_copy(at) => AppPlace::Hidden,
            _ => AppPlace::Open,
        };
        AppJar { place, reason: self.reason(at) }
    }

    fn reason(&self, at: usize) -> Option<String> {
        let (piece, request) = (self.piece(at), self.layout.world.request);
        if let Origin::Plugin(jar) = piece.origin {
            if piece.is_face {
                let is_root = request.roots.contains(&jar);
                let role =
                    if is_root { "is isolated" } else { "is of the isolated library's family" };
                return Some(format!("it {role}, so it is exported"));
            }
            if request.settings.exported_jars.contains(&jar) {
                return Some("the config exports it".to_owned());
            }
            if request.settings.kept_jars.contains(&jar) {
                return Some("the config keeps it in the plugin".to_owned());
            }
            let is_among = |patterns: &[String]| {
                let matches = |folder| patterns.iter().any(|it| names::matches_package(it, folder));
                self.layout.seen[at] == Seen::AtHome && piece.packages.iter().any(|it| matches(it))
            };
            if is_among(&request.settings.imported_packages) {
                return Some("the config imports packages of it, so the app's serve".to_owned());
            }
            if is_among(&request.settings.exported_packages) {
                return Some("the config exports packages of it".to_owned());
            }
        }
        if let Some((_, need)) = self.record.exports.iter().find(|(exported, _)| *exported == at) {
            return Some(format!(
                "only the plugin has it, and it is exported because {}",
                self.need(need)
            ));
        }
        let mut decisions = self.record.decisions.iter().rev();
        let moved = decisions.clone().find_map(|it| match &it.verdict {
            Verdict::OneCopy { winner, moved, .. } if moved.contains(&at) => Some((it, winner)),
            _ => None,
        });
        if let Some((decision, winner)) = moved {
            let whose = if *winner == Side::App { "app's" } else { "plugin's" };
            let crossing = self.crossing(&decision.crossing);
            return Some(format!("both sides use the {whose} copy, because {crossing}"));
        }
        let library = self.layout.world.library_of(at);
        let reason = match decisions.find(|it| it.library == piece.library) {
            _ if !library.is_contested() => return None,
            Some(Decision { crossing, verdict: Verdict::Apart { faults }, .. }) => {
                format!("{}, but {}", self.crossing(crossing), self.faults(faults))
            }
            _ => "no type of it crosses".to_owned(),
        };
        Some(format!("each side keeps its own version: {reason}"))
    }

    fn need(&self, need: &Need) -> String {
        match need {
            Need::NamedBy(user, class) => {
                format!("{} names {}", self.located(*user), class.class.dotted())
            }
            Need::Spelt(class) => {
                format!("a string or file of the app names {}", class.class.dotted())
            }
            Need::Provides(interface) => format!("it provides {interface}"),
            Need::Spring => "Spring may load its classes by name".to_owned(),
            Need::ImportedByOthers => "another plugin imports it".to_owned(),
            Need::Generates => "the classes that it generates may name it".to_owned(),
            Need::Files => "it holds only files, which any code may read".to_owned(),
            Need::Family(other) => format!("it goes with {}", self.piece(*other).name()),
        }
    }

    fn crossing(&self, crossing: &Crossing) -> String {
        let (class, user) = (crossing.class.class.dotted(), self.located(crossing.user));
        let through =
            crossing.through.map(|(held, member)| self.member(held, member)).unwrap_or_default();
        let jar = crossing.user.piece.map_or("", |at| self.piece(at).name());
        match crossing.way {
            Way::Descriptor | Way::Implied => {
                format!("{class} crosses where {user} uses {through}")
            }
            Way::Supertype => format!("{user} uses {through}, which is a {class}"),
            Way::Annotation => format!("{user} has the annotation {class}"),
            Way::Payload => format!("{user} holds a {class}, which the isolated library knows too"),
            Way::State => format!("the app and {user} both use the static state of {class}"),
            Way::Service => format!("{jar} provides the service {class}"),
            Way::Optional => format!("{user} uses {class}, which only the app has"),
            Way::Always if self.piece(crossing.piece()).jar.identity.is_own => {
                format!("{jar} is one of the app's own modules")
            }
            Way::Always => "the app and the plugin have one log and one Spring".to_owned(),
        }
    }

    fn faults(&self, faults: &[(Side, Break)]) -> String {
        let with = |side: Side, whose: &str| {
            let (_, fault) = faults.iter().find(|(winner, _)| *winner == side)?;
            Some(format!("with the {whose} copy, {}", self.fault(fault)))
        };
        let known = Vec::from_iter(
            with(Side::App, "app's").into_iter().chain(with(Side::Plugin, "plugin's")),
        );
        match known.is_empty() {
            true => "the plugin is tied to its own version".to_owned(),
            false => known.join("; and "),
        }
    }

    fn fault(&self, fault: &Break) -> String {
        let verb = match fault.kind {
            BreakKind::Lacking => "cannot link to",
            BreakKind::Unimplemented => "does not implement",
        };
        format!("{} {verb} {}", self.located(fault.user), self.member(fault.target, fault.member))
    }

    fn member(&self, held: Held, member: Option<Id>) -> String {
        match held.piece.zip(member) {
            Some((at, key)) => self.piece(at).jar.member_name(held.class, key),
            None => held.class.dotted(),
        }
    }

    fn located(&self, held: Held) -> String {
        match held.piece.map(|at| self.piece(at)).filter(|it| it.origin != Origin::Own) {
            Some(piece) => format!("{} of {}", held.class.dotted(), piece.name()),
            None => held.class.dotted(),
        }
    }

    fn names(&self, pieces: &[usize]) -> String {
        Vec::from_iter(pieces.iter().map(|&at| self.piece(at).name())).join(", ")
    }

    fn problems(&self) -> Vec<Problem> {
        let decisions = &self.record.decisions;
        let mut problems = Vec::new();
        for (at, decision) in decisions.iter().enumerate() {
            let is_last = decisions[at + 1..].iter().all(|later| later.library != decision.library);
            problems.extend(self.problem_of(decision, is_last));
        }
        problems.extend(self.own_class_hidden());
        problems.extend(xml::withheld(self.layout));
        problems
    }

    fn problem_of(&self, decision: &Decision, is_last: bool) -> Option<Problem> {
        let crossing = &decision.crossing;
        let (piece, why) = (self.piece(crossing.piece()), self.crossing(crossing));
        let problem = |kind, message: String, hint: &str| {
            Some(Problem { kind, message, hint: hint.to_owned() })
        };
        match &decision.verdict {
            Verdict::OneCopy { winner: Side::Plugin, moved, faults, .. } => {
                let with_copy = |side| {
                    let moved =
                        moved.iter().copied().filter(|&at| !self.piece(at).copies.is_empty());
                    self.names(&Vec::from_iter(moved.filter(|&at| self.layout.side_of(at) == side)))
                };
                let (new, old, faults) =
                    (with_copy(Side::Plugin), with_copy(Side::App), self.faults(faults));
                let message =
                    format!("the app gets {new} in place of its own {old}: {why}, and {faults}");
                problem(
                    ProblemKind::VersionReplaced,
                    message,
                    "test the app, or declare that version in it",
                )
            }
            Verdict::OneCopy { unreached: Some(fault), .. } if !shared::is_logging(piece.jar) => {
                let message = format!("{}, since it uses the app's copy: {why}", self.fault(fault));
                let hint = "no known call leads there, but reflection may; test the app";
                problem(ProblemKind::UnreachedBreak, message, hint)
            }
            Verdict::OneCopy { .. } => None,
            Verdict::Apart { .. } if self.is_kept(decision) => None,
            Verdict::Apart { .. } if !is_last || self.layout.agrees_on(crossing.class.class.id) => {
                None
            }
            Verdict::Apart { faults } => {
                let library = self.layout.world.library_of(crossing.piece());
                let (ours, theirs) = (self.names(&library.in_plugin), self.names(&library.in_app));
                let faults = self.faults(faults);
                if crossing.strength == Strength::Certain {
                    let message = format!(
                        "{why}, so {theirs} of the app and {ours} of the plugin must be one copy; but {faults}"
                    );
                    let hint = "choose versions that agree, or make that call in a wrapper module and isolate the module";
                    return problem(ProblemKind::NoCommonVersion, message, hint);
                }
                let message = format!(
                    "the plugin keeps {ours} apart from the app's {theirs}: {why}, but {faults}"
                );
                let hint = "objects of the one copy are strangers to the other; test the app";
                problem(ProblemKind::KeptApart, message, hint)
                    .filter(|_| self.is_worth_a_warning(crossing))
            }
        }
    }

    /// The user has decided, and the link check says whether that holds.
    fn is_kept(&self, decision: &Decision) -> bool {
        let world = self.layout.world;
        let kept = &world.request.settings.kept_jars;
        let mut origins =
            world.libraries[decision.library].in_plugin.iter().map(|&at| self.piece(at).origin);
        origins.any(|origin| matches!(origin, Origin::Plugin(jar) if kept.contains(&jar)))
    }

    /// A supertype matters only if some library of the app could test for it.
    fn is_worth_a_warning(&self, crossing: &Crossing) -> bool {
        let (world, piece) = (self.layout.world, self.piece(crossing.piece()));
        let is_stranger =
            |it: &Piece| matches!(it.origin, Origin::App(_)) && it.library != piece.library;
        match (crossing.strength, crossing.way) {
            (Strength::Possible, Way::Supertype) => world
                .pieces_where(is_stranger)
                .any(|(_, it)| it.jar.names_class(crossing.class.class.id)),
            (Strength::Possible, _) => false,
            (_, Way::Always) => !shared::is_bridged(piece.jar),
            _ => true,
        }
    }

    /// On a flat class path the app's patched copy of a library's class would win.
    fn own_class_hidden(&self) -> Option<Problem> {
        let world = self.layout.world;
        let own = world.pieces_where(|it| it.origin == Origin::Own).flat_map(|(_, it)| &it.classes);
        let mut winners = own.filter_map(|class| self.layout.find(Side::Plugin, class.id));
        let winner = winners.find(|&it| !self.layout.is_across(Side::Plugin, it))?;
        Some(Problem {
            kind: ProblemKind::OwnClassHidden,
            message: format!("the isolated library will use {}, not the app's own class of that name", self.located(winner)),
            hint: "put a patched class into the plugin: in `classes` of its table, or in a wrapper module".to_owned(),
        })
    }
}
