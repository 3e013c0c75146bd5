//! Resolves the app's graph and each isolated library's apart, so that neither picks a version for
//! the other. It takes rounds, since a sibling that moves to a plugin takes its own graph along.

use std::mem::take;

use pandora_boundary::family;
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result};

use super::{Project, table_of};
use crate::config::{AppConfig, EVERYTHING, ExportConfig, Patches, PluginConfig};
use crate::coordinates::Coordinates;
use crate::inputs::Loaded;
use crate::isolation::{self, Facts, Isolated};
use crate::lock::Request;
use crate::toml_reader::{Spanned, closest, values};
use crate::travel;

/// The name of the app's graph without what is isolated.
pub const APART: &str = "app:apart";

/// The app, and the plugins that `isolate` takes out of it, before their boundaries are drawn.
pub struct Apart {
    pub app: Loaded,
    pub plugins: Vec<Plugin>,
    pub isolated: Vec<Isolated>,
}

/// One plugin in the making.
struct Wish {
    config: PluginConfig,
    /// `group:artifact` of what the user named, and of the siblings that have joined it.
    roots: Vec<String>,
}

/// The ready plugins and the container of the flat graph.
struct Ready {
    /// `group:artifact` of the jars that they came in.
    artifacts: Vec<String>,
    plugins: Vec<Plugin>,
    carried: Vec<String>,
    container: Option<Tree>,
}

impl Ready {
    fn taken_from(flat: &mut Loaded) -> Self {
        Self {
            artifacts: take(&mut flat.sar_parts),
            plugins: take(&mut flat.plugins),
            carried: take(&mut flat.carried),
            container: flat.container.take(),
        }
    }

    /// They go first, and replace the app's own copies, such as a plugin that it lists as a file.
    fn give_to(self, app: &mut Loaded) {
        app.plugins.retain(|own| self.plugins.iter().all(|it| it.name != own.name));
        app.plugins.splice(0..0, self.plugins);
        app.carried.extend(self.carried);
        app.container = self.container.or(app.container.take());
    }
}

impl Project<'_> {
    /// What the config and the app's modules ask to have isolated.
    pub(super) fn wishes(&self, flat: &[Jar]) -> Result<Vec<PluginConfig>> {
        let own = self.config.plugins.iter().filter(|plugin| plugin.isolate.is_some());
        let mut wishes = Vec::from_iter(own.cloned());
        for jar in flat {
            for mut wish in travel::read(jar)? {
                if flat.iter().all(|it| it.config_name() != wish.isolates()) {
                    continue;
                }
                // Inside the plugin of that module, it would meet the very versions that it flees.
                for outer in wishes.iter_mut().filter(|it| it.isolates() == jar.config_name()) {
                    outer.inputs.patches.exclude.push(wish.isolates().to_owned());
                }
                // The app has the last word on versions, since it must be able to patch them.
                wish.yield_to(&self.config.patches);
                match wishes.iter_mut().find(|it| it.isolates() == wish.isolates()) {
                    Some(known) => {
                        wish.yield_to(&known.inputs.patches);
                        known.absorb(wish);
                    }
                    None => {
                        wish.name_apart_from(wishes.iter().chain(&self.config.plugins));
                        wishes.push(wish);
                    }
                }
            }
        }
        Ok(wishes)
    }

    pub(super) fn apart(
        &mut self,
        app: &AppConfig,
        mut flat: Loaded,
        wishes: Vec<PluginConfig>,
        facts: &Facts,
    ) -> Result<Apart> {
        let flat_jars = flat.jars.clone();
        let is_as_released =
            self.resolver.is_frozen_without(APART) && wishes.iter().all(|it| !it.inputs.is_empty());
        let mut wishes = wishes
            .into_iter()
            .map(|it| self.rooted(it, app, &flat_jars))
            .collect::<Result<Vec<_>>>()?;
        // A ready plugin is isolated already, so it stays the app's, whichever library brought it.
        let ready = Ready::taken_from(&mut flat);
        let mut apart = match is_as_released {
            // An older lock has the flat graph alone, and --locked allows no other.
            true => self.round(app, Some(flat), &wishes, &ready, 0)?,
            false => self.until_whole(app, &mut wishes, &ready, facts)?,
        };
        ready.give_to(&mut apart.app);
        let declared = Vec::from_iter(app.inputs.dependencies.iter().map(|it| it.value.key()));
        let listed = self.reader.load_jars(&app.inputs.jars)?.jars;
        let is_kept = |jar: &Jar| {
            let is_listed = is_as_released || listed.iter().any(|it| it.label == jar.label);
            !is_listed
                || app.keep.contains(&jar.config_name())
                || declared.contains(&jar.config_name())
        };
        let Apart { app: Loaded { classes, jars, .. }, plugins, isolated } = &mut apart;
        for (plugin, isolated) in plugins.iter_mut().zip(isolated) {
            if is_as_released || !listed.is_empty() {
                isolation::take_from_list((classes, jars), (plugin, isolated), &is_kept, facts)?;
            }
            isolation::join_spring(jars, (plugin, isolated), &flat_jars, facts)?;
        }
        Ok(apart)
    }

    /// A table that lists nothing gets the library in the version that the app was compiled against.
    fn rooted(&self, mut config: PluginConfig, app: &AppConfig, flat: &[Jar]) -> Result<Wish> {
        let root = config.isolate.clone().expect("only such tables are wishes");
        config.exports.get_or_insert_with(ExportConfig::default);
        if config.inputs.dependencies.is_empty() && config.inputs.jars.is_empty() {
            let found = flat.iter().filter_map(|jar| coordinates_of(jar, &root.value));
            let mut found = Vec::from_iter(found);
            // A starter may be of the type `pom`, which is on no class path.
            let declared = values(&app.inputs.dependencies).into_iter();
            found.extend(declared.filter(|it| it.key() == root.value && it.kind != "jar"));
            if found.is_empty() {
                return Err(self.no_such_dependency(&root, flat));
            }
            let span = &root.span;
            let spanned = found.into_iter().map(|value| Spanned { value, span: span.clone() });
            config.inputs.dependencies.extend(spanned);
            // A list that is closed by `*:*` is the app's choice of versions, and not the library's.
            let excluded = app.inputs.patches.exclude.iter().filter(|it| *it != EVERYTHING);
            config.inputs.patches.exclude.extend(excluded.cloned());
        }
        Ok(Wish { config, roots: vec![root.value] })
    }

    fn no_such_dependency(&self, root: &Spanned<String>, flat: &[Jar]) -> Error {
        let known = Vec::from_iter(flat.iter().map(Jar::config_name));
        let artifact = root.value.rsplit(':').next();
        let same_name =
            known.iter().find(|it| it.rsplit(':').next() == artifact).map(String::as_str);
        let hint =
            match same_name.or_else(|| closest(&root.value, known.iter().map(String::as_str))) {
                Some(meant) => format!("did you mean {meant}?"),
                None => "name a library that the app depends on, directly or not".to_owned(),
            };
        let message =
            format!("{} is no dependency of the app, so it cannot be isolated", root.value);
        self.config.error(&root.span, &message, &hint)
    }

    fn until_whole(
        &mut self,
        app: &AppConfig,
        wishes: &mut Vec<Wish>,
        ready: &Ready,
        facts: &Facts,
    ) -> Result<Apart> {
        let mut round = 0;
        loop {
            let apart = self.round(app, None, wishes, ready, round)?;
            if !merge_one_family(wishes, &apart, facts)? && !gather_siblings(wishes, &apart, facts)?
            {
                return Ok(apart);
            }
            round += 1;
        }
    }

    /// With a `flat` app, only the plugins are resolved.
    fn round(
        &mut self,
        app: &AppConfig,
        flat: Option<Loaded>,
        wishes: &[Wish],
        ready: &Ready,
        round: u32,
    ) -> Result<Apart> {
        let configs = Vec::from_iter(wishes.iter().map(|wish| &wish.config));
        let mut requests = self.requests(&configs);
        if flat.is_none() {
            let roots = Vec::from_iter(wishes.iter().flat_map(|wish| wish.roots.clone()));
            let mut rest = values(&app.inputs.dependencies);
            rest.retain(|dependency| !roots.contains(&dependency.key()));
            let patches =
                app.inputs.patches.with(&Patches { exclude: roots, ..Patches::default() });
            requests.push(self.resolver.request(APART, rest, patches));
        }
        let requests =
            Vec::from_iter(requests.into_iter().map(|request| Request { round, ..request }));
        let mut resolved = self.resolver.resolve(&requests)?;
        for artifacts in &mut resolved {
            artifacts.retain(|it| !ready.artifacts.contains(&it.coordinates.key()));
        }
        let plugins = self.assemble_all(&configs, &resolved)?;
        let mut isolated = Vec::new();
        for (wish, plugin) in wishes.iter().zip(&plugins) {
            self.isolating.push(table_of(&plugin.name));
            isolated.push(self.isolated(wish, plugin)?);
        }
        let app = flat.map_or_else(|| self.load_app(app, &resolved[wishes.len()]), Ok)?;
        Ok(Apart { app, plugins, isolated })
    }

    fn isolated(&self, wish: &Wish, plugin: &Plugin) -> Result<Isolated> {
        let config = &wish.config;
        let lacks = |name: &&String| plugin.jars.iter().all(|jar| jar.config_name() != **name);
        let is_pom = |name: &String| {
            config
                .inputs
                .dependencies
                .iter()
                .any(|it| it.value.key() == *name && it.value.kind == "pom")
        };
        let as_relocated = |root: &String| {
            let moved = self.resolver.relocations.iter().find(|(old, _)| old.key() == *root);
            moved.filter(|_| lacks(&root)).map_or_else(|| root.clone(), |(_, new)| new.key())
        };
        let roots = Vec::from_iter(wish.roots.iter().map(as_relocated));
        let named = roots[..1].iter().filter(|root| !is_pom(root));
        if let Some(name) = named.chain(&config.keep).find(lacks) {
            let message = format!("the plugin {} has no jar of {name}", plugin.name);
            let hint = "list it, with its version, in this plugin's `dependencies`";
            let held = Vec::from_iter(plugin.jars.iter().map(|jar| jar.config_name()));
            let in_keep = match closest(name, held.iter().map(String::as_str)) {
                Some(near) => format!("did you mean {near}? If not, take it out of `keep`"),
                None => "take it out of `keep`".to_owned(),
            };
            let hint = if config.keep.contains(name) { &in_keep } else { hint };
            return Err(self.config.error(&config.name.span, &message, hint));
        }
        Ok(Isolated { plugin: plugin.name.clone(), roots, keep: config.keep.clone() })
    }
}

/// The jar's coordinates, if it is this `group:artifact`. A plain file is known by its name.
fn coordinates_of(jar: &Jar, key: &str) -> Option<Coordinates> {
    match (&jar.coordinates, jar.library()) {
        (Some(known), _) => Coordinates::parse(known).ok().filter(|it| it.key() == key),
        (None, (artifact, Some(version))) if key.rsplit(':').next() == Some(artifact) => {
            Coordinates::parse(&format!("{key}:{version}")).ok()
        }
        _ => None,
    }
}

/// The jars among `others` that belong with one of the isolated libraries.
fn siblings<'j>(
    at: usize,
    apart: &Apart,
    others: Vec<&'j Jar>,
    facts: &Facts,
) -> Result<Vec<&'j Jar>> {
    let jars = &apart.plugins[at].jars;
    let own = facts.of(jars)?;
    let face = family::face(&own.all(), &isolation::named(jars, &apart.isolated[at].roots));
    let found = family::siblings(&own.at(&face), &facts.of(others.iter().copied())?.all());
    Ok(found.into_iter().map(|at| others[at]).collect())
}

/// Two lines that name members of one family make one plugin. Returns whether two were merged.
fn merge_one_family(wishes: &mut Vec<Wish>, apart: &Apart, facts: &Facts) -> Result<bool> {
    for (first, second) in
        (0..wishes.len()).flat_map(|it| (0..it).map(move |earlier| (earlier, it)))
    {
        for (one, other) in [(first, second), (second, first)] {
            let jars = &apart.plugins[other].jars;
            let roots =
                isolation::named(jars, &wishes[other].roots).into_iter().map(|at| &jars[at]);
            if !siblings(one, apart, roots.collect(), facts)?.is_empty() {
                let merged = wishes.remove(second);
                wishes[first].config.absorb(merged.config);
                wishes[first].roots.extend(merged.roots);
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Makes the app's siblings of each library roots of its plugin. Returns whether there were any.
fn gather_siblings(wishes: &mut [Wish], apart: &Apart, facts: &Facts) -> Result<bool> {
    let mut taken = Vec::from_iter(wishes.iter().flat_map(|wish| wish.roots.clone()));
    let before = taken.len();
    for (at, wish) in wishes.iter_mut().enumerate() {
        // Plain files stay where they are here, and are moved as they are afterwards.
        let resolved = apart.app.jars.iter().filter(|jar| apart.app.resolved.contains(&jar.label));
        let free = resolved.filter(|jar| !taken.contains(&jar.config_name()));
        for jar in siblings(at, apart, free.collect(), facts)? {
            let (key, span) = (jar.config_name(), wish.config.name.span.clone());
            let spanned = coordinates_of(jar, &key).map(|value| Spanned { value, span });
            wish.config.inputs.dependencies.extend(spanned);
            if !taken.contains(&key) {
                wish.roots.push(key.clone());
                taken.push(key);
            }
        }
    }
    Ok(taken.len() > before)
}
