//! Folds the tree under a blue state into the rest of the automaton, in place.

use gi_core::Symbol;

use super::links::{Id, Links, NONE, Node};
use super::screen::Screen;
use super::{Criterion, Step};

/// Comparing the edges of two states takes about as long as visiting this many nodes.
const VISITS_PER_ROW: u64 = 8;

/// Sends the edge of `parent` for `letter`, which leads to a blue state, to `red` instead.
#[derive(Debug, Clone, Copy)]
pub(super) struct Merge {
    pub parent: Id,
    pub letter: Symbol,
    pub red: Id,
}

/// What a merge did to a state.
pub(super) enum Change {
    /// Another was joined to it.
    Joined,
    /// It got a new child.
    Adopted(Symbol, Id),
}

/// A node of the blue tree whose parent has been joined to `state`.
#[derive(Clone, Copy, Default)]
struct Pending {
    state: Id,
    listed: Symbol,
    child: Id,
}

/// The scratch space of folds, and a count of their work.
pub(super) struct Folder<'a, C: Criterion, L> {
    pub criterion: &'a C,
    /// How many nodes have been visited.
    pub work: u64,
    pub screen: Screen,
    pending: Vec<Pending>,
    saved: Vec<(Id, Node<C::Tally, L>)>,
}

impl<'a, C: Criterion, L: Links> Folder<'a, C, L> {
    pub fn new(criterion: &'a C) -> Self {
        Self {
            criterion,
            work: 0,
            screen: Screen::default(),
            pending: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// The score of `merge`, if it is allowed. Leaves the nodes as they were.
    pub fn score(&mut self, nodes: &mut [Node<C::Tally, L>], merge: Merge) -> Option<f64> {
        let evidence = self.fold::<true>(nodes, merge, |_, _| {});
        for (id, node) in self.saved.drain(..).rev() {
            nodes[id as usize] = node;
        }
        self.criterion.score(&evidence?)
    }

    /// Makes `merge`, and tells of each state that it changes.
    pub fn merge(
        &mut self,
        nodes: &mut [Node<C::Tally, L>],
        merge: Merge,
        changed: impl FnMut(Id, Change),
    ) {
        self.fold::<false>(nodes, merge, changed);
    }

    #[inline(always)]
    fn fold<const TRIAL: bool>(
        &mut self,
        nodes: &mut [Node<C::Tally, L>],
        Merge { parent, letter, red }: Merge,
        mut changed: impl FnMut(Id, Change),
    ) -> Option<C::Evidence> {
        let Self { criterion, work, pending, saved, .. } = self;
        let writes = !(TRIAL && C::READS_EDGES);
        let mut save = |nodes: &[Node<C::Tally, L>], id: Id| {
            if TRIAL {
                saved.push((id, nodes[id as usize]));
            }
        };
        let mut evidence = C::Evidence::default();
        let (mut state, (mut child, slot)) = (red, L::find(nodes, parent, letter));
        let (mut blue, mut len) = (nodes[child as usize], 0);
        // The blue state's own children lie below this height of the stack.
        let mut branches = usize::MAX;
        if writes {
            let (slot, to) = L::redirection(child, slot, red);
            save(nodes, slot.node);
            slot.set(nodes, to);
        }
        loop {
            if TRIAL && !criterion.compare(&nodes[state as usize].tally, &blue.tally, &mut evidence)
            {
                return None;
            }
            if writes {
                save(nodes, state);
                criterion.join(&mut nodes[state as usize].tally, &blue.tally);
                changed(state, Change::Joined);
            } else if let Some((red, blue)) = L::row(nodes, state).zip(L::row(nodes, child)) {
                *work += VISITS_PER_ROW;
                if !criterion.compare_edges(red, blue, &mut evidence) {
                    return None;
                }
            }
            for (listed, child) in blue.links.children() {
                push(pending, &mut len, Pending { state, listed, child });
            }
            state = loop {
                *work += 1;
                let Some(top) = len.checked_sub(1) else { return Some(evidence) };
                let Pending { state, listed, child: next } = pending[top];
                (len, child, blue) = (top, next, nodes[next as usize]);
                for child in blue.links.siblings() {
                    push(pending, &mut len, Pending { state, listed, child });
                }
                if TRIAL && top < branches {
                    branches = len;
                    criterion.begin_branch(&mut evidence);
                }
                if TRIAL && !criterion.is_telling(&blue.tally, &evidence) {
                    continue;
                }
                let letter = blue.links.letter(listed);
                let (edge, slot) = L::find(nodes, state, letter);
                let target = (edge != NONE).then(|| L::target(nodes, edge));
                if TRIAL {
                    let tally = |node: Id| &nodes[node as usize].tally;
                    let step = Step {
                        from: tally(state),
                        letter,
                        red: target.map(tally),
                        blue: &blue.tally,
                    };
                    criterion.compare_step(step, &mut evidence);
                }
                if let Some(target) = target {
                    if C::READS_EDGES && writes && target != edge {
                        criterion.join(&mut nodes[edge as usize].tally, &blue.tally);
                    }
                    break target;
                }
                if writes {
                    save(nodes, slot.node);
                    slot.set(nodes, child);
                    if let Some(links) = blue.links.orphaned() {
                        save(nodes, child);
                        nodes[child as usize].links = links;
                    }
                    changed(state, Change::Adopted(letter, child));
                }
            };
        }
    }
}

/// Whether a child exists is a coin toss to the processor, so this does not branch on it.
#[inline(always)]
fn push(stack: &mut Vec<Pending>, len: &mut usize, entry: Pending) {
    match stack.get_mut(*len) {
        Some(top) => *top = entry,
        None => stack.push(entry),
    }
    *len += usize::from(entry.child != NONE);
}
