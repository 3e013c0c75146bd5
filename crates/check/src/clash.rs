//! The breaks that may come of two libraries' versions, with the jars that have a part in each.

use pandora_linkage as linkage;
use pandora_linkage::{FixInputs, Reason};
use pandora_sar::jar::Jar;
use pandora_sar::lookup::{Loader, Site, Source};
use pandora_sar::names;

use crate::advice;
use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Frame, Severity};
use crate::version_tests::Failed;

#[derive(Clone)]
pub struct Clash {
    pub finding: Finding,
    /// Names the fault, in whichever loader its jars are.
    pub id: String,
    pub nature: Nature,
    /// The class or member that cannot be linked.
    pub target: String,
    /// The jar whose code breaks. `None` for the app's class folders.
    pub user: Option<Jar>,
    pub is_in_plugin: bool,
    /// The other jars that may be of the wrong version, the likeliest first.
    pub suppliers: Vec<Jar>,
    /// Jars whose copy of the class loses to the first supplier.
    pub hidden: Vec<Jar>,
    /// No library on the way has a choice about going there.
    pub is_certain: bool,
    /// The fewest choices that libraries must make on the way there.
    pub doubt: u16,
    /// On every way there, a caller catches `Throwable` and carries on.
    pub is_swallowed: bool,
}

#[derive(Clone, PartialEq)]
pub enum Nature {
    /// No jar has this class, which is named with dots.
    Absent(String),
    Mismatch,
    /// With words of the exception's message.
    VersionTest(&'static str),
    /// The supplier's classes need this release of Java.
    TooNew(u16),
    /// The user is a binding of SLF4J.
    Logging(LoggingFault),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoggingFault {
    /// The supplier is an API of another major version, which does not look for this binding.
    OtherApi,
    /// The supplier is a binding that comes earlier on the class path.
    SecondBinding,
    /// The supplier is a bridge that sends the binding's output back to SLF4J.
    Loop,
}

impl Clash {
    /// `finding` has the caller, if there is one. `user` is `None` for a file of the app's.
    pub(crate) fn new(
        deployment: &Deployment,
        finding: Finding,
        (nature, target): (Nature, &str),
        user: Option<Site>,
        suppliers: impl IntoIterator<Item = Site>,
    ) -> Self {
        let caller = finding.caller.as_ref().map_or("", |it| &it.class);
        Self {
            id: format!("{} {target} {caller}", finding.kind.code()),
            finding,
            nature,
            target: target.to_owned(),
            user: user.and_then(|it| deployment.jar(it)).cloned(),
            is_in_plugin: user.is_some_and(|it| it.loader != Loader::App),
            suppliers: jars(deployment, suppliers),
            hidden: Vec::new(),
            is_certain: false,
            doubt: 0,
            is_swallowed: false,
        }
    }

    /// For a class that `user`, a class or a file, needs in a way that no chain of calls shows.
    pub(crate) fn of_absent(
        deployment: &Deployment,
        class: &str,
        (user, site): (&str, Option<Site>),
        entry: &str,
    ) -> Self {
        let loader = site.map_or(Loader::App, |it| it.loader);
        let finding = Finding {
            message: class.replace('.', "/"),
            ..finding_in(deployment, (linkage::Kind::NoClassDefFound, class), (user, site), entry)
        };
        let suppliers = holder_of_package(deployment, loader, class);
        Self::new(deployment, finding, (Nature::Absent(class.to_owned()), class), site, suppliers)
    }
}

pub fn finding_in(
    deployment: &Deployment,
    (kind, target): (linkage::Kind, &str),
    (user, site): (&str, Option<Site>),
    entry: &str,
) -> Finding {
    let loader = deployment.lookup.loader_name(site.map_or(Loader::App, |it| it.loader));
    let subject = format!("{target} from {user} in {loader}");
    let jar = site.map(|it| deployment.source_name(it).to_owned());
    let frame = Frame { class: user.to_owned(), method: None, jar, loader: Some(loader) };
    Finding {
        throws: kind.throwable(),
        message: target.to_owned(),
        entry: Some(entry.to_owned()),
        path: vec![frame.clone()],
        caller: Some(frame),
        ..Finding::plain(Severity::Warning, Kind::Link(kind), &subject)
    }
}

/// `None` for a break that no other version of a library would mend.
pub fn of_link(deployment: &Deployment, found: &linkage::Finding) -> Option<Clash> {
    if let FixInputs::TooNew { place, needs_release, .. } = &found.facts {
        let library = deployment.site(place.site.jar).filter(|it| it.source != Source::Classes)?;
        let user = found.caller.place.as_ref().and_then(|it| deployment.site(it.site.jar));
        let (finding, nature) = (advice::worded(deployment, found), Nature::TooNew(*needs_release));
        return Some(Clash {
            is_certain: finding.severity == Severity::Error,
            doubt: found.doubt,
            is_swallowed: found.reason == Reason::CaughtByCaller,
            ..Clash::new(deployment, finding, (nature, &found.target), user, [library])
        });
    }
    let mut sites = found.parties.iter().filter_map(|site| deployment.site(site.jar));
    let Some(user) = sites.next() else {
        // A descriptor or a list names a class that no jar has.
        let FixInputs::MissingClass { class, .. } = &found.facts else { return None };
        let named = Clash::of_absent(deployment, class, ("", None), "");
        let finding = advice::worded(deployment, found);
        let is_certain = finding.severity == Severity::Error;
        return is_certain.then_some(Clash { finding, is_certain, ..named });
    };
    let mut suppliers = Vec::from_iter(sites);
    let mut shadowed = None;
    let (nature, class) = match &found.facts {
        FixInputs::MissingClass { class, holders, .. } if holders.is_empty() => {
            suppliers.extend(holder_of_package(deployment, user.loader, class));
            (Nature::Absent(class.clone()), class)
        }
        // The plugin has the class, but imports its package from a version that lacks it.
        FixInputs::MissingClass { class, asked, holders } => {
            let own = holders.iter().find(|holder| holder.site.loader == *asked)?;
            shadowed = deployment.site(own.site.jar);
            suppliers = vec![holder_of_package(deployment, Loader::App, class)?];
            (Nature::Mismatch, class)
        }
        FixInputs::Mismatch { class, place } if deployment.site(place.site.jar).is_some() => {
            (Nature::Mismatch, class)
        }
        _ => return None,
    };
    let copies = suppliers.first().into_iter().chain([&user]).flat_map(|site| {
        let holders = deployment.lookup.class_path(site.loader).holding(&names::class_file(class));
        holders.into_iter().skip(1).map(|source| Site { loader: site.loader, source })
    });
    Some(Clash {
        finding: advice::worded(deployment, found),
        id: format!("{} {} {}", found.kind.code(), found.target, caller_in_id(found)),
        nature,
        target: found.target.clone(),
        hidden: jars(deployment, shadowed.into_iter().chain(copies)),
        suppliers: jars(deployment, suppliers),
        user: deployment.jar(user).cloned(),
        is_in_plugin: user.loader != Loader::App,
        is_certain: found.is_certain || found.reason == Reason::OwnCode,
        doubt: found.doubt,
        is_swallowed: found.reason == Reason::CaughtByCaller,
    })
}

/// Any caller meets a method that the receiver lacks, and the nearest changes with the loaders.
fn caller_in_id(found: &linkage::Finding) -> &str {
    if found.kind == linkage::Kind::AbstractMethod { "" } else { &found.caller.class }
}

pub fn of_version_test(deployment: &Deployment, failed: &Failed) -> Clash {
    let user = deployment.source_name(failed.user);
    Clash {
        finding: advice::of_version_test(deployment, failed),
        id: format!("{} {user}", failed.call.callee.class),
        nature: Nature::VersionTest(failed.symptom),
        target: failed.call.callee.to_string(),
        user: deployment.jar(failed.user).cloned(),
        is_in_plugin: failed.user.loader != Loader::App,
        suppliers: jars(deployment, [failed.library]),
        hidden: Vec::new(),
        is_certain: true,
        doubt: 0,
        is_swallowed: false,
    }
}

fn holder_of_package(deployment: &Deployment, loader: Loader, class: &str) -> Option<Site> {
    let file = names::class_file(class);
    let mut jars = deployment.lookup.class_path(loader).jars.iter();
    let index =
        jars.position(|(_, contents)| contents.packages.contains(names::folder_of(&file)))?;
    Some(Site { loader, source: Source::Jar(index) })
}

fn jars(deployment: &Deployment, sites: impl IntoIterator<Item = Site>) -> Vec<Jar> {
    sites.into_iter().filter_map(|site| deployment.jar(site).cloned()).collect()
}
