//! The last few letters of a word, numbered as they occur.
//!
//! Windows that follow each other overlap in one text, and are found by a rolling hash (Karp and
//! Rabin). So a new window costs constant time and space as a rule, however wide it is.

use gi_core::{Budget, Result, State, Symbol};

use crate::fingerprints::Fingerprints;

/// Any odd number with well mixed bits.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A stretch of the text.
#[derive(Clone, Copy, Default)]
struct Window {
    start: usize,
    end: usize,
    hash: u64,
}

/// A state is the last `width` letters, or a shorter start of a word. State 0 is the empty word.
pub(super) struct Windows {
    width: usize,
    text: Vec<Symbol>,
    windows: Vec<Window>,
    /// Only full windows can be reached in two ways.
    full: Fingerprints,
    /// What the first letter of a full window is multiplied by in its hash.
    first_weight: u64,
}

impl Windows {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            text: Vec::new(),
            windows: vec![Window::default()],
            full: Fingerprints::default(),
            // No window of more than 2³² letters is ever full.
            first_weight: BASE.wrapping_pow(width as u32),
        }
    }

    /// The state that `letter` leads to from `state`. Each pair may be asked for only once.
    pub fn after(&mut self, state: State, letter: Symbol, budget: &Budget) -> Result<State> {
        if self.width == 0 {
            return Ok(0);
        }
        let Window { start, end, mut hash } = self.windows[state as usize];
        let mut kept = start..end;
        if kept.len() == self.width {
            let first = u64::from(self.text[kept.start]);
            hash = hash.wrapping_sub(first.wrapping_mul(self.first_weight));
            kept.start += 1;
        }
        let hash = hash.wrapping_add(letter.into()).wrapping_mul(BASE);
        let (new, len) = (self.windows.len() as State, kept.len() + 1);
        if len == self.width {
            let is_same = |other: State| {
                let other = &self.text[self.windows[other as usize].start..][..len];
                other.split_last() == Some((&letter, &self.text[kept.clone()]))
            };
            let found = self.full.find_or_add(hash, new, is_same);
            if found != new {
                return Ok(found);
            }
        }
        if kept.end < self.text.len() {
            self.text.extend_from_within(kept);
        }
        self.text.push(letter);
        self.windows.push(Window { start: self.text.len() - len, end: self.text.len(), hash });
        budget.check_memory("MB of long factors", size_of_val(&self.text[..]))?;
        budget.check_states(self.len()).map(|()| new)
    }

    /// Whether `state` is the start of a word, too short to fill the window.
    pub fn is_start(&self, state: State) -> bool {
        let Window { start, end, .. } = self.windows[state as usize];
        end - start < self.width
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.windows.len()
    }
}
