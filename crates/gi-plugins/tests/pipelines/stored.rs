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
