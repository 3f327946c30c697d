//! What can go wrong with a file.

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with its place and its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A file could not be opened or read.
    #[error("cannot read {file}: {cause}")]
    Io { file: String, cause: std::io::Error },
    /// One line of a file is at fault. Lines count from 1.
    #[error("{file}, line {line}: {cause}")]
    Line { file: String, line: u64, cause: String },
    /// A file as a whole is at fault.
    #[error("{file}: {cause}")]
    File { file: String, cause: String },
    /// A request that no file is to blame for, such as a format that cannot hold a model.
    #[error("{0}")]
    Refused(String),
    /// A refusal from `gi-core`.
    #[error(transparent)]
    Core(#[from] gi_core::Error),
}

impl Error {
    /// `line` of `file` is at fault.
    pub(crate) fn at(file: &str, line: u64, cause: impl Into<String>) -> Self {
        Self::Line { file: file.to_owned(), line, cause: cause.into() }
    }

    /// `file` as a whole is at fault.
    pub(crate) fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Self::File { file: file.to_owned(), cause: cause.into() }
    }

    /// Puts any other error down to `file` as a whole.
    pub(crate) fn blaming<E: ToString>(file: &str) -> impl Fn(E) -> Self {
        move |error| Self::in_file(file, error.to_string())
    }

    /// `file` could not be opened or read.
    pub(crate) fn io(file: &str, cause: std::io::Error) -> Self {
        Self::Io { file: file.to_owned(), cause }
    }
}
