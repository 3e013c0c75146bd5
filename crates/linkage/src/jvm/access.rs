//! Access control (JVMS 5.4.4).

use super::{Cause, Class, Declared, Fault, Jvm, Linked};
use crate::finding::Kind;

impl<'w> Jvm<'w> {
    pub(super) fn check_class_access(&self, user: &Class<'w>, class: &Class<'w>) -> Linked<'w, ()> {
        if !class.file.access.is_public() && !user.shares_runtime_package(class) {
            let message =
                format!("failed to access class {} from class {}", class.dotted(), user.dotted());
            let mut fault = Fault::mismatch(Kind::IllegalAccess, class, class.dotted(), message);
            fault.is_split_package = user.file.name.package() == class.file.name.package();
            return Err(fault);
        }
        if !class.is_exported {
            let package = class.file.name.package();
            let message = format!(
                "class {} cannot access class {} because its module does not export {}",
                user.dotted(),
                class.dotted(),
                package.dotted()
            );
            let cause = Cause::JdkInternal { package };
            return Err(Fault::new(Kind::IllegalAccess, cause, class.dotted(), message));
        }
        Ok(())
    }

    /// `named` is the class in the reference, which may only inherit the member.
    pub(super) fn check_member_access(
        &self,
        user: &'w Class<'w>,
        named: &'w Class<'w>,
        member: Declared<'w>,
    ) -> Linked<'w, ()> {
        let access = member.access();
        if access.is_public() || user == member.class {
            return Ok(());
        }
        let (allowed, level) = if access.is_private() {
            (self.nest_host(user) == self.nest_host(member.class), "private ")
        } else if access.is_protected() {
            let related =
                access.is_static() || user.is_subtype_of(named) || named.is_subtype_of(user);
            let inherited = related && user.is_subtype_of(member.class);
            (inherited || user.shares_runtime_package(member.class), "protected ")
        } else {
            (user.shares_runtime_package(member.class), "")
        };
        if allowed {
            return Ok(());
        }
        let target = member.describe();
        let noun = if member.info().is_method() { "method" } else { "field" };
        let message = format!("class {} tried to access {level}{noun} '{target}'", user.dotted());
        let mut fault = Fault::mismatch(Kind::IllegalAccess, member.class, target, message);
        fault.is_split_package =
            !access.is_private() && user.file.name.package() == member.class.file.name.package();
        Err(fault)
    }

    /// A class whose claim to a nest is not confirmed by the host is its own host.
    fn nest_host(&self, class: &'w Class<'w>) -> &'w Class<'w> {
        let claimed = class.file.nest_host().and_then(|it| self.load(class.site.loader, it).ok());
        claimed
            .filter(|host| host.shares_runtime_package(class))
            .filter(|host| host.file.nest_members().contains(&class.file.name))
            .unwrap_or(class)
    }
}
