//! One way to write a grammar, however its rules and nonterminals were numbered.

use super::{Grammar, Item, Nonterminal, Rule};
use crate::Result;

impl Grammar {
    /// The trimmed grammar, with its rules and nonterminals in an order that follows from the
    /// rules alone if no two nonterminals, the start aside, share a right side. Names are dropped.
    pub fn canonical(&self) -> Result<Self> {
        let (rules, uses) = (self.rules(), self.uses());
        // Nonterminals are ranked bottom up, each by the least of its rules whose children are ranked.
        let mut ranks = vec![UNRANKED; self.nonterminals().len()];
        let mut missing: Vec<usize> = rules.iter().map(|rule| rule.children.len()).collect();
        let leaves = (0..rules.len() as u32).filter(|&index| missing[index as usize] == 0);
        let mut ready: Vec<_> = leaves.map(|index| Key::new(rules, index, &ranks)).collect();
        let mut ordered: Vec<Rule> = Vec::with_capacity(rules.len());
        // Whole rounds are sorted, which visits far less memory than a heap would.
        while !ready.is_empty() {
            ready.sort_unstable();
            for Key { index, lhs, .. } in std::mem::take(&mut ready) {
                ordered.push(rules[index as usize].clone());
                if ranks[lhs as usize] == UNRANKED {
                    ranks[lhs as usize] = ordered.len() as u32;
                    for &user in uses.get(lhs) {
                        missing[user as usize] -= 1;
                        let is_ready = missing[user as usize] == 0;
                        ready.extend(is_ready.then(|| Key::new(rules, user, &ranks)));
                    }
                }
            }
        }
        self.with_rules(ordered)?.trimmed()
    }
}

const UNRANKED: u32 = 0;

/// What rules are ordered by. The first fields settle most comparisons without a look at a rule.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    first_children: [u32; 2],
    other_children: Vec<u32>,
    first_item: Option<Item>,
    components: &'a [Vec<Item>],
    lhs: Nonterminal,
    index: u32,
}

impl<'a> Key<'a> {
    fn new(rules: &'a [Rule], index: u32, ranks: &[u32]) -> Self {
        let rule = &rules[index as usize];
        let mut children = rule.children.iter().map(|&child| ranks[child as usize]);
        Self {
            first_children: [(); 2].map(|()| children.next().unwrap_or(UNRANKED)),
            other_children: children.collect(),
            first_item: rule.items().next(),
            components: &rule.components,
            lhs: rule.lhs,
            index,
        }
    }
}
