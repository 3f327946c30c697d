//! A longest pattern with at most k variables that covers the sample (Angluin for one variable; Ko
//! and Hua, and Jantke, for more).
//!
//! No other such pattern has a smaller language that holds the sample, so the learner identifies
//! the class in the limit, and the order of the words does not matter. Our own choice is to search
//! on a few witnesses: a pattern for them is matched against all words, and the first that it misses
//! becomes a witness. One variable takes polynomial time, and mostly little more than reading the
//! sample. More take exponential time at worst, and fail after a fixed amount of work.

use gi_core::{
    Alphabet, Budget, Effort, Error, Family, Hypothesis, Learner, Needs, Pairing, Pattern, Profile,
    Result, Sample, Symbol, Term, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::angluin::Automata;
use super::narrowing::narrowed;
use super::several::Search;
use super::{first_missed, sets};

const NAME: &str = "pattern";

/// The steps of the search, and more for each letter of the sample, unless time is limited.
const STEPS: usize = 2_000_000_000;
const STEPS_PER_LETTER: usize = 16;

/// Learns a longest pattern that covers the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LongestPattern {
    /// The most variables that the pattern may have.
    pub variables: usize,
    /// Letters that are each other's bar, as in `[[r, l], [u, d]]`. With them a variable may
    /// also occur barred.
    pub pairs: Vec<[String; 2]>,
    /// A learner of regular languages from a sample, which learns the set of each variable's values.
    pub sets: Option<Box<dyn Learner>>,
}

impl LongestPattern {
    /// The learner of ordinary patterns with at most that many variables.
    pub fn new(variables: usize) -> Self {
        Self { variables, pairs: Vec::new(), sets: None }
    }

    fn pairing(&self, alphabet: &Alphabet) -> Result<Pairing> {
        let mut pairs = Vec::new();
        for [first, second] in &self.pairs {
            match (alphabet.get(first), alphabet.get(second)) {
                (Some(first), Some(second)) => pairs.push([first, second]),
                (None, None) => {}
                _ => {
                    let reason =
                        format!("the sample has only one of the pair `{first}`, `{second}`");
                    return Err(Error::learning(NAME, reason));
                }
            }
        }
        Pairing::new(pairs)
    }

    /// `words` are distinct, and the shortest comes first.
    fn search(&self, words: &[&[Symbol]], pairing: &Pairing, budget: &Budget) -> Result<Pattern> {
        if let [only] = words {
            return Pattern::new(only.iter().map(|&letter| Term::Letter(letter)).collect());
        }
        let steps = STEPS + STEPS_PER_LETTER * words.iter().map(|word| word.len()).sum::<usize>();
        let effort = Effort::new(budget, "steps of search for a pattern", steps);
        let mut cover = Cover { words, witnesses: words[..2].to_vec(), pairing, effort };
        let best = match words[0].len() {
            0 => None,
            // No pattern is longer than a word, and this one covers all that are as long.
            length if length <= self.variables => {
                Some(Pattern::new((0..length).map(Term::Variable).collect())?)
            }
            _ if self.variables == 1 && pairing.is_empty() => cover.by_automata()?,
            _ => cover.by_bisection(Search { variables: self.variables, pairing })?,
        };
        let reason = "no pattern gives both the empty word and another; leave it out";
        let best = best.ok_or_else(|| Error::learning(NAME, reason))?;
        // A set says more than a letter, and generalises better than one that a letter was cut from.
        let mut letters = if self.sets.is_none() { words[0].to_vec() } else { Vec::new() };
        letters.sort_unstable();
        letters.dedup();
        narrowed(best, &letters, pairing, words, &mut cover.effort)
    }
}

/// The search for a longest pattern that covers `words`.
struct Cover<'a> {
    words: &'a [&'a [Symbol]],
    witnesses: Vec<&'a [Symbol]>,
    pairing: &'a Pairing,
    effort: Effort<'a>,
}

impl Cover<'_> {
    /// The pattern of `terms` if it covers all words. Else the first that it misses becomes a witness.
    fn confirm(&mut self, terms: Vec<Term>) -> Result<Option<Pattern>> {
        let pattern = Pattern::new(terms)?.with_pairing(self.pairing.clone());
        let missed = first_missed(&pattern, self.words.iter().copied(), &mut self.effort)?;
        self.witnesses.extend(missed);
        self.effort.budget().progress("witnesses", self.witnesses.len() as u64, None);
        Ok(missed.is_none().then_some(pattern))
    }

    /// Angluin's automata try one length at a time, from the greatest down.
    fn by_automata(&mut self) -> Result<Option<Pattern>> {
        let mut longest = self.words[0].len();
        loop {
            let automata = Automata::new(&self.witnesses);
            let find = |length| automata.find(length, &mut self.effort).transpose();
            let Some(terms) = (1..=longest).rev().find_map(find).transpose()? else {
                return Ok(None);
            };
            longest = terms.len();
            if let Some(pattern) = self.confirm(terms)? {
                return Ok(Some(pattern));
            }
        }
    }

    /// `search` tries all lengths from some length on.
    fn by_bisection(&mut self, search: Search) -> Result<Option<Pattern>> {
        // The longest pattern has a length in `low..=high`.
        let (mut low, mut high, mut best) = (0, self.words[0].len(), None);
        let mut length = high;
        while low < high {
            match search.find(&self.witnesses, length, &mut self.effort)? {
                Some(terms) => {
                    let Some(pattern) = self.confirm(terms)? else { continue };
                    (low, best) = (pattern.terms().len(), Some(pattern));
                }
                None => high = length - 1,
            }
            length = (low + high).div_ceil(2);
        }
        Ok(best)
    }
}

impl Default for LongestPattern {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Learner for LongestPattern {
    fn profile(&self) -> Result<Profile> {
        if self.variables == 0 {
            return Err(Error::parameter(NAME, "variables is at least 1"));
        }
        if Alphabet::from_iter(self.pairs.iter().flatten()).len() < 2 * self.pairs.len() {
            return Err(Error::parameter(NAME, "a letter comes twice in pairs"));
        }
        let (bar, within) =
            if self.pairs.is_empty() { ("", Family::Pattern) } else { ("barred ", Family::Other) };
        let class = format!("{bar}PAT_{}", self.variables);
        let Some(learner) = &self.sets else {
            return Ok(Profile::new(Needs::Positive, class, within));
        };
        let inner = learner.profile()?;
        if inner.within != Family::Regular
            || matches!(inner.needs, Needs::Queries | Needs::Structure)
        {
            return Err(Error::Pairing {
                reason: format!("{} learns no regular sets from words", learner.expression()),
                instead: "use a learner such as sets=ktlss(2)".to_owned(),
            });
        }
        let class = format!("{class} over {}", inner.class);
        let consistent = inner.consistent && inner.needs != Needs::Labelled;
        Ok(Profile { consistent, ..Profile::new(inner.needs, class, Family::Other).heuristic() })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        budget.check()?;
        let sample = sample.distinct();
        let words: Vec<_> = sample.positives().map(|example| example.word).collect();
        words.first().ok_or(Error::EmptySample { wanted: "positive examples" })?;
        let pattern = self.search(&words, &self.pairing(sample.alphabet())?, budget)?;
        Ok(Hypothesis::Pattern(match &self.sets {
            Some(learner) => sets::learn(pattern, &sample, &**learner, budget)?,
            None => pattern,
        }))
    }
}

register!(Learner LongestPattern as "pattern" {
    summary: "Finds a longest pattern of letters and variables that covers the sample",
    source: "Angluin 1980; Ko and Hua 1987; Jantke 1984; Siromoney and others 1992",
    example: "pattern(1)",
    positional: 1,
});
