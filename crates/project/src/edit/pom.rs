//! Changes as lines of a POM. Maven has said what the POM means, and this only finds where text goes.

use super::change::{BuildChange, DependencyKind};
use super::pom_text::{Pom, within};
use crate::coordinates::ArtifactKey;
use crate::model::{IsolatePlace, PomSetup};
use crate::xml::{ROOT, element};

const PLUGIN: &str = "pandora-maven-plugin";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const REPEATED: &str = "<!-- These replace the inherited isolate lines, so those are repeated. -->";

pub fn lines(changes: &[BuildChange]) -> Vec<String> {
    changes.iter().flat_map(lines_of).collect()
}

fn lines_of(change: &BuildChange) -> Vec<String> {
    let dependency = |ArtifactKey { group, artifact }: &ArtifactKey, more: String| {
        let name = element("groupId", group) + &element("artifactId", artifact);
        within("dependency", vec![name, more], "  ")
    };
    match change {
        BuildChange::Isolate(library) => vec![element("isolate", &library.to_string())],
        BuildChange::AddOpens(package) => vec![element("addOpens", package)],
        BuildChange::PluginSetting { plugin, isolates, list, value } => {
            let setting = element(list.names().0, value);
            let Some(library) = isolates else {
                return vec![format!("where the plugin {plugin} is built:"), setting];
            };
            let entry = vec![element("artifact", &library.to_string()), setting];
            within("isolate", within("dependency", entry, "  "), "  ")
        }
        BuildChange::SetVersion(release) | BuildChange::Replace(_, release) => {
            dependency(&release.key(), element("version", &release.version))
        }
        BuildChange::Exclude(ArtifactKey { group, artifact }) => within(
            "exclusion",
            vec![element("groupId", group) + &element("artifactId", artifact)],
            "  ",
        ),
        BuildChange::Dependency(library, kind) => dependency(
            library,
            match kind {
                DependencyKind::Optional => element("optional", "true"),
                DependencyKind::Provided => element("scope", "provided"),
            },
        ),
        BuildChange::AddPrepare => {
            vec![
                "<execution><id>prepare</id><goals><goal>prepare</goal></goals></execution>"
                    .to_owned(),
            ]
        }
        BuildChange::RemovePreparePhase(phase) => vec![element("phase", phase)],
    }
}

/// Writes `isolate` lines, and what else it takes for the build to carry them out.
pub fn edited(bytes: &[u8], changes: &[BuildChange], setup: &PomSetup) -> Result<Vec<u8>, String> {
    let (mut pom, new) = (Pom::parse(bytes.to_vec())?, lines(changes));
    let plugin = pom.own_plugin(setup)?;
    for place in setup.places.iter().filter(|_| !new.is_empty()) {
        pom.give_own_lines(plugin, place)?;
    }
    // Whichever list a profile or an execution puts in effect has the new lines. From the last to
    // the first, since an insertion renumbers the elements after it.
    for configuration in pom.isolating_configurations(plugin, setup).into_iter().rev() {
        pom.append(configuration, &new)?;
    }
    if !setup.missing_goals.is_empty() {
        let plugin = pom.own_plugin(setup)?;
        let goals = setup.missing_goals.iter().map(|goal| element("goal", goal)).collect();
        let mut execution =
            [vec![element("id", "pandora")], within("goals", goals, &pom.unit)].concat();
        if let Some(name) =
            setup.classifier.as_ref().filter(|_| setup.missing_goals.contains(&"repackage"))
        {
            execution.extend(within("configuration", vec![element("classifier", name)], &pom.unit));
        }
        let executions = pom.child(plugin, "executions")?;
        pom.append(executions, &within("execution", execution, &pom.unit))?;
    }
    Ok(pom.xml.bytes)
}

impl Pom {
    fn is_ours(&self, at: usize) -> bool {
        self.xml.elements[at].name == "plugin" && self.xml.text_of(at, "artifactId") == Some(PLUGIN)
    }

    /// The element of Pandora's plugin, in the build or in an active profile. It is added if need be.
    fn own_plugin(&mut self, setup: &PomSetup) -> Result<usize, String> {
        let is_active = |at: &usize| {
            let id = self.xml.text_of(*at, "id").unwrap_or("default");
            setup.active_profiles.iter().any(|it| it == id)
        };
        let profiles = self.xml.items(ROOT, &["profiles"]).into_iter().filter(is_active);
        let mut plugins = [ROOT]
            .into_iter()
            .chain(profiles)
            .flat_map(|it| self.xml.items(it, &["build", "plugins"]));
        if let Some(plugin) = plugins.find(|&at| self.is_ours(at)) {
            return Ok(plugin);
        }
        let mut name = vec![element("groupId", "io.pandora"), element("artifactId", PLUGIN)];
        name.extend((!setup.has_version).then(|| element("version", VERSION)));
        let build = self.child(ROOT, "build")?;
        let plugins = self.child(build, "plugins")?;
        self.append(plugins, &within("plugin", name, &self.unit))
    }

    /// A module's `<isolate>` replaces all that it inherits, so those come first.
    fn give_own_lines(&mut self, plugin: usize, place: &IsolatePlace) -> Result<(), String> {
        let owner = match (self.owner_of(plugin, place), &place.execution) {
            (None, Some(id)) => {
                let executions = self.child(plugin, "executions")?;
                self.append(executions, &within("execution", vec![element("id", id)], &self.unit))?
            }
            (owner, _) => owner.unwrap_or(plugin),
        };
        let configuration = self.child(owner, "configuration")?;
        if self.xml.find(configuration, &["isolate"]).is_none() && !place.elements.is_empty() {
            self.append(configuration, &[&[REPEATED.to_owned()], &place.elements[..]].concat())?;
        }
        Ok(())
    }

    /// The plugin, or its execution if this file has that.
    fn owner_of(&self, plugin: usize, place: &IsolatePlace) -> Option<usize> {
        let Some(id) = &place.execution else { return Some(plugin) };
        let mut executions = self.xml.items(plugin, &["executions"]).into_iter();
        executions.find(|&at| self.xml.text_of(at, "id").unwrap_or("default") == id)
    }

    /// Those that are in effect, and all others of Pandora's plugin that have `<isolate>`, but for
    /// `pluginManagement`, which other modules inherit.
    fn isolating_configurations(&self, plugin: usize, setup: &PomSetup) -> Vec<usize> {
        let xml = &self.xml;
        let owners = setup.places.iter().filter_map(|place| self.owner_of(plugin, place));
        let mut all = Vec::from_iter(owners.filter_map(|at| xml.find(at, &["configuration"])));
        let builds = [ROOT].into_iter().chain(xml.items(ROOT, &["profiles"]));
        let plugins = builds.flat_map(|at| xml.items(at, &["build", "plugins"]));
        let inside = plugins.filter(|&at| self.is_ours(at)).flat_map(|at| xml.descendants(at));
        let configurations = inside.filter(|&at| xml.elements[at].name == "configuration");
        all.extend(configurations.filter(|&at| xml.find(at, &["isolate"]).is_some()));
        all.sort_unstable();
        all.dedup();
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OURS: &str = "<plugin><artifactId> pandora-maven-plugin </artifactId>";

    fn place(execution: Option<&str>, elements: &[&str]) -> PomSetup {
        let elements = elements.iter().map(|it| element("isolate", it)).collect();
        let places = vec![IsolatePlace { execution: execution.map(str::to_owned), elements }];
        PomSetup { places, has_version: true, ..PomSetup::default() }
    }

    fn with_line(pom: &[u8], setup: &PomSetup) -> Vec<u8> {
        edited(pom, &[BuildChange::Isolate(ArtifactKey::parse("g:a").unwrap())], setup).unwrap()
    }

    /// Without line ends and indentation.
    fn compact(pom: &str, setup: &PomSetup) -> String {
        let after = with_line(format!("<project>{pom}</project>").as_bytes(), setup);
        String::from_utf8(after).unwrap().lines().map(str::trim).collect()
    }

    #[test]
    fn the_plugin_is_added_in_the_files_own_style() {
        let head = b"\xef\xbb\xbf<project>\r\n\t<name>caf\xe9</name> <!-- <build> -->\r\n";
        let setup =
            PomSetup { missing_goals: vec!["prepare"], has_version: false, ..place(None, &[]) };
        let after = with_line(&[head, &b"</project>"[..]].concat(), &setup);
        let added = String::from_utf8(after.strip_prefix(head).unwrap().to_vec()).unwrap();
        assert!(added.starts_with("\t<build>\r\n\t\t<plugins>\r\n\t\t\t<plugin>\r\n"), "{added}");
        for line in ["\t\t\t\t\t<isolate>g:a</isolate>", "\t\t\t\t\t\t\t<goal>prepare</goal>"] {
            assert!(added.contains(&format!("\r\n{line}\r\n")), "{added}");
        }
        assert!(added.contains(VERSION) && added.ends_with("\t</build>\r\n</project>"), "{added}");
    }

    #[test]
    fn inherited_lines_are_repeated_and_own_lines_are_not() {
        let setup = place(None, &["x:y"]);
        let both = "<isolate>x:y</isolate><isolate>g:a</isolate></configuration>";
        for (own, is_repeated) in [
            ("<configuration/>", true),
            ("<configuration><isolate>x:y</isolate></configuration>", false),
        ] {
            let after =
                compact(&format!("<build><plugins>{OURS}{own}</plugin></plugins></build>"), &setup);
            assert!(after.contains(both) && after.matches("x:y").count() == 1, "{after}");
            assert_eq!(after.contains(REPEATED), is_repeated);
        }
    }

    #[test]
    fn an_inherited_execution_gets_the_lines_under_its_own_id() {
        let after = compact("", &place(Some("pack"), &["x:y"]));
        assert!(
            after.contains("</artifactId><executions><execution><id>pack</id><configuration>"),
            "{after}"
        );
        assert!(after.contains("<isolate>x:y</isolate><isolate>g:a</isolate>"), "{after}");
    }

    #[test]
    fn only_an_active_profiles_plugin_is_the_one_that_runs() {
        let own = "<configuration><isolate>x:y</isolate></configuration>";
        let pom = format!(
            "<profiles><profile><id>p</id><build><plugins>{OURS}{own}</plugin></plugins></build></profile></profiles>"
        );
        let active = compact(
            &pom,
            &PomSetup { active_profiles: vec!["p".to_owned()], ..place(None, &["x:y"]) },
        );
        assert_eq!((active.matches(PLUGIN).count(), active.matches("g:a").count()), (1, 1));
        let inactive = compact(&pom, &place(None, &[]));
        assert_eq!((inactive.matches(PLUGIN).count(), inactive.matches("g:a").count()), (2, 2));
    }

    #[test]
    fn a_managed_plugin_is_left_as_it_is() {
        let managed =
            format!("<pluginManagement><plugins>{OURS}</plugin></plugins></pluginManagement>");
        let after = compact(&format!("<build>{managed}</build>"), &place(None, &[]));
        assert!(after.contains(&format!("{managed}<plugins><plugin><groupId>")), "{after}");
    }
}
