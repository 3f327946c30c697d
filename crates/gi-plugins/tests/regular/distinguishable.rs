use std::collections::BTreeSet;

use gi_core::{Budget, Dfa, Hypothesis, Learner, Sample};
use gi_learners::distinguishable::{Reversible, Tdrl};
use rand::Rng;

use crate::*;

fn last_letters(k: usize) -> impl Fn(&str) -> String {
    move |word| word[word.len().saturating_sub(k)..].to_owned()
}

fn letter_set(word: &str) -> String {
    word.chars().collect::<BTreeSet<_>>().into_iter().collect()
}

/// Merges the prefixes of `words` by the definition, one pair at a time.
fn by_definition(words: &[String], f: impl Fn(&str) -> String) -> impl Fn(&str) -> bool {
    let prefixes = words.iter().flat_map(|word| (0..=word.len()).map(|end| &word[..end]));
    let prefixes: Vec<&str> = prefixes.collect::<BTreeSet<_>>().into_iter().collect();
    let index = |prefix: &str| prefixes.binary_search(&prefix).unwrap();
    let values: Vec<_> = prefixes.iter().map(|prefix| f(prefix)).collect();
    let edge = |to: &&str| (index(&to[..to.len() - 1]), to.as_bytes()[to.len() - 1], index(to));
    let mut edges: Vec<_> = prefixes[1..].iter().map(edge).collect();
    let mut ends: Vec<_> = words.iter().map(|word| index(word)).collect();
    loop {
        let mut pairs = Vec::new();
        for (&(p, a, q), &(r, b, s)) in edges.iter().flat_map(|x| edges.iter().map(move |y| (x, y)))
        {
            pairs.extend((a == b && p == r).then_some((q, s)));
            pairs.extend((a == b && q == s && values[p] == values[r]).then_some((p, r)));
        }
        let both_end = ends.iter().flat_map(|&p| ends.iter().map(move |&q| (p, q)));
        pairs.extend(both_end.filter(|&(p, q)| values[p] == values[q]));
        let Some((kept, gone)) = pairs.into_iter().find(|(p, q)| p < q) else { break };
        let states = edges.iter_mut().flat_map(|(from, _, to)| [from, to]).chain(&mut ends);
        states.filter(|state| **state == gone).for_each(|state| *state = kept);
    }
    move |word| {
        let step = |state, letter| Some(edges.iter().find(|e| (e.0, e.1) == (state, letter))?.2);
        word.bytes().try_fold(0, step).is_some_and(|end| ends.contains(&end))
    }
}

#[test]
fn the_closure_merges_what_the_definition_merges() {
    let probes = all_words("abc", 5);
    for seed in 0..120 {
        let words = random_words(["ab", "abc"][seed as usize % 2], &mut seeded(seed));
        let (sample, k) = (Sample::positive(&words), seed as usize % 3);
        let truth = by_definition(&words, last_letters(k));
        assert_language(&learn(Reversible::new(k), &sample), &probes, truth);
        assert_language(&learn(Tdrl {}, &sample), &probes, by_definition(&words, letter_set));
    }
}

/// Each letter permutes the states and one state accepts, so the language is 0-reversible, and
/// function distinguishable for every function.
fn random_reversible(random: &mut impl Rng) -> Dfa {
    let mut edges = Vec::new();
    for letter in 0..2 {
        let mut free: Vec<u32> = (0..4).collect();
        for from in 0..4 {
            let to = free.swap_remove(random.random_range(0..free.len()));
            edges.extend(random.random_bool(0.8).then_some((from, letter, to)));
        }
    }
    let end = random.random_range(0..4);
    Dfa::new((0..4).map(|state| state == end).collect(), edges).unwrap().minimize()
}

#[test]
fn random_reversible_automata_are_identified() {
    let learners: [&dyn Learner; 3] = [&Reversible::new(0), &Reversible::new(1), &Tdrl {}];
    let short = all_words("ab", 11);
    for seed in 0..30 {
        let target = random_reversible(&mut seeded(seed));
        let all = Sample::positive(&short);
        let sample = all.with_examples(all.iter().filter(|one| target.accepts(one.word)));
        for learner in learners {
            let Ok(Hypothesis::Automaton(dfa)) = learner.learn(&sample, &Budget::default()) else {
                panic!("no automaton");
            };
            assert_eq!(dfa.minimize(), target, "{learner:?}, seed {seed}");
        }
    }
}

#[test]
fn targets_are_identified_behind_transforms() {
    assert_identifies(Reversible::new(0));
    assert_identifies(Reversible::new(1));
    assert_identifies(Tdrl {});
}

#[test]
fn a_long_cascade_of_merges_needs_no_stack() {
    let model =
        learn(Reversible::new(0), &Sample::positive([100_000, 99_998].map(|n| "a".repeat(n))));
    assert_language(&model, &all_words("a", 5), |word| word.len() % 2 == 0);
}
