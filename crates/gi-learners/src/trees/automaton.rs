//! Deterministic bottom-up automata over skeletons, and their grammars.

use std::collections::BTreeSet;

use gi_core::{Element, Grammar, Nonterminal, Result, Rule};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Skeleton;

/// A partial automaton that gives a node a state from its children: symbols, and the states of
/// nodes, written as [`Element::Nonterminal`]. States are numbered from 0 without large gaps.
#[derive(Debug, Clone, Default)]
pub struct TreeAutomaton {
    transitions: IndexMap<Box<[Element]>, Nonterminal, FxBuildHasher>,
    accepting: BTreeSet<Nonterminal>,
}

impl TreeAutomaton {
    /// The automaton of the skeletons of a context-free `grammar`, if no two of its nonterminals
    /// share a right side.
    pub fn of_invertible(grammar: &Grammar) -> Option<Self> {
        let mut automaton = Self::default();
        automaton.accept(0);
        for rule in grammar.rules() {
            let old = automaton.transitions.insert(rule.elements().collect(), rule.lhs);
            if rule.components.len() > 1 || old.is_some_and(|old| old != rule.lhs) {
                return None;
            }
        }
        Some(automaton)
    }

    /// Gives nodes with these `children` that `state`.
    pub fn insert(&mut self, children: &[Element], state: Nonterminal) {
        self.transitions.insert(children.into(), state);
    }

    /// Makes `state` accepting, and says whether that is new.
    pub fn accept(&mut self, state: Nonterminal) -> bool {
        self.accepting.insert(state)
    }

    /// The state of a node with these `children`.
    pub fn next(&self, children: &[Element]) -> Option<Nonterminal> {
        self.transitions.get(children).copied()
    }

    /// Every transition, in the order in which they were added.
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = (&[Element], Nonterminal)> + Clone {
        self.transitions.iter().map(|(children, &state)| (&**children, state))
    }

    /// Whether a root may have that state.
    pub fn is_accepting(&self, state: Nonterminal) -> bool {
        self.accepting.contains(&state)
    }

    /// The state of the root of `skeleton`.
    pub fn run(&self, skeleton: &Skeleton) -> Option<Nonterminal> {
        skeleton.labels(|children| self.next(children).ok_or(())).ok()?.pop()
    }

    /// Whether it accepts `skeleton`.
    pub fn accepts(&self, skeleton: &Skeleton) -> bool {
        self.run(skeleton).is_some_and(|state| self.is_accepting(state))
    }

    /// The grammar whose skeletons it accepts, the same however the states are numbered. With
    /// several accepting states the start symbol has a copy of the rules of each.
    pub fn grammar(&self) -> Result<Grammar> {
        let start = self.accepting.first().filter(|_| self.accepting.len() == 1);
        let number = |state| if Some(&state) == start { 0 } else { state + 1 };
        let mut rules = Vec::new();
        for (children, state) in self.transitions() {
            let rule = Rule::context_free(state, children.iter().copied()).renumbered(number);
            if start.is_none() && self.is_accepting(state) {
                rules.push(Rule { lhs: 0, ..rule.clone() });
            }
            rules.push(rule);
        }
        Grammar::new(rules)?.canonical()
    }
}
