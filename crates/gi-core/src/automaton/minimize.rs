//! Minimisation of partial automata by refining states and edges in turn (Valmari and Lehtinen),
//! in O(m log n) for m edges.
//!
//! The states are first told apart by their distance from acceptance. That settles the long path of
//! one huge word at once, where refinement would jump about in memory log n times.

use super::partition::Partition;
use crate::{Dfa, Groups, State, Symbol};

/// The distance of a state from which no word is accepted.
const DEAD: u32 = u32::MAX;

impl Dfa {
    /// The smallest automaton of the language, with no dead state, numbered breadth first.
    pub fn minimize(&self) -> Self {
        let entering = self.edges().map(|(from, letter, to)| (to, (from, letter)));
        let mut incoming = Groups::new(self.state_count(), entering.clone());
        let distances = self.distances(&incoming);
        let live: Vec<bool> = distances.iter().map(|&distance| distance != DEAD).collect();
        if live.contains(&false) {
            incoming =
                Groups::new(self.state_count(), entering.filter(|edge| live[edge.0 as usize]));
        }
        self.quotient(&self.equivalent_states(incoming, distances), &live)
    }

    /// For each state, the length of the shortest word that is accepted from it.
    fn distances(&self, incoming: &Groups<(State, Symbol)>) -> Vec<u32> {
        let mut distances = vec![DEAD; self.state_count()];
        let mut found: Vec<State> = self.states().filter(|&one| self.is_accepting(one)).collect();
        found.iter().for_each(|&state| distances[state as usize] = 0);
        let mut done = 0;
        while let Some(&state) = found.get(done) {
            for &(from, _) in incoming.get(state) {
                if distances[from as usize] == DEAD {
                    distances[from as usize] = distances[state as usize] + 1;
                    found.push(from);
                }
            }
            done += 1;
        }
        distances
    }

    /// An edge is known by its place in `incoming`, so those into one state are neighbours.
    fn equivalent_states(&self, incoming: Groups<(State, Symbol)>, keys: Vec<u32>) -> Partition {
        let edges = incoming.values();
        let mut blocks = Partition::by_key(keys.into_iter());
        let mut cords = Partition::by_key(edges.iter().map(|&(_, letter)| letter));
        let (mut block, mut cord) = (1, 0);
        while blocks.len() < self.state_count() {
            if block < blocks.len() {
                let entering = blocks.members(block).iter().flat_map(|&to| incoming.range(to));
                cords.refine(entering.map(|edge| edge as u32));
                block += 1;
            } else if cord < cords.len() {
                blocks.refine(cords.members(cord).iter().map(|&edge| edges[edge as usize].0));
                cord += 1;
            } else {
                break;
            }
        }
        blocks
    }

    fn quotient(&self, blocks: &Partition, live: &[bool]) -> Self {
        let mut number = vec![None; blocks.len()];
        number[blocks.set_of(0)] = Some(0);
        let (mut representatives, mut accepting, mut edges) = (vec![0], Vec::new(), Vec::new());
        while let Some(&state) = representatives.get(accepting.len()) {
            for &(letter, to) in self.edges_from(state).iter().filter(|edge| live[edge.1 as usize])
            {
                let to = *number[blocks.set_of(to)].get_or_insert_with(|| {
                    representatives.push(to);
                    representatives.len() as State - 1
                });
                edges.push((accepting.len() as State, letter, to));
            }
            accepting.push(self.is_accepting(state));
        }
        Self::from_sound_parts(accepting, &edges)
    }
}
