//! Learning word by word, as in Gold's model.

use crate::{
    Budget, Codec, Error, Example, Model, Needs, Online, Pipeline, Result, Spelling, Symbol,
    Written,
};

/// A pipeline that reads one example at a time. Its memory follows the hypothesis, not the sample.
pub struct Session<'a> {
    pipeline: &'a Pipeline,
    budget: Budget,
    codec: Codec,
    learner: Box<dyn Online>,
    examples: usize,
}

impl Pipeline {
    /// Starts to learn word by word, if the learner can.
    pub fn session(&self, spelling: Spelling, budget: &Budget) -> Result<Option<Session<'_>>> {
        let codec = Codec::new(self.transforms(), spelling)?;
        let start = |learner| Session {
            pipeline: self,
            budget: budget.clone(),
            codec,
            learner,
            examples: 0,
        };
        Ok(self.learner().online().map(start))
    }
}

impl Session<'_> {
    /// Reads one example, and says whether the hypothesis changed.
    #[inline]
    pub fn observe(&mut self, example: Example<'_, Written<'_>>) -> Result<bool> {
        self.codec.read(example.word);
        if !example.positive && self.pipeline.profile().needs != Needs::Labelled {
            return Ok(false);
        }
        if example.brackets.is_empty() && self.pipeline.profile().needs == Needs::Structure {
            return Err(Error::EmptySample { wanted: "brackets" });
        }
        self.budget.check_every(self.examples)?;
        self.examples += 1;
        let brackets = if self.codec.steps().is_empty() { example.brackets } else { &[] };
        let word: &[Symbol] = match self.codec.encode_read(&self.budget) {
            Err(Error::Encode { .. }) if !example.positive => return Ok(false),
            encoded => encoded?,
        };
        self.learner.observe(Example { brackets, ..example.with_word(word) }, &self.budget)
    }

    /// The model of the examples so far.
    pub fn model(&self) -> Result<Model> {
        if self.examples == 0 {
            return Err(self.pipeline.empty_sample());
        }
        let hypothesis = self.learner.hypothesis(&self.budget)?;
        Model::learned(self.pipeline, &self.codec, self.codec.letters(), hypothesis, &self.budget)
    }
}

impl std::fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("pipeline", self.pipeline).finish_non_exhaustive()
    }
}
