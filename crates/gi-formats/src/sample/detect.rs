//! Telling a file's format from its name and its first lines.

use super::{Format, Options, competition, fasta, jsonl, table};
use crate::text::trim;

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
    let by_name = match extension.as_str() {
        "csv" | "tsv" | "tab" => Some(Format::Table),
        "fa" | "fas" | "fasta" | "fna" | "faa" => Some(Format::Fasta),
        "jsonl" | "ndjson" => Some(Format::Jsonl),
        "ptb" | "mrg" | "penn" | "tree" | "trees" => Some(Format::Trees),
        other => other.parse().ok(),
    };
    if let Some(format) = by_name {
        return Ok(format);
    }
    let lines: Vec<_> = head.lines().map(trim).filter(|it| !it.is_empty()).take(LINES).collect();
    if options.wants_trees && lines.first().is_some_and(|line| line.starts_with(['(', '['])) {
        return Ok(Format::Trees);
    }
    let is_jsonl = jsonl::recognises(&lines);
    if extension == "json" && !(is_jsonl && lines.len() > 1) {
        let shape = "a sample in JSON has one word a line";
        return Err(format!("this looks like one JSON document, but {shape} (--format jsonl)"));
    }
    match by_content(head, &lines, is_jsonl, options)[..] {
        [] => Ok(Format::Lines),
        [format] => Ok(format),
        [one, other, ..] => Err(format!(
            "this could be {one} or {other}; say which with --format {one} or --format {other}"
        )),
    }
}

fn by_content(head: &str, lines: &[&str], is_jsonl: bool, options: &Options) -> Vec<Format> {
    if is_jsonl {
        return vec![Format::Jsonl];
    }
    if fasta::recognises(lines) {
        return vec![Format::Fasta];
    }
    let tests: [&dyn Fn() -> Vec<Format>; 3] =
        [&|| competition::counted_formats(lines), &|| table::formats(head, options), &|| {
            competition::stamina_formats(lines)
        }];
    tests.iter().map(|test| test()).find(|formats| !formats.is_empty()).unwrap_or_default()
}

/// What `name` ends in, in lower case, but for `.gz`.
pub fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
