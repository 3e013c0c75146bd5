//! The classes that run with no bytecode naming them.

mod beans;
mod boot;
mod configuration;
mod entry;
mod frameworks;
mod settings;
mod web;

use pandora_linkage::RootKind;
use pandora_sar::app::App;
use pandora_sar::lookup::{Loader, Lookup, Source};
use pandora_sar::{Result, names, service_file};
use rayon::prelude::*;

use crate::subject::Subject;
pub use beans::Bean;
use configuration::ParseClass;
pub use configuration::{Configuration, Configurations};
pub use entry::Entry;
use entry::{ReadClass, root};
pub use frameworks::entry_points;
pub use settings::named_classes;

pub fn of(
    subject: Subject,
    lookup: &Lookup,
    read: ReadClass,
    parsed: ParseClass,
) -> Result<Vec<Entry>> {
    let main = &subject.app.main_class;
    // A WAR has none.
    let mut roots =
        Vec::from_iter((!main.is_empty()).then(|| root(Loader::App, main, RootKind::Main)));
    for (index, plugin) in subject.plugins.iter().enumerate() {
        let activator = plugin.activator.iter();
        roots
            .extend(activator.map(|class| root(Loader::Plugin(index), class, RootKind::Activator)));
    }
    let own = own_classes(subject.app, lookup);
    roots
        .extend(own.iter().map(|it| root(Loader::App, &names::class_name(it), RootKind::OwnClass)));
    if subject.app.is_war() {
        roots.extend(web::components(subject.app, lookup, read)?);
    }
    roots.extend(boot::configurations(subject.app, &own, lookup, read, parsed)?);
    roots.extend(boot::config_loaders(subject.app, lookup, read)?);
    let extra = subject.extra_roots.iter();
    roots.extend(extra.map(|class| root(Loader::App, class, RootKind::Reflective)));
    for loader in lookup.loaders() {
        roots.extend(providers(lookup, loader)?);
    }
    Ok(roots)
}

pub fn beans(app: &App, lookup: &Lookup, read: ReadClass) -> Result<Vec<Bean>> {
    beans::find(app, &own_classes(app, lookup), lookup, read)
}

/// What frameworks start by reflection. Only the doctor follows these, since they may never run.
pub fn guessed(app: &App, lookup: &Lookup, read: ReadClass, beans: &[Bean]) -> Result<Vec<Entry>> {
    let bean = |class: &str, called| root(Loader::App, class, RootKind::Bean { called });
    let mut roots = Vec::from_iter(beans.iter().map(|it| bean(&it.class, it.called.clone())));
    let named = named_classes(app)?.into_iter().filter(|it| read(&it.class).is_some());
    roots.extend(named.map(|it| bean(&it.class, vec!["<init>".to_owned()])));
    roots.extend(
        frameworks::started(app, lookup, read).into_iter().map(|(it, called)| bean(&it, called)),
    );
    Ok(roots)
}

/// The class folder, and the jar that holds the main class.
pub fn own_classes<'a>(app: &'a App, lookup: &Lookup<'a>) -> Vec<&'a str> {
    let path = lookup.class_path(Loader::App);
    let mut files: Vec<&str> = app.classes.files.keys().map(String::as_str).collect();
    if let Some(Source::Jar(index)) = path.first(&names::class_file(&app.main_class)) {
        files.extend(path.jars[index].1.classes(path.java));
    }
    files.retain(|file| names::is_plain_class(file));
    files.sort_unstable();
    files
}

fn providers(lookup: &Lookup, loader: Loader) -> Result<Vec<Entry>> {
    let path = lookup.class_path(loader);
    let in_source = |source: Source, files: &mut dyn Iterator<Item = &str>| {
        let mut roots = Vec::new();
        for name in files.filter(|name| name.starts_with("META-INF/")) {
            let Some(interface) = service_file::interface_of(name) else { continue };
            let kind = RootKind::ServiceProvider { interface: interface.replace('.', "/") };
            let providers = service_file::providers(&path.read_kept(source, name)?);
            roots.extend(providers.iter().map(|class| root(loader, class, kind.clone())));
        }
        Ok(roots)
    };
    let mut loose = path.classes.iter().flat_map(|tree| tree.files.keys()).map(String::as_str);
    let in_jars = path.jars.par_iter().enumerate().filter(|(_, (jar, _))| !jar.is_hosts);
    let in_jars =
        in_jars.map(|(index, (_, jar))| in_source(Source::Jar(index), &mut jar.service_files()));
    let in_jars: Vec<Vec<Entry>> = in_jars.collect::<Result<_>>()?;
    Ok([in_source(Source::Classes, &mut loose)?, in_jars.concat()].concat())
}
