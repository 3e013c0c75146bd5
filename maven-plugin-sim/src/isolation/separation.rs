//! Resolves the app's graph and each isolated library's apart, so that neither picks a version for
//! the other. It takes rounds, since a sibling that moves to a plugin takes its own graph along.

use std::mem::take;

use pandora_boundary::family;
use pandora_project::contents::{Contents, Ready};
use pandora_project::coordinates::EVERYTHING;
use pandora_project::load::toml::isolate_file;
use pandora_project::origin::{Located, closest};
use pandora_project::plugin_model::{Keep, Patches, PluginModel};
use pandora_project::{AppModel, ArtifactKey, Coordinates, DependencyGraph, GraphName, Request};
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names};

use super::class_facts::ClassFacts;
use super::isolated::Isolated;
use super::jar_moves;
use crate::plugin_assembler::PluginAssembler;

pub struct Separation<'a> {
    pub model: &'a AppModel,
    pub maker: &'a PluginAssembler<'a>,
    pub facts: &'a ClassFacts<'a>,
}

/// The app, and the plugins that `isolate` takes out of it.
pub struct Separated {
    pub app: Contents,
    pub graph: DependencyGraph,
    pub plugins: Vec<Plugin>,
    pub isolated: Vec<Isolated>,
}

/// One plugin in the making.
struct Draft {
    model: PluginModel,
    /// What the user named, and the siblings that have joined it.
    roots: Vec<ArtifactKey>,
}

impl Separated {
    pub fn not_at_all(app: Contents, graph: DependencyGraph) -> Self {
        Self { app, graph, plugins: Vec::new(), isolated: Vec::new() }
    }
}

impl Separation<'_> {
    /// What the app and its modules ask to have isolated. `flat` are its jars when nothing is.
    pub fn requests(model: &AppModel, flat: &[Jar]) -> Result<Vec<PluginModel>> {
        if model.packaging.is_flat {
            return Ok(Vec::new());
        }
        let mut requests =
            Vec::from_iter(model.plugins.iter().filter(|it| it.isolate.is_some()).cloned());
        for jar in flat {
            for mut request in isolate_file::read(jar)? {
                let Some(library) =
                    request.isolated().filter(|it| !releases_in(flat, it).is_empty()).cloned()
                else {
                    continue;
                };
                // The library gets a plugin of its own. In the module's plugin it would get the
                // conflicting versions again.
                let is_of_module =
                    |it: &&mut PluginModel| it.isolated().is_some_and(|it| it.matches_jar(jar));
                for outer in requests.iter_mut().filter(is_of_module) {
                    outer.inputs.patches.exclude.push(library.to_string());
                }
                // The app has the last word on versions, since it must be able to patch them.
                request.yield_to(&model.for_every_plugin);
                match requests.iter_mut().find(|it| it.isolated() == Some(&library)) {
                    Some(known) => {
                        request.yield_to(&known.inputs.patches);
                        known.absorb(request);
                    }
                    None => {
                        request.name_apart_from(requests.iter().chain(&model.plugins));
                        requests.push(request);
                    }
                }
            }
        }
        Ok(requests)
    }

    pub fn of(&self, mut flat: Contents, requests: Vec<PluginModel>) -> Result<Separated> {
        let drafts = requests.into_iter().map(|request| self.draft(request, &flat.jars));
        let mut drafts = drafts.collect::<Result<Vec<_>>>()?;
        // A ready plugin is isolated already, so it stays the app's, whichever library brought it.
        let mut ready = take(&mut flat.ready);
        let mut round = 0;
        let mut separated = loop {
            let separated = self.resolve(&drafts, &ready, round)?;
            if !self.merge_one_family(&mut drafts, &separated)?
                && !self.gather_siblings(&mut drafts, &separated)?
            {
                break separated;
            }
            round += 1;
        };
        let mut more = take(&mut separated.app.ready);
        more.plugins.retain(|own| ready.plugins.iter().all(|it| it.name != own.name));
        ready.add(more);
        separated.app.ready = ready;

        let inputs = &self.model.inputs;
        let wanted =
            inputs.dependencies.iter().map(Coordinates::key).chain(self.model.keep.clone());
        let wanted = Vec::from_iter(wanted);
        let is_kept = |jar: &Jar| {
            jar.is_hosts || !self.is_listed(jar) || wanted.iter().any(|it| it.matches_jar(jar))
        };
        let Separated { app: Contents { classes, jars, .. }, plugins, isolated, .. } =
            &mut separated;
        for (plugin, isolated) in plugins.iter_mut().zip(isolated.iter_mut()) {
            if self.model.lists_jars {
                jar_moves::take_from_list(
                    (classes, jars),
                    (plugin, isolated),
                    &is_kept,
                    self.facts,
                )?;
            }
            jar_moves::join_spring(jars, (plugin, isolated), &flat.jars, self.facts)?;
        }
        jar_moves::lift_common(jars, (plugins, isolated), &flat.jars, self.facts)?;
        self.share_out_exports(&mut separated);
        Ok(separated)
    }

    fn is_listed(&self, jar: &Jar) -> bool {
        self.model.inputs.listed.jars.iter().any(|it| it.label == jar.label)
    }

    /// A request that lists nothing gets the library in the version that the app was compiled against.
    fn draft(&self, mut model: PluginModel, flat: &[Jar]) -> Result<Draft> {
        let root = model.isolate.clone().expect("each request isolates a library");
        model.exports.get_or_insert_default();
        let (inputs, app) = (&mut model.inputs, &self.model.inputs);
        if inputs.dependencies.is_empty() && inputs.listed.jars.is_empty() {
            inputs.dependencies = releases_in(flat, &root.value);
            // A starter may be of the type `pom`, which is on no class path.
            let is_starter = |it: &&Coordinates| root.value.matches(it) && it.kind != "jar";
            inputs.dependencies.extend(app.dependencies.iter().filter(is_starter).cloned());
            if inputs.dependencies.is_empty() {
                return Err(no_such_dependency(&root, flat));
            }
            // A list that is closed by `*:*` is the app's choice of versions, and not the library's.
            inputs
                .patches
                .exclude
                .extend(app.patches.exclude.iter().filter(|it| *it != EVERYTHING).cloned());
        }
        Ok(Draft { model, roots: vec![root.value] })
    }

    fn resolve(&self, drafts: &[Draft], ready: &Ready, round: u32) -> Result<Separated> {
        let app = &self.model.inputs;
        let roots = Vec::from_iter(drafts.iter().flat_map(|draft| &draft.roots));
        let mut rest = app.dependencies.clone();
        rest.retain(|dependency| !roots.iter().any(|root| root.matches(dependency)));
        let without = Patches {
            exclude: roots.iter().map(ToString::to_string).collect(),
            ..Patches::default()
        };
        let requests = drafts.iter().map(|draft| draft.model.request(self.maker.general));
        let requests =
            requests.chain([app.patches.with(&without).request(GraphName::AppApart, rest)]);
        let mut graphs = self
            .maker
            .resolver
            .require(&Vec::from_iter(requests.map(|it| Request { round, ..it })))?;
        for node in graphs.iter_mut().flat_map(|graph| &mut graph.nodes) {
            node.is_shipped &=
                !ready.carriers.iter().any(|jar| node.coordinates.key().matches_jar(jar));
        }
        let graph = graphs.remove(drafts.len());
        let mut separated = Separated::not_at_all(self.maker.contents_of_app(app, &graph)?, graph);
        for (draft, graph) in drafts.iter().zip(graphs) {
            let plugin = self.maker.assemble(&draft.model, &graph)?;
            separated.isolated.push(self.isolated(draft, &plugin, graph)?);
            separated.plugins.push(plugin);
        }
        Ok(separated)
    }

    fn isolated(&self, draft: &Draft, plugin: &Plugin, graph: DependencyGraph) -> Result<Isolated> {
        let model = &draft.model;
        let lacks =
            |library: &&ArtifactKey| !plugin.jars.iter().any(|jar| library.matches_jar(jar));
        let is_pom = |library: &ArtifactKey| {
            model.inputs.dependencies.iter().any(|it| library.matches(it) && it.kind == "pom")
        };
        let relocations = self.maker.relocations.borrow();
        let as_relocated = |root: &ArtifactKey| {
            let moved = relocations.iter().find(|(old, _)| root.matches(old));
            moved.filter(|_| lacks(&root)).map_or_else(|| root.clone(), |(_, new)| new.key())
        };
        let roots = Vec::from_iter(draft.roots.iter().map(as_relocated));
        let named = roots[..1].iter().filter(|root| !is_pom(root));
        let keep = Vec::from_iter(model.keep.iter().filter_map(Keep::library).cloned());
        if let Some(library) = named.chain(&keep).find(lacks) {
            let present = Vec::from_iter(plugin.jars.iter().map(Jar::config_name));
            let hint = match closest(&library.to_string(), present.iter().map(String::as_str)) {
                _ if !keep.contains(library) => {
                    "list it, with its version, in this plugin's `dependencies`".to_owned()
                }
                Some(near) => format!("did you mean {near}? If not, take it out of `keep`"),
                None => "take it out of `keep`".to_owned(),
            };
            let message = format!("the plugin {} has no jar of {library}", plugin.name);
            return Err(model.name.origin.error(&message, &hint));
        }
        let is_module = |it: &Coordinates| self.model.modules.contains(&it.key().to_string());
        let of_modules =
            graph.edges.iter().filter(|edge| edge.from.as_ref().is_some_and(is_module));
        let overrides = self.maker.general.overrides.iter().chain(&model.inputs.patches.overrides);
        let declared =
            of_modules.map(|edge| &edge.to).chain(overrides).chain(&model.inputs.dependencies);
        let listed = model.inputs.listed.jars.iter().map(Jar::config_name);
        Ok(Isolated {
            declared: declared.map(|it| it.key().to_string()).chain(listed).collect(),
            keeps_all: model.keep.contains(&Keep::All),
            plugin: plugin.name.clone(),
            roots: roots.iter().map(ToString::to_string).collect(),
            keep,
            graph,
            shared_exports: Vec::new(),
        })
    }

    /// The jars among `others` that belong with one of the isolated libraries.
    fn siblings<'j>(
        &self,
        at: usize,
        separated: &Separated,
        others: Vec<&'j Jar>,
    ) -> Result<Vec<&'j Jar>> {
        let jars = &separated.plugins[at].jars;
        let own = self.facts.of(jars)?;
        let isolated_jars =
            family::isolated_library(&own.all(), &separated.isolated[at].roots_in(jars));
        let found = family::siblings(
            &own.at(&isolated_jars),
            &self.facts.of(others.iter().copied())?.all(),
        );
        Ok(found.into_iter().map(|at| others[at]).collect())
    }

    /// Two lines that name members of one family make one plugin. Returns whether two were merged.
    fn merge_one_family(&self, drafts: &mut Vec<Draft>, separated: &Separated) -> Result<bool> {
        for (first, second) in
            (0..drafts.len()).flat_map(|it| (0..it).map(move |earlier| (earlier, it)))
        {
            for (one, other) in [(first, second), (second, first)] {
                let jars = &separated.plugins[other].jars;
                let roots =
                    separated.isolated[other].roots_in(jars).into_iter().map(|at| &jars[at]);
                if !self.siblings(one, separated, roots.collect())?.is_empty() {
                    let merged = drafts.remove(second);
                    drafts[first].model.absorb(merged.model);
                    drafts[first].roots.extend(merged.roots);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Makes the app's siblings of each library roots of its plugin. Returns whether there were any.
    fn gather_siblings(&self, drafts: &mut [Draft], separated: &Separated) -> Result<bool> {
        let mut taken = Vec::from_iter(drafts.iter().flat_map(|draft| draft.roots.clone()));
        let before = taken.len();
        for (at, draft) in drafts.iter_mut().enumerate() {
            // Listed files stay where they are here, and are moved as they are afterwards.
            let is_free =
                |jar: &&Jar| !self.is_listed(jar) && !taken.iter().any(|it| it.matches_jar(jar));
            let free = separated.app.jars.iter().filter(is_free).collect();
            for sibling in
                self.siblings(at, separated, free)?.into_iter().filter_map(Coordinates::of_jar)
            {
                if !taken.contains(&sibling.key()) {
                    draft.roots.push(sibling.key());
                    taken.push(sibling.key());
                }
                draft.model.inputs.dependencies.push(sibling);
            }
        }
        Ok(taken.len() > before)
    }

    /// A package in the goal's own `exportPackages` is for the app's isolated dependencies that hold it.
    fn share_out_exports(&self, separated: &mut Separated) {
        let written = &self.model.plugins;
        // With no `isolate` line, the setting is that of the goal `plugin`, from a shared parent.
        for rule in
            self.model.for_every_isolated.exported_packages.iter().filter(|_| !written.is_empty())
        {
            let mut is_used = false;
            for (plugin, isolated) in separated.plugins.iter_mut().zip(&mut separated.isolated) {
                let mut packages = plugin.jars.iter().flat_map(Jar::packages);
                if written.iter().any(|it| it.name.value == plugin.name)
                    && packages.any(|package| names::matches_package(&rule.value, package))
                {
                    plugin.exports.packages.push(rule.value.clone());
                    isolated.shared_exports.push(rule.clone());
                    is_used = true;
                }
            }
            if !is_used {
                let message = format!("no isolated dependency holds {}", rule.value);
                self.maker.log.warning(&rule.origin.error(&message, "").message);
            }
        }
    }
}

/// The coordinates of the jars that are this library, one for each classifier. A plain file is known
/// by its name, of which the shortest has no classifier after the version.
pub fn releases_in(jars: &[Jar], library: &ArtifactKey) -> Vec<Coordinates> {
    let mut releases = Vec::from_iter(jars.iter().filter_map(Coordinates::of_jar));
    releases.retain(|release| library.matches(release));
    let plain = jars.iter().filter(|jar| jar.coordinates.is_none()).map(Jar::library);
    let versions = plain.filter(|(name, _)| *name == library.artifact).filter_map(|(_, it)| it);
    let version = versions.min_by_key(|version| version.len());
    releases.extend(version.and_then(|it| Coordinates::parse(&format!("{library}:{it}")).ok()));
    releases
}

fn no_such_dependency(root: &Located<ArtifactKey>, flat: &[Jar]) -> Error {
    let (library, known) = (&root.value, Vec::from_iter(flat.iter().map(Jar::config_name)));
    let known = || known.iter().map(String::as_str);
    let same_name = known().find(|it| it.rsplit(':').next() == Some(&library.artifact));
    let hint = match same_name.or_else(|| closest(&library.to_string(), known())) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "name a library that the app depends on, directly or not".to_owned(),
    };
    root.origin
        .error(&format!("{library} is no dependency of the app, so it cannot be isolated"), &hint)
}
