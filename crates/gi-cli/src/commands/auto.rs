//! `gi auto`.

use clap::Args;
use gi_formats::sample::Conflicts;
use gi_plugins::search::{Found, Ranked, search};
use serde_json::json;

use super::Answer;
use crate::arguments::{Destination, Limits};
use crate::console::Console;
use crate::error::Result;
use crate::input::{ConflictRule, SampleFiles};
use crate::report::Report;

/// The length of the ranking that is printed.
const SHOWN: usize = 6;

/// Find the pipeline as well as the grammar
#[derive(Debug, Args)]
pub struct Auto {
    #[command(flatten)]
    destination: Destination,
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

impl Auto {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        self.destination.check(self.sample.paths())?;
        let readers = self.sample.open(&self.sample.reading.options(), console)?;
        let loaded = readers.load(self.conflicts.conflicts.unwrap_or(Conflicts::Drop), console)?;
        let budget = self.limits.start(console);
        crate::arguments::cancel_on_interrupt(&budget);
        let Found { pipeline, model, beats_trivial, ranking, tried } =
            search(&loaded.sample, &budget)?;
        self.destination.save(&model)?;
        let (report, config) = (Report::new(&model), gi_plugins::to_config(&pipeline)?);
        if self.json {
            let found = json!({
                "pipeline": pipeline.to_string(),
                "config": pipeline,
                "beats_trivial": beats_trivial,
                "tried": tried,
                "ranking": ranking,
            });
            return console.json(&report.to_json(found)).map(|()| Answer::Yes);
        }
        if !beats_trivial {
            console.line("Nothing fits clearly better than a trivial model: there is no structure that gi knows, or too few words to show it. The best guess:")?;
        }
        console.field("pipeline", &pipeline)?;
        report.print(console)?;
        console.field("config", config.replace("\n\n", "\n"))?;
        let rows: String = ranking.iter().take(SHOWN).map(row).collect();
        console.field("ranking", format_args!("the best of {tried} tried\n{rows}"))?;
        Ok(Answer::Yes)
    }
}

fn row(ranked: &Ranked) -> String {
    let accuracy = ranked.accuracy.map(|accuracy| format!("{:6.2}% held out ", 100.0 * accuracy));
    format!("{}{:7.0} bits  {}\n", accuracy.unwrap_or_default(), ranked.bits, ranked.pipeline)
}
