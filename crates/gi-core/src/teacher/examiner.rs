//! The teacher that a pipeline puts between its learner and an oracle.

use std::collections::BTreeMap;

use super::battery::{Battery, Guess, Setting};
use super::counter::Tally;
use super::oracle::answers;
use super::translator::Translator;
use super::trial::Halt;
use super::{Batch, Conjecture, Ending, Oracle, Teacher};
use crate::{Alphabet, Budget, Dfa, Error, Hypothesis, Model, Result, Symbol};

/// A refuted conjecture is copied only if it has one state in this many more than the last copy.
/// Else a learner that asks after each new state would spend quadratic time on copies.
const STATES_PER_COPY: usize = 512;

/// The copy of a hypothesis that is the result if the run stops.
pub(super) enum Kept {
    Conjecture(Conjecture),
    Hypothesis(Hypothesis),
}

impl Kept {
    pub fn into_hypothesis(self) -> Result<Hypothesis> {
        match self {
            Self::Conjecture(conjecture) => conjecture.to_dfa().map(Hypothesis::Automaton),
            Self::Hypothesis(hypothesis) => Ok(hypothesis),
        }
    }
}

pub(super) struct Examiner<'a> {
    setting: &'a Setting<'a>,
    oracle: &'a mut dyn Oracle,
    tally: &'a Tally,
    battery: Battery<'a>,
    pub translator: Translator,
    positives: Vec<Vec<Symbol>>,
    pub last: Option<Kept>,
    /// How far the last guess was checked, if it passed.
    pub passed: Option<Ending>,
    pub equivalence_queries: usize,
    pub other_queries: BTreeMap<&'static str, usize>,
}

impl<'a> Examiner<'a> {
    /// `encodings` are those of the target's words, over the codec's letters.
    pub fn new(
        setting: &'a Setting<'a>,
        mut translator: Translator,
        encodings: Option<Dfa>,
        oracle: &'a mut dyn Oracle,
        tally: &'a Tally,
    ) -> Result<Self> {
        let positives = setting.examples.iter().filter(|(_, positive)| *positive);
        let positives = positives.map(|(word, _)| translator.introduce(word, setting.budget));
        Ok(Self {
            setting,
            oracle,
            tally,
            battery: Battery::new(setting, encodings),
            positives: positives.collect::<Result<_>>()?,
            translator,
            last: None,
            passed: None,
            equivalence_queries: 0,
            other_queries: BTreeMap::new(),
        })
    }

    fn ask(&mut self, word: &[Symbol]) -> Result<bool> {
        let (words, lexer) = (Batch::from_iter([word]), self.translator.lexer());
        Ok(answers(self.oracle, &words, lexer, self.setting.budget)? == [true])
    }

    /// Answers one equivalence query.
    fn examine(&mut self, guess: Guess) -> Result<Option<Vec<Symbol>>> {
        self.equivalence_queries += 1;
        self.passed = None;
        self.tally.timed(|| match self.battery.check(guess, &mut self.translator, self.oracle) {
            Ok(ending) => {
                self.passed = Some(ending);
                Ok(None)
            }
            Err(Halt::Refuted(word)) => self.encode_counterexample(&word).map(Some),
            Err(Halt::RefutedByLetters(letters)) => Ok(Some(letters)),
            Err(Halt::Failed(error)) => Err(error),
        })
    }

    /// Fails if no hypothesis behind the transforms could be right on `word`.
    fn encode_counterexample(&mut self, word: &[Symbol]) -> Result<Vec<Symbol>> {
        let letters = self.translator.introduce(word, self.setting.budget)?;
        let twin = self.translator.decode(&letters, self.setting.budget)?;
        if let Some(twin) = twin.filter(|twin| twin != word)
            && let positive = self.ask(word)?
            && positive != self.ask(&twin)?
        {
            let pair = if positive { [word, &twin] } else { [&twin, word] };
            let [positive, negative] =
                pair.map(|one| self.translator.lexer().alphabet().quote(one));
            let image = self.translator.letters().quote(&letters);
            return Err(Error::Collision { positive, negative, image });
        }
        Ok(letters)
    }
}

impl Teacher for Examiner<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.translator.letters()
    }

    fn members(&mut self, words: &Batch, budget: &Budget) -> Result<Vec<bool>> {
        budget.check()?;
        let (budget, known) = (self.setting.budget, self.alphabet().symbols());
        if self.translator.is_plain() && words.is_over(known.end) {
            return answers(self.oracle, words, self.translator.lexer(), budget);
        }
        let (mut decoded, mut are_valid) = (Batch::default(), Vec::with_capacity(words.len()));
        for letters in words.iter() {
            let word = self.translator.decode(letters, budget)?;
            are_valid.push(word.map(|word| decoded.push(&[&word])).is_some());
        }
        let mut found =
            answers(self.oracle, &decoded, self.translator.lexer(), budget)?.into_iter();
        Ok(are_valid.into_iter().map(|is_valid| is_valid && found.next() == Some(true)).collect())
    }

    fn counterexample(
        &mut self,
        hypothesis: &Hypothesis,
        _: &Budget,
    ) -> Result<Option<Vec<Symbol>>> {
        self.last = Some(Kept::Hypothesis(hypothesis.clone()));
        match hypothesis {
            Hypothesis::Automaton(dfa) => {
                self.examine(Guess::Automaton(&Conjecture::complete(dfa, self.alphabet().len())))
            }
            _ => self.examine(Guess::Other(hypothesis)),
        }
    }

    fn refute(&mut self, conjecture: &Conjecture, _: &Budget) -> Result<Option<Vec<Symbol>>> {
        if conjecture.states().is_empty() || conjecture.letters().len() > self.alphabet().len() {
            return Err(Error::malformed("hypothesis", "it has no state, or an unknown letter"));
        }
        let (found, states) =
            (self.examine(Guess::Automaton(conjecture)), conjecture.states().len());
        let is_close = matches!(&self.last, Some(Kept::Conjecture(old))
            if old.states().len() + states / STATES_PER_COPY > states);
        if !is_close || self.passed.is_some() {
            self.last = Some(Kept::Conjecture(conjecture.clone()));
        }
        found
    }

    fn certify(&mut self, hypothesis: &Hypothesis, _: &Budget) -> Result<()> {
        self.last = Some(Kept::Hypothesis(hypothesis.clone()));
        // Without a target there was nothing to prove it by.
        let guess = if self.target().is_some() { Guess::Proved } else { Guess::Other };
        self.examine(guess(hypothesis)).map(drop)
    }

    fn examples(&self) -> &[Vec<Symbol>] {
        &self.positives
    }

    fn target(&self) -> Option<&Model> {
        self.setting.target.filter(|_| self.translator.is_plain())
    }

    fn count(&mut self, kind: &'static str) {
        *self.other_queries.entry(kind).or_default() += 1;
    }

    fn quote(&mut self, letters: &[Symbol]) -> String {
        match self.translator.decode(letters, self.setting.budget) {
            Ok(Some(word)) => self.translator.lexer().alphabet().quote(&word),
            _ => self.alphabet().quote(letters),
        }
    }
}
