//! Which of a project's dependencies its app has. The rules are those of Spring Boot's packaging,
//! which a team swaps for ours.

use std::cell::OnceCell;

use pandora_sar::jar::Jar;
use pandora_sar::{Result, versions};

use super::facts::{Facts, Goal};
use super::isolates;
use super::settings::{Setting, Settings};
use crate::contents::Ready;
use crate::coordinates::Coordinates;
use crate::graph::{DependencyGraph, Node, Scope};
use crate::jar_cache::JarCache;

const SPRING_BOOT: &str = "org.springframework.boot:spring-boot";
const LOMBOK: &str = "org.projectlombok:lombok";
pub const DEVTOOLS: &str = "org.springframework.boot:spring-boot-devtools";

/// These act when merely present. Each has the setting by which Spring Boot's plugin leaves it out.
const DEVELOPMENT_ONLY: [(&str, &str); 2] = [
    (DEVTOOLS, "excludeDevtools"),
    ("org.springframework.boot:spring-boot-docker-compose", "excludeDockerCompose"),
];

const JAR_TYPE: &str = "Spring-Boot-Jar-Type";
/// Its values that say a jar is not for production.
const TOOL_TYPES: [&str; 2] = ["annotation-processor", "development-tool"];

pub struct Shipping<'a> {
    facts: &'a Facts,
    ours: Settings<'a>,
    boots: Settings<'a>,
    jars: &'a JarCache,
    /// The project's dependencies that the archive of another plugin lacks.
    left_out: OnceCell<Vec<Coordinates>>,
}

impl<'a> Shipping<'a> {
    pub fn of(facts: &'a Facts, jars: &'a JarCache) -> Self {
        let (ours, boots) = (facts.settings(), facts.spring_boot_settings());
        Self { facts, ours, boots, jars, left_out: OnceCell::new() }
    }

    /// Sets `is_shipped` of each node. The project's own graph must come first.
    pub fn mark(&self, graph: &mut DependencyGraph) -> Result<()> {
        if self.left_out.get().is_none() {
            let _ = self.left_out.set(self.left_out_of_archive(graph)?);
        }
        let left_out = self.optional_left_out(graph)?;
        let is_shipped = |node: &Node| {
            let is_optional = left_out.iter().any(|it| it.coordinates == node.coordinates);
            Ok(!is_optional && self.has_scope_of(node)? && self.is_wanted(node, graph)?)
        };
        let marks = graph.nodes.iter().map(is_shipped).collect::<Result<Vec<_>>>()?;
        graph.nodes.iter_mut().zip(marks).for_each(|(node, mark)| node.is_shipped = mark);
        Ok(())
    }

    fn left_out_of_archive(&self, flat: &DependencyGraph) -> Result<Vec<Coordinates>> {
        let Some(packed) = self.facts.packed()? else { return Ok(Vec::new()) };
        let wanted = match flag(&self.ours, "includeOptional") {
            Some(true) => flat.only_optional(&[]),
            _ => Vec::new(),
        };
        let mut left_out = Vec::new();
        for node in flat.nodes.iter().filter(|it| it.scope != Scope::Test) {
            let Some(jar) = self.jar_file(node)? else { continue };
            // Spring Boot leaves out an empty starter's jar, but keeps its dependencies.
            let is_starter = jar.contents()?.manifest.get(JAR_TYPE) == Some("dependencies-starter");
            let is_wanted = wanted.iter().any(|it| it.coordinates == node.coordinates);
            if !is_starter && !is_wanted && packed.copies_of(node)?.is_empty() {
                left_out.push(node.coordinates.clone());
            }
        }
        Ok(left_out)
    }

    /// What only optional dependencies bring, if those are left out, as since Spring Boot 4.
    pub fn optional_left_out<'g>(&self, graph: &'g DependencyGraph) -> Result<Vec<&'g Node>> {
        let is_boot_4 = |node: &Node| {
            node.coordinates.key().to_string() == SPRING_BOOT
                && versions::compare(&node.coordinates.version, "4-alpha").is_ge()
        };
        let chosen = flag(&self.ours, "includeOptional").or(flag(&self.boots, "includeOptional"));
        if self.facts.goal == Goal::Run || chosen.unwrap_or(!graph.nodes.iter().any(is_boot_4)) {
            return Ok(Vec::new());
        }
        let isolated = isolates::read(&self.ours)?;
        Ok(graph
            .only_optional(&Vec::from_iter(isolated.iter().flat_map(|it| it.isolated().cloned()))))
    }

    fn has_scope_of(&self, node: &Node) -> Result<bool> {
        let is_included = match node.scope {
            // A WAR's server has them.
            Scope::Provided if self.facts.project.packaging == "war" => None,
            Scope::Provided => flag(&self.ours, "includeProvided"),
            Scope::System => flag(&self.boots, "includeSystemScope"),
            scope => return Ok(scope.is_packed()),
        };
        if is_included != Some(true) || node.code().is_none() {
            return Ok(false);
        }
        // A provided plugin or container is one that the server has.
        Ok(self.jar_file(node)?.as_ref().map(Ready::in_jar).transpose()?.flatten().is_none())
    }

    /// `None` for a module that is not packaged yet, too.
    fn jar_file(&self, node: &Node) -> Result<Option<Jar>> {
        let file = node.code().filter(|path| path.is_file());
        file.map(|path| self.jars.open(path, &node.coordinates)).transpose()
    }

    fn is_wanted(&self, node: &Node, graph: &DependencyGraph) -> Result<bool> {
        let key = node.coordinates.key().to_string();
        let is_optional = graph.declaration_of(&node.coordinates).is_some_and(|it| it.is_optional);
        let is_own_choice = is_optional || node.scope == Scope::Provided;
        let is_excluded = || self.ours.list("exclude").iter().any(|it| it.value == key);
        if is_own_choice && (key == LOMBOK || is_excluded()) || self.is_excluded_by_packager(node) {
            return Ok(false);
        }
        if self.facts.goal == Goal::Run {
            return Ok(true);
        }
        if let Some((_, setting)) = DEVELOPMENT_ONLY.iter().find(|(name, _)| *name == key) {
            return Ok(flag(&self.boots, setting) == Some(false));
        }
        let Some(jar) = self.jar_file(node)? else { return Ok(true) };
        let kind = jar.contents()?.manifest.get(JAR_TYPE);
        Ok(kind.is_none_or(|kind| !TOOL_TYPES.contains(&kind)))
    }

    pub fn is_excluded_by_packager(&self, node: &Node) -> bool {
        let own = &node.coordinates;
        let names_it = |exclusion: &Setting| {
            let part =
                |name| exclusion.children.iter().find(|it| it.name == name).and_then(Setting::text);
            part("groupId") == Some(&own.group)
                && part("artifactId") == Some(&own.artifact)
                && part("classifier").is_none_or(|it| it == own.classifier)
        };
        // The property's form is a list of `group:artifact[:classifier]`.
        let names = [own.key().to_string(), format!("{}:{}", own.key(), own.classifier)];
        let is_listed = |setting: &str| {
            let lists = self.boots.all(setting);
            lists.iter().flat_map(|it| &it.children).any(names_it)
                || lists.iter().flat_map(|it| it.words()).any(|it| names.iter().any(|n| n == it))
        };
        let has_includes = self
            .boots
            .all("includes")
            .iter()
            .any(|it| it.tree().iter().any(|it| it.text().is_some()));
        self.left_out.get().into_iter().flatten().any(|it| it.is_version_of(own))
            || is_listed("excludes")
            || (has_includes && !is_listed("includes"))
            || self.boots.list("excludeGroupIds").iter().any(|it| it.value == own.group)
    }
}

fn flag(settings: &Settings, name: &str) -> Option<bool> {
    settings.text(name).map(|text| text.eq_ignore_ascii_case("true"))
}
