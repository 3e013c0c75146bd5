//! Finds the classes that need a symbol which a stack trace has shown to be missing. It follows no
//! calls and heeds no `catch`, since the trace has proved that the code runs.

use std::collections::BTreeSet;

use pandora_linkage::Kind;
use pandora_linkage::classfile::{ClassFile, MemberRef, Name, java_signature};
use pandora_sar::lookup::{Loader, Site, Source};
use pandora_sar::{Result, names};
use rayon::prelude::*;

use crate::clash::{self, Clash, Nature};
use crate::deployment::Deployment;
use crate::jdk::Jdk;
use crate::subject::Subject;

const ENTRY: &str = "the stack trace";

/// Class names have dots.
#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Class(String),
    /// A class that was asked for by a name which no class file holds.
    ClassByName(String),
    /// An older JVM does not say whose field is missing.
    Member {
        class: Option<String>,
        name: String,
    },
}

/// One clash for each of these classes, or for each class of the app, that cannot link to the symbol.
pub fn clashes(
    subject: Subject,
    jdk: &Jdk,
    symbol: &Symbol,
    among: Option<&[String]>,
) -> Result<Vec<Clash>> {
    let deployment = Deployment::new(subject, jdk)?;
    let mut users = Vec::new();
    for loader in deployment.lookup.loaders() {
        let path = deployment.lookup.class_path(loader);
        let own = path
            .classes
            .iter()
            .flat_map(|it| it.files.keys())
            .filter(|it| names::is_plain_class(it));
        let all = own
            .map(String::as_str)
            .chain(path.jars.iter().flat_map(|(_, jar)| jar.classes(path.java)));
        let files = match among {
            Some(classes) => Vec::from_iter(classes.iter().map(|it| names::class_file(it))),
            None => all.map(str::to_owned).collect(),
        };
        users.extend(
            files
                .into_iter()
                .filter_map(|it| Some((Site { loader, source: path.first(&it)? }, it))),
        );
    }
    let of_user = |(site, file): &(Site, String)| {
        let bytes = deployment.lookup.class_path(site.loader).read(site.source, file).ok()?;
        clash_of(&deployment, symbol, *site, &ClassFile::parse(&bytes).ok()?)
    };
    Ok(users.par_iter().filter_map(of_user).collect())
}

fn clash_of(
    deployment: &Deployment,
    symbol: &Symbol,
    site: Site,
    user: &ClassFile,
) -> Option<Clash> {
    let name = user.name.dotted();
    match symbol {
        Symbol::Class(class) | Symbol::ClassByName(class) => {
            let slashed = class.replace('.', "/");
            let in_type = |text: Name| {
                let mut parts = text.0.split(|byte| b";<".contains(byte));
                parts.any(|it| {
                    it.strip_suffix(slashed.as_bytes()).is_some_and(|it| it.ends_with(b"L"))
                })
            };
            let mentions =
                |text: Name| text == slashed.as_str() || text == class.as_str() || in_type(text);
            let is_needed =
                matches!(symbol, Symbol::ClassByName(_)) || user.pool.texts().any(mentions);
            (is_needed && deployment.seen_by(site.loader, class).is_none())
                .then(|| Clash::of_absent(deployment, class, (&name, Some(site)), ENTRY))
        }
        Symbol::Member { class, name: member } => {
            let mut references = user.pool.indexes().filter_map(|it| user.pool.member(it).ok());
            let missing = references.find(|it| {
                it.name == member.as_str()
                    && class.as_ref().map_or(!it.descriptor.0.starts_with(b"("), |class| {
                        it.class.dotted() == *class
                    })
                    && is_missing(deployment, site.loader, it)
            })?;
            let is_method = missing.descriptor.0.starts_with(b"(");
            let kind = if is_method { Kind::NoSuchMethod } else { Kind::NoSuchField };
            let target = java_signature(missing.class, missing.name, missing.descriptor);
            let finding =
                clash::finding_in(deployment, (kind, &target), (&name, Some(site)), ENTRY);
            let owner =
                deployment.lookup.locate(site.loader, &names::class_file(&missing.class.dotted()));
            let suppliers = owner.filter(|it| it.source != Source::Classes);
            Some(Clash::new(
                deployment,
                finding,
                (Nature::Mismatch, &target),
                Some(site),
                suppliers,
            ))
        }
    }
}

/// False also if its class is absent, which is another error.
fn is_missing(deployment: &Deployment, loader: Loader, member: &MemberRef) -> bool {
    let (mut pending, mut seen) = (vec![(loader, member.class.dotted())], BTreeSet::new());
    while let Some((loader, class)) = pending.pop() {
        let Some(bytes) = deployment.seen_by(loader, &class) else { return false };
        let Ok(file) = ClassFile::parse(&bytes) else { return false };
        if file.members().any(|it| it.name == member.name && it.descriptor == member.descriptor) {
            return false;
        }
        let loader = deployment
            .lookup
            .locate(loader, &names::class_file(&class))
            .map_or(loader, |it| it.loader);
        let above =
            file.superclass.iter().chain(&file.interfaces).filter(|_| member.name != "<init>");
        pending.extend(
            above.map(|it| it.dotted()).filter(|it| seen.insert(it.clone())).map(|it| (loader, it)),
        );
    }
    true
}
