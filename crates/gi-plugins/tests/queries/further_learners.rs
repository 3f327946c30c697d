//! What the teacher offers to learners of grammars, and to those with further kinds of query.

use gi_core::teacher::{Ending, Target};
use gi_core::{
    Element, Family, Grammar, Hypothesis, Needs, Profile, Rule, Sample, Spelled, Teacher, register,
};

use super::*;

/// S → a S b | ab, and also S → S S if `repeats`.
fn nested(repeats: bool) -> Hypothesis {
    let (a, b, s) = (Element::Terminal(0), Element::Terminal(1), Element::Nonterminal(0));
    let mut rules = vec![Rule::context_free(0, [a, s, b]), Rule::context_free(0, [a, b])];
    rules.extend(repeats.then(|| Rule::context_free(0, [s, s])));
    Hypothesis::Grammar(Grammar::new(rules).unwrap())
}

/// Guesses aⁿbⁿ, and balanced brackets if that is refuted.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
struct TwoGuesses {}

impl Learner for TwoGuesses {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Queries, "TWO", Family::ContextFree))
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        (0..teacher.examples().len()).for_each(|_| teacher.count("example"));
        if teacher.target().is_some() {
            teacher.count("target");
        }
        Ok(nested(teacher.counterexample(&nested(false), budget)?.is_some()))
    }
}

register!(Learner TwoGuesses as "two-guesses" { summary: "For tests" });

fn guess(oracle: &mut dyn Oracle, inquiry: Inquiry) -> Findings {
    let inquiry = Inquiry { tests: 400, max_length: 10, ..inquiry };
    Pipeline::of(TwoGuesses {}).unwrap().query(oracle, &inquiry, &Budget::default()).unwrap()
}

#[test]
fn a_grammar_is_tested_against_a_black_box_beyond_the_short_words() {
    let examples = Some(Sample::labelled([("ab", true), ("aabb", true), ("a", false)]));
    let right = guess(&mut |word: &str| is_runs(word, "ab"), Inquiry { examples, ..over("") });
    assert!(matches!(right.ending, Ending::Tested(testing) if testing.states.is_none()));
    assert_eq!(Vec::from_iter(right.other_queries), [("example", 2)]);

    let wrong = guess(&mut |word: &str| is_runs(word, "ab") && word.len() != 18, over("ab"));
    assert_eq!(
        (wrong.model.hypothesis() == right.model.hypothesis(), wrong.ending),
        (false, Ending::Untested)
    );
}

#[test]
fn a_grammar_is_compared_with_a_target_grammar() {
    let alphabet = ["a", "b"].into_iter().collect();
    let mut target = Target(Model::given(Spelled { alphabet, value: nested(true) }).unwrap());
    let found = guess(&mut target, over(""));
    assert!(found.model.accepts("abab").unwrap());
    assert_eq!(Vec::from_iter(found.other_queries), [("target", 1)]);
}
