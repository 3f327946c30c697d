//! What an inquiry found, and how far that can be trusted.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::{Error, Model, plural};

/// The result of [`Pipeline::query`](crate::Pipeline::query).
#[derive(Debug, Clone)]
pub struct Findings {
    /// The last hypothesis.
    pub model: Model,
    /// Why it is the last.
    pub ending: Ending,
    /// The letters that the learner tried.
    pub coverage: Coverage,
    /// The words that the oracle answered, tests included. With the cache they are distinct.
    pub membership_queries: usize,
    /// The hypotheses that were put to the teacher, the last one included.
    pub equivalence_queries: usize,
    /// The queries of each further kind.
    pub other_queries: BTreeMap<&'static str, usize>,
    /// The time on the clock in the oracle and in the search for counterexamples.
    pub teacher_time: Duration,
    /// The rest of the time, with the transforms and the cache.
    pub learner_time: Duration,
}

/// What is known of the last hypothesis. It displays as a statement for the user.
#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// It has exactly the language of the target model.
    Exact,
    /// It passed these tests, which prove nothing about other words.
    Tested(Testing),
    /// The learner returned it without an equivalence query.
    Untested,
    /// The run met this limit, or a word that puts the target outside the class.
    Stopped(Error),
}

/// The tests that a hypothesis passed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Testing {
    /// The number of known examples.
    pub examples: usize,
    /// Every word shorter than this was tried.
    pub all_below: usize,
    /// For an automaton: the Wp method would have told it from any other over the letters tried
    /// that has up to this many states, a dead one included.
    pub states: Option<usize>,
    /// The number of random tests: walks, drawn words and mutants of accepted words.
    pub random: usize,
}

/// The letters that a learner tried. It displays as a statement for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Coverage {
    /// How many they are.
    pub letters: usize,
    /// Whether they are all that there are, and not only those met.
    pub all: bool,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact => f.write_str("exactly the language of the target"),
            Self::Tested(testing) => write!(f, "only tested: {testing}"),
            Self::Untested => {
                f.write_str("not tested: the learner asked no equivalence query on it")
            }
            Self::Stopped(error) if error.is_budget() => write!(
                f,
                "stopped, as {error}: this is only the last hypothesis, and the target may be \
                 outside the class"
            ),
            Self::Stopped(error) => write!(
                f,
                "stopped: this is only the last hypothesis, for the target is outside the class \
                 ({error})"
            ),
        }
    }
}

impl fmt::Display for Testing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wp = |states| format!("the Wp method for targets of up to {}", plural(states, "state"));
        let parts = [
            (self.examples > 0).then(|| plural(self.examples, "example")),
            self.all_below.checked_sub(1).map(|length| format!("all words up to length {length}")),
            self.states.map(wp),
            Some(plural(self.random, "random word")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.all {
            write!(f, "all {} tried", self.letters)
        } else {
            write!(f, "only the {} met tried; a word with any other is rejected", self.letters)
        }
    }
}
