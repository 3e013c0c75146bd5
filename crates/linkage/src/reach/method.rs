//! Links every reference in one method's code.

use super::body::{Body, Bypass};
use super::graph::{Implemented, Node};
use super::guard::Guard;
use super::optional::is_class_name;
use super::scan::{Effects, Scanner};
use crate::classfile::{Constant, Instruction, Lambda, Malformed, MemberRef, Name, Op, Usage};
use crate::finding::Kind;
use crate::jvm::{Class, Declared, Fault, Origin, Signature};

/// The guard of each instruction that links something or branches, by offset.
pub struct Guards(Vec<(u32, Guard)>);

impl Guards {
    /// An instruction that is not listed has the guard of the next one that is.
    pub fn at(&self, offset: u32) -> Guard {
        let position = self.0.partition_point(|&(listed, _)| listed < offset);
        self.0.get(position).map_or(Guard::NONE, |&(_, guard)| guard)
    }
}

pub fn scan<'w>(scanner: &Scanner<'_, 'w>, method: Declared<'w>) -> Effects<'w> {
    let mut effects = Effects::default();
    walk(scanner, method, &mut effects, &mut |_, _| {});
    effects
}

/// Walks a method again, for a search that runs on the finished graph.
pub fn guards<'w>(scanner: &Scanner<'_, 'w>, method: Declared<'w>) -> Guards {
    let mut guards = Vec::new();
    walk(scanner, method, &mut Effects::default(), &mut |offset, guard| {
        guards.push((offset, guard))
    });
    Guards(guards)
}

fn walk<'w>(
    scanner: &Scanner<'_, 'w>,
    method: Declared<'w>,
    effects: &mut Effects<'w>,
    note_guard: &mut impl FnMut(u32, Guard),
) {
    let class = method.class;
    let mut base = scanner.class_guard(class);
    if scanner.presence.lacks_wanted_class(&class.file, method.info().attributes, class.site) {
        base |= Guard::OPTIONAL;
    }
    if method.access().is_static() {
        effects.reach(Node::Init(class), Guard::NONE);
    }
    let mut walk = Walk { scanner, class, effects, guard: base, deferred: Guard::NONE };
    if let Err(why) = walk.body(method, base, note_guard) {
        let message = format!("{}: {why}", class.file.name);
        let fault = Fault::mismatch(Kind::ClassFormat, class, class.dotted(), message);
        effects.linked::<()>(Err(fault), base);
    }
}

struct Walk<'a, 'w> {
    scanner: &'a Scanner<'a, 'w>,
    class: &'w Class<'w>,
    effects: &'a mut Effects<'w>,
    /// The guard of the current instruction.
    guard: Guard,
    /// What is added for the code that the instruction leads to, but not for its own linking.
    deferred: Guard,
}

impl<'w> Walk<'_, 'w> {
    fn body(
        &mut self,
        method: Declared<'w>,
        base: Guard,
        note_guard: &mut impl FnMut(u32, Guard),
    ) -> Result<(), Malformed> {
        let Some(body) = Body::of(method)? else {
            return Ok(());
        };
        let presence = &self.scanner.presence;
        let guesses = self.scanner.jvm.program.guesses_reflection();
        let mut bypass = Bypass::default();
        // Set by the first presence test. Code before this offset depends on the test, and so
        // does all later code that can be bypassed.
        let mut tested_until = None;
        for (position, instruction) in body.instructions.iter().enumerate() {
            let (offset, op) = (instruction.offset, &instruction.op);
            if *op == Op::Other {
                continue;
            }
            self.guard = base | body.caught_at(offset, guesses);
            if bypass.covers(offset) || matches!(op, Op::TypeTest(_)) {
                self.guard |= self.uncertain_in_library();
            }
            if tested_until.is_some_and(|until| offset < until || bypass.covers(offset)) {
                self.guard |= Guard::OPTIONAL;
            }
            note_guard(offset, self.guard);
            if let Some(library) = self.library_loaded_by(&body.instructions[..=position])
                && !bypass.covers(offset)
                && body.recovery_after(offset).is_none()
            {
                self.reach(Node::NativeLibrary(library, self.class));
            }
            bypass.pass(op);

            if let Some(member) = self.instruction(op)?
                && member.access().is_static()
                && let Some(sides) = branch_on_result(&body.instructions[position + 1..])
                && presence.is_test(member)
            {
                let throws_otherwise = sides.iter().any(|&side| !body.can_return(side));
                // A lookup that must succeed, and does, is no guard for the code after it.
                if !(throws_otherwise
                    && presence.ends_succeeding_probe(self.class, &body, position))
                {
                    let until = if throws_otherwise { u32::MAX } else { 0 };
                    tested_until = tested_until.max(Some(until));
                }
            } else if presence.is_failing_probe(self.class, &body, position) {
                let until = body.recovery_after(offset).unwrap_or(u32::MAX);
                tested_until = tested_until.max(Some(until));
            }
        }
        Ok(())
    }

    /// The name, if the code ends in `System.loadLibrary("name")`.
    fn library_loaded_by(&self, code: &[Instruction]) -> Option<Name<'w>> {
        let [.., argument, call] = code else { return None };
        let (&Op::Constant(argument), &Op::Member(Usage::InvokeStatic, call)) =
            (&argument.op, &call.op)
        else {
            return None;
        };
        let pool = &self.class.file.pool;
        let Constant::String(library) = pool.constant(argument).ok()? else { return None };
        let call = pool.member(call).ok()?;
        (call.class == "java/lang/System" && call.name == "loadLibrary").then_some(library)
    }

    /// All of the app's own code is meant to run. A library has features that this app never uses.
    fn uncertain_in_library(&self) -> Guard {
        if self.class.origin == Origin::OwnCode { Guard::NONE } else { Guard::UNCERTAIN }
    }

    /// Returns the member that the instruction uses, if it links.
    fn instruction(&mut self, op: &Op) -> Result<Option<Declared<'w>>, Malformed> {
        let pool = &self.class.file.pool;
        match *op {
            Op::Member(usage, index) => return Ok(self.member(usage, pool.member(index)?)),
            Op::New(index) => {
                if let Some(class) = self.class_or_array(pool.class(index)?) {
                    self.allocate(class);
                }
            }
            Op::NewArray(index) | Op::TypeTest(index) => {
                self.class_or_array(pool.class(index)?);
            }
            Op::Constant(index) => self.constant(pool.constant(index)?)?,
            _ => {}
        }
        Ok(None)
    }

    fn reach(&mut self, node: Node<'w>) {
        self.effects.reach(node, self.guard | self.deferred);
    }

    /// Of an array, only the element class is resolved, and nothing is returned.
    fn class_or_array(&mut self, name: Name<'w>) -> Option<&'w Class<'w>> {
        if name.0.starts_with(b"[") {
            self.descriptor(name);
            return None;
        }
        let jvm = self.scanner.jvm;
        let class = self.effects.linked(jvm.resolve_class(self.class, name), self.guard)?;
        // JDBC code names only the manager, and the JDK loads the drivers.
        let service = if name == "java/sql/DriverManager" {
            jvm.load(class.site.loader, "java/sql/Driver".into()).unwrap_or(class)
        } else {
            class
        };
        if service.is_service {
            self.reach(Node::Service(service));
        }
        Some(class)
    }

    fn descriptor(&mut self, descriptor: Name<'w>) {
        for name in descriptor.mentioned_classes().filter(|name| !name.0.starts_with(b"[")) {
            self.class_or_array(name);
        }
    }

    fn allocate(&mut self, class: &'w Class<'w>) {
        if self.effects.linked(self.scanner.jvm.check_instantiable(class), self.guard).is_some() {
            self.reach(Node::Instance(class));
        }
    }

    fn member(&mut self, usage: Usage, reference: MemberRef<'w>) -> Option<Declared<'w>> {
        let jvm = self.scanner.jvm;
        let named = self.class_or_array(reference.class)?;
        let resolved = jvm.resolve_member(self.class, usage, named, reference);
        let member = self.effects.linked(resolved, self.guard)?;
        match usage {
            Usage::GetField | Usage::PutField => {}
            Usage::GetStatic | Usage::PutStatic if member.class == self.class => {}
            Usage::GetStatic | Usage::PutStatic => self.reach(Node::Init(member.class)),
            Usage::InvokeStatic => self.reach(Node::Method(member)),
            Usage::Construct => {
                self.allocate(named);
                self.reach(Node::Method(member));
            }
            Usage::InvokeSpecial => {
                let selected = jvm.select_special(self.class, named, member);
                let selected = self.effects.linked(selected, self.guard)?;
                self.reach(Node::Method(selected));
            }
            Usage::InvokeVirtual | Usage::InvokeInterface => self.virtual_call(named, member),
        }
        Some(member)
    }

    fn virtual_call(&mut self, named: &'w Class<'w>, method: Declared<'w>) {
        // A framework may have made the object that the app was handed.
        if self.class.origin == Origin::OwnCode && named.is_concrete() && named != self.class {
            self.effects.reach(Node::Instance(named), self.guard | Guard::UNCERTAIN);
        }
        let access = method.access();
        if access.is_private() || access.is_final() {
            self.reach(Node::Method(method));
        } else if !named.is_jdk() || access.is_abstract() {
            // Overrides of JDK methods are reached anyway; only a missing one needs reporting.
            self.reach(Node::VirtualCall(named, method));
        }
    }

    fn constant(&mut self, constant: Constant<'w>) -> Result<(), Malformed> {
        let Constant::Dynamic { bootstrap, descriptor, .. } = constant else {
            self.static_constant(constant);
            return Ok(());
        };
        let file = &self.class.file;
        let bootstrap = file.bootstrap(bootstrap)?;
        let factory = file.pool.constant(bootstrap.method)?;
        self.static_constant(factory);
        self.descriptor(descriptor);
        for &argument in &bootstrap.arguments {
            self.static_constant(file.pool.constant(argument)?);
        }
        if let Some(lambda) = file.lambda(constant)? {
            self.lambda(&lambda);
        }
        Ok(())
    }

    fn lambda(&mut self, lambda: &Lambda<'w>) {
        let jvm = self.scanner.jvm;
        let interface = jvm.resolve_class(self.class, lambda.interface).ok();
        let Some(interface) = interface.filter(|it| it.is_interface() && !it.is_jdk()) else {
            return;
        };
        let signature = Signature::new(lambda.method, lambda.erased);
        // The lambda's class is defined in the loader of the code that makes it.
        for supertype in std::iter::once(&interface).chain(interface.ancestors()) {
            if let Some(method) = supertype.declared(signature) {
                self.effects.linked(jvm.check_constraints(self.class, method), self.guard);
            }
        }
        let implemented = if lambda.has_bridges {
            Implemented::Name(Signature::new(lambda.method, Name::default()))
        } else {
            Implemented::Signature(signature)
        };
        self.reach(Node::Lambda(interface, implemented, self.class.site));
    }

    /// Factories and registries make a class that they are given, mostly with no arguments.
    fn guess_made(&mut self, class: &'w Class<'w>) {
        if !self.scanner.jvm.program.guesses_reflection()
            || !class.is_concrete()
            || class == self.class
        {
            return;
        }
        let mut guess = self.guard | Guard::UNCERTAIN | Guard::GUESSED;
        // A method that names a class and catches all around it expects that class to be broken.
        if self.guard.overlaps(Guard::CATCH_ALL) {
            guess |= Guard::LINKAGE;
        }
        let constructors = Vec::from_iter(class.methods().filter(|it| it.info().name == "<init>"));
        let plain = constructors.iter().filter(|it| it.info().descriptor == "()V");
        for &constructor in plain.chain(constructors.first().filter(|_| constructors.len() == 1)) {
            self.effects.reach(Node::Instance(class), guess);
            self.effects.reach(Node::Method(constructor), guess);
        }
    }

    fn static_constant(&mut self, constant: Constant<'w>) {
        match constant {
            Constant::Number => {}
            Constant::String(text) => {
                let jvm = self.scanner.jvm;
                if jvm.program.guesses_reflection() && is_class_name(text) {
                    let named = jvm.load_by_dotted_name(self.class.site.loader, text);
                    named.into_iter().for_each(|class| self.guess_made(class));
                }
            }
            Constant::Class(name) => {
                let named = self.class_or_array(name);
                named.into_iter().for_each(|class| self.guess_made(class));
            }
            Constant::MethodType(descriptor) | Constant::Dynamic { descriptor, .. } => {
                self.descriptor(descriptor);
            }
            Constant::MethodHandle(usage, reference) => {
                // The handle is resolved here and now, but it may never be invoked.
                self.deferred = self.uncertain_in_library();
                let earlier_breaks = self.effects.breaks.len();
                if self.member(usage, reference).is_some_and(|member| !member.class.is_jdk()) {
                    self.descriptor(reference.descriptor);
                }
                for found in &mut self.effects.breaks[earlier_breaks..] {
                    if found.fault.kind == Kind::LoaderConstraint {
                        found.fault.kind = Kind::HandleConstraint;
                    }
                }
                self.deferred = Guard::NONE;
            }
        }
    }
}

/// Where the two sides start, if the value just produced is tested, alone or against a number.
fn branch_on_result(following: &[Instruction]) -> Option<[u32; 2]> {
    let skipped = usize::from(following.first()?.op == Op::Other);
    match following.get(skipped..)? {
        [Instruction { op: Op::Branch(target), .. }, next, ..] => Some([next.offset, *target]),
        _ => None,
    }
}
