//! Finding a class and deriving it from its file (JVMS 5.3).

use std::sync::OnceLock;

use super::{Cause, Class, Fault, Found, Jvm, Linked, Loaded, Signature};
use crate::classfile::{ClassFile, Name, Version};
use crate::finding::Kind;
use crate::program::{ClassSite, LoaderId};

/// No real hierarchy is this deep, and the recursion fits on a worker thread's stack.
const DEEPEST_HIERARCHY: usize = 128;

/// The classes that wait for a supertype to load, innermost first.
struct Waiting<'a, 'w> {
    class: (Name<'w>, ClassSite),
    outer: Option<&'a Waiting<'a, 'w>>,
}

impl<'w> Jvm<'w> {
    pub fn load(&self, from: LoaderId, name: Name<'w>) -> Linked<'w, &'w Class<'w>> {
        self.load_for(None, from, name)
    }

    /// For a name in a string. `None` if there is no such class, or if it cannot be loaded.
    pub fn load_by_dotted_name(&self, from: LoaderId, name: Name<'_>) -> Option<&'w Class<'w>> {
        let name = name.to_str().replace('.', "/");
        self.locate(from, &name)?;
        self.load(from, Name(self.storage.bytes.push(name.into_bytes().into()))).ok()
    }

    fn load_for(
        &self,
        waiting: Option<&Waiting<'_, 'w>>,
        from: LoaderId,
        name: Name<'w>,
    ) -> Linked<'w, &'w Class<'w>> {
        let loaded = self.initiated.get_or_compute((from, name), || {
            let Some(found) = self.find(from, &name.to_str()) else {
                let cause = Cause::Missing { class: name, asked: from };
                let fault =
                    Fault::new(Kind::NoClassDefFound, cause, name.dotted(), name.to_string());
                return Err(self.storage.faults.push(*fault));
            };
            self.defined.get_or_compute((found.site.loader, name), || {
                // Asked again, so that the definition depends on the answer too.
                self.locate(from, &name.to_str());
                self.define(waiting, name, found)
            })
        });
        loaded.map_err(|fault| Box::new(fault.clone()))
    }

    fn define(&self, outer: Option<&Waiting<'_, 'w>>, name: Name<'w>, found: Found) -> Loaded<'w> {
        let site = found.site;
        match self.derive(&Waiting { class: (name, site), outer }, found) {
            Ok(class) => Ok(self.storage.classes.push(class)),
            Err(mut fault) => {
                if fault.kind == Kind::ClassCircularity {
                    // Each class of a cycle blames itself, whichever a thread happened to ask for first.
                    fault = defect(Kind::ClassCircularity, name, site, name.to_string());
                }
                fault.unloadable.push((name, site));
                Err(self.storage.faults.push(*fault))
            }
        }
    }

    fn derive(&self, waiting: &Waiting<'_, 'w>, found: Found) -> Linked<'w, Class<'w>> {
        let (name, site) = waiting.class;
        let mut outer = std::iter::successors(waiting.outer, |it| it.outer).enumerate();
        if outer.any(|(depth, it)| it.class == waiting.class || depth >= DEEPEST_HIERARCHY) {
            self.keep_to_this_program();
            return Err(defect(Kind::ClassCircularity, name, site, name.to_string()));
        }
        let file = self.read(name, site)?;
        let load = |supertype| self.load_for(Some(waiting), site.loader, supertype);
        let interfaces = file.interfaces.iter().copied().map(load).collect::<Result<_, _>>()?;
        let superclass = file.superclass.map(load).transpose()?;
        let class = Class {
            file,
            site,
            origin: found.origin,
            is_service: found.is_service,
            is_exported: found.is_exported,
            superclass,
            interfaces,
            ancestors: OnceLock::new(),
            members: OnceLock::new(),
        };
        if !class.is_jdk() {
            self.check_supertypes(&class)?;
            self.check_final_methods(&class)?;
        }
        Ok(class)
    }

    /// Parses a class without loading its supertypes.
    pub fn read(&self, name: Name<'w>, site: ClassSite) -> Linked<'w, ClassFile<'w>> {
        let unreadable =
            |why: String| defect(Kind::ClassFormat, name, site, format!("{name}: {why}"));
        let bytes = self.program.bytes(site, &name.to_str());
        // Each program must meet the failure itself, since it may report it.
        let bytes = bytes.inspect_err(|_| self.keep_to_this_program()).map_err(unreadable)?;
        let bytes = self.storage.bytes.push(bytes);
        // The version comes first, since a newer file may hold constants that are unknown here.
        if let Ok(version) = Version::of(bytes)
            && version.java_release() > self.release
        {
            let message = format!(
                "{name} has been compiled by a more recent version of the Java Runtime (class file \
                 version {}.{}), this version of the Java Runtime only recognizes class file \
                 versions up to {}.0",
                version.major,
                version.minor,
                self.release + 44
            );
            let cause = Cause::TooNew { class: name, site, needs_release: version.java_release() };
            return Err(Fault::new(Kind::UnsupportedClassVersion, cause, name.dotted(), message));
        }
        if let Ok(version) = Version::of(bytes)
            && version.uses_preview_features()
            && version.java_release() != self.release
        {
            let message = format!(
                "{name} (class file version {}.{}) was compiled with preview features, which only \
                 Java {} has",
                version.major,
                version.minor,
                version.java_release()
            );
            let cause = Cause::TooNew { class: name, site, needs_release: version.java_release() };
            return Err(Fault::new(Kind::UnsupportedClassVersion, cause, name.dotted(), message));
        }
        let file = ClassFile::parse(bytes).map_err(|why| unreadable(why.to_string()))?;
        if file.name != name {
            let message = format!("{name} (wrong name: {})", file.name);
            return Err(defect(Kind::NoClassDefFound, name, site, message));
        }
        Ok(file)
    }

    fn check_supertypes(&self, class: &Class<'w>) -> Linked<'w, ()> {
        let refuse = |kind, supertype: &Class<'w>, problem: &str| {
            let message = format!("class {} {problem} {}", class.dotted(), supertype.dotted());
            Err(Fault::mismatch(kind, supertype, supertype.dotted(), message))
        };
        let incompatible = Kind::IncompatibleClassChange;
        if let Some(interface) = class.interfaces.iter().find(|it| !it.is_interface()) {
            return refuse(incompatible, interface, "can not implement the class");
        }
        if let Some(superclass) = class.superclass {
            if superclass.is_interface() {
                return refuse(incompatible, superclass, "has as super class the interface");
            }
            if superclass.file.access.is_final() {
                return refuse(
                    self.final_violation(),
                    superclass,
                    "cannot inherit from final class",
                );
            }
        }
        for supertype in class.superclass.iter().chain(&class.interfaces) {
            if self.release >= 17 && !permits(supertype, class) {
                return refuse(incompatible, supertype, "cannot inherit from sealed class");
            }
            self.check_class_access(class, supertype)?;
        }
        Ok(())
    }

    fn check_final_methods(&self, class: &Class<'w>) -> Linked<'w, ()> {
        // No compiler lets a class override the final methods of `Object`, so most classes stop here.
        let Some(superclass) = class.superclass.filter(|it| it.superclass.is_some()) else {
            return Ok(());
        };
        for method in class.file.methods().filter(|method| method.is_virtual()) {
            let signature = Signature::new(method.name, method.descriptor);
            let mut inherited = superclass.lineage().filter_map(|it| it.declared(signature));
            if let Some(sealed) =
                inherited.find(|it| it.access().is_final() && it.is_overridable_from(class))
            {
                let target = sealed.describe();
                let message = format!("class {} overrides final method {target}", class.dotted());
                return Err(Fault::mismatch(self.final_violation(), sealed.class, target, message));
            }
        }
        Ok(())
    }

    fn final_violation(&self) -> Kind {
        if self.release >= 16 { Kind::IncompatibleClassChange } else { Kind::Verify }
    }
}

fn permits<'w>(supertype: &Class<'w>, class: &Class<'w>) -> bool {
    supertype.file.permitted_subclasses().is_none_or(|permitted| {
        // Each loader has its own unnamed module, and a sealed hierarchy stays within one module.
        supertype.site.loader == class.site.loader
            && (class.file.access.is_public() || class.shares_runtime_package(supertype))
            && permitted.contains(&class.file.name)
    })
}

fn defect(kind: Kind, class: Name<'_>, site: ClassSite, message: String) -> Box<Fault<'_>> {
    Fault::new(kind, Cause::Mismatch { class, site }, class.dotted(), message)
}
