//! Finds where a Gradle build has written each version, which Gradle itself does not record.
//!
//! A script may compute a version in any way. What is not found here gets a line of its own, and
//! `--fix` has Gradle confirm every edit.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pandora_sar::Result;
use regex_lite::{Regex, escape};
use toml_edit::{Document, Item};

use crate::build_file::read_bytes;
use crate::coordinates::Coordinates;
use crate::model::AppModel;
use crate::version_source::{Place, VersionSources};

const CATALOG: &str = "gradle/libs.versions.toml";
const PROPERTIES: &str = "gradle.properties";

/// The build's files, nearest first. Each byte that is not ASCII is blanked, so positions hold.
struct Files(Vec<(PathBuf, String)>);

pub fn add(sources: &mut VersionSources, model: &AppModel) -> Result<()> {
    let files = Files::of(model)?;
    let graph = &model.inputs.graph;
    for library in graph.shipped().map(|node| &node.coordinates) {
        let source = sources.libraries.entry(library.key()).or_default();
        let is_declared = graph.declaration_of(library).is_some();
        source.declaration = files.declaration(library).filter(|_| is_declared);
        let is_ours = |from: &Coordinates| model.modules.contains(&from.key().to_string());
        let mut requests = graph.edges.iter().filter(|it| it.to == *library);
        let is_asked_for = requests.any(|edge| edge.from.as_ref().is_none_or(is_ours));
        if let Some(own) = is_asked_for.then(|| files.version(library)).flatten() {
            (source.setting, source.bom, source.chooser) = (Some(own), None, None);
        } else if let Some(bom) = &source.bom {
            source.setting = files.version(bom);
        } else if let Some(name) = property_of(library, &sources.properties)
            && model.versions.managed.contains(&library.key().to_string())
        {
            let (file, profile) = (model.file.path.clone(), None);
            let unwritten = Place::Property { file, profile, name: name.clone() };
            source.setting = Some(files.variable(name).unwrap_or(unwritten));
            source.chooser = Some(format!("the property {name} of an imported BOM"));
        }
    }
    Ok(())
}

/// One that has the library's version, and whose name is made of words of its coordinates.
fn property_of<'p>(
    library: &Coordinates,
    properties: &'p BTreeMap<String, String>,
) -> Option<&'p String> {
    let key = library.key().to_string().to_lowercase();
    let scored =
        properties.iter().filter(|(_, it)| **it == library.version).filter_map(|(name, _)| {
            let words = name.strip_suffix(".version")?.split(['-', '.']).filter(|it| *it != "bom");
            let is_in_key = words.clone().all(|word| key.contains(word));
            is_in_key.then(|| (words.filter(|word| library.artifact.contains(word)).count(), name))
        });
    scored.max().map(|(_, name)| name)
}

impl Files {
    fn of(model: &AppModel) -> Result<Self> {
        let own = &model.file.path;
        let in_root = ["build.gradle", "build.gradle.kts", PROPERTIES, CATALOG];
        let paths = [own.clone(), own.with_file_name(PROPERTIES)].into_iter();
        let paths = paths.chain(in_root.map(|name| model.root.join(name)));
        let mut files = Vec::new();
        for path in paths.filter(|it| it.is_file()) {
            let bytes = if path == *own { model.file.bytes.clone() } else { read_bytes(&path)? };
            let text = bytes.iter().map(|&it| if it.is_ascii() { char::from(it) } else { ' ' });
            files.push((path, text.collect()));
        }
        Ok(Self(files))
    }

    /// The first group of the first match in a script, outside comments and the dependencies of tests.
    fn search(&self, pattern: &str) -> Option<(Place, &str)> {
        let pattern = Regex::new(pattern).ok()?;
        self.0.iter().filter(|(file, _)| !file.ends_with(CATALOG)).find_map(|(file, text)| {
            let mut found = pattern.captures_iter(text).filter_map(|it| it.get(1));
            let found = found.find(|it| {
                let line = text[..it.start()].rsplit('\n').next().unwrap_or_default().trim_start();
                !["//", "#", "*", "/*", "test"].iter().any(|start| line.starts_with(start))
            })?;
            Some((Place::Text { file: file.clone(), range: found.range() }, found.as_str()))
        })
    }

    fn declaration(&self, library: &Coordinates) -> Option<Place> {
        let in_script =
            self.search(&format!(r#"["']({})["':]"#, escape(&library.key().to_string())));
        in_script.map(|(place, _)| place).or_else(|| self.in_catalog(library, false))
    }

    fn version(&self, library: &Coordinates) -> Option<Place> {
        let [group, name] = [&library.group, &library.artifact].map(|it| escape(it));
        let value = r#"(\$\{[^}]+\}|[$\w.+-]+)"#;
        let as_text = format!(r#"["']{group}:{name}:{value}"#);
        let as_map = format!(
            r#"["']{group}["']\s*,\s*(?:name\s*[:=]\s*)?["']{name}["']\s*,\s*(?:version\s*[:=]\s*)?["']?{value}"#
        );
        match self.search(&as_text).or_else(|| self.search(&as_map)) {
            Some((place, text)) if text.starts_with(|it: char| it.is_ascii_digit()) => Some(place),
            Some((_, expression)) => {
                let quoted = expression.split(['"', '\'']).nth(1);
                let last = expression.trim_end_matches('}').rsplit(['$', '{', '.']).next();
                self.variable(quoted.or(last)?)
            }
            None => self.in_catalog(library, true),
        }
    }

    /// As `val name = "1"`, `ext['name'] = '1'`, `set("name", "1")` and `name=1` define it.
    fn variable(&self, name: &str) -> Option<Place> {
        let name = escape(name);
        let sign = r"(?:\s*:\s*String)?\s*(?:=|,|by extra\()\s*";
        let pattern = format!(r#"(?m)(?:^|[^\w-]){name}["']?\]?{sign}["']?(\d[\w.+-]*)"#);
        self.search(&pattern).map(|(place, _)| place)
    }

    /// The library's entry, or the text of its version.
    fn in_catalog(&self, library: &Coordinates, wants_version: bool) -> Option<Place> {
        let (file, text) = self.0.iter().find(|(file, _)| file.ends_with(CATALOG))?;
        let catalog = Document::parse(text.as_str()).ok()?;
        let key = library.key().to_string();
        let is_it = |entry: &&Item| {
            let text = |name| entry.get(name).and_then(Item::as_str);
            entry.as_str().is_some_and(|it| it.starts_with(&format!("{key}:")))
                || text("module") == Some(&key)
                || (text("group"), text("name")) == (Some(&library.group), Some(&library.artifact))
        };
        let entry =
            catalog.get("libraries")?.as_table_like()?.iter().map(|(_, it)| it).find(is_it)?;
        let range = match entry.get("version") {
            _ if !wants_version => entry.span()?,
            None => {
                entry.as_str().and(entry.span()).map(|it| it.start + key.len() + 2..it.end - 1)?
            }
            Some(version) => {
                let shared = |name: &Item| catalog.get("versions")?.get(name.as_str()?);
                let version = version.get("ref").map_or(Some(version), shared)?;
                version.as_str().and(version.span()).map(|it| it.start + 1..it.end - 1)?
            }
        };
        Some(Place::Text { file: file.clone(), range })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The version stands between `<` and `>` in one of the files.
    #[track_caller]
    fn assert_finds(marked: &[(&str, &str)]) {
        let plain = |(name, text): &(&str, &str)| (name.into(), text.replace(['<', '>'], ""));
        let (file, text) = marked.iter().find(|(_, text)| text.contains('<')).unwrap();
        let range = text.find('<').unwrap()..text.find('>').unwrap() - 1;
        let found = Files(marked.iter().map(plain).collect())
            .version(&Coordinates::parse("g:a:1.2").unwrap());
        assert!(found == Some(Place::Text { file: file.into(), range }), "{marked:?}");
    }

    #[test]
    fn a_version_is_found_in_each_notation_of_a_script() {
        for script in [
            "// api 'g:a:1.1'\ntestImplementation 'g:a:1.0'\napi 'g:ab:1', 'g:a:<1.2>'",
            "api group: 'g', name: 'a', version: '<1.2>'",
            "val myV = \"1\"\nval v: String = \"<1.2>\"\napi(\"g:a:$v\")",
            "ext { set('a.version', '<1.2>') }\napi \"g:a:${property('a.version')}\"",
            "ext.v = '<1.2>'\napi \"g:a:${rootProject.v}\"",
        ] {
            assert_finds(&[("build.gradle", script)]);
        }
        assert_finds(&[("build.gradle", "api \"g:a:$v\""), (PROPERTIES, "#v=1\nv=<1.2>\r\n")]);
    }

    #[test]
    fn a_version_is_found_in_each_notation_of_a_catalog() {
        for catalog in [
            "[libraries]\nb = 'g:ab:1'\na = 'g:a:<1.2>'",
            "[libraries]\na = { group = 'g', name = 'a', version = '<1.2>' }",
            "[versions]\nv = \"<1.2>\"\n[libraries]\na = { module = \"g:a\", version.ref = \"v\" }",
        ] {
            assert_finds(&[(CATALOG, catalog)]);
        }
    }

    #[test]
    fn of_two_properties_with_one_value_the_nearer_name_wins() {
        let names = ["spring-framework.version", "spring-security.version", "other.version"];
        let properties = BTreeMap::from(names.map(|it| (it.to_owned(), "6".to_owned())));
        let of =
            |text| property_of(&Coordinates::parse(text).unwrap(), &properties).unwrap().as_str();
        assert_eq!(of("org.springframework:spring-core:6"), names[0]);
        assert_eq!(of("org.springframework.security:spring-security-core:6"), names[1]);
    }
}
