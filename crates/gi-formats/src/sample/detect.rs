//! Telling a file's format from its name and its first lines.

use super::{Format, Options, competition, fasta, jsonl, spelled_out, table};
use crate::text::{extension, trim};

/// How many lines are looked at.
const LINES: usize = 500;

/// The format of the file `name` that starts with `head`, or why it cannot be told.
pub fn format(name: &str, head: &str, options: &Options) -> Result<Format, String> {
    match (options.format, &options.labels) {
        (Some(Format::Lines) | None, Some(_)) => return Ok(Format::Lines),
        (Some(other), Some(_)) => return Err(format!("--labels goes with lines, not {other}")),
        (Some(format), None) => return Ok(format),
        (None, None) => {}
    }
    let extension = extension(name);
    if let Some(format) = by_extension(&extension) {
        return Ok(format);
    }
    let lines: Vec<_> = head.lines().map(trim).filter(|it| !it.is_empty()).take(LINES).collect();
    if extension == "json" && !(lines.len() > 1 && jsonl::recognises(&lines)) {
        let shape = "a sample in JSON has one word a line";
        return Err(format!("this looks like one JSON document, but {shape} (--format jsonl)"));
    }
    let format = match by_content(head, &lines, options)[..] {
        [] => return Ok(Format::Lines),
        [format] => format,
        [one, other, ..] => {
            let fix = format!("say which with --format {one} or --format {other}");
            return Err(format!("this could be {one} or {other}; {fix}"));
        }
    };
    match lines.first().and_then(|line| symbol_as_syntax(format, line, options)) {
        Some(sign) => Err(format!(
            "this looks like {format}, but `{}` is a symbol of the model: pass --format lines or \
             --format {format}",
            sign.replace('\t', "\\t")
        )),
        None => Ok(format),
    }
}

/// A notice for a file that was taken for lines for want of anything else, if it may be more.
pub fn doubt(head: &str, options: &Options) -> Option<String> {
    match foreign_bracket(trim(head), options) {
        Some(bracket) if options.punctuation.is_some() => Some(format!(
            "`{bracket}` is no symbol of the model; if these are trees, pass --format trees"
        )),
        _ if options.aligned => None,
        _ => table::doubt(head, options),
    }
}

fn by_extension(extension: &str) -> Option<Format> {
    match extension {
        "csv" | "tsv" | "tab" => Some(Format::Table),
        "fa" | "fas" | "fna" | "faa" => Some(Format::Fasta),
        "ndjson" => Some(Format::Jsonl),
        "ptb" | "mrg" | "penn" | "tree" => Some(Format::Trees),
        other => other.parse().ok(),
    }
}

/// The formats that the first test to find any finds; none for plain lines.
fn by_content(head: &str, lines: &[&str], options: &Options) -> Vec<Format> {
    if lines.iter().any(|line| spelled_out::read(line).is_some()) {
        return Vec::new();
    }
    let is_jsonl = jsonl::recognises(lines);
    // A learner of trees can use nothing else, but a model takes JSON arrays too.
    let may_be_trees = options.wants_trees && !(is_jsonl && options.punctuation.is_some());
    if may_be_trees && foreign_bracket(trim(head), options).is_some() {
        return vec![Format::Trees];
    }
    if is_jsonl {
        return vec![Format::Jsonl];
    }
    if fasta::recognises(lines) {
        return vec![Format::Fasta];
    }
    let mut formats = competition::counted_formats(lines);
    if formats.is_empty() {
        formats = table::formats(head, options);
    }
    if formats.is_empty() {
        formats = competition::stamina_formats(lines);
    }
    formats
}

/// The bracket that `text` opens with, unless a word of the model could open with it.
fn foreign_bracket(text: &str, options: &Options) -> Option<char> {
    let bracket = text.chars().next().filter(|first| matches!(first, '(' | '['))?;
    options.signs().all(|sign| !sign.starts_with(bracket)).then_some(bracket)
}

/// A symbol of the model that is also what makes `first_line` look like `format`.
fn symbol_as_syntax<'a>(format: Format, first_line: &str, options: &'a Options) -> Option<&'a str> {
    options.signs().find(|sign| match format {
        Format::Table => matches!(*sign, "," | ";" | "|" | "\t") && first_line.contains(sign),
        Format::Fasta | Format::Stamina | Format::Jsonl => first_line.starts_with(sign),
        _ => false,
    })
}
