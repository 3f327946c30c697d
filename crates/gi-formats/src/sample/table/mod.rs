//! CSV and TSV, as spreadsheets save them: a word a row, or an event a row.

mod events;
mod grid;
mod header;
mod layout;
mod records;

use gi_core::{Written, plural};
pub use grid::{doubt, formats};
pub use layout::Layout;

use super::row::Sink;
use super::{Row, fields};
use crate::Result;
use crate::text::Text;
use records::Record;

pub fn read(text: &mut Text, layout: &Layout, sink: &mut Sink<'_>) -> Result<()> {
    let mut rows =
        Rows { layout, aligned: sink.options.aligned, label: layout.label, negatives: false };
    let mut log = events::Log::default();
    records::for_each(text, layout.delimiter, |record| {
        let line = record.line;
        let repeats_header = layout.header.len() > 1 && record.cells().eq(&layout.header);
        if line <= layout.header_line || repeats_header {
            return Ok(());
        }
        if record.cells().all(str::is_empty) {
            return if layout.is_event_log() {
                Ok(())
            } else {
                sink.blank(line, layout.is_labelled())
            };
        }
        let row = rows.row(&record).map_err(|cause| sink.error(line, cause))?;
        match layout.id {
            Some(id) => log.add(record.cell(id), row).map_err(|cause| sink.error(line, cause)),
            None if row.word == Written::Text("")
                && rows.label.is_none()
                && !sink.blank_is_empty() =>
            {
                sink.blank(line, false)
            }
            None => sink.row(row),
        }
    })?;
    log.finish(sink)
}

/// Turns records into rows.
struct Rows<'a> {
    layout: &'a Layout,
    aligned: bool,
    label: Option<usize>,
    negatives: bool,
}

impl Rows<'_> {
    fn row<'a>(&mut self, record: &Record<'a>) -> Result<Row<'a>, String> {
        let layout = self.layout;
        // Under a header, a row may leave out the empty cells at its end.
        let needed = if layout.header.is_empty() { layout.width } else { layout.word + 1 };
        let overflows = (layout.width..record.len()).any(|column| !record.cell(column).is_empty());
        if overflows || record.len() < needed {
            let (cells, width) = (plural(record.len(), "cell"), layout.width);
            return Err(format!(
                "this row has {cells}, but the table has {}",
                plural(width, "column")
            ));
        }
        let word = Written::Text(record.exact_cell(layout.word)?);
        let count = layout.count.map_or(Ok(1), |column| fields::count(record.cell(column)))?;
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
            Err(_) if may_be_count && fields::count(cell).is_ok() => {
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
