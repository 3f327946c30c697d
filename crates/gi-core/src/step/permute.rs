//! A permutation at work, and grammars carried back through it.

use std::borrow::Cow;

use super::interleave::interleave;
use super::reorder::invert;
use super::{Coder, Destination, Direction, Input, Layout, Reorder};
use crate::grammar::{Move, Output, Transducer};
use crate::{Alphabet, Budget, Dfa, Grammar, Result, Symbol};

/// Orders are kept for the lengths below this; a longer word pays for its own.
const CACHED_LENGTHS: usize = 1024;

#[derive(Clone)]
pub(super) struct Permuter {
    reorder: Reorder,
    orders: Vec<Vec<u32>>,
}

impl Permuter {
    pub fn new(reorder: Reorder) -> Self {
        Self { reorder, orders: Vec::new() }
    }

    #[inline]
    fn order(&mut self, length: usize) -> Result<Cow<'_, [u32]>> {
        if self.orders.get(length).is_none_or(|order| order.len() != length) {
            let order = self.reorder.order(length)?;
            if length >= CACHED_LENGTHS {
                return Ok(order.into());
            }
            self.orders.resize(self.orders.len().max(length + 1), Vec::new());
            self.orders[length] = order;
        }
        Ok(self.orders[length][..].into())
    }
}

impl Coder for Permuter {
    fn alphabet(&self) -> Option<&Alphabet> {
        None
    }

    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        _: &mut Input,
        _: &Budget,
    ) -> Result<()> {
        letters.extend(self.order(word.len())?.iter().map(|&from| word[from as usize]));
        Ok(())
    }

    fn decode(&mut self, letters: &[Symbol], _: &mut Input, _: &Budget) -> Result<Vec<Symbol>> {
        Ok(invert(&self.order(letters.len())?).iter().map(|&at| letters[at as usize]).collect())
    }

    fn adopt(&mut self, text: &str, input: &mut Input) -> Result<Symbol> {
        input.adopt(text)
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        Ok(invert(&self.order(word.len())?).into_iter().map(Some).collect())
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        _: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>> {
        carry_back(&self.reorder, grammar, budget)
    }

    fn push_forward(
        &mut self,
        words: &Dfa,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Dfa>> {
        if *words == Dfa::universal(input.alphabet().len()) {
            return Ok(Some(words.clone()));
        }
        // The encodings under an order are the words that its inverse encodes into the set.
        let grammar = words.to_grammar(budget)?;
        match carry_back(&self.reorder.inverse(), &grammar, budget)? {
            Some(grammar) => grammar.to_minimal_automaton(budget),
            None => Ok(None),
        }
    }
}

fn carry_back(reorder: &Reorder, grammar: &Grammar, budget: &Budget) -> Result<Option<Grammar>> {
    match reorder {
        Reorder::Tracks(layout) => {
            let dealer = Dealer { layout, width: layout.width() };
            grammar.deal(&dealer, &layout.directions(), budget).map(Some)
        }
        Reorder::InverseTracks(layout) => match grammar.to_automaton(budget)? {
            Some(nfa) => interleave(&nfa, layout, grammar.is_weighted(), budget).map(Some),
            None => Ok(None),
        },
        Reorder::Function { .. } => Ok(None),
        Reorder::ByLength { threshold, short, long } => {
            let side = |reorders: &[Reorder], long| {
                let cut = LengthCut { threshold: *threshold, long };
                let mut side = grammar.transduce(&cut, &[Direction::Left], budget)?;
                for reorder in reorders.iter().rev() {
                    let Some(outer) = carry_back(reorder, &side, budget)? else { return Ok(None) };
                    side = outer;
                }
                Result::<_>::Ok(Some(side))
            };
            let sides = side(short, false)?.zip(side(long, true)?);
            sides.map(|(short, long)| short.union(&long)).transpose()
        }
    }
}

impl Grammar {
    /// [`transduce`](Self::transduce), with an automaton read in the direction that joins more tracks.
    pub(super) fn deal(
        &self,
        transducer: &impl Transducer,
        tracks: &[Direction],
        budget: &Budget,
    ) -> Result<Self> {
        let turned = self.turned(Direction::favour_left_linear(tracks))?;
        turned.as_ref().unwrap_or(self).transduce(transducer, tracks, budget)
    }
}

/// Sends each letter to the track that read it.
struct Dealer<'a> {
    layout: &'a Layout,
    width: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Dealt {
    /// That many letters of a step.
    Step(usize),
    /// That many of the letters left over.
    Leftover(usize),
    /// These letters left over, which go to a reversed track once all are known.
    Held(Vec<Symbol>),
}

impl Dealer<'_> {
    /// A track that ends where the letters left over lie, and takes them in their order.
    fn leftover_track(&self) -> Option<usize> {
        let tracks = self.layout.tracks();
        let last = tracks.len() - 1;
        let forwards = |&track: &usize| tracks[track].direction == Direction::Left;
        (last.saturating_sub(1)..=last).rfind(forwards).or((self.width <= 2).then_some(last))
    }
}

impl Transducer for Dealer<'_> {
    type State = Dealt;

    fn start(&self) -> Dealt {
        Dealt::Step(0)
    }

    fn step(&self, state: &Dealt, letter: Symbol, moves: &mut Vec<Move<Dealt>>) {
        let (count, held) = match state {
            &Dealt::Step(phase) => {
                let next = Dealt::Step((phase + 1) % self.width);
                moves.push((next, vec![(self.layout.track_at(phase), letter)]));
                (if phase == 0 { 0 } else { self.width }, &[][..])
            }
            &Dealt::Leftover(count) => (count, &[][..]),
            Dealt::Held(held) => (held.len(), &held[..]),
        };
        if count + 1 < self.width {
            moves.push(match self.leftover_track() {
                Some(track) => (Dealt::Leftover(count + 1), vec![(track, letter)]),
                None => (Dealt::Held([held, &[letter]].concat()), Vec::new()),
            });
        }
    }

    fn finish(&self, state: &Dealt) -> Option<Output> {
        let last = self.layout.tracks().len() - 1;
        match state {
            Dealt::Step(0) | Dealt::Leftover(_) => Some(Vec::new()),
            Dealt::Step(_) => None,
            Dealt::Held(held) => Some(held.iter().rev().map(|&letter| (last, letter)).collect()),
        }
    }
}

/// Keeps the words on one side of a length.
struct LengthCut {
    threshold: usize,
    long: bool,
}

impl Transducer for LengthCut {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn step(&self, &length: &usize, letter: Symbol, moves: &mut Vec<Move<usize>>) {
        if self.long || length + 1 < self.threshold {
            moves.push(((length + 1).min(self.threshold), vec![(0, letter)]));
        }
    }

    fn finish(&self, &length: &usize) -> Option<Output> {
        (self.long == (length >= self.threshold)).then(Vec::new)
    }
}
