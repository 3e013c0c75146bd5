//! Says what holds a retired loader: a shortest chain of strong references in a heap dump.

mod dump;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use self::dump::{Dump, Id, Object};

/// A stopped loader that something still holds.
#[derive(Debug, PartialEq)]
pub struct Leak {
    /// What the host called it.
    pub id: String,
    /// From a root of the heap to the loader.
    pub chain: Vec<String>,
}

/// `None` if the bytes are no dump of a host's heap.
pub fn leaks(bytes: &[u8]) -> Option<Vec<Leak>> {
    let dump = Dump::parse(bytes)?;
    let marker = dump.classes().find(|class| is_marker(&dump.class_name(*class)))?;
    let before = search(&dump);
    let mut found = Vec::new();
    for retired in dump.instances_of(marker) {
        let loader = dump.field(retired, "referent");
        if let Some(loader) = loader.filter(|it| before.contains_key(it)) {
            let id = dump.string(retired, "id")?;
            found.push(Leak { id, chain: chain(&dump, &before, loader) });
        }
    }
    found.sort_by_key(|leak| leak.chain.len());
    Some(found)
}

/// Whether this is the container's weak reference to a stopped loader, whose field `id` names it.
/// The sar chooses the container, and its releases keep the class in different packages.
fn is_marker(class: &str) -> bool {
    class.starts_with("io.pandora.container.") && class.ends_with(".Retirement$Retired")
}

/// For each object that can be reached, the one before it. A root is its own.
fn search(dump: &Dump) -> HashMap<Id, Id> {
    let mut before: HashMap<Id, Id> = dump.roots.iter().map(|&(id, _)| (id, id)).collect();
    // A live thread is the most useful root to report, so it wins a tie.
    let threads = dump.threads.values().copied();
    let mut queue: VecDeque<Id> = threads.chain(dump.roots.iter().map(|&(id, _)| id)).collect();
    while let Some(from) = queue.pop_front() {
        for (_, to) in references(dump, from) {
            if let Entry::Vacant(entry) = before.entry(to) {
                entry.insert(from);
                queue.push_back(to);
            }
        }
    }
    before
}

/// The strong ones, each with its field's name if it has one.
fn references<'a>(dump: &Dump<'a>, id: Id) -> Vec<(&'a [u8], Id)> {
    let mut all = match dump.objects.get(&id) {
        Some(Object::Class(class)) => {
            let statics = class.statics.iter().map(|&(name, value)| (dump.text(name), value));
            statics.chain([(&b""[..], class.loader)]).collect()
        }
        Some(Object::Instance { class, .. }) => [dump.fields(id), vec![(b"", *class)]].concat(),
        Some(Object::References(bytes)) => {
            bytes.as_chunks().0.iter().map(|id| (&b""[..], Id::from_be_bytes(*id))).collect()
        }
        _ => Vec::new(),
    };
    // These two fields of `java.lang.ref.Reference` hold nothing in memory.
    all.retain(|&(name, to)| to != 0 && name != b"referent" && name != b"discovered");
    all
}

fn chain(dump: &Dump, before: &HashMap<Id, Id>, loader: Id) -> Vec<String> {
    let back = std::iter::successors(Some(loader), |id| Some(before[id]).filter(|it| it != id));
    let mut path = Vec::from_iter(back);
    path.reverse();
    let thread = dump.thread_holding(path[0]);
    let mut steps = Vec::from_iter(thread.map(|name| format!("the live thread {name:?}")));
    for pair in path.windows(2) {
        let field = references(dump, pair[0]).into_iter().find(|(_, to)| *to == pair[1]);
        let field = String::from_utf8_lossy(field.map_or(b"", |(name, _)| name));
        match &dump.objects[&pair[0]] {
            Object::Class(_) if field.is_empty() => {
                steps.push(format!("the class {}", dump.class_name(pair[0])))
            }
            Object::Class(_) => {
                // How a class is reached is of no interest, once it is not the leaked one's.
                steps = vec![format!("the static field {}.{field}", dump.class_name(pair[0]))];
            }
            Object::Instance { class, .. } if !field.is_empty() => {
                steps.push(format!("{}.{field}", dump.class_name(*class)));
            }
            _ => {}
        }
    }
    steps
}
