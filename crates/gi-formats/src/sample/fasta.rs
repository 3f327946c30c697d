//! FASTA: sequences over any number of lines, each under a line that starts with `>`.

use gi_core::Written;

use super::Row;
use super::fields::most;
use super::row::Sink;
use super::symbols::has_blank;
use crate::Result;
use crate::text::{Text, trim};

pub fn read(text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
    let (mut header, mut sequence) = (None, String::new());
    text.for_each_line(|content, line| {
        let content = trim(content);
        match content.bytes().next() {
            None | Some(b';') => {}
            Some(b'>') => {
                finish(header.replace(line), &sequence, sink)?;
                sequence.clear();
            }
            _ if header.is_none() => {
                return Err(sink.error(line, "a FASTA sequence needs a line with `>` above it"));
            }
            _ if has_blank(content) => sequence.extend(content.split_whitespace()),
            _ => sequence.push_str(content),
        }
        Ok(())
    })?;
    finish(header, &sequence, sink)
}

fn finish(header: Option<u64>, sequence: &str, sink: &mut Sink<'_>) -> Result<()> {
    let Some(line) = header else { return Ok(()) };
    if sequence.is_empty() && !sink.blank_is_empty() {
        let cause =
            "this FASTA record has no sequence; --blank-is-empty reads it as the empty word";
        return Err(sink.error(line, cause));
    }
    sink.row(Row::new(Written::Text(sequence), line))
}

/// Whether `lines` are FASTA, and not words that happen to start with `>`.
pub fn recognises(lines: &[&str]) -> bool {
    let is_header = |line: &str| line.starts_with('>');
    let is_sequence =
        |line: &str| line.bytes().all(|byte| byte.is_ascii_alphabetic() || b"*-.".contains(&byte));
    let mut records = lines.windows(2).filter(|pair| is_header(pair[0]));
    lines.first().is_some_and(|line| is_header(line) && line.len() > 1)
        && most(lines.iter().filter(|line| !is_header(line)), |line| is_sequence(line))
        && most(&mut records, |pair| is_sequence(pair[1]))
}
