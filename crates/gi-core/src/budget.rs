//! Limits on a run, and its line back to whoever started it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// The size at which a construction that can blow up stops, unless the budget names another.
const DEFAULT_SIZE: usize = 2_000_000;

/// The memory that such a construction may take, unless it is allowed more states than that.
const DEFAULT_MEGABYTES: usize = 500;

/// Something that a run tells its observer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event<'a> {
    /// How far the work has come.
    Progress {
        /// What is counted, in the plural.
        unit: &'a str,
        /// How many are done.
        done: u64,
        /// How many there will be, if that is known.
        total: Option<u64>,
    },
    /// A fact about the result that its user should know.
    Notice(&'a str),
}

type Observer = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// The time and size that a run may take. Clones share their cancellation.
#[derive(Clone, Default)]
pub struct Budget {
    time: Option<(Instant, Duration)>,
    max_states: Option<usize>,
    cancelled: Arc<AtomicBool>,
    observer: Option<Observer>,
}

impl Budget {
    /// Allows `time`, from now.
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some((Instant::now(), time));
        self
    }

    /// Allows that many states in a hypothesis or in any construction.
    pub fn with_states(mut self, states: usize) -> Self {
        self.max_states = Some(states);
        self
    }

    /// Sends progress and notices to `observer`.
    pub fn observed_by(mut self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The same limits with no observer, for a trial whose events would mislead.
    pub fn unobserved(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }

    /// The same limits, with the notices kept for later and no progress reported.
    pub fn recording(&self) -> (Self, Receiver<String>) {
        let (sender, notices) = std::sync::mpsc::channel();
        let record = move |event: Event<'_>| {
            if let Event::Notice(text) = event {
                // Nobody may want them any more.
                _ = sender.send(text.to_owned());
            }
        };
        (self.clone().observed_by(record), notices)
    }

    /// This budget, with `time` if it had no time limit: the default of an exponential method.
    pub fn or_time(&self, time: Duration) -> Self {
        if self.is_timed() { self.clone() } else { self.clone().with_time(time) }
    }

    /// Whether there is a time limit.
    pub fn is_timed(&self) -> bool {
        self.time.is_some()
    }

    /// The limit on states, if one was set.
    pub fn max_states(&self) -> Option<usize> {
        self.max_states
    }

    /// Makes every later [`check`](Self::check) fail, on all clones.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the run is cancelled or out of time. It reads the clock, so inner loops
    /// call [`check_every`](Self::check_every).
    pub fn check(&self) -> Result<()> {
        match self.time {
            _ if self.cancelled.load(Ordering::Relaxed) => Err(Error::Cancelled),
            Some((start, time)) if start.elapsed() >= time => {
                Err(Error::OutOfTime { seconds: time.as_secs_f64() })
            }
            _ => Ok(()),
        }
    }

    /// [`check`](Self::check), at one `round` in 1,024.
    #[inline]
    pub fn check_every(&self, round: usize) -> Result<()> {
        if round.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// For a structure that is no larger than its input: only a limit that was set applies.
    #[inline]
    pub fn check_states(&self, states: usize) -> Result<()> {
        self.check_against(self.max_states.unwrap_or(usize::MAX), "states", states)
    }

    /// For a construction that can blow up: two million `what` at most, unless a limit was set.
    #[inline]
    pub fn check_size(&self, what: &'static str, size: usize) -> Result<()> {
        self.check_against(self.max_states.unwrap_or(DEFAULT_SIZE), what, size)
    }

    /// For the edges or rules of such a construction, of which each state may have a few.
    #[inline]
    pub fn check_edges(&self, what: &'static str, edges: usize) -> Result<()> {
        self.check_against(self.generous_size().saturating_mul(2), what, edges)
    }

    /// For a construction whose parts differ in size: 500 MB, unless a limit on states allows more
    /// than the default. `what` reads like `MB of rules`. It does not read the clock.
    #[inline]
    pub fn check_memory(&self, what: &'static str, bytes: usize) -> Result<()> {
        self.check_memory_of(what, bytes, DEFAULT_MEGABYTES)
    }

    /// The same with other `megabytes` in the place of the 500, for what is all of a run's memory.
    #[inline]
    pub fn check_memory_of(
        &self,
        what: &'static str,
        bytes: usize,
        megabytes: usize,
    ) -> Result<()> {
        let limit = self.generous_size().saturating_mul(megabytes * 1_000_000 / DEFAULT_SIZE);
        if bytes > limit {
            return Err(Error::TooLarge { what, limit: limit / 1_000_000 });
        }
        Ok(())
    }

    /// A small limit on states is meant for hypotheses, and does not squeeze their parts.
    #[inline]
    fn generous_size(&self) -> usize {
        self.max_states.unwrap_or(0).max(DEFAULT_SIZE)
    }

    #[inline]
    fn check_against(&self, limit: usize, what: &'static str, size: usize) -> Result<()> {
        if size > limit { Err(Error::TooLarge { what, limit }) } else { self.check_every(size) }
    }

    /// Reports that `done` of `total` units are finished.
    pub fn progress(&self, unit: &str, done: u64, total: Option<u64>) {
        self.tell(Event::Progress { unit, done, total });
    }

    /// Reports a fact about the result, such as a search that stopped early.
    pub fn notice(&self, text: &str) {
        self.tell(Event::Notice(text));
    }

    fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("max_states", &self.max_states)
            .finish_non_exhaustive()
    }
}
