//! Random targets behind random pipelines, and target models of other shapes.

use gi_core::teacher::{Ending, Letters, Target};
use gi_core::{Codec, Dfa, Hypothesis, Lexer, Sample, Sequence, Spelled, Spelling};
use gi_learners::subregular::Ktlss;
use gi_transforms::{Control, Linear, Parallel, Psi, Reverse, Sigma, Takada};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Sparse automata have dead ends and long distinguishing suffixes.
fn random_dfa(states: u32, letters: u32, random: &mut ChaCha8Rng) -> Dfa {
    let [accepts, has_edge] = [[0.5, 1.0], [0.15, 1.0], [0.3, 0.8]][random.random_range(0..3)];
    let accepting = (0..states).map(|_| random.random_bool(accepts)).collect();
    let edges = (0..states * letters).filter_map(|edge| {
        let to = random.random_range(0..states);
        random.random_bool(has_edge).then_some((edge / letters, edge % letters, to))
    });
    Dfa::new(accepting, edges).unwrap()
}

fn given(dfa: &Dfa, symbols: &str) -> Model {
    let alphabet = symbols.chars().map(String::from).collect();
    Model::given(Spelled { alphabet, value: Hypothesis::Automaton(dfa.clone()) }).unwrap()
}

fn random_transforms(random: &mut ChaCha8Rng) -> Transforms {
    let mut transforms: Transforms = Vec::new();
    let mut add = |choices: Transforms| {
        transforms.extend(choices.get(random.random_range(0..=choices.len())).cloned());
    };
    add(vec![Box::new(Psi::default()), Box::new(Psi::new(2, 1)), Box::new(Reverse {})]);
    add(vec![
        Box::new(Control::new(2)),
        Box::new(Linear::new(1, 2)),
        Box::new(Parallel::new("RL")),
        Box::new(Sigma {}),
    ]);
    add(vec![Box::new(Psi::default()), Box::new(Reverse {})]);
    transforms
}

#[test]
fn random_targets_behind_random_pipelines_give_the_minimal_automaton() {
    let (random, budget) = (&mut ChaCha8Rng::seed_from_u64(1), Budget::default());
    for _ in 0..30 {
        let transforms = random_transforms(random);
        let lexer = Lexer::over(Spelling::default(), ["a", "b"].into_iter().collect());
        let mut codec = Codec::over(&Sequence::new(transforms.clone()), lexer).unwrap();
        let valid = codec.valid_encodings(&budget).unwrap().unwrap();
        let letters = codec.letters().clone();
        let control = random_dfa(random.random_range(1..=4), letters.len() as u32, random);
        let minimal = control.intersect(&valid, &budget).unwrap().minimize();
        let mut truth = |word: &str| control.accepts(codec.encode(word, &budget).unwrap());

        for learner in learners() {
            let pipeline = Pipeline::new(transforms.clone(), learner).unwrap();
            let inquiry = Inquiry { tests: 1000, ..over("ab") };
            let tested = pipeline.query(&mut truth, &inquiry, &budget).unwrap();
            let mut target = Target(tested.model.clone());
            let mut ask =
                |letters| pipeline.query(&mut target, &Inquiry { letters, ..over("") }, &budget);
            let (exact, growing) = (ask(Letters::All).unwrap(), ask(Letters::Met).unwrap());
            assert_eq!([&exact.ending, &growing.ending], [&Ending::Exact; 2]);
            for (found, new_letters) in
                [(&tested, 0), (&exact, 0), (&growing, growing.coverage.letters)]
            {
                let Hypothesis::Automaton(dfa) = found.model.hypothesis() else { panic!() };
                let names = found.model.letters().translate_into(&mut letters.clone());
                assert_eq!(dfa.rename(&names).unwrap().minimize(), minimal, "{pipeline}");
                assert!(found.equivalence_queries <= minimal.state_count() + 1 + new_letters);
            }
        }
    }
}

/// A teacher without a pipeline, whose counterexamples are long where they can be.
struct Verbose {
    alphabet: gi_core::Alphabet,
    target: Dfa,
    random: ChaCha8Rng,
    rounds: usize,
}

impl gi_core::Teacher for Verbose {
    fn alphabet(&self) -> &gi_core::Alphabet {
        &self.alphabet
    }

    fn members(&mut self, words: &gi_core::teacher::Batch, _: &Budget) -> Result<Vec<bool>> {
        Ok(words.iter().map(|word| self.target.accepts(word)).collect())
    }

    fn counterexample(&mut self, guess: &Hypothesis, _: &Budget) -> Result<Option<Vec<u32>>> {
        let Hypothesis::Automaton(guess) = guess else { panic!() };
        self.rounds += 1;
        let mut word =
            || (0..60).map(|_| self.random.random_range(self.alphabet.symbols())).collect();
        let is_wrong = |word: &Vec<u32>| guess.accepts(word) != self.target.accepts(word);
        Ok((0..20).map(|_| word()).find(is_wrong).or(guess.separating_word(&self.target)))
    }
}

#[test]
fn long_counterexamples_add_no_state_that_the_target_lacks() {
    let (random, budget) = (&mut ChaCha8Rng::seed_from_u64(2), Budget::default());
    for round in 0..300 {
        let letters = random.random_range(1..=3);
        let target = random_dfa(random.random_range(1..=40), letters, random).minimize();
        let is_complete = target.edge_count() == target.state_count() * letters as usize;
        let states = target.state_count() + usize::from(!is_complete && target != Dfa::empty());
        for learner in learners() {
            let alphabet = (0..letters).map(|letter| letter.to_string()).collect();
            let random = ChaCha8Rng::seed_from_u64(round);
            let mut teacher = Verbose { alphabet, target: target.clone(), random, rounds: 0 };
            let Ok(Hypothesis::Automaton(dfa)) = learner.query(&mut teacher, &budget) else {
                panic!()
            };
            assert_eq!((dfa.state_count(), &dfa.minimize()), (states, &target));
            assert!(teacher.rounds <= states);
        }
    }
}

#[test]
fn a_regular_target_is_matched_behind_random_pipelines() {
    let (random, mut exact) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
    for _ in 0..40 {
        let (transforms, dfa) = (random_transforms(random), random_dfa(3, 2, random));
        let is_single = transforms.len() <= 1;
        let found = ttt(transforms, &mut Target(given(&dfa, "ab")), &Inquiry::default()).unwrap();
        // Each stage of tracks can make the minimal automaton exponentially larger.
        if let Ending::Stopped(cause) = &found.ending {
            assert!(!is_single && cause.is_budget(), "{cause}");
            continue;
        }
        exact += usize::from(found.ending == Ending::Exact);
        let symbols =
            |word: &str| word.bytes().map(|byte| u32::from(byte - b'a')).collect::<Vec<_>>();
        assert_agrees(&found.model, &words("ab", 9), |word| dfa.accepts(&symbols(word)));
    }
    assert!(exact >= 35, "{exact}");
}

#[test]
fn a_large_target_is_matched_exactly_or_the_run_stops_close_to_its_limit() {
    let target = given(&random_dfa(20_000, 2, &mut ChaCha8Rng::seed_from_u64(6)), "ab");
    for learner in learners() {
        let pipeline = Pipeline::new(Vec::new(), learner).unwrap();
        let found =
            pipeline.query(&mut Target(target.clone()), &over(""), &Budget::default()).unwrap();
        assert_eq!(
            (&found.ending, found.model.hypothesis()),
            (&Ending::Exact, target.hypothesis())
        );
    }
    let (pipeline, budget) = (Pipeline::of(Ttt {}).unwrap(), Budget::default().with_states(5000));
    let found = pipeline.query(&mut Target(target), &over(""), &budget).unwrap();
    let Hypothesis::Automaton(dfa) = found.model.hypothesis() else { panic!() };
    assert!(
        matches!(found.ending, Ending::Stopped(_)) && (4900..=5000).contains(&dfa.state_count())
    );
}

#[test]
fn the_wp_method_reaches_every_target_within_its_bound() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for _ in 0..200 {
        let target = given(&random_dfa(6, 2, random), "ab");
        let inquiry = Inquiry { tests: 0, bound: Some(7), ..over("ab") };
        let found =
            ttt(Vec::new(), &mut |word: &str| target.accepts(word).unwrap(), &inquiry).unwrap();
        assert_eq!(found.model.hypothesis(), target.hypothesis());
    }
}

#[test]
fn a_target_behind_other_transforms_is_exact_only_where_that_is_decidable() {
    let sample = Sample::positive(["ab", "aabb", "aaabbb"]);
    let pipeline = Pipeline::new(behind(Linear::default()), Box::new(Ktlss::new(2))).unwrap();
    let mut target = Target(pipeline.learn(&sample).unwrap());
    let cases: [(Transforms, bool); 3] = [
        (vec![Box::new(Psi::default()), Box::new(Control::new(2))], true),
        (behind(Takada::new(2)), true),
        (behind(Parallel::new("LL")), false),
    ];
    for (transforms, is_exact) in cases {
        let found = ttt(transforms, &mut target, &Inquiry { tests: 500, ..over("") }).unwrap();
        assert_eq!(found.ending == Ending::Exact, is_exact);
        assert_agrees(&found.model, &words("ab", 10), |word| is_runs(word, "ab"));
    }
}
