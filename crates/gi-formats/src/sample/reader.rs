//! One sample file, streamed row by row.

use std::io::{IsTerminal, Read};
use std::path::Path;

use gi_core::{Spelling, Unit};

use super::lines::Labels;
use super::row::Sink;
use super::symbols::{Survey, Watch};
use super::{Format, Options, Progress, Row};
use super::{competition, detect, fasta, jsonl, lines, table, trees};
use crate::text::Text;
use crate::{Error, Result};

/// A sample file whose format and symbols are known, ready to be read once. Its memory follows
/// the longest row, but for an event log, whose words are whole only at its end.
pub struct Reader {
    text: Text,
    options: Options,
    format: Format,
    parser: Parser,
    pub(super) unit: Unit,
    /// What the unit was told from, unless the options or the format fix it.
    pub(super) survey: Option<Survey>,
    notices: Vec<String>,
}

impl Reader {
    /// Opens a file, or standard input for `-`, and looks at its start.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let is_typed = options.aligned && path == Path::new("-") && std::io::stdin().is_terminal();
        Self::start(if is_typed { Text::typed()? } else { Text::open(path)? }, options)
    }

    /// Looks at the start of `bytes`. The `name` is for messages, and its extension counts.
    pub fn new(
        name: impl AsRef<str>,
        bytes: impl Read + 'static,
        options: &Options,
    ) -> Result<Self> {
        Self::start(Text::new(name.as_ref(), bytes)?, options)
    }

    fn start(text: Text, options: &Options) -> Result<Self> {
        let name = &text.name;
        let format = detect::format(name, text.head(), options);
        let format = format.map_err(|cause| Error::in_file(name, cause))?;
        let mut notices = Vec::new();
        let parser = Parser::new(format, &text, options, &mut notices)?;
        let (unit, survey) = match options.unit.or(parser.unit()) {
            Some(unit) => (unit, None),
            None => {
                let survey = parser.survey(&text, options);
                let unit = survey.unit().map_err(|(line, cause)| Error::at(name, line, cause))?;
                (unit, Some(survey))
            }
        };
        Ok(Self { text, options: options.clone(), format, parser, unit, survey, notices })
    }

    /// The name of the file in messages.
    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The format, as given or recognised.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How the words are written.
    pub fn spelling(&self) -> Spelling {
        Spelling { unit: self.unit, lowercase: self.options.lowercase }
    }

    /// Whether the file labels its words.
    pub fn is_labelled(&self) -> bool {
        match &self.parser {
            Parser::Labelled(_) | Parser::Stamina => true,
            Parser::Counted { labelled } | Parser::Jsonl { labelled } => *labelled,
            Parser::Table(layout) => layout.is_labelled(),
            Parser::Lines | Parser::Fasta | Parser::Trees(_) => false,
        }
    }

    /// Whether a positive label says more than that its word was seen once.
    pub(super) fn asserts_positives(&self) -> bool {
        self.is_labelled() && !matches!(&self.parser, Parser::Table(it) if it.label_may_be_count)
    }

    /// A handle that follows the reading, in bytes.
    pub fn progress(&self) -> Progress {
        self.text.progress.clone()
    }

    /// What the user should know, such as lines that were skipped. Complete after reading.
    pub fn notices(&self) -> Vec<String> {
        self.notices.iter().map(|notice| format!("{}: {notice}", self.name())).collect()
    }

    /// Shows `visit` every row in order, and stops at the first error, its own or the file's.
    pub fn for_each<E: From<Error>>(
        &mut self,
        mut visit: impl FnMut(Row<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut refusal = None;
        let read = self.stream(&mut |row| {
            visit(row).map_err(|error| {
                refusal = Some(error);
                gi_core::Error::Cancelled.into()
            })
        });
        read.map_err(|error| refusal.unwrap_or_else(|| error.into()))
    }

    fn stream(&mut self, visit: &mut dyn FnMut(Row<'_>) -> Result<()>) -> Result<()> {
        let (name, labelled) = (self.text.name.clone(), self.is_labelled());
        let watch = self.survey.as_ref().map_or(Watch::Off, |survey| Watch::new(self.unit, survey));
        let mut sink = Sink::new(&name, &self.options, watch, visit);
        self.parser.read(&mut self.text, &mut sink)?;
        self.notices.extend(sink.finish(labelled)?);
        Ok(())
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut reader = f.debug_struct("Reader");
        reader.field("name", &self.name()).field("format", &self.format).finish_non_exhaustive()
    }
}

/// A format, with what the start of the file showed of it.
enum Parser {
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
    fn new(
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
                None => {
                    let is_guessed = options.format.is_none() && !options.aligned;
                    notices
                        .extend(is_guessed.then(|| table::doubt(text.head(), options)).flatten());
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

    /// The unit, if the format leaves no choice.
    fn unit(&self) -> Option<Unit> {
        match self {
            Self::Counted { .. } => Some(Unit::Tokens),
            Self::Table(layout) if layout.is_event_log() => Some(Unit::Tokens),
            Self::Trees(notation) => Some(notation.unit),
            _ => None,
        }
    }

    fn survey(&self, text: &Text, options: &Options) -> Survey {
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

    fn read(&self, text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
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
