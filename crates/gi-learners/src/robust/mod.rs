//! Learners that set odd words aside, and run another learner on the rest.

mod denoised;
mod frequent;

use gi_core::{
    Budget, Error, Hypothesis, Learner, Needs, Numbering, Profile, Result, Sample, Symbol, plural,
};

pub use {denoised::Denoised, frequent::Frequent};

/// The profile of `stage`, which hands positive words to `inner`.
fn profile(stage: &str, inner: &dyn Learner, needs: Needs) -> Result<Profile> {
    let profile = inner.profile()?;
    if !matches!(profile.needs, Needs::Positive | Needs::Frequencies) {
        return Err(Error::parameter(
            stage,
            "its learner must learn from positive words, as ktlss does",
        ));
    }
    Ok(Profile { needs, ..profile }.leaving_out_words())
}

/// The distinct factors of each word, numbered, and the number of them all. A factor is a letter,
/// or with `pairs` two neighbours, of which one may be an end of the word.
fn factors(sample: &Sample, pairs: bool, budget: &Budget) -> Result<(Vec<Vec<usize>>, usize)> {
    const END: Symbol = Symbol::MAX;
    let mut numbers = Numbering::default();
    let mut last_word: Vec<usize> = Vec::new();
    let mut of_word = |(index, example): (usize, gi_core::Example<'_>)| {
        budget.check_every(index)?;
        let (mut own, mut before) = (Vec::new(), END);
        for &letter in example.word.iter().chain(pairs.then_some(&END)) {
            let factor = numbers.insert_full((before, letter)).0;
            last_word.resize(numbers.len(), usize::MAX);
            own.extend(
                (std::mem::replace(&mut last_word[factor], index) != index).then_some(factor),
            );
            before = if pairs { letter } else { END };
        }
        Ok(own)
    };
    Ok((sample.iter().enumerate().map(&mut of_word).collect::<Result<_>>()?, last_word.len()))
}

/// Runs `inner` on the positive words that are `kept`, and says how many are not.
fn learn_kept(
    stage: &str,
    inner: &dyn Learner,
    sample: &Sample,
    kept: &[bool],
    budget: &Budget,
) -> Result<Hypothesis> {
    let examples = sample.iter().zip(kept).filter(|&(example, &kept)| example.positive && kept);
    let rest = sample.with_examples(examples.map(|(example, _)| example));
    match sample.positives().count() - rest.len() {
        _ if rest.is_empty() => {
            return Err(Error::learning(stage, "it would leave out every positive word"));
        }
        0 => {}
        odd => budget.notice(&format!("{stage} left out {}", plural(odd, "positive word"))),
    }
    inner.learn(&rest, budget)
}
