//! The learners of patterns from words.

use gi_core::{Example, Family, Spelling, Written};

use super::*;

#[test]
fn the_result_is_a_longest_pattern_and_none_of_its_instances_covers() {
    for (variables, terms) in [(1, "01x"), (2, "01xy"), (3, "01xyz")] {
        let all = (1..=6).flat_map(|length| words_of(terms, length));
        let all: Vec<_> = all.filter(|one| is_canonical(one)).collect();
        for seed in 0..60 {
            let random = &mut seeded(seed);
            let source = random_pattern(terms, 4, random);
            let mut words: Vec<_> = (0..random.random_range(1..5))
                .map(|_| random_instance(&source, 3, random))
                .collect();
            words.push(random_instance(&source, 2, random).chars().take(6).collect());
            let covers = |one: &&String| words.iter().all(|word| generates(one, word));
            let covering: Vec<_> = all.iter().filter(covers).collect();
            let found = brief(&learn(&format!("pattern({variables})"), &words));
            assert!(covering.contains(&&found), "{found} for {words:?}");
            assert_eq!(found.len(), covering.last().unwrap().len(), "{found} for {words:?}");
            let narrower = covering.iter().find(|one| ***one != found && generates(&found, one));
            assert_eq!(narrower, None, "{found} for {words:?}");
        }
    }
}

#[test]
fn the_survey_s_patterns_are_found_and_hold_on_long_words() {
    let random = &mut seeded(3);
    for (target, learner) in
        [("xx", "pattern(1)"), ("0x01x", "pattern"), ("10xy1x0y", "pattern(2)")]
    {
        let words: Vec<_> = (0..200).map(|_| random_instance(target, 3, random)).collect();
        for model in [learn(learner, &words), learn("lange-wiehagen", &words)] {
            assert_eq!((brief(&model).as_str(), model.class().within), (target, Family::Pattern));
            let word = random_instance(target, 300, random);
            assert!(accepts(&model, &word));
            let other = word + "1";
            assert_eq!(accepts(&model, &other), generates(target, &other));
        }
    }
}

#[test]
fn no_short_word_is_needed() {
    let random = &mut seeded(4);
    for (target, learner) in [("1x0x11x0", "pattern(1)"), ("x2y3x4y", "pattern(2)")] {
        let value = |random: &mut ChaCha8Rng| random_word("01", random.random_range(5..12), random);
        let words: Vec<_> =
            (0..50).map(|_| substitute(target, &[value(random), value(random)])).collect();
        assert_eq!(brief(&learn(learner, &words)), target);
    }
    let stem = "0".repeat(60);
    let model = learn("pattern(2)", [format!("{stem}0"), format!("{stem}1")]);
    assert_eq!(brief(&model), stem + "x");
}

#[test]
fn two_variables_are_found_where_all_words_are_long() {
    let random = &mut seeded(5);
    let mut word = || substitute("10xy1x0y", &[(); 2].map(|()| random_word("01", 49, random)));
    let words: Vec<_> = (0..2000).map(|_| word()).collect();
    // This longer pattern covers them too: y takes the zeros after the last 1 of x.
    let longer = "10x1y1x10y";
    assert!(words.iter().all(|word| generates(longer, word)));
    assert_eq!(brief(&learn("pattern(2)", &words)), longer);
}

#[test]
fn more_variables_than_letters_give_the_most_specific_pattern() {
    let random = &mut seeded(6);
    let mut word = || random_word("01", 20, random).repeat(2) + "1";
    let words: Vec<_> = (0..100).map(|_| word()).collect();
    let model = learn("pattern(1000)", &words);
    assert_eq!(pattern_of(&model).variables(), 20);
    assert_eq!(model.hypothesis(), learn("lange-wiehagen", &words).hypothesis());
}

#[test]
fn lange_and_wiehagen_identify_word_by_word() {
    let pipeline = gi_plugins::parse_pipeline("lange-wiehagen").unwrap();
    for seed in 0..40 {
        let random = &mut seeded(seed);
        let target = random_pattern("01xyz", 10, random);
        let mut session =
            pipeline.session(Spelling::default(), &Budget::default()).unwrap().unwrap();
        let mut before = None;
        for round in 0..60 {
            let word = random_instance(&target, 1 + (round + 1) % 2, random);
            let changed = session.observe(Example::new(Written::Text(&word), true)).unwrap();
            let after = Some(export(&session.model().unwrap(), Export::Pattern));
            let first_line =
                |text: &Option<String>| Some(text.as_ref()?.lines().next()?.to_owned());
            assert_eq!(changed, first_line(&before) != first_line(&after));
            before = after;
        }
        assert_eq!(brief(&session.model().unwrap()), target);
    }
}

#[test]
fn columns_have_equal_lengths() {
    let model = learn("lange-wiehagen(equal=true)", ["aba", "bbb", "bab", "abbaab"]);
    assert_eq!(brief(&model), "xyx");
    assert!(accepts(&model, "aababbaab") && !accepts(&model, "abba"));
}

#[test]
fn rectangles_are_learned_with_their_sets() {
    let words = (1..=3).flat_map(|width| (1..=3).map(move |height| rectangle(width, height)));
    // This instance of x y x̄ ȳ covers them too: x takes all the steps right and up but the last.
    assert_eq!(brief(&learn("pattern(2, pairs=[[r, l], [u, d]])", words.clone())), "xuXd");
    for sets in ["ktlss(2)", "reversible(1)"] {
        let model =
            learn(&format!("pattern(2, pairs=[[r, l], [u, d]], sets={sets})"), words.clone());
        assert_eq!(model.hypothesis(), read(RECTANGLES).hypothesis());
        assert!(accepts(&model, &rectangle(400, 170)));
        assert!(!accepts(&model, &(rectangle(400, 170) + "dd")) && !accepts(&model, "ruruldld"));
    }
}

#[test]
fn negative_words_shape_a_set() {
    let positive = ["a", "aaa", "aaaaa", "b"].map(|value| (format!("{value}-{value}"), true));
    let negative = ["aa", "aaaa", "aaaaaa"].map(|value| (format!("{value}-{value}"), false));
    let sample = Sample::labelled(positive.into_iter().chain(negative));
    let model =
        gi_plugins::parse_pipeline("pattern(1, sets=rpni)").unwrap().learn(&sample).unwrap();
    let word = |length| format!("{0}-{0}", "a".repeat(length));
    assert!(accepts(&model, &word(41)) && !accepts(&model, &word(40)));
}

#[test]
fn a_pattern_works_behind_transforms() {
    let model = learn("control(2) | pattern(1)", ["abab", "baba", "aabbaabb"]);
    assert_eq!(model.class().within, Family::Other);
    assert!(accepts(&model, "abbbaaabbbaa") && !accepts(&model, "abaaba"));
    assert_eq!(model.words(&Budget::default()).unwrap().of_length(8, 100).unwrap().len(), 16);
}

#[test]
fn what_has_no_pattern_is_refused() {
    let refusal = |pipeline, words: &[&str]| try_learn(pipeline, words).unwrap_err().to_string();
    assert!(refusal("pattern", &["", "a"]).contains("empty word"));
    assert!(refusal("pattern(pairs=[[a, c]])", &["a", "b"]).contains("only one of the pair"));
    for bad in ["pattern(0)", "pattern(sets=btn)", "pattern(pairs=[[a, a]])", "prefix(sets=rpni)"] {
        assert!(gi_plugins::parse_pipeline(bad).is_err(), "{bad}");
    }
}
