//! A motif: a question about a word that a small automaton answers.

use gi_core::{Budget, Dfa, Result, Symbol};

use crate::labelled::training::Letter;

/// Any letter of the word.
pub(super) const ANY: Letter = 125;
/// The mark before the word.
pub(super) const START: Letter = 126;
/// The mark after the word.
pub(super) const END: Letter = 127;

pub(super) const LONGEST: usize = 12;
const LARGEST_THRESHOLD: u8 = 6;
pub(super) const LARGEST_MODULUS: u8 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Item {
    pub letter: Letter,
    /// Whether anything may come between the item before and this one.
    pub after_gap: bool,
}

/// At how many positions a match must end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Count {
    AtLeast(u8),
    Exactly(u8),
    Congruent { residue: u8, modulus: u8 },
}

impl Count {
    pub const ONCE: Self = Self::AtLeast(1);

    pub fn all() -> impl Iterator<Item = Self> {
        // Of two residues, one is the negation of the other.
        let residues = |modulus| {
            (u8::from(modulus == 2)..modulus)
                .map(move |residue| Self::Congruent { residue, modulus })
        };
        (1..=LARGEST_THRESHOLD)
            .map(Self::AtLeast)
            .chain((1..LARGEST_THRESHOLD).map(Self::Exactly))
            .chain((2..=LARGEST_MODULUS).flat_map(residues))
    }

    /// Whether it holds of a word with that many `matches`.
    pub fn holds(self, matches: usize) -> bool {
        match self {
            Self::AtLeast(threshold) => matches >= usize::from(threshold),
            Self::Exactly(wanted) => matches == usize::from(wanted),
            Self::Congruent { residue, modulus } => {
                matches % usize::from(modulus) == usize::from(residue)
            }
        }
    }

    /// Whether further matches would change nothing.
    pub fn is_settled(self, matches: usize) -> bool {
        match self {
            Self::AtLeast(threshold) => matches >= usize::from(threshold),
            Self::Exactly(wanted) => matches > usize::from(wanted),
            Self::Congruent { .. } => false,
        }
    }

    /// The least count that is as good as one more than `matches`.
    fn after_match(self, matches: u8) -> u8 {
        match self {
            Self::AtLeast(threshold) => threshold.min(matches + 1),
            Self::Exactly(wanted) => wanted.min(matches) + 1,
            Self::Congruent { modulus, .. } => (matches + 1) % modulus,
        }
    }
}

/// Factors with gaps between them. With no gap it is a factor, and with all a subsequence.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Motif {
    pub items: Vec<Item>,
    /// The letters off the tier, which may come between any two items.
    pub skipped: u128,
    pub count: Count,
}

impl Motif {
    /// The factor of these `letters`.
    pub fn factor(letters: &[Letter], count: Count) -> Self {
        let items = letters.iter().map(|&letter| Item { letter, after_gap: false }).collect();
        Self { items, skipped: 0, count }
    }

    /// The length of its description over that many letters, after motifs with these `tiers`.
    pub fn bits(&self, letters: usize, tiers: &[u128]) -> f64 {
        // The number of equally likely choices that it takes.
        let mut odds = match self.count {
            Count::ONCE => 1.0,
            Count::AtLeast(times) => 16.0 * f64::from(times).powi(2),
            Count::Exactly(times) => 64.0 * f64::from(times).powi(2),
            Count::Congruent { modulus, .. } => 64.0 * f64::from(modulus).powi(2),
        };
        let skipped = self.skipped.count_ones() as usize;
        if skipped > 0 {
            let named =
                if tiers.contains(&self.skipped) { 0 } else { skipped.min(letters - skipped) };
            odds *= (0..named).fold(4.0, |sets, n| sets * (letters - n) as f64 / (n + 1) as f64);
        }
        // A letter that the motif already has is cheaper than a new one, and so is one kind of join.
        for (at, item) in self.items.iter().enumerate() {
            let repeats = self.items[..at].iter().filter(|one| one.letter == item.letter).count();
            let is_change = at > 1 && item.after_gap != self.items[at - 1].after_gap;
            odds *= 2.0 * (at + 3) as f64 / (repeats as f64 + 3.0 / (letters + 3) as f64);
            odds *= if is_change { 4.0 } else { 1.0 } * if item.letter == ANY { 4.0 } else { 1.0 };
        }
        odds.log2()
    }

    /// Its one form, if it can match at all.
    fn tidied(mut self) -> Option<Self> {
        let last = self.items.len().checked_sub(1).filter(|&last| last < LONGEST)?;
        self.items[0].after_gap = false;
        for (at, item) in self.items.iter().enumerate() {
            if item.letter == START && at > 0 || item.letter == END && at < last {
                return None;
            }
            self.skipped &= !(1 << item.letter);
        }
        if self.items[1..].iter().all(|item| item.after_gap) {
            self.skipped = 0;
        }
        Some(self)
    }

    /// The same with other letters off the tier.
    pub fn skipping(&self, skipped: u128) -> Option<Self> {
        Self { skipped, ..self.clone() }.tidied()
    }

    /// The motifs that are one edit away, where taking over one of `tiers` is an edit.
    pub fn neighbours(&self, letters: usize, tiers: &[u128]) -> Vec<Self> {
        let mut found = Vec::new();
        let mut edit = |change: &dyn Fn(&mut Self)| {
            let mut motif = self.clone();
            change(&mut motif);
            found.extend(motif.tidied());
        };
        for at in 0..=self.items.len() {
            for letter in (0..letters as Letter).chain([ANY, START, END]) {
                for after_gap in [false, true] {
                    edit(&|motif| {
                        motif.items.insert(at, Item { letter, after_gap });
                        motif.items[at.max(1)].after_gap = after_gap;
                    });
                }
                if at < self.items.len() {
                    edit(&|motif| motif.items[at].letter = letter);
                }
            }
        }
        for at in 0..self.items.len() {
            edit(&|motif| motif.items[at].after_gap ^= true);
            edit(&|motif| _ = motif.items.remove(at));
        }
        if let (Count::AtLeast(times), Some(&Item { letter, .. })) = (self.count, self.items.last())
        {
            for after_gap in [false, true] {
                edit(&|motif| {
                    motif.items.extend((1..times).map(|_| Item { letter, after_gap }));
                    motif.count = Count::ONCE;
                });
            }
        }
        Count::all().for_each(|count| edit(&|motif| motif.count = count));
        edit(&|motif| motif.items.iter_mut().for_each(|item| item.after_gap = true));
        for &skipped in [0, (1 << letters) - 1].iter().chain(tiers) {
            edit(&|motif| motif.skipped = skipped);
            edit(&|motif| {
                motif.skipped = skipped;
                motif.items.iter_mut().for_each(|item| item.after_gap = false);
            });
        }
        (0..letters).for_each(|letter| edit(&|motif| motif.skipped ^= 1 << letter));
        found
    }

    /// The state after `letter`: the items that may come next, as bits, and the count so far.
    fn step(&self, (ready, matches): (u32, u8), letter: Letter) -> (u32, u8) {
        let mut next = 1;
        for (at, item) in self.items.iter().enumerate().filter(|(at, _)| ready >> at & 1 == 1) {
            let fits = item.letter == letter || item.letter == ANY && letter < ANY;
            let waits = item.after_gap || self.skipped >> letter & 1 == 1;
            next |= u32::from(fits) << (at + 1) | u32::from(waits) << at;
        }
        let whole = 1 << self.items.len();
        (next & !whole, if next & whole == 0 { matches } else { self.count.after_match(matches) })
    }

    /// The automaton of the words that have it.
    pub fn automaton(&self, letters: usize, budget: &Budget) -> Result<Dfa> {
        let dfa = Dfa::explore(self.step((1, 0), START), budget, |&state, edges| {
            let follow = |letter| (Symbol::from(letter), self.step(state, letter));
            edges.extend((0..letters as Letter).map(follow));
            Ok(self.count.holds(self.step(state, END).1.into()))
        });
        Ok(dfa?.minimize())
    }
}
