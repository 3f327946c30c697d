//! What each component of a grammar can yield, which rules out most spans at a glance.

use super::tries::bit;
use crate::{Grammar, Item, Rule, Span, Symbol};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Outline {
    pub shortest: usize,
    /// The bits of the symbols that it can start with, and end with.
    first: u64,
    last: u64,
}

impl Outline {
    const NOTHING: Self = Self { shortest: usize::MAX, first: 0, last: 0 };
    const EMPTY_WORD: Self = Self { shortest: 0, first: 0, last: 0 };

    #[inline]
    pub fn fits(self, word: &[Symbol], Span { start, end }: Span) -> bool {
        let part = &word[start as usize..end as usize];
        part.len() >= self.shortest
            && (part.is_empty()
                || bit(part.first()) & self.first != 0 && bit(part.last()) & self.last != 0)
    }

    fn then(self, next: Self) -> Self {
        Self {
            shortest: self.shortest.saturating_add(next.shortest),
            first: self.first | if self.shortest == 0 { next.first } else { 0 },
            last: next.last | if next.shortest == 0 { self.last } else { 0 },
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            shortest: self.shortest.min(other.shortest),
            first: self.first | other.first,
            last: self.last | other.last,
        }
    }
}

/// The outline of each component of each nonterminal.
#[derive(Debug, Clone)]
pub(super) struct Outlines(Vec<Vec<Outline>>);

impl Outlines {
    pub fn new(grammar: &Grammar) -> Self {
        let nothing = |nonterminal| vec![Outline::NOTHING; grammar.fan_out_of(nonterminal)];
        let mut outlines = Self(grammar.nonterminals().map(nothing).collect());
        grammar.fixed_point(|rule| {
            let mut changed = false;
            for (component, items) in rule.components.iter().enumerate() {
                let new = outlines.of(rule, items);
                let known = &mut outlines.0[rule.lhs as usize][component];
                changed |= known.or(new) != *known;
                *known = known.or(new);
            }
            changed
        });
        outlines
    }

    /// The outline of some `items` of `rule`.
    #[inline]
    pub fn of(&self, rule: &Rule, items: &[Item]) -> Outline {
        let own = |item: &Item| match item {
            Item::Terminal(symbol) => {
                Outline { shortest: 1, first: bit(Some(symbol)), last: bit(Some(symbol)) }
            }
            &Item::Part(child, part) => {
                self.0[rule.children[child as usize] as usize][part as usize]
            }
        };
        items.iter().map(own).fold(Outline::EMPTY_WORD, Outline::then)
    }
}
