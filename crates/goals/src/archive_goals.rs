//! The goals that write an app's jar, a plugin or a sar, and those that run and check the app.

use pandora_build::{Gate, Packing, artifact};
use pandora_check::{Severity, groups, text};
use pandora_doctor::Doctor;
use pandora_project::load::build_tool::{DEVTOOLS, Packagers, Preparation};
use pandora_project::load::toml::{self, Config};
use pandora_project::resolver::{LockMode, Locked};
use pandora_project::{AppModel, Step, Warnings};
use pandora_sar::app::App;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};

use crate::module::Module;
use crate::pipe::{Event, Pipe};
use crate::{class_path, launch_notes};

pub fn package(module: &Module) -> Result<()> {
    let model = module.loader().app()?;
    if let Some(clash) = Packagers(module.facts).clash(!model.plugins.is_empty()) {
        return Err(clash);
    }
    let is_thin = module.facts.settings().is_set("thin")?;
    build(module, &model, if is_thin { Packing::Thin } else { Packing::Fat })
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
    build(module, &model, Packing::Fat)?;
    pipe.send(&Event::Launch { arguments });
    Ok(())
}

fn build(module: &Module, model: &AppModel, packing: Packing) -> Result<()> {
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
    module.write_archive(&built.app.to_fat_jar()?)
}

pub fn check(module: &Module) -> Result<()> {
    let (jar, syntax, log) = (module.facts.archive()?, module.facts.syntax, module.log);
    if !jar.is_file() {
        let hint = format!("run `{}` first", syntax.command(Step::Package));
        return Err(Error::new(format!("there is no {} yet", jar.display()), hint));
    }
    let (app, sar) = (App::open(jar)?, module.location()?.as_deref().map(Sar::open).transpose()?);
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
