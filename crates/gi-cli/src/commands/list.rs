//! `gi list`.

use clap::Args;
use gi_core::Entry;
use gi_plugins::catalog;
use serde_json::{Value, json};

use super::Answer;
use crate::console::Console;
use crate::error::{Error, Result};

/// List the stages, or describe one
#[derive(Debug, Args)]
pub struct List {
    /// The stage to describe
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the reference of all stages, in Markdown
    #[arg(long, conflicts_with_all = ["json", "name"])]
    markdown: bool,
}

impl List {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let find = |name: &String| {
            catalog::find(name).ok_or_else(|| {
                Error::Usage(format!("unknown stage `{name}`; {}", catalog::advice(name)))
            })
        };
        match (self.name.as_ref().map(find).transpose()?, self.json) {
            (Some(entry), true) => console.json(&to_json(entry)),
            (Some(entry), false) => describe(entry, console),
            (None, true) => console.json(&Entry::all().into_iter().map(to_json).collect::<Value>()),
            (None, false) if self.markdown => console.line(gi_plugins::reference().trim_end()),
            (None, false) => list(console),
        }?;
        Ok(Answer::Yes)
    }
}

fn list(console: &mut Console) -> Result<()> {
    let entries = Entry::all();
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for kind in entries.chunk_by(|a, b| a.kind == b.kind) {
        console.line(format_args!("{}s", kind[0].kind.name()))?;
        for entry in kind {
            console.line(format_args!("  {:width$}  {}", entry.name, entry.about.summary))?;
        }
    }
    Ok(())
}

fn describe(entry: &Entry, console: &mut Console) -> Result<()> {
    console.field(entry.kind.name(), [&[entry.name], entry.about.aliases].concat().join(", "))?;
    console.field("summary", entry.about.summary)?;
    console.field("details", catalog::description(entry))?;
    console.field("source", entry.about.source)?;
    console.field("example", entry.about.example)?;
    for parameter in catalog::parameters(entry) {
        console.field("takes", parameter)?;
    }
    console.field("crate", entry.package)
}

fn to_json(entry: &Entry) -> Value {
    json!({
        "name": entry.name,
        "kind": entry.kind,
        "aliases": entry.about.aliases,
        "summary": entry.about.summary,
        "description": catalog::description(entry),
        "source": entry.about.source,
        "example": entry.about.example,
        "parameters": catalog::parameters(entry),
        "crate": entry.package,
    })
}
