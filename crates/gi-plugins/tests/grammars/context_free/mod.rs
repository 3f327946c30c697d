//! The learners of context-free grammars from plain words and from queries.

mod labelled;
mod positive;
mod queries;
mod version_spaces;

use std::collections::BTreeSet;

use gi_core::{Budget, Census, Example, Grammar, Kind, Learner, Parser, Sample, Symbol};
use gi_plugins::{Spec, conformance};

use crate::support::{self, *};

const ANBN: &str = "S aSb, S ab";
const DYCK: &str = "S aSb, S ab, S SS";
const PALINDROMES: &str = "S aSa, S bSb, S c";
const SUMS: &str = "S a, S (S+S)";

/// All words of `grammar` up to that length, shortest first.
fn words_of(grammar: &Grammar, longest: usize) -> Vec<Vec<Symbol>> {
    let budget = Budget::default();
    let mut census = Census::new(grammar.clone(), &budget).unwrap();
    (0..=longest).flat_map(|length| census.words(length, 100_000, &budget).unwrap()).collect()
}

/// Every word over `letters` up to that length, with its label.
fn labelled(target: &Grammar, letters: &str, longest: usize) -> Sample {
    let (mut sample, inside) = (empty_sample(), BTreeSet::from_iter(words_of(target, longest)));
    for word in all_words(letters, longest) {
        sample.push(Example::new(&word[..], inside.contains(&word)));
    }
    sample
}

fn agrees(grammar: &Grammar, sample: &Sample) -> bool {
    let parser = Parser::new(grammar);
    sample.iter().all(|one| parser.accepts(one.word, &Budget::default()).unwrap() == one.positive)
}

/// Whether they have the same words up to length 9, and each has words drawn from the other at
/// lengths far beyond those of any sample here.
fn is_same_language(first: &Grammar, second: &Grammar) -> bool {
    let (budget, mut random) = (Budget::default(), seeded(0));
    let mut has_long_words = |source: &Grammar, judge: &Grammar| {
        let mut census = Census::new(source.clone(), &budget).unwrap();
        let drawn =
            (40..50).filter_map(|length| census.draw(length, &mut random, &budget).unwrap());
        agrees(judge, &positive(&drawn.collect::<Vec<_>>()))
    };
    words_of(first, 9) == words_of(second, 9)
        && has_long_words(first, second)
        && has_long_words(second, first)
}

#[track_caller]
fn assert_same_language(learned: &Grammar, target: &Grammar) {
    assert!(is_same_language(learned, target), "learned {}\nfor {}", show(learned), show(target));
}

fn show(grammar: &Grammar) -> String {
    let rule = |rule: &gi_core::Rule| {
        let rhs = rule.elements().map(|element| match element {
            gi_core::Element::Terminal(symbol) => LETTERS[symbol as usize..][..1].to_owned(),
            gi_core::Element::Nonterminal(child) => grammar.name(child).into_owned(),
        });
        format!("{} {}", grammar.name(rule.lhs), rhs.collect::<String>())
    };
    grammar.rules().iter().map(rule).collect::<Vec<_>>().join(", ")
}

fn notices(learner: &dyn Learner, sample: &Sample) -> String {
    let (budget, notices) = Budget::default().recording();
    learner.learn(sample, &budget).unwrap();
    notices.try_iter().collect()
}

#[test]
fn the_learners_from_samples_keep_the_laws() {
    for expression in [
        "skeleton",
        "pivot",
        "nonrecursive",
        "derivational(effort=300000)",
        "containment(4, effort=300000)",
        "containment(3, general=true, effort=100000)",
        "genetic(population=20, generations=10)",
    ] {
        conformance::check(&*Spec::expression(expression).stage(Kind::Learner).unwrap()).unwrap();
    }
}

#[test]
fn they_work_behind_transforms() {
    let labelled = Sample::labelled([("ab", true), ("aabb", true), ("aab", false), ("ba", false)]);
    for learner in ["skeleton", "pivot", "nonrecursive", "derivational", "containment", "genetic"] {
        for transform in ["reverse", "control(2)"] {
            let pipeline = gi_plugins::parse_pipeline(&format!("{transform} | {learner}")).unwrap();
            let model = pipeline.learn(&labelled).unwrap();
            assert!(model.accepts("aabb").unwrap() && !model.accepts("ba").unwrap(), "{pipeline}");
        }
    }
}
