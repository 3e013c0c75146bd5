//! Maven coordinates. Their characters are restricted, so they are safe in a POM and in a path.

use std::fmt;
use std::path::PathBuf;

use pandora_sar::jar::Jar;

/// `group:artifact`: a library, in whichever version.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ArtifactKey {
    pub group: String,
    pub artifact: String,
}

impl ArtifactKey {
    /// The error is a hint.
    pub fn parse(text: &str) -> Result<Self, String> {
        let parts = parse_exclusion(text).filter(|_| !text.contains('*'));
        let (group, artifact) = parts.ok_or("write group:artifact, with no version")?;
        Ok(Self { group: group.to_owned(), artifact: artifact.to_owned() })
    }

    pub fn matches(&self, coordinates: &Coordinates) -> bool {
        self.group == coordinates.group && self.artifact == coordinates.artifact
    }

    /// False for a jar whose coordinates are unknown.
    pub fn matches_jar(&self, jar: &Jar) -> bool {
        let parts = jar.coordinates.iter().flat_map(|it| it.split(':'));
        parts.take(2).eq([&self.group, &self.artifact])
    }
}

impl fmt::Display for ArtifactKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.group, self.artifact)
    }
}

impl TryFrom<String> for ArtifactKey {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

impl From<ArtifactKey> for String {
    fn from(key: ArtifactKey) -> Self {
        key.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Coordinates {
    pub group: String,
    pub artifact: String,
    pub kind: String,
    pub classifier: String,
    pub version: String,
}

const FORMS: &str = "write group:artifact:version, or group:artifact:type[:classifier]:version";

fn is_word(text: &str, also: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('.')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c) || also.contains(c))
}

impl Coordinates {
    /// The error is a hint.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let (group, artifact, kind, classifier, version) = match parts[..] {
            [group, artifact, version] => (group, artifact, "jar", "", version),
            [group, artifact, kind, version] => (group, artifact, kind, "", version),
            [group, artifact, kind, classifier, version] => {
                (group, artifact, kind, classifier, version)
            }
            _ => return Err(FORMS),
        };
        // A type that starts with a digit is a version, in Gradle's order.
        let valid = [group, artifact, kind].iter().all(|part| is_word(part, ""))
            && (classifier.is_empty() || is_word(classifier, ""))
            && is_word(version, "+[](),")
            && !kind.starts_with(|c: char| c.is_ascii_digit());
        let [group, artifact, kind, classifier, version] =
            [group, artifact, kind, classifier, version].map(str::to_owned);
        valid.then_some(Self { group, artifact, kind, classifier, version }).ok_or(FORMS)
    }

    /// The type is `sar`, unless the text names one.
    pub fn of_sar(text: &str) -> Result<Self, &'static str> {
        let mut sar = Self::parse(text)?;
        if text.matches(':').count() == 2 {
            "sar".clone_into(&mut sar.kind);
        }
        Ok(sar)
    }

    /// Known if a resolver or a descriptor supplied the jar.
    pub fn of_jar(jar: &Jar) -> Option<Self> {
        Self::parse(jar.coordinates.as_deref()?).ok()
    }

    pub fn key(&self) -> ArtifactKey {
        ArtifactKey { group: self.group.clone(), artifact: self.artifact.clone() }
    }

    pub fn with_version(&self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self.clone() }
    }

    /// The POM of the same release.
    pub fn pom(&self) -> Self {
        Self { kind: "pom".to_owned(), classifier: String::new(), ..self.clone() }
    }

    /// Whether they differ at most in their version.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.same_artifact(other) && self.kind == other.kind && self.classifier == other.classifier
    }

    pub fn same_artifact(&self, other: &Self) -> bool {
        self.group == other.group && self.artifact == other.artifact
    }

    pub fn is_snapshot(&self) -> bool {
        self.version.ends_with("-SNAPSHOT")
    }

    /// For one build of a snapshot, such as `1.0-20240101.120000-1`, the snapshot. Else itself.
    pub fn floating(&self) -> Self {
        self.with_version(snapshot_of(&self.version).as_ref().unwrap_or(&self.version))
    }

    /// Maven keeps other types, such as `so` and `zip`, off the class path.
    pub fn is_on_class_path(&self) -> bool {
        matches!(self.extension(), "jar" | "jar.plugin")
    }

    fn extension(&self) -> &str {
        match self.kind.as_str() {
            "test-jar" | "maven-plugin" | "ejb" | "ejb-client" | "bundle" => "jar",
            other => other,
        }
    }

    /// Where Maven keeps it, under the local repository.
    pub fn repository_path(&self) -> PathBuf {
        let Self { group, artifact, version, .. } = self;
        let (extension, folder) = (self.extension(), self.floating().version);
        let dash = if self.classifier.is_empty() { "" } else { "-" };
        let file = format!("{artifact}-{version}{dash}{}.{extension}", self.classifier);
        group.split('.').chain([artifact.as_str(), &folder, &file]).collect()
    }
}

/// `1.0-SNAPSHOT` for `1.0-20240101.120000-1`. `None` for a version with no such ending.
pub fn snapshot_of(version: &str) -> Option<String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let (rest, build) = version.rsplit_once('-')?;
    let (base, moment) = rest.rsplit_once('-')?;
    let (day, time) = moment.split_once('.')?;
    let is_build =
        (day.len(), time.len()) == (8, 6) && [day, time, build].into_iter().all(is_number);
    is_build.then(|| format!("{base}-SNAPSHOT"))
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:", self.group, self.artifact)?;
        if !self.classifier.is_empty() {
            write!(f, "{}:{}:", self.kind, self.classifier)?;
        } else if self.kind != "jar" {
            write!(f, "{}:", self.kind)?;
        }
        f.write_str(&self.version)
    }
}

impl TryFrom<String> for Coordinates {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text)
    }
}

impl From<Coordinates> for String {
    fn from(coordinates: Coordinates) -> Self {
        coordinates.to_string()
    }
}

/// As an exclusion: nothing brings its own dependencies.
pub const EVERYTHING: &str = "*:*";

/// Splits `group:artifact`, where either may be `*`.
pub fn parse_exclusion(text: &str) -> Option<(&str, &str)> {
    let (group, artifact) = text.split_once(':')?;
    let parts = (group.trim(), artifact.trim());
    [parts.0, parts.1].iter().all(|part| *part == "*" || is_word(part, "")).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_prints_as_it_was_written() {
        for text in ["g.h:a:1.0", "g:a:pom:1.0", "g:a:jar:linux-x86_64:1.0", "g:a:[1,2)"] {
            assert_eq!(Coordinates::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(Coordinates::parse(" g : a : jar : 1 ").unwrap().to_string(), "g:a:1");
    }

    #[test]
    fn refuses_what_is_unsafe_in_a_pom_or_a_path() {
        for text in ["g:a", "g::1", "g:a:<1>", "g:a/b:1", "g:..:1", "g:a:${v}", "g:a:1.0:linux"] {
            assert!(Coordinates::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn finds_the_file_in_a_repository() {
        let path = |text| Coordinates::parse(text).unwrap().repository_path();
        assert_eq!(path("g.h:a:1.0"), PathBuf::from("g/h/a/1.0/a-1.0.jar"));
        let pinned = "g/a/1-SNAPSHOT/a-1-20240101.120000-7.jar";
        assert_eq!(path("g:a:1-20240101.120000-7"), PathBuf::from(pinned));
        assert_eq!(path("g:a:test-jar:tests:1"), PathBuf::from("g/a/1/a-1-tests.jar"));
    }

    #[test]
    fn an_exclusion_has_two_parts_and_whole_stars() {
        assert_eq!(parse_exclusion("g : *"), Some(("g", "*")));
        assert_eq!(parse_exclusion("g:a*"), None);
        assert_eq!(parse_exclusion("g:a:1"), None);
    }
}
