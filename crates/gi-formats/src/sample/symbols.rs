//! Whether the symbols of a file are characters or tokens.

use gi_core::{Alphabet, Unit, Written};
use unicode_segmentation::UnicodeSegmentation;

use super::Row;
use crate::text::quote;

/// The survey of a very long word stops here.
const TOKENS_A_WORD: usize = 1 << 16;
const SAY_WHICH: &str = "say what a symbol is with --symbols chars or --symbols tokens";

/// What the first words of a file show.
#[derive(Debug, Default)]
pub struct Survey {
    /// The tokens of the words that have several.
    tokens: Alphabet,
    spaced: usize,
    first_spaced: Option<(u64, String)>,
    /// The words of several characters and no blank, with their lines.
    solid: Vec<(u64, String)>,
}

impl Survey {
    pub fn add(&mut self, row: Row<'_>) {
        match row.word {
            Written::Text(text) | Written::Tokens(text) if has_blank(text) => {
                self.add_spaced(row, text.split_whitespace())
            }
            Written::Symbols(symbols) if symbols.iter().any(|symbol| is_long(symbol)) => {
                self.add_spaced(row, symbols.iter().map(String::as_str))
            }
            Written::Text(text) if is_long(text) => self.solid.push((row.line, text.to_owned())),
            _ => {}
        }
    }

    fn add_spaced<'a>(&mut self, row: Row<'_>, tokens: impl Iterator<Item = &'a str>) {
        self.spaced += 1;
        self.first_spaced.get_or_insert_with(|| (row.line, quote(&row.text())));
        tokens.take(TOKENS_A_WORD).for_each(|token| _ = self.tokens.intern(token));
    }

    pub fn has_token(&self, text: &str) -> bool {
        self.tokens.get(text).is_some()
    }

    /// The words that speak for characters, unless they are single tokens.
    pub fn solid(&self) -> impl Iterator<Item = &(u64, String)> {
        self.solid.iter().filter(|(_, word)| !self.has_token(word))
    }

    /// The unit, or the line and the cause of the doubt.
    pub fn unit(&self) -> Result<Unit, (u64, String)> {
        let Some((line, spaced)) = &self.first_spaced else { return Ok(Unit::Chars) };
        match self.solid().next() {
            Some((other, solid)) if self.solid().count() >= self.spaced => {
                let solid = quote(solid);
                let cause = format!("{spaced} has blanks, but {solid} (line {other}) has none");
                Err((*line, format!("{cause}; {SAY_WHICH}")))
            }
            _ => Ok(Unit::Tokens),
        }
    }
}

/// Holds the whole of a file to the unit that its first words showed.
pub enum Watch<'a> {
    /// The unit was given.
    Off,
    Chars,
    Tokens {
        survey: &'a Survey,
        spaced: usize,
        solid: usize,
        last_solid: u64,
    },
}

impl<'a> Watch<'a> {
    pub fn new(unit: Unit, survey: &'a Survey) -> Self {
        match unit {
            Unit::Chars => Self::Chars,
            Unit::Tokens => Self::Tokens { survey, spaced: 0, solid: 0, last_solid: 0 },
        }
    }

    /// Whether words without blanks need not be shown.
    pub fn ignores_solid_words(&self) -> bool {
        !matches!(self, Self::Tokens { .. })
    }

    #[inline]
    pub fn see(&mut self, word: &str, line: u64) -> Result<(), String> {
        match self {
            Self::Chars if has_blank(word) => {
                let word = quote(word);
                return Err(format!("{word} has blanks, unlike the words before it; {SAY_WHICH}"));
            }
            Self::Tokens { spaced, .. } if has_blank(word) => *spaced += 1,
            Self::Tokens { survey, solid, last_solid, .. }
                if is_long(word) && !survey.has_token(word) =>
            {
                (*solid, *last_solid) = (*solid + 1, line)
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), (u64, String)> {
        match *self {
            Self::Tokens { spaced, solid, last_solid, .. } if spaced > 0 && solid >= spaced => {
                let cause = "the first words have blanks, but most have none, like this one";
                Err((last_solid, format!("{cause}; {SAY_WHICH}")))
            }
            _ => Ok(()),
        }
    }
}

/// Why two files cannot be one sample.
pub fn disagreement(word: &str, other_file: &str) -> String {
    let word = quote(word);
    format!("{word} has no blanks, but the symbols of {other_file} are tokens; {SAY_WHICH}")
}

#[inline]
pub fn has_blank(text: &str) -> bool {
    // No early exit, so that the common case is one vectorised pass.
    let plain = text.bytes().fold(true, |plain, byte| plain & (byte as i8 > b' ' as i8));
    !plain && text.contains(char::is_whitespace)
}

/// Whether `text` is more than one character.
pub fn is_long(text: &str) -> bool {
    text.len() > 1 && (text.is_ascii() || text.graphemes(true).nth(1).is_some())
}
