//! Compiles a crate's `java/` folder from its build script, for the crate to embed.
//!
//! A source root has `src/`, for Java 8, and may have two more folders. `newer/` holds the classes
//! that call what Java 8 lacks, and under `newer/java/`, declarations of what JDK 11 lacks too.
//! `provided/` declares what another product supplies at run time. No declaration is shipped.

mod javac;
pub mod junit;

use std::env;
use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process;

use javac::{Api, Batch};

/// Compiles `java/` as one source root, into `$OUT_DIR/classes/`. Writes `$OUT_DIR/classes.rs`, a
/// `&[(&str, &[u8])]` of entry names and class files.
pub fn compile_and_list() {
    build(&[Root { sources: "java".into(), name: "classes", base: None }]);
}

/// Does the same for each root `java/NAME/`, into `$OUT_DIR/NAME/` and `$OUT_DIR/NAME.rs`. Each of
/// `others` is compiled against `core` alone, so a reference to any other root fails the build.
pub fn compile_and_list_roots(core: &str, others: &[&str]) {
    let root = |name, base| Root { sources: Path::new("java").join(name), name, base };
    let mut roots = vec![root(core, None)];
    roots.extend(others.iter().map(|name| root(name, Some(core))));
    build(&roots);
}

struct Root<'a> {
    sources: PathBuf,
    /// Names its outputs.
    name: &'a str,
    /// The name of the root that it is compiled against.
    base: Option<&'a str>,
}

fn build(roots: &[Root]) {
    println!("cargo::rerun-if-changed=java");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    if let Err(error) = try_build(roots, &out) {
        println!("cargo::error={error}");
        process::exit(0);
    }
}

fn try_build(roots: &[Root], out: &Path) -> io::Result<()> {
    let mut batch = Batch::default();
    for root in roots {
        root.plan(&mut batch, out)?;
    }
    batch.run(out)?;
    roots.iter().try_for_each(|root| root.list(out))
}

impl Root<'_> {
    fn plan(&self, batch: &mut Batch, out: &Path) -> io::Result<()> {
        let classes = empty_folder(out.join(self.name))?;
        let mut class_path = vec![classes.clone()];
        class_path.extend(self.base.map(|base| out.join(base)));

        let newer = self.sources.join("newer");
        if newer.exists() {
            batch.add(&newer, Api::OfThisJdk, &class_path, &classes)?;
        }
        let provided = self.sources.join("provided");
        if provided.exists() {
            let declarations = empty_folder(out.join(format!("{}-provided", self.name)))?;
            batch.add(&provided, Api::Java8, &class_path, &declarations)?;
            class_path.push(declarations);
        }
        batch.add(&self.sources.join("src"), Api::Java8, &class_path, &classes)
    }

    fn list(&self, out: &Path) -> io::Result<()> {
        let classes = out.join(self.name);
        let jdk_declarations = classes.join("java");
        if jdk_declarations.exists() {
            fs::remove_dir_all(jdk_declarations)?;
        }
        let mut listing = String::from("&[\n");
        for file in files_under(&classes)? {
            let name = file.strip_prefix(&classes).map_err(io::Error::other)?;
            let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            listing += &format!("({name:?}, include_bytes!({file:?})),\n");
        }
        fs::write(out.join(format!("{}.rs", self.name)), listing + "]")
    }
}

fn empty_folder(folder: PathBuf) -> io::Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
