//! Regular languages given by the parts that a word may have. Their automata can be exponentially
//! larger, so words are checked without one, and it is built only on demand.

mod capped;
mod subsequences;
mod walk;

use serde::{Deserialize, Serialize};

pub use capped::Capped;
pub use subsequences::Subsequences;
pub use walk::SubsequenceWalk;

use super::Language;
use crate::{Dfa, Result, State};

/// The memory for what the states of an automaton remember, unless the budget names many states. It
/// is soon filled or never, and each report on a model waits for that.
const REMEMBERED_MEGABYTES: usize = 100;

/// The factors or subsequences that a word may have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Factors {
    /// Factors, some of which may occur only so often.
    Capped(Capped),
    /// Subsequences.
    Subsequences(Subsequences),
}

impl Factors {
    pub(super) fn language(&self) -> &dyn Language {
        match self {
            Self::Capped(language) => language,
            Self::Subsequences(language) => language,
        }
    }
}

/// The reachable part of `dfa`, numbered breadth first, and the new number of each old state.
fn breadth_first(dfa: &Dfa) -> Result<(Dfa, Vec<Option<State>>)> {
    let (mut order, mut numbers) = (vec![0], vec![None; dfa.state_count()]);
    numbers[0] = Some(0);
    let (mut accepting, mut edges) = (Vec::new(), Vec::with_capacity(dfa.edge_count()));
    while let Some(&state) = order.get(accepting.len()) {
        for &(letter, to) in dfa.edges_from(state) {
            let number = *numbers[to as usize].get_or_insert_with(|| {
                order.push(to);
                order.len() as State - 1
            });
            edges.push((accepting.len() as State, letter, number));
        }
        accepting.push(dfa.is_accepting(state));
    }
    Ok((Dfa::new(accepting, edges)?, numbers))
}
