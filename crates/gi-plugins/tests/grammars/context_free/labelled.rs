//! The answers of `derivational`, `containment` and `genetic`.

use gi_core::{Error, Hypothesis};
use gi_learners::context_free::{Containment, Derivational, Genetic};

use super::*;

fn size(grammar: &Grammar) -> usize {
    grammar.rules().iter().map(|rule| 1 + rule.items().count()).sum()
}

#[test]
fn the_version_spaces_learn_from_short_words() {
    for (target, letters, longest) in [(ANBN, "ab", 8), (DYCK, "ab", 8), (PALINDROMES, "abc", 5)] {
        let (target, sample) = (grammar(target), labelled(&grammar(target), letters, longest));
        assert_same_language(&learn(&Derivational::default(), &sample), &target);
        assert_same_language(&learn(&Containment::default(), &sample), &target);
    }
}

#[test]
fn derivational_is_never_larger_than_a_random_simple_target() {
    let targets =
        (0..).map(|seed| random_grammar(&mut seeded(seed), 1 + seed as u32 % 2, 2, 1..=3));
    let is_small =
        |one: &Grammar| size(one) <= 11 && !one.rules().iter().any(|rule| rule.is_unit());
    for target in targets.filter(is_small).take(12) {
        let sample = labelled(&target, "ab", 6);
        let learned = learn(&Derivational::default(), &sample);
        assert!(agrees(&learned, &sample) && size(&learned) <= size(&target), "{}", show(&target));
    }
}

#[test]
fn the_empty_word_and_very_long_words_count() {
    let target = grammar("S aSb, S _");
    let mut sample = labelled(&target, "ab", 8);
    sample.push(Example::new(&word(&("a".repeat(50) + &"b".repeat(50)))[..], true));
    sample.push(Example::new(&word(&("a".repeat(50) + &"b".repeat(49)))[..], false));
    assert_same_language(&learn(&Derivational::default(), &sample), &target);

    let only_long = positive(&[word(&"ab".repeat(50))]);
    let error = Derivational::default().learn(&only_long, &Budget::default()).unwrap_err();
    assert!(error.to_string().contains("up to 62 symbols"), "{error}");
}

#[test]
fn a_search_that_finds_nothing_says_why() {
    let sample = labelled(&grammar(DYCK), "ab", 8);
    let refusal = |learner: &dyn Learner| match learner.learn(&sample, &Budget::default()) {
        Err(Error::Learning { reason, .. }) => reason,
        other => panic!("{other:?}"),
    };
    assert!(refusal(&Derivational { effort: Some(2000) }).contains("2000 steps of effort"));
    assert!(refusal(&Containment::new(2)).contains("so few nonterminals"));
    let brief = Genetic { population: 2, generations: 1, ..Genetic::default() };
    assert!(notices(&brief, &sample).contains("wrong"));
}

#[test]
fn genetic_learns_on_most_seeds() {
    for target in [ANBN, DYCK].map(grammar) {
        let mut sample = labelled(&target, "ab", 6);
        words_of(&target, 10).iter().for_each(|word| sample.push(Example::new(&word[..], true)));
        let succeeds = |&seed: &u64| {
            is_same_language(&learn(&Genetic { seed, ..Genetic::default() }, &sample), &target)
        };
        let successes = (0..5).filter(succeeds).count();
        assert!(successes >= 4, "{successes} of 5 for {}", show(&target));
    }
}

#[test]
fn genetic_fits_most_random_targets_and_says_when_it_does_not() {
    let mut fitted = 0;
    for seed in 0..8 {
        let sample = labelled(&random_grammar(&mut seeded(seed), 2, 2, 1..=3), "ab", 5);
        let learner = Genetic { population: 40, generations: 60, ..Genetic::default() };
        let (budget, notices) = Budget::default().recording();
        let Ok(Hypothesis::Grammar(learned)) = learner.learn(&sample, &budget) else {
            panic!("no grammar")
        };
        let fits = agrees(&learned, &sample);
        assert_eq!(notices.try_iter().any(|notice| notice.contains("wrong")), !fits);
        fitted += usize::from(fits);
    }
    assert!(fitted >= 5, "{fitted} of 8");
}
