//! The rounds of questions and counterexamples that `lstar` and `ttt` share.

use gi_core::teacher::{Batch, Conjecture};
use gi_core::{Budget, Error, Family, Hypothesis, Needs, Profile, Result, Symbol, Teacher};

/// A batch is sent once it has this many symbols, so that it stays in the processor's cache.
const BATCH_SYMBOLS: usize = 1 << 14;

/// What a learner of all regular languages needs and promises.
pub(super) fn profile() -> Profile {
    Profile::new(Needs::Queries, "REG", Family::Regular).exact()
}

/// What a learner keeps between equivalence queries.
pub(super) trait Pupil: Sized {
    /// The first hypothesis, over no letters.
    fn start(dialogue: &mut Dialogue) -> Result<Self>;

    fn automaton(&self) -> &Conjecture;

    /// Takes in the letters that the teacher has come to know.
    fn widen(&mut self, dialogue: &mut Dialogue) -> Result<()>;

    /// Adds at least one state, given a word on which the hypothesis does not give `answer`.
    fn refine(&mut self, word: &[Symbol], answer: bool, dialogue: &mut Dialogue) -> Result<()>;
}

/// A teacher, with the budget of the run.
pub(super) struct Dialogue<'a> {
    teacher: &'a mut dyn Teacher,
    pub budget: &'a Budget,
    batch: Batch,
}

/// Refines a hypothesis until the teacher finds no counterexample.
pub(super) fn learn<P: Pupil>(teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
    let dialogue = &mut Dialogue { teacher, budget, batch: Batch::default() };
    let mut pupil = P::start(dialogue)?;
    pupil.widen(dialogue)?;
    while let Some(word) = dialogue.teacher.refute(pupil.automaton(), budget)? {
        if word.iter().any(|&letter| letter >= dialogue.letters()) {
            return Err(dialogue.blame(&word, "gave a counterexample outside its own alphabet"));
        }
        let answer = dialogue.ask(&[&word])?;
        if pupil.automaton().accepts_from(0, &word) == answer {
            let reason = "gave a counterexample, but then answered as the hypothesis does";
            return Err(dialogue.blame(&word, reason));
        }
        pupil.widen(dialogue)?;
        while pupil.automaton().accepts_from(0, &word) != answer {
            pupil.refine(&word, answer, dialogue)?;
            budget.progress("states", pupil.automaton().states().len() as u64, None);
        }
    }
    pupil.automaton().to_dfa().map(Hypothesis::Automaton)
}

impl Dialogue<'_> {
    /// The number of letters so far.
    pub fn letters(&self) -> Symbol {
        self.teacher.alphabet().len() as Symbol
    }

    /// The answer for the word that consists of `parts`.
    pub fn ask(&mut self, parts: &[&[Symbol]]) -> Result<bool> {
        Ok(self.ask_all([parts], |parts, batch| batch.push(parts))?[0])
    }

    /// The answer for each of `questions`, for which `write` adds one word to the batch.
    pub fn ask_all<Question>(
        &mut self,
        questions: impl IntoIterator<Item = Question>,
        write: impl Fn(Question, &mut Batch),
    ) -> Result<Vec<bool>> {
        let (mut questions, mut answers) = (questions.into_iter().peekable(), Vec::new());
        while questions.peek().is_some() {
            self.budget.check()?;
            self.batch.clear();
            while self.batch.total_length() < BATCH_SYMBOLS
                && let Some(question) = questions.next()
            {
                write(question, &mut self.batch);
            }
            let found = self.teacher.members(&self.batch, self.budget)?;
            if found.len() != self.batch.len() {
                return Err(Error::malformed("answer", "there must be one for each word"));
            }
            answers.extend(found);
        }
        Ok(answers)
    }

    /// The error for a word that has had both answers.
    pub fn contradiction(&mut self, word: &[Symbol]) -> Error {
        self.blame(word, "answered both ways")
    }

    fn blame(&mut self, word: &[Symbol], reason: &str) -> Error {
        Error::Teacher { word: self.teacher.quote(word), reason: reason.to_owned() }
    }
}
