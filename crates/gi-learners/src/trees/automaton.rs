//! Deterministic bottom-up automata over skeletons, and their grammars.

use std::collections::BTreeSet;

use gi_core::{Budget, Element, Grammar, Nonterminal, Numbering, Result, Rule};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Skeleton;
use crate::production::{check_grammar_size, renumbered};

/// A partial automaton that gives a node a state from its children: symbols, and the states of
/// nodes, written as [`Element::Nonterminal`].
#[derive(Debug, Clone, Default)]
pub(crate) struct TreeAutomaton {
    transitions: IndexMap<Box<[Element]>, Nonterminal, FxBuildHasher>,
    accepting: BTreeSet<Nonterminal>,
    /// The children of all transitions.
    signs: usize,
}

impl TreeAutomaton {
    /// Gives nodes with these new `children` that `state`. Fails once its grammar is too large.
    pub fn insert(
        &mut self,
        children: &[Element],
        state: Nonterminal,
        budget: &Budget,
    ) -> Result<()> {
        self.transitions.insert(children.into(), state);
        self.signs += children.len();
        check_grammar_size(self.transitions.len(), self.signs, budget)
    }

    /// Makes `state` accepting, and says whether that is new.
    pub fn accept(&mut self, state: Nonterminal) -> bool {
        self.accepting.insert(state)
    }

    /// The state of a node with these `children`.
    pub fn next(&self, children: &[Element]) -> Option<Nonterminal> {
        self.transitions.get(children).copied()
    }

    pub fn transition_count(&self) -> usize {
        self.transitions.len()
    }

    pub fn accepts(&self, skeleton: &Skeleton) -> bool {
        let states = skeleton.labels(|children| self.next(children).ok_or(()));
        states.is_ok_and(|states| states.last().is_some_and(|root| self.accepting.contains(root)))
    }

    /// The grammar whose skeletons it accepts. With several accepting states the start symbol has
    /// a copy of the rules of each.
    pub fn grammar(&self, budget: &Budget) -> Result<Grammar> {
        let start = self.accepting.first().copied().filter(|_| self.accepting.len() == 1);
        let mut states = Numbering::from_iter([start]);
        let mut number = |state| states.insert_full(Some(state)).0 as Nonterminal;
        let (mut rules, mut signs) = (Vec::with_capacity(self.transitions.len()), 0);
        for (children, &state) in &self.transitions {
            let lhs = number(state);
            let is_copied = start.is_none() && self.accepting.contains(&state);
            for lhs in is_copied.then_some(0).into_iter().chain([lhs]) {
                let rhs = children.iter().map(|&child| renumbered(child, &mut number));
                rules.push(Rule::context_free(lhs, rhs));
                signs += children.len();
            }
            check_grammar_size(rules.len(), signs, budget)?;
        }
        Grammar::new(rules)?.trimmed()
    }
}
