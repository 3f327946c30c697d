//! What fuzzing found in models and pipelines, each with its right result. The targets are in `fuzz/`.

use gi_plugins::prelude::*;

/// Why the file of `model` is refused with `old` changed to `new`, and without its checksum.
fn damage(model: &Model, old: &str, new: &str) -> String {
    let mut file: serde_json::Value = model.to_json().unwrap().parse().unwrap();
    file.as_object_mut().unwrap().shift_remove("checksum");
    Model::from_json(&file.to_string().replace(old, new)).unwrap_err().to_string()
}

#[test]
fn a_rule_of_probability_zero_gives_no_word_and_needs_a_grammar_with_probabilities() {
    let model = crate::read("S -> a [0] | b [1]");
    assert_eq!(model.words(&Budget::default()).unwrap().of_length(1, 5).unwrap(), [[1]]);
    let error = damage(&model, r#""weighted":true"#, r#""weighted":false"#);
    assert!(error.contains("it has no probabilities"), "{error}");
}

#[test]
fn a_saved_grammar_whose_probabilities_do_not_sum_to_one_is_damaged() {
    let error = damage(&crate::read("S -> a [0.25] | b [0.75]"), "0.25", "0.95");
    assert!(error.contains("`S` sum to 1.7, not 1"), "{error}");
}

#[test]
fn an_exported_grammar_is_recognised_whatever_its_start_is_called() {
    for start in ["\u{feff}", "{S}", "graph{"] {
        let text = crate::grammar_text(&crate::read(&format!("%start {start}\n{start} -> a")));
        assert!(gi_formats::model::read("export", &text).unwrap().accepts("a").unwrap(), "{text}");
    }
}
