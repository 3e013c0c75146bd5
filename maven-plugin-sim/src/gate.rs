//! The link check, the baseline and `strict`: what an app must pass, in every command and goal.

use std::path::PathBuf;
use std::rc::Rc;

use pandora_check::baseline::{self, Baseline};
use pandora_check::groups::Group;
use pandora_check::text::{self, count};
use pandora_check::{Change, Clash, Edit, Fix, Jdk, Key, Report, Severity, Subject};
use pandora_project::edit::{self, BuildChange, PluginList};
use pandora_project::model::Checks;
use pandora_project::{AppModel, ArtifactKey, Coordinates, Log, Step, Syntax};
use pandora_sar::app::App;
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};

use crate::assembler::{Assembler, BuiltApp};

/// A build shows this many of each severity, so that its own last lines stay in sight.
const SHOWN_BY_BUILD: usize = 5;

pub struct Gate {
    pub jdk: Rc<Jdk>,
    /// Empty if there is no such file.
    pub baseline: Baseline,
    /// Where it is, or would be written.
    pub baseline_path: PathBuf,
}

impl Gate {
    pub fn open(checks: &Checks, assembler: &Assembler) -> Result<Self> {
        let usual = || checks.baseline_folders.iter().map(|it| it.join(baseline::FILE_NAME));
        let found = checks.baseline.clone().or_else(|| usual().find(|path| path.exists()));
        Ok(Self {
            jdk: assembler.jdk(checks.jdk.as_deref())?,
            baseline: found.as_deref().map(Baseline::read).transpose()?.unwrap_or_default(),
            baseline_path: found.or_else(|| usual().next()).unwrap_or_default(),
        })
    }

    /// Of a finished app, with the plugins that a launch would pick.
    pub fn check_launch(&self, app: &App, location: Option<&Sar>) -> Result<Report> {
        let mut report = pandora_check::check_launch(app, location, None, &self.jdk)?;
        self.baseline.apply(&mut report);
        Ok(report)
    }

    /// The check's report, and all that may be a version conflict.
    pub fn examine(&self, subject: Subject) -> Result<(Report, Vec<Clash>)> {
        let (mut report, mut clashes) = pandora_check::examine(subject, &self.jdk)?;
        self.baseline.apply(&mut report);
        clashes.retain(|clash| !self.baseline.accepts(&clash.finding.key));
        Ok((report, clashes))
    }

    /// Fails unless the app may be written. `look_for_conflicts` is the doctor's search, which `strict`
    /// adds. It logs what it finds, and then returns a summary.
    pub fn admit(
        (model, built): (&AppModel, &BuiltApp),
        assembler: &Assembler,
        look_for_conflicts: &dyn Fn() -> Result<Option<String>>,
        log: &dyn Log,
    ) -> Result<()> {
        let syntax = model.file.syntax;
        if !model.checks.skips_link_check {
            if let Err(error) = assembler.jdk(model.checks.jdk.as_deref()) {
                let skip = if has_flags(syntax) {
                    "--no-check".to_owned()
                } else {
                    syntax.setting("noCheck")
                };
                let hint = format!("{}; or pass {skip}", error.hint.as_deref().unwrap_or_default());
                return Err(error.with_hint(hint));
            }
            Self::open(&model.checks, assembler)?.refuse_errors(built, syntax, log)?;
        }
        let Some(summary) = model.checks.is_strict.then(look_for_conflicts).transpose()?.flatten()
        else {
            return Ok(());
        };
        let hint =
            format!("take a cure from above, or have `{}` write one", syntax.command(Step::Doctor));
        Err(Error::new(format!("{summary}, so nothing was written"), hint))
    }

    fn refuse_errors(&self, built: &BuiltApp, syntax: Syntax, log: &dyn Log) -> Result<()> {
        let mut report =
            pandora_check::check(Subject::as_built(&built.app, &built.plugins), &self.jdk)?;
        self.baseline.apply(&mut report);
        if report.accepted > 0 {
            let path = self.baseline_path.display();
            log.note(&format!("note: {path} accepts {}", count(report.accepted, "finding")));
        }
        let mut headlines =
            Vec::from_iter(report.groups(Severity::Warning).iter().map(Group::headline));
        headlines.dedup();
        headlines.iter().take(SHOWN_BY_BUILD).for_each(|headline| log.warning(headline));
        if let warnings @ 1.. = report.count(Severity::Warning) {
            let [check, doctor] = [Step::Check, Step::Doctor].map(|step| syntax.command(step));
            let warnings = count(warnings, "warning");
            log.note(&format!(
                "note: `{check}` explains {warnings}, and `{doctor}` cures conflicts"
            ));
        }
        for group in report.groups(Severity::Error).iter().take(SHOWN_BY_BUILD) {
            log.error(&Self::describe(group, syntax, &built.plugins));
        }
        Self::refusal(&report, syntax).map_or(Ok(()), |error| {
            Err(Error { message: format!("{error}, so nothing was written"), ..error })
        })
    }

    /// `None` if the report has no error.
    pub fn refusal(report: &Report, syntax: Syntax) -> Option<Error> {
        let hint = match syntax {
            Syntax::Toml => {
                "`pandora check` lists every error.\nWith --fix it adds the missing exports and imports, and with --accept it ignores these errors"
            }
            Syntax::Archive => {
                "the app and the isolated library need one version of a type that passes between them.\nTry another version of the library, or pass --no-check"
            }
            Syntax::Pom | Syntax::Gradle => {
                "apply a fix from above, or run the doctor, which looks for one.\n\
                 If the app never runs that code, put its key in pandora.baseline beside the build file"
            }
        };
        let errors @ 1.. = report.count(Severity::Error) else { return None };
        Some(Error::new(
            format!("the link check found {} on Java {}", count(errors, "error"), report.java),
            hint,
        ))
    }

    /// In full, with its fixes in the syntax of the user's build.
    pub fn describe(group: &Group, syntax: Syntax, plugins: &[Plugin]) -> String {
        let lines = |fix: &Fix| match has_flags(syntax) {
            true => fix.config.clone(),
            false => edit::lines(
                &Vec::from_iter(fix.changes.iter().filter_map(|it| for_tool(it, plugins))),
                syntax,
            ),
        };
        text::group_with(group, &lines).trim_end().to_owned()
    }
}

/// Whether the user runs the `pandora` command, and not a build tool.
fn has_flags(syntax: Syntax) -> bool {
    matches!(syntax, Syntax::Toml | Syntax::Archive)
}

/// `isolates` is the library, if an `isolate` line makes the edit's plugin.
pub fn build_change(edit: &Edit, isolates: Option<ArtifactKey>) -> BuildChange {
    let list = match edit.key {
        Key::ExportPackages => PluginList::ExportPackages,
        Key::ExportClasses => PluginList::ExportClasses,
        Key::ImportPackages => PluginList::ImportPackages,
        Key::Requires => PluginList::Requires,
    };
    BuildChange::PluginSetting {
        plugin: edit.plugin.clone(),
        isolates,
        list,
        value: edit.value.clone(),
    }
}

/// `None` if no setting of a build tool can say it.
fn for_tool(change: &Change, plugins: &[Plugin]) -> Option<BuildChange> {
    match change {
        Change::AddOpens { opens, .. } => Some(BuildChange::AddOpens(opens.clone())),
        Change::Isolate { coordinates, .. } => {
            Some(BuildChange::Isolate(Coordinates::parse(coordinates.as_deref()?).ok()?.key()))
        }
        Change::Edit(edit) => {
            let isolates = isolated_in(&edit.plugin, plugins);
            // A plugin's own project requires another by depending on it.
            (isolates.is_some() || edit.key != Key::Requires).then(|| build_change(edit, isolates))
        }
    }
}

/// The library that `isolate` named, if it made this plugin.
fn isolated_in(name: &str, plugins: &[Plugin]) -> Option<ArtifactKey> {
    let plugin = plugins.iter().find(|it| it.name == name && it.imports.open)?;
    let mut libraries = plugin.jars.iter().filter_map(Coordinates::of_jar).map(|it| it.key());
    libraries.find(|it| it.artifact == name || format!("{}.{}", it.group, it.artifact) == name)
}
