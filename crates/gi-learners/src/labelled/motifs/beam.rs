//! The beam search for the motifs that best split the leaves of a tree.

use gi_core::Result;
use rustc_hash::FxHashSet;

use super::matcher::{Matcher, WordSet};
use super::motif::Motif;
use super::tree::{Group, LEAF_BITS, Tree};
use crate::labelled::entropy::Entropy;
use crate::labelled::work::{Work, vectorised};

/// The search stops after this many rounds without a better motif.
const PATIENCE: usize = 2;

/// So many of the best motifs are returned.
const FINALISTS: usize = 4;

/// Making, looking up and ranking a motif, in steps of the matcher.
const STEPS_FOR_A_MOTIF: usize = 150;

pub(super) struct Beam<'a> {
    letters: usize,
    entropy: &'a Entropy,
    /// The leaves with both labels.
    leaves: Vec<&'a Group>,
    tiers: Vec<u128>,
}

#[derive(Clone)]
struct Ranked {
    motif: Motif,
    gain: f64,
    /// The gain less the motif's own bits.
    score: f64,
}

impl<'a> Beam<'a> {
    pub fn new(tree: &'a Tree, letters: usize, entropy: &'a Entropy) -> Self {
        let mut tiers: Vec<_> = tree.questions().iter().map(|one| one.motif.skipped).collect();
        tiers.sort_unstable();
        tiers.dedup();
        Self {
            letters,
            entropy,
            leaves: tree.leaves().filter(|leaf| leaf.is_mixed()).collect(),
            tiers,
        }
    }

    /// The best motifs met by editing `starts`, and in each round the `width` best new ones.
    pub fn best(
        &self,
        starts: Vec<Motif>,
        width: usize,
        matcher: &mut Matcher,
        work: &mut Work<'_>,
    ) -> Result<Vec<Motif>> {
        let (mut seen, mut finalists) = (FxHashSet::default(), Vec::<Ranked>::new());
        let (mut round, mut idle) = (Vec::new(), 0);
        if !self.leaves.is_empty() && !work.is_spent() {
            round = self.rank(starts, matcher, work)?;
        }
        while !round.is_empty() {
            keep_best(&mut round, width);
            let is_better = finalists.first().is_none_or(|best| round[0].score > best.score + 1e-6);
            idle = if is_better { 0 } else { idle + 1 };
            finalists.extend_from_slice(&round);
            keep_best(&mut finalists, FINALISTS);
            for Ranked { motif, .. } in std::mem::take(&mut round) {
                if idle < PATIENCE && !work.is_spent() {
                    let mut near = motif.neighbours(self.letters, &self.tiers);
                    near.retain(|motif| seen.insert(motif.clone()));
                    round.extend(self.rank(near, matcher, work)?);
                }
            }
        }
        Ok(finalists.into_iter().map(|ranked| ranked.motif).collect())
    }

    /// The `motifs` that gain anything, as far as the work lasts.
    fn rank(
        &self,
        motifs: Vec<Motif>,
        matcher: &mut Matcher,
        work: &mut Work<'_>,
    ) -> Result<Vec<Ranked>> {
        let (mut ranked, steps_left) = (Vec::new(), work.left());
        let for_leaves = self.leaves.len() * matcher.labelled[0].len();
        let (mut words, overhead) =
            (WordSet::new(), motifs.len() * (STEPS_FOR_A_MOTIF + for_leaves));
        vectorised(
            #[inline(always)]
            || {
                for motif in motifs {
                    if matcher.steps as u64 > steps_left {
                        break;
                    }
                    matcher.find(&motif, &mut words);
                    let mut gain = 0.0;
                    for leaf in &self.leaves {
                        // A split that does not pay for its leaf may still point the way.
                        let saved = leaf.gain(&words, self.entropy).unwrap_or(0.0);
                        gain += (saved - LEAF_BITS).max(saved / 4.0);
                    }
                    if gain > 0.0 {
                        let score = gain - motif.bits(self.letters, &self.tiers);
                        ranked.push(Ranked { motif, gain, score });
                    }
                }
            },
        );
        work.spend(std::mem::take(&mut matcher.steps) + overhead).map(|()| ranked)
    }
}

/// Motifs of equal gain almost surely split the words alike, so only the shortest stays.
fn keep_best(ranked: &mut Vec<Ranked>, count: usize) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut gains = FxHashSet::default();
    ranked.retain(|one| gains.len() < count && gains.insert(one.gain.to_bits()));
}
