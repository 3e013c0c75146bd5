//! Lets many apps read each jar that they have in common once.

use rayon::prelude::*;

use crate::jar::Jar;

/// A jar takes about three times its size, with its directory and the classes that a check reads.
const MAX_BYTES: u64 = 200 << 20;

/// The jars of the apps so far, the most recently used first.
#[derive(Default)]
pub struct JarPool {
    jars: Vec<Jar>,
}

impl JarPool {
    /// Has each jar use what an equal one has read, and keeps the others for later apps.
    pub fn share_with(&mut self, jars: &mut [Jar]) {
        let used = jars.par_iter_mut().map(|jar| {
            let name = jar.file_name().to_owned();
            let mut known = self.jars.iter();
            known.position(|it| it.file_name() == name && jar.share_contents_of(it))
        });
        let used: Vec<Option<usize>> = used.collect();
        let mut earlier = Vec::from_iter(self.jars.drain(..).map(Some));
        // The earlier jar of a pair stays, so that only one archive stays open for it.
        for (jar, at) in jars.iter().zip(used) {
            self.jars.extend(at.map_or_else(|| Some(jar.clone()), |at| earlier[at].take()));
        }
        self.jars.extend(earlier.into_iter().flatten());
        let mut total = 0;
        self.jars.retain(|jar| {
            total += jar.blob.size().unwrap_or_default();
            total <= MAX_BYTES
        });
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
            pool.share_with(jars);
            jars[0].contents().unwrap();
        }
        let [first, other, same] = apps.each_ref().map(|jars| jars[0].contents().unwrap());
        assert!(std::ptr::eq(first, same));
        assert!(other.packages.contains("b"));
    }
}
