//! The spans of a word that cross none of its brackets (Pereira and Schabes).

use crate::{Example, Span};

/// For each gap of a word, the innermost brackets with symbols on both sides of it.
#[derive(Debug, Default)]
pub(super) struct Fences(Vec<Span>);

impl Fences {
    pub fn new(example: Example<'_>) -> Self {
        if example.brackets.is_empty() {
            return Self::default();
        }
        let whole = Span { start: 0, end: example.word.len() as u32 };
        let (mut brackets, mut open) = (example.brackets.iter().peekable(), Vec::<Span>::new());
        let innermost = |gap| {
            open.extend(std::iter::from_fn(|| brackets.next_if(|span| span.start < gap)));
            while open.pop_if(|span| span.end <= gap).is_some() {}
            open.last().copied().unwrap_or(whole)
        };
        Self((0..=whole.end).map(innermost).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn allow(&self, start: usize, end: usize) -> bool {
        self.is_empty() || end <= self.0[start].end as usize && self.0[end].start as usize <= start
    }
}
