//! Which breaks are errors.

use crate::finding::Reason;
use crate::jvm::{Cause, Fault, Jvm};
use crate::program::{ClassSite, LoaderKind};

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
