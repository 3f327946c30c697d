//! Event logs: the rows with one id are one word, in the order of the file.

use gi_core::{Alphabet, Groups, Symbol, Written};

use crate::Result;
use crate::sample::Row;
use crate::sample::row::Sink;
use crate::text::quote;

/// What the rows of one id say of their word.
struct Trace {
    label: Option<bool>,
    count: u64,
    line: u64,
}

/// The rows so far. Those of one id may be far apart.
#[derive(Default)]
pub struct Log {
    ids: Alphabet,
    events: Alphabet,
    /// The trace of each id.
    traces: Vec<Trace>,
    /// The id and the event of each row.
    rows: Vec<(Symbol, Symbol)>,
}

impl Log {
    pub fn add(&mut self, id: &str, row: Row<'_>) -> Result<(), String> {
        let Row { label, count, line, .. } = row;
        if id.is_empty() || row.word == Written::Text("") {
            return Err(format!("this row has no {}", if id.is_empty() { "id" } else { "event" }));
        }
        let index = self.ids.intern(id);
        if index as usize == self.traces.len() {
            self.traces.push(Trace { label, count, line });
        }
        let trace = &mut self.traces[index as usize];
        trace.label = trace.label.or(label);
        if label.is_some() && label != trace.label || count != trace.count {
            let what = if count == trace.count { "label" } else { "count" };
            let (id, start) = (quote(id), trace.line);
            return Err(format!("{id}, which starts at line {start}, has another {what}"));
        }
        // A spreadsheet may hold a no-break space where the user typed a blank.
        let event = row.text();
        let event = if event.is_ascii() { event } else { event.replace('\u{a0}', " ").into() };
        self.rows.push((index, self.events.intern(&event)));
        Ok(())
    }

    pub fn finish(self, sink: &mut Sink<'_>) -> Result<()> {
        let Self { ids, events, traces, rows } = self;
        // The ids are most of the memory of a log with short words.
        drop(ids);
        let words = Groups::new(traces.len(), rows.iter().copied());
        drop(rows);
        let mut texts = Vec::new();
        for (Trace { label, count, line }, id) in traces.into_iter().zip(0..) {
            let word = words.get(id);
            texts.resize(texts.len().max(word.len()), String::new());
            for (text, &event) in texts.iter_mut().zip(word) {
                events.text(event).clone_into(text);
            }
            let word = Written::Symbols(&texts[..word.len()]);
            sink.row(Row { label, count, ..Row::new(word, line) })?;
        }
        Ok(())
    }
}
