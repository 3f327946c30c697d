//! Making a grammar small enough to read, without changing its words or their probabilities.

use rustc_hash::FxHashMap;

use super::{Grammar, Item, Nonterminal, Rule};
use crate::{Budget, Result};

/// Beyond this many rules nobody reads a grammar, so the costlier polish is left out.
const READABLE_RULES: usize = 400;

impl Grammar {
    /// An equivalent grammar that is trimmed and small, with probabilities that sum to 1.
    pub fn tidied(self, budget: &Budget) -> Result<Self> {
        let grammar = self.trimmed()?.normalized(budget)?.joined()?.polished(budget)?;
        if grammar.is_weighted() || grammar.rules().len() > READABLE_RULES {
            return Ok(grammar);
        }
        let small = budget.clone().with_states(10 * READABLE_RULES);
        let Ok(Some(dfa)) = grammar.to_minimal_automaton(&small) else { return Ok(grammar) };
        let minimal = dfa.to_grammar(budget)?.polished(budget)?;
        let is_smaller = minimal.rules().len() < grammar.rules().len()
            && minimal.nonterminals().len() <= grammar.nonterminals().len();
        Ok(if is_smaller { minimal } else { grammar })
    }

    fn polished(self, budget: &Budget) -> Result<Self> {
        let mut grammar = self.without_trivial_nonterminals()?.merged(budget)?;
        if grammar.rules().len() > READABLE_RULES {
            return Ok(grammar);
        }
        if !grammar.is_weighted() {
            let other =
                grammar.with_fewer_empty_rules()?.merged(budget)?.with_plain_start()?.inlined()?;
            grammar = grammar.inlined()?;
            let size = |one: &Self| (one.rules().len(), one.nonterminals().len());
            grammar = if size(&other) <= size(&grammar) { other } else { grammar };
        }
        grammar.inlined()?.without_trivial_nonterminals()?.merged(budget)
    }

    /// Without nonterminals that have one rule and no child, or a start that only names another.
    fn without_trivial_nonterminals(self) -> Result<Self> {
        let leaf = |nonterminal| match self.rules_of(nonterminal) {
            [only] if only.children.is_empty() => Some((nonterminal, only.clone())),
            _ => None,
        };
        let leaves: FxHashMap<Nonterminal, Rule> = self.nonterminals().filter_map(leaf).collect();
        let mut start = 0;
        for _ in self.nonterminals() {
            match self.rules_of(start) {
                [only] if only.is_unit() => start = only.children[0],
                _ => break,
            }
        }
        let swap = |old| match old {
            0 => start,
            _ if old == start => 0,
            _ => old,
        };
        let write_out = |mut rule: Rule| {
            for at in (0..rule.children.len()).rev() {
                if let Some(leaf) = leaves.get(&rule.children[at]) {
                    rule = rule.substitute(at, leaf);
                }
            }
            rule.renumber(swap);
            rule
        };
        self.changed(|rules| rules.into_iter().map(write_out).collect())?.trimmed()
    }

    /// With each empty rule applied in the rules that use it, as `S -> a S b | a b` has it.
    fn with_fewer_empty_rules(&self) -> Result<Self> {
        let uses = self.uses();
        let is_removed = |rule: &Rule| {
            let alone = |&user: &u32| self.rules()[user as usize].children.len() == 1;
            rule.lhs != 0 && rule.items().next().is_none() && uses.get(rule.lhs).iter().all(alone)
        };
        let (removed, mut rules): (Vec<_>, Vec<_>) =
            self.rules().iter().cloned().partition(is_removed);
        for empty in &removed {
            let users = uses.get(empty.lhs).iter().map(|&user| &self.rules()[user as usize]);
            rules.extend(users.map(|user| user.substitute(0, empty)));
        }
        self.with_rules(rules)?.distinct()
    }

    /// With the one rule `S(x1 x2) <- A(x1, x2)` for the start, where its rules only repeat A's.
    fn with_plain_start(self) -> Result<Self> {
        let own = self.rules_of(0);
        for &child in own.iter().flat_map(|rule| &rule.children).filter(|&&child| child != 0) {
            let parts = (0..self.fan_out_of(child) as u32).map(|part| Item::Part(0, part));
            let plain = Rule {
                lhs: 0,
                children: vec![child],
                components: vec![parts.collect()],
                weight: 1.0,
            };
            let repeated: Vec<_> =
                self.rules_of(child).iter().map(|rule| plain.substitute(0, rule)).collect();
            if own.iter().all(|rule| repeated.contains(rule))
                && repeated.iter().all(|rule| own.contains(rule))
            {
                let others = self.rules()[own.len()..].iter().cloned();
                return self.with_rules([plain].into_iter().chain(others))?.distinct();
            }
        }
        Ok(self)
    }

    /// With each nonterminal that is used once written out where it is used.
    fn inlined(self) -> Result<Self> {
        let mut grammar = self;
        loop {
            let uses = grammar.uses();
            let once = grammar.nonterminals().skip(1).find(|&one| uses.get(one).len() == 1);
            let Some(inner) = once else { return Ok(grammar) };
            let rules = grammar.rules().iter().flat_map(|rule| {
                match rule.children.iter().position(|&child| child == inner) {
                    Some(at) => {
                        grammar.rules_of(inner).iter().map(|own| rule.substitute(at, own)).collect()
                    }
                    None => vec![rule.clone()],
                }
            });
            grammar = grammar.with_rules(rules)?.distinct()?;
        }
    }
}
