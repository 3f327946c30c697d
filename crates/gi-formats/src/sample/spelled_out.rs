//! Words that a plain line cannot hold, such as the one symbol `ε` or a word that ends in a blank.
//! Their line lists the symbols: `{"symbols":["a"," "]}`.

use gi_core::{EMPTY_WORD, Lexer, Model, Symbol};

use crate::text::trim;

const OPENING: &str = "{\"symbols\":";

/// The symbols of `line`, if it lists them.
#[inline]
pub(super) fn read(line: &str) -> Option<Vec<String>> {
    let list = line.strip_prefix(OPENING)?.strip_suffix('}')?;
    let symbols: Vec<String> = serde_json::from_str(list).ok()?;
    symbols.iter().all(|symbol| !symbol.is_empty()).then_some(symbols)
}

pub(super) fn write(symbols: &[impl serde::Serialize]) -> String {
    format!("{OPENING}{}}}", serde_json::json!(symbols))
}

/// Whether the `text` of a word that is not empty reaches the lexer as it is, as one line.
pub(super) fn is_plain(text: &str) -> bool {
    text != EMPTY_WORD
        && trim(text) == text
        && !text.contains(char::is_control)
        && !text.starts_with(OPENING)
}

/// The line of a word that belongs to no model, with `separator` between its `symbols`.
pub fn joined_line(symbols: &[&str], separator: &str) -> String {
    match symbols.join(separator) {
        _ if symbols.is_empty() => EMPTY_WORD.to_owned(),
        text if is_plain(&text) => text,
        _ => write(symbols),
    }
}

/// Writes the words of a model as lines that it reads back.
#[derive(Debug, Clone)]
pub struct LineWriter {
    lexer: Lexer,
    read_back: Vec<Symbol>,
}

impl LineWriter {
    /// A writer of words over the symbols of `model`.
    pub fn new(model: &Model) -> Self {
        Self { lexer: model.codec().lexer().clone(), read_back: Vec::new() }
    }

    /// The line of `word`, without its end. Where plain text would be read as another word, it
    /// lists the symbols, as in `{"symbols":["a"," "]}`.
    pub fn line(&mut self, word: &[Symbol]) -> String {
        let text = self.lexer.write(word);
        self.lexer.read(text.as_str().into(), &mut self.read_back);
        if word.is_empty() || is_plain(&text) && self.read_back == word {
            return text;
        }
        write(&word.iter().map(|&symbol| self.lexer.alphabet().text(symbol)).collect::<Vec<_>>())
    }
}
