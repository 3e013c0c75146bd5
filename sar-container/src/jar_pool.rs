//! Lets many apps read each jar that they have in common once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::jar::Jar;

/// The distinct jars of the apps so far.
#[derive(Default)]
pub struct JarPool {
    by_file_name: FxHashMap<String, Vec<Jar>>,
    bytes: u64,
}

impl JarPool {
    /// Has each jar use what an equal one has read, and keeps the others for later apps.
    pub fn share_with(&mut self, mut jars: Vec<&mut Jar>) {
        let is_shared = jars.par_iter_mut().map(|jar| {
            let mut namesakes = self.by_file_name.get(jar.file_name()).into_iter().flatten();
            namesakes.any(|known| jar.share_contents_of(known))
        });
        let is_shared: Vec<bool> = is_shared.collect();
        for (jar, _) in jars.iter().zip(is_shared).filter(|(_, is_shared)| !is_shared) {
            self.bytes += jar.blob.size().unwrap_or_default();
            self.by_file_name.entry(jar.file_name().to_owned()).or_default().push(Jar::clone(jar));
        }
    }

    /// The size of the distinct jars.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Tree;
    use crate::blob::Blob;
    use crate::output;

    fn jar_with(entry: &str) -> [Jar; 1] {
        let mut tree = Tree::default();
        tree.add(entry, Blob::of([]));
        [Jar::new("a.jar", output::zip_in_memory(&tree).unwrap(), "a.jar")]
    }

    #[test]
    fn only_a_jar_with_the_same_bytes_is_shared() {
        let mut pool = JarPool::default();
        let mut apps = ["a/A.class", "b/B.class", "a/A.class"].map(jar_with);
        for jars in &mut apps {
            pool.share_with(jars.iter_mut().collect());
        }
        let [first, other, same] = apps.each_ref().map(|jars| jars[0].contents().unwrap());
        assert!(std::ptr::eq(first, same));
        assert!(other.packages.contains("b"));
    }
}
