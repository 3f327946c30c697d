//! The inside-outside algorithm (Baker; Lari and Young): rule probabilities by expectation
//! maximisation.
//!
//! It starts from random grammars in Chomsky normal form, from a given grammar, or from the grammar
//! that another learner finds. A start may have any form, with empty and unit rules or several
//! components. Casacuberta gets there through the normal form; our own choice is to count the
//! grammar's own rules in each word's parse forest. Where a word has brackets, only derivations
//! that cross none of them count (Pereira and Schabes).
//!
//! No update lowers the likelihood, but the maximum that it reaches is a local one, and a random
//! start seldom ends in a grammar that rejects much. A pass costs the size of the forests, or
//! O(n³N² + n²N³) for a word of length n and N nonterminals where that is less.

use gi_core::{
    Budget, Corpus, Error, Example, Expected, Family, Grammar, Hypothesis, Learner, Needs,
    Nonterminal, Parser, Profile, Result, Rule, Sample, Spelled, Symbol, plural, register,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::estimation::{Progress, estimated, fit};
use crate::production::{check_grammar_size, normal_form_rules};

const NAME: &str = "inside-outside";
const MOST_NONTERMINALS: usize = 128;

/// By default a start gets about this many multiplications, ten or twenty seconds' worth, but no
/// fewer and no more passes than these. If the fewest take ten times as many, it is refused.
const EFFORT: f64 = 1e11;
const FEWEST_PASSES: usize = 10;
const MOST_PASSES: usize = 500;
/// By default new starts are tried until a quarter of that is spent, up to this many.
const STARTS: usize = 32;

/// Estimates the probabilities of a grammar's rules from words and their frequencies.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InsideOutside {
    /// The number of nonterminals of a random start, from 1 to 128.
    pub nonterminals: usize,
    /// A learner whose grammar is the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Box<dyn Learner>>,
    /// The file of a grammar to start from, with its probabilities or else with even ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grammar: Option<Spelled<Grammar>>,
    /// How many random starts are tried; by default up to 32, as a fixed amount of work allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts: Option<usize>,
    /// The most updates of one start; by default 10 to 500, as a fixed amount of work allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iterations: Option<usize>,
    /// A start has converged once an update gains less than this share of the log likelihood.
    pub tolerance: f64,
    /// The rarest rules are dropped at the end, as far as their expected uses in the whole sample
    /// sum to this. It is below 1, so every word keeps a derivation.
    pub prune: f64,
    /// The seed of the random starts.
    pub seed: u64,
}

/// Where one start has led.
struct Climb {
    last: Expected,
    passes: usize,
    has_converged: bool,
}

impl InsideOutside {
    /// From random starts with that many `nonterminals`.
    pub fn new(nonterminals: usize) -> Self {
        let (start, grammar, restarts, iterations) = Default::default();
        Self {
            nonterminals,
            start,
            grammar,
            restarts,
            iterations,
            tolerance: 1e-7,
            prune: 0.01,
            seed: 0,
        }
    }

    /// From the grammar that `learner` finds.
    pub fn after(learner: impl Learner) -> Self {
        Self { start: Some(Box::new(learner)), ..Self::default() }
    }

    /// From `grammar`.
    pub fn from_grammar(grammar: Spelled<Grammar>) -> Self {
        Self { grammar: Some(grammar), ..Self::default() }
    }

    /// The grammar to start from, over the sample's symbols and perhaps later ones.
    fn given(&self, sample: &Sample, budget: &Budget) -> Result<Option<Grammar>> {
        if let Some(Spelled { alphabet, value }) = &self.grammar {
            return Ok(Some(
                value.rename(&alphabet.translate_into(&mut sample.alphabet().clone())),
            ));
        }
        let Some(learner) = &self.start else { return Ok(None) };
        let hypothesis = learner.learn(sample, budget)?;
        let grammar = hypothesis.language().grammar(sample.alphabet().len(), budget)?;
        let reason =
            || format!("the {} has no grammar to start from", hypothesis.language().describe());
        // The order of the rules decides how sums are rounded, and must not follow the examples'.
        grammar.ok_or_else(|| Error::learning(NAME, reason()))?.canonical().map(Some)
    }

    /// Every rule in Chomsky normal form. A start symbol with a rule for ε is no child.
    fn full_grammar(
        &self,
        examples: &[Example<'_>],
        letters: usize,
        budget: &Budget,
    ) -> Result<Grammar> {
        let has_empty = examples.iter().any(|example| example.word.is_empty());
        let count = self.nonterminals.max(1 + usize::from(has_empty));
        budget.check_states(count)?;
        let size = count * (count * count + letters);
        check_grammar_size(size, 2 * size, budget)?;
        let count = count as Nonterminal;
        let rules = normal_form_rules(0..count, has_empty.into()..count, 0..letters as Symbol);
        let empty = has_empty.then(|| Rule::context_free(0, []));
        Grammar::new(empty.into_iter().chain(rules.map(|rule| rule.rule())))
    }

    /// The most passes of one start.
    fn passes(&self, corpus: &Corpus<'_>, budget: &Budget) -> Result<usize> {
        let affordable = EFFORT / corpus.cost();
        match self.iterations {
            Some(iterations) => Ok(iterations),
            None if 10.0 * affordable >= FEWEST_PASSES as f64 || budget.is_timed() => {
                Ok((affordable as usize).clamp(FEWEST_PASSES, MOST_PASSES))
            }
            None => Err(Error::learning(
                NAME,
                format!(
                    "each update would take about {:.0e} multiplications; use fewer \
                     nonterminals or fewer and shorter words, or set iterations= to run it anyway",
                    corpus.cost()
                ),
            )),
        }
    }

    /// One start to its end.
    fn climb(&self, corpus: &Corpus<'_>, weights: &[f64], budget: &Budget) -> Result<Climb> {
        let (most, mut done, mut has_converged) = (self.passes(corpus, budget)?, 0, false);
        let last = fit(corpus, weights, budget, |Progress { passes, log2, gain, .. }| {
            budget.progress("updates", passes as u64, Some(most as u64));
            (done, has_converged) = (passes, gain <= self.tolerance * log2.abs());
            Ok(!has_converged && passes < most)
        })?;
        Ok(Climb { last, passes: done, has_converged })
    }

    /// The best climb from random weights.
    fn best_climb(&self, corpus: &Corpus<'_>, budget: &Budget) -> Result<Climb> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        // Nearly even weights lie on a plateau, where all nonterminals mean the same.
        let rules = corpus.parser().weights().len();
        let mut uneven =
            || Vec::from_iter((0..rules).map(|_| random.random_range(0.01..1.0_f64).powi(6)));
        let mut best = self.climb(corpus, &uneven(), budget)?;
        let mut passes = best.passes;
        for _ in 1..self.restarts.unwrap_or(STARTS) {
            if self.restarts.is_none() && passes as f64 * corpus.cost() > EFFORT / 4.0 {
                break;
            }
            let next = self.climb(corpus, &uneven(), budget)?;
            passes += next.passes;
            best = if next.last.log2 > best.last.log2 { next } else { best };
        }
        Ok(best)
    }
}

impl Default for InsideOutside {
    fn default() -> Self {
        Self::new(8)
    }
}

impl Learner for InsideOutside {
    fn profile(&self) -> Result<Profile> {
        let faults = [
            (
                !(1..=MOST_NONTERMINALS).contains(&self.nonterminals),
                "nonterminals is from 1 to 128",
            ),
            (self.restarts == Some(0), "restarts is at least 1"),
            (self.iterations == Some(0), "iterations is at least 1"),
            (!(0.0..1.0).contains(&self.tolerance), "tolerance is at least 0 and below 1"),
            (!(0.0..1.0).contains(&self.prune), "prune is at least 0 and below 1"),
            (self.start.is_some() && self.grammar.is_some(), "give start or grammar, not both"),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|fault| fault.0) {
            return Err(Error::parameter(NAME, reason));
        }
        let own = Profile::new(Needs::Frequencies, "SCFG", Family::ContextFree).heuristic();
        if let Some(grammar) = &self.grammar {
            return Ok(Profile { within: grammar.value.family(), ..own.inconsistent() });
        }
        let Some(learner) = &self.start else { return Ok(own) };
        let Profile { needs, class, within, consistent, .. } = learner.profile()?;
        if needs == Needs::Queries || within.fan_out().is_none() {
            return Err(Error::Pairing {
                reason: format!("{} learns no grammar from a sample", learner.expression()),
                instead: format!("start {NAME} from a learner such as ktlss or rc"),
            });
        }
        let needs = if needs == Needs::Positive { Needs::Frequencies } else { needs };
        Ok(Profile { needs, class: format!("STOCHASTIC({class})"), within, consistent, ..own })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let distinct = sample.distinct();
        let examples: Vec<_> = distinct.positives().filter(|example| example.count > 0).collect();
        if examples.is_empty() {
            return Err(Error::EmptySample { wanted: "positive examples" });
        }
        let given = self.given(sample, budget)?;
        let is_given = given.is_some();
        let parser = Parser::from(match given {
            Some(grammar) => grammar,
            None => self.full_grammar(&examples, sample.alphabet().len(), budget)?,
        });
        let (corpus, grammar) = (Corpus::new(&parser, &examples, budget)?, parser.grammar());
        let Climb { last, passes, has_converged } = match is_given {
            true => self.climb(&corpus, parser.weights(), budget)?,
            false => self.best_climb(&corpus, budget)?,
        };
        if last.missed == examples.len() {
            return Err(Error::learning(
                NAME,
                "the grammar to start from derives no word of the sample",
            ));
        } else if last.missed > 0 {
            let words = plural(last.missed, "distinct word");
            budget.notice(&format!("{NAME} left out {words} that its start does not derive"));
        }
        if !has_converged && self.iterations.is_none() {
            budget.notice(&format!(
                "{NAME} stopped after {passes} updates, still gaining; iterations= allows more"
            ));
        }
        let learned = estimated(grammar, &last.counts, self.prune)?;
        Ok(Hypothesis::Grammar(match self.grammar {
            Some(_) => {
                let names = learned.nonterminals().map(|one| grammar.name(one).into()).collect();
                learned.named(names)
            }
            None => learned.trimmed()?,
        }))
    }
}

register!(Learner InsideOutside as "inside-outside" {
    summary: "Fits the probabilities of a grammar's rules by expectation maximisation",
    source: "Baker 1979; Lari and Young 1990; Pereira and Schabes 1992; Casacuberta 1994",
    example: "inside-outside(nonterminals=4)",
    slow: true,
});
