//! Symbols, and the texts that they stand for.

use std::sync::OnceLock;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_segmentation::UnicodeSegmentation;

use crate::Unit;
use crate::lookup::Lookup;

/// An index into an [`Alphabet`].
pub type Symbol = u32;

/// How the empty word is written.
pub const EMPTY_WORD: &str = "ε";

/// Distinct texts, numbered from 0 as they occur.
#[derive(Clone, Default)]
pub struct Alphabet {
    /// All texts, one after the other.
    texts: String,
    ends: Vec<usize>,
    /// Made when a text is first looked up, which most derived alphabets are spared.
    lookup: OnceLock<Lookup>,
}

impl Alphabet {
    /// The symbol of `text`, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| self.push_new(text))
    }

    /// Adds a text that it does not have.
    pub(crate) fn push_new(&mut self, text: &str) -> Symbol {
        let symbol = self.len() as Symbol;
        self.texts.push_str(text);
        self.ends.push(self.texts.len());
        if let Some(lookup) = self.lookup.get_mut() {
            lookup.insert(text, symbol);
        }
        symbol
    }

    /// The symbol of `text`, if it has one.
    #[inline]
    pub fn get(&self, text: &str) -> Option<Symbol> {
        let lookup = self.lookup.get_or_init(|| {
            let mut lookup = Lookup::with_capacity(self.len());
            self.symbols().for_each(|symbol| lookup.insert(self.text(symbol), symbol));
            lookup
        });
        lookup.find(text, |symbol| self.text(symbol))
    }

    /// The text of `symbol`; U+FFFD for a symbol of another alphabet.
    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        let Some(&end) = self.ends.get(symbol as usize) else { return "\u{fffd}" };
        &self.texts[symbol.checked_sub(1).map_or(0, |before| self.ends[before as usize])..end]
    }

    /// The number of symbols.
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory that its texts take.
    pub(crate) fn bytes(&self) -> usize {
        self.texts.len() + size_of_val(&self.ends[..])
    }

    /// Whether there are no symbols.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Every symbol.
    pub fn symbols(&self) -> std::ops::Range<Symbol> {
        0..self.len() as Symbol
    }

    /// Every text, in the order of the symbols.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.symbols().map(|symbol| self.text(symbol))
    }

    /// The same texts in sorted order, which does not depend on how they were met.
    pub fn sorted(&self) -> Self {
        if self.texts().is_sorted() { self.clone() } else { self.sorting().0 }
    }

    /// The [sorted](Self::sorted) alphabet, and what each symbol of this one is in it.
    pub(crate) fn sorting(&self) -> (Self, Vec<Symbol>) {
        // The first bytes settle most comparisons without a visit to the texts.
        let head = |text: &str| {
            let bytes = text.bytes().chain(std::iter::repeat(0));
            bytes.take(size_of::<u64>()).fold(0, |head: u64, byte| head << 8 | u64::from(byte))
        };
        let mut order: Vec<_> = self.texts().map(head).zip(self.symbols()).collect();
        order.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| self.text(a.1).cmp(self.text(b.1)))
        });
        let (mut sorted, mut new) = (Self::default(), vec![0; self.len()]);
        for (_, symbol) in order {
            new[symbol as usize] = sorted.push_new(self.text(symbol));
        }
        (sorted, new)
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
        let mut text = self.text(word[0]).to_owned();
        text.extend(word[1..].iter().flat_map(|&symbol| [separator, self.text(symbol)]));
        text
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
        (&self.ends, &self.texts) == (&other.ends, &other.texts)
    }
}

impl std::fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.texts()).finish()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Alphabet {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut alphabet = Self::default();
        for text in texts {
            alphabet.intern(text.as_ref());
        }
        alphabet
    }
}

impl From<Alphabet> for Vec<String> {
    fn from(alphabet: Alphabet) -> Self {
        alphabet.texts().map(str::to_owned).collect()
    }
}

impl Serialize for Alphabet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.texts())
    }
}

impl<'de> Deserialize<'de> for Alphabet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Texts)
    }
}

/// Reads a list of distinct texts without holding each on its own.
struct Texts;

impl<'de> Visitor<'de> for Texts {
    type Value = Alphabet;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of symbols")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Alphabet, A::Error> {
        let (mut alphabet, mut is_sorted) = (Alphabet::default(), true);
        while let Some(text) = list.next_element::<String>()? {
            is_sorted &=
                alphabet.symbols().next_back().is_none_or(|last| *alphabet.text(last) < *text);
            if !is_sorted && alphabet.get(&text).is_some() {
                return Err(A::Error::custom(format!("the symbol `{text}` is listed twice")));
            }
            alphabet.push_new(&text);
        }
        Ok(alphabet)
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
