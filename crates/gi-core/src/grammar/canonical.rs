//! One way to write a grammar, however its rules and nonterminals were numbered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Grammar, Rule};
use crate::Result;

impl Grammar {
    /// The trimmed grammar, with its rules and nonterminals in an order that follows from the
    /// rules alone if no two nonterminals, the start aside, share a right side. Names are dropped.
    pub fn canonical(&self) -> Result<Self> {
        let (rules, uses) = (self.rules(), self.uses());
        // Nonterminals are ranked bottom up, each by the least of its rules whose children are ranked.
        let mut ranks = vec![None; self.nonterminals().len()];
        let key = |index: usize, ranks: &[Option<usize>]| {
            let rule = &rules[index];
            let children: Vec<_> = rule.children.iter().map(|&one| ranks[one as usize]).collect();
            Reverse((children, &rule.components, rule.lhs, index))
        };
        let mut missing: Vec<usize> = rules.iter().map(|rule| rule.children.len()).collect();
        let leaves = (0..rules.len()).filter(|&index| missing[index] == 0);
        let mut ready: BinaryHeap<_> = leaves.map(|index| key(index, &ranks)).collect();
        let mut ordered: Vec<Rule> = Vec::with_capacity(rules.len());
        while let Some(Reverse((_, _, lhs, index))) = ready.pop() {
            ordered.push(rules[index].clone());
            if ranks[lhs as usize].is_none() {
                ranks[lhs as usize] = Some(ordered.len());
                for &user in uses.get(lhs) {
                    missing[user as usize] -= 1;
                    ready.extend((missing[user as usize] == 0).then(|| key(user as usize, &ranks)));
                }
            }
        }
        self.with_rules(ordered)?.trimmed()
    }
}
