//! What a user can say about how a sample is to be read.

use std::path::PathBuf;
use std::str::FromStr;

use gi_core::{Model, Needs, Spelling, Unit};

use crate::Error;
use crate::named::named;

/// How to read a sample. By default, all is told from the file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The format.
    pub format: Option<Format>,
    /// What a symbol is. When it is given, nothing is detected and no word contradicts it.
    pub unit: Option<Unit>,
    /// Whether symbols are put in lower case.
    pub lowercase: bool,
    /// Whether a blank line is the empty word.
    pub blank_is_empty: bool,
    /// A file with the label of each line. It implies [`Format::Lines`].
    pub labels: Option<PathBuf>,
    /// The column, or JSON key, of the word; with `id`, of the event.
    pub word: Option<Column>,
    /// The column, or JSON key, of the label.
    pub label: Option<Column>,
    /// The column, or JSON key, that says how often the word was seen.
    pub count: Option<Column>,
    /// The column that says which word a row is an event of.
    pub id: Option<Column>,
    /// What the leaves of a Penn tree are.
    pub leaves: Leaves,
    /// Whether trees are expected, so that a file that opens with a bracket holds them.
    pub wants_trees: bool,
    /// Whether the output lines up with the input: a blank line is the empty word, and a row
    /// needs no label.
    pub aligned: bool,
    /// If the words are for a model: its symbols that do not start with a letter or a digit.
    /// Words of those can look like the syntax of a format. [`for_model`](Self::for_model) sets it.
    pub punctuation: Option<Vec<String>>,
}

impl Options {
    /// These options, for words that `model` is to read as it read its sample.
    pub fn for_model(self, model: &Model) -> Self {
        let Spelling { unit, lowercase } = model.codec().lexer().spelling();
        let punctuation =
            model.symbols().texts().filter(|text| !text.starts_with(char::is_alphanumeric));
        Self {
            unit: Some(unit),
            lowercase,
            wants_trees: model.class().identifiable_from == Some(Needs::Structure),
            punctuation: Some(punctuation.map(str::to_owned).collect()),
            ..self
        }
    }

    /// The options for a file of rejected words that goes with the sample.
    pub(super) fn for_negatives(&self) -> Self {
        Self { labels: None, label: None, ..self.clone() }
    }

    /// The symbols of the model that could be taken for syntax.
    pub(super) fn signs(&self) -> impl Iterator<Item = &str> {
        self.punctuation.iter().flatten().map(String::as_str)
    }

    /// The columns that were picked.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        let picked = [&self.word, &self.label, &self.count, &self.id].into_iter().flatten();
        picked.filter(|column| **column != Column::Absent)
    }
}

/// A column of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Column {
    /// The one with this header, in any case.
    Name(String),
    /// The one at this place, counted from 1.
    Number(usize),
    /// None, whatever the header suggests. It is written `none`.
    Absent,
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(0) => Err(Error::Refused("columns are counted from 1".to_owned())),
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if text == "none" => Ok(Self::Absent),
            Err(_) => Ok(Self::Name(text.trim().to_owned())),
        }
    }
}

named! {
    /// The shape of a sample file.
    Format {
        /// A word a line.
        Lines = "lines",
        /// CSV or TSV.
        Table = "table",
        /// `count alphabet`, then rows of `label length symbols…`.
        Abbadingo = "abbadingo",
        /// Rows of `+`, `-` or `?`, then symbols.
        Stamina = "stamina",
        /// `count alphabet`, then rows of `length symbols…`.
        Pautomac = "pautomac",
        /// Sequences, each under a line that starts with `>`.
        Fasta = "fasta",
        /// A JSON string, array or object a line.
        Jsonl = "jsonl",
        /// Skeletons in square brackets, or Penn trees in round ones.
        Trees = "trees",
    }
}

named! {
    /// What a preterminal of a Penn tree, such as `(NN dog)`, stands for.
    #[derive(Default)]
    Leaves {
        /// Its tag.
        #[default]
        Tags = "tags",
        /// Its word.
        Words = "words",
    }
}

named! {
    /// What becomes of a word that is labelled both ways.
    #[derive(Default)]
    Conflicts {
        /// It is an error.
        #[default]
        Stop = "stop",
        /// It is left out.
        Drop = "drop",
        /// It keeps the label that it has more often, and is left out on a tie.
        Majority = "majority",
        /// All its rows are kept.
        Keep = "keep",
    }
}
