//! Pipelines from end to end, against the definitions and the worked examples of the theory.

mod automata;
mod classes;
mod encodings;
mod expressions;
mod fuzz;
mod grammars;
mod morphisms;
mod probabilities;
mod random;
mod search;
mod stored;

use gi_core::{Codec, words_where};
use gi_plugins::Spec;
use gi_plugins::prelude::*;

fn learn(expression: &str, words: &[&str]) -> Model {
    parse_pipeline(expression).unwrap().learn(&Sample::positive(words)).unwrap()
}

fn read(grammar: &str) -> Model {
    gi_formats::model::read("test.grammar", grammar).unwrap()
}

fn encode(expression: &str, word: &str) -> String {
    let transforms = Spec::expression(expression).transforms().unwrap();
    let mut codec = Codec::new(&transforms, Spelling::default()).unwrap();
    let letters = codec.encode(word, &Budget::default()).unwrap().to_vec();
    codec.write_letters(&letters)
}

/// Every word over the characters of `letters` up to that length, shortest first.
fn all_words(letters: &str, longest: usize) -> Vec<String> {
    let letters: Vec<char> = letters.chars().collect();
    let of_length = |length| {
        words_where(length, letters.len(), usize::MAX, &Budget::default(), |_| Ok(true)).unwrap()
    };
    let spell = |word: Vec<Symbol>| word.iter().map(|&letter| letters[letter as usize]).collect();
    (0..=longest).flat_map(of_length).map(spell).collect()
}

#[track_caller]
fn assert_language(model: &Model, letters: &str, longest: usize, holds: impl Fn(&str) -> bool) {
    for word in all_words(letters, longest) {
        assert_eq!(model.accepts(&word).unwrap(), holds(&word), "on `{word}`");
    }
}

fn grammar_text(model: &Model) -> String {
    export(model, Export::Grammar, &Budget::default()).unwrap()
}

fn is_copy(word: &str) -> bool {
    word[..word.len() / 2] == word[word.len() / 2..]
}
