//! A row of a sample, and the rules that every format's rows pass through.

use std::borrow::Cow;

use gi_core::{EMPTY_WORD, Example, Span, Written, plural};

use super::symbols::Watch;
use super::{Options, spelled_out};
use crate::{Error, Result};

/// One word of a file, with what the file says of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row<'a> {
    /// The word.
    pub word: Written<'a>,
    /// Whether it is in the language: `None` where the file says that it does not know, and
    /// `Some(true)` in a file without labels.
    pub label: Option<bool>,
    /// How often it was seen.
    pub count: u64,
    /// The inner nodes of its tree, in the order in which they open.
    pub brackets: &'a [Span],
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// Whether its text has a line break, as only a JSON string can.
    pub(super) has_line_break: bool,
}

impl<'a> Row<'a> {
    /// A positive word, seen once.
    pub(super) fn new(word: Written<'a>, line: u64) -> Self {
        Self { word, label: Some(true), count: 1, brackets: &[], line, has_line_break: false }
    }

    /// The row as an example, if it has a label and a count above 0.
    #[inline]
    pub fn example(&self) -> Option<Example<'a, Written<'a>>> {
        let Self { word, count, brackets, .. } = *self;
        self.label.filter(|_| count > 0).map(|positive| Example { word, positive, count, brackets })
    }

    /// The word as it is written; `ε` for the empty word.
    pub fn text(&self) -> Cow<'a, str> {
        match self.word {
            Written::Text("") | Written::Tokens("") | Written::Symbols([]) => EMPTY_WORD.into(),
            Written::Text(text) | Written::Tokens(text) => text.into(),
            Written::Symbols(symbols) => symbols.join(" ").into(),
        }
    }

    /// As [`text`](Self::text), but always one line, and never `ε` for a word that is not empty.
    #[inline]
    pub fn one_line(&self) -> Cow<'a, str> {
        let text = self.text();
        match self.word {
            Written::Symbols(symbols @ [_, ..]) if !spelled_out::is_plain(&text) => {
                spelled_out::write(symbols).into()
            }
            Written::Text(text) if self.has_line_break => {
                serde_json::Value::from(text).to_string().into()
            }
            _ => text,
        }
    }
}

/// Lines of one kind that gave no example.
#[derive(Debug, Default)]
struct Skipped {
    count: usize,
    first: u64,
}

impl Skipped {
    fn add(&mut self, line: u64) {
        self.first = if self.count == 0 { line } else { self.first };
        self.count += 1;
    }

    fn describe(&self, noun: &str) -> Option<String> {
        let place = if self.count == 1 { "line" } else { "the first at line" };
        (self.count > 0).then(|| format!("{} ({place} {})", plural(self.count, noun), self.first))
    }
}

/// Where a format's parser puts what it finds.
pub(super) struct Sink<'a> {
    pub name: &'a str,
    pub options: &'a Options,
    pub watch: Watch<'a>,
    pub visit: &'a mut dyn FnMut(Row<'_>) -> Result<()>,
    blank: Skipped,
    unlabelled: Skipped,
    unseen: Skipped,
}

impl<'a> Sink<'a> {
    pub fn new(
        name: &'a str,
        options: &'a Options,
        watch: Watch<'a>,
        visit: &'a mut dyn FnMut(Row<'_>) -> Result<()>,
    ) -> Self {
        let (blank, unlabelled, unseen) = Default::default();
        Self { name, options, watch, visit, blank, unlabelled, unseen }
    }

    pub fn error(&self, line: u64, cause: impl Into<String>) -> Error {
        Error::at(self.name, line, cause)
    }

    #[inline]
    pub fn row(&mut self, mut row: Row<'_>) -> Result<()> {
        match row.word {
            Written::Text(EMPTY_WORD) => row.word = Written::Text(""),
            Written::Text(text) => {
                self.watch.see(text, row.line).map_err(|cause| self.error(row.line, cause))?
            }
            _ => {}
        }
        if row.label.is_none() {
            self.unlabelled.add(row.line);
        } else if row.count == 0 {
            self.unseen.add(row.line);
        }
        (self.visit)(row)
    }

    pub fn blank_is_empty(&self) -> bool {
        self.options.blank_is_empty || self.options.aligned
    }

    /// A row without a word or a label, in a file whose other rows may be `labelled`.
    pub fn blank(&mut self, line: u64, labelled: bool) -> Result<()> {
        if self.options.aligned || self.options.blank_is_empty && !labelled {
            let label = (!labelled).then_some(true);
            return self.row(Row { label, ..Row::new(Written::Text(""), line) });
        }
        self.blank.add(line);
        Ok(())
    }

    /// The notices, once all rows are in.
    pub fn finish(self, labelled: bool) -> Result<Vec<String>> {
        self.watch.finish().map_err(|(line, cause)| self.error(line, cause))?;
        if self.options.aligned {
            return Ok(Vec::new());
        }
        let hint = if labelled { "" } else { "; --blank-is-empty reads each as the empty word" };
        let notices = [
            self.blank.describe("blank line").map(|lines| format!("skipped {lines}{hint}")),
            self.unlabelled.describe("unlabelled row").map(|rows| format!("left out {rows}")),
            self.unseen.describe("row").map(|rows| format!("left out {rows} with a count of 0")),
        ];
        Ok(notices.into_iter().flatten().collect())
    }
}
