//! Reads the object graph of a heap dump in HotSpot's HPROF format, with 8-byte ids.

use std::collections::HashMap;

pub type Id = u64;

/// The format's name, and the size of an id.
const MAGIC: &[u8] = b"JAVA PROFILE 1.0.2\0\0\0\0\x08";
const ID_BYTES: usize = 8;
/// The size of a serial number, such as a stack trace's, and of most lengths.
const INT_BYTES: usize = 4;

// The types of values. From BOOLEAN to LONG, the low two bits give the size as a power of two.
const OBJECT: u8 = 2;
const BOOLEAN: u8 = 4;
const CHAR: u8 = 5;
const LONG: u8 = 11;

// The tags of a file's records.
const TEXT: u8 = 0x01;
const LOAD_CLASS: u8 = 0x02;
const HEAP: u8 = 0x0c;
const HEAP_SEGMENT: u8 = 0x1c;

// The tags of the items in a heap record. Any that is not listed is a root with only an id.
const JNI_GLOBAL_ROOT: u8 = 0x01;
const JNI_LOCAL_ROOT: u8 = 0x02;
const JAVA_FRAME_ROOT: u8 = 0x03;
const NATIVE_STACK_ROOT: u8 = 0x04;
const THREAD_BLOCK_ROOT: u8 = 0x06;
const THREAD_ROOT: u8 = 0x08;
const CLASS: u8 = 0x20;
const INSTANCE: u8 = 0x21;
const OBJECT_ARRAY: u8 = 0x22;
const PRIMITIVE_ARRAY: u8 = 0x23;

pub enum Object<'a> {
    Class(Class),
    Instance { class: Id, fields: &'a [u8] },
    References(&'a [u8]),
    Primitives { kind: u8, bytes: &'a [u8] },
}

pub struct Class {
    parent: Id,
    pub loader: Id,
    /// By the id of the field's name.
    pub statics: Vec<(Id, Id)>,
    /// The name's id and the type of each instance field that it declares.
    fields: Vec<(Id, u8)>,
}

#[derive(Default)]
pub struct Dump<'a> {
    pub objects: HashMap<Id, Object<'a>>,
    /// Each with the serial number of the thread whose stack has it, if one does.
    pub roots: Vec<(Id, Option<u32>)>,
    /// Each thread's object, by its serial number.
    pub threads: HashMap<u32, Id>,
    texts: HashMap<Id, &'a [u8]>,
    class_names: HashMap<Id, Id>,
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self, width: usize) -> Option<u64> {
        Some(self.take(width)?.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
    }

    fn count(&mut self, width: usize) -> Option<usize> {
        self.number(width).map(|it| it as usize)
    }

    fn id(&mut self) -> Option<Id> {
        self.number(ID_BYTES)
    }

    fn kind(&mut self) -> Option<u8> {
        self.number(1).map(|it| it as u8)
    }

    /// Zero for a primitive.
    fn value(&mut self, kind: u8) -> Option<Id> {
        self.number(width_of(kind)?).map(|value| if kind == OBJECT { value } else { 0 })
    }
}

fn width_of(kind: u8) -> Option<usize> {
    match kind {
        OBJECT => Some(ID_BYTES),
        BOOLEAN..=LONG => Some(1 << (kind & 3)),
        _ => None,
    }
}

impl<'a> Dump<'a> {
    /// `None` if it is not such a dump.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut file = Cursor(bytes.strip_prefix(MAGIC)?);
        let mut dump = Self::default();
        let _time = file.take(8)?;
        while let Some(tag) = file.kind() {
            let _time = file.take(INT_BYTES)?;
            let length = file.count(INT_BYTES)?;
            dump.read_record(tag, Cursor(file.take(length)?))?;
        }
        Some(dump)
    }

    fn read_record(&mut self, tag: u8, mut record: Cursor<'a>) -> Option<()> {
        match tag {
            TEXT => {
                let id = record.id()?;
                self.texts.insert(id, record.0);
            }
            LOAD_CLASS => {
                let _serial = record.take(INT_BYTES)?;
                let class = record.id()?;
                let _stack_trace = record.take(INT_BYTES)?;
                self.class_names.insert(class, record.id()?);
            }
            HEAP | HEAP_SEGMENT => {
                while let Some(tag) = record.kind() {
                    match tag {
                        CLASS..=PRIMITIVE_ARRAY => self.read_object(tag, &mut record)?,
                        _ => self.read_root(tag, &mut record)?,
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn read_root(&mut self, tag: u8, from: &mut Cursor) -> Option<()> {
        let id = from.id()?;
        let thread = match tag {
            JNI_LOCAL_ROOT | JAVA_FRAME_ROOT | NATIVE_STACK_ROOT | THREAD_BLOCK_ROOT
            | THREAD_ROOT => Some(from.number(INT_BYTES)? as u32),
            _ => None,
        };
        let unused_bytes = match tag {
            JNI_GLOBAL_ROOT => ID_BYTES,
            JNI_LOCAL_ROOT | JAVA_FRAME_ROOT | THREAD_ROOT => INT_BYTES,
            _ => 0,
        };
        from.take(unused_bytes)?;
        if let (THREAD_ROOT, Some(serial)) = (tag, thread) {
            self.threads.insert(serial, id);
        }
        self.roots.push((id, thread));
        Some(())
    }

    fn read_object(&mut self, tag: u8, from: &mut Cursor<'a>) -> Option<()> {
        let id = from.id()?;
        let _stack_trace = from.take(INT_BYTES)?;
        let object = match tag {
            CLASS => Object::Class(read_class(from)?),
            INSTANCE => {
                let (class, length) = (from.id()?, from.count(INT_BYTES)?);
                Object::Instance { class, fields: from.take(length)? }
            }
            OBJECT_ARRAY => {
                let (length, _class) = (from.count(INT_BYTES)?, from.id()?);
                Object::References(from.take(length * ID_BYTES)?)
            }
            _ => {
                let (length, kind) = (from.count(INT_BYTES)?, from.kind()?);
                Object::Primitives { kind, bytes: from.take(length * width_of(kind)?)? }
            }
        };
        self.objects.insert(id, object);
        Some(())
    }

    pub fn classes(&self) -> impl Iterator<Item = Id> {
        let classes = self.objects.iter().filter(|(_, it)| matches!(it, Object::Class(_)));
        classes.map(|(id, _)| *id)
    }

    pub fn instances_of(&self, wanted: Id) -> impl Iterator<Item = Id> {
        self.objects.iter().filter_map(move |(id, object)| match object {
            Object::Instance { class, .. } if *class == wanted => Some(*id),
            _ => None,
        })
    }

    /// The name of the thread that this root is, or whose stack has it.
    pub fn thread_holding(&self, root: Id) -> Option<String> {
        let serial = self.roots.iter().find_map(|&(id, thread)| thread.filter(|_| id == root))?;
        self.string(*self.threads.get(&serial)?, "name")
    }

    pub fn text(&self, id: Id) -> &'a [u8] {
        self.texts.get(&id).copied().unwrap_or_default()
    }

    pub fn class_name(&self, class: Id) -> String {
        let name = self.class_names.get(&class).map(|name| self.text(*name));
        String::from_utf8_lossy(name.unwrap_or_default()).replace('/', ".")
    }

    /// An instance's references: the name of each field, and what it holds.
    pub fn fields(&self, id: Id) -> Vec<(&'a [u8], Id)> {
        let mut all = Vec::new();
        if let Some(&Object::Instance { mut class, fields }) = self.objects.get(&id) {
            let mut values = Cursor(fields);
            while let Some(Object::Class(declaring)) = self.objects.get(&class) {
                for &(name, kind) in &declaring.fields {
                    if let Some(target) = values.value(kind).filter(|it| *it != 0) {
                        all.push((self.text(name), target));
                    }
                }
                class = declaring.parent;
            }
        }
        all
    }

    pub fn field(&self, id: Id, name: &str) -> Option<Id> {
        self.fields(id)
            .into_iter()
            .rfind(|(own, _)| *own == name.as_bytes())
            .map(|(_, value)| value)
    }

    /// The text in a field, which is taken for Latin-1 unless it is an array of chars.
    pub fn string(&self, id: Id, name: &str) -> Option<String> {
        let array = self.field(self.field(id, name)?, "value")?;
        let Object::Primitives { kind, bytes } = self.objects.get(&array)? else { return None };
        let width = if *kind == CHAR { 2 } else { 1 };
        Some(bytes.chunks(width).map(|unit| char::from(unit[width - 1])).collect())
    }
}

fn read_class(from: &mut Cursor) -> Option<Class> {
    let (parent, loader) = (from.id()?, from.id()?);
    // Its signers, its protection domain, two reserved ids, and the size of an instance.
    from.take(4 * ID_BYTES + INT_BYTES)?;
    for _constant in 0..from.count(2)? {
        let (_index, kind) = (from.take(2)?, from.kind()?);
        from.value(kind)?;
    }
    let mut class = Class { parent, loader, statics: Vec::new(), fields: Vec::new() };
    for _ in 0..from.count(2)? {
        let (name, kind) = (from.id()?, from.kind()?);
        class.statics.push((name, from.value(kind)?));
    }
    for _ in 0..from.count(2)? {
        class.fields.push((from.id()?, from.kind()?));
    }
    Some(class)
}
