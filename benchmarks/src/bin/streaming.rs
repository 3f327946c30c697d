//! `gi learn` and `gi check` on a million words of about 50 letters, beside `wc -w`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use gi_benchmarks::{Result, Run, gi, header, measure_into, random};
use rand::Rng;

const WORDS: usize = 1_000_000;
const REPEATS: usize = 5;

fn best_of(command: &mut Command) -> Result<Run> {
    let runs =
        (0..REPEATS).map(|_| measure_into(command, Stdio::null())).collect::<Result<Vec<_>>>()?;
    Ok(runs.into_iter().min_by(|a, b| a.cpu.total_cmp(&b.cpu)).ok_or("no run")?)
}

fn main() -> Result<()> {
    let (mut random, folder) = (random()?, tempfile::tempdir()?);
    let (words, model) = (folder.path().join("words.txt"), folder.path().join("model.json"));
    let mut file = BufWriter::new(File::create(&words)?);
    for _ in 0..WORDS {
        let word: Vec<u8> =
            (0..random.random_range(40..=60)).map(|_| random.random_range(b'a'..=b'd')).collect();
        file.write_all(&[&word[..], b"\n"].concat())?;
    }
    file.flush()?;

    let counting = best_of(Command::new("wc").env("LC_ALL", "C").arg("-w").arg(&words))?.cpu;
    println!("LC_ALL=C wc -w: {counting:.3} s\n");
    header(&["pipeline", "learn", "of `wc`", "memory", "check", "of `wc`", "memory"]);
    for pipeline in ["ktlss(3)", "psi | control(2) | ktlss(3)", "parallel(LLL) | ktlss(2)"] {
        let learn = best_of(gi()?.args(["learn", pipeline]).arg(&words).arg("-o").arg(&model))?;
        let check = best_of(gi()?.arg("check").arg(&model).arg(&words))?;
        let cells = |run: Run| {
            format!("{:.3} s | {:.2} | {:.0} MB", run.cpu, run.cpu / counting, run.megabytes)
        };
        println!("| `{}` | {} | {} |", pipeline.replace('|', "\\|"), cells(learn), cells(check));
    }
    Ok(())
}
