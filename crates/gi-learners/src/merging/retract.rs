//! Takes back wrong merges.
//!
//! One wrong early merge sends some words through states that are not theirs. The rest of the
//! automaton is still found, but it grows a patch of little used states that only memorise those
//! words. So the blame goes to the merge whose words most often run into such a patch, and the run
//! is repeated without it. This is our own heuristic; the smaller automaton wins.

use gi_core::{Budget, Result, Sample, State, Symbol, Table};

use super::Merged;
use super::links::Id;

/// Unless both the doubtful merges and the others are this share of all, there is either no patch
/// or nothing else.
const LEAST_SHARE: f64 = 0.15;

/// A merge is above suspicion with this many times the score that is beyond doubt.
const ABOVE_SUSPICION: f64 = 1.5;

/// Its words must run into the patch this many standard deviations more often than others do.
const DEVIATIONS: f64 = 10.0;

const MOST_RUNS: usize = 8;
const MOST_FAILURES: usize = 3;

/// A merge that was made: the edge that it redirected, and the node that this edge led to.
pub(super) struct Made {
    pub parent: State,
    pub letter: Symbol,
    pub node: Id,
    pub score: f64,
}

/// The result of one run, and how it came about.
pub(super) struct Attempt<Tally> {
    pub merged: Merged<Tally>,
    pub merges: Vec<Made>,
}

/// The smallest automaton that `run` gives, which never merges the nodes that it is handed. A merge
/// is doubtful if its score is below `enough`.
pub(super) fn smallest<Tally>(
    sample: &Sample,
    enough: f64,
    budget: &Budget,
    run: impl Fn(&[Id], &Budget) -> Result<Attempt<Tally>>,
) -> Result<Merged<Tally>> {
    let mut best = run(&[], budget)?;
    let (mut apart, mut cleared) = (Vec::new(), Vec::new());
    while apart.len() + cleared.len() < MOST_RUNS
        && cleared.len() < MOST_FAILURES
        && let Some(suspect) = best.suspect(sample, enough, &cleared)
    {
        apart.push(suspect);
        match run(&apart, &budget.clone().with_states(best.merged.states.len() - 1)) {
            Ok(smaller) => best = smaller,
            Err(error) if error.is_budget() => cleared.extend(apart.pop()),
            Err(error) => return Err(error),
        }
    }
    Ok(Merged { is_doubtful: best.doubtful_share(enough) >= LEAST_SHARE, ..best.merged })
}

/// How often an edge is taken, and how often the word then runs into the patch.
#[derive(Clone, Copy, Default)]
struct Traffic {
    uses: f64,
    patched: f64,
}

impl<Tally> Attempt<Tally> {
    fn doubtful(&self, enough: f64) -> impl Iterator<Item = &Made> {
        self.merges.iter().filter(move |merge| merge.score < enough)
    }

    fn doubtful_share(&self, enough: f64) -> f64 {
        self.doubtful(enough).count() as f64 / self.merges.len().max(1) as f64
    }

    /// The node of the merge that is most likely wrong, unless it is `cleared`.
    fn suspect(&self, sample: &Sample, enough: f64, cleared: &[Id]) -> Option<Id> {
        if !(LEAST_SHARE..1.0 - LEAST_SHARE).contains(&self.doubtful_share(enough)) {
            return None;
        }
        let edges = &self.merged.edges;
        let indices: Table = edges.iter().zip(0..).map(|(edge, at)| (edge.0, edge.1, at)).collect();
        let index = |merge: &Made| Some(indices.get(merge.parent, merge.letter)? as usize);

        let mut in_patch = vec![false; edges.len()];
        let traffic = self.traffic(sample, &indices, &in_patch);
        let usual_uses = traffic.iter().map(|edge| edge.uses).sum::<f64>() / edges.len() as f64;
        for edge in self.doubtful(enough).filter_map(index) {
            in_patch[edge] = traffic[edge].uses < usual_uses;
        }
        let traffic = self.traffic(sample, &indices, &in_patch);
        let patched: f64 = traffic.iter().map(|edge| edge.patched).sum();
        let chance = (patched + 1.0) / (usual_uses * edges.len() as f64 + 2.0);
        let deviations = |merge: &Made| {
            let Traffic { uses, patched } = traffic[index(merge)?];
            Some((patched - chance * uses) / (uses * chance * (1.0 - chance)).sqrt())
        };
        (self.merges.iter())
            .filter(|merge| {
                merge.score < ABOVE_SUSPICION * enough && !cleared.contains(&merge.node)
            })
            .filter_map(|merge| Some((deviations(merge)?, merge.node)))
            .filter(|&(deviations, _)| deviations >= DEVIATIONS)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, node)| node)
    }

    /// The traffic on each edge, whose `indices` are given.
    fn traffic(&self, sample: &Sample, indices: &Table, in_patch: &[bool]) -> Vec<Traffic> {
        let (mut traffic, mut path) = (vec![Traffic::default(); in_patch.len()], Vec::new());
        for example in sample.iter() {
            let mut state = 0;
            path.extend(example.word.iter().map_while(|&letter| {
                let edge = indices.get(state, letter)? as usize;
                state = self.merged.edges[edge].2;
                Some(edge)
            }));
            let mut is_patched = false;
            for edge in path.drain(..).rev() {
                traffic[edge].uses += 1.0;
                traffic[edge].patched += f64::from(is_patched);
                is_patched |= in_patch[edge];
            }
        }
        traffic
    }
}
