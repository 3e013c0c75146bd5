//! What the commands share to get from a file to its model.

use std::mem::ManuallyDrop;
use std::path::Path;

use pandora_build::{Assembler, Runtime};
use pandora_project::load::toml::{Config, Loader};
use pandora_project::maven::MavenResolver;
use pandora_project::resolver::{Cached, LockMode, Locked};
use pandora_sar::Result;
use pandora_sar::results::Results;
use pandora_supervisor::cache::Cache;
use pandora_supervisor::jdk;

use crate::cli::ProjectArgs;
use crate::jars;
use crate::terminal::Terminal;

/// It lasts to the end of the process, where freeing all that it has read would only take time.
pub fn assembler() -> ManuallyDrop<Assembler> {
    let runtime = Runtime { fat_jar: jars::app, class_path: jars::boot, war: jars::war };
    let results = Results::in_folder(|| Cache::usual().ok().map(|cache| cache.results()));
    ManuallyDrop::new(Assembler::new(runtime, results, jdk::for_link_check))
}

/// With the settings of the Maven project in the working folder, if there is one.
pub fn maven(label: &str) -> Result<MavenResolver<'static>> {
    MavenResolver::new(Path::new("."), label, &Terminal)
}

/// For the doctor, which asks the same questions in each run.
pub fn cached(maven: MavenResolver<'static>) -> Cached<MavenResolver<'static>> {
    Cached { inner: maven, folder: Cache::usual().ok().map(|cache| cache.graphs()) }
}

/// A `pandora.toml` with its lock.
pub struct TomlProject {
    pub config: Config,
    pub resolver: Locked<'static>,
}

impl TomlProject {
    pub fn for_build(args: &ProjectArgs) -> Result<Self> {
        let config = Config::read(&args.file)?;
        let maven = MavenResolver::new(config.folder(), &config.file.label(), &Terminal)?;
        let mode = if args.locked { LockMode::Frozen } else { LockMode::Update };
        Ok(Self { resolver: Locked::beside(&args.file, mode, maven)?, config })
    }

    /// It leaves the lock as it is.
    pub fn for_doctor(file: &Path) -> Result<Self> {
        let config = Config::read(file)?;
        let maven = MavenResolver::new(config.folder(), &config.file.label(), &Terminal)?;
        let mut resolver = Locked::beside(file, LockMode::Trial, cached(maven))?;
        resolver.needs_edges = true;
        Ok(Self { config, resolver })
    }

    /// The resolver stays, with all that it has answered.
    pub fn read_again(&mut self) -> Result<()> {
        self.config = Config::read(&self.config.file.path)?;
        Ok(())
    }

    pub fn loader<'a>(&'a self, output: &Path, assembler: &'a Assembler) -> Loader<'a> {
        Loader::new(&self.config, output, &self.resolver, &assembler.jars)
    }

    pub fn save_lock(&self) -> Result<()> {
        self.resolver.save(&self.config.graph_names())
    }
}
