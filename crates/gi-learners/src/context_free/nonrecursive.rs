//! Non-recursive grammars, word by word (Chirathamjaree and Ackroyd).
//!
//! The grammar is in Chomsky normal form, and in each rule `A -> B C` one child stands for a single
//! letter. The minimisation matrix holds, for each nonterminal and each factor of a new word, the
//! fewest rules that must be added for the one to derive the other. The word then adds just those.
//!
//! It is our own choice that each letter has one nonterminal, that every other one but the start
//! derives words of one length, and that a tie goes to a new nonterminal, which generalises least.
//! So the language is finite, with words only of the lengths in the sample. It depends on the order
//! of the words, and identifies no class. A word of n letters costs O(n² + n·rules).

use gi_core::{
    Budget, Element, Example, Family, Hypothesis, Learner, Needs, Nonterminal, Online, Profile,
    Result, Symbol, register,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::production::{Production, grammar, terminals};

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

/// A right side: a letter at one end, and a nonterminal for the words that are one shorter.
#[derive(Clone, Copy)]
struct Side {
    letter: Symbol,
    is_first: bool,
    /// Its place in the layer below; unused where the rest is a letter.
    rest: usize,
}

/// A nonterminal, with its rules for words of one length.
struct Phrase {
    name: Nonterminal,
    sides: Vec<Side>,
}

/// An entry of the minimisation matrix.
#[derive(Clone, Copy)]
struct Entry {
    cost: u32,
    /// The old rule that achieves the cost, unless it takes a new one.
    side: Option<u32>,
}

/// The matrix for one factor.
struct Cell {
    /// For each phrase of the factor's length.
    entries: Vec<Entry>,
    /// The phrase that a new parent takes; none for a new one.
    best: Option<usize>,
    cost: u32,
    /// Whether a new rule takes off the first letter, and not the last.
    takes_first: bool,
}

#[derive(Default)]
struct Layers {
    rules: Vec<Production>,
    nonterminals: Nonterminal,
    /// The place of each letter in the layer of length 1.
    letters: FxHashMap<Symbol, usize>,
    /// The phrases by length. The first of each layer is the start symbol, which is no child.
    layers: Vec<Vec<Phrase>>,
}

impl Layers {
    fn new_phrase(&mut self, length: usize) -> usize {
        self.nonterminals += 1;
        self.layers[length].push(Phrase { name: self.nonterminals, sides: Vec::new() });
        self.layers[length].len() - 1
    }

    /// The cells by length, from 2, and by start.
    fn matrix(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Vec<Cell>>> {
        let (mut matrix, mut size) = (Vec::<Vec<Cell>>::new(), 0);
        for length in 2..=word.len() {
            size += (word.len() - length + 1) * (self.layers[length].len() + 4);
            budget.check_edges("blocks of the minimisation matrix", size / 8)?;
            budget.check()?;
            let cell = |start: usize| {
                let below =
                    |is_first: bool| matrix.last().map(|row| &row[start + usize::from(is_first)]);
                let letter =
                    |is_first: bool| word[if is_first { start } else { start + length - 1 }];
                let [last, first] = [false, true].map(|end| below(end).map_or(0, |cell| cell.cost));
                let anew = Entry { cost: 1 + first.min(last), side: None };
                let by = |(side, index): (&Side, u32)| {
                    let cost = match below(side.is_first) {
                        _ if side.letter != letter(side.is_first) => return None,
                        Some(cell) => cell.entries[side.rest].cost,
                        None if self.letters[&letter(!side.is_first)] == side.rest => 0,
                        None => return None,
                    };
                    Some(Entry { cost, side: Some(index) })
                };
                let entry = |phrase: &Phrase| {
                    let old = phrase.sides.iter().zip(0..).filter_map(by);
                    old.fold(anew, |best, one| if one.cost < best.cost { one } else { best })
                };
                let entries: Vec<_> = self.layers[length].iter().map(entry).collect();
                let cheaper = (1..entries.len()).filter(|&at| entries[at].cost < anew.cost);
                let best = cheaper.min_by_key(|&at| entries[at].cost);
                let cost = best.map_or(anew.cost, |at| entries[at].cost);
                Cell { entries, best, cost, takes_first: first <= last }
            };
            let row = (0..=word.len() - length).map(cell).collect();
            matrix.push(row);
        }
        Ok(matrix)
    }

    /// Follows the cheapest derivation of `word` from the start symbol, and adds its new rules.
    fn augment(&mut self, word: &[Symbol], matrix: &[Vec<Cell>]) {
        let (mut phrase, mut start) = (0, 0);
        for length in (2..=word.len()).rev() {
            let cell = &matrix[length - 2][start];
            if let Some(old) = cell.entries.get(phrase).and_then(|entry| entry.side) {
                let side = self.layers[length][phrase].sides[old as usize];
                (phrase, start) = (side.rest, start + usize::from(side.is_first));
                continue;
            }
            let is_first = cell.takes_first;
            let letter = word[if is_first { start } else { start + length - 1 }];
            start += usize::from(is_first);
            let rest = match length {
                2 => self.letters[&word[start]],
                _ => matrix[length - 3][start].best.unwrap_or_else(|| self.new_phrase(length - 1)),
            };
            let own = self.layers[1][self.letters[&letter]].name;
            let other = self.layers[length - 1][rest].name;
            let children = if is_first { [own, other] } else { [other, own] };
            let parent = &mut self.layers[length][phrase];
            parent.sides.push(Side { letter, is_first, rest });
            self.rules.push(Production::new(parent.name, children.map(Element::Nonterminal)));
            phrase = rest;
        }
    }
}

impl Online for Layers {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let (word, before) = (example.word, self.rules.len());
        if word.len() < 2 {
            let rule = Production::new(0, terminals(word));
            if !self.rules.contains(&rule) {
                self.rules.push(rule);
            }
            return Ok(self.rules.len() > before);
        }
        budget
            .check_edges("blocks of the minimisation matrix", word.len().saturating_pow(2) / 4)?;
        let layers = self.layers.len().max(word.len() + 1);
        self.layers.resize_with(layers, || vec![Phrase { name: 0, sides: Vec::new() }]);
        for &letter in word {
            if !self.letters.contains_key(&letter) {
                let place = self.new_phrase(1);
                self.letters.insert(letter, place);
                self.rules.push(Production::new(self.nonterminals, [Element::Terminal(letter)]));
            }
        }
        let matrix = self.matrix(word, budget)?;
        self.augment(word, &matrix);
        budget.check_states(self.nonterminals as usize + 1)?;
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
