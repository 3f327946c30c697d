//! The learners of grammars from frequencies.

use gi_core::{
    Budget, Element, Example, Grammar, Learner, Parser, Pipeline, Rule, Sample, Spelled,
};
use gi_learners::stochastic::{Cook, Horning, InsideOutside};
use gi_learners::subregular::Ktlss;
use gi_learners::trees::Rc;
use gi_transforms::Parallel;

use crate::support::*;

fn words_of(grammar: &Grammar, count: usize, steps: usize, seed: u64) -> Sample {
    let sample = bracketed(&draw(grammar, count, steps, &mut seeded(seed)));
    sample.with_examples(sample.iter().map(|one| Example { brackets: &[], ..one })).distinct()
}

fn log_likelihood(grammar: &Grammar, sample: &Sample) -> f64 {
    let parser = Parser::new(grammar);
    let log = |word| parser.log2_probability(word, &Budget::default()).unwrap();
    sample.iter().map(|example| example.count as f64 * log(example.word)).sum()
}

/// From the rules of `grammar`, with even probabilities.
fn from_rules(grammar: &Grammar) -> InsideOutside {
    let value = Grammar::new(grammar.rules().to_vec()).unwrap();
    InsideOutside::from_grammar(Spelled { alphabet: empty_sample().alphabet().clone(), value })
}

fn assert_same_words(found: &Grammar, target: &Grammar, letters: &str, longest: usize) {
    let (parsers, budget) = ([found, target].map(Parser::new), Budget::default());
    for word in all_words(letters, longest) {
        let [found, target] = parsers.each_ref().map(|one| one.accepts(&word, &budget).unwrap());
        assert_eq!(found, target, "{word:?} in {:?}", parsers[0].grammar());
    }
}

fn assert_same_probabilities(found: &Grammar, target: &Grammar, within: f64) {
    assert_eq!(found.rules().len(), target.rules().len());
    for (found, target) in found.rules().iter().zip(target.rules()) {
        assert!(found.elements().eq(target.elements()));
        assert!((found.weight - target.weight).abs() < within, "{found:?} is not {target:?}");
    }
}

#[test]
fn the_likelihood_never_falls() {
    let mut random = seeded(1);
    for seed in 0..12 {
        let target = random_grammar(&mut random, 3, 3, 0..=3);
        let sample = words_of(&target, 30, 8, seed);
        for start in [from_rules(&target), InsideOutside::new(3)] {
            let logs = [1, 2, 3, 5, 9].map(|iterations| {
                let (iterations, restarts) = (Some(iterations), Some(1));
                let learner = InsideOutside { iterations, restarts, prune: 0.0, ..start.clone() };
                log_likelihood(&learn(&learner, &sample), &sample)
            });
            assert!(logs[0].is_finite() && logs.is_sorted_by(|a, b| *a <= b + 1e-9), "{logs:?}");
        }
    }
}

#[test]
fn known_probabilities_are_recovered_from_any_form() {
    for rules in [
        "S aSbS 0.3, S cS 0.2, S _ 0.5",
        "S S+A 0.2, S A 0.8, A A*B 0.3, A B 0.7, B (S) 0.1, B a 0.6, B b 0.3",
        "S SS 0.25, S aSb 0.15, S ab 0.4, S c 0.2",
    ] {
        let target = grammar(rules);
        let learned = learn(&from_rules(&target), &words_of(&target, 4000, 200, 2));
        assert_same_probabilities(&learned, &target, 0.02);
    }
}

#[test]
fn the_rules_of_random_grammars_fit_at_least_as_well_as_the_truth() {
    let mut random = seeded(3);
    for seed in 0..15 {
        let target = random_grammar(&mut random, 3, 4, 1..=3);
        let sample = words_of(&target, 100, 12, seed);
        let learned = learn(&from_rules(&target), &sample);
        assert!(log_likelihood(&learned, &sample) > log_likelihood(&target, &sample) - 0.1);
    }
}

#[test]
fn random_starts_find_a_small_grammar() {
    let target = grammar("S aSb 0.4, S ab 0.6");
    let learner = InsideOutside { restarts: Some(12), ..InsideOutside::new(5) };
    assert_same_words(&learn(&learner, &words_of(&target, 300, 5, 4)), &target, "ab", 8);
}

#[test]
fn brackets_decide_between_rules_that_words_cannot() {
    let both = grammar("S Sa, S aS, S a");
    for rules in ["S Sa 0.5, S a 0.5", "S aS 0.5, S a 0.5"] {
        let target = grammar(rules);
        let sample = bracketed(&draw(&target, 1000, 30, &mut seeded(5)));
        assert_same_probabilities(&learn(&from_rules(&both), &sample), &target, 0.05);
    }
}

#[test]
fn words_of_length_200_do_not_underflow() {
    let texts = ["abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN", "0123456789"];
    let sample = Sample::positive([texts[0].repeat(4) + &texts[1].repeat(4)]);
    let learner = InsideOutside { iterations: Some(1), restarts: Some(1), ..InsideOutside::new(3) };
    let log = log_likelihood(&learn(&learner, &sample), &sample);
    assert!(log.is_finite() && log < -1074.0, "{log}");
}

#[test]
fn threads_change_no_bit() {
    let sample = words_of(&grammar("S SS 0.3, S aSb 0.3, S c 0.2, S d 0.2"), 200, 12, 6);
    let dense = InsideOutside { iterations: Some(3), restarts: Some(2), ..InsideOutside::new(4) };
    for learner in [&dense as &dyn Learner, &Cook { climbs: 1, ..Cook::default() }] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| learn(learner, &sample))
        });
        assert_eq!(one, three);
    }
}

#[test]
fn another_learner_gives_the_start() {
    let sample = Sample::positive(["a", "a", "a", "aa", "b"]);
    let learned = learn(&InsideOutside::after(Ktlss::new(2)), &sample);
    let once = log_likelihood(&learned, &Sample::positive(["a"])).exp2();
    assert!((once - 0.8 * 0.8).abs() < 1e-9);

    let target = grammar("S aSbS 0.25, S c 0.75");
    let sample = bracketed(&draw(&target, 2000, 100, &mut seeded(7)));
    let learned = learn(&InsideOutside::after(Rc {}), &sample);
    assert!((log_likelihood(&learned, &sample) - log_likelihood(&target, &sample)).abs() < 5.0);
}

#[test]
fn behind_tracks_it_gives_a_weighted_multiple_context_free_grammar() {
    let learner = Box::new(InsideOutside::after(Ktlss::new(2)));
    let pipeline = Pipeline::new(vec![Box::new(Parallel::new("LL"))], learner).unwrap();
    let model = pipeline.learn(&Sample::positive(["aa", "abab", "baba", "aabaab"])).unwrap();
    let grammar = model.grammar(&Budget::default()).unwrap().value;
    assert!(grammar.is_weighted() && grammar.fan_out() == 2);
    assert!(model.accepts("babbab").unwrap() && !model.accepts("abba").unwrap());
}

#[test]
fn words_that_the_start_lacks_are_reported() {
    let (budget, notices) = Budget::default().recording();
    let learner = from_rules(&grammar("S aS, S b, S d"));
    learner.learn(&Sample::positive(["ab", "b", "ba"]), &budget).unwrap();
    assert!(notices.try_iter().any(|notice| notice.contains("1 distinct word")));
    let error = learner.learn(&Sample::positive(["ba"]), &budget).unwrap_err();
    assert!(error.to_string().contains("derives no word"));
}

#[test]
fn cook_finds_small_grammars_in_their_own_samples() {
    for (rules, letters, longest) in [
        ("S aSb 0.6, S ab 0.4", "ab", 10),
        ("S aSbS 0.4, S _ 0.6", "ab", 10),
        ("S SS 0.2, S aSb 0.15, S cSd 0.15, S ab 0.25, S cd 0.25", "abcd", 6),
        ("S aSa 0.3, S bSb 0.3, S aa 0.2, S bb 0.2", "ab", 10),
        ("S AB 1.0, A aAb 0.6, A ab 0.4, B cB 0.5, B c 0.5", "abc", 7),
        ("S S+A 0.3, S A 0.7, A (S) 0.3, A a 0.7", "a+()", 6),
    ] {
        let target = grammar(rules);
        let learned = learn(&Cook::default(), &words_of(&target, 200, 30, 8));
        assert_same_words(&learned, &target, letters, longest);
        assert!(learned.is_weighted() && learned.rules().len() <= target.rules().len() + 3);
    }
}

#[test]
fn cook_predicts_the_words_of_random_grammars() {
    let (mut random, mut close) = (seeded(9), 0);
    for seed in 0..8 {
        let target = random_grammar(&mut random, 2, 4, 1..=3);
        let (sample, held_out) = (words_of(&target, 200, 15, seed), words_of(&target, 100, 15, 99));
        let learned = learn(&Cook::default(), &sample);
        assert!(log_likelihood(&learned, &sample).is_finite());
        let lost = log_likelihood(&target, &held_out) - log_likelihood(&learned, &held_out);
        close += usize::from(lost < 0.25 * 100.0);
    }
    assert!(close >= 6, "{close}");
}

#[test]
fn horning_finds_small_grammars_in_their_own_samples() {
    for rules in ["S aSb 0.6, S ab 0.4", "S aSbS 0.3, S _ 0.7", "S aSS 0.3, S b 0.7"] {
        let target = grammar(rules);
        let sample = words_of(&target, 400, 40, 10);
        let learned = learn(&Horning::new(7), &sample);
        assert_same_words(&learned, &target, "ab", 8);
        assert_eq!(learned.rules().len(), 2);
        assert!(log_likelihood(&learned, &sample) >= log_likelihood(&target, &sample));
    }
}

/// −log₂ of the prior that `horning` documents times the likelihood, for two letters.
fn posterior_bits(grammar: &Grammar, sample: &Sample) -> f64 {
    let (names, rules) = (grammar.nonterminals().len() as f64, grammar.rules().len() as f64);
    let signs: usize = grammar.rules().iter().map(|rule| rule.elements().count() + 1).sum();
    let words: u64 = sample.iter().map(|example| example.count).sum();
    let probabilities = (rules - names) * (words as f64).log2() / 2.0;
    names + rules + signs as f64 * (names + 3.0).log2() + probabilities
        - log_likelihood(grammar, sample)
}

#[test]
fn horning_has_the_best_posterior_within_its_bound() {
    let sign =
        |symbol| if symbol < 2 { Element::Terminal(symbol) } else { Element::Nonterminal(0) };
    let sides = all_words("abc", 4);
    let rules = sides.iter().map(|rhs| Rule::context_free(0, rhs.iter().copied().map(sign)));
    // All grammars of one nonterminal and at most six signs.
    let mut all = vec![(Vec::new(), 0)];
    for rule in rules.filter(|rule| !rule.is_unit()) {
        let size = rule.elements().count() + 1;
        let fitting = all.iter().filter(|(_, used)| used + size <= 6);
        let longer = |(rules, used): &(Vec<Rule>, _)| {
            ([&rules[..], std::slice::from_ref(&rule)].concat(), used + size)
        };
        all.extend(fitting.map(longer).collect::<Vec<_>>());
    }
    let all: Vec<_> = all.into_iter().map(|(rules, _)| Grammar::new(rules).unwrap()).collect();
    let (mut random, mut compared) = (seeded(11), 0);
    for seed in 0..12 {
        let sample = words_of(&random_grammar(&mut random, 1, 2, 0..=2), 12, 5, seed);
        if [0, 1].iter().any(|letter| sample.iter().all(|one| !one.word.contains(letter))) {
            continue;
        }
        let derives_all = |grammar: &&Grammar| {
            let parser = Parser::new(grammar);
            sample.iter().all(|one| parser.accepts(one.word, &Budget::default()).unwrap())
        };
        let bits = |grammar| posterior_bits(&learn(&from_rules(grammar), &sample), &sample);
        if let Some(best) = all.iter().filter(derives_all).map(bits).min_by(f64::total_cmp) {
            assert!(posterior_bits(&learn(&Horning::new(6), &sample), &sample) < best + 0.05);
            compared += 1;
        }
    }
    assert!(compared >= 3);
}

#[test]
fn beyond_its_bound_horning_still_derives_the_sample() {
    let sample = Sample::positive(["abcde", "edcba", ""]);
    assert!(log_likelihood(&learn(&Horning::new(4), &sample), &sample).is_finite());
}
