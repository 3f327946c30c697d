//! The version spaces and structural containment, against their definitions.

use gi_core::{Element, Rule};
use gi_learners::context_free::{Containment, Derivational, separating_skeleton};
use gi_learners::trees::Skeleton;
use rand::Rng;

use super::*;

fn is_contained(inner: &Grammar, outer: &Grammar) -> bool {
    separating_skeleton(inner, outer, &Budget::default()).unwrap().is_none()
}

pub fn has_same_skeletons(first: &Grammar, second: &Grammar) -> bool {
    is_contained(first, second) && is_contained(second, first)
}

/// The skeletons of `lhs` up to that height, as text.
pub fn skeletons(grammar: &Grammar, lhs: u32, height: usize) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for rule in grammar.rules_of(lhs).iter().filter(|_| height > 0) {
        let mut starts = vec![String::from("[")];
        for element in rule.elements() {
            let parts = match element {
                Element::Terminal(symbol) => BTreeSet::from([symbol.to_string()]),
                Element::Nonterminal(child) => skeletons(grammar, child, height - 1),
            };
            starts = starts
                .iter()
                .flat_map(|start| parts.iter().map(move |part| format!("{start}{part}")))
                .collect();
        }
        all.extend(starts.into_iter().map(|start| start + "]"));
    }
    all
}

fn text(skeleton: &Skeleton, node: u32) -> String {
    let children = skeleton.children(node).iter().map(|&child| match child {
        Element::Terminal(symbol) => symbol.to_string(),
        Element::Nonterminal(child) => text(skeleton, child),
    });
    format!("[{}]", children.collect::<String>())
}

/// The invertible grammar over two nonterminals, a and b with that number, which is below 3⁶.
fn invertible(number: u32) -> Grammar {
    let pairs =
        [[0, 0], [0, 1], [1, 0], [1, 1]].map(|pair| pair.map(Element::Nonterminal).to_vec());
    let sides = [0, 1].map(|letter| vec![Element::Terminal(letter)]).into_iter().chain(pairs);
    let rules =
        sides.zip(0..).map(|(rhs, place)| Rule::context_free(number / 3_u32.pow(place) % 3, rhs));
    Grammar::new(rules.filter(|rule| rule.lhs < 2)).unwrap()
}

#[test]
fn structural_containment_agrees_with_brute_force() {
    let (mut random, mut contained) = (seeded(1), 0);
    for round in 0..300 {
        let [inner, outer] = [(); 2].map(|()| match round % 2 {
            0 => invertible(random.random_range(0..729)),
            _ => random_grammar(&mut random, 2, 1, 0..=2),
        });
        let [own, other] = [&inner, &outer].map(|one| skeletons(one, 0, 4));
        match separating_skeleton(&inner, &outer, &Budget::default()).unwrap() {
            None => {
                assert!(own.is_subset(&other), "{} in {}", show(&inner), show(&outer));
                contained += usize::from(!own.is_empty());
            }
            Some(skeleton) => {
                let witness = text(&skeleton, skeleton.nodes().end - 1);
                // A lowest one is given, so it is too high for the lists only if they show none.
                let is_listed = own.contains(&witness);
                assert_eq!(is_listed, !own.is_subset(&other));
                assert!(!other.contains(&witness));
            }
        }
    }
    assert!(contained > 5, "{contained}");
}

#[test]
fn the_boundaries_enclose_exactly_the_consistent_grammars() {
    let all: Vec<_> = (0..729).map(invertible).collect();
    for target in all.iter().filter(|one| words_of(one, 3).len() > 1).step_by(41) {
        let sample = labelled(target, "ab", 3);
        let found = Containment::new(2).boundaries(&sample, &Budget::default()).unwrap();
        assert!(found.reduced.is_complete && found.general.is_complete);
        let (reduced, general) = (found.reduced.grammars, found.general.grammars);
        assert!(reduced.iter().chain(&general).all(|one| agrees(one, &sample)));
        for grammar in &all {
            let is_between = reduced.iter().any(|low| is_contained(low, grammar))
                && general.iter().any(|high| is_contained(grammar, high));
            assert_eq!(is_between, agrees(grammar, &sample), "{}", show(grammar));
        }
        for high in &general {
            assert_eq!(general.iter().filter(|other| is_contained(high, other)).count(), 1);
        }
    }
}

#[test]
fn containment_keeps_the_target() {
    let target = grammar("S AB, S AC, C SB, A a, B b");
    let sample = labelled(&target, "ab", 6);
    let found = Containment::new(4).boundaries(&sample, &Budget::default()).unwrap();
    assert!(found.general.is_complete);
    assert!(found.reduced.grammars.iter().any(|one| has_same_skeletons(one, &target)));
    assert!(found.general.grammars.iter().any(|one| is_contained(&target, one)));
    assert!(found.general.grammars.iter().all(|one| agrees(one, &sample)));
    assert!(agrees(
        &learn(&Containment { general: true, ..Containment::new(4) }, &sample),
        &sample
    ));
}

#[test]
fn derivational_keeps_the_target_and_only_consistent_grammars() {
    for target in [ANBN, DYCK, "S aA, A Sb, A b", "S a, S bSS"].map(grammar) {
        let sample = labelled(&target, "ab", 6);
        let space = Derivational::default().version_space(&sample, 10, &Budget::default()).unwrap();
        assert!(space.is_complete);
        assert!(
            space.grammars.iter().any(|one| has_same_skeletons(one, &target)),
            "{}",
            show(&target)
        );
        assert!(space.grammars.iter().all(|one| agrees(one, &sample)));
    }
}

#[test]
fn derivational_labels_the_skeletons_that_it_is_given() {
    for target in ["S Ab, A aS, A a", "S A, S S+A, A a, A (S)"].map(grammar) {
        let given = draw(&target, 60, 9, &mut seeded(2));
        let mut sample = bracketed(&given);
        labelled(&target, "ab+()", 4).negatives().for_each(|example| sample.push(example));
        let space = Derivational::default().version_space(&sample, 12, &Budget::default()).unwrap();
        assert!(
            space.grammars.iter().any(|one| has_same_skeletons(one, &target)),
            "{}",
            show(&target)
        );
        let small = given.iter().filter(|one| one.nodes().len() <= 4);
        let small: BTreeSet<_> = small.map(|one| text(one, one.nodes().end - 1)).collect();
        for grammar in &space.grammars {
            assert!(agrees(grammar, &sample));
            assert!(small.is_subset(&skeletons(grammar, 0, 4)));
        }
    }
}
