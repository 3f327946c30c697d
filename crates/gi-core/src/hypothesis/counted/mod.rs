//! Automata with linear constraints on letter counts (Parikh automata).

mod constraint;
mod search;

use rand::RngCore;
use serde::{Deserialize, Serialize};

pub use constraint::{Condition, Constraint};

use super::{Hypothesis, Language, Recognizer, Run};
use crate::{Budget, Dfa, Family, Result, Symbol, plural};

/// The words of an automaton whose letter counts meet some constraints.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counted {
    automaton: Dfa,
    constraints: Vec<Constraint>,
}

impl Counted {
    /// The words of `automaton` that meet all `constraints`.
    pub fn new(automaton: &Dfa, mut constraints: Vec<Constraint>) -> Self {
        constraints.sort_unstable();
        constraints.dedup();
        Self { automaton: automaton.minimize(), constraints }
    }

    /// The constraints.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The sum of each constraint after one more letter.
    fn sums_after(&self, sums: &[i64], letter: Symbol) -> Vec<i64> {
        self.constraints.iter().zip(sums).map(|(one, &sum)| one.add(sum, letter)).collect()
    }

    fn are_met(&self, sums: &[i64]) -> bool {
        self.constraints.iter().zip(sums).all(|(one, &sum)| one.condition().holds(sum))
    }
}

impl Language for Counted {
    fn describe(&self) -> String {
        let constraints = plural(self.constraints.len(), "constraint");
        format!("{} and {constraints} on letter counts", self.automaton.describe())
    }

    /// A congruence needs only finite memory.
    fn family(&self) -> Family {
        let is_finite = |one: &Constraint| matches!(one.condition(), Condition::Congruent { .. });
        if self.constraints.iter().all(is_finite) { Family::Regular } else { Family::Other }
    }

    fn recognizer(&self) -> Recognizer {
        let (mut automaton, constraints) = (self.automaton.recognizer(), self.constraints.clone());
        Box::new(move |word, budget| {
            Ok(match automaton(word, budget)? {
                Run::Accepted => constraints.iter().all(|one| one.is_met_by(word)).into(),
                rejected => rejected,
            })
        })
    }

    fn last_letter(&self) -> Option<Symbol> {
        let weighted = self.constraints.iter().flat_map(Constraint::weights).map(|term| term.0);
        weighted.chain(self.automaton.last_letter()).max()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        let rename = |one: &Constraint| {
            let weights = one.weights().iter().map(|&(letter, by)| (new[letter as usize], by));
            Constraint::new(weights, one.condition().clone())
        };
        let constraints = self.constraints.iter().map(rename).collect::<Result<_>>()?;
        Ok(Hypothesis::Counted(Self::new(&self.automaton.rename(new)?, constraints)))
    }

    fn automaton(&self, _: usize, budget: &Budget) -> Result<Option<Dfa>> {
        if self.family() != Family::Regular {
            return Ok(None);
        }
        let start = (0, vec![0; self.constraints.len()]);
        let dfa = Dfa::explore(start, budget, |(state, sums), edges| {
            let follow = |&(letter, to)| (letter, (to, self.sums_after(sums, letter)));
            edges.extend(self.automaton.edges_from(*state).iter().map(follow));
            Ok(self.automaton.is_accepting(*state) && self.are_met(sums))
        });
        dfa.map(Some)
    }

    fn words(
        &self,
        length: usize,
        _: usize,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Symbol>>> {
        search::words(self, length, limit, None, budget)
    }

    /// Always a word of the language, but not drawn evenly.
    fn guess(&self, length: usize, _: usize, random: &mut dyn RngCore) -> Option<Vec<Symbol>> {
        search::words(self, length, 1, Some(random), &Budget::default()).ok()?.pop()
    }
}
