//! Every stage, reader and command, through `gi` and through the library, on a small input, a large
//! one and ten times that. Times that grow much faster than tenfold show a gap.

mod inputs;
mod library;
mod limits;
mod trial;

use std::process::ExitCode;

use gi_benchmarks::{Result, header, random};
use gi_core::{Entry, Kind, Needs, Numbering};
use rand::Rng;

use inputs::{FILES, Words};
use trial::{Inputs, Outcome};

/// The first argument of this program where it only times one call of the library.
const CALL: &str = "--call";

/// The jobs that `gi` has no command for.
const ONLY_CALLS: [&str; 3] = ["load", "save", "minimise"];

/// A column of a table.
struct Shape {
    name: &'static str,
    symbols: u32,
    length: Option<usize>,
    /// The letters in the large input.
    large: usize,
    /// What its model is learned by, and another with a wider language.
    pipelines: [&'static str; 2],
}

const SHORT: Shape = Shape {
    name: "short words",
    symbols: 2,
    length: Some(20),
    large: 1_000_000,
    pipelines: [""; 2],
};
const LONG: Shape = Shape { name: "long words", length: None, ..SHORT };
const WIDE: Shape = Shape { name: "100,000 symbols", symbols: 100_000, large: 100_000, ..SHORT };

/// Models that grow with their samples.
const MODELS: [Shape; 3] = [
    Shape { name: "automaton", large: 100_000, pipelines: ["ktlss(24)", "ktlss(22)"], ..LONG },
    Shape { name: "even linear", pipelines: ["sigma | ktlss(3)", "sigma | ktlss(2)"], ..WIDE },
    Shape { name: "stochastic", pipelines: ["ngram(3)", "ngram(2)"], ..WIDE },
];

const MODEL_JOBS: &str = "save model.json copy.json, load model.json, minimise model.json, \
    check model.json lines.txt, eval model.json lines.txt, score model.json lines.txt, \
    sample model.json -n 10000, sample model.json --count --length 20, \
    equiv model.json wider.json, equiv model.json reversed.json, \
    export model.json --to grammar, export model.json --to grammar-json, \
    export model.json --to nltk, export model.json --to lark, export model.json --to dot, \
    export model.json --to att, export model.json --to svg, export model.json --to regex, \
    load exported.grammar, load exported.grammar-json, load exported.dot, load exported.att";

type Job = Vec<String>;

fn job(arguments: &[&str]) -> Job {
    arguments.iter().map(|&argument| argument.to_owned()).collect()
}

/// The job that tries `entry`, unless that needs a teacher or a file of its own.
fn stage_job(entry: &Entry) -> Option<Job> {
    let pipeline = match (entry.kind, entry.about.example) {
        (_, example) if example.contains('/') => return None,
        (Kind::Transform, example) => format!("{example} | ktlss(2)"),
        (Kind::Labelling, example) => format!("mggi({example}) | ktlss(2)"),
        (Kind::Learner, example) => example.to_owned(),
    };
    match gi_plugins::parse_pipeline(&pipeline).ok()?.profile().needs {
        Needs::Queries => None,
        Needs::Structure => Some(job(&["learn", &pipeline, "words.trees"])),
        Needs::Labelled => Some(job(&["learn", &pipeline, "abbadingo.txt"])),
        Needs::Positive | Needs::Frequencies => Some(job(&["learn", &pipeline, "lines.txt"])),
    }
}

fn reader_job(file: &str) -> Job {
    let columns: &[&str] = if file == "events.csv" { &["--id", "case"] } else { &[] };
    job(&[&["learn", "ktlss(1)", file], columns].concat())
}

fn code(arguments: &[&str]) -> String {
    format!("`{}`", arguments.join(" ").replace('|', "\\|"))
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.1$}", 1e3 * seconds, usize::from(seconds < 1e-3))
}

/// The times of `gi`, those of the library in brackets, and the most memory. After a refusal
/// nothing larger is tried.
fn cell(arguments: &[&str], sizes: &[Inputs]) -> Result<String> {
    let (mut commands, mut calls, mut megabytes) = (Vec::new(), Vec::new(), 0.0_f64);
    let has_command = !ONLY_CALLS.contains(&arguments[0]);
    'sizes: for inputs in sizes {
        for is_command in [true, false].into_iter().skip(usize::from(!has_command)) {
            let (outcome, times) = match is_command {
                true => (inputs.command(arguments)?, &mut commands),
                false => (inputs.call(arguments)?, &mut calls),
            };
            times.push(match &outcome {
                Outcome::Done(run) if is_command => milliseconds(run.cpu),
                Outcome::Done(run) => milliseconds(run.output.trim().parse()?),
                Outcome::Refused(run) => format!("no: {}", milliseconds(run.cpu)),
                Outcome::Unfinished => "over a minute".to_owned(),
                Outcome::Crashed => "**crashed**".to_owned(),
            });
            let Outcome::Done(run) = outcome else { break 'sizes };
            megabytes = megabytes.max(if is_command == has_command { run.megabytes } else { 0.0 });
        }
    }
    let commands = commands.join(", ");
    Ok(match calls.join(", ") {
        calls if calls.is_empty() => commands,
        calls if megabytes == 0.0 => format!("({calls})"),
        calls => format!("{commands} ({calls}) {megabytes:.0} MB").trim().to_owned(),
    })
}

fn table(title: &str, shapes: &[Shape], mut jobs: Vec<Job>, only: &str, seed: u64) -> Result<()> {
    jobs.retain(|job| title == only || job.join(" ").contains(only));
    if jobs.is_empty() {
        return Ok(());
    }
    let mut columns = Vec::new();
    for &Shape { symbols, length, large, pipelines, .. } in shapes {
        let inputs = |letters| Inputs::new(Words { letters, symbols, length, seed }, pipelines);
        columns.push([inputs(1000)?, inputs(large)?, inputs(10 * large)?]);
    }
    println!("## {title}\n");
    header(&["job"].into_iter().chain(shapes.iter().map(|shape| shape.name)).collect::<Vec<_>>());
    for job in &jobs {
        let arguments: Vec<_> = job.iter().map(String::as_str).collect();
        let cells = columns.iter().map(|sizes| cell(&arguments, sizes));
        println!("| {} | {} |", code(&arguments), cells.collect::<Result<Vec<_>>>()?.join(" | "));
    }
    println!();
    Ok(())
}

fn tables(only: &str) -> Result<()> {
    let seed = random()?.random();
    let mut stages: Numbering<_> = Entry::all().into_iter().filter_map(stage_job).collect();
    stages.extend([job(&["encode", "sigma", "lines.txt"]), job(&["auto", "abbadingo.txt"])]);
    let on_models = MODEL_JOBS.split(", ").map(|one| job(&one.split(' ').collect::<Vec<_>>()));
    table("Stages", &[SHORT, LONG, WIDE], stages.into_iter().collect(), only, seed)?;
    table("Readers", &[SHORT, LONG, WIDE], FILES.map(reader_job).to_vec(), only, seed)?;
    table("Models", &MODELS, on_models.collect(), only, seed)?;
    if ["", "Limits"].contains(&only) {
        println!("## Limits\n");
        limits::table(seed)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [CALL, call @ ..] => library::time(call).map(|time| println!("{}", time.as_secs_f64())),
        only => tables(&only.join(" ")),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
