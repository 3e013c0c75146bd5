//! Where a class or resource comes from, and why its other copies lose.

use pandora_linkage::{LoaderId, LoaderKind, Program};
use pandora_sar::app::App;
use pandora_sar::lookup::{Hit, Loader, Rule, Site, Source};
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, library, names, resources, selection, service_file};
use serde::Serialize;

use crate::deployment::Deployment;
use crate::jdk::Jdk;
use crate::launch;
use crate::subject::Subject;

#[derive(Serialize)]
pub struct Explanation {
    pub format: u32,
    pub name: String,
    /// `class`, `resource` or `jar`.
    pub kind: &'static str,
    pub from: String,
    /// The class's one copy, or a resource's in the order of `getResources`.
    pub found: Vec<Found>,
    pub lost: Vec<Lost>,
    /// Why `isolate` has put each of those jars where it is.
    pub places: Vec<Place>,
}

#[derive(Serialize)]
pub struct Place {
    pub jar: String,
    /// The plugin whose boundary decided it.
    pub plugin: String,
    pub why: String,
}

#[derive(Serialize)]
pub struct Found {
    #[serde(skip)]
    loader_id: LoaderId,
    pub loader: String,
    pub jar: String,
    pub rule: &'static str,
    pub why: String,
    /// Of a list that crosses a boundary, the classes that it still names.
    pub classes: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct Lost {
    pub loader: String,
    pub jar: String,
    pub why: String,
}

/// `from` names a plugin. Without it, the app asks.
pub fn explain(
    app: &App,
    location: Option<&Sar>,
    jdk: &Jdk,
    from: Option<&str>,
    names: &[String],
) -> Result<Vec<Explanation>> {
    let selected = selection::select(app, location);
    let plugins = &selected
        .map_err(|it| if location.is_none() { launch::needs_location(it) } else { it })?
        .plugins;
    let container = &location.unwrap_or(&app.bundled).container;
    let deployment =
        Deployment::new(Subject { app, plugins, container, former: None, extra_roots: &[] }, jdk)?;
    deployment.lookup.refuse_ties()?;
    let from = match from.map(|name| (name, plugins.iter().position(|it| it.name == name))) {
        None => Loader::App,
        Some((_, Some(index))) => Loader::Plugin(index),
        Some((name, None)) => {
            let active: Vec<&str> = plugins.iter().map(|it| it.name.as_str()).collect();
            let message = format!("{} runs with no plugin {name}", app.origin);
            return Err(Error::new(message, format!("its plugins are: {}", active.join(", "))));
        }
    };
    let asker = Asker { deployment: &deployment, from };
    names.iter().map(|name| asker.explain(name.trim())).collect()
}

struct Asker<'a> {
    deployment: &'a Deployment<'a>,
    from: Loader,
}

impl Asker<'_> {
    fn explain(&self, name: &str) -> Result<Explanation> {
        let lookup = &self.deployment.lookup;
        // `Class.getResource` takes a leading slash, so people write one.
        let name = name.trim_start_matches('/');
        if let Some(explanation) = self.of_jar(name) {
            return Ok(explanation);
        }
        let class = self.class_meant_by(name);
        let file = class.as_deref().unwrap_or(name);
        let above = class.as_deref().and_then(|it| self.deployment.above(strip_class(it)));
        let mut found = Vec::new();
        let mut shown = Vec::new();
        if let Some(site) = above {
            let loader = self.deployment.loader_name(site.loader);
            let why = format!("every loader asks {} first", self.deployment.in_words(site.loader));
            let is_jdk = self.deployment.loader_kind(site.loader) == LoaderKind::Jdk;
            let rule = if is_jdk { "jdk" } else { "api" };
            let module = self.deployment.jdk.module_of(names::folder_of(file));
            let jar = module.map_or_else(|| self.deployment.jar_name(site.jar), str::to_owned);
            found.push(Found { loader_id: site.loader, loader, jar, rule, why, classes: None });
        } else {
            let hits = match &class {
                Some(file) => Vec::from_iter(lookup.locate_by_rule(self.from, file))
                    .into_iter()
                    .map(|(site, rule)| Hit { site, rule, classes: None })
                    .collect(),
                None => {
                    let is_above = |file: &str| self.deployment.above(strip_class(file)).is_some();
                    resources::find(lookup, self.from, name, &is_above)?
                }
            };
            shown.extend(hits.iter().map(|hit| hit.site));
            found.extend(hits.into_iter().map(|hit| self.found(hit)));
        }
        let lost =
            self.copies(file).into_iter().filter(|site| !shown.contains(site)).map(|site| Lost {
                loader: lookup.loader_name(site.loader),
                jar: self.deployment.source_name(site).to_owned(),
                why: self.why_lost(file, site, found.first()),
            });
        let lost = Vec::from_iter(lost);
        let jars =
            Vec::from_iter(found.iter().map(|it| &it.jar).chain(lost.iter().map(|it| &it.jar)));
        Ok(Explanation {
            places: self
                .places(&|file| jars.iter().any(|jar| jar.rsplit('/').next() == Some(file))),
            format: 1,
            name: class.as_deref().map_or_else(|| name.to_owned(), names::class_name),
            kind: if class.is_some() { "class" } else { "resource" },
            from: lookup.loader_name(self.from),
            lost,
            found,
        })
    }

    /// A jar is named by its file, or by `group:artifact`, which stands for every version.
    fn of_jar(&self, name: &str) -> Option<Explanation> {
        let artifact = name.split(':').nth(1).unwrap_or(name);
        if !name.contains(':') && !self.copies(name).is_empty() {
            return None;
        }
        let is_meant = |file: &str| file == name || library::from_file_name(file).0 == artifact;
        let lookup = &self.deployment.lookup;
        let mut found = Vec::new();
        for loader in lookup.loaders() {
            for (jar, _) in
                lookup.class_path(loader).jars.iter().filter(|it| is_meant(it.0.file_name()))
            {
                let (rule, why) = match loader {
                    Loader::App => ("own", "it is one of the app's jars"),
                    Loader::Plugin(at) if lookup.plugins[at].exports.jars.contains(&jar.name) => {
                        ("export", "the plugin exports all of it")
                    }
                    Loader::Plugin(_) => ("own", "it is one of the plugin's jars"),
                };
                found.push(Found {
                    loader_id: Deployment::id_of(loader),
                    loader: lookup.loader_name(loader),
                    jar: jar.name.clone(),
                    rule,
                    why: why.to_owned(),
                    classes: None,
                });
            }
        }
        let places = self.places(&is_meant);
        let is_resource = found.is_empty() && places.is_empty() && !name.ends_with(".jar");
        (!is_resource).then(|| Explanation {
            format: 1,
            name: name.to_owned(),
            kind: "jar",
            from: lookup.loader_name(self.from),
            found,
            lost: Vec::new(),
            places,
        })
    }

    fn places(&self, is_meant: &dyn Fn(&str) -> bool) -> Vec<Place> {
        let mut places = Vec::new();
        for plugin in self.deployment.subject.plugins {
            let reasons = plugin.reasons.iter().filter(|(jar, _)| is_meant(jar));
            let place = |(jar, why): (&String, &String)| Place {
                jar: jar.clone(),
                plugin: plugin.name.clone(),
                why: why.clone(),
            };
            places.extend(reasons.map(place));
        }
        places
    }

    /// The class file for `a/B.class`, `a.B` or, for a nested class, `a.B.C`.
    fn class_meant_by(&self, name: &str) -> Option<String> {
        if names::is_plain_class(name) {
            return Some(names::class_file(strip_class(name)));
        }
        if !self.copies(name).is_empty() {
            return None;
        }
        let outer =
            |file: &String| file.rsplit_once('/').map(|(outer, inner)| format!("{outer}${inner}"));
        let mut spellings = std::iter::successors(Some(names::class_file(name)), outer);
        let known = spellings.find(|file| {
            self.deployment.above(strip_class(file)).is_some() || !self.copies(file).is_empty()
        });
        let simple = name.rsplit('.').next().unwrap_or_default();
        let looks_like_one = !name.contains('/') && simple.starts_with(char::is_uppercase);
        known.or_else(|| looks_like_one.then(|| names::class_file(name)))
    }

    fn copies(&self, file: &str) -> Vec<Site> {
        let lookup = &self.deployment.lookup;
        let in_loader = |loader| {
            lookup
                .class_path(loader)
                .holding(file)
                .into_iter()
                .map(move |source| Site { loader, source })
        };
        lookup.loaders().flat_map(in_loader).collect()
    }

    fn found(&self, hit: Hit) -> Found {
        let lookup = &self.deployment.lookup;
        let (asker, loader) = (self.deployment.the(self.from), lookup.loader_name(hit.site.loader));
        let (rule, why) = match hit.rule {
            Rule::Own => ("own", format!("{asker} has it among its own classes and jars")),
            Rule::Export => (
                "export",
                "a plugin exports it, and exports come before the app's own jars".to_owned(),
            ),
            Rule::Import => ("import", format!("{asker} imports it, and the app sees this copy")),
            Rule::Requires => ("requires", format!("a plugin that {asker} requires exports it")),
            Rule::Fallback => ("fallback", format!("{asker} lacks it and has import.fallback")),
            Rule::Open => ("open", format!("{asker} is open, and the app sees this copy")),
            Rule::AppFirst => (
                "app-first",
                format!("{asker} is open, and the app's own files come before its jars"),
            ),
            Rule::OpenExport => (
                "open-export",
                "an open plugin exports it, and its resources come after the app's own".to_owned(),
            ),
            Rule::Service => (
                "service",
                "a service file crosses for an interface that both sides share".to_owned(),
            ),
            Rule::SpringList => (
                "spring",
                "Spring's files cross with the exported classes that they name".to_owned(),
            ),
        };
        let jar = self.deployment.source_name(hit.site).to_owned();
        let loader_id = Deployment::id_of(hit.site.loader);
        Found { loader_id, loader, jar, rule, why, classes: hit.classes }
    }

    fn why_lost(&self, file: &str, site: Site, winner: Option<&Found>) -> String {
        let lookup = &self.deployment.lookup;
        let asker = self.deployment.the(self.from);
        let folder = names::folder_of(file);
        let is_exported = match (site.loader, site.source) {
            (Loader::Plugin(plugin), Source::Jar(index)) => {
                let (jar, contents) = lookup.class_path(site.loader).jars[index];
                lookup.plugins[plugin].exports_file(jar, contents, file)
            }
            _ => false,
        };
        let imports = matches!(self.from, Loader::Plugin(it) if lookup.takes_from_app(it, folder));
        let requires = |other: usize| matches!(self.from, Loader::Plugin(it) if lookup.plugins[it].requires.contains(&lookup.plugins[other].name));
        let beaten = winner.map(|it| {
            format!("{} of {} comes first", it.jar, self.deployment.in_words(it.loader_id))
        });
        let in_winners_loader = names::is_class(file)
            && winner.is_some_and(|it| {
                Deployment::loader(it.loader_id).is_none_or(|loader| loader == site.loader)
            });
        match site.loader {
            _ if in_winners_loader => beaten.unwrap_or_default(),
            _ if site.loader == self.from && imports => format!("{asker} imports the package, and takes it whole from the app"),
            _ if site.loader == self.from => beaten.unwrap_or_else(|| {
                "a required plugin claims it, and takes its package whole from the app".to_owned()
            }),
            _ if service_file::interface_of(file).is_some() => {
                "its interface or providers are not the same classes on both sides, or are not exported".to_owned()
            }
            _ if lookup.hiding(self.from, site, file).is_some() => {
                format!("it is of a library that {asker} has its own version of")
            }
            Loader::App if !imports && !lookup.is_open(self.from) => format!("{asker} does not import it"),
            Loader::Plugin(_) if !is_exported => "it is not exported".to_owned(),
            Loader::Plugin(other) if self.from != Loader::App && !lookup.is_open(self.from) && !imports && !requires(other) => {
                format!("it is exported, but {asker} does not require that plugin")
            }
            Loader::Plugin(other) if lookup.yields_to_app(other, folder) => {
                "the plugin imports this package, and the app has its own".to_owned()
            }
            _ => beaten.unwrap_or_else(|| "the package is taken whole from elsewhere".to_owned()),
        }
    }
}

fn strip_class(file: &str) -> &str {
    file.strip_suffix(".class").unwrap_or(file)
}
