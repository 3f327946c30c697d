//! Runs one program on one problem, and judges its model on words that it has not seen.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use gi_benchmarks::{Result, Run, gi, measure};
use gi_core::{Budget, Hypothesis, Model, Spelled, Symbol};
use tempfile::TempDir;

use crate::flexfringe::Machine;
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
    /// For the harmonic mean of the accuracies on positive and on negative words.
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
                let machine = Machine::read(&read("model.final.json")?)?;
                let value =
                    if is_scored { machine.stochastic(self.letters) } else { machine.automaton() }?;
                let alphabet = (0..self.letters).map(|letter| letter.to_string()).collect();
                (run, Model::given(Spelled { alphabet, value })?)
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
            Test::Balanced(words) => {
                let (positive, negative) =
                    (accuracy(words, Some(true))?, accuracy(words, Some(false))?);
                Quality::Accuracy(2.0 * positive * negative / (positive + negative))
            }
            Test::Scored(words) => {
                let (mut scorer, mut excess) = (model.scorer(&Budget::default())?, 0.0);
                for (word, truth) in words {
                    excess += truth - scorer.score(&write(word)[..])?.unwrap_or(f64::NEG_INFINITY);
                }
                Quality::Bits(excess / words.len() as f64)
            }
        })
    }
}
