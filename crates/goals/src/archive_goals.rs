//! The goals that write an app's jar, a plugin or a sar, and those that run and check the app.

use pandora_build::{Gate, Packing, artifact};
use pandora_check::{Severity, groups, text};
use pandora_doctor::Doctor;
use pandora_project::edit::{self, BuildChange};
use pandora_project::graph::Scope;
use pandora_project::load::build_tool::{DEVTOOLS, Isolation, Packagers, Preparation};
use pandora_project::load::toml::{self, Config};
use pandora_project::model::Product;
use pandora_project::resolver::{LockMode, Locked};
use pandora_project::{AppModel, Step, Warnings};
use pandora_sar::app::App;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, war};

use crate::module::Module;
use crate::pipe::{Event, Pipe};
use crate::{class_path, isolation, launch_notes};

pub fn package(module: &Module, pipe: &Pipe) -> Result<()> {
    let (facts, model) = (module.facts, module.loader().app()?);
    if let Some(clash) = Packagers(facts).clash(!model.plugins.is_empty()) {
        return Err(clash);
    }
    let is_war = model.packaging.product == Product::War;
    let is_unprepared = Packagers(facts).preparation() == Preparation::Never;
    if is_war || is_unprepared {
        let unplanned =
            module.assembler.unplanned(&model, &module.resolver, &Warnings::default())?;
        let isolation = isolation::of(&unplanned);
        match facts.packed()? {
            Some(war) if is_war && !isolation.has_plugins => {
                return module.write_archive(&war.whole);
            }
            packed => packed.map_or(Ok(()), |it| it.refuse_executable_war())?,
        }
        if is_unprepared {
            refuse_flat_steps(module, &isolation)?;
            pipe.send(&isolation::event(isolation));
        }
    }
    let packing = if facts.settings().is_set("thin")? { Packing::Thin } else { Packing::Fat };
    module.write_archive(&build(module, &model, packing)?.to_archive()?)
}

/// With no goal `prepare`, nothing has looked at the steps that ran before this one.
fn refuse_flat_steps(module: &Module, isolation: &Isolation) -> Result<()> {
    let facts = module.facts;
    let may_test_flat = facts.settings().list("allowFlat").iter().any(|it| it.value == "surefire");
    if !isolation.libraries.is_empty()
        && facts.project.test_folders().next().is_some()
        && !may_test_flat
    {
        return Err(Error::new(
            format!("In {}, the tests run with no isolation", facts.build_file()),
            edit::advice("add the goal prepare", &[BuildChange::AddPrepare], facts.syntax),
        ));
    }
    let refusal = Packagers(facts).flat_deployable(&isolation.libraries);
    refusal.filter(|_| isolation.has_plugins).map_or(Ok(()), Err)
}

pub fn run(module: &Module, pipe: &Pipe) -> Result<()> {
    let (facts, model) = (module.facts, module.loader().app()?);
    let mut arguments = vec!["run".to_owned(), facts.archive()?.display().to_string()];
    arguments.extend(module.location()?.map(|sar| format!("--location={}", sar.display())));
    // DevTools restarts the app when the compiler's folder changes.
    if model.inputs.graph.packed().any(|node| node.coordinates.key().to_string() == DEVTOOLS) {
        arguments.push(format!("-J=-Dio.pandora.classes={}", facts.project.classes.display()));
    }
    arguments
        .extend(facts.settings().arguments("jvmArguments")?.iter().map(|it| format!("-J={it}")));
    arguments.push("--".to_owned());
    arguments.extend(facts.settings().arguments("arguments")?);
    // A developer's machine has no sar on it, unless one is named.
    module.write_archive(&build(module, &model, Packing::Fat)?.to_fat_jar()?)?;
    pipe.send(&Event::Launch { arguments });
    Ok(())
}

/// The app, if it passes the gate.
pub fn build(module: &Module, model: &AppModel, packing: Packing) -> Result<App> {
    let Module { facts, resolver, assembler, log } = module;
    // If the goal `prepare` runs at all, it gives this warning.
    if Packagers(facts).preparation() == Preparation::Never
        && let Some(path) =
            class_path::of(module, &assembler.unplanned(model, resolver, &Warnings::default())?)?
    {
        class_path::warn_if_compiled_flat(module, &path)?;
    }
    let built = assembler.app(model, resolver, packing, *log)?;
    module.loader().warn_of_losses(model, *log)?;
    let doctor = Doctor::new(assembler, *log);
    Gate::admit((model, &built), assembler, &|| doctor.refuse_conflicts(model, resolver), *log)?;
    Ok(built.app)
}

pub fn check(module: &Module) -> Result<()> {
    let (jar, syntax, log) = (module.facts.archive()?, module.facts.syntax, module.log);
    if !jar.is_file() {
        let hint = format!("run `{}` first", syntax.command(Step::Package));
        return Err(Error::new(format!("there is no {} yet", jar.display()), hint));
    }
    let (mut app, sar) =
        (App::open(jar)?, module.location()?.as_deref().map(Sar::open).transpose()?);
    if app.is_war() {
        let graph = module.resolver.flat()?;
        let provided = graph.nodes.iter().filter(|it| it.scope == Scope::Provided);
        war::add_server(&mut app, &module.assembler.jars.jars_of(provided)?)?;
    }
    let report = Gate::open(&module.loader().checks()?, module.assembler)?
        .check_launch(&app, sar.as_ref())?;
    for group in groups::of(&report.findings) {
        let text = Gate::describe(&group, syntax, &app.bundled.plugins);
        match group.first.severity {
            Severity::Error => log.error(&text),
            Severity::Warning => log.warning(text.trim_start_matches("warning: ")),
        }
    }
    log.note(&text::summary(&report));
    Gate::refusal(&report, syntax).map_or(Ok(()), Err)
}

pub fn plugin(module: &Module) -> Result<()> {
    let Module { facts, resolver, assembler, log } = module;
    let (archive, settings) = (facts.archive()?, facts.settings());
    let plugin = match settings.path("config") {
        // A hand-written config has a lock, and graphs of its own.
        Some(path) => {
            let config = Config::read(&path)?;
            let locked = Locked::beside(&path, LockMode::Update, resolver)?;
            let loader = toml::Loader::new(&config, archive, &locked, &assembler.jars);
            let model = loader.plugin(&settings.text("name").unwrap_or_default())?;
            let plugin = assembler.plugin(&model, config.file.label(), &locked, *log)?;
            locked.save(&config.graph_names())?;
            plugin
        }
        None => {
            let model = (module.loader().plugin()?, settings.patches()?);
            assembler.plugin(&model, facts.build_file(), resolver, *log)?
        }
    };
    module.write_archive(&artifact::of_plugin(&plugin)?)?;
    launch_notes::write_for_plugin(&facts.project.work, archive)
}

pub fn sar(module: &Module) -> Result<()> {
    let model = module.loader().sar_of_plugins()?;
    module.write_archive(&module.assembler.sar(&model, &module.resolver, module.log)?.to_tree()?)
}
