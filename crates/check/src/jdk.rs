//! The classes of the JDK that the app will run on.

use std::path::{Path, PathBuf};

use pandora_linkage::jimage::JImage;
use pandora_sar::blob::Bytes;
use pandora_sar::jar::Contents;
use pandora_sar::{Error, Result, results};

/// Java 8's boot class path. Its extensions are in `ext/`.
const BOOT_JARS: [&str; 5] = ["rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"];

/// Before this release, the JDK's packages are open by default.
const FIRST_CLOSED_JAVA: u16 = 16;

pub struct Jdk {
    classes: Classes,
    /// Tells this JDK from others, and from itself before an update.
    pub stamp: String,
}

enum Classes {
    Image(Box<JImage<'static>>),
    Java8(Vec<Contents>),
}

impl Jdk {
    /// The hint for a JDK that is missing or cannot be read.
    pub const HOW_TO_NAME: &str =
        "name the home of a JDK with --jdk or JAVA_HOME, or put its `java` on PATH";

    /// `class_file` is a JDK's `lib/modules`, or the `rt.jar` of Java 8.
    pub fn open(class_file: &Path) -> Result<Self> {
        let classes = match class_file.parent() {
            Some(lib) if class_file.ends_with("rt.jar") => Self::in_jars(lib)?,
            _ => Self::in_image(class_file)?,
        };
        Ok(Self { classes, stamp: results::stamp_of(class_file)? })
    }

    fn in_image(path: &Path) -> Result<Classes> {
        // A command opens one JDK and needs it to the end.
        let bytes: &'static Bytes = Box::leak(Box::new(Bytes::map(path)?));
        let image = JImage::parse(bytes).map_err(|error| {
            Error::new(format!("{}: {error}", path.display()), Self::HOW_TO_NAME)
        })?;
        Ok(Classes::Image(Box::new(image)))
    }

    fn in_jars(lib: &Path) -> Result<Classes> {
        let extensions = lib.join("ext").read_dir().into_iter().flatten().flatten();
        let mut extensions: Vec<PathBuf> = extensions.map(|entry| entry.path()).collect();
        extensions.sort();
        let jars = BOOT_JARS.iter().map(|name| lib.join(name)).chain(extensions);
        let jars =
            jars.filter(|jar| jar.is_file() && jar.extension().is_some_and(|it| it == "jar"));
        let open = |jar: PathBuf| Contents::open(Bytes::map(&jar)?, &jar.display().to_string());
        Ok(Classes::Java8(jars.map(open).collect::<Result<_>>()?))
    }

    pub fn release(&self) -> u16 {
        match &self.classes {
            Classes::Image(image) => image.java_release(),
            Classes::Java8(_) => 8,
        }
    }

    /// The name has slashes and no `.class`.
    pub fn class(&self, name: &str) -> Option<Result<&[u8]>> {
        match &self.classes {
            Classes::Image(image) => image.class(name).map(|class| Ok(class.bytes)),
            Classes::Java8(jars) => {
                let file = format!("{name}.class");
                jars.iter().find_map(|jar| Some(jar.kept(jar.find(&file, 8)?)))
            }
        }
    }

    pub(crate) fn module_of(&self, package: &str) -> Option<&str> {
        match &self.classes {
            Classes::Image(image) => image.module_of(package),
            Classes::Java8(_) => None,
        }
    }

    pub(crate) fn exports(&self, package: &str) -> bool {
        match &self.classes {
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
