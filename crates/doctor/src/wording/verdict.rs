//! Puts the diagnosis of one app together.

use std::collections::{BTreeMap, BTreeSet};

use pandora_build::Gate;
use pandora_check::{Report, Severity};
use pandora_project::edit::{BuildChange, Edits};
use pandora_project::model::Product;
use pandora_project::version_source::VersionSources;
use pandora_project::{AppModel, Coordinates, Syntax};
use pandora_sar::{Error, Result};

use super::{conflicts, cures};
use crate::cures::{Case, Catalogue};
use crate::diagnosis::{Conflict, Cure, Diagnosis, PlannedFix};
use crate::examiner::{Examination, Examiner};
use crate::releases::{line, major};
use crate::run::Proved;
use crate::suspicion::Level;
use crate::text;

pub const NO_LINKAGE_ERROR: &str = "the log has no linkage error.\n  \
             If a library behaves differently, --run can find the version under which your tests pass";

pub fn unexplained(error: &str) -> String {
    format!(
        "the app's jars cannot throw the error in the log: {error}\n  \
         The log may be from another build of the app, or a server or an agent may add jars.\n  \
         Run the doctor on the jar or the WAR that has failed.\n  \
                 If it ran on a server's sar, run `pandora check JAR --location SAR`."
    )
}

pub fn diagnosis(examiner: &Examiner, catalogue: &Catalogue, proved: &Proved) -> Result<Diagnosis> {
    let (model, Proved { start, treatment, symptom, .. }) = (examiner.model, proved);
    let latent =
        start.suspicions.iter().filter(|it| it.level == Level::Latent && !examiner.counts(it));
    let latent = Vec::from_iter(latent.filter(|it| !treatment.app.has_ended(it)));
    let is_quiet = treatment.cases.is_empty() && latent.is_empty();
    let sources = if is_quiet { VersionSources::default() } else { catalogue.sources()?.clone() };
    let of_case = |case: &Case| {
        let mut conflict = conflicts::conflict(&case.conflict, model, &sources, symptom);
        match case.cure.map(|at| &treatment.cures[at]) {
            Some((cure, warnings)) => conflict.cures.push(cures::cure(cure, warnings, model)),
            None => {
                (conflict.obstacles, conflict.untried) = (obstacles_of(case), case.untried.clone())
            }
        }
        conflict
    };
    let mut conflicts = Vec::<Conflict>::new();
    for mut new in treatment.cases.iter().map(of_case) {
        let told = |cure: &Cure| {
            conflicts.iter().flat_map(|it| &it.cures).any(|it| it.advice == cure.advice)
        };
        new.cures.iter_mut().filter(|it| told(it)).for_each(|it| it.warnings.clear());
        // A cure may reveal more breaks between the same two libraries.
        let is_same = |it: &&mut Conflict| {
            it.summary == new.summary && it.cures.len().min(1) == new.cures.len()
        };
        match conflicts.iter_mut().find(is_same) {
            Some(known) => {
                new.cures.retain(|cure| known.cures.iter().all(|it| it.advice != cure.advice));
                known.findings.extend(new.findings);
                known.cures.extend(new.cures);
            }
            None => conflicts.push(new),
        }
    }
    let told = BTreeSet::from_iter(conflicts.iter().flat_map(|it| &it.findings));
    let errors = start.report.of(Severity::Error).filter(|it| !told.contains(&it.key));

    let changes = treatment.app.changes.clone();
    let isolate = Vec::from_iter(changes.iter().filter_map(BuildChange::isolated).cloned());
    let needs_isolation = !isolate.is_empty() || !model.plugins.is_empty() && changes.is_empty();
    let mut obstacle = fix_obstacle(model, &treatment.app.report, needs_isolation);
    let mut edits = Edits::default();
    if model.file.syntax != Syntax::Archive
        && (isolate.is_empty() || model.packaging.obstacle.is_none())
    {
        obstacle = edits.add(model, &sources, &changes).err().or(obstacle);
    }
    let app = &start.built.app;
    let entry_points = pandora_check::entry_points(app);
    let mut libraries =
        Vec::from_iter(app.jars.iter().filter(|it| !it.is_hosts).filter_map(Coordinates::of_jar));
    libraries.sort_by_key(Coordinates::key);
    Ok(Diagnosis {
        app: model.file.label(),
        java: start.report.java,
        classes_read: start.report.classes_read,
        libraries,
        jars: start.jars().count(),
        latent: latent.iter().map(|it| conflicts::conflict(it, model, &sources, "")).collect(),
        accepted: examiner.gate.baseline.count(),
        diff: edits.diff(&model.root),
        errors: errors.map(|it| it.headline()).collect(),
        conflicts,
        warnings: warnings(model, entry_points.is_empty()),
        entry_points,
        notes: notes(start),
        isolate,
        unjudged: start.unjudged.clone(),
        fix_obstacle: obstacle.map(|it| text::of_error(&it)),
        is_flat: model.packaging.is_flat,
        plan: PlannedFix { changes, sources, open_question: None },
        ..Diagnosis::default()
    })
}

/// For a break in a plugin, its own settings may be the cause, and the check has the advice on those.
fn obstacles_of(case: &Case) -> Vec<String> {
    match case.conflict.clashes.first().filter(|it| it.is_in_plugin).map(|it| &it.finding) {
        Some(finding) => {
            let fixes = Vec::from_iter(finding.fixes.iter().map(|fix| fix.advice.as_str()));
            vec![format!("the check says: {}; {}", finding.cause, fixes.join(", or "))]
        }
        None => case.obstacles.clone(),
    }
}

/// Why a build with the cures would not package the app. `report` is the link check's, with them.
fn fix_obstacle(model: &AppModel, report: &Report, isolates: bool) -> Option<Error> {
    let no_main =
        model.main_class.clone().err().filter(|_| model.packaging.product == Product::Executable);
    let errors =
        Gate::refusal(report, model.file.syntax).filter(|_| !model.checks.skips_link_check);
    model.packaging.obstacle.clone().or(no_main).filter(|_| isolates).or(errors)
}

fn warnings(model: &AppModel, has_no_entry_point: bool) -> Vec<String> {
    let unknown = "it has no main class and no other entry point that the doctor knows,\n  so only the calls \
                   of its own classes were followed.\n  For a library, run the doctor on an app that uses it. \
                   For an app, name its main class.";
    let flat = "the isolate lines have no effect on what this build packages";
    let all = [
        (has_no_entry_point, unknown),
        (model.packaging.is_flat && !model.plugins.is_empty(), flat),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words.to_owned()).collect()
}

/// Breaks that may never be met, families that are out of step, and jumps of a major version.
fn notes(app: &Examination) -> Vec<String> {
    let suspect = app.suspicions.iter().filter(|it| it.level == Level::Note);
    let mut notes = Vec::from_iter(suspect.map(conflicts::note));
    let told =
        BTreeSet::from_iter(app.suspicions.iter().filter_map(|it| Some(&it.won_library()?.group)));
    let mut differences = BTreeMap::new();
    for edge in app
        .libraries
        .graph
        .edges
        .iter()
        .filter(|it| it.is_overruled() && !told.contains(&it.to.group))
    {
        let Some(from) = &edge.from else { continue };
        let (asked, won) = (&edge.asked, &edge.to.version);
        let how = if line(asked) != line(won) && app.libraries.family(from).contains(&edge.to.key())
        {
            "so jars that were released together now have different versions"
        } else if major(asked) != major(won) {
            "a major version away"
        } else {
            continue;
        };
        let [user, won] = [from, &edge.to].map(|it| format!("{} {}", it.artifact, it.version));
        differences
            .entry(edge.to.key())
            .or_insert(format!("{user} gets {won} in place of {asked}, {how}; no break was found"));
    }
    notes.extend(differences.into_values());
    notes
}
