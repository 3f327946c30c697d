//! Learning by asking (Angluin's model; Fernau and Sempere, section 6.2).
//!
//! A user supplies an [`Oracle`], which says whether words are in the language: a closure, a
//! [`Target`] model or a program. [`Pipeline::query`](crate::Pipeline::query) makes a [`Teacher`]
//! of it, which decodes the learner's questions, keeps and counts the answers, and searches for
//! counterexamples as the [`Inquiry`] says. The [`Findings`] tell how far the result was tested.

mod batch;
mod battery;
mod cache;
mod conjecture;
mod counter;
mod encodings;
mod exact;
mod examiner;
mod findings;
mod flattened;
mod inquiry;
mod oracle;
mod probes;
mod run;
mod translator;
mod trial;
mod walks;
mod wp;

pub use batch::Batch;
pub use conjecture::Conjecture;
pub use findings::{Coverage, Ending, Findings, Testing};
pub use flattened::Flattened;
pub use inquiry::{Inquiry, Letters};
pub use oracle::{Oracle, Reply, Target};

use crate::{Alphabet, Budget, Hypothesis, Model, Result, Symbol};

/// Angluin's minimally adequate teacher, as a learner sees it: all words are over the letters
/// behind the transforms.
///
/// A learner with further kinds of query answers them itself from the [`target`](Self::target),
/// and has them [counted](Self::count).
pub trait Teacher {
    /// The letters known so far. A counterexample may add more.
    fn alphabet(&self) -> &Alphabet;

    /// For each of `words`, whether it is in the language. A program answers many words at once
    /// much faster than one by one.
    fn members(&mut self, words: &Batch, budget: &Budget) -> Result<Vec<bool>>;

    /// Whether `word` is in the language.
    fn member(&mut self, word: &[Symbol], budget: &Budget) -> Result<bool> {
        Ok(self.members(&Batch::from_iter([word]), budget)? == [true])
    }

    /// A word on which `hypothesis`, of any kind, is wrong, if the teacher finds one. A learner
    /// returns the very hypothesis that passed, or its result counts as untested.
    fn counterexample(
        &mut self,
        hypothesis: &Hypothesis,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>>;

    /// [`counterexample`](Self::counterexample) for an automaton that its learner changes in place.
    fn refute(&mut self, conjecture: &Conjecture, budget: &Budget) -> Result<Option<Vec<Symbol>>> {
        self.counterexample(&Hypothesis::Automaton(conjecture.to_dfa()?), budget)
    }

    /// Takes note that the learner's further queries have proved `hypothesis` to have the language
    /// of the [`target`](Self::target). Its result then counts as exact.
    fn certify(&mut self, _hypothesis: &Hypothesis, _budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// The words that are known to be in the language from the start, shortest first.
    fn examples(&self) -> &[Vec<Symbol>] {
        &[]
    }

    /// The model that gives the answers, if there is one and no transform stands between it and
    /// the learner. Each of its symbols is the letter with the same text.
    fn target(&self) -> Option<&Model> {
        None
    }

    /// Counts one query of a further `kind`, such as `superset`.
    fn count(&mut self, _kind: &'static str) {}

    /// `word` for a message, as the user would write it.
    fn quote(&mut self, word: &[Symbol]) -> String {
        self.alphabet().quote(word)
    }
}
