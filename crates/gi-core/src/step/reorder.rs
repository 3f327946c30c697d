//! Permutation families as steps: their algebra, and their effect on a class.

use std::sync::Arc;

use super::{Direction, Layout};
use crate::class::Bounds;
use crate::{Error, Family, Permutation, Result};

/// An order in which to show the letters of a word, for each length.
#[derive(Debug, Clone)]
pub enum Reorder {
    /// The order in which these tracks read the letters.
    Tracks(Layout),
    /// The inverse of that.
    InverseTracks(Layout),
    /// Ψ⁻¹ for a family Ψ that is only known as a function.
    Function {
        /// The family Ψ.
        family: Arc<dyn Permutation>,
        /// Whether to show Ψ(w) instead.
        inverted: bool,
    },
    /// One of two sequences of orders, by the length of the word.
    ByLength {
        /// The first length that is long.
        threshold: usize,
        /// For the words below the threshold.
        short: Vec<Reorder>,
        /// For the others.
        long: Vec<Reorder>,
    },
}

impl Reorder {
    /// The order that undoes this one.
    pub fn inverse(&self) -> Self {
        let invert = |all: &[Self]| all.iter().rev().map(Self::inverse).collect();
        match self {
            Self::Tracks(layout) if *layout == Layout::reversed() => self.clone(),
            Self::Tracks(layout) => Self::InverseTracks(layout.clone()),
            Self::InverseTracks(layout) => Self::Tracks(layout.clone()),
            Self::Function { family, inverted } => {
                Self::Function { family: family.clone(), inverted: !inverted }
            }
            Self::ByLength { threshold, short, long } => {
                Self::ByLength { threshold: *threshold, short: invert(short), long: invert(long) }
            }
        }
    }

    /// The same order in its plainest form; nothing if it moves no letter.
    pub(super) fn simplified(self) -> Option<Self> {
        let simplify = |all: Vec<Self>| all.into_iter().filter_map(Self::simplified).collect();
        match self {
            Self::Tracks(ref layout) | Self::InverseTracks(ref layout) => match layout.tracks() {
                [only] if only.direction == Direction::Left => None,
                // At most one letter is left over, and that has no order.
                [only] if only.width <= 2 => Some(Self::Tracks(Layout::reversed())),
                _ => Some(self),
            },
            Self::ByLength { threshold, short, long } => {
                Some(Self::ByLength { threshold, short: simplify(short), long: simplify(long) })
            }
            Self::Function { .. } => Some(self),
        }
    }

    /// For each position of what is shown, the position of the word that goes there.
    pub fn order(&self, length: usize) -> Result<Vec<u32>> {
        match self {
            Self::Tracks(layout) => Ok(layout.order(length)),
            Self::InverseTracks(layout) => Ok(invert(&layout.order(length))),
            Self::Function { family, inverted } => {
                let images = images(&**family, length)?;
                Ok(if *inverted { images } else { invert(&images) })
            }
            Self::ByLength { threshold, short, long } => {
                let mut order: Vec<u32> = (0..length as u32).collect();
                for next in if length < *threshold { short } else { long } {
                    order = next.order(length)?.iter().map(|&at| order[at as usize]).collect();
                }
                Ok(order)
            }
        }
    }

    pub(super) fn class_rule(&self, inner: Bounds) -> (Bounds, String) {
        let (within, rule) = self.family_rule(inner.within);
        let exact = inner.exact
            && match self {
                Self::Tracks(layout) if layout.tracks().len() == 1 => within == inner.within,
                Self::Tracks(_) => (inner.within, within) == (Family::Regular, Family::EvenLinear),
                _ => false,
            };
        (Bounds { within, exact, ..inner }, rule)
    }

    fn family_rule(&self, inner: Family) -> (Family, String) {
        let through =
            |all: &[Self]| all.iter().rfold(inner, |family, one| one.family_rule(family).0);
        match self {
            Self::Tracks(layout) => {
                let even = layout.tracks().windows(2).all(|two| two[0].width == two[1].width);
                Direction::class_rule(&layout.directions(), even, inner)
            }
            Self::InverseTracks(_) if inner == Family::Regular => {
                (inner, "inverse tracks keep a regular class regular".to_owned())
            }
            Self::InverseTracks(_) => {
                (Family::Other, "inverse tracks over a class that is not regular".to_owned())
            }
            Self::Function { .. } => {
                (Family::Other, "an arbitrary permutation keeps only the letter counts".to_owned())
            }
            Self::ByLength { short, long, .. } => (
                through(short).max(through(long)).transduced(),
                "a mixture takes the larger side".to_owned(),
            ),
        }
    }
}

impl PartialEq for Reorder {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tracks(a), Self::Tracks(b)) => a == b,
            (Self::InverseTracks(a), Self::InverseTracks(b)) => a == b,
            (
                Self::Function { family: a, inverted: x },
                Self::Function { family: b, inverted: y },
            ) => x == y && a.expression() == b.expression(),
            (
                Self::ByLength { threshold, short, long },
                Self::ByLength { threshold: at, short: below, long: above },
            ) => (threshold, short, long) == (at, below, above),
            _ => false,
        }
    }
}

/// ψ at that length, counted from 0, once it is known to be a bijection.
fn images(family: &dyn Permutation, length: usize) -> Result<Vec<u32>> {
    let mut taken = vec![false; length];
    let image = |position| {
        let image = family.image(length, position);
        let fault = match taken.get_mut(image.wrapping_sub(1)) {
            None => "which is outside the word",
            Some(true) => "as an earlier position does",
            Some(free) => {
                *free = true;
                return Ok(image as u32 - 1);
            }
        };
        let reason = format!(
            "not a permutation at length {length}: position {position} goes to {image}, {fault}"
        );
        Err(Error::parameter(&family.expression(), reason))
    };
    (1..=length).map(image).collect()
}

pub(super) fn invert(order: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&from, to)| inverse[from as usize] = to);
    inverse
}
