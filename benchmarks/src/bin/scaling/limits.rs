//! The limits that `gi` promises, and requests far past them.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use gi_benchmarks::{Result, gi, header};

use crate::inputs::Words;
use crate::trial::{Outcome, capped};

/// Each job has the models of those before it. Semicolons are between the arguments.
const JOBS: &[&str] = &[
    "learn;takada(3) | ktlss(2);long-word.txt;-o;long.json",
    "check;long.json;long-word.txt",
    "learn;STAGES;long-word.txt",
    "learn;takada(60) | ktlss(2);long-word.txt",
    "learn;mggi(previous(4000000000)) | ktlss(2);long-word.txt",
    "learn;reversible(1);long-word.txt",
    "learn;ktlss(4000000000);long-word.txt",
    "learn;sigma | ngram(3);long-word.txt;-o;ngram.json",
    "score;ngram.json;long-word.txt",
    "learn;psi | control(2) | ktlss(2);anbn.txt;-o;anbn.json",
    "check;--explain;anbn.json;long-word.txt",
    "sample;anbn.json;-n;1;--length;10000000",
    "learn;sigma | ktlss(2);million-symbols.txt;-o;wide.json",
    "learn;psi | ktlss(2);million-symbols.txt;-o;other.json",
    "check;wide.json;million-symbols.txt",
    "sample;wide.json",
    "export;wide.json",
    "equiv;wide.json;other.json",
    "learn;rc;deep.trees",
    "learn;takada(60) | ktlss(2);anbn.txt",
    "class;NESTED",
    "learn;control(30) | complement(ktlss(2));anbn.txt;--negative;ba.txt;-o;billion.json",
    "export;billion.json",
    "learn;mixture(reverse, 1000000000, psi) | ktlss(2);anbn.txt;-o;billion.json",
    "export;billion.json",
];

fn write_inputs(folder: &Path, seed: u64) -> Result<()> {
    let letters = 10_000_000;
    Words { letters, symbols: 2, length: Some(letters), seed }
        .write(&folder.join("long-word.txt"))?;
    let mut wide =
        std::io::BufWriter::new(std::fs::File::create(folder.join("million-symbols.txt"))?);
    for symbol in 0..1_000_000 {
        write!(wide, "s{symbol}{}", if symbol % 10 == 9 { '\n' } else { ' ' })?;
    }
    wide.flush()?;
    std::fs::write(folder.join("deep.trees"), "[a ".repeat(10_000) + &" b]".repeat(10_000))?;
    std::fs::write(folder.join("anbn.txt"), "01\n0011\n000111\n")?;
    Ok(std::fs::write(folder.join("ba.txt"), "10\n")?)
}

pub fn table(seed: u64) -> Result<()> {
    let folder = tempfile::tempdir()?;
    write_inputs(folder.path(), seed)?;
    let (stages, nested) = ("psi | ".repeat(31) + "ktlss(2)", "inverse(".repeat(9000));
    header(&["`gi`", "result"]);
    for job in JOBS {
        let filled = job.replace("STAGES", &stages).replace("NESTED", &nested);
        let arguments: Vec<_> = filled.split(';').collect();
        let cost = |run: &gi_benchmarks::Run| format!("{:.1} s, {:.0} MB", run.cpu, run.megabytes);
        let result =
            match capped(Path::new(gi()?.get_program()), &arguments, folder.path(), Stdio::null())?
            {
                Outcome::Done(run) => cost(&run),
                Outcome::Refused(run) => {
                    let cause = run.errors.lines().find_map(|line| line.strip_prefix("error: "));
                    format!("{}; refused: {}", cost(&run), cause.unwrap_or_default())
                }
                Outcome::Unfinished => "over a minute".to_owned(),
                Outcome::Crashed => "**crashed**".to_owned(),
            };
        println!("| {} | {result} |", crate::code(&job.split(';').collect::<Vec<_>>()));
    }
    Ok(())
}
