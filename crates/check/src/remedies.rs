//! The exports and imports that would let a loader see the right copy of a class.

use pandora_linkage::{FixInputs, LoaderId, Place};
use pandora_sar::lookup::{Loader, Site};
use pandora_sar::names;

use crate::deployment::Deployment;
use crate::edit::{Edit, Key};

#[derive(Clone, Default)]
pub struct Remedies {
    /// The copies between which the options choose. Findings about the same jars choose alike.
    pub copies: Vec<Site>,
    /// The least intrusive first.
    pub options: Vec<Remedy>,
}

#[derive(Clone)]
pub struct Remedy {
    pub viewer: Loader,
    /// The copy that the viewer then sees.
    pub copy: Site,
    pub edits: Vec<Edit>,
}

pub fn of(deployment: &Deployment, facts: &FixInputs) -> Remedies {
    let (class, pairs): (_, Vec<(LoaderId, &Place)>) = match facts {
        FixInputs::MissingClass { class, asked, holders } => {
            (class, holders.iter().map(|holder| (*asked, holder)).collect())
        }
        FixInputs::LoaderConstraint { class, user, owner }
        | FixInputs::SplitSupertype { class, user, owner, .. }
        | FixInputs::SplitService { class, user, owner, .. } => {
            (class, vec![(owner.from, &user.sees), (user.from, &owner.sees)])
        }
        _ => return Remedies::default(),
    };
    let own = |(viewer, place): (LoaderId, &Place)| {
        Some((Deployment::loader(viewer)?, deployment.site(place.site.jar)?))
    };
    let mut remedies = showing(deployment, class, pairs.into_iter().filter_map(own));
    if let FixInputs::SplitService { provider, owner, .. } = facts
        && let Some(Loader::Plugin(plugin)) = Deployment::loader(owner.from)
        && !deployment.lookup.claims(plugin, &names::class_file(provider))
    {
        // For an interface that the plugin does not export, only exported providers cross.
        let name = &deployment.lookup.plugins[plugin].name;
        let export =
            Edit { plugin: name.clone(), key: Key::ExportClasses, value: provider.clone() };
        let imports = remedies.options.iter_mut().filter(|it| it.viewer == Loader::Plugin(plugin));
        imports.for_each(|remedy| remedy.edits.push(export.clone()));
    }
    remedies
}

/// Each pair is a loader, and the copy of the class that it might be made to see.
pub fn showing(
    deployment: &Deployment,
    class: &str,
    pairs: impl IntoIterator<Item = (Loader, Site)>,
) -> Remedies {
    let remedy = |(viewer, copy)| {
        let edits = to_show(deployment, class, viewer, copy)?;
        (!edits.is_empty()).then_some(Remedy { viewer, copy, edits })
    };
    let mut options: Vec<Remedy> = pairs.into_iter().filter_map(remedy).collect();
    // An export changes what the app and every other plugin can see.
    options.sort_by_key(|it| (it.edits.iter().any(|edit| edit.key.is_export()), it.copy.loader));
    let mut copies: Vec<Site> = options.iter().map(|it| it.copy).collect();
    copies.sort();
    Remedies { copies, options }
}

fn to_show(deployment: &Deployment, class: &str, viewer: Loader, copy: Site) -> Option<Vec<Edit>> {
    let lookup = &deployment.lookup;
    let file = names::class_file(class);
    let folder = names::folder_of(&file);
    let edit = |plugin: usize, key, value: &str| Edit {
        plugin: lookup.plugins[plugin].name.clone(),
        key,
        value: value.to_owned(),
    };
    let package = folder.replace('/', ".");
    let import = |plugin: usize| {
        let is_new = !lookup.plugins[plugin].imports.covers_package(folder);
        (is_new && !folder.is_empty()).then(|| edit(plugin, Key::ImportPackages, &package))
    };
    let holder = match (viewer, copy.loader) {
        _ if viewer == copy.loader => return None,
        (Loader::Plugin(plugin), Loader::App) if lookup.plugins[plugin].is_hosted => return None,
        (Loader::Plugin(plugin), Loader::App) => return Some(vec![import(plugin)?]),
        (_, Loader::Plugin(holder)) => holder,
        (Loader::App, Loader::App) => return None,
    };
    let mut edits = Vec::new();
    if !lookup.claims(holder, &file) {
        // The whole package would hide the app's own classes in it.
        let is_shared = lookup.class_path(Loader::App).classes.is_some_and(|tree| {
            tree.files.keys().any(|it| names::is_class(it) && names::folder_of(it) == folder)
        });
        edits.push(match is_shared || folder.is_empty() {
            true => edit(holder, Key::ExportClasses, class),
            false => edit(holder, Key::ExportPackages, &package),
        });
    }
    if let Loader::Plugin(plugin) = viewer {
        let name = &lookup.plugins[holder].name;
        if requires(deployment, holder, &lookup.plugins[plugin].name) {
            // A cycle cannot start, but an import sees exports too.
            edits.extend(import(plugin));
        } else if !lookup.plugins[plugin].requires.contains(name) {
            edits.push(edit(plugin, Key::Requires, name));
        }
    }
    Some(edits)
}

/// Directly or through others.
fn requires(deployment: &Deployment, plugin: usize, wanted: &str) -> bool {
    let plugins = deployment.subject.plugins;
    let mut reached: Vec<&String> = plugins[plugin].requires.iter().collect();
    let mut next = 0;
    while let Some(&name) = reached.get(next) {
        for further in plugins.iter().filter(|it| it.name == *name).flat_map(|it| &it.requires) {
            if !reached.contains(&further) {
                reached.push(further);
            }
        }
        next += 1;
    }
    reached.iter().any(|name| *name == wanted)
}
