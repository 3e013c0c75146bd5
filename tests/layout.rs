//! The shape of the Rust code: no circle among a crate's modules, and what a crate must not know.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{files_under, repository};

/// A module or an item, by its names from the crate's root.
type Names = Vec<String>;

/// For each module, the others that it names.
type Arrows = BTreeMap<String, BTreeSet<String>>;

fn read_toml(name: &str) -> toml::Table {
    fs_err::read_to_string(repository().join(name)).unwrap().parse().unwrap()
}

/// Without comments and unit tests.
fn code_of(file: &Path) -> String {
    let text = fs_err::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Takes a path such as `a::{b, c::d}` off the start of `text`, and spells out its branches.
fn take_path(text: &mut &str) -> Vec<Names> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut branches = Vec::new();
        loop {
            branches.extend(take_path(text));
            let (_, rest) = text.split_at(text.find([',', '}']).unwrap());
            *text = &rest[1..];
            if rest.starts_with('}') {
                return branches;
            }
        }
    }
    let (name, rest) = text.split_at(text.find(|it| !is_in_name(it)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { take_path(text) } else { vec![Vec::new()] };
    let branches = tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat());
    branches.filter(|_| !name.is_empty()).collect()
}

/// The code of each module of a crate.
struct Modules(BTreeMap<Names, String>);

impl Modules {
    fn read(sources: &Path) -> Self {
        let is_code = |file: &PathBuf| file.extension().is_some_and(|it| it == "rs");
        let files = files_under(sources).into_iter().filter(is_code);
        let modules = files.filter(|file| !file.ends_with("tests.rs")).map(|file| {
            let path = file.strip_prefix(sources).unwrap().with_extension("");
            let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
            let names = names.filter(|name| !["mod", "lib", "main"].contains(&name.as_str()));
            (names.collect(), code_of(&file))
        });
        Self(modules.collect())
    }

    /// The paths into the crate that `code` holds, as seen from `module`.
    fn paths_in(&self, module: &[String], mut code: &str) -> Vec<Names> {
        let mut paths = Vec::new();
        while let Some(start) = code.find(is_in_name) {
            code = &code[start..];
            for path in take_path(&mut code).into_iter().filter(|path| path.len() > 1) {
                let is_child = self.0.contains_key(&[module, &path[..1]].concat());
                if !is_child && !["crate", "super", "self"].contains(&path[0].as_str()) {
                    continue;
                }
                let mut whole = module.to_vec();
                for name in path {
                    match name.as_str() {
                        "crate" => whole.clear(),
                        "super" => drop(whole.pop()),
                        "self" => {}
                        _ => whole.push(name),
                    }
                }
                paths.push(whole);
            }
        }
        paths
    }

    /// The module that defines what `path` names, even if another module passes it on.
    fn home_of(&self, path: &[String]) -> Names {
        let depth = (0..=path.len()).rfind(|depth| self.0.contains_key(&path[..*depth])).unwrap();
        let (module, item) = (&path[..depth], path.get(depth));
        let uses = self.0[module].split("use ").skip(1).map(|it| it.split(';').next().unwrap());
        let mut used = uses.flat_map(|statement| self.paths_in(module, statement));
        let source = used.find(|source| item.is_some() && source.last() == item);
        source.map_or_else(|| module.to_vec(), |source| self.home_of(&source))
    }

    /// Each arrow joins two modules of one parent, where the parent's own code counts as one.
    /// The crate's root is left out, since it starts everything and is used by nothing.
    fn arrows(&self) -> Arrows {
        let mut arrows = Arrows::new();
        for (from, code) in self.0.iter().filter(|(from, _)| !from.is_empty()) {
            let statements = code.split_inclusive(';');
            let is_passed_on = |it: &&str| it.contains("pub use ") || it.contains(") use ");
            let own = String::from_iter(statements.filter(|it| !is_passed_on(it)));
            for to in self.paths_in(from, &own).iter().map(|path| self.home_of(path)) {
                let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
                let label = |names: &[String]| match names.get(..=shared) {
                    Some(names) => names.join("::"),
                    None => format!("{}::self", names.join("::")),
                };
                if *from != to {
                    arrows.entry(label(from)).or_default().insert(label(&to));
                }
            }
        }
        arrows
    }
}

/// The modules from which some path leads back to themselves.
fn in_circles(arrows: &Arrows) -> Vec<&str> {
    let is_in_circle = |start: &&String| {
        let mut reached = BTreeSet::new();
        let mut pending = vec![*start];
        while let Some(module) = pending.pop() {
            let targets = arrows.get(module).into_iter().flatten();
            pending.extend(targets.filter(|target| reached.insert(*target)));
        }
        reached.contains(start)
    };
    arrows.keys().filter(is_in_circle).map(String::as_str).collect()
}

#[test]
fn no_crate_has_a_circle_of_modules() {
    let supporting = fs_err::read_dir(repository().join("crates")).unwrap();
    let named = ["launcher", "maven-plugin-sim", "sar-container"].map(|it| repository().join(it));
    let mut faults = Vec::new();
    for folder in supporting.map(|entry| entry.unwrap().path()).chain(named) {
        let arrows = Modules::read(&folder.join("src")).arrows();
        let circle = in_circles(&arrows);
        for from in &circle {
            let targets = arrows[*from].iter().filter(|to| circle.contains(&to.as_str()));
            faults.extend(targets.map(|to| format!("{}: {from} -> {to}", folder.display())));
        }
    }
    assert!(faults.is_empty(), "these arrows make circles:\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_seen_however_its_arrows_are_spelt() {
    let sources = tempfile::tempdir().unwrap();
    for (name, code) in [
        ("lib.rs", "pub use a::{Other, Thing};"),
        ("a.rs", "use crate::{\n    free::{self, inner},\n    b::Item,\n};"),
        ("b/mod.rs", "fn f() { super::c::f() }"),
        ("c/mod.rs", ""),
        ("c/inner.rs", "use super::super::d;"),
        ("d.rs", "use crate::Thing;"),
        ("free/mod.rs", "pub use inner::Thing;"),
        ("free/inner.rs", "// crate::a\nmod tests {\n    use crate::a;\n}"),
        ("free/user.rs", "use super::Thing;"),
        ("nested/mod.rs", "pub use one::One;\nstruct Own(child::Child);"),
        ("nested/child.rs", "use super::Own;"),
        ("nested/one.rs", "use crate::nested::two::Two;"),
        ("nested/two.rs", "use super::One;"),
        ("user.rs", "use crate::a;"),
    ] {
        let file = sources.path().join(name);
        fs_err::create_dir_all(file.parent().unwrap()).unwrap();
        fs_err::write(file, code).unwrap();
    }
    let nested = ["nested::child", "nested::one", "nested::self", "nested::two"];
    assert_eq!(
        in_circles(&Modules::read(sources.path()).arrows()),
        [["a", "b", "c", "d"], nested].concat()
    );
}

/// All that a crate depends on, however indirectly.
fn dependencies_of(package: &str) -> BTreeSet<String> {
    let lock = read_toml("Cargo.lock");
    let packages = lock["package"].as_array().unwrap();
    let mut reached = BTreeSet::new();
    let mut pending = vec![package];
    while let Some(name) = pending.pop() {
        let versions = packages.iter().filter(|package| package["name"].as_str() == Some(name));
        let needs = versions.filter_map(|package| package.get("dependencies")?.as_array());
        // The lock writes a version after a name that it has twice.
        let names = needs.flatten().filter_map(|need| need.as_str()?.split(' ').next());
        pending.extend(names.filter(|name| reached.insert((*name).to_owned())));
    }
    reached
}

#[test]
fn no_crate_depends_on_what_it_must_not_know() {
    let rules: [(&str, &[&str]); 5] = [
        ("pandora-supervisor", &["clap", "pandora-project", "pandora-build"]),
        ("pandora-project", &["clap", "pandora-boundary", "pandora-check"]),
        ("pandora-check", &["clap", "pandora-project"]),
        ("pandora-build", &["clap", "pandora-doctor"]),
        ("pandora-doctor", &["clap", "pandora-goals"]),
    ];
    for (package, unknown) in rules {
        let known = dependencies_of(package);
        assert!(known.contains("pandora-sar"), "{package}: {known:?}");
        assert!(unknown.iter().all(|name| !known.contains(*name)), "{package}: {known:?}");
    }
}

#[test]
fn each_quoted_version_of_pandora_is_the_one_that_cargo_sets() {
    let before_version = [
        "<pandora.version>",
        "pandora-maven-plugin:",
        "pandora-maven-plugin</artifactId><version>",
        "pandora-boot:",
        "pandora-junit:",
        "id(\"io.pandora\") version \"",
    ];
    let poms =
        ["README.md", "plugins/pom.xml", "examples/shop/pom.xml"].map(|it| repository().join(it));
    for file in files_under(&repository().join("docs")).into_iter().chain(poms) {
        let text = String::from_utf8_lossy(&fs_err::read(&file).unwrap()).into_owned();
        let text = String::from_iter(text.lines().map(str::trim));
        let quoted = before_version.iter().flat_map(|before| text.split(before).skip(1));
        for rest in quoted.filter(|it| it.starts_with(|letter: char| letter.is_ascii_digit())) {
            assert!(rest.starts_with(env!("CARGO_PKG_VERSION")), "{}", file.display());
        }
    }
}
