//! Teachers, which answer a learner's questions.

use crate::{Alphabet, Budget, Hypothesis, Result, Symbol};

/// Angluin's minimally adequate teacher.
pub trait Teacher {
    /// The letters known so far. A counterexample may add more.
    fn alphabet(&self) -> &Alphabet;

    /// Whether `word` is in the language.
    fn member(&mut self, word: &[Symbol], budget: &Budget) -> Result<bool>;

    /// A word on which `hypothesis` is wrong, if the teacher finds one.
    fn counterexample(
        &mut self,
        hypothesis: &Hypothesis,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>>;
}
