//! Writes a fault and the way to it as plain data.

use crate::finding::{Finding, FixInputs, Frame, Place, Reason, Severity, View};
use crate::jvm::{Cause, Declared, Fault, Jvm};
use crate::program::{ClassSite, LoaderKind, Root, RootKind};
use crate::reach::{Graph, Node, NodeId, Paths, PlacedBreak};

/// A root, and the methods from it to a break.
pub struct Trace<'w> {
    root: &'w Root,
    root_site: Option<ClassSite>,
    methods: Vec<Declared<'w>>,
    /// The break is in the receiver of a call, so any caller would meet it.
    is_receivers_fault: bool,
}

impl<'w> Trace<'w> {
    pub fn new(
        jvm: &Jvm<'w>,
        graph: &Graph<'w>,
        paths: &Paths,
        placed: &PlacedBreak<'w>,
    ) -> Option<Self> {
        let mut trace = Self::to(jvm, graph, paths, placed.node)?;
        trace.methods.extend(placed.found.culprit);
        trace.methods.dedup();
        Some(Self { is_receivers_fault: placed.node != placed.partner, ..trace })
    }

    pub fn to(jvm: &Jvm<'w>, graph: &Graph<'w>, paths: &Paths, node: NodeId) -> Option<Self> {
        let mut methods = Vec::new();
        let root = paths.back_from(node).find_map(|id| match graph.node(id) {
            Node::Root(position) => Some(&jvm.roots[position as usize]),
            Node::Method(method) => {
                methods.push(method);
                None
            }
            _ => None,
        })?;
        methods.dedup();
        methods.reverse();
        let root_site = jvm.program.locate(root.loader, &root.class);
        Some(Self { root, root_site, methods, is_receivers_fault: false })
    }

    pub fn caller_site(&self) -> Option<ClassSite> {
        self.methods.last().map(|method| method.class.site).or(self.root_site)
    }

    /// The length of its [`route`].
    pub fn frames(&self) -> usize {
        self.methods.len().max(1)
    }

    /// The last method, or else the root.
    fn caller(&self, jvm: &Jvm<'w>) -> Frame {
        match self.methods.last() {
            Some(&method) => frame(jvm, method),
            None => Frame {
                class: self.root.class.replace('/', "."),
                method: None,
                place: self.root_site.map(|site| place(jvm, site)),
            },
        }
    }
}

/// Why the first frame runs, and at least one frame.
pub fn route<'w>(jvm: &Jvm<'w>, trace: &Trace<'w>) -> (RootKind, Vec<Frame>) {
    let mut path: Vec<_> = trace.methods.iter().map(|&method| frame(jvm, method)).collect();
    if path.is_empty() {
        path.push(trace.caller(jvm));
    }
    (trace.root.kind.clone(), path)
}

/// A rated break. Many share a key, so only the one that speaks for them is written out.
pub struct RatedBreak<'a, 'w> {
    pub fault: &'a Fault<'w>,
    pub trace: Trace<'w>,
    pub reason: Reason,
    pub key: String,
    pub is_certain: bool,
    pub doubt: u16,
}

impl<'a, 'w> RatedBreak<'a, 'w> {
    pub fn new(jvm: &Jvm<'w>, fault: &'a Fault<'w>, trace: Trace<'w>, reason: Reason) -> Self {
        Self { key: key(jvm, fault, &trace), fault, trace, reason, is_certain: false, doubt: 0 }
    }

    pub fn severity(&self) -> Severity {
        self.reason.severity()
    }

    pub fn into_finding(self, jvm: &Jvm<'w>) -> Finding {
        let Self { fault, trace, reason, key, is_certain, doubt } = self;
        let (root, path) = route(jvm, &trace);
        Finding {
            kind: fault.kind,
            severity: reason.severity(),
            is_certain,
            doubt,
            reason,
            key,
            caller: trace.caller(jvm),
            root,
            path,
            target: fault.target.clone(),
            message: fault.message.clone(),
            facts: facts(jvm, fault.cause),
            parties: parties(jvm, fault, &trace),
        }
    }
}

fn parties<'w>(jvm: &Jvm<'w>, fault: &Fault<'w>, trace: &Trace<'w>) -> Vec<ClassSite> {
    let receiver = fault.parties.last().copied().filter(|_| trace.is_receivers_fault);
    let unloadable = fault.unloadable.first().map(|&(_, site)| site);
    let mut sites = Vec::from_iter(unloadable.or(receiver).or(trace.caller_site()));
    sites.extend(&fault.parties);
    // A member may have been inherited from a class of yet another jar.
    if let Cause::Mismatch { class, site } = fault.cause
        && let Ok(class) = jvm.load(site.loader, class)
    {
        sites.extend(class.ancestors().iter().map(|it| it.site));
    }
    let mut parties = Vec::new();
    for site in sites {
        if jvm.program.loader_kind(site.loader) != LoaderKind::Jdk && !parties.contains(&site) {
            parties.push(site);
        }
    }
    parties
}

fn key<'w>(jvm: &Jvm<'w>, fault: &Fault<'w>, trace: &Trace<'w>) -> String {
    let (code, target) = (fault.kind.code(), &fault.target);
    let key = match fault.cause {
        // One compiler run made all the classes of a package, and one finding says so.
        Cause::TooNew { class, site, .. } => {
            format!(
                "{code} {}.* in {}",
                class.package().dotted(),
                jvm.program.loader_name(site.loader)
            )
        }
        // The key leaves out the caller, since unrelated edits change which one is nearest.
        _ if trace.is_receivers_fault => {
            format!("{code} {target}")
        }
        _ => {
            let loader = trace.caller_site().map_or(trace.root.loader, |site| site.loader);
            let caller = trace.caller(jvm);
            format!("{code} {target} from {caller} in {}", jvm.program.loader_name(loader))
        }
    };
    without_serial_numbers(&key)
}

/// Compilers number lambdas and anonymous classes, so `lambda$run$3` changes with unrelated code.
fn without_serial_numbers(key: &str) -> String {
    let mut parts = key.split('$');
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
    std::iter::once(first).chain(rest).collect::<Vec<_>>().join("$").replace(char::is_control, "?")
}

pub fn frame<'w>(jvm: &Jvm<'w>, method: Declared<'w>) -> Frame {
    let info = method.info();
    let mut parameters = info.descriptor.java_types();
    parameters.pop();
    Frame {
        class: method.class.dotted(),
        method: Some(format!("{}({})", info.name, parameters.join(", "))),
        place: Some(place(jvm, method.class.site)),
    }
}

fn place(jvm: &Jvm<'_>, site: ClassSite) -> Place {
    Place {
        site,
        loader: jvm.program.loader_name(site.loader),
        jar: jvm.program.jar_name(site.jar),
    }
}

fn facts<'w>(jvm: &Jvm<'w>, cause: Cause<'w>) -> FixInputs {
    let view = |(from, site)| View { from, sees: place(jvm, site) };
    match cause {
        Cause::Missing { class, asked } => {
            let holders = jvm.program.holders(&class.to_str());
            let holders = holders.into_iter().map(|site| place(jvm, site)).collect();
            FixInputs::MissingClass { class: class.dotted(), asked, holders }
        }
        Cause::Constraint { class, user, owner } => FixInputs::LoaderConstraint {
            class: class.dotted(),
            user: view(user),
            owner: view(owner),
        },
        Cause::Supertype { class, subtype, user, owner } => FixInputs::SplitSupertype {
            class: class.dotted(),
            subtype: subtype.dotted(),
            user: view(user),
            owner: view(owner),
        },
        Cause::Service { class, provider, user, owner, .. } => FixInputs::SplitService {
            class: class.dotted(),
            provider: provider.dotted(),
            user: view(user),
            owner: view(owner),
        },
        Cause::TooNew { class, site, needs_release } => {
            FixInputs::TooNew { class: class.dotted(), place: place(jvm, site), needs_release }
        }
        Cause::JdkInternal { package } => FixInputs::JdkInternal { package: package.dotted() },
        Cause::Mismatch { class, site } => {
            FixInputs::Mismatch { class: class.dotted(), place: place(jvm, site) }
        }
    }
}
