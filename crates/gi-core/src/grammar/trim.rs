//! Taking away the rules that a grammar can do without.

use super::{Grammar, Item, Nonterminal, Rule};
use crate::lists::Lists;
use crate::{Budget, Numbering, Result};

/// The number of rules that merging may look at before it gives up.
const MERGE_EFFORT: usize = 5_000_000;

impl Grammar {
    /// The rules that occur in some derivation, with nonterminals numbered as they are reached.
    pub fn trimmed(self) -> Result<Self> {
        let productive = self.derives_with(|rule| rule.weight > 0.0);
        let is_useful = |rule: &Rule| {
            rule.weight > 0.0 && rule.children.iter().all(|&child| productive[child as usize])
        };
        let (mut reached, mut numbers) = (vec![0], vec![None; productive.len()]);
        numbers[0] = Some(0);
        let mut done = 0;
        while let Some(&old) = reached.get(done) {
            for rule in self.rules_of(old).iter().filter(|rule| is_useful(rule)) {
                for &child in &rule.children {
                    numbers[child as usize].get_or_insert_with(|| {
                        reached.push(child);
                        reached.len() as Nonterminal - 1
                    });
                }
            }
            done += 1;
        }
        self.changed(|mut rules| {
            rules.retain(|rule| numbers[rule.lhs as usize].is_some() && is_useful(rule));
            rules
                .iter_mut()
                .for_each(|rule| rule.renumber(|old| numbers[old as usize].unwrap_or(0)));
            rules
        })
    }

    /// Trimmed, and with equal rules made one.
    pub(super) fn distinct(self) -> Result<Self> {
        let (mut firsts, mut weights) = (Vec::with_capacity(self.rules().len()), Vec::new());
        let mut met = Numbering::default();
        for rule in self.rules() {
            let (number, is_first) = met.insert_full((rule.lhs, &rule.children, &rule.components));
            weights.resize(met.len(), 0.0);
            weights[number] += rule.weight;
            firsts.push(is_first);
        }
        drop(met);
        let is_weighted = self.is_weighted();
        let keep_firsts = |rules: Vec<Rule>| {
            let kept =
                rules.into_iter().zip(firsts).filter_map(|(rule, first)| first.then_some(rule));
            let weigh =
                |(rule, sum): (Rule, f64)| rule.weighing(if is_weighted { sum } else { 1.0 });
            kept.zip(weights).map(weigh).collect()
        };
        self.changed(keep_firsts)?.trimmed()
    }

    /// With nonterminals made one where they have the same rules, up to that very merging.
    pub(super) fn merged(self, budget: &Budget) -> Result<Self> {
        let Some(classes) = self.alike_nonterminals(budget)? else { return Ok(self) };
        let mut firsts = vec![None; classes.len()];
        let merge = |mut rules: Vec<Rule>| {
            let class = |nonterminal: Nonterminal| classes[nonterminal as usize];
            rules.retain(|rule| {
                *firsts[class(rule.lhs) as usize].get_or_insert(rule.lhs) == rule.lhs
            });
            rules.iter_mut().for_each(|rule| rule.renumber(class));
            rules
        };
        self.changed(merge)?.distinct()
    }

    /// The class of each nonterminal in the coarsest partition that its rules respect, unless
    /// that takes too many rounds of refinement.
    fn alike_nonterminals(&self, budget: &Budget) -> Result<Option<Vec<Nonterminal>>> {
        let mut shapes = Numbering::<(&[Vec<Item>], u64)>::default();
        let shape = |rule| shapes.insert_full(Rule::shape(rule)).0 as u32;
        let shapes: Vec<u32> = self.rules().iter().map(shape).collect();
        let (mut classes, mut count) = (vec![0; self.nonterminals().len()], 1);
        let (mut children, mut own) = (Vec::new(), Vec::new());
        for _ in 0..MERGE_EFFORT / (self.rules().len() + 1) {
            budget.check()?;
            let (mut bodies, mut signatures) = (Lists::default(), Lists::default());
            let signature = |nonterminal: Nonterminal| {
                own.clear();
                for index in self.rule_range(nonterminal) {
                    children.clear();
                    let of_rule = self.rules()[index].children.iter();
                    children.extend(of_rule.map(|&child| classes[child as usize]));
                    own.push(bodies.intern(shapes[index], &children));
                }
                own.sort_unstable();
                if !self.is_weighted() {
                    own.dedup();
                }
                signatures.intern(classes[nonterminal as usize], &own)
            };
            classes = self.nonterminals().map(signature).collect();
            if std::mem::replace(&mut count, signatures.len()) == signatures.len() {
                return Ok(Some(classes));
            }
        }
        Ok(None)
    }
}

impl Rule {
    /// All of it but its nonterminals.
    fn shape(&self) -> (&[Vec<Item>], u64) {
        (&self.components, self.weight.to_bits())
    }
}
