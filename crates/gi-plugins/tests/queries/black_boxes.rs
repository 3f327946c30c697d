//! Closures as teachers: what the default tests find, and what is asked on the way.

use gi_core::teacher::{Ending, Letters};
use gi_core::{Error, Sample};
use gi_transforms::{Control, Inverse, Linear, Mggi, Parallel, Position, Psi, Split, Tier};

use super::*;

#[test]
fn the_w_method_with_a_bound_of_five_states_finds_baa() {
    let mut truth = |word: &str| word == "baa";
    let blind = ttt(Vec::new(), &mut truth, &Inquiry { tests: 0, ..over("ab") }).unwrap();
    assert_agrees(&blind.model, &words("ab", 5), |_| false);
    let inquiry = Inquiry { tests: 0, bound: Some(5), ..over("ab") };
    let found = ttt(Vec::new(), &mut truth, &inquiry).unwrap();
    assert_agrees(&found.model, &words("ab", 8), truth);
    assert!(matches!(found.ending, Ending::Tested(testing) if testing.states == Some(5)));
}

#[test]
fn the_cache_changes_nothing_but_that_no_word_is_asked_twice() {
    for learner in learners() {
        let pipeline = Pipeline::new(behind(Linear::default()), learner).unwrap();
        let run = |cache| {
            let mut asked = Vec::new();
            let mut truth = |word: &str| {
                asked.push(word.to_owned());
                is_palindrome(word) && count(word, 'b').is_multiple_of(4)
            };
            let inquiry = Inquiry { cache, ..over("ab") };
            let found = pipeline.query(&mut truth, &inquiry, &Budget::default()).unwrap();
            assert_eq!(found.membership_queries, asked.len());
            (found.model.hypothesis().clone(), asked)
        };
        let (cached, (model, mut asked)) = (run(true), run(false));
        assert_eq!(cached, run(true));
        let (all, mut seen) = (asked.len(), std::collections::HashSet::new());
        asked.retain(|word| seen.insert(word.clone()));
        assert!(asked.len() < all);
        assert_eq!(cached, (model, asked));
    }
}

#[test]
fn letters_are_met_one_by_one_where_they_are_too_many() {
    let symbols = "abcdefghijklmnopqrst";
    let inquiry = Inquiry { examples: Some(Sample::positive(["abababab"])), ..over(symbols) };
    let mut truth = |word: &str| is_copies(word, 4);
    let found = ttt(behind(Parallel::new("LLLL")), &mut truth, &inquiry).unwrap();
    assert!(!found.coverage.all && found.coverage.letters < 100, "{}", found.coverage);
    assert!(found.model.accepts(&symbols.repeat(4)).unwrap());
    assert_agrees(&found.model, &words("at", 8), truth);

    let all = Inquiry { letters: Letters::All, ..over("ab") };
    let found = ttt(behind(Parallel::new("LLLL")), &mut truth, &all).unwrap();
    assert_eq!((found.coverage.all, found.coverage.letters), (true, 16 + 8 + 4 + 2 + 1));
}

#[test]
fn an_example_finds_what_no_test_would() {
    let secret = "abbabaabbbaababbbabaaabbab";
    let inquiry = Inquiry { examples: Some(Sample::positive([secret])), ..over("") };
    let found = ttt(Vec::new(), &mut |word: &str| word == secret, &inquiry).unwrap();
    assert!(found.model.accepts(secret).unwrap());
    assert_eq!(found.model.hypothesis().language().describe(), "automaton with 27 states");
}

#[test]
fn split_and_tier_translate_too() {
    let split = Split::new(["#"]);
    let mut is_copy =
        |word: &str| word.split_once('#').is_some_and(|(a, b)| a == b && !b.contains('#'));
    let found = ttt(behind(split), &mut is_copy, &over("ab#")).unwrap();
    assert_agrees(&found.model, &words("ab#", 7), is_copy);

    let mut is_mirrored = |word: &str| is_palindrome(&word.replace('x', ""));
    let transforms: Transforms = vec![Box::new(Tier::new(["a", "b"])), Box::new(Linear::default())];
    let found = ttt(transforms, &mut is_mirrored, &over("abx")).unwrap();
    assert_agrees(&found.model, &words("abx", 7), is_mirrored);
}

#[test]
fn a_target_that_the_transforms_blur_stops_the_run() {
    let mut truth = |word: &str| word.ends_with('a');
    let found = ttt(behind(Tier::new(["a", "b"])), &mut truth, &over("abx")).unwrap();
    assert!(matches!(found.ending, Ending::Stopped(Error::Collision { .. })), "{}", found.ending);
}

#[test]
fn a_target_outside_the_class_ends_at_the_budget_with_the_last_hypothesis() {
    let truths: [(&str, Truth); 3] = [
        ("ab", |word| is_runs(word, "ab")),
        ("abc", |word| is_runs(word, "abc")),
        ("ab", is_palindrome),
    ];
    for (learner, (symbols, mut truth)) in
        truths.iter().flat_map(|&one| learners().map(|by| (by, one)))
    {
        let pipeline = Pipeline::new(Vec::new(), learner).unwrap();
        let found = pipeline.query(&mut truth, &over(symbols), &Budget::default().with_states(30));
        let found = found.unwrap();
        assert_eq!(found.ending, Ending::Stopped(Error::TooLarge { what: "states", limit: 30 }));
        assert!(found.ending.to_string().contains("outside the class"));
        assert!(found.equivalence_queries > 1);
    }
    let inquiry = Inquiry { max_queries: Some(500), ..over("ab") };
    let found = ttt(Vec::new(), &mut is_palindrome, &inquiry).unwrap();
    assert!(matches!(found.ending, Ending::Stopped(_)) && found.membership_queries <= 500);
}

#[test]
fn pipelines_without_regular_encodings_are_refused_before_any_query() {
    let cases: [Transforms; 2] = [
        vec![Box::new(Control::new(2)), Box::new(Inverse::new(Psi::default()))],
        behind(Mggi::new(Position {})),
    ];
    for transforms in cases {
        let error = ttt(transforms, &mut |_: &str| panic!("asked"), &over("ab")).unwrap_err();
        assert!(error.to_string().contains("regular set"), "{error}");
    }
}
