//! The smallest reversible tree automaton of some skeletons, kept up by congruence closure.
//!
//! A transition is a row: its state, then its children. Both conditions of reversibility say that
//! two rows may not differ in just one state, so each row is filed under one key for each of its
//! states, with that state left out. A row is filed again when one of its states is merged away.

use std::collections::VecDeque;

use gi_core::{Budget, Element, Nonterminal, Result};
use rustc_hash::FxHashMap;

use super::{Skeleton, TreeAutomaton};
use crate::production::renumbered;

/// What a row, and a key that it is or was filed under, take in all the tables.
const ROW_BYTES: usize = 120;
const KEY_BYTES: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Filed,
    Queued,
    /// It has become equal to another row.
    Dropped,
}

/// What the index holds for a row with one state left out.
enum Place {
    /// Nothing, so the row can be filed under this key.
    Free(u64),
    /// A row that is equal elsewhere, and has this in that place.
    Taken(Element),
}

/// Sakakibara's RT, skeleton by skeleton.
#[derive(Debug, Clone, Default)]
pub(super) struct ReversibleTrees {
    /// Row `n` came with state `n`.
    rows: Vec<(Box<[Element]>, Status)>,
    /// The state that each was merged into, or itself.
    parents: Vec<Nonterminal>,
    /// The rows that mention each state.
    uses: Vec<Vec<u32>>,
    /// Rows by hash. A taken key sends a different row on to the next one.
    index: FxHashMap<u64, u32>,
    queue: VecDeque<u32>,
    accepting: Option<Nonterminal>,
    states: usize,
}

impl ReversibleTrees {
    /// Accepts `skeleton` too, and says whether that changed the automaton.
    pub fn add(&mut self, skeleton: &Skeleton, budget: &Budget) -> Result<bool> {
        let (known, mut row) = (self.rows.len(), Vec::new());
        let mut states = skeleton.labels(|children| {
            row.clear();
            row.push(Element::Nonterminal(self.rows.len() as Nonterminal));
            row.extend(children);
            self.check(self.rows.len() + 1, budget).map(|()| self.state_for(&row))
        })?;
        let Some(root) = states.pop() else { return Ok(false) };
        let accepting = *self.accepting.get_or_insert(root);
        let changed = self.merge(accepting, root) || self.rows.len() > known;
        for round in 1.. {
            let Some(row) = self.queue.pop_front() else { break };
            self.file(row);
            self.check(round, budget)?;
        }
        budget.check_states(self.states)?;
        Ok(changed)
    }

    /// The automaton of the skeletons so far.
    pub fn automaton(&self, budget: &Budget) -> Result<TreeAutomaton> {
        let mut automaton = TreeAutomaton::default();
        for (row, _) in self.rows.iter().filter(|(_, status)| *status != Status::Dropped) {
            if let Some((&Element::Nonterminal(state), children)) = row.split_first() {
                automaton.insert(children, state, budget)?;
            }
        }
        if let Some(state) = self.accepting {
            automaton.accept(self.find(state));
        }
        Ok(automaton)
    }

    fn check(&self, round: usize, budget: &Budget) -> Result<()> {
        let bytes = ROW_BYTES * self.rows.len() + KEY_BYTES * self.index.len();
        budget.check_memory("MB of transitions", bytes)?;
        budget.check_every(round)
    }

    /// The state of the known row with the children of `row`, which is added if there is none.
    fn state_for(&mut self, row: &[Element]) -> Nonterminal {
        if let Place::Taken(Element::Nonterminal(state)) = self.place(row, hash(row), 0, None) {
            return state;
        }
        let new = self.rows.len() as u32;
        self.rows.push((row.into(), Status::Queued));
        self.parents.push(new);
        self.uses.push(Vec::new());
        self.states += 1;
        states(row).for_each(|(_, state)| self.uses[state as usize].push(new));
        self.file(new);
        new
    }

    /// Files a row under its present states, or merges it with one that differs in one of them.
    fn file(&mut self, own: u32) {
        let mut row = std::mem::take(&mut self.rows[own as usize].0);
        row.iter_mut().for_each(|element| *element = self.present(*element));
        let (whole, mut status) = (hash(&row), Status::Filed);
        for (hole, state) in states(&row) {
            match self.place(&row, whole, hole, Some(own)) {
                Place::Free(key) => _ = self.index.insert(key, own),
                Place::Taken(other) => {
                    status = Status::Dropped;
                    if let Element::Nonterminal(other) = other {
                        self.merge(state, other);
                    }
                    break;
                }
            }
        }
        self.rows[own as usize] = (if status == Status::Filed { row } else { [].into() }, status);
    }

    /// Where `row`, whose hash is `whole`, belongs with the state at `hole` left out.
    fn place(&self, row: &[Element], whole: u64, hole: usize, own: Option<u32>) -> Place {
        let mut key = whole.wrapping_sub(scatter(hole, row[hole]));
        while let Some(&number) = self.index.get(&key) {
            let (other, status) = &self.rows[number as usize];
            if Some(number) == own || *status == Status::Dropped {
                break;
            }
            let agrees = |(at, (&mine, &theirs)): (usize, (&Element, &Element))| match theirs {
                Element::Nonterminal(_) if at == hole => true,
                _ => mine == self.present(theirs),
            };
            if other.len() == row.len() && row.iter().zip(other).enumerate().all(agrees) {
                return Place::Taken(self.present(other[hole]));
            }
            key = key.wrapping_add(1);
        }
        Place::Free(key)
    }

    /// Merges the state with fewer uses into the other, and says whether they were two.
    fn merge(&mut self, one: Nonterminal, other: Nonterminal) -> bool {
        let mut pair = [one, other].map(|state| self.find(state) as usize);
        pair.sort_by_key(|&state| self.uses[state].len());
        let [lost, kept] = pair;
        if lost == kept {
            return false;
        }
        self.parents[lost] = kept as Nonterminal;
        self.states -= 1;
        let moved = std::mem::take(&mut self.uses[lost]);
        for &row in &moved {
            let status = &mut self.rows[row as usize].1;
            if *status == Status::Filed {
                *status = Status::Queued;
                self.queue.push_back(row);
            }
        }
        self.uses[kept].extend(moved);
        true
    }

    /// Merging by size keeps these paths logarithmic.
    fn find(&self, mut state: Nonterminal) -> Nonterminal {
        while self.parents[state as usize] != state {
            state = self.parents[state as usize];
        }
        state
    }

    fn present(&self, element: Element) -> Element {
        renumbered(element, |state| self.find(state))
    }
}

/// The states of a row, with their places.
fn states(row: &[Element]) -> impl Iterator<Item = (usize, Nonterminal)> {
    row.iter().enumerate().filter_map(|(at, &element)| match element {
        Element::Nonterminal(state) => Some((at, state)),
        Element::Terminal(_) => None,
    })
}

/// A sum, so that one place can be left out at no cost.
fn hash(row: &[Element]) -> u64 {
    let terms = row.iter().enumerate().map(|(at, &element)| scatter(at, element));
    terms.fold(row.len() as u64, u64::wrapping_add)
}

/// The finaliser of SplitMix64.
fn scatter(at: usize, element: Element) -> u64 {
    let code = match element {
        Element::Terminal(symbol) => 2 * u64::from(symbol),
        Element::Nonterminal(state) => 2 * u64::from(state) + 1,
    };
    let mut bits = ((at as u64) << 33 | code).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
