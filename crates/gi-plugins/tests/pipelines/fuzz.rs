//! Mutation fuzzing of the parsers and the model loader: whatever they are given, they do not
//! panic, and what they accept can be used. `GI_FUZZ_ROUNDS` makes a run longer.

use std::time::Duration;

use gi_formats::sample::{Conflicts, Options, Reader, read_from};
use gi_plugins::prelude::*;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PIECES: [&str; 24] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "\\",
    ",",
    "|",
    "\n",
    " ",
    "->",
    "<-",
    "-1",
    "0",
    "1",
    "7",
    "4294967295",
    "1e999",
    "ε",
    "é",
    "x1",
    "null",
];

fn mutate(seed: &str, random: &mut ChaCha8Rng) -> String {
    let mut text: Vec<char> = seed.chars().collect();
    for _ in 0..random.random_range(1..4) {
        let digits: Vec<_> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        // A changed number keeps the syntax, and so reaches the checks behind it.
        if let Some(&at) = digits.choose(random).filter(|_| random.random()) {
            text[at] = char::from(random.random_range(b'0'..=b'9'));
            continue;
        }
        let start = random.random_range(0..=text.len());
        let end = text.len().min(start + random.random_range(0..4));
        let new = PIECES.choose(random).filter(|_| random.random_bool(0.7));
        text.splice(start..end, new.into_iter().flat_map(|piece| piece.chars()));
    }
    text.into_iter().collect()
}

/// Runs `target` on mutants of `seed`. It says whether it took the text, which it must for the seed.
fn fuzz(seed: &str, target: impl Fn(&str) -> bool) {
    assert!(target(seed), "the seed is refused: {seed}");
    let rounds = std::env::var("GI_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(rounds);
    for text in (0..rounds).map(|_| mutate(seed, &mut random)) {
        assert!(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| target(&text))).is_ok(),
            "{text}"
        );
    }
}

fn use_model(name: &str, text: &str) -> bool {
    let Ok(model) = gi_formats::model::read(name, text) else { return false };
    let budget = Budget::default().with_states(300).with_time(Duration::from_secs(1));
    let mut checker = model.checker(&budget);
    for length in 0..4 {
        let words = model.words(&budget).and_then(|mut words| words.of_length(length, 5));
        for word in words.unwrap_or_default() {
            assert_ne!(checker.check_symbols(&word), Ok(gi_core::Verdict::Reject));
        }
    }
    _ = model.scorer(&budget).and_then(|mut scorer| scorer.score("aabb"));
    _ = [Export::Grammar, Export::Dot, Export::Regex].map(|format| export(&model, format, &budget));
    true
}

#[test]
fn expressions() {
    let seed = "map(a='x') | mixture(inverse(psi(left=2)), 5, reverse) ∘ tracks(\"2L 1R\") | complement(2-TLSS)";
    fuzz(seed, |text| parse_pipeline(text).is_ok());
}

#[test]
fn saved_models() {
    for path in crate::stored::files() {
        fuzz(&std::fs::read_to_string(path).unwrap(), |text| use_model("model.json", text));
    }
}

#[test]
fn grammars_and_automata() {
    for (name, seed) in [
        ("a.grammar", "S -> 'a' S B [0.25] | ε [0.75]\nB -> b [1]\n"),
        ("a.grammar", "S(x1 x2) <- A(x1, x2)\nA(a x1, b x2) <- A(x1, x2)\nA(a, ε)\n"),
        (
            "a.dot",
            "digraph g {\n__start0 -> 7;\n7 -> 8 [label=a];\n8 [shape=\"doublecircle\"];\n8 -> 7 [label=\"b\"]\n}\n",
        ),
        ("a.att", "0 1 a a\n1 0 b b\n1 2 a a\n1\n"),
    ] {
        fuzz(seed, |text| use_model(name, text));
    }
}

#[test]
fn samples() {
    for (format, seed) in [
        ("abbadingo", "3 2\n1 2 0 1\n0 0\n-1 1 1\n"),
        ("pautomac", "2 3\n2 0 1\n1 2\n"),
        ("stamina", "+ 1 2\n- 2\n? 1\n"),
        ("trees", "[[a] + [[a] * [a]]]\n[a]\n"),
        ("trees", "(S (NP (DT the) (NN dog))\n (VP (VB runs)))\n"),
    ] {
        let options = Options { format: format.parse().ok(), ..Options::default() };
        fuzz(seed, |text| {
            let reader = Reader::new("sample", std::io::Cursor::new(text.to_owned()), &options);
            reader.and_then(|reader| read_from(vec![reader], Vec::new(), Conflicts::Keep)).is_ok()
        });
    }
}

#[test]
fn a_rule_of_probability_zero_gives_no_word_and_needs_a_grammar_with_probabilities() {
    let model = crate::read("S -> a [0] | b [1]");
    assert_eq!(model.words(&Budget::default()).unwrap().of_length(1, 5).unwrap(), [[1]]);
    let damaged = model.to_json().unwrap().replace(r#""weighted":true"#, r#""weighted":false"#);
    assert!(Model::from_json(&damaged).is_err());
}
