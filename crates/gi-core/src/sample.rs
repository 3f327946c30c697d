//! Example words, held in flat arrays.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{Alphabet, Lexer, Spelling, Symbol, Written};

/// A pair of brackets around the symbols `start..end` of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The first position inside.
    pub start: u32,
    /// The first position after.
    pub end: u32,
}

/// One word with what is known of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Example<'a, Word = &'a [Symbol]> {
    /// The word.
    pub word: Word,
    /// Whether it is in the language.
    pub positive: bool,
    /// How often it was seen.
    pub count: u64,
    /// The inner nodes of its skeleton, in the order in which they open; none for a plain word.
    pub brackets: &'a [Span],
}

impl<'a, Word> Example<'a, Word> {
    /// A plain word, seen once.
    pub fn new(word: Word, positive: bool) -> Self {
        Self { word, positive, count: 1, brackets: &[] }
    }

    /// The same facts about another form of the word.
    pub fn with_word<Other>(&self, word: Other) -> Example<'a, Other> {
        Example { word, positive: self.positive, count: self.count, brackets: self.brackets }
    }
}

#[derive(Debug, Clone, Copy)]
struct Row {
    end: usize,
    count: u64,
    positive: bool,
}

/// Examples over one alphabet, in the order in which they came. A word may come many times.
#[derive(Debug, Clone)]
pub struct Sample {
    lexer: Lexer,
    symbols: Vec<Symbol>,
    rows: Vec<Row>,
    brackets: Vec<Span>,
    /// Where each row's brackets end, as far as the last row that has any.
    bracket_ends: Vec<usize>,
    scratch: Vec<Symbol>,
}

impl Sample {
    /// An empty sample, to be filled with [`add`](Self::add).
    pub fn new(spelling: Spelling) -> Self {
        Self {
            lexer: Lexer::new(spelling),
            symbols: Vec::new(),
            rows: Vec::new(),
            brackets: Vec::new(),
            bracket_ends: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// An empty sample over `alphabet`, to be filled with [`push`](Self::push).
    pub fn over(spelling: Spelling, alphabet: Alphabet) -> Self {
        Self::new(spelling).with_alphabet(alphabet)
    }

    /// Positive words whose symbols are characters.
    pub fn positive<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        Self::labelled(words.into_iter().map(|word| (word, true)))
    }

    /// Words whose symbols are characters, each with whether it is in the language.
    pub fn labelled<S: AsRef<str>>(words: impl IntoIterator<Item = (S, bool)>) -> Self {
        let mut sample = Self::new(Spelling::default());
        for (word, positive) in words {
            sample.add(Example::new(Written::Text(word.as_ref()), positive));
        }
        sample
    }

    /// Adds a written word.
    pub fn add(&mut self, example: Example<'_, Written<'_>>) {
        let mut word = std::mem::take(&mut self.scratch);
        self.lexer.read(example.word, &mut word);
        self.push(example.with_word(&word[..]));
        self.scratch = word;
    }

    /// Adds a word over the sample's alphabet.
    pub fn push(&mut self, example: Example<'_>) {
        self.symbols.extend_from_slice(example.word);
        if !example.brackets.is_empty() {
            self.bracket_ends.resize(self.rows.len(), self.brackets.len());
            self.brackets.extend_from_slice(example.brackets);
            self.bracket_ends.push(self.brackets.len());
        }
        let Example { count, positive, .. } = example;
        self.rows.push(Row { end: self.symbols.len(), count, positive });
    }

    /// The texts of the symbols.
    pub fn alphabet(&self) -> &Alphabet {
        self.lexer.alphabet()
    }

    /// How the words were written.
    pub fn spelling(&self) -> Spelling {
        self.lexer.spelling()
    }

    /// `word` as it was written; `ε` for the empty word.
    pub fn write(&self, word: &[Symbol]) -> String {
        self.lexer.write(word)
    }

    /// The number of examples.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no examples.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The length of all words together.
    pub fn total_length(&self) -> usize {
        self.symbols.len()
    }

    /// The example at `index`.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn get(&self, index: usize) -> Example<'_> {
        let Row { end, count, positive } = self.rows[index];
        let before = index.checked_sub(1);
        let word = &self.symbols[before.map_or(0, |row| self.rows[row].end)..end];
        let brackets = self.bracket_ends.get(index).map_or(&[][..], |&end| {
            &self.brackets[before.map_or(0, |row| self.bracket_ends[row])..end]
        });
        Example { word, positive, count, brackets }
    }

    /// Every example.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Example<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The positive examples.
    pub fn positives(&self) -> impl Iterator<Item = Example<'_>> + Clone {
        self.iter().filter(|example| example.positive)
    }

    /// The negative examples.
    pub fn negatives(&self) -> impl Iterator<Item = Example<'_>> + Clone {
        self.iter().filter(|example| !example.positive)
    }

    /// A sample of `examples`, over the alphabet of this one.
    pub fn with_examples<'a>(&self, examples: impl IntoIterator<Item = Example<'a>>) -> Self {
        let mut sample = Self::over(self.spelling(), self.alphabet().clone());
        examples.into_iter().for_each(|example| sample.push(example));
        sample
    }

    /// Each distinct example once, with the sum of its counts, shortest first and then by symbols.
    /// A learner that starts from this cannot depend on the order of the examples.
    pub fn distinct(&self) -> Self {
        fn key<'a>(example: &Example<'a>) -> impl Ord + use<'a> {
            (example.word.len(), example.word, example.brackets, example.positive)
        }
        let mut examples: Vec<_> = self.iter().collect();
        examples.sort_unstable_by(|a, b| key(a).cmp(&key(b)));
        examples.dedup_by(|repeat, first| {
            let same = key(repeat) == key(first);
            first.count = first.count.saturating_add(if same { repeat.count } else { 0 });
            same
        });
        self.with_examples(examples)
    }

    /// For each word that is labelled both ways: its first index, and the first with the other
    /// label. In the order in which the contradictions come up.
    pub fn conflicts(&self) -> Vec<[usize; 2]> {
        if self.negatives().next().is_none() {
            return Vec::new();
        }
        // Sorting by hash brings equal words together without a cache miss for each row.
        let word = |index: usize| self.get(index).word;
        let mut rows: Vec<_> =
            (0..self.len()).map(|index| (FxBuildHasher.hash_one(word(index)), index)).collect();
        rows.sort_unstable_by_key(|row| row.0);
        let mut conflicts = Vec::new();
        for run in rows.chunk_by_mut(|a, b| a.0 == b.0) {
            let differs = |a: usize, b: usize| self.rows[a].positive != self.rows[b].positive;
            if run[1..].iter().any(|row| differs(row.1, run[0].1)) {
                run.sort_unstable_by_key(|row| (word(row.1), row.1));
                for same in run.chunk_by(|a, b| word(a.1) == word(b.1)) {
                    let other = same.iter().find(|row| differs(row.1, same[0].1));
                    conflicts.extend(other.map(|row| [same[0].1, row.1]));
                }
            }
        }
        conflicts.sort_unstable_by_key(|conflict| conflict[1]);
        conflicts
    }

    pub(crate) fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.lexer = Lexer::new(self.spelling());
        *self.lexer.alphabet_mut() = alphabet;
        self
    }

    /// The same examples with the symbols numbered in the order of their texts.
    pub fn sorted_alphabet(mut self) -> Self {
        if self.alphabet().texts().is_sorted() {
            return self;
        }
        let (sorted, new) = self.alphabet().sorting();
        self.symbols.iter_mut().for_each(|symbol| *symbol = new[*symbol as usize]);
        self.with_alphabet(sorted)
    }
}
