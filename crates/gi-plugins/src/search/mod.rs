//! The search for a pipeline, as well as for the grammar.
//!
//! Each registered stage proposes variants of itself. Every transform is paired with every quick
//! learner on a part of the sample; the best pairs, and then the slow learners, get all of it. The
//! work is fixed, so the result does not depend on the machine or on its number of threads.

mod candidates;
mod description;
mod judge;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use gi_core::{Budget, Encoded, Error, Model, Needs, Pipeline, Result, Sample, Sequence, Stage};
use rayon::prelude::*;
use serde::Serialize;

use candidates::Learners;
use judge::{Judge, Score};

/// The number of pipelines with transforms that go on from the first round for their score.
const SURVIVORS: usize = 12;

/// The number of pipelines that are learned again on the whole sample.
const FINALISTS: usize = 6;

/// The states that a hypothesis may have.
const STATES: usize = 1000;

/// The same for a learner that must fit every label: on a poor encoding it goes on adding states,
/// ever more slowly.
#[derive(Clone, Copy)]
struct FittedStates {
    alone: usize,
    transformed: usize,
}

const FIRST_ROUND: FittedStates = FittedStates { alone: 60, transformed: 60 };

/// Without transforms a large automaton may be right, which a part of the sample would not show.
const LATER_ROUNDS: FittedStates = FittedStates { alone: STATES, transformed: 200 };

/// A pipeline that was tried, with its score.
#[derive(Debug, Clone, Serialize)]
pub struct Ranked {
    /// The pipeline, as an expression.
    pub pipeline: String,
    /// The family that its class is within.
    pub within: String,
    /// From labelled words: the accuracy on the held-out ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f64>,
    /// The size of the model; from positive words, together with that of the words under it.
    pub bits: f64,
}

/// What the search found.
#[derive(Debug, Clone)]
pub struct Found {
    /// The best pipeline.
    pub pipeline: Pipeline,
    /// Its model.
    pub model: Model,
    /// Whether it fits clearly better than a model that says the same of every word.
    pub beats_trivial: bool,
    /// The best pipeline and then the runners-up.
    pub ranking: Vec<Ranked>,
    /// The number of pipelines that were tried.
    pub tried: u64,
}

struct Trial {
    pipeline: Pipeline,
    model: Model,
    score: Score,
}

/// Finds a pipeline for `sample`, in which no word is labelled both ways. If the budget runs out
/// or is cancelled, the best so far is returned, with a notice.
pub fn search(sample: &Sample, budget: &Budget) -> Result<Found> {
    if sample.positives().next().is_none() {
        return Err(Error::EmptySample { wanted: "positive examples" });
    }
    let whole = sample.clone().sorted_alphabet().distinct();
    let (rough, careful) = (Judge::rough(&whole), Judge::careful(&whole));
    let search = Search { budget, tried: AtomicU64::new(0) };

    let everything =
        candidates::transforms(&careful.training).into_iter().map(|one| (one, Learners::Quick));
    let first = search.round(everything.collect(), &rough, FIRST_ROUND, &[]);

    let mut pairs = vec![(Sequence::default(), Learners::Quick)];
    let survivors = survivors(&first, &rough).into_iter().map(|trial| &trial.pipeline);
    pairs.extend(candidates::grouped(survivors));
    let mut trials = search.round(pairs, &careful, LATER_ROUNDS, &[]);

    // The leading transform has earned every learner.
    let leader = trials.first().map(|best| best.pipeline.transforms().clone());
    let leader = leader.filter(|one| !one.stages().is_empty());
    let mut pairs: Vec<_> = leader.iter().map(|one| (one.clone(), Learners::Quick)).collect();
    if !trials.first().is_some_and(|best| careful.is_settled(best.score)) {
        let transforms = leader.into_iter().chain([Sequence::default()]);
        pairs.extend(transforms.map(|one| (one, Learners::Slow)));
    }
    trials.extend(search.round(pairs, &careful, LATER_ROUNDS, &trials));
    careful.rank(&mut trials);

    let (judge, trials) = if trials.is_empty() { (&rough, first) } else { (&careful, trials) };
    search.conclude(trials, judge, &whole)
}

/// The best trials with transforms; then for each transform its best, and those that accept fewer
/// negative words than all its better ones. Such a model may only have seen too few positive words.
fn survivors<'a>(ranked: &'a [Trial], judge: &Judge) -> Vec<&'a Trial> {
    let mut best: Vec<_> =
        ranked.iter().filter(|trial| !trial.pipeline.transforms().stages().is_empty()).collect();
    let mut rest = best.split_off(SURVIVORS.min(best.len()));
    rest.retain(|trial| judge.beats_trivial(trial.score));
    let mut fewest = HashMap::new();
    rest.retain(|Trial { pipeline, score, .. }| {
        let fewest = fewest.entry(pipeline.transforms().expression()).or_insert(usize::MAX);
        let is_fewer = score.false_accepts < *fewest;
        *fewest = score.false_accepts.min(*fewest);
        is_fewer
    });
    best.into_iter().chain(rest).collect()
}

struct Search<'a> {
    budget: &'a Budget,
    tried: AtomicU64,
}

impl Search<'_> {
    /// Tries the learners behind each of the transforms, which encode once for all of them.
    /// What is `known` is not tried again. The best trial comes first.
    fn round(
        &self,
        pairs: Vec<(Sequence, Learners)>,
        judge: &Judge,
        states: FittedStates,
        known: &[Trial],
    ) -> Vec<Trial> {
        let known: HashSet<_> = known.iter().map(|trial| trial.pipeline.to_string()).collect();
        let behind = |(transforms, learners): (Sequence, Learners)| {
            let transformed = !transforms.stages().is_empty();
            let within = |states: usize| {
                self.budget
                    .unobserved()
                    .with_states(states.min(self.budget.max_states().unwrap_or(states)))
            };
            let (budget, fitting) = (
                within(STATES),
                within(if transformed { states.transformed } else { states.alone }),
            );
            let Ok(encoded) = Encoded::new(&transforms, &judge.training, Needs::Labelled, &budget)
            else {
                return Vec::new();
            };
            // A candidate that fails is only a poor candidate.
            let attempt = |learner| {
                let pipeline = Pipeline::new(transforms.stages().to_vec(), learner).ok();
                let pipeline = pipeline.filter(|one| !known.contains(&one.to_string()))?;
                self.budget.progress("pipelines", self.tried.fetch_add(1, Ordering::Relaxed), None);
                let fits_labels =
                    pipeline.profile().needs == Needs::Labelled && pipeline.profile().consistent;
                let model = pipeline
                    .learn_encoded(&encoded, if fits_labels { &fitting } else { &budget })
                    .ok()?;
                Some(Trial { score: judge.score(&model, self.budget).ok()?, pipeline, model })
            };
            learners
                .list(encoded.sample(), transformed)
                .into_par_iter()
                .filter_map(attempt)
                .collect()
        };
        let mut trials: Vec<_> = pairs.into_par_iter().flat_map_iter(behind).collect();
        judge.rank(&mut trials);
        trials
    }

    /// Learns the best pipelines again on the whole sample, and chooses among them.
    fn conclude(&self, mut trials: Vec<Trial>, judge: &Judge, whole: &Sample) -> Result<Found> {
        let Some(best) = trials.first().map(|trial| trial.score) else {
            self.budget.check()?;
            return Err(Error::learning(
                "auto",
                "no pipeline could learn from this sample within the budget",
            ));
        };
        let is_finalist = |(_, trial): &(usize, &Trial)| {
            judge.is_tied(trial.score, best) || judge.is_twin(trial, &trials[0], self.budget)
        };
        let finalists: Vec<_> =
            trials.iter().enumerate().filter(is_finalist).take(FINALISTS).collect();
        let refit = |(index, trial): (usize, &Trial)| {
            let (budget, notices) = self.budget.recording();
            let model = trial.pipeline.learn_within(whole, &budget).ok()?;
            Some((judge.final_cost(&model, whole, self.budget).ok()?, index, model, notices))
        };
        let refits: Vec<_> = finalists.into_par_iter().filter_map(refit).collect();
        match refits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, index, model, notices)) => {
                notices.try_iter().for_each(|notice| self.budget.notice(&notice));
                trials[..=index].rotate_right(1);
                trials[0].model = model;
            }
            None => self.budget.notice("the model was learned from only a part of the sample"),
        }
        if let Err(stop) = self.budget.check() {
            self.budget
                .notice(&format!("the search stopped early ({stop}); this is the best so far"));
        }
        let ranked = |Trial { pipeline, score, .. }: &Trial| Ranked {
            pipeline: pipeline.to_string(),
            within: pipeline.class().within.to_string(),
            accuracy: judge.accuracy(*score),
            bits: score.bits,
        };
        let ranking = trials.iter().map(ranked).collect();
        let Trial { pipeline, model, score } = trials.swap_remove(0);
        let tried = self.tried.load(Ordering::Relaxed);
        Ok(Found { pipeline, model, beats_trivial: judge.beats_trivial(score), ranking, tried })
    }
}
