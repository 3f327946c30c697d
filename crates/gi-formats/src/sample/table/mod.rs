//! CSV and TSV, as spreadsheets save them: a word a row, or an event a row.

mod events;
mod grid;
mod header;
mod hints;
mod layout;
mod records;
mod roles;
mod rows;

use gi_core::Written;
pub use grid::{doubt, formats};
pub use layout::Layout;

use super::fields::is_named;
use super::row::Sink;
use crate::Result;
use crate::text::Text;
use records::Record;
use rows::Rows;

const TOTAL: &str = "this looks like a row of totals; delete it, or pass --format table to read \
                     it like the other rows";

pub fn read(text: &mut Text, layout: &Layout, sink: &mut Sink<'_>) -> Result<()> {
    let (mut rows, mut log) = (Rows::new(layout, sink.options), events::Log::default());
    let minds_totals = sink.options.format.is_none() && !sink.options.aligned;
    // The line of the latest row, if it looks like totals. Above other rows, `total` is a word.
    let mut total = None;
    records::for_each(text, layout.delimiter, |record| {
        let line = record.line;
        let repeats_header = layout.header.len() > 1 && record.cells().eq(&layout.header);
        if line <= layout.header_line || repeats_header {
            return Ok(());
        }
        match record.cells().find(|cell| !cell.is_empty()) {
            None if layout.is_event_log() => Ok(()),
            None => sink.blank(line, layout.is_labelled()),
            Some(first) => {
                total = (minds_totals && is_total(first)).then_some(line);
                add(&record, layout, &mut rows, &mut log, sink)
            }
        }
    })?;
    match total {
        Some(line) => Err(sink.error(line, TOTAL)),
        None => log.finish(sink),
    }
}

fn add(
    record: &Record<'_>,
    layout: &Layout,
    rows: &mut Rows<'_>,
    log: &mut events::Log,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let at = |cause| sink.error(record.line, cause);
    let row = rows.row(record).map_err(at)?;
    let is_blank = row.word == Written::Text("") && !rows.is_labelled() && !sink.blank_is_empty();
    match layout.roles.id {
        Some(id) => log.add(record.cell(id), row).map_err(at),
        None if is_blank => sink.blank(record.line, false),
        None => sink.row(row),
    }
}

fn is_total(cell: &str) -> bool {
    is_named(cell.strip_suffix(':').unwrap_or(cell), &["total", "grand total"])
}
