//! Makes a plan for each isolated library, and writes it into the app and the plugin.

use std::collections::BTreeMap;

use pandora_boundary::{
    AppPlace, Plan, PluginPlace, Problem, ProblemKind, Request, Settings, family,
};
use pandora_check::Subject;
use pandora_project::edit::{self, BuildChange};
use pandora_project::{AppModel, Coordinates, JarCache, Log};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result};

use super::build_versions::{self, Difference};
use super::class_facts::{ClassFacts, InJdk};
use super::class_patches::Patching;
use super::isolated::Isolated;
use super::{exclusions, summary};
use crate::log_bridge;

pub struct Planner<'a> {
    pub facts: &'a ClassFacts<'a>,
    pub model: &'a AppModel,
    pub jars: &'a JarCache,
    /// The app's jars when nothing is isolated.
    pub flat: &'a [Jar],
    pub tests: Option<Tests<'a>>,
    pub log: &'a dyn Log,
}

/// What only tests have. It may get more exported, and changes no version.
pub struct Tests<'a> {
    pub classes: &'a Tree,
    pub jars: Vec<Jar>,
}

/// The app and all its active plugins, as the plans so far have left them.
#[derive(Clone)]
struct Draft {
    app: App,
    plugins: Vec<Plugin>,
    problems: Vec<Problem>,
    /// By plugin.
    differences: BTreeMap<String, Vec<Difference>>,
}

impl Planner<'_> {
    pub fn draw(
        &self,
        app: &mut App,
        plugins: &mut Vec<Plugin>,
        isolated: &[Isolated],
    ) -> Result<()> {
        let start = Draft {
            app: app.clone(),
            plugins: plugins.clone(),
            problems: Vec::new(),
            differences: BTreeMap::new(),
        };
        let mut order = Vec::from_iter(isolated);
        // An earlier plugin's export is fixed for the later ones, so one that it does not suit goes first.
        let mut retries = order.len() - 1;
        let mut draft = loop {
            match self.in_order(start.clone(), &order)? {
                Ok(draft) => break draft,
                Err((failed, _)) if failed > 0 && retries > 0 => order[..=failed].rotate_right(1),
                Err((_, error)) => return Err(error),
            }
            retries -= 1;
        };
        for isolated in isolated {
            let at = index_of(&draft.plugins, isolated);
            let plugin = &mut draft.plugins[at];
            if !plugin.jars.iter().any(|jar| !jar.packages().is_empty()) {
                return Err(Error::new(
                    format!(
                        "{} brings no classes but those that the app must keep",
                        isolated.roots[0]
                    ),
                    "isolate the library that needs another version, in place of its starter",
                ));
            }
            Patching { modules: &self.model.modules, flat: self.flat }.apply(
                &mut draft.app,
                plugin,
                isolated,
            )?;
            log_bridge::add_to(plugin)?;
            let differences = &draft.differences[&isolated.plugin];
            summary::add_reasons(plugin, differences);
            summary::lines(plugin, isolated, &draft.app.jars, differences)
                .iter()
                .for_each(|it| self.log.note(it));
            let managed = &self.model.versions.managed;
            summary::undone_pins(plugin, differences, managed)
                .iter()
                .for_each(|it| self.log.warning(it));
        }
        for problem in &draft.problems {
            let message = format!("{}\n  hint: {}", problem.message, problem.hint);
            match problem.kind {
                ProblemKind::MayBeIgnored | ProblemKind::ProviderWithheld => {
                    self.log.loss(&message)
                }
                _ => self.log.warning(&message),
            }
        }
        let subject = Subject::as_built(&draft.app, &draft.plugins);
        exclusions::check(subject, isolated, self.jars, &self.facts.jdk)?;
        (*app, *plugins) = (draft.app, draft.plugins);
        Ok(())
    }

    /// The inner error is the position of the library that has no plan, and why.
    fn in_order(
        &self,
        mut draft: Draft,
        order: &[&Isolated],
    ) -> Result<std::result::Result<Draft, (usize, Error)>> {
        let configured = draft.plugins.clone();
        // Until its turn, a plugin shows the others its library and nothing else.
        for isolated in order {
            let at = index_of(&draft.plugins, isolated);
            let plugin = &mut draft.plugins[at];
            let isolated_jars = family::isolated_library(
                &self.facts.of(&plugin.jars)?.all(),
                &isolated.roots_in(&plugin.jars),
            );
            plugin
                .exports
                .jars
                .extend(isolated_jars.into_iter().map(|at| plugin.jars[at].name.clone()));
            plugin.imports.open = true;
        }
        for (position, isolated) in order.iter().enumerate() {
            let at = index_of(&draft.plugins, isolated);
            draft.plugins[at] = configured[at].clone();
            let in_app = draft.seen_by_app(at);
            let differences = build_versions::apply(
                (&mut draft.plugins[at], isolated),
                &in_app,
                self.flat,
                self.facts,
            )?;
            let pins = Vec::from_iter(differences.iter().filter(|it| {
                let name = it.asked.config_name();
                it.obstacle.is_some()
                    && !isolated.roots.contains(&name)
                    && self.model.versions.is_pinned(&name, it.is_build_newer)
            }));
            let plan = loop {
                let (plan, plugin) = (self.plan(&draft, at, isolated)?, &draft.plugins[at]);
                let placed = plugin.jars.iter().zip(&plan.plugin);
                let exported = placed.filter(|(_, it)| it.place == PluginPlace::Exported);
                let exported = Vec::from_iter(exported.map(|(jar, _)| jar));
                if !build_versions::restore_pins(
                    &mut draft.app.jars,
                    (plugin, &exported),
                    &pins,
                    self.flat,
                    self.facts,
                )? {
                    break plan;
                }
            };
            draft.differences.insert(isolated.plugin.clone(), differences);
            if let Some(error) =
                plan.problems.iter().find(|it| it.kind == ProblemKind::NoCommonVersion)
            {
                return Ok(Err((position, self.refusal(error, &draft.plugins[at], isolated))));
            }
            draft.carry_out(&plan, at);
        }
        Ok(Ok(draft))
    }

    fn refusal(&self, problem: &Problem, plugin: &Plugin, isolated: &Isolated) -> Error {
        let jars =
            problem.to_declare.iter().filter_map(|&at| Coordinates::of_jar(&plugin.jars[at]));
        let changes = Vec::from_iter(jars.map(BuildChange::SetVersion));
        let words = "with the plugin's version, no link fails in the code that the check reaches.\n\
                 Declare that version in the app, and test the app";
        let hint = match changes.is_empty() {
            true => problem.hint.clone(),
            false => format!(
                "{}\nor {}",
                edit::advice(words, &changes, self.model.file.syntax),
                problem.hint
            ),
        };
        Error::new(format!("cannot isolate {}: {}", isolated.roots[0], problem.message), hint)
    }

    fn plan(&self, draft: &Draft, at: usize, isolated: &Isolated) -> Result<Plan> {
        let (facts, plugin) = (self.facts, &draft.plugins[at]);
        let is_exported = |jar: &usize| plugin.exports.jars.contains(&plugin.jars[*jar].name);
        let strict = draft.plugins.iter().filter(|it| it.name != plugin.name && !it.imports.open);
        let is_declared =
            |at: &usize| self.model.versions.declared.contains(&draft.app.jars[*at].config_name());
        let settings = Settings {
            imported_packages: plugin.imports.packages.clone(),
            exported_packages: plugin.exports.packages.clone(),
            exported_jars: (0..plugin.jars.len()).filter(is_exported).collect(),
            kept_jars: isolated.kept_in(&plugin.jars),
            keeps_all: isolated.keeps_all,
            declared_jars: (0..draft.app.jars.len()).filter(is_declared).collect(),
            imported_by_others: strict.flat_map(|it| it.imports.packages.clone()).collect(),
        };
        let own = facts.of_folder(&draft.app.classes);
        let test_classes = self.tests.as_ref().map(|tests| facts.of_folder(tests.classes));
        let (app, others) = (facts.of(&draft.app.jars)?, facts.of(draft.shown_by_others(at))?);
        let (for_tests, in_plugin) =
            (facts.of(self.tests.iter().flat_map(|it| &it.jars))?, facts.of(&plugin.jars)?);
        let request = Request {
            own: &[&own],
            app: &app.all(),
            others: &others.all(),
            for_tests: &Vec::from_iter(test_classes.iter().chain(for_tests.all())),
            plugin: &in_plugin.all(),
            roots: &isolated.roots_in(&plugin.jars),
            settings: &settings,
            version_tests: &pandora_check::version_tests(),
            jdk: &InJdk(&facts.jdk),
        };
        pandora_boundary::plan(&request, &|plan, entry_points| {
            let mut trial = draft.clone();
            trial.carry_out(plan, at);
            let subject = Subject::as_built(&trial.app, &trial.plugins);
            pandora_check::failing_classes(
                Subject { extra_roots: entry_points, ..subject },
                &facts.jdk,
            )
        })
    }
}

impl Draft {
    /// The jars of which other plugins export most, and so stand for a library on the app's side.
    fn shown_by_others(&self, except: usize) -> Vec<&Jar> {
        let others = self.plugins.iter().enumerate().filter(|(at, _)| *at != except);
        let mut shown = Vec::new();
        for (_, plugin) in others {
            shown.extend(plugin.jars.iter().filter(|jar| {
                let packages = jar.packages().iter();
                let exported = packages.filter(|it| plugin.exports.touches_package(jar, it));
                2 * exported.count() > jar.packages().len()
            }));
        }
        shown
    }

    fn seen_by_app(&self, except: usize) -> Vec<Jar> {
        self.app.jars.iter().chain(self.shown_by_others(except)).cloned().collect()
    }

    fn carry_out(&mut self, plan: &Plan, at: usize) {
        let theirs = self.seen_by_app(at);
        let plugin = &mut self.plugins[at];
        for (jar, planned) in theirs.iter().zip(&plan.app) {
            let file = jar.file_name().to_owned();
            plugin.reasons.extend(planned.reason.clone().map(|reason| (file.clone(), reason)));
            plugin.imports.hidden_jars.extend((planned.place == AppPlace::Hidden).then_some(file));
        }
        let mut places = plan.app.iter().map(|planned| planned.place);
        self.app.jars.retain(|_| places.next() != Some(AppPlace::Replaced));

        for (jar, planned) in std::mem::take(&mut plugin.jars).into_iter().zip(&plan.plugin) {
            plugin.reasons.insert(jar.file_name().to_owned(), planned.reason.clone());
            if planned.place == PluginPlace::Exported {
                add_new(&mut plugin.exports.jars, std::slice::from_ref(&jar.name));
            }
            plugin.jars.extend((planned.place != PluginPlace::Dropped).then_some(jar));
        }
        plugin.imports.open = true;
        add_new(&mut plugin.imports.packages, &plan.imported_packages);
        add_new(&mut plugin.imports.hidden_resources, &plan.hidden_resources);
        add_new(&mut plugin.exports.packages, &plan.exported_packages);
        add_new(&mut plugin.exports.except, &plan.excepted_packages);
        self.problems.extend(plan.problems.iter().cloned());
    }
}

fn index_of(plugins: &[Plugin], isolated: &Isolated) -> usize {
    let found = plugins.iter().position(|plugin| plugin.name == isolated.plugin);
    found.expect("a plugin that the app defines is always active")
}

fn add_new(list: &mut Vec<String>, values: &[String]) {
    for value in values {
        if !list.contains(value) {
            list.push(value.clone());
        }
    }
}
