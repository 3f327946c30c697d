//! What can go wrong by name: in an expression, a config, the catalog or a file.

use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An expression or a config is wrong.
    #[error(transparent)]
    Mistake(#[from] Box<Mistake>),
    /// Two stages answer to one name.
    #[error("the stage name `{name}` is taken twice, by the crates {} and {}", packages[0], packages[1])]
    NameTaken {
        /// The name.
        name: String,
        /// The crates of the two stages.
        packages: [&'static str; 2],
    },
    /// A model uses a transform that is not linked into this program.
    #[error("{} needs the stage `{name}`, which this program does not have", path.display())]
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

impl Error {
    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        match self {
            Self::Mistake(mistake) => mistake.help.as_deref(),
            Self::NameTaken { .. } => Some("rename one of them in its `register!`"),
            Self::MissingStage { .. } => Some(crate::catalog::HOW_PLUGINS_LINK),
            _ => None,
        }
    }
}

/// A place in an expression or a config, and what is wrong there.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// Where, in bytes.
    pub span: Range<usize>,
    /// What the text is called, and the text.
    name: String,
    text: String,
}

impl Mistake {
    /// The message and the help, around the text with the place marked in it.
    pub fn annotated(&self, in_colour: bool) -> String {
        let place = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(&self.text).path(&self.name).annotation(place);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let report = Level::ERROR.primary_title(&self.message).element(snippet).elements(help);
        if in_colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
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
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let (name, text) = (name.to_owned(), text.to_owned());
        Box::new(Mistake { message, help, span, name, text }).into()
    }
}
