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
        let streamed = readers.plain_spelling().filter(|_| !self.trace);
        let mut json = json!({ "pipeline": pipeline.to_string() });
        let model = match streamed
            .map(|spelling| pipeline.session(spelling, &budget))
            .transpose()?
            .flatten()
        {
            Some(session) => stream(session, readers.files, &budget)?,
            None => {
                let loaded =
                    readers.load(self.conflicts.conflicts.unwrap_or(Conflicts::Stop), console)?;
                // A learner may have started a program, which must not outlive the run.
                cancel_on_interrupt(&budget);
                let model = pipeline
                    .learn_within(&loaded.sample, &budget)
                    .map_err(|cause| locate(cause, &pipeline, &loaded))?;
                note_labels(&pipeline, &model, &loaded, &budget)?;
                if self.trace {
                    json["trace"] = self.trace(&pipeline, &loaded, &budget, console)?;
                }
                model
            }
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

/// Names the line of a word that could not be encoded.
fn locate(cause: gi_core::Error, pipeline: &Pipeline, loaded: &Loaded) -> Error {
    let lexer = gi_core::Lexer::over(loaded.sample.spelling(), loaded.sample.alphabet().clone());
    let origin = gi_core::Codec::over(pipeline.transforms(), lexer).ok().and_then(|mut codec| {
        let fails =
            |word| codec.encode_symbols(word, &Budget::default()).err().as_ref() == Some(&cause);
        let examples =
            loaded.sample.iter().filter(|_| matches!(cause, gi_core::Error::Encode { .. }));
        loaded.origin(examples.map(|example| example.word).position(fails)?)
    });
    match origin {
        Some((file, line)) => Error::Row { file: file.to_owned(), line, cause },
        None => cause.into(),
    }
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
    if let Some((&first, (file, line))) =
        accepted.first().and_then(|first| Some((first, loaded.origin(*first)?)))
    {
        let (words, word) = (
            plural(accepted.len(), "negative word"),
            sample.alphabet().quote(sample.get(first).word),
        );
        let cause = if reads_negatives {
            String::new()
        } else {
            format!("{learner} reads only positive words, and ")
        };
        budget.notice(&format!(
            "{cause}the model accepts {words}, first {word} ({file}, line {line})"
        ));
    }
    Ok(())
}

/// A symbol that a stage names and no word has is most likely misspelt.
fn note_absent_symbols(model: &Model, console: &Console) {
    let first = model.codec().steps().iter().find(|step| !matches!(step, Step::Permute(_)));
    let spelling = model.codec().lexer().spelling();
    for name in first.map(Step::named_letters).unwrap_or_default() {
        if model.symbols().get(&spelling.normalize(name)).is_none() {
            console.notice(format!("the pipeline names the symbol `{name}`, which no word has"));
        }
    }
}
