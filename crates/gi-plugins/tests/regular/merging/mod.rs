//! `rpni`, `edsm` and `alergia`, against their definitions and known targets.

mod alergia;
mod edsm;
mod engine;
mod rpni;

use std::collections::BTreeMap;

use gi_core::State;
use gi_plugins::prelude::*;
use rand::Rng;

use crate::{Word, all_words, sample_of, seeded};

fn automaton(learner: &dyn Learner, sample: &Sample) -> Dfa {
    match learner.learn(sample, &Budget::default()).unwrap() {
        Hypothesis::Automaton(dfa) => dfa.minimize(),
        other => panic!("{other:?} is no automaton"),
    }
}

fn random_word(letters: Symbol, longest: usize, random: &mut impl Rng) -> Word {
    (0..random.random_range(0..=longest)).map(|_| random.random_range(0..letters)).collect()
}

/// A minimal automaton with at least half of that many states.
fn random_target(states: State, letters: Symbol, random: &mut impl Rng) -> Dfa {
    loop {
        let accepting = (0..states).map(|_| random.random()).collect();
        let edge = |at| (at / letters, at % letters, random.random_range(0..states));
        let target = Dfa::new(accepting, (0..states * letters).map(edge)).unwrap().minimize();
        if target.state_count() * 2 >= states as usize && target.shortest_word().is_some() {
            return target;
        }
    }
}

fn accuracy(dfa: &Dfa, words: &[(Word, bool)]) -> f64 {
    let right = words.iter().filter(|(word, positive)| dfa.accepts(word) == *positive);
    right.count() as f64 / words.len() as f64
}

/// Up to `count` distinct words with random labels.
fn random_labels(letters: Symbol, count: usize, random: &mut impl Rng) -> Vec<(Word, bool)> {
    let words = (0..count).map(|_| (random_word(letters, 7, random), random.random()));
    words.collect::<BTreeMap<_, _>>().into_iter().collect()
}
