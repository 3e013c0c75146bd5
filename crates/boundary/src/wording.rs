//! Turns the layout and the record of how it came about into a plan that people can read.

use pandora_sar::names;

use crate::breaks::{Break, BreakKind};
use crate::crossing::{Crossing, Way};
use crate::exports::Need;
use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::plan::{AppJar, AppPlace, Plan, PluginJar, PluginPlace};
use crate::record::{Decision, Outcome, Record};
use crate::world::{JarPart, Origin, PlacedClass, World};
use crate::{app_wide, one_copy};

/// Without its problems.
pub fn plan(layout: &Layout, record: &Record) -> Plan {
    let words = Words { layout, record };
    let mut plan = Plan { imported_packages: words.shared_patterns(), ..Plan::default() };
    for (at, part) in layout.world.parts.iter().enumerate() {
        match part.origin {
            Origin::Plugin(jar) if !part.is_merged_in => words.place_plugin_jar(at, jar, &mut plan),
            Origin::App(_) => plan.app.push(words.app_jar(at)),
            _ => {}
        }
    }
    plan
}

pub fn fault(world: &World, fault: &Break) -> String {
    let verb = match fault.kind {
        BreakKind::Lacking => "cannot link to",
        BreakKind::Unimplemented => "does not implement",
    };
    format!("{} {verb} {}", located(world, fault.user), member(world, fault.target, fault.member))
}

fn member(world: &World, placed: PlacedClass, member: Option<Id>) -> String {
    match placed.part.zip(member) {
        Some((at, key)) => world.parts[at].jar.member_name(placed.class, key),
        None => placed.class.dotted(),
    }
}

fn located(world: &World, placed: PlacedClass) -> String {
    match placed.part.map(|at| &world.parts[at]).filter(|it| it.origin != Origin::Own) {
        Some(part) => format!("{} of {}", placed.class.dotted(), part.name()),
        None => placed.class.dotted(),
    }
}

pub struct Words<'s, 'w> {
    pub layout: &'s Layout<'w>,
    pub record: &'s Record<'w>,
}

impl<'w> Words<'_, 'w> {
    fn part(&self, at: usize) -> &'w JarPart<'w> {
        &self.layout.world.parts[at]
    }

    /// As imports they also hold for an add-on in those packages that the app gets later.
    fn shared_patterns(&self) -> Vec<String> {
        let layout = self.layout;
        let patterns =
            [app_wide::SPRING].into_iter().chain(app_wide::LOGGING.iter().map(|it| it.packages));
        let is_shared = |pattern: &&str| {
            let holds = |it: &JarPart| {
                it.is_plugins() && it.packages.iter().any(|it| names::matches_package(pattern, it))
            };
            let seen =
                Vec::from_iter(layout.world.parts_where(holds).map(|(at, _)| layout.seen[at]));
            !seen.is_empty() && seen.iter().all(|&it| it == Seen::Never)
        };
        patterns.filter(is_shared).map(str::to_owned).collect()
    }

    fn place_plugin_jar(&self, main: usize, jar: usize, plan: &mut Plan) {
        let layout = self.layout;
        let parts = Vec::from_iter(layout.world.parts_where(|it| it.origin == Origin::Plugin(jar)));
        let place = match layout.seen[main] {
            Seen::ByBoth => PluginPlace::Exported,
            _ if parts.iter().all(|(at, _)| layout.seen[*at] == Seen::Never) => {
                PluginPlace::Dropped
            }
            _ => PluginPlace::Private,
        };
        let mut reason = self.reason(main).unwrap_or_else(|| "only the plugin uses it".to_owned());
        for &(at, part) in parts.iter().filter(|_| place != PluginPlace::Dropped) {
            let packages = || part.packages.iter().map(|folder| folder.replace('/', "."));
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
            if let Some(own) = self.reason(at).filter(|_| part.is_merged_in) {
                reason += &format!("; as for its copy of {}: {own}", self.names(&part.copies));
            }
            if layout.seen[at] == Seen::AtHome && !part.copies.is_empty() {
                let api = app_wide::backend_of(part.jar).or(app_wide::api_in(part.jar));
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
        let (part, request) = (self.part(at), &self.layout.world.request);
        if let Origin::Plugin(jar) = part.origin {
            if part.is_isolated_library {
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
                self.layout.seen[at] == Seen::AtHome && part.packages.iter().any(|it| matches(it))
            };
            if is_among(&request.settings.imported_packages) {
                return Some(
                    "the config imports packages of it, so the app's copies are used".to_owned(),
                );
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
        if self.record.shared.contains(&part.library) && !part.copies.is_empty() {
            return Some("both sides have this version, so both use the app's copy".to_owned());
        }
        let mut decisions = self.record.decisions.iter().rev();
        let moved = decisions.clone().find_map(|it| match &it.outcome {
            Outcome::OneCopy { winner, moved, .. } if moved.contains(&at) => Some((it, winner)),
            _ => None,
        });
        if let Some((decision, winner)) = moved {
            let whose = if *winner == Side::App { "app's" } else { "plugin's" };
            let crossing = self.crossing(&decision.crossing);
            return Some(format!("both sides use the {whose} copy, because {crossing}"));
        }
        let library = self.layout.world.library_of(at);
        let reason = match decisions.find(|it| it.library == part.library) {
            _ if self.layout.seen[at] == Seen::AtHome
                && !part.is_plugins()
                && !library.is_contested() =>
            {
                return Some(
                    "it extends a library that the plugin has its own version of".to_owned(),
                );
            }
            _ if !library.is_contested() => return None,
            // Such a jar is no copy, and is placed with its family.
            _ if part.copies.is_empty() && self.record.shared.contains(&part.library) => {
                return None;
            }
            Some(decision @ Decision { outcome: Outcome::Apart { .. }, .. }) => {
                format!("{}, but {}", self.crossing(&decision.crossing), self.faults(decision))
            }
            _ => "no type of it crosses".to_owned(),
        };
        Some(format!("each side keeps its own version: {reason}"))
    }

    fn need(&self, need: &Need) -> String {
        match need {
            Need::NamedBy(user, class) => {
                format!("{} names {}", located(self.layout.world, *user), class.class.dotted())
            }
            Need::Spelt(class) => {
                format!("a string or file of the app names {}", class.class.dotted())
            }
            Need::Provides(interface) => format!("it provides {interface}"),
            Need::LoadedBy(other) => {
                format!("{} may load its classes by name", self.part(*other).name())
            }
            Need::ImportedByOthers => "another plugin imports it".to_owned(),
            Need::Generates => "the classes that it generates may name it".to_owned(),
            Need::Files => "it holds only files, which any code may read".to_owned(),
            Need::Family(other) => format!("it goes with {}", self.part(*other).name()),
        }
    }

    pub fn crossing(&self, crossing: &Crossing) -> String {
        let world = self.layout.world;
        let (class, user) = (crossing.class.class.dotted(), located(world, crossing.user));
        let through =
            crossing.through.map(|(placed, key)| member(world, placed, key)).unwrap_or_default();
        let jar = crossing.user.part.map_or("", |at| self.part(at).name());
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
            Way::AddOn => format!("{jar} is an add-on of that library"),
            Way::SameVersion => format!("both sides have {jar}"),
            Way::Always if self.part(crossing.part()).jar.identity.is_own => {
                format!("{jar} is one of the app's own modules")
            }
            Way::Always => "the app and the plugin have one log and one Spring".to_owned(),
        }
    }

    /// Why the copies that were not taken could not serve both sides.
    pub fn faults(&self, decision: &Decision) -> String {
        let world = self.layout.world;
        let library = &world.libraries[decision.library];
        let with = |side: Side, whose: &str| {
            let (_, found) = decision.faults.iter().find(|(winner, _)| *winner == side)?;
            Some(format!("with the {whose} copy, {}", fault(world, found)))
        };
        let is_tested =
            library.in_plugin.iter().any(|&at| one_copy::objects_to_apps_version(world, at));
        let of_app = with(Side::App, "app's").unwrap_or_else(|| match is_tested {
            true => "the app's version would fail a version check at run time".to_owned(),
            false => {
                "the app's copy would pass the plugin a type that it keeps for itself".to_owned()
            }
        });
        let contested = library.in_app.iter().filter(|&&at| !self.part(at).copies.is_empty());
        let barrier = contested.filter_map(|&at| one_copy::barrier(world, at)).next();
        let barrier = barrier.filter(|_| decision.crossing.requires_one_copy(world));
        match with(Side::Plugin, "plugin's").or(barrier) {
            Some(of_plugin) if matches!(decision.outcome, Outcome::Apart { .. }) => {
                format!("{of_app}; and {of_plugin}")
            }
            _ => of_app,
        }
    }

    pub fn names(&self, parts: &[usize]) -> String {
        Vec::from_iter(parts.iter().map(|&at| self.part(at).name())).join(", ")
    }
}
