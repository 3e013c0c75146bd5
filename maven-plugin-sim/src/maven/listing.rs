//! Reads the list of files that Maven's dependency plugin writes.

use pandora_sar::{Error, Result};

use crate::coordinates::{Coordinates, snapshot_of};
use crate::resolved::Artifact;

const HEADING: &str = "The following files have been resolved:";
const NOTHING: &str = "none";

/// Each artifact with its scope. A tree may come first.
pub fn listed_in(answer: &str) -> Result<Vec<(Artifact, &str)>> {
    let unreadable = |line: &str| {
        Error::new(
            format!("cannot read this line of Maven's list of dependencies: {line}"),
            "exclude that dependency, and list its file in `jars`",
        )
    };
    let Some((_, list)) = answer.split_once(HEADING) else {
        return Err(unreadable(answer.trim().lines().next().unwrap_or_default()));
    };
    let lines = list.lines().map(str::trim).filter(|line| !line.is_empty() && *line != NOTHING);
    let mut listed = Vec::new();
    for line in lines {
        let (artifact, scope) = artifact(line).ok_or_else(|| unreadable(line))?;
        listed.extend((artifact.coordinates.kind != "pom").then_some((artifact, scope)));
    }
    Ok(listed)
}

/// Maven lists every build of a snapshot as `-SNAPSHOT`. One that the `pom` names keeps its version.
pub fn artifacts_in(answer: &str, pom: &str) -> Result<Vec<Artifact>> {
    let mut artifacts = Vec::from_iter(listed_in(answer)?.into_iter().map(|(it, _)| it));
    for artifact in artifacts.iter_mut().filter(|it| it.coordinates.is_snapshot()) {
        let built = |version: &str| Coordinates {
            version: version.to_owned(),
            ..artifact.coordinates.clone()
        };
        let mut pinned = builds_named_in(pom).map(built);
        if let Some(pinned) = pinned.find(|it| artifact.path.ends_with(it.repository_path())) {
            artifact.coordinates = pinned;
        }
    }
    Ok(artifacts)
}

/// The versions in a POM's text that are builds of a snapshot.
pub fn builds_named_in(pom: &str) -> impl Iterator<Item = &str> {
    pom.split(['<', '>']).map(str::trim).filter(|text| snapshot_of(text).is_some())
}

/// Reads `group:artifact:type[:classifier]:version:scope:/path[ (optional)][ -- module name]`.
fn artifact(line: &str) -> Option<(Artifact, &str)> {
    let (with_scope, rest) =
        line.split_at(line.match_indices(':').find(|(at, _)| is_absolute(&line[at + 1..]))?.0);
    let (coordinates, scope) = with_scope.rsplit_once(':')?;
    let coordinates = Coordinates::parse(coordinates).ok()?;
    let path = rest[1..].split('\x1b').next()?.split(" -- module ").next()?;
    let path = path.strip_suffix(" (optional)").unwrap_or(path);
    Some((Artifact { coordinates, path: path.into(), is_own: false }, scope))
}

/// On Unix or on Windows. Coordinates hold neither kind of slash.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'\\', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &str, pom: &str) -> Result<Vec<String>> {
        let artifacts = artifacts_in(&format!("\n{HEADING}\r\n{lines}\n\n"), pom)?;
        Ok(artifacts.iter().map(|it| it.coordinates.to_string()).collect())
    }

    #[test]
    fn a_line_that_cannot_be_read_is_an_error() {
        assert!(read("   none", "").unwrap().is_empty());
        let error =
            read("   g:a:jar:1:compile:/a.jar\n   g:b:jar:1~2:compile:/b.jar", "").unwrap_err();
        assert!(error.message.ends_with("g:b:jar:1~2:compile:/b.jar"), "{}", error.message);
        assert!(listed_in("").is_err());
    }

    #[test]
    fn a_path_may_start_with_a_drive_or_a_server() {
        for path in [r"C:\Users\A B\a.jar", r"\\server\share\a.jar", "/r/a.jar"] {
            let line = format!("g:a:jar:1:compile:{path} -- module a");
            let (found, scope) = artifact(&line).unwrap();
            assert_eq!((found.path.to_str(), scope), (Some(path), "compile"));
        }
    }

    #[test]
    fn only_a_pinned_snapshot_keeps_its_build() {
        let line =
            "g:a:jar:1-SNAPSHOT:compile:/r/g/a/1-SNAPSHOT/a-1-20240101.120000-1.jar -- module a";
        assert_eq!(read(line, "<v>1-SNAPSHOT</v>").unwrap(), ["g:a:1-SNAPSHOT"]);
        assert_eq!(read(line, "<v>1-20240101.120000-1</v>").unwrap(), ["g:a:1-20240101.120000-1"]);
    }
}
