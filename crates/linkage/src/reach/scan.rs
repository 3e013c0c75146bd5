//! What one node of the call graph leads to. Scans change nothing, so they run in parallel.

use rustc_hash::FxHashMap;

use super::graph::{Break, Node};
use super::guard::Guard;
use super::optional::{KnownProbes, PresenceTests};
use crate::classfile::Name;
use crate::jvm::{Changes, Class, Declared, Fault, Jvm, Linked, Memo};
use crate::program::{Root, RootKind};

#[derive(Default)]
pub struct Effects<'w> {
    pub leads_to: Vec<(Node<'w>, Guard)>,
    pub breaks: Vec<Break<'w>>,
}

impl<'w> Effects<'w> {
    /// Records a step, unless it goes into the JDK, whose code is taken to link.
    pub fn reach(&mut self, node: Node<'w>, guard: Guard) {
        match node {
            Node::Init(class) | Node::Instance(class) if class.is_jdk() => {}
            Node::Method(method) if method.class.is_jdk() => {}
            // Drop nearby duplicates here, since merging runs on a single thread.
            _ if self.leads_to.iter().rev().take(16).any(|&step| step == (node, guard)) => {}
            _ => self.leads_to.push((node, guard)),
        }
    }

    /// The value, or `None` with the fault recorded.
    pub fn linked<T>(&mut self, result: Linked<'w, T>, guard: Guard) -> Option<T> {
        result.map_err(|fault| self.breaks.push(Break { fault, guard, culprit: None })).ok()
    }

    fn blame(&mut self, culprit: Declared<'w>, fault: Box<Fault<'w>>, guard: Guard) {
        self.breaks.push(Break { fault, guard, culprit: Some(culprit) });
    }
}

/// Whether a container such as Guice calls the method of an object that it is given.
fn is_injected(method: Declared<'_>) -> bool {
    let annotations = method.class.file.annotations(method.info().attributes).unwrap_or_default();
    let endings: [&[u8]; 3] = [b"/Provides;", b"/Inject;", b"/PostConstruct;"];
    annotations.iter().any(|it| endings.iter().any(|ending| it.0.ends_with(ending)))
}

/// What scans have found out about optional dependencies.
#[derive(Default)]
pub struct Conditions<'w> {
    probes: KnownProbes<'w>,
    /// Whether Spring skips a class when a dependency is absent.
    conditionals: Memo<&'w Class<'w>, bool>,
}

impl Conditions<'_> {
    pub fn forget(&self, changes: &Changes) {
        self.probes.forget(changes);
        self.conditionals.forget(changes);
    }
}

pub struct Scanner<'a, 'w> {
    pub jvm: &'a Jvm<'w>,
    conditions: &'a Conditions<'w>,
    pub presence: PresenceTests<'a, 'w>,
    /// The positions of provider roots, by the name of their interface.
    providers: FxHashMap<Name<'w>, Vec<u32>>,
}

impl<'a, 'w> Scanner<'a, 'w> {
    pub fn new(jvm: &'a Jvm<'w>, conditions: &'a Conditions<'w>) -> Self {
        let mut providers = FxHashMap::<_, Vec<_>>::default();
        for (position, root) in (0..).zip(jvm.roots) {
            if let RootKind::ServiceProvider { interface } = &root.kind {
                providers.entry(interface.as_str().into()).or_default().push(position);
            }
        }
        Self { jvm, conditions, presence: PresenceTests::new(jvm, &conditions.probes), providers }
    }

    /// Of any node but a method, whose code `method::scan` walks.
    pub fn scan(&self, node: Node<'w>) -> Effects<'w> {
        let mut effects = Effects::default();
        if matches!(node, Node::Root(_) | Node::Service(_)) {
            self.jvm.keep_to_this_program();
        }
        match node {
            Node::Root(position) => self.start(&self.jvm.roots[position as usize], &mut effects),
            Node::Init(class) => self.initialize(class, &mut effects),
            Node::Instance(class) => self.instantiate(class, &mut effects),
            Node::Service(interface) => self.provide(interface, &mut effects),
            Node::Method(_)
            | Node::Lambda(..)
            | Node::VirtualCall(..)
            | Node::NativeLibrary(..) => {}
        }
        effects
    }

    pub fn class_guard(&self, class: &'w Class<'w>) -> Guard {
        let is_conditional = || self.presence.is_conditional(&class.file, class.site);
        if self.conditions.conditionals.get_or_compute(class, is_conditional) {
            Guard::OPTIONAL
        } else {
            Guard::NONE
        }
    }

    fn start(&self, root: &'w Root, effects: &mut Effects<'w>) {
        let doubt = match root.kind {
            RootKind::Reflective => Guard::UNCERTAIN,
            RootKind::Configuration { .. } | RootKind::Bean { .. } => {
                Guard::UNCERTAIN | Guard::GUESSED
            }
            _ => Guard::NONE,
        };
        let class = match self.jvm.load(root.loader, root.class.as_str().into()) {
            Ok(class) if root.kind == RootKind::OwnClass && class.site.loader != root.loader => {
                return;
            }
            Ok(class) => class,
            Err(fault) => {
                let is_conditional = fault.unloadable.last().is_some_and(|&(name, site)| {
                    let file = self.jvm.read(name, site);
                    file.is_ok_and(|file| self.presence.is_conditional(&file, site))
                });
                let guard = if is_conditional { Guard::OPTIONAL | doubt } else { doubt };
                effects.breaks.push(Break { fault, guard, culprit: None });
                return;
            }
        };
        effects.reach(Node::Init(class), doubt);
        if class.is_concrete() && root.kind != RootKind::Main {
            effects.reach(Node::Instance(class), doubt);
        }
        let inherits = matches!(root.kind, RootKind::Main | RootKind::Bean { .. });
        let owners = class.lineage().take(if inherits { usize::MAX } else { 1 });
        for method in owners.flat_map(Class::methods) {
            let info = method.info();
            let is_constructor = info.name == "<init>" && info.descriptor == "()V";
            let is_entry = match &root.kind {
                RootKind::Main => info.name == "main",
                RootKind::OwnClass | RootKind::Reflective => true,
                RootKind::Configuration { skipped } => {
                    !info.access.is_private() && skipped.iter().all(|it| info.name != it.as_str())
                }
                RootKind::Bean { called } => {
                    let is_inherited_constructor = info.name == "<init>" && method.class != class;
                    !is_inherited_constructor && called.iter().any(|it| info.name == it.as_str())
                }
                RootKind::Activator | RootKind::Web | RootKind::ServiceProvider { .. } => {
                    is_constructor
                }
            };
            if is_entry {
                effects.reach(Node::Method(method), doubt);
            }
        }
        if matches!(root.kind, RootKind::Activator | RootKind::Web) && class.is_concrete() {
            // The container or the server calls it through an interface, in code that is not walked.
            for interface in class.ancestors().iter().filter(|it| it.is_interface() && !it.is_jdk())
            {
                for method in interface.methods().filter(|it| it.is_virtual()) {
                    if let Some(selected) =
                        effects.linked(self.jvm.select(interface, method, class), Guard::NONE)
                    {
                        effects.reach(Node::Method(selected), Guard::NONE);
                    }
                }
            }
        }
    }

    fn initialize(&self, class: &'w Class<'w>, effects: &mut Effects<'w>) {
        let guard = self.class_guard(class);
        let has_defaults = |interface: &&&'w Class<'w>| {
            interface.methods().any(|it| it.is_virtual() && !it.access().is_abstract())
        };
        for supertype in class.superclass.iter().chain(class.interfaces.iter().filter(has_defaults))
        {
            effects.reach(Node::Init(supertype), guard);
        }
        if let Some(initializer) = class.initializer() {
            effects.reach(Node::Method(initializer), guard);
        }
        // The verifier loads the catch types of every method, whether or not the method runs.
        for method in class.methods() {
            let handlers =
                class.file.code(&method.info()).into_iter().flatten().flat_map(|it| it.handlers());
            for caught in handlers.filter_map(|it| class.file.pool.class(it.catch_type?).ok()) {
                if let Err(fault) = self.jvm.load(class.site.loader, caught) {
                    effects.blame(method, fault, guard);
                }
            }
        }
        for (method, fault) in self.jvm.override_violations(class) {
            effects.blame(method, fault, guard);
        }
    }

    /// The JDK may call any method that it declares, so overrides of those count as called.
    fn instantiate(&self, class: &'w Class<'w>, effects: &mut Effects<'w>) {
        effects.reach(Node::Init(class), Guard::NONE);
        let owners =
            class.lineage().filter(|it| !it.is_jdk() && self.jvm.program.guesses_reflection());
        for method in owners.flat_map(Class::methods).filter(|it| is_injected(*it)) {
            effects.reach(Node::Method(method), Guard::UNCERTAIN | Guard::GUESSED);
        }
        for supertype in class.ancestors().iter().filter(|it| it.is_jdk()) {
            for method in supertype.methods() {
                if method.is_virtual()
                    && !method.access().is_final()
                    && let Ok(selected) = self.jvm.select(supertype, method, class)
                {
                    effects.reach(Node::Method(selected), Guard::UNCERTAIN);
                }
            }
        }
    }

    /// The providers of any copy of an interface, each with its position among the roots.
    pub fn providers_of(&self, interface: Name<'w>) -> impl Iterator<Item = (u32, &'w Root)> {
        let positions = self.providers.get(&interface).into_iter().flatten();
        positions.map(|&position| (position, &self.jvm.roots[position as usize]))
    }

    fn provide(&self, interface: &'w Class<'w>, effects: &mut Effects<'w>) {
        for (position, root) in self.providers_of(interface.file.name) {
            if self.jvm.load(root.loader, interface.file.name).is_ok_and(|seen| seen == interface) {
                effects.reach(Node::Root(position), Guard::UNCERTAIN);
            }
        }
    }

    /// Where a virtual call lands on one kind of instance. `None` if that adds no code to walk.
    pub fn dispatch(&self, call: Node<'w>, instance: Node<'w>) -> Option<Linked<'w, Declared<'w>>> {
        let Node::VirtualCall(named, resolved) = call else {
            return None;
        };
        let selected = match instance {
            Node::Instance(class) => self.jvm.select(named, resolved, class),
            // The lambda's body was reached where the lambda was made.
            Node::Lambda(_, implemented, _) if implemented.covers(resolved) => return None,
            Node::Lambda(interface, _, maker) => {
                self.jvm.select(named, resolved, interface).map_err(|mut fault| {
                    fault.parties.push(maker);
                    fault
                })
            }
            _ => return None,
        };
        Some(selected).filter(|it| !it.as_ref().is_ok_and(|method| method.class.is_jdk()))
    }
}
