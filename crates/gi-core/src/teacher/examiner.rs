//! The teacher that a pipeline puts between its learner and an oracle.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::counter::Tally;
use super::oracle::answers;
use super::translator::Translator;
use super::trial::{Halt, Trial};
use super::{Batch, Conjecture, Ending, Inquiry, Oracle, Teacher, Testing};
use super::{exact, probes, walks, wp};
use crate::{
    Alphabet, Budget, Comparison, Dfa, Error, Hypothesis, Model, Pipeline, Result, Run, Symbol,
};

/// From this many edges on, a few walks come first: they find most faults long before Wp does.
const MANY_EDGES: usize = 2000;
const QUICK_WALKS: usize = 200;

/// What stays the same throughout an inquiry.
pub(super) struct Setting<'a> {
    pub pipeline: &'a Pipeline,
    pub inquiry: &'a Inquiry,
    pub target: Option<&'a Model>,
    /// The encodings of the target's words, over the codec's letters.
    pub encodings: Option<Dfa>,
    /// The labelled examples over the user's symbols, shortest first.
    pub examples: Vec<(Vec<Symbol>, bool)>,
    /// For the teacher's own constructions, which the limit on the learner's states does not bind.
    pub budget: &'a Budget,
    pub tally: &'a Tally,
}

/// A hypothesis that was put to the teacher.
pub(super) enum Guess {
    Table(Conjecture),
    Other(Hypothesis),
}

impl Guess {
    pub fn into_hypothesis(self) -> Result<Hypothesis> {
        match self {
            Self::Table(conjecture) => conjecture.to_dfa().map(Hypothesis::Automaton),
            Self::Other(hypothesis) => Ok(hypothesis),
        }
    }
}

pub(super) struct Examiner<'a> {
    setting: &'a Setting<'a>,
    oracle: &'a mut dyn Oracle,
    pub translator: Translator,
    positives: Vec<Vec<Symbol>>,
    /// The example to try first: those before it passed more recently.
    next_example: usize,
    random: ChaCha8Rng,
    pub last: Option<Guess>,
    /// How far the last guess was checked, if it passed.
    pub passed: Option<Ending>,
    pub equivalence_queries: usize,
    pub other_queries: BTreeMap<&'static str, usize>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        setting: &'a Setting<'a>,
        mut translator: Translator,
        oracle: &'a mut dyn Oracle,
    ) -> Result<Self> {
        let positives = setting.examples.iter().filter(|(_, positive)| *positive);
        let positives = positives.map(|(word, _)| translator.introduce(word, setting.budget));
        Ok(Self {
            setting,
            oracle,
            positives: positives.collect::<Result<_>>()?,
            translator,
            next_example: 0,
            random: ChaCha8Rng::seed_from_u64(setting.inquiry.seed),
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

    /// Answers one equivalence query, about `table` if the hypothesis is an automaton.
    fn examine(&mut self, guess: Guess, table: Option<&Conjecture>) -> Result<Option<Vec<Symbol>>> {
        self.equivalence_queries += 1;
        self.passed = None;
        let found = self.setting.tally.timed(|| match self.search(&guess, table) {
            Ok(Ok(ending)) => {
                self.passed = Some(ending);
                Ok(None)
            }
            Ok(Err(letters)) => Ok(Some(letters)),
            Err(Halt::Refuted(word)) => self.encode_counterexample(&word).map(Some),
            Err(Halt::Failed(error)) => Err(error),
        });
        self.last = Some(guess);
        found
    }

    /// How far the guess was checked, or a counterexample that is in the learner's letters already.
    fn search(
        &mut self,
        guess: &Guess,
        table: Option<&Conjecture>,
    ) -> Result<Result<Ending, Vec<Symbol>>, Halt> {
        let Setting { pipeline, inquiry, target, encodings, examples, budget, .. } = self.setting;
        if let Some(table) = table
            && let Some(letters) = exact::invalid_string(table, &self.translator, budget)?
        {
            return Ok(Err(letters));
        }
        let mut recognizer = match (guess, table) {
            (Guess::Other(hypothesis), None) => Some(hypothesis.language().recognizer()),
            _ => None,
        };
        let mut judge = |letters: &[Symbol]| match &mut recognizer {
            Some(recognizer) => Ok(recognizer(letters, budget)? == Run::Accepted),
            None => Ok(table.is_some_and(|table| table.accepts_from(0, letters))),
        };
        let mut trial = Trial::new(&mut self.translator, self.oracle, &mut judge, budget);
        try_examples(examples, &mut self.next_example, &mut trial)?;

        if let Some((table, encodings)) = table.zip(encodings.as_ref()) {
            let made = exact::difference(table, encodings, trial.translator, budget)?;
            return Ok(made.map_or(Ok(Ending::Exact), |made| Err(trial.translator.show(&made))));
        }
        let model = |translator: &Translator| {
            let hypothesis = match guess {
                Guess::Table(table) => Hypothesis::Automaton(table.to_dfa()?),
                Guess::Other(hypothesis) => hypothesis.clone(),
            };
            Model::learned(pipeline, &translator.codec, translator.letters(), hypothesis, budget)
        };
        let mut testing = Testing { examples: examples.len(), ..Testing::default() };
        let mut sources = Vec::new();
        if let Some(target) = target {
            match model(trial.translator)?.compare(target, inquiry.max_length, budget)? {
                Comparison::Equal => return Ok(Ok(Ending::Exact)),
                Comparison::EqualBelow(length) => testing.all_below = length,
                Comparison::Differ { word, .. } => {
                    let symbols = trial.translator.lexer().alphabet();
                    return Err(Halt::Refuted(
                        word.iter().filter_map(|one| symbols.get(one)).collect(),
                    ));
                }
            }
            sources.push(Model::clone(target));
        }

        let (random, share) = (&mut self.random, inquiry.tests / 4);
        if let Some(table) = table {
            let edges = table.states().len() * table.letters().len();
            if edges >= MANY_EDGES {
                testing.random +=
                    walks::test(&Dfa::empty(), QUICK_WALKS.min(share), random, &mut trial)?;
            }
            let bound = inquiry.bound.unwrap_or(0);
            testing.states = Some(wp::test(table, bound, inquiry.tests, &mut trial)?);
            testing.random += walks::test(&table.to_dfa()?, share, random, &mut trial)?;
        } else {
            sources.push(model(trial.translator)?);
        }
        let all_below = probes::short_words(share, inquiry.max_length, &mut trial)?;
        testing.all_below = testing.all_below.max(all_below);
        let longest = inquiry.max_length.saturating_mul(2);
        for source in &sources {
            testing.random += probes::drawn_words(source, share, longest, random, &mut trial)?;
        }
        examples.iter().filter(|one| one.1).for_each(|(word, _)| trial.accepted.push(&[word]));
        testing.random += probes::mutants(share, longest, random, &mut trial)?;
        Ok(Ok(Ending::Tested(testing)))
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

/// Finds an example that the hypothesis gets wrong, and has the oracle confirm its label.
fn try_examples(
    examples: &[(Vec<Symbol>, bool)],
    next: &mut usize,
    trial: &mut Trial,
) -> Result<(), Halt> {
    for round in 0..examples.len() {
        trial.budget.check_every(round)?;
        let (word, positive) = &examples[*next];
        if trial.accepts(word)? != *positive {
            trial.word(word)?;
            trial.flush()?;
            let [said, label] = if *positive { ["no", "positive"] } else { ["yes", "negative"] };
            let word = trial.translator.lexer().alphabet().quote(word);
            let reason = format!("answers {said}, but the word is a {label} example");
            return Err(Error::Teacher { word, reason }.into());
        }
        *next = (*next + 1) % examples.len();
    }
    Ok(())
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
        let table = match hypothesis {
            Hypothesis::Automaton(dfa) => Some(Conjecture::complete(dfa, self.alphabet().len())),
            _ => None,
        };
        self.examine(Guess::Other(hypothesis.clone()), table.as_ref())
    }

    fn refute(&mut self, conjecture: &Conjecture, _: &Budget) -> Result<Option<Vec<Symbol>>> {
        if conjecture.states().is_empty() || conjecture.letters().len() > self.alphabet().len() {
            return Err(Error::malformed("hypothesis", "it has no state, or an unknown letter"));
        }
        let mut copy = match self.last.take() {
            Some(Guess::Table(earlier)) => earlier,
            _ => Conjecture::default(),
        };
        copy.copy_from(conjecture);
        self.examine(Guess::Table(copy), Some(conjecture))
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
