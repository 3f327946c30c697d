//! The k-tails heuristic of Biermann and Feldman.

use std::collections::{BTreeMap, BTreeSet};

use gi_plugins::prelude::*;

/// Makes one state of the prefixes that the same short tails complete to words of the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tails {
    /// The length of the longest tails that are compared.
    pub k: usize,
}

impl Learner for Tails {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, format!("{}-TAILS", self.k), Family::Regular).heuristic())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut tails: BTreeMap<&[Symbol], BTreeSet<&[Symbol]>> = BTreeMap::new();
        for Example { word, .. } in sample.iter() {
            budget.check()?;
            for (prefix, tail) in (0..=word.len()).map(|cut| word.split_at(cut)) {
                tails.entry(prefix).or_default().extend((tail.len() <= self.k).then_some(tail));
            }
        }
        // The empty prefix comes first, so it gets the start state, 0.
        let states: Numbering<_> = tails.values().collect();
        let state = |prefix: &[Symbol]| states.get_index_of(&tails[prefix]).unwrap_or(0) as State;
        let edges = tails.keys().filter_map(|prefix| {
            prefix.split_last().map(|(&letter, before)| (state(before), letter, state(prefix)))
        });
        let accepting = states.iter().map(|tails| tails.contains(&[][..])).collect();
        Ok(Hypothesis::Automaton(Nfa::new(accepting, edges)?.determinize(budget)?))
    }

    fn propose(_: &Summary) -> Vec<Self> {
        vec![Self { k: 1 }, Self { k: 2 }]
    }
}

register!(Learner Tails as "tails" {
    summary: "Merges the prefixes that have the same tails up to length k",
    source: "Biermann and Feldman 1972",
    example: "tails(2)",
    positional: 1,
});
