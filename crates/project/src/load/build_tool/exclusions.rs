//! Carries what a build excludes over to the graph of an isolated library, which is resolved alone.

use crate::coordinates::Coordinates;
use crate::graph::{DependencyGraph, Edge, Node};

/// Unsets `is_shipped` of each node of `alone` that only excluded edges lead to. `flat` is the
/// project's own graph, and `is_banned` tells what its packaging leaves out wherever it comes from.
pub fn apply(
    alone: &mut DependencyGraph,
    flat: &DependencyGraph,
    is_banned: &dyn Fn(&Node) -> bool,
) {
    let mut reached: Vec<Coordinates> = Vec::new();
    let mut pending = Vec::from_iter(alone.edges.iter().filter(|edge| edge.from.is_none()));
    while let Some(edge) = pending.pop() {
        if !reached.contains(&edge.to) && !is_excluded(edge, flat) {
            reached.push(edge.to.clone());
            pending.extend(alone.edges.iter().filter(|it| it.from.as_ref() == Some(&edge.to)));
        }
    }
    let asked_for = Vec::from_iter(alone.edges.iter().map(|edge| edge.to.clone()));
    for node in &mut alone.nodes {
        let is_cut_off =
            asked_for.contains(&node.coordinates) && !reached.contains(&node.coordinates);
        node.is_shipped &= !is_cut_off && !is_banned(node);
    }
}

/// A managed exclusion shows among those on the way to the library that asks.
fn is_excluded(edge: &Edge, flat: &DependencyGraph) -> bool {
    let matches = |exclusion: &String| {
        let (group, artifact) = exclusion.split_once(':').unwrap_or_default();
        ["*", &edge.to.group].contains(&group) && ["*", &edge.to.artifact].contains(&artifact)
    };
    // If the app has the artifact from elsewhere, the exclusion only chose between two ways to it.
    let above =
        edge.from.iter().filter(|_| flat.version_of(&edge.to).is_none_or(|it| !it.is_shipped));
    above.flat_map(|from| flat.path_to(from)).flat_map(|it| &it.exclusions).any(matches)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(edges: &[(&str, &str, &str)]) -> DependencyGraph {
        let parse = |text: &str| Coordinates::parse(text).ok();
        let edge = |&(from, to, exclusion): &(&str, &str, &str)| Edge {
            exclusions: exclusion.split_terminator(' ').map(str::to_owned).collect(),
            ..Edge::new(parse(from), parse(to).unwrap(), "1".to_owned())
        };
        let edges = Vec::from_iter(edges.iter().map(edge));
        DependencyGraph {
            nodes: edges.iter().map(|it| Node::shipped(it.to.clone(), None)).collect(),
            edges,
        }
    }

    #[test]
    fn an_exclusion_below_the_root_takes_its_subtree_along() {
        let flat = graph(&[("", "g:mime:1", ""), ("g:mime:1", "g:client:2", "log:*")]);
        let mut alone = graph(&[
            ("", "g:mime:1", ""),
            ("g:mime:1", "g:client:1", ""),
            ("g:client:1", "log:log:1", ""),
            ("log:log:1", "g:below:1", ""),
            ("g:client:1", "g:codec:1", ""),
            ("g:client:1", "g:banned:1", ""),
        ]);
        apply(&mut alone, &flat, &|node| node.coordinates.artifact == "banned");
        let shipped = Vec::from_iter(alone.shipped().map(|it| it.coordinates.artifact.as_str()));
        assert_eq!(shipped, ["mime", "client", "codec"]);
    }
}
