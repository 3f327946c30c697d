//! Probabilities behind transforms.

use gi_plugins::prelude::*;

use crate::{all_words, grammar_text, learn, read};

const TRANSFORMS: [&str; 10] = [
    "control(1)",
    "control(2)",
    "sigma",
    "psi",
    "parallel(LL)",
    "takada(2)",
    "control(2) | reverse",
    "map(a=b)",
    "tier(a) | sigma",
    "mggi(modulo(2)) | control(2)",
];

fn model(transforms: &str) -> Model {
    let words = ["", "a", "b", "ab", "ba", "ab", "a", "aab", "abab"].repeat(50);
    learn(&format!("{transforms} | ngram(2)"), &words)
}

fn probabilities(model: &Model) -> Vec<f64> {
    let mut scorer = model.scorer(&Budget::default()).unwrap();
    all_words("ab", 13).iter().map(|word| scorer.score(word).unwrap().unwrap().exp2()).collect()
}

#[test]
fn smoothed_scores_leave_out_no_word_and_sum_to_one() {
    for transforms in TRANSFORMS {
        let scores = probabilities(&model(transforms));
        assert!(scores.iter().all(|&score| score > 0.0), "{transforms}");
        let total: f64 = scores.iter().sum();
        assert!((0.99..=1.0 + 1e-9).contains(&total), "{transforms}: {total}");
    }
}

#[test]
fn the_exported_grammar_carries_the_unsmoothed_probabilities() {
    let model = learn("sigma | ngram(2)", &["ab", "ab", "aabb"]);
    let mut scorer = read(&grammar_text(&model)).scorer(&Budget::default()).unwrap();
    for (word, chance) in [("ab", 0.75), ("aabb", 0.1875), ("ba", 0.0)] {
        assert!((scorer.score(word).unwrap().unwrap().exp2() - chance).abs() < 1e-6, "{word}");
    }
}

#[test]
fn the_exported_grammar_is_close_to_the_smoothed_model() {
    for transforms in TRANSFORMS {
        let model = model(transforms);
        let mut scorers =
            [read(&grammar_text(&model)), model].map(|one| one.scorer(&Budget::default()).unwrap());
        for word in ["", "a", "ab", "ba"] {
            let [plain, smoothed] =
                scorers.each_mut().map(|scorer| scorer.score(word).unwrap().unwrap().exp2());
            assert!((plain - smoothed).abs() < 0.03, "{transforms} on {word}: {plain} {smoothed}");
        }
    }
}
