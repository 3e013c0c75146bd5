//! Which plugins of a build pack the app, and so whether its isolation reaches what is deployed.

use pandora_sar::Error;

use super::deployables::{Deployable, short_name};
use super::facts::{BuildPlugin, Execution, Facts};
use super::packed;
use super::settings::Setting;
use crate::build_file::Syntax;
use crate::model::{IsolatePlace, PomSetup, Product};

const OURS: &str = "io.pandora:pandora-maven-plugin";
const SPRING_BOOT: &str = "org.springframework.boot:spring-boot-maven-plugin";
const JAR: &str = "org.apache.maven.plugins:maven-jar-plugin";
const SHADE: &str = "org.apache.maven.plugins:maven-shade-plugin";
const ASSEMBLY: &str = "org.apache.maven.plugins:maven-assembly-plugin";

const PHASES_BEFORE_COMPILE: [&str; 6] = [
    "validate",
    "initialize",
    "generate-sources",
    "process-sources",
    "generate-resources",
    "process-resources",
];

/// When the build runs the goal `prepare`, and so whether the compiler gets its class path.
#[derive(PartialEq)]
pub enum Preparation {
    BeforeCompile,
    /// The user has bound it to this later phase.
    AfterCompile(String),
    Never,
}

pub struct Packagers<'a>(pub &'a Facts);

impl<'a> Packagers<'a> {
    pub fn preparation(&self) -> Preparation {
        match self.execution(OURS, "prepare").map(|it| it.phase.as_deref()) {
            // Under Gradle, the goal `plan` has already set the compiler's class path.
            _ if self.0.syntax == Syntax::Gradle => Preparation::BeforeCompile,
            Some(Some(phase)) if !PHASES_BEFORE_COMPILE.contains(&phase) => {
                Preparation::AfterCompile(phase.to_owned())
            }
            Some(_) => Preparation::BeforeCompile,
            None => Preparation::Never,
        }
    }

    /// Whether some plugin makes a jar to run of the module.
    pub fn pack_an_app(&self) -> bool {
        self.execution(OURS, "repackage").is_some()
            || self.spring_boot().is_some()
            || self.bound().any(|it| short_name(it.plugin) == "jib" || it.refusal(&[]).is_some())
    }

    /// The class that the jar, shade or assembly plugin writes into the manifest.
    pub fn main_class(&self) -> Option<&'a str> {
        let plugins = [JAR, SHADE, ASSEMBLY].into_iter().filter_map(|key| self.plugin(key));
        let settings = plugins.flat_map(|plugin| {
            plugin.settings.iter().chain(plugin.executions.iter().flat_map(|it| &it.settings))
        });
        let named = settings.flat_map(Setting::tree).filter(|it| it.name == "mainClass");
        // Spring Boot's parent names a property that may be unset.
        named.filter_map(Setting::text).find(|name| !name.contains("${"))
    }

    /// Whether the build runs the goal that carries out the `isolate` lines.
    pub fn run_pandora(&self, product: Product) -> bool {
        match product {
            _ if self.0.syntax == Syntax::Gradle => true,
            _ if self
                .0
                .settings()
                .text("skip")
                .is_some_and(|it| it.eq_ignore_ascii_case("true")) =>
            {
                false
            }
            Product::Library => self.execution(OURS, "prepare").is_some(),
            Product::Executable | Product::War => {
                let mut executions = self.plugin(OURS).into_iter().flat_map(|it| &it.executions);
                executions.any(|it| it.runs("repackage") && !is_after_package(it))
            }
        }
    }

    /// Why another plugin would spoil the jar that `repackage` writes.
    pub fn clash(&self, isolates: bool) -> Option<Error> {
        let file = self.0.build_file();
        let is_later = self.position(OURS).is_some() && self.position(SHADE) > self.position(OURS);
        let keeps_jar = self.0.settings().text("classifier").is_some();
        let shade = self.execution(SHADE, "shade")?;
        let is_elsewhere =
            shade.is_true("shadedArtifactAttached") || shade.setting(&["outputFile"]).is_some();
        let merges_all = shade.setting(&["artifactSet"]).is_none();
        let spoils = if is_later { !keeps_jar } else { isolates && merges_all };
        (spoils && !is_elsewhere).then(|| {
            Error::new(
                "maven-shade-plugin merges the dependencies into the app's jar, so none can be isolated",
                format!("remove it from {file}; Pandora's goal repackage makes the executable jar"),
            )
        })
    }

    /// Why the doctor's `isolate` line would not reach what is deployed.
    pub fn obstacle(&self, product: Product) -> Option<Error> {
        let file = self.0.build_file();
        if product == Product::War && self.spring_boot().is_some() {
            return Some(packed::executable_war());
        }
        let version = self.ours().and_then(|plugin| plugin.version.as_deref());
        if let Some(other) = version.filter(|it| *it != env!("CARGO_PKG_VERSION")) {
            return Some(Error::new(
                format!(
                    "{file} builds with pandora-maven-plugin {other}, which may isolate differently"
                ),
                concat!("set its version to ", env!("CARGO_PKG_VERSION")),
            ));
        }
        // Gradle's facts name only the plugins that pack a flat class path.
        if let Some(flat) =
            self.0.project.plugins.first().filter(|_| self.0.syntax == Syntax::Gradle)
        {
            return Some(Error::new(
                format!("in {file}, {} packs the app with no isolation", flat.key),
                "take a cure that sets a version, or remove that plugin and ship the jar of pandoraJar",
            ));
        }
        self.clash(true).or_else(|| self.flat_deployable(&[]))
    }

    /// Why one of the POM's executions may not run, once these libraries are isolated.
    pub fn flat_deployable(&self, libraries: &[String]) -> Option<Error> {
        self.bound().find_map(|it| it.refusal(libraries))
    }

    /// A build of Jib's goal alone runs none of ours, unless our plugin is an extension.
    pub fn may_run_jib_alone(&self) -> bool {
        self.0.project.plugins.iter().any(|it| short_name(&it.key) == "jib")
            && self.plugin(OURS).is_some_and(|it| !it.extensions)
    }

    pub fn spring_boot_version(&self) -> Option<&'a str> {
        self.plugin(SPRING_BOOT)?.version.as_deref()
    }

    pub fn pom_setup(&self, product: Product) -> PomSetup {
        let ours = self.ours();
        let lines = |settings: &[Setting]| {
            let given = settings.iter().filter(|it| it.name == "isolate");
            Vec::from_iter(
                given
                    .filter(|it| it.tree().iter().any(|it| it.text().is_some()))
                    .map(Setting::to_xml),
            )
        };
        let general =
            IsolatePlace { execution: None, elements: lines(ours.map_or(&[], |it| &it.settings)) };
        let executions = ours.iter().flat_map(|plugin| &plugin.executions);
        let executions =
            Vec::from_iter(executions.filter(|it| it.runs("prepare") || it.runs("repackage")));
        // An execution's own lines replace the plugin's.
        let own = executions.iter().map(|it| IsolatePlace {
            execution: Some(it.id.clone()),
            elements: lines(&it.settings),
        });
        let mut places = Vec::from_iter(own.filter(|it| it.elements != general.elements));
        let mut missing_goals = vec!["prepare", "repackage"];
        missing_goals.retain(|goal| match *goal {
            _ if executions.iter().any(|it| it.runs(goal) && !is_after_package(it)) => false,
            "prepare" => places.is_empty(),
            _ => product != Product::Library,
        });
        if places.len() < executions.len() || !missing_goals.is_empty() {
            places.push(general);
        }
        let classifier = self.spring_boot().and_then(|it| it.text(&["classifier"]));
        PomSetup {
            has_version: ours.is_some_and(|plugin| plugin.version.is_some()),
            active_profiles: self.0.project.active_profiles.clone(),
            places,
            missing_goals,
            classifier: classifier.map(str::to_owned),
        }
    }

    /// The execution by which Spring Boot's plugin makes an executable jar.
    pub fn spring_boot(&self) -> Option<&'a Execution> {
        let skip = self.0.spring_boot_settings().text("skip");
        self.execution(SPRING_BOOT, "repackage")
            .filter(|_| !skip.is_some_and(|it| it.eq_ignore_ascii_case("true")))
    }

    fn bound(&self) -> impl Iterator<Item = Deployable<'a>> {
        let facts = self.0;
        facts.project.plugins.iter().flat_map(move |plugin| {
            let each = move |execution| Deployable { facts, plugin: &plugin.key, execution };
            plugin.executions.iter().map(each)
        })
    }

    fn ours(&self) -> Option<&'a BuildPlugin> {
        self.plugin(OURS).or(self.0.project.managed_plugin.as_ref())
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.project.plugins.iter().position(|plugin| plugin.key == key)
    }

    fn plugin(&self, key: &str) -> Option<&'a BuildPlugin> {
        self.position(key).map(|at| &self.0.project.plugins[at])
    }

    fn execution(&self, key: &str, goal: &str) -> Option<&'a Execution> {
        self.plugin(key)?.executions.iter().find(|execution| execution.runs(goal))
    }
}

fn is_after_package(execution: &Execution) -> bool {
    let is_late = |phase: &str| {
        phase.ends_with("integration-test") || ["verify", "install", "deploy"].contains(&phase)
    };
    execution.phase.as_deref().is_some_and(is_late)
}
