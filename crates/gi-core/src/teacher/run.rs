//! Running a pipeline against an oracle (Theorem 19).

use std::time::Instant;

use super::battery::Setting;
use super::cache::Cached;
use super::counter::{Counted, Tally};
use super::examiner::{Examiner, Kept};
use super::oracle::Prepared;
use super::translator::Translator;
use super::{Ending, Findings, Inquiry, Oracle, encodings};
use crate::{Budget, Codec, Error, Hypothesis, Model, Needs, Pipeline, Result};

/// Where nothing else would end the run: the states of a hypothesis, and the symbols of all the
/// words asked. Testing a large hypothesis is slow even if it takes few new words.
const TESTED_STATES: usize = 400;
const TESTED_SYMBOLS: usize = 10_000_000;

/// The symbols in all queries, those that the cache answers too. A comparison with an automaton
/// ends the run, but the queries for a deep one are cubic in length.
const ASKED_SYMBOLS: usize = 1_000_000_000;

/// The size of the teacher's own constructions, however few states the learner is allowed.
const TEACHER_STATES: usize = 2_000_000;

impl Pipeline {
    /// Learns by asking `oracle`. Each query of the learner is decoded, and each counterexample
    /// encoded; a string that encodes nothing is rejected without asking.
    ///
    /// A run that meets a limit, or a word that puts the target outside the class, gives its last
    /// hypothesis and [`Ending::Stopped`]. A run with no limit at all stops at 400 states, or 10
    /// million symbols in its queries; if the target is an automaton behind the transforms, only
    /// at a billion symbols.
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
        let (start, tally, target) = (Instant::now(), &Tally::default(), oracle.target().cloned());
        let target = target.as_ref();
        let roomy =
            &budget.clone().with_states(budget.max_states().unwrap_or(0).max(TEACHER_STATES));
        let lexer = inquiry.lexer(target)?;
        let examples = inquiry.labelled_words(&lexer)?;
        let mut prepared = target.map(|model| Prepared::new(model, lexer.alphabet(), roomy));
        let codec = Codec::over(self.transforms(), lexer)?;
        let mut translator = Translator::new(codec, inquiry.letters, roomy)?;
        let encode = |model| tally.timed(|| encodings::of(model, &mut translator.codec, roomy));
        let encodings = target.map(encode).transpose()?.flatten();

        let has_limit =
            inquiry.max_queries.is_some() || budget.is_timed() || budget.max_states().is_some();
        let (limited, max_symbols) = match encodings {
            _ if has_limit => (budget.clone(), usize::MAX),
            Some(_) => (budget.clone(), ASKED_SYMBOLS),
            None => (budget.clone().with_states(TESTED_STATES), TESTED_SYMBOLS),
        };
        let mut counted = Counted {
            oracle: prepared.as_mut().map_or(oracle, |prepared| prepared),
            tally,
            max_words: inquiry.max_queries.unwrap_or(usize::MAX),
            max_symbols,
        };
        let mut cached;
        let oracle: &mut dyn Oracle = if inquiry.cache {
            cached = Cached::new(&mut counted, if has_limit { usize::MAX } else { ASKED_SYMBOLS });
            &mut cached
        } else {
            &mut counted
        };
        let setting = Setting { pipeline: self, inquiry, target, examples, budget: roomy };
        let mut examiner = Examiner::new(&setting, translator, encodings, oracle, tally)?;

        let learned = self.learner().query(&mut examiner, &limited);
        let Examiner { translator, last, passed, equivalence_queries, other_queries, .. } =
            examiner;
        let (hypothesis, ending) = conclude(learned, last, passed)?;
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

/// The result of a run, from what the learner returned and the `last` guess, which may have `passed`.
fn conclude(
    learned: Result<Hypothesis>,
    last: Option<Kept>,
    passed: Option<Ending>,
) -> Result<(Hypothesis, Ending)> {
    use Error::{Collision, Encode, OutOfTime, TooLarge};
    match (learned, last.map(Kept::into_hypothesis).transpose()?) {
        (Ok(hypothesis), last) => {
            let passed = passed.filter(|_| last.as_ref() == Some(&hypothesis));
            Ok((hypothesis, passed.unwrap_or(Ending::Untested)))
        }
        (
            Err(error @ (OutOfTime { .. } | TooLarge { .. } | Collision { .. } | Encode { .. })),
            Some(last),
        ) => Ok((last, Ending::Stopped(error))),
        (Err(error), _) => Err(error),
    }
}
