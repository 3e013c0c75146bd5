//! Reads the list of files that Maven's dependency plugin writes.

use std::path::PathBuf;

use pandora_sar::{Error, Result};

use crate::coordinates::Coordinates;
use crate::graph::Node;

const HEADING: &str = "The following files have been resolved:";
const NOTHING: &str = "none";

/// Maven lists every build of a snapshot as `-SNAPSHOT`. A `pinned` build keeps its version.
pub fn parse(text: &str, pinned: &[&Coordinates]) -> Result<Vec<Node>> {
    let unreadable = |line: &str| {
        Error::new(
            format!("cannot read this line of Maven's list of dependencies: {line}"),
            "exclude that dependency, and list its file in `jars`",
        )
    };
    let Some((_, list)) = text.split_once(HEADING) else {
        return Err(unreadable(text.trim().lines().next().unwrap_or_default()));
    };
    let mut nodes = Vec::new();
    for line in list.lines().map(str::trim).filter(|line| !line.is_empty() && *line != NOTHING) {
        let (listed, path) = artifact(line).ok_or_else(|| unreadable(line))?;
        let mut builds = pinned.iter().map(|it| listed.with_version(&it.version));
        let coordinates = builds.find(|it| path.ends_with(it.repository_path())).unwrap_or(listed);
        if coordinates.kind != "pom" {
            nodes.push(Node::shipped(coordinates, Some(path)));
        }
    }
    Ok(nodes)
}

/// Reads `group:artifact:type[:classifier]:version:scope:/path[ (optional)][ -- module name]`.
fn artifact(line: &str) -> Option<(Coordinates, PathBuf)> {
    let (with_scope, rest) =
        line.split_at(line.match_indices(':').find(|(at, _)| is_absolute(&line[at + 1..]))?.0);
    let coordinates = Coordinates::parse(with_scope.rsplit_once(':')?.0).ok()?;
    let path = rest[1..].split('\x1b').next()?.split(" -- module ").next()?;
    Some((coordinates, path.strip_suffix(" (optional)").unwrap_or(path).into()))
}

/// On Unix or on Windows. Coordinates hold neither kind of slash.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'\\', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &str, pinned: &str) -> Result<Vec<String>> {
        let pinned = Coordinates::parse(pinned).ok();
        let artifacts = parse(&format!("\n{HEADING}\r\n{lines}\n\n"), &Vec::from_iter(&pinned))?;
        Ok(artifacts.iter().map(|it| it.coordinates.to_string()).collect())
    }

    #[test]
    fn a_line_that_cannot_be_read_is_an_error() {
        assert!(read("   none", "").unwrap().is_empty());
        let error =
            read("   g:a:jar:1:compile:/a.jar\n   g:b:jar:1~2:compile:/b.jar", "").unwrap_err();
        assert!(error.message.ends_with("g:b:jar:1~2:compile:/b.jar"), "{}", error.message);
        assert!(parse("", &[]).is_err());
    }

    #[test]
    fn a_path_may_start_with_a_drive_or_a_server() {
        for path in [r"C:\Users\A B\a.jar", r"\\server\share\a.jar", "/r/a.jar"] {
            let line = format!("g:a:jar:1:compile:{path} -- module a");
            assert_eq!(artifact(&line).unwrap().1.to_str(), Some(path));
        }
    }

    #[test]
    fn only_a_pinned_snapshot_keeps_its_build() {
        let line =
            "g:a:jar:1-SNAPSHOT:compile:/r/g/a/1-SNAPSHOT/a-1-20240101.120000-1.jar -- module a";
        assert_eq!(read(line, "").unwrap(), ["g:a:1-SNAPSHOT"]);
        assert_eq!(read(line, "g:a:1-20240101.120000-1").unwrap(), ["g:a:1-20240101.120000-1"]);
    }
}
