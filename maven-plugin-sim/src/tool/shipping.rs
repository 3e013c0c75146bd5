//! Which of a project's dependencies its app has. The rules are those of Spring Boot's packaging,
//! which a team swaps for ours.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pandora_sar::{Result, versions};

use super::facts::{Facts, Goal, Setting};
use super::graph::{Graph, Node, Scope};
use super::settings::{Settings, text_of, words_of};
use crate::artifact;
use crate::resolved::jar_at;

const SPRING_BOOT: &str = "org.springframework.boot:spring-boot";
const LOMBOK: &str = "org.projectlombok:lombok";
pub const DEVTOOLS: &str = "org.springframework.boot:spring-boot-devtools";

/// These act when merely present. Each has the setting by which Spring Boot's plugin leaves it out.
const DEVELOPMENT_ONLY: [(&str, &str); 2] = [
    (DEVTOOLS, "excludeDevtools"),
    ("org.springframework.boot:spring-boot-docker-compose", "excludeDockerCompose"),
];

/// The values of `Spring-Boot-Jar-Type` that say a jar is not for production.
const TOOL_TYPES: [&str; 2] = ["annotation-processor", "development-tool"];

pub struct Shipping<'a> {
    facts: &'a Facts,
    ours: Settings<'a>,
    boots: Settings<'a>,
    /// Whether each jar that was opened is a tool. A goal asks many times.
    tools: RefCell<HashMap<PathBuf, bool>>,
}

impl<'a> Shipping<'a> {
    pub fn of(facts: &'a Facts) -> Self {
        Self {
            facts,
            ours: Settings::of(facts),
            boots: Settings::of_spring_boot(facts),
            tools: RefCell::default(),
        }
    }

    /// In class path order.
    pub fn of_graph<'g>(&self, graph: &'g Graph) -> Result<Vec<&'g Node>> {
        let left_out = self.optional_left_out(graph);
        let mut shipped = Vec::new();
        for node in &graph.artifacts {
            let is_optional = left_out.iter().any(|it| it.coordinates == node.coordinates);
            if !is_optional && self.has_scope_of(node)? && self.is_wanted(node, graph)? {
                shipped.push(node);
            }
        }
        Ok(shipped)
    }

    /// What only optional dependencies bring, if those are left out, as since Spring Boot 4.
    pub fn optional_left_out<'g>(&self, graph: &'g Graph) -> Vec<&'g Node> {
        let is_boot_4 = |node: &Node| {
            node.key() == SPRING_BOOT
                && versions::compare(&node.coordinates.version, "4-alpha").is_ge()
        };
        let chosen = flag(&self.ours, "includeOptional").or(flag(&self.boots, "includeOptional"));
        if self.facts.goal == Goal::Run || chosen.unwrap_or(!graph.artifacts.iter().any(is_boot_4))
        {
            return Vec::new();
        }
        let isolated = self.ours.all("isolate");
        graph.only_optional(|key| isolated.iter().any(|setting| mentions(setting, key)))
    }

    fn has_scope_of(&self, node: &Node) -> Result<bool> {
        let is_included = match node.scope {
            Scope::Provided => flag(&self.ours, "includeProvided"),
            Scope::System => flag(&self.boots, "includeSystemScope"),
            scope => return Ok(scope.is_packed()),
        };
        let Some(path) = node.code().filter(|_| is_included == Some(true)) else {
            return Ok(false);
        };
        // A provided plugin or container is one that the server has.
        let is_library = node.coordinates.kind == "jar"
            && (path.is_dir() || artifact::carried_by(&jar_at(path))?.is_none());
        Ok(is_library)
    }

    fn is_wanted(&self, node: &Node, graph: &Graph) -> Result<bool> {
        let key = node.key();
        let is_optional = graph.declaration_of(node).is_some_and(|edge| edge.optional);
        let is_own_choice = is_optional || node.scope == Scope::Provided;
        let is_excluded = || self.ours.list("exclude").iter().any(|it| it.value == key);
        if is_own_choice && (key == LOMBOK || is_excluded()) || self.is_excluded_for_boot(node) {
            return Ok(false);
        }
        if self.facts.goal == Goal::Run {
            return Ok(true);
        }
        if let Some((_, setting)) = DEVELOPMENT_ONLY.iter().find(|(name, _)| *name == key) {
            return Ok(flag(&self.boots, setting) == Some(false));
        }
        let Some(path) = node.code().filter(|path| path.is_file()) else { return Ok(true) };
        Ok(!self.is_tool(path)?)
    }

    fn is_tool(&self, path: &Path) -> Result<bool> {
        if let Some(known) = self.tools.borrow().get(path) {
            return Ok(*known);
        }
        let jar = jar_at(path);
        let kind = jar.contents()?.manifest.get("Spring-Boot-Jar-Type");
        let is_tool = kind.is_some_and(|kind| TOOL_TYPES.contains(&kind));
        self.tools.borrow_mut().insert(path.to_owned(), is_tool);
        Ok(is_tool)
    }

    fn is_excluded_for_boot(&self, node: &Node) -> bool {
        let own = &node.coordinates;
        let names_it = |exclusion: &Setting| {
            let part =
                |name| exclusion.children.iter().find(|it| it.name == name).and_then(text_of);
            part("groupId") == Some(&own.group)
                && part("artifactId") == Some(&own.artifact)
                && part("classifier").is_none_or(|it| it == own.classifier)
        };
        // The property's form is a list of `group:artifact[:classifier]`.
        let names = [node.key(), format!("{}:{}", node.key(), own.classifier)];
        let excludes = self.boots.all("excludes");
        excludes.iter().flat_map(|it| &it.children).any(names_it)
            || excludes.iter().flat_map(|it| words_of(it)).any(|it| names.iter().any(|n| n == it))
            || self.boots.list("excludeGroupIds").iter().any(|it| it.value == own.group)
    }
}

fn flag(settings: &Settings, name: &str) -> Option<bool> {
    settings.text(name).map(|text| text.eq_ignore_ascii_case("true"))
}

fn mentions(setting: &Setting, word: &str) -> bool {
    words_of(setting).any(|it| it == word)
        || setting.children.iter().any(|child| mentions(child, word))
}
