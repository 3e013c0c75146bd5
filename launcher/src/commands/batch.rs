//! As many apps as are judged together. Memory grows with a batch, and not with the number of apps.

use std::path::{Path, PathBuf};

use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::jar_pool::JarPool;

const MAX_APPS: usize = 128;

/// Of distinct jars. One takes about twice its size, with its directory and the classes that are read.
const MAX_JAR_BYTES: u64 = 200 << 20;

pub struct Batch<'p> {
    /// Those that could be opened. Equal jars share what is read of them.
    pub apps: Vec<App>,
    opened: Vec<(&'p Path, Result<()>)>,
}

impl<'p> Batch<'p> {
    /// Takes at least one of the paths.
    pub fn open(
        paths: &mut impl Iterator<Item = &'p PathBuf>,
        open: impl Fn(&Path) -> Result<App>,
    ) -> Self {
        let mut batch = Self { apps: Vec::new(), opened: Vec::new() };
        let mut pool = JarPool::default();
        for path in paths.take(MAX_APPS) {
            let opened = open(path).map(|mut app| {
                let plugins = app.bundled.plugins.iter_mut().flat_map(|plugin| &mut plugin.jars);
                pool.share_with(app.jars.iter_mut().chain(plugins).collect());
                batch.apps.push(app);
            });
            batch.opened.push((path, opened));
            if pool.bytes() > MAX_JAR_BYTES {
                break;
            }
        }
        batch
    }

    /// `results` has one for each of [`Self::apps`].
    pub fn by_path<T>(self, results: Vec<Result<T>>) -> Vec<(&'p Path, Result<T>)> {
        let mut results = results.into_iter();
        let mut next = |()| results.next().expect("each app has a result");
        self.opened.into_iter().map(|(path, opened)| (path, opened.and_then(&mut next))).collect()
    }
}
