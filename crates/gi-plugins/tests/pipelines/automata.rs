//! Automata, against their languages by brute force.

use std::collections::BTreeSet;

use gi_core::{Nfa, words_where};
use gi_plugins::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn words(longest: usize) -> Vec<Vec<Symbol>> {
    (0..=longest)
        .flat_map(|length| {
            words_where(length, 2, usize::MAX, &Budget::default(), |_| Ok(true)).unwrap()
        })
        .collect()
}

fn random_dfa(random: &mut ChaCha8Rng) -> Dfa {
    let states = random.random_range(1..6);
    let accepting = (0..states).map(|_| random.random_bool(0.4)).collect();
    // An edge to a state past the last is a missing edge.
    let edges = (0..2 * states).map(|edge| (edge / 2, edge % 2, random.random_range(0..=states)));
    let edges = edges.filter(|edge| edge.2 < states);
    Dfa::new(accepting, edges).unwrap()
}

#[test]
fn the_minimal_automaton_has_a_state_for_each_nonempty_residual() {
    let (words, mut random) = (words(5), ChaCha8Rng::seed_from_u64(1));
    for _ in 0..200 {
        let dfa = random_dfa(&mut random);
        let residual = |prefix: &Vec<Symbol>| {
            words.iter().map(|rest| dfa.accepts(&[&prefix[..], rest].concat())).collect()
        };
        let residuals: BTreeSet<Vec<bool>> =
            words.iter().map(residual).filter(|all: &Vec<bool>| all.contains(&true)).collect();
        let minimal = dfa.minimize();
        assert_eq!(minimal.state_count(), residuals.len().max(1));
        assert!(words.iter().all(|word| minimal.accepts(word) == dfa.accepts(word)));
        assert_eq!(Nfa::from(&dfa).determinize(&Budget::default()).unwrap().minimize(), minimal);
    }
}

#[test]
fn products_follow_the_verdicts_and_find_the_first_difference() {
    let (words, budget, mut random) = (words(9), Budget::default(), ChaCha8Rng::seed_from_u64(2));
    for _ in 0..200 {
        let (a, b) = (random_dfa(&mut random), random_dfa(&mut random));
        let (both, not_a) = (a.intersect(&b, &budget).unwrap(), a.complement(2, &budget).unwrap());
        assert!(
            words.iter().all(|word| both.accepts(word) == (a.accepts(word) && b.accepts(word)))
        );
        assert!(words.iter().all(|word| not_a.accepts(word) != a.accepts(word)));
        let first = words.iter().find(|word| a.accepts(word) != b.accepts(word));
        assert_eq!(a.separating_word(&b).as_ref(), first);
        assert_eq!(a.minimize() == b.minimize(), first.is_none());
    }
}

#[test]
fn a_partial_automaton_stays_partial_when_minimised_and_saved() {
    let x_or_xyx =
        Dfa::new(vec![false, true, false, true], [(0, 0, 1), (1, 1, 2), (2, 0, 3)]).unwrap();
    let value = Hypothesis::Automaton(x_or_xyx.minimize());
    let model = Model::given(Spelled { alphabet: Alphabet::from_iter(["x", "y"]), value }).unwrap();
    let model = Model::from_json(&model.to_json().unwrap()).unwrap();
    assert_eq!(
        ["x", "xyx", "xyxyx", "y"].map(|word| model.accepts(word).unwrap()),
        [true, true, false, false]
    );
}
