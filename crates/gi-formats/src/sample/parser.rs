//! The parser of each format, behind one type.

use gi_core::Unit;

use super::lines::Labels;
use super::row::Sink;
use super::symbols::{Survey, Watch};
use super::{Format, Options, Row, competition, detect, fasta, jsonl, lines, table, trees};
use crate::Result;
use crate::text::Text;

/// A format, with what the start of the file showed of it.
pub enum Parser {
    Lines,
    Labelled(Labels),
    Table(table::Layout),
    Counted { labelled: bool },
    Stamina,
    Fasta,
    Jsonl { labelled: bool },
    Trees(trees::Notation),
}

impl Parser {
    pub fn new(
        format: Format,
        text: &Text,
        options: &Options,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        let has_columns =
            format == Format::Table || format == Format::Jsonl && options.id.is_none();
        if !has_columns && options.columns().next().is_some() {
            notices.push(format!("the column options do not apply to {format}"));
        }
        Ok(match format {
            Format::Lines => match &options.labels {
                Some(path) => Self::Labelled(Labels::open(path)?),
                None if options.format.is_some() => Self::Lines,
                None => {
                    notices.extend(detect::doubt(text.head(), options));
                    Self::Lines
                }
            },
            Format::Table => Self::Table(table::Layout::new(text, options, notices)?),
            Format::Abbadingo => Self::Counted { labelled: true },
            Format::Pautomac => Self::Counted { labelled: false },
            Format::Stamina => Self::Stamina,
            Format::Fasta => Self::Fasta,
            Format::Jsonl => Self::Jsonl { labelled: jsonl::is_labelled(text.head(), options) },
            Format::Trees => Self::Trees(trees::Notation::new(text.head(), options)),
        })
    }

    pub fn is_labelled(&self) -> bool {
        match self {
            Self::Labelled(_) | Self::Stamina => true,
            Self::Counted { labelled } | Self::Jsonl { labelled } => *labelled,
            Self::Table(layout) => layout.is_labelled(),
            Self::Lines | Self::Fasta | Self::Trees(_) => false,
        }
    }

    /// The unit, if the format leaves no choice.
    pub fn unit(&self) -> Option<Unit> {
        match self {
            Self::Counted { .. } => Some(Unit::Tokens),
            Self::Table(layout) if layout.is_event_log() => Some(Unit::Tokens),
            Self::Trees(notation) => Some(notation.unit),
            _ => None,
        }
    }

    /// What the first words show of their symbols.
    pub fn survey(&self, text: &Text, options: &Options) -> Survey {
        let mut survey = Survey::default();
        let mut visit = |row: Row<'_>| {
            survey.add(row);
            Ok(())
        };
        let mut sink = Sink::new(&text.name, options, Watch::Off, &mut visit);
        // The head may end anywhere. A real fault comes up again when the file is read.
        _ = self.read(&mut Text::of(&text.name, text.head()), &mut sink);
        survey
    }

    pub fn read(&self, text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
        match self {
            Self::Lines => lines::read(text, sink),
            Self::Labelled(labels) => labels.read(text, sink),
            Self::Table(layout) => table::read(text, layout, sink),
            Self::Counted { labelled } => competition::read_counted(text, *labelled, sink),
            Self::Stamina => competition::read_stamina(text, sink),
            Self::Fasta => fasta::read(text, sink),
            Self::Jsonl { labelled } => jsonl::read(text, *labelled, sink),
            Self::Trees(notation) => notation.read(text, sink),
        }
    }
}
