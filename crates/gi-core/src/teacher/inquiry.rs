//! Running a pipeline against an oracle (Theorem 19).

use std::time::Instant;

use unicode_segmentation::UnicodeSegmentation;

use super::cache::Cached;
use super::counter::{Counted, Tally};
use super::examiner::{Examiner, Guess, Setting};
use super::oracle::Prepared;
use super::translator::Translator;
use super::{Ending, Findings, Oracle, exact};
use crate::{
    Alphabet, Budget, Codec, Error, Lexer, Model, Needs, Pipeline, Result, Sample, Spelling,
    Symbol, Unit,
};

/// Where nothing else would end the run: the states of a hypothesis, and the symbols of all the
/// words asked. Testing a large hypothesis is slow even if it takes few new words.
const DEFAULT_STATES: usize = 400;
const DEFAULT_SYMBOLS: usize = 10_000_000;

/// The size of the teacher's own constructions, however few states the learner is allowed.
const TEACHER_STATES: usize = 2_000_000;

/// Which control letters the learner tries in each state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Letters {
    /// All if they are at most 4,096 or no more than the symbols, else those met.
    #[default]
    Auto,
    /// Every letter that a word over the symbols can give.
    All,
    /// Only the letters of examples and counterexamples. Words with others are rejected.
    Met,
}

/// How to question an oracle.
#[derive(Debug, Clone)]
pub struct Inquiry {
    /// The symbols of the words, beside those of the examples and of a target model.
    pub alphabet: Alphabet,
    /// Labelled words, which every hypothesis is tried on first.
    pub examples: Option<Sample>,
    /// Which control letters are tried.
    pub letters: Letters,
    /// Whether answers are kept, so that no word is asked twice.
    pub cache: bool,
    /// The number of words for the Wp method beyond its first level. Random walks, short words
    /// and mutants each get a quarter as many.
    pub tests: usize,
    /// Takes the Wp method far enough for every target of up to this many states, a dead one
    /// included, however many words that needs.
    pub bound: Option<usize>,
    /// The length up to which all words are compared, where they are few enough.
    pub max_length: usize,
    /// The most membership queries that may be asked.
    pub max_queries: Option<usize>,
    /// The seed of the random tests.
    pub seed: u64,
}

impl Default for Inquiry {
    fn default() -> Self {
        Self {
            alphabet: Alphabet::default(),
            examples: None,
            letters: Letters::Auto,
            cache: true,
            tests: 5000,
            bound: None,
            max_length: 16,
            max_queries: None,
            seed: 0,
        }
    }
}

impl Inquiry {
    /// The default inquiry about words over these symbols.
    pub fn over<S: AsRef<str>>(symbols: impl IntoIterator<Item = S>) -> Self {
        Self { alphabet: symbols.into_iter().collect(), ..Self::default() }
    }

    /// What writes the words: over all symbols in sorted order, spelled as the target or the
    /// examples are.
    fn lexer(&self, target: Option<&Model>) -> Result<Lexer> {
        let of_target = target.map(|model| model.codec().lexer().spelling());
        let mut spelling: Spelling =
            of_target.or(self.examples.as_ref().map(Sample::spelling)).unwrap_or_default();
        let others = [self.examples.as_ref().map(Sample::alphabet), target.map(Model::symbols)];
        let texts = others.into_iter().flatten().chain([&self.alphabet]).flat_map(Alphabet::texts);
        let symbols: Alphabet = texts.map(|text| spelling.normalize(text)).collect();
        if symbols.get("").is_some() {
            return Err(Error::parameter("alphabet", "a symbol cannot be empty"));
        }
        if symbols.is_empty() && target.is_none() {
            return Err(Error::parameter("alphabet", "name the symbols, or give examples"));
        }
        if symbols.texts().any(|text| text.graphemes(true).count() > 1) {
            spelling.unit = Unit::Tokens;
        }
        Ok(Lexer::over(spelling, symbols.sorted()))
    }

    fn labelled_words(&self, lexer: &Lexer) -> Result<Vec<(Vec<Symbol>, bool)>> {
        let Some(sample) = self.examples.as_ref().map(Sample::distinct) else {
            return Ok(Vec::new());
        };
        if let Some(&[first, _]) = sample.conflicts().first() {
            return Err(Error::Conflict { word: sample.alphabet().quote(sample.get(first).word) });
        }
        let mut lexer = lexer.clone();
        let new: Vec<Symbol> = sample.alphabet().texts().map(|text| lexer.symbol(text)).collect();
        let respell = |word: &[Symbol]| word.iter().map(|&symbol| new[symbol as usize]).collect();
        Ok(sample.iter().map(|example| (respell(example.word), example.positive)).collect())
    }
}

impl Pipeline {
    /// Learns by asking `oracle`. Each query of the learner is decoded, and each counterexample
    /// encoded; a string that encodes nothing is rejected without asking.
    ///
    /// A run that meets a limit, or a word that puts the target outside the class, gives its last
    /// hypothesis and [`Ending::Stopped`]. Unless the target is an automaton behind the transforms,
    /// a run with no limit at all stops at 400 states, or 10 million symbols in its queries.
    pub fn query(
        &self,
        oracle: &mut dyn Oracle,
        inquiry: &Inquiry,
        budget: &Budget,
    ) -> Result<Findings> {
        if self.profile().needs != Needs::Queries {
            return Err(Error::Pairing {
                reason: format!(
                    "{} learns from a sample, not from a teacher",
                    self.learner().expression()
                ),
                instead: "use `gi learn`, or a learner such as ttt".to_owned(),
            });
        }
        let (start, tally, target) = (Instant::now(), Tally::default(), oracle.target().cloned());
        let roomy =
            budget.clone().with_states(budget.max_states().unwrap_or(0).max(TEACHER_STATES));
        let lexer = inquiry.lexer(target.as_ref())?;
        let examples = inquiry.labelled_words(&lexer)?;
        let mut prepared =
            target.as_ref().map(|model| Prepared::new(model, lexer.alphabet(), &roomy));
        let codec = Codec::over(self.transforms(), lexer)?;
        let mut translator = Translator::new(codec, inquiry.letters, &roomy)?;
        let encode = |model| tally.timed(|| exact::encodings(model, &mut translator.codec, &roomy));
        let encodings = target.as_ref().map(encode).transpose()?.flatten();

        let will_end = encodings.is_some()
            || inquiry.max_queries.is_some()
            || budget.is_timed()
            || budget.max_states().is_some();
        let mut counted = Counted {
            oracle: prepared.as_mut().map_or(oracle, |prepared| prepared),
            tally: &tally,
            max_words: inquiry.max_queries.unwrap_or(usize::MAX),
            max_symbols: if will_end { usize::MAX } else { DEFAULT_SYMBOLS },
        };
        let mut cached;
        let oracle: &mut dyn Oracle = if inquiry.cache {
            cached = Cached::new(&mut counted);
            &mut cached
        } else {
            &mut counted
        };
        let (target, tally) = (target.as_ref(), &tally);
        let setting =
            Setting { pipeline: self, inquiry, target, encodings, examples, budget: &roomy, tally };
        let mut examiner = Examiner::new(&setting, translator, oracle)?;

        let limited = budget.clone().with_states(DEFAULT_STATES);
        let learned = self.learner().query(&mut examiner, if will_end { budget } else { &limited });
        let last = examiner.last.take().map(Guess::into_hypothesis).transpose()?;
        let (hypothesis, ending) = match (learned, last) {
            (Ok(hypothesis), last) => {
                let passed = examiner.passed.filter(|_| last.as_ref() == Some(&hypothesis));
                (hypothesis, passed.unwrap_or(Ending::Untested))
            }
            (Err(error), Some(last)) if leaves_a_hypothesis(&error) => {
                (last, Ending::Stopped(error))
            }
            (Err(error), _) => return Err(error),
        };
        let Examiner { translator, equivalence_queries, other_queries, .. } = examiner;
        let (codec, letters) = (&translator.codec, translator.letters());
        Ok(Findings {
            model: Model::learned(self, codec, letters, hypothesis, &Budget::default())?,
            ending,
            coverage: translator.coverage(),
            membership_queries: tally.words.get(),
            equivalence_queries,
            other_queries,
            teacher_time: tally.time.get(),
            learner_time: start.elapsed().saturating_sub(tally.time.get()),
        })
    }
}

fn leaves_a_hypothesis(error: &Error) -> bool {
    use Error::{Collision, Encode, OutOfTime, TooLarge};
    matches!(error, OutOfTime { .. } | TooLarge { .. } | Collision { .. } | Encode { .. })
}
