//! The phrases that a derivation may cut an example into: any factors, or its skeleton's nodes.

use std::ops::Range;

use gi_core::{Element, Nonterminal, Symbol};

use super::evidence::Positive;
use super::short_words::{Chart, LONGEST};

/// The most nodes and leaves of a skeleton that is labelled. It bounds the depth of the recursion.
pub(super) const LARGEST_SKELETON: usize = 400;

/// A phrase that needs a derivation from `lhs`: positions of a plain word, or children of a `node`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub lhs: Nonterminal,
    pub node: Nonterminal,
    pub from: usize,
    pub to: usize,
}

/// The phrases of one example that the rules so far derive.
pub(super) enum Known {
    Factors(Chart),
    Nodes(Vec<u64>),
}

impl Known {
    pub fn has(&self, goal: Goal) -> bool {
        let set = match self {
            Self::Factors(chart) => chart.ends(goal.lhs, goal.from) >> goal.to,
            Self::Nodes(labels) => labels[goal.node as usize] >> goal.lhs,
        };
        set & 1 == 1
    }
}

impl Positive {
    pub fn is_short(&self) -> bool {
        self.skeleton.as_ref().map_or(self.word.len() <= LONGEST, |skeleton| {
            skeleton.nodes().len() + self.word.len() <= LARGEST_SKELETON
        })
    }

    pub fn root(&self) -> Goal {
        let Some(skeleton) = &self.skeleton else {
            return Goal { lhs: 0, node: 0, from: 0, to: self.word.len() };
        };
        let node = skeleton.nodes().end - 1;
        Goal { lhs: 0, node, from: 0, to: skeleton.children(node).len() }
    }

    /// The symbol that a rule for `goal` can have at the position `at`.
    pub fn symbol(&self, goal: Goal, at: usize) -> Option<Symbol> {
        match self.skeleton.as_ref().map(|skeleton| skeleton.children(goal.node)[at]) {
            None => Some(self.word[at]),
            Some(Element::Terminal(symbol)) => Some(symbol),
            Some(Element::Nonterminal(_)) => None,
        }
    }

    /// Where a child of `goal` that starts at `at` can end.
    pub fn ends(&self, goal: Goal, at: usize) -> Range<usize> {
        match &self.skeleton {
            None => at + 1..goal.to + usize::from(at > goal.from),
            Some(_) => at + 1..at + 1 + usize::from(self.symbol(goal, at).is_none()),
        }
    }

    pub fn child(&self, goal: Goal, lhs: Nonterminal, from: usize, to: usize) -> Goal {
        if let Some(skeleton) = &self.skeleton
            && let Element::Nonterminal(node) = skeleton.children(goal.node)[from]
        {
            return Goal { lhs, node, from: 0, to: skeleton.children(node).len() };
        }
        Goal { lhs, node: 0, from, to }
    }
}
