//! The ways in which libraries test for an optional dependency before they use it.

use super::body::Body;
use super::words::{is_about_java_version, mentions};
use crate::classfile::{Attributes, ClassFile, Constant, Name, Op, Usage};
use crate::jvm::{Class, Declared, Jvm, Memo};
use crate::program::ClassSite;

/// How many static calls and flags may lie between a branch and the probe that decides it.
const DEEPEST_TEST: u8 = 3;
/// How many instructions may lie between a class's name and the call that looks it up.
const PROBE_ARGUMENTS: usize = 6;
const PROBE_WORDS: [&str; 7] =
    ["forname", "class", "present", "available", "exist", "load", "resolve"];
const FLAG_WORDS: [&str; 2] = ["available", "present"];

/// Whether a method probes. The depth is part of the key, so that no answer depends on which thread
/// asked first.
pub type KnownProbes<'w> = Memo<(Declared<'w>, u8), bool>;

pub struct PresenceTests<'a, 'w> {
    jvm: &'a Jvm<'w>,
    known: &'a KnownProbes<'w>,
}

impl<'a, 'w> PresenceTests<'a, 'w> {
    pub fn new(jvm: &'a Jvm<'w>, known: &'a KnownProbes<'w>) -> Self {
        Self { jvm, known }
    }

    /// Whether the instruction at `position` names a class that is absent, for a call such as
    /// `Class.forName` or `isPresent`. A probe that succeeds protects nothing.
    pub fn is_failing_probe(&self, class: &Class<'w>, body: &Body, position: usize) -> bool {
        self.probe_finds(class, body, position) == Some(false)
    }

    /// Whether the call at `position` is given the name of a class that is there.
    pub fn ends_succeeding_probe(&self, class: &Class<'w>, body: &Body, position: usize) -> bool {
        let mut arguments = (position.saturating_sub(PROBE_ARGUMENTS)..position).rev();
        arguments.find_map(|at| self.probe_finds(class, body, at)) == Some(true)
    }

    /// `None` if no probe starts at `position`.
    fn probe_finds(&self, class: &Class<'w>, body: &Body, position: usize) -> Option<bool> {
        let pool = &class.file.pool;
        let (first, following) = body.instructions[position..].split_first()?;
        let Op::Constant(index) = first.op else { return None };
        let Ok(Constant::String(text)) = pool.constant(index) else { return None };
        let looks_up = |op: &Op| {
            matches!(*op, Op::Member(_, index) if pool.member(index).is_ok_and(|callee| {
                callee.descriptor.0.starts_with(b"(Ljava/lang/String;")
                    && mentions(callee.name, &PROBE_WORDS)
            }))
        };
        let is_probe = is_class_name(text)
            && following.iter().take(PROBE_ARGUMENTS).any(|it| looks_up(&it.op));
        let locate = || self.jvm.locate(class.site.loader, &text.to_str().replace('.', "/"));
        is_probe.then(|| locate().is_some())
    }

    /// Whether a static field or method tells if a dependency or a Java version is there.
    pub fn is_test(&self, member: Declared<'w>) -> bool {
        self.is_test_within(member, DEEPEST_TEST)
    }

    fn is_test_within(&self, member: Declared<'w>, depth: u8) -> bool {
        let info = member.info();
        if is_about_java_version(info.name) {
            return true;
        }
        if member.class.is_jdk() || depth == 0 {
            return false;
        }
        if self.jvm.program.guesses_reflection() && self.is_set_by_succeeding_probes(member) {
            return false;
        }
        if (info.descriptor == "()Z" || info.descriptor == "Z") && mentions(info.name, &FLAG_WORDS)
        {
            return true;
        }
        let decider = if info.is_method() { Some(member) } else { member.class.initializer() };
        decider.is_some_and(|method| {
            self.known.get_or_compute((method, depth), || self.probes(method, depth - 1))
        })
    }

    /// As a flag `PRESENT = isPresent("a.B")` is, if that class is there. It then protects nothing.
    fn is_set_by_succeeding_probes(&self, flag: Declared<'w>) -> bool {
        let (class, info) = (flag.class, flag.info());
        let initializer = class.initializer().filter(|_| info.descriptor == "Z");
        let Some(Ok(Some(body))) = initializer.map(Body::of) else { return false };
        let mut found = Vec::new();
        for (position, instruction) in body.instructions.iter().enumerate() {
            match instruction.op {
                Op::Member(Usage::PutStatic, index) => {
                    if class.file.pool.member(index).is_ok_and(|it| it.name == info.name) {
                        return !found.is_empty() && !found.contains(&false);
                    }
                    found.clear();
                }
                // The flag depends on another one too.
                Op::Member(Usage::GetStatic, _) => found.push(false),
                _ => found.extend(self.probe_finds(class, &body, position)),
            }
        }
        false
    }

    fn probes(&self, method: Declared<'w>, depth: u8) -> bool {
        let Ok(Some(body)) = Body::of(method) else {
            return false;
        };
        let class = method.class;
        let consults_test = |op: &Op| {
            let Op::Member(usage, index) = *op else {
                return false;
            };
            let Ok(reference) = class.file.pool.member(index) else {
                return false;
            };
            usage.is_static()
                && is_verdict(reference.descriptor)
                && (self.jvm.resolve_class(class, reference.class))
                    .and_then(|named| self.jvm.resolve_member(class, usage, named, reference))
                    .is_ok_and(|member| self.is_test_within(member, depth))
        };
        body.catches_linkage_errors()
            || body.instructions.iter().enumerate().any(|(position, instruction)| {
                self.is_failing_probe(class, &body, position) || consults_test(&instruction.op)
            })
    }

    /// Whether Spring skips this class, or one that it is nested in, since a class is absent.
    pub fn is_conditional(&self, file: &ClassFile<'w>, site: ClassSite) -> bool {
        if self.lacks_wanted_class(file, file.attributes, site) {
            return true;
        }
        // Reading the outer class of every nested class would cost more than all else here.
        let name = file.name.0;
        name.contains(&b'$')
            && (self.jvm.is_own_code(site) || name.windows(6).any(|part| part == b"Config"))
            && (0..name.len()).filter(|&end| name[end] == b'$').any(|end| {
                let outer = self.jvm.load(site.loader, Name(&name[..end]));
                outer.is_ok_and(|it| self.lacks_wanted_class(&it.file, it.file.attributes, site))
            })
    }

    /// Whether a `@ConditionalOnClass` of the class, or of one of its members, fails.
    pub fn lacks_wanted_class(
        &self,
        file: &ClassFile<'w>,
        attributes: Attributes<'w>,
        site: ClassSite,
    ) -> bool {
        let annotations = file.annotations_with_values(attributes).unwrap_or_default();
        let conditions = annotations.iter().filter(|it| it.is_named("ConditionalOnClass"));
        let mut wanted = conditions.flat_map(|it| it.texts(&["value", "name"]));
        wanted.any(|class| self.jvm.locate(site.loader, &class.replace('.', "/")).is_none())
    }
}

/// Whether a field or method of this type can hold the outcome of a test.
fn is_verdict(descriptor: Name<'_>) -> bool {
    let endings: [&[u8]; 4] = [b"Z", b"I", b"/Class;", b"/Throwable;"];
    endings.iter().any(|ending| descriptor.0.ends_with(ending))
}

/// `com.acme.Thing`, as opposed to prose or a property's key.
pub fn is_class_name(text: Name<'_>) -> bool {
    let mut parts = text.0.rsplit(|&byte| byte == b'.');
    parts.next().and_then(<[u8]>::first).is_some_and(u8::is_ascii_uppercase)
        && parts.next().is_some()
        && text.0.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._$".contains(byte))
}
