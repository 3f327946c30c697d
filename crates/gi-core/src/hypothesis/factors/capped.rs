//! Factors that may occur only so often.

use serde::{Deserialize, Serialize};

use super::{Factors, REMEMBERED_MEGABYTES, breadth_first};
use crate::{
    Budget, Dfa, Error, Family, Groups, Hypothesis, Language, Recognizer, Result, Run, State,
    Symbol, plural,
};

/// An automaton whose edges stand for factors, with a cap on how often a word may take some of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Capped {
    factors: Dfa,
    caps: Vec<(State, Symbol, u32)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    factors: Dfa,
    caps: Vec<(State, Symbol, u32)>,
}

impl TryFrom<Stored> for Capped {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.factors, stored.caps)
    }
}

impl Capped {
    /// The words of `factors` that take the edge of each `(from, letter, cap)` at most `cap` times.
    pub fn new(factors: Dfa, mut caps: Vec<(State, Symbol, u32)>) -> Result<Self> {
        caps.sort_unstable();
        let is_edge = |&(from, letter, _): &(State, Symbol, u32)| {
            factors.states().contains(&from) && factors.step(from, letter).is_some()
        };
        if !caps.iter().all(is_edge) {
            return Err(Error::malformed("set of factors", "a cap is on no factor"));
        }
        if caps.windows(2).any(|two| (two[0].0, two[0].1) == (two[1].0, two[1].1)) {
            return Err(Error::malformed("set of factors", "a factor has two caps"));
        }
        Ok(Self { factors, caps })
    }

    /// The caps on the edges of each state by letter, each with its index.
    fn caps_by_state(&self) -> Caps {
        let caps = self.caps.iter().zip(0..);
        let caps = caps.map(|(&(from, letter, most), index)| (from, Cap { letter, most, index }));
        Caps(Groups::new(self.factors.state_count(), caps))
    }
}

#[derive(Clone, Copy, Default)]
struct Cap {
    letter: Symbol,
    most: u32,
    index: u32,
}

struct Caps(Groups<Cap>);

impl Caps {
    fn on(&self, from: State, letter: Symbol) -> Option<Cap> {
        let caps = self.0.get(from);
        caps.binary_search_by_key(&letter, |cap| cap.letter).ok().map(|at| caps[at])
    }
}

impl Language for Capped {
    fn describe(&self) -> String {
        format!(
            "set of {}, {} capped",
            plural(self.factors.edge_count(), "factor"),
            self.caps.len()
        )
    }

    fn family(&self) -> Family {
        Family::Regular
    }

    fn recognizer(&self) -> Recognizer {
        let (factors, caps) = (self.factors.clone(), self.caps_by_state());
        let (mut uses, mut used) = (vec![0; self.caps.len()], Vec::new());
        Box::new(move |word, _| {
            used.drain(..).for_each(|index: u32| uses[index as usize] = 0);
            let mut state = 0;
            for (at, &letter) in word.iter().enumerate() {
                let Some(next) = factors.step(state, letter) else { return Ok(Run::StuckAt(at)) };
                if let Some(Cap { most, index, .. }) = caps.on(state, letter) {
                    let uses = &mut uses[index as usize];
                    if *uses == most {
                        return Ok(Run::StuckAt(at));
                    }
                    used.extend((*uses == 0).then_some(index));
                    *uses += 1;
                }
                state = next;
            }
            let accepted = factors.is_accepting(state);
            Ok(if accepted { Run::Accepted } else { Run::StuckAt(word.len()) })
        })
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.factors.last_letter()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        let (factors, numbers) = breadth_first(&self.factors.rename(new)?)?;
        let caps = self.caps.iter().filter_map(|&(from, letter, cap)| {
            Some((numbers[from as usize]?, new[letter as usize], cap))
        });
        Ok(Hypothesis::Factors(Factors::Capped(Self::new(factors, caps.collect())?)))
    }

    /// A state also holds how often each capped edge was taken.
    fn automaton(&self, _: usize, budget: &Budget) -> Result<Option<Dfa>> {
        let (caps, mut bytes) = (self.caps_by_state(), 0);
        let start = (0, Vec::<(u32, u32)>::new());
        let dfa = Dfa::explore(start, budget, |(state, uses), edges| {
            for &(letter, to) in self.factors.edges_from(*state) {
                let mut uses = uses.clone();
                // A list that grows doubles its room.
                bytes += size_of_val(&uses) + 2 * size_of_val(&uses[..]);
                budget.check_memory_of("MB of counts of factors", bytes, REMEMBERED_MEGABYTES)?;
                if let Some(Cap { most, index, .. }) = caps.on(*state, letter) {
                    let at = uses.partition_point(|entry| entry.0 < index);
                    if uses.get(at).is_none_or(|entry| entry.0 != index) {
                        uses.insert(at, (index, 0));
                    }
                    if uses[at].1 == most {
                        continue;
                    }
                    uses[at].1 += 1;
                }
                edges.push((letter, (to, uses)));
            }
            Ok(self.factors.is_accepting(*state))
        });
        dfa.map(Some)
    }
}
