//! Large inputs and absurd requests, which work or are refused with their cause.

use gi_core::{
    Budget, Corpus, Effort, Element, Error, Example, Grammar, Learner, Parser, Rule, Sample,
    Spelling,
};
use gi_learners::context_free::{Genetic, Nonrecursive, Pivot};
use gi_learners::stochastic::{Horning, InsideOutside};
use rand::Rng;

use crate::support::*;

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, cause: &str) {
    let refusal = outcome.map(drop).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}

fn nested(depth: usize) -> Vec<u32> {
    word(&("a".repeat(depth) + &"b".repeat(depth)))
}

#[test]
fn recognition_counts_its_steps() {
    let (parser, budget) = (Parser::from(grammar("S SS, S a")), Budget::default());
    let accepts = |length| {
        parser.accepts_within(&vec![0; length], &mut Effort::new(&budget, "steps", 100_000))
    };
    assert_eq!(accepts(100), Ok(true));
    assert_refused(accepts(100_000), "100000 steps");
}

#[test]
fn a_linear_grammar_takes_linear_work_where_earley_would_not() {
    let (parser, budget) = (Parser::from(grammar("S aSa, S _")), Budget::default());
    let effort = &mut Effort::new(&budget, "steps", 50 * 100_000);
    assert_eq!(parser.accepts_within(&vec![0; 100_000], effort), Ok(true));
}

#[test]
fn a_pass_reports_the_work_of_going_round_cycles() {
    let (word, budget) = (word("aaaa"), Budget::default());
    let excess = |rules| {
        let parser = Parser::from(grammar(rules));
        let corpus = Corpus::new(&parser, &[Example::new(&word[..], true)], &budget).unwrap();
        corpus.expect(parser.weights(), &budget).unwrap().cost / corpus.cost()
    };
    assert_eq!(excess("S aS 0.5, S a 0.5"), 1.0);
    assert!(excess("S A 0.9, S aS 0.05, S a 0.05, A S") > 10.0);
}

#[test]
fn tables_for_a_very_long_word_are_refused_before_they_are_filled() {
    let (parser, budget) = (Parser::from(full_grammar(&mut seeded(1), 3, 2)), Budget::default());
    let long = vec![0; 1_000_000];
    assert_refused(parser.log2_probability(&long, &budget), "steps to parse a word");
    assert_refused(parser.parse(&long, &budget), "steps to parse a word");
}

#[test]
fn a_derivation_of_exponential_size_is_weighed_but_not_written() {
    let twice = |lhs| Rule::context_free(lhs, [Element::Nonterminal(lhs + 1); 2]);
    let rules = (0..40).map(twice).chain([Rule::context_free(40, []).weighing(0.5)]);
    let (parser, budget) = (Parser::from(Grammar::weighted(rules).unwrap()), Budget::default());
    assert_eq!(parser.log2_probability(&[], &budget), Ok(-(2.0_f64.powi(40))));
    assert_refused(parser.parse(&[], &budget), "MB to parse a word");
}

#[test]
fn inside_outside_refuses_what_would_take_hours_or_gigabytes() {
    let (sample, budget) = (positive(&[nested(5000)]), Budget::default());
    assert_refused(InsideOutside::default().learn(&sample, &budget), "each update would take");
    let once = InsideOutside { iterations: Some(1), ..InsideOutside::default() };
    assert_refused(once.learn(&sample, &budget), "MB to parse a word");
    assert_refused(InsideOutside::new(128).learn(&sample, &budget), "MB for the grammar");
}

#[test]
fn a_very_long_example_does_not_keep_a_small_grammar_from_being_found() {
    let mut sample = positive(&[1, 2, 3, 20_000].map(nested));
    for negative in all_words("ab", 5).iter().filter(|one| **one != nested(one.len() / 2)) {
        sample.push(Example::new(&negative[..], false));
    }
    let learned = Parser::from(learn(&Genetic::default(), &sample));
    let is_right = |one: Example| learned.accepts(one.word, &Budget::default()) == Ok(one.positive);
    assert!(sample.iter().all(is_right));
}

#[test]
fn horning_falls_back_on_the_frequencies_of_the_letters() {
    let learned = learn(&Horning::new(2), &Sample::positive(["aab", "a"]));
    let weights: Vec<_> = learned.rules().iter().map(|rule| rule.weight).collect();
    assert_eq!(weights, [3.0 / 6.0, 1.0 / 6.0, 2.0 / 6.0]);
}

#[test]
fn pivot_reads_long_words() {
    let mut random = seeded(2);
    let words = [50_000, 100_000]
        .map(|length| Vec::from_iter((0..length).map(|_| random.random_range(0..2))));
    let learned = Parser::from(learn(&Pivot {}, &positive(&words)));
    assert!(words.iter().all(|word| learned.accepts(word, &Budget::default()) == Ok(true)));
}

#[test]
fn nonrecursive_reads_many_words_over_many_symbols() {
    let (mut random, symbols) = (seeded(3), 20_000);
    let mut sample =
        Sample::over(Spelling::default(), (0..symbols).map(|one| one.to_string()).collect());
    for _ in 0..symbols {
        let word = [(); 5].map(|()| random.random_range(0..symbols));
        sample.push(Example::new(&word[..], true));
    }
    let learned = Parser::from(learn(&Nonrecursive {}, &sample));
    assert!(
        sample
            .iter()
            .step_by(500)
            .all(|one| learned.accepts(one.word, &Budget::default()) == Ok(true))
    );
}
