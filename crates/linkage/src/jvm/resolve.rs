//! Resolving class, field and method references (JVMS 5.4.3), with each instruction's own checks.

use super::select::most_specific;
use super::{Class, Declared, Fault, Jvm, Linked, Origin, Signature};
use crate::classfile::{MemberRef, Name, RefKind, Usage, java_signature};
use crate::finding::Kind;

impl<'w> Jvm<'w> {
    pub fn resolve_class(&self, user: &'w Class<'w>, name: Name<'w>) -> Linked<'w, &'w Class<'w>> {
        if name == user.file.name {
            return Ok(user);
        }
        let class = self.load(user.site.loader, name)?;
        self.check_class_access(user, class)?;
        Ok(class)
    }

    pub fn check_instantiable(&self, class: &'w Class<'w>) -> Linked<'w, ()> {
        if class.is_concrete() {
            return Ok(());
        }
        Err(Fault::mismatch(Kind::Instantiation, class, class.dotted(), class.dotted()))
    }

    /// `named` is the reference's class, already resolved.
    pub fn resolve_member(
        &self,
        user: &'w Class<'w>,
        usage: Usage,
        named: &'w Class<'w>,
        reference: MemberRef<'w>,
    ) -> Linked<'w, Declared<'w>> {
        let signature = Signature::new(reference.name, reference.descriptor);
        let found = match (reference.kind, named.is_interface()) {
            (RefKind::Field, _) => find_field(named, signature),
            (RefKind::Method, false) => find_method(named, reference.name, signature),
            (RefKind::InterfaceMethod, true) => find_interface_method(named, signature),
            (RefKind::Method, true) => return Err(wrong_sort(named, "interface", "class")),
            (RefKind::InterfaceMethod, false) => {
                return Err(wrong_sort(named, "class", "interface"));
            }
        };
        let member = found.ok_or_else(|| not_found(user, named, reference))?;
        self.check_member_access(user, named, member)
            .and_then(|()| check_usage(user, usage, member))
            .map_err(|fault| fault.involving(named))?;
        self.check_constraints(user, member)?;
        Ok(member)
    }
}

fn find_field<'w>(named: &'w Class<'w>, signature: Signature) -> Option<Declared<'w>> {
    named.lineage().find_map(|class| {
        class.declared(signature).or_else(|| {
            let inherited = class.interfaces.iter().flat_map(|it| it.ancestors());
            let interfaces = class.interfaces.iter().chain(inherited);
            interfaces.filter(|it| it.is_interface()).find_map(|it| it.declared(signature))
        })
    })
}

fn find_method<'w>(
    named: &'w Class<'w>,
    name: Name<'w>,
    signature: Signature,
) -> Option<Declared<'w>> {
    if name == "<init>" {
        return named.declared(signature);
    }
    named
        .lineage()
        .find_map(|class| class.declared(signature))
        .or_else(|| find_polymorphic(named, name))
        .or_else(|| find_in_interfaces(named, signature))
}

/// The native methods of the two handle classes accept any descriptor (JVMS 2.9.3).
fn find_polymorphic<'w>(named: &'w Class<'w>, name: Name<'w>) -> Option<Declared<'w>> {
    let class = named.file.name;
    if class != "java/lang/invoke/MethodHandle" && class != "java/lang/invoke/VarHandle" {
        return None;
    }
    named.methods().find(|method| method.access().is_native() && method.info().name == name)
}

fn find_interface_method<'w>(named: &'w Class<'w>, wanted: Signature) -> Option<Declared<'w>> {
    named
        .declared(wanted)
        .or_else(|| named.superclass?.declared(wanted).filter(|it| it.access().is_public()))
        .or_else(|| find_in_interfaces(named, wanted))
}

fn find_in_interfaces<'w>(named: &'w Class<'w>, signature: Signature) -> Option<Declared<'w>> {
    most_specific(named, signature).into_iter().min_by_key(|it| it.access().is_abstract())
}

fn check_usage<'w>(user: &'w Class<'w>, usage: Usage, member: Declared<'w>) -> Linked<'w, ()> {
    let (kind, problem) = if member.access().is_static() != usage.is_static() {
        let expected = if usage.is_static() { "static" } else { "non-static" };
        let noun = if member.info().is_method() { "method" } else { "field" };
        (Kind::IncompatibleClassChange, format!("Expected {expected} {noun}"))
    } else if matches!(usage, Usage::PutField | Usage::PutStatic)
        && member.access().is_final()
        && user != member.class
    {
        (Kind::IllegalAccess, "Update from a different class to final field".to_owned())
    } else {
        return Ok(());
    };
    let target = member.describe();
    let message = format!("{problem} '{target}'");
    Err(Fault::mismatch(kind, member.class, target, message))
}

fn wrong_sort<'w>(named: &Class<'w>, found: &str, expected: &str) -> Box<Fault<'w>> {
    let message = format!("Found {found} {}, but {expected} was expected", named.dotted());
    Fault::mismatch(Kind::IncompatibleClassChange, named, named.dotted(), message)
}

fn not_found<'w>(user: &Class<'w>, named: &Class<'w>, reference: MemberRef<'w>) -> Box<Fault<'w>> {
    let target = java_signature(reference.class, reference.name, reference.descriptor);
    let (kind, message) = match reference.kind {
        RefKind::Field => (Kind::NoSuchField, reference.name.to_string()),
        RefKind::Method | RefKind::InterfaceMethod => (Kind::NoSuchMethod, format!("'{target}'")),
    };
    let mut fault = Fault::mismatch(kind, named, target, message);
    // Classes that were compiled together agree, so it is a supertype that lost the member.
    let both_own = user.origin == Origin::OwnCode && named.origin == Origin::OwnCode;
    if both_own || user.site == named.site {
        fault.parties.extend(named.ancestors().iter().map(|it| it.site));
    }
    fault
}
