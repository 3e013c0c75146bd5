//! Words a broken link: why it is broken, and what to change.

use pandora_linkage as linkage;
use pandora_linkage::{FixInputs, Kind, LoaderId, Place, Reason, RootKind};
use pandora_sar::lookup::{Loader, Rule, Site};
use pandora_sar::names;
use pandora_sar::plugin::Plugin;

use crate::deployment::Deployment;
use crate::edit::Change;
use crate::kind;
use crate::remedies::{self, Remedy};
use crate::report::{Finding, Fix, Frame, Severity};
use crate::version_tests::Failed;

/// Each holds many projects, so it takes one more word to tell them apart.
const UMBRELLAS: [&str; 5] =
    ["com.github.", "com.google.", "com.sun.", "org.apache.", "org.eclipse."];

/// `None` for an optional dependency that is simply not there.
pub fn finding(deployment: &Deployment, found: &linkage::Finding) -> Option<Finding> {
    let is_wanted = !Advisor { deployment, found }.is_about_an_unused_library();
    is_wanted.then(|| worded(deployment, found))
}

pub fn worded(deployment: &Deployment, found: &linkage::Finding) -> Finding {
    let advisor = Advisor { deployment, found };
    let remedies = remedies::of(deployment, &found.facts);
    let (mut cause, others) = advisor.diagnose();
    let fixes = remedies.options.iter().map(|remedy| fix_of(deployment, remedy)).chain(others);
    let reason = advisor.reason();
    cause += match reason {
        Reason::CaughtByCaller => "; a caller catches Throwable and carries on",
        Reason::PossiblyOptional | Reason::AbsentEverywhere => {
            "; the library may never run this code"
        }
        Reason::Conditional => "; a framework may never start this class",
        Reason::PossiblyPrivate => "; that may be intended",
        Reason::InsideOneLoader => "; this also fails with no isolation",
        Reason::LoaderBoundary | Reason::OwnCode | Reason::TooNew => "",
    };
    Finding {
        severity: match reason.severity() {
            linkage::Severity::Error => Severity::Error,
            linkage::Severity::Warning => Severity::Warning,
        },
        kind: kind::Kind::Link(found.kind),
        is_certain: found.is_certain,
        key: found.key.clone(),
        throws: found.kind.throwable(),
        message: found.message.clone(),
        cause,
        caller: Some(frame(&found.caller)),
        entry: Some(entry(&found.root)),
        path: found.path.iter().map(frame).collect(),
        fixes: fixes.collect(),
        libraries: advisor.libraries(),
        remedies,
    }
}

pub fn of_version_test(deployment: &Deployment, failed: &Failed) -> Finding {
    let Failed { call, user, library, needs, .. } = failed;
    let (user_name, library_name) =
        (deployment.source_name(*user), deployment.source_name(*library));
    let is_across = user.loader != library.loader;
    let severity = if is_across { Severity::Error } else { Severity::Warning };
    let caller = call.path.last().map(frame);
    let calling_class = caller.as_ref().map_or("", |it| &it.class);
    let package = calling_class.rsplit_once('.').unwrap_or_default().0;
    let loader = deployment.lookup.loader_name(user.loader);
    let subject = format!("{} from {package}.* in {loader}", call.callee.class);
    let mut fixes = Vec::from_iter((!is_across).then(|| isolation(deployment, *user, *library)));
    fixes
        .push(Fix::advice(format!("give {user_name} a version of {library_name} that is {needs}")));
    Finding {
        throws: Some(failed.throws),
        message: format!("{user_name} refuses {library_name}"),
        cause: format!("it tests that version as it runs, and needs {needs}"),
        entry: Some(entry(&call.root)),
        path: call.path.iter().map(frame).collect(),
        fixes,
        libraries: Some([user_name.to_owned(), library_name.to_owned()]),
        caller,
        ..Finding::plain(severity, kind::Kind::VersionTest, &subject)
    }
}

fn entry(root: &RootKind) -> String {
    match root {
        RootKind::Main => "the main class".to_owned(),
        RootKind::Activator => "an activator".to_owned(),
        RootKind::OwnClass => "the app's own code".to_owned(),
        RootKind::Reflective => "a class that a framework may call".to_owned(),
        RootKind::Web => "a class that the server starts".to_owned(),
        RootKind::Configuration { .. } => "an auto-configuration of Spring Boot".to_owned(),
        RootKind::Bean { .. } => "a class that a framework starts".to_owned(),
        RootKind::ServiceProvider { interface } => {
            format!("a provider of {}", interface.replace('/', "."))
        }
    }
}

pub fn fix_of(deployment: &Deployment, remedy: &Remedy) -> Fix {
    let advice = format!(
        "let {} use {} of {}",
        deployment.the(remedy.viewer),
        deployment.source_name(remedy.copy),
        deployment.the(remedy.copy.loader)
    );
    let changes = remedy.edits.iter().cloned().map(Change::Edit);
    Fix::new(advice, changes.collect(), deployment.subject)
}

fn frame(frame: &linkage::Frame) -> Frame {
    Frame {
        class: frame.class.clone(),
        method: frame.method.clone(),
        jar: frame.place.as_ref().map(|place| place.jar.clone()),
        loader: frame.place.as_ref().map(|place| place.loader.clone()),
    }
}

struct Advisor<'a> {
    deployment: &'a Deployment<'a>,
    found: &'a linkage::Finding,
}

impl Advisor<'_> {
    fn name(&self, loader: LoaderId) -> String {
        self.deployment.in_words(loader)
    }

    fn at(&self, place: &Place) -> String {
        format!("{} of {}", place.jar, self.name(place.site.loader))
    }

    fn caller_site(&self) -> Option<Site> {
        self.deployment.site(self.found.caller.place.as_ref()?.site.jar)
    }

    /// A class that no jar has stands for the project that the first words of its name tell.
    fn libraries(&self) -> Option<[String; 2]> {
        let mut sites = self.found.parties.iter().filter_map(|it| self.deployment.site(it.jar));
        let user = self.deployment.source_name(sites.next()?).to_owned();
        let other = match &self.found.facts {
            FixInputs::MissingClass { class, holders, .. } => match holders.first() {
                Some(holder) => holder.jar.clone(),
                None => {
                    let package = class.rsplit_once('.').unwrap_or_default().0;
                    let is_under_umbrella = UMBRELLAS.iter().any(|it| package.starts_with(it));
                    let words = if is_under_umbrella { 3 } else { 2 };
                    Vec::from_iter(package.split('.').take(words).chain(["*"])).join(".")
                }
            },
            FixInputs::Mismatch { place, .. } if place.jar != user => place.jar.clone(),
            FixInputs::Mismatch { .. } => self.deployment.source_name(sites.next()?).to_owned(),
            FixInputs::LoaderConstraint { owner, .. }
            | FixInputs::SplitSupertype { owner, .. }
            | FixInputs::SplitService { owner, .. } => owner.sees.jar.clone(),
            FixInputs::TooNew { .. } | FixInputs::JdkInternal { .. } => return None,
        };
        Some([user, other])
    }

    /// If its package is there, the class is missing from one version of a library that is in use.
    fn is_about_an_unused_library(&self) -> bool {
        let FixInputs::MissingClass { class, asked, .. } = &self.found.facts else { return false };
        let (file, lookup) = (names::class_file(class), &self.deployment.lookup);
        let holds_package =
            |loader| lookup.class_path(loader).holds_package(names::folder_of(&file));
        self.found.reason == Reason::AbsentEverywhere
            && !Deployment::loader(*asked).is_some_and(holds_package)
            && self.likely_supplier(class).is_none()
    }

    /// A class that nobody has is the boundary's fault only if a plugin could have supplied it.
    fn reason(&self) -> Reason {
        match &self.found.facts {
            FixInputs::MissingClass { class, holders, .. }
                if self.found.reason == Reason::OwnCode
                    && holders.is_empty()
                    && self.likely_supplier(class).is_none()
                    && self.deployment.subject.former.is_some() =>
            {
                Reason::InsideOneLoader
            }
            _ if self.found.reason.severity() == linkage::Severity::Error
                && self.is_skipped_by_dubbo() =>
            {
                Reason::CaughtByCaller
            }
            _ => self.found.reason,
        }
    }

    /// Dubbo carries on past an extension that is too new to load, and ships one for Java 21.
    fn is_skipped_by_dubbo(&self) -> bool {
        let (RootKind::ServiceProvider { interface }, FixInputs::TooNew { place, .. }, [_]) =
            (&self.found.root, &self.found.facts, &self.found.path[..])
        else {
            return false;
        };
        let jar = self.deployment.site(place.site.jar).and_then(|site| self.deployment.jar(site));
        let mut files = jar.into_iter().flat_map(|jar| jar.contents()).flat_map(|it| it.names());
        let own = format!("/{}", interface.replace('/', "."));
        files.any(|name| name.starts_with("META-INF/dubbo/") && name.ends_with(&own))
    }

    /// The plugin that had the class before, or else one that exports its library.
    fn likely_supplier(&self, class: &str) -> Option<&Plugin> {
        let file = names::class_file(class);
        let folder = names::folder_of(&file);
        let had = |plugin: &&Plugin| {
            let mut jars = plugin.jars.iter().filter_map(|jar| jar.contents().ok());
            let java = self.deployment.jdk.release().into();
            jars.any(|jar| jar.packages.contains(folder) && jar.find(&file, java).is_some())
        };
        let subject = self.deployment.subject;
        let former = subject.former.into_iter().flatten().find(had);
        former.or_else(|| self.deployment.exporter_near(folder))
    }

    /// The cause, and the fixes that are no export or import.
    fn diagnose(&self) -> (String, Vec<Fix>) {
        match &self.found.facts {
            FixInputs::MissingClass { class, asked, holders } => {
                self.missing(class, *asked, holders)
            }
            FixInputs::LoaderConstraint { class, user, owner } => {
                let (ours, theirs) = (self.name(user.from), self.name(owner.from));
                let cause = format!(
                    "{class} crosses the boundary, but {ours} takes it from {}, and {theirs} from {}",
                    self.at(&user.sees),
                    self.at(&owner.sees)
                );
                (cause, Vec::new())
            }
            FixInputs::SplitSupertype { class, subtype: heir, user, owner }
            | FixInputs::SplitService { class, provider: heir, user, owner } => {
                let cause = format!(
                    "{heir} descends from the {class} in {}, but {} takes that from {}",
                    self.at(&owner.sees),
                    self.name(user.from),
                    self.at(&user.sees)
                );
                (cause, Vec::new())
            }
            FixInputs::TooNew { class, place, needs_release } => {
                let java = self.deployment.jdk.release();
                let fixes = [
                    format!(
                        "if the app will run on Java {needs_release} or later, name that JDK with --jdk"
                    ),
                    format!("use a build of {} for Java {java}", place.jar),
                ];
                let cause = format!("{class}, in {}, needs Java {needs_release}", self.at(place));
                (cause, fixes.map(Fix::advice).into())
            }
            FixInputs::JdkInternal { package } => self.internal(package),
            FixInputs::Mismatch { class, place } => self.mismatch(class, place),
        }
    }

    fn missing(&self, class: &str, asked: LoaderId, holders: &[Place]) -> (String, Vec<Fix>) {
        let asker = self.name(asked);
        let add = Fix::advice(format!("add a jar that has {class} to {asker}"));
        if let Some(own) = holders.iter().find(|holder| holder.site.loader == asked) {
            let cause = format!(
                "{asker} has it in {}, but imports its package whole, and the app's copy lacks it",
                own.jar
            );
            let fixes = [
                format!("give the app the version in {}", own.jar),
                format!("take that package out of the imports of {asker}"),
            ];
            return (cause, fixes.map(Fix::advice).into());
        }
        if !holders.is_empty() {
            let places: Vec<String> = holders.iter().map(|it| self.at(it)).collect();
            return (format!("it is in {}, hidden from {asker}", places.join(" and ")), vec![add]);
        }
        match self.likely_supplier(class) {
            Some(plugin) => {
                let other = format!("use a version of the plugin {} that has it", plugin.name);
                let cause = format!("no jar has it, not even those of plugin {}", plugin.name);
                (cause, vec![Fix::advice(other), add])
            }
            None => ("no jar has it".to_owned(), vec![add]),
        }
    }

    fn internal(&self, package: &str) -> (String, Vec<Fix>) {
        let module = self.deployment.jdk.module_of(&package.replace('.', "/")).unwrap_or_default();
        let cause = format!("the JDK's module {module} does not export {package}");
        let subject = self.deployment.subject;
        let plugin = match self.caller_site().map(|site| site.loader) {
            Some(Loader::Plugin(index)) => Some(subject.plugins[index].name.clone()),
            _ => None,
        };
        let change = Change::AddOpens { plugin, opens: format!("{module}/{package}") };
        (cause, vec![Fix::new("open the package", vec![change], subject)])
    }

    fn mismatch(&self, class: &str, place: &Place) -> (String, Vec<Fix>) {
        let jar = &place.jar;
        if matches!(
            self.found.kind,
            Kind::ClassFormat | Kind::ClassCircularity | Kind::NoClassDefFound
        ) {
            let cause = format!("{class}, in {}, cannot be loaded", self.at(place));
            return (cause, vec![Fix::advice(format!("build or download {jar} again"))]);
        }
        let inherited = self.inherited_from(place);
        let heritage = inherited.iter().map(|&site| {
            format!("{} of {}", self.deployment.source_name(site), self.deployment.the(site.loader))
        });
        let cause = format!(
            "{class} comes from {}{}, but other code was compiled against another version",
            self.at(place),
            String::from_iter(heritage.map(|it| format!(" and inherits from {it}")))
        );
        let (Some(user), Some(site)) = (self.caller_site(), self.deployment.site(place.site.jar))
        else {
            return (
                cause,
                vec![Fix::advice(format!(
                    "use a version of the calling library that supports {jar}"
                ))],
            );
        };
        let lookup = &self.deployment.lookup;
        let file = names::class_file(class);
        let mut fixes = Vec::new();
        let unused =
            lookup.class_path(user.loader).first(&file).filter(|_| user.loader != site.loader);
        if let Some(own) = unused.map(|source| lookup.class_path(user.loader).source_name(source)) {
            let rule = match lookup.locate_by_rule(user.loader, &file) {
                Some((_, Rule::Import)) => "import",
                _ => "export",
            };
            let user = self.deployment.the(user.loader);
            let mut advice = format!("narrow the {rule}, so that {user} uses its own {own}");
            if names::folder_of(&file).starts_with("org/slf4j") && rule == "import" {
                advice += ", by import.slf4j = false";
            }
            fixes.push(Fix::advice(advice));
        }
        let isolation = (user.loader == site.loader && user != site)
            .then(|| isolation(self.deployment, user, site));
        // In a plugin, the jar is isolated already, and its own versions are the likelier fault.
        let (sooner, later) =
            if user.loader == Loader::App { (isolation, None) } else { (None, isolation) };
        fixes.extend(sooner);
        let jars = String::from_iter(
            inherited.iter().map(|&site| format!(" or {}", self.deployment.source_name(site))),
        );
        fixes.push(Fix::advice(format!(
            "use the version of {jar}{jars} that the other code was built for, or compile it against this one"
        )));
        fixes.extend(later);
        (cause, fixes)
    }

    /// The other jars with a supertype that may be the one that lost the member.
    fn inherited_from(&self, place: &Place) -> Vec<Site> {
        let is_inheritable = matches!(self.found.kind, Kind::NoSuchMethod | Kind::NoSuchField)
            && !self.found.target.contains(".<init>(");
        let others = self.found.parties.iter().filter(|it| is_inheritable && **it != place.site);
        let sites = others.filter_map(|it| self.deployment.site(it.jar));
        sites.filter(|site| Some(*site) != self.caller_site()).collect()
    }
}

/// Two jars of one loader disagree, so the caller should get a loader and a version of its own.
fn isolation(deployment: &Deployment, user: Site, library: Site) -> Fix {
    let (moved, needed) = match (deployment.jar(user), deployment.jar(library)) {
        (Some(jar), _) => (jar, deployment.source_name(library)),
        _ => {
            return Fix::advice(format!(
                "isolate the library that brings {}, so that the app can have its own version",
                deployment.source_name(library)
            ));
        }
    };
    let change = Change::Isolate {
        plugin: moved.library().0.to_owned(),
        coordinates: moved.coordinates.clone(),
        jar: moved.file_name().to_owned(),
        conflict: needed.to_owned(),
    };
    let advice =
        format!("isolate {}, with the version of {needed} that it was built for", moved.name);
    Fix::new(advice, vec![change], deployment.subject)
}
