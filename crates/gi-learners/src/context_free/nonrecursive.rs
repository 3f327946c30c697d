//! Non-recursive grammars, word by word (Chirathamjaree and Ackroyd).
//!
//! The grammar is in Chomsky normal form, and in each rule `A -> B C` one child stands for a single
//! letter. The minimisation matrix holds, for each nonterminal and each factor of a new word, the
//! fewest rules that must be added for the one to derive the other. The word then adds just those.
//!
//! It is our own choice that each letter has one nonterminal, that every other one but the start
//! derives words of one length, and that a tie goes to a new nonterminal, which generalises least.
//! So the language is finite, with words only of the lengths in the sample. It depends on the order
//! of the words, and identifies no class. A word of n letters costs O(n²), and at each
//! factor a look at the rules for its length that take off its first or last letter.

use gi_core::{
    Budget, Element, Example, Family, Hypothesis, Learner, Needs, Nonterminal, Online, Profile,
    Result, Symbol, register,
};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::production::{Production, check_grammar_size, grammar, terminals};

/// Learns a finite language of words that resemble the sample's: each word adds the fewest rules
/// that derive it. The result depends on the order of the words.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nonrecursive {}

impl Learner for Nonrecursive {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, "NONRECURSIVE-CFG", Family::ContextFree).heuristic())
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Layers::default()))
    }
}

/// The end of a factor that a rule takes a letter off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    First,
    Last,
}

impl End {
    /// The letter at this end of `factor`, and what is left.
    fn split(self, factor: &[Symbol]) -> (Symbol, &[Symbol]) {
        match self {
            Self::First => (factor[0], &factor[1..]),
            Self::Last => (factor[factor.len() - 1], &factor[..factor.len() - 1]),
        }
    }

    /// How much later what is left starts.
    fn shift(self) -> usize {
        usize::from(self == Self::First)
    }
}

/// A rule that takes a letter off one end, and leaves the rest to a nonterminal.
#[derive(Clone, Copy)]
struct Peeling {
    lhs: Nonterminal,
    end: End,
    rest: Nonterminal,
    /// Of equally cheap rules the oldest is taken.
    age: u32,
}

/// The minimisation matrix for one factor.
struct Cell {
    /// What a nonterminal costs by a new rule, and the end at which that rule works.
    anew: u32,
    end: End,
    /// For each nonterminal that an old rule makes cheaper, in order: its cost and that rule.
    cheaper: Box<[(u32, Peeling)]>,
    /// The cheapest of them but the start symbol, which is no child; and its cost or else `anew`.
    best: Option<Nonterminal>,
    cost: u32,
}

impl Cell {
    fn entry(&self, lhs: Nonterminal) -> Option<(u32, Peeling)> {
        let found = self.cheaper.binary_search_by_key(&lhs, |(_, rule)| rule.lhs);
        found.ok().map(|at| self.cheaper[at])
    }
}

/// The grammar so far. Each nonterminal but the start derives words of one length.
#[derive(Default)]
struct Layers {
    rules: Vec<Production>,
    nonterminals: Nonterminal,
    /// The nonterminal of each letter.
    letters: FxHashMap<Symbol, Nonterminal>,
    /// The rules by the length of their words, their end and its letter.
    peelings: FxHashMap<(usize, End, Symbol), Vec<Peeling>>,
    /// The words of less than two letters, which have rules of their own.
    short_words: FxHashSet<Option<Symbol>>,
}

impl Layers {
    fn new_nonterminal(&mut self) -> Nonterminal {
        self.nonterminals += 1;
        self.nonterminals
    }

    /// The cell of `factor`. `below` starts with those of the factors one shorter, if they have any.
    fn cell(
        &self,
        factor: &[Symbol],
        below: Option<&[Cell]>,
        found: &mut Vec<(u32, Peeling)>,
    ) -> Cell {
        let cost_below = |end: End| below.map_or(0, |cells| cells[end.shift()].cost);
        let end =
            if cost_below(End::First) <= cost_below(End::Last) { End::First } else { End::Last };
        let anew = 1 + cost_below(end);
        found.clear();
        for end in [End::First, End::Last] {
            let (letter, rest) = end.split(factor);
            let cost = |rule: &Peeling| match below.map(|cells| &cells[end.shift()]) {
                Some(cell) => cell.entry(rule.rest).map_or(cell.anew, |(cost, _)| cost),
                None => u32::from(self.letters[&rest[0]] != rule.rest),
            };
            let rules = self.peelings.get(&(factor.len(), end, letter)).into_iter().flatten();
            found.extend(rules.map(|rule| (cost(rule), *rule)).filter(|(cost, _)| *cost < anew));
        }
        found.sort_unstable_by_key(|&(cost, rule)| (rule.lhs, cost, rule.age));
        found.dedup_by_key(|(_, rule)| rule.lhs);
        let best = found.iter().filter(|(_, rule)| rule.lhs != 0).min_by_key(|(cost, _)| *cost);
        let (best, cost) = best.map_or((None, anew), |&(cost, rule)| (Some(rule.lhs), cost));
        Cell { anew, end, cheaper: found[..].into(), best, cost }
    }

    /// The cells by length, from 2, and by start.
    fn matrix(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Vec<Cell>>> {
        let (mut matrix, mut found) = (Vec::<Vec<Cell>>::new(), Vec::new());
        let mut bytes = (word.len().saturating_pow(2) / 2).saturating_mul(size_of::<Cell>());
        for length in 2..=word.len() {
            budget.check_memory("MB for the minimisation matrix", bytes)?;
            budget.check()?;
            let cell = |(start, factor)| {
                self.cell(factor, matrix.last().map(|row| &row[start..]), &mut found)
            };
            let row: Vec<_> = word.windows(length).enumerate().map(cell).collect();
            // An allocation takes about as much again as a short list in it.
            bytes += row.iter().map(|cell| 2 * size_of_val(&*cell.cheaper)).sum::<usize>();
            matrix.push(row);
        }
        Ok(matrix)
    }

    /// Follows the cheapest derivation of `word` from the start symbol, and adds its new rules.
    fn augment(&mut self, word: &[Symbol], matrix: &[Vec<Cell>]) {
        let (mut lhs, mut start) = (0, 0);
        for length in (2..=word.len()).rev() {
            let cell = &matrix[length - 2][start];
            if let Some((_, old)) = cell.entry(lhs) {
                (lhs, start) = (old.rest, start + old.end.shift());
                continue;
            }
            let (end, (letter, _)) = (cell.end, cell.end.split(&word[start..start + length]));
            start += end.shift();
            let rest = match length {
                2 => self.letters[&word[start]],
                _ => matrix[length - 3][start].best.unwrap_or_else(|| self.new_nonterminal()),
            };
            let new = Peeling { lhs, end, rest, age: self.rules.len() as u32 };
            self.peelings.entry((length, end, letter)).or_default().push(new);
            let own = self.letters[&letter];
            let children = if end == End::First { [own, rest] } else { [rest, own] };
            self.rules.push(Production::new(lhs, children.map(Element::Nonterminal)));
            lhs = rest;
        }
    }
}

impl Online for Layers {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let (word, before) = (example.word, self.rules.len());
        if word.len() >= 2 {
            for &letter in word {
                if !self.letters.contains_key(&letter) {
                    let own = self.new_nonterminal();
                    self.letters.insert(letter, own);
                    self.rules.push(Production::new(own, [Element::Terminal(letter)]));
                }
            }
            self.augment(word, &self.matrix(word, budget)?);
        } else if self.short_words.insert(word.first().copied()) {
            self.rules.push(Production::new(0, terminals(word)));
        }
        budget.check_states(self.nonterminals as usize + 1)?;
        check_grammar_size(self.rules.len(), 2 * self.rules.len(), budget)?;
        Ok(self.rules.len() > before)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        grammar(&self.rules).map(Hypothesis::Grammar)
    }
}

register!(Learner Nonrecursive as "nonrecursive" {
    summary: "Adds for each word the fewest rules that derive it, and keeps the language finite",
    source: "Chirathamjaree and Ackroyd 1980",
    example: "nonrecursive",
});
