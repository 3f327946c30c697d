//! An automaton that takes each edge with some probability, fitted to the labels by gradient descent.

use rand::Rng;

use super::hard::{Hard, Scored};
use super::row::{Row, STATES, add_scaled, fold, product, row, softmax};
use crate::labelled::training::Word;

/// The size of a step for a letter's own logits, and for the shared ones.
const OWN_RATE: f32 = 0.2;
const SHARED_RATE: f32 = 0.04;

/// What is left of a letter's own logits after a step, so that an edge without use is freed again.
const RETAINED: f32 = 0.998;

/// The spread of the random logits.
const NOISE: f32 = 0.7;

/// What is added to the logits of the edges that a known automaton has.
const PULL: f32 = 3.0;

/// A descent reads this many letters at each end of a longer word. Its gradient would fade over
/// more; the local search reads them all.
const READ_AT_AN_END: usize = 128;

/// The letters of `word` that a descent reads.
pub(super) fn ends(word: &Word) -> impl DoubleEndedIterator<Item = u8> {
    let (start, rest) = word.letters.split_at(word.letters.len().min(READ_AT_AN_END));
    start.iter().chain(&rest[rest.len().saturating_sub(READ_AT_AN_END)..]).copied()
}

/// Parameters with the running moments of their gradients, for Adam (Kingma and Ba).
#[derive(Clone)]
struct Parameters {
    values: Row,
    mean: Row,
    square: Row,
}

impl Parameters {
    fn new(values: Row) -> Self {
        Self { values, mean: [0.0; STATES], square: [0.0; STATES] }
    }

    #[inline(always)]
    fn climb(&mut self, gradient: &Row, rate: f32) {
        self.mean = row(|at| 0.8 * self.mean[at] + 0.2 * gradient[at] + 1e-20);
        self.square =
            row(|at| 0.98 * self.square[at] + 0.02 * (gradient[at] * gradient[at] + 1e-4));
        self.values = row(|at| self.values[at] + rate * self.mean[at] / self.square[at].sqrt());
    }
}

/// The logits of an edge are a part that all letters share plus a part of its own letter, so
/// letters that behave alike are learned together. Words start in state 0.
pub(super) struct Soft {
    shared: Vec<Parameters>,
    /// For each letter and state.
    own: Vec<Parameters>,
    /// For each letter and state, the chance of each next state.
    forward: Vec<Row>,
    /// The same, by letter and next state.
    backward: Vec<Row>,
    gradient: Vec<Row>,
    /// The chance of each state before each letter of a word.
    beliefs: Vec<Row>,
    accepting: [bool; STATES],
}

impl Soft {
    /// Random logits, with `loyalty` added to those of staying in a state.
    pub fn new(letters: usize, loyalty: f32, random: &mut impl Rng) -> Self {
        let loops = |state| Parameters::new(row(|next| if next == state { loyalty } else { 0.0 }));
        let noise =
            |_| Parameters::new(std::array::from_fn(|_| random.random_range(-NOISE..NOISE)));
        let zeros = vec![[0.0; STATES]; letters * STATES];
        Self {
            shared: (0..STATES).map(loops).collect(),
            own: (0..letters * STATES).map(noise).collect(),
            forward: zeros.clone(),
            backward: zeros.clone(),
            gradient: zeros,
            beliefs: Vec::new(),
            accepting: std::array::from_fn(|state| state % 2 == 1),
        }
    }

    /// Close to `known`, whose states are each split into several, so that the descent can tell
    /// them apart. The last states copy random ones with the other label.
    pub fn near(known: &Scored, random: &mut impl Rng) -> Self {
        let (hard, originals) = (&known.automaton, known.automaton.reachable());
        let mut soft = Self::new(hard.next.len(), 0.0, random);
        let copied: [usize; STATES] = std::array::from_fn(|state| {
            let any = originals[random.random_range(0..originals.len())];
            originals.get(state).map_or(any, |&own| own).into()
        });
        let is_flipped = |state: usize| state >= originals.len().max(STATES * 3 / 4);
        soft.accepting =
            std::array::from_fn(|state| known.accepts(copied[state]) != is_flipped(state));
        let loyalty = random.random_range(0.0..2.0);
        for (edge, own) in soft.own.iter_mut().enumerate() {
            let target = usize::from(hard.next[edge / STATES][copied[edge % STATES]]);
            for next in (0..STATES).filter(|&next| copied[next] == target) {
                own.values[next] += PULL + if next == edge % STATES { loyalty } else { 0.0 };
            }
        }
        soft
    }

    #[inline(always)]
    fn logits(&self, edge: usize) -> Row {
        row(|next| self.own[edge].values[next] + self.shared[edge % STATES].values[next])
    }

    /// One step uphill on the likelihood of the labels of `words`; `sharpening` also rewards certain edges.
    #[inline(always)]
    pub fn step(&mut self, words: &[Word], sharpening: f32) {
        for edge in 0..self.own.len() {
            self.forward[edge] = softmax(&self.logits(edge));
            for next in 0..STATES {
                self.backward[edge - edge % STATES + next][edge % STATES] =
                    self.forward[edge][next];
            }
        }
        for word in words {
            self.add_gradient(word);
        }
        let mut shared = [[0.0; STATES]; STATES];
        for (edge, own) in self.own.iter_mut().enumerate() {
            let (chances, by_chance) =
                (&self.forward[edge], std::mem::replace(&mut self.gradient[edge], [0.0; STATES]));
            let uses = fold(&row(|next| chances[next] * by_chance[next]), |a, b| a + b);
            let by_chance = row(|next| by_chance[next] + sharpening * uses * chances[next]);
            let mean = fold(&row(|next| chances[next] * by_chance[next]), |a, b| a + b);
            let by_logit = row(|next| chances[next] * (by_chance[next] - mean));
            own.climb(&by_logit, OWN_RATE);
            own.values = row(|at| own.values[at] * RETAINED);
            add_scaled(&mut shared[edge % STATES], 1.0, &by_logit);
        }
        for (parameters, gradient) in self.shared.iter_mut().zip(&shared) {
            parameters.climb(gradient, SHARED_RATE);
        }
    }

    /// The forward and backward passes over one word.
    #[inline(always)]
    fn add_gradient(&mut self, word: &Word) {
        let edges = |letter: u8| usize::from(letter) * STATES..(usize::from(letter) + 1) * STATES;
        let mut belief = row(|state| f32::from(state == 0));
        self.beliefs.clear();
        for letter in ends(word) {
            self.beliefs.push(belief);
            belief = product(&belief, &self.forward[edges(letter)]);
        }
        // A label is wrong now and then, so no state rules one out.
        let fits = row(|state| if self.accepting[state] == word.positive { 0.98 } else { 0.02 });
        let chance = fold(&row(|state| belief[state] * fits[state]), |a, b| a + b);
        let mut worth = row(|state| fits[state] / chance);
        for (letter, belief) in ends(word).rev().zip(self.beliefs.iter().rev()) {
            for (gradient, &chance) in self.gradient[edges(letter)].iter_mut().zip(belief) {
                add_scaled(gradient, chance, &worth);
            }
            worth = product(&worth, &self.backward[edges(letter)]);
        }
    }

    /// The automaton of the likeliest edges.
    pub fn hardened(&self) -> Hard {
        let likeliest = |edge| {
            let logits = self.logits(edge);
            (0..STATES).max_by(|&a, &b| logits[a].total_cmp(&logits[b])).unwrap_or(0) as u8
        };
        let by_letter = (0..self.own.len()).step_by(STATES);
        let targets = |first| std::array::from_fn(|state| likeliest(first + state));
        Hard { next: by_letter.map(targets).collect() }
    }
}
