//! Writes trees as reproducible zips and as folders. Nothing is visible until it is whole.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Cursor, Seek, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use pandora_system::files;
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::archive::Tree;
use crate::blob::{Blob, Fingerprint};
use crate::fails_once::FailsOnce;
use crate::zip_reader::{Budget, Zip};
use crate::{Error, Result, manifest};

/// 2000-02-01T00:00Z, a day on which no zone changed its offset.
const STAMP_EPOCH: u64 = 949_363_200;

/// A file's time is a function of its content. So archives are reproducible, and yet a tool that
/// compares size and time, such as rsync or our own index, notices a changed file.
fn seconds_after_epoch(print: Fingerprint) -> u32 {
    2 * (print.crc % 43_200)
}

pub fn zip_in_memory(tree: &Tree) -> Result<Blob> {
    let mut bytes = Cursor::new(Vec::new());
    write_entries(tree, &mut bytes, &tree.origin)?;
    Ok(Blob::of(bytes.into_inner()))
}

pub fn write_zip(tree: &Tree, path: &Path) -> Result<()> {
    let mode = if tree.script.is_some() { 0o777 } else { 0o666 };
    write_with_mode(path, mode, |file| {
        file.write_all(tree.script.as_deref().unwrap_or_default())?;
        write_buffered(tree, file, &path.display().to_string())
    })
}

/// Into an empty file.
pub fn write_zip_to(tree: &Tree, file: &mut std::fs::File) -> Result<()> {
    write_buffered(tree, file, &tree.origin)
}

fn write_buffered(tree: &Tree, file: &mut std::fs::File, label: &str) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 17, file);
    write_entries(tree, &mut out, label)?;
    Ok(out.flush()?)
}

/// Writes aside and renames, so a failure leaves the old file, or none.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut std::fs::File) -> Result<()>,
) -> Result<()> {
    write_with_mode(path, 0o666, write)
}

/// As [`write_atomically`]. The umask may take more of the mode away.
pub fn write_with_mode(
    path: &Path,
    mode: u32,
    write: impl FnOnce(&mut std::fs::File) -> Result<()>,
) -> Result<()> {
    let cannot = |error: &dyn std::fmt::Display| {
        Error::new(
            format!("cannot write {}: {error}", path.display()),
            "name a file in a writable folder with free space",
        )
    };
    let folder = parent_of(path);
    fs_err::create_dir_all(folder).map_err(|e| cannot(&e))?;
    let mut draft = files::drafts(mode)
        .prefix(".pandora-")
        .tempfile_in(folder)
        .map_err(|e| cannot(&e.kind()))?;
    write(draft.as_file_mut()).map_err(|e| if e.hint.is_some() { e } else { cannot(&e) })?;
    files::replace(draft, path).map_err(|error| match files::is_in_use(&error) {
        true => cannot(&error).with_hint("stop the app that runs from it, or name another file"),
        false => cannot(&error),
    })
}

pub fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn folders_of(tree: &Tree) -> BTreeSet<&str> {
    tree.files.keys().flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..=at])).collect()
}

fn write_entries(tree: &Tree, out: impl Write + Seek, label: &str) -> Result<()> {
    let mut names = folders_of(tree);
    names.extend(tree.files.keys().map(String::as_str));
    let mut names = Vec::from_iter(names);
    // Java's stream reader expects the manifest first.
    names.sort_by_key(|name| *name != "META-INF/" && *name != manifest::PATH);
    let file = |name: &str| tree.files.get(name).filter(|_| !name.ends_with('/'));
    let mut budget = Budget::default();
    for name in &names {
        budget.spend(label, name, file(name).map_or(Ok(0), Blob::size)?)?;
    }
    let prints = names.par_iter().map(|name| file(name).map(Blob::fingerprint).transpose());
    let prints: Vec<_> = prints.collect::<Result<_>>()?;

    let mut zip = ZipWriter::new(FailsOnce::new(out)?);
    for (name, print) in names.into_iter().zip(prints) {
        let seconds = print.map_or(0, seconds_after_epoch);
        let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        let time = DateTime::from_date_and_time(2000, 2, 1, hour as u8, minute as u8, second as u8);
        // Jars are compressed already, and our own classes are read at every start.
        let method = if name.starts_with("BOOT-INF/classes/") && !name.ends_with(".jar") {
            CompressionMethod::Deflated
        } else {
            CompressionMethod::Stored
        };
        // Left to the library, this would say where the archive was built.
        let options = SimpleFileOptions::default().system(zip::System::Unix);
        let options = options.last_modified_time(time.unwrap_or_default());
        match file(name) {
            Some(blob) => {
                zip.start_file(name, options.compression_method(method).unix_permissions(0o644))
                    .map_err(io::Error::from)?;
                blob.copy_to(&mut zip)?;
            }
            None => {
                zip.add_directory(name, options.unix_permissions(0o755)).map_err(io::Error::from)?
            }
        }
    }
    zip.finish().map_err(io::Error::from)?;
    Ok(())
}

/// Fills an empty folder so that any user can read it, whatever the umask.
pub fn write_folder(tree: &Tree, folder: &Path) -> Result<()> {
    if let Some(problem) = pandora_system::names::objection(tree.files.keys().map(String::as_str)) {
        let message = format!("{} cannot be unpacked here: {problem}", tree.origin);
        return Err(Error::new(message, "rename that, or run the jar as it is"));
    }
    for name in folders_of(tree).into_iter().chain([""]) {
        fs_err::create_dir_all(folder.join(name))?;
        files::set_mode(&folder.join(name), 0o755)?;
    }
    let entries = tree.files.par_iter().filter(|(name, _)| !name.ends_with('/'));
    let write = |(name, blob): (&String, &Blob)| -> Result<bool> {
        let mut file = fs_err::File::create_new(folder.join(name))?;
        blob.copy_to(&mut file)?;
        files::set_mode(file.path(), 0o644)?;
        if may_be_served(name, blob)? {
            return Ok(name.strip_prefix("classes/").is_none_or(is_web_file));
        }
        let seconds = STAMP_EPOCH + u64::from(seconds_after_epoch(blob.fingerprint()?));
        file.file().set_modified(UNIX_EPOCH + Duration::from_secs(seconds))?;
        Ok(false)
    };
    if entries.map(write).try_reduce(|| false, |a, b| Ok(a || b))? {
        await_next_second();
    }
    Ok(())
}

/// HTTP's times are whole seconds, so the next release must not be written in the same one.
fn await_next_second() {
    // The kernel stamps files by a clock that lags by up to one tick.
    const TICK: Duration = Duration::from_millis(10);
    let into_second = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    thread::sleep(Duration::from_secs(1) - Duration::from_nanos(into_second.into()) + TICK);
}

fn is_web_file(entry: &str) -> bool {
    const FOLDERS: [&str; 4] = ["static/", "public/", "resources/", "META-INF/resources/"];
    const ENDINGS: [&str; 4] = [".js", ".mjs", ".css", "index.html"];
    !entry.ends_with('/') && FOLDERS.iter().any(|it| entry.starts_with(it))
        || ENDINGS.iter().any(|it| entry.ends_with(it))
}

/// A web server sends a file's time, or its jar's, and answers 304 unless that has risen. So these
/// keep the time at which they are written. `Extraction.java` is the twin.
fn may_be_served(name: &str, blob: &Blob) -> Result<bool> {
    if name.starts_with("classes/") {
        return Ok(!name.ends_with(".class"));
    }
    if !name.ends_with(".jar") {
        return Ok(false);
    }
    let jar = Zip::open(blob.bytes()?, name);
    Ok(jar.is_ok_and(|jar| jar.entries.iter().any(|entry| is_web_file(&entry.name))))
}
