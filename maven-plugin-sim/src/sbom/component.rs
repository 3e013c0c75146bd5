//! One jar as a component of CycloneDX.

use pandora_sar::Result;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use rayon::prelude::*;
use serde_json::{Value, json};

use pandora_project::Coordinates;
use pandora_project::jar_coordinates;

/// What our property names and references start with.
pub const OURS: &str = "pandora:";

pub struct Component {
    pub jar: Jar,
    /// `app`, `container` or `plugin NAME`.
    pub loader: String,
    pub sha256: String,
    pub coordinates: Option<Coordinates>,
}

impl Component {
    pub fn all(app: &[Jar], sar: Option<&Sar>, plugins: &[Plugin]) -> Result<Vec<Self>> {
        let mut jars = Vec::from_iter(app.iter().map(|jar| (jar.clone(), "app".to_owned())));
        for plugin in plugins {
            let loader = format!("plugin {}", plugin.name);
            jars.extend(plugin.jars.iter().map(|jar| (jar.clone(), loader.clone())));
        }
        if let Some(sar) = sar {
            jars.extend(sar.container_jars()?.into_iter().map(|jar| (jar, "container".to_owned())));
        }
        let component = |(mut jar, loader): (Jar, String)| {
            let (sha256, coordinates) = (jar.blob.sha256()?, jar_coordinates::stated_by(&jar));
            // With no release to its name, a jar is described by its file.
            jar.coordinates.take_if(|_| coordinates.is_none());
            Ok(Self { jar, loader, sha256, coordinates })
        };
        jars.into_par_iter().map(component).collect()
    }

    pub fn reference(&self) -> String {
        format!("{OURS}{}/{}", self.loader, self.jar.name)
    }

    pub fn loader_property(&self) -> Value {
        property("loader", &self.loader)
    }

    pub fn to_json(&self) -> Value {
        let mut json = self.coordinates.as_ref().map_or_else(|| self.unnamed(), library);
        json["bom-ref"] = self.reference().into();
        json["hashes"] = json!([{ "alg": "SHA-256", "content": self.sha256 }]);
        json["properties"] = json!([self.loader_property(), property("file", &self.jar.name)]);
        let merged = self.merged();
        if !merged.is_empty() {
            json["components"] = merged.into();
        }
        json
    }

    fn unnamed(&self) -> Value {
        let (name, version) = self.jar.library();
        let at_version = version.map(|it| format!("@{}", escaped(it))).unwrap_or_default();
        let purl =
            format!("pkg:generic/{}{at_version}?checksum=sha256:{}", escaped(name), self.sha256);
        let mut json = json!({ "type": "library", "name": name, "purl": purl });
        if let Some(version) = version {
            json["version"] = version.into();
        }
        json
    }

    /// The other libraries that were shaded into it, as far as they left their descriptors.
    fn merged(&self) -> Vec<Value> {
        let mut packed = self.jar.contents().map(|it| it.maven_artifacts()).unwrap_or_default();
        packed.sort();
        packed.dedup();
        let is_other =
            |it: &Coordinates| self.coordinates.as_ref().is_none_or(|own| !own.same_artifact(it));
        let all = packed.iter().filter_map(|parts| Coordinates::parse(&parts.join(":")).ok());
        all.filter(is_other).map(|it| library(&it)).collect()
    }
}

pub fn property(name: &str, value: &str) -> Value {
    json!({ "name": format!("{OURS}{name}"), "value": value })
}

fn library(coordinates: &Coordinates) -> Value {
    let Coordinates { group, artifact, version, .. } = coordinates;
    let purl = purl(coordinates);
    json!({ "type": "library", "group": group, "name": artifact, "version": version, "purl": purl })
}

/// The type `jar` is the default, and qualifiers are in order of name.
fn purl(Coordinates { group, artifact, kind, classifier, version }: &Coordinates) -> String {
    let mut qualifiers = Vec::new();
    qualifiers.extend((!classifier.is_empty()).then(|| format!("classifier={classifier}")));
    qualifiers.extend((kind != "jar").then(|| format!("type={kind}")));
    let mark = if qualifiers.is_empty() { "" } else { "?" };
    format!("pkg:maven/{group}/{artifact}@{}{mark}{}", escaped(version), qualifiers.join("&"))
}

fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_purl_has_the_classifier_and_escapes_the_version() {
        let of = |text| purl(&Coordinates::parse(text).unwrap());
        assert_eq!(of("g.h:a:1.0+b2"), "pkg:maven/g.h/a@1.0%2Bb2");
        assert_eq!(of("g:a:test-jar:tests:1"), "pkg:maven/g/a@1?classifier=tests&type=test-jar");
    }
}
