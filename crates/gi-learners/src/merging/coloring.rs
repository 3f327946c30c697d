//! A prefix tree part of the way to an automaton. Red states are final; blue ones are their other
//! children, and each is the root of a tree.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gi_core::{Dfa, Result, State, Symbol};
use rustc_hash::FxHashMap;

use super::Criterion;
use super::fold::{Change, Folder, Merge};
use super::links::{Id, Links, Node, edges};

/// This many steps of screening take about as long as a fold takes to visit a node.
const SCREENED_PER_VISIT: usize = 3;

/// The automaton that merging ends in. It starts in state 0.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Merged<Tally> {
    /// The tally of each state.
    pub states: Vec<Tally>,
    /// Every edge as `(from, letter, to)`.
    pub edges: Vec<(State, Symbol, State)>,
    /// The tally of each of those, if the criterion [reads edges](Criterion::READS_EDGES).
    pub edge_tallies: Vec<Tally>,
    /// Whether many of its merges had a score that left doubt.
    pub(super) is_doubtful: bool,
}

impl<Tally> Merged<Tally> {
    /// The automaton in which the states that `accepts` holds of are accepting.
    pub fn automaton(&self, accepts: impl Fn(&Tally) -> bool) -> Result<Dfa> {
        Dfa::new(self.states.iter().map(accepts).collect(), self.edges.iter().copied())
    }
}

/// A blue state. They sort in the order in which they are taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blue {
    pub priority: Reverse<Option<u64>>,
    pub parent: State,
    pub letter: Symbol,
    pub node: Id,
}

#[derive(Debug, Clone, Copy)]
enum Color {
    Red(State),
    /// A child of a red state; `stale` while a merge is changing its priority.
    Child {
        blue: Blue,
        stale: bool,
    },
}

#[derive(Clone)]
pub(super) struct Coloring<T, L> {
    nodes: Vec<Node<T, L>>,
    reds: Vec<Id>,
    colors: FxHashMap<Id, Color>,
    /// The children of red states that have a priority.
    blues: BTreeSet<Blue>,
}

impl<T: Copy, L: Links> Coloring<T, L> {
    pub fn new(criterion: &impl Criterion<Tally = T>, nodes: Vec<Node<T, L>>) -> Self {
        let mut coloring =
            Self { nodes, reds: Vec::new(), colors: FxHashMap::default(), blues: BTreeSet::new() };
        coloring.add_red(criterion, 0);
        coloring
    }

    pub fn red_count(&self) -> usize {
        self.reds.len()
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The memory of its nodes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    pub fn blues(&self) -> impl Iterator<Item = Blue> {
        self.blues.iter().copied()
    }

    /// The red states in `range`, but for some that `blue` cannot be merged into.
    pub fn candidates<C: Criterion<Tally = T>>(
        &self,
        folder: &mut Folder<'_, C, L>,
        blue: Blue,
        range: std::ops::Range<State>,
    ) -> Vec<State> {
        let (mut reds, criterion) = (range.collect(), folder.criterion);
        let steps = folder.screen.retain(criterion, &self.nodes, blue.node, &self.reds, &mut reds);
        folder.work += (steps / SCREENED_PER_VISIT) as u64;
        reds
    }

    /// The score of merging `blue` into the red state number `red`, if that is allowed.
    pub fn score<C: Criterion<Tally = T>>(
        &mut self,
        folder: &mut Folder<'_, C, L>,
        blue: Blue,
        red: State,
    ) -> Option<f64> {
        let merge = self.describe(blue, red);
        folder.score(&mut self.nodes, merge)
    }

    /// Merges `blue` into `red`, or with none makes it red.
    pub fn decide<C: Criterion<Tally = T>>(
        &mut self,
        folder: &mut Folder<'_, C, L>,
        blue: Blue,
        red: Option<State>,
    ) {
        self.blues.remove(&blue);
        self.colors.remove(&blue.node);
        match red {
            Some(red) => self.merge(folder, self.describe(blue, red)),
            None => self.promote(folder.criterion, blue),
        }
    }

    fn describe(&self, Blue { parent, letter, .. }: Blue, red: State) -> Merge {
        Merge { parent: self.reds[parent as usize], letter, red: self.reds[red as usize] }
    }

    fn merge<C: Criterion<Tally = T>>(&mut self, folder: &mut Folder<'_, C, L>, merge: Merge) {
        let mut changed = Vec::new();
        folder.merge(&mut self.nodes, merge, |state, change| {
            match (self.colors.get_mut(&state), change) {
                (Some(&mut Color::Red(parent)), Change::Adopted(letter, node)) => {
                    changed.push(Blue { priority: Reverse(None), parent, letter, node });
                }
                (Some(Color::Child { blue, stale: stale @ false }), Change::Joined) => {
                    *stale = true;
                    changed.push(*blue);
                }
                _ => {}
            }
        });
        for blue in changed {
            self.blues.remove(&blue);
            self.add_child(folder.criterion, blue.parent, blue.letter, blue.node);
        }
    }

    fn promote<C: Criterion<Tally = T>>(&mut self, criterion: &C, blue: Blue) {
        let mut red = blue.node;
        // A copy at the end keeps the red states together in memory, and leaves the edge into the
        // state a tally of its own.
        if L::REDIRECTS_FREELY || C::READS_EDGES {
            red = self.nodes.len() as Id;
            self.nodes.push(self.nodes[blue.node as usize]);
            let (edge, slot) = L::find(&self.nodes, self.reds[blue.parent as usize], blue.letter);
            let (slot, to) = L::redirection(edge, slot, red);
            slot.set(&mut self.nodes, to);
        }
        self.add_red(criterion, red);
    }

    fn add_red(&mut self, criterion: &impl Criterion<Tally = T>, red: Id) {
        let state = self.reds.len() as State;
        self.reds.push(red);
        self.colors.insert(red, Color::Red(state));
        for (letter, child) in edges(&self.nodes, red).collect::<Vec<_>>() {
            self.add_child(criterion, state, letter, child);
        }
    }

    fn add_child(
        &mut self,
        criterion: &impl Criterion<Tally = T>,
        parent: State,
        letter: Symbol,
        node: Id,
    ) {
        let priority = criterion.priority(&self.nodes[node as usize].tally);
        let blue = Blue { priority: Reverse(priority), parent, letter, node };
        self.colors.insert(node, Color::Child { blue, stale: false });
        self.blues.extend(priority.map(|_| blue));
    }

    /// The red states and the edges among them.
    pub fn finish<C: Criterion<Tally = T>>(&self) -> Merged<T> {
        let tally = |node: Id| self.nodes[node as usize].tally;
        let states = self.reds.iter().copied().map(tally).collect();
        let mut merged =
            Merged { states, edges: Vec::new(), edge_tallies: Vec::new(), is_doubtful: false };
        for (from, &red) in (0..).zip(&self.reds) {
            for (letter, edge) in edges(&self.nodes, red) {
                if let Some(&Color::Red(to)) = self.colors.get(&L::target(&self.nodes, edge)) {
                    merged.edges.push((from, letter, to));
                    merged.edge_tallies.extend(C::READS_EDGES.then(|| tally(edge)));
                }
            }
        }
        merged
    }
}
