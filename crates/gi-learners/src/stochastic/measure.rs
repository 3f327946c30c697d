//! What the searches weigh, in bits: a grammar, its probabilities, and the words under it.

use gi_core::{Error, Example, Result, Sample};

/// The size of a grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub nonterminals: usize,
    pub rules: usize,
    /// The length of all right sides together.
    pub length: usize,
}

impl Shape {
    /// −log₂ of the chance that a generator writes a grammar of this shape. It tosses a coin for
    /// one more nonterminal and for one more rule, and spells each right side with signs drawn
    /// evenly from the `letters`, the nonterminals and an end mark.
    pub fn bits(self, letters: usize) -> f64 {
        let sign = ((letters + self.nonterminals + 1) as f64).log2();
        (self.nonterminals + self.rules) as f64 + (self.length + self.rules) as f64 * sign
    }

    /// The price of its free probabilities, each as exact as that many `words` can make it.
    pub fn probability_bits(self, words: f64) -> f64 {
        self.rules.saturating_sub(self.nonterminals) as f64 * words.max(1.0).log2() / 2.0
    }
}

/// The bits that choices take when each is as likely as it is frequent. No distribution needs fewer.
pub(super) fn entropy(counts: impl Iterator<Item = f64>) -> f64 {
    let weigh = |count: f64| if count > 1.0 { count * count.log2() } else { 0.0 };
    let (total, own) =
        counts.fold((0.0, 0.0), |(total, own), count| (total + count, own + weigh(count)));
    weigh(total) - own
}

/// The distinct positive words without their brackets, shortest first.
pub(super) fn plain_words(sample: &Sample) -> Result<Sample> {
    let seen = sample.positives().filter(|example| example.count > 0);
    let words = sample.with_examples(seen.map(|example| Example { brackets: &[], ..example }));
    if words.is_empty() {
        return Err(Error::EmptySample { wanted: "positive examples" });
    }
    Ok(words.distinct())
}

/// How often words were seen in all.
pub(super) fn total(examples: &[Example<'_>]) -> f64 {
    examples.iter().map(|example| example.count as f64).sum()
}

/// About `wanted` of the occurrences, at even steps through `examples`.
pub(super) fn thinned<'a>(examples: &[Example<'a>], wanted: f64) -> Vec<Example<'a>> {
    let (share, mut reached) = ((wanted / total(examples)).min(1.0), 0.5_f64);
    let thin = |&example: &Example<'a>| {
        let before = reached.floor();
        reached += share * example.count as f64;
        Example { count: (reached.floor() - before) as u64, ..example }
    };
    examples.iter().map(thin).filter(|example| example.count > 0).collect()
}
