//! Runs one program on one problem, and judges its model on words that it has not seen.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use gi_benchmarks::{Result, Run, gi, measure};
use gi_core::{Budget, Dfa, Hypothesis, Model, Nfa, NfaEdge, State, Stochastic, Symbol};
use serde_json::Value;
use tempfile::TempDir;

use crate::problems::Labelled;

/// `gi` with a pipeline, or the path of a peer.
#[derive(Clone, Copy)]
pub enum Program<'a> {
    Gi(&'a str),
    FlexFringe(&'a Path),
    LearnLib(&'a Path),
}

/// Words for judging a model.
pub enum Test {
    /// For the accuracy.
    Labelled(Vec<Labelled>),
    /// For the mean of the accuracies on positive and on negative words.
    Balanced(Vec<Labelled>),
    /// With the base-2 logarithms of their true probabilities.
    Scored(Vec<(Vec<Symbol>, f64)>),
}

#[derive(Clone, Copy)]
pub enum Quality {
    Accuracy(f64),
    /// How many more bits a word costs than under the truth.
    Bits(f64),
}

impl Quality {
    pub fn loss(self) -> f64 {
        match self {
            Self::Accuracy(accuracy) => 1.0 - accuracy,
            Self::Bits(bits) => bits,
        }
    }

    pub fn is_solved(self) -> bool {
        self.loss() <= 0.01
    }
}

impl std::fmt::Display for Quality {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Accuracy(accuracy) => write!(f, "{:.1}%", accuracy * 100.0),
            Self::Bits(bits) => write!(f, "{bits:.4} bits"),
        }
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub run: Run,
    pub states: usize,
    pub quality: Quality,
}

/// A training file in the Abbadingo format, and test words.
pub struct Problem {
    folder: TempDir,
    letters: usize,
    test: Test,
}

const TRAIN: &str = "train.txt";

impl Problem {
    pub fn new(
        train: impl IntoIterator<Item = Labelled>,
        count: usize,
        letters: usize,
        test: Test,
    ) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut file = BufWriter::new(File::create(folder.path().join(TRAIN))?);
        writeln!(file, "{count} {letters}")?;
        for (word, positive) in train {
            write!(file, "{} {}", u8::from(positive), word.len())?;
            word.iter().try_for_each(|letter| write!(file, " {letter}"))?;
            writeln!(file)?;
        }
        file.flush()?;
        Ok(Self { folder, letters, test })
    }

    pub fn solve(&self, program: Program<'_>) -> Result<Outcome> {
        let run = |command: &mut Command| measure(command.current_dir(&self.folder));
        let read = |name: &str| std::fs::read_to_string(self.folder.path().join(name));
        // On Linux a child starts from its parent's peak memory, so that peak is reset.
        std::fs::write("/proc/self/clear_refs", "5").ok();
        let is_scored = matches!(self.test, Test::Scored(_));
        let (run, model) = match program {
            Program::Gi(pipeline) => {
                let run = run(gi()?.args(["learn", pipeline, TRAIN, "-o", "model.json"]))?;
                (run, Model::from_json(&read("model.json")?)?)
            }
            Program::LearnLib(path) => {
                let run = run(Command::new(path).args(["rpni", TRAIN, "model.att"]))?;
                (run, gi_plugins::load_model(self.folder.path().join("model.att"))?)
            }
            Program::FlexFringe(path) => {
                let settings = if is_scored { "ini/alergia.ini" } else { "ini/edsm.ini" };
                let mut command = Command::new(path);
                command.arg("--ini").arg(path.with_file_name(settings));
                let run = run(command.args(["--output", "json", "--outputfile", "model", TRAIN]))?;
                let json = serde_json::from_str(&read("model.final.json")?)?;
                (run, self.flexfringe_model(&json).ok_or("FlexFringe's model is unreadable")??)
            }
        };
        let states = match model.hypothesis() {
            Hypothesis::Stochastic(automaton) => automaton.state_count(),
            Hypothesis::Automaton(automaton) => automaton.state_count(),
            _ => return Err("the model is no automaton".into()),
        };
        Ok(Outcome { run, states, quality: self.judge(&model)? })
    }

    fn judge(&self, model: &Model) -> Result<Quality> {
        let write =
            |word: &[Symbol]| word.iter().map(Symbol::to_string).collect::<Vec<_>>().join(" ");
        let accuracy = |words: &[Labelled], label: Option<bool>| -> Result<f64> {
            let (mut right, mut all) = (0.0, 0.0);
            for (word, positive) in words.iter().filter(|one| label.is_none_or(|is| is == one.1)) {
                right += f64::from(model.accepts(&write(word)[..])? == *positive);
                all += 1.0;
            }
            Ok(right / all)
        };
        Ok(match &self.test {
            Test::Labelled(words) => Quality::Accuracy(accuracy(words, None)?),
            Test::Balanced(words) => Quality::Accuracy(
                (accuracy(words, Some(true))? + accuracy(words, Some(false))?) / 2.0,
            ),
            Test::Scored(words) => {
                let (mut scorer, mut excess) = (model.scorer(&Budget::default())?, 0.0);
                for (word, truth) in words {
                    excess += truth - scorer.score(&write(word)[..])?.unwrap_or(f64::NEG_INFINITY);
                }
                Quality::Bits(excess / words.len() as f64)
            }
        })
    }

    /// Counts are smoothed as `alergia`'s are. The file leaves out the states below a rare one, so
    /// there a letter leads where it most often does.
    fn flexfringe_model(&self, json: &Value) -> Option<Result<Model>> {
        let nodes = json["nodes"].as_array()?;
        let ids: HashMap<_, State> =
            nodes.iter().map(|node| node["id"].to_string()).zip(0..).collect();
        let positive = json["types"].as_array()?.iter().position(|label| label == "1")?.to_string();
        let stop = |node: &Value| node["data"]["final_counts"][&positive].as_f64().unwrap_or(0.0);
        let mut stops: Vec<f64> = nodes.iter().map(stop).collect();
        let mut next = HashMap::new();
        for edge in json["edges"].as_array()? {
            let state = |end: &str| ids.get(edge[end].as_str()?).copied();
            next.insert((state("source")?, edge["name"].as_str()?.parse().ok()?), state("target")?);
        }
        let hypothesis = if let Test::Scored(_) = self.test {
            let (last, mut edges) = (nodes.len() as State, Vec::new());
            for letter in 0..self.letters as Symbol {
                let count = |node: &Value| {
                    node["data"]["trans_counts"][letter.to_string()].as_str()?.parse().ok()
                };
                let counts = (0..).zip(nodes).filter_map(|(from, node)| Some((from, count(node)?)));
                let counts: Vec<(State, f64)> = counts.filter(|one| one.1 > 0.0).collect();
                let mut arrivals = vec![0.0; nodes.len()];
                for &(from, count) in &counts {
                    next.get(&(from, letter)).inspect(|&&to| arrivals[to as usize] += count);
                }
                let usual = (0..last).max_by_key(|&to| arrivals[to as usize] as u64)?;
                let all = (last, counts.iter().map(|one| one.1).sum());
                for (from, weight) in counts.into_iter().chain([all]) {
                    let to = *next.get(&(from, letter)).unwrap_or(&usual);
                    edges.push((from, NfaEdge { letter, to, weight }));
                }
            }
            stops.push(stops.iter().sum());
            let backoff = (0..=last).map(|state| (state < last).then_some(last)).collect();
            let counts = Nfa::weighted(stops, edges);
            counts.and_then(|counts| Stochastic::new(counts, backoff)).map(Hypothesis::Stochastic)
        } else {
            let edges = next.into_iter().map(|((from, letter), to)| (from, letter, to));
            Dfa::new(stops.iter().map(|&stop| stop > 0.0).collect(), edges)
                .map(Hypothesis::Automaton)
        };
        let texts: Vec<_> = (0..self.letters).map(|letter| letter.to_string()).collect();
        let model = hypothesis.and_then(|value| {
            Model::given(gi_core::Spelled { alphabet: texts.iter().collect(), value })
        });
        Some(model.map_err(Into::into))
    }
}
