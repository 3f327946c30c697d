//! L* and TTT on random automata, beside LearnLib (`LEARNLIB`) and AALpy (`PYTHON`).
//!
//! The arguments choose among `large`, `long` and `small`; without any, all three run.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use gi_benchmarks::{Result, gi, header, measure, peer, random};
use gi_core::Dfa;
use rand::Rng;
use serde_json::Value;

/// The number of long words that `gi` takes its counterexamples from.
const LONG_WORDS: usize = 1000;

/// Learns the automaton in a file with AALpy, which has Kearns and Vazirani's learner for TTT.
const AALPY: &str = r#"
import aalpy, json, sys
rows = [line.split() for line in open(sys.argv[2])]
states = {row[0]: aalpy.DfaState(row[0]) for row in rows}
for row in rows:
    if len(row) == 1: states[row[0]].is_accepting = True
    else: states[row[0]].transitions[row[2]] = states[row[1]]
target = aalpy.Dfa(states["0"], list(states.values()))
letters, system = target.get_input_alphabet(), aalpy.AutomatonSUL(target)
oracle = aalpy.PerfectKnowledgeEqOracle(letters, system, target)
learn = aalpy.run_Lstar if sys.argv[1] == "lstar" else aalpy.run_KV
_, facts = learn(letters, system, oracle, "dfa", return_data=True, print_level=0)
print(json.dumps(dict(states=facts["automaton_size"], membership_queries=facts["queries_learning"],
    equivalence_queries=facts["learning_rounds"], learner_seconds=facts["learning_time"],
    teacher_seconds=facts["eq_oracle_time"])))
"#;

struct Work {
    name: &'static str,
    states: u32,
    letters: u32,
    /// The length of the counterexamples, unless they are the shortest.
    length: Option<usize>,
    with_aalpy: bool,
}

const WORKS: [Work; 3] = [
    Work { name: "large", states: 5000, letters: 25, length: None, with_aalpy: false },
    Work { name: "long", states: 500, letters: 10, length: Some(500), with_aalpy: false },
    Work { name: "small", states: 500, letters: 10, length: None, with_aalpy: true },
];

fn text(letter: u32) -> char {
    char::from(b'a' + letter as u8)
}

/// Writes a random target, and labelled random words of the length of the counterexamples.
fn generate(work: &Work, target: &Path, examples: &Path, random: &mut impl Rng) -> Result<()> {
    let accepting = (0..work.states).map(|_| random.random()).collect();
    let edge = |at| (at / work.letters, at % work.letters, random.random_range(0..work.states));
    let dfa = Dfa::new(accepting, (0..work.states * work.letters).map(edge))?;
    let mut lines = String::new();
    dfa.edges().try_for_each(|(from, by, to)| writeln!(lines, "{from} {to} {0} {0}", text(by)))?;
    dfa.states()
        .filter(|&one| dfa.is_accepting(one))
        .try_for_each(|one| writeln!(lines, "{one}"))?;
    std::fs::write(target, lines)?;

    let mut rows = String::from("word,label\n");
    for length in work.length.into_iter().cycle().take(LONG_WORDS) {
        let word: Vec<_> = (0..length).map(|_| random.random_range(0..work.letters)).collect();
        rows.extend(word.iter().copied().map(text));
        writeln!(rows, ",{}", u8::from(dfa.accepts(&word)))?;
    }
    Ok(std::fs::write(examples, rows)?)
}

/// Runs `command` and prints its row. Returns its CPU time.
fn row(label: &str, command: &mut Command, own_cpu: Option<f64>) -> Result<f64> {
    let run = measure(command)?;
    let facts: Value = serde_json::from_str(&run.output)?;
    let seconds = |key: &str| facts[key].as_f64().unwrap_or(f64::NAN);
    println!(
        "| {label} | {} | {} | {} | {:.3} | {:.3} | {:.3} | {:.0} | {:.1} |",
        facts["states"],
        facts["membership_queries"],
        facts["equivalence_queries"],
        seconds("learner_seconds"),
        seconds("teacher_seconds"),
        run.cpu,
        run.megabytes,
        run.cpu / own_cpu.unwrap_or(run.cpu),
    );
    Ok(run.cpu)
}

fn main() -> Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    if let Some(name) = chosen.iter().find(|name| WORKS.iter().all(|work| work.name != *name)) {
        return Err(format!("`{name}` is none of large, long and small").into());
    }
    let (learnlib, python, mut random) = (peer("LEARNLIB"), peer("PYTHON"), random()?);
    let folder = tempfile::tempdir()?;
    let [target, examples] = ["target.att", "examples.csv"].map(|name| folder.path().join(name));
    header(&[
        "work",
        "learner",
        "tool",
        "states",
        "membership",
        "equivalence",
        "learner s",
        "teacher s",
        "CPU s",
        "MB",
        "CPU ÷ gi",
    ]);
    for work in &WORKS {
        generate(work, &target, &examples, &mut random)?;
        let is_chosen = chosen.is_empty() || chosen.iter().any(|name| name == work.name);
        for learner in ["lstar", "ttt"].into_iter().filter(|_| is_chosen) {
            let label = |tool| format!("{} | {learner} | {tool}", work.name);
            let mut own = gi()?;
            own.args(["query", learner, "--json", "--target"]).arg(&target);
            own.args(work.length.iter().flat_map(|_| [Path::new("--examples"), &examples]));
            let cpu = Some(row(&label("gi"), &mut own, None)?);
            if let Some(program) = &learnlib {
                let length = work.length.map(|length| length.to_string());
                row(
                    &label("LearnLib"),
                    Command::new(program).arg(learner).arg(&target).args(length),
                    cpu,
                )?;
            }
            if let Some(program) = python.as_ref().filter(|_| work.with_aalpy) {
                row(
                    &label("AALpy"),
                    Command::new(program).args(["-c", AALPY, learner]).arg(&target),
                    cpu,
                )?;
            }
        }
    }
    Ok(())
}
