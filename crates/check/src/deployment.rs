//! An app, its plugins and a JDK, as the program that the link checker asks about.

use std::borrow::Cow;
use std::ptr;
use std::sync::{Arc, OnceLock};

use pandora_linkage::{ClassSite, JarId, LoaderId, LoaderKind, Program, Root, RootKind};
use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::lookup::{ClassPath, Loader, Lookup, Site, Source};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::exporters::Exporters;
use crate::jdk::Jdk;
use crate::roots::{self, Bean, Configuration, Configurations};
use crate::subject::Subject;

const API: &str = "io/pandora/api/";
const JDK: ClassSite = ClassSite { loader: LoaderId(0), jar: JarId(0) };
const CONTAINER: ClassSite = ClassSite { loader: LoaderId(1), jar: JarId(1) };
/// The numbers of the app's loader and of its class folder. Plugins and jars follow.
const FIRST: u32 = 2;

pub struct Deployment<'a> {
    pub subject: Subject<'a>,
    pub jdk: &'a Jdk,
    pub lookup: Lookup<'a>,
    /// See [`Program::guesses_reflection`].
    pub guesses: bool,
    /// See [`Program::watched_methods`].
    pub watched: Vec<(&'static str, &'static str)>,
    container: Vec<Jar>,
    sites: FxHashMap<JarId, Site>,
    /// By `LoaderId`, less [`FIRST`]: its class folder, then its jars.
    jar_ids: Vec<Vec<JarId>>,
    opened_packages: Vec<String>,
    damage: OnceLock<Error>,
    exporters: OnceLock<Exporters>,
    /// The packages that several loaders hold.
    copied_packages: FxHashSet<&'a str>,
    configurations: Configurations,
    beans: OnceLock<Result<Vec<Bean>>>,
}

/// Gives a jar one id in all deployments that have it in the same loader.
#[derive(Default)]
pub struct Numbering {
    /// By loader, its name, and the address of the jar's contents or the folder's files.
    ids: FxHashMap<(Loader, String, usize), JarId>,
    /// They are known by those ids.
    configurations: Configurations,
}

impl Numbering {
    fn ids_in(&mut self, lookup: &Lookup, loader: Loader) -> Vec<JarId> {
        let path = lookup.class_path(loader);
        let classes = path.classes.map_or(0, |tree| ptr::from_ref(tree).addr());
        let jars = path.jars.iter().map(|&(_, contents)| ptr::from_ref(contents).addr());
        let id = |address| {
            let next = JarId(FIRST + self.ids.len() as u32);
            *self.ids.entry((loader, lookup.loader_name(loader), address)).or_insert(next)
        };
        [classes].into_iter().chain(jars).map(id).collect()
    }
}

impl<'a> Deployment<'a> {
    pub fn new(subject: Subject<'a>, jdk: &'a Jdk) -> Result<Self> {
        Self::numbered(subject, jdk, &mut Numbering::default())
    }

    /// All the apps and plugins of one `numbering` must stay open together.
    pub fn numbered(subject: Subject<'a>, jdk: &'a Jdk, numbering: &mut Numbering) -> Result<Self> {
        let Subject { app, plugins, container, .. } = subject;
        let own = ClassPath::new(Some(&app.classes), &app.jars, jdk.release().into())?;
        let lookup = Lookup::new(own, plugins)?.with_main_class(&app.main_class);
        let (mut sites, mut jar_ids) = (FxHashMap::default(), Vec::new());
        for loader in lookup.loaders() {
            let ids = numbering.ids_in(&lookup, loader);
            let sources = [Source::Classes].into_iter().chain((0..).map(Source::Jar));
            for (&id, source) in ids.iter().zip(sources) {
                // Of a jar that a loader has twice, the first is used.
                sites.entry(id).or_insert(Site { loader, source });
            }
            jar_ids.push(ids);
        }
        let jars = container.files.iter().filter(|(name, _)| name.ends_with(".jar"));
        let container: Vec<Jar> =
            jars.map(|(name, blob)| Jar::new(name, blob.clone(), container.label(name))).collect();
        container.iter().try_for_each(|jar| jar.contents().map(drop))?;
        // A launch is refused unless the JVM has what the plugins ask for.
        let opens = app.jvm.add_opens.iter().chain(plugins.iter().flat_map(|it| &it.jvm.add_opens));
        let exports = app.add_exports()?;
        let opens = opens.chain(&exports);
        let opened_packages = opens.filter_map(|opens| jdk.package_opened_by(opens)).collect();
        let damage = OnceLock::new();
        let copied_packages = lookup.packages_of_several_loaders();
        let watched = Vec::new();
        Ok(Self {
            subject,
            jdk,
            lookup,
            guesses: false,
            watched,
            container,
            sites,
            jar_ids,
            opened_packages,
            damage,
            exporters: OnceLock::new(),
            copied_packages,
            beans: OnceLock::new(),
            configurations: numbering.configurations.clone(),
        })
    }

    /// A damaged archive, or one with no entry point, is bad input, which no config line mends.
    pub fn refuse_damage(&self) -> Result<()> {
        self.damage.get().cloned().map_or(Ok(()), Err)
    }

    pub fn id_of(loader: Loader) -> LoaderId {
        LoaderId(match loader {
            Loader::App => FIRST,
            Loader::Plugin(index) => FIRST + 1 + index as u32,
        })
    }

    /// `None` for the JDK and the container.
    pub fn loader(id: LoaderId) -> Option<Loader> {
        let plugin = id.0.checked_sub(FIRST)?.checked_sub(1);
        Some(plugin.map_or(Loader::App, |index| Loader::Plugin(index as usize)))
    }

    /// `None` for the JDK and the container.
    pub fn site(&self, jar: JarId) -> Option<Site> {
        self.sites.get(&jar).copied()
    }

    /// Of its class folder, and then of its jars.
    pub fn jar_ids_of(&self, loader: Loader) -> &[JarId] {
        &self.jar_ids[(Self::id_of(loader).0 - FIRST) as usize]
    }

    /// The first plugin that may export a class of this package, or of one above or below it.
    pub fn exporter_near(&self, folder: &str) -> Option<&'a Plugin> {
        let plugins = self.subject.plugins;
        let exporters = self.exporters.get_or_init(|| Exporters::of(plugins));
        exporters.near(folder).map(|index| &plugins[index])
    }

    pub fn jar(&self, site: Site) -> Option<&'a Jar> {
        match site.source {
            Source::Classes => None,
            Source::Jar(index) => Some(self.lookup.class_path(site.loader).jars[index].0),
        }
    }

    pub fn source_name(&self, site: Site) -> &'a str {
        self.lookup.class_path(site.loader).source_name(site.source)
    }

    /// A loader's name as part of a sentence: "the app", "plugin rpc".
    pub fn in_words(&self, loader: LoaderId) -> String {
        match self.loader_kind(loader) {
            LoaderKind::Plugin => self.loader_name(loader),
            _ => format!("the {}", self.loader_name(loader)),
        }
    }

    /// As [`Self::in_words`], for the app or a plugin.
    pub fn the(&self, loader: Loader) -> String {
        self.in_words(Self::id_of(loader))
    }

    /// The file of the class that a loader gets under this name.
    pub fn seen_by(&self, loader: Loader, class: &str) -> Option<Cow<'_, [u8]>> {
        let class = class.replace('.', "/");
        self.bytes(self.locate(Self::id_of(loader), &class)?, &class).ok()
    }

    /// The classes that Spring will make objects of.
    pub fn beans(&self) -> Result<&[Bean]> {
        let read = |class: &str| self.seen_by(Loader::App, class);
        let find = || roots::beans(self.subject.app, &self.lookup, &read);
        self.beans.get_or_init(find).as_deref().map_err(Clone::clone)
    }

    fn configuration(&self, class: &str) -> Option<Arc<Configuration>> {
        let class = class.replace('.', "/");
        let site = self.locate(Self::id_of(Loader::App), &class)?;
        let parse = || Configuration::parse(&self.bytes(site, &class).ok()?);
        self.configurations.get_or_parse((site.jar, class.clone()), parse)
    }

    /// Steps 1 and 2 of every lookup.
    pub fn above(&self, class: &str) -> Option<ClassSite> {
        if self.jdk.class(class).is_some() {
            return Some(JDK);
        }
        (class.starts_with(API) && self.in_container(class).is_some()).then_some(CONTAINER)
    }

    fn in_container(&self, class: &str) -> Option<Result<&[u8]>> {
        let file = format!("{class}.class");
        let mut jars = self.container.iter().filter_map(|jar| jar.contents().ok());
        jars.find_map(|jar| Some(jar.kept(jar.find(&file, self.jdk.release().into())?)))
    }

    fn class_site(&self, site: Site) -> ClassSite {
        let loader = Self::id_of(site.loader);
        let position = match site.source {
            Source::Classes => 0,
            Source::Jar(index) => 1 + index,
        };
        ClassSite { loader, jar: self.jar_ids_of(site.loader)[position] }
    }

    fn read(&self, site: ClassSite, class: &str) -> Option<Result<Cow<'_, [u8]>>> {
        let Some(Site { loader, source }) = self.site(site.jar) else {
            let bytes = if site == JDK { self.jdk.class(class) } else { self.in_container(class) };
            return Some(bytes?.map(Cow::Borrowed));
        };
        let (path, file) = (self.lookup.class_path(loader), [class, ".class"].concat());
        Some(match source {
            // A copy, since a process may hold only so many mapped files.
            Source::Classes => path.read(source, &file).map(|bytes| bytes.to_vec().into()),
            Source::Jar(index) => {
                let contents = path.jars[index].1;
                contents.kept(contents.find(&file, path.java)?).map(Cow::Borrowed)
            }
        })
    }
}

fn nothing_to_read(war: &App) -> Error {
    Error::new(
        format!("could not judge {}: nothing in it says which of its classes run", war.origin),
        "put the app's own classes in WEB-INF/classes, or name a servlet or a listener in web.xml",
    )
}

impl Program for Deployment<'_> {
    fn java_release(&self) -> u16 {
        self.jdk.release()
    }

    fn roots(&self) -> Vec<Root> {
        let read = |class: &str| self.seen_by(Loader::App, class);
        let parsed = |class: &str| self.configuration(class);
        let all = || {
            let mut entries = roots::of(self.subject, &self.lookup, &read, &parsed)?;
            if self.guesses {
                entries.extend(roots::guessed(
                    self.subject.app,
                    &self.lookup,
                    &read,
                    self.beans()?,
                )?);
            }
            Ok(entries)
        };
        let entries = all().unwrap_or_else(|error| {
            self.damage.get_or_init(|| error);
            Vec::new()
        });
        let is_apps = |it: &roots::Entry| {
            it.loader == Loader::App && !matches!(it.kind, RootKind::ServiceProvider { .. })
        };
        if self.subject.app.is_war() && !entries.iter().any(is_apps) {
            self.damage.get_or_init(|| nothing_to_read(self.subject.app));
        }
        let root = |roots::Entry { loader, class, kind }| Root {
            loader: Self::id_of(loader),
            class,
            kind,
        };
        entries.into_iter().map(root).collect()
    }

    fn guesses_reflection(&self) -> bool {
        self.guesses
    }

    fn watched_methods(&self) -> Vec<(&str, &str)> {
        self.watched.clone()
    }

    fn locate(&self, from: LoaderId, class: &str) -> Option<ClassSite> {
        self.above(class).or_else(|| match Self::loader(from) {
            Some(Loader::Plugin(index)) if index >= self.lookup.plugins.len() => None,
            Some(from) => {
                Some(self.class_site(self.lookup.locate(from, &[class, ".class"].concat())?))
            }
            None => (from == CONTAINER.loader && self.in_container(class).is_some())
                .then_some(CONTAINER),
        })
    }

    fn bytes(&self, site: ClassSite, class: &str) -> std::result::Result<Cow<'_, [u8]>, String> {
        let read = self.read(site, class).ok_or("it is not there")?;
        read.map_err(|error| self.damage.get_or_init(|| error).message.clone())
    }

    fn holders(&self, class: &str) -> Vec<ClassSite> {
        let file = format!("{class}.class");
        let first =
            |loader| Some(Site { loader, source: self.lookup.class_path(loader).first(&file)? });
        self.lookup.loaders().filter_map(first).map(|site| self.class_site(site)).collect()
    }

    fn may_have_copies(&self, class: &str) -> bool {
        self.copied_packages.contains(names::folder_of(class))
    }

    fn jdk_exports(&self, package: &str) -> bool {
        self.jdk.exports(package) || self.opened_packages.iter().any(|opened| opened == package)
    }

    fn loader_kind(&self, loader: LoaderId) -> LoaderKind {
        match Self::loader(loader) {
            Some(Loader::App) => LoaderKind::App,
            Some(Loader::Plugin(_)) => LoaderKind::Plugin,
            None if loader == JDK.loader => LoaderKind::Jdk,
            None => LoaderKind::ContainerApi,
        }
    }

    fn loader_name(&self, loader: LoaderId) -> String {
        match Self::loader(loader) {
            Some(loader) => self.lookup.loader_name(loader),
            None => if loader == JDK.loader { "JDK" } else { "container" }.to_owned(),
        }
    }

    fn jar_name(&self, jar: JarId) -> String {
        match self.site(jar) {
            Some(site) => self.source_name(site).to_owned(),
            None if jar == JDK.jar => format!("Java {}", self.jdk.release()),
            None => "pandora-container.jar".to_owned(),
        }
    }
}
