//! Reading and writing automata, grammars and pictures.

mod automata;
mod grammars;
mod pictures;
mod regexes;

use gi_core::{Alphabet, Budget, Dfa, Hypothesis, Model, Spelled, Symbol};
use gi_formats::model::{self, Export};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Symbols that mean something in one syntax or another.
const AWKWARD: [&str; 32] = [
    "a", "0", "S", "Q", "x1", "->", "<-", "|", "\"", "'", "\"'", "#", " ", "a b", "\\", "\\n", "ε",
    "(", ")", ",", "a,b", "[", "[0.5]", "%start", "$", "<", "&", "&amp;", "é", "\t", "a/b", "<0>",
];

fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn awkward_alphabet(random: &mut ChaCha8Rng) -> Alphabet {
    AWKWARD.choose_multiple(random, 3).collect()
}

/// A partial automaton over three letters.
fn random_dfa(random: &mut ChaCha8Rng) -> Dfa {
    let states = random.random_range(1..7);
    let accepting = (0..states).map(|_| random.random_bool(0.5)).collect();
    let mut edges = Vec::new();
    for (from, letter) in (0..states).flat_map(|from| (0..3).map(move |letter| (from, letter))) {
        if random.random_bool(0.7) {
            edges.push((from, letter, random.random_range(0..states)));
        }
    }
    Dfa::new(accepting, edges).unwrap()
}

fn given(alphabet: &Alphabet, dfa: &Dfa) -> Model {
    let value = Hypothesis::Automaton(dfa.clone());
    Model::given(Spelled { alphabet: alphabet.clone(), value }).unwrap()
}

/// The words over three letters, up to that length.
fn short_words(longest: u32) -> impl Iterator<Item = Vec<Symbol>> {
    (0..=longest).flat_map(|length| {
        (0..3_u32.pow(length)).map(move |n| (0..length).map(|at| n / 3_u32.pow(at) % 3).collect())
    })
}

fn read(text: &str) -> Model {
    model::read("input", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn refusal(name: &str, text: &str) -> String {
    model::read(name, text).expect_err(text).to_string()
}

fn export(model: &Model, format: Export) -> String {
    model::export(model, format, &Budget::default()).unwrap()
}

/// Those of `words`, which are apart by commas, that `model` accepts.
fn accepted<'a>(model: &Model, words: &'a str) -> Vec<&'a str> {
    words.split(',').filter(|word| model.accepts(word).unwrap()).collect()
}

fn probability(model: &Model, word: &str) -> f64 {
    model.scorer(&Budget::default()).unwrap().score(word).unwrap().map_or(0.0, f64::exp2)
}

#[test]
fn every_format_is_found_by_its_name() {
    for format in Export::ALL {
        assert_eq!(format.to_string().to_uppercase().parse::<Export>().unwrap(), format);
    }
    assert!("png".parse::<Export>().unwrap_err().to_string().contains("dot, svg"));
}

#[test]
fn what_is_no_model_gets_a_message() {
    for text in ["abc\naabbcc\n", "0\n1\n01\n", "0 1 1\n1 0 0\n", "2 2\n1 1 0\n0 1 1\n", "a,1\n"] {
        assert!(refusal("words.txt", text).starts_with("words.txt: this is not a model"), "{text}");
    }
    assert!(refusal("m.json", " \n").contains("empty"));
    assert!(refusal("m.json", "{\"word\": \"a\"}").contains("neither a model"));
    assert!(refusal("m.json", "{\"format\": \"gi-model\", ").starts_with("m.json: "));
}

#[test]
fn a_damaged_file_is_read_or_refused_without_a_panic() {
    let regular = read("S -> a S [0.5] | '\"' A [0.5]\nA -> é [1]");
    let copy = read("S(x1 x2) <- A(x1, x2)\nA(a x1, a x2) <- A(x1, x2)\nA(ε, ε)");
    let mut texts = vec![export(&regular, Export::Att), export(&read("S -> a S | b"), Export::Dot)];
    for model in [&regular, &copy] {
        texts.extend([Export::Grammar, Export::GrammarJson].map(|format| export(model, format)));
    }
    let mut random = random(1);
    for text in texts.iter().cycle().take(3000) {
        let mut characters: Vec<char> = text.chars().collect();
        let at = random.random_range(0..characters.len());
        match random.random_range(0..3) {
            0 => characters.truncate(at),
            1 => drop(characters.remove(at)),
            _ => characters[at] = *characters.choose(&mut random).unwrap(),
        }
        if let Err(error) = model::read("damaged", &String::from_iter(characters)) {
            assert!(error.to_string().starts_with("damaged"), "{error}");
        }
    }
}
