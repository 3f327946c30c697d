//! The laws of learners.

use gi_core::step::Step;
use gi_core::teacher::{Ending, Inquiry, Target};
use gi_core::{
    Budget, Comparison, Entry, Error, Family, Kind, Model, Needs, Pipeline, Result, Spelling,
    Transform,
};

use super::cases::Case;
use super::{Breach, Law, Verdict, require};

pub(super) fn learn(pipeline: &Pipeline, case: &Case, budget: &Budget) -> Result<Model> {
    if pipeline.profile().needs != Needs::Queries {
        return pipeline.learn_within(&case.sample(), budget);
    }
    // The target is what the first learner of positive words in the same family makes of the case.
    let family = pipeline.learner().profile()?.within;
    let examples =
        Entry::all().into_iter().filter(|entry| entry.kind == Kind::Learner && !entry.about.slow);
    let mut teachers: Vec<_> =
        examples.filter_map(|entry| crate::parse_pipeline(entry.about.example).ok()).collect();
    teachers.retain(|one| one.profile().needs == Needs::Positive && one.profile().consistent);
    teachers.retain(|one| {
        one.class().within == if family == Family::Pattern { family } else { Family::Regular }
    });
    let teacher = teachers.first().ok_or(Error::EmptySample { wanted: "targets" })?;
    let target = Pipeline::new(
        pipeline.transforms().stages().to_vec(),
        dyn_clone::clone_box(teacher.learner()),
    )?;
    let inquiry =
        Inquiry { examples: Some(case.sample()), max_length: 7, tests: 200, ..Inquiry::default() };
    let findings = pipeline.query(&mut Target(target.learn(&case.sample())?), &inquiry, budget)?;
    match findings.ending {
        Ending::Stopped(Error::Cancelled) => Err(Error::Cancelled),
        Ending::Stopped(cause) => Err(Error::learning(&pipeline.to_string(), cause.to_string())),
        _ => Ok(findings.model),
    }
}

pub(super) fn laws(pipeline: &Pipeline, case: &Case, model: &Model) -> Verdict {
    consistency(pipeline, case, model)?;
    determinism(pipeline, case, model)?;
    spent_budget(pipeline, case)?;
    serde(pipeline, model)
}

fn consistency(pipeline: &Pipeline, case: &Case, model: &Model) -> Verdict {
    // Dropping labels can let a negative word in.
    let has_labels =
        pipeline.transforms().lower()?.iter().any(|step| matches!(step, Step::Label(_)));
    let promised = case
        .examples()
        .filter(|one| pipeline.profile().consistent && (one.positive || !has_labels));
    for (number, example) in (1..).zip(promised) {
        let verb = if example.positive { "rejects" } else { "accepts" };
        let agrees = model.accepts(example.word)? == example.positive;
        require(Law::Consistency, agrees, || format!("the model {verb} word {number}"))?;
    }
    Ok(())
}

fn determinism(pipeline: &Pipeline, case: &Case, model: &Model) -> Verdict {
    let budget = Budget::default();
    let again = learn(pipeline, case, &budget)?.to_json()?;
    require(Law::Determinism, again == model.to_json()?, || "two runs gave two models".to_owned())?;
    let Some(mut session) = pipeline.session(Spelling::default(), &budget)? else { return Ok(()) };
    for example in case.examples() {
        session.observe(example)?;
    }
    let differs = matches!(session.model()?.compare(model, 6, &budget)?, Comparison::Differ { .. });
    require(Law::Determinism, !differs, || "word by word it learns another language".to_owned())
}

fn spent_budget(pipeline: &Pipeline, case: &Case) -> Verdict {
    let (budget, notices) = Budget::default().recording();
    let sample = case.sample();
    let encoded = pipeline.encode(&sample, &budget)?;
    budget.cancel();
    let outcome = match pipeline.profile().needs {
        Needs::Queries => learn(pipeline, case, &budget).map(drop),
        _ => pipeline.learner().learn(encoded.sample(), &budget).map(drop),
    };
    let stopped = match outcome {
        Ok(()) => notices.try_recv().is_ok(),
        Err(error) => error.is_budget(),
    };
    require(Law::Budget, stopped, || {
        "it went on after it was cancelled; call `budget.check()`".to_owned()
    })
}

fn serde(pipeline: &Pipeline, model: &Model) -> Verdict {
    let broken = |error: &dyn std::error::Error| Breach(Law::Serde, error.to_string());
    let config = serde_json::to_string(pipeline).map_err(|error| broken(&error))?;
    let read: Pipeline = serde_json::from_str(&config).map_err(|error| broken(&error))?;
    let is_same = format!("{read:?}") == format!("{pipeline:?}");
    require(Law::Serde, is_same, || format!("{config} does not read back as it was"))?;
    let text = model.to_json()?;
    let read = Model::from_json(&text).map_err(|error| broken(&error))?;
    let is_same = read.hypothesis() == model.hypothesis() && read.to_json()? == text;
    require(Law::Serde, is_same, || "the model does not read back as it was".to_owned())
}
