//! Warns of a native library in two loaders. The JVM binds a library's file to one loader only.

use std::collections::{BTreeMap, BTreeSet};

use pandora_linkage::classfile::ClassFile;
use pandora_linkage::{JarId, NativeLoad};
use pandora_sar::jar::Contents;
use pandora_sar::lookup::{Loader, Site, Source};
use pandora_sar::names;

use crate::deployment::Deployment;
use crate::edit::Change;
use crate::kind::Kind;
use crate::remedies;
use crate::report::{Finding, Fix, Severity};

const EXTENSIONS: [&str; 4] = ["so", "dll", "dylib", "jnilib"];
const LOADING_METHODS: [&str; 2] = ["load", "loadLibrary"];
const FRESH_NAME_METHODS: [&str; 3] = ["createTempFile", "createTempDirectory", "randomUUID"];

/// By library, where each loader has it.
type Holders<'a> = BTreeMap<&'a str, BTreeMap<Loader, Site>>;

/// By a jar and all that its loader has, whether it unpacks its library afresh. To find that out,
/// many classes are read.
#[derive(Default)]
pub struct Unpackers(BTreeMap<(Source, Vec<JarId>), bool>);

impl Unpackers {
    fn has(&mut self, deployment: &Deployment, site: Site) -> bool {
        let key = (site.source, deployment.jar_ids_of(site.loader).to_vec());
        *self.0.entry(key).or_insert_with(|| unpacks_afresh(deployment, site))
    }
}

/// `loads` are the libraries that reachable code loads by name.
pub fn warnings(
    deployment: &Deployment,
    loads: &[NativeLoad],
    known: &mut Unpackers,
) -> Vec<Finding> {
    let mut holders = packed(deployment);
    let mut is_harmless = BTreeMap::new();
    for sites in holders.values_mut().filter(|sites| sites.len() > 1) {
        sites.retain(|_, &mut site| {
            !*is_harmless
                .entry(site)
                .or_insert_with(|| is_hidden(deployment, site) || known.has(deployment, site))
        });
    }
    for load in loads {
        if let Some(site) = deployment.site(load.site.jar) {
            holders.entry(&load.library).or_default().insert(site.loader, site);
        }
    }
    let shared = holders.iter().filter(|(_, sites)| sites.len() > 1);
    shared
        .map(|(library, sites)| {
            finding(deployment, library, &Vec::from_iter(sites.values().copied()))
        })
        .collect()
}

fn packed<'a>(deployment: &Deployment<'a>) -> Holders<'a> {
    let mut holders = Holders::new();
    for loader in deployment.lookup.loaders() {
        for (index, (_, contents)) in deployment.lookup.class_path(loader).jars.iter().enumerate() {
            for library in contents.resources().filter_map(library_in) {
                let site = Site { loader, source: Source::Jar(index) };
                holders.entry(library).or_default().entry(loader).or_insert(site);
            }
        }
    }
    holders
}

/// The name that `System.loadLibrary` takes for this entry, on whichever platform.
fn library_in(entry: &str) -> Option<&str> {
    let (path, extension) = entry.rsplit_once('.')?;
    if !EXTENSIONS.contains(&extension) {
        return None;
    }
    let stem = path.rsplit('/').next()?;
    Some(stem.strip_prefix("lib").unwrap_or(stem))
}

fn contents_at<'a>(deployment: &Deployment<'a>, site: Site) -> Option<&'a Contents> {
    deployment.jar(site)?.contents().ok()
}

fn classes_at<'a>(deployment: &Deployment<'a>, site: Site) -> impl Iterator<Item = &'a str> {
    let java = deployment.jdk.release().into();
    contents_at(deployment, site).into_iter().flat_map(move |it| it.classes(java))
}

/// Whether its loader takes all the jar's classes from another, so that its code never runs.
fn is_hidden(deployment: &Deployment, site: Site) -> bool {
    let is_in_use = |file: &str| {
        deployment.lookup.locate(site.loader, file).is_some_and(|it| it.loader == site.loader)
    };
    let mut classes = classes_at(deployment, site).peekable();
    classes.peek().is_some() && !classes.any(is_in_use)
}

/// Whether the library is copied to a file of a new name, which makes it another one to the JVM.
fn unpacks_afresh(deployment: &Deployment, site: Site) -> bool {
    let path = deployment.lookup.class_path(site.loader);
    let does_so = |jar: &Contents, file: &str| {
        let bytes = jar.find(file, path.java).and_then(|entry| jar.zip.read(entry).ok());
        let class = bytes.as_deref().and_then(|bytes| ClassFile::parse(bytes).ok());
        class.is_some_and(|class| {
            let names_any = |methods: &[&str]| {
                class.pool.texts().any(|text| methods.iter().any(|it| text == *it))
            };
            names_any(&FRESH_NAME_METHODS) && names_any(&LOADING_METHODS)
        })
    };
    let own = contents_at(deployment, site).filter(|jar| !jar.packages.is_empty());
    if let Some(jar) = own {
        return jar.classes(path.java).any(|file| does_so(jar, file));
    }
    // A jar of native files alone is loaded by another's code. Reading every class would be slow.
    path.jars.iter().any(|(_, jar)| {
        jar.classes(path.java).filter(|file| file.contains("Native")).any(|file| does_so(jar, file))
    })
}

fn finding(deployment: &Deployment, library: &str, sites: &[Site]) -> Finding {
    let place = |&site: &Site| {
        format!("{} of {}", deployment.source_name(site), deployment.the(site.loader))
    };
    let places = Vec::from_iter(sites.iter().map(place)).join(" and ");
    let by_hand = Fix::advice("keep the library, and the code that loads it, in one loader");
    Finding {
        message: format!("the native library {library} is used by {places}"),
        cause:
            "only one class loader can load a native library; the next gets UnsatisfiedLinkError"
                .to_owned(),
        fixes: sharing(deployment, sites).into_iter().chain([by_hand]).collect(),
        ..Finding::plain(Severity::Warning, Kind::NativeInTwoLoaders, library)
    }
}

/// Lets the others use the classes of the first, which is the app's if that has the library.
fn sharing(deployment: &Deployment, sites: &[Site]) -> Option<Fix> {
    let (&kept, others) = sites.split_first()?;
    let mut edits = BTreeSet::new();
    for file in classes_at(deployment, kept) {
        let has_copy =
            |site: &&Site| deployment.lookup.class_path(site.loader).first(file).is_some();
        let viewers = others.iter().filter(has_copy).map(|site| (site.loader, kept));
        let remedies = remedies::showing(deployment, &names::class_name(file), viewers);
        edits.extend(remedies.options.into_iter().flat_map(|it| it.edits));
    }
    let advice =
        format!("share {} of {}", deployment.source_name(kept), deployment.the(kept.loader));
    let changes = Vec::from_iter(edits.into_iter().map(Change::Edit));
    (!changes.is_empty()).then(|| Fix::new(advice, changes, deployment.subject))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_has_one_name_on_every_platform() {
        for entry in ["linux/amd64/libcodec.so", "win/codec.dll", "libcodec.dylib"] {
            assert_eq!(library_in(entry), Some("codec"));
        }
        assert_eq!(library_in("a/so/Codec.class"), None);
    }
}
