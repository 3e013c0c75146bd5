//! What the plan needs to know of one class. The bytes are not kept.

use pandora_linkage::classfile::{Access, ClassFile, Constant, Name};
use serde::{Deserialize, Serialize};

use crate::id::{Id, set_of};

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub id: Id,
    /// With slashes.
    pub name: Box<str>,
    pub package: Id,
    pub access: Access,
    /// The superclass first, unless it is `Object`.
    pub supertypes: Box<[Box<str>]>,
    /// The classes that its code, descriptors and annotation values name, sorted.
    pub links: Box<[Id]>,
    /// The run-time annotations on it, its members and their parameters.
    pub annotations: Box<[Id]>,
    /// The type arguments that it gives its supertypes.
    pub generics: Box<[Id]>,
    /// The interfaces that its lambdas and method references implement.
    pub lambdas: Box<[Id]>,
    /// Sorted by key.
    pub members: Box<[Member]>,
    pub uses: Box<[Use]>,
    /// It has a static field that is no constant, so its users share state through it.
    pub has_static_state: bool,
    /// It calls a `defineClass`, be it by reflection.
    pub defines_classes: bool,
    /// The lists that members and uses point into.
    types: Box<[Id]>,
}

/// A declared field or method.
#[derive(Serialize, Deserialize)]
pub struct Member {
    pub key: Id,
    pub access: Access,
    pub is_field: bool,
    pub is_virtual: bool,
    pub is_annotated: bool,
    /// It has a parameter for an object or a class of any type.
    pub takes_anything: bool,
    descriptor: Span,
    implied: Span,
}

/// A reference to a field or method.
#[derive(Serialize, Deserialize)]
pub struct Use {
    pub owner: Id,
    pub key: Id,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span(u32, u32);

/// No loader but the JDK's may define these, so they can never differ.
fn ids<'a>(names: impl IntoIterator<Item = Name<'a>>) -> impl Iterator<Item = Id> {
    names.into_iter().filter(|name| !name.0.starts_with(b"java/")).map(Id::of_name)
}

impl Class {
    pub fn read(file: &ClassFile) -> Self {
        let mut reading = Reading::default();
        reading.constants(file);
        let on_class = file.annotated(file.attributes).unwrap_or_default();
        reading.annotations.extend(ids(on_class.annotations));
        reading.links.extend(ids(on_class.values));
        let mut members = Vec::from_iter(file.members().map(|it| reading.member(file, &it)));
        members.sort_unstable_by_key(|member| member.key);
        let supertypes = file.superclass.iter().chain(&file.interfaces);
        let supertypes = supertypes.filter(|name| **name != "java/lang/Object");
        Self {
            id: Id::of_name(file.name),
            name: file.name.to_str().into(),
            package: Id::of_name(file.name.package()),
            access: file.access,
            supertypes: supertypes.map(|name| name.to_str().into()).collect(),
            links: set_of(reading.links),
            annotations: set_of(reading.annotations),
            generics: set_of(ids(file.generic_types(file.attributes)).collect()),
            lambdas: set_of(reading.lambdas),
            members: members.into(),
            uses: reading.uses.into(),
            has_static_state: file.fields().any(|field| is_state(&field)),
            defines_classes: file.pool.texts().any(|text| text == "defineClass"),
            types: reading.types.into(),
        }
    }

    pub fn links_to(&self, class: Id) -> bool {
        self.links.binary_search(&class).is_ok()
    }

    pub fn member(&self, key: Id) -> Option<&Member> {
        let found = self.members.binary_search_by_key(&key, |member| member.key);
        found.ok().map(|at| &self.members[at])
    }

    /// The classes in a member's descriptor, on which the JVM makes two loaders agree.
    pub fn descriptor_types(&self, member: &Member) -> &[Id] {
        self.slice(member.descriptor)
    }

    /// The classes in a member's generic signature and `throws`, which no linking compares.
    pub fn implied_types(&self, member: &Member) -> &[Id] {
        self.slice(member.implied)
    }

    pub fn all_types(&self, member: &Member) -> impl Iterator<Item = Id> {
        self.descriptor_types(member).iter().chain(self.implied_types(member)).copied()
    }

    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn dotted(&self) -> String {
        self.name.replace('/', ".")
    }

    fn slice(&self, Span(start, end): Span) -> &[Id] {
        &self.types[start as usize..end as usize]
    }
}

fn takes_anything(descriptor: Name) -> bool {
    let text = descriptor.to_str();
    let parameters = text.split_once(')').map_or("", |(parameters, _)| parameters);
    ["Ljava/lang/Object;", "Ljava/lang/Class;"].iter().any(|it| parameters.contains(it))
}

/// By Java's convention a constant's name has no small letter, so `globalRegistry` is state.
fn is_state(field: &pandora_linkage::classfile::Member) -> bool {
    let access = field.access;
    let is_registry = access.is_public() && field.name.0.iter().any(u8::is_ascii_lowercase);
    access.is_static() && !access.is_synthetic() && (!access.is_final() || is_registry)
}

#[derive(Default)]
struct Reading {
    links: Vec<Id>,
    annotations: Vec<Id>,
    lambdas: Vec<Id>,
    uses: Vec<Use>,
    types: Vec<Id>,
}

impl Reading {
    fn constants(&mut self, file: &ClassFile) {
        for index in file.pool.indexes() {
            if let Ok(member) = file.pool.member(index) {
                self.links.extend(ids(member.descriptor.mentioned_classes()));
                let key = Id::of_member(member.name, member.descriptor);
                self.uses.extend(ids([member.class]).map(|owner| Use { owner, key }));
                continue;
            }
            match file.pool.constant(index) {
                Ok(Constant::Class(name)) if !name.0.starts_with(b"[") => {
                    self.links.extend(ids([name]));
                }
                Ok(Constant::Class(descriptor) | Constant::MethodType(descriptor)) => {
                    self.links.extend(ids(descriptor.mentioned_classes()));
                }
                Ok(Constant::Dynamic { descriptor, .. }) => {
                    self.links.extend(ids(descriptor.mentioned_classes()));
                    let result = descriptor.0.rsplit(|&byte| byte == b')').next();
                    self.lambdas.extend(ids(Name(result.unwrap_or_default()).mentioned_classes()));
                }
                _ => {}
            }
        }
    }

    fn member(&mut self, file: &ClassFile, member: &pandora_linkage::classfile::Member) -> Member {
        self.links.extend(ids(member.descriptor.mentioned_classes()));
        let annotated = file.annotated(member.attributes).unwrap_or_default();
        let is_annotated = !annotated.annotations.is_empty();
        self.annotations.extend(ids(annotated.annotations));
        self.links.extend(ids(annotated.values));
        let generics = file.generic_types(member.attributes).into_iter();
        Member {
            key: Id::of_member(member.name, member.descriptor),
            access: member.access,
            is_field: !member.is_method(),
            is_virtual: member.is_virtual(),
            is_annotated,
            takes_anything: takes_anything(member.descriptor),
            descriptor: self.span(member.descriptor.mentioned_classes()),
            implied: self.span(generics.chain(file.declared_exceptions(member.attributes))),
        }
    }

    fn span<'a>(&mut self, names: impl Iterator<Item = Name<'a>>) -> Span {
        let start = self.types.len() as u32;
        self.types.extend(ids(names));
        Span(start, self.types.len() as u32)
    }
}
