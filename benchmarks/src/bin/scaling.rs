//! Every stage that reads plain words, and every command, on a large input and on ten times that,
//! in three shapes. Times that grow much faster than tenfold show a gap.

use std::path::Path;
use std::process::{Command, Stdio};

use gi_benchmarks::{Result, gi, header, measure_into, random};
use gi_core::{Entry, Kind, Needs};
use rand::Rng;

/// The numbers of letters.
const SIZES: [usize; 2] = [100_000, 1_000_000];

/// A name, the number of symbols, and the length of a word; `None` for four words in all.
const SHAPES: [(&str, u32, Option<usize>); 3] =
    [("short words", 2, Some(20)), ("long words", 2, None), ("100,000 symbols", 100_000, Some(20))];

/// A run that would take longer is refused, and shown so.
const SECONDS: &str = "3";

/// Words whose label says whether they start with an even symbol.
fn write_sample(
    path: &Path,
    letters: usize,
    symbols: u32,
    length: Option<usize>,
    random: &mut impl Rng,
) -> Result<()> {
    let length = length.unwrap_or(letters / 4);
    let row = |index: usize| {
        let first = random.random_range(0..symbols / 2) * 2 + index as u32 % 2;
        let rest: String =
            (1..length).map(|_| format!(" {}", random.random_range(0..symbols))).collect();
        format!("{} {length} {first}{rest}\n", 1 - index % 2)
    };
    let rows: String = (0..letters / length).map(row).collect();
    Ok(std::fs::write(path, format!("{} {symbols}\n{rows}", letters / length))?)
}

fn cell(command: &mut Command) -> String {
    match measure_into(command.args(["--max-seconds", SECONDS]), Stdio::null()) {
        Ok(run) => format!("{:.0} ms, {:.0} MB", 1e3 * run.cpu, run.megabytes),
        Err(error) if error.to_string().contains("exit status: 2") => "refused".to_owned(),
        Err(_) => "CRASHED".to_owned(),
    }
}

/// The pipeline that tries `entry`, if it is a quick stage that learns a regular class from plain words.
fn pipeline(entry: &Entry) -> Option<String> {
    let example = entry.about.example;
    let text = if entry.kind == Kind::Transform {
        format!("{example} | ktlss(2)")
    } else {
        example.to_owned()
    };
    let profile = gi_plugins::parse_pipeline(&text).ok()?.profile().clone();
    let reads_words = !matches!(profile.needs, Needs::Queries | Needs::Structure);
    (reads_words && profile.within == gi_core::Family::Regular && !entry.about.runs_program)
        .then_some(text)
}

fn main() -> Result<()> {
    let (mut random, folder) = (random()?, tempfile::tempdir()?);
    let (mut inputs, mut columns) = (Vec::new(), vec!["work".to_owned()]);
    for (shape, symbols, length) in SHAPES {
        for letters in SIZES {
            let path = folder.path().join(format!("{}.txt", inputs.len()));
            write_sample(&path, letters, symbols, length, &mut random)?;
            inputs.push(path);
            columns.push(format!("{shape}, 10^{}", letters.ilog10()));
        }
    }
    header(&columns.iter().map(String::as_str).collect::<Vec<_>>());
    let only = std::env::args().nth(1).unwrap_or_default();
    // In the arguments, WORDS and MODEL stand for each input and a model of it.
    let row = |arguments: &[&str]| {
        let name = arguments.join(" ");
        let run = |words: &std::path::PathBuf| {
            let fill = |&argument: &&str| match argument {
                "WORDS" => words.clone(),
                "MODEL" => words.with_extension("json"),
                other => other.into(),
            };
            Ok(cell(gi()?.args(arguments.iter().map(fill))))
        };
        if name.contains(&only) || name.contains("-o") {
            let cells = inputs.iter().map(run).collect::<Result<Vec<_>>>()?;
            println!("| `{}` | {} |", name.replace('|', "\\|"), cells.join(" | "));
        }
        Result::Ok(())
    };
    row(&["learn", "sigma | ktlss(3)", "WORDS", "-o", "MODEL"])?;
    for command in [
        "check MODEL WORDS",
        "eval MODEL WORDS",
        "encode sigma WORDS",
        "sample MODEL",
        "export MODEL",
        "export MODEL --to dot",
    ] {
        row(&command.split(' ').collect::<Vec<_>>())?;
    }
    Entry::all()
        .into_iter()
        .filter_map(pipeline)
        .try_for_each(|pipeline| row(&["learn", &pipeline, "WORDS"]))
}
