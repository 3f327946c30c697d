//! The reference of all stages, written from the registry.

use gi_core::{Entry, Kind};

use crate::{catalog, parse_pipeline};

const INTRODUCTION: &str = "# Stages

`gi list --markdown` writes this page from the registry; `gi list NAME` shows one stage.
[Pipelines](pipelines.md) says how stages are written and combined.
";

/// The reference of all stages that are linked into this program, in Markdown.
pub fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for entries in Entry::all().chunk_by(|a, b| a.kind == b.kind) {
        let kind = entries[0].kind.name();
        page += &format!("\n## {}{}s\n", kind[..1].to_uppercase(), &kind[1..]);
        page.extend(entries.iter().map(|entry| section(entry)));
    }
    page
}

fn section(entry: &Entry) -> String {
    let about = entry.about;
    let mut text = format!(
        "\n### {}\n\n{}.\n\n{}\n\n",
        entry.name,
        about.summary,
        catalog::description(entry)
    );
    let mut item =
        |label: &str, value: &dyn std::fmt::Display| text += &format!("- {label}: {value}\n");
    item("Example", &format_args!("`{}`", about.example));
    about.aliases.iter().for_each(|alias| item("Also called", &format_args!("`{alias}`")));
    if let (Kind::Learner, Ok(pipeline)) = (entry.kind, parse_pipeline(about.example)) {
        item("Learns from", &pipeline.profile().needs);
        item("Class", &format_args!("{} ({})", pipeline.class().name, pipeline.class()));
    }
    catalog::parameters(entry).iter().for_each(|parameter| item("Parameter", parameter));
    item("Source", &about.source);
    text
}
