//! Choosing the method that a call runs (JVMS 5.4.5 and 5.4.6).

use super::{Class, Declared, Fault, Jvm, Linked, Signature};
use crate::finding::Kind;

impl<'w> Declared<'w> {
    pub fn is_overridable_from(self, class: &Class<'w>) -> bool {
        self.is_virtual()
            && (self.access().is_public()
                || self.access().is_protected()
                || self.class.shares_runtime_package(class))
    }

    /// The nearest method of `receiver` or a superclass that is or overrides this one.
    pub fn override_in(self, receiver: &'w Class<'w>) -> Option<Declared<'w>> {
        let signature = self.signature();
        let mut candidates = receiver
            .lineage()
            .filter_map(|class| class.declared(signature))
            .filter(|it| it.is_virtual());
        let access = self.access();
        if access.is_public() || access.is_protected() {
            return candidates.next();
        }
        // Another package can override a package-private method through a wider one in between.
        let below: Vec<_> = candidates.take_while(|&it| it != self).collect();
        let widen = |inherited: Self, candidate: &Self| {
            if inherited.is_overridable_from(candidate.class) { *candidate } else { inherited }
        };
        Some(below.iter().rev().fold(self, widen))
    }
}

impl<'w> Jvm<'w> {
    /// The method that runs when `resolved` is called, through the type `named`, on a `receiver`.
    pub fn select(
        &self,
        named: &'w Class<'w>,
        resolved: Declared<'w>,
        receiver: &'w Class<'w>,
    ) -> Linked<'w, Declared<'w>> {
        let refuse = |kind, message: String| {
            let target = format!("{} in {}", resolved.describe(), receiver.dotted());
            Err(Fault::mismatch(kind, resolved.class, target, message).involving(receiver))
        };
        // A lambda is modelled by its interface, where only default methods have code.
        let inheritor = if receiver.is_interface() { receiver.superclass } else { Some(receiver) };
        if let Some(method) = inheritor.and_then(|class| resolved.override_in(class)) {
            let access = method.access();
            if named.is_interface() && !access.is_public() && !receiver.is_interface() {
                return refuse(Kind::IllegalAccess, format!("'{}'", method.describe()));
            }
            if !access.is_abstract() {
                return Ok(method);
            }
        } else {
            let mut defaults = most_specific(receiver, resolved.signature());
            defaults.retain(|it| !it.access().is_abstract());
            match defaults[..] {
                [] => {}
                [only] => return Ok(only),
                [first, second, ..] => {
                    let (first, second) = (first.describe(), second.describe());
                    let message = format!("Conflicting default methods: '{first}' '{second}'");
                    // Older HotSpots depart from the specification for interface calls.
                    let kind = if named.is_interface() && self.release < 25 {
                        Kind::AbstractMethod
                    } else {
                        Kind::IncompatibleClassChange
                    };
                    return refuse(kind, message);
                }
            }
        }
        let message = format!(
            "Receiver class {} does not define or inherit an implementation of the resolved \
             method '{}'",
            receiver.dotted(),
            resolved.describe()
        );
        refuse(Kind::AbstractMethod, message)
    }

    /// The method that `invokespecial` runs. A `super` call starts at the direct superclass,
    /// whichever class the reference names.
    pub fn select_special(
        &self,
        user: &'w Class<'w>,
        named: &'w Class<'w>,
        resolved: Declared<'w>,
    ) -> Linked<'w, Declared<'w>> {
        if !resolved.is_virtual() {
            return Ok(resolved);
        }
        let is_super_call = named != user && !named.is_interface() && user.is_subtype_of(named);
        let start = user.superclass.filter(|_| is_super_call).unwrap_or(named);
        self.select(named, resolved, start)
    }
}

/// The maximally specific interface methods of a class or interface (JVMS 5.4.3.3).
pub(super) fn most_specific<'w>(class: &'w Class<'w>, wanted: Signature) -> Vec<Declared<'w>> {
    let declared: Vec<_> = std::iter::once(&class)
        .chain(class.ancestors())
        .filter(|it| it.is_interface())
        .filter_map(|interface| interface.declared(wanted))
        .filter(|it| it.is_virtual())
        .collect();
    let is_hidden = |method: &Declared<'w>| {
        declared.iter().any(|it| it.class.ancestors().contains(&method.class))
    };
    declared.iter().filter(|method| !is_hidden(method)).copied().collect()
}
