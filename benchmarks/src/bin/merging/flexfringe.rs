//! Reads the model that FlexFringe writes.

use std::collections::HashMap;

use gi_benchmarks::Result;
use gi_core::{Dfa, Hypothesis, Nfa, NfaEdge, State, Stochastic, Symbol};
use serde_json::Value;

pub struct Machine {
    nodes: Vec<Value>,
    /// How many positive words end in each state.
    stops: Vec<f64>,
    next: HashMap<(State, Symbol), State>,
}

impl Machine {
    pub fn read(json: &str) -> Result<Self> {
        Ok(Self::from_json(&serde_json::from_str(json)?)
            .ok_or("FlexFringe's model is unreadable")?)
    }

    fn from_json(json: &Value) -> Option<Self> {
        let nodes = json["nodes"].as_array()?.clone();
        let ids: HashMap<_, State> =
            nodes.iter().map(|node| node["id"].to_string()).zip(0..).collect();
        let positive = json["types"].as_array()?.iter().position(|label| label == "1")?.to_string();
        let stop = |node: &Value| node["data"]["final_counts"][&positive].as_f64().unwrap_or(0.0);
        let mut next = HashMap::new();
        for edge in json["edges"].as_array()? {
            let state = |end: &str| ids.get(edge[end].as_str()?).copied();
            next.insert((state("source")?, edge["name"].as_str()?.parse().ok()?), state("target")?);
        }
        Some(Self { stops: nodes.iter().map(stop).collect(), nodes, next })
    }

    pub fn automaton(self) -> Result<Hypothesis> {
        let edges = self.next.into_iter().map(|((from, letter), to)| (from, letter, to));
        let accepting = self.stops.iter().map(|&stop| stop > 0.0).collect();
        Ok(Hypothesis::Automaton(Dfa::new(accepting, edges)?))
    }

    /// Counts are smoothed as `alergia`'s are. The file leaves out the states below a rare one, so
    /// there a letter leads where it most often does.
    pub fn stochastic(self, letters: usize) -> Result<Hypothesis> {
        let Self { nodes, mut stops, next } = self;
        let (last, mut edges) = (nodes.len() as State, Vec::new());
        for letter in 0..letters as Symbol {
            let count = |node: &Value| {
                node["data"]["trans_counts"][letter.to_string()].as_str()?.parse().ok()
            };
            let counts = (0..).zip(&nodes).filter_map(|(from, node)| Some((from, count(node)?)));
            let counts: Vec<(State, f64)> = counts.filter(|one| one.1 > 0.0).collect();
            let mut arrivals = vec![0.0; nodes.len()];
            for &(from, count) in &counts {
                next.get(&(from, letter)).inspect(|&&to| arrivals[to as usize] += count);
            }
            let usual = (0..last).max_by_key(|&to| arrivals[to as usize] as u64).unwrap_or(0);
            let all = (last, counts.iter().map(|one| one.1).sum());
            for (from, weight) in counts.into_iter().chain([all]) {
                let to = *next.get(&(from, letter)).unwrap_or(&usual);
                edges.push((from, NfaEdge { letter, to, weight }));
            }
        }
        stops.push(stops.iter().sum());
        let backoff = (0..=last).map(|state| (state < last).then_some(last)).collect();
        Ok(Hypothesis::Stochastic(Stochastic::new(Nfa::weighted(stops, edges)?, backoff)?))
    }
}
