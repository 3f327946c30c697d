//! The files of the Abbadingo, PAutomaC and STAMINA competitions.

use gi_core::{Written, plural};

use super::fields::most;
use super::row::Sink;
use super::symbols::has_blank;
use super::{Format, Row};
use crate::Result;
use crate::text::{Text, quote, trim};

/// Reads an Abbadingo file, or one of PAutomaC, which is the same without `labels`.
pub fn read_counted(text: &mut Text, labels: bool, sink: &mut Sink<'_>) -> Result<()> {
    let format = if labels { Format::Abbadingo } else { Format::Pautomac };
    let (mut promised, mut found, mut last) = (None, 0, 0);
    text.for_each_line(|content, line| {
        let content = trim(content);
        if content.is_empty() {
            return Ok(());
        }
        last = line;
        let Some(promised) = promised else {
            let cause = "the first line must be the number of rows and the size of the alphabet";
            promised = Some(header(content).ok_or_else(|| damage(sink, format, line, cause))?.0);
            return Ok(());
        };
        let row = counted_row(content, labels, line);
        let row = row.map_err(|fault| damage(sink, format, line, &fault.to_string()))?;
        found += 1;
        if found > promised {
            let cause = format!("there are more rows than the {promised} that the header says");
            return Err(damage(sink, format, line, &cause));
        }
        sink.row(row)
    })?;
    match promised {
        Some(promised) if found < promised => {
            let found = plural(found, "row");
            let cause = format!("the file ends after {found}, but its header says {promised}");
            Err(damage(sink, format, last, &cause))
        }
        _ => Ok(()),
    }
}

pub fn read_stamina(text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
    // Where no word has two tokens, `+ abc` is a word like any other without blanks.
    let tokens = text.head().lines().any(|line| has_blank(first_field(trim(line)).1));
    text.for_each_line(|content, line| {
        let (mark, word) = first_field(trim(content));
        let label = match mark {
            "" => return Ok(()),
            "+" => Some(true),
            "-" => Some(false),
            "?" => None,
            _ => {
                let cause = format!("unknown label {}: a row starts with +, - or ?", quote(mark));
                return Err(damage(sink, Format::Stamina, line, &cause));
            }
        };
        let is_text = !tokens || word == gi_core::EMPTY_WORD;
        let word = if is_text { Written::Text(word) } else { Written::Tokens(word) };
        sink.row(Row { label, ..Row::new(word, line) })
    })
}

/// The formats with a header that `lines` are in, whole or damaged.
pub fn counted_formats(lines: &[&str]) -> Vec<Format> {
    let Some((first, rows)) = lines.split_first() else { return Vec::new() };
    let fitting = |labels| rows.iter().filter(|row| counted_row(row, labels, 0).is_ok()).count();
    // `1 0` and the like are words of a binary sample.
    let Some((promised, _)) = header(first).filter(|&(rows, symbols)| rows > 1 || symbols > 1)
    else {
        let is_long = |row: &&str| counted_row(row, true, 0).is_ok() && count_tokens(row) > 3;
        let lost_header = rows.len() > 2 && most(rows, is_long);
        return lost_header.then_some(Format::Abbadingo).into_iter().collect();
    };
    let (abbadingo, pautomac) = (fitting(true), fitting(false));
    let is_complete = promised == rows.len();
    let is_likely = |fitting: usize| fitting > 0 && (2 * fitting >= rows.len() || is_complete);
    let has_label = |row: &&str| !matches!(counted_row(row, true, 0), Err(Fault::Label(_)));
    let is_abbadingo = is_likely(abbadingo) || is_complete && promised > 0 && most(rows, has_label);
    let formats = [
        (is_abbadingo && abbadingo >= pautomac).then_some(Format::Abbadingo),
        (is_likely(pautomac) && pautomac >= abbadingo).then_some(Format::Pautomac),
    ];
    formats.into_iter().flatten().collect()
}

/// STAMINA if `lines` are in it, whole or damaged; plain lines too if its marks are also symbols.
pub fn stamina_formats(lines: &[&str]) -> Vec<Format> {
    let is_mark = |token: &str| matches!(token, "+" | "-" | "?");
    let is_marked = |line: &&str| is_mark(first_field(line).0);
    if !most(lines, is_marked) || lines.iter().all(|line| !has_blank(line)) {
        return Vec::new();
    }
    if !lines.iter().any(|line| line.split_ascii_whitespace().skip(1).any(is_mark)) {
        return vec![Format::Stamina];
    }
    if lines.iter().all(is_marked) { vec![Format::Stamina, Format::Lines] } else { Vec::new() }
}

#[derive(Debug, thiserror::Error)]
enum Fault<'a> {
    #[error("unknown label {}: a row starts with 1, 0 or -1", quote(.0))]
    Label(&'a str),
    #[error("the length field is missing")]
    NoLength,
    #[error("the length field {} is not a number", quote(.0))]
    Length(&'a str),
    #[error("the length field says {said}, but the row has {}", plural(*found, "symbol"))]
    Mismatch { said: usize, found: usize },
}

fn damage(sink: &Sink<'_>, format: Format, line: u64, cause: &str) -> crate::Error {
    let hint = match sink.options.format {
        None => format!(" (read as {format}; if these are plain words, pass --format lines)"),
        Some(_) => String::new(),
    };
    sink.error(line, format!("{cause}{hint}"))
}

fn header(line: &str) -> Option<(usize, usize)> {
    let (rows, symbols) = first_field(line);
    Some((rows.parse().ok()?, symbols.parse().ok()?))
}

#[inline]
fn counted_row(content: &str, labels: bool, line: u64) -> Result<Row<'_>, Fault<'_>> {
    let (label, rest) = if labels { first_field(content) } else { ("1", content) };
    let label = match *label.as_bytes() {
        [digit @ (b'0' | b'1')] => Some(digit == b'1'),
        [b'-', b'1'] => None,
        _ => return Err(Fault::Label(label)),
    };
    let (length, word) = first_field(rest);
    let fault = if length.is_empty() { Fault::NoLength } else { Fault::Length(length) };
    let (said, found) = (length.parse().map_err(|_| fault)?, count_tokens(word));
    if said != found {
        return Err(Fault::Mismatch { said, found });
    }
    Ok(Row { label, ..Row::new(Written::Tokens(word), line) })
}

/// The first token of trimmed `text`, and the rest.
#[inline]
fn first_field(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
    (&text[..end], text[end..].trim_ascii_start())
}

/// The number of tokens in `text`, as the lexer will cut it.
#[inline]
fn count_tokens(text: &str) -> usize {
    const ODD_BYTES: u64 = 0xff00_ff00_ff00_ff00;
    const SPACES: u64 = 0x2020_2020_2020_2020;
    const TOP_BITS: u64 = 0x8080_8080_8080_8080;
    // Most rows are single letters with single spaces, which are told eight bytes at a time.
    let alternates = |bytes: &[u8; 8]| {
        let eight = u64::from_le_bytes(*bytes);
        let printable = !eight & eight.wrapping_add(0x5f5f_5f5f_5f5f_5f5f) & TOP_BITS;
        eight & ODD_BYTES == SPACES & ODD_BYTES && printable == TOP_BITS & !ODD_BYTES
    };
    if let [pairs @ .., b'!'..=b'~'] = text.as_bytes()
        && pairs.len() % 2 == 0
        && pairs.last_chunk().is_some_and(alternates)
        && pairs.as_chunks().0.iter().all(alternates)
    {
        return pairs.len() / 2 + 1;
    }
    match text.is_ascii() {
        true => text.split_ascii_whitespace().count(),
        false => text.split_whitespace().count(),
    }
}
