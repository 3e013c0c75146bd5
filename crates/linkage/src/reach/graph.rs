//! The call graph, with the guard of every edge and the faults found on the way.

pub use super::edges::NodeId;
use super::edges::{Edge, Edges};
use super::guard::Guard;
use crate::classfile::Name;
use crate::jvm::{Class, Declared, Fault, Signature};
use crate::program::ClassSite;

/// Something that may happen at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node<'w> {
    /// The root at this position is started.
    Root(u32),
    /// The class is linked and initialised.
    Init(&'w Class<'w>),
    Instance(&'w Class<'w>),
    /// A lambda implements this interface, and belongs to the jar whose code makes it.
    Lambda(&'w Class<'w>, Implemented, ClassSite),
    /// The interface of some service providers is used.
    Service(&'w Class<'w>),
    /// The class loads the native library of this name.
    NativeLibrary(Name<'w>, &'w Class<'w>),
    Method(Declared<'w>),
    /// A method is called on some instance of this type.
    VirtualCall(&'w Class<'w>, Declared<'w>),
}

/// Which methods of its interface a lambda implements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Implemented {
    Signature(Signature),
    /// With bridges, so under any descriptor. The signature has an empty one.
    Name(Signature),
}

impl Implemented {
    pub fn covers(self, method: Declared<'_>) -> bool {
        match self {
            Self::Signature(signature) => signature == method.signature(),
            Self::Name(name) => name == Signature::new(method.info().name, Name::default()),
        }
    }
}

impl<'w> Node<'w> {
    /// The class whose file a scan of this node reads.
    pub fn home(self) -> Option<&'w Class<'w>> {
        match self {
            Self::Init(class) | Self::Instance(class) => Some(class),
            Self::Method(method) => Some(method.class),
            _ => None,
        }
    }
}

/// A fault in the code of one node.
#[derive(Clone)]
pub struct Break<'w> {
    pub fault: Box<Fault<'w>>,
    pub guard: Guard,
    /// The method at fault when it is the linking of a class that fails.
    pub culprit: Option<Declared<'w>>,
}

pub struct PlacedBreak<'w> {
    pub node: NodeId,
    /// As in an edge.
    pub partner: NodeId,
    pub found: Break<'w>,
}

pub struct Graph<'w> {
    pub nodes: Vec<Node<'w>>,
    /// By node. A search asks only this of each, and finds it in the processor's cache.
    pub is_method: Vec<bool>,
    pub edges: Edges,
    pub breaks: Vec<PlacedBreak<'w>>,
    /// The nodes that run with nothing leading to them.
    pub seeds: Vec<NodeId>,
}

impl<'w> Graph<'w> {
    pub fn with_capacity(nodes: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(nodes),
            is_method: Vec::with_capacity(nodes),
            edges: Edges::with_capacity(nodes),
            breaks: Vec::new(),
            seeds: Vec::new(),
        }
    }

    pub fn add(&mut self, node: Node<'w>) -> NodeId {
        self.nodes.push(node);
        self.is_method.push(matches!(node, Node::Method(_)));
        self.edges.add_node();
        (self.nodes.len() - 1) as NodeId
    }

    /// Each node with its id and its edges.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, Node<'w>, &[Edge])> {
        (0..).zip(&self.nodes).map(|(id, &node)| (id, node, self.edges.of(id)))
    }

    pub fn node(&self, id: NodeId) -> Node<'w> {
        self.nodes[id as usize]
    }

    pub fn method_count(&self) -> usize {
        self.is_method.iter().filter(|&&it| it).count()
    }
}
