//! From written words to symbols, and back.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Alphabet, Symbol};

/// What one symbol of a written word is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// A character with its combining marks.
    #[default]
    Chars,
    /// A run of characters between blanks.
    Tokens,
}

/// How words are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    /// What a symbol is.
    pub unit: Unit,
    /// Whether symbols are put in lower case.
    pub lowercase: bool,
}

/// A word as its source gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written<'a> {
    /// Text, to be cut into symbols as the [`Spelling`] says.
    Text(&'a str),
    /// Text that its format defines as symbols apart by blanks.
    Tokens(&'a str),
    /// Symbols that are apart already, and may hold blanks.
    Symbols(&'a [String]),
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Written<'a> {
    fn from(text: &'a S) -> Self {
        Self::Text(text.as_ref())
    }
}

/// In the byte table: this byte is not, or not yet, a symbol on its own.
const UNSEEN: Symbol = 1 << 31;

/// Cuts written words into symbols, adding new ones to its alphabet.
#[derive(Debug, Clone)]
pub struct Lexer {
    spelling: Spelling,
    /// Symbols are characters, and blanks mean nothing.
    compact: bool,
    /// The most tokens in one settled symbol, such as 2 for `add item`.
    longest_phrase: usize,
    alphabet: Alphabet,
    ascii: Box<[Symbol; 256]>,
}

impl Lexer {
    /// A lexer that has met no symbol.
    pub fn new(spelling: Spelling) -> Self {
        let ascii = Box::new([UNSEEN; 256]);
        Self { spelling, compact: false, longest_phrase: 1, alphabet: Alphabet::default(), ascii }
    }

    /// A lexer for words over a settled alphabet. If that [is compact](Alphabet::is_compact),
    /// it reads words with or without blanks, and writes them without.
    pub fn over(spelling: Spelling, alphabet: Alphabet) -> Self {
        let longest_phrase =
            alphabet.texts().map(|text| text.split(' ').count()).max().unwrap_or(1);
        Self { longest_phrase, compact: alphabet.is_compact(), alphabet, ..Self::new(spelling) }
    }

    /// How it reads.
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// The symbols that it has met.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub(crate) fn alphabet_mut(&mut self) -> &mut Alphabet {
        &mut self.alphabet
    }

    fn reads_chars(&self) -> bool {
        self.compact || self.spelling.unit == Unit::Chars
    }

    /// Replaces the content of `word` with the symbols of `written`.
    #[inline]
    pub fn read(&mut self, written: Written<'_>, word: &mut Vec<Symbol>) {
        word.clear();
        match written {
            Written::Text(text) if self.reads_chars() => self.read_chars(text, word),
            Written::Text(text) if self.longest_phrase > 1 => self.read_phrases(text, word),
            Written::Text(text) | Written::Tokens(text) => self.read_tokens(text, word),
            Written::Symbols(texts) => word.extend(texts.iter().map(|text| self.symbol(text))),
        }
    }

    /// The symbols of `written`.
    pub fn word<'a>(&mut self, written: impl Into<Written<'a>>) -> Vec<Symbol> {
        let mut word = Vec::new();
        self.read(written.into(), &mut word);
        word
    }

    /// `word` as text that reads back as `word`; `ε` for the empty word.
    pub fn write(&self, word: &[Symbol]) -> String {
        self.alphabet.join(word, if self.reads_chars() { "" } else { " " })
    }

    #[inline]
    fn read_chars(&mut self, text: &str, word: &mut Vec<Symbol>) {
        word.extend(text.bytes().map(|byte| self.ascii[usize::from(byte)]));
        if word.iter().fold(0, |all, symbol| all | symbol) & UNSEEN != 0 {
            word.clear();
            self.read_unusual_chars(text, word);
        }
    }

    fn read_unusual_chars(&mut self, text: &str, word: &mut Vec<Symbol>) {
        let skips_blanks = self.compact;
        let mut push = |character: &str| {
            if !(skips_blanks && character.chars().all(char::is_whitespace)) {
                word.push(self.symbol(character));
            }
        };
        if text.is_ascii() {
            (0..text.len()).for_each(|at| push(&text[at..=at]));
        } else {
            text.graphemes(true).for_each(push);
        }
    }

    fn read_tokens(&mut self, text: &str, word: &mut Vec<Symbol>) {
        if text.is_ascii() {
            word.extend(text.split_ascii_whitespace().map(|token| self.symbol(token)));
        } else {
            word.extend(text.split_whitespace().map(|token| self.symbol(token)));
        }
    }

    /// As tokens, but with the longest run of them that is a known symbol taken as that.
    fn read_phrases(&mut self, text: &str, word: &mut Vec<Symbol>) {
        let tokens: Vec<_> = text.split_whitespace().collect();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let is_known = |&length: &usize| {
                self.alphabet.get(&self.spelling.normalize(&rest[..length].join(" "))).is_some()
            };
            let length = (2..=self.longest_phrase.min(rest.len())).rfind(is_known).unwrap_or(1);
            word.push(self.symbol(&rest[..length].join(" ")));
            rest = &rest[length..];
        }
    }

    /// The symbol that `text` is, composed and in the case that the spelling asks for.
    #[inline]
    pub fn symbol(&mut self, text: &str) -> Symbol {
        match *text.as_bytes() {
            [byte] if self.ascii[usize::from(byte)] != UNSEEN => self.ascii[usize::from(byte)],
            _ => self.look_up(text),
        }
    }

    fn look_up(&mut self, text: &str) -> Symbol {
        let known = self.alphabet.get(text);
        let symbol = known.unwrap_or_else(|| self.alphabet.intern(&self.spelling.normalize(text)));
        if let [byte] = *text.as_bytes()
            && !(self.compact && byte.is_ascii_whitespace())
        {
            self.ascii[usize::from(byte)] = symbol;
        }
        symbol
    }
}

impl Spelling {
    /// The one form in which the symbol `text` is kept.
    pub fn normalize<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = if self.lowercase { Cow::Owned(text.to_lowercase()) } else { text.into() };
        if is_nfc(&text) { text } else { Cow::Owned(text.nfc().collect()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_with_its_marks_is_one_symbol_however_it_is_composed() {
        let mut lexer = Lexer::new(Spelling { lowercase: true, ..Spelling::default() });
        assert_eq!(lexer.word("e\u{301}n\u{325}e"), [0, 1, 2]);
        assert_eq!(lexer.word("ÉN\u{325}E"), [0, 1, 2]);
    }

    #[test]
    fn a_known_symbol_with_a_blank_reads_back() {
        let tokens = Spelling { unit: Unit::Tokens, lowercase: false };
        let mut lexer = Lexer::over(tokens, Alphabet::from_iter(["add item", "pay"]));
        assert_eq!(lexer.word(&lexer.write(&[0, 1, 0])), [0, 1, 0]);
    }

    #[test]
    fn single_characters_are_read_with_or_without_blanks() {
        let tokens = Spelling { unit: Unit::Tokens, lowercase: false };
        let mut lexer = Lexer::over(tokens, Alphabet::from_iter(["0", "1"]));
        assert_eq!(lexer.word("0101"), lexer.word("0 1 0 1"));
        assert_eq!(lexer.write(&[0, 1]), "01");
        assert_eq!(lexer.word(Written::Tokens("01 1")), [2, 1]);
    }
}
