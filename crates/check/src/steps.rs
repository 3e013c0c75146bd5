//! A whole check, step by step.

use std::collections::BTreeMap;

use pandora_linkage::Program;
use pandora_sar::app::App;
use pandora_sar::sar::Sar;
use pandora_sar::{Result, selection};

use crate::clash::{self, Clash};
use crate::deployment::{Deployment, Numbering};
use crate::jdk::Jdk;
use crate::kind::Kind;
use crate::launch::{self, needs_location, refused};
use crate::natives::Unpackers;
use crate::report::{Finding, Report, Severity};
use crate::subject::Subject;
use crate::{
    advice, annotations, inspection, jvm_wide, late_properties, logging, natives, overlaps,
    version_tests,
};

/// An error means that the app could not be checked.
pub fn check(subject: Subject, jdk: &Jdk) -> Result<Report> {
    let deployment = watching(Deployment::new(subject, jdk)?);
    report(&deployment, &pandora_linkage::check(&deployment), &mut Unpackers::default())
}

/// The check's report, and all that may be a conflict, also what the report takes for optional.
pub fn examine(subject: Subject, jdk: &Jdk) -> Result<(Report, Vec<Clash>)> {
    let mut deployment = watching(Deployment::new(subject, jdk)?);
    deployment.guesses = true;
    let linked = pandora_linkage::check(&deployment);
    let report = report(&deployment, &linked, &mut Unpackers::default())?;
    let failed = version_tests::failed(&deployment, &linked.calls);
    let mut clashes =
        Vec::from_iter(failed.iter().map(|it| clash::of_version_test(&deployment, it)));
    clashes.extend(linked.findings.iter().filter_map(|it| clash::of_link(&deployment, it)));
    clashes.extend(logging::clashes(&deployment));
    clashes.extend(inspection::clashes(&deployment)?);
    Ok((report, clashes))
}

fn watching(mut deployment: Deployment) -> Deployment {
    deployment.watched = version_tests::methods();
    deployment
}

fn report(
    deployment: &Deployment,
    linked: &pandora_linkage::Analysis,
    unpackers: &mut Unpackers,
) -> Result<Report> {
    deployment.refuse_damage()?;
    let Deployment { subject, jdk, .. } = deployment;
    let mut findings = launch::refusals(deployment);
    let failed = version_tests::failed(deployment, &linked.calls);
    findings.extend(failed.iter().map(|it| advice::of_version_test(deployment, it)));
    findings.extend(linked.findings.iter().filter_map(|found| advice::finding(deployment, found)));
    // A proxy from Spring's AOT step names inherited methods that do not exist, and never calls them.
    let is_in_proxy = |it: &Finding| it.path.last().is_some_and(|at| at.class.contains("CGLIB$$"));
    findings.retain(|it| {
        it.kind != Kind::Link(pandora_linkage::Kind::NoSuchMethod) || !is_in_proxy(it)
    });
    findings.extend(overlaps::warnings(deployment)?);
    findings.extend(annotations::warnings(deployment)?);
    findings.extend(natives::warnings(deployment, &linked.native_loads, unpackers));
    findings.extend(jvm_wide::warnings(deployment)?);
    findings.extend(late_properties::warnings(deployment));
    findings.sort_by(|a, b| (a.severity, &a.key).cmp(&(b.severity, &b.key)));
    findings.dedup_by(|later, first| later.key == first.key);
    Ok(Report { classes_read: linked.classes_read, ..Report::new(subject.app, jdk, findings) })
}

/// Checks the app with the plugins that a launch would pick. `former` is the sar that it has now.
pub fn check_launch(
    app: &App,
    location: Option<&Sar>,
    former: Option<&Sar>,
    jdk: &Jdk,
) -> Result<Report> {
    check_launches(&[app], location, former, jdk).remove(0)
}

/// As [`check_launch`] for each app, in order. It is quickest if neighbours share most jars.
/// Several apps need a `location`, since they must have one container.
pub fn check_launches(
    apps: &[&App],
    location: Option<&Sar>,
    former: Option<&Sar>,
    jdk: &Jdk,
) -> Vec<Result<Report>> {
    let selections = Vec::from_iter(apps.iter().map(|app| {
        (selection::select(app, location), selection::select(app, former).ok().map(|it| it.plugins))
    }));
    let mut numbering = Numbering::default();
    let (mut reports, mut deployed) = (BTreeMap::new(), Vec::new());
    for (position, (&app, (selected, former))) in apps.iter().zip(&selections).enumerate() {
        let selected = match selected.as_ref().map_err(Clone::clone) {
            Ok(selected) => selected,
            Err(error) => {
                let report = match location {
                    None if error.kind == pandora_sar::ErrorKind::MissingPlugin => {
                        Err(needs_location(error))
                    }
                    _ => Ok(Report::new(app, jdk, vec![refused("plugins", error)])),
                };
                reports.insert(position, report);
                continue;
            }
        };
        let subject = Subject {
            app,
            plugins: &selected.plugins,
            container: &location.unwrap_or(&app.bundled).container,
            former: former.as_deref(),
            extra_roots: &[],
        };
        match Deployment::numbered(subject, jdk, &mut numbering) {
            Ok(deployment) => deployed.push((position, watching(deployment), selected)),
            Err(error) => drop(reports.insert(position, Err(error))),
        }
    }
    let programs = Vec::from_iter(deployed.iter().map(|(_, it, _)| it as &dyn Program));
    let mut unpackers = Unpackers::default();
    pandora_linkage::check_series(&programs, |at, linked| {
        let (position, deployment, selected) = &deployed[at];
        let checked = report(deployment, &linked, &mut unpackers).map(|mut report| {
            report.findings.extend(selected.rollbacks.iter().map(rollback));
            report
        });
        reports.insert(*position, checked);
    });
    reports.into_values().collect()
}

fn rollback((plugin, message): &(String, String)) -> Finding {
    Finding {
        message: message.clone(),
        cause: "the launch will go on, with a warning".to_owned(),
        ..Finding::plain(Severity::Warning, Kind::Rollback, &format!("plugin {plugin}"))
    }
}
