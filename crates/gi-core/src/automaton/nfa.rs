//! Nondeterministic finite automata, with weights that a plain one leaves at 1.

use serde::{Deserialize, Serialize};

use crate::{Budget, Dfa, Error, Groups, Result, State, Symbol};

/// An edge of an [`Nfa`], seen from the state that it leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NfaEdge {
    /// The letter that it reads.
    pub letter: Symbol,
    /// The state that it enters.
    pub to: State,
    /// Its probability, or 1.
    pub weight: f64,
}

/// A nondeterministic automaton without empty edges that starts in state 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Nfa {
    /// The weight of stopping in each state: 0 where no word may end.
    stops: Vec<f64>,
    edges: Groups<NfaEdge>,
}

impl Nfa {
    /// A plain automaton with a state for each entry of `accepting`, and edges `(from, letter, to)`.
    pub fn new(
        accepting: Vec<bool>,
        edges: impl IntoIterator<Item = (State, Symbol, State)>,
    ) -> Result<Self> {
        let mut edges: Vec<_> = edges.into_iter().collect();
        edges.sort_unstable();
        edges.dedup();
        let weigh = |(from, letter, to)| (from, NfaEdge { letter, to, weight: 1.0 });
        Self::weighted(accepting.into_iter().map(f64::from).collect(), edges.into_iter().map(weigh))
    }

    /// An automaton with a state for each weight of stopping, and edges from the given states.
    pub fn weighted(
        stops: Vec<f64>,
        edges: impl IntoIterator<Item = (State, NfaEdge)>,
    ) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        let last = edges.iter().map(|(from, edge)| edge.to.max(*from)).max().unwrap_or(0);
        if last as usize >= stops.len() {
            return Err(Error::malformed("automaton", format!("there is no state {last}")));
        }
        let mut edges = Groups::new(stops.len(), edges.iter().copied());
        edges.sort_each(|a, b| (a.letter, a.to).cmp(&(b.letter, b.to)));
        Ok(Self { stops, edges })
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.stops.len()
    }

    /// Every state.
    pub fn states(&self) -> std::ops::Range<State> {
        0..self.state_count() as State
    }

    /// The weight of stopping in `state`.
    pub fn stop(&self, state: State) -> f64 {
        self.stops[state as usize]
    }

    /// Whether a word may end in `state`.
    pub fn is_accepting(&self, state: State) -> bool {
        self.stop(state) > 0.0
    }

    /// The edges that leave `state`, by letter.
    pub fn edges_from(&self, state: State) -> &[NfaEdge] {
        self.edges.get(state)
    }

    /// The edges that leave `state` by `letter`.
    pub fn edges_by(&self, state: State, letter: Symbol) -> &[NfaEdge] {
        let edges = self.edges_from(state);
        let rest = &edges[edges.partition_point(|edge| edge.letter < letter)..];
        &rest[..rest.iter().take_while(|edge| edge.letter == letter).count()]
    }

    /// Every edge, with the state that it leaves.
    pub fn edges(&self) -> impl Iterator<Item = (State, NfaEdge)> + Clone {
        self.states().flat_map(|from| self.edges_from(from).iter().map(move |&edge| (from, edge)))
    }

    /// The same automaton with each letter `a` called `new[a]`. Letters may fall together.
    pub fn rename(&self, new: &[Symbol]) -> Result<Self> {
        let rename = |edge: NfaEdge| NfaEdge { letter: new[edge.letter as usize], ..edge };
        Self::weighted(self.stops.clone(), self.edges().map(|(from, edge)| (from, rename(edge))))
    }

    /// The deterministic automaton of the same words, by the subset construction.
    pub fn determinize(&self, budget: &Budget) -> Result<Dfa> {
        budget.check()?;
        let forks =
            |state| self.edges_from(state).windows(2).any(|two| two[0].letter == two[1].letter);
        if !self.states().any(forks) {
            let accepting = self.states().map(|state| self.is_accepting(state)).collect();
            return Dfa::new(
                accepting,
                self.edges().map(|(from, edge)| (from, edge.letter, edge.to)),
            );
        }
        let (mut leaving, mut members) = (Vec::new(), 0);
        Dfa::explore(vec![0], budget, |subset: &Vec<State>, edges| {
            leaving.clear();
            let all = subset.iter().flat_map(|&state| self.edges_from(state));
            leaving.extend(all.map(|edge| (edge.letter, edge.to)));
            leaving.sort_unstable();
            leaving.dedup();
            for same in leaving.chunk_by(|a, b| a.0 == b.0) {
                edges.push((same[0].0, same.iter().map(|edge| edge.1).collect()));
            }
            members += leaving.len();
            budget.check_memory("MB of subsets of states", members * size_of::<State>())?;
            Ok(subset.iter().any(|&state| self.is_accepting(state)))
        })
    }
}

impl From<&Dfa> for Nfa {
    fn from(dfa: &Dfa) -> Self {
        let edges =
            dfa.edges().map(|(from, letter, to)| (from, NfaEdge { letter, to, weight: 1.0 }));
        let stops = dfa.states().map(|state| f64::from(dfa.is_accepting(state))).collect();
        Self { stops, edges: Groups::new(dfa.state_count(), edges) }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    stops: Vec<f64>,
    edges: Vec<(State, Symbol, State, f64)>,
}

impl TryFrom<Stored> for Nfa {
    type Error = Error;

    fn try_from(Stored { stops, edges }: Stored) -> Result<Self> {
        let mut weights = stops.iter().chain(edges.iter().map(|edge| &edge.3));
        if weights.any(|weight| *weight < 0.0) {
            return Err(Error::malformed("automaton", "a weight is negative"));
        }
        let edge = |(from, letter, to, weight)| (from, NfaEdge { letter, to, weight });
        Self::weighted(stops, edges.into_iter().map(edge))
    }
}

impl From<Nfa> for Stored {
    fn from(nfa: Nfa) -> Self {
        let edges = nfa.edges().map(|(from, edge)| (from, edge.letter, edge.to, edge.weight));
        Self { edges: edges.collect(), stops: nfa.stops }
    }
}
