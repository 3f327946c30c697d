//! Teachers that contradict themselves.

use std::collections::HashMap;

use gi_core::teacher::Batch;
use gi_core::{Alphabet, Error, Hypothesis, Sample, Symbol, Teacher};

use super::*;

struct Liar(Alphabet, Vec<Symbol>);

impl Teacher for Liar {
    fn alphabet(&self) -> &Alphabet {
        &self.0
    }

    fn members(&mut self, words: &Batch, _: &Budget) -> Result<Vec<bool>> {
        Ok(vec![false; words.len()])
    }

    fn counterexample(&mut self, _: &Hypothesis, _: &Budget) -> Result<Option<Vec<Symbol>>> {
        Ok(Some(self.1.clone()))
    }
}

#[test]
fn a_false_counterexample_is_shown() {
    for learner in learners() {
        for (word, shown) in [(vec![1, 0, 0], "`baa`"), (vec![1, 7], "`b\u{fffd}`")] {
            let mut liar = Liar(["a", "b"].into_iter().collect(), word);
            let error = learner.query(&mut liar, &Budget::default()).unwrap_err();
            assert!(matches!(&error, Error::Teacher { word, .. } if word == shown), "{error}");
        }
    }
}

#[test]
fn without_the_cache_the_word_that_is_blamed_did_get_both_answers() {
    let mut blamed = 0;
    for (learner, period) in (2..60).flat_map(|period| learners().map(|one| (one, period))) {
        let (mut given, mut asked) = (HashMap::<String, [bool; 2]>::new(), 0);
        let mut flaky = |word: &str| {
            asked += 1;
            let answer = (count(word, 'a') % 5 == 3) != (asked % period == 0);
            given.entry(word.to_owned()).or_default()[usize::from(answer)] = true;
            answer
        };
        let pipeline = Pipeline::new(Vec::new(), learner).unwrap();
        let inquiry = Inquiry { cache: false, ..over("ab") };
        let found = pipeline.query(&mut flaky, &inquiry, &Budget::default().with_states(50));
        if let Err(error) = found {
            let Error::Teacher { word, .. } = error else { panic!("{error}") };
            assert_eq!(given[word.trim_matches(['`', 'ε'])], [true; 2], "{word}");
            blamed += 1;
        }
    }
    assert!(blamed > 100, "{blamed}");
}

#[test]
fn a_teacher_that_denies_an_example_is_shown_with_it() {
    let examples = Some(Sample::labelled([("aa", true), ("abab", false)]));
    let mut truth = |word: &str| word.len().is_multiple_of(2);
    let error = ttt(Vec::new(), &mut truth, &Inquiry { examples, ..over("") }).unwrap_err();
    assert_eq!(
        error.to_string(),
        "on the word `abab`, the teacher answers yes, but the word is a negative example"
    );
}
