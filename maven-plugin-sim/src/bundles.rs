//! Jars that describe themselves: OSGi bundles and Java modules.

use pandora_linkage::classfile::ClassFile;
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::{Error, Result, manifest, output};

/// The packages in `Export-Package`, or else those that `module-info` exports to all.
/// `None` if the jar has neither.
pub fn declared_exports(jar: &Jar) -> Result<Option<Vec<String>>> {
    let contents = jar.contents()?;
    if let Some(header) = contents.manifest.get("Export-Package") {
        return Ok(Some(names_in(header)));
    }
    // Some jars keep it under META-INF/versions without being multi-release.
    let versioned = || {
        contents.names().position(|name| {
            name.ends_with("/module-info.class") && name.starts_with("META-INF/versions/")
        })
    };
    let Some(entry) = contents.find("module-info.class", NEWEST_JAVA).or_else(versioned) else {
        return Ok(None);
    };
    let bytes = contents.zip.read(entry)?;
    let exported = ClassFile::parse(&bytes).and_then(|class| class.module_tables(&["exports"]));
    let exported =
        exported.map_err(|_| Error::damaged(&jar.label, "its module-info is malformed"))?;
    Ok(Some(exported.into_iter().map(|package| package.dotted()).collect()))
}

/// Puts the jars and folders of each `Bundle-ClassPath` right after their bundle.
pub fn with_embedded(jars: Vec<Jar>) -> Result<Vec<Jar>> {
    let mut all = Vec::new();
    for jar in &jars {
        all.push(jar.clone());
        let header = jar.contents()?.manifest.get("Bundle-ClassPath").unwrap_or_default();
        for path in names_in(header).iter().map(|it| it.trim_start_matches("./").trim_matches('/'))
        {
            if matches!(path, "" | ".") {
                continue;
            }
            let (files, own) = (
                Tree::from_zip(jar.blob.bytes()?, &jar.label)?,
                path.rsplit('/').next().unwrap_or(path),
            );
            let mut folder = files.folder(&format!("{path}/"));
            // As in OSGi, an entry that is not there is passed over.
            let (name, blob) = match files.files.get(path) {
                Some(blob) => (format!("{}.jar", own.trim_end_matches(".jar")), blob.clone()),
                None if folder.files.is_empty() => continue,
                None => {
                    folder.files.remove(manifest::PATH);
                    (format!("{}-{own}.jar", jar.library().0), output::zip_in_memory(&folder)?)
                }
            };
            let embedded = Jar::new(name, blob, files.label(path));
            embedded.contents()?;
            all.push(embedded.placed_among(&[&jars[..], &all].concat()));
        }
    }
    Ok(all)
}

/// The paths of an OSGi header: `a;b;version="[1,2)",c` gives `a`, `b` and `c`.
fn names_in(header: &str) -> Vec<String> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parts = header.split(|c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        !is_quoted && matches!(c, ',' | ';')
    });
    let names = parts.map(str::trim).filter(|part| !part.is_empty() && !part.contains('='));
    names.map(|name| name.trim_matches('"').to_owned()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn attributes_and_quoted_commas_are_no_names() {
        let header = r#"a.b;c;version="[1,2)";uses:="x,y" , "lib/d e.jar";note="q\",z",."#;
        assert_eq!(super::names_in(header), ["a.b", "c", "lib/d e.jar", "."]);
    }
}
