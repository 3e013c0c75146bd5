//! Reads the verbose tree that Maven's dependency plugin prints.

use pandora_sar::{Error, Result};

use crate::coordinates::Coordinates;
use crate::graph::{DependencyGraph, Edge, Node};

/// The width of one level, as in `|  ` and `+- `.
const INDENT: usize = 3;
const MANAGED: &str = "version managed from ";

/// Only what an app has at run time is kept.
pub fn parse(text: &str) -> Result<DependencyGraph> {
    let mut graph = DependencyGraph::default();
    let mut edges = Vec::new();
    // For each level down to the last line, its artifact, unless that is left out.
    let mut above: Vec<Option<Coordinates>> = Vec::new();
    for line in text.lines().skip(1).take_while(|line| !line.trim().is_empty()) {
        let entry = line.trim_start_matches([' ', '|', '+', '\\', '-']);
        let unreadable = || Error::plain(format!("cannot read this line of Maven's tree: {line}"));
        let depth = ((line.len() - entry.len()) / INDENT).checked_sub(1).ok_or_else(unreadable)?;
        let is_chosen = !entry.starts_with('(');
        let (node, remarks) = entry.split_once(' ').unwrap_or((entry, ""));
        let (coordinates, scope) =
            node.trim_matches(['(', ')']).rsplit_once(':').ok_or_else(unreadable)?;
        let coordinates = Coordinates::parse(coordinates).map_err(|_| unreadable())?;
        above.truncate(depth);
        let is_wanted =
            ["compile", "runtime"].contains(&scope) && above.iter().all(Option::is_some);
        let from = above.last().cloned().flatten();
        above.push(is_wanted.then(|| coordinates.clone()));
        if !is_wanted {
            continue;
        }
        let managed =
            remarks.split_once(MANAGED).and_then(|(_, rest)| rest.split([';', ')', ' ']).next());
        let asked = managed.unwrap_or(&coordinates.version).to_owned();
        if is_chosen && graph.version_of(&coordinates).is_none() {
            graph.nodes.push(Node::shipped(coordinates.clone(), None));
        }
        edges.push(Edge { is_chosen, ..Edge::new(from, coordinates, asked) });
    }
    let to_winner =
        |it: Edge| Some(Edge { to: graph.version_of(&it.to)?.coordinates.clone(), ..it });
    graph.edges = edges.into_iter().filter_map(to_winner).collect();
    Ok(graph)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_has_the_version_before_management_and_mediation() {
        let graph = parse(
            "t:t:pom:1\r\n\
             +- p:sheets:jar:5:compile\r\n\
             |  +- c:zip:jar:1.1:compile (version managed from 1.2; scope managed from compile)\r\n\
             |  \\- (c:io:jar:2.2:compile - omitted for conflict with 2.1)\r\n\
             +- j:unit:jar:4:test\r\n\
             |  \\- (c:zip:jar:0.9:compile - omitted for conflict with 1.1)\r\n\
             \\- c:io:jar:2.1:compile (scope not updated to compile)\r\n",
        )
        .unwrap();
        let [sheets, zip, io] = [0, 1, 2].map(|at| &graph.nodes[at].coordinates);
        assert_eq!([&sheets.version, &zip.version, &io.version], ["5", "1.1", "2.1"]);
        assert_eq!(graph.other_versions(zip), ["1.2"].into());
        assert_eq!(graph.other_versions(io), ["2.2"].into());
        assert!(graph.declaration_of(io).is_some() && graph.declaration_of(zip).is_none());
        assert!(parse("t:t:pom:1\n+- nonsense").is_err());
    }
}
