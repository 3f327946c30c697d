//! Learners that set odd words aside, and run another learner on the rest.

mod denoised;
mod frequent;

use gi_core::{Budget, Error, Hypothesis, Learner, Needs, Profile, Result, Sample, plural};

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
