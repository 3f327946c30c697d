//! The discrimination tree of `ttt`: each inner node holds a suffix, and its answer leads on.

use gi_core::{State, Symbol};

use super::spanning::Edge;

/// The index of a node. The root holds the empty suffix.
pub(super) type NodeId = usize;

pub(super) const ROOT: NodeId = 0;

#[derive(Default)]
pub(super) struct Node {
    pub parent: NodeId,
    depth: usize,
    /// For an inner node: where a rejection and an acceptance lead.
    pub children: Option<[NodeId; 2]>,
    pub suffix: Vec<Symbol>,
    /// For a leaf: the states that no suffix of the tree tells apart, which TTT calls a block.
    pub states: Vec<State>,
    /// For a leaf: the edges that lead to one of its states.
    pub incoming: Vec<Edge>,
}

pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// The root with two empty leaves.
    pub fn new() -> Self {
        let mut tree = Self(vec![Node::default()]);
        tree.split(ROOT, Vec::new());
        tree
    }

    /// Makes `leaf` an inner node with `suffix`, and returns its two empty leaves.
    pub fn split(&mut self, leaf: NodeId, suffix: Vec<Symbol>) -> [NodeId; 2] {
        let (children, depth) = ([self.0.len(), self.0.len() + 1], self[leaf].depth + 1);
        self.0.extend(children.map(|_| Node { parent: leaf, depth, ..Node::default() }));
        (self[leaf].children, self[leaf].suffix) = (Some(children), suffix);
        children
    }

    /// The lowest node that is above both or one of them.
    pub fn meet(&self, mut first: NodeId, mut second: NodeId) -> NodeId {
        while first != second {
            let lower =
                if self[first].depth > self[second].depth { &mut first } else { &mut second };
            *lower = self[*lower].parent;
        }
        first
    }

    /// Each node above `leaf`, from the lowest on, with the answer that leads towards `leaf`.
    pub fn ancestors(&self, leaf: NodeId) -> impl Iterator<Item = (NodeId, bool)> {
        let path = std::iter::successors(Some(leaf), |&node| Some(self[node].parent));
        path.take_while(|&node| node != ROOT).map(|node| {
            let parent = self[node].parent;
            (parent, self[parent].children.is_some_and(|[_, accepted]| accepted == node))
        })
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.0[node]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.0[node]
    }
}
