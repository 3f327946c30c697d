//! Results go to standard output; notices and progress go to standard error.

use std::io::{BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use gi_core::Event;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::error::Result;

/// A run shows its progress once it has taken this long.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Console {
    pub out: BufWriter<StdoutLock<'static>>,
    pub status: Status,
    /// Results go to a terminal, so each line is shown as it comes.
    is_watched: bool,
}

/// The line of standard error that shows progress at a terminal, and the notices above it.
#[derive(Clone)]
pub struct Status {
    bar: ProgressBar,
}

impl Console {
    pub fn new() -> Self {
        let out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
        Self {
            out,
            status: Status { bar: ProgressBar::hidden() },
            is_watched: std::io::stdout().is_terminal(),
        }
    }

    /// Starts to show progress, if standard error is a terminal and the run turns out to be long.
    pub fn show_progress(&self) {
        let target = indicatif::ProgressDrawTarget::stderr();
        if target.is_hidden() {
            return;
        }
        let (bar, start) = (self.status.bar.clone(), Instant::now());
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE.saturating_sub(start.elapsed()));
            if !bar.is_finished() {
                bar.set_draw_target(target);
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        self.status.restyle(false);
    }

    /// One line of results.
    pub fn line(&mut self, text: impl std::fmt::Display) -> Result<()> {
        writeln!(self.out, "{text}")?;
        if self.is_watched { self.finish() } else { Ok(()) }
    }

    /// Fields with tabs between them, as one of many lines.
    #[inline]
    pub fn row(&mut self, fields: &[&str]) -> Result<()> {
        for (index, field) in fields.iter().enumerate() {
            self.out.write_all(field.as_bytes())?;
            self.out.write_all(if index + 1 < fields.len() { b"\t" } else { b"\n" })?;
        }
        if self.is_watched { self.finish() } else { Ok(()) }
    }

    /// A value under a label, with its later lines under its first.
    pub fn field(&mut self, label: &str, value: impl std::fmt::Display) -> Result<()> {
        let indent = format!("\n{:1$}", "", label.len().max(8) + 1);
        self.line(format_args!("{label:8} {}", value.to_string().trim_end().replace('\n', &indent)))
    }

    /// One JSON value on one line.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        self.line(serde_json::to_string(value).map_err(std::io::Error::from)?)
    }

    pub fn notice(&self, text: impl AsRef<str>) {
        self.status.tell(Event::Notice(text.as_ref()));
    }

    pub fn finish(&mut self) -> Result<()> {
        self.status.bar.finish_and_clear();
        Ok(self.out.flush()?)
    }
}

impl Status {
    pub fn tell(&self, event: Event<'_>) {
        match event {
            Event::Notice(text) => self.bar.suspend(|| tell(&format!("note: {text}"))),
            Event::Progress { unit, done, total } => {
                if total != self.bar.length() {
                    total.map_or_else(
                        || self.bar.unset_length(),
                        |total| self.bar.set_length(total),
                    );
                    self.restyle(total.is_some());
                }
                self.bar.set_position(done);
                self.bar.set_message(format!("{} {unit}", indicatif::HumanCount(done)));
            }
        }
    }

    fn restyle(&self, has_total: bool) {
        let template =
            if has_total { "{elapsed} [{bar:30}] {msg}" } else { "{elapsed} {spinner} {msg}" };
        ProgressStyle::with_template(template)
            .into_iter()
            .for_each(|style| self.bar.set_style(style));
    }
}

/// A line on standard error. If that cannot be written, there is nobody to tell.
pub fn tell(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
