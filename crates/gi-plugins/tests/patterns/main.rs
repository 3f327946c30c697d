//! Patterns and transition networks, against brute force and the examples of the literature.

mod languages;
mod networks;
mod queries;
mod samples;
mod text;

use gi_core::{Budget, Hypothesis, Model, Pattern, Sample, Term};
use gi_formats::model::{self, Export};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RECTANGLES: &str = "pattern x y ~x ~y\nalphabet r l u d\npairs r l, u d\n\
                          set x\n  S -> r S | r\nset y\n  S -> u S | u\n";

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn read(text: &str) -> Model {
    model::read("test", text).unwrap()
}

fn export(model: &Model, format: Export) -> String {
    model::export(model, format, &Budget::default()).unwrap()
}

/// The model of a pattern that is written like `0x01x`, with the variables x, y and z.
fn binary(pattern: &str) -> Model {
    let terms: Vec<_> = pattern.chars().map(String::from).collect();
    read(&format!("pattern {}\nalphabet 0 1", terms.join(" ")))
}

fn pattern_of(model: &Model) -> &Pattern {
    let Hypothesis::Pattern(pattern) = model.hypothesis() else { panic!("no pattern") };
    pattern
}

/// The pattern of `model`, written like `0x01x`.
fn brief(model: &Model) -> String {
    let text = |term: &Term| match *term {
        Term::Letter(letter) => model.letters().text(letter).to_owned(),
        Term::Variable(variable) => "xyz"[variable..=variable].to_owned(),
        Term::Barred(variable) => "XYZ"[variable..=variable].to_owned(),
    };
    pattern_of(model).terms().iter().map(text).collect()
}

fn learn<S: AsRef<str>>(pipeline: &str, words: impl IntoIterator<Item = S>) -> Model {
    try_learn(pipeline, words).unwrap()
}

fn try_learn<S: AsRef<str>>(
    pipeline: &str,
    words: impl IntoIterator<Item = S>,
) -> gi_core::Result<Model> {
    gi_plugins::parse_pipeline(pipeline).unwrap().learn(&Sample::positive(words))
}

fn accepts(model: &Model, word: &str) -> bool {
    model.accepts(word).unwrap()
}

/// All words of exactly that many of `letters`, in order.
fn words_of(letters: &str, length: usize) -> Vec<String> {
    let longer =
        |word: &String| letters.chars().map(|one| format!("{word}{one}")).collect::<Vec<_>>();
    (0..length).fold(vec![String::new()], |words, _| words.iter().flat_map(longer).collect())
}

fn random_word(letters: &str, length: usize, random: &mut impl Rng) -> String {
    (0..length).map(|_| letters.as_bytes()[random.random_range(0..letters.len())] as char).collect()
}

/// Whether x, y and z first occur in that order.
fn is_canonical(pattern: &str) -> bool {
    let first = |variable| pattern.find(variable).unwrap_or(usize::MAX);
    ['x', 'y', 'z'].map(first).is_sorted()
}

/// A canonical pattern of up to `longest` of `terms`.
fn random_pattern(terms: &str, longest: usize, random: &mut impl Rng) -> String {
    loop {
        let pattern = random_word(terms, random.random_range(1..=longest), random);
        if is_canonical(&pattern) {
            return pattern;
        }
    }
}

fn substitute(pattern: &str, values: &[String]) -> String {
    let value = |term: char| "xyz".find(term).map_or(term.to_string(), |at| values[at].clone());
    pattern.chars().map(value).collect()
}

fn random_instance(pattern: &str, longest: usize, random: &mut impl Rng) -> String {
    substitute(
        pattern,
        &[(); 3].map(|()| random_word("01", random.random_range(1..=longest), random)),
    )
}

/// Membership by the definition. `word` may be a pattern too.
fn generates(pattern: &str, word: &str) -> bool {
    fn matches<'a>(pattern: &str, word: &'a str, values: [Option<&'a str>; 3]) -> bool {
        let Some((term, rest)) = pattern.split_at_checked(1) else { return word.is_empty() };
        let Some(variable) = "xyz".find(term) else {
            return word.strip_prefix(term).is_some_and(|word| matches(rest, word, values));
        };
        (1..=word.len()).any(|end| {
            let mut values = values;
            *values[variable].get_or_insert(&word[..end]) == &word[..end]
                && matches(rest, &word[end..], values)
        })
    }
    matches(pattern, word, [None; 3])
}

fn rectangle(width: usize, height: usize) -> String {
    ["r".repeat(width), "u".repeat(height), "l".repeat(width), "d".repeat(height)].concat()
}

#[test]
fn every_stage_keeps_the_laws() {
    for pipeline in [
        "pattern(1)",
        "pattern(2)",
        "pattern(2, pairs=[[a, b]], sets=ktlss(2))",
        "pattern(2, sets=rpni)",
        "lange-wiehagen",
        "lange-wiehagen(equal=true)",
        "btn",
        "linear(1, 1) | pattern(1)",
        "psi | btn",
        "rewrite(aab, aba) | btn",
    ] {
        let pipeline = gi_plugins::parse_pipeline(pipeline).unwrap();
        gi_plugins::conformance::check_pipeline(&pipeline, 24).unwrap();
        let again = gi_plugins::parse_pipeline(&pipeline.to_string()).unwrap();
        assert_eq!(format!("{again:?}"), format!("{pipeline:?}"));
    }
    gi_plugins::conformance::check(&gi_transforms::Rewrite::new("bbc", "bcb")).unwrap();
}
