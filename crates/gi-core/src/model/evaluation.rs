//! How well a model fits labelled words.

use serde::Serialize;

use crate::{Budget, Checker, Example, Model, Result, Scorer, Verdict, Written};

/// Words counted by their label and their verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Confusion {
    /// Positive and accepted.
    pub true_positives: u64,
    /// Negative but accepted.
    pub false_positives: u64,
    /// Negative and rejected.
    pub true_negatives: u64,
    /// Positive but rejected.
    pub false_negatives: u64,
}

impl Confusion {
    /// Counts `count` words with that label and that verdict.
    pub fn add(&mut self, positive: bool, accepted: bool, count: u64) {
        let cell = match (positive, accepted) {
            (true, true) => &mut self.true_positives,
            (false, true) => &mut self.false_positives,
            (false, false) => &mut self.true_negatives,
            (true, false) => &mut self.false_negatives,
        };
        *cell = cell.saturating_add(count);
    }

    /// The words whose verdict is not their label.
    pub fn errors(&self) -> u64 {
        self.false_positives.saturating_add(self.false_negatives)
    }
}

/// The usual measures. One that would divide by zero is absent.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Evaluation {
    /// The share of words whose verdict is their label.
    pub accuracy: Option<f64>,
    /// The share of accepted words that are positive.
    pub precision: Option<f64>,
    /// The share of positive words that are accepted.
    pub recall: Option<f64>,
    /// The harmonic mean of precision and recall.
    pub f1: Option<f64>,
    /// The balanced classification rate as STAMINA has it: the harmonic mean of recall and of
    /// the share of negative words that are rejected.
    pub bcr: Option<f64>,
    /// For a model with probabilities: the perplexity of the positive words that have any, for
    /// each symbol and each end of a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perplexity: Option<f64>,
    /// The positive words that the perplexity leaves out, since their probability is 0.
    pub unscored: u64,
    /// The words with a symbol that the model never saw.
    pub unknown: u64,
    /// The counts behind the measures.
    #[serde(flatten)]
    pub counts: Confusion,
}

/// Evaluates a model on one example after another.
#[derive(Debug)]
pub struct Evaluator {
    checker: Checker,
    scorer: Option<Scorer>,
    counts: Confusion,
    bits: f64,
    events: f64,
    unscored: u64,
    unknown: u64,
}

impl Model {
    /// Starts an evaluation.
    pub fn evaluator(&self, budget: &Budget) -> Result<Evaluator> {
        let scorer = self.is_weighted().then(|| self.scorer(budget)).transpose()?;
        let (checker, counts) = (self.checker(budget), Confusion::default());
        Ok(Evaluator { checker, scorer, counts, bits: 0.0, events: 0.0, unscored: 0, unknown: 0 })
    }
}

impl Evaluator {
    /// Counts one example, as often as it was seen.
    pub fn add(&mut self, example: Example<'_, Written<'_>>) -> Result<()> {
        let Example { word, positive, count, .. } = example;
        let verdict = self.checker.check(word)?;
        self.counts.add(positive, verdict == Verdict::Accept, count);
        self.unknown =
            self.unknown.saturating_add(if verdict == Verdict::UnknownSymbol { count } else { 0 });
        if let Some(scorer) = self.scorer.as_mut().filter(|_| positive) {
            match scorer.score(word)?.filter(|log| log.is_finite()) {
                Some(log) => {
                    self.bits -= count as f64 * log;
                    self.events += count as f64 * (scorer.last_length() + 1) as f64;
                }
                None => self.unscored = self.unscored.saturating_add(count),
            }
        }
        Ok(())
    }

    /// The measures for the examples so far.
    pub fn result(&self) -> Evaluation {
        let Confusion { true_positives, false_positives, true_negatives, false_negatives } =
            self.counts;
        let [tp, fp, tn, fn_] =
            [true_positives, false_positives, true_negatives, false_negatives].map(|n| n as f64);
        let share = |part: f64, rest: f64| (part + rest > 0.0).then(|| part / (part + rest));
        let harmonic = |(a, b): (f64, f64)| if a + b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 };
        Evaluation {
            accuracy: share(tp + tn, fp + fn_),
            precision: share(tp, fp),
            recall: share(tp, fn_),
            f1: share(2.0 * tp, fp + fn_),
            bcr: share(tp, fn_).zip(share(tn, fp)).map(harmonic),
            perplexity: (self.events > 0.0).then(|| (self.bits / self.events).exp2()),
            unscored: self.unscored,
            unknown: self.unknown,
            counts: self.counts,
        }
    }
}
