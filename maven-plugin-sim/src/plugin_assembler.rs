//! Makes a plugin from its model and its resolved graph, and patches ready ones.

use std::cell::RefCell;

use pandora_project::contents::Contents;
use pandora_project::graph::Node;
use pandora_project::origin::values;
use pandora_project::plugin_model::{Inputs, Patches, PluginModel};
use pandora_project::{Coordinates, DependencyGraph, GraphName, JarCache, Log, Request, Resolver};
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::ClassPath;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names, output};

use crate::{bundles, exports, log_bridge, named, patches, relocation};

pub struct PluginAssembler<'a> {
    /// The patches for every plugin.
    pub general: &'a Patches,
    /// Names the build file.
    pub label: String,
    pub resolver: &'a dyn Resolver,
    pub jars: &'a JarCache,
    pub log: &'a dyn Log,
    /// Each artifact that was answered with another so far, and that one.
    pub relocations: RefCell<Vec<(Coordinates, Coordinates)>>,
}

impl PluginAssembler<'_> {
    /// Each with the graph that its loader has resolved.
    pub fn assemble_all<'m>(
        &self,
        models: impl Iterator<Item = &'m PluginModel>,
    ) -> Result<Vec<Plugin>> {
        models.map(|model| self.assemble(model, &model.inputs.graph)).collect()
    }

    pub fn assemble(&self, model: &PluginModel, graph: &DependencyGraph) -> Result<Plugin> {
        let model = &self.relocated(model, graph)?;
        let name = &model.name.value;
        let Contents { classes, mut jars, ready } = model.inputs.contents_with(graph, self.jars)?;
        if let Some(nested) = ready.plugins.first() {
            let file = &nested.source.origin;
            return Err(model.name.origin.error(
                &format!("{file} is a plugin, so it cannot go inside the plugin {name}"),
                "list it under [app], or copy it into a sar's plugins/",
            ));
        }
        if !classes.files.is_empty() {
            let file = format!("{name}-classes.jar");
            jars.insert(
                0,
                Jar::new(&file, output::zip_in_memory(&classes)?, &file).placed_among(&jars),
            );
        }
        let all_from_maven = jars.iter().all(|jar| jar.coordinates.is_some());
        let jars = bundles::with_embedded(jars)?;
        let first = model.inputs.dependencies.first();
        if let (None, Some(first), false) = (&model.exports, first, all_from_maven) {
            self.log.warning(&format!(
                "the plugin {name} has no `export`\n  \
                 So it exports its dependencies, such as {}, and hides its own jars.\n  \
                 hint: for the reverse, add export.jars = [{:?}]",
                first.artifact, jars[0].name
            ));
        }
        let resolved = first.and_then(|first| {
            graph.shipped().find(|it| it.code().is_some() && it.coordinates.same_artifact(first))
        });
        let implied = resolved.map(|node| &node.coordinates).or(first).map(|it| it.version.clone());
        let plugin = Plugin {
            name: name.clone(),
            version: model.version.clone().or(implied).unwrap_or_else(|| "0".to_owned()),
            exports: exports::of(model, &jars)?,
            jars,
            imports: model.imports.clone(),
            requires: values(&model.requires),
            ranges: model.ranges.clone(),
            activator: model.activator.as_ref().map(|activator| activator.value.clone()),
            priority: model.priority,
            private: model.private,
            always: model.always,
            redirect: model.redirect,
            jvm: model.jvm.clone(),
            source: Tree::new(&self.label).into(),
            ..Plugin::default()
        };
        let mut plugin = self.patched(plugin, &model.inputs.patches)?;
        plugin.check_has_jars()?;
        if model.isolate.is_none() {
            log_bridge::add_to(&mut plugin)?;
        }
        if let Some(activator) = model.activator.as_ref().filter(|_| model.requires.is_empty()) {
            let own = ClassPath::new(None, &plugin.jars, NEWEST_JAVA)?;
            if own.first(&names::class_file(&activator.value)).is_none() {
                return Err(named::missing_class(activator, &format!("the plugin {name}"), &own));
            }
        }
        Ok(plugin)
    }

    pub fn add_ready(
        &self,
        ready: impl IntoIterator<Item = Plugin>,
        plugins: &mut Vec<Plugin>,
    ) -> Result<()> {
        for plugin in ready {
            if let Some(twin) = plugins.iter().find(|other| other.name == plugin.name) {
                let (one, other) = (&twin.source.origin, &plugin.source.origin);
                let message = format!("{one} and {other} both give the plugin {}", plugin.name);
                return Err(Error::new(message, "remove one"));
            }
            plugins.push(self.patched(plugin, &Patches::default())?);
        }
        Ok(())
    }

    pub fn patched(&self, mut plugin: Plugin, own: &Patches) -> Result<Plugin> {
        let fetch =
            |wanted: &[_]| self.replacements(GraphName::Plugin(plugin.name.clone()), wanted);
        let patches = self.general.with(own);
        patches::apply(&patches, (&mut plugin.jars, &mut plugin.exports.jars), self.jars, &fetch)?;
        Ok(plugin)
    }

    /// With the app's own patches applied to its listed jars too.
    pub fn contents_of_app(&self, inputs: &Inputs, graph: &DependencyGraph) -> Result<Contents> {
        let mut contents = inputs.contents_with(graph, self.jars)?;
        let fetch = |wanted: &[_]| self.replacements(GraphName::App, wanted);
        patches::apply(&inputs.patches, (&mut contents.jars, &mut Vec::new()), self.jars, &fetch)?;
        Ok(contents)
    }

    fn replacements(&self, owner: GraphName, wanted: &[Coordinates]) -> Result<Vec<Jar>> {
        let request = Request::files(GraphName::Overrides(owner.into()), wanted.to_vec());
        let graph = self.resolver.require(&[request])?.remove(0);
        let open = |node: &Node| {
            let no_file = || Error::plain(format!("Maven gave no file for {}", node.coordinates));
            self.jars.open(node.path.as_ref().ok_or_else(no_file)?, &node.coordinates)
        };
        self.follow_relocations(wanted, &graph)?.into_iter().map(open).collect()
    }

    /// For each artifact that was asked for alone, what the answer has: itself, or its new name.
    fn follow_relocations<'g>(
        &self,
        asked: &[Coordinates],
        answer: &'g DependencyGraph,
    ) -> Result<Vec<&'g Node>> {
        let given = Vec::from_iter(answer.nodes.iter().map(|it| it.coordinates.clone()));
        let places = relocation::places_in(&given, asked)?;
        let pairs = asked.iter().cloned().zip(places.iter().map(|at| given[*at].clone()));
        self.relocations.borrow_mut().extend(pairs.filter(|(old, new)| !old.same_artifact(new)));
        Ok(places.into_iter().map(|at| &answer.nodes[at]).collect())
    }

    /// The model, with each relocated dependency under the name that its graph has it by.
    fn relocated(&self, model: &PluginModel, graph: &DependencyGraph) -> Result<PluginModel> {
        let mut model = model.clone();
        let patches = self.general.with(&model.inputs.patches);
        let is_missing = |it: &&mut Coordinates| {
            // An isolated library has its name from the app's graph, so only an override moves it.
            let may_move = model.isolate.is_none() || patches.override_of(it).is_some();
            let is_present = graph.shipped().any(|present| present.coordinates.same_artifact(it));
            may_move && it.is_on_class_path() && !is_present
        };
        let missing = Vec::from_iter(model.inputs.dependencies.iter_mut().filter(is_missing));
        let as_asked =
            |it: &&mut Coordinates| it.with_version(&patches.override_of(it).unwrap_or(it).version);
        let asked = Vec::from_iter(missing.iter().map(as_asked));
        let request = Request::files(GraphName::Relocated(model.name.value.clone()), asked.clone());
        let answer = self.resolver.require(&[request])?.remove(0);
        if !answer.nodes.is_empty() {
            for (old, new) in missing.into_iter().zip(self.follow_relocations(&asked, &answer)?) {
                *old = new.coordinates.clone();
            }
        }
        Ok(model)
    }
}
