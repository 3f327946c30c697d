//! A beam search over merges, for samples so sparse that the best-looking merge is often wrong.
//!
//! Each automaton in the beam decides its first blue state in every allowed way. They are ranked by
//! their posterior: the scores of their merges, less the bits that name each decision. The beam is
//! widened from pass to pass, and the smallest finished automaton wins.

use gi_core::{Budget, Error, Result, State};
use rayon::prelude::*;

use super::coloring::Coloring;
use super::fold::Folder;
use super::links::Links;
use super::{Criterion, Merged};

/// The memory that the automata of a beam may take.
const MAX_BYTES: usize = 256 << 20;

/// Copying this much takes about as long as visiting a node.
const BYTES_PER_VISIT: usize = 128;

/// An automaton this many bits behind the best is dropped, even if the beam has room.
const HOPELESS: f64 = 24.0;

/// The target is taken to have this share of the states of the best automaton so far.
const TARGET_SHARE: f64 = 0.4;

/// A way to decide the first blue state of the automaton at `parent` in the beam.
#[derive(Clone, Copy)]
struct Decision {
    parent: usize,
    red: Option<State>,
    bits: f64,
}

struct Search<'a, C: Criterion> {
    criterion: &'a C,
    budget: &'a Budget,
    work_left: u64,
    /// The number of states that an automaton must stay below.
    bound: usize,
}

/// The smallest automaton among `greedy` and those found within that much `work`.
pub(super) fn improve<C: Criterion, L: Links>(
    criterion: &C,
    tree: &Coloring<C::Tally, L>,
    greedy: Result<Merged<C::Tally>>,
    work: u64,
    budget: &Budget,
) -> Result<Merged<C::Tally>> {
    let bound = match &greedy {
        Ok(merged) => merged.states.len(),
        Err(Error::TooLarge { what: "states", limit }) => limit.saturating_add(1),
        Err(_) => return greedy,
    };
    let (mut best, mut search) = (greedy, Search { criterion, budget, work_left: work, bound });
    let widest = (MAX_BYTES / tree.bytes()).max(2);
    let mut width = 1;
    while width < widest && search.work_left > 0 {
        width = widest.min(width * 4);
        budget.progress("steps of search", work - search.work_left, Some(work));
        match search.pass(tree, width) {
            Ok(Some(merged)) if merged.states.len() < search.bound => {
                search.bound = merged.states.len();
                best = Ok(merged);
            }
            // A wider beam that finds nothing smaller confirms what is known.
            Ok(Some(_)) => break,
            Ok(None) if search.work_left == 0 => {
                budget.notice("the search used up its work; more might find a smaller automaton");
            }
            Ok(None) => {}
            Err(Error::OutOfTime { .. }) if best.is_ok() => {
                budget.notice("the time ran out during the search; this is its best automaton");
                break;
            }
            Err(error) => return Err(error),
        }
    }
    best
}

impl<C: Criterion> Search<'_, C> {
    /// The first automaton that a beam of that width finishes, within the bound and the work left.
    fn pass<L: Links>(
        &mut self,
        tree: &Coloring<C::Tally, L>,
        width: usize,
    ) -> Result<Option<Merged<C::Tally>>> {
        let mut beam = vec![(tree.clone(), 0.0)];
        while self.work_left > 0 && !beam.is_empty() {
            if beam[0].0.blues().next().is_none() {
                return Ok(Some(beam[0].0.finish::<C>()));
            }
            let weighed = beam
                .par_iter_mut()
                .enumerate()
                .map(|(parent, (coloring, bits))| self.decisions(coloring, parent, *bits));
            let (decisions, work): (Vec<_>, Vec<_>) = weighed.collect::<Result<_>>()?;
            let mut decisions = decisions.concat();
            decisions.sort_by(|a: &Decision, b| b.bits.total_cmp(&a.bits));
            decisions.truncate(width);
            let least = decisions.first().map_or(0.0, |best| best.bits - HOPELESS);
            decisions.retain(|decision| decision.bits >= least);
            self.work_left = self.work_left.saturating_sub(work.iter().sum());
            beam = self.advance(beam, &decisions);
        }
        Ok(None)
    }

    /// Every way to go on from `coloring`, and the work of finding them.
    fn decisions<L: Links>(
        &self,
        coloring: &mut Coloring<C::Tally, L>,
        parent: usize,
        bits: f64,
    ) -> Result<(Vec<Decision>, u64)> {
        self.budget.check()?;
        let Some(blue) = coloring.blues().next() else {
            return Ok((vec![Decision { parent, red: None, bits }], 1));
        };
        // The prior: an edge leads to any state of the target alike, red already or not.
        let reds = coloring.red_count();
        let target = (self.bound as f64 * TARGET_SHARE).max(reds as f64 * 1.1 + 1.0);
        let (mut folder, mut decisions) = (Folder::new(self.criterion), Vec::new());
        for red in coloring.candidates(&mut folder, blue, 0..reds as State) {
            if let Some(score) = coloring.score(&mut folder, blue, red) {
                let bits = bits + score - target.log2();
                decisions.push(Decision { parent, red: Some(red), bits });
            }
        }
        if reds < self.bound {
            let bits = bits + (1.0 - reds as f64 / target).log2();
            decisions.push(Decision { parent, red: None, bits });
        }
        Ok((decisions, folder.work + reds as u64))
    }

    /// The beam after `decisions`. The last child of an automaton takes its place, with no copy.
    fn advance<L: Links>(
        &mut self,
        beam: Vec<(Coloring<C::Tally, L>, f64)>,
        decisions: &[Decision],
    ) -> Vec<(Coloring<C::Tally, L>, f64)> {
        let mut children = vec![Vec::new(); beam.len()];
        decisions.iter().for_each(|&decision| children[decision.parent].push(decision));
        let families: Vec<_> =
            beam.into_iter().zip(children).filter(|family| !family.1.is_empty()).collect();
        let grown = families.into_par_iter().map(|((coloring, _), decisions)| {
            let mut folder = Folder::new(self.criterion);
            let copying = (decisions.len() - 1) * coloring.bytes() / BYTES_PER_VISIT;
            let copies = std::iter::repeat_n(coloring, decisions.len());
            let decide = |(mut coloring, decision): (Coloring<_, _>, Decision)| {
                let first = coloring.blues().next();
                first.inspect(|&blue| coloring.decide(&mut folder, blue, decision.red));
                (coloring, decision.bits)
            };
            let family: Vec<_> = copies.zip(decisions).map(decide).collect();
            (family, folder.work + copying as u64)
        });
        let (families, work): (Vec<_>, Vec<u64>) = grown.unzip();
        self.work_left = self.work_left.saturating_sub(work.iter().sum());
        let mut beam: Vec<_> = families.into_iter().flatten().collect();
        beam.sort_by(|a, b| b.1.total_cmp(&a.1));
        beam
    }
}
