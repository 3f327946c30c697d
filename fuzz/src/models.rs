//! Model files, grammars and automata.

use std::time::Duration;

use gi_core::{Budget, Model, Symbol, Verdict, Written};
use gi_formats::model::{Export, export, read};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A saved model.
pub fn model(bytes: &[u8]) -> bool {
    exercise("model.json", bytes)
}

/// A grammar as text or JSON, or a pattern.
pub fn grammar(bytes: &[u8]) -> bool {
    exercise("model.grammar", bytes)
}

/// An automaton in DOT.
pub fn dot(bytes: &[u8]) -> bool {
    exercise("model.dot", bytes)
}

/// An automaton in AT&T text, told by its name or by its looks.
pub fn att(bytes: &[u8]) -> bool {
    exercise("model.att", bytes) || exercise("model", bytes)
}

/// Running out of it is an ordinary error.
fn budget() -> Budget {
    Budget::default().with_states(300).with_time(Duration::from_millis(200))
}

fn exercise(name: &str, bytes: &[u8]) -> bool {
    let Some(model) = str::from_utf8(bytes).ok().and_then(|text| read(name, text).ok()) else {
        return false;
    };
    let saved = model.to_json().unwrap();
    assert_eq!(read("saved.json", &saved).unwrap().to_json().unwrap(), saved);

    let words = some_words(&model);
    assert_accepts(&model, &words);
    for word in words.iter().take(2).map(|word| Written::Symbols(word)).chain(["aabb".into()]) {
        _ = model.checker(&budget()).check(word);
        _ = model.scorer(&budget()).and_then(|mut scorer| scorer.score(word));
    }
    for format in Export::ALL {
        let Ok(text) = export(&model, format, &budget()) else { continue };
        if matches!(format, Export::Grammar | Export::GrammarJson | Export::Pattern) {
            assert_accepts(&read("export", &text).unwrap(), &words);
        }
    }
    true
}

/// A few words that are listed and one that is drawn, each as its symbols.
fn some_words(model: &Model) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    if let Ok(mut words) = model.words(&budget()) {
        found.extend((0..4).flat_map(|length| words.of_length(length, 3).unwrap_or_default()));
    }
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let drawn = model.likely_words(&budget()).and_then(|mut words| words.draw(6, random));
    found.extend(drawn.ok().flatten());
    let spell = |symbol: Symbol| model.symbols().text(symbol).to_owned();
    found.into_iter().map(|word| word.into_iter().map(spell).collect()).collect()
}

fn assert_accepts(model: &Model, words: &[Vec<String>]) {
    let mut checker = model.checker(&budget());
    for word in words {
        assert_ne!(checker.check(Written::Symbols(word)), Ok(Verdict::Reject), "{word:?}");
    }
}
