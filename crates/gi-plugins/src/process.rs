//! A learner in any language: a program that reads a sample as JSON and writes an automaton or a
//! grammar. It costs what the program does.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::time::Duration;

use gi_core::{
    Alphabet, Budget, Error, Family, Hypothesis, Learner, Needs, Nfa, Numbering, Profile, Result,
    Sample, State, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::teachers::process::{self, PATIENCE};

const PROTOCOL: u32 = 1;

/// The most that a program may write, and the end of its standard error that an error shows.
const OUTPUT_BYTES: u64 = 1 << 30;
const SHOWN_BYTES: u64 = 2000;

/// Runs a program on the encoded sample, and reads back its hypothesis. A model keeps only the
/// hypothesis, so opening one never runs the program.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Process {
    /// The command, which `sh` runs in the current folder.
    pub command: String,
    /// What it is given: `labelled` words, or only `positive` ones.
    #[serde(default)]
    pub needs: Input,
    /// What it returns: `regular` for an automaton, or `context-free`.
    #[serde(default)]
    pub within: Output,
    /// The seconds that it may take, unless the run has a time budget of its own.
    #[serde(default = "default_seconds")]
    pub seconds: u32,
}

/// What a program learns from.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// Positive and negative words.
    #[default]
    Labelled,
    /// Positive words.
    Positive,
}

/// The family of a program's hypotheses.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Output {
    /// Automata, and right-linear or left-linear grammars.
    #[default]
    Regular,
    /// Context-free grammars too.
    ContextFree,
}

fn default_seconds() -> u32 {
    60
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    protocol: u32,
    automaton: Option<Automaton>,
    grammar: Option<Value>,
}

/// States are named by any JSON values.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Automaton {
    start: Value,
    accepting: Vec<Value>,
    edges: Vec<(Value, String, Value)>,
}

impl Learner for Process {
    fn profile(&self) -> Result<Profile> {
        let needs = match self.needs {
            Input::Labelled => Needs::Labelled,
            Input::Positive => Needs::Positive,
        };
        let (class, within) = match self.within {
            Output::Regular => ("REG", Family::Regular),
            Output::ContextFree => ("CF", Family::ContextFree),
        };
        Ok(Profile::new(needs, class, within).heuristic().inconsistent())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        budget.check()?;
        let fail =
            |cause: String| Error::learning("process", format!("`{}` {cause}", self.command));
        let (reply, errors) =
            self.run(sample, budget).map_err(|cause| fail(format!("could not be run: {cause}")))?;
        let hypothesis = reply.and_then(|reply| {
            self.read(&reply, sample.alphabet(), budget)
                .map_err(|cause| format!("wrote a malformed reply: {cause}"))
        });
        hypothesis.map_err(|cause| match errors.trim() {
            "" => fail(cause),
            errors => fail(format!("{cause}; its standard error:\n{errors}")),
        })
    }
}

impl Process {
    /// The program's output or what it did wrong, and the end of its standard error. All three
    /// streams are files, so no pipe can fill up.
    fn run(
        &self,
        sample: &Sample,
        budget: &Budget,
    ) -> io::Result<(Result<Vec<u8>, String>, String)> {
        let [mut input, mut output, mut errors] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        write_request(sample, BufWriter::new(&input))?;
        input.rewind()?;
        let streams = [input.into(), output.try_clone()?.into(), errors.try_clone()?.into()];
        let mut running = process::Process::start(&self.command, streams)?;
        let budget = budget.or_time(Duration::from_secs(self.seconds.into()));
        let fault = loop {
            match (running.wait(PATIENCE)?, budget.check()) {
                (Some(status), _) => {
                    break (!status.success()).then(|| format!("failed with {status}"));
                }
                (None, Err(stop)) => break Some(format!("was stopped: {stop}")),
                _ if output.metadata()?.len() + errors.metadata()?.len() > OUTPUT_BYTES => {
                    break Some("wrote more than a gigabyte".to_owned());
                }
                _ => {}
            }
        };
        drop(running);
        let (mut reply, mut tail) = (Vec::new(), Vec::new());
        errors.seek(io::SeekFrom::Start(errors.metadata()?.len().saturating_sub(SHOWN_BYTES)))?;
        errors.read_to_end(&mut tail)?;
        if fault.is_none() {
            output.rewind()?;
            output.read_to_end(&mut reply)?;
        }
        Ok((fault.map_or(Ok(reply), Err), String::from_utf8_lossy(&tail).into_owned()))
    }

    fn read(
        &self,
        reply: &[u8],
        letters: &Alphabet,
        budget: &Budget,
    ) -> Result<Hypothesis, Box<dyn std::error::Error>> {
        let reply: Reply = serde_json::from_slice(reply)?;
        if reply.protocol != PROTOCOL {
            return Err(format!(
                "it speaks protocol {}, and this gi speaks {PROTOCOL}",
                reply.protocol
            )
            .into());
        }
        let letter = |text: &str| {
            letters.get(text).ok_or_else(|| format!("`{text}` is no letter of the sample"))
        };
        let hypothesis = match (reply.automaton, reply.grammar) {
            (Some(Automaton { start, accepting, edges }), None) => {
                let mut states = Numbering::from_iter([start]);
                let mut state = |name| states.insert_full(name).0 as State;
                let edges = edges
                    .into_iter()
                    .map(|(from, by, to)| Ok((state(from), letter(&by)?, state(to))));
                let edges = edges.collect::<Result<Vec<_>, String>>()?;
                let accepting = Numbering::from_iter(accepting);
                let nfa =
                    Nfa::new(states.iter().map(|name| accepting.contains(name)).collect(), edges)?;
                Hypothesis::Automaton(nfa.determinize(budget)?)
            }
            (None, Some(grammar)) => {
                let grammar =
                    gi_formats::model::read_grammar("grammar.json", &grammar.to_string())?;
                let new = grammar.alphabet.texts().map(letter).collect::<Result<Vec<_>, _>>()?;
                Hypothesis::Grammar(grammar.value.rename(&new))
            }
            _ => return Err("it must hold either `automaton` or `grammar`".into()),
        };
        match (hypothesis.language().family(), self.profile()?.within) {
            (found, declared) if found > declared => {
                Err(format!("its grammar is {found}, but `within` is {declared}").into())
            }
            _ => Ok(hypothesis),
        }
    }
}

fn write_request(sample: &Sample, mut to: impl Write) -> io::Result<()> {
    let letters = sample.alphabet();
    write!(to, r#"{{"protocol":{PROTOCOL},"alphabet":{},"examples":["#, json!(letters))?;
    for (index, example) in sample.iter().enumerate() {
        let word: Vec<_> = example.word.iter().map(|&letter| letters.text(letter)).collect();
        let row = json!({ "word": word, "positive": example.positive, "count": example.count });
        write!(to, "{}\n{row}", if index > 0 { "," } else { "" })?;
    }
    writeln!(to, "]}}")?;
    to.flush()
}

register!(Learner Process as "process" {
    summary: "Hands the sample to a program, and reads back an automaton or a grammar",
    source: "Any learner that speaks the protocol of the page on plugins",
    example: "process(\"sh examples/process/empty-word.sh\")",
    positional: 1,
    runs_program: true,
});
