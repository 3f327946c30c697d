//! `skeleton`, `pivot` and `nonrecursive`.

use gi_core::{Comparison, Element, Family, Rule};
use gi_learners::context_free::{Nonrecursive, Pivot, SkeletonMethod};
use rand::Rng;

use super::*;

/// Samples of random grammars, which may have the empty word.
fn random_samples() -> impl Iterator<Item = Sample> {
    (0..30).map(|seed| {
        let random = &mut seeded(seed);
        let skeletons = draw(&random_grammar(random, 3, 3, 0..=3), 20, 8, random);
        positive(&skeletons.iter().map(|one| one.bracketed().0).collect::<Vec<_>>())
    })
}

#[test]
fn skeleton_learns_even_linear_languages_and_has_nothing_to_say() {
    for target in [ANBN, PALINDROMES, "S aSb, S _"].map(grammar) {
        let sample = positive(&words_of(&target, 13));
        assert_same_language(&learn(&SkeletonMethod {}, &sample), &target);
        assert_eq!(notices(&SkeletonMethod {}, &sample), "");
    }
}

#[test]
fn skeleton_says_when_the_grammar_keeps_growing() {
    for (target, longest) in [("S aSbb, S abb", 36), ("S AB, A aAb, A ab, B cB, B c", 16)] {
        let sample = positive(&words_of(&grammar(target), longest));
        assert!(notices(&SkeletonMethod {}, &sample).contains("keeps growing"), "{target}");
    }
}

#[test]
fn skeleton_is_sigma_before_tdrl() {
    for sample in random_samples() {
        let learn = |text| gi_plugins::parse_pipeline(text).unwrap().learn(&sample).unwrap();
        let comparison = learn("skeleton").compare(&learn("sigma | tdrl"), 10, &Budget::default());
        assert!(!matches!(comparison.unwrap(), Comparison::Differ { .. }));
        assert!(support::learn(&SkeletonMethod {}, &sample).family() <= Family::EvenLinear);
    }
}

#[test]
fn pivot_finds_the_self_embedding() {
    for (target, words) in [
        (SUMS, "a (a+a) ((a+a)+a) (a+((a+a)+a))"),
        ("S A+A, A a, A (S)", "a+a a+(a+a) (a+a)+a a+(a+(a+a)) ((a+a)+a)+a"),
        ("S a, S S+S, S S*S, S (S)", "a a+a a*a (a) (a+a)*a"),
        (ANBN, "ab aabb"),
    ] {
        let sample = positive(&words.split(' ').map(word).collect::<Vec<_>>());
        assert_same_language(&learn(&Pivot {}, &sample), &grammar(target));
    }
}

#[test]
fn pivot_gives_a_pivot_grammar_of_any_sample() {
    use Element::{Nonterminal as N, Terminal as T};
    for sample in random_samples() {
        assert!(agrees(&learn(&Pivot {}, &sample), &sample));
        let nonempty = sample.with_examples(sample.iter().filter(|one| !one.word.is_empty()));
        let (mut pivots, mut others) = (BTreeSet::new(), BTreeSet::new());
        for rule in learn(&Pivot {}, &nonempty).rules() {
            match rule.elements().collect::<Vec<_>>()[..] {
                [N(_), T(pivot), N(_)] => pivots.insert(pivot),
                [N(_), T(other)] | [T(other), N(_)] | [T(other)] => others.insert(other),
                _ => panic!("{rule:?} is no rule of a pivot grammar"),
            };
        }
        assert!(pivots.is_disjoint(&others));
    }
}

/// The fewest rules `A -> B C` that `old` lacks, over all derivations of `word` from `lhs` that take
/// a letter off one end at each step. A nonterminal is one of the right length, or a new one.
fn fewest_rules(old: &Grammar, lengths: &[usize], lhs: Option<u32>, word: &[Symbol]) -> usize {
    let of_letter = |letter| {
        let is_own = |rule: &&Rule| rule.lhs > 0 && rule.elements().eq([Element::Terminal(letter)]);
        old.rules().iter().find(is_own).map(|rule| rule.lhs)
    };
    let (mut fewest, last) = (usize::MAX, word.len() - 1);
    for (is_first, letter, rest) in
        [(true, word[0], &word[1..]), (false, word[last], &word[..last])]
    {
        let fitting = old.nonterminals().skip(1).filter(|&one| lengths[one as usize] == last);
        let options = match rest {
            &[other] => vec![of_letter(other)],
            _ => fitting.map(Some).chain([None]).collect(),
        };
        for child in options {
            let children =
                if is_first { [of_letter(letter), child] } else { [child, of_letter(letter)] };
            let is_old = old.rules().iter().any(|rule| {
                Some(rule.lhs) == lhs && rule.children.iter().copied().map(Some).eq(children)
            });
            let below = if last == 1 { 0 } else { fewest_rules(old, lengths, child, rest) };
            fewest = fewest.min(below + usize::from(!is_old));
        }
    }
    fewest
}

#[test]
fn nonrecursive_adds_the_fewest_rules_for_each_word() {
    let pairs =
        |grammar: &Grammar| grammar.rules().iter().filter(|one| one.children.len() == 2).count();
    for seed in 0..20 {
        let (mut random, mut words, mut old) =
            (seeded(seed), Vec::new(), Grammar::new([]).unwrap());
        for _ in 0..10 {
            let new: Vec<_> =
                (0..random.random_range(2..=6)).map(|_| random.random_range(0..3)).collect();
            let mut lengths = vec![0; old.nonterminals().len()];
            for rule in std::iter::repeat_n(old.rules(), 6).flatten() {
                let below: usize = rule.children.iter().map(|&child| lengths[child as usize]).sum();
                lengths[rule.lhs as usize] = below + rule.terminals().count();
            }
            let expected = pairs(&old) + fewest_rules(&old, &lengths, Some(0), &new);
            words.push(new);
            old = learn(&Nonrecursive {}, &positive(&words));
            assert_eq!(pairs(&old), expected, "{words:?}");
        }
    }
}

#[test]
fn nonrecursive_keeps_the_language_finite() {
    let long = positive(&[word(&"ab".repeat(100)), word(&"abb".repeat(60))]);
    for sample in random_samples().chain([long]) {
        let learned = learn(&Nonrecursive {}, &sample);
        assert!(agrees(&learned, &sample));
        let longest = sample.iter().map(|one| one.word.len()).max();
        assert_eq!(Census::new(learned.clone(), &Budget::default()).unwrap().longest(), longest);
    }
}
