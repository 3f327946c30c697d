//! Splitting: a word is cut at markers, and its pieces are read in step.
//!
//! The first letter, such as `[+=]`, records the markers met. Each later one, such as `(1,,0)`,
//! holds a letter of each piece, or nothing for a piece that has ended.

use super::coder::{not_a_letter, undecodable};
use super::compound::{self, Compounds, Sort};
use super::{Coder, Destination, Direction, Input};
use crate::class::Bounds;
use crate::grammar::{Move, Output, Transducer};
use crate::{Alphabet, Budget, Dfa, Error, Grammar, Result, Symbol};

const MARKERS: Sort = Sort::Square;
const COLUMN: Sort = Sort::Round;

/// In a column each part is a letter plus 1, so that 0 can be the padding.
const PADDING: Symbol = 0;

/// Where to cut a word, and how to read its pieces.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    markers: Vec<String>,
    directions: Vec<Direction>,
}

impl Split {
    /// The most pieces that a word may have.
    pub const MAX_PIECES: usize = 32;

    /// Cuts at `markers`, into at most as many pieces as there are `directions`.
    pub fn new(markers: Vec<String>, directions: Vec<Direction>) -> Result<Self> {
        if markers.is_empty() {
            return Err(Error::parameter("split", "name a marker to cut at, as in split(\"#\")"));
        }
        if !(2..=Self::MAX_PIECES).contains(&directions.len()) {
            let reason = format!("there must be 2 to {} pieces", Self::MAX_PIECES);
            return Err(Error::parameter("split", reason));
        }
        Ok(Self { markers, directions })
    }

    /// The symbols that it cuts at.
    pub fn markers(&self) -> &[String] {
        &self.markers
    }

    /// The most pieces that a word may have here.
    pub fn pieces(&self) -> usize {
        self.directions.len()
    }

    pub(super) fn class_rule(&self, inner: Bounds) -> (Bounds, String) {
        let (within, rule) = Direction::class_rule(&self.directions, true, inner.within);
        (inner.part_of(within), format!("each piece is a track: {rule}"))
    }
}

#[derive(Clone)]
pub(super) struct Splitter {
    split: Split,
    /// For each input letter met, whether it is a marker.
    is_marker: Vec<bool>,
    letters: Compounds,
    parts: Vec<Symbol>,
    pieces: Vec<std::ops::Range<usize>>,
}

impl Splitter {
    pub fn new(split: Split) -> Self {
        let letters = Compounds::default();
        Self { split, is_marker: Vec::new(), letters, parts: Vec::new(), pieces: Vec::new() }
    }

    fn meet_letters(&mut self, input: &Input) {
        let alphabet = input.alphabet();
        if self.is_marker.len() < alphabet.len() {
            let markers: Vec<_> =
                self.split.markers.iter().map(|text| input.normalize(text)).collect();
            let new = alphabet.symbols().skip(self.is_marker.len());
            self.is_marker
                .extend(new.map(|new| markers.iter().any(|text| text == alphabet.text(new))));
        }
    }

    #[inline]
    fn letter(&mut self, sort: Sort, input: &Input) -> Symbol {
        let parts = &self.parts;
        self.letters.intern(sort, parts, || write(sort, parts, |part| input.alphabet().text(part)))
    }

    /// Finds the pieces of `word`, and leaves its markers in `parts`.
    fn cut(&mut self, word: &[Symbol]) {
        self.pieces.clear();
        self.parts.clear();
        let mut start = 0;
        for piece in word.split(|&symbol| self.is_marker[symbol as usize]) {
            self.pieces.push(start..start + piece.len());
            self.parts.extend(word.get(start + piece.len()));
            start += piece.len() + 1;
        }
    }

    /// The length of the longest piece.
    fn columns(&self) -> usize {
        self.pieces.iter().map(ExactSizeIterator::len).max().unwrap_or(0)
    }

    /// Takes the next position of each piece.
    fn next_positions<'a>(
        pieces: &'a mut [std::ops::Range<usize>],
        directions: &'a [Direction],
    ) -> impl Iterator<Item = Option<usize>> {
        pieces.iter_mut().zip(directions).map(|(piece, direction)| match direction {
            Direction::Left => piece.next(),
            Direction::Right => piece.next_back(),
        })
    }

    /// The markers that go on a track before its letters (`early`), or after them.
    fn marker_output(&self, markers: &[Symbol], early: bool) -> Output {
        let place = |(index, &marker): (usize, &Symbol)| {
            let (track, is_early) = match self.split.directions[index..=index + 1] {
                [_, Direction::Left] => (index + 1, true),
                [before, _] => (index, before == Direction::Right),
                _ => return None,
            };
            (is_early == early).then_some((track, marker))
        };
        markers.iter().enumerate().filter_map(place).collect()
    }

    /// Makes every letter of that sort whose parts are among `choices`, `length` at a time.
    fn make_all(
        &mut self,
        sort: Sort,
        choices: &[Symbol],
        length: usize,
        input: &Input,
        budget: &Budget,
    ) -> Result<()> {
        let count = choices.len().saturating_pow(length as u32);
        budget.check_size("control letters", count)?;
        for index in 0..count {
            let digit = |place| choices[index / choices.len().pow(place) % choices.len()];
            self.parts = (0..length as u32).rev().map(digit).collect();
            if sort == MARKERS || self.parts.iter().any(|&part| part != PADDING) {
                self.letter(sort, input);
                input.check_letters(self.letters.bytes(), budget)?;
            }
        }
        Ok(())
    }
}

fn write<'a>(sort: Sort, parts: &[Symbol], text: impl Fn(Symbol) -> &'a str) -> String {
    if sort == MARKERS {
        return compound::write(sort, [parts.iter().map(|&marker| text(marker))]);
    }
    compound::write(sort, parts.iter().map(|part| part.checked_sub(1).map(&text)))
}

impl Coder for Splitter {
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
        self.meet_letters(input);
        self.cut(word);
        let (pieces, allowed) = (self.pieces.len(), self.split.directions.len());
        if pieces > allowed {
            let reason = format!("it has {pieces} pieces, and split allows pieces={allowed}");
            return Err(Error::Encode { word: input.alphabet().quote(word), reason });
        }
        letters.push(self.letter(MARKERS, input));
        for _ in 0..self.columns() {
            let positions = Self::next_positions(&mut self.pieces, &self.split.directions);
            self.parts.clear();
            self.parts.extend(positions.map(|at| at.map_or(PADDING, |at| word[at] + 1)));
            letters.push(self.letter(COLUMN, input));
        }
        Ok(())
    }

    fn decode(&mut self, letters: &[Symbol], _: &mut Input, _: &Budget) -> Result<Vec<Symbol>> {
        let reason = "the markers must come first, then a letter of each piece until it ends";
        let word = self.run(letters, &self.split.directions);
        word.ok_or_else(|| undecodable(&self.letters.alphabet, letters, reason))
    }

    fn adopt(&mut self, text: &str, input: &mut Input) -> Result<Symbol> {
        let malformed = || not_a_letter(text, "(a,b), the first one like [#]");
        let (sort, groups) = compound::read(text).ok_or_else(malformed)?;
        let mut symbols = Vec::new();
        self.parts.clear();
        for group in &groups {
            let known = symbols.len();
            for part in group {
                symbols.push(input.adopt(part)?);
            }
            match (sort, &symbols[known..]) {
                (MARKERS, markers) if groups.len() == 1 => self.parts.extend(markers),
                (COLUMN, []) => self.parts.push(PADDING),
                (COLUMN, [symbol]) => self.parts.push(symbol + 1),
                _ => return Err(malformed()),
            }
        }
        self.meet_letters(input);
        let is_markers = sort == MARKERS;
        let sound = symbols.iter().all(|&symbol| self.is_marker[symbol as usize] == is_markers)
            && (is_markers || !symbols.is_empty())
            && self.parts.len() + usize::from(is_markers) <= self.split.directions.len();
        if sound { Ok(self.letter(sort, input)) } else { Err(malformed()) }
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        // The markers are in the first letter.
        let mut destinations = vec![Some(0); word.len()];
        self.cut(word);
        for column in 1..=self.columns() as u32 {
            let positions = Self::next_positions(&mut self.pieces, &self.split.directions);
            positions.flatten().for_each(|at| destinations[at] = Some(column));
        }
        Ok(destinations)
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        _: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>> {
        grammar.deal(self, &self.split.directions, budget).map(Some)
    }

    fn push_forward(
        &mut self,
        words: &Dfa,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Dfa>> {
        self.meet_letters(input);
        let (markers, others): (Vec<_>, Vec<_>) =
            input.alphabet().symbols().partition(|&symbol| self.is_marker[symbol as usize]);
        let entries: Vec<_> = others.iter().map(|symbol| symbol + 1).chain([PADDING]).collect();
        for pieces in 1..=self.split.directions.len() {
            self.make_all(MARKERS, &markers, pieces - 1, input, budget)?;
            self.make_all(COLUMN, &entries, pieces, input, budget)?;
        }
        let any_word = *words == Dfa::universal(input.alphabet().len());
        any_word.then(|| self.domain(self.letters.alphabet.len(), budget)).transpose()
    }

    fn parts(&self, letter: Symbol) -> Vec<Symbol> {
        match self.letters.get(letter) {
            (MARKERS, markers) => markers.to_vec(),
            (COLUMN, parts) => parts.iter().filter_map(|part| part.checked_sub(1)).collect(),
        }
    }

    fn respell(&self, letter: Symbol, texts: &[String]) -> String {
        let (sort, parts) = self.letters.get(letter);
        write(sort, parts, |part| &texts[part as usize])
    }
}

/// Sends the letters of a valid encoding to their pieces. The state is the first letter, and a
/// bit for each piece that has ended.
impl Transducer for Splitter {
    type State = Option<(Symbol, u32)>;

    fn start(&self) -> Self::State {
        None
    }

    fn step(&self, state: &Self::State, letter: Symbol, moves: &mut Vec<Move<Self::State>>) {
        match (*state, self.letters.get(letter)) {
            (None, (MARKERS, markers)) => {
                moves.push((Some((letter, 0)), self.marker_output(markers, true)));
            }
            (Some((first, ended)), (COLUMN, parts)) => {
                let padded =
                    parts.iter().rfold(0, |bits, &part| bits << 1 | u32::from(part == PADDING));
                if parts.len() == self.letters.get(first).1.len() + 1 && ended & !padded == 0 {
                    let letter =
                        |(track, part): (usize, &Symbol)| Some((track, part.checked_sub(1)?));
                    let output = parts.iter().enumerate().filter_map(letter).collect();
                    moves.push((Some((first, padded)), output));
                }
            }
            _ => {}
        }
    }

    fn finish(&self, state: &Self::State) -> Option<Output> {
        state.map(|(first, _)| self.marker_output(self.letters.get(first).1, false))
    }
}
