//! Seeded samples, written in every format and saved in every way, read back as they were.

use std::io::Write;

use gi_core::Span;
use gi_formats::Error;
use gi_formats::sample::{Column, Format, Options};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{open, show};

const LETTERS: &[&str] = &["a", "b", "Z", "ʃ", "n\u{325}", "\"", ",", ";", "#", "\\"];
const TOKENS: &[&str] = &["0", "1", "12", "get-x", "a:b", "ʃ", "(0", "<", "#", "\"q\"", "x,y"];

type Word = Vec<&'static str>;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn utf16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn save(lines: &[String], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let end = ["\n", "\r\n", "\r", " \n"].choose(rng).unwrap();
    let text = lines.join(end) + if rng.random() { end } else { "" };
    let text = text.replace("\" \n", "\"\n");
    let bytes = match rng.random_range(0..3) {
        0 => text.into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        _ => utf16(&text),
    };
    if rng.random() { gzip(&bytes) } else { bytes }
}

/// What a format can hold, and how it is written.
struct Shape {
    format: Format,
    symbols: &'static [&'static str],
    shortest: usize,
    labelled: bool,
    options: Options,
}

impl Shape {
    fn new(format: Format, symbols: &'static [&'static str], labelled: bool) -> Self {
        Self { format, symbols, shortest: 0, labelled, options: Options::default() }
    }

    fn check(&self, header: &str, write: impl Fn(usize, &Word, bool) -> String) {
        for seed in 0..40 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let mut lines: Vec<_> = header.lines().map(str::to_owned).collect();
            let mut expected = Vec::new();
            for index in 0..20 {
                let length = if index == 0 { 12 } else { rng.random_range(self.shortest..12) };
                let word: Word = (0..length).map(|_| *self.symbols.choose(rng).unwrap()).collect();
                let positive = !self.labelled || rng.random();
                lines.extend(write(index, &word, positive).lines().map(str::to_owned));
                expected.push(format!("{}{}", if positive { '+' } else { '-' }, join(&word, "·")));
            }
            let read = open("data", save(&lines, rng), &self.options)
                .and_then(|mut reader| Ok((reader.format(), show(&mut reader)?)));
            let read = read.map_err(|error| error.to_string());
            assert_eq!(read, Ok((self.format, expected.join(" "))), "seed {seed}: {lines:#?}");
        }
    }
}

fn join(word: &Word, separator: &str) -> String {
    if word.is_empty() { "ε".to_owned() } else { word.join(separator) }
}

fn cell(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[test]
fn lines_and_tables() {
    for (symbols, separator) in [(LETTERS, ""), (TOKENS, " ")] {
        Shape::new(Format::Lines, symbols, false).check("", |_, word, _| join(word, separator));
        for delimiter in [',', ';', '\t'] {
            let table = Shape::new(Format::Table, symbols, true);
            let cell = |word: &Word| cell(&word.join(separator));
            table.check("", |_, word, label| format!("{}{delimiter}{label}", cell(word)));
            table.check(&format!("Class{delimiter}n{delimiter}Word"), |index, word, label| {
                format!("{}{delimiter}{index}{delimiter}{}", u8::from(label), cell(word))
            });
        }
    }
}

#[test]
fn event_logs() {
    let options = Options { id: Some(Column::Name("case".into())), ..Options::default() };
    let shape = Shape { shortest: 1, options, ..Shape::new(Format::Table, TOKENS, true) };
    shape.check("case,label,event", |index, word, label| {
        word.iter().map(|event| format!("{index},{label},{}\n", cell(event))).collect()
    });
}

#[test]
fn competition_files() {
    for symbols in [TOKENS, &TOKENS[..2]] {
        let counted = |word: &Word| format!("{} {}", word.len(), word.join(" "));
        Shape::new(Format::Abbadingo, symbols, true)
            .check("20 11", |_, word, label| format!("{} {}", u8::from(label), counted(word)));
        Shape::new(Format::Pautomac, symbols, false).check("20 11", |_, word, _| counted(word));
        Shape::new(Format::Stamina, symbols, true).check("", |_, word, label| {
            format!("{} {}", if label { '+' } else { '-' }, word.join(" "))
        });
    }
}

#[test]
fn fasta() {
    let shape = Shape { shortest: 1, ..Shape::new(Format::Fasta, &["A", "C", "g", "-"], false) };
    shape.check("", |index, word, _| {
        word.chunks(5)
            .fold(format!(">seq{index}, a note"), |record, part| record + "\n" + &part.concat())
    });
}

#[test]
fn json_lines() {
    Shape::new(Format::Jsonl, LETTERS, false)
        .check("", |_, word, _| json!(word.concat()).to_string());
    Shape::new(Format::Jsonl, TOKENS, false).check("", |_, word, _| json!(word).to_string());
    Shape::new(Format::Jsonl, &["log in", " ", "\n", "ε"], true)
        .check("", |_, word, label| json!({"label": label, "word": word}).to_string());
}

/// Writes a random subtree after `word`, and notes its spans in the order in which they open.
fn subtree(
    penn: bool,
    depth: u32,
    word: &mut Word,
    spans: &mut Vec<Span>,
    rng: &mut ChaCha8Rng,
) -> String {
    let (index, start) = (spans.len(), word.len() as u32);
    spans.push(Span { start, end: start });
    let mut text = String::from(if penn { "(X" } else { "[" });
    for _ in 0..rng.random_range(1..4) {
        text.push(if penn && rng.random() { '\n' } else { ' ' });
        if depth > 0 && rng.random() {
            text += &subtree(penn, depth - 1, word, spans, rng);
        } else {
            let leaf = *["a", "NN", "ʃ", "-LRB-", "+"].choose(rng).unwrap();
            word.push(leaf);
            text += &if penn { format!("({leaf} w)") } else { leaf.to_owned() };
        }
    }
    spans[index].end = word.len() as u32;
    text + if penn { ")" } else { "]" }
}

#[test]
fn trees() {
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut lines, mut expected, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..5 {
            let (mut word, mut spans) = (Vec::new(), Vec::new());
            lines.push(subtree(seed % 2 == 0, 4, &mut word, &mut spans, rng));
            expected.push((word.join(" "), spans));
        }
        let mut reader = open("data.trees.gz", save(&lines, rng), &Options::default()).unwrap();
        let read = reader.for_each(|row| {
            found.push((row.text().into_owned(), row.brackets.to_vec()));
            Ok::<_, Error>(())
        });
        assert_eq!((read.is_ok(), found), (true, expected), "seed {seed}");
    }
}

#[test]
fn no_damage_makes_a_reader_panic_or_hides_its_file() {
    let pieces: Vec<_> =
        "a~é~1~0~-~+~ ~\u{a0}~\n~\n~\t~,~;~\"~[~]~(~)~>~{~word~label~2 2\n~\u{feff}"
            .split('~')
            .collect();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..2000 {
        let file: String =
            (0..rng.random_range(0..14)).map(|_| *pieces.choose(rng).unwrap()).collect();
        let format = Format::NAMES.get(rng.random_range(0..12)).map(|name| name.parse().unwrap());
        let read = open("data", &file, &Options { format, ..Options::default() });
        if let Err(error) = read.and_then(|mut reader| show(&mut reader)) {
            assert!(error.to_string().starts_with("data"), "{file:?}: {error}");
        }
    }
}
