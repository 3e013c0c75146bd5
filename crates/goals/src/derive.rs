//! Derives the boundary for a launch from a plain class path, from the classes as they are then.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pandora_build::{Assembler, BuiltApp, Packing};
use pandora_project::contents::Ready;
use pandora_project::graph::{Node, Scope};
use pandora_project::load::build_tool::{Answer, BuildTool, Facts, GraphRequest};
use pandora_project::{Coordinates, Step, Warnings};
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result, output};
use pandora_system::files::real_path;

use crate::launch_notes::{self, Notes};
use crate::module::Module;

/// No build tool runs at launch, so there are only the answers that the goal `prepare` recorded.
struct NoTool(Error);

impl BuildTool for NoTool {
    fn answer(&self, _: &[GraphRequest]) -> Result<Vec<Answer>> {
        Err(self.0.clone())
    }
}

/// Brings the notes beside the facts of the goal `prepare` up to date.
pub fn derive(path: &Path, assembler: &Assembler) -> Result<()> {
    let bytes = fs_err::read(path)?;
    let mut facts = Facts::parse_all(&bytes, path)?.remove(0);
    let work = output::parent_of(path);
    let prepare_again = format!("run `{}`", facts.syntax.command(Step::Prepare));
    if real_path(&facts.project.work).ok() != Some(real_path(work)?) {
        let folder = facts.project.folder.display();
        return Err(Error::new(format!("the project was prepared in {folder}"), prepare_again));
    }
    // Test runners start several JVMs at once. One derives, and the others then find it done.
    let lock = fs_err::File::create(work.join("classpath.lock"))?;
    lock.file().lock()?;
    let stamp = stamp(&bytes, &facts)?;
    if launch_notes::stamp_in(work).is_some_and(|old| old == stamp)
        && work.join(launch_notes::PLUGINS_JAR).is_file()
    {
        return Ok(());
    }
    follow_edited_modules(&mut facts, assembler)?;
    let nodes = facts.graphs.iter().flat_map(|graph| &graph.artifacts);
    let mut libraries = nodes.filter(|it| it.module.is_none()).filter_map(|it| it.path.as_ref());
    if let Some(gone) = libraries.find(|path| !path.exists()) {
        return Err(Error::new(format!("{} is gone", gone.display()), prepare_again));
    }
    let changed = format!("the dependencies of {} have changed", facts.build_file());
    let (tool, log) = (NoTool(Error::new(changed, prepare_again)), Warnings::default());
    let module = Module::new(&facts, &tool, assembler, &log)?;
    let built = assembler.app(&module.loader().app()?, &module.resolver, Packing::Plain, &log)?;
    let mut notes = Notes::derived_at_launch()?;
    notes.set_stamp(&stamp);
    correct_class_path(&module, &built, &mut notes)?;
    notes.write_with(&built.app.bundled.plugins, work)
}

/// An IDE has the flat graph, and a test runner the class path from `prepare`. The notes turn
/// either into the app's own.
fn correct_class_path(module: &Module, built: &BuiltApp, notes: &mut Notes) -> Result<()> {
    let flat = module.resolver.flat()?;
    let answers =
        module.facts.graphs.iter().filter(|it| !matches!(it.request, GraphRequest::File { .. }));
    let graphs = Vec::from_iter(answers.map(Answer::to_graph));
    let packed = BTreeSet::from_iter(built.app.jars.iter().flat_map(|jar| &jar.coordinates));
    // What the jar leaves out, such as DevTools, an IDE and the tests still have.
    let left_out = built.graph.packed().filter(|node| !node.is_shipped);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for node in graphs.iter().flat_map(|graph| &graph.nodes) {
        if packed.contains(&node.coordinates.to_string()) {
            own.push(node);
        } else if module.loader().ready_in(node)?.is_none() {
            others.push(node);
        }
    }
    let for_tests = Vec::from_iter(built.graph.nodes.iter().filter(|node| !node.scope.is_packed()));
    // An IDE runs the app with these too, and the build has no say in them.
    let supplied = for_tests.iter().copied().filter(|node| node.scope != Scope::Test);
    let staying = names_of(own.iter().copied().chain(supplied).chain(left_out));
    let moved = &names_of(others) - &staying;
    notes.set_all("kept-for-tests", &moved & &names_of(for_tests.iter().copied()));
    notes.set_all("moved", moved);

    let is_packed_flat = |node: &&Node| flat.packed().any(|it| it.coordinates == node.coordinates);
    notes.set_all("added", paths_of(own.into_iter().filter(|node| !is_packed_flat(node))));
    let is_new = |node: &&Node| flat.node(&node.coordinates).is_none();
    notes.set_all("added-for-tests", paths_of(for_tests.into_iter().filter(is_new)));
    Ok(())
}

/// As a launch tells entries apart: a jar by its file name, and a folder by its real path.
/// A module may come as its class folder, its jar, or the installed copy.
fn names_of<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> BTreeSet<String> {
    let mut places = Vec::new();
    for node in nodes {
        places.push(node.coordinates.repository_path());
        places.push(node.coordinates.floating().repository_path());
        places.extend(node.path.clone());
        if let Some(module) = node.module.as_ref().filter(|_| is_main_jar(&node.coordinates)) {
            places.extend([module.classes.clone(), module.jar.clone()]);
        }
    }
    let name = |place: PathBuf| match place.is_dir() {
        true => Some(real_path(&place).ok()?.display().to_string()),
        false => Some(place.file_name()?.to_string_lossy().into_owned()),
    };
    places.into_iter().filter_map(name).collect()
}

/// In class path order, each once.
fn paths_of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let paths = nodes.filter_map(Node::code).filter(|path| seen.insert(*path));
    paths.map(|path| path.display().to_string()).collect()
}

fn is_main_jar(artifact: &Coordinates) -> bool {
    artifact.kind == "jar" && artifact.classifier.is_empty()
}

/// An IDE compiles a module and does not pack it, so the folder is taken where it is the newer.
fn follow_edited_modules(facts: &mut Facts, assembler: &Assembler) -> Result<()> {
    for node in facts.graphs.iter_mut().flat_map(|graph| &mut graph.artifacts) {
        let (Some(module), Some(path)) = (&node.module, &node.path) else { continue };
        if is_main_jar(&node.coordinates)
            && last_change(&module.outputs.classes)? > last_change(path)?
            && !(path.is_file()
                && Ready::in_jar(&assembler.jars.open(path, &node.coordinates)?)?.is_some())
        {
            node.path = Some(module.outputs.classes.clone());
        }
    }
    Ok(())
}

/// Changes with the facts, the binary, and the name, size or time of any file that is read.
fn stamp(facts_as_read: &[u8], facts: &Facts) -> Result<String> {
    let binary = std::env::current_exe()?;
    let mut places = BTreeSet::from([binary.as_path()]);
    places.extend(facts.project.class_folders().chain(facts.project.test_folders()));
    for node in facts.graphs.iter().flat_map(|graph| &graph.artifacts) {
        places.extend(node.path.as_deref());
        places.extend(node.module.iter().map(|module| module.outputs.classes.as_path()));
    }
    let mut hasher = DefaultHasher::new();
    facts_as_read.hash(&mut hasher);
    for place in places {
        for file in files_at(place)? {
            let metadata = fs_err::metadata(&file)?;
            (file, metadata.len(), metadata.modified()?).hash(&mut hasher);
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn last_change(place: &Path) -> Result<Option<SystemTime>> {
    let mut last = None;
    for file in files_at(place)? {
        last = last.max(Some(fs_err::metadata(file)?.modified()?));
    }
    Ok(last)
}

fn files_at(place: &Path) -> Result<Vec<PathBuf>> {
    if !place.is_dir() {
        return Ok(Vec::from_iter(place.exists().then(|| place.to_owned())));
    }
    let path_of = |blob| match blob {
        Blob::File(path) => Some(path),
        _ => None,
    };
    Ok(Tree::from_folder(place)?.files.into_values().filter_map(path_of).collect())
}
