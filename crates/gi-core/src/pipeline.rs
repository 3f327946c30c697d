//! Transforms in front of a learner.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::step::Step;
use crate::{
    Budget, Class, Codec, Error, Example, Learner, Lexer, Model, Needs, Profile, Result, Sample,
    Sequence, Stage, Transform, plural,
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

/// A sample as a learner sees it behind some transforms. Many learners can share one.
#[derive(Debug, Clone)]
pub struct Encoded {
    codec: Codec,
    sample: Sample,
    /// Why the first positive word outside the domain of the transforms is, and how many are.
    outside: Option<(Error, usize)>,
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
        // Such a sample is its own encoding, and a copy would double the memory of a large one.
        if self.transforms.stages().is_empty() && sample.alphabet().texts().is_sorted() {
            let lexer = Lexer::over(sample.spelling(), sample.alphabet().clone());
            return self.learn_letters(&Codec::of_steps(Vec::new(), lexer), sample, budget);
        }
        let labelled = self.profile.needs == Needs::Labelled;
        self.learn_encoded(&Encoded::new(&self.transforms, sample, labelled, budget)?, budget)
    }

    /// Learns from a sample that was encoded by this pipeline's transforms.
    pub fn learn_encoded(&self, encoded: &Encoded, budget: &Budget) -> Result<Model> {
        match &encoded.outside {
            Some((error, count)) if self.profile.leaves_out_words => {
                budget.notice(&format!("left out {}; first: {error}", plural(*count, "word")));
            }
            Some((error, _)) => return Err(error.clone()),
            None => {}
        }
        self.learn_letters(&encoded.codec, &encoded.sample, budget)
    }

    /// Learns from a sample over the letters that `codec` made.
    fn learn_letters(&self, codec: &Codec, sample: &Sample, budget: &Budget) -> Result<Model> {
        let mut sample = Cow::Borrowed(sample);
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
        Model::learned(self, codec, sample.alphabet(), hypothesis, budget)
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

impl Encoded {
    /// Encodes the positive words of `sample`, and the negative ones too if `labelled`. A negative
    /// word outside the domain of the transforms is rejected anyway, so it is left out.
    pub fn new(
        transforms: &dyn Transform,
        sample: &Sample,
        labelled: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut codec =
            Codec::over(transforms, Lexer::over(sample.spelling(), sample.alphabet().clone()))?;
        let (moves_letters, mut origins) = (!codec.steps().is_empty(), Vec::new());
        let hides_letters =
            labelled && codec.steps().iter().any(|step| matches!(step, Step::Morphism(_)));
        let (mut encoded, mut outside) = (Sample::new(sample.spelling()), None);
        for (index, example) in
            sample.iter().enumerate().filter(|(_, one)| labelled || one.positive)
        {
            budget.check_every(index)?;
            match codec.encode_symbols(example.word, budget) {
                Ok(word) if moves_letters => {
                    encoded.push(Example { word, brackets: &[], ..example })
                }
                Ok(_) => encoded.push(example),
                Err(Error::Encode { .. }) if !example.positive => continue,
                Err(error @ Error::Encode { .. }) => {
                    outside.get_or_insert((error, 0)).1 += 1;
                    continue;
                }
                Err(error) => return Err(error),
            }
            origins.extend(hides_letters.then_some(example.word));
        }
        let encoded = encoded.with_alphabet(codec.letters().clone()).sorted_alphabet();
        let mut shown = FxHashMap::default();
        for (example, &word) in encoded.iter().zip(&origins) {
            let (other, positive) = *shown.entry(example.word).or_insert((word, example.positive));
            if positive != example.positive && other != word {
                let [first, second] = [other, word].map(|word| sample.alphabet().quote(word));
                let (positive, negative) = if positive { (first, second) } else { (second, first) };
                let image = encoded.alphabet().quote(example.word);
                return Err(Error::Collision { positive, negative, image });
            }
        }
        drop(shown);
        Ok(Self { codec, sample: encoded, outside })
    }

    /// What the learner sees.
    pub fn sample(&self) -> &Sample {
        &self.sample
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
