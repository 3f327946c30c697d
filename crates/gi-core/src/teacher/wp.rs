//! The Wp method (Fujiwara and others), over control words.
//!
//! Level d tests each state's access word, then any d letters and every distinguishing suffix, or
//! any d + 1 letters and the suffixes that identify the state reached. A hypothesis of n states
//! that passes the levels up to d equals the target, unless that has more than n + d states.

use super::Conjecture;
use super::trial::{Halt, Trial};
use crate::{Budget, Error, Result, State, Symbol};

/// A test word counts once more for each run of this many letters.
const LETTERS_PER_TEST: usize = 32;

/// Each state of a bound multiplies the tests by the letters, so they stop here unless time is limited.
const REQUIRED_TESTS: usize = 10_000_000;

/// Runs level 0, all levels that `bound` states need, and further ones for about `tests` words.
/// Returns the number of states up to which no other target would have passed. The conjecture
/// must accept no invalid string.
pub(super) fn test(
    conjecture: &Conjecture,
    bound: usize,
    tests: usize,
    trial: &mut Trial,
) -> Result<usize, Halt> {
    let suite = Suite::new(conjecture, trial.budget)?;
    let (mut states, mut unlimited) = (suite.access.len(), usize::MAX);
    suite.level(0, &mut unlimited, trial)?;
    let mut required = if trial.budget.is_timed() { unlimited } else { REQUIRED_TESTS };
    let mut allowance = tests;
    for level in 1.. {
        let is_required = states < bound;
        let left = if is_required { &mut required } else { &mut allowance };
        match suite.level(level, left, trial)? {
            Level::Passed => states += 1,
            Level::Empty => return trial.flush().map(|()| bound.max(states + 1)),
            Level::Unfinished if is_required => {
                let what = "tests to reach the bound on states";
                return Err(Error::TooLarge { what, limit: REQUIRED_TESTS }.into());
            }
            Level::Unfinished => break,
        }
    }
    trial.flush().map(|()| states)
}

enum Level {
    Passed,
    /// No valid encoding is that long, so later levels have no words either.
    Empty,
    Unfinished,
}

/// A word that goes on from an access word.
struct Branch {
    /// The number of further letters, and the last of them.
    depth: usize,
    letter: Option<Symbol>,
    /// Where it leads in the conjecture, and in the automaton of the valid encodings.
    state: State,
    valid: State,
}

struct Suite<'a> {
    conjecture: &'a Conjecture,
    /// A shortest word to each state of the minimal automaton, and a state that it reaches.
    access: Vec<(Vec<Symbol>, State)>,
    /// They tell any two inequivalent states apart. The first is empty.
    suffixes: Vec<Vec<Symbol>>,
    /// For each state, the indices of the suffixes that tell it from all others, in order.
    identifiers: Vec<Vec<u32>>,
}

impl<'a> Suite<'a> {
    fn new(conjecture: &'a Conjecture, budget: &Budget) -> Result<Self> {
        let count = conjecture.states().len();
        let mut classes = Classes { of: vec![0; count], count: 1 };
        let mut identifiers = vec![vec![0]; count];
        let accepting: Vec<_> =
            conjecture.states().map(|one| conjecture.is_accepting(one)).collect();
        classes.split(&accepting);
        // A suffix that splits nothing tells nothing new after any letter either.
        let (mut suffixes, mut columns, mut done) = (vec![Vec::new()], vec![accepting], 0);
        while done < columns.len() && classes.count < count {
            budget.check()?;
            let column = std::mem::take(&mut columns[done]);
            for letter in conjecture.letters() {
                let verdict = |state| column[conjecture.step(state, letter) as usize];
                let longer: Vec<bool> = conjecture.states().map(verdict).collect();
                let split = classes.split(&longer);
                if !split.is_empty() {
                    split.into_iter().for_each(|at| identifiers[at].push(suffixes.len() as u32));
                    suffixes.push([&[letter], &suffixes[done][..]].concat());
                    columns.push(longer);
                }
            }
            done += 1;
        }
        Ok(Self { conjecture, access: classes.access(conjecture), suffixes, identifiers })
    }

    /// The suffixes that `level` tries in `state`, `depth` letters after an access word.
    fn suffixes_for(&self, state: State, depth: usize, level: usize) -> Vec<&[Symbol]> {
        let own = &self.identifiers[state as usize];
        let suffix = |index: u32| &self.suffixes[index as usize][..];
        if depth > level {
            return own.iter().copied().map(suffix).collect();
        }
        // The level before has tried the state's own.
        let is_new = |index: &u32| level == 0 || own.binary_search(index).is_err();
        (0..self.suffixes.len() as u32).filter(is_new).map(suffix).collect()
    }

    /// Tests the words of that level that no earlier one has, while any are `left`.
    fn level(&self, level: usize, left: &mut usize, trial: &mut Trial) -> Result<Level, Halt> {
        let mut outcome = Level::Empty;
        for (access, state) in &self.access {
            // Whatever follows a string that starts no valid encoding is rejected by both sides.
            let Some(valid) = trial.translator.follow(0, access) else { continue };
            let start = Branch { depth: 0, letter: None, state: *state, valid };
            let (mut word, mut pending) = (access.clone(), vec![start]);
            while let Some(Branch { depth, letter, state, valid }) = pending.pop() {
                word.truncate(access.len() + depth - usize::from(letter.is_some()));
                word.extend(letter);
                if depth >= level {
                    outcome = Level::Passed;
                    for suffix in self.suffixes_for(state, depth, level) {
                        let test = [&word[..], suffix].concat();
                        let cost =
                            usize::from(trial.letters(&test)?) + test.len() / LETTERS_PER_TEST;
                        let Some(rest) = left.checked_sub(cost) else {
                            return Ok(Level::Unfinished);
                        };
                        *left = rest;
                    }
                }
                if depth <= level {
                    trial.budget.check()?;
                    pending.extend(self.conjecture.letters().rev().filter_map(|letter| {
                        let valid = trial.translator.follow(valid, &[letter])?;
                        let state = self.conjecture.step(state, letter);
                        Some(Branch { depth: depth + 1, letter: Some(letter), state, valid })
                    }));
                }
            }
        }
        Ok(outcome)
    }
}

/// A partition of the states.
struct Classes {
    of: Vec<usize>,
    count: usize,
}

impl Classes {
    /// Splits each class by the verdicts of its states. Returns the states of the classes that split.
    fn split(&mut self, verdicts: &[bool]) -> Vec<usize> {
        let mut sides = vec![[false; 2]; self.count];
        self.of
            .iter()
            .zip(verdicts)
            .for_each(|(&class, &side)| sides[class][usize::from(side)] = true);
        let split: Vec<_> =
            (0..self.of.len()).filter(|&at| sides[self.of[at]] == [true; 2]).collect();
        let mut new = vec![None; self.count];
        for &state in split.iter().filter(|&&state| verdicts[state]) {
            self.of[state] = *new[self.of[state]].get_or_insert_with(|| {
                self.count += 1;
                self.count - 1
            });
        }
        split
    }

    fn access(&self, conjecture: &Conjecture) -> Vec<(Vec<Symbol>, State)> {
        let mut reached = vec![false; self.count];
        reached[self.of[0]] = true;
        let (mut access, mut done) = (vec![(Vec::new(), 0)], 0);
        while let Some((word, state)) = access.get(done).cloned() {
            for (&to, letter) in conjecture.successors(state).iter().zip(0..) {
                if !std::mem::replace(&mut reached[self.of[to as usize]], true) {
                    access.push(([&word[..], &[letter]].concat(), to));
                }
            }
            done += 1;
        }
        access
    }
}
