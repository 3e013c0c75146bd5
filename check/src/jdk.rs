//! The classes of the JDK that the app will run on.

use std::env;
use std::path::{Path, PathBuf};

use pandora_linkage::jimage::JImage;
use pandora_sar::blob::Bytes;
use pandora_sar::jar::Contents;
use pandora_sar::{Error, Result};

const HINT: &str = "name the home of a JDK with --jdk or JAVA_HOME, or put its `java` on PATH";

/// Java 8's boot class path. Its extensions are in `ext/`.
const BOOT_JARS: [&str; 5] = ["rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"];

/// Before this release, the JDK's packages are open by default.
const FIRST_CLOSED_JAVA: u16 = 16;

pub struct Jdk(Classes);

enum Classes {
    Image(Box<JImage<'static>>),
    Java8(Vec<Contents>),
}

impl Jdk {
    /// With no `home`, the one that `pandora run` would start.
    pub fn find(home: Option<&Path>) -> Result<Self> {
        let from_env = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let Some(home) = home.map(Path::to_owned).or(from_env).or_else(home_on_path) else {
            return Err(Error::new("the link check needs a JDK, and found none", HINT));
        };
        // A package manager's prefix only links to the real home.
        let homes = [Some(home.clone()), Some(home.join("jre")), home_of(&home.join("bin/java"))];
        for lib in homes.into_iter().flatten().map(|home| home.join("lib")) {
            if lib.join("modules").is_file() {
                return Self::from_image(&lib.join("modules"));
            }
            if lib.join("rt.jar").is_file() {
                return Self::from_jars(&lib);
            }
        }
        let message = format!("{} is no JDK: it lacks lib/modules and rt.jar", home.display());
        Err(Error::new(message, HINT))
    }

    fn from_image(path: &Path) -> Result<Self> {
        // A command opens one JDK and needs it to the end.
        let bytes: &'static Bytes = Box::leak(Box::new(Bytes::map(path)?));
        let image = JImage::parse(bytes)
            .map_err(|error| Error::new(format!("{}: {error}", path.display()), HINT))?;
        Ok(Self(Classes::Image(Box::new(image))))
    }

    fn from_jars(lib: &Path) -> Result<Self> {
        let extensions = lib.join("ext").read_dir().into_iter().flatten().flatten();
        let mut extensions: Vec<PathBuf> = extensions.map(|entry| entry.path()).collect();
        extensions.sort();
        let jars = BOOT_JARS.iter().map(|name| lib.join(name)).chain(extensions);
        let jars =
            jars.filter(|jar| jar.is_file() && jar.extension().is_some_and(|it| it == "jar"));
        let open = |jar: PathBuf| Contents::open(Bytes::map(&jar)?, &jar.display().to_string());
        Ok(Self(Classes::Java8(jars.map(open).collect::<Result<_>>()?)))
    }

    pub fn release(&self) -> u16 {
        match &self.0 {
            Classes::Image(image) => image.java_release(),
            Classes::Java8(_) => 8,
        }
    }

    /// The name has slashes and no `.class`.
    pub(crate) fn class(&self, name: &str) -> Option<Result<&[u8]>> {
        match &self.0 {
            Classes::Image(image) => image.class(name).map(|class| Ok(class.bytes)),
            Classes::Java8(jars) => {
                let file = format!("{name}.class");
                jars.iter().find_map(|jar| Some(jar.kept(jar.find(&file, 8)?)))
            }
        }
    }

    pub(crate) fn module_of(&self, package: &str) -> Option<&str> {
        match &self.0 {
            Classes::Image(image) => image.module_of(package),
            Classes::Java8(_) => None,
        }
    }

    pub(crate) fn exports(&self, package: &str) -> bool {
        match &self.0 {
            Classes::Image(image) => image.exports(package),
            Classes::Java8(_) => true,
        }
    }

    /// Whether a `module/package` needs an add-opens on this JDK. `jdk.unsupported` opens its own.
    pub fn is_closed(&self, opens: &str) -> bool {
        self.release() >= FIRST_CLOSED_JAVA
            && self.package_opened_by(opens).is_some()
            && !opens.starts_with("jdk.unsupported/sun.")
    }

    /// The package of a `module/package`, if this JDK has it.
    pub(crate) fn package_opened_by(&self, opens: &str) -> Option<String> {
        let (module, package) = opens.split_once('/')?;
        let package = package.replace('.', "/");
        (self.module_of(&package) == Some(module)).then_some(package)
    }
}

fn home_on_path() -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).find_map(|folder| home_of(&folder.join("java")))
}

fn home_of(java: &Path) -> Option<PathBuf> {
    Some(java.canonicalize().ok()?.ancestors().nth(2)?.to_owned())
}
