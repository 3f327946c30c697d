//! Event logs: the rows with one id are one word, in the order of the file.

use gi_core::{Alphabet, Symbol, Written};

use crate::Result;
use crate::sample::Row;
use crate::sample::row::Sink;
use crate::text::quote;

/// The events of one id.
struct Trace {
    events: Vec<Symbol>,
    label: Option<bool>,
    count: u64,
    line: u64,
}

/// The traces so far. Their rows may be interleaved.
#[derive(Default)]
pub struct Log {
    ids: Alphabet,
    events: Alphabet,
    traces: Vec<Trace>,
}

impl Log {
    pub fn add(&mut self, id: &str, row: Row<'_>) -> Result<(), String> {
        let Row { label, count, line, .. } = row;
        if id.is_empty() || row.word == Written::Text("") {
            return Err(format!("this row has no {}", if id.is_empty() { "id" } else { "event" }));
        }
        let index = self.ids.intern(id) as usize;
        if index == self.traces.len() {
            self.traces.push(Trace { events: Vec::new(), label, count, line });
        }
        let trace = &mut self.traces[index];
        trace.label = trace.label.or(label);
        if label.is_some() && label != trace.label || count != trace.count {
            let what = if count == trace.count { "label" } else { "count" };
            return Err(format!(
                "{}, which starts at line {}, has another {what}",
                quote(id),
                trace.line
            ));
        }
        // A spreadsheet may hold a no-break space where the user typed a blank.
        let event = row.text();
        let event = if event.is_ascii() { event } else { event.replace('\u{a0}', " ").into() };
        trace.events.push(self.events.intern(&event));
        Ok(())
    }

    pub fn finish(self, sink: &mut Sink<'_>) -> Result<()> {
        let mut texts = Vec::new();
        for Trace { events, label, count, line } in self.traces {
            texts.resize(texts.len().max(events.len()), String::new());
            for (text, &event) in texts.iter_mut().zip(&events) {
                self.events.text(event).clone_into(text);
            }
            let word = Written::Symbols(&texts[..events.len()]);
            sink.row(Row { label, count, ..Row::new(word, line) })?;
        }
        Ok(())
    }
}
