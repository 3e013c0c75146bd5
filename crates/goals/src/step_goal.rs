//! The goal `before`, which runs ahead of another plugin's goal. That step is then isolated too, or
//! it is refused.

use pandora_project::load::build_tool::deployables::{Deployable, short_name};
use pandora_project::load::build_tool::{NextStep, Packagers};
use pandora_project::model::Product;
use pandora_sar::archive::Tree;
use pandora_sar::{Error, Result, app};

use crate::isolation::WORK;
use crate::jib_step;
use crate::module::Module;
use crate::pipe::{Event, Pipe};

const FOR_TESTS: &str = "-Dio.pandora.launcher.underTest=true";
const SYSTEM_LOADER: &str = "-Djava.system.class.loader=";

struct Step<'a> {
    deployable: Deployable<'a>,
    next: &'a NextStep,
    pipe: &'a Pipe,
}

pub fn before(module: &Module, pipe: &Pipe) -> Result<()> {
    let facts = module.facts;
    let next = facts.step.as_ref().ok_or_else(|| {
        Error::plain("the build plugin named no step; use a plugin and a binary of one release")
    })?;
    let deployable = Deployable { facts, plugin: &next.plugin, execution: &next.execution };
    let step = Step { deployable, next, pipe };
    let goal = next.execution.goals.first().map_or("", String::as_str);
    match (short_name(&next.plugin), goal) {
        _ if next.execution.is_skipped() => Ok(()),
        ("surefire", "test") => step.isolate_tests(),
        ("failsafe", "integration-test") => {
            // It would take the packaged jar, whose classes no class path can see.
            if next.execution.text(&["classesDirectory"]).is_none() {
                step.configure("classesDirectory", facts.project.classes.display().to_string());
            }
            step.isolate_tests()
        }
        ("spring-boot", "run" | "start") => step.isolate_jvm("jvmArguments", &[]),
        ("spring-boot", "test-run") => step.isolate_jvm("jvmArguments", &[FOR_TESTS]),
        ("spring-boot", "repackage") | ("war", "war") => step.pack_for_us(),
        _ if !step.must_be_isolated() => Ok(()),
        // Jib unpacks a WAR, which carries its plugins.
        ("jib", "build" | "dockerBuild" | "buildTar") if facts.project.packaging != "war" => {
            jib_step::isolate(module, deployable, pipe)
        }
        _ => deployable.refusal(&next.isolation.libraries).map_or(Ok(()), Err),
    }
}

impl Step<'_> {
    fn must_be_isolated(&self) -> bool {
        self.next.isolation.has_plugins && !self.deployable.may_be_flat()
    }

    fn configure(&self, name: &'static str, text: String) {
        self.pipe.send(&Event::Configure { name, text });
    }

    fn isolate_tests(&self) -> Result<()> {
        if self.deployable.facts.project.test_folders().next().is_none() {
            return Ok(());
        }
        if self.must_be_isolated() {
            // The packaged app runs on the class path too.
            self.configure("useModulePath", "false".to_owned());
        }
        self.isolate_jvm("argLine", &[FOR_TESTS])
    }

    /// `setting` is the one that holds the options of the step's JVM.
    fn isolate_jvm(&self, setting: &'static str, more: &[&str]) -> Result<()> {
        let (execution, options) = (&self.next.execution, &self.next.isolation.jvm_options);
        let own = execution.text(&[setting]).unwrap_or_default();
        let unforked = [("forkCount", "0"), ("fork", "false"), ("useSystemClassLoader", "false")]
            .into_iter()
            .find(|(name, value)| execution.text(&[name]) == Some(value))
            .map(|(name, _)| format!("remove <{name}>, since isolation needs a JVM of its own"));
        let has_other_loader =
            own.contains(SYSTEM_LOADER) && !own.contains(&format!("{SYSTEM_LOADER}io.pandora."));
        let obstacle = unforked
            .or(has_other_loader
                .then(|| format!("take the system class loader out of <{setting}>")));
        if let Some(fix) = obstacle.as_ref().filter(|_| self.must_be_isolated()) {
            let problem = format!("{} would run with no isolation", short_name(&self.next.plugin));
            return Err(self.deployable.flat_error(&problem, fix));
        }
        let is_flat = obstacle.is_some() || self.deployable.may_be_flat();
        let work = self.deployable.facts.project.work.display().to_string();
        let wanted = options.iter().filter(|it| !is_flat || it.starts_with("--add-opens"));
        let wanted = Vec::from_iter(wanted.map(|it| quoted(&it.replace(WORK, &work))));
        if !wanted.is_empty() {
            self.configure(setting, format!("{own} {} {}", wanted.join(" "), more.join(" ")));
        }
        Ok(())
    }

    /// The step packs the flat graph, and the goal `repackage` then isolates its archive.
    fn pack_for_us(&self) -> Result<()> {
        let facts = self.deployable.facts;
        let is_finished = match self.next.artifact.as_deref().filter(|it| it.is_file()) {
            Some(jar) => Tree::open(jar)?.files.contains_key(app::DESCRIPTOR),
            None => false,
        };
        let has_classifier = self.next.execution.text(&["classifier"]).is_some();
        if let Some(fix) = self.why_not_repackaged(is_finished, has_classifier)
            && self.must_be_isolated()
        {
            let problem = format!("{} packs the app with no isolation", self.next.plugin);
            return Err(self.deployable.flat_error(&problem, fix));
        }
        if is_finished && has_classifier {
            return Err(Error::new(
                "spring-boot-maven-plugin would wrap the project's jar, which is finished",
                format!("in {}, bind its goal repackage to the phase package", facts.build_file()),
            ));
        }
        self.pipe.send(&Event::FlatGraph);
        Ok(())
    }

    /// What to change, if no goal of ours will isolate this step's archive. Spring Boot leaves a
    /// finished jar as it is.
    fn why_not_repackaged(&self, is_finished: bool, has_classifier: bool) -> Option<&'static str> {
        let next = self.next;
        let is_ours = |goal: &String| goal.contains("pandora") && goal.contains(":repackage");
        if next.typed_goals.last().is_some_and(is_ours) || is_finished {
            None
        } else if !Packagers(self.deployable.facts).run_pandora(Product::Executable) {
            Some("add the goal repackage to the execution of pandora-maven-plugin")
        } else if next.is_typed {
            Some(
                "run `mvn package` in place of that goal, or end the command with pandora:repackage",
            )
        } else if has_classifier && short_name(&next.plugin) == "war" {
            Some("remove its classifier, since only the project's own WAR is isolated")
        } else {
            None
        }
    }
}

/// As one word for Maven's plugins, which know quotes and no escapes.
fn quoted(option: &str) -> String {
    let mark = if option.contains('"') { '\'' } else { '"' };
    format!("{mark}{option}{mark}")
}
