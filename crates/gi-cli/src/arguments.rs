//! Arguments that several commands take.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use gi_core::{Budget, Model, Pipeline};
use gi_plugins::Spec;

use crate::console::Console;
use crate::error::{Error, Result};

#[derive(Debug, Args)]
pub struct PipelineArgument {
    /// An expression such as 'psi | control(2) | ktlss(2)', or a TOML or JSON config
    pipeline: String,
    /// Let a config run the programs that it names
    #[arg(long)]
    allow_exec: bool,
}

impl PipelineArgument {
    pub fn read(&self) -> Result<Pipeline> {
        if self.pipeline.ends_with(".txt") || self.pipeline.ends_with(".csv") {
            let advice = "the pipeline comes first, as in `gi learn 'ktlss(2)' FILE`; `gi auto FILE` finds one";
            return Err(Error::Usage(format!("{} is no pipeline: {advice}", self.pipeline)));
        }
        Ok(Spec::argument(&self.pipeline)?.allow_exec(self.allow_exec).pipeline()?)
    }
}

#[derive(Debug, Args)]
pub struct ModelArgument {
    /// A model file, or an automaton or a grammar
    model: PathBuf,
}

impl ModelArgument {
    pub fn read(&self) -> Result<Model> {
        Ok(gi_plugins::load_model(&self.model)?)
    }
}

#[derive(Debug, Args)]
pub struct Destination {
    /// Save the model in this file
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Refuses, before any work is done, a place that cannot be written or that holds an input.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let is_same = |input: &PathBuf| {
            input.canonicalize().is_ok_and(|input| path.canonicalize().ok() == Some(input))
        };
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let fault = match folder {
            Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
            _ if path == Path::new("-") => "standard output has the report; name a file".to_owned(),
            _ if path.is_dir() => "it is a folder".to_owned(),
            _ if path.is_file() && inputs.into_iter().any(is_same) => {
                "it is one of the inputs".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(format!("cannot write {}: {fault}", path.display())))
    }

    pub fn save(&self, model: &Model) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        // An interrupt now would leave the unfinished file lying about, so it has to wait.
        cancel_on_interrupt(&Budget::default());
        Ok(gi_plugins::save_model(model, path)?)
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Budget")]
pub struct Limits {
    /// Stop after this much time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Stop at this many states, in a hypothesis or in any construction
    #[arg(long, value_name = "STATES")]
    max_states: Option<usize>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds: f64 = text.parse().map_err(|_| "expected a number of seconds")?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}

impl Limits {
    /// Starts the clock. The run's progress and notices go to `console`.
    pub fn start(&self, console: &Console) -> Budget {
        let status = console.status.clone();
        console.show_progress();
        let budget = Budget::default().observed_by(move |event| status.tell(event));
        let budget = self.max_seconds.into_iter().fold(budget, Budget::with_time);
        self.max_states.into_iter().fold(budget, Budget::with_states)
    }
}

/// Makes Ctrl-C cancel `budget`, for a command that then still has a result. A second one ends the process.
pub fn cancel_on_interrupt(budget: &Budget) {
    let budget = budget.clone();
    // Only the first handler is kept. Where none can be set, Ctrl-C ends the process as it always does.
    _ = ctrlc::set_handler(move || match budget.check() {
        Err(gi_core::Error::Cancelled) => std::process::exit(130),
        _ => budget.cancel(),
    });
}
