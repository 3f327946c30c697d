//! What is said of a run that has ended.

use gi_core::Pipeline;
use gi_core::teacher::{Ending, Findings};
use serde_json::{Value, json};

use crate::commands::Answer;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::report::Report;

pub struct Outcome {
    pub findings: Findings,
    /// Of its membership queries, those that `--cache` answered.
    pub recalled: usize,
}

impl Outcome {
    /// Each kind of query, and how many reached the teacher.
    fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let Findings { membership_queries, equivalence_queries, other_queries, .. } =
            &self.findings;
        let usual = [
            ("membership", membership_queries - self.recalled),
            ("equivalence", *equivalence_queries),
        ];
        usual.into_iter().chain(other_queries.clone())
    }

    pub fn print(&self, console: &mut Console) -> Result<()> {
        Report::new(&self.findings.model).print(console)?;
        let mut counts: Vec<_> = self
            .counts()
            .map(|(kind, count)| format!("{count} {}", kind.replace('_', " ")))
            .collect();
        counts.extend(
            (self.recalled > 0).then(|| format!("{} answers from the cache", self.recalled)),
        );
        console.field("queries", counts.join(", "))?;
        console.field("letters", self.findings.coverage)?;
        console.field("result", &self.findings.ending)
    }

    pub fn to_json(&self, pipeline: &Pipeline) -> Value {
        let Findings { model, ending, coverage, learner_time, teacher_time, .. } = &self.findings;
        let (result, tested) = match ending {
            Ending::Exact => ("exact", None),
            Ending::Tested(testing) => ("tested", Some(testing)),
            Ending::Untested => ("untested", None),
            Ending::Stopped(_) => ("stopped", None),
        };
        let mut json = json!({
            "pipeline": pipeline.to_string(),
            "result": result,
            "statement": ending.to_string(),
            "tested": tested,
            "letters": if coverage.all { "all" } else { "met" },
            "letters_tried": coverage.letters,
            "cached_answers": self.recalled,
            "learner_seconds": learner_time.as_secs_f64(),
            "teacher_seconds": teacher_time.as_secs_f64(),
        });
        self.counts().for_each(|(kind, count)| json[format!("{kind}_queries")] = json!(count));
        Report::new(model).to_json(json)
    }

    /// A run that was stopped is an error, though it has a result.
    pub fn answer(&self) -> Result<Answer> {
        match &self.findings.ending {
            ending @ Ending::Stopped(cause) if cause.is_budget() => Err(Error::Usage(format!(
                "{ending}\n  help: --max-states, --max-queries and --max-seconds set the budget"
            ))),
            ending @ Ending::Stopped(_) => Err(Error::Usage(ending.to_string())),
            _ => Ok(Answer::Yes),
        }
    }
}
