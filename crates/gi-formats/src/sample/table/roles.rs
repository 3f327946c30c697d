//! Which column of a table holds what.

use super::grid::Grid;
use super::header::{EVENT_NAMES, ID_NAMES};
use crate::sample::fields::{
    COUNT_NAMES, LABEL_NAMES, WORD_NAMES, is_count, is_named, most, polarity,
};
use crate::sample::{Column, Options};
use crate::text::quote;

/// The column of each role, counted from 0.
#[derive(Debug)]
pub struct Roles {
    pub word: usize,
    pub label: Option<usize>,
    pub count: Option<usize>,
    pub id: Option<usize>,
    /// The label is the column beside the word, though no option or heading says so.
    pub label_is_guessed: bool,
    /// The columns without a role, but for one headed `id`.
    pub others: Vec<usize>,
}

impl Roles {
    /// Options come first, then headings, and then the looks of the cells.
    pub fn choose(
        grid: &Grid,
        options: &Options,
        notices: &mut Vec<String>,
    ) -> Result<Self, String> {
        let mut columns = Columns { free: grid.used(), grid };
        let id = columns.picked(&options.id)?;
        let mut word = columns.picked(&options.word)?;
        let mut label = columns.picked(&options.label)?;
        let mut count = columns.picked(&options.count)?;

        if id.is_some() {
            word = word.or_else(|| columns.named(EVENT_NAMES));
        }
        word = word.or_else(|| columns.named(WORD_NAMES));
        if options.label.is_none() && (word.is_some() || columns.free.len() > 1) {
            // In an event log, `type` is more often the event than a label.
            label = columns.named(if id.is_some() { &["label"] } else { LABEL_NAMES });
        }
        if options.count.is_none() && id.is_none() {
            count = columns.counts(notices);
        }
        let numbering = columns.named(ID_NAMES);

        // Only a table of two columns has labels that nothing names.
        let is_pair =
            grid.used().len() == 2 && columns.free.len() + usize::from(word.is_some()) == 2;
        let seeks_label = is_pair && options.label.is_none();
        if seeks_label && columns.starts_with_labels() {
            label = columns.first();
        }
        let word = word.or_else(|| columns.first()).or(numbering);
        let word =
            word.or(grid.rows.is_empty().then_some(0)).ok_or("no column is left for the word")?;
        let beside = if seeks_label { columns.labels_beside() } else { None };
        let (label, label_is_guessed) = (label.or(beside), beside.is_some());
        Ok(Self { word, label, count, id, label_is_guessed, others: columns.free })
    }
}

/// The columns that have no role yet.
struct Columns<'a> {
    grid: &'a Grid,
    free: Vec<usize>,
}

impl Columns<'_> {
    fn take(&mut self, column: usize) -> usize {
        self.free.retain(|&free| free != column);
        column
    }

    fn first(&mut self) -> Option<usize> {
        Some(self.take(*self.free.first()?))
    }

    fn picked(&mut self, column: &Option<Column>) -> Result<Option<usize>, String> {
        let Grid { header, rows, width, .. } = self.grid;
        let column = match column {
            None | Some(Column::Absent) => return Ok(None),
            _ if header.is_none() && rows.is_empty() => return Ok(None),
            Some(Column::Number(number)) if (1..=*width).contains(number) => number - 1,
            Some(Column::Number(number)) => {
                return Err(format!("there is no column {number}: the table has {width}"));
            }
            Some(Column::Name(name)) => {
                header.as_ref().and_then(|header| header.position(name)).ok_or_else(|| {
                    let first = header.iter().chain(rows).next().map(|row| row.cells.join(", "));
                    let first = quote(&first.unwrap_or_default());
                    format!("no column is headed {}; the first row has {first}", quote(name))
                })?
            }
        };
        Ok(Some(self.take(column)))
    }

    /// The column headed by the earliest of `names`.
    fn named(&mut self, names: &[&str]) -> Option<usize> {
        let header = self.grid.header.as_ref()?;
        let headed =
            |name| self.free.iter().find(|&&column| is_named(header.cell(column), &[name]));
        Some(self.take(*names.iter().copied().find_map(headed)?))
    }

    /// Whether the rows are like `accept abb`.
    fn starts_with_labels(&self) -> bool {
        let is_label = |cell| polarity(cell).is_some();
        let [first, second] = self.free[..] else { return false };
        // The words `0` and `1` may stand beside their counts, but not twice.
        let has_counts = self.grid.column(second).all(is_count);
        self.grid.column(first).all(is_label)
            && !self.grid.column(second).all(is_label)
            && (!has_counts && !self.grid.is_mostly_labels(second) || self.grid.rows.len() > 2)
    }

    /// The column that is headed as counts, unless it holds something else, such as shares.
    fn counts(&mut self, notices: &mut Vec<String>) -> Option<usize> {
        let column = self.named(COUNT_NAMES)?;
        if !most(self.grid.column(column), |cell| !is_count(cell)) {
            return Some(column);
        }
        notices.push(format!(
            "{} is not of whole numbers, so each row counts once",
            self.grid.title(column)
        ));
        None
    }

    /// The one column beside the word, if it holds labels.
    fn labels_beside(&mut self) -> Option<usize> {
        let (grid, column) = (self.grid, *self.free.first()?);
        let has_label = grid.column(column).any(|cell| polarity(cell).is_some());
        let holds_labels =
            grid.is_mostly_labels(column) || has_label && grid.values(column).len() == 2;
        (holds_labels && !grid.holds_counts(column)).then(|| self.take(column))
    }
}
