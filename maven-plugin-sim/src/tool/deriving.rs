//! Derives the boundary for a launch from a plain class path, from the classes as they are then.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result, output};
use pandora_system::files::real_path;

use super::app_config::{self, AppPlan};
use super::events::Outcome;
use super::facts::Facts;
use super::graph::{GraphRequest, Node, Scope};
use super::job::{self, Job, Kit};
use super::launch_notes::{self, Notes};
use crate::project::{BuiltApp, Packing};

/// Brings the notes beside the facts of the goal `prepare` up to date.
pub fn derive(path: &Path, kit: &Kit) -> Result<()> {
    let bytes = fs_err::read(path)?;
    let mut facts = Facts::parse(&bytes, path)?;
    let work = output::parent_of(path);
    let prepare_again = format!("run `{}`", facts.spelling.prepare);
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
    follow_edited_modules(&mut facts)?;
    let nodes = facts.graphs.iter().flat_map(|graph| &graph.artifacts);
    let mut libraries = nodes.filter(|it| it.module.is_none()).filter_map(|it| it.path.as_ref());
    if let Some(gone) = libraries.find(|path| !path.exists()) {
        return Err(Error::new(format!("{} is gone", gone.display()), prepare_again));
    }
    write_notes(&Job::new(&facts, kit), &stamp).map_err(|failure| failure.into_error())
}

fn write_notes(job: &Job, stamp: &str) -> Outcome<()> {
    let work = &job.facts.project.work;
    let jar = work.join(launch_notes::PLUGINS_JAR);
    let built = AppPlan::read(job)?.build(job, Tree::default(), Packing::Plain, &jar)?;
    let mut notes = Notes::derived_at_launch()?;
    notes.set_stamp(stamp);
    correct_class_path(job, &built, &mut notes)?;
    Ok(notes.write_with(&built.app.bundled.plugins, work)?)
}

/// An IDE has the flat graph, and a test runner the class path from `prepare`. The notes turn
/// either into the app's own.
fn correct_class_path(job: &Job, built: &BuiltApp, notes: &mut Notes) -> Result<()> {
    let flat = job.answers.flat()?;
    let graphs =
        job.facts.graphs.iter().filter(|it| !matches!(it.request, GraphRequest::Files { .. }));
    let packed = BTreeSet::from_iter(built.app.jars.iter().flat_map(|jar| &jar.coordinates));
    // What the jar leaves out, such as DevTools, an IDE and the tests still have.
    let of_app = job.answers.apart().unwrap_or(flat);
    let shipped = job.answers.shipping.of_graph(of_app)?;
    let is_shipped = |node: &&Node| shipped.iter().any(|it| it.coordinates == node.coordinates);
    let left_out = Vec::from_iter(of_app.packed().filter(|node| !is_shipped(node)));
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for node in graphs.flat_map(|graph| &graph.artifacts) {
        if packed.contains(&node.coordinates.to_string()) {
            own.push(node);
        } else if job::sar_part(node)?.is_none() {
            others.push(node);
        }
    }
    let for_tests = Vec::from_iter(app_config::for_tests_only(job));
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
        if let Some(module) = node.module.as_ref().filter(|_| is_main_jar(node)) {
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

fn is_main_jar(node: &Node) -> bool {
    node.coordinates.kind == "jar" && node.coordinates.classifier.is_empty()
}

/// An IDE compiles a module and does not pack it, so the folder is taken where it is the newer.
fn follow_edited_modules(facts: &mut Facts) -> Result<()> {
    for node in facts.graphs.iter_mut().flat_map(|graph| &mut graph.artifacts) {
        let (Some(module), Some(path)) = (&node.module, &node.path) else { continue };
        if is_main_jar(node)
            && last_change(&module.classes)? > last_change(path)?
            && job::sar_part(node)?.is_none()
        {
            node.path = Some(module.classes.clone());
        }
    }
    Ok(())
}

/// Changes with the facts, the binary, and the name, size or time of any file that is read.
fn stamp(facts_as_read: &[u8], facts: &Facts) -> Result<String> {
    let binary = std::env::current_exe()?;
    let mut places = BTreeSet::from([&binary]);
    places.extend(facts.project.class_folders().chain(facts.project.test_folders()));
    for node in facts.graphs.iter().flat_map(|graph| &graph.artifacts) {
        places.extend(&node.path);
        places.extend(node.module.iter().map(|module| &module.classes));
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
