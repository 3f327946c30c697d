//! What the registered stages propose.

use gi_core::{Entry, Kind, Learner, Needs, Pipeline, Role, Sample, Sequence, Stage, Summary};

/// The learners to try behind some transforms.
pub(super) enum Learners {
    Quick,
    Slow,
    These(Vec<Box<dyn Learner>>),
}

fn proposals(summary: &Summary, wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = Role> {
    let entries =
        Entry::all().into_iter().filter(move |entry| wanted(entry) && !entry.about.runs_program);
    entries.flat_map(|entry| (entry.propose)(summary))
}

/// No transform, and then each one that is proposed for `sample`.
pub(super) fn transforms(sample: &Sample) -> Vec<Sequence> {
    let summary = Summary::new(sample, false);
    let proposed =
        proposals(&summary, |entry| entry.kind == Kind::Transform).filter_map(|role| match role {
            Role::Transform(transform) => Some(Sequence::new(vec![transform])),
            _ => None,
        });
    [Sequence::default()].into_iter().chain(proposed).collect()
}

impl Learners {
    /// The learners, for the sample that they will see.
    pub fn list(self, sample: &Sample, transformed: bool) -> Vec<Box<dyn Learner>> {
        let slow = match self {
            Self::These(learners) => return learners,
            speed => matches!(speed, Self::Slow),
        };
        let summary = Summary::new(sample, transformed);
        let is_fed = |learner: &dyn Learner| match learner.profile().map(|profile| profile.needs) {
            Ok(Needs::Positive | Needs::Frequencies) => true,
            Ok(Needs::Labelled) => summary.labelled,
            _ => false,
        };
        let proposed =
            proposals(&summary, |entry| entry.kind == Kind::Learner && entry.about.slow == slow);
        let learners = proposed.filter_map(|role| match role {
            Role::Learner(learner) if is_fed(&*learner) => Some(learner),
            _ => None,
        });
        learners.collect()
    }
}

/// The learners of `pipelines`, by their transforms.
pub(super) fn grouped<'a>(
    pipelines: impl Iterator<Item = &'a Pipeline>,
) -> Vec<(Sequence, Learners)> {
    let mut groups: Vec<(Sequence, Vec<_>)> = Vec::new();
    for pipeline in pipelines {
        let (transforms, learner) =
            (pipeline.transforms(), dyn_clone::clone_box(pipeline.learner()));
        match groups.iter_mut().find(|group| group.0.expression() == transforms.expression()) {
            Some(group) => group.1.push(learner),
            None => groups.push((transforms.clone(), vec![learner])),
        }
    }
    groups
        .into_iter()
        .map(|(transforms, learners)| (transforms, Learners::These(learners)))
        .collect()
}
