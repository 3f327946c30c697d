//! An automaton while it is read: its states have names, and its edges may be empty.

use gi_core::{
    Alphabet, Budget, Dfa, Element, Grammar, Hypothesis, Nfa, Rule, Spelled, State, Symbol,
};

use crate::model::rounded;
use crate::{Error, Result};

struct Edge {
    from: State,
    symbol: Option<Symbol>,
    to: State,
    probability: f64,
}

/// A plain automaton has the probability 1 throughout.
pub(super) struct Draft {
    states: Alphabet,
    symbols: Alphabet,
    edges: Vec<Edge>,
    stops: Vec<(State, f64)>,
}

impl Draft {
    pub fn new(start: &str) -> Self {
        let (states, symbols) = (Alphabet::from_iter([start]), Alphabet::default());
        Self { states, symbols, edges: Vec::new(), stops: Vec::new() }
    }

    pub fn add_edge(&mut self, from: &str, symbol: Option<&str>, to: &str, probability: f64) {
        let (from, to) = (self.states.intern(from), self.states.intern(to));
        let symbol = symbol.map(|text| self.symbols.intern(text));
        self.edges.extend((probability > 0.0).then_some(Edge { from, symbol, to, probability }));
    }

    pub fn add_stop(&mut self, state: &str, probability: f64) {
        let state = self.states.intern(state);
        self.stops.extend((probability > 0.0).then_some((state, probability)));
    }

    /// An automaton; with probabilities, a right-linear grammar, which keeps them unsmoothed.
    pub fn finish(self, name: &str) -> Result<Spelled<Hypothesis>> {
        let value = if self.choices().any(|(_, probability)| probability != 1.0) {
            self.check_sums(name)?;
            Grammar::weighted(self.rules()).map(Hypothesis::Grammar)
        } else {
            self.plain()
        };
        Ok(Spelled { value: value.map_err(Error::blaming(name))?, alphabet: self.symbols })
    }

    fn choices(&self) -> impl Iterator<Item = (State, f64)> {
        self.edges
            .iter()
            .map(|edge| (edge.from, edge.probability))
            .chain(self.stops.iter().copied())
    }

    fn check_sums(&self, name: &str) -> Result<()> {
        let mut sums = vec![0.0; self.states.len()];
        self.choices().for_each(|(state, probability)| sums[state as usize] += probability);
        let is_off = |&(sum, _): &(f64, &str)| sum > 0.0 && (sum - 1.0).abs() > Grammar::MARGIN;
        let Some((sum, state)) = sums.into_iter().zip(self.states.texts()).find(is_off) else {
            return Ok(());
        };
        let cause = format!(
            "weights are read as -ln(probability), but the probabilities of state {state} then \
             sum to {}, not 1",
            rounded(sum, 6)
        );
        Err(Error::in_file(name, cause))
    }

    fn rules(&self) -> impl Iterator<Item = Rule> {
        let steps = self.edges.iter().map(|edge| {
            let read = edge.symbol.map(Element::Terminal);
            let rhs = read.into_iter().chain([Element::Nonterminal(edge.to)]);
            Rule::context_free(edge.from, rhs).weighing(edge.probability)
        });
        let stop = |&(state, chance): &(State, f64)| Rule::context_free(state, []).weighing(chance);
        steps.chain(self.stops.iter().map(stop))
    }

    fn plain(&self) -> gi_core::Result<Hypothesis> {
        let edges = self.edges.iter().map(|edge| Some((edge.from, edge.symbol?, edge.to)));
        let Some(edges) = edges.collect::<Option<Vec<_>>>() else {
            // An empty edge is a unit rule, and a grammar knows how to be rid of those.
            let grammar = Grammar::new(self.rules())?;
            let nfa = grammar.to_automaton(&Budget::default())?;
            return Ok(nfa.map_or(Hypothesis::Grammar(grammar), Hypothesis::Nondeterministic));
        };
        let mut accepting = vec![false; self.states.len()];
        self.stops.iter().for_each(|&(state, _)| accepting[state as usize] = true);
        Dfa::new(accepting.clone(), edges.iter().copied())
            .map(Hypothesis::Automaton)
            .or_else(|_| Nfa::new(accepting, edges).map(Hypothesis::Nondeterministic))
    }
}
