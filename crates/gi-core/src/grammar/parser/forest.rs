//! All derivations of one word, shared: the best of them, their weight, and their use of each rule.

use std::ops::Range;

use super::meter;
use super::scaled::Scaled;
use crate::grammar::hypergraph::{Cheapest, Hypergraph};
use crate::{Budget, Derivation, Effort, Grammar, Result};

/// What an edge and a node take at most, with the tables that a pass over the forest adds.
const EDGE_BYTES: usize = 64;
const NODE_BYTES: usize = 32;

/// What a node of a [`Derivation`] takes.
const DERIVED_BYTES: usize = 200;

/// A sum round a cycle of unit or empty rules stops at this relative change, or after `SWEEPS`.
const SETTLED: f64 = 1e-14;
const SWEEPS: usize = 10_000;

/// The derivations of one word. It holds no weights, so it serves for any that the rules are given.
#[derive(Debug, Clone, Default)]
pub(super) struct Forest {
    /// Node 0 is the start symbol over the whole word.
    graph: Hypergraph,
    /// The rule of each edge; none for an edge that only joins the children of a rule.
    rules: Vec<Option<u32>>,
    /// The first edge of each node, and the number of edges.
    starts: Vec<u32>,
    /// The nodes, each after those that it is built from, as far as cycles allow.
    order: Vec<u32>,
    /// Runs of `order`, and whether each has a cycle.
    layers: Vec<(Range<usize>, bool)>,
}

/// A forest that is built node by node.
#[derive(Debug, Default)]
pub(super) struct Growing {
    forest: Forest,
    /// The number of symbols under each node.
    lengths: Vec<u32>,
}

impl Growing {
    pub fn nodes(&self) -> usize {
        self.lengths.len()
    }

    pub fn bytes(&self) -> usize {
        EDGE_BYTES * self.forest.size() + NODE_BYTES * self.nodes()
    }

    /// Starts the next node, which is over `length` symbols.
    pub fn open(&mut self, length: u32) {
        self.forest.starts.push(self.forest.size() as u32);
        self.lengths.push(length);
    }

    /// Adds a way to build the last node.
    pub fn add(&mut self, rule: Option<u32>, tails: impl IntoIterator<Item = u32>) {
        self.forest.graph.add(self.nodes() as u32 - 1, 0.0, tails);
        self.forest.rules.push(rule);
    }

    pub fn finish(self) -> Forest {
        let Self { mut forest, lengths } = self;
        forest.starts.push(forest.size() as u32);
        let (mut order, on_cycle) = forest.depth_first();
        if on_cycle.contains(&true) {
            // A cycle stays among nodes over equally many symbols.
            order.sort_by_key(|&node| lengths[node as usize]);
            for layer in order.chunk_by(|&a, &b| lengths[a as usize] == lengths[b as usize]) {
                let start = forest.layers.last().map_or(0, |(before, _)| before.end);
                let is_cyclic = layer.iter().any(|&node| on_cycle[node as usize]);
                forest.layers.push((start..start + layer.len(), is_cyclic));
            }
        } else {
            forest.layers.push((0..order.len(), false));
        }
        Forest { order, ..forest }
    }
}

/// The derivation that applies `rules` in preorder, if they make a whole tree.
pub(super) fn derivation(
    grammar: &Grammar,
    rules: impl IntoIterator<Item = u32>,
    budget: &Budget,
) -> Result<Option<Derivation>> {
    Ok(Derivation::new(grammar, listed(rules, budget)?.into_iter().map(|rule| rule as usize)))
}

/// The steps of one derivation. Through empty rules they can be far more than a forest has edges.
fn listed(steps: impl IntoIterator<Item = u32>, budget: &Budget) -> Result<Vec<u32>> {
    let check =
        |(index, step)| meter::check_memory(DERIVED_BYTES * index, 0, budget).map(|()| step);
    steps.into_iter().enumerate().map(check).collect()
}

impl Forest {
    /// That of a word without a derivation.
    pub fn empty() -> Self {
        let mut forest = Growing::default();
        forest.open(0);
        forest.finish()
    }

    pub fn has_derivation(&self) -> bool {
        self.graph.cheapest(self.order.len())[0].is_some()
    }

    /// The number of its edges, which its memory and the time of each pass follow.
    pub fn size(&self) -> usize {
        self.rules.len()
    }

    /// The base-2 logarithm of the summed weights of its derivations, given a weight for each rule.
    pub fn log2_weight(&self, weights: &[f64], effort: &mut Effort) -> Result<f64> {
        Ok(self.inside(weights, effort)?[0].log2())
    }

    /// The same; and adds to `counts` how often each rule is expected in `times` derivations.
    pub fn add_expected(
        &self,
        weights: &[f64],
        times: f64,
        counts: &mut [f64],
        effort: &mut Effort,
    ) -> Result<f64> {
        let inside = self.inside(weights, effort)?;
        // The expected visits to each node that are not yet shared out among its edges.
        let mut visits = vec![0.0; inside.len()];
        visits[0] = if inside[0].mantissa > 0.0 { times } else { 0.0 };
        for (layer, is_cyclic) in self.layers.iter().rev() {
            let layer = &self.order[layer.clone()];
            let steps = self.edges_in(layer);
            for _ in 0..SWEEPS {
                effort.spend(steps)?;
                for &node in layer.iter().rev() {
                    let own = std::mem::take(&mut visits[node as usize]);
                    for edge in self.edges(node).filter(|_| own > 0.0) {
                        let share =
                            self.weigh(edge, weights, &inside).share_of(inside[node as usize]);
                        if let Some(rule) = self.rules[edge as usize] {
                            counts[rule as usize] += own * share;
                        }
                        for &tail in self.graph.tails(edge) {
                            visits[tail as usize] += own * share;
                        }
                    }
                }
                if !is_cyclic || layer.iter().all(|&node| visits[node as usize] < SETTLED * times) {
                    break;
                }
            }
        }
        Ok(inside[0].log2())
    }

    fn inside(&self, weights: &[f64], effort: &mut Effort) -> Result<Vec<Scaled>> {
        let mut inside = vec![Scaled::ZERO; self.order.len()];
        for (layer, is_cyclic) in &self.layers {
            let layer = &self.order[layer.clone()];
            let steps = self.edges_in(layer);
            for _ in 0..SWEEPS {
                effort.spend(steps)?;
                let mut settled = true;
                for &node in layer {
                    let ways = self.edges(node).map(|edge| self.weigh(edge, weights, &inside));
                    let new = ways.fold(Scaled::ZERO, Scaled::plus).normalized();
                    let old = std::mem::replace(&mut inside[node as usize], new);
                    settled &=
                        !is_cyclic || new.mantissa == 0.0 || old.share_of(new) > 1.0 - SETTLED;
                }
                if settled {
                    break;
                }
            }
        }
        Ok(inside)
    }

    #[inline]
    fn weigh(&self, edge: u32, weights: &[f64], inside: &[Scaled]) -> Scaled {
        let own = Scaled::new(self.rules[edge as usize].map_or(1.0, |rule| weights[rule as usize]));
        self.graph.tails(edge).iter().fold(own, |all, &tail| all.times(inside[tail as usize]))
    }

    #[inline]
    fn edges(&self, node: u32) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    fn edges_in(&self, layer: &[u32]) -> usize {
        if self.layers.len() == 1 {
            return self.size();
        }
        layer.iter().map(|&node| self.edges(node).len()).sum()
    }

    /// The nodes in postorder, and for each whether an edge leads back to it.
    fn depth_first(&self) -> (Vec<u32>, Vec<bool>) {
        let nodes = self.starts.len() - 1;
        let (mut order, mut on_cycle) = (Vec::with_capacity(nodes), vec![false; nodes]);
        let (mut met, mut done) = (vec![false; nodes], vec![false; nodes]);
        let below = |node| (node, self.graph.tails_of_all(self.edges(node)).iter());
        let mut path = vec![below(0)];
        met[0] = true;
        while let Some((node, tails)) = path.last_mut() {
            match tails.next() {
                Some(&tail) if met[tail as usize] => {
                    on_cycle[tail as usize] |= !done[tail as usize]
                }
                Some(&tail) => {
                    met[tail as usize] = true;
                    path.push(below(tail));
                }
                None => {
                    done[*node as usize] = true;
                    order.push(*node);
                    path.pop();
                }
            }
        }
        (order, on_cycle)
    }

    /// Its most probable derivation.
    pub fn best(self, grammar: &Grammar, budget: &Budget) -> Result<Option<Derivation>> {
        let (forest, cheapest) = self.priced(grammar);
        derivation(grammar, forest.rules_of(forest.graph.unfold(&cheapest, 0)), budget)
    }

    /// Its most probable derivation, and another if there is one.
    pub fn best_and_another(self, grammar: &Grammar, budget: &Budget) -> Result<Vec<Derivation>> {
        let (forest, cheapest) = self.priced(grammar);
        let graph = &forest.graph;
        let first = listed(graph.unfold(&cheapest, 0), budget)?;
        let mut both = vec![derivation(grammar, forest.rules_of(first.iter().copied()), budget)?];
        let is_built =
            |edge| graph.tails(edge).iter().all(|&tail| cheapest[tail as usize].is_some());
        // The second goes as the first does, up to the first node that has another way.
        let mut open = vec![0];
        for (at, &edge) in first.iter().enumerate() {
            let node = open.pop().unwrap_or_default();
            if let Some(other) = forest.edges(node).find(|&other| other != edge && is_built(other))
            {
                let rest = graph.tails(other).iter().chain(open.iter().rev());
                let rest = rest.flat_map(|&node| graph.unfold(&cheapest, node));
                let second = first[..at].iter().copied().chain([other]).chain(rest);
                both.push(derivation(grammar, forest.rules_of(second), budget)?);
                break;
            }
            open.extend(graph.tails(edge).iter().rev());
        }
        Ok(both.into_iter().flatten().collect())
    }

    fn priced(mut self, grammar: &Grammar) -> (Self, Cheapest) {
        let cost = |rule: u32| (-grammar.rules()[rule as usize].weight.log2()).max(0.0);
        self.graph.set_costs(self.rules.iter().map(|rule| rule.map_or(0.0, cost)));
        let cheapest = self.graph.cheapest(self.order.len());
        (self, cheapest)
    }

    fn rules_of(&self, edges: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        edges.filter_map(|edge| self.rules[edge as usize])
    }
}
