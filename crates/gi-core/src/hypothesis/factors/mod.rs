//! Regular languages given by the parts that a word may have. Their automata can be exponentially
//! larger, so words are checked without one, and it is built only on demand.

mod capped;
mod subsequences;

use serde::{Deserialize, Serialize};

pub use capped::Capped;
pub use subsequences::{SubsequenceWalk, Subsequences};

use super::Language;
use crate::{Dfa, Numbering, Result, State, Symbol};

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

/// The reachable part of `dfa`, numbered breadth first, and the old number of each new state.
fn breadth_first(dfa: &Dfa) -> Result<(Dfa, Numbering<State>)> {
    let mut old = Numbering::from_iter([0]);
    let (mut accepting, mut edges) = (Vec::new(), Vec::<(State, Symbol, State)>::new());
    while let Some(&state) = old.get_index(accepting.len()) {
        for &(letter, to) in dfa.edges_from(state) {
            edges.push((accepting.len() as State, letter, old.insert_full(to).0 as State));
        }
        accepting.push(dfa.is_accepting(state));
    }
    Ok((Dfa::new(accepting, edges)?, old))
}
