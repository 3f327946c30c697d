//! Several files as one sample.

use std::path::{Path, PathBuf};

use gi_core::{Sample, Spelling, Unit};

use super::symbols::disagreement;
use super::{Conflicts, Options, Reader, Row};
use crate::{Error, Result};

/// A sample, with where it came from.
#[derive(Debug, Clone)]
pub struct Loaded {
    /// The labelled rows of all the files, in order.
    pub sample: Sample,
    /// What the user should know, such as rows that were left out.
    pub notices: Vec<String>,
    /// The files, those of rejected words last.
    pub(super) sources: Vec<Source>,
    /// For each example, its line in its file.
    pub(super) lines: Vec<u64>,
}

/// One of the files of a sample.
#[derive(Debug, Clone)]
pub(super) struct Source {
    pub name: String,
    /// The indices of its examples in the sample.
    pub examples: std::ops::Range<usize>,
}

/// Reads `files`, and the rejected words in `negatives`, as one sample. `-` is standard input.
pub fn read(
    files: &[PathBuf],
    negatives: &[PathBuf],
    options: &Options,
    conflicts: Conflicts,
) -> Result<Loaded> {
    let (files, negatives) = open(files, negatives, options)?;
    read_from(files, negatives, conflicts)
}

/// Opens `files`, and the files of rejected words in `negatives`, for [`read_from`] or to stream.
pub fn open(
    files: &[PathBuf],
    negatives: &[PathBuf],
    options: &Options,
) -> Result<(Vec<Reader>, Vec<Reader>)> {
    if options.labels.is_some() && files.len() > 1 {
        return Err(Error::Refused("--labels goes with one file of words".to_owned()));
    }
    let paths = files.iter().chain(negatives).chain(&options.labels);
    if paths.filter(|path| *path == Path::new("-")).count() > 1 {
        return Err(Error::Refused("standard input can be read only once".to_owned()));
    }
    let open_all = |paths: &[PathBuf], options: &Options| -> Result<Vec<_>> {
        paths.iter().map(|path| Reader::open(path, options)).collect()
    };
    Ok((open_all(files, options)?, open_all(negatives, &options.for_negatives())?))
}

/// As [`read`], from files that are open.
pub fn read_from(
    files: Vec<Reader>,
    negatives: Vec<Reader>,
    conflicts: Conflicts,
) -> Result<Loaded> {
    let first_negative = files.len();
    let mut readers: Vec<_> = files.into_iter().chain(negatives).collect();
    let sample = Sample::new(agree(&mut readers)?);
    let mut loaded = Loaded { sample, sources: Vec::new(), lines: Vec::new(), notices: Vec::new() };
    let mut unlabelled = false;
    for (index, reader) in readers.into_iter().enumerate() {
        unlabelled |= loaded.add(reader, index >= first_negative)?;
    }
    if loaded.sample.is_empty() {
        let what = if unlabelled { "no labelled examples" } else { "no examples" };
        return Err(loaded.refusal(format!("there are {what}")));
    }
    loaded.settle(conflicts)
}

/// The spelling of all the files. One without blanks joins files of tokens if each of its words
/// is a single character or one of their tokens.
fn agree(readers: &mut [Reader]) -> Result<Spelling> {
    let Some(tokens) = readers.iter().find(|reader| reader.unit == Unit::Tokens) else {
        return Ok(readers.first().map(Reader::spelling).unwrap_or_default());
    };
    let is_token =
        |word: &str| readers.iter().flat_map(|it| &it.survey).any(|it| it.has_token(word));
    for reader in readers.iter().filter(|reader| reader.unit == Unit::Chars) {
        let mut solid = reader.survey.iter().flat_map(|survey| survey.solid());
        if let Some((line, word)) = solid.find(|(_, word)| !is_token(word)) {
            return Err(Error::at(reader.name(), *line, disagreement(word, tokens.name())));
        }
    }
    let spelling = tokens.spelling();
    for reader in readers.iter_mut().filter(|reader| reader.unit == Unit::Chars) {
        (reader.unit, reader.survey) = (Unit::Tokens, None);
    }
    Ok(spelling)
}

impl Loaded {
    /// The file and the line of the example at `index`.
    pub fn origin(&self, index: usize) -> Option<(&str, u64)> {
        let source = self.sources.iter().find(|source| source.examples.contains(&index))?;
        Some((&source.name, *self.lines.get(index)?))
    }

    /// Adds the examples of a file, and says whether it has rows that are none.
    fn add(&mut self, mut reader: Reader, negative: bool) -> Result<bool> {
        let name = reader.name().to_owned();
        let refuses_positives = negative && reader.asserts_positives();
        let (start, mut left_out) = (self.sample.len(), false);
        reader.for_each(|row| {
            if refuses_positives && row.label == Some(true) {
                let cause = "this word is labelled positive, in a file given as --negative";
                return Err(Error::at(&name, row.line, cause));
            }
            let label = row.label.map(|positive| positive && !negative);
            match (Row { label, ..row }).example() {
                Some(example) => {
                    self.sample.add(example);
                    self.lines.push(row.line);
                }
                None => left_out = true,
            }
            Ok(())
        })?;
        self.notices.extend(reader.notices());
        self.sources.push(Source { name, examples: start..self.sample.len() });
        Ok(left_out)
    }

    pub(super) fn refusal(&self, cause: String) -> Error {
        match &self.sources[..] {
            [] => Error::Refused(cause),
            [only] => Error::in_file(&only.name, cause),
            [first, ..] => Error::in_file(&format!("{} and the other files", first.name), cause),
        }
    }
}
