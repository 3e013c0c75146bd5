//! Which breaks are errors.

use crate::classfile::Name;
use crate::finding::Reason;
use crate::jvm::{Cause, Fault, Intent, Jvm};
use crate::program::{ClassSite, LoaderKind};
use crate::reach::Guard;

pub enum Rating {
    Always(Reason),
    /// The first only if no library on the way has a choice about going there.
    IfCertain(Reason, Reason),
}

/// `caller` is `None` for a root that no jar holds.
pub fn rate<'w>(jvm: &Jvm<'w>, fault: &Fault<'w>, caller: Option<ClassSite>) -> Rating {
    let unloadable = fault.unloadable.iter().map(|&(_, site)| site);
    let mut loaders = (caller.into_iter().chain(unloadable).chain(fault.parties.iter().copied()))
        .map(|site| site.loader)
        .filter(|&loader| jvm.program.loader_kind(loader) != LoaderKind::Jdk);
    let first = loaders.next();
    let crosses_loaders = loaders.any(|loader| Some(loader) != first);

    Rating::Always(match fault.cause {
        Cause::TooNew { .. } => Reason::TooNew,
        Cause::Constraint { .. } => Reason::LoaderBoundary,
        Cause::Service { intent: Intent::Unclear, .. } => Reason::PossiblyPrivate,
        Cause::Supertype { .. } | Cause::Service { .. } => {
            if !caller.is_some_and(|site| jvm.is_own_code(site)) {
                return Rating::IfCertain(Reason::LoaderBoundary, Reason::PossiblyOptional);
            }
            Reason::LoaderBoundary
        }
        Cause::Missing { class, .. } => {
            let user = fault.unloadable.first().map(|&(_, site)| site).or(caller);
            if user.is_some_and(|site| jvm.is_own_code(site)) {
                Reason::OwnCode
            } else if !jvm.program.holders(&class.to_str()).is_empty() {
                return Rating::IfCertain(Reason::LoaderBoundary, Reason::PossiblyOptional);
            } else if crosses_loaders || user.is_none() {
                return Rating::IfCertain(Reason::LoaderBoundary, Reason::AbsentEverywhere);
            } else {
                return Rating::IfCertain(Reason::InsideOneLoader, Reason::AbsentEverywhere);
            }
        }
        Cause::JdkInternal { .. } => Reason::InsideOneLoader,
        Cause::Mismatch { site, .. } => {
            // A class that lacks a method of a newer JDK lacks it in any loader.
            let is_against_jdk = jvm.program.loader_kind(site.loader) == LoaderKind::Jdk;
            if crosses_loaders && !is_against_jdk {
                Reason::LoaderBoundary
            } else {
                Reason::InsideOneLoader
            }
        }
    })
}

/// If isolation alone causes the break: the guards that still excuse it, beside a `catch` of its
/// own kind. The app's `catch (Throwable)` never does, since it would only hide the failure.
pub fn excuses<'w>(jvm: &Jvm<'w>, fault: &Fault<'w>, caller: Option<ClassSite>) -> Option<Guard> {
    let holders = |class: Name<'_>| jvm.program.holders(&class.to_str());
    let caller = caller?;
    let in_library = match fault.cause {
        Cause::Constraint { .. } | Cause::Supertype { .. } | Cause::Service { .. } => {
            Guard::UNCERTAIN
        }
        // A library that catches these is looking for an optional dependency, or for its version.
        Cause::Missing { class, .. } if !holders(class).is_empty() => {
            Guard::UNCERTAIN | Guard::LIBRARY_CATCH_ALL
        }
        Cause::Mismatch { class, site } if site.loader != caller.loader => {
            let hides_own_copy = holders(class).iter().any(|it| it.loader == caller.loader);
            (hides_own_copy || fault.is_split_package)
                .then_some(Guard::UNCERTAIN | Guard::LIBRARY_CATCH_ALL)?
        }
        _ => return None,
    };
    Some(if jvm.is_own_code(caller) { Guard::NONE } else { in_library })
}
