//! What the bar on a variable does to its letters.

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Symbol};

/// Pairs of letters that are each other's bar. A letter in no pair is its own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<[Symbol; 2]>", into = "Vec<[Symbol; 2]>")]
pub struct Pairing {
    /// Each pair in both orders, sorted.
    partners: Vec<[Symbol; 2]>,
}

impl Pairing {
    /// The pairing of `pairs`, in which no letter comes twice.
    pub fn new(pairs: impl IntoIterator<Item = [Symbol; 2]>) -> Result<Self> {
        let mut partners: Vec<_> = pairs.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        partners.sort_unstable();
        if partners.windows(2).any(|two| two[0][0] == two[1][0]) {
            return Err(Error::malformed("pairing", "a letter comes twice"));
        }
        Ok(Self { partners })
    }

    /// Whether there is no pair.
    pub fn is_empty(&self) -> bool {
        self.partners.is_empty()
    }

    /// Each pair once, in order.
    pub fn pairs(&self) -> impl Iterator<Item = [Symbol; 2]> {
        self.partners.iter().copied().filter(|[a, b]| a < b)
    }

    /// The partner of `letter`.
    #[inline]
    pub fn bar(&self, letter: Symbol) -> Symbol {
        let found = self.partners.binary_search_by_key(&letter, |pair| pair[0]);
        found.map_or(letter, |at| self.partners[at][1])
    }

    /// Whether `text` starts with `value`, each letter barred if `barred`.
    #[inline]
    pub fn starts_with(&self, text: &[Symbol], value: &[Symbol], barred: bool) -> bool {
        let agree =
            |(&own, &found): (&Symbol, &Symbol)| found == if barred { self.bar(own) } else { own };
        value.len() <= text.len() && value.iter().zip(text).all(agree)
    }
}

impl TryFrom<Vec<[Symbol; 2]>> for Pairing {
    type Error = Error;

    fn try_from(pairs: Vec<[Symbol; 2]>) -> Result<Self> {
        Self::new(pairs)
    }
}

impl From<Pairing> for Vec<[Symbol; 2]> {
    fn from(pairing: Pairing) -> Self {
        pairing.pairs().collect()
    }
}
