//! The heap reader on small generated dumps. `tests/host.rs` has it read those of real JVMs.

use super::*;

const MARKER: &str = "io/pandora/container/Retirement$Retired";
const OBJECT_TYPE: u8 = 2;

/// Writes HPROF. All fields hold references.
#[derive(Default)]
struct Writer {
    records: Vec<u8>,
    heap: Vec<u8>,
    last_id: Id,
}

fn record(tag: u8, body: &[u8]) -> Vec<u8> {
    [&[tag, 0, 0, 0, 0], &(body.len() as u32).to_be_bytes()[..], body].concat()
}

fn bytes_of(ids: &[Id]) -> Vec<u8> {
    ids.iter().flat_map(|id| id.to_be_bytes()).collect()
}

impl Writer {
    fn text(&mut self, text: &str) -> [u8; 8] {
        self.last_id += 1;
        let id = self.last_id.to_be_bytes();
        self.records.extend(record(0x01, &[&id, text.as_bytes()].concat()));
        id
    }

    fn object(&mut self, tag: u8, parts: &[&[u8]]) -> Id {
        self.last_id += 1;
        self.heap.push(tag);
        self.heap.extend(self.last_id.to_be_bytes());
        self.heap.extend([0; 4]);
        self.heap.extend(parts.concat());
        self.last_id
    }

    fn class(&mut self, name: &str, statics: &[(&str, Id)], fields: &[&str]) -> Id {
        // No parent, no loader and no constants.
        let mut body = vec![0; 6 * 8 + 4 + 2];
        body.extend((statics.len() as u16).to_be_bytes());
        for (name, value) in statics {
            body.extend(self.text(name));
            body.push(OBJECT_TYPE);
            body.extend(value.to_be_bytes());
        }
        body.extend((fields.len() as u16).to_be_bytes());
        for name in fields {
            body.extend(self.text(name));
            body.push(OBJECT_TYPE);
        }
        let class = self.object(0x20, &[&body]);
        let name = self.text(name);
        let loaded = [&[0; 4][..], &class.to_be_bytes(), &[0; 4], &name].concat();
        self.records.extend(record(0x02, &loaded));
        class
    }

    fn instance(&mut self, class: &str, fields: &[(&str, Id)]) -> Id {
        let (names, values): (Vec<_>, Vec<_>) = fields.iter().copied().unzip();
        let class = self.class(class, &[], &names);
        let values = bytes_of(&values);
        self.object(0x21, &[&class.to_be_bytes(), &(values.len() as u32).to_be_bytes(), &values])
    }

    fn array(&mut self, items: &[Id]) -> Id {
        self.object(0x22, &[&(items.len() as u32).to_be_bytes(), &[0; 8], &bytes_of(items)])
    }

    fn string(&mut self, text: &str) -> Id {
        const BYTE_TYPE: u8 = 8;
        let length = (text.len() as u32).to_be_bytes();
        let value = self.object(0x23, &[&length, &[BYTE_TYPE], text.as_bytes()]);
        self.instance("java/lang/String", &[("value", value)])
    }

    fn root(&mut self, id: Id) {
        self.heap.push(0xff);
        self.heap.extend(id.to_be_bytes());
    }

    fn thread_root(&mut self, thread: Id) {
        self.heap.push(0x08);
        self.heap.extend(thread.to_be_bytes());
        self.heap.extend([0, 0, 0, 1, 0, 0, 0, 0]);
    }

    /// Returns a loader that only the container's weak reference has.
    fn retired_loader(&mut self, marker: &str) -> Id {
        let loader = self.instance("Loader", &[]);
        let id = self.string("shop #1");
        let retired = self.instance(marker, &[("id", id), ("referent", loader)]);
        self.root(retired);
        loader
    }

    fn finish(self) -> Vec<u8> {
        let header = b"JAVA PROFILE 1.0.2\0\0\0\0\x08\0\0\0\0\0\0\0\0";
        [&header[..], &self.records, &record(0x1c, &self.heap)].concat()
    }
}

fn held_by_a_static_field(marker: &str) -> Vec<u8> {
    let mut dump = Writer::default();
    let loader = dump.retired_loader(marker);
    let items = dump.array(&[0, loader]);
    let list = dump.instance("java/util/ArrayList", &[("elementData", items)]);
    let holder = dump.class("rpc/Registry", &[("ALL", list)], &[]);
    dump.root(holder);
    dump.finish()
}

fn one_leak(chain: &[&str]) -> Option<Vec<Leak>> {
    let chain = chain.iter().map(|step| step.to_string()).collect();
    Some(vec![Leak { id: "shop #1".to_owned(), chain }])
}

#[test]
fn a_static_field_is_named_whichever_package_the_container_has_its_marker_in() {
    for marker in [MARKER, "io/pandora/container/hosting/Retirement$Retired"] {
        let chain = ["the static field rpc.Registry.ALL", "java.util.ArrayList.elementData"];
        assert_eq!(leaks(&held_by_a_static_field(marker)), one_leak(&chain));
    }
}

#[test]
fn an_apps_class_is_not_taken_for_the_marker() {
    assert_eq!(leaks(&held_by_a_static_field("com/acme/Retirement$Retired")), None);
}

#[test]
fn a_live_thread_wins_a_tie() {
    let mut dump = Writer::default();
    let loader = dump.retired_loader(MARKER);
    let holder = dump.class("rpc/Registry", &[("LOADER", loader)], &[]);
    dump.root(holder);
    let name = dump.string("timer");
    let thread = dump.instance("java/lang/Thread", &[("name", name), ("context", loader)]);
    dump.thread_root(thread);
    let chain = ["the live thread \"timer\"", "java.lang.Thread.context"];
    assert_eq!(leaks(&dump.finish()), one_leak(&chain));
}

#[test]
fn a_weak_reference_is_no_leak() {
    let mut dump = Writer::default();
    dump.retired_loader(MARKER);
    assert_eq!(leaks(&dump.finish()), Some(Vec::new()));
}

#[test]
fn a_dump_that_is_cut_short_is_refused() {
    let whole = held_by_a_static_field(MARKER);
    for length in 0..whole.len() {
        assert_eq!(leaks(&whole[..length]), None, "{length} bytes");
    }
}
