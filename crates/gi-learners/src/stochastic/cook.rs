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
    Budget, Error, Example, Family, Grammar, Hypothesis, Learner, Needs, Parser, Profile, Result,
    Sample, Summary, register,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::draft::{Counted, Draft};
use super::estimation::{Corpus, estimated, weights_of};
use super::measure::{plain_words, thinned, total};
use super::neighbours::Change;

/// The first grammar has a rule for each word, and a longer one takes gigabytes to parse with.
const LONGEST_WORD: usize = 100_000;

const NAME: &str = "cook";

/// A climb ends after this many steps that find nothing better.
const PATIENCE: usize = 4;
/// Each further climb begins with discrepancy weighed this many times as much as the one before.
const CAUTION: f64 = 1.5;
/// It must save this share of the first one's bits: a smaller gain mostly fits the words' lengths.
const MARGIN: f64 = 0.02;
/// The first climbs are on about this many symbols.
const FIRST_SYMBOLS: f64 = 2000.0;
/// The most multiplications' worth in a pass of inside-outside, judged from every 16th word.
const FITTING: f64 = 1e9;
const PROBE_STEP: usize = 16;
/// Parsing a sign takes about as long as rewriting this many.
const PARSING: usize = 12;

/// Simplifies the grammar that lists the sample, for as long as that saves bits.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cook {
    /// The weight of discrepancy against complexity. Below 1 it generalises more readily.
    pub discrepancy: f64,
    /// The number of climbs, from 1 to 16, each more cautious than the one before.
    pub climbs: usize,
    /// How many grammars are kept at each step.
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
        if self.beam == 0 || self.effort == 0 {
            return Err(Error::parameter(NAME, "beam and effort are at least 1"));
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
                "cook",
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
        let (mut draft, mut is_top) = hill(&few).best_climb(Draft::canonical(&few), self.climbs)?;
        if few != all {
            let mut few = few.iter().peekable();
            let rest = all.iter().map(|example| {
                let taken = few.next_if(|one| one.word == example.word).map_or(0, |one| one.count);
                Counted::of_word(0, &Example { count: example.count - taken, ..*example })
            });
            let start = draft.extended(rest.filter(|rule| rule.count > 0.0), letters, budget)?;
            (draft, is_top) = hill(&all).climb(start)?;
        }
        if !is_top {
            budget.notice(&format!(
                "{NAME} stopped while it was still climbing; effort= allows more"
            ));
        }
        budget.check_states(draft.shape().nonterminals)?;
        fitted(&draft.grammar()?, &all, budget).map(Hypothesis::Grammar)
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
fn fitted(grammar: &Grammar, examples: &[Example<'_>], budget: &Budget) -> Result<Grammar> {
    let (parser, counts) = (Parser::new(grammar), weights_of(grammar));
    let fit = || {
        let probe: Vec<_> = examples.iter().rev().step_by(PROBE_STEP).copied().collect();
        let share = probe.len() as f64 / examples.len() as f64;
        if Corpus::new(&parser, &probe[..1], budget)?.cost > FITTING / PROBE_STEP as f64
            || Corpus::new(&parser, &probe, budget)?.cost > FITTING * share
        {
            return Ok(None);
        }
        let corpus = Corpus::new(&parser, examples, budget)?;
        let go_on = |passes: usize, log2: f64, gain: f64| {
            passes < 100 && passes as f64 * corpus.cost < 4.0 * FITTING && gain > 1e-7 * log2.abs()
        };
        corpus.fit(&counts, budget, go_on).map(Some)
    };
    let counts = match fit() {
        Ok(Some(last)) => last.counts,
        Ok(None) | Err(Error::TooLarge { .. }) => counts,
        Err(error) => return Err(error),
    };
    estimated(grammar, &counts, 0.01)?.trimmed()
}

#[derive(Clone, Copy)]
struct Hill<'a> {
    /// Of discrepancy.
    weight: f64,
    beam: usize,
    /// In signs rewritten.
    effort: usize,
    letters: usize,
    words: f64,
    budget: &'a Budget,
}

type Measured = (f64, Draft);

impl Hill<'_> {
    /// The sample's entropy is the same for all drafts, so it is left out.
    fn measured(&self, draft: Draft) -> Measured {
        let shape = draft.shape();
        let complexity = shape.bits(self.letters) + shape.probability_bits(self.words);
        (complexity + self.weight * draft.derivation_bits(), draft)
    }

    /// No step undoes a generalisation, so other climbs begin by weighing discrepancy more.
    fn best_climb(&self, start: Draft, climbs: usize) -> Result<(Draft, bool)> {
        let (draft, is_top) = self.climb(start.clone())?;
        let mut best = (self.measured(draft), is_top);
        let brief = Self { effort: self.effort / 16, ..*self };
        let to_beat = best.0.0 * (1.0 - MARGIN);
        for caution in (1..climbs).map(|climb| CAUTION.powf(climb as f64)) {
            let (halfway, _) =
                Self { weight: caution * self.weight, ..brief }.climb(start.clone())?;
            let (draft, is_top) = brief.climb(halfway)?;
            let other = (self.measured(draft), is_top);
            best = if other.0.0 < best.0.0.min(to_beat) { other } else { best };
        }
        Ok((best.0.1, best.1))
    }

    /// The best draft on the way, and whether the climb came to its own end.
    fn climb(&self, start: Draft) -> Result<(Draft, bool)> {
        let mut best = self.measured(start);
        let (mut beam, mut seen) = (vec![best.clone()], FxHashSet::default());
        let (mut work, mut idle, effort) = (0, 0, self.effort);
        while idle < PATIENCE && !beam.is_empty() {
            if work > effort {
                return Ok((best.1, idle > 0));
            }
            self.budget.progress("signs", work as u64, Some(effort as u64));
            let mut next = Vec::new();
            for (_, draft) in &beam {
                if work <= effort {
                    next.extend(self.neighbours(draft, &mut work)?);
                }
            }
            next.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Drafts that differ only in their numbering have the same measure.
            let is_new = |(bits, _): &Measured| seen.insert((bits * 1e6).round().to_bits());
            beam = next.into_iter().filter(is_new).take(self.beam).collect();
            idle += 1;
            if let Some(first) = beam.first().filter(|first| first.0 < best.0 - 1e-6) {
                (best, idle) = (first.clone(), 0);
            }
        }
        Ok((best.1, true))
    }

    fn neighbours(&self, draft: &Draft, work: &mut usize) -> Result<Vec<Measured>> {
        let size = |draft: &Draft| draft.shape().length + 8 * draft.rules().len();
        // A very large draft affords few changes.
        let affordable = self.effort / (4 * size(draft));
        let changes = draft.changes().into_iter().take(affordable).map(Some).chain([None]);
        let changes: Vec<_> = changes.collect();
        let follow = |change: Option<Change<'_>>| {
            self.budget.check()?;
            let changed = change.map_or_else(|| draft.clone(), |change| draft.changed(change));
            let mut ends = vec![changed.folded()];
            let mut work = size(draft) + 2 * size(&changed);
            if matches!(change, None | Some(Change::Nest { .. })) {
                ends.push(changed.reduced(self.letters, self.budget)?);
                work += PARSING * size(&changed);
            }
            ends.push(changed);
            let best = ends.into_iter().filter(|end| end != draft).map(|end| self.measured(end));
            Ok((best.min_by(|a, b| a.0.total_cmp(&b.0)), work))
        };
        let found: Result<Vec<_>> = changes.into_par_iter().map(follow).collect();
        let (found, costs): (Vec<_>, Vec<usize>) = found?.into_iter().unzip();
        *work += costs.iter().sum::<usize>();
        Ok(found.into_iter().flatten().collect())
    }
}

register!(Learner Cook as "cook" {
    summary: "Simplifies the grammar that lists the sample, while that saves bits",
    source: "Cook, Rosenfeld and Aronson 1976",
    example: "cook",
});
