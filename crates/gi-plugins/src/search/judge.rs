//! How models are compared: by held-out words where there are labels, else by description length.

use gi_core::{Budget, Comparison, Confusion, Example, Hypothesis, Model, Result, Sample, Verdict};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Trial, description};

/// The most of a sample that a round reads.
struct Share {
    words: usize,
    letters: usize,
}

const ROUGH: Share = Share { words: 2_500, letters: 50_000 };
const CAREFUL: Share = Share { words: 40_000, letters: 1_000_000 };

/// Counting words costs more the longer they are, so longer ones are only read where few are shorter.
const COUNTED_LENGTH: usize = 80;
const FEW_WORDS: usize = 30;

/// With fewer long words of either label than this, none is held out.
const TOO_FEW_TO_SPLIT: usize = 10;

/// This many more mistakes than the best still count as a tie, given enough held-out words.
const TIED_ERRORS: usize = 2;

/// Models that agree on all words up to this length are twins.
const TWIN_LENGTH: usize = 12;

/// A flawless model of at most this size leaves the slow learners nothing to find.
const SMALL_BITS: f64 = 600.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Score {
    /// Held-out words that the model gets wrong.
    errors: usize,
    /// The negative ones among them.
    pub false_accepts: usize,
    pub bits: f64,
}

pub(super) struct Judge {
    pub training: Sample,
    /// Only where there are negative words.
    held_out: Option<Sample>,
    /// Otherwise the words are too few, and those that are held out are the training words.
    is_split: bool,
}

impl Judge {
    /// For the first round. `whole` holds distinct words, shortest first.
    pub fn rough(whole: &Sample) -> Self {
        Self::new(whole, ROUGH)
    }

    pub fn careful(whole: &Sample) -> Self {
        Self::new(whole, CAREFUL)
    }

    fn new(whole: &Sample, Share { words, mut letters }: Share) -> Self {
        let labelled = whole.negatives().next().is_some();
        let is_read = |(index, one): &(usize, Example<'_>)| {
            labelled || *index < FEW_WORDS || one.word.len() <= COUNTED_LENGTH
        };
        let mut chosen: Vec<_> = whole.iter().enumerate().filter(is_read).collect();
        // The shortest words are few and show what no others do, so they are always read.
        let short = chosen.len().min(words).div_ceil(10);
        let mut random = ChaCha8Rng::seed_from_u64(0);
        chosen[short..].shuffle(&mut random);
        let fits = |(place, (_, one)): &(usize, &(usize, Example<'_>))| {
            letters = letters.saturating_sub(one.word.len());
            *place < words && (letters > 0 || *place == 0)
        };
        let size = chosen.iter().enumerate().take_while(fits).count();
        chosen.truncate(size);
        chosen.sort_unstable_by_key(|(index, _)| *index);
        let part =
            |rows: &[(usize, Example<'_>)]| whole.with_examples(rows.iter().map(|row| row.1));
        let of_label =
            |positive| chosen[size / 2..].iter().filter(|row| row.1.positive == positive).count();
        if of_label(true).min(of_label(false)) < TOO_FEW_TO_SPLIT {
            return Self {
                training: part(&chosen),
                held_out: labelled.then(|| part(&chosen)),
                is_split: false,
            };
        }
        // A model is wanted for words longer than it saw, so only the longer half is held out from.
        chosen[size / 2..].shuffle(&mut random);
        let (training, held_out) = chosen.split_at(size - size / 5);
        Self { training: part(training), held_out: Some(part(held_out)), is_split: true }
    }

    pub fn score(&self, model: &Model, budget: &Budget) -> Result<Score> {
        let bits = description::of_model(model);
        Ok(match &self.held_out {
            Some(held_out) => {
                let counts = confusion(model, held_out, budget)?;
                let (errors, false_accepts) = (counts.errors(), counts.false_positives);
                Score { errors: errors as usize, false_accepts: false_accepts as usize, bits }
            }
            None => Score {
                errors: 0,
                false_accepts: 0,
                bits: bits + description::of_words(model, &self.training, budget)?,
            },
        })
    }

    /// Whether the held-out words cannot tell `score` from the `best`.
    pub fn is_tied(&self, score: Score, best: Score) -> bool {
        match &self.held_out {
            Some(held_out) => score.errors <= best.errors + (held_out.len() / 200).min(TIED_ERRORS),
            None => score.bits <= best.bits,
        }
    }

    /// Whether `trial` is a smaller grammar with the same short words as the `best`. Its score may
    /// then be worse only because an ambiguous grammar's words are counted too often.
    pub fn is_twin(&self, trial: &Trial, best: &Trial, budget: &Budget) -> bool {
        let agrees = || {
            matches!(
                trial.model.compare(&best.model, TWIN_LENGTH, budget),
                Ok(Comparison::EqualBelow(_))
            )
        };
        self.held_out.is_none()
            && matches!(trial.model.hypothesis(), Hypothesis::Grammar(_))
            && description::of_model(&trial.model) < description::of_model(&best.model)
            && agrees()
    }

    /// Puts the smallest of the most accurate first, and the others behind by accuracy.
    pub fn rank(&self, trials: &mut [Trial]) {
        let scores = trials.iter().map(|trial| trial.score);
        let Some(best) = scores.min_by_key(|score| score.errors) else { return };
        let errors = |score: Score| if self.is_tied(score, best) { 0 } else { score.errors };
        trials.sort_by(|Trial { score: a, .. }, Trial { score: b, .. }| {
            errors(*a).cmp(&errors(*b)).then(a.bits.total_cmp(&b.bits))
        });
    }

    /// Whether `best` is too good for a slow learner to be worth its time.
    pub fn is_settled(&self, best: Score) -> bool {
        match self.held_out {
            Some(_) => best.errors == 0 && best.bits <= SMALL_BITS,
            None => best.bits <= SMALL_BITS,
        }
    }

    /// The size of a model of the whole sample, with that of a list of the words that it gets wrong.
    pub fn final_cost(&self, model: &Model, whole: &Sample, budget: &Budget) -> Result<f64> {
        let spelled = (whole.total_length() / whole.len() + 1) as f64
            * (whole.alphabet().len() as f64 + 1.0).log2();
        let exception = (whole.len() as f64).log2() + spelled;
        Ok(description::of_model(model)
            + exception * confusion(model, whole, budget)?.errors() as f64)
    }

    pub fn accuracy(&self, score: Score) -> Option<f64> {
        self.held_out
            .as_ref()
            .filter(|_| self.is_split)
            .map(|held_out| 1.0 - score.errors as f64 / held_out.len() as f64)
    }

    /// Whether `score` is better, by more than chance and choosing among many would give, than
    /// that of a model which says the same of every word.
    pub fn beats_trivial(&self, score: Score) -> bool {
        let Some(held_out) = &self.held_out else {
            return description::of_any_words(&self.training)
                .is_ok_and(|bits| score.bits < 0.98 * bits);
        };
        let trivial = held_out.positives().count().min(held_out.negatives().count());
        if !self.is_split {
            // The labels alone take about this many bits.
            let labels = trivial as f64
                * (held_out.len() as f64 / trivial.max(1) as f64 * std::f64::consts::E).log2();
            return score.errors == 0 && score.bits < labels;
        }
        score.errors == 0 && trivial > 0 || score.errors + 2 * trivial.isqrt() < trivial
    }
}

/// Each word counts once.
fn confusion(model: &Model, sample: &Sample, budget: &Budget) -> Result<Confusion> {
    let (mut checker, mut counts) = (model.checker(budget), Confusion::default());
    for Example { word, positive, .. } in sample.iter() {
        counts.add(positive, checker.check_symbols(word)? == Verdict::Accept, 1);
    }
    Ok(counts)
}
