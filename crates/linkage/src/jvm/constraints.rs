//! Loader constraints (JVMS 5.3.4 and 5.4.2).
//!
//! The JVM throws once both loaders have loaded their copy. Reflection or the verifier may cause
//! that at any time, so two visible copies count as a violation.

use super::{Cause, Class, Declared, Fault, Jvm, Linked};
use crate::finding::Kind;

impl<'w> Jvm<'w> {
    /// Checks that a class which uses or overrides `member` agrees with it on its types.
    pub fn check_constraints(&self, user: &Class<'w>, member: Declared<'w>) -> Linked<'w, ()> {
        let (ours, theirs) = (user.site.loader, member.class.site.loader);
        // Every loader asks the JDK first, so all agree on the types in its signatures.
        if ours == theirs || member.class.is_jdk() || user.is_jdk() {
            return Ok(());
        }
        for class in member.info().descriptor.mentioned_classes() {
            let name = class.to_str();
            if let Some(our_copy) = self.locate(ours, &name)
                && let Some(their_copy) = self.locate(theirs, &name)
                && our_copy.loader != their_copy.loader
            {
                let target = member.describe();
                let message = format!(
                    "loader constraint violation: the class loader '{}' of {} and the class loader \
                     '{}' of '{target}' have different Class objects for the type {}",
                    self.program.loader_name(ours),
                    user.dotted(),
                    self.program.loader_name(theirs),
                    class.dotted()
                );
                let cause = Cause::Constraint {
                    class,
                    user: (ours, our_copy),
                    owner: (theirs, their_copy),
                };
                return Err(Fault::new(Kind::LoaderConstraint, cause, target, message));
            }
        }
        Ok(())
    }

    /// The violations that linking `class` finds, each with the overriding method.
    pub fn override_violations(&self, class: &'w Class<'w>) -> Vec<(Declared<'w>, Box<Fault<'w>>)> {
        let supertypes = || class.ancestors().iter().filter(|it| !it.is_jdk());
        if class.is_interface() || supertypes().all(|it| it.site.loader == class.site.loader) {
            return Vec::new();
        }
        supertypes()
            .flat_map(|supertype| supertype.methods())
            .filter(|method| method.is_virtual())
            .filter_map(|inherited| {
                let method = self.select(inherited.class, inherited, class).ok()?;
                Some((method, self.check_constraints(method.class, inherited).err()?))
            })
            .collect()
    }
}
