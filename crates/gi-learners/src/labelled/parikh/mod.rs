//! Linear constraints on letter counts: a Parikh automaton (Klaedtke and Rueß) with one linear set.
//!
//! Inequalities, equalities and congruences are chosen by a greedy cover (Haussler): each must
//! reject many of the negative words that are left, and hardly any positive one. So a few wrong
//! labels do no harm. The `ktlss(k)` automaton of the positive words is added where it saves more
//! errors than it has states, as for aⁿbⁿcⁿ.
//!
//! Where the weights come from is our own choice: small patterns, the linear relations that random
//! subsets of the words obey, and a rounded perceptron, each then improved one weight at a time. It
//! is a heuristic. With d letters it takes O(d³) for the relations, and one pass over the words
//! for each of O(d) vectors in a round.

mod cover;
mod weights;

use gi_core::{
    Budget, Constraint, Counted, Dfa, Error, Example, Family, Hypothesis, Learner, Needs, Profile,
    Result, Sample, Summary, Symbol, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::training::{Training, Word};
use crate::subregular::Ktlss;
use cover::Counts;

const NAME: &str = "parikh";

/// Learns inequalities, equalities and congruences on the numbers of letters in a word. It bears a
/// few wrong labels.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parikh {
    /// The length of the factors that may restrict the order of the letters too; 1 leaves it free.
    pub k: usize,
    /// Seeds the choice of the subsets.
    pub seed: u64,
}

impl Default for Parikh {
    fn default() -> Self {
        Self { k: 2, seed: 0 }
    }
}

fn symbols(word: &Word) -> Vec<Symbol> {
    word.letters.iter().map(|&letter| letter.into()).collect()
}

impl Parikh {
    /// The automaton of the factors of the positive words.
    fn factors(&self, training: &Training, budget: &Budget) -> Result<Option<Dfa>> {
        let mut positives = Sample::new(Default::default());
        for word in training.words.iter().filter(|word| word.positive) {
            positives.push(Example::new(&symbols(word), true));
        }
        let learned = Ktlss::new(self.k).learn(&positives, budget)?;
        Ok(learned.language().automaton(training.letters, budget)?.map(|dfa| dfa.minimize()))
    }
}

impl Learner for Parikh {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter(NAME, "k is at least 1"));
        }
        Ok(Profile::new(Needs::Labelled, "PARIKH", Family::Other).heuristic().inconsistent())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut training = Training::new(NAME, sample, self.seed, budget)?;
        let all = Counts::new(training.words.iter(), training.letters);
        if all.positives() == 0 {
            return Ok(Hypothesis::Automaton(Dfa::empty()));
        }
        let vectors = weights::candidates(&all, &mut training.random, budget)?;
        let (mut rules, cost) = all.cover(&vectors, budget)?;
        let mut automaton = Dfa::universal(training.letters);
        if let Some(factors) = self.factors(&training, budget)? {
            let left = training.words.iter().filter(|word| factors.accepts(&symbols(word)));
            let left = Counts::new(left, training.letters);
            if left.positive.len() + factors.state_count() < all.positive.len() {
                let (fewer, left_cost) = left.cover(&vectors, budget)?;
                if left_cost + (factors.state_count() as i64) < cost {
                    (rules, automaton) = (fewer, factors);
                }
            }
        }

        let automaton = training.over_symbols(&automaton, budget)?;
        if rules.is_empty() {
            return Ok(Hypothesis::Automaton(automaton));
        }
        let constraints = rules.into_iter().map(|rule| {
            let weights =
                training.letter_of.iter().map(|&letter| rule.weights[usize::from(letter)]);
            Constraint::new((0..).zip(weights), rule.condition)
        });
        Ok(Hypothesis::Counted(Counted::new(&automaton, constraints.collect::<Result<_>>()?)))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (summary.labelled && !summary.transformed).then(Self::default).into_iter().collect()
    }
}

register!(Learner Parikh as "parikh" {
    summary: "Finds inequalities, equalities and congruences on the letter counts of the positive words",
    source: "Parikh 1966; Klaedtke and Rueß 2003; Haussler 1988",
    example: "parikh",
});
