//! The arguments that say where words come from and how they are read.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gi_core::{Budget, Model, Spelling, Unit, plural};
use gi_formats::sample::{self, Column, Conflicts, Format, Leaves, Loaded, Options, Reader, Row};

use crate::console::Console;
use crate::error::{Error, Result};

const STANDARD_INPUT: &str = "-";

fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = gi_formats::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn unit() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(["chars", "tokens"])
        .map(|name| if name == "chars" { Unit::Chars } else { Unit::Tokens })
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading words")]
pub struct Reading {
    /// The format [default: told from the name and the start of the file]
    #[arg(long, value_parser = one_of::<Format>(Format::NAMES))]
    format: Option<Format>,
    /// What a symbol is [default: told from the blanks in the words]
    #[arg(long, value_parser = unit())]
    symbols: Option<Unit>,
    /// Put symbols in lower case; a model remembers this
    #[arg(long)]
    lowercase: bool,
    /// Read a blank line as the empty word
    #[arg(long)]
    blank_is_empty: bool,
    /// A file with the label of each line
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// The column of the words, by name or number
    #[arg(long, value_name = "COLUMN", alias = "word-column", alias = "column")]
    word: Option<Column>,
    /// The column of the labels, or `none`
    #[arg(long, value_name = "COLUMN", alias = "label-column")]
    label: Option<Column>,
    /// The column that says how often a word was seen, or `none`
    #[arg(long, value_name = "COLUMN", alias = "count-column")]
    count: Option<Column>,
    /// The column that says which word a row is an event of
    #[arg(long, value_name = "COLUMN", alias = "id-column")]
    id: Option<Column>,
    /// What the leaves of a Penn tree are
    #[arg(long, default_value = "tags", value_parser = one_of::<Leaves>(Leaves::NAMES))]
    leaves: Leaves,
}

impl Reading {
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            unit: self.symbols,
            lowercase: self.lowercase,
            blank_is_empty: self.blank_is_empty,
            labels: self.labels.clone(),
            word: self.word.clone(),
            label: self.label.clone(),
            count: self.count.clone(),
            id: self.id.clone(),
            leaves: self.leaves,
            ..Options::default()
        }
    }

    /// The options for words that `model` is to read as it read its sample.
    pub fn for_model(&self, model: &Model) -> Result<Options> {
        let (Spelling { unit, lowercase }, symbols) =
            (model.codec().lexer().spelling(), model.symbols());
        if self.lowercase && !lowercase
            || self.symbols.is_some_and(|given| given != unit && !symbols.is_compact())
        {
            let reason = "a model reads words as it read its sample: give --symbols and --lowercase when it is learned";
            return Err(Error::Usage(reason.to_owned()));
        }
        Ok(self.options().for_model(model))
    }
}

/// One file of words, each of which gets a line of output.
#[derive(Debug, Args)]
pub struct WordFile {
    /// The words
    #[arg(default_value = STANDARD_INPUT)]
    words: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

impl WordFile {
    pub fn open(&self, options: Options, console: &Console) -> Result<Reader> {
        let reader = Reader::open(&self.words, &Options { aligned: true, ..options })?;
        announce(&reader, console);
        Ok(reader)
    }

    pub fn open_for(&self, model: &Model, console: &Console) -> Result<Reader> {
        self.open(self.reading.for_model(model)?, console)
    }
}

/// The files of a sample.
#[derive(Debug, Args)]
pub struct SampleFiles {
    /// The example words
    #[arg(default_value = STANDARD_INPUT)]
    data: Vec<PathBuf>,
    /// A file of words that are not in the language
    #[arg(long, value_name = "FILE")]
    negative: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

/// The open files of a sample.
pub struct Readers {
    pub files: Vec<Reader>,
    pub negatives: Vec<Reader>,
}

impl SampleFiles {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.data.iter().chain(&self.negative).chain(&self.reading.labels)
    }

    pub fn open(&self, options: &Options, console: &Console) -> Result<Readers> {
        let (files, negatives) = sample::open(&self.data, &self.negative, options)?;
        files.iter().chain(&negatives).for_each(|reader| announce(reader, console));
        Ok(Readers { files, negatives })
    }
}

impl Readers {
    /// The one way in which all files are written, if they hold positive words only.
    pub fn plain_spelling(&self) -> Option<Spelling> {
        let spelling = self.files.first()?.spelling();
        let is_plain = |reader: &Reader| !reader.is_labelled() && reader.spelling() == spelling;
        (self.negatives.is_empty() && self.files.iter().all(is_plain)).then_some(spelling)
    }

    pub fn load(self, conflicts: Conflicts, console: &Console) -> Result<Loaded> {
        let mut loaded = sample::read_from(self.files, self.negatives, conflicts)?;
        // In this order a learner can read the sample where it lies.
        loaded.sample = loaded.sample.sorted_alphabet();
        loaded.notices.iter().for_each(|notice| console.notice(notice));
        Ok(loaded)
    }
}

#[derive(Debug, Args)]
pub struct ConflictRule {
    /// What to do with a word that is labelled both ways
    #[arg(long, value_parser = one_of::<Conflicts>(&["stop", "drop", "majority"]))]
    pub conflicts: Option<Conflicts>,
}

pub fn announce(reader: &Reader, console: &Console) {
    console.notice(format!("reading {} as {}", reader.name(), reader.format()));
}

/// Shows `visit` every row. What a model or a pipeline refuses is put down to that row.
#[inline]
pub fn each_row(
    reader: &mut Reader,
    budget: &Budget,
    mut visit: impl FnMut(Row<'_>) -> Result<()>,
) -> Result<()> {
    let (file, progress, mut rows) = (reader.name().to_owned(), reader.progress(), 0_u64);
    reader.for_each(|row| {
        rows += 1;
        if rows.is_multiple_of(1 << 12) {
            budget.progress("bytes", progress.bytes(), progress.total());
        }
        visit(row).map_err(|error| match error {
            Error::Core(cause) => Error::Row { file: file.clone(), line: row.line, cause },
            other => other,
        })
    })?;
    reader.notices().iter().for_each(|notice| budget.notice(notice));
    Ok(())
}

/// Says how many words were rejected for a symbol that the model never saw.
pub fn note_unknown(words: u64, console: &Console) {
    if words > 0 {
        console.notice(format!(
            "{} had a symbol that the model never saw",
            plural(words as usize, "word")
        ));
    }
}
