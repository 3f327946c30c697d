//! Recognition for searches that try millions of small grammars on short words.
//!
//! A [`Parser`] takes longer to prepare than such a word takes to read. Here a set of positions is
//! one machine word, and nothing is prepared. Empty rules, unit rules and cycles are all allowed.

use gi_core::{Effort, Element, Nonterminal, Parser, Result, Symbol};

use crate::production::{Production, grammar_from, size, unused};

/// The longest word whose positions fit.
pub(super) const LONGEST: usize = 62;

/// What a parser costs for each sign of the rules and of the word, beside the steps that it counts.
const PARSER_STEPS: usize = 16;

/// Where the phrases of each nonterminal end, for each position where they start.
#[derive(Default)]
pub(super) struct Chart {
    ends: Vec<u64>,
    nonterminals: usize,
}

/// The members of a set of bits.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}

impl Chart {
    /// Reads a word of at most [`LONGEST`] symbols.
    pub fn fill(
        &mut self,
        rules: &[Production],
        word: &[Symbol],
        effort: &mut Effort,
    ) -> Result<()> {
        self.nonterminals = unused(rules) as usize;
        self.ends.clear();
        self.ends.resize((word.len() + 1) * self.nonterminals, 0);
        let mut steps = rules.len() + 1 + self.ends.len() / 16;
        for start in (0..=word.len()).rev() {
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                for rule in rules {
                    let ends = self.follow(&rule.rhs, start, word);
                    let known = &mut self.ends[start * self.nonterminals + rule.lhs as usize];
                    has_grown |= ends & !*known != 0;
                    *known |= ends;
                }
                steps += rules.len();
            }
        }
        effort.spend(steps)
    }

    /// Where `rhs` can end if it begins at `start`.
    #[inline]
    fn follow(&self, rhs: &[Element], start: usize, word: &[Symbol]) -> u64 {
        let mut reached = 1 << start;
        for &element in rhs {
            let after = |at: usize| match element {
                Element::Terminal(symbol) => u64::from(word.get(at) == Some(&symbol)) << (at + 1),
                Element::Nonterminal(child) => self.ends[at * self.nonterminals + child as usize],
            };
            reached = members(reached).fold(0, |ends, at| ends | after(at));
            if reached == 0 {
                break;
            }
        }
        reached
    }

    /// Where the phrases of `lhs` that begin at `start` end.
    pub fn ends(&self, lhs: Nonterminal, start: usize) -> u64 {
        self.ends[start * self.nonterminals..][..self.nonterminals]
            .get(lhs as usize)
            .map_or(0, |&ends| ends)
    }

    /// Whether `lhs` derives `word`, of any length, by `rules`.
    pub fn derives(
        &mut self,
        rules: &[Production],
        lhs: Nonterminal,
        word: &[Symbol],
        effort: &mut Effort,
    ) -> Result<bool> {
        if word.len() > LONGEST {
            effort.spend(PARSER_STEPS * (size(rules) + word.len()))?;
            return Parser::from(grammar_from(lhs, rules)?).accepts_within(word, effort);
        }
        self.fill(rules, word, effort)?;
        Ok((self.ends(lhs, 0) >> word.len()) & 1 == 1)
    }
}
