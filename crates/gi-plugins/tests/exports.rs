//! Learned models, exported and read back.

use gi_core::{Budget, Model, Sample, words_where};
use gi_formats::model::{self, Export};
use gi_plugins::parse_pipeline;

const EVEN_LINEAR: &str = "psi | control(2) | ktlss(2)";
const TRACKS: &str = "parallel(LLL) | ktlss(2)";

fn learn(pipeline: &str, words: &[&str]) -> Model {
    parse_pipeline(pipeline).unwrap().learn(&Sample::positive(words)).unwrap()
}

fn export(model: &Model, format: Export) -> Result<String, String> {
    model::export(model, format, &Budget::default()).map_err(|error| error.to_string())
}

/// The words over a, b and c of up to six symbols that `model` accepts.
fn short_words(model: &Model) -> Vec<Vec<u32>> {
    let text =
        |word: &[u32]| word.iter().map(|&at| ["a", "b", "c"][at as usize]).collect::<String>();
    let of_length = |length| {
        words_where(length, 3, usize::MAX, &Budget::default(), |word| model.accepts(&text(word)))
    };
    (0..=6).flat_map(|length| of_length(length).unwrap()).collect()
}

#[test]
fn an_export_has_the_words_of_its_model() {
    use Export::{Att, Dot, Grammar, GrammarJson, Nltk};
    let formats = [Grammar, GrammarJson, Nltk, Att, Dot];
    for (pipeline, words, held_by) in [
        ("ktlss(2)", &["ab", "abab", "aacb"][..], 5),
        ("reverse | tier(a, b) | ktlss(2)", &["acb", "abcab"], 5),
        ("control(2) | ktlss(2)", &["abc", "ababc", "ca"], 5),
        ("ngram(2)", &["ab", "ab", "aab", "c"], 4),
        (EVEN_LINEAR, &["ab", "aabb", "aaabbb"], 3),
        (TRACKS, &["abc", "aabbcc"], 2),
    ] {
        let model = learn(pipeline, words);
        let expected = short_words(&model);
        assert!(words.iter().all(|word| model.accepts(word).unwrap()));
        for &format in &formats[..held_by] {
            let text = export(&model, format).unwrap();
            let back = model::read("export", &text).unwrap();
            assert_eq!(short_words(&back), expected, "{pipeline} as {format}:\n{text}");
        }
    }
}

#[test]
fn a_refusal_names_a_format_that_holds_the_model() {
    let even = learn(EVEN_LINEAR, &["ab", "aabb", "aaabbb"]);
    let tracks = learn(TRACKS, &["abc", "aabbcc"]);
    for (model, format, reason) in [
        (&even, Export::Regex, "not regular"),
        (&even, Export::Att, "not regular"),
        (&tracks, Export::Regex, "not regular"),
        (&tracks, Export::Nltk, "not context-free"),
        (&tracks, Export::Lark, "not context-free"),
    ] {
        let message = export(model, format).unwrap_err();
        assert!(message.contains(reason), "{message}");
        let instead = message.rsplit('`').nth(1).unwrap().parse().unwrap();
        assert!(export(model, instead).is_ok(), "{message}");
    }
}

#[test]
fn a_control_automaton_is_drawn_in_the_users_symbols_and_is_not_read_back() {
    let model = learn(TRACKS, &["xyz", "xxyyzz"]);
    let dot = export(&model, Export::Dot).unwrap();
    assert!(export(&model, Export::Svg).unwrap().contains("control automaton"));
    let shows_all = |line: &str| ["x", "y", "z"].iter().all(|symbol| line.contains(symbol));
    assert!(dot.lines().any(|line| line.starts_with("s0 ->") && shows_all(line)), "{dot}");
    assert!(model::read("m.dot", &dot).unwrap_err().to_string().contains("a picture"));
}

#[test]
fn a_stochastic_automaton_shows_and_exports_its_probabilities() {
    let model = learn("ngram(2)", &["a", "a", "a", "b"]);
    for format in [Export::Dot, Export::Svg] {
        let picture = export(&model, format).unwrap();
        assert!(picture.contains("a [0.75]") && picture.contains("b [0.25]"), "{picture}");
    }
    for format in [Export::Att, Export::Nltk, Export::Grammar, Export::GrammarJson] {
        let back = model::read("export", &export(&model, format).unwrap()).unwrap();
        let score = back.scorer(&Budget::default()).unwrap().score("b").unwrap().unwrap();
        assert!((score + 2.0).abs() < 1e-9, "{format}: {score}");
    }
}
