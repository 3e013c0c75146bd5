//! What a class offers to other packages, and how that differs between two versions.

use std::collections::{BTreeMap, BTreeSet};

use crate::classfile::{Access, ClassFile, java_signature};

/// Public, protected, static, final, interface and abstract: the flags that linking reads.
const LINKED_FLAGS: u16 = 0x061d;
/// On a class, bit 0x20 is `ACC_SUPER`, and there is no protected or static.
const LINKED_CLASS_FLAGS: u16 = 0x0611;

/// A public class and the public and protected members that it declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassApi {
    pub name: String,
    pub access: Access,
    pub is_sealed: bool,
    /// The direct superclass, unless it is `Object`, and the direct interfaces.
    pub supertypes: BTreeSet<String>,
    /// By signature, such as `int a.B.size(java.lang.String)`. Bridges count, as old code links to them.
    pub members: BTreeMap<String, Access>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ApiChange {
    ClassModifiers { old: Access, new: Access },
    Sealed,
    Unsealed,
    SupertypeRemoved(String),
    SupertypeAdded(String),
    MemberRemoved(String),
    MemberAdded { member: String, access: Access },
    MemberModifiers { member: String, old: Access, new: Access },
}

impl ApiChange {
    /// Whether code built against the old version may fail to link. This looks at one class, so a
    /// member that only moved to a supertype counts. [`crate::check`] gives the exact answer.
    pub fn may_break(&self) -> bool {
        match self {
            Self::Sealed | Self::SupertypeRemoved(_) | Self::MemberRemoved(_) => true,
            Self::Unsealed | Self::SupertypeAdded(_) => false,
            Self::MemberAdded { access, .. } => access.is_abstract(),
            Self::ClassModifiers { old, new } | Self::MemberModifiers { old, new, .. } => {
                old.is_static() != new.is_static()
                    || old.is_interface() != new.is_interface()
                    || (old.is_public() && !new.is_public())
                    || (new.is_final() && !old.is_final())
                    || (new.is_abstract() && !old.is_abstract())
            }
        }
    }
}

impl ClassApi {
    /// `None` if other packages cannot use the class.
    pub fn of(class: &ClassFile<'_>) -> Option<Self> {
        if !class.access.is_public() || class.access.is_synthetic() {
            return None;
        }
        let superclass = class.superclass.iter().filter(|&&name| name != "java/lang/Object");
        let members = class
            .members()
            .filter(|member| member.access.is_public() || member.access.is_protected())
            .filter(|member| !member.access.is_synthetic() || member.access.is_bridge())
            .map(|member| {
                let signature = java_signature(class.name, member.name, member.descriptor);
                (signature, Access(member.access.0 & LINKED_FLAGS))
            });
        Some(Self {
            name: class.name.dotted(),
            access: Access(class.access.0 & LINKED_CLASS_FLAGS),
            is_sealed: class.permitted_subclasses().is_some(),
            supertypes: superclass.chain(&class.interfaces).map(|name| name.dotted()).collect(),
            members: members.collect(),
        })
    }

    /// What changed from this version of the class to `newer`, in a stable order.
    pub fn changes_to(&self, newer: &Self) -> Vec<ApiChange> {
        let mut changes = Vec::new();
        if self.access != newer.access {
            changes.push(ApiChange::ClassModifiers { old: self.access, new: newer.access });
        }
        if self.is_sealed != newer.is_sealed {
            changes.push(if newer.is_sealed { ApiChange::Sealed } else { ApiChange::Unsealed });
        }
        let removed = self.supertypes.difference(&newer.supertypes);
        changes.extend(removed.cloned().map(ApiChange::SupertypeRemoved));
        let added = newer.supertypes.difference(&self.supertypes);
        changes.extend(added.cloned().map(ApiChange::SupertypeAdded));
        for (member, &old) in &self.members {
            match newer.members.get(member) {
                None => changes.push(ApiChange::MemberRemoved(member.clone())),
                Some(&new) if new != old => {
                    changes.push(ApiChange::MemberModifiers { member: member.clone(), old, new });
                }
                Some(_) => {}
            }
        }
        for (member, &access) in &newer.members {
            if !self.members.contains_key(member) {
                changes.push(ApiChange::MemberAdded { member: member.clone(), access });
            }
        }
        changes
    }
}
