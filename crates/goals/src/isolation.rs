//! Tells the build tool what a module isolates, and how its JVMs get that isolation.

use std::io::Write;

use pandora_build::{Unplanned, artifact};
use pandora_project::load::build_tool::{Isolation, deployables};
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::{Result, output};

use crate::module::Module;
use crate::pipe::Event;

/// In a JVM option, it stands for Pandora's folder, so that a build cache can share the options.
pub const WORK: &str = "{work}";
const LAUNCHER: &str = "launch.jar";

/// Besides those that pack a flat class path, the plugins that the goal `before` adjusts.
const ADJUSTED: [&str; 3] = ["surefire", "failsafe", "jib"];

pub fn of(app: &Unplanned) -> Isolation {
    Isolation {
        libraries: app.isolated.iter().flat_map(|it| it.roots.clone()).collect(),
        has_plugins: !app.built.plugins.is_empty(),
        jvm_options: Vec::new(),
    }
}

pub fn event(isolation: Isolation) -> Event<'static> {
    Event::Isolation { isolation, watched: deployables::flat_packagers().chain(ADJUSTED).collect() }
}

/// Also writes the launcher that the options name.
pub fn jvm_options(module: &Module, app: &Unplanned) -> Result<Vec<String>> {
    let mut options = opening(module, &app.built.app.jvm);
    let mut needs_container = !app.built.plugins.is_empty();
    for node in &module.resolver.flat()?.nodes {
        // The plugins may come from a sar that the JVM is given.
        needs_container = needs_container || module.loader().ready_in(node)?.is_some();
    }
    if needs_container {
        write_launcher(module)?;
        // With its class archive, the JVM warns of the system loader on stdout. After Java 17 only
        // -Xlog would silence that, and a test task may run on Java 8, which refuses -Xlog.
        let jdk = module.assembler.jdk(Some(&module.facts.project.jdk));
        let keeps_archive = jdk.is_ok_and(|it| it.release() <= 17);
        options.extend([
            if keeps_archive { "-XX:-PrintWarnings" } else { "-Xshare:off" }.to_owned(),
            format!("-Xbootclasspath/a:{WORK}/{LAUNCHER}"),
            format!("-Dio.pandora.launch={WORK}/{LAUNCHER}"),
            "-Djava.system.class.loader=io.pandora.launcher.SystemLoader".to_owned(),
        ]);
    }
    Ok(options)
}

/// No manifest opens anything on a plain class path. Java 8 refuses the option.
pub fn opening(module: &Module, needs: &JvmNeeds) -> Vec<String> {
    let has_modules = module.facts.project.jdk.join("lib/modules").is_file();
    let opens = needs.add_opens.iter().filter(|_| has_modules);
    opens.map(|package| format!("--add-opens={package}=ALL-UNNAMED")).collect()
}

/// A JVM of an earlier run may still have the file open, so an equal one stays.
fn write_launcher(module: &Module) -> Result<()> {
    let classes = artifact::with_container((module.assembler.runtime.class_path)())?;
    let (bytes, path) =
        (output::zip_in_memory(&classes)?.bytes()?, module.facts.project.work.join(LAUNCHER));
    if fs_err::read(&path).is_ok_and(|old| old == *bytes) {
        return Ok(());
    }
    output::write_atomically(&path, |file| Ok(file.write_all(&bytes)?))
}
