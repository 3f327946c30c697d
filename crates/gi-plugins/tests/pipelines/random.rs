//! Properties of random pipelines on random samples.

use gi_core::{Example, Written};
use gi_plugins::conformance::check_pipeline;
use gi_plugins::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{all_words, grammar_text, read};

const ONE_TO_ONE: &[&str] = &[
    "psi",
    "psi(left=2, right=1)",
    "psi(left=1, right=2)",
    "psi(left=0, right=3)",
    "reverse",
    "inverse(psi)",
    "inverse(psi(left=1, right=2))",
    "compose(psi, reverse)",
    "mixture(psi, 4, reverse)",
    "mixture(reverse, 3, inverse(psi))",
    "control(1)",
    "control(2)",
    "control(3)",
    "linear(1,1)",
    "linear(2,1)",
    "sigma",
    "parallel(LL)",
    "parallel(RL)",
    "parallel(RR)",
    "parallel(LRL)",
    "parallel(RLR)",
    "parallel(RRL)",
    "tracks('1R 2R')",
    "tracks('2L 1L')",
];

/// Stages that name symbols, so that they come first.
const NAMING: &[&str] = &[
    "map(a=b)",
    "tier(a, b)",
    "split(c)",
    "split(c, directions=LR)",
    "split(c, directions=RL)",
    "split(c, directions=RRL)",
    "mggi(modulo(2))",
    "mggi(previous(1))",
];

fn random_pipeline(random: &mut ChaCha8Rng) -> Pipeline {
    let mut stages: Vec<_> =
        NAMING.choose(random).filter(|_| random.random_bool(0.35)).into_iter().copied().collect();
    stages.extend((0..random.random_range(0..=2)).map(|_| *ONE_TO_ONE.choose(random).unwrap()));
    stages.push(["ktlss(1)", "ktlss(2)", "ktlss(2)", "ktlss(3)"].choose(random).unwrap());
    parse_pipeline(&stages.join(" | ")).unwrap()
}

fn random_words(random: &mut ChaCha8Rng) -> Vec<String> {
    let words: Vec<_> =
        all_words("abc", 6).into_iter().filter(|word| word.matches('c').count() < 2).collect();
    words.choose_multiple(random, 6).cloned().collect()
}

fn for_random_models(count: u64, check: impl Fn(&Pipeline, &[String], &Model, &mut ChaCha8Rng)) {
    for seed in 0..count {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (pipeline, words) = (random_pipeline(&mut random), random_words(&mut random));
        check(&pipeline, &words, &pipeline.learn(&Sample::positive(&words)).unwrap(), &mut random);
    }
}

#[test]
fn decoding_grammars_classes_and_files_keep_their_laws() {
    for_random_models(150, |pipeline, _, _, _| check_pipeline(pipeline, 3).unwrap());
}

#[test]
fn neither_the_order_of_the_examples_nor_streaming_changes_a_byte() {
    for_random_models(150, |pipeline, words, model, random| {
        let mut words = words.to_vec();
        words.shuffle(random);
        let mut session =
            pipeline.session(Spelling::default(), &Budget::default()).unwrap().unwrap();
        words
            .iter()
            .for_each(|word| _ = session.observe(Example::new(Written::Text(word), true)).unwrap());
        assert_eq!(session.model().unwrap().to_json(), model.to_json(), "{pipeline}");
        assert_eq!(
            pipeline.learn(&Sample::positive(&words)).unwrap().to_json(),
            model.to_json(),
            "{pipeline}"
        );
    });
}

#[test]
fn listing_counting_and_drawing_agree_with_membership() {
    for_random_models(150, |pipeline, _, model, random| {
        let mut words = model.words(&Budget::default()).unwrap();
        let accepted: Vec<_> =
            all_words("abc", 5).into_iter().filter(|word| model.accepts(word).unwrap()).collect();
        for length in 1..=5 {
            let expected: Vec<_> =
                accepted.iter().filter(|word| word.len() == length).cloned().collect();
            let listed: Vec<_> = words
                .of_length(length, usize::MAX)
                .unwrap()
                .iter()
                .map(|word| model.write(word))
                .collect();
            assert_eq!(listed, expected, "{pipeline}");
            assert_eq!(
                words.counts(length..=length).unwrap(),
                [expected.len().into()],
                "{pipeline}"
            );
            let drawn = words.draw(length, random).unwrap().map(|word| model.write(&word));
            assert!(
                drawn.map_or(expected.is_empty(), |word| expected.contains(&word)),
                "{pipeline}"
            );
        }
    });
}

#[test]
fn the_exported_grammar_reads_back_as_the_same_language() {
    for_random_models(100, |pipeline, _, model, _| {
        if pipeline.class().within != Family::Other {
            let comparison =
                read(&grammar_text(model)).compare(model, 6, &Budget::default()).unwrap();
            assert!(!matches!(comparison, Comparison::Differ { .. }), "{pipeline}: {comparison:?}");
        }
    });
}

#[test]
fn comparison_finds_a_shortest_separating_word() {
    for_random_models(100, |pipeline, words, model, _| {
        let fewer = pipeline.learn(&Sample::positive(&words[1..])).unwrap();
        let first =
            all_words("abc", 6).into_iter().find(|word| model.accepts(word) != fewer.accepts(word));
        let found = match model.compare(&fewer, 6, &Budget::default()).unwrap() {
            Comparison::Differ { word, .. } => Some(word.len()).filter(|&length| length <= 6),
            _ => None,
        };
        assert_eq!(found, first.map(|word| word.len()), "{pipeline} on {words:?}");
    });
}

#[test]
fn one_control_stage_needs_a_nonterminal_for_each_state_and_a_start() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for stage in ONE_TO_ONE.iter().skip_while(|stage| !stage.starts_with("control")) {
        let words: Vec<_> = (0..4).flat_map(|_| random_words(&mut random)).collect();
        let model = parse_pipeline(&format!("{stage} | ktlss(2)"))
            .unwrap()
            .learn(&Sample::positive(words))
            .unwrap();
        let Hypothesis::Automaton(dfa) = model.hypothesis() else {
            panic!("ktlss gives an automaton")
        };
        let nonterminals = model.grammar(&Budget::default()).unwrap().value.nonterminals().len();
        assert!(nonterminals <= dfa.state_count() + 1, "{stage}: {nonterminals}");
    }
}
