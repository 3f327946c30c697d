//! Symbols, and the texts that they stand for.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Error, Unit};

/// An index into an [`Alphabet`].
pub type Symbol = u32;

/// How the empty word is written.
pub const EMPTY_WORD: &str = "ε";

/// Distinct texts, numbered from 0 as they occur.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Alphabet(IndexSet<Box<str>, FxBuildHasher>);

impl Alphabet {
    /// The symbol of `text`, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| self.0.insert_full(text.into()).0 as Symbol)
    }

    /// The symbol of `text`, if it has one.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.0.get_index_of(text).map(|index| index as Symbol)
    }

    /// The text of `symbol`; U+FFFD for a symbol of another alphabet.
    pub fn text(&self, symbol: Symbol) -> &str {
        self.0.get_index(symbol as usize).map_or("\u{fffd}", |text| text)
    }

    /// The number of symbols.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no symbols.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every symbol.
    pub fn symbols(&self) -> std::ops::Range<Symbol> {
        0..self.len() as Symbol
    }

    /// Every text, in the order of the symbols.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|text| &**text)
    }

    /// The same texts in sorted order, which does not depend on how they were met.
    pub fn sorted(&self) -> Self {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        Self(sorted)
    }

    /// For each symbol, the one with the same text in `other`, which is added if it is new.
    pub fn translate_into(&self, other: &mut Self) -> Vec<Symbol> {
        self.texts().map(|text| other.intern(text)).collect()
    }

    /// `Chars` if every symbol is one character, so that words need nothing between symbols.
    pub fn unit(&self) -> Unit {
        // A lone combining mark would fuse with the symbol before it.
        let stands_alone = |text: &str| format!("a{text}{text}").graphemes(true).count() == 3;
        let is_char =
            |text: &str| text.len() == 1 || text.graphemes(true).count() == 1 && stands_alone(text);
        if self.texts().all(is_char) { Unit::Chars } else { Unit::Tokens }
    }

    /// Whether blanks mean nothing in its words: every symbol is one character, and none is a blank.
    pub fn is_compact(&self) -> bool {
        self.unit() == Unit::Chars && !self.texts().any(|text| text.contains(char::is_whitespace))
    }

    /// The texts of `word` with `separator` between them; `ε` for the empty word.
    pub fn join(&self, word: &[Symbol], separator: &str) -> String {
        if word.is_empty() {
            return EMPTY_WORD.to_owned();
        }
        word.iter().map(|&symbol| self.text(symbol)).collect::<Vec<_>>().join(separator)
    }

    /// `word` for a message: in backquotes, and cut short if it is long.
    pub fn quote(&self, word: &[Symbol]) -> String {
        const SHOWN: usize = 80;
        let head = &word[..word.len().min(SHOWN)];
        let tight = head.iter().all(|&symbol| self.text(symbol).graphemes(true).count() == 1);
        let text = self.join(head, if tight { "" } else { " " });
        match word.len() {
            length if length > SHOWN => format!("`{text}…` ({length} symbols)"),
            _ => format!("`{text}`"),
        }
    }
}

impl PartialEq for Alphabet {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl<S: AsRef<str>> FromIterator<S> for Alphabet {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        Self(texts.into_iter().map(|text| text.as_ref().into()).collect())
    }
}

impl TryFrom<Vec<String>> for Alphabet {
    type Error = Error;

    fn try_from(texts: Vec<String>) -> Result<Self, Error> {
        let alphabet: Self = texts.iter().collect();
        if alphabet.len() < texts.len() {
            return Err(Error::malformed("alphabet", "a symbol is listed twice"));
        }
        Ok(alphabet)
    }
}

impl From<Alphabet> for Vec<String> {
    fn from(alphabet: Alphabet) -> Self {
        alphabet.0.into_iter().map(String::from).collect()
    }
}

/// An automaton, a grammar or a hypothesis together with the texts of its symbols.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelled<T> {
    /// The texts of the symbols in `value`.
    pub alphabet: Alphabet,
    /// The thing that is spelled.
    pub value: T,
}
