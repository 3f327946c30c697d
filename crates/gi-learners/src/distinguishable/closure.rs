//! The smallest f-distinguishable language that holds a sample (Fernau).
//!
//! Two states with one value of f are merged if both accept, or both reach one state by one letter;
//! and the automaton stays deterministic. Both rules say that a state has at most one link under
//! each key, so they are one congruence closure. The links of the smaller state move to the larger,
//! which takes O(n log n) lookups for n letters. A word is matched from both ends first, so only
//! its unexplained middle makes new states.

use std::collections::hash_map::Entry;

use gi_core::{Budget, Dfa, Example, Hypothesis, Numbering, Online, Result, State, Symbol};
use rustc_hash::FxHashMap;

/// A value of f. That of the empty word is 0.
pub(super) type Value = u32;

/// A distinguishing function: its value on `wa` follows from its value on `w`, and `a`.
pub(super) trait Function: Send {
    fn after(&mut self, value: Value, letter: Symbol, budget: &Budget) -> Result<Value>;
}

/// A letter with the value of the state that it comes from, or with [`FORWARD`].
type Key = (Symbol, Value);

/// In a key: the link follows an edge and does not go back along one.
const FORWARD: Value = Value::MAX;

const NO_KEY: u32 = u32::MAX;

struct Node {
    /// Itself, or a state that it was merged into.
    parent: State,
    value: Value,
    first_key: u32,
    key_count: u32,
}

pub(super) struct Closure<F> {
    function: F,
    nodes: Vec<Node>,
    unmerged: usize,
    /// Only unmerged states have links, but a link may lead to a merged one.
    links: FxHashMap<(State, Key), State>,
    /// The keys of each state, as lists: a key and the index of the next.
    keys: Vec<(Key, u32)>,
    accepting: FxHashMap<Value, State>,
    pending: Vec<(State, State)>,
}

impl<F: Function> Closure<F> {
    pub fn new(function: F) -> Self {
        let mut closure = Self {
            function,
            nodes: Vec::new(),
            unmerged: 0,
            links: FxHashMap::default(),
            keys: Vec::new(),
            accepting: FxHashMap::default(),
            pending: Vec::new(),
        };
        closure.add_state(0);
        closure
    }

    fn add_state(&mut self, value: Value) -> State {
        let state = self.nodes.len() as State;
        self.nodes.push(Node { parent: state, value, first_key: NO_KEY, key_count: 0 });
        self.unmerged += 1;
        state
    }

    fn find(&mut self, mut state: State) -> State {
        loop {
            let parent = self.nodes[state as usize].parent;
            if parent == state {
                return state;
            }
            self.nodes[state as usize].parent = self.nodes[parent as usize].parent;
            state = parent;
        }
    }

    fn follow(&mut self, state: State, key: Key) -> Option<State> {
        let linked = *self.links.get(&(state, key))?;
        Some(self.find(linked))
    }

    /// Links `state` to `other` under the key at `slot`; a second link asks for a merge instead.
    fn link(&mut self, state: State, slot: u32, other: State) {
        let (key, next) = &mut self.keys[slot as usize];
        match self.links.entry((state, *key)) {
            Entry::Occupied(first) => self.pending.push((*first.get(), other)),
            Entry::Vacant(entry) => {
                entry.insert(other);
                let node = &mut self.nodes[state as usize];
                *next = std::mem::replace(&mut node.first_key, slot);
                node.key_count += 1;
            }
        }
    }

    fn add_edge(&mut self, from: State, letter: Symbol, to: State) {
        for (state, side, other) in
            [(from, FORWARD, to), (to, self.nodes[from as usize].value, from)]
        {
            self.keys.push(((letter, side), NO_KEY));
            self.link(state, self.keys.len() as u32 - 1, other);
        }
    }

    fn close(&mut self, budget: &Budget) -> Result<()> {
        while let Some((one, other)) = self.pending.pop() {
            let mut pair = [self.find(one), self.find(other)];
            pair.sort_unstable_by_key(|&state| self.nodes[state as usize].key_count);
            let [small, large] = pair;
            if small == large {
                continue;
            }
            self.nodes[small as usize].parent = large;
            self.unmerged -= 1;
            let mut slot = self.nodes[small as usize].first_key;
            while let Some(&(key, next)) = self.keys.get(slot as usize) {
                if let Some(linked) = self.links.remove(&(small, key)) {
                    self.link(large, slot, linked);
                }
                slot = next;
            }
            budget.check_every(self.unmerged)?;
        }
        budget.check_states(self.unmerged)
    }

    /// Makes `rest` lead from `state` to acceptance.
    fn add_rest(&mut self, mut state: State, rest: &[Symbol], budget: &Budget) -> Result<()> {
        let mut values = vec![self.nodes[state as usize].value];
        for (at, &letter) in rest.iter().enumerate() {
            values.push(self.function.after(values[at], letter, budget)?);
        }
        let mut unread = rest.len();
        let mut goal = match self.accepting.get(&values[unread]) {
            Some(&accepting) => self.find(accepting),
            None => self.add_state(values[unread]),
        };
        self.accepting.insert(values[unread], goal);
        while unread > 0
            && let Some(earlier) = self.follow(goal, (rest[unread - 1], values[unread - 1]))
        {
            (goal, unread) = (earlier, unread - 1);
        }
        budget.check_edges("states for one word", unread)?;
        for at in 1..=unread {
            budget.check_every(at)?;
            let next = if at == unread { goal } else { self.add_state(values[at]) };
            self.add_edge(state, rest[at - 1], next);
            state = next;
        }
        self.pending.push((state, goal));
        self.close(budget)
    }
}

impl<F: Function> Online for Closure<F> {
    /// The hypothesis is the smallest that holds the words, so it changes exactly if it lacks this one.
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let (mut state, mut rest) = (self.find(0), example.word);
        while let Some((&letter, later)) = rest.split_first()
            && let Some(next) = self.follow(state, (letter, FORWARD))
        {
            (state, rest) = (next, later);
        }
        let accepting = self.accepting.get(&self.nodes[state as usize].value).copied();
        if rest.is_empty() && accepting.is_some_and(|accepting| self.find(accepting) == state) {
            return Ok(false);
        }
        self.add_rest(state, rest, budget).map(|()| true)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        let mut roots: Vec<State> = self.nodes.iter().map(|node| node.parent).collect();
        while roots.iter().any(|&parent| roots[parent as usize] != parent) {
            roots = roots.iter().map(|&parent| roots[parent as usize]).collect();
        }
        let mut states = Numbering::default();
        let number: Vec<_> = roots.iter().map(|root| states.insert_full(root).0 as State).collect();
        let mut accepting = vec![false; states.len()];
        self.accepting
            .values()
            .for_each(|&state| accepting[number[state as usize] as usize] = true);
        let forward = self.links.iter().filter(|((_, key), _)| key.1 == FORWARD);
        let edges =
            forward.map(|(&(from, key), &to)| (number[from as usize], key.0, number[to as usize]));
        Dfa::new(accepting, edges).map(Hypothesis::Automaton)
    }
}
