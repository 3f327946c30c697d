//! Minimisation of partial automata by refining states and edges in turn (Valmari and Lehtinen),
//! in O(m log n) for m edges.

use crate::{Dfa, Groups, State, Symbol};

impl Dfa {
    /// The smallest automaton of the language, with no dead state, numbered breadth first.
    pub fn minimize(&self) -> Self {
        let edges = self.live_edges();
        let incoming = edges.iter().enumerate().map(|(edge, &(_, _, to))| (to, edge as u32));
        let incoming = Groups::new(self.state_count(), incoming);
        let mut blocks =
            Partition::by_key(self.states().map(|state| self.is_accepting(state).into()));
        let mut cords = Partition::by_key(edges.iter().map(|&(_, letter, _)| letter));

        let (mut block, mut cord) = (1, 0);
        while cord < cords.len() || block < blocks.len() {
            if block < blocks.len() {
                let entering = blocks.members(block).iter().flat_map(|&to| incoming.get(to));
                cords.refine(entering.copied());
                block += 1;
            } else {
                blocks.refine(cords.members(cord).iter().map(|&edge| edges[edge as usize].0));
                cord += 1;
            }
        }
        drop((incoming, cords));
        self.quotient(&blocks, &edges)
    }

    /// The edges into states from which some word is accepted.
    fn live_edges(&self) -> Vec<(State, Symbol, State)> {
        let sources = Groups::new(self.state_count(), self.edges().map(|(from, _, to)| (to, from)));
        let mut live: Vec<bool> = self.states().map(|state| self.is_accepting(state)).collect();
        let mut pending: Vec<State> = self.states().filter(|&state| live[state as usize]).collect();
        while let Some(state) = pending.pop() {
            let is_new = |&&from: &&State| !std::mem::replace(&mut live[from as usize], true);
            pending.extend(sources.get(state).iter().filter(is_new));
        }
        self.edges().filter(|&(_, _, to)| live[to as usize]).collect()
    }

    fn quotient(&self, blocks: &Partition, live: &[(State, Symbol, State)]) -> Self {
        let leaving = live.iter().map(|&(from, letter, to)| (from, (letter, to)));
        let leaving = Groups::new(self.state_count(), leaving);
        let mut number = vec![None; blocks.len()];
        number[blocks.set[0] as usize] = Some(0);
        let (mut representatives, mut accepting, mut edges) = (vec![0], Vec::new(), Vec::new());
        while let Some(&state) = representatives.get(accepting.len()) {
            for &(letter, to) in leaving.get(state) {
                let to = *number[blocks.set[to as usize] as usize].get_or_insert_with(|| {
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

/// A partition of `0..n` whose sets are ranges of one array.
struct Partition {
    elements: Vec<u32>,
    position: Vec<u32>,
    set: Vec<u32>,
    ranges: Vec<Range>,
    touched: Vec<u32>,
}

/// The elements of a set are at `start..end`, the marked ones at `start..marked`.
#[derive(Clone, Copy)]
struct Range {
    start: u32,
    marked: u32,
    end: u32,
}

impl Partition {
    /// The elements with equal `keys` are in one set.
    fn by_key(keys: impl Iterator<Item = u32>) -> Self {
        let mut keyed: Vec<(u32, u32)> = keys.zip(0..).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let size = keyed.len();
        let (mut position, mut set, mut ranges) = (vec![0; size], vec![0; size], Vec::new());
        let mut end = 0;
        for members in keyed.chunk_by(|a, b| a.0 == b.0) {
            let start = end;
            for &(_, element) in members {
                (position[element as usize], set[element as usize]) = (end, ranges.len() as u32);
                end += 1;
            }
            ranges.push(Range { start, marked: start, end });
        }
        let elements = keyed.iter().map(|&(_, element)| element).collect();
        Self { elements, position, set, ranges, touched: Vec::new() }
    }

    fn len(&self) -> usize {
        self.ranges.len()
    }

    fn members(&self, set: usize) -> &[u32] {
        let Range { start, end, .. } = self.ranges[set];
        &self.elements[start as usize..end as usize]
    }

    /// Splits each set into the part among `chosen`, which are distinct, and the rest. The
    /// smaller part becomes the new set.
    fn refine(&mut self, chosen: impl Iterator<Item = u32>) {
        for element in chosen {
            let set = self.set[element as usize];
            let range = &mut self.ranges[set as usize];
            if range.marked == range.start {
                self.touched.push(set);
            }
            let displaced = self.elements[range.marked as usize];
            self.elements.swap(range.marked as usize, self.position[element as usize] as usize);
            self.position.swap(element as usize, displaced as usize);
            range.marked += 1;
        }
        while let Some(set) = self.touched.pop() {
            let Range { start, marked, end } = self.ranges[set as usize];
            let front = Range { start, marked: start, end: marked };
            let back = Range { start: marked, marked, end };
            let (small, large) =
                if marked - start <= end - marked { (front, back) } else { (back, front) };
            self.ranges[set as usize] = large;
            if small.start < small.end {
                for &element in &self.elements[small.start as usize..small.end as usize] {
                    self.set[element as usize] = self.ranges.len() as u32;
                }
                self.ranges.push(small);
            }
        }
    }
}
