//! The regular sets that the variables of a pattern range over, from the values that they take.
//!
//! A word may fit a pattern in many ways: `rruulldd` is x y x̄ ȳ with x = r, rr or rru. Our own
//! heuristic reads the words from the shortest on, and takes the substitution that shows the
//! variables the fewest letters and pairs of letters that they have not had.

use std::ops::{ControlFlow, Range};

use gi_core::{
    Budget, Dfa, Error, Hypothesis, Learner, Pattern, PatternMatcher, Result, Sample, Symbol,
};
use rustc_hash::FxHashSet;

/// The most substitutions that are compared for one word, and their letters together.
const SUBSTITUTIONS: usize = 10_000;
const LETTERS: usize = 10_000_000;

/// Something that a value shows its variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Letter(Symbol),
    /// `None` is an end of the value.
    Neighbours(Option<Symbol>, Option<Symbol>),
}

/// The features of the values at `spans`, each with its variable.
fn features<'a>(
    word: &'a [Symbol],
    spans: &'a [Range<usize>],
) -> impl Iterator<Item = (usize, Feature)> {
    spans.iter().enumerate().flat_map(|(variable, span)| {
        let letters = word[span.clone()].iter().copied();
        let (lefts, rights) = (letters.clone().map(Some), letters.clone().map(Some));
        let pairs = [None].into_iter().chain(lefts).zip(rights.chain([None]));
        let pairs = pairs.map(|(left, right)| Feature::Neighbours(left, right));
        letters.map(Feature::Letter).chain(pairs).map(move |feature| (variable, feature))
    })
}

/// How many substitutions are compared for `word`.
fn allowance(word: &[Symbol]) -> usize {
    (LETTERS / (word.len() + 1)).clamp(1, SUBSTITUTIONS)
}

/// `pattern`, with the sets that `learner` makes of the values in `sample`, shortest words first.
pub(super) fn learn(
    pattern: Pattern,
    sample: &Sample,
    learner: &dyn Learner,
    budget: &Budget,
) -> Result<Pattern> {
    let mut matcher = PatternMatcher::new(pattern.clone());
    let mut values = vec![sample.with_examples([]); pattern.variables()];
    let (mut known, mut seen) = (FxHashSet::default(), FxHashSet::default());
    for example in sample.positives() {
        budget.check()?;
        let (word, mut best, mut tried) = (example.word, (usize::MAX, Vec::new()), 0);
        matcher.substitutions(word, budget, |spans| {
            let mut new = FxHashSet::default();
            let mut unknown = features(word, spans).filter(|one| !known.contains(one));
            if unknown.all(|one| !new.insert(one) || new.len() < best.0) {
                best = (new.len(), spans.to_vec());
            }
            tried += 1;
            if best.0 == 0 || tried == allowance(word) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        known.extend(features(word, &best.1));
        for (variable, span) in best.1.into_iter().enumerate() {
            values[variable].push(example.with_word(&word[span.clone()]));
            seen.insert((variable, &word[span]));
        }
    }
    // Where a negative word has just one value that no positive word had, that value is to blame.
    for example in sample.negatives() {
        budget.check()?;
        let mut tried = 0;
        matcher.substitutions(example.word, budget, |spans| {
            let own = spans.iter().map(|span| &example.word[span.clone()]).enumerate();
            if let [(variable, value)] =
                own.filter(|one| !seen.contains(one)).collect::<Vec<_>>()[..]
            {
                values[variable].push(example.with_word(value));
            }
            tried += 1;
            if tried == allowance(example.word) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
    }
    let letters = sample.alphabet().len();
    let set =
        |values: &Sample| automaton(&learner.learn(values, budget)?, letters, learner, budget);
    pattern.with_sets(values.iter().map(|values| set(values).map(Some)).collect::<Result<_>>()?)
}

/// The automaton of a `hypothesis` that `learner` made.
pub(super) fn automaton(
    hypothesis: &Hypothesis,
    letters: usize,
    learner: &dyn Learner,
    budget: &Budget,
) -> Result<Dfa> {
    let irregular =
        || Error::learning(&learner.expression(), "the set of a variable must be regular");
    hypothesis.language().automaton(letters, budget)?.ok_or_else(irregular)
}
