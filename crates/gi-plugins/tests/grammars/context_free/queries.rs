//! `solomonoff`, `lcf` and `structural`.

use gi_core::teacher::{Ending, Findings, Inquiry, Oracle, Target};
use gi_core::{Error, Hypothesis, Model, Pipeline, Result, Spelled};
use gi_learners::context_free::{Lcf, Solomonoff, Structural};

use super::version_spaces::{has_same_skeletons, skeletons};
use super::*;

fn ask(learner: impl Learner, oracle: &mut dyn Oracle, letters: &str) -> Result<Findings> {
    let inquiry =
        Inquiry { max_length: 9, tests: 400, ..Inquiry::over(letters.chars().map(String::from)) };
    Pipeline::of(learner)?.query(oracle, &inquiry, &Budget::default())
}

fn ask_target(learner: impl Learner, target: &Grammar) -> Findings {
    let last = target.rules().iter().flat_map(|rule| rule.terminals()).max().unwrap_or(0);
    let alphabet = LETTERS[..=last as usize].chars().map(String::from).collect();
    let model = Model::given(Spelled { alphabet, value: Hypothesis::Grammar(target.clone()) });
    ask(learner, &mut Target(model.unwrap()), "").unwrap()
}

/// The grammar that was found, over the numbers of the tests' letters.
fn found(findings: &Findings) -> Grammar {
    let Hypothesis::Grammar(grammar) = findings.model.hypothesis() else { panic!("no grammar") };
    grammar.rename(&findings.model.letters().texts().flat_map(word).collect::<Vec<_>>())
}

#[cfg(unix)]
#[test]
fn solomonoff_learns_from_a_program() {
    let balanced = "while :; do case $w in *ab*) w=${w%%ab*}${w#*ab};; *) break;; esac; done";
    let nested = "while :; do case $w in a*b) w=${w#a}; w=${w%b};; *) break;; esac; done";
    for (reduce, target) in [(nested, ANBN), (balanced, DYCK)] {
        let script =
            format!("while read -r w; do {reduce}; case $w in '') echo 1;; *) echo 0;; esac; done");
        let mut program = gi_plugins::teachers::Program::new(script);
        let findings = ask(Solomonoff::default(), &mut program, "ab").unwrap();
        assert!(matches!(findings.ending, Ending::Tested(_)));
        assert_same_language(&found(&findings), &grammar(target));
    }
}

#[test]
fn solomonoff_finds_nested_and_inner_recursion() {
    for target in [
        SUMS,
        PALINDROMES,
        "S aSbS, S cSdS, S _",
        "S AB, A aAb, A ab, B cBd, B cd",
        "S cAd, A aAb, A _",
    ] {
        let target = grammar(target);
        assert_same_language(&found(&ask_target(Solomonoff::default(), &target)), &target);
    }
}

#[test]
fn solomonoff_learns_most_random_targets_and_stops_on_the_rest() {
    let mut learned = 0;
    for seed in 0..12 {
        let target = unweighted(&random_grammar(&mut seeded(seed), 2, 3, 1..=3));
        let findings = ask_target(Solomonoff { rounds: 30, ..Solomonoff::default() }, &target);
        let has_passed = !matches!(findings.ending, Ending::Stopped(_));
        learned += usize::from(has_passed && is_same_language(&found(&findings), &target));
    }
    assert!(learned >= 8, "{learned} of 12");
}

#[test]
fn solomonoff_says_when_its_rounds_are_spent() {
    let mut is_square = |word: &str| word.len().isqrt().pow(2) == word.len();
    let findings =
        ask(Solomonoff { rounds: 3, ..Solomonoff::default() }, &mut is_square, "a").unwrap();
    assert_eq!(findings.ending, Ending::Stopped(Error::TooLarge { what: "rounds", limit: 3 }));
}

#[test]
fn lcf_learns_random_grammars_and_says_how_far_it_tested() {
    let random = (0..12).map(|seed| random_grammar(&mut seeded(seed), 2, 2, 0..=3));
    for target in random.chain([grammar(DYCK), grammar(SUMS)]) {
        let findings = ask_target(Lcf {}, &target);
        assert_same_language(&found(&findings), &unweighted(&target));
        let statement = findings.ending.to_string();
        assert!(
            findings.ending == Ending::Exact || statement.contains("all words up to length 9"),
            "{statement}"
        );
    }
    assert!(ask_target(Lcf {}, &grammar(ANBN)).other_queries["nonterminal"] > 0);
}

#[test]
fn structural_learns_the_skeletons_of_random_grammars() {
    for seed in 0..30 {
        let target = unweighted(&random_grammar(&mut seeded(seed), 1 + seed as u32 % 4, 2, 0..=3));
        let findings = ask_target(Structural {}, &target);
        let learned = found(&findings);
        assert_eq!(skeletons(&learned, 0, 3), skeletons(&target, 0, 3));
        assert!(has_same_skeletons(&learned, &target), "{}", show(&target));
        assert_same_language(&learned, &target);
        assert!(findings.other_queries["structural_membership"] > 0);
        assert_eq!(findings.ending, Ending::Exact);
    }
}

#[test]
fn queries_on_derivations_need_a_target() {
    let mut oracle = |word: &str| word == "a";
    for result in [ask(Lcf {}, &mut oracle, "a"), ask(Structural {}, &mut oracle, "a")] {
        assert!(result.unwrap_err().to_string().contains("--target"));
    }
}
