//! What a learner returns. Each kind has a file that implements [`Language`] for it.

mod automaton;
mod complement;
mod counted;
mod factors;
mod grammar;
mod pattern;
mod stochastic;

use rand::{Rng, RngCore};
use serde::{Deserialize, Serialize};

pub use complement::Complement;
pub use counted::{Condition, Constraint, Counted};
pub use factors::{Capped, Factors, SubsequenceWalk, Subsequences};
pub use pattern::{Pairing, Pattern, PatternMatcher, Term};
pub use stochastic::Stochastic;
pub(crate) use stochastic::{Smoother, Validity};

use crate::{Budget, Dfa, Family, Grammar, Nfa, Result, Symbol};

/// A language over the learner's letters, perhaps with probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hypothesis {
    /// A deterministic automaton.
    Automaton(Dfa),
    /// A nondeterministic automaton.
    Nondeterministic(Nfa),
    /// An automaton with probabilities.
    Stochastic(Stochastic),
    /// A grammar, with or without probabilities.
    Grammar(Grammar),
    /// All words that another hypothesis rejects, those with letters that it never saw too.
    Complement(Complement),
    /// The factors or subsequences that a word may have.
    Factors(Factors),
    /// An automaton with constraints on letter counts.
    Counted(Counted),
    /// A string of letters and variables.
    Pattern(Pattern),
}

impl Hypothesis {
    /// What can be asked of any hypothesis.
    pub fn language(&self) -> &dyn Language {
        match self {
            Self::Automaton(language) => language,
            Self::Nondeterministic(language) => language,
            Self::Stochastic(language) => language,
            Self::Grammar(language) => language,
            Self::Complement(language) => language,
            Self::Factors(factors) => factors.language(),
            Self::Counted(language) => language,
            Self::Pattern(language) => language,
        }
    }
}

/// How a hypothesis judges a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Run {
    /// It is in the language.
    Accepted,
    /// No word of the language goes on with the letter at this index; at the length of the word,
    /// none ends there.
    StuckAt(usize),
    /// It is not in the language, and no one letter is to blame.
    Rejected,
}

impl From<bool> for Run {
    fn from(accepted: bool) -> Self {
        if accepted { Self::Accepted } else { Self::Rejected }
    }
}

/// A hypothesis prepared for many words, which may hold letters that it never saw.
pub type Recognizer = Box<dyn FnMut(&[Symbol], &Budget) -> Result<Run> + Send>;

/// The questions that every kind of [`Hypothesis`] answers. `letters` is the size of the alphabet.
pub trait Language {
    /// What it is and how large, as in `automaton with 3 states`.
    fn describe(&self) -> String;

    /// The smallest family that it is known to be in.
    fn family(&self) -> Family;

    /// Prepares it for many words.
    fn recognizer(&self) -> Recognizer;

    /// The largest letter that it mentions.
    fn last_letter(&self) -> Option<Symbol>;

    /// The same with each letter `a` called `new[a]`, all distinct, in a form that does not
    /// depend on how the letters or the states were numbered before.
    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis>;

    /// Its automaton, if its family is regular.
    fn automaton(&self, letters: usize, budget: &Budget) -> Result<Option<Dfa>>;

    /// Its grammar, with probabilities if it has them. That of an automaton is unambiguous.
    fn grammar(&self, letters: usize, budget: &Budget) -> Result<Option<Grammar>> {
        let dfa = self.automaton(letters, budget)?;
        dfa.map(|dfa| dfa.minimize().to_grammar(budget)).transpose()
    }

    /// Whether it gives its words probabilities.
    fn is_weighted(&self) -> bool {
        false
    }

    /// Whether it can accept letters that it never saw.
    fn is_open(&self) -> bool {
        false
    }

    /// Its words of that length, or any `limit` of them. Only asked where there is no grammar.
    fn words(
        &self,
        length: usize,
        letters: usize,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Symbol>>> {
        let mut recognizer = self.recognizer();
        words_where(length, letters, limit, budget, |word| {
            Ok(recognizer(word, budget)? == Run::Accepted)
        })
    }

    /// A word of that length that is likely to be in the language. Only asked where there is no grammar.
    fn guess(
        &self,
        length: usize,
        letters: usize,
        random: &mut dyn RngCore,
    ) -> Option<Vec<Symbol>> {
        random_word(length, letters, random)
    }
}

pub(crate) fn random_word(
    length: usize,
    letters: usize,
    random: &mut dyn RngCore,
) -> Option<Vec<Symbol>> {
    (0..length).map(|_| (letters > 0).then(|| random.random_range(0..letters as Symbol))).collect()
}

/// The first `limit` words of that length over that many letters which `keep` holds of.
pub fn words_where(
    length: usize,
    letters: usize,
    limit: usize,
    budget: &Budget,
    mut keep: impl FnMut(&[Symbol]) -> Result<bool>,
) -> Result<Vec<Vec<Symbol>>> {
    budget.check_edges("letters in a word", length)?;
    let (mut word, mut words) = (vec![0; length], Vec::new());
    for tried in (0..).take_while(|_| letters > 0 || length == 0) {
        budget.check_size("words to try", tried)?;
        if words.len() < limit && keep(&word)? {
            words.push(word.clone());
        }
        match word.iter().rposition(|&letter| letter as usize + 1 < letters) {
            Some(at) if words.len() < limit => {
                word[at] += 1;
                word[at + 1..].fill(0);
            }
            _ => break,
        }
    }
    Ok(words)
}
