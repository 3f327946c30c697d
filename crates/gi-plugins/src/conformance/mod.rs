//! The laws that every stage must keep, checked on seeded random input.
//!
//! A plugin's whole test suite can be one call:
//!
//! ```
//! gi_plugins::conformance::check(&gi_transforms::Psi::default())?;
//! # Ok::<(), gi_plugins::conformance::Failure>(())
//! ```

mod cases;
mod learner;
mod transform;

use std::panic::{AssertUnwindSafe, catch_unwind};

use gi_core::{Entry, Pipeline, Role, Stage};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use cases::Case;

/// The number of random samples that a stage is tried on.
const CASES: u64 = 24;
const SLOW_CASES: u64 = 4;

/// Something that a stage promises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// It works on small input, with neither an error nor a panic.
    Works,
    /// Decoding undoes encoding.
    Decoding,
    /// The output grammar has the same words as the model.
    Grammar,
    /// The grammar is in the class that was derived.
    Class,
    /// A consistent learner's model agrees with the sample.
    Consistency,
    /// The same sample gives the same model, word by word too.
    Determinism,
    /// A learner whose budget is spent stops, or says that it stopped.
    Budget,
    /// Stages and models come back the same from JSON.
    Serde,
}

/// A broken law, with a small case that shows it.
#[derive(Clone, thiserror::Error)]
#[error("`{stage}` breaks the law {law:?} on {case}: {detail}")]
pub struct Failure {
    /// The stage or pipeline, as an expression.
    pub stage: String,
    /// The law.
    pub law: Law,
    /// The sample, shrunk for as long as it kept failing. A negative word has `-` in front.
    pub case: String,
    /// What went wrong.
    pub detail: String,
}

/// A failing test prints this form, so it is the readable one.
impl std::fmt::Debug for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// A law that one case breaks, and how.
struct Breach(Law, String);

type Verdict<T = ()> = Result<T, Breach>;

impl From<gi_core::Error> for Breach {
    fn from(error: gi_core::Error) -> Self {
        Self(Law::Works, error.to_string())
    }
}

fn require(law: Law, holds: bool, detail: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Breach(law, detail())) }
}

/// Checks the laws of one stage.
pub fn check(stage: &dyn Stage) -> Result<(), Failure> {
    let pipeline = match dyn_clone::clone_box(stage).into_role() {
        Role::Learner(learner) => Pipeline::new(Vec::new(), learner),
        Role::Transform(transform) => transform::behind(transform),
        Role::Labelling(labelling) => {
            transform::behind(Box::new(gi_transforms::Mggi { labelling }))
        }
    };
    let name = stage.expression();
    let pipeline = pipeline.map_err(|error| unusable(&name, error))?;
    check_pipeline(&pipeline, if stage.entry().about.slow { SLOW_CASES } else { CASES })
        .map_err(|failure| Failure { stage: name, ..failure })
}

/// Checks every stage that the crate `package` registers, as its example has it. In a plugin's
/// tests, that name is `env!("CARGO_PKG_NAME")`.
pub fn check_package(package: &str) -> Result<(), Failure> {
    let entries: Vec<_> =
        Entry::all().into_iter().filter(|entry| entry.package == package).collect();
    if entries.is_empty() {
        return Err(unusable(
            package,
            format!("it has no stage; {}", crate::catalog::HOW_PLUGINS_LINK),
        ));
    }
    entries.into_iter().try_for_each(check_entry)
}

/// Checks one registered stage, as its example has it.
pub fn check_entry(entry: &Entry) -> Result<(), Failure> {
    let stage = crate::Spec::expression(entry.about.example).stage(entry.kind);
    check(&*stage.map_err(|error| unusable(entry.name, format!("its example is wrong: {error}")))?)
}

fn unusable(stage: &str, detail: impl ToString) -> Failure {
    failure(stage, &Case::default(), Breach(Law::Works, detail.to_string()))
}

/// Checks the laws of all stages of `pipeline` together, on that many random samples.
pub fn check_pipeline(pipeline: &Pipeline, cases: u64) -> Result<(), Failure> {
    let name = pipeline.to_string();
    let mut refusals = Vec::new();
    for seed in 0..cases {
        let case = Case::random(pipeline, &mut ChaCha8Rng::seed_from_u64(seed));
        match judge(pipeline, &case) {
            Ok(refusal) => refusals.extend(refusal.map(|refusal| (case, refusal))),
            Err(breach) => {
                let (case, breach) = shrink(pipeline, case, breach);
                return Err(failure(&name, &case, breach));
            }
        }
    }
    // A learner may find that a sample is outside its class, but not that every sample is.
    match refusals.pop().filter(|_| refusals.len() as u64 + 1 == cases) {
        Some((case, refusal)) => Err(failure(&name, &case, refusal.into())),
        None => Ok(()),
    }
}

/// The first law that `case` breaks; else the learner's refusal of it, if any.
fn judge(pipeline: &Pipeline, case: &Case) -> Verdict<Option<gi_core::Error>> {
    let laws = || {
        transform::decoding(pipeline, case)?;
        let model = match learner::learn(pipeline, case, &gi_core::Budget::default()) {
            Err(
                refusal @ (gi_core::Error::Learning { .. } | gi_core::Error::EmptySample { .. }),
            ) => return Ok(Some(refusal)),
            model => model?,
        };
        learner::laws(pipeline, case, &model)?;
        transform::grammar(&model).map(|()| None)
    };
    catch_unwind(AssertUnwindSafe(laws))
        .unwrap_or_else(|_| Err(Breach(Law::Works, "it panicked".to_owned())))
}

fn shrink(pipeline: &Pipeline, mut case: Case, mut breach: Breach) -> (Case, Breach) {
    loop {
        let still_fails = |smaller: Case| {
            let again = judge(pipeline, &smaller).err().filter(|again| again.0 == breach.0)?;
            Some((smaller, again))
        };
        match case.smaller().into_iter().find_map(still_fails) {
            Some(smaller) => (case, breach) = smaller,
            None => return (case, breach),
        }
    }
}

fn failure(stage: &str, case: &Case, Breach(law, detail): Breach) -> Failure {
    Failure { stage: stage.to_owned(), law, case: case.to_string(), detail }
}
