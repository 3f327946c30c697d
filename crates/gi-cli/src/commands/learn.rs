//! `gi learn`.

use clap::Args;
use gi_core::step::Step;
use gi_core::{Budget, Model, Needs, Pipeline, Session, Transform, Verdict, plural};
use gi_formats::sample::{Conflicts, Loaded, Options, Reader};
use serde_json::json;

use super::Answer;
use crate::arguments::{Destination, Limits, PipelineArgument, cancel_on_interrupt};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::input::{ConflictRule, SampleFiles, each_row};
use crate::report::Report;

/// Learn from example words, and print the class and the grammar
#[derive(Debug, Args)]
pub struct Learn {
    #[command(flatten)]
    pipeline: PipelineArgument,
    #[command(flatten)]
    destination: Destination,
    /// Show each example at which the hypothesis changed
    #[arg(long)]
    trace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conflicts: ConflictRule,
    #[command(flatten)]
    sample: SampleFiles,
    #[command(flatten)]
    limits: Limits,
}

impl Learn {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let pipeline = self.pipeline.read()?;
        pipeline.check_reads_samples()?;
        self.destination.check(self.sample.paths())?;
        let budget = self.limits.start(console);
        let wants_trees = pipeline.profile().needs == Needs::Structure;
        let readers =
            self.sample.open(&Options { wants_trees, ..self.sample.reading.options() }, console)?;
        let session = match readers.plain_spelling() {
            Some(spelling) if !self.trace => pipeline.session(spelling, &budget)?,
            _ => None,
        };
        let mut json = json!({ "pipeline": pipeline.to_string() });
        let model = if let Some(session) = session {
            stream(session, readers.files, &budget)?
        } else {
            let conflicts = self.conflicts.conflicts.unwrap_or(Conflicts::Stop);
            let loaded = readers.load(conflicts, console)?;
            // A learner may have started a program, which must not outlive the run.
            cancel_on_interrupt(&budget);
            let model = learn(&pipeline, &loaded, &budget)?;
            note_labels(&pipeline, &model, &loaded, &budget)?;
            if self.trace {
                json["trace"] = self.trace(&pipeline, &loaded, &budget, console)?;
            }
            model
        };
        if let Err(cancelled @ gi_core::Error::Cancelled) = budget.check() {
            return Err(cancelled.into());
        }
        note_absent_symbols(&model, console);
        self.destination.save(&model)?;
        let report = Report::new(&model);
        if self.json { console.json(&report.to_json(json)) } else { report.print(console) }?;
        Ok(Answer::Yes)
    }

    fn trace(
        &self,
        pipeline: &Pipeline,
        loaded: &Loaded,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<serde_json::Value> {
        let sample = &loaded.sample;
        let changes = pipeline.mind_changes(sample, budget)?;
        let word = |index: usize| sample.write(sample.get(index).word);
        let since = changes.last().map_or(0, |last| last + 1);
        if !self.json {
            for &index in &changes {
                console
                    .field("changed", format_args!("at example {}: {}", index + 1, word(index)))?;
            }
            console.field("stable", format_args!("since example {since} of {}", sample.len()))?;
        }
        let changes: Vec<_> = changes
            .iter()
            .map(|&index| json!({ "example": index + 1, "word": word(index) }))
            .collect();
        Ok(json!({ "changes": changes, "stable_since": since, "examples": sample.len() }))
    }
}

fn stream(mut session: Session<'_>, files: Vec<Reader>, budget: &Budget) -> Result<Model> {
    for mut reader in files {
        each_row(&mut reader, budget, |row| {
            Ok(row.example().map(|one| session.observe(one)).transpose().map(drop)?)
        })?;
    }
    Ok(session.model()?)
}

/// Learns, and names the line of a word that could not be encoded.
fn learn(pipeline: &Pipeline, loaded: &Loaded, budget: &Budget) -> Result<Model> {
    let encoded = pipeline.encode(&loaded.sample, budget)?;
    pipeline.learn_encoded(&encoded, budget).map_err(|cause| {
        match (&cause, encoded.first_outside().and_then(|index| loaded.origin(index))) {
            (gi_core::Error::Encode { .. }, Some((file, line))) => {
                Error::Row { file: file.to_owned(), line, cause }
            }
            _ => cause.into(),
        }
    })
}

/// Says where the labels and the learner do not fit each other.
fn note_labels(pipeline: &Pipeline, model: &Model, loaded: &Loaded, budget: &Budget) -> Result<()> {
    let (sample, learner) = (&loaded.sample, pipeline.learner().expression());
    let has_negatives = sample.negatives().next().is_some();
    let reads_negatives = pipeline.profile().needs == Needs::Labelled;
    if reads_negatives && !has_negatives {
        budget.notice(&format!(
            "there are no negative words, so nothing keeps {learner} from accepting too much"
        ));
    }
    // Dropping labels can let in a negative word that the learner itself rejected.
    let drops_labels = pipeline.transforms().lower()?.iter().any(|step| !step.is_one_to_one());
    if !has_negatives || reads_negatives && !drops_labels {
        return Ok(());
    }
    let (mut checker, mut accepted) = (model.checker(budget), Vec::new());
    // A loaded sample numbers its symbols in sorted order, as the model does.
    for (index, example) in sample.iter().enumerate().filter(|(_, example)| !example.positive) {
        accepted.extend((checker.check_symbols(example.word)? == Verdict::Accept).then_some(index));
    }
    let Some(&first) = accepted.first() else { return Ok(()) };
    let cause = match reads_negatives {
        true => String::new(),
        false => format!("{learner} reads only positive words, and "),
    };
    let words = plural(accepted.len(), "negative word");
    let word = sample.alphabet().quote(sample.get(first).word);
    let place = loaded.origin(first).map(|(file, line)| format!(" ({file}, line {line})"));
    let place = place.unwrap_or_default();
    budget.notice(&format!("{cause}the model accepts {words}, first {word}{place}"));
    Ok(())
}

/// A symbol that a stage names and no word has is most likely misspelt.
fn note_absent_symbols(model: &Model, console: &Console) {
    let first = model.codec().steps().iter().find(|step| !step.only_moves_letters());
    let spelling = model.codec().lexer().spelling();
    for name in first.map(Step::named_letters).unwrap_or_default() {
        if model.symbols().get(&spelling.normalize(name)).is_none() {
            console.notice(format!("the pipeline names the symbol `{name}`, which no word has"));
        }
    }
}
