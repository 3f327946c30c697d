//! A sample as a learner sees it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::step::Step;
use crate::{Budget, Codec, Error, Example, Lexer, Needs, Result, Sample, Symbol, Transform};

/// A sample behind some transforms, with its letters in sorted order. Many learners can share one.
#[derive(Debug, Clone)]
pub struct Encoded<'a> {
    pub(crate) codec: Codec,
    sample: Cow<'a, Sample>,
    pub(crate) outside: Option<Outside>,
}

/// The positive words that are outside the domain of the transforms.
#[derive(Debug, Clone)]
pub(crate) struct Outside {
    pub count: usize,
    /// The index of the first, and why it is outside.
    first: usize,
    pub cause: Error,
}

impl<'a> Encoded<'a> {
    /// Encodes the words of `sample` that a learner with these `needs` reads. A negative word
    /// outside the domain of the transforms is rejected anyway, so it is left out.
    pub fn new(
        transforms: &dyn Transform,
        sample: &'a Sample,
        needs: Needs,
        budget: &Budget,
    ) -> Result<Self> {
        let lexer = Lexer::over(sample.spelling(), sample.alphabet().clone());
        let mut codec = Codec::over(transforms, lexer)?;
        if codec.steps().is_empty() {
            // A copy would double the memory of a large sample.
            let sample = match sample.alphabet().texts().is_sorted() {
                true => Cow::Borrowed(sample),
                false => Cow::Owned(sample.clone().sorted_alphabet()),
            };
            return Ok(Self { codec, sample, outside: None });
        }
        let is_read = |one: &Example<'_>| one.positive || needs == Needs::Labelled;
        let may_collide = needs == Needs::Labelled
            && codec.steps().iter().any(|step| matches!(step, Step::Morphism(_)));
        let (mut encoded, mut originals) = (Sample::new(sample.spelling()), Vec::new());
        let mut outside = None;
        for (index, example) in sample.iter().enumerate().filter(|(_, one)| is_read(one)) {
            budget.check_every(index)?;
            match codec.encode_symbols(example.word, budget) {
                Ok(word) => {
                    encoded.push(Example { word, brackets: &[], ..example });
                    originals.extend(may_collide.then_some(example.word));
                }
                Err(Error::Encode { .. }) if !example.positive => {}
                Err(cause @ Error::Encode { .. }) => {
                    outside.get_or_insert(Outside { count: 0, first: index, cause }).count += 1;
                }
                Err(error) => return Err(error),
            }
        }
        let encoded = encoded.with_alphabet(codec.letters().clone()).sorted_alphabet();
        check_collisions(&encoded, &originals, sample)?;
        Ok(Self { codec, sample: Cow::Owned(encoded), outside })
    }

    /// What the learner sees.
    pub fn sample(&self) -> &Sample {
        &self.sample
    }

    /// The index of the first positive example that could not be encoded.
    pub fn first_outside(&self) -> Option<usize> {
        self.outside.as_ref().map(|outside| outside.first)
    }
}

/// Refuses a positive and a negative word of `sample` that are shown as one. `originals` are the
/// words behind those of `encoded`.
fn check_collisions(encoded: &Sample, originals: &[&[Symbol]], sample: &Sample) -> Result<()> {
    let mut shown = FxHashMap::default();
    for (example, &word) in encoded.iter().zip(originals) {
        let (other, positive) = *shown.entry(example.word).or_insert((word, example.positive));
        if positive != example.positive && other != word {
            let [first, second] = [other, word].map(|word| sample.alphabet().quote(word));
            let (positive, negative) = if positive { (first, second) } else { (second, first) };
            let image = encoded.alphabet().quote(example.word);
            return Err(Error::Collision { positive, negative, image });
        }
    }
    Ok(())
}
