//! One sample file, streamed row by row.

use std::io::{IsTerminal, Read};
use std::path::Path;

use gi_core::{Spelling, Unit};

use super::parser::Parser;
use super::row::Sink;
use super::symbols::{Survey, Watch};
use super::{Format, Options, Progress, Row, detect};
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
        if options.format != Some(Format::Lines) {
            text.check_unfenced(", or pass --format lines if it is a word")?;
        }
        let name = &text.name;
        let format = detect::format(name, text.head(), options).map_err(Error::blaming(name))?;
        let mut notices = Vec::new();
        let parser = Parser::new(format, &text, options, &mut notices)?;
        let (unit, survey) = match options.unit.or(parser.unit()) {
            Some(unit) => (unit, None),
            None => {
                let survey = parser.survey(&text, options);
                // A doubt about the format is often the reason for one about the symbols.
                let unit = survey.unit().map_err(|(line, cause)| {
                    let notices: String = notices.iter().map(|it| format!(" ({it})")).collect();
                    Error::at(name, line, cause + &notices)
                })?;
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
        self.parser.is_labelled()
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
