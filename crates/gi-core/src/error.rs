//! What can go wrong while a pipeline is built, run or asked about.

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with its cause.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A stage was given a value that it cannot work with.
    #[error("{stage}: {reason}")]
    Parameter { stage: String, reason: String },
    /// Two stages, or a stage and its data, cannot work together.
    #[error("{reason}; {instead}")]
    Pairing { reason: String, instead: String },
    /// The sample holds nothing that the learner reads.
    #[error("there are no {wanted} to learn from")]
    EmptySample { wanted: &'static str },
    /// One word is both positive and negative.
    #[error("the word {word} is labelled both ways")]
    Conflict { word: String },
    /// A morphism hides the difference between a positive and a negative word.
    #[error(
        "the positive word {positive} and the negative word {negative} are both shown to the \
         learner as {image}; keep a letter that tells them apart"
    )]
    Collision { positive: String, negative: String, image: String },
    /// A word is outside the domain of a transform.
    #[error("cannot encode {word}: {reason}")]
    Encode { word: String, reason: String },
    /// A string of letters is the encoding of no word.
    #[error("cannot decode {letters}: {reason}")]
    Decode { letters: String, reason: String },
    /// A learner found no hypothesis.
    #[error("{stage}: {reason}")]
    Learning { stage: String, reason: String },
    /// A teacher failed or contradicted itself.
    #[error("on the word {word}, the teacher {reason}")]
    Teacher { word: String, reason: String },
    /// The model cannot answer this kind of question.
    #[error("{0}")]
    Unsupported(String),
    /// An automaton, grammar or model breaks its own rules.
    #[error("malformed {what}: {reason}")]
    Malformed { what: &'static str, reason: String },
    /// The time budget ran out.
    #[error("the budget of {seconds} s ran out")]
    OutOfTime { seconds: f64 },
    /// A construction outgrew the budget.
    #[error("that would take more than {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    /// The run was cancelled.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// `stage` cannot work with one of its values.
    pub fn parameter(stage: &str, reason: impl Into<String>) -> Self {
        Self::Parameter { stage: stage.to_owned(), reason: reason.into() }
    }

    /// The learner `stage` found no hypothesis.
    pub fn learning(stage: &str, reason: impl Into<String>) -> Self {
        Self::Learning { stage: stage.to_owned(), reason: reason.into() }
    }

    /// A `what` breaks its own rules.
    pub fn malformed(what: &'static str, reason: impl Into<String>) -> Self {
        Self::Malformed { what, reason: reason.into() }
    }

    /// Whether a larger budget might have avoided this.
    pub fn is_budget(&self) -> bool {
        matches!(self, Self::OutOfTime { .. } | Self::TooLarge { .. } | Self::Cancelled)
    }
}

/// `1 state`, `2 states`: a count with a regular noun, for messages.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
