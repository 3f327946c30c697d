//! How far a file has been read.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// How far a file has been read. Its clones follow the same file, from any thread.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    bytes: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Progress {
    pub(super) fn towards(total: Option<u64>) -> Self {
        Self { total, ..Self::default() }
    }

    /// `source`, with what is read from it counted here.
    pub(super) fn count<R: Read>(&self, source: R) -> impl Read + use<R> {
        Counted { source, bytes: self.bytes.clone() }
    }

    /// The bytes read so far, as they are stored.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The size of the file, if it has one.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

struct Counted<R> {
    source: R,
    bytes: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
