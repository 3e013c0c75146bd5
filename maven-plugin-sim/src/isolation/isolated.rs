//! One plugin that `isolate` makes, before its boundary is planned.

use pandora_project::origin::Text;
use pandora_project::{ArtifactKey, DependencyGraph};
use pandora_sar::jar::Jar;

#[derive(Clone)]
pub struct Isolated {
    pub plugin: String,
    /// The [`Jar::config_name`] of the jars that the user named, and of the siblings that moved.
    pub roots: Vec<String>,
    /// The libraries that stay the plugin's own, whatever crosses.
    pub keep: Vec<ArtifactKey>,
    /// No library is shared unless a type of it is seen to cross.
    pub keeps_all: bool,
    /// The [`Jar::config_name`] of the jars whose version the user has chosen for this plugin.
    pub declared: Vec<String>,
    /// The library's graph, resolved alone.
    pub graph: DependencyGraph,
    /// Those of the app's exports for every isolated dependency that this one holds.
    pub shared_exports: Vec<Text>,
}

impl Isolated {
    /// The indexes of the roots among the plugin's jars.
    pub fn roots_in(&self, jars: &[Jar]) -> Vec<usize> {
        (0..jars.len()).filter(|&at| self.roots.contains(&jars[at].config_name())).collect()
    }

    /// Those whose version no other may take the place of.
    pub fn fixed_in(&self, jars: &[Jar]) -> Vec<usize> {
        let declared =
            (0..jars.len()).filter(|&at| self.declared.contains(&jars[at].config_name()));
        declared.chain(self.roots_in(jars)).chain(self.kept_in(jars)).collect()
    }

    pub fn kept_in(&self, jars: &[Jar]) -> Vec<usize> {
        (0..jars.len()).filter(|&at| self.keep.iter().any(|it| it.matches_jar(&jars[at]))).collect()
    }
}
