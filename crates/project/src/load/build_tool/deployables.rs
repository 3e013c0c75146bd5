//! The Maven plugins that pack a flat class path. If anything is isolated, the build refuses them.

use pandora_sar::Error;

use super::facts::{Execution, Facts};
use super::settings::Setting;
use crate::xml::{Document, ROOT};

const USE_THE_JAR: &str = "ship the jar of Pandora's goal repackage in its place";

/// Each plugin's short name, the goals that make a deployable, and what to do in their place.
const FLAT_PACKAGERS: [(&str, &[&str], &str); 7] = [
    ("shade", &["shade"], "remove it; Pandora's goal repackage makes the executable jar"),
    (
        "assembly",
        &["single"],
        "for one executable jar, use Pandora's goal repackage in its place;\n\
         for a distribution, list that jar as a <file>, in place of the <dependencySet>",
    ),
    ("appassembler", &["assemble", "create-repository", "generate-daemons"], USE_THE_JAR),
    (
        "quarkus",
        &["build"],
        "end the conflict by a version, since Quarkus has its own class loader",
    ),
    (
        "native",
        &["build", "compile", "compile-no-fork"],
        "end the conflict by a version, since a native image has one class loader",
    ),
    (
        "spring-boot",
        &["build-image", "build-image-no-fork"],
        "give the jar to the buildpacks by `pack build --path`, or use Jib or a Dockerfile",
    ),
    ("war", &["exploded", "inplace"], "unpack the WAR that `mvn package` writes"),
];

/// As on a command line: `shade` for `org.apache.maven.plugins:maven-shade-plugin`.
pub fn short_name(plugin: &str) -> &str {
    let artifact = plugin.rsplit(':').next().unwrap_or(plugin);
    let within = || artifact.strip_prefix("maven-")?.strip_suffix("-plugin");
    artifact.strip_suffix("-maven-plugin").or_else(within).unwrap_or(artifact)
}

pub fn flat_packagers() -> impl Iterator<Item = &'static str> {
    FLAT_PACKAGERS.iter().map(|(name, ..)| *name)
}

/// One execution of a plugin.
#[derive(Clone, Copy)]
pub struct Deployable<'a> {
    pub facts: &'a Facts,
    pub plugin: &'a str,
    pub execution: &'a Execution,
}

impl Deployable<'_> {
    /// The user wants it with no isolation.
    pub fn may_be_flat(&self) -> bool {
        let names = [short_name(self.plugin), &self.execution.id];
        self.facts.settings().list("allowFlat").iter().any(|it| names.contains(&&*it.value))
    }

    /// `problem` says what runs or is packed flat, and `fix` how to isolate it.
    pub fn flat_error(&self, problem: &str, fix: &str) -> Error {
        let (id, syntax) = (&self.execution.id, self.facts.syntax);
        let is_named = !id.starts_with("default");
        let name = if is_named { id } else { short_name(self.plugin) };
        let allow = syntax.list_item("allowFlat", name);
        Error::new(
            format!("In {}, {problem}", self.facts.build_file()),
            format!(
                "{fix}\nif it is meant to have no isolation, add {allow} to Pandora's settings"
            ),
        )
    }

    /// `libraries` are the `group:artifact` of those that are isolated.
    pub fn refusal(&self, libraries: &[String]) -> Option<Error> {
        let name = short_name(self.plugin);
        let (_, goals, fix) = FLAT_PACKAGERS.iter().find(|(known, ..)| *known == name)?;
        let goal = self.execution.goals.iter().find(|it| goals.contains(&it.as_str()))?;
        let packs_them = match name {
            "shade" => may_include(&self.words(&["artifactSet", "includes"]), libraries),
            "assembly" => self.assembles(libraries),
            _ => true,
        };
        let artifact = self.plugin.rsplit(':').next()?;
        (packs_them && !self.execution.is_skipped() && !self.may_be_flat()).then(|| {
            self.flat_error(&format!("{artifact}:{goal} packs the app with no isolation"), fix)
        })
    }

    fn words(&self, path: &[&str]) -> Vec<&str> {
        let below = self.execution.setting(path).into_iter().flat_map(Setting::tree);
        below.flat_map(Setting::words).collect()
    }

    fn assembles(&self, libraries: &[String]) -> bool {
        let built_in = [self.words(&["descriptorRefs"]), self.words(&["descriptorId"])].concat();
        let folder = &self.facts.project.folder;
        let listed = self.execution.setting(&["descriptors"]).into_iter().flat_map(Setting::tree);
        let mut files = Vec::from_iter(listed.filter_map(Setting::text).map(|it| folder.join(it)));
        let more = self.execution.setting(&["descriptorSourceDirectory"]).and_then(Setting::text);
        let more = more.into_iter().flat_map(|it| fs_err::read_dir(folder.join(it))).flatten();
        files.extend(more.flatten().map(|it| it.path()));
        // The plugin itself reports a descriptor that cannot be read.
        let descriptors =
            files.iter().filter_map(|it| Document::parse(fs_err::read(it).ok()?).ok());
        built_in.contains(&"jar-with-dependencies")
            || Vec::from_iter(descriptors).iter().any(|it| packs_dependencies(it, libraries))
    }
}

fn packs_dependencies(descriptor: &Document, libraries: &[String]) -> bool {
    let mut sets =
        descriptor.descendants(ROOT).filter(|&at| descriptor.elements[at].name == "dependencySet");
    sets.any(|set| {
        let includes = descriptor.items(set, &["includes"]).into_iter();
        may_include(&Vec::from_iter(includes.map(|at| descriptor.text(at))), libraries)
    })
}

/// With no pattern, every dependency is included. One may end in a star, or leave its artifact out.
fn may_include(patterns: &[&str], libraries: &[String]) -> bool {
    let matches = |pattern: &str, library: &str| {
        pattern.split(':').zip(library.split(':')).all(|(wanted, part)| {
            match wanted.split_once('*') {
                Some((start, _)) => part.starts_with(start),
                None => wanted == part,
            }
        })
    };
    patterns.is_empty()
        || patterns.iter().any(|it| it.split(':').all(|part| part == "*"))
        || libraries.iter().any(|library| patterns.iter().any(|it| matches(it, library)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_has_its_prefix_for_a_name() {
        let names = ["o:maven-shade-plugin", "g:jib-maven-plugin", "other"].map(short_name);
        assert_eq!(names, ["shade", "jib", "other"]);
    }

    #[test]
    fn a_pattern_includes_a_library_by_its_parts() {
        let includes = |patterns: &[&str]| may_include(patterns, &["org.a:yaml".to_owned()]);
        for patterns in [&[][..], &["*:*"], &["org.a"], &["x:y", "org.*:ya*"], &["org.a:yaml:jar"]]
        {
            assert!(includes(patterns), "{patterns:?}");
        }
        assert!(!includes(&["org.a:json", "org.b:*"]));
    }
}
