//! The shape of the Rust code: no circle among a crate's modules, and what a crate must not know.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::files_under;

/// For each top-level module, the others that it names.
type Arrows = BTreeMap<String, BTreeSet<String>>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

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

/// The first name of the path that `text` starts with, or of each path in its braces.
fn first_names(text: &str) -> Vec<&str> {
    let name_at = |at: usize| text[at..].trim_start().split(|it| !is_in_name(it)).next().unwrap();
    if !text.starts_with('{') {
        return vec![name_at(0)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, letter) in text.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(letter, '{' | ',') {
            names.push(name_at(at + 1));
        }
    }
    names
}

/// What the code names in its crate's root, from `depth` modules below it.
fn names_in_root(code: &str, depth: usize) -> Vec<&str> {
    let ways_up = ["crate::".to_owned(), "super::".repeat(depth)];
    let starts = ways_up.iter().flat_map(|way| code.match_indices(way.as_str()));
    starts.flat_map(|(at, way)| first_names(&code[at + way.len()..])).collect()
}

/// The module of each name that the crate's root brings in with `use`.
fn reexports(root: &str) -> BTreeMap<&str, &str> {
    let mut modules = BTreeMap::new();
    for (at, word) in root.match_indices("use ") {
        let path = root[at + word.len()..].split(';').next().unwrap();
        let names = path.split(|it| !is_in_name(it));
        let mut names = names.filter(|name| !["", "self", "crate"].contains(name));
        let Some(module) = names.next() else { continue };
        modules.extend(names.map(|name| (name, module)));
    }
    modules
}

fn arrows_in(sources: &Path) -> Arrows {
    let (mut root, mut modules) = (String::new(), Vec::new());
    for file in files_under(sources) {
        if file.extension().is_none_or(|it| it != "rs") || file.ends_with("tests.rs") {
            continue;
        }
        let mut path: PathBuf = file.strip_prefix(sources).unwrap().with_extension("");
        if path.ends_with("mod") {
            path.pop();
        }
        match path.iter().next().unwrap().to_str().unwrap() {
            "lib" | "main" => root = code_of(&file),
            top => modules.push((top.to_owned(), path.iter().count(), code_of(&file))),
        }
    }
    let reexports = reexports(&root);
    let mut arrows = Arrows::new();
    for (module, depth, code) in &modules {
        let targets = names_in_root(code, *depth).into_iter().map(|name| {
            let is_module = modules.iter().any(|(other, ..)| other == name);
            if is_module { name } else { reexports.get(name).copied().unwrap_or(name) }
        });
        let others = targets.filter(|target| target != module).map(str::to_owned);
        arrows.entry(module.clone()).or_default().extend(others);
    }
    arrows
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
    let workspace = read_toml("Cargo.toml");
    let mut faults = Vec::new();
    for member in workspace["workspace"]["members"].as_array().unwrap() {
        let arrows = arrows_in(&repository().join(member.as_str().unwrap()).join("src"));
        let circle = in_circles(&arrows);
        for from in &circle {
            let targets = arrows[*from].iter().filter(|to| circle.contains(&to.as_str()));
            faults.extend(targets.map(|to| format!("{member}: {from} -> {to}")));
        }
    }
    assert!(faults.is_empty(), "these arrows make circles:\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_seen_however_its_arrows_are_spelt() {
    let sources = tempfile::tempdir().unwrap();
    for (name, code) in [
        ("lib.rs", "pub use a::{Other, Thing};"),
        ("a.rs", "use crate::{\n    free::{self, user},\n    b::Item,\n};"),
        ("b/mod.rs", "fn f() { super::c::f() }"),
        ("c/inner.rs", "use super::super::d;"),
        ("d.rs", "use crate::Thing;"),
        ("free/inner.rs", "use super::a;\n// crate::a\nmod tests {\n    use crate::a;\n}"),
        ("user.rs", "use crate::a;"),
    ] {
        let file = sources.path().join(name);
        fs_err::create_dir_all(file.parent().unwrap()).unwrap();
        fs_err::write(file, code).unwrap();
    }
    assert_eq!(in_circles(&arrows_in(sources.path())), ["a", "b", "c", "d"]);
}

#[test]
fn the_supervisor_does_not_depend_on_clap() {
    let lock = read_toml("Cargo.lock");
    let packages = lock["package"].as_array().unwrap();
    let mut reached = BTreeSet::new();
    let mut pending = vec!["pandora-supervisor"];
    while let Some(name) = pending.pop() {
        let versions = packages.iter().filter(|package| package["name"].as_str() == Some(name));
        let needs = versions.filter_map(|package| package.get("dependencies")?.as_array());
        // The lock writes a version after a name that it has twice.
        let names = needs.flatten().filter_map(|need| need.as_str()?.split(' ').next());
        pending.extend(names.filter(|name| reached.insert(*name)));
    }
    assert!(reached.contains("pandora-sar"), "{reached:?}");
    assert!(!reached.iter().any(|name| name.starts_with("clap")), "{reached:?}");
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
        let text = fs_err::read_to_string(&file).unwrap().replace(">\n  <", "><");
        let quoted = before_version.iter().flat_map(|before| text.split(before).skip(1));
        for rest in quoted.filter(|it| it.starts_with(|letter: char| letter.is_ascii_digit())) {
            assert!(rest.starts_with(env!("CARGO_PKG_VERSION")), "{}", file.display());
        }
    }
}
