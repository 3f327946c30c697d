//! Rules out most red states for a blue one, all in one walk over the blue tree.
//!
//! The walk writes nothing to the automaton, and its reads for different red states do not wait for
//! each other, so it is several times quicker than trying each merge. It misses the objections that
//! only folding brings out, and so the states that it lets through must still be tried.

use gi_core::{State, Symbol};

use super::Criterion;
use super::links::{Id, Links, NONE, Node};

/// With no more red states left than this, trying them is quicker.
const FEW: usize = 2;

/// The walk ends after this many steps for each red state.
const STEPS_PER_STATE: usize = 256;

/// A blue node still to visit, and where the walkers that reached its parent lie.
struct Visit {
    listed: Symbol,
    node: Id,
    walkers: std::ops::Range<usize>,
}

/// The scratch space of the walk.
#[derive(Default)]
pub(super) struct Screen {
    /// For each blue node on the path: the index of a candidate, and where the same letters lead
    /// from it.
    walkers: Vec<(u32, Id)>,
    visits: Vec<Visit>,
    passes: Vec<bool>,
}

impl Screen {
    /// Drops from `candidates`, which index `reds`, some that `blue` cannot be merged into.
    /// Returns the number of steps.
    pub fn retain<C: Criterion, L: Links>(
        &mut self,
        criterion: &C,
        nodes: &[Node<C::Tally, L>],
        blue: Id,
        reds: &[Id],
        candidates: &mut Vec<State>,
    ) -> usize {
        if !C::FAILS_FOR_GOOD || candidates.len() <= FEW {
            return 0;
        }
        let Self { walkers, visits, passes } = self;
        let agree = |red: Id, blue: &Node<C::Tally, L>| {
            criterion.compare(&nodes[red as usize].tally, &blue.tally, &mut Default::default())
        };
        let below = |visits: &mut Vec<Visit>, blue: &Node<_, L>, walkers: std::ops::Range<_>| {
            let children = blue.links.children().filter(|child| child.1 != NONE);
            visits.extend(children.map(|(listed, node)| Visit {
                listed,
                node,
                walkers: walkers.clone(),
            }));
        };
        let root = &nodes[blue as usize];
        candidates.retain(|&red| agree(reds[red as usize], root));
        let (count, last) = (candidates.len(), nodes.len() as Id - 1);
        let (mut left, mut steps) = (count, count);
        walkers.resize(walkers.len().max(count), (0, 0));
        for (walker, (index, &red)) in walkers.iter_mut().zip((0..).zip(&*candidates)) {
            *walker = (index, reds[red as usize]);
        }
        passes.clear();
        passes.resize(count, true);
        visits.clear();
        below(visits, root, 0..count);
        while left > FEW
            && steps < STEPS_PER_STATE * count
            && let Some(Visit { listed, node, walkers: from }) = visits.pop()
        {
            let blue = &nodes[node as usize];
            let siblings = blue.links.siblings().filter(|&node| node != NONE);
            visits.extend(siblings.map(|node| Visit { listed, node, walkers: from.clone() }));
            walkers.resize(walkers.len().max(from.end + from.len()), (0, 0));
            let (before, after) = walkers.split_at_mut(from.end);
            let (letter, passes, mut kept) = (blue.links.letter(listed), &mut passes[..], 0);
            for &(index, state) in &before[from.clone()] {
                // No branch here: a walker with no edge reads some node, and ignores it.
                let (edge, _) = L::find(nodes, state, letter);
                let next = L::target(nodes, edge.min(last));
                let (walks, agrees) = ((edge != NONE) & passes[index as usize], agree(next, blue));
                passes[index as usize] &= agrees | !walks;
                left -= usize::from(walks & !agrees);
                after[kept] = (index, next);
                kept += usize::from(walks & agrees);
            }
            steps += from.len();
            if kept > 0 {
                below(visits, blue, from.end..from.end + kept);
            }
        }
        let mut passes = passes.iter();
        candidates.retain(|_| passes.next() == Some(&true));
        steps
    }
}
