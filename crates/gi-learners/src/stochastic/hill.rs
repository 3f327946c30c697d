//! The climb of `cook`: a beam search from draft to draft, within a fixed amount of work.

use gi_core::{Budget, Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::neighbours::Change;

/// A climb ends after this many steps that find nothing better.
const PATIENCE: usize = 4;
/// Each further climb begins with discrepancy weighed this many times as much as the one before.
const CAUTION: f64 = 1.5;
/// It must save this share of the first one's bits: a smaller gain mostly fits the words' lengths.
const MARGIN: f64 = 0.02;
/// Parsing a sign takes about as long as rewriting this many.
const PARSING: usize = 12;
/// No more signs than these are held in the neighbours of one draft.
const HELD_SIGNS: usize = 25_000_000;

/// How drafts are measured, and how far they are searched.
#[derive(Clone, Copy)]
pub(super) struct Hill<'a> {
    /// Of discrepancy.
    pub weight: f64,
    pub beam: usize,
    /// In signs rewritten.
    pub effort: usize,
    pub letters: usize,
    pub words: f64,
    pub budget: &'a Budget,
}

/// A draft, with its complexity plus its weighed discrepancy.
#[derive(Clone)]
struct Measured {
    bits: f64,
    draft: Draft,
}

/// The best draft of a climb.
pub(super) struct Summit {
    pub draft: Draft,
    bits: f64,
    /// Whether the climb came to its own end.
    pub is_top: bool,
}

impl Hill<'_> {
    /// The sample's entropy is the same for all drafts, so it is left out.
    fn measured(&self, draft: Draft) -> Measured {
        let shape = draft.shape();
        let complexity = shape.bits(self.letters) + shape.probability_bits(self.words);
        Measured { bits: complexity + self.weight * draft.derivation_bits(), draft }
    }

    /// No step undoes a generalisation, so other climbs begin by weighing discrepancy more.
    pub fn best_climb(&self, start: Draft, climbs: usize) -> Result<Summit> {
        let mut best = self.climb(start.clone())?;
        let brief = Self { effort: self.effort / 16, ..*self };
        let to_beat = best.bits * (1.0 - MARGIN);
        for caution in (1..climbs).map(|climb| CAUTION.powf(climb as f64)) {
            let halfway = Self { weight: caution * self.weight, ..brief }.climb(start.clone())?;
            let other = brief.climb(halfway.draft)?;
            best = if other.bits < best.bits.min(to_beat) { other } else { best };
        }
        Ok(best)
    }

    pub fn climb(&self, start: Draft) -> Result<Summit> {
        let mut best = self.measured(start);
        let (mut beam, mut seen) = (vec![best.clone()], FxHashSet::default());
        let (mut work, mut idle) = (0, 0);
        while idle < PATIENCE && !beam.is_empty() && work <= self.effort {
            self.budget.progress("signs", work as u64, Some(self.effort as u64));
            let mut next = Vec::new();
            for Measured { draft, .. } in &beam {
                if work <= self.effort {
                    next.extend(self.neighbours(draft, &mut work)?);
                }
            }
            next.sort_by(|a, b| a.bits.total_cmp(&b.bits));
            // Drafts that differ only in their numbering have the same measure.
            let is_new = |one: &Measured| seen.insert((one.bits * 1e6).round().to_bits());
            beam = next.into_iter().filter(is_new).take(self.beam).collect();
            idle += 1;
            if let Some(first) = beam.first().filter(|first| first.bits < best.bits - 1e-6) {
                (best, idle) = (first.clone(), 0);
            }
        }
        Ok(Summit { draft: best.draft, bits: best.bits, is_top: idle > 0 })
    }

    fn neighbours(&self, draft: &Draft, work: &mut usize) -> Result<Vec<Measured>> {
        let size = |draft: &Draft| draft.shape().length + 8 * draft.rules().len();
        // A very large draft affords few changes.
        let affordable = (self.effort / 4).min(HELD_SIGNS) / size(draft);
        let changes = if affordable > 0 { draft.changes() } else { Vec::new() };
        let changes: Vec<_> =
            changes.into_iter().take(affordable).map(Some).chain([None]).collect();
        let follow = |change: Option<Change<'_>>| {
            self.budget.check()?;
            let changed = change.map_or_else(|| draft.clone(), |change| draft.changed(change));
            let mut ends = vec![changed.folded()];
            let mut work = size(draft) + 2 * size(&changed);
            if matches!(change, None | Some(Change::Nest { .. })) {
                ends.push(changed.reduced(self.letters, self.budget)?);
                work += PARSING * size(&changed);
            }
            ends.push(changed);
            let best = ends.into_iter().filter(|end| end != draft).map(|end| self.measured(end));
            Ok((best.min_by(|a, b| a.bits.total_cmp(&b.bits)), work))
        };
        let found: Result<Vec<_>> = changes.into_par_iter().map(follow).collect();
        let (found, costs): (Vec<_>, Vec<usize>) = found?.into_iter().unzip();
        *work += costs.iter().sum::<usize>();
        Ok(found.into_iter().flatten().collect())
    }
}
