//! The smallest f-distinguishable language that holds a sample (Fernau).
//!
//! Two states with one value of f are merged if both accept, or both reach one state by one letter;
//! and the automaton stays deterministic. Both rules say that a state has at most one link under
//! each key, so they are one congruence closure, which takes O(n log n) lookups for n letters. A
//! word is matched from both ends first, so only its unexplained middle makes new states.

use gi_core::{Budget, Dfa, DisjointSets, Example, Hypothesis, Online, Result, State, Symbol};
use rustc_hash::FxHashMap;

use super::links::{Key, Links};
use crate::room::check_room;

/// A value of f. That of the empty word is 0.
pub(super) type Value = u32;

/// What one more letter does to the value of f.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub value: Value,
    /// Steps to one value share this exactly if they have the same letter and value before.
    pub origin: Key,
}

/// A distinguishing function: its value on `wa` follows from its value on `w`, and `a`.
pub(super) trait Function: Send {
    /// The step for each letter of `rest`, which follows `read`, whose value is `value`.
    fn steps(
        &mut self,
        read: &[Symbol],
        value: Value,
        rest: &[Symbol],
        budget: &Budget,
    ) -> Result<Vec<Step>>;
}

const START: State = 0;

pub(super) struct Closure<F> {
    function: F,
    /// The value of each state.
    values: Vec<Value>,
    /// Of the states that were merged, the oldest stands for all.
    merged: DisjointSets,
    unmerged: usize,
    /// The edges by letter. Only unmerged states have links, but a link may lead to a merged one.
    forward: Links,
    /// The edges backwards, by their origin.
    backward: Links,
    accepting: FxHashMap<Value, State>,
    /// The pairs of states that are still to be merged.
    clashes: Vec<(State, State)>,
}

impl<F: Function> Closure<F> {
    pub fn new(function: F) -> Self {
        let mut closure = Self {
            function,
            values: Vec::new(),
            merged: DisjointSets::default(),
            unmerged: 0,
            forward: Links::default(),
            backward: Links::default(),
            accepting: FxHashMap::default(),
            clashes: Vec::new(),
        };
        closure.add_states([0].into_iter());
        closure
    }

    /// Adds a state for each of `values`, and gives the first.
    fn add_states(&mut self, values: impl ExactSizeIterator<Item = Value>) -> State {
        let first = self.values.len() as State;
        self.unmerged += values.len();
        self.values.extend(values);
        self.merged.grow(self.values.len());
        self.forward.grow(self.values.len());
        self.backward.grow(self.values.len());
        first
    }

    fn accepting_state(&mut self, value: Value) -> Option<State> {
        let state = *self.accepting.get(&value)?;
        Some(self.merged.find(state))
    }

    /// Makes `rest` lead to acceptance from `state`, which `read` leads to.
    fn add_rest(
        &mut self,
        read: &[Symbol],
        state: State,
        rest: &[Symbol],
        budget: &Budget,
    ) -> Result<()> {
        let value = self.values[state as usize];
        let mut steps = self.function.steps(read, value, rest, budget)?;
        let last = steps.last().map_or(value, |step| step.value);
        let mut goal =
            self.accepting_state(last).unwrap_or_else(|| self.add_states([last].into_iter()));
        self.accepting.insert(last, goal);
        while let Some(step) = steps.last()
            && let Some(earlier) = self.backward.get(goal, step.origin)
        {
            goal = self.merged.find(earlier);
            steps.pop();
        }

        check_room(budget, "states", self.unmerged + steps.len())?;
        let mut from = state;
        let first = self.add_states(steps.iter().map(|step| step.value));
        for ((&letter, step), to) in rest.iter().zip(&steps).zip(first..) {
            self.forward.add(from, letter, to, &mut self.clashes);
            self.backward.add(to, step.origin, from, &mut self.clashes);
            from = to;
        }
        self.clashes.push((from, goal));
        self.close(budget)
    }

    fn close(&mut self, budget: &Budget) -> Result<()> {
        while let Some((one, other)) = self.clashes.pop() {
            let (one, other) = (self.merged.find(one), self.merged.find(other));
            let (kept, gone) = (one.min(other), one.max(other));
            if self.merged.unite(kept, gone) {
                self.forward.join(kept, gone, &mut self.clashes);
                self.backward.join(kept, gone, &mut self.clashes);
                self.unmerged -= 1;
                budget.check_every(self.unmerged)?;
            }
        }
        budget.check_states(self.unmerged)
    }
}

impl<F: Function> Online for Closure<F> {
    /// The hypothesis is the smallest that holds the words, so it changes exactly if it lacks this one.
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let (word, mut state, mut read) = (example.word, START, 0);
        while let Some(next) = word.get(read).and_then(|&letter| self.forward.get(state, letter)) {
            (state, read) = (self.merged.find(next), read + 1);
        }
        let value = self.values[state as usize];
        if read == word.len() && self.accepting_state(value) == Some(state) {
            return Ok(false);
        }
        self.add_rest(&word[..read], state, &word[read..], budget).map(|()| true)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        let (states, mut merged) = (0..self.values.len() as State, self.merged.clone());
        let (mut numbers, mut count) = (Vec::with_capacity(states.len()), 0);
        for state in states.clone() {
            let oldest = merged.find(state);
            numbers.push(if oldest == state { count } else { numbers[oldest as usize] });
            count += State::from(oldest == state);
        }
        let number = |state: State| numbers[state as usize];
        let mut accepting = vec![false; self.unmerged];
        self.accepting.values().for_each(|&state| accepting[number(state) as usize] = true);
        let edges = states.flat_map(|from| {
            self.forward.of(from).map(move |(letter, to)| (number(from), letter, number(to)))
        });
        Dfa::new(accepting, edges).map(Hypothesis::Automaton)
    }
}
