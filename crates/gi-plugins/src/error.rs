//! What can go wrong by name: in an expression, a config, the catalog or a file.

use std::ops::Range;
use std::path::PathBuf;

use miette::{Diagnostic, NamedSource, SourceSpan};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with its cause.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// An expression or a config is wrong.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Mistake(#[from] Box<Mistake>),
    /// Two stages answer to one name.
    #[error("the stage name `{name}` is taken twice, by the crates {} and {}", packages[0], packages[1])]
    #[diagnostic(help("rename one of them in its `register!`"))]
    NameTaken {
        /// The name.
        name: String,
        /// The crates of the two stages.
        packages: [&'static str; 2],
    },
    /// A model uses a transform that is not linked into this program.
    #[error("{} needs the stage `{name}`, which this program does not have", path.display())]
    #[diagnostic(help("{}", crate::catalog::HOW_PLUGINS_LINK))]
    MissingStage {
        /// The model file.
        path: PathBuf,
        /// The stage.
        name: String,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file could not be read.
    #[error(transparent)]
    Format(#[from] gi_formats::Error),
    /// A pipeline or a model refused.
    #[error(transparent)]
    Core(#[from] gi_core::Error),
}

/// A place in an expression or a config, and what is wrong there.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{message}")]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// What would be right.
    #[help]
    pub help: Option<String>,
    /// Where, in bytes.
    #[label("here")]
    pub span: SourceSpan,
    #[source_code]
    text: NamedSource<String>,
}

/// A [`Mistake`] that does not know its text yet.
#[derive(Debug)]
pub(crate) struct Fault {
    message: String,
    help: Option<String>,
    span: Range<usize>,
}

impl Fault {
    pub fn new(span: &Range<usize>, message: impl ToString) -> Self {
        Self { message: message.to_string(), help: None, span: span.clone() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn within(self, name: &str, text: &str) -> Error {
        let Self { message, help, span } = self;
        // A long line would bury the message, so then only the part around the place is shown.
        const SHOWN: usize = 200;
        let (mut start, mut end) = (0, text.len());
        if text.lines().any(|line| line.len() > 2 * SHOWN) {
            start = text.floor_char_boundary(span.start.saturating_sub(SHOWN / 4));
            end = text.floor_char_boundary(start + SHOWN);
        }
        // The lines above it stay as blank ones, so that it keeps its number.
        let above = "\n".repeat(text[..start].matches('\n').count());
        let shown = |at: usize| above.len() + at.min(end) - start;
        let span = (shown(span.start)..shown(span.end)).into();
        let text = NamedSource::new(name, above + &text[start..end]);
        Box::new(Mistake { message, help, span, text }).into()
    }
}
