//! Which plugin a missing class would have come from, by the packages around its own.

use std::collections::BTreeMap;

use pandora_sar::plugin::Plugin;

/// By package, the position of the first plugin that may export a class of it.
pub struct Exporters(BTreeMap<String, usize>);

impl Exporters {
    pub fn of(plugins: &[Plugin]) -> Self {
        let mut exporters = BTreeMap::new();
        for (index, plugin) in plugins.iter().enumerate() {
            for jar in &plugin.jars {
                let packages = jar.packages().iter();
                for package in packages.filter(|it| plugin.exports.touches_package(jar, it)) {
                    exporters.entry(package.clone()).or_insert(index);
                }
            }
        }
        Self(exporters)
    }

    /// The first for this package, or for one above or below it.
    pub fn near(&self, folder: &str) -> Option<usize> {
        let above = folder.match_indices('/').map(|(end, _)| &folder[..end]).chain([folder]);
        let prefix = format!("{folder}/");
        let below = self.0.range(prefix.clone()..).take_while(|(it, _)| it.starts_with(&prefix));
        above.filter_map(|it| self.0.get(it)).chain(below.map(|(_, index)| index)).min().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbour_is_above_or_below_and_never_beside() {
        let exporters = Exporters(
            [("a/bc", 0), ("a/b/c", 2), ("a/b/c/d", 1)].map(|(it, at)| (it.to_owned(), at)).into(),
        );
        let near = ["a/b", "a/b/c/e", "a/x", "a"].map(|it| exporters.near(it));
        assert_eq!(near, [Some(1), Some(2), None, Some(0)]);
    }
}
