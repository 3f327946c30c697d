//! Transforms in front of a learner.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::encoded::Outside;
use crate::step::Step;
use crate::{
    Budget, Class, Encoded, Error, Learner, Model, Needs, Profile, Result, Sample, Sequence, Stage,
    Transform, plural,
};

/// Zero or more transforms and then a learner, checked to work together.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Config", into = "Config")]
pub struct Pipeline {
    transforms: Sequence,
    learner: Box<dyn Learner>,
    profile: Profile,
    class: Class,
}

impl Pipeline {
    /// Checks the stages and derives their class, without any data.
    pub fn new(transforms: Vec<Box<dyn Transform>>, learner: Box<dyn Learner>) -> Result<Self> {
        let transforms = Sequence::new(transforms);
        let profile = learner.profile()?;
        check_steps(&transforms.lower()?, &*learner, &profile)?;
        let class = Class::derive(&transforms, &*learner)?;
        Ok(Self { transforms, learner, profile, class })
    }

    /// A learner on its own.
    pub fn of(learner: impl Learner) -> Result<Self> {
        Self::new(Vec::new(), Box::new(learner))
    }

    /// The transforms.
    pub fn transforms(&self) -> &Sequence {
        &self.transforms
    }

    /// The learner.
    pub fn learner(&self) -> &dyn Learner {
        &*self.learner
    }

    /// What the learner needs and promises.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The class of languages that it learns.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// Fails if the learner needs a teacher, which is known before any sample is read.
    pub fn check_reads_samples(&self) -> Result<()> {
        match self.profile.needs {
            Needs::Queries => Err(crate::stage::needs_teacher(&self.learner.expression())),
            _ => Ok(()),
        }
    }

    /// Learns from `sample` with no limit on time.
    pub fn learn(&self, sample: &Sample) -> Result<Model> {
        self.learn_within(sample, &Budget::default())
    }

    /// Learns from `sample` within `budget`.
    pub fn learn_within(&self, sample: &Sample, budget: &Budget) -> Result<Model> {
        self.learn_encoded(&self.encode(sample, budget)?, budget)
    }

    /// `sample` as the learner sees it.
    pub fn encode<'a>(&self, sample: &'a Sample, budget: &Budget) -> Result<Encoded<'a>> {
        Encoded::new(&self.transforms, sample, self.profile.needs, budget)
    }

    /// Learns from a sample that was encoded by this pipeline's transforms.
    pub fn learn_encoded(&self, encoded: &Encoded<'_>, budget: &Budget) -> Result<Model> {
        if let Some(Outside { count, cause, .. }) = &encoded.outside {
            if !self.profile.leaves_out_words {
                return Err(cause.clone());
            }
            budget.notice(&format!("left out {}; first: {cause}", plural(*count, "word")));
        }
        let mut sample = Cow::Borrowed(encoded.sample());
        if self.profile.needs != Needs::Labelled && sample.negatives().next().is_some() {
            sample = Cow::Owned(sample.with_examples(sample.positives()));
        }
        if sample.is_empty() {
            return Err(self.empty_sample());
        }
        if self.profile.needs == Needs::Structure
            && sample.iter().all(|one| one.brackets.is_empty())
        {
            return Err(Error::EmptySample { wanted: "bracketed words" });
        }
        let hypothesis = self.learner.learn(&sample, budget)?;
        Model::learned(self, &encoded.codec, sample.alphabet(), hypothesis, budget)
    }

    pub(crate) fn empty_sample(&self) -> Error {
        let labelled = self.profile.needs == Needs::Labelled;
        Error::EmptySample { wanted: if labelled { "examples" } else { "positive examples" } }
    }
}

impl std::fmt::Display for Pipeline {
    /// The pipeline as an expression.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if !self.transforms.stages().is_empty() {
            write!(f, "{} | ", self.transforms.expression())?;
        }
        f.write_str(&self.learner.expression())
    }
}

/// Refuses the pairings that cannot work.
fn check_steps(steps: &[Step], learner: &dyn Learner, profile: &Profile) -> Result<()> {
    let refuse =
        |reason: String, instead: &str| Err(Error::Pairing { reason, instead: instead.to_owned() });
    let name = learner.expression();
    if profile.needs == Needs::Structure && !steps.is_empty() {
        let reason = format!("{name} reads brackets, which a transform would tear apart");
        return refuse(
            reason,
            "use it alone, or put a learner of plain words behind the transforms",
        );
    }
    let (mut labelled, mut compound) = (false, false);
    for step in steps {
        let named = step.named_letters();
        if labelled && !matches!(step, Step::Permute(_) | Step::Block(_) | Step::Label(_)) {
            let reason = "the labels of mggi can be dropped again only through permutations and control codings";
            return refuse(reason.to_owned(), "put the other stages before mggi");
        }
        if let Some(plain) = named.iter().find(|text| compound && !text.starts_with(['(', '['])) {
            let reason = format!(
                "after a control stage the letters look like (ab), so `{plain}` never occurs"
            );
            return refuse(reason, "put the stage that names it before the control stage");
        }
        labelled |= matches!(step, Step::Label(_));
        compound = matches!(step, Step::Block(_) | Step::Split(_))
            || compound && matches!(step, Step::Permute(_));
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    transforms: Vec<Box<dyn Transform>>,
    learner: Box<dyn Learner>,
}

impl TryFrom<Config> for Pipeline {
    type Error = Error;

    fn try_from(config: Config) -> Result<Self> {
        Self::new(config.transforms, config.learner)
    }
}

impl From<Pipeline> for Config {
    fn from(pipeline: Pipeline) -> Self {
        Self { transforms: pipeline.transforms.stages().to_vec(), learner: pipeline.learner }
    }
}
