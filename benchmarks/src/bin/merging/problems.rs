//! Random targets, and words drawn from them.

use gi_core::{Dfa, State, Symbol};
use rand::Rng;
use rand::seq::index;

/// A word and whether it is in the language.
pub type Labelled = (Vec<Symbol>, bool);

/// A problem as in Abbadingo One. The target is a minimal automaton over two letters, of about that
/// many states and of depth 2 log2(states) − 2. The words are distinct, and at most 5 letters longer.
pub fn abbadingo(states: usize, count: usize, random: &mut impl Rng) -> Vec<Labelled> {
    let (wanted_depth, nodes) = (2 * states.ilog2() as usize - 2, states as State * 5 / 4);
    let target = loop {
        let accepting = (0..nodes).map(|_| random.random()).collect();
        let edges = (0..2 * nodes).map(|edge| (edge / 2, edge % 2, random.random_range(0..nodes)));
        match Dfa::new(accepting, edges).map(|dfa| dfa.minimize()) {
            Ok(dfa) if depth(&dfa) == wanted_depth => break dfa,
            _ => {}
        }
    };
    // A word is the bits of its number after the leading 1.
    let label = |number: usize| {
        let word: Vec<_> =
            (0..number.ilog2()).rev().map(|at| (number >> at) as Symbol & 1).collect();
        let accepted = target.accepts(&word);
        (word, accepted)
    };
    let numbers = index::sample(random, (1 << (wanted_depth + 6)) - 1, count);
    numbers.into_iter().map(|number| label(number + 1)).collect()
}

/// The distance of the last state, which is the deepest in a minimal automaton.
fn depth(dfa: &Dfa) -> usize {
    let mut depths = vec![0];
    for (from, _, to) in dfa.edges() {
        if to as usize == depths.len() {
            depths.push(depths[from as usize] + 1);
        }
    }
    depths[depths.len() - 1]
}

/// A complete deterministic automaton with probabilities. Each state stops with a chance between
/// 0.02 and 0.16, and shares the rest among the letters uniformly at random.
pub struct Source {
    /// For each state and letter, the chance of that letter and the next state.
    rows: Vec<Vec<(f64, usize)>>,
}

impl Source {
    pub fn new(states: usize, letters: usize, random: &mut impl Rng) -> Self {
        let row = |_| {
            let weights: Vec<_> = (0..letters).map(|_| -random.random::<f64>().ln()).collect();
            let scale = (1.0 - random.random_range(0.02..0.16)) / weights.iter().sum::<f64>();
            weights.iter().map(|weight| (weight * scale, random.random_range(0..states))).collect()
        };
        Self { rows: (0..states).map(row).collect() }
    }

    /// A word, and the base-2 logarithm of its probability.
    pub fn draw(&self, random: &mut impl Rng) -> (Vec<Symbol>, f64) {
        let (mut word, mut log, mut state) = (Vec::new(), 0.0, 0);
        loop {
            let (point, mut sum) = (random.random::<f64>(), 0.0);
            let Some(letter) = self.rows[state].iter().position(|edge| {
                sum += edge.0;
                point < sum
            }) else {
                return (word, log + (1.0 - sum).log2());
            };
            let (chance, next) = self.rows[state][letter];
            word.push(letter as Symbol);
            (log, state) = (log + chance.log2(), next);
        }
    }
}
