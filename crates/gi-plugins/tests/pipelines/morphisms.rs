//! Morphisms, labellings and base grammars.

use gi_core::Error;
use gi_plugins::prelude::*;

use crate::{all_words, assert_language, grammar_text, learn, read};

#[test]
fn a_tier_sees_across_any_distance() {
    let model = learn("tier(s, z) | ktlss(2)", &["a", "sasa", "azaz"]);
    let harmonic = |word: &str| !(word.contains('s') && word.contains('z'));
    assert_language(&model, "asz", 7, harmonic);
    assert_language(&read(&grammar_text(&model)), "asz", 7, harmonic);
}

#[test]
fn a_morphism_that_hides_a_label_shows_both_words() {
    let sample = Sample::labelled([("abc", true), ("cab", false)]);
    let error =
        parse_pipeline("tier(a, b) | complement(ktlss(2))").unwrap().learn(&sample).unwrap_err();
    assert_eq!(
        error,
        Error::Collision {
            positive: "`abc`".into(),
            negative: "`cab`".into(),
            image: "`ab`".into()
        }
    );
}

#[test]
fn theorem_18_a_labelling_lets_a_local_learner_count() {
    let even =
        ["", "aa", "aaaa", "aaaaaa", "aaaaaaaa", "aaaaaaaaaa", "aaaaaaaaaaaa", "aaaaaaaaaaaaaa"];
    assert_language(&learn("mggi(modulo(2)) | ktlss(2)", &even), "a", 40, |word| {
        word.len() % 2 == 0
    });
    for k in 1..12 {
        assert!(learn(&format!("ktlss({k})"), &even).accepts(&"a".repeat(21)).unwrap());
    }
}

#[test]
fn any_labelling_of_a_word_will_do() {
    // The halves of abbbbb are abb and bbb, but a, then bbbbb, is a labelling too.
    let model = learn("mggi(intervals(2)) | ktlss(2)", &["aabb"]);
    assert_language(&model, "ab", 7, |word| {
        word.starts_with('a') && word.ends_with('b') && !word.contains("ba")
    });
}

#[test]
fn labels_must_be_able_to_pass_the_later_stages() {
    assert!(parse_pipeline("mggi | tier(a) | ktlss(2)").is_err());
    assert!(parse_pipeline("control(2) | tier(a) | ktlss(2)").is_err());
    assert!(parse_pipeline("sigma | mggi(modulo(2)) | control(2) | ktlss(2)").is_ok());
}

fn behind_base(base: &str) -> Pipeline {
    let base = gi_formats::model::read_grammar("base", base).unwrap();
    BaseGrammar::new(base).learner(Ktlss::new(2)).unwrap()
}

#[test]
fn regular_control_of_a_base_grammar_has_a_grammar() {
    for (base, family, words) in [
        ("S -> a S a | b S b | a | b | ε", Family::EvenLinear, &["abba", "ababbaba"][..]),
        ("S -> a S b S | ε", Family::ContextFree, &["ab", "aabb", "aabbab"]),
    ] {
        let model = behind_base(base).learn(&Sample::positive(words)).unwrap();
        let model = Model::from_json(&model.to_json().unwrap()).unwrap();
        assert_eq!(model.class().within, family);
        assert_language(&read(&grammar_text(&model)), "ab", 10, |word| {
            model.accepts(word).unwrap()
        });
        assert!(
            all_words("ab", 12).iter().filter(|word| model.accepts(word).unwrap()).count()
                > words.len()
        );
    }
}

#[test]
fn a_word_with_two_derivations_or_none_is_shown() {
    let refusal = |word| {
        behind_base("S -> S S | a").learn(&Sample::positive([word])).unwrap_err().to_string()
    };
    assert!(refusal("aaa").contains("ambiguous: `aaa`"));
    assert!(refusal("ab").contains("cannot encode `ab`"));
}

#[test]
fn a_complement_ranges_over_control_letters_never_seen() {
    let sample = Sample::labelled([("ab", false), ("aabb", false), ("ba", true)]);
    let model = parse_pipeline("sigma | complement(ktlss(2))").unwrap().learn(&sample).unwrap();
    let unbalanced = |word: &str| {
        word.is_empty() || word != "a".repeat(word.len() / 2) + &"b".repeat(word.len() / 2)
    };
    assert_language(&model, "ab", 8, unbalanced);
    assert_language(&read(&grammar_text(&model)), "ab", 8, unbalanced);
}
