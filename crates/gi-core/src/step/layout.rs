//! Tracks: the way in which every universal grammar reads a word.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Family, Result};

/// The widest that all tracks together may be.
const MAX_WIDTH: usize = 1 << 24;

/// The end of its part of the word at which a track starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the left end.
    Left,
    /// From the right end.
    Right,
}

impl Direction {
    /// The directions of a text such as `LRL`.
    pub fn list(text: &str) -> Result<Vec<Self>, String> {
        let direction = |letter: char| match letter.to_ascii_uppercase() {
            'L' => Ok(Self::Left),
            'R' => Ok(Self::Right),
            _ => Err(format!("a direction is L or R, not `{letter}`")),
        };
        text.chars().map(direction).collect()
    }

    /// How many neighbours are `first` and then the other direction.
    fn turns(directions: &[Self], first: Self) -> usize {
        directions.windows(2).filter(|pair| pair[0] == first && pair[1] != first).count()
    }

    /// Whether an automaton needs fewer components when it is read as a left-linear grammar.
    /// One reversed track does not, but then it is a right-linear grammar that comes out.
    pub(super) fn favour_left_linear(directions: &[Self]) -> bool {
        directions == [Self::Right]
            || Self::turns(directions, Self::Right) > Self::turns(directions, Self::Left)
    }

    /// The family that tracks in these directions make of `inner`, and the rule in words.
    pub(super) fn class_rule(directions: &[Self], even: bool, inner: Family) -> (Family, String) {
        let tracks = directions.len();
        let joined = Self::turns(directions, Self::Left).max(Self::turns(directions, Self::Right));
        match inner.fan_out() {
            None => (Family::Other, "a permutation keeps only the letter counts".to_owned()),
            _ if tracks == 1 => (inner, "one track keeps the family".to_owned()),
            _ if inner == Family::Regular && tracks - joined == 1 => {
                let (family, widths) =
                    if even { (Family::EvenLinear, "equal") } else { (Family::Linear, "unequal") };
                (family, format!("two opposite tracks of {widths} widths over a regular class"))
            }
            _ if inner == Family::Regular => (
                Family::MultipleContextFree((tracks - joined) as u64),
                format!(
                    "{tracks} tracks over a regular class, less {joined} that join a neighbour"
                ),
            ),
            Some(fan_out) => (
                fan_out
                    .checked_mul(tracks as u64)
                    .map_or(Family::Other, Family::MultipleContextFree),
                format!("{tracks} tracks over a class of fan-out {fan_out}"),
            ),
        }
    }
}

/// A part of the word, read `width` letters at a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Track {
    /// The number of letters that it gives to each step.
    pub width: usize,
    /// The end at which it starts.
    pub direction: Direction,
}

impl Track {
    /// A track that starts at its left end.
    pub fn left(width: usize) -> Self {
        Self { width, direction: Direction::Left }
    }

    /// A track that starts at its right end.
    pub fn right(width: usize) -> Self {
        Self { width, direction: Direction::Right }
    }
}

/// Tracks side by side. With total width W, a word of length n takes `n div W` steps, and the
/// `n mod W` letters left over lie where the last track finishes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout(Vec<Track>);

impl Layout {
    /// These tracks without those of width 0. `stage` is blamed if none is left.
    pub fn new(stage: &str, tracks: impl IntoIterator<Item = Track>) -> Result<Self> {
        let tracks: Vec<_> = tracks.into_iter().filter(|track| track.width > 0).collect();
        match tracks.iter().fold(0_usize, |width, track| width.saturating_add(track.width)) {
            0 => Err(Error::parameter(stage, "a step must read at least one letter")),
            1..=MAX_WIDTH => Ok(Self(tracks)),
            _ => Err(Error::parameter(stage, format!("a step reads {MAX_WIDTH} letters at most"))),
        }
    }

    /// One track of width 1 from the right.
    pub fn reversed() -> Self {
        Self(vec![Track::right(1)])
    }

    /// The tracks, from left to right.
    pub fn tracks(&self) -> &[Track] {
        &self.0
    }

    /// The number of letters in a step.
    pub fn width(&self) -> usize {
        self.0.iter().map(|track| track.width).sum()
    }

    pub(super) fn directions(&self) -> Vec<Direction> {
        self.0.iter().map(|track| track.direction).collect()
    }

    /// The track that reads the letter at `phase` of a step.
    pub(super) fn track_at(&self, phase: usize) -> usize {
        let mut end = 0;
        let is_past = |track: &&Track| {
            end += track.width;
            end <= phase
        };
        self.0.iter().take_while(is_past).count()
    }

    /// The positions of a word of that length in the order in which they are read: step by step,
    /// track by track, letter by letter; then those left over, from left to right.
    pub(super) fn order(&self, length: usize) -> Vec<u32> {
        let (steps, leftover) = (length / self.width(), length % self.width());
        let mut unread = Vec::with_capacity(self.0.len());
        for (index, track) in self.0.iter().enumerate() {
            let start = unread.last().map_or(0, |part: &std::ops::Range<u32>| part.end);
            let extra = if index + 1 == self.0.len() { leftover } else { 0 };
            unread.push(start..start + (steps * track.width + extra) as u32);
        }
        let mut order = Vec::with_capacity(length);
        for _ in 0..steps {
            for (track, part) in self.0.iter().zip(&mut unread) {
                match track.direction {
                    Direction::Left => order.extend(part.take(track.width)),
                    Direction::Right => order.extend(part.rev().take(track.width)),
                }
            }
        }
        order.extend(unread.into_iter().flatten());
        order
    }
}

impl FromStr for Track {
    type Err = String;

    /// Reads `2L`, or `R` for `1R`.
    fn from_str(text: &str) -> Result<Self, String> {
        let letters = text.trim_start_matches(|character: char| character.is_ascii_digit());
        let digits = &text[..text.len() - letters.len()];
        let width = if digits.is_empty() { Ok(1) } else { digits.parse() };
        match (width, Direction::list(letters).as_deref()) {
            (Ok(width), Ok(&[direction])) => Ok(Self { width, direction }),
            _ => Err(format!("a track is a width and a direction, such as 2L or 1R, not `{text}`")),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Track { width, direction }) in self.0.iter().enumerate() {
            let letter = if *direction == Direction::Left { 'L' } else { 'R' };
            write!(f, "{}{width}{letter}", if index > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}
