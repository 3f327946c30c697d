//! Identification in the limit, made visible.

use crate::{Budget, Comparison, Error, Model, Pipeline, Result, Sample, Written};

/// Two hypotheses with no exact test count as one if their words agree up to this length.
const COMPARED_LENGTH: usize = 12;

impl Pipeline {
    /// The indices of the examples at which the hypothesis changes, when `sample` is read in
    /// order. A learner that cannot work word by word is run on every prefix of the sample.
    pub fn mind_changes(&self, sample: &Sample, budget: &Budget) -> Result<Vec<usize>> {
        let quiet = budget.unobserved();
        let mut session = self.session(sample.spelling(), &quiet)?;
        let (mut prefix, mut last) = (Sample::new(sample.spelling()), None::<Model>);
        let mut changes = Vec::new();
        for (index, example) in sample.iter().enumerate() {
            budget.progress("examples", index as u64, Some(sample.len() as u64));
            let texts: Vec<_> =
                example.word.iter().map(|&one| sample.alphabet().text(one).to_owned()).collect();
            let example = example.with_word(Written::Symbols(&texts));
            let changed = if let Some(session) = &mut session {
                session.observe(example)?
            } else {
                prefix.add(example);
                let model = match self.learn_within(&prefix, &quiet) {
                    Err(Error::EmptySample { .. } | Error::Learning { .. }) => continue,
                    model => model?,
                };
                let comparison =
                    last.as_ref().map(|last| last.compare(&model, COMPARED_LENGTH, &quiet));
                last = Some(model);
                matches!(comparison.transpose()?, None | Some(Comparison::Differ { .. }))
            };
            changes.extend(changed.then_some(index));
        }
        Ok(changes)
    }
}
