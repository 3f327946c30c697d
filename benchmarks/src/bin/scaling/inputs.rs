//! Random samples of several shapes, written in each format.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use gi_benchmarks::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The name of a file in each format that `gi` reads.
pub const FILES: [&str; 10] = [
    "lines.txt",
    "lines.txt.gz",
    "table.csv",
    "events.csv",
    "abbadingo.txt",
    "stamina.txt",
    "pautomac.txt",
    "words.fasta",
    "words.jsonl",
    "words.trees",
];

/// Random words. Half are negative: those that start with an odd symbol.
#[derive(Debug, Clone, Copy)]
pub struct Words {
    pub letters: usize,
    pub symbols: u32,
    /// The length of each; without it there are four.
    pub length: Option<usize>,
    pub seed: u64,
}

impl Words {
    /// Writes them in the format that the name of the file stands for. They are never all held,
    /// since a program that is started counts this one's memory as its own.
    pub fn write(&self, path: &Path) -> Result<()> {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let file = File::create(path)?;
        let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match name.ends_with(".gz") {
            true => Box::new(flate2::write::GzEncoder::new(file, flate2::Compression::fast())),
            false => Box::new(file),
        });
        let length = self.length.unwrap_or(self.letters / 4);
        let (count, mut random) = (self.letters / length, ChaCha8Rng::seed_from_u64(self.seed));
        match name {
            "table.csv" => writeln!(out, "word,label")?,
            "events.csv" => writeln!(out, "case,event")?,
            "abbadingo.txt" | "pautomac.txt" => writeln!(out, "{count} {}", self.symbols)?,
            _ => {}
        }
        for index in 0..count {
            let (label, sign) = [(1, '+'), (0, '-')][index % 2];
            let first = random.random_range(0..self.symbols / 2) * 2 + index as u32 % 2;
            let rest = (1..length).map(|_| random.random_range(0..self.symbols));
            let word = [first].into_iter().chain(rest);
            let [before, between, after] = match name {
                "table.csv" => ["", " ", &format!(",{label}")].map(String::from),
                "events.csv" => {
                    [&format!("{index},"), &format!("\n{index},"), ""].map(String::from)
                }
                "abbadingo.txt" => [&format!("{label} {length} "), " ", ""].map(String::from),
                "pautomac.txt" => [&format!("{length} "), " ", ""].map(String::from),
                "stamina.txt" => [&format!("{sign} "), " ", ""].map(String::from),
                "words.jsonl" => ["[", ",", "]"].map(String::from),
                "words.fasta" => {
                    let bases: Vec<u8> = word.map(|symbol| b"ACGU"[symbol as usize % 4]).collect();
                    writeln!(out, ">{index}\n{}", str::from_utf8(&bases)?)?;
                    continue;
                }
                "words.trees" => {
                    write_tree(&mut word.into_iter(), length, &mut out)?;
                    writeln!(out)?;
                    continue;
                }
                _ => ["", " ", ""].map(String::from),
            };
            for (at, symbol) in word.enumerate() {
                write!(out, "{}{symbol}", if at == 0 { &before } else { &between })?;
            }
            writeln!(out, "{after}")?;
        }
        Ok(out.flush()?)
    }
}

/// A binary tree over the next `leaves` symbols, with a third of them on the left of each node.
fn write_tree(
    word: &mut impl Iterator<Item = u32>,
    leaves: usize,
    out: &mut impl Write,
) -> std::io::Result<()> {
    if leaves == 1 {
        return write!(out, " {} ", word.next().unwrap_or_default());
    }
    out.write_all(b"[")?;
    write_tree(word, leaves.div_ceil(3), out)?;
    write_tree(word, leaves - leaves.div_ceil(3), out)?;
    out.write_all(b"]")
}
