//! The learners of regular languages and of letter counts, against their definitions and known targets.

mod counted;
mod distinguishable;
mod labelled;
mod limits;
mod merging;
mod subregular;

use gi_core::{
    Budget, Example, Learner, Model, Pipeline, Sample, Spelling, Symbol, Transform, Unit, Written,
};
use gi_transforms::{Control, Linear, Parallel, Psi};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Word = Vec<Symbol>;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// All words of at most `longest` of `letters`, shortest first.
fn all_words(letters: &str, longest: usize) -> Vec<String> {
    let mut words = vec![String::new()];
    for index in 0.. {
        let word = words[index].clone();
        if word.len() == longest {
            break;
        }
        words.extend(letters.chars().map(|letter| format!("{word}{letter}")));
    }
    words
}

fn random_word(letters: &str, length: usize, random: &mut impl Rng) -> String {
    (0..length).map(|_| letters.as_bytes()[random.random_range(0..letters.len())] as char).collect()
}

/// One to five short words.
fn random_words(letters: &str, random: &mut impl Rng) -> Vec<String> {
    let count = random.random_range(1..=5);
    (0..count).map(|_| random_word(letters, random.random_range(0..=6), random)).collect()
}

/// Labelled words over that many symbols.
fn sample_of(letters: Symbol, words: &[(Word, bool)]) -> Sample {
    let texts: Vec<_> = (0..letters).map(|letter| format!("{letter:06}")).collect();
    let spelling = Spelling { unit: Unit::Tokens, lowercase: false };
    let mut sample = Sample::over(spelling, texts.iter().collect());
    words.iter().for_each(|(word, positive)| sample.push(Example::new(&word[..], *positive)));
    sample
}

fn learn(learner: impl Learner, sample: &Sample) -> Model {
    Pipeline::of(learner).unwrap().learn(sample).unwrap()
}

fn accepts(model: &Model, word: &str) -> bool {
    model.accepts(word).unwrap()
}

/// The model agrees with `truth` on `words`, and so do its saved form and its automaton.
fn assert_language(model: &Model, words: &[String], truth: impl Fn(&str) -> bool) {
    let loaded = Model::from_json(&model.to_json().unwrap()).unwrap();
    let automaton = model.automaton(&Budget::default()).unwrap();
    for word in words {
        let expected = truth(word);
        assert_eq!(accepts(model, word), expected, "{word:?} in {}", model.to_json().unwrap());
        assert_eq!(accepts(&loaded, word), expected, "{word:?} after loading");
        if let Some(dfa) = &automaton {
            let symbols: Option<Vec<_>> =
                word.chars().map(|letter| dfa.alphabet.get(&letter.to_string())).collect();
            let accepted = symbols.is_some_and(|symbols| dfa.value.accepts(&symbols));
            assert_eq!(accepted, expected, "{word:?} in the automaton");
        }
    }
}

/// Word by word, a change is reported exactly when the language changes; and neither that nor the
/// order of the words changes a byte of the model.
fn assert_online(pipeline: &Pipeline, words: &[String]) {
    let budget = Budget::default();
    let mut session = pipeline.session(Spelling::default(), &budget).unwrap().unwrap();
    let mut before: Option<Model> = None;
    for word in words.iter().rev() {
        let changed = session.observe(Example::new(Written::Text(word), true)).unwrap();
        let after = session.model().unwrap();
        assert_eq!(changed, !before.as_ref().is_some_and(|model| accepts(model, word)));
        assert!(changed || before.unwrap().to_json() == after.to_json());
        before = Some(after);
    }
    let at_once = pipeline.learn(&Sample::positive(words)).unwrap();
    assert_eq!(before.unwrap().to_json(), at_once.to_json());
}

/// `learner` alone, and behind a permutation and each kind of control coding.
fn pipelines(learner: &(impl Learner + Clone)) -> Vec<Pipeline> {
    let fronts: [Vec<Box<dyn Transform>>; 5] = [
        vec![],
        vec![Box::new(Psi::new(1, 1))],
        vec![Box::new(Control::new(2))],
        vec![Box::new(Linear::new(1, 1))],
        vec![Box::new(Parallel::new("LL"))],
    ];
    fronts.map(|front| Pipeline::new(front, Box::new(learner.clone())).unwrap()).into()
}

/// A random target of the class is what the learner makes of random words. Its short words are a
/// characteristic sample that is mostly new, and must give the same model, whose grammar agrees.
fn assert_identifies(learner: impl Learner + Clone) {
    let (budget, short) = (Budget::default(), all_words("ab", 7));
    for (pipeline, seed) in pipelines(&learner).iter().cycle().zip(0..20) {
        let words = random_words("ab", &mut seeded(seed));
        assert_online(pipeline, &words);
        let target = pipeline.learn(&Sample::positive(&words)).unwrap();
        assert!(words.iter().all(|word| accepts(&target, word)));
        let sample = Sample::positive(short.iter().filter(|word| accepts(&target, word)));
        assert_eq!(pipeline.learn(&sample).unwrap().to_json(), target.to_json(), "{pipeline}");
        let grammar = target.grammar(&budget).unwrap();
        let value = gi_core::Hypothesis::Grammar(grammar.value);
        let given = Model::given(gi_core::Spelled { alphabet: grammar.alphabet, value }).unwrap();
        assert!(short[..63].iter().all(|word| accepts(&given, word) == accepts(&target, word)));
    }
}
