//! From the cells of a row to its word, label and count.

use gi_core::{Written, plural};

use super::Layout;
use super::records::Record;
use crate::sample::{Options, Row, fields};

/// Turns records into rows.
pub struct Rows<'a> {
    layout: &'a Layout,
    aligned: bool,
    label: Option<usize>,
    /// Whether any row so far was labelled negative.
    negatives: bool,
}

impl<'l> Rows<'l> {
    pub fn new(layout: &'l Layout, options: &Options) -> Self {
        Self { layout, aligned: options.aligned, label: layout.roles.label, negatives: false }
    }

    /// Whether the rows still have labels. A column of `1` may have turned out to hold counts.
    pub fn is_labelled(&self) -> bool {
        self.label.is_some()
    }

    pub fn row<'a>(&mut self, record: &Record<'a>) -> Result<Row<'a>, String> {
        let layout = self.layout;
        // Under a header, a row may leave out the empty cells at its end.
        let needed = if layout.header.is_empty() { layout.width } else { layout.roles.word + 1 };
        let overflows = (layout.width..record.len()).any(|column| !record.cell(column).is_empty());
        if overflows || record.len() < needed {
            let (cells, width) = (plural(record.len(), "cell"), layout.width);
            return Err(format!(
                "this row has {cells}, but the table has {}",
                plural(width, "column")
            ));
        }
        let word = Written::Text(record.exact_cell(layout.roles.word)?);
        let count =
            layout.roles.count.map_or(Ok(1), |column| fields::count(record.cell(column)))?;
        Ok(Row { label: self.label(record)?, count, ..Row::new(word, record.line) })
    }

    fn label(&mut self, record: &Record<'_>) -> Result<Option<bool>, String> {
        let Some(cell) = self.label.map(|column| record.cell(column)) else {
            return Ok(Some(true));
        };
        let may_be_count = self.layout.label_may_be_count && !self.negatives;
        match fields::label(cell) {
            Ok(label) => {
                self.negatives |= label == Some(false);
                Ok(label)
            }
            Err(_) if cell.is_empty() && (self.aligned || self.layout.is_event_log()) => Ok(None),
            Err(_) if may_be_count && fields::is_count(cell) => {
                self.label = None;
                Ok(Some(true))
            }
            Err(cause) if record.line == 1 => Err(format!(
                "{cause}; if this row is a header, name a column with --word or --label"
            )),
            Err(cause) => Err(format!("{cause}; --label picks another column, or `none`")),
        }
    }
}
