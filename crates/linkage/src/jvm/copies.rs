//! Objects whose class has the name that code expects, but is another loader's copy.

use super::{Cause, Class, Fault, Jvm};
use crate::classfile::Use;
use crate::finding::Kind;
use crate::program::{ClassSite, LoaderId};

/// A class that descends from a namesake of what some code takes for its supertype.
#[derive(Clone, Copy)]
pub struct SplitSupertype<'w> {
    pub subtype: &'w Class<'w>,
    /// The copy that the code sees.
    pub expected: &'w Class<'w>,
    /// The copy that the subtype descends from.
    actual: &'w Class<'w>,
}

impl<'w> SplitSupertype<'w> {
    pub fn between(subtype: &'w Class<'w>, expected: &'w Class<'w>) -> Option<Self> {
        let actual = subtype.ancestors().iter().find(|it| it.file.name == expected.file.name)?;
        (!subtype.is_subtype_of(expected)).then_some(Self { subtype, expected, actual })
    }

    /// What the JVM throws, if anything. The verifier lets any object pass for an interface, so
    /// one that is only assigned fails later, at a call.
    pub fn outcome(self, usage: Use) -> Option<Kind> {
        Some(match usage {
            Use::Assigned if !self.expected.is_interface() => Kind::Verify,
            Use::Assigned | Use::InterfaceCall => Kind::IncompatibleClassChange,
            Use::Cast | Use::LambdaResult => Kind::ClassCast,
            Use::ArrayElement => Kind::ArrayStore,
            Use::LambdaArgument => Kind::LambdaConversion,
            Use::InstanceOf => return None,
        })
    }

    /// `user` is the loader of the code.
    pub fn fault(self, kind: Kind, user: LoaderId) -> Box<Fault<'w>> {
        let (subtype, expected) = (self.subtype.dotted(), self.expected.dotted());
        let message = match kind {
            Kind::Verify => format!("Type {subtype} is not assignable to {expected}"),
            Kind::ClassCast => format!("class {subtype} cannot be cast to class {expected}"),
            Kind::ArrayStore => subtype.clone(),
            Kind::LambdaConversion => format!("{subtype} is not a subtype of {expected}"),
            Kind::BadProvider => format!("{expected}: {subtype} not a subtype"),
            _ => format!("Class {subtype} does not implement the requested interface {expected}"),
        };
        let cause = Cause::Supertype {
            class: self.expected.file.name,
            subtype: self.subtype.file.name,
            user: (user, self.expected.site),
            owner: (self.chooser().loader, self.actual.site),
        };
        Fault::new(kind, cause, format!("{subtype} as {expected}"), message)
    }

    /// The class whose loader picked the actual supertype: the one that names it directly.
    fn chooser(self) -> ClassSite {
        let names_it = |class: &&&Class<'w>| {
            class.superclass.iter().chain(&class.interfaces).any(|&it| it == self.actual)
        };
        let mut hierarchy = std::iter::once(&self.subtype).chain(self.subtype.ancestors());
        hierarchy.find(names_it).unwrap_or(&self.subtype).site
    }
}

impl<'w> Jvm<'w> {
    /// Whether code in `loader` can name the class, but sees another copy of one of its supertypes.
    pub fn has_split_supertype(&self, loader: LoaderId, class: &Class<'w>) -> bool {
        let seen = |class: &Class<'w>| self.program.locate(loader, &class.file.name.to_str());
        let mut foreign = class
            .ancestors()
            .iter()
            .filter(|it| !it.is_jdk() && it.site.loader != loader)
            .peekable();
        foreign.peek().is_some()
            && seen(class) == Some(class.site)
            && foreign.any(|it| seen(it).is_some_and(|site| site.loader != it.site.loader))
    }
}
