//! The checks that answer an equivalence query, in their order.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::exact::{self, Comparer};
use super::translator::Translator;
use super::trial::{Halt, Judge, Trial};
use super::{Conjecture, Ending, Inquiry, Oracle, Testing, probes, walks, wp};
use crate::{Budget, Comparison, Dfa, Error, Hypothesis, Model, Pipeline, Result, Run, Symbol};

/// From this many edges on, a few walks come first: they find most faults long before Wp does.
const MANY_EDGES: usize = 2000;
const QUICK_WALKS: usize = 200;

/// What stays the same throughout an inquiry.
pub(super) struct Setting<'a> {
    pub pipeline: &'a Pipeline,
    pub inquiry: &'a Inquiry,
    pub target: Option<&'a Model>,
    /// The labelled examples over the user's symbols, shortest first.
    pub examples: Vec<(Vec<Symbol>, bool)>,
    /// For the teacher's own constructions, which the limit on the learner's states does not bind.
    pub budget: &'a Budget,
}

/// A hypothesis that is put to the teacher.
#[derive(Clone, Copy)]
pub(super) enum Guess<'a> {
    Automaton(&'a Conjecture),
    Other(&'a Hypothesis),
    /// Its learner has proved it right.
    Proved(&'a Hypothesis),
}

impl<'a> Guess<'a> {
    fn judge(self, budget: &'a Budget) -> Judge<'a> {
        match self {
            Self::Automaton(conjecture) => Box::new(|word| Ok(conjecture.accepts_from(0, word))),
            Self::Other(hypothesis) | Self::Proved(hypothesis) => {
                let mut recognizer = hypothesis.language().recognizer();
                Box::new(move |word| Ok(recognizer(word, budget)? == Run::Accepted))
            }
        }
    }
}

pub(super) struct Battery<'a> {
    setting: &'a Setting<'a>,
    /// Where the target's encodings are an automaton.
    comparer: Option<Comparer>,
    /// The example to try first: those before it passed more recently.
    next_example: usize,
    random: ChaCha8Rng,
}

impl<'a> Battery<'a> {
    pub fn new(setting: &'a Setting<'a>, encodings: Option<Dfa>) -> Self {
        let random = ChaCha8Rng::seed_from_u64(setting.inquiry.seed);
        Self { setting, comparer: encodings.map(Comparer::new), next_example: 0, random }
    }

    /// How far `guess` was checked, unless it fails.
    pub fn check(
        &mut self,
        guess: Guess,
        translator: &mut Translator,
        oracle: &mut dyn Oracle,
    ) -> Result<Ending, Halt> {
        let budget = self.setting.budget;
        // A comparison finds such a string too, and without a pass for each conjecture.
        if let (Guess::Automaton(conjecture), None) = (guess, &self.comparer)
            && let Some(letters) = exact::invalid_string(conjecture, translator, budget)?
        {
            return Err(Halt::RefutedByLetters(letters));
        }
        let trial = &mut Trial::new(translator, oracle, guess.judge(budget), budget);
        self.try_examples(trial)?;
        match (guess, &mut self.comparer) {
            (Guess::Proved(_), _) => Ok(Ending::Exact),
            (Guess::Automaton(conjecture), Some(comparer)) => {
                match comparer.difference(conjecture, trial.translator, budget)? {
                    Some(made) => Err(Halt::RefutedByLetters(trial.translator.show(&made))),
                    None => Ok(Ending::Exact),
                }
            }
            (Guess::Automaton(conjecture), None) => self.test_automaton(conjecture, trial),
            (Guess::Other(hypothesis), _) => self.test_other(hypothesis, trial),
        }
    }

    /// Finds an example that the hypothesis gets wrong, and has the oracle confirm its label.
    fn try_examples(&mut self, trial: &mut Trial) -> Result<(), Halt> {
        let examples = &self.setting.examples;
        for round in 0..examples.len() {
            trial.budget.check_every(round)?;
            let (word, positive) = &examples[self.next_example];
            if trial.accepts(word)? != *positive {
                trial.word(word)?;
                trial.flush()?;
                let [said, label] =
                    if *positive { ["no", "positive"] } else { ["yes", "negative"] };
                let word = trial.translator.lexer().alphabet().quote(word);
                let reason = format!("answers {said}, but the word is a {label} example");
                return Err(Error::Teacher { word, reason }.into());
            }
            self.next_example = (self.next_example + 1) % examples.len();
        }
        Ok(())
    }

    /// The comparison with a target comes last. It carries the automaton back through the
    /// transforms, which can take seconds where a test that refutes it takes microseconds.
    fn test_automaton(
        &mut self,
        conjecture: &Conjecture,
        trial: &mut Trial,
    ) -> Result<Ending, Halt> {
        let (Inquiry { tests, bound, .. }, share) = (self.setting.inquiry, self.share());
        let mut testing = Testing::default();
        if conjecture.states().len() * conjecture.letters().len() >= MANY_EDGES {
            let count = QUICK_WALKS.min(share);
            testing.random += walks::test(&Dfa::empty(), count, &mut self.random, trial)?;
        }
        testing.states = Some(wp::test(conjecture, bound.unwrap_or(0), *tests, trial)?);
        let dfa = conjecture.to_dfa()?;
        testing.random += walks::test(&dfa, share, &mut self.random, trial)?;
        self.probe(None, &mut testing, trial)?;
        if self.setting.target.is_some() {
            let model = self.model(Hypothesis::Automaton(dfa), trial)?;
            let Some(length) = self.compare(&model, trial)? else { return Ok(Ending::Exact) };
            testing.all_below = testing.all_below.max(length);
        }
        Ok(Ending::Tested(testing))
    }

    /// The comparison with a target comes first, for its counterexamples are the shortest.
    fn test_other(&mut self, hypothesis: &Hypothesis, trial: &mut Trial) -> Result<Ending, Halt> {
        let model = self.model(hypothesis.clone(), trial)?;
        let Some(all_below) = self.compare(&model, trial)? else { return Ok(Ending::Exact) };
        let mut testing = Testing { all_below, ..Testing::default() };
        self.probe(Some(&model), &mut testing, trial)?;
        Ok(Ending::Tested(testing))
    }

    /// The length below which `model` is known to have the target's words, or none if it has
    /// exactly those.
    fn compare(&self, model: &Model, trial: &Trial) -> Result<Option<usize>, Halt> {
        let Some(target) = self.setting.target else { return Ok(Some(0)) };
        match model.compare(target, self.setting.inquiry.max_length, trial.budget) {
            Ok(Comparison::Equal) => Ok(None),
            Ok(Comparison::EqualBelow(length)) => Ok(Some(length)),
            Ok(Comparison::Differ { word, .. }) => {
                let symbols = trial.translator.lexer().alphabet();
                Err(Halt::Refuted(word.iter().filter_map(|one| symbols.get(one)).collect()))
            }
            Err(Error::TooLarge { .. }) => Ok(Some(0)),
            Err(error) => Err(error.into()),
        }
    }

    /// Tests short words, words drawn from the target and from `own`, and mutants.
    fn probe(
        &mut self,
        own: Option<&Model>,
        testing: &mut Testing,
        trial: &mut Trial,
    ) -> Result<(), Halt> {
        let (Setting { inquiry, target, examples, .. }, share) = (self.setting, self.share());
        let (random, longest) = (&mut self.random, inquiry.max_length.saturating_mul(2));
        let all_below = probes::short_words(share, inquiry.max_length, trial)?;
        testing.all_below = testing.all_below.max(all_below);
        for source in target.iter().copied().chain(own) {
            testing.random += probes::drawn_words(source, share, longest, random, trial)?;
        }
        testing.examples = examples.len();
        let positives = examples.iter().filter(|(_, positive)| *positive);
        positives.for_each(|(word, _)| trial.accepted.push(&[word]));
        testing.random += probes::mutants(share, longest, random, trial)?;
        Ok(())
    }

    fn model(&self, hypothesis: Hypothesis, trial: &Trial) -> Result<Model> {
        let (codec, letters) = (&trial.translator.codec, trial.translator.letters());
        Model::learned(self.setting.pipeline, codec, letters, hypothesis, trial.budget)
    }

    /// The number of words for each kind of test but Wp.
    fn share(&self) -> usize {
        self.setting.inquiry.tests / 4
    }
}
