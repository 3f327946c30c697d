//! JSON lines: a word as a string or an array, alone or in an object with its label and count.

use std::collections::BTreeMap;

use gi_core::Written;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::fields::{self, COUNT_NAMES, LABEL_NAMES, WORD_NAMES, is_named, most};
use super::row::Sink;
use super::{Column, Options, Row};
use crate::Result;
use crate::text::{Text, quote, trim};

/// Whether `lines` are JSON words, whole or damaged. `[]` and `[1]` could be words of brackets.
pub fn recognises(lines: &[&str]) -> bool {
    let is_json = |line: &&str| {
        line.starts_with(['"', '[', '{']) && serde_json::from_str::<IgnoredAny>(line).is_ok()
    };
    let is_telling = |line: &&str| line.len() > 2 && line.contains(['"', ',']) && is_json(line);
    let is_object = |line: &&str| line.starts_with("{\"") && line.contains("\":");
    lines.iter().any(is_telling) && most(lines, |line| is_json(line) || is_object(line))
}

/// Whether any of the first rows has a label.
pub fn is_labelled(head: &str, options: &Options) -> bool {
    let mut rows = head.lines().filter_map(|line| Line::parse(trim(line)).ok());
    rows.any(|row| matches!(row.field(&options.label, LABEL_NAMES), Ok(Some(_))))
}

pub fn read(text: &mut Text, labelled: bool, sink: &mut Sink<'_>) -> Result<()> {
    text.for_each_line(|content, line| {
        if trim(content).is_empty() {
            return sink.blank(line, labelled);
        }
        let (options, at) = (sink.options, |cause| sink.error(line, cause));
        let row = Line::parse(trim(content)).map_err(at)?;
        let word = row.word(options).map_err(at)?;
        let label = row.label(labelled, options).map_err(at)?;
        let count = row.count(options).map_err(at)?;
        let word = match &word {
            Word::Text(text) => Written::Text(text),
            Word::Symbols(symbols) => Written::Symbols(symbols),
        };
        let has_line_break = matches!(word, Written::Text(text) if text.contains('\n'));
        sink.row(Row { label, count, has_line_break, ..Row::new(word, line) })
    })
}

enum Word {
    Text(String),
    Symbols(Vec<String>),
}

/// One line. Its values stay text until they are needed, because a word may be very long.
enum Line<'a> {
    Word(&'a str),
    Object(BTreeMap<String, &'a RawValue>),
}

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        if text.starts_with('{') { parse(text).map(Self::Object) } else { Ok(Self::Word(text)) }
    }

    /// The text of the field that was `picked`, or else has one of the usual `names`.
    fn field(&self, picked: &Option<Column>, names: &[&str]) -> Result<Option<&'a str>, String> {
        let Self::Object(object) = self else { return Ok(None) };
        let find =
            |name: &str| object.iter().find(|(key, _)| is_named(key, &[name])).map(|it| it.1);
        let found = match picked {
            None => names.iter().copied().find_map(find),
            Some(Column::Absent) => None,
            Some(Column::Name(name)) => {
                let found = object.get(name).or_else(|| find(name));
                Some(found.ok_or_else(|| format!("there is no key {}", quote(name)))?)
            }
            Some(Column::Number(_)) => return Err("the keys of JSON are picked by name".to_owned()),
        };
        Ok(found.map(|value| value.get()))
    }

    fn word(&self, options: &Options) -> Result<Word, String> {
        let json = match self {
            Self::Word(json) => json,
            // `gi sample --json` writes both the word and its symbols, which are more exact.
            Self::Object(object) => match object.get("symbols").map(|value| value.get()) {
                Some(list) if options.word.is_none() && list.starts_with('[') => list,
                _ => self.field(&options.word, WORD_NAMES)?.ok_or_else(|| {
                    let keys = WORD_NAMES.join(", ");
                    format!("no key of {keys} holds a word; name the key with --word")
                })?,
            },
        };
        match json.bytes().next() {
            Some(b'"') => parse(json).map(Word::Text),
            Some(b'[') => symbols(json).map(Word::Symbols),
            _ => Err(format!("a word in JSON is a string or an array, not {}", quote(json))),
        }
    }

    fn label(&self, labelled: bool, options: &Options) -> Result<Option<bool>, String> {
        match self.field(&options.label, LABEL_NAMES)? {
            Some("null") => Ok(None),
            Some(label) => fields::label(&unquoted(label)?),
            None if !labelled => Ok(Some(true)),
            None if options.aligned => Ok(None),
            None => Err("this row has no label, unlike others (null marks it unknown)".into()),
        }
    }

    fn count(&self, options: &Options) -> Result<u64, String> {
        let count = self.field(&options.count, COUNT_NAMES)?;
        count.map_or(Ok(1), |count| fields::count(&unquoted(count)?))
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        format!("each line must be one whole word in JSON: {cause}")
    })
}

fn symbols(list: &str) -> Result<Vec<String>, String> {
    let symbol = |item: &RawValue| match item.get() {
        "\"\"" => Err("the empty string is no symbol".to_owned()),
        text if text.starts_with('"') && text.contains('\\') => parse(text),
        text if text.starts_with('"') => Ok(text[1..text.len() - 1].to_owned()),
        number if number.starts_with(|first: char| first == '-' || first.is_ascii_digit()) => {
            Ok(number.to_owned())
        }
        other => Err(format!("a symbol is a string or a number, not {}", quote(other))),
    };
    parse::<Vec<&RawValue>>(list)?.into_iter().map(symbol).collect()
}

/// What a string says, or any other value as it is written.
fn unquoted(json: &str) -> Result<String, String> {
    Ok(if json.starts_with('"') { trim(&parse::<String>(json)?).into() } else { json.into() })
}
