//! The classes that a servlet server starts in a WAR.

use std::collections::BTreeSet;

use pandora_linkage::RootKind;
use pandora_linkage::classfile::ClassFile;
use pandora_sar::app::App;
use pandora_sar::lookup::{Loader, Lookup, Source};
use pandora_sar::{Result, names, service_file};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::{Entry, ReadClass, root};
use crate::declared::words;

const WEB_XML: &str = "WEB-INF/web.xml";
const FRAGMENT: &str = "META-INF/web-fragment.xml";
const INITIALIZERS: [&str; 2] = [
    "META-INF/services/javax.servlet.ServletContainerInitializer",
    "META-INF/services/jakarta.servlet.ServletContainerInitializer",
];
const STARTED: [&str; 3] = ["listener-class", "filter-class", "servlet-class"];
const ANNOTATIONS: [&str; 4] = ["WebServlet", "WebFilter", "WebListener", "ServerEndpoint"];

/// What is known of a class in one of the WAR's jars.
struct Scanned {
    class: String,
    /// Its direct supertypes and its annotations.
    marks: Vec<String>,
    is_concrete: bool,
    is_annotated_for_web: bool,
}

pub fn components(app: &App, lookup: &Lookup, read: ReadClass) -> Result<Vec<Entry>> {
    let path = lookup.class_path(Loader::App);
    let is_wars = |source: &Source| !matches!(*source, Source::Jar(at) if path.jars[at].0.is_hosts);
    let holding = |name| path.holding(name).into_iter().filter(is_wars);
    let mut descriptors = Vec::new();
    let mut is_complete = false;
    let is_descriptor = |name: &str| name.starts_with("WEB-INF/") && name.ends_with(".xml");
    for (name, blob) in app.launcher.files.iter().filter(|(name, _)| is_descriptor(name)) {
        let text = without_comments(&blob.bytes()?);
        is_complete |= name == WEB_XML && declares_itself_complete(&text);
        descriptors.push(text);
    }
    for source in holding(FRAGMENT).filter(|_| !is_complete) {
        descriptors.push(without_comments(&path.read(source, FRAGMENT)?));
    }
    let mut started = BTreeSet::from_iter(descriptors.iter().flat_map(|it| declared_in(it)));
    // A framework's own files, and the parameters of its servlet, name what it calls.
    let spelt = descriptors.iter().flat_map(|text| words(text.as_bytes()));
    let spelt = spelt.map(|word| String::from_utf8_lossy(word).into_owned());
    let mut called = BTreeSet::from_iter(spelt.filter(|it| it.contains('.') && read(it).is_some()));

    let mut handled = Vec::new();
    for name in INITIALIZERS {
        for source in holding(name) {
            let initializers = service_file::providers(&path.read(source, name)?);
            handled.extend(initializers.iter().flat_map(|class| types_handled_by(class, read)));
            started.extend(initializers);
        }
    }
    if !is_complete || !handled.is_empty() {
        let scanned = scan(lookup);
        let annotated = scanned.iter().filter(|it| it.is_annotated_for_web && !is_complete);
        started.extend(annotated.map(|it| it.class.clone()));
        called.extend(heirs(&scanned, handled));
    }
    let called = called.difference(&started).map(|it| root(Loader::App, it, RootKind::Reflective));
    Ok(started.iter().map(|it| root(Loader::App, it, RootKind::Web)).chain(called).collect())
}

fn without_comments(xml: &[u8]) -> String {
    let text = String::from_utf8_lossy(xml);
    let mut parts = text.split("<!--");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + part.split_once("-->").unwrap_or_default().1)
}

fn declares_itself_complete(xml: &str) -> bool {
    let value = xml.split_once("metadata-complete").unwrap_or_default().1;
    value.trim_start_matches(|it: char| !it.is_alphanumeric()).starts_with("true")
}

/// The text of each element that names a class to start.
fn declared_in(xml: &str) -> Vec<String> {
    let class = |element: &str| {
        let (tag, text) = element.split_once('>')?;
        let is_started = !tag.starts_with('/') && STARTED.contains(&tag.rsplit(':').next()?.trim());
        Some(text.trim().to_owned()).filter(|class| is_started && !class.is_empty())
    };
    xml.replace("<![CDATA[", "").replace("]]>", "").split('<').filter_map(class).collect()
}

fn types_handled_by(initializer: &str, read: ReadClass) -> Vec<String> {
    let bytes = read(initializer).unwrap_or_default();
    let Ok(file) = ClassFile::parse(&bytes) else { return Vec::new() };
    let annotations = file.annotations_with_values(file.attributes).unwrap_or_default();
    let wishes = annotations.iter().filter(|it| it.is_named("HandlesTypes"));
    wishes.flat_map(|it| it.texts(&["value"])).collect()
}

/// As the server does, this reads every class. The WAR's class folder is all own code anyway.
fn scan(lookup: &Lookup) -> Vec<Scanned> {
    let path = lookup.class_path(Loader::App);
    let jars = path.jars.par_iter().filter(|(jar, _)| !jar.is_hosts);
    let classes = jars.flat_map_iter(|&(_, contents)| {
        contents.classes(path.java).filter_map(move |name| {
            let bytes = contents.zip.read(contents.find(name, path.java)?).ok()?;
            let file = ClassFile::parse(&bytes).ok()?;
            let annotations = file.annotations_with_values(file.attributes).unwrap_or_default();
            let supertypes = file.superclass.iter().chain(&file.interfaces).copied();
            let marks = supertypes.chain(annotations.iter().map(|it| it.class));
            let is_for_web = |name: &&str| annotations.iter().any(|it| it.is_named(name));
            Some(Scanned {
                class: names::class_name(name),
                marks: marks
                    .filter(|it| !it.0.starts_with(b"java/"))
                    .map(|it| it.dotted())
                    .collect(),
                is_concrete: !file.access.is_abstract() && !file.access.is_interface(),
                is_annotated_for_web: ANNOTATIONS.iter().any(is_for_web),
            })
        })
    });
    classes.collect()
}

/// The concrete classes that descend from one of the types, or bear one as an annotation.
fn heirs(scanned: &[Scanned], mut types: Vec<String>) -> Vec<String> {
    let mut by_mark: FxHashMap<&str, Vec<&Scanned>> = FxHashMap::default();
    for class in scanned {
        class.marks.iter().for_each(|mark| by_mark.entry(mark).or_default().push(class));
    }
    let mut heirs = Vec::new();
    while let Some(mark) = types.pop() {
        for heir in by_mark.remove(mark.as_str()).unwrap_or_default() {
            heirs.extend(heir.is_concrete.then(|| heir.class.clone()));
            types.push(heir.class.clone());
        }
    }
    heirs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_descriptor_starts_what_its_class_elements_name() {
        let xml = b"\xef\xbb\xbf<web-app>\r\n<listener-class>\r\n a.Boot </listener-class>\
            <!-- <filter-class>a.Off</filter-class> --><j:servlet-class><![CDATA[a.Home]]></j:servlet-class>\
            <param-value>a.Other</param-value></web-app>";
        assert_eq!(declared_in(&without_comments(xml)), ["a.Boot", "a.Home"]);
    }

    #[test]
    fn completeness_is_an_attribute() {
        assert!(declares_itself_complete("<web-app metadata-complete = 'true'>"));
        assert!(!declares_itself_complete("<web-app metadata-complete=\"false\">true"));
        assert!(!declares_itself_complete("<web-app>true"));
    }
}
