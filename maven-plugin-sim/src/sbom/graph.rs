//! Which component depends on which. An archive has no POMs, so this reads the classes: a jar
//! depends on each jar whose classes it names.

use std::collections::{BTreeMap, BTreeSet};

use pandora_linkage::classfile::ClassFile;
use pandora_sar::jar::NEWEST_JAVA;
use pandora_sar::{Result, names};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::component::Component;

/// The `dependencies` of CycloneDX. `subject` depends on the jars that its own classes name, and on
/// those that nothing else leads to.
pub fn dependencies(subject: &str, own: &[&[u8]], components: &[Component]) -> Result<Vec<Value>> {
    let mut holders = BTreeMap::<&str, Vec<usize>>::new();
    for (at, component) in components.iter().enumerate() {
        component.jar.packages().iter().for_each(|it| holders.entry(it).or_default().push(at));
    }
    let provider = |loader: &str, class: &str| {
        let file = format!("{class}.class");
        let all = holders.get(names::folder_of(&file))?.iter().copied();
        let has_it = |&at: &usize| {
            components[at].jar.contents().is_ok_and(|it| it.find(&file, NEWEST_JAVA).is_some())
        };
        // A loader's own copy comes first, then the app's, and then a plugin's export.
        all.filter(has_it).min_by_key(|&at| components[at].loader != loader)
    };
    let providers = |loader: &str, classes: FxHashSet<String>| {
        BTreeSet::from_iter(classes.iter().filter_map(|class| provider(loader, class)))
    };
    let of_component = |(at, component): (usize, &Component)| -> Result<BTreeSet<usize>> {
        let (contents, mut named) = (component.jar.contents()?, FxHashSet::default());
        for entry in contents.classes(NEWEST_JAVA).filter_map(|it| contents.find(it, NEWEST_JAVA)) {
            add_named(&contents.zip.read(entry)?, &mut named);
        }
        Ok(&providers(&component.loader, named) - &BTreeSet::from([at]))
    };
    let edges = components.par_iter().enumerate().map(of_component).collect::<Result<Vec<_>>>()?;

    let mut named = FxHashSet::default();
    own.iter().for_each(|bytes| add_named(bytes, &mut named));
    let direct = roots(providers("app", named), &edges);
    let entry = |reference: String, needed: &BTreeSet<usize>| {
        let references = Vec::from_iter(needed.iter().map(|&at| components[at].reference()));
        json!({ "ref": reference, "dependsOn": references })
    };
    let below = components.iter().zip(&edges).map(|(it, needed)| entry(it.reference(), needed));
    Ok([entry(subject.to_owned(), &direct)].into_iter().chain(below).collect())
}

fn add_named(class: &[u8], named: &mut FxHashSet<String>) {
    let Ok(file) = ClassFile::parse(class) else { return };
    for text in file.pool.texts().filter(|it| it.0.contains(&b'/')) {
        let classes = text.mentioned_classes().chain([text]).map(|it| it.to_str());
        for class in classes.filter(|it| !it.starts_with("java/")) {
            if !named.contains(&*class) {
                named.insert(class.into());
            }
        }
    }
}

/// `direct`, and enough more that every node is reached.
fn roots(mut direct: BTreeSet<usize>, edges: &[BTreeSet<usize>]) -> BTreeSet<usize> {
    let needed = BTreeSet::from_iter(edges.iter().flatten().copied());
    direct.extend((0..edges.len()).filter(|at| !needed.contains(at)));
    let mut reached = BTreeSet::new();
    for start in Vec::from_iter(direct.iter().copied().chain(0..edges.len())) {
        direct.extend((!reached.contains(&start)).then_some(start));
        let mut pending = vec![start];
        while let Some(at) = pending.pop() {
            if reached.insert(at) {
                pending.extend(&edges[at]);
            }
        }
    }
    direct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_is_reached_even_in_a_circle() {
        let edges = [vec![1], vec![], vec![3], vec![2], vec![1]].map(BTreeSet::from_iter);
        assert_eq!(roots([0].into(), &edges), [0, 2, 4].into());
    }
}
