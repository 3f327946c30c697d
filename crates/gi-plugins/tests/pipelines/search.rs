//! The pipeline search, checked on much longer words than it saw and on near misses.

use gi_plugins::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Generator = fn(&str) -> String;

fn mirror(word: &str) -> String {
    word.chars().rev().collect()
}

fn random_word(length: usize, random: &mut ChaCha8Rng) -> String {
    (0..length).map(|_| if random.random() { 'a' } else { 'b' }).collect()
}

/// `word` with one letter changed, and with one dropped.
fn near_misses(word: &str, random: &mut ChaCha8Rng) -> [String; 2] {
    let at = random.random_range(0..word.len() / 4);
    let other = if word[at..].starts_with('a') { "b" } else { "a" };
    [other, ""].map(|new| [&word[..at], new, &word[at + 1..]].concat())
}

#[track_caller]
fn assert_finds(sample: &Sample, generate: Generator, random: &mut ChaCha8Rng) {
    let found = search(sample, &Budget::default()).unwrap();
    assert!(found.beats_trivial, "{}", found.pipeline);
    for length in 100..110 {
        let word = generate(&random_word(length, random));
        assert!(found.model.accepts(&word).unwrap(), "{} rejects {word}", found.pipeline);
        for miss in near_misses(&word, random) {
            assert!(!found.model.accepts(&miss).unwrap(), "{} accepts {miss}", found.pipeline);
        }
    }
}

#[test]
fn the_classic_languages_are_found_from_positive_words() {
    let languages: [Generator; 6] = [
        |w| format!("{w}{}", &mirror(w)[w.len() % 2..]),
        |w| w.repeat(2),
        |w| format!("{w}#{}", mirror(w)),
        |w| ["a", "b", "c"].map(|letter| letter.repeat(w.len())).concat(),
        |w| "a".repeat(w.len()) + &"bbb".repeat(w.len()),
        |w| "aa".repeat(w.len()) + &"b".repeat(w.len()),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for generate in languages {
        let words: Vec<_> =
            (0..300).map(|index| generate(&random_word(1 + index % 10, &mut random))).collect();
        assert_finds(&Sample::positive(words), generate, &mut random);
    }
}

#[test]
fn a_few_wrong_labels_do_not_derail_it() {
    let (generate, mut random): (Generator, _) =
        (|w| format!("{w}#{w}"), ChaCha8Rng::seed_from_u64(2));
    let rows = (0..600).map(|index| {
        let word = generate(&random_word(6 + index % 9, &mut random));
        let [changed, dropped] = near_misses(&word, &mut random);
        let (word, positive) =
            [(word.clone(), true), (changed, false), (word, true), (dropped, false)][index % 4]
                .clone();
        (word, positive != (index % 47 == 0))
    });
    let sample = Sample::labelled(rows.collect::<std::collections::BTreeMap<_, _>>());
    assert_finds(&sample, generate, &mut random);
}

#[test]
fn brackets_are_found_to_nest_to_any_depth() {
    let close =
        |depth: usize, letter| if letter == 'a' { Some(depth + 1) } else { depth.checked_sub(1) };
    let words = crate::all_words("ab", 14)
        .into_iter()
        .filter(|word| word.chars().try_fold(0, close) == Some(0));
    let found = search(&Sample::positive(words), &Budget::default()).unwrap();
    let deep = format!("{}ab{}ab", "a".repeat(30), "b".repeat(30));
    assert!(
        found.model.accepts(&deep).unwrap() && !found.model.accepts(&deep[1..]).unwrap(),
        "{}",
        found.pipeline
    );
}

#[test]
fn random_words_have_no_structure() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let words: Vec<_> = (0..150).map(|index| random_word(8 + index % 12, &mut random)).collect();
    assert!(!search(&Sample::positive(words), &Budget::default()).unwrap().beats_trivial);
}
