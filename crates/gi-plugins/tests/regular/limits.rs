//! Long words, large alphabets and absurd parameters.

use gi_core::{Dfa, Error, Hypothesis};
use gi_learners::distinguishable::{Reversible, Tdrl};
use gi_learners::merging::Alergia;
use gi_learners::subregular::{Ktlss, Ngram, StrictlyPiecewise, Threshold};

use crate::*;

fn long_word(letters: Symbol, length: usize, seed: u64) -> Word {
    let mut random = seeded(seed);
    (0..length).map(|_| random.random_range(0..letters)).collect()
}

fn hypothesis(
    learner: &dyn Learner,
    letters: Symbol,
    words: &[&[Symbol]],
) -> Result<Hypothesis, Error> {
    let words: Vec<_> = words.iter().map(|word| (word.to_vec(), true)).collect();
    learner.learn(&sample_of(letters, &words), &Budget::default())
}

fn automaton(learner: &dyn Learner, letters: Symbol, words: &[&[Symbol]]) -> Dfa {
    let Ok(Hypothesis::Automaton(dfa)) = hypothesis(learner, letters, words) else {
        panic!("{learner:?} gave no automaton");
    };
    dfa
}

#[test]
fn a_word_may_need_millions_of_states() {
    let word = long_word(2, 4_100_000, 1);
    let dfa = automaton(&Reversible::new(0), 2, &[&word]);
    assert!(dfa.state_count() == word.len() + 1 && dfa.accepts(&word));
}

#[test]
fn a_word_past_the_room_is_refused_unless_the_budget_names_more_states() {
    let sample = sample_of(1, &[(vec![0; 11_000_001], true)]);
    let learn = |budget: Budget| Tdrl {}.learn(&sample, &budget).map(drop);
    assert!(matches!(learn(Budget::default()), Err(Error::TooLarge { what: "states", .. })));
    assert_eq!(learn(Budget::default().with_states(12_000_000)), Ok(()));
}

/// The two starts have one set of letters, met in opposite orders, so they go on alike. Among so
/// many sets some share a fingerprint, and must stay apart.
#[test]
fn tdrl_compares_large_sets_of_letters() {
    let letters = 150_000;
    let (up, down): (Word, Word) = ((0..letters).collect(), (0..letters).rev().collect());
    let then = |start: &Word, letter| [&start[..], &[letter]].concat();
    let dfa = automaton(&Tdrl {}, letters, &[&up, &down, &then(&up, 7)]);
    assert!(dfa.accepts(&then(&down, 7)) && !dfa.accepts(&then(&down, 8)));
    assert_eq!(dfa.state_count(), 2 * letters as usize);
}

#[test]
fn wide_windows_cost_no_more_than_narrow_ones() {
    let (period, k) = (long_word(2, 150_000, 2), 100_000);
    let (twice, thrice) = (period.repeat(2), period.repeat(3));
    let learners: [&dyn Learner; 2] = [&Ktlss::new(k), &Threshold::new(k, 1)];
    for learner in learners {
        let dfa = automaton(learner, 2, &[&twice]);
        assert_eq!(dfa.state_count(), k - 1 + period.len());
        assert!(dfa.accepts(&thrice) && !dfa.accepts(&thrice[1..]));
    }
    let dfa = automaton(&Reversible::new(k), 2, &[&period, &twice]);
    assert!(dfa.accepts(&thrice) && !dfa.accepts(&thrice[1..]));
}

#[test]
fn a_length_beyond_every_word_gives_just_the_sample() {
    let (words, k) = (["abba", "ab", "", "baab"], 4_000_000_000);
    let sample = Sample::positive(words);
    for model in [
        learn(Ktlss::new(k), &sample),
        learn(Threshold::new(k, u32::MAX), &sample),
        learn(Ngram::new(k), &sample),
        learn(Reversible::new(usize::MAX), &sample),
    ] {
        assert_language(&model, &all_words("ab", 6), |word| words.contains(&word));
    }
}

#[test]
fn models_that_would_far_outgrow_their_sample_are_refused() {
    let word = long_word(2, 20_000, 3);
    let learners: [&dyn Learner; 2] = [&Ngram::new(1_000_000), &StrictlyPiecewise::new(1000)];
    for learner in learners {
        assert!(matches!(hypothesis(learner, 2, &[&word]), Err(Error::TooLarge { .. })));
    }
}

/// At the level 1 no two of these states merge, so each is compared with all before it.
#[test]
fn merging_that_would_go_on_and_on_is_refused() {
    let words = long_word(100_000, 30_000, 4);
    let words: Vec<_> = words.chunks(20).collect();
    let refusal = hypothesis(&Alergia::new(1.0), 100_000, &words);
    assert!(matches!(refusal, Err(Error::TooLarge { what: "steps of merging", .. })));
}
