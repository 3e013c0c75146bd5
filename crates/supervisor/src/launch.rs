//! What `run` and `train` share: the app, its sar, the cache and the JVM's command line.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use pandora_sar::Result;
use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_system::files::real_path;

use crate::cache::{Cache, Place, limit};
use crate::pin::Pin;
use crate::{environment, jdk};

/// A launcher that has this class checks the pin by itself.
const PIN_CLASS: &str = "io/pandora/launcher/SarPin.class";

/// What the user asks to start.
#[derive(Default)]
pub struct LaunchRequest {
    /// A fat jar, or the folder of an unpacked app.
    pub app: PathBuf,
    /// The sar on the server.
    pub location: Option<PathBuf>,
    pub jvm_options: Vec<OsString>,
    pub app_args: Vec<OsString>,
}

impl LaunchRequest {
    fn property(&self, name: &str) -> Option<PathBuf> {
        environment::property_in(name, &self.jvm_options)
    }

    fn setting(&self, property: &str, variable: &str) -> Option<PathBuf> {
        self.property(property).or_else(|| environment::path_in(variable))
    }

    /// Whether a training may have the JVM's own loader define the app's classes.
    pub(crate) fn allows_jvm_loader(&self) -> bool {
        let property = environment::jvm_property("pandora.jvm-loader", &self.jvm_options);
        let value = property.or_else(|| environment::path_in("PANDORA_JVM_LOADER"));
        !value.is_some_and(|it| it.to_string_lossy().trim().eq_ignore_ascii_case("false"))
    }

    fn sar_path(&self) -> Option<PathBuf> {
        let property = || environment::jvm_property("pandora.location", &self.jvm_options);
        self.location.clone().or_else(property).or_else(|| environment::path_in("PANDORA_LOCATION"))
    }
}

/// A request whose archives are open.
pub(crate) struct Launch<'a> {
    pub request: &'a LaunchRequest,
    pub jar: PathBuf,
    /// The jar's own entries.
    pub tree: Tree,
    pub is_unpacked: bool,
    /// The files of the sar on the server.
    pub sar: Option<Tree>,
    /// What the launcher would unpack, as it would see it.
    zipped: Vec<Tree>,
    /// Whether the launch is pinned, and its launcher too old to know.
    is_pinned_here: bool,
    /// The sar to name to the JVM.
    location: Option<PathBuf>,
}

impl<'a> Launch<'a> {
    pub fn open(request: &'a LaunchRequest) -> Result<Self> {
        let jar = App::jar_at(&request.app);
        let tree = Tree::open(&jar)?;
        let is_unpacked = App::is_unpacked(&tree)?;
        let mut zipped = Vec::new();
        if !is_unpacked {
            if !tree.files.contains_key(app::DESCRIPTOR) {
                // Fails, and says what the jar is instead.
                App::read(&tree)?;
            }
            zipped.push(app::payload(&tree));
        }
        let pin = Pin::of(&request.jvm_options)?.filter(|_| !tree.files.contains_key(PIN_CLASS));
        let (mut sar, mut named_sar) = (None, request.location.clone());
        if let Some(mut location) = request.sar_path() {
            if pin.is_some() {
                // A symlink may be switched between the check and the launch.
                location = real_path(&location).unwrap_or(location);
                named_sar = Some(location.clone());
            }
            let hint = "point --location or PANDORA_LOCATION at a sar (a zip or a folder)";
            let files = Sar::open_tree(&location).map_err(|error| error.with_hint(hint))?;
            if location.is_file() {
                zipped.push(files.clone());
            }
            sar = Some(files);
        }
        match (&pin, &sar) {
            (Some(pin), Some(sar)) => pin.check(sar)?,
            (Some(pin), None) => pin.check(&App::open_tree(&jar)?.folder(app::BUNDLED))?,
            (None, _) => {}
        }
        let bundled = tree.folder(app::BUNDLED);
        for sar in [&bundled].into_iter().chain(&sar) {
            zipped.extend(Sar::plugin_files(sar)?.into_iter().map(|(_, files)| files));
        }
        let is_pinned_here = pin.is_some();
        Ok(Self {
            request,
            jar,
            tree,
            is_unpacked,
            sar,
            zipped,
            is_pinned_here,
            location: named_sar,
        })
    }

    /// Returns the first cache that took the archives, or `None` if nothing is zipped.
    pub fn unpack(&self) -> Result<Option<Cache>> {
        if self.zipped.is_empty() {
            return Ok(None);
        }
        let chosen = self.request.setting("pandora.cache", "PANDORA_CACHE");
        let limit = self.request.setting(limit::PROPERTY, limit::VARIABLE);
        let limit = limit::of(limit.as_deref().map(Path::to_string_lossy).as_deref())?;
        let mut outcome = Ok(None);
        for place in Place::candidates(chosen, self.request.property("java.io.tmpdir")) {
            match self.unpack_into(&place, limit) {
                Ok(cache) => return Ok(Some(cache)),
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    fn unpack_into(&self, place: &Place, limit: u64) -> Result<Cache> {
        let mut cache = Cache::create(place)?;
        cache.unpack_all(&self.zipped, limit)?;
        if self.is_pinned_here {
            self.zipped.iter().try_for_each(|archive| cache.make_exact(archive))?;
        }
        Ok(cache)
    }

    /// Our options come first, so that the user's win.
    pub fn command(&self, our_options: &[OsString], jar: &Path) -> Command {
        let mut command = Command::new(jdk::java());
        command.args(our_options).args(&self.request.jvm_options);
        if let Some(sar) = &self.location {
            command.arg(option("-Dpandora.location=", sar));
        }
        command.arg("-jar").arg(jar).args(&self.request.app_args);
        command
    }
}

/// A JVM option whose value need not be UTF-8.
pub(crate) fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    [name.as_ref(), value.as_ref()].into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache_named_by(options: &[&str]) -> Option<PathBuf> {
        let jvm_options = options.iter().map(OsString::from).collect();
        LaunchRequest { jvm_options, ..LaunchRequest::default() }.property("pandora.cache")
    }

    #[test]
    fn the_last_value_of_a_property_wins() {
        let options = ["-Dpandora.cache=a", "-Dpandora.cache=b=c", "-Dpandora.cached=d"];
        assert_eq!(cache_named_by(&options), Some("b=c".into()));
    }

    #[test]
    fn an_empty_value_unsets_a_property() {
        assert_eq!(cache_named_by(&["-Dpandora.cache=a", "-Dpandora.cache="]), None);
    }
}
