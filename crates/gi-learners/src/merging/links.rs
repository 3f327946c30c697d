//! How a node finds its children: two slots for two letters, and else a small search tree.
//!
//! Either way a node has a fixed size and an edge is added by one write, so a merge is undone by
//! putting a few nodes back.

use gi_core::Symbol;

/// The index of a node.
pub(super) type Id = u32;

/// No node. Every index is below it.
pub(super) const NONE: Id = Id::MAX >> 1;

/// Marks the first slot of a node that only stands for an edge into a red state.
const FORWARD: Id = !NONE;

#[derive(Debug, Clone, Copy)]
pub(super) struct Node<T, L> {
    pub tally: T,
    pub links: L,
}

/// A place that holds a node's index.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub node: Id,
    index: usize,
}

impl Slot {
    #[inline(always)]
    pub fn set<T, L: Links>(self, nodes: &mut [Node<T, L>], to: Id) {
        nodes[self.node as usize].links.set(self.index, to);
    }
}

pub(super) trait Links: Copy + Send + Sync {
    /// Whether an edge is as quick to follow after a [`redirection`](Self::redirection).
    const REDIRECTS_FREELY: bool;

    /// A node with no children, which `letter` leads to.
    fn leaf(letter: Symbol) -> Self;

    fn set(&mut self, index: usize, node: Id);

    /// Some children, perhaps [`NONE`]. Their [`siblings`](Self::siblings) are the others.
    fn children(&self) -> impl Iterator<Item = (Symbol, Id)>;

    fn siblings(&self) -> impl Iterator<Item = Id>;

    /// The letter that leads here, given the one that [`children`](Self::children) came with.
    fn letter(&self, listed: Symbol) -> Symbol;

    /// The same node, ready to be put under another parent, if that takes a change.
    fn orphaned(&self) -> Option<Self>;

    /// The edge of `state` for `letter`, or [`NONE`], and the slot that holds it.
    fn find<T>(nodes: &[Node<T, Self>], state: Id, letter: Symbol) -> (Id, Slot);

    /// The state that `edge` leads to.
    fn target<T>(nodes: &[Node<T, Self>], edge: Id) -> Id;

    /// What to write where, so that `edge`, which `slot` holds, leads to `red`.
    fn redirection(edge: Id, slot: Slot, red: Id) -> (Slot, Id);

    /// The edges of `state` with their tallies, if this layout keeps those.
    fn row<T>(nodes: &[Node<T, Self>], state: Id) -> Option<Outgoing<'_, T>>;
}

/// Every edge of `state`, in an order that depends on the sample's words alone.
pub(super) fn edges<T, L: Links>(
    nodes: &[Node<T, L>],
    state: Id,
) -> impl Iterator<Item = (Symbol, Id)> {
    // A search tree over 32-bit letters is at most 33 deep, and each level leaves one node waiting.
    let (mut waiting, mut len) = ([(0, NONE); 36], 0);
    for child in nodes[state as usize].links.children().filter(|child| child.1 != NONE) {
        waiting[len] = child;
        len += 1;
    }
    std::iter::from_fn(move || {
        len = len.checked_sub(1)?;
        let (listed, edge) = waiting[len];
        let links = &nodes[edge as usize].links;
        for sibling in links.siblings().filter(|&sibling| sibling != NONE) {
            waiting[len] = (0, sibling);
            len += 1;
        }
        Some((links.letter(listed), edge))
    })
}

/// For at most two letters: the state that each leads to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Binary([Id; 2]);

impl Links for Binary {
    const REDIRECTS_FREELY: bool = true;

    fn leaf(_: Symbol) -> Self {
        Self([NONE; 2])
    }

    fn set(&mut self, index: usize, node: Id) {
        self.0[index & 1] = node;
    }

    fn children(&self) -> impl Iterator<Item = (Symbol, Id)> {
        [(1, self.0[1]), (0, self.0[0])].into_iter()
    }

    fn siblings(&self) -> impl Iterator<Item = Id> {
        std::iter::empty()
    }

    fn letter(&self, listed: Symbol) -> Symbol {
        listed
    }

    fn orphaned(&self) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn find<T>(nodes: &[Node<T, Self>], state: Id, letter: Symbol) -> (Id, Slot) {
        let index = letter as usize & 1;
        (nodes[state as usize].links.0[index], Slot { node: state, index })
    }

    fn target<T>(_: &[Node<T, Self>], edge: Id) -> Id {
        edge
    }

    fn redirection(_: Id, slot: Slot, red: Id) -> (Slot, Id) {
        (slot, red)
    }

    fn row<T>(_: &[Node<T, Self>], _: Id) -> Option<Outgoing<'_, T>> {
        None
    }
}

/// For any alphabet: the children of a node form a digital search tree on the bits of their letters.
#[derive(Debug, Clone, Copy)]
pub(super) struct Branching {
    letter: Symbol,
    /// The first child, and then two siblings.
    slots: [Id; 3],
}

impl Links for Branching {
    const REDIRECTS_FREELY: bool = false;

    fn leaf(letter: Symbol) -> Self {
        Self { letter, slots: [NONE; 3] }
    }

    fn set(&mut self, index: usize, node: Id) {
        self.slots[index] = node;
    }

    fn children(&self) -> impl Iterator<Item = (Symbol, Id)> {
        std::iter::once((0, self.slots[0]))
    }

    fn siblings(&self) -> impl Iterator<Item = Id> {
        [self.slots[1], self.slots[2]].into_iter()
    }

    fn letter(&self, _: Symbol) -> Symbol {
        self.letter
    }

    fn orphaned(&self) -> Option<Self> {
        let slots = [self.slots[0], NONE, NONE];
        (slots != self.slots).then_some(Self { slots, ..*self })
    }

    #[inline(always)]
    fn find<T>(nodes: &[Node<T, Self>], state: Id, letter: Symbol) -> (Id, Slot) {
        let mut slot = Slot { node: state, index: 0 };
        let (mut edge, mut bits) = (nodes[state as usize].links.slots[0], letter);
        while let Some(Node { links, .. }) = nodes.get(edge as usize)
            && links.letter != letter
        {
            slot = Slot { node: edge, index: 1 + (bits as usize & 1) };
            (edge, bits) = (links.slots[slot.index], bits >> 1);
        }
        (edge, slot)
    }

    #[inline(always)]
    fn target<T>(nodes: &[Node<T, Self>], edge: Id) -> Id {
        let first = nodes[edge as usize].links.slots[0];
        if first & FORWARD == 0 { edge } else { first & !FORWARD }
    }

    fn redirection(edge: Id, _: Slot, red: Id) -> (Slot, Id) {
        (Slot { node: edge, index: 0 }, FORWARD | red)
    }

    fn row<T>(nodes: &[Node<T, Self>], state: Id) -> Option<Outgoing<'_, T>> {
        Some(Outgoing { nodes, state })
    }
}

/// A state with its edges. The tally of an edge joins those of the prefixes that end by taking it.
#[derive(Debug, Clone, Copy)]
pub struct Outgoing<'a, Tally> {
    nodes: &'a [Node<Tally, Branching>],
    state: Id,
}

impl<'a, Tally> Outgoing<'a, Tally> {
    /// The tally of the state.
    pub fn tally(&self) -> &'a Tally {
        &self.nodes[self.state as usize].tally
    }

    /// The tally of its edge for `letter`.
    pub fn edge(&self, letter: Symbol) -> Option<&'a Tally> {
        let (edge, _) = Branching::find(self.nodes, self.state, letter);
        self.nodes.get(edge as usize).map(|node| &node.tally)
    }

    /// The letter and the tally of each edge.
    pub fn edges(&self) -> impl Iterator<Item = (Symbol, &'a Tally)> + use<'a, Tally> {
        let nodes = self.nodes;
        edges(nodes, self.state).map(|(letter, edge)| (letter, &nodes[edge as usize].tally))
    }
}
