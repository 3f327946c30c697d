//! Hill climbing on complexity and discrepancy (Cook, Rosenfeld and Aronson).
//!
//! It starts from the grammar with a rule for each word, and moves to the best neighbour by
//! substitution, disjunction and reduction while complexity + discrepancy falls. Every grammar on
//! the way derives the sample. It promises only a local best: it finds nested brackets, palindromes
//! and small phrase grammars, and may leave a larger target half learned.
//!
//! Our own choices: complexity is the bits that spell the grammar and its probabilities.
//! Discrepancy is the bits that one derivation of each word takes, beyond the sample's entropy.
//! Only likely neighbours are measured, some after a whole run of substitutions; the best few are
//! kept, and a few steps uphill are allowed. Some further climbs start more cautiously, and the
//! best end is taken. A large sample is thinned for these, and the other words join the result for
//! a last one. Inside-outside then fits the probabilities, where the derivations are few enough. A
//! step costs some hundred times the size of the grammar, and the work in all is fixed.

use gi_core::{
    Budget, Corpus, Error, Example, Family, Grammar, Hypothesis, Learner, Needs, Parser, Profile,
    Result, Sample, Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::draft::{Counted, Draft};
use super::estimation::{Progress, estimated, fit};
use super::hill::Hill;
use super::measure::{plain_words, thinned, total};
use crate::production::check_grammar_size;

const NAME: &str = "cook";

/// The first grammar has a rule for each word, and a longer one takes gigabytes to parse with.
const LONGEST_WORD: usize = 100_000;
const WIDEST_BEAM: usize = 64;

/// The first climbs are on about this many symbols.
const FIRST_SYMBOLS: f64 = 2000.0;
/// The most multiplications' worth in a pass of inside-outside, judged from every 16th word.
const FITTING: f64 = 1e9;
const PROBE_STEP: usize = 16;

/// Simplifies the grammar that lists the sample, for as long as that saves bits.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cook {
    /// The weight of discrepancy against complexity. Below 1 it generalises more readily.
    pub discrepancy: f64,
    /// The number of climbs, from 1 to 16, each more cautious than the one before.
    pub climbs: usize,
    /// How many grammars are kept at each step, from 1 to 64.
    pub beam: usize,
    /// The work of a climb, in millions of signs rewritten. A hundred take about two seconds.
    pub effort: usize,
}

impl Default for Cook {
    fn default() -> Self {
        Self { discrepancy: 1.0, climbs: 4, beam: 4, effort: 100 }
    }
}

impl Learner for Cook {
    fn profile(&self) -> Result<Profile> {
        if !(self.discrepancy > 0.0 && self.discrepancy.is_finite()) {
            return Err(Error::parameter(NAME, "discrepancy is a positive number"));
        }
        if !(1..=16).contains(&self.climbs) {
            return Err(Error::parameter(NAME, "climbs is from 1 to 16"));
        }
        if !(1..=WIDEST_BEAM).contains(&self.beam) || self.effort == 0 {
            return Err(Error::parameter(NAME, "beam is from 1 to 64, and effort is at least 1"));
        }
        Ok(Profile::new(Needs::Frequencies, "SCFG", Family::ContextFree).heuristic())
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let quick = Self { climbs: 1, effort: 20, ..Self::default() };
        Vec::from_iter((!summary.transformed).then_some(quick))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        if sample.iter().any(|example| example.word.len() > LONGEST_WORD) {
            return Err(Error::learning(
                NAME,
                format!("it needs words of at most {LONGEST_WORD} letters"),
            ));
        }
        let (words, letters) = (plain_words(sample)?, sample.alphabet().len());
        let all: Vec<_> = words.iter().collect();
        let few = first_words(&all);
        let (weight, effort) = (self.discrepancy, self.effort.saturating_mul(1_000_000));
        let hill = |examples| Hill {
            weight,
            beam: self.beam,
            effort,
            letters,
            words: total(examples),
            budget,
        };
        let mut summit = hill(&few).best_climb(Draft::canonical(&few), self.climbs)?;
        if few != all {
            let mut few = few.iter().peekable();
            let rest = all.iter().map(|example| {
                let taken = few.next_if(|one| one.word == example.word).map_or(0, |one| one.count);
                Counted::of_word(0, &Example { count: example.count - taken, ..*example })
            });
            let start = summit.draft.extended(
                rest.filter(|rule| rule.count > 0.0).collect(),
                letters,
                budget,
            )?;
            summit = hill(&all).climb(start)?;
        }
        if !summit.is_top {
            budget.notice(&format!(
                "{NAME} stopped while it was still climbing; effort= allows more"
            ));
        }
        let shape = summit.draft.shape();
        budget.check_states(shape.nonterminals)?;
        check_grammar_size(shape.rules, shape.length, budget)?;
        fitted(summit.draft.grammar()?, &all, budget).map(Hypothesis::Grammar)
    }
}

/// All of a small sample; else an even share, with the shortest words, which show the most.
fn first_words<'a>(all: &[Example<'a>]) -> Vec<Example<'a>> {
    let symbols =
        |examples: &[Example<'_>]| examples.iter().map(|one| one.word.len() as f64).sum::<f64>();
    let mut few = all.to_vec();
    while symbols(&few) > FIRST_SYMBOLS && total(&few) > 16.0 {
        few = thinned(all, total(&few) * 0.8);
    }
    let missing = all.iter().take(24).filter(|one| few.iter().all(|kept| kept.word != one.word));
    few.extend(missing.map(|&one| Example { count: 1, ..one }).collect::<Vec<_>>());
    few.sort_by_key(|example| (example.word.len(), example.word));
    few
}

/// The grammar with probabilities that count all derivations, if they are few enough to count.
fn fitted(grammar: Grammar, examples: &[Example<'_>], budget: &Budget) -> Result<Grammar> {
    let parser = Parser::from(grammar);
    let counts = match expected_counts(&parser, examples, budget) {
        Ok(Some(counts)) => counts,
        Ok(None) | Err(Error::TooLarge { .. }) => parser.weights().to_vec(),
        Err(error) => return Err(error),
    };
    estimated(parser.grammar(), &counts, 0.01)?.trimmed()
}

/// The uses of each rule after inside-outside, unless some of the words show that to be too slow.
fn expected_counts(
    parser: &Parser,
    examples: &[Example<'_>],
    budget: &Budget,
) -> Result<Option<Vec<f64>>> {
    let probe: Vec<_> = examples.iter().rev().step_by(PROBE_STEP).copied().collect();
    let share = probe.len() as f64 / examples.len() as f64;
    if Corpus::new(parser, &probe[..1], budget)?.cost() > FITTING / PROBE_STEP as f64
        || Corpus::new(parser, &probe, budget)?.cost() > FITTING * share
    {
        return Ok(None);
    }
    let corpus = Corpus::new(parser, examples, budget)?;
    let mut spent = 0.0;
    let last = fit(&corpus, parser.weights(), budget, |Progress { passes, log2, gain, cost }| {
        spent += cost;
        Ok(passes < 100 && spent < 4.0 * FITTING && gain > 1e-7 * log2.abs())
    })?;
    Ok(Some(last.counts))
}

register!(Learner Cook as "cook" {
    summary: "Simplifies the grammar that lists the sample, while that saves bits",
    source: "Cook, Rosenfeld and Aronson 1976",
    example: "cook",
});
