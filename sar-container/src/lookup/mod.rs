//! Where a class comes from: the steps between the container's API and Java agents.
//! `AppClassLoader.java` and `ModuleClassLoader.java` are the twins.

mod copies;

use std::borrow::Cow;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use crate::archive::Tree;
use crate::blob::Bytes;
use crate::jar::{Contents, Jar};
use crate::plugin::Plugin;
use crate::{Error, Result, names};
use copies::Extent;
pub use copies::Hiding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Loader {
    App,
    /// An index into [`Lookup::plugins`].
    Plugin(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    /// The app's class folder.
    Classes,
    /// An index into the loader's jars.
    Jar(usize),
}

/// The loader that defines a class, and where it reads it from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub loader: Loader,
    pub source: Source,
}

/// One copy of a class or resource that a loader shows.
#[derive(Clone, Debug)]
pub struct Hit {
    pub site: Site,
    pub rule: Rule,
    /// Of a list that crosses a boundary, the classes that it still names.
    pub classes: Option<Vec<String>>,
}

/// The step of the lookup order by which a loader gets a class or resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Own,
    Export,
    Import,
    Requires,
    Fallback,
    /// An open plugin gets what the app sees, after its own jars.
    Open,
    /// An open plugin gets the app's own file before those of its jars.
    AppFirst,
    /// The app gets an open plugin's exported resource after its own.
    OpenExport,
    /// A service file, for an interface that both sides share.
    Service,
    /// One of Spring's lists, with the exported classes that it names.
    SpringList,
}

/// One loader's own classes and jars.
pub struct ClassPath<'a> {
    pub classes: Option<&'a Tree>,
    pub jars: Vec<(&'a Jar, &'a Contents)>,
    jars_by_package: HashMap<&'a str, Vec<usize>>,
    folder_packages: HashSet<&'a str>,
    pub java: u32,
}

impl<'a> ClassPath<'a> {
    pub fn new(classes: Option<&'a Tree>, jars: &'a [Jar], java: u32) -> Result<Self> {
        let jars: Vec<_> =
            jars.par_iter().map(|jar| Ok((jar, jar.contents()?))).collect::<Result<_>>()?;
        let mut jars_by_package: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, (_, contents)) in jars.iter().enumerate() {
            for package in &contents.packages {
                jars_by_package.entry(package).or_default().push(index);
            }
        }
        let files = classes.iter().flat_map(|tree| tree.files.keys());
        let folder_packages = files
            .filter(|name| names::is_plain_class(name))
            .map(|name| names::folder_of(name))
            .collect();
        Ok(Self { classes, jars, jars_by_package, folder_packages, java })
    }

    pub fn holds_package(&self, folder: &str) -> bool {
        self.jars_by_package.contains_key(folder) || self.folder_packages.contains(folder)
    }

    pub fn packages(&self) -> impl Iterator<Item = &'a str> {
        self.jars_by_package.keys().chain(&self.folder_packages).copied()
    }

    /// The sources that hold a file or folder, in order.
    pub fn holding(&self, name: &str) -> Vec<Source> {
        let in_classes = self.classes.is_some_and(|tree| tree.holds(name));
        let jars =
            (0..self.jars.len()).filter(|&at| self.jars[at].1.find(name, self.java).is_some());
        in_classes.then_some(Source::Classes).into_iter().chain(jars.map(Source::Jar)).collect()
    }

    /// Empty if the source has no such file.
    pub fn read(&self, source: Source, name: &str) -> Result<Bytes> {
        let content = match source {
            Source::Classes => self.classes.and_then(|tree| Some(tree.files.get(name)?.bytes())),
            Source::Jar(at) => {
                let contents = self.jars[at].1;
                contents.find(name, self.java).map(|entry| contents.zip.read(entry))
            }
        };
        content.unwrap_or_else(|| Ok(Bytes::new([])))
    }

    /// As [`Self::read`], for a file that the check of each app reads. A jar's is inflated once.
    pub fn read_kept(&self, source: Source, name: &str) -> Result<Cow<'a, [u8]>> {
        let Source::Jar(at) = source else { return Ok(self.read(source, name)?.to_vec().into()) };
        let contents = self.jars[at].1;
        let entry = contents.find(name, self.java);
        Ok(entry.map(|entry| contents.kept(entry)).transpose()?.unwrap_or_default().into())
    }

    pub fn source_name(&self, source: Source) -> &'a str {
        match source {
            Source::Classes => "classes",
            Source::Jar(at) => &self.jars[at].0.name,
        }
    }

    pub fn first(&self, class_file: &str) -> Option<Source> {
        if self.classes.is_some_and(|tree| tree.files.contains_key(class_file)) {
            return Some(Source::Classes);
        }
        self.jars_holding(class_file).next().map(Source::Jar)
    }

    pub fn jars_holding(&self, class_file: &str) -> impl Iterator<Item = usize> {
        let candidates =
            self.jars_by_package.get(names::folder_of(class_file)).into_iter().flatten();
        candidates
            .copied()
            .filter(move |&index| self.jars[index].1.find(class_file, self.java).is_some())
    }
}

pub struct Lookup<'a> {
    pub plugins: &'a [Plugin],
    app: ClassPath<'a>,
    plugin_paths: Vec<ClassPath<'a>>,
    /// For each plugin, those that it requires, best rank first.
    pub(crate) required: Vec<Vec<usize>>,
    /// All plugins, best rank first.
    pub(crate) ranked: Vec<usize>,
    /// The export table: plugins by package, best rank first.
    exporters: HashMap<&'a str, Vec<usize>>,
    pub(crate) main_class_file: Option<String>,
    /// By plugin. Only an open one's are ever worked out.
    /// For each plugin, the copies of its libraries among the jars of all other loaders.
    copies: Vec<OnceLock<HashMap<Site, Extent>>>,
}

impl<'a> Lookup<'a> {
    /// `plugins` are the active ones. The app's class path also fixes the Java release.
    pub fn new(app: ClassPath<'a>, plugins: &'a [Plugin]) -> Result<Self> {
        let paths = plugins.par_iter().map(|plugin| ClassPath::new(None, &plugin.jars, app.java));
        let plugin_paths: Vec<_> = paths.collect::<Result<_>>()?;
        let mut ranked: Vec<usize> = (0..plugins.len()).collect();
        ranked.sort_by_key(|&index| (plugins[index].rank(), &plugins[index].name));
        let required_by = |plugin: &Plugin| {
            ranked
                .iter()
                .copied()
                .filter(|&index| plugin.requires.contains(&plugins[index].name))
                .collect()
        };
        let required = plugins.iter().map(required_by).collect();
        let mut exporters: HashMap<&str, Vec<usize>> = HashMap::default();
        for &index in &ranked {
            let (plugin, path) = (&plugins[index], &plugin_paths[index]);
            for (&package, jars) in &path.jars_by_package {
                let yields = plugin.imports.covers_package(package) && app.holds_package(package);
                if !yields
                    && jars
                        .iter()
                        .any(|&jar| plugin.exports.touches_package(&plugin.jars[jar], package))
                {
                    exporters.entry(package).or_default().push(index);
                }
            }
        }
        let copies = plugins.iter().map(|_| OnceLock::new()).collect();
        let main_class_file = None;
        Ok(Self {
            plugins,
            app,
            plugin_paths,
            required,
            ranked,
            exporters,
            main_class_file,
            copies,
        })
    }

    /// To an open plugin, the jar that holds this class is the app itself, and no library.
    pub fn with_main_class(self, class: &str) -> Self {
        Self { main_class_file: Some(names::class_file(class)), ..self }
    }

    /// The app's, then each plugin's.
    pub fn loaders(&self) -> impl Iterator<Item = Loader> + use<> {
        [Loader::App].into_iter().chain((0..self.plugins.len()).map(Loader::Plugin))
    }

    /// `app`, or `plugin NAME`.
    pub fn loader_name(&self, loader: Loader) -> String {
        match loader {
            Loader::App => "app".to_owned(),
            Loader::Plugin(index) => format!("plugin {}", self.plugins[index].name),
        }
    }

    pub fn class_path(&self, loader: Loader) -> &ClassPath<'a> {
        match loader {
            Loader::App => &self.app,
            Loader::Plugin(index) => &self.plugin_paths[index],
        }
    }

    pub fn packages_of_several_loaders(&self) -> HashSet<&'a str> {
        let (mut holders, mut several) = (HashMap::default(), HashSet::default());
        for loader in self.loaders() {
            let packages = self.class_path(loader).packages();
            several.extend(packages.filter(|&it| *holders.entry(it).or_insert(loader) != loader));
        }
        several
    }

    /// What linking in `from` finds, `import.fallback` included.
    pub fn locate(&self, from: Loader, class_file: &str) -> Option<Site> {
        self.locate_by_rule(from, class_file).map(|(site, _)| site)
    }

    pub fn locate_by_rule(&self, from: Loader, class_file: &str) -> Option<(Site, Rule)> {
        self.locate_strictly(from, class_file).or_else(|| {
            let Loader::Plugin(plugin) = from else { return None };
            let site = self.falls_back(from).then(|| self.locate_import(plugin, class_file))??;
            Some((site, Rule::Fallback))
        })
    }

    pub(crate) fn falls_back(&self, loader: Loader) -> bool {
        let Loader::Plugin(index) = loader else { return false };
        self.plugins[index].imports.fallback && !self.is_open(loader)
    }

    pub fn is_open(&self, loader: Loader) -> bool {
        matches!(loader, Loader::Plugin(index) if self.plugins[index].imports.open)
    }

    /// Why an open plugin does not get this file of another loader's. `None` for other loaders.
    pub fn hiding(&self, from: Loader, site: Site, name: &str) -> Option<Hiding> {
        match from {
            Loader::Plugin(plugin) if self.is_open(from) => {
                self.copies[plugin].get_or_init(|| self.copies_of(plugin)).get(&site)?.hiding(name)
            }
            _ => None,
        }
    }

    fn copies_of(&self, plugin: usize) -> HashMap<Site, Extent> {
        let own = self.class_path(Loader::Plugin(plugin));
        let mut copies = HashMap::default();
        for loader in self.loaders().filter(|&it| it != Loader::Plugin(plugin)) {
            for (index, &(jar, contents)) in self.class_path(loader).jars.iter().enumerate() {
                let site = Site { loader, source: Source::Jar(index) };
                if self.plugins[plugin].imports.hidden_jars.iter().any(|it| it == jar.file_name()) {
                    copies.insert(site, Extent::Whole(Hiding::Listed));
                } else if contents.packages.iter().any(|package| own.holds_package(package)) {
                    let main = self.main_class_file.as_ref();
                    let holds_main = main.and_then(|it| contents.find(it, own.java)).is_some();
                    let has_too = |class_file: &str| self.uses_own(plugin, class_file);
                    copies.insert(site, Extent::of(contents, holds_main, has_too));
                }
            }
        }
        copies
    }

    /// Whether this is the app's class folder, or the jar of its main class.
    pub(crate) fn is_app_itself(&self, site: Site) -> bool {
        let main = self.main_class_file.as_ref().and_then(|it| self.app.first(it));
        site.loader == Loader::App && (site.source == Source::Classes || main == Some(site.source))
    }

    /// Whether the plugin gets this class from its own jars.
    pub(crate) fn uses_own(&self, plugin: usize, class_file: &str) -> bool {
        let found = self.locate_for_plugin(plugin, class_file);
        found.is_some_and(|(site, _)| site.loader == Loader::Plugin(plugin))
    }

    /// Leaves out `import.fallback`, which comes after Java agents.
    pub(crate) fn locate_strictly(&self, from: Loader, class_file: &str) -> Option<(Site, Rule)> {
        match from {
            Loader::App => {
                let site = self.locate_for_app(class_file)?;
                Some((site, if site.loader == Loader::App { Rule::Own } else { Rule::Export }))
            }
            Loader::Plugin(index) => self
                .locate_for_plugin(index, class_file)
                .or_else(|| Some((self.locate_openly(index, class_file)?, Rule::Open))),
        }
    }

    fn locate_openly(&self, plugin: usize, class_file: &str) -> Option<Site> {
        let from = Loader::Plugin(plugin);
        if !self.is_open(from) {
            return None;
        }
        let site = self.locate_import(plugin, class_file)?;
        self.hiding(from, site, class_file).is_none().then_some(site)
    }

    fn locate_for_app(&self, class_file: &str) -> Option<Site> {
        match self.claimants(class_file).next() {
            Some(plugin) => self.locate_export(plugin, class_file),
            None => self.own(Loader::App, class_file),
        }
    }

    /// A hosted plugin has the host where another has the app: its fellows and the server's jars.
    fn locate_import(&self, plugin: usize, class_file: &str) -> Option<Site> {
        if !self.plugins[plugin].is_hosted {
            return self.locate_for_app(class_file);
        }
        if let Some(fellow) = self.claimants(class_file).find(|&it| self.plugins[it].is_hosted) {
            return self.locate_export(fellow, class_file);
        }
        let jar = self.app.jars_holding(class_file).find(|&at| self.app.jars[at].0.is_hosts)?;
        Some(Site { loader: Loader::App, source: Source::Jar(jar) })
    }

    fn locate_export(&self, mut plugin: usize, class_file: &str) -> Option<Site> {
        // Imports are skipped: they would only lead back to this table.
        while let Some(required) = self.required_exporter(plugin, class_file) {
            plugin = required;
        }
        self.own(Loader::Plugin(plugin), class_file)
    }

    fn locate_for_plugin(&self, plugin: usize, class_file: &str) -> Option<(Site, Rule)> {
        let folder = names::folder_of(class_file);
        if self.takes_from_app(plugin, folder) {
            let site = self.locate_import(plugin, class_file);
            // A package comes whole, unless this plugin supplies part of what the app sees of it.
            if site.is_some() || !self.exporters_of(folder).contains(&plugin) {
                return site.map(|site| (site, Rule::Import));
            }
        }
        match self.required_exporter(plugin, class_file) {
            Some(required) => {
                Some((self.locate_for_plugin(required, class_file)?.0, Rule::Requires))
            }
            None => Some((self.own(Loader::Plugin(plugin), class_file)?, Rule::Own)),
        }
    }

    /// A plugin does not export a package that it would rather take from the app's own jars.
    pub fn yields_to_app(&self, plugin: usize, folder: &str) -> bool {
        self.plugins[plugin].imports.covers_package(folder) && self.app.holds_package(folder)
    }

    /// Whether the package is imported and the app has it from somewhere other than this plugin.
    pub fn takes_from_app(&self, plugin: usize, folder: &str) -> bool {
        let is_hosted = self.plugins[plugin].is_hosted;
        let is_present = || match self.app.jars_by_package.get(folder) {
            jars if is_hosted => {
                jars.is_some_and(|it| it.iter().any(|&at| self.app.jars[at].0.is_hosts))
            }
            _ => self.app.holds_package(folder),
        };
        let is_source =
            |&other: &usize| other != plugin && (!is_hosted || self.plugins[other].is_hosted);
        self.plugins[plugin].imports.covers_package(folder)
            && (is_present() || self.exporters_of(folder).iter().any(is_source))
    }

    fn own(&self, loader: Loader, class_file: &str) -> Option<Site> {
        self.class_path(loader).first(class_file).map(|source| Site { loader, source })
    }

    fn required_exporter(&self, plugin: usize, class_file: &str) -> Option<usize> {
        self.required[plugin].iter().copied().find(|&other| self.claims(other, class_file))
    }

    pub fn exporters_of(&self, folder: &str) -> &[usize] {
        self.exporters.get(folder).map_or(&[], Vec::as_slice)
    }

    /// The plugins in the export table that claim a class, the winner first.
    pub fn claimants(&self, class_file: &str) -> impl Iterator<Item = usize> {
        let exporters = self.exporters_of(names::folder_of(class_file));
        exporters.iter().copied().filter(move |&plugin| self.claims(plugin, class_file))
    }

    /// Whether the plugin both exports and holds the class.
    pub fn claims(&self, index: usize, class_file: &str) -> bool {
        let plugin = &self.plugins[index];
        let mut holders = self.plugin_paths[index].jars_holding(class_file);
        holders.any(|jar| plugin.exports.covers_class(&plugin.jars[jar], class_file))
    }

    /// Fails if the two best claims on some class have the same rank.
    pub fn refuse_ties(&self) -> Result<()> {
        for path in &self.plugin_paths {
            let contested = |package: &str| self.exporters_of(package).len() > 1;
            for (_, contents) in
                path.jars.iter().filter(|(_, jar)| jar.packages.iter().any(|p| contested(p)))
            {
                for class_file in contents.classes(path.java) {
                    if contested(names::folder_of(class_file))
                        && !class_file.ends_with("package-info.class")
                    {
                        self.refuse_tie(class_file)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn refuse_tie(&self, class_file: &str) -> Result<()> {
        let mut claimants = self.claimants(class_file).map(|index| &self.plugins[index]);
        match (claimants.next(), claimants.next()) {
            (Some(one), Some(other)) if one.rank() == other.rank() => Err(Error::new(
                format!(
                    "the plugins {} ({}) and {} ({}) both export {} at priority {}",
                    one.name,
                    one.source.origin,
                    other.name,
                    other.source.origin,
                    names::class_name(class_file),
                    one.priority,
                ),
                "give one a lower `priority`, or narrow its `export`",
            )),
            _ => Ok(()),
        }
    }
}
