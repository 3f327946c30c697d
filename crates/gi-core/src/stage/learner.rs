//! Learners: from examples, or from a teacher, to a hypothesis.

use serde::{Deserialize, Serialize};

use crate::{Budget, Error, Example, Family, Hypothesis, Result, Sample, Stage, Summary, Teacher};

/// What a learner learns from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Needs {
    /// Words of the language.
    Positive,
    /// Words inside and outside the language.
    Labelled,
    /// Words of the language, as often as they occur.
    Frequencies,
    /// Bracketed words of the language.
    Structure,
    /// A teacher.
    Queries,
}

impl std::fmt::Display for Needs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Positive => "positive examples",
            Self::Labelled => "labelled examples",
            Self::Frequencies => "frequencies",
            Self::Structure => "bracketed examples",
            Self::Queries => "queries",
        })
    }
}

/// What a learner needs and promises.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    /// What it learns from.
    pub needs: Needs,
    /// The name of its class, such as `2-TLSS`.
    pub class: String,
    /// The smallest family that holds the class.
    pub within: Family,
    /// Whether the class is all of that family.
    pub exact: bool,
    /// Whether it identifies the class in the limit; a heuristic does not.
    pub identifies: bool,
    /// Whether its hypothesis agrees with every example that it reads.
    pub consistent: bool,
    /// Whether it sets odd words aside. Those that the transforms cannot encode are then no error.
    pub leaves_out_words: bool,
}

impl Profile {
    /// A consistent learner that identifies `class`, a part of the family `within`.
    pub fn new(needs: Needs, class: impl Into<String>, within: Family) -> Self {
        Self {
            needs,
            class: class.into(),
            within,
            exact: false,
            identifies: true,
            consistent: true,
            leaves_out_words: false,
        }
    }

    /// The class is all of its family.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// No theorem says that the learner converges.
    pub fn heuristic(self) -> Self {
        Self { identifies: false, ..self }
    }

    /// The learner sets odd words aside, which makes it an inconsistent heuristic.
    pub fn leaving_out_words(self) -> Self {
        Self { leaves_out_words: true, ..self.heuristic().inconsistent() }
    }

    /// The hypothesis may disagree with an example.
    pub fn inconsistent(self) -> Self {
        Self { consistent: false, ..self }
    }
}

/// The last stage of a pipeline. It implements one of [`learn`](Self::learn),
/// [`online`](Self::online) and [`query`](Self::query), or the first two.
pub trait Learner: Stage {
    /// What it needs and promises. Fails if its parameters make no sense.
    fn profile(&self) -> Result<Profile>;

    /// Learns from `sample`, which holds negative words only if the learner needs
    /// [`Labelled`](Needs::Labelled) ones. A pipeline numbers the letters in the order of their texts.
    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut run = self.online().ok_or_else(|| needs_teacher(&self.expression()))?;
        for (index, example) in sample.iter().enumerate() {
            budget.check_every(index)?;
            run.observe(example, budget)?;
        }
        run.hypothesis(budget)
    }

    /// Starts a run that reads one example at a time, if the learner can work that way.
    fn online(&self) -> Option<Box<dyn Online>> {
        None
    }

    /// The variants of this stage that the pipeline search should try on such a sample.
    fn propose(_summary: &Summary) -> Vec<Self>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// Learns by asking `teacher`.
    fn query(&self, _teacher: &mut dyn Teacher, _budget: &Budget) -> Result<Hypothesis> {
        Err(Error::Pairing {
            reason: format!("{} learns from a sample, not from a teacher", self.expression()),
            instead: "use `gi learn`, or a learner such as ttt".to_owned(),
        })
    }
}

pub(crate) fn needs_teacher(learner: &str) -> Error {
    Error::Pairing {
        reason: format!("{learner} learns from a teacher, not from a sample"),
        instead: "use `gi query`, or a learner such as rpni".to_owned(),
    }
}

/// A learner at work in Gold's model. Letters are numbered as they come.
pub trait Online: Send {
    /// Reads one example, and says whether the hypothesis changed.
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool>;

    /// The hypothesis for the examples so far.
    fn hypothesis(&self, budget: &Budget) -> Result<Hypothesis>;
}
