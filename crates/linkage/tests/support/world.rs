//! An app and a plugin held in memory, with the lookup rules of the oracle's `Driver`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pandora_linkage::jimage::JImage;
use pandora_linkage::{ClassSite, JarId, LoaderId, LoaderKind, Program, Root};

use crate::support::{run, tool};

const JDK: LoaderId = LoaderId(0);
pub const APP: LoaderId = LoaderId(1);
pub const PLUGIN: LoaderId = LoaderId(2);
const NAMES: [&str; 3] = ["jdk", "app", "plugin"];

pub type Classes = BTreeMap<String, Vec<u8>>;

pub struct World<'a> {
    pub jdk: &'a JImage<'a>,
    pub app: &'a Classes,
    pub plugin: &'a Classes,
    /// `APP` for a flat class path.
    pub plugin_loader: LoaderId,
    pub roots: Vec<Root>,
}

impl World<'_> {
    fn in_app(&self, class: &str) -> Option<ClassSite> {
        self.app.contains_key(class).then_some(ClassSite { loader: APP, jar: JarId(1) })
    }

    fn in_plugin(&self, class: &str) -> Option<ClassSite> {
        let site = ClassSite { loader: self.plugin_loader, jar: JarId(2) };
        self.plugin.contains_key(class).then_some(site)
    }
}

impl Program for World<'_> {
    fn java_release(&self) -> u16 {
        self.jdk.java_release()
    }

    fn roots(&self) -> Vec<Root> {
        self.roots.clone()
    }

    fn locate(&self, from: LoaderId, class: &str) -> Option<ClassSite> {
        if self.jdk.class(class).is_some() {
            return Some(ClassSite { loader: JDK, jar: JarId(0) });
        }
        let is_visible = from == self.plugin_loader || class.contains("/lib/");
        let shared = self.in_plugin(class).filter(|_| is_visible);
        shared.or_else(|| self.in_app(class).filter(|_| from == APP))
    }

    fn bytes(&self, site: ClassSite, class: &str) -> Result<Cow<'_, [u8]>, String> {
        Ok(Cow::Borrowed(match site.jar {
            JarId(0) => self.jdk.class(class).unwrap().bytes,
            JarId(1) => &self.app[class],
            _ => &self.plugin[class],
        }))
    }

    fn holders(&self, class: &str) -> Vec<ClassSite> {
        self.in_app(class).into_iter().chain(self.in_plugin(class)).collect()
    }

    fn jdk_exports(&self, package: &str) -> bool {
        self.jdk.exports(package)
    }

    fn loader_kind(&self, loader: LoaderId) -> LoaderKind {
        [LoaderKind::Jdk, LoaderKind::App, LoaderKind::Plugin][loader.0 as usize]
    }

    fn loader_name(&self, loader: LoaderId) -> String {
        NAMES[loader.0 as usize].to_owned()
    }

    fn jar_name(&self, jar: JarId) -> String {
        format!("{}-1.0.jar", NAMES[jar.0 as usize])
    }
}

/// Compiles pairs of a class name and its source in one run, and returns the folder of classes.
pub fn compile<'a>(
    folder: &Path,
    options: &[&str],
    sources: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> PathBuf {
    let mut list = String::new();
    for (class, text) in sources {
        let name = format!("src/{class}.java");
        std::fs::create_dir_all(folder.join(&name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(&name), text).unwrap();
        list += &(name + "\n");
    }
    std::fs::write(folder.join("sources"), list).unwrap();
    let fixed = ["-J-XX:TieredStopAtLevel=1", "-proc:none", "-d", "classes", "@sources"];
    run(tool("javac").current_dir(folder).args(options).args(fixed));
    folder.join("classes")
}

pub fn read_classes(folder: &Path) -> Classes {
    let files = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let entry = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder).unwrap().with_extension("");
        (name.to_str().unwrap().replace('\\', "/"), std::fs::read(file.path()).unwrap())
    };
    files
        .filter(|file| file.path().extension().is_some_and(|it| it == "class"))
        .map(entry)
        .collect()
}
