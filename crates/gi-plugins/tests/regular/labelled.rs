//! The heuristics for labelled words must find known targets, as judged on longer words.

use gi_core::{Error, Hypothesis};
use gi_learners::labelled::{Motifs, Parikh, SmallDfa};

use crate::*;

type Target = fn(&str) -> bool;

const MOTIFS: Motifs = Motifs { effort: 0.01 };
const SMALL_DFA: SmallDfa = SmallDfa { effort: 0.02, seed: 0 };

fn count(word: &str, letter: char) -> usize {
    word.matches(letter).count()
}

fn has_subsequence(word: &str, letters: &str) -> bool {
    let mut rest = word.chars();
    letters.chars().all(|letter| rest.any(|own| own == letter))
}

/// Random words of 6 to 16 letters, of which one in `wrong_in` has the wrong label.
fn labelled(letters: &str, target: Target, wrong_in: usize) -> Vec<(String, bool)> {
    let mut random = seeded(7);
    let example = |index: usize| {
        let word = random_word(letters, random.random_range(6..=16), &mut random);
        let positive = target(&word) != index.is_multiple_of(wrong_in);
        (word, positive)
    };
    (1..=900).map(example).collect()
}

fn assert_finds(learner: impl Learner, letters: &str, target: Target, wrong_in: usize) {
    let model = learn(learner, &Sample::labelled(labelled(letters, target, wrong_in)));
    let mut random = seeded(8);
    let probes: Vec<_> = (0..600).map(|n| random_word(letters, 6 + n % 40, &mut random)).collect();
    assert_language(&model, &probes, target);
}

#[test]
fn motifs_finds_each_kind_of_motif_despite_wrong_labels() {
    let targets: [Target; 7] = [
        |word| !word.contains("aba") && !word.contains("cc"),
        |word| has_subsequence(word, "abca"),
        |word| !word.replace(['c', 'd'], "").contains("aba"),
        |word| word.contains("ab") == word.ends_with('c'),
        |word| word.matches("ab").count() < 2,
        |word| word.matches("ab").count() % 2 == 0 && !word.starts_with('d'),
        |word| word.split_once("ab").is_some_and(|(_, rest)| rest.contains("cd")),
    ];
    for target in targets {
        assert_finds(MOTIFS, "abcd", target, usize::MAX);
        assert_finds(MOTIFS, "abcd", target, 50);
    }
}

#[test]
fn parikh_finds_each_kind_of_constraint_despite_wrong_labels() {
    let targets: [Target; 5] = [
        |word| count(word, 'a') > count(word, 'b'),
        |word| 2 * count(word, 'a') > count(word, 'b') + count(word, 'c'),
        |word| count(word, 'a') == count(word, 'c'),
        |word| (count(word, 'a') + 2 * count(word, 'b') + count(word, 'd')) % 5 == 1,
        |word| count(word, 'a') >= count(word, 'b') && !count(word, 'c').is_multiple_of(3),
    ];
    for target in targets {
        assert_finds(Parikh::default(), "abcd", target, usize::MAX);
        assert_finds(Parikh::default(), "abcd", target, 100);
    }
}

#[test]
fn parikh_joins_counts_to_an_order() {
    let runs = |lengths: [usize; 3]| {
        ["a", "b", "c"].iter().zip(lengths).map(|(run, n)| run.repeat(n)).collect::<String>()
    };
    let target = |word: &str| !word.is_empty() && word == runs([word.len() / 3; 3]);
    let near = (0..512).map(|n| runs([n / 64, n / 8 % 8, n % 8]));
    let words: Vec<_> = near.chain(all_words("abc", 6)).collect();
    let model =
        learn(Parikh::default(), &Sample::labelled(words.iter().map(|word| (word, target(word)))));
    assert!(matches!(model.hypothesis(), Hypothesis::Counted(_)));
    let long = [[40, 40, 40], [40, 41, 40], [39, 40, 41], [40, 40, 41]].map(runs);
    assert_language(&model, &[&words[..], &long].concat(), target);
}

/// A walk on five places with walls, which no few motifs describe.
fn ends_high(word: &str) -> bool {
    let step =
        |place: u8, letter| if letter == 'a' { 4.min(place + 1) } else { place.saturating_sub(1) };
    word.chars().fold(0, step) >= 2
}

#[test]
fn small_dfa_finds_an_automaton_despite_wrong_labels() {
    assert_finds(SMALL_DFA, "ab", ends_high, usize::MAX);
    assert_finds(SMALL_DFA, "ab", ends_high, 50);
}

#[test]
fn long_words_are_learned_from() {
    let mut random = seeded(9);
    let mut word = |_| random_word("ab", random.random_range(4100..4400), &mut random);
    let (words, probes): (Vec<_>, Vec<_>) =
        ((0..150).map(&mut word).collect(), (0..40).map(word).collect());
    let cases: [(_, Target); 3] = [
        (Pipeline::of(MOTIFS), |word| word.matches("ab").count() % 2 == 0),
        (Pipeline::of(SmallDfa { effort: 0.1, seed: 0 }), |word| word.ends_with("ab")),
        (Pipeline::of(Parikh::default()), |word| count(word, 'a').is_multiple_of(3)),
    ];
    for (pipeline, target) in cases {
        let sample = Sample::labelled(words.iter().map(|word| (word, target(word))));
        let model = pipeline.unwrap().learn(&sample).unwrap();
        assert!(probes.iter().all(|word| accepts(&model, word) == target(word)));
    }
}

#[test]
fn the_order_of_the_examples_changes_nothing() {
    let mut words = labelled("ab", ends_high, 30);
    let sample = Sample::labelled(words.clone());
    words.reverse();
    let reversed = Sample::labelled(words);
    assert_eq!(learn(MOTIFS, &sample).to_json(), learn(MOTIFS, &reversed).to_json());
    let quick = SmallDfa { effort: 0.005, seed: 3 };
    assert_eq!(learn(quick.clone(), &sample).to_json(), learn(quick, &reversed).to_json());
    let parikh = |sample| learn(Parikh::default(), sample).to_json();
    assert_eq!(parikh(&sample), parikh(&reversed));
}

#[test]
fn motifs_works_behind_a_control_stage() {
    let is_palindrome = |word: &str| word.chars().eq(word.chars().rev());
    let words = all_words("ab", 10);
    let sample = Sample::labelled(words.iter().map(|word| (word, is_palindrome(word))));
    let pipeline = Pipeline::new(vec![Box::new(Linear::new(1, 1))], Box::new(MOTIFS)).unwrap();
    assert_language(&pipeline.learn(&sample).unwrap(), &all_words("ab", 12), is_palindrome);
}

fn heuristics() -> [Pipeline; 3] {
    let small_dfa = SmallDfa { effort: 0.002, seed: 0 };
    [Pipeline::of(MOTIFS), Pipeline::of(small_dfa), Pipeline::of(Parikh::default())]
        .map(Result::unwrap)
}

#[test]
fn samples_of_one_label_give_that_label() {
    let many: String = ('\u{4e00}'..).take(150).collect();
    for pipeline in heuristics() {
        for (word, positive) in
            ["", "ab", &many].into_iter().flat_map(|word| [(word, true), (word, false)])
        {
            let model = pipeline.learn(&Sample::labelled([(word, positive)])).unwrap();
            assert_eq!(accepts(&model, word), positive, "{pipeline} on {word:?}");
        }
    }
}

#[test]
fn budgets_and_bad_parameters_are_refused() {
    let (sample, cancelled) = (Sample::labelled(labelled("ab", ends_high, 30)), Budget::default());
    cancelled.cancel();
    for pipeline in heuristics() {
        assert_eq!(pipeline.learner().learn(&sample, &cancelled), Err(Error::Cancelled));
    }
    assert!([0.0, 1e18].iter().all(|&effort| Motifs { effort }.profile().is_err()));
    assert!(SmallDfa { effort: f64::NAN, seed: 0 }.profile().is_err());
    assert!(Parikh { k: 0, seed: 0 }.profile().is_err());
}
