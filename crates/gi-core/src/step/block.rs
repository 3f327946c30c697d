//! Blocking: each step's letters become one control letter, and those left over the final letter.

use super::coder::{not_a_letter, undecodable};
use super::compound::{self, Compounds, Sort};
use super::{Coder, Destination, Direction, Input, Layout, Track};
use crate::class::Bounds;
use crate::grammar::{Move, Output, Transducer};
use crate::{Alphabet, Budget, Dfa, Grammar, Result, State, Symbol};

/// Groups letters that [`Reorder::Tracks`](super::Reorder::Tracks) has put in reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    layout: Layout,
    omits_empty_final: bool,
}

impl Block {
    /// Blocks as wide as `layout`, written with one group for each of its tracks.
    pub fn new(layout: Layout) -> Self {
        Self { layout, omits_empty_final: false }
    }

    /// The same, with no final letter where no letter is left over.
    pub fn without_empty_final(self) -> Self {
        Self { omits_empty_final: true, ..self }
    }

    /// The number of letters in a block.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    pub(super) fn encoded_length(&self, length: usize) -> usize {
        let width = self.layout.width();
        if self.omits_empty_final { length.div_ceil(width) } else { length / width + 1 }
    }

    /// The parts that each track gives to a step, turned from reading order into the word's
    /// order, or back.
    fn mirror_tracks<'a>(
        &'a self,
        mut parts: &'a [Symbol],
    ) -> impl Iterator<Item = impl Iterator<Item = Symbol>> {
        self.layout.tracks().iter().map(move |&Track { width, direction }| {
            let group = parts.split_off(..width).unwrap_or_default();
            let place = move |at| if direction == Direction::Left { at } else { width - 1 - at };
            (0..group.len()).map(move |at| group[place(at)])
        })
    }

    fn write<'a>(&self, sort: Sort, parts: &[Symbol], text: impl Fn(Symbol) -> &'a str) -> String {
        match sort {
            STEP => compound::write(sort, self.mirror_tracks(parts).map(|group| group.map(&text))),
            FINAL => compound::write(sort, [parts.iter().map(|&part| text(part))]),
        }
    }
}

const STEP: Sort = Sort::Round;
const FINAL: Sort = Sort::Square;

/// The most bits that a step may have for its letter to be found in one lookup.
const PACKED_BITS: u32 = 16;
const UNSEEN: Symbol = 1 << 31;

pub(super) fn class_rule(inner: Bounds) -> (Bounds, String) {
    let exact = inner.exact && inner.within.fan_out().is_some();
    (
        Bounds { exact, ..inner.part_of(inner.within.transduced()) },
        "blocks of letters keep the family".to_owned(),
    )
}

#[derive(Clone)]
pub(super) struct Blocker {
    block: Block,
    width: usize,
    letters: Compounds,
    /// While a step fits in a few bits: the letters met, by the packed parts of their steps.
    packed: Vec<Symbol>,
}

impl Blocker {
    pub fn new(block: Block) -> Self {
        Self {
            width: block.layout.width(),
            block,
            letters: Compounds::default(),
            packed: Vec::new(),
        }
    }

    #[inline(always)]
    fn letter(&mut self, sort: Sort, parts: &[Symbol], input: &Input) -> Symbol {
        let block = &self.block;
        self.letters
            .intern(sort, parts, || block.write(sort, parts, |part| input.alphabet().text(part)))
    }

    fn has_final<T>(&self, leftover: &[T]) -> bool {
        !(leftover.is_empty() && self.block.omits_empty_final)
    }

    #[inline(always)]
    fn look_up(&self, word: &[Symbol], width: usize, bits: u32, letters: &mut Vec<Symbol>) {
        let (packed, start) = (&self.packed[..], letters.len());
        letters.resize(start + word.len() / width, 0);
        for (letter, step) in letters[start..].iter_mut().zip(word.chunks_exact(width)) {
            *letter = packed[pack(step, bits)];
        }
    }

    /// Appends the control letter of each whole step of `word`.
    fn encode_steps(&mut self, word: &[Symbol], letters: &mut Vec<Symbol>, input: &Input) {
        let bits = input.alphabet().len().next_power_of_two().ilog2().max(1);
        let is_small = self.width <= (PACKED_BITS / bits) as usize;
        if is_small {
            if self.packed.len() != 1 << (bits as usize * self.width) {
                self.packed = vec![UNSEEN; 1 << (bits as usize * self.width)];
            }
            // The usual widths get loops of their own, which the compiler unrolls.
            match self.width {
                2 => self.look_up(word, 2, bits, letters),
                3 => self.look_up(word, 3, bits, letters),
                width => self.look_up(word, width, bits, letters),
            }
            if letters.iter().fold(0, |all, letter| all | letter) & UNSEEN == 0 {
                return;
            }
            letters.clear();
        }
        for step in word.chunks_exact(self.width) {
            let letter = self.letter(STEP, step, input);
            letters.push(letter);
            if is_small {
                self.packed[pack(step, bits)] = letter;
            }
        }
    }
}

#[inline(always)]
fn pack(step: &[Symbol], bits: u32) -> usize {
    step.iter().fold(0, |key, &part| key << bits | part as usize)
}

impl Coder for Blocker {
    fn alphabet(&self) -> Option<&Alphabet> {
        Some(&self.letters.alphabet)
    }

    fn bytes(&self) -> usize {
        self.letters.bytes()
    }

    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        input: &mut Input,
        _: &Budget,
    ) -> Result<()> {
        self.encode_steps(word, letters, input);
        let leftover = &word[letters.len() * self.width..];
        if self.has_final(leftover) {
            letters.push(self.letter(FINAL, leftover, input));
        }
        Ok(())
    }

    fn decode(&mut self, letters: &[Symbol], _: &mut Input, _: &Budget) -> Result<Vec<Symbol>> {
        let reason = "the final letter, in square brackets, must come once and last";
        let output = self.run(letters, &[Direction::Left]);
        output.ok_or_else(|| undecodable(&self.letters.alphabet, letters, reason))
    }

    fn adopt(&mut self, text: &str, input: &mut Input) -> Result<Symbol> {
        let widths = || self.block.layout.tracks().iter().map(|track| track.width);
        let fits = |(sort, groups): &(Sort, Vec<Vec<_>>)| match (*sort, &groups[..]) {
            (STEP, _) => groups.iter().map(Vec::len).eq(widths()),
            (FINAL, [leftover]) => leftover.len() < self.width && self.has_final(leftover),
            (FINAL, _) => false,
        };
        let Some((sort, groups)) = compound::read(text).filter(fits) else {
            let example = compound::write(STEP, widths().map(|width| vec!["a"; width.min(8)]));
            return Err(not_a_letter(text, &format!("{example}, the final one like [a]")));
        };
        let parts = groups.iter().flatten().map(|part| input.adopt(part));
        let mut parts = parts.collect::<Result<Vec<_>>>()?;
        if sort == STEP {
            parts = self.block.mirror_tracks(&parts).flatten().collect();
        }
        Ok(self.letter(sort, &parts, input))
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        Ok((0..word.len()).map(|at| Some((at / self.width) as u32)).collect())
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        _: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>> {
        grammar.transduce(self, &[Direction::Left], budget).map(Some)
    }

    fn push_forward(
        &mut self,
        words: &Dfa,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Dfa>> {
        let mut spelled = 0;
        // `None` is the state after the final letter.
        let dfa = Dfa::explore(Some(0), budget, |&state: &Option<State>, edges| {
            let Some(start) = state else { return Ok(true) };
            let mut paths = vec![(Vec::new(), start)];
            while let Some((parts, state)) = paths.pop() {
                spelled += parts.len();
                budget.check_size("control letters", edges.len() + paths.len())?;
                input
                    .check_letters(self.letters.bytes() + spelled * size_of::<Symbol>(), budget)?;
                if parts.len() == self.width {
                    edges.push((self.letter(STEP, &parts, input), Some(state)));
                    continue;
                }
                if words.is_accepting(state) && self.has_final(&parts) {
                    edges.push((self.letter(FINAL, &parts, input), None));
                }
                let longer =
                    |&(letter, to): &(Symbol, State)| ([&parts[..], &[letter]].concat(), to);
                paths.extend(words.edges_from(state).iter().rev().map(longer));
            }
            Ok(self.block.omits_empty_final && words.is_accepting(start))
        })?;
        Ok(Some(dfa.minimize()))
    }

    fn parts(&self, letter: Symbol) -> Vec<Symbol> {
        self.letters.get(letter).1.to_vec()
    }

    fn respell(&self, letter: Symbol, texts: &[String]) -> String {
        let (sort, parts) = self.letters.get(letter);
        self.block.write(sort, parts, |part| &texts[part as usize])
    }
}

/// Unblocks the valid encodings. The state says whether the final letter has come.
impl Transducer for Blocker {
    type State = bool;

    fn start(&self) -> bool {
        false
    }

    fn step(&self, &ended: &bool, letter: Symbol, moves: &mut Vec<Move<bool>>) {
        let (sort, parts) = self.letters.get(letter);
        if !ended {
            moves.push((sort == FINAL, parts.iter().map(|&part| (0, part)).collect()));
        }
    }

    fn finish(&self, &ended: &bool) -> Option<Output> {
        (ended || self.block.omits_empty_final).then(Vec::new)
    }
}
