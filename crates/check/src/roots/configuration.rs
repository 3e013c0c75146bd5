//! What a class file says to Spring Boot's auto-configuration. It holds for any app that has the file.

use std::sync::{Arc, Mutex, PoisonError};

use pandora_linkage::JarId;
use pandora_linkage::classfile::{Annotation, Attributes, ClassFile};
use rustc_hash::FxHashMap;

const MARKS: [&str; 2] = ["Configuration", "AutoConfiguration"];

/// What the app's loader gets for a class, whose name may have dots or slashes.
pub type ParseClass<'r> = &'r dyn Fn(&str) -> Option<Arc<Configuration>>;

/// Those that have been parsed. A clone shares them.
#[derive(Clone, Default)]
pub struct Configurations(Arc<Mutex<ByJarAndClass>>);

type ByJarAndClass = FxHashMap<(JarId, String), Arc<Configuration>>;

impl Configurations {
    pub fn get_or_parse(
        &self,
        key: (JarId, String),
        parse: impl FnOnce() -> Option<Configuration>,
    ) -> Option<Arc<Configuration>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.get(&key) {
            return Some(found.clone());
        }
        Some(known.entry(key).or_insert(Arc::new(parse()?)).clone())
    }
}

pub struct Configuration {
    /// Whether it is annotated as a configuration. One that a list or an import names need not be.
    pub is_marked: bool,
    pub conditions: Vec<Condition>,
    pub imports: Vec<String>,
    /// The classes that lie directly in it.
    pub nested: Vec<String>,
    /// The methods that have conditions, by name.
    pub conditional_methods: Vec<(String, Vec<Condition>)>,
}

/// One of those that can be decided without starting the app.
pub enum Condition {
    Class(String),
    MissingClass(String),
    Property(String),
}

impl Configuration {
    /// `None` for a malformed class.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let file = ClassFile::parse(bytes).ok()?;
        let own = annotations(&file, file.attributes);
        let imports = own.iter().filter(|it| it.is_named("Import"));
        let methods = file.methods().filter_map(|method| {
            let conditions = conditions(&annotations(&file, method.attributes));
            (!conditions.is_empty()).then(|| (method.name.to_string(), conditions))
        });
        Some(Self {
            is_marked: own.iter().any(|it| MARKS.iter().any(|name| it.is_named(name))),
            conditions: conditions(&own),
            imports: imports.flat_map(|it| it.texts(&["value"])).collect(),
            nested: nested(&file),
            conditional_methods: methods.collect(),
        })
    }
}

pub fn annotations<'a>(file: &ClassFile<'a>, of: Attributes<'a>) -> Vec<Annotation<'a>> {
    file.annotations_with_values(of).unwrap_or_default()
}

pub fn conditions(annotations: &[Annotation]) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for annotation in annotations {
        let named = || annotation.texts(&["value", "name"]).into_iter();
        let is_on_property = annotation.is_named("ConditionalOnProperty")
            || annotation.is_named("ConditionalOnBooleanProperty");
        if annotation.is_named("ConditionalOnClass") {
            conditions.extend(named().map(Condition::Class));
        } else if annotation.is_named("ConditionalOnMissingClass") {
            conditions.extend(named().map(Condition::MissingClass));
        } else if is_on_property && !annotation.is_on("matchIfMissing") {
            let prefix = annotation.texts(&["prefix"]).concat();
            conditions.extend(named().map(|it| Condition::Property(format!("{prefix}.{it}"))));
        }
    }
    conditions
}

pub fn nested(file: &ClassFile) -> Vec<String> {
    let outer = format!("{}$", file.name);
    let named = file.pool.indexes().filter_map(|index| file.pool.class(index).ok());
    let inner = named
        .filter(|it| it.0.strip_prefix(outer.as_bytes()).is_some_and(|it| !it.contains(&b'$')));
    inner.map(|it| it.dotted()).collect()
}
