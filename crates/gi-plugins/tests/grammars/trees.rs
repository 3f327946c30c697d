//! The learners from bracketed words.

use std::collections::{BTreeSet, HashMap};

use gi_core::{Budget, Element, Example, Grammar, Learner, Parser, Rule, Sample, Span};
use gi_learners::trees::{Ktti, Precedence, Profiles, Rc, Skeleton};
use rand::seq::SliceRandom;

use crate::support::{self, *};

fn learners() -> [Box<dyn Learner>; 5] {
    let [two, four] = [2, 4].map(|k| Box::new(Ktti::new(k)));
    [Box::new(Rc {}), Box::new(Precedence {}), Box::new(Profiles::new(2)), two, four]
}

/// The learner's grammar, numbered as a model has it.
fn learn(learner: &dyn Learner, sample: &Sample) -> Grammar {
    support::learn(learner, sample).canonical().unwrap()
}

/// Whether the grammar has a derivation of that shape, by trying every rule at every node.
fn has_skeleton(grammar: &Grammar, skeleton: &Skeleton) -> bool {
    let mut labels: Vec<BTreeSet<u32>> = Vec::new();
    for node in skeleton.nodes() {
        let children = skeleton.children(node);
        let fits = |rule: &&Rule| {
            rule.elements().count() == children.len()
                && rule.elements().zip(children).all(|pair| match pair {
                    (Element::Nonterminal(label), &Element::Nonterminal(child)) => {
                        labels[child as usize].contains(&label)
                    }
                    (element, &child) => element == child,
                })
        };
        labels.push(grammar.rules().iter().filter(fits).map(|rule| rule.lhs).collect());
    }
    labels.last().unwrap().contains(&0)
}

/// A rule as its left side and then its right side.
fn row(rule: &Rule) -> Vec<Element> {
    [Element::Nonterminal(rule.lhs)].into_iter().chain(rule.elements()).collect()
}

/// Two nonterminals in which alone two rules differ.
fn irreversible_pair(rules: &[Rule]) -> Option<(u32, u32)> {
    let rows: Vec<_> = rules.iter().map(row).collect();
    let pairs = rows.iter().flat_map(|one| rows.iter().map(move |other| (one, other)));
    pairs.filter(|(one, other)| one.len() == other.len()).find_map(|(one, other)| {
        let mut differences = one.iter().zip(other).filter(|(a, b)| a != b);
        match (differences.next()?, differences.next()) {
            ((&Element::Nonterminal(a), &Element::Nonterminal(b)), None) => Some((a, b)),
            _ => None,
        }
    })
}

/// RC as published: a nonterminal for each node, and one merge at a time.
fn rc_by_definition(skeletons: &[Skeleton]) -> Grammar {
    let mut rules = Vec::new();
    for skeleton in skeletons {
        let (first, root) = (rules.len() as u32 + 1, skeleton.nodes().end - 1);
        rules.extend(skeleton.nodes().map(|node| {
            Rule::context_free(node, skeleton.children(node).iter().copied())
                .renumbered(|node| if node == root { 0 } else { first + node })
        }));
    }
    while let Some((a, b)) = irreversible_pair(&rules) {
        let merged = |old| if old == a.max(b) { a.min(b) } else { old };
        rules = rules.iter().map(|rule| rule.renumbered(merged)).collect();
        rules.sort_by_key(row);
        rules.dedup();
    }
    rules.sort_by_key(row);
    rules.dedup();
    Grammar::new(rules).unwrap().canonical().unwrap()
}

#[test]
fn rc_is_the_published_merging() {
    let mut random = seeded(1);
    for _ in 0..150 {
        let target = random_grammar(&mut random, 4, 3, 1..=3);
        let skeletons = draw(&target, 8, 12, &mut random);
        assert_eq!(learn(&Rc {}, &bracketed(&skeletons)), rc_by_definition(&skeletons));
    }
}

#[test]
fn rc_identifies_random_reversible_grammars() {
    let mut random = seeded(2);
    for _ in 0..40 {
        let target = std::iter::repeat_with(|| random_grammar(&mut random, 4, 4, 1..=3))
            .find(|grammar| irreversible_pair(grammar.rules()).is_none())
            .map(|grammar| unweighted(&grammar))
            .unwrap();
        let sample = bracketed(&draw(&target, 3000, 40, &mut random));
        assert_eq!(learn(&Rc {}, &sample), target.canonical().unwrap());
    }
}

/// The subtree at `node` down to `depth`, written out, and its whole depth.
fn top(skeleton: &Skeleton, node: Element, depth: usize) -> (String, usize) {
    let Element::Nonterminal(inner) = node else { return (format!("{node:?}"), 0) };
    let below = |&child: &Element| top(skeleton, child, depth.saturating_sub(1));
    let (texts, depths): (Vec<_>, Vec<_>) = skeleton.children(inner).iter().map(below).unzip();
    let text = if depth == 0 { String::new() } else { texts.join(" ") };
    (format!("[{text}]"), depths.into_iter().max().map_or(0, |deepest| deepest + 1))
}

/// The k-test vector: the root, and the small subtrees and forks.
fn test_vector(skeleton: &Skeleton, k: usize) -> Vec<String> {
    let root = Element::Nonterminal(skeleton.nodes().end - 1);
    let forks = skeleton.nodes().map(|node| top(skeleton, Element::Nonterminal(node), k - 1).0);
    forks.chain([format!("root {}", top(skeleton, root, k - 2).0)]).collect()
}

#[test]
fn ktti_has_its_five_properties() {
    let mut random = seeded(3);
    let mut generalised = 0;
    for _ in 0..25 {
        let target = random_grammar(&mut random, 3, 2, 1..=3);
        let trees = draw(&target, 80, 12, &mut random);
        let (sample, fewer) = (&trees[..20], &trees[..8]);
        let ktti = |k, trees| learn(&Ktti::new(k), &bracketed(trees));
        let depth = |tree| top(tree, Element::Nonterminal(Skeleton::nodes(tree).end - 1), 0).1;
        for k in 2..=5 {
            let (learned, of_fewer, finer) = (ktti(k, sample), ktti(k, fewer), ktti(k + 1, sample));
            let allowed: BTreeSet<_> = sample.iter().flat_map(|one| test_vector(one, k)).collect();
            assert!(sample.iter().all(|tree| has_skeleton(&learned, tree)), "a");
            for tree in trees.iter().chain(&draw(&learned, 20, 12, &mut random)) {
                let accepted = has_skeleton(&learned, tree);
                assert_eq!(accepted, test_vector(tree, k).iter().all(|x| allowed.contains(x)), "b");
                assert!(accepted || !has_skeleton(&of_fewer, tree), "c");
                assert!(accepted || !has_skeleton(&finer, tree), "d");
                generalised += usize::from(accepted && !sample.contains(tree));
            }
        }
        let exact = ktti(2 + sample.iter().map(depth).max().unwrap(), sample);
        assert!(draw(&exact, 60, 12, &mut random).iter().all(|tree| sample.contains(tree)), "e");
        assert!(trees.iter().all(|tree| has_skeleton(&exact, tree) == sample.contains(tree)), "e");
    }
    assert!(generalised > 100);
}

#[test]
fn precedence_identifies_arithmetic_with_its_ranks() {
    let target = grammar("S S+A 0.3, S A 0.7, A A*B 0.3, A B 0.7, B (S) 0.3, B a 0.7");
    let mut random = seeded(4);
    let learned = learn(&Precedence {}, &bracketed(&draw(&target, 5000, 60, &mut random)));
    let [found, truth] = [&learned, &target].map(Parser::new);
    let budget = Budget::default();
    for word in all_words("a+*()", 5) {
        assert_eq!(found.accepts(&word, &budget), truth.accepts(&word, &budget));
    }
    assert!(draw(&target, 200, 60, &mut random).iter().all(|tree| has_skeleton(&learned, tree)));
    for (text, tight, loose) in [("a+a*a", [2, 5], [0, 3]), ("a*a+a", [0, 3], [2, 5])] {
        let derivation = found.parse(&word(text), &budget).unwrap().unwrap();
        let has = |[start, end]: [usize; 2]| {
            derivation.nodes.iter().any(|node| node.spans[0] == (start..end))
        };
        assert!(has(tight) && !has(loose));
    }
}

#[test]
fn profiles_identify_arithmetic() {
    let target = grammar("S S+S 0.2, S S*S 0.2, S (S) 0.2, S a 0.4");
    let mut random = seeded(5);
    let sample = bracketed(&draw(&target, 20_000, 25, &mut random));
    for k in [1, 2] {
        let learned = learn(&Profiles::new(k), &sample);
        for (one, other) in [(&learned, &target), (&target, &learned)] {
            assert!(draw(one, 100, 15, &mut random).iter().all(|tree| has_skeleton(other, tree)));
        }
    }
}

#[test]
fn profiles_tell_apart_what_is_within_k_signs() {
    let sample = bracketed(&draw(&grammar("S aAb, S cBd, A abca, B acca"), 10, 5, &mut seeded(6)));
    let accepts = |k| {
        let parser = Parser::new(&learn(&Profiles::new(k), &sample));
        parser.accepts(&word("aaccab"), &Budget::default()).unwrap()
    };
    assert!(accepts(1) && !accepts(2));
}

#[test]
fn each_learner_is_consistent_and_ignores_order() {
    let mut random = seeded(7);
    for _ in 0..30 {
        let target = random_grammar(&mut random, 4, 3, 1..=4);
        let mut trees = draw(&target, 30, 20, &mut random);
        for learner in learners() {
            let learned = learn(&*learner, &bracketed(&trees));
            assert!(trees.iter().all(|tree| has_skeleton(&learned, tree)));
            trees.shuffle(&mut random);
            assert_eq!(learn(&*learner, &bracketed(&trees)), learned);
        }
    }
}

#[test]
fn word_by_word_a_change_is_reported_just_when_there_is_one() {
    let (mut random, budget) = (seeded(8), Budget::default());
    for learner in learners() {
        let target = random_grammar(&mut random, 3, 3, 1..=3);
        let (mut run, mut before) = (learner.online().unwrap(), None);
        for example in bracketed(&draw(&target, 60, 15, &mut random)).iter() {
            let changed = run.observe(example, &budget).unwrap();
            let after = Some(run.hypothesis(&budget).unwrap());
            assert_eq!(changed, std::mem::replace(&mut before, after.clone()) != after);
        }
    }
}

#[test]
fn trees_may_be_ten_thousand_deep_or_wide() {
    let [a, b] = [0, 1].map(Element::Terminal);
    let (mut deep, mut wide) = (Skeleton::default(), Skeleton::default());
    let innermost = deep.push([a, b]);
    (1..10_000).fold(innermost, |inner, _| deep.push([a, inner, b]));
    let leaves: Vec<_> = (0..10_000).map(|_| wide.push([a])).collect();
    wide.push(leaves);
    for tree in [deep, wide] {
        let sample = bracketed(std::slice::from_ref(&tree));
        assert_eq!(Skeleton::of(sample.get(0)).unwrap(), tree);
        for learner in learners().into_iter().chain([Box::new(Ktti::new(usize::MAX)) as _]) {
            // No two rules share a right side, so a node has one label at most.
            let (grammar, mut labels) = (learn(&*learner, &sample), Vec::new());
            let lhs_of: HashMap<Vec<_>, _> =
                grammar.rules().iter().map(|rule| (rule.elements().collect(), rule.lhs)).collect();
            for node in tree.nodes() {
                let label = |&child: &Element| match child {
                    Element::Nonterminal(child) => Element::Nonterminal(labels[child as usize]),
                    symbol => symbol,
                };
                labels.push(lhs_of[&Vec::from_iter(tree.children(node).iter().map(label))]);
            }
            assert_eq!(labels.last(), Some(&0));
        }
    }
}

#[test]
fn brackets_that_cross_or_overrun_are_refused() {
    for spans in [[(0, 2), (1, 3)], [(0, 3), (2, 4)], [(0, 3), (2, 1)]] {
        let brackets = spans.map(|(start, end)| Span { start, end });
        let example = Example { brackets: &brackets, ..Example::new(&[0, 1, 2][..], true) };
        assert!(Skeleton::of(example).unwrap_err().to_string().contains("do not nest"));
    }
}
