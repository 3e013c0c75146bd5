//! An app, its plugins and a JDK, as the program that the link checker asks about.

use std::borrow::Cow;
use std::sync::OnceLock;

use pandora_linkage::{ClassSite, JarId, LoaderId, LoaderKind, Program, Root, RootKind};
use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::lookup::{ClassPath, Loader, Lookup, Site, Source};
use pandora_sar::{Error, Result};

use crate::jdk::Jdk;
use crate::roots;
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
    /// By `JarId`, less [`FIRST`]. Each loader has a class folder, then its jars.
    sites: Vec<Site>,
    /// By `LoaderId`, less [`FIRST`]: the `JarId` of its class folder.
    first_jars: Vec<u32>,
    opened_packages: Vec<String>,
    damage: OnceLock<Error>,
}

impl<'a> Deployment<'a> {
    pub fn new(subject: Subject<'a>, jdk: &'a Jdk) -> Result<Self> {
        let Subject { app, plugins, container, .. } = subject;
        let own = ClassPath::new(Some(&app.classes), &app.jars, jdk.release().into())?;
        let lookup = Lookup::new(own, plugins)?.with_main_class(&app.main_class);
        let (mut sites, mut first_jars) = (Vec::new(), Vec::new());
        for loader in lookup.loaders() {
            first_jars.push(FIRST + sites.len() as u32);
            let jars = (0..lookup.class_path(loader).jars.len()).map(Source::Jar);
            sites.extend(
                [Source::Classes].into_iter().chain(jars).map(|source| Site { loader, source }),
            );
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
        let watched = Vec::new();
        Ok(Self {
            subject,
            jdk,
            lookup,
            guesses: false,
            watched,
            container,
            sites,
            first_jars,
            opened_packages,
            damage,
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
        Some(self.sites[jar.0.checked_sub(FIRST)? as usize])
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
        let first = self.first_jars[(loader.0 - FIRST) as usize];
        let jar = match site.source {
            Source::Classes => first,
            Source::Jar(index) => first + 1 + index as u32,
        };
        ClassSite { loader, jar: JarId(jar) }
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
        let entries = roots::of(self.subject, &self.lookup, &read).unwrap_or_else(|error| {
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
