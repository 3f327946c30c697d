//! A word a line, with labels in a file of their own if there are any.

use std::path::Path;

use gi_core::{Written, plural};

use super::row::Sink;
use super::{Row, fields, spelled_out};
use crate::text::{Text, for_each_line, trim};
use crate::{Error, Result};

pub fn read(text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
    text.for_each_chunk(|chunk, first| {
        let is_settled = sink.watch.ignores_solid_words() && is_solid_ascii(chunk);
        for_each_line(chunk, first, |word, line| {
            if is_settled && !word.is_empty() {
                return (sink.visit)(Row::new(Written::Text(word), line));
            }
            match trim(word) {
                "" => sink.blank(line, false),
                word => add(word, Some(true), line, sink),
            }
        })
    })
}

#[inline]
fn add(word: &str, label: Option<bool>, line: u64, sink: &mut Sink<'_>) -> Result<()> {
    let symbols = spelled_out::read(word);
    let word = symbols.as_deref().map_or(Written::Text(word), Written::Symbols);
    sink.row(Row { label, ..Row::new(word, line) })
}

/// Whether no line of `chunk` can need trimming, hold a blank, be `ε` or list its symbols.
fn is_solid_ascii(chunk: &str) -> bool {
    let is_solid = |byte: u8| (byte as i8 > b' ' as i8) & (byte != b'{') | (byte == b'\n');
    // No early exit, so that this is one vectorised pass.
    chunk.bytes().fold(true, |solid, byte| solid & is_solid(byte))
}

/// The label of each line of another file.
pub struct Labels {
    name: String,
    labels: Vec<Option<bool>>,
}

impl Labels {
    pub fn open(path: &Path) -> Result<Self> {
        let mut text = Text::open(path)?;
        let (name, mut labels) = (text.name.clone(), Vec::new());
        text.for_each_line(|label, line| {
            let next = labels.len() as u64 + 1;
            if !trim(label).is_empty() {
                // A blank line is a missing label only once another label follows it.
                let label = fields::label(if line == next { trim(label) } else { "" });
                labels.push(label.map_err(|cause| Error::at(&name, next, cause))?);
            }
            Ok(())
        })?;
        Ok(Self { name, labels })
    }

    pub fn read(&self, text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
        let supply = format!("{} has {}", self.name, plural(self.labels.len(), "label"));
        let mut labels = self.labels.iter();
        text.for_each_line(|word, line| match (trim(word), labels.next()) {
            (word, Some(&label)) => add(word, label, line, sink),
            ("", None) => sink.blank(line, true),
            (_, None) => Err(sink.error(line, format!("this word has no label: {supply}"))),
        })?;
        let lines = self.labels.len() - labels.len();
        if lines < self.labels.len() {
            let cause = format!("the file ends after {}, but {supply}", plural(lines, "line"));
            return Err(sink.error(lines as u64 + 1, cause));
        }
        Ok(())
    }
}
