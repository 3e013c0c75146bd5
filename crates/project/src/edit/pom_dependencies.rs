//! Changes of versions and dependencies, as edits of the POMs that set them.

use std::path::{Path, PathBuf};

use super::change::BuildChange;
use super::pom_text::{Pom, within};
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::model::AppModel;
use crate::version_source::{Place, VersionSources};
use crate::xml::{Document, ROOT, element};

const MANAGED: [&str; 2] = ["dependencyManagement", "dependencies"];

/// One edit of one POM.
pub enum Step {
    SetVersion(Place, String),
    /// Adds an entry to `dependencyManagement`. A POM is imported, ahead of the other imports.
    Manage(PathBuf, Coordinates),
    Depend(PathBuf, Coordinates),
    Remove(Place),
    Rename(Place, Coordinates),
    ExcludeBelow(Place, ArtifactKey),
}

pub fn steps(change: &BuildChange, model: &AppModel, sources: &VersionSources) -> Vec<Step> {
    let own = model.file.path.clone();
    let declaration = |library: &ArtifactKey| {
        let source = sources.libraries.get(library).filter(|it| it.module.is_none());
        source.and_then(|it| it.declaration.clone())
    };
    let exclusions = |library: &ArtifactKey| {
        let roots = model.inputs.graph.roots_that_bring(library).into_iter();
        let places = roots.filter_map(|root| declaration(&root.key()));
        Vec::from_iter(places.map(|place| Step::ExcludeBelow(place, library.clone())))
    };
    match change {
        BuildChange::SetVersion(release) => vec![match sources.setting_of(release) {
            Some(place) => Step::SetVersion(place.clone(), release.version.clone()),
            None => Step::Manage(own, release.clone()),
        }],
        BuildChange::Exclude(library) => {
            exclusions(library).into_iter().chain(declaration(library).map(Step::Remove)).collect()
        }
        BuildChange::Replace(library, release) => {
            let new = match declaration(library) {
                Some(place) => Step::Rename(place, release.clone()),
                None => Step::Depend(own, release.clone()),
            };
            exclusions(library).into_iter().chain([new]).collect()
        }
        _ => Vec::new(),
    }
}

impl Step {
    pub fn file(&self) -> &Path {
        match self {
            Self::Manage(file, _) | Self::Depend(file, _) => file,
            Self::SetVersion(place, _)
            | Self::Remove(place)
            | Self::Rename(place, _)
            | Self::ExcludeBelow(place, _) => place.file(),
        }
    }

    /// A step that another module has made already, in their common parent, changes nothing.
    pub fn apply(&self, bytes: &[u8]) -> Result<Vec<u8>, String> {
        let mut pom = Pom::parse(bytes.to_vec())?;
        let found = |pom: &Pom, place| {
            find(place, &pom.xml).ok_or("it does not have the dependency where Maven has read it")
        };
        match self {
            Self::SetVersion(place @ Place::Property { name, .. }, version) => {
                match find(place, &pom.xml) {
                    Some(property) => pom.set_text(property, version)?,
                    None => {
                        let properties = section(&mut pom, "properties")?;
                        pom.append(properties, &[element(name, version)])?;
                    }
                }
            }
            Self::SetVersion(place, version) => {
                let dependency = found(&pom, place)?;
                set_child(&mut pom, dependency, "version", version)?;
            }
            Self::Manage(_, release) => manage(&mut pom, release)?,
            Self::Depend(_, release) => {
                let list = pom.child(ROOT, "dependencies")?;
                pom.append(list, &dependency(release, &[], &pom.unit))?;
            }
            Self::Remove(place) => {
                find(place, &pom.xml).into_iter().try_for_each(|at| pom.remove(at))?
            }
            Self::Rename(place, release) => {
                if let Some(dependency) = find(place, &pom.xml) {
                    set_child(&mut pom, dependency, "artifactId", &release.artifact)?;
                    set_child(&mut pom, dependency, "version", &release.version)?;
                }
            }
            Self::ExcludeBelow(place, library) => {
                let dependency = found(&pom, place)?;
                exclude(&mut pom, dependency, library)?;
            }
        }
        Ok(pom.xml.bytes)
    }
}

/// Where a declaration starts among the bytes of its file.
pub fn offset_of(place: &Place, bytes: &[u8]) -> Option<usize> {
    if let Place::Text { range, .. } = place {
        return Some(range.start);
    }
    let xml = Document::parse(bytes.to_vec()).ok()?;
    Some(xml.elements[xml.find(find(place, &xml)?, &["artifactId"])?].whole.start)
}

fn find(place: &Place, xml: &Document) -> Option<usize> {
    let owner = |profile: &Option<String>| match profile {
        None => Some(ROOT),
        Some(id) => {
            let mut profiles = xml.items(ROOT, &["profiles"]).into_iter();
            profiles.find(|&at| xml.text_of(at, "id").unwrap_or("default") == id)
        }
    };
    match place {
        Place::Property { profile, name, .. } => xml.find(owner(profile)?, &["properties", name]),
        Place::Dependency { profile, managed, group, artifact, .. } => {
            let list = xml.items(owner(profile)?, &MANAGED[usize::from(!managed)..]);
            list.into_iter().find(|&at| is_named(xml, at, group, artifact))
        }
        Place::Text { .. } => None,
    }
}

fn is_named(xml: &Document, at: usize, group: &str, artifact: &str) -> bool {
    xml.text_of(at, "groupId") == Some(group) && xml.text_of(at, "artifactId") == Some(artifact)
}

/// A new one goes above `<dependencies>`, where readers look for it.
fn section(pom: &mut Pom, name: &str) -> Result<usize, String> {
    match (pom.xml.find(ROOT, &[name]), pom.xml.find(ROOT, &["dependencies"])) {
        (None, Some(below)) => pom.insert_before(below, &within(name, Vec::new(), "")),
        _ => pom.child(ROOT, name),
    }
}

fn set_child(pom: &mut Pom, parent: usize, name: &str, text: &str) -> Result<(), String> {
    match pom.xml.find(parent, &[name]) {
        Some(child) => pom.set_text(child, text),
        None => pom.append(parent, &[element(name, text)]).map(drop),
    }
}

fn dependency(release: &Coordinates, more: &[String], unit: &str) -> Vec<String> {
    let mut lines = vec![
        element("groupId", &release.group),
        element("artifactId", &release.artifact),
        element("version", &release.version),
    ];
    lines.extend((release.kind != "jar").then(|| element("type", &release.kind)));
    lines.extend(
        Some(&release.classifier).filter(|it| !it.is_empty()).map(|it| element("classifier", it)),
    );
    lines.extend_from_slice(more);
    within("dependency", lines, unit)
}

fn manage(pom: &mut Pom, release: &Coordinates) -> Result<(), String> {
    let management = section(pom, MANAGED[0])?;
    let list = pom.child(management, MANAGED[1])?;
    let is_bom = release.kind == "pom";
    let scope = Vec::from_iter(is_bom.then(|| element("scope", "import")));
    let lines = dependency(release, &scope, &pom.unit);
    let first = pom.xml.children(list).next().filter(|_| is_bom);
    match first {
        Some(first) => pom.insert_before(first, &lines).map(drop),
        None => pom.append(list, &lines).map(drop),
    }
}

fn exclude(pom: &mut Pom, dependency: usize, library: &ArtifactKey) -> Result<(), String> {
    let (list, ArtifactKey { group, artifact }) = (pom.child(dependency, "exclusions")?, library);
    if !pom.xml.children(list).any(|at| is_named(&pom.xml, at, group, artifact)) {
        let name = vec![element("groupId", group), element("artifactId", artifact)];
        pom.append(list, &within("exclusion", name, &pom.unit))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "<dependency><groupId>g</groupId><artifactId>a</artifactId>";

    fn declared(profile: Option<&str>, managed: bool) -> Place {
        let (group, artifact) = ("g".to_owned(), "a".to_owned());
        let (file, profile) = (PathBuf::new(), profile.map(str::to_owned));
        Place::Dependency { file, profile, managed, group, artifact }
    }

    fn after(step: &Step, pom: &str) -> String {
        String::from_utf8(step.apply(pom.as_bytes()).unwrap()).unwrap()
    }

    #[test]
    fn only_the_version_that_maven_has_read_changes() {
        let list = |version| {
            format!("<dependencies>{A}<version>{version}</version></dependency></dependencies>")
        };
        let pom = |versions: [u8; 3]| {
            let [own, managed, of_profile] = versions.map(list);
            format!(
                "<project><!-- {} -->{own}<dependencyManagement>{managed}</dependencyManagement>\
                 <profiles><profile><id>p</id>{of_profile}</profile></profiles></project>",
                list(1)
            )
        };
        for (place, versions) in [
            (declared(None, false), [2, 1, 1]),
            (declared(None, true), [1, 2, 1]),
            (declared(Some("p"), false), [1, 1, 2]),
        ] {
            assert_eq!(
                after(&Step::SetVersion(place, "2".to_owned()), &pom([1; 3])),
                pom(versions)
            );
        }
    }

    #[test]
    fn a_parents_property_is_added_above_the_dependencies() {
        let place = Place::Property { file: PathBuf::new(), profile: None, name: "v".to_owned() };
        let step = Step::SetVersion(place, "2".to_owned());
        let added = "\t<properties>\r\n\t\t<v>2</v>\r\n\t</properties>\r\n";
        let pom = |more| format!("<project>\r\n{more}\t<dependencies/>\r\n</project>");
        assert_eq!(after(&step, &pom("")), pom(added));
        assert_eq!(after(&step, &pom(&added.replace('2', "1"))), pom(added));
    }

    #[test]
    fn a_bom_is_imported_ahead_of_the_others() {
        let step = Step::Manage(PathBuf::new(), Coordinates::parse("g:bom:pom:2").unwrap());
        let pom = format!(
            "<project><dependencyManagement><dependencies>{A}</dependency></dependencies>\
             </dependencyManagement></project>"
        );
        let after = after(&step, &pom);
        assert!(after.find("<scope>import").unwrap() < after.find(A).unwrap(), "{after}");
    }

    #[test]
    fn an_exclusion_is_written_once_and_a_removal_takes_its_line() {
        let pom =
            format!("<project>\n <dependencies>\n  {A}</dependency>\n </dependencies>\n</project>");
        let step = Step::ExcludeBelow(declared(None, false), ArtifactKey::parse("x:y").unwrap());
        let once = after(&step, &pom);
        assert!(once.contains("<artifactId>y</artifactId>") && after(&step, &once) == once);
        let removed = after(&Step::Remove(declared(None, false)), &pom);
        assert_eq!(removed, "<project>\n <dependencies>\n </dependencies>\n</project>");
    }
}
