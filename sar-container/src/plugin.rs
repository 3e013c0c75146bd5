//! A plugin: its jars and what its three descriptors say.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::archive::Tree;
use crate::jar::{Contents, Jar};
use crate::properties::{FIRST_FORMAT, NEWEST_FORMAT, Properties};
use crate::{Error, Result, index, names, versions};

/// How the name of a zipped plugin ends. Scanners open the first kind, which is the one written.
pub const FILE_SUFFIXES: [&str; 2] = [".plugin.jar", ".jar.plugin"];
pub const DESCRIPTOR: &str = "conf/plugin.properties";
pub const DEFAULT_PRIORITY: i32 = 100;
pub const DEFAULT_IMPORT: &str = "org.slf4j.**";

const EXPORTS: &str = "conf/export.properties";
const IMPORTS: &str = "conf/import.properties";
const REASONS: &str = "conf/reasons.properties";

#[derive(Clone, Default)]
pub struct Plugin {
    pub name: String,
    pub version: String,
    pub jars: Vec<Jar>,
    pub exports: Exports,
    pub imports: Imports,
    pub requires: Vec<String>,
    /// For some of those, the bounds on its version, such as `>=3.3` and `<4`.
    pub ranges: BTreeMap<String, Vec<String>>,
    pub activator: Option<String>,
    pub priority: i32,
    pub private: bool,
    pub always: bool,
    pub redirect: bool,
    pub jvm: JvmNeeds,
    /// Of a plugin that `isolate` made: by file name, why each jar that it weighed is where it is.
    pub reasons: BTreeMap<String, String>,
    /// It runs once for many apps, and imports from their host. This is not stored.
    pub is_hosted: bool,
    /// What it was read from. Keys and files that a newer release added are written back.
    pub source: Arc<Tree>,
}

#[derive(Clone, Default)]
pub struct Exports {
    pub packages: Vec<String>,
    pub classes: Vec<String>,
    /// Names under `lib/`.
    pub jars: Vec<String>,
    pub resources: Vec<String>,
    /// Single packages that `jars` leaves out: another library, merged into an exported jar.
    pub except: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Imports {
    /// Besides [`DEFAULT_IMPORT`].
    pub packages: Vec<String>,
    pub resources: Vec<String>,
    pub fallback: bool,
    /// What the plugin lacks comes from the app, as on a flat class path. `isolate` sets it.
    pub open: bool,
    /// File names of the app's jars that stay closed to an open plugin, which has its own version.
    pub hidden_jars: Vec<String>,
    /// Globs of the resources that an open plugin does not get from the app, not even from its class folder.
    pub hidden_resources: Vec<String>,
    /// It keeps its own SLF4J: [`DEFAULT_IMPORT`] does not apply.
    pub own_slf4j: bool,
}

/// What must be in the fat jar's manifest, or on the command line.
#[derive(Clone, Default)]
pub struct JvmNeeds {
    pub add_opens: Vec<String>,
    pub native_access: bool,
}

/// The name of a zipped plugin without its suffix. `None` for any other file.
pub fn stem_of(file_name: &str) -> Option<&str> {
    FILE_SUFFIXES.iter().find_map(|suffix| file_name.strip_suffix(suffix))
}

impl Plugin {
    /// `folder` names the plugin if its descriptor does not.
    pub fn read(tree: Tree, folder: &str) -> Result<Self> {
        let descriptor = Properties::read(&tree, DESCRIPTOR)?;
        let imports = Properties::read(&tree, IMPORTS)?;
        let jars = Jar::read_all(&tree, &descriptor);
        let name = descriptor.text("name").unwrap_or(stem_of(folder).unwrap_or(folder));
        if !is_valid_name(name) {
            return Err(descriptor.refuse(&format!("names the plugin {name:?}"), NAME_RULE));
        }
        let add_opens = descriptor.list("add-opens");
        if let Some(opens) = add_opens.iter().find(|opens| !opens.contains('/')) {
            return Err(
                descriptor.refuse(&format!("has add-opens={opens}"), "write module/package")
            );
        }
        let mut ranges = BTreeMap::new();
        for other in descriptor.group("requires.").into_keys() {
            let bounds = descriptor.list(&format!("requires.{other}"));
            if let Some(bound) = bounds.iter().find(|it| versions::meets("0", it).is_none()) {
                let problem = format!("has requires.{other}={bound}");
                return Err(descriptor.refuse(&problem, "write bounds such as >=3.3,<4"));
            }
            ranges.insert(other, bounds);
        }
        Ok(Self {
            name: name.to_owned(),
            version: descriptor.text("version").unwrap_or("0").to_owned(),
            exports: Exports::read(&tree, &jars, &descriptor.list("jars"))?,
            jars,
            imports: Imports {
                packages: imports.list("packages"),
                resources: imports.list("resources"),
                fallback: imports.flag("fallback")?.unwrap_or(false),
                open: imports.flag("open")?.unwrap_or(false),
                hidden_jars: imports.list("hidden-jars"),
                hidden_resources: imports.list("hidden-resources"),
                own_slf4j: imports.flag("slf4j")? == Some(false),
            },
            reasons: Properties::read(&tree, REASONS)?.group("jar."),
            requires: descriptor.list("requires"),
            ranges,
            is_hosted: false,
            activator: descriptor.text("activator").map(str::to_owned),
            priority: descriptor.number("priority")?.unwrap_or(DEFAULT_PRIORITY),
            private: descriptor.flag("private")?.unwrap_or(false),
            always: descriptor.flag("always")?.unwrap_or(false),
            redirect: descriptor.flag("redirect")?.unwrap_or(true),
            jvm: JvmNeeds {
                add_opens,
                native_access: descriptor.flag("enable-native-access")?.unwrap_or(false),
            },
            source: tree.into(),
        })
    }

    /// Each required plugin's name, with its bounds if it has any.
    pub fn requirements(&self) -> Vec<String> {
        let described = |name: &String| match self.ranges.get(name) {
            Some(bounds) => format!("{name} {}", bounds.join(",")),
            None => name.clone(),
        };
        self.requires.iter().map(described).collect()
    }

    pub fn check_has_jars(&self) -> Result<()> {
        if self.jars.is_empty() {
            let message = format!("{} holds no jar", self.source.label("lib/"));
            return Err(Error::new(message, "restore or remove the plugin"));
        }
        Ok(())
    }

    pub fn to_tree(&self) -> Result<Tree> {
        let mut tree = Tree::clone(&self.source);
        tree.files.retain(|name, _| !name.starts_with("lib/") && !name.ends_with('/'));

        let mut descriptor = Properties::read(&tree, DESCRIPTOR)?;
        descriptor.set("name", &self.name);
        descriptor.set("version", &self.version);
        descriptor.set_list("requires", &self.requires);
        descriptor.remove_group("requires.");
        for (other, bounds) in &self.ranges {
            descriptor.set_list(&format!("requires.{other}"), bounds);
        }
        descriptor.set("activator", self.activator.as_deref().unwrap_or(""));
        descriptor.set("priority", self.priority);
        descriptor.set("private", self.private);
        descriptor.set("always", self.always);
        descriptor.set("redirect", self.redirect);
        descriptor.set_list("add-opens", &self.jvm.add_opens);
        descriptor.set("enable-native-access", self.jvm.native_access);
        crate::added_jars::refuse_hidden(&self.jars)?;
        Jar::write_all(&self.jars, &mut tree, "lib/", &mut descriptor);
        tree.add(DESCRIPTOR, descriptor.to_blob());

        let mut exports = Properties::read(&tree, EXPORTS)?;
        self.exports.write(&self.jars, &mut exports)?;
        tree.add(EXPORTS, exports.to_blob_in_format(self.exports.format()));

        let mut imports = Properties::read(&tree, IMPORTS)?;
        self.imports.write(&mut imports);
        tree.add(IMPORTS, imports.to_blob_in_format(self.imports.format()));

        if !self.reasons.is_empty() {
            let mut reasons = Properties::default();
            for (jar, reason) in &self.reasons {
                reasons.set(&format!("jar.{jar}"), reason);
            }
            tree.add(REASONS, reasons.to_blob());
        }

        tree.add("conf/export.index", index::write(&self.jars)?);
        Ok(tree)
    }

    /// The descriptor format that a container must read to run it.
    pub fn format(&self) -> i32 {
        self.exports.format().max(self.imports.format())
    }

    /// An open plugin's exported jar shows all its files, as on a flat class path.
    pub fn exports_whole(&self, jar: &Jar) -> bool {
        self.imports.open && self.exports.jars.contains(&jar.name)
    }

    /// Whether the rules export this file, class or not, if the jar holds it.
    pub fn exports_file(&self, jar: &Jar, contents: &Contents, name: &str) -> bool {
        self.exports.covers(jar, contents, name)
            || (self.exports_whole(jar) && !self.exports.excepts_file(contents, name))
    }

    /// The lower rank wins an export: first by priority, then a private plugin.
    pub fn rank(&self) -> (i32, bool) {
        (self.priority, !self.private)
    }
}

pub const NAME_RULE: &str =
    "a plugin's name is letters, digits, `-`, `_` and `.`, and starts with none of the last three";

pub fn is_valid_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.len() <= 200
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b))
}

impl Exports {
    fn read(tree: &Tree, jars: &[Jar], listed: &[String]) -> Result<Self> {
        let descriptor = Properties::read(tree, EXPORTS)?;
        let mut exported = Vec::new();
        if !tree.files.contains_key(EXPORTS) {
            exported.extend(jars.first().map(|jar| jar.name.clone()));
        }
        for name in descriptor.list("jars") {
            if jars.iter().any(|jar| jar.name == name) {
                exported.push(name);
                continue;
            }
            // An unlisted jar with one of its packages is that jar under a new name.
            let former = descriptor.list(&format!("packages-of.{name}"));
            for jar in jars.iter().filter(|jar| !listed.contains(&jar.name)) {
                if jar.contents()?.packages.iter().any(|package| former.contains(&dotted(package)))
                {
                    exported.push(jar.name.clone());
                }
            }
        }
        Ok(Self {
            packages: descriptor.list("packages"),
            classes: descriptor.list("classes"),
            jars: exported,
            resources: descriptor.list("resources"),
            except: descriptor.list("except"),
        })
    }

    fn write(&self, jars: &[Jar], descriptor: &mut Properties) -> Result<()> {
        descriptor.set_list("packages", &self.packages);
        descriptor.set_list("classes", &self.classes);
        descriptor.set_list("jars", &self.jars);
        descriptor.set_list("resources", &self.resources);
        descriptor.remove("except");
        if !self.except.is_empty() {
            descriptor.set_list("except", &self.except);
        }
        descriptor.remove_group("packages-of.");
        for jar in jars.iter().filter(|jar| self.jars.contains(&jar.name)) {
            let packages = jar.contents()?.packages.iter().map(|package| dotted(package));
            descriptor.set_list(&format!("packages-of.{}", jar.name), packages);
        }
        Ok(())
    }

    fn format(&self) -> i32 {
        if self.except.is_empty() { FIRST_FORMAT } else { NEWEST_FORMAT }
    }

    fn excepts_package(&self, folder: &str) -> bool {
        !self.except.is_empty() && self.except.contains(&dotted(folder))
    }

    /// A file belongs to the nearest package of its jar that lies above it.
    fn excepts_file(&self, contents: &Contents, name: &str) -> bool {
        let name = names::split_versioned(name).map_or(name, |(_, plain)| plain);
        if names::is_class(name) {
            return self.excepts_package(names::folder_of(name));
        }
        let package =
            upwards_from(names::without_slash(name)).find(|it| contents.packages.contains(*it));
        package.is_some_and(|it| self.excepts_package(it))
    }

    /// Whether the rules export this class file, if the jar holds it.
    pub fn covers_class(&self, jar: &Jar, class_file: &str) -> bool {
        let folder = names::folder_of(class_file);
        let with_nested = |class: &String| {
            let rest = class_file.strip_prefix(&class.replace('.', "/"));
            rest.is_some_and(|rest| {
                rest == ".class" || (rest.starts_with('$') && !rest.contains('/'))
            })
        };
        (self.jars.contains(&jar.name) && !self.excepts_package(folder))
            || self.packages.iter().any(|pattern| names::matches_package(pattern, folder))
            || self.classes.iter().any(with_nested)
    }

    fn covers(&self, jar: &Jar, contents: &Contents, name: &str) -> bool {
        if names::is_class(name) {
            return names::is_plain_class(name) && self.covers_class(jar, name);
        }
        let folder = names::folder_of(name);
        // Not the root or META-INF: there a jar's config would replace the app's.
        let goes_with_jar = || {
            upwards_from(folder).any(|it| contents.packages.contains(it))
                && !self.excepts_file(contents, name)
        };
        self.packages.iter().any(|pattern| names::matches_package(pattern, folder))
            || self.resources.iter().any(|glob| names::matches_glob(glob, name))
            || (self.jars.contains(&jar.name) && goes_with_jar())
    }

    /// Whether some class of this package may be exported, if the jar holds the package.
    pub fn touches_package(&self, jar: &Jar, folder: &str) -> bool {
        (self.jars.contains(&jar.name) && !self.excepts_package(folder))
            || self.packages.iter().any(|pattern| names::matches_package(pattern, folder))
            || self
                .classes
                .iter()
                .any(|class| names::folder_of(&names::class_file(class)) == folder)
    }
}

/// The folder and those above it, without the root.
fn upwards_from(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |it| Some(names::folder_of(it)))
        .take_while(|it| !it.is_empty())
}

/// A list item cannot be empty, so a dot stands for the unnamed package.
fn dotted(folder: &str) -> String {
    if folder.is_empty() { ".".to_owned() } else { folder.replace('/', ".") }
}

impl Imports {
    fn write(&self, descriptor: &mut Properties) {
        descriptor.set_list("packages", &self.packages);
        descriptor.set_list("resources", &self.resources);
        descriptor.set("fallback", self.fallback);
        for key in ["open", "hidden-jars", "hidden-resources", "slf4j"] {
            descriptor.remove(key);
        }
        if self.open {
            descriptor.set("open", true);
            descriptor.set_list("hidden-jars", &self.hidden_jars);
            descriptor.set_list("hidden-resources", &self.hidden_resources);
        }
        if self.own_slf4j {
            descriptor.set("slf4j", false);
        }
    }

    fn format(&self) -> i32 {
        if self.open || self.own_slf4j { NEWEST_FORMAT } else { FIRST_FORMAT }
    }

    /// The imported packages, with [`DEFAULT_IMPORT`] where it applies.
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        let default = (!self.open && !self.own_slf4j).then_some(DEFAULT_IMPORT);
        self.packages.iter().map(String::as_str).chain(default)
    }

    pub fn covers_package(&self, folder: &str) -> bool {
        self.patterns().any(|pattern| names::matches_package(pattern, folder))
    }

    pub fn hides_resource(&self, name: &str) -> bool {
        self.hidden_resources.iter().any(|glob| names::matches_glob(glob, name))
    }
}
