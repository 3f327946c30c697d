//! The class derivation, and the hierarchy of Theorem 7.

use gi_plugins::prelude::*;
use serde_json::json;

use crate::{all_words, learn};

fn class(expression: &str) -> Class {
    parse_pipeline(expression).unwrap().class().clone()
}

#[test]
fn families_over_a_regular_learner() {
    use Family::*;
    let table: [(Family, &[&str]); 8] = [
        (
            Regular,
            &[
                "control(3)",
                "reverse",
                "inverse(psi)",
                "psi | inverse(psi)",
                "map(a=b)",
                "tier(a)",
                "mggi(position)",
                "linear(2,0)",
            ],
        ),
        (
            EvenLinear,
            &[
                "psi",
                "psi | control(2)",
                "sigma",
                "linear(3,3)",
                "parallel(LR)",
                "parallel(RL)",
                "mixture(psi, 3, reverse)",
            ],
        ),
        (Linear, &["linear(2,1)", "psi(left=2, right=1)", "tier(a) | psi"]),
        (
            MultipleContextFree(2),
            &["parallel(LL)", "parallel(LRLR)", "takada(2)", "psi | psi", "split(x)"],
        ),
        (MultipleContextFree(3), &["parallel(LLL)", "split(x, y)"]),
        (MultipleContextFree(16), &["takada(5)"]),
        (MultipleContextFree(1 << 59), &["takada(60)"]),
        (Other, &["inverse(psi) | linear(2,1)"]),
    ];
    for (family, pipelines) in table {
        for transforms in pipelines {
            assert_eq!(class(&format!("{transforms} | ktlss(2)")).within, family, "{transforms}");
        }
    }
}

#[test]
fn the_class_as_json() {
    let json = json!(class("Ψ∘Control∘k-TLSS"));
    assert_eq!(json["name"], "Ψ(CONTROL(G_{0,2}, 2-TLSS))");
    let facts = ["within", "exact", "semilinear", "identifiable_from"].map(|key| json[key].clone());
    assert_eq!(facts, [json!("even-linear"), json!(false), json!(true), json!("positive")]);
    assert_eq!(json["steps"].as_array().unwrap().len(), 3);
    assert_eq!(json!(class("parallel(LLL) | ktlss(2)"))["fan_out"], 3);
    assert_eq!(json!(class("mggi | ktlss(2)"))["identifiable_from"], json!(null));
    assert_eq!(class("inverse(psi) | linear(2,1) | ktlss(2)").semilinear, Some(true));
}

/// Whether the learner, given the short words of the language, finds exactly it.
fn identifies(
    expression: &str,
    letters: &str,
    longest: usize,
    holds: impl Fn(&str) -> bool,
) -> bool {
    let words = all_words(letters, longest);
    let model = learn(
        expression,
        &words.iter().map(String::as_str).filter(|word| holds(word)).collect::<Vec<_>>(),
    );
    words.iter().all(|word| model.accepts(word).unwrap() == holds(word))
}

#[test]
fn marking_both_ends_keeps_the_hierarchy() {
    for k in 2..6 {
        assert!(identifies(&format!("ktlss({k})"), "a", 8, |word| word.len() == 1));
        assert!(identifies(&format!("ktlss({})", k + 1), "a", 12, |word| word.len() == k - 1));
        assert!(!identifies(&format!("ktlss({k})"), "a", 12, |word| word.len() == k));
    }
}

#[test]
fn item_3_of_theorem_7_holds_only_for_multiples() {
    let even = |word: &str| word.len().is_multiple_of(2);
    assert!(identifies("control(2) | ktlss(2)", "a", 40, even));
    assert!(identifies("control(4) | ktlss(2)", "a", 40, even));
    for window in 1..8 {
        assert!(!identifies(&format!("control(3) | ktlss({window})"), "a", 60, even));
    }
}
