//! Chomsky normal form, with the empty word and with probabilities.

use super::{Element, Grammar, Nonterminal, Rule};
use crate::{Budget, Error, Numbering, Result};

impl Grammar {
    /// A grammar of rules `A -> B C` and `A -> a` that gives each word the same probability. If
    /// the empty word is in the language, the start symbol, which is no child, has a rule for it.
    pub fn chomsky_normal_form(&self, budget: &Budget) -> Result<Self> {
        if self.fan_out() > 1 {
            let reason = "only a context-free grammar has a Chomsky normal form";
            return Err(Error::Unsupported(reason.to_owned()));
        }
        let binary = self.clone().trimmed()?.binarized()?;
        let (nonempty, empty_word) = binary.without_empty_rules(budget)?;
        let mut rules: Vec<_> = empty_word.into_iter().collect();
        for lhs in nonempty.nonterminals() {
            for (reached, weight) in nonempty.unit_closure(lhs, budget)? {
                let proper = nonempty.rules_of(reached).iter().filter(|rule| !rule.is_unit());
                rules.extend(proper.map(|rule| Rule {
                    lhs,
                    weight: weight * rule.weight,
                    ..rule.clone()
                }));
            }
            budget.check_edges("rules", rules.len())?;
        }
        self.with_rules(rules)?.distinct()?.normalized(budget)
    }

    /// With a fresh start symbol, and right sides that are one terminal or up to two nonterminals.
    fn binarized(&self) -> Result<Self> {
        let first_new = self.nonterminals().end + 1;
        let mut helpers: Numbering<Vec<Element>> = Numbering::default();
        let mut helper =
            |rhs| Element::Nonterminal(first_new + helpers.insert_full(rhs).0 as Nonterminal);
        let mut rules = vec![Rule::context_free(0, [Element::Nonterminal(1)])];
        for rule in self.rules().iter().map(|rule| rule.renumbered(|old| old + 1)) {
            let mut rhs: Vec<_> = rule.elements().collect();
            if rhs.len() > 1 {
                for element in rhs.iter_mut().filter(|one| matches!(one, Element::Terminal(_))) {
                    *element = helper(vec![*element]);
                }
            }
            while rhs.len() > 2 {
                let tail = helper(rhs.split_off(rhs.len() - 2));
                rhs.push(tail);
            }
            rules.push(Rule::context_free(rule.lhs, rhs).weighing(rule.weight));
        }
        rules.extend(
            helpers.into_iter().zip(first_new..).map(|(rhs, lhs)| Rule::context_free(lhs, rhs)),
        );
        self.with_rules(rules)
    }

    /// The nonempty words of a binarized grammar, and the start's rule for the empty word.
    fn without_empty_rules(&self, budget: &Budget) -> Result<(Self, Option<Rule>)> {
        let is_silent = |rule: &Rule| rule.terminals().next().is_none();
        let empty: Vec<f64> = if self.is_weighted() {
            self.masses(is_silent, budget)?
        } else {
            self.derives_with(is_silent).into_iter().map(f64::from).collect()
        };
        let mut rules = Vec::new();
        for rule in self.rules().iter().filter(|rule| rule.items().next().is_some()) {
            rules.push(rule.clone());
            if let [left, right] = rule.children[..] {
                for (kept, dropped) in [(left, right), (right, left)] {
                    let unit = Rule::context_free(rule.lhs, [Element::Nonterminal(kept)]);
                    let weight = rule.weight * empty[dropped as usize];
                    rules.extend((weight > 0.0).then(|| unit.weighing(weight)));
                }
            }
        }
        let empty_word = (empty[0] > 0.0).then(|| Rule::context_free(0, []).weighing(empty[0]));
        Ok((self.with_rules(rules)?.distinct()?, empty_word))
    }
}
