//! The equivalence test of Hopcroft and Karp. It looks at no more pairs of states than there are states.

use crate::{Dfa, DisjointSets, State, Symbol};

/// A state of each automaton, or none where a word has run off it, and the way there.
struct Pair {
    states: [Option<State>; 2],
    /// The index of the pair before it, and the letter in between.
    reached_by: Option<(u32, Symbol)>,
}

impl Dfa {
    /// The first word, by length and then by letters, that only one of the two accepts.
    pub fn separating_word(&self, other: &Self) -> Option<Vec<Symbol>> {
        let (own, dead) = (self.states().end, self.states().end + other.states().end);
        let mut alike = DisjointSets::new(dead as usize + 1);
        alike.unite(0, own);
        let mut pairs = vec![Pair { states: [Some(0); 2], reached_by: None }];
        let (mut done, mut letters) = (0, Vec::new());
        while let Some(&Pair { states: [left, right], .. }) = pairs.get(done) {
            let sides = [(self, left), (other, right)];
            let [first, second] =
                sides.map(|(dfa, state)| state.is_some_and(|state| dfa.is_accepting(state)));
            if first != second {
                return Some(way_to(&pairs, done));
            }
            let edges = sides.map(|(dfa, state)| state.map_or(&[][..], |one| dfa.edges_from(one)));
            letters.extend(edges.into_iter().flatten().map(|&(letter, _)| letter));
            letters.sort();
            letters.dedup();
            for letter in letters.drain(..) {
                let states = sides.map(|(dfa, state)| dfa.step(state?, letter));
                // What separates a pair that is skipped separates an earlier one too.
                if alike.unite(states[0].unwrap_or(dead), states[1].map_or(dead, |one| own + one)) {
                    pairs.push(Pair { states, reached_by: Some((done as u32, letter)) });
                }
            }
            done += 1;
        }
        None
    }
}

fn way_to(pairs: &[Pair], last: usize) -> Vec<Symbol> {
    let before = |&(pair, _): &(u32, Symbol)| pairs[pair as usize].reached_by;
    let mut word: Vec<_> =
        std::iter::successors(pairs[last].reached_by, before).map(|(_, letter)| letter).collect();
    word.reverse();
    word
}
