//! Jars from short descriptions, such as `lib.Api extends base.Base; call util.Text.trim()`.

use std::collections::BTreeMap;

use crate::jar::{Entries, Identity, Jar, JdkClasses};

const PUBLIC: u16 = 0x1;
const STATIC: u16 = 0x8;
const ABSTRACT: u16 = 0x400;

pub struct NoJdk;

impl JdkClasses for NoJdk {
    fn class(&self, name: &str) -> Option<&[u8]> {
        name.starts_with("javax/").then_some(&[])
    }
}

struct Files(BTreeMap<String, Vec<u8>>);

impl Entries for Files {
    fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.0.get(name).cloned()
    }
}

/// The group is the artifact's first word, and `own` is the app's. An entry with a slash is an empty file.
pub fn jar(name_and_version: &str, entries: &[&str]) -> Jar {
    let (artifact, version) = name_and_version.rsplit_once('-').unwrap();
    let identity = Identity {
        file_name: format!("{name_and_version}.jar"),
        group: artifact.split('-').next().map(str::to_owned),
        artifact: artifact.to_owned(),
        version: Some(version.to_owned()),
        is_own: artifact == "own",
    };
    let file = |entry: &&str| match entry.contains('/') {
        true => ((*entry).to_owned(), Vec::new()),
        false => class_file(entry),
    };
    Jar::new(identity, Box::new(Files(entries.iter().map(file).collect())), &|_| false)
}

#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    count: u16,
}

impl Pool {
    fn add(&mut self, tag: u8, content: &[u8]) -> u16 {
        self.bytes.push(tag);
        self.bytes.extend(content);
        self.count += 1;
        self.count
    }

    fn text(&mut self, text: &str) -> u16 {
        self.add(1, &[&words(&[text.len() as u16]), text.as_bytes()].concat())
    }

    fn class(&mut self, dotted: &str) -> u16 {
        let name = self.text(&dotted.replace('.', "/"));
        self.add(7, &words(&[name]))
    }

    /// Of `name(type)` or `name()`: the name and the descriptor.
    fn method(&mut self, signature: &str) -> [u16; 2] {
        let (name, parameter) = signature.trim_end_matches(')').split_once('(').unwrap();
        let parameter = if parameter.is_empty() { String::new() } else { descriptor(parameter) };
        [self.text(name), self.text(&format!("({parameter})V"))]
    }
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_be_bytes()).collect()
}

fn descriptor(dotted: &str) -> String {
    format!("L{};", dotted.replace('.', "/"))
}

/// Its methods have no code, since a plan reads only declarations and constants.
fn class_file(description: &str) -> (String, Vec<u8>) {
    let mut clauses = description.split("; ");
    let head = clauses.next().unwrap();
    let (name, superclass) = head.split_once(" extends ").unwrap_or((head, "java.lang.Object"));
    let mut pool = Pool::default();
    let header = words(&[PUBLIC, pool.class(name), pool.class(superclass), 0]);
    let (mut fields, mut methods, mut attributes) = (Vec::new(), Vec::new(), Vec::new());
    for clause in clauses {
        let (kind, value) = clause.split_once(' ').unwrap();
        let mut method = |access: u16, pool: &mut Pool| {
            let [name, descriptor] = pool.method(value);
            methods.push(words(&[access, name, descriptor, 0]));
        };
        match kind {
            "method" => method(PUBLIC, &mut pool),
            "static" => method(PUBLIC | STATIC, &mut pool),
            "abstract" => method(PUBLIC | ABSTRACT, &mut pool),
            "package-private" => method(0, &mut pool),
            "field" => fields.push(words(&[0, pool.text("f"), pool.text(&descriptor(value)), 0])),
            "state" => fields.push(words(&[STATIC, pool.text(value), pool.text("I"), 0])),
            "name" => drop(pool.class(value)),
            "text" => drop(pool.text(value)),
            "call" => {
                let (owner, method) =
                    value.split_at(value[..value.find('(').unwrap()].rfind('.').unwrap());
                let (owner, method) = (pool.class(owner), pool.method(&method[1..]));
                let method = pool.add(12, &words(&method));
                pool.add(10, &words(&[owner, method]));
            }
            "annotation" => {
                let attribute = pool.text("RuntimeVisibleAnnotations");
                attributes.push(words(&[attribute, 0, 6, 1, pool.text(&descriptor(value)), 0]));
            }
            _ => panic!("{clause}"),
        }
    }
    let mut bytes = [words(&[0xcafe, 0xbabe, 0, 52, pool.count + 1]), pool.bytes, header].concat();
    for list in [fields, methods, attributes] {
        bytes.extend(words(&[list.len() as u16]).into_iter().chain(list.concat()));
    }
    (format!("{}.class", name.replace('.', "/")), bytes)
}
