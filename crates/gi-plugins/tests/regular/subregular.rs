use std::collections::BTreeSet;

use gi_core::{Budget, Capped, Dfa, Error, Sample, Subsequences};
use gi_learners::distinguishable::Tdrl;
use gi_learners::labelled::Complement;
use gi_learners::subregular::{Ktlss, Ngram, StrictlyPiecewise, Threshold};

use crate::*;

/// The factors of the marked word, as often as they occur.
fn factors(word: &str, k: usize) -> Vec<String> {
    let marked = format!("{}{word}$", "^".repeat(k - 1));
    (k..=marked.len()).map(|end| marked[end - k..end].to_owned()).collect()
}

fn subsequences(word: &str, k: usize) -> BTreeSet<String> {
    let chosen = |set: u32| word.char_indices().filter(move |(at, _)| set >> at & 1 == 1);
    let sets = (0..1_u32 << word.len()).filter(|set| set.count_ones() as usize <= k);
    sets.map(|set| chosen(set).map(|(_, letter)| letter).collect()).collect()
}

#[test]
fn threshold_follows_its_definition() {
    let probes = all_words("ab", 7);
    for seed in 0..45 {
        let (k, t) = (1 + seed % 3, 1 + seed / 3 % 3);
        let words = random_words("ab", &mut seeded(seed as u64));
        let count = |word: &str, factor: &String| {
            factors(word, k).iter().filter(|&one| one == factor).count()
        };
        let model = learn(Threshold::new(k, t as u32), &Sample::positive(&words));
        assert_language(&model, &probes, |probe| {
            factors(probe, k).iter().all(|factor| {
                words.iter().any(|word| count(word, factor) >= count(probe, factor).min(t))
            })
        });
    }
}

#[test]
fn sp_follows_its_definition() {
    let probes = all_words("abc", 5);
    for seed in 0..40 {
        let (k, words) = (1 + seed % 4, random_words("abc", &mut seeded(seed as u64)));
        let allowed: BTreeSet<_> = words.iter().flat_map(|word| subsequences(word, k)).collect();
        let model = learn(StrictlyPiecewise::new(k), &Sample::positive(&words));
        assert_language(&model, &probes, |probe| subsequences(probe, k).is_subset(&allowed));
    }
}

#[test]
fn sp_generalises_repeats_but_not_order() {
    let model = learn(StrictlyPiecewise::new(2), &Sample::positive(["ab", "aab"]));
    assert_eq!(["ab", "aaab", "ba"].map(|word| accepts(&model, word)), [true, true, false]);
}

#[test]
fn targets_are_identified_behind_transforms() {
    assert_identifies(Threshold::new(2, 2));
    assert_identifies(Threshold::new(1, 3));
    assert_identifies(StrictlyPiecewise::new(2));
    assert_identifies(StrictlyPiecewise::new(3));
}

#[test]
fn words_are_checked_where_the_automaton_is_too_large() {
    let letters: String = ('0'..='9').chain('a'..='z').collect();
    let backwards: String = letters.chars().rev().collect();
    let sample = Sample::positive([&letters, &backwards]);
    for model in [learn(StrictlyPiecewise::new(2), &sample), learn(Threshold::new(1, 2), &sample)] {
        assert!(accepts(&model, "q7ca") && !accepts(&model, "q7cq"));
        let refusal = model.automaton(&Budget::default().with_states(1000));
        assert!(matches!(refusal, Err(Error::TooLarge { .. })));
    }
}

#[test]
fn malformed_factors_are_refused() {
    let chain = Dfa::new(vec![true; 3], [(0, 0, 1), (1, 0, 2)]).unwrap();
    assert!(Subsequences::new(2, &chain).is_ok() && Subsequences::new(1, &chain).is_err());
    assert!(Subsequences::new(2, &Dfa::universal(1)).is_err());
    for caps in [vec![(3, 0, 1)], vec![(0, 1, 1)], vec![(0, 0, 1), (0, 0, 2)]] {
        assert!(Capped::new(chain.clone(), caps).is_err());
    }
    let stored = serde_json::json!({ "k": 1, "tree": chain });
    assert!(serde_json::from_value::<Subsequences>(stored).is_err());
    let stored = serde_json::json!({ "factors": chain, "caps": [[2, 0, 1]] });
    assert!(serde_json::from_value::<Capped>(stored).is_err());
}

#[test]
fn ngram_has_the_language_of_ktlss_and_the_relative_frequencies() {
    let probes = all_words("ab", 7);
    for seed in 0..24 {
        let (k, mut words) = (1 + seed % 4, random_words("ab", &mut seeded(seed as u64)));
        let model = learn(Ngram::new(k), &Sample::positive(&words));
        let grams: Vec<_> = words.iter().flat_map(|word| factors(word, k)).collect();
        let chance = |gram: &String| {
            let count = |start: &str| grams.iter().filter(|one| one.starts_with(start)).count();
            count(gram) as f64 / count(&gram[..k - 1]).max(1) as f64
        };
        let probability = |word: &str| factors(word, k).iter().map(chance).product::<f64>();
        assert_language(&model, &probes, |word| probability(word) > 0.0);

        let grammar = model.grammar(&Budget::default()).unwrap();
        let parser = gi_core::Parser::new(&grammar.value);
        for word in &words {
            let symbols: Vec<_> =
                word.chars().flat_map(|one| grammar.alphabet.get(&one.to_string())).collect();
            let log = parser.log2_probability(&symbols, &Budget::default()).unwrap();
            assert!((log - probability(word).log2()).abs() < 1e-9, "{word} of {words:?}");
        }
        words.reverse();
        assert_eq!(learn(Ngram::new(k), &Sample::positive(&words)).to_json(), model.to_json());
    }
}

#[test]
fn smoothed_ngrams_give_every_word_a_share_of_one() {
    for pipeline in (1..=3).flat_map(|k| pipelines(&Ngram::new(k))) {
        let model = pipeline.learn(&Sample::positive(["a", "b", "", "ab", "a", ""])).unwrap();
        let mut scorer = model.scorer(&Budget::default()).unwrap();
        let chances: Vec<f64> = (all_words("ab", 11).iter())
            .map(|word| scorer.score(word.as_str()).unwrap().unwrap().exp2())
            .collect();
        let total: f64 = chances.iter().sum();
        assert!(chances.iter().all(|&chance| chance > 0.0), "{pipeline}");
        assert!((0.99..=1.0 + 1e-9).contains(&total), "{pipeline}: {total}");
    }
}

#[test]
fn complement_inverts_what_the_negative_words_give() {
    let probes = all_words("ab", 6);
    let inverted = pipelines(&Complement::new(Ktlss::new(2)));
    for (seed, (plain, inverted)) in pipelines(&Ktlss::new(2)).iter().zip(&inverted).enumerate() {
        let negatives = random_words("ab", &mut seeded(seed as u64));
        let inner = plain.learn(&Sample::positive(&negatives)).unwrap();
        let labelled = negatives.iter().map(|word| (word.as_str(), false));
        let model =
            inverted.learn(&Sample::labelled(labelled.chain([("abbbbbba", true)]))).unwrap();
        assert_language(&model, &probes, |word| !accepts(&inner, word));
    }
}

#[test]
fn complement_refuses_what_cannot_work() {
    assert!(matches!(Pipeline::of(Complement::new(Ngram::new(2))), Err(Error::Pairing { .. })));
    assert!(matches!(Pipeline::of(Complement::new(Ktlss::new(0))), Err(Error::Parameter { .. })));
    let learned = Pipeline::of(Complement::new(Tdrl {})).unwrap().learn(&Sample::positive(["a"]));
    assert!(matches!(learned, Err(Error::EmptySample { wanted: "negative examples" })));
}
