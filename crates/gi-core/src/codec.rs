//! Transforms at work: from written words to the letters that a learner sees, and back.

use crate::step::{Coder, Destination, Input, Step, atoms, simplify, write_atom};
use crate::{
    Alphabet, Budget, Dfa, EMPTY_WORD, Grammar, Lexer, Result, Spelling, Symbol, Transform, Written,
};

/// The budget is checked each time that the steps have read this many letters.
const LETTERS_PER_CHECK: usize = 1 << 16;

/// Encodes and decodes words. It makes the letters of derived alphabets as they occur.
#[derive(Clone)]
pub struct Codec {
    lexer: Lexer,
    steps: Vec<Step>,
    coders: Vec<Box<dyn Coder>>,
    /// The word that was read last.
    word: Vec<Symbol>,
    /// What the latest step wrote, and what the one before it did.
    written: [Vec<Symbol>; 2],
    unchecked_letters: usize,
}

/// One step's part in the encoding of a word.
pub(crate) struct Passage<'a> {
    pub index: usize,
    pub coder: &'a mut dyn Coder,
    pub before: &'a [Symbol],
    pub after: &'a [Symbol],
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
        Self {
            lexer,
            coders,
            steps,
            word: Vec::new(),
            written: Default::default(),
            unchecked_letters: 0,
        }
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
        self.lexer.read(word, &mut self.word);
        &self.word
    }

    pub(crate) fn load(&mut self, word: &[Symbol]) {
        word.clone_into(&mut self.word);
    }

    /// The word that was read last.
    #[inline]
    pub(crate) fn word(&self) -> &[Symbol] {
        &self.word
    }

    /// The word that was encoded last.
    #[inline]
    pub(crate) fn encoding(&self) -> &[Symbol] {
        if self.coders.is_empty() { &self.word } else { &self.written[0] }
    }

    #[inline]
    pub(crate) fn encode_read(&mut self, budget: &Budget) -> Result<&[Symbol]> {
        self.encode_watched(budget, |_| Ok(()))
    }

    /// Encodes the word that was read last, and shows `watch` what each step does.
    #[inline]
    pub(crate) fn encode_watched(
        &mut self,
        budget: &Budget,
        mut watch: impl FnMut(Passage<'_>) -> Result<()>,
    ) -> Result<&[Symbol]> {
        let steps = self.coders.len();
        for index in 0..steps {
            let (coders, rest) = self.coders.split_at_mut(index);
            // The buffers take turns, so that the last step writes to the first.
            let [last, other] = &mut self.written;
            let (after, before) =
                if (steps - index) % 2 == 1 { (last, other) } else { (other, last) };
            let (coder, before) = (&mut *rest[0], if index == 0 { &self.word } else { &*before });
            after.clear();
            coder.encode(before, after, &mut Input { lexer: &mut self.lexer, coders }, budget)?;
            watch(Passage { index, coder, before, after })?;
            // A late step may read few letters, but each can spell much of the word.
            self.unchecked_letters += self.word.len() + 1;
            if self.unchecked_letters > LETTERS_PER_CHECK {
                self.check(budget)?;
            }
        }
        Ok(self.encoding())
    }

    #[cold]
    fn check(&mut self, budget: &Budget) -> Result<()> {
        self.unchecked_letters = 0;
        self.input(self.steps.len()).check_letters(0, budget)?;
        budget.check()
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

    /// For each position of the word that was read last, the letter of its encoding that it goes to.
    pub(crate) fn destinations(&mut self, budget: &Budget) -> Result<Vec<Destination>> {
        let mut destinations: Vec<_> = (0..self.word.len() as u32).map(Some).collect();
        self.encode_watched(budget, |Passage { coder, before, .. }| {
            let next = coder.destinations(before)?;
            destinations.iter_mut().for_each(|at| *at = at.and_then(|at| next[at as usize]));
            Ok(())
        })?;
        Ok(destinations)
    }

    /// The learner's letter that is written `text`, made if it is new.
    pub(crate) fn adopt(&mut self, text: &str) -> Result<Symbol> {
        self.input(self.steps.len()).adopt(text)
    }

    /// The learner's letters apart by blanks, in quotes where they would not read back.
    pub fn write_letters(&self, letters: &[Symbol]) -> String {
        let (alphabet, mut line) = (self.letters(), String::new());
        for (index, &letter) in letters.iter().enumerate() {
            line.extend((index > 0).then_some(' '));
            match alphabet.text(letter) {
                EMPTY_WORD => line.extend(["\"", EMPTY_WORD, "\""]),
                text if text.is_empty()
                    || text.starts_with('"')
                    || text.contains(char::is_whitespace) =>
                {
                    write_atom(text, &mut line);
                }
                text => line.push_str(text),
            }
        }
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
