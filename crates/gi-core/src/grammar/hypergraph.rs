//! Hypergraphs, in which an edge builds one node from several: grammars and parse forests alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::Groups;

#[derive(Debug, Clone, Default)]
pub(super) struct Hypergraph {
    /// For each edge: the node that it builds, its cost, and where its tails end.
    edges: Vec<(u32, f64, u32)>,
    tails: Vec<u32>,
}

/// For each node that can be built, the last edge of the cheapest way to build it.
pub(super) type Cheapest = Vec<Option<u32>>;

impl Hypergraph {
    /// Adds an edge, whose cost is not negative. Edges are numbered as they are added.
    pub fn add(&mut self, head: u32, cost: f64, tails: impl IntoIterator<Item = u32>) {
        self.tails.extend(tails);
        self.edges.push((head, cost, self.tails.len() as u32));
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    /// Gives the edges these costs.
    pub fn set_costs(&mut self, costs: impl Iterator<Item = f64>) {
        self.edges.iter_mut().zip(costs).for_each(|(edge, cost)| edge.1 = cost);
    }

    #[inline]
    pub fn tails(&self, edge: u32) -> &[u32] {
        self.tails_of_all(edge..edge + 1)
    }

    #[inline]
    pub fn tails_of_all(&self, edges: Range<u32>) -> &[u32] {
        let start =
            |edge: u32| edge.checked_sub(1).map_or(0, |before| self.edges[before as usize].2);
        &self.tails[start(edges.start) as usize..start(edges.end) as usize]
    }

    /// Knuth's generalisation of Dijkstra's algorithm.
    pub fn cheapest(&self, nodes: usize) -> Cheapest {
        let edges = 0..self.len() as u32;
        let uses =
            edges.clone().flat_map(|edge| self.tails(edge).iter().map(move |&tail| (tail, edge)));
        let uses = Groups::new(nodes, uses);
        let mut missing: Vec<usize> = edges.clone().map(|edge| self.tails(edge).len()).collect();
        let mut costs: Vec<f64> = self.edges.iter().map(|edge| edge.1.abs()).collect();
        // Floats that are not negative are ordered as their bits are.
        let entry = |edge: u32, cost: f64| Reverse((cost.to_bits(), edge));
        let leaves = edges.filter(|&edge| missing[edge as usize] == 0);
        let mut ready: BinaryHeap<_> =
            leaves.map(|edge| entry(edge, costs[edge as usize])).collect();
        let mut found = vec![None; nodes];
        while let Some(Reverse((_, edge))) = ready.pop() {
            let (head, cost) = (self.edges[edge as usize].0, costs[edge as usize]);
            if found[head as usize].is_some() {
                continue;
            }
            found[head as usize] = Some(edge);
            for &user in uses.get(head) {
                costs[user as usize] += cost;
                missing[user as usize] -= 1;
                ready.extend(
                    (missing[user as usize] == 0).then(|| entry(user, costs[user as usize])),
                );
            }
        }
        found
    }

    /// The edges of the cheapest way to build `root`, in preorder.
    pub fn unfold(&self, cheapest: &Cheapest, root: u32) -> impl Iterator<Item = u32> {
        let mut pending = vec![root];
        std::iter::from_fn(move || {
            let edge = cheapest[pending.pop()? as usize]?;
            pending.extend(self.tails(edge).iter().rev());
            Some(edge)
        })
    }
}
