//! Automata as DOT and as AT&T text.

pub(super) mod att;
pub(super) mod dot;
mod draft;

use gi_core::{Nfa, NfaEdge, Numbering, State};

/// The states of `nfa` that a word can reach, numbered as they are reached.
pub(super) fn reachable(nfa: &Nfa) -> gi_core::Result<Nfa> {
    let (mut reached, mut stops, mut edges) = (Numbering::from_iter([0]), Vec::new(), Vec::new());
    while let Some(&state) = reached.get_index(stops.len()) {
        for edge in nfa.edges_from(state) {
            let to = reached.insert_full(edge.to).0 as State;
            edges.push((stops.len() as State, NfaEdge { to, ..*edge }));
        }
        stops.push(nfa.stop(state));
    }
    Nfa::weighted(stops, edges)
}
