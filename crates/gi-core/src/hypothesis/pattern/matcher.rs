//! Membership in a pattern language, which is NP-complete in general.
//!
//! The search backtracks over the lengths of the variables, in their order. The length of the word
//! rules out most of them and decides the last, so one variable takes linear time and k take
//! O(n^k) at worst. Dead ends are remembered until a variable that they depend on changes.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::lengths::Usage;
use super::{Pattern, Term};
use crate::{Budget, Effort, Result, State, Symbol};

/// The steps that one word may take, beside a few for each letter, unless time is limited.
const STEPS: usize = 200_000_000;

/// The dead ends are forgotten when they are this many.
const DEAD_ENDS: usize = 1 << 20;

fn effort<'a>(word: &[Symbol], budget: &'a Budget) -> Effort<'a> {
    Effort::new(budget, "steps to match the pattern", STEPS + 8 * word.len())
}

/// The substitutions that a search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Any,
    All,
}

/// A pattern prepared for many words.
#[derive(Debug, Clone)]
pub struct PatternMatcher {
    pattern: Pattern,
    usages: Vec<Usage>,
    /// For each variable, the last one before it that occurs again later.
    depends_on: Vec<Option<usize>>,
    /// The values of the first variables, and how far the search for each has come.
    spans: Vec<Range<usize>>,
    choices: Vec<Choice>,
    /// The first position from which a variable finds no value.
    dead_ends: FxHashMap<DeadEnd, usize>,
}

/// What decides whether a variable finds a value.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct DeadEnd {
    variable: usize,
    /// That of the value which it depends on.
    stamp: usize,
    /// A free variable has none here: if it finds no value, it finds none further on.
    position: Option<usize>,
}

#[derive(Debug, Clone)]
struct Choice {
    slack: usize,
    /// The state of the variable's set after its value.
    state: State,
    /// Tells this value from every other that was tried.
    stamp: usize,
    /// The number of substitutions that were found before the first value was tried.
    found_before: usize,
}

impl PatternMatcher {
    /// Prepares `pattern`.
    pub fn new(pattern: Pattern) -> Self {
        let (usages, mut open) = (Usage::of(&pattern), Vec::<usize>::new());
        let mut depends_on = Vec::new();
        for (variable, usage) in usages.iter().enumerate() {
            while open.pop_if(|earlier| usages[*earlier].last < usage.first).is_some() {}
            depends_on.push(open.last().copied());
            open.push(variable);
        }
        let (spans, choices, dead_ends) = Default::default();
        Self { pattern, usages, depends_on, spans, choices, dead_ends }
    }

    /// Whether `word` is in the language.
    pub fn accepts(&mut self, word: &[Symbol], budget: &Budget) -> Result<bool> {
        self.accepts_within(word, &mut effort(word, budget))
    }

    /// The same, as a part of a search that has an `effort` of its own.
    pub fn accepts_within(&mut self, word: &[Symbol], effort: &mut Effort) -> Result<bool> {
        self.search(word, Wanted::Any, effort, &mut |_| ControlFlow::Break(()))
    }

    /// Where each variable first stands in `word`, if that is in the language. Of several
    /// substitutions it gives the one whose earlier variables are the shortest.
    pub fn substitution(
        &mut self,
        word: &[Symbol],
        budget: &Budget,
    ) -> Result<Option<Vec<Range<usize>>>> {
        Ok(self.accepts(word, budget)?.then(|| self.spans.clone()))
    }

    /// Shows `visit` each substitution that gives `word`, until it breaks.
    pub fn substitutions(
        &mut self,
        word: &[Symbol],
        budget: &Budget,
        mut visit: impl FnMut(&[Range<usize>]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.search(word, Wanted::All, &mut effort(word, budget), &mut visit).map(drop)
    }

    /// Whether `visit` broke off the search.
    fn search(
        &mut self,
        word: &[Symbol],
        wanted: Wanted,
        effort: &mut Effort,
        visit: &mut dyn FnMut(&[Range<usize>]) -> ControlFlow<()>,
    ) -> Result<bool> {
        let Some(slack) = word.len().checked_sub(self.pattern.terms.len()) else {
            return Ok(false);
        };
        self.spans.clear();
        self.choices.clear();
        self.dead_ends = FxHashMap::default();
        let (mut found, mut stamp) = (0, 0);
        let mut reached = self.follow(word, 0, 0, effort)?.map(|at| (at, slack));
        loop {
            match reached {
                Some((at, _)) if self.spans.len() == self.usages.len() => {
                    found += 1;
                    if at == word.len() && visit(&self.spans).is_break() {
                        return Ok(true);
                    }
                }
                Some((at, slack)) if !self.is_dead_end(at) => {
                    self.spans.push(at..at);
                    self.choices.push(Choice { slack, state: 0, stamp, found_before: found });
                }
                _ => {}
            }
            while !self.lengthen(word, wanted, effort)? {
                let Some((span, choice)) = self.spans.pop().zip(self.choices.pop()) else {
                    return Ok(false);
                };
                if choice.found_before == found {
                    self.remember(span.start);
                }
            }
            let variable = self.spans.len() - 1;
            stamp += 1;
            self.choices[variable].stamp = stamp;
            let (usage, span) = (&self.usages[variable], &self.spans[variable]);
            let slack = usage.leaves(span.len(), self.choices[variable].slack);
            reached = self.follow(word, usage.first + 1, span.end, effort)?.map(|at| (at, slack));
        }
    }

    /// Gives the newest variable its next value, if it has one.
    fn lengthen(&mut self, word: &[Symbol], wanted: Wanted, effort: &mut Effort) -> Result<bool> {
        let Some(variable) = self.spans.len().checked_sub(1) else { return Ok(false) };
        let (span, choice) = (&mut self.spans[variable], &mut self.choices[variable]);
        let usage = &self.usages[variable];
        if usage.can_yield && wanted == Wanted::Any && span.start < span.end {
            return Ok(false);
        }
        while let Some(length) = usage.next_length(span.len(), choice.slack) {
            let added = &word[span.end..span.start + length];
            span.end += added.len();
            let Some(set) = &self.pattern.sets[variable] else { return Ok(true) };
            effort.spend(added.len())?;
            match added.iter().try_fold(choice.state, |state, &letter| set.step(state, letter)) {
                Some(state) => choice.state = state,
                None => break,
            }
            if set.is_accepting(choice.state) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Matches the terms from `first` on against the word from `at` on, up to the next variable
    /// without a value, and gives the position there. The slack keeps it inside the word.
    fn follow(
        &self,
        word: &[Symbol],
        first: usize,
        mut at: usize,
        effort: &mut Effort,
    ) -> Result<Option<usize>> {
        let Pattern { terms, pairing, .. } = &self.pattern;
        let end = self.usages.get(self.spans.len()).map_or(terms.len(), |next| next.first);
        effort.spend(4)?;
        for term in &terms[first..end] {
            let value = match term {
                Term::Letter(letter) => std::slice::from_ref(letter),
                Term::Variable(one) | Term::Barred(one) => &word[self.spans[*one].clone()],
            };
            // Most comparisons fail at once, and only the others cost their length.
            let is_barred = matches!(term, Term::Barred(_));
            if !pairing.starts_with(&word[at..], &value[..value.len().min(8)], is_barred) {
                return Ok(None);
            }
            effort.spend(1 + value.len() / 4)?;
            if value.len() > 8 && !pairing.starts_with(&word[at..], value, is_barred) {
                return Ok(None);
            }
            at += value.len();
        }
        Ok(Some(at))
    }

    /// That of the next variable, at `at`.
    fn dead_end(&self, at: usize) -> DeadEnd {
        let variable = self.spans.len();
        let stamp = self.depends_on[variable].map_or(0, |earlier| self.choices[earlier].stamp);
        DeadEnd { variable, stamp, position: (!self.usages[variable].is_free).then_some(at) }
    }

    fn is_dead_end(&self, at: usize) -> bool {
        self.dead_ends.get(&self.dead_end(at)).is_some_and(|&first| first <= at)
    }

    fn remember(&mut self, at: usize) {
        // What depends on the variable just before is never met again.
        let variable = self.spans.len();
        if self.depends_on[variable] != variable.checked_sub(1) {
            if self.dead_ends.len() >= DEAD_ENDS {
                self.dead_ends.clear();
            }
            self.dead_ends.insert(self.dead_end(at), at);
        }
    }
}
