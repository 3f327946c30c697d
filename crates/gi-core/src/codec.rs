//! Transforms at work: from written words to the letters that a learner sees, and back.

use std::borrow::Cow;

use crate::step::{Coder, Input, Step, atom, atoms, simplify};
use crate::{
    Alphabet, Budget, Dfa, EMPTY_WORD, Grammar, Lexer, Result, Spelling, Symbol, Transform, Written,
};

/// Encodes and decodes words. It makes the letters of derived alphabets as they occur.
#[derive(Clone)]
pub struct Codec {
    lexer: Lexer,
    steps: Vec<Step>,
    coders: Vec<Box<dyn Coder>>,
    /// The last word that was encoded, before each step and after the last.
    stations: Vec<Vec<Symbol>>,
}

impl Codec {
    /// A codec for `transform` that has met no symbol.
    pub fn new(transform: &dyn Transform, spelling: Spelling) -> Result<Self> {
        Self::over(transform, Lexer::new(spelling))
    }

    /// A codec for `transform` that reads with `lexer`.
    pub fn over(transform: &dyn Transform, lexer: Lexer) -> Result<Self> {
        Ok(Self::of_steps(transform.lower()?, lexer))
    }

    pub(crate) fn of_steps(steps: Vec<Step>, lexer: Lexer) -> Self {
        let steps = simplify(steps);
        let coders = steps.iter().map(Step::coder).collect();
        Self { lexer, coders, stations: vec![Vec::new(); steps.len() + 1], steps }
    }

    /// The steps, after simplification.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What reads and writes the user's words.
    pub fn lexer(&self) -> &Lexer {
        &self.lexer
    }

    /// The same, to read with.
    pub fn lexer_mut(&mut self) -> &mut Lexer {
        &mut self.lexer
    }

    /// The user's symbols.
    #[inline]
    pub fn symbols(&self) -> &Alphabet {
        self.lexer.alphabet()
    }

    /// The learner's letters.
    pub fn letters(&self) -> &Alphabet {
        self.letters_after(self.steps.len())
    }

    /// The letters after that many steps.
    pub(crate) fn letters_after(&self, steps: usize) -> &Alphabet {
        let derived = self.coders[..steps].iter().rev().find_map(|coder| coder.alphabet());
        derived.unwrap_or(self.lexer.alphabet())
    }

    /// The first `steps` steps.
    pub(crate) fn input(&mut self, steps: usize) -> Input<'_> {
        Input { lexer: &mut self.lexer, coders: &mut self.coders[..steps] }
    }

    /// The step at `index`, and all that comes before it.
    pub(crate) fn coder(&mut self, index: usize) -> (&mut dyn Coder, Input<'_>) {
        let (coders, rest) = self.coders.split_at_mut(index);
        (&mut *rest[0], Input { lexer: &mut self.lexer, coders })
    }

    /// Reads a word, to be encoded by [`encode_read`](Self::encode_read).
    #[inline]
    pub(crate) fn read(&mut self, word: Written<'_>) -> &[Symbol] {
        self.lexer.read(word, &mut self.stations[0]);
        &self.stations[0]
    }

    pub(crate) fn load(&mut self, word: &[Symbol]) {
        word.clone_into(&mut self.stations[0]);
    }

    /// The last word that was encoded, after that many steps.
    pub(crate) fn station(&self, steps: usize) -> &[Symbol] {
        &self.stations[steps]
    }

    #[inline]
    pub(crate) fn encode_read(&mut self, budget: &Budget) -> Result<&[Symbol]> {
        for index in 0..self.coders.len() {
            let (coders, rest) = self.coders.split_at_mut(index);
            let (before, after) = self.stations.split_at_mut(index + 1);
            after[0].clear();
            let mut input = Input { lexer: &mut self.lexer, coders };
            rest[0].encode(&before[index], &mut after[0], &mut input, budget)?;
        }
        Ok(&self.stations[self.coders.len()])
    }

    /// What the learner sees of a written word.
    #[inline]
    pub fn encode<'a>(
        &mut self,
        word: impl Into<Written<'a>>,
        budget: &Budget,
    ) -> Result<&[Symbol]> {
        self.read(word.into());
        self.encode_read(budget)
    }

    /// What the learner sees of a word over [`symbols`](Self::symbols).
    pub fn encode_symbols(&mut self, word: &[Symbol], budget: &Budget) -> Result<&[Symbol]> {
        self.load(word);
        self.encode_read(budget)
    }

    /// The word that `letters` encode.
    pub fn decode(&mut self, letters: &[Symbol], budget: &Budget) -> Result<Vec<Symbol>> {
        self.decode_after(self.steps.len(), letters, budget)
    }

    /// The word that is `letters` after that many steps.
    pub(crate) fn decode_after(
        &mut self,
        steps: usize,
        letters: &[Symbol],
        budget: &Budget,
    ) -> Result<Vec<Symbol>> {
        (0..steps).try_rfold(letters.to_vec(), |letters, index| {
            let (coder, mut input) = self.coder(index);
            coder.decode(&letters, &mut input, budget)
        })
    }

    /// For each letter of the last word that was encoded, the positions in it that it came from.
    pub(crate) fn origins(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut origins: Vec<Vec<usize>> = (0..self.stations[0].len()).map(|at| vec![at]).collect();
        for (coder, words) in self.coders.iter_mut().zip(self.stations.windows(2)) {
            let gather =
                |from: &Vec<usize>| from.iter().flat_map(|&at| &origins[at]).copied().collect();
            origins = coder.origins(&words[0], &words[1])?.iter().map(gather).collect();
        }
        origins.iter_mut().for_each(|positions| positions.sort_unstable());
        Ok(origins)
    }

    /// The learner's letter that is written `text`, made if it is new.
    pub fn adopt(&mut self, text: &str) -> Result<Symbol> {
        self.input(self.steps.len()).adopt(text)
    }

    /// The learner's letters apart by blanks, in quotes where they would not read back.
    pub fn write_letters(&self, letters: &[Symbol]) -> String {
        let alphabet = self.letters();
        let show = |&letter: &Symbol| match alphabet.text(letter) {
            EMPTY_WORD => Cow::Owned(format!("\"{EMPTY_WORD}\"")),
            text if text.is_empty()
                || text.starts_with('"')
                || text.contains(char::is_whitespace) =>
            {
                atom(text)
            }
            text => Cow::Borrowed(text),
        };
        let line = letters.iter().map(show).collect::<Vec<_>>().join(" ");
        if letters.is_empty() { EMPTY_WORD.to_owned() } else { line }
    }

    /// Reads what [`write_letters`](Self::write_letters) wrote.
    pub fn read_letters(&mut self, line: &str) -> Result<Vec<Symbol>> {
        let line = if line.trim() == EMPTY_WORD { "" } else { line };
        atoms(line).map(|text| self.adopt(&text)).collect()
    }

    /// Makes every letter that a word over the symbols met so far can give, within the budget.
    /// Returns the strings of letters that encode a word, if they are known to be a regular set.
    pub fn valid_encodings(&mut self, budget: &Budget) -> Result<Option<Dfa>> {
        self.input(self.steps.len()).valid_encodings(budget)
    }

    /// Carries a grammar over the learner's letters back until `until` steps are in front of it, or
    /// one blocks the way: the grammar, and the number of steps in front of it.
    pub(crate) fn carry_back(
        &mut self,
        mut grammar: Grammar,
        until: usize,
        budget: &Budget,
    ) -> Result<(Grammar, usize)> {
        let mut steps = self.steps.len();
        for index in (until..steps).rev() {
            let (coder, mut input) = self.coder(index);
            let Some(outer) = coder.carry_back(&grammar, &mut input, budget)? else { break };
            (grammar, steps) = (outer, index);
        }
        Ok((grammar, steps))
    }

    /// Extends `texts`, which has a list for each step from `first` on and one before it, by how
    /// the letters met since would be written if those before `first` were as the first list says.
    pub(crate) fn respell(&self, first: usize, texts: &mut [Vec<String>]) {
        for (index, coder) in self.coders.iter().enumerate().skip(first) {
            let (before, after) = texts.split_at_mut(index - first + 1);
            let new = self.letters_after(index + 1).symbols().skip(after[0].len());
            after[0].extend(new.map(|letter| coder.respell(letter, &before[index - first])));
        }
    }
}

impl std::fmt::Debug for Codec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Codec").field("steps", &self.steps).finish_non_exhaustive()
    }
}
