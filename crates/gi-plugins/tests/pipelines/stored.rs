//! Models that were saved once, and that every later version must open with the same verdicts.
//! The files in `stored` are never rewritten: each `.json` has a `.txt` of its verdicts.

use gi_plugins::prelude::*;

pub fn files() -> Vec<std::path::PathBuf> {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pipelines/stored")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    files
}

#[test]
fn stored_models_keep_their_verdicts() {
    assert!(files().len() >= 8);
    for path in files() {
        let model = load_model(&path).unwrap();
        for line in std::fs::read_to_string(path.with_extension("txt")).unwrap().lines() {
            let (verdict, word) = line.split_once('\t').unwrap();
            let accepted = model.accepts(word.trim_start_matches('ε')).unwrap();
            assert_eq!(accepted, verdict == "accept", "{} on {word}", path.display());
        }
    }
}

#[test]
fn a_changed_digit_or_letter_is_an_error_unless_it_changes_no_answer() {
    let text =
        crate::learn("psi | control(2) | ngram(2)", &["ab", "aabb", "aaabbb"]).to_json().unwrap();
    let history = text.find("\"learner\"").unwrap()..text.find("\"spelling\"").unwrap();
    let mut changes = 0;
    for (at, old) in text.char_indices().filter(|(at, _)| !history.contains(at)) {
        let new = match old {
            '0' | 'a' => "1",
            '1'..='9' => "0",
            'b'..='z' => "a",
            _ => continue,
        };
        let damaged = [&text[..at], new, &text[at + 1..]].concat();
        assert!(Model::from_json(&damaged).is_err(), "{damaged}");
        changes += 1;
    }
    assert!(changes > 200);
}

#[test]
fn a_model_that_another_tool_has_laid_out_anew_still_opens() {
    let model = crate::learn("sigma | alergia", &["éb", "éébb", "ééébbb"]);
    let mut json: serde_json::Value = serde_json::from_str(&model.to_json().unwrap()).unwrap();
    json.sort_all_objects();
    let text =
        format!("{json:#}").replace('é', "\\u00e9").replace(".0\n", "\n").replace('\n', "\r\n");
    assert_eq!(Model::from_json(&text).unwrap().hypothesis(), model.hypothesis());
}
