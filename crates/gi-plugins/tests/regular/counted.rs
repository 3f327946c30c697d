use gi_core::{Alphabet, Condition, Constraint, Counted, Dfa, Family, Hypothesis, Spelled};

use crate::*;

fn count(word: &str, letter: char) -> i64 {
    word.matches(letter).count() as i64
}

fn model(automaton: &Dfa, constraints: &[([i32; 3], Condition)]) -> Model {
    let constraints = (constraints.iter()).map(|(weights, condition)| {
        Constraint::new((0..).zip(*weights), condition.clone()).unwrap()
    });
    let value = Hypothesis::Counted(Counted::new(automaton, constraints.collect()));
    let alphabet = Alphabet::from_iter(["a", "b", "c"]);
    Model::given(Spelled { alphabet, value }).unwrap()
}

/// Checking, listing and drawing all follow `truth`.
fn assert_words(model: &Model, truth: impl Fn(&str) -> bool) {
    let probes = all_words("abc", 6);
    assert_language(model, &probes, &truth);
    let mut words = model.words(&Budget::default()).unwrap();
    for length in 1..=6 {
        let listed = words.of_length(length, usize::MAX).unwrap();
        let expected = probes.iter().filter(|word| word.len() == length && truth(word));
        assert!(listed.iter().map(|word| model.write(word)).eq(expected.cloned()));
    }
    let drawn = model.write(&words.draw(90, &mut seeded(1)).unwrap().unwrap());
    assert!(drawn.len() == 90 && truth(&drawn));
}

#[test]
fn equalities_and_an_automaton_give_three_equal_runs() {
    let sorted = (0..3).flat_map(|from| (from..3).map(move |to| (from, to, to)));
    let equal = [([1, -1, 0], Condition::Equal(0)), ([0, 1, -1], Condition::Equal(0))];
    let model = model(&Dfa::new(vec![true; 3], sorted).unwrap(), &equal);
    assert_words(&model, |word| {
        word == ["a", "b", "c"].map(|run| run.repeat(word.len() / 3)).concat()
    });
    assert_eq!(model.class().within, Family::Other);
}

#[test]
fn an_inequality_bounds_a_weighted_sum() {
    let model = model(&Dfa::universal(3), &[([1, -3, 0], Condition::AtLeast(2))]);
    assert_words(&model, |word| count(word, 'a') - 3 * count(word, 'b') >= 2);
    let Hypothesis::Counted(counted) = model.hypothesis() else { panic!("not counted") };
    assert_eq!(counted.constraints()[0].show(model.letters()), "#a - 3 #b ≥ 2");
}

#[test]
fn congruences_stay_regular() {
    let condition = Condition::Congruent { modulus: 3, residues: vec![1, 2] };
    let model = model(&Dfa::universal(3), &[([1, -1, 0], condition)]);
    assert_words(&model, |word| (count(word, 'a') - count(word, 'b')) % 3 != 0);
    assert_eq!(model.automaton(&Budget::default()).unwrap().unwrap().value.state_count(), 3);
}

#[test]
fn malformed_constraints_are_refused() {
    for stored in [
        r#"{"weights": [[0, 1]], "condition": {"congruent": {"modulus": 0, "residues": []}}}"#,
        r#"{"weights": [[0, 1]], "condition": {"congruent": {"modulus": 2, "residues": [2]}}}"#,
        r#"{"weights": [[0, 1], [0, 2]], "condition": {"equal": 0}}"#,
    ] {
        let error = serde_json::from_str::<Constraint>(stored).unwrap_err();
        assert!(error.to_string().starts_with("malformed constraint"), "{error}");
    }
}
