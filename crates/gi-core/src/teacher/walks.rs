//! Seeded random walks over control letters. A random word is almost never a palindrome, but a
//! random walk on the hypothesis behind `linear(1, 1)` always is.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::trial::{Halt, Trial};
use crate::{Dfa, Groups, State, Symbol};

/// A walk takes up to this many free steps, and two more for each state.
const STEPS: usize = 16;
const MOST_STEPS: usize = 128;

/// Tests `count` walks: in turn a word that `hypothesis` accepts, one with a letter or two
/// changed, and any valid encoding.
pub(super) fn test(
    hypothesis: &Dfa,
    count: usize,
    random: &mut impl Rng,
    trial: &mut Trial,
) -> Result<usize, Halt> {
    let letters = trial.translator.letters().symbols();
    let valid = Walker::new(&trial.translator.valid_strings(trial.budget)?);
    let own = Walker::new(hypothesis);
    let longest = (STEPS + 2 * own.dfa.state_count()).min(MOST_STEPS);
    let mut tested = 0;
    for round in 0..count {
        let walker = if round % 3 == 2 || own.is_empty() { &valid } else { &own };
        let mut word = walker.walk(random.random_range(0..=longest), random);
        let is_changed = round % 3 == 1 && !letters.is_empty();
        for _ in 0..if is_changed { random.random_range(1..=2) } else { 0 } {
            let at = random.random_range(0..=word.len());
            let end = random.random_range(at..=at + 1).min(word.len());
            word.splice(at..end, [random.random_range(letters.clone())]);
        }
        tested += usize::from(trial.letters(&word)?);
    }
    trial.flush().map(|()| tested)
}

/// Draws words of an automaton.
struct Walker {
    dfa: Dfa,
    /// The edges to states from which the walk can go on.
    onward: Groups<(Symbol, State)>,
    /// The length of the shortest word that each state accepts.
    distance: Vec<usize>,
}

impl Walker {
    fn new(dfa: &Dfa) -> Self {
        let dfa = dfa.minimize();
        let onward = dfa.edges().filter(|&(_, _, to)| !dfa.edges_from(to).is_empty());
        let onward = Groups::new(dfa.state_count(), onward.map(|(from, by, to)| (from, (by, to))));
        let sources = Groups::new(dfa.state_count(), dfa.edges().map(|(from, _, to)| (to, from)));
        let mut distance = vec![usize::MAX; dfa.state_count()];
        let accepting = dfa.states().filter(|&state| dfa.is_accepting(state));
        let mut queue: std::collections::VecDeque<_> = accepting.map(|state| (state, 0)).collect();
        while let Some((state, steps)) = queue.pop_front() {
            if distance[state as usize] == usize::MAX {
                distance[state as usize] = steps;
                queue.extend(sources.get(state).iter().map(|&from| (from, steps + 1)));
            }
        }
        Self { dfa, onward, distance }
    }

    fn is_empty(&self) -> bool {
        self.distance[0] == usize::MAX
    }

    /// Up to that many free steps, and then a shortest way to acceptance.
    fn walk(&self, steps: usize, random: &mut impl Rng) -> Vec<Symbol> {
        let (mut word, mut state) = (Vec::new(), 0);
        loop {
            let is_closer = |&&(_, to): &&(Symbol, State)| {
                self.distance[to as usize] < self.distance[state as usize]
            };
            let free = self.onward.get(state).choose(random).filter(|_| word.len() < steps);
            let edge = free.or_else(|| {
                let closer: Vec<_> = self.dfa.edges_from(state).iter().filter(is_closer).collect();
                closer.choose(random).copied()
            });
            let Some(&(letter, to)) = edge else { return word };
            word.push(letter);
            state = to;
        }
    }
}
