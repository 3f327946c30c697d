//! JSON lines: a word as a string or an array, alone or in an object with its label and count.

use std::borrow::Cow;

use gi_core::Written;
use serde_json::Value;

use super::fields::{self, COUNT_NAMES, LABEL_NAMES, WORD_NAMES, is_named, most};
use super::row::Sink;
use super::{Column, Options, Row};
use crate::Result;
use crate::text::{Text, quote, trim};

/// Whether `lines` are JSON words, whole or damaged. `[]` and `[1]` could be words of brackets.
pub fn recognises(lines: &[&str]) -> bool {
    let is_json = |line: &&str| {
        line.starts_with(['"', '[', '{']) && serde_json::from_str::<Value>(line).is_ok()
    };
    let is_telling = |line: &&str| line.len() > 2 && line.contains(['"', ',']) && is_json(line);
    let is_object = |line: &&str| line.starts_with("{\"") && line.contains("\":");
    lines.iter().any(is_telling) && most(lines, |line| is_json(line) || is_object(line))
}

/// Whether any of the first rows has a label.
pub fn is_labelled(head: &str, options: &Options) -> bool {
    let mut rows = head.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    rows.any(|row| matches!(field(&row, &options.label, LABEL_NAMES), Ok(Some(_))))
}

pub fn read(text: &mut Text, labelled: bool, sink: &mut Sink<'_>) -> Result<()> {
    let mut symbols = Vec::new();
    text.for_each_line(|content, line| {
        if trim(content).is_empty() {
            return sink.blank(line, labelled);
        }
        let value = serde_json::from_str(trim(content)).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 column", " at column");
            sink.error(line, format!("this is not one JSON value: {cause}"))
        })?;
        let row = row(&value, labelled, sink.options, &mut symbols);
        sink.row(Row { line, ..row.map_err(|cause| sink.error(line, cause))? })
    })
}

fn row<'a>(
    value: &'a Value,
    labelled: bool,
    options: &Options,
    symbols: &'a mut Vec<String>,
) -> Result<Row<'a>, String> {
    let word = match field(value, &options.word, WORD_NAMES)?.unwrap_or(value) {
        Value::String(text) => Written::Text(text),
        Value::Array(items) => {
            *symbols = items.iter().map(symbol).collect::<Result<_, _>>()?;
            Written::Symbols(symbols)
        }
        Value::Object(_) => {
            let keys = WORD_NAMES.join(", ");
            return Err(format!("no key of {keys} holds a word; name the key with --word"));
        }
        other => return Err(format!("a word is a string or an array, not {other}")),
    };
    let label = match field(value, &options.label, LABEL_NAMES)? {
        Some(Value::Null) => None,
        Some(label) => fields::label(&plain(label))?,
        None if !labelled => Some(true),
        None if options.aligned => None,
        None => return Err("this row has no label, unlike others (null marks it unknown)".into()),
    };
    let count = field(value, &options.count, COUNT_NAMES)?;
    let count = count.map_or(Ok(1), |count| fields::count(&plain(count)))?;
    Ok(Row { label, count, ..Row::new(word, 0) })
}

/// The field of an object that was `picked`, or else has one of the usual `names`.
fn field<'a>(
    row: &'a Value,
    picked: &Option<Column>,
    names: &[&str],
) -> Result<Option<&'a Value>, String> {
    let Value::Object(object) = row else { return Ok(None) };
    let find = |name: &&str| object.iter().find(|(key, _)| is_named(key, &[name])).map(|it| it.1);
    match picked {
        None => Ok(names.iter().find_map(find)),
        Some(Column::Absent) => Ok(None),
        Some(Column::Name(name)) => {
            let found = object.get(name).or_else(|| find(&name.as_str()));
            found.map(Some).ok_or_else(|| format!("there is no key {}", quote(name)))
        }
        Some(Column::Number(_)) => Err("the keys of JSON are picked by name".to_owned()),
    }
}

fn symbol(item: &Value) -> Result<String, String> {
    match item {
        Value::String(text) if !text.is_empty() => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(format!("{} is no symbol: a string or a number is", quote(&item.to_string()))),
    }
}

fn plain(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), |text| trim(text).into())
}
