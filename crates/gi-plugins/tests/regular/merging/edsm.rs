use gi_core::Error;
use rand::seq::SliceRandom;

use super::*;

/// Distinct words drawn evenly from all binary words of up to `longest` letters.
fn sparse_words(target: &Dfa, longest: u32, count: usize, seed: u64) -> Vec<(Word, bool)> {
    let numbers = rand::seq::index::sample(&mut seeded(seed), (2 << longest) - 1, count);
    let word = |bits: usize| (0..bits.ilog2()).map(|at| (bits >> at) as Symbol & 1).collect();
    let label = |word: Word| (word.clone(), target.accepts(&word));
    numbers.into_iter().map(|number| label(word(number + 1))).collect()
}

#[test]
fn edsm_finds_targets_in_samples_too_sparse_for_rpni() {
    let (mut by_edsm, mut by_rpni) = (0, 0);
    for seed in 0..10 {
        let target = random_target(40, 2, &mut seeded(seed));
        let words = sparse_words(&target, 13, 3000, seed);
        let (sample, test) = (sample_of(2, &words[..1200]), &words[1200..]);
        by_edsm += u32::from(accuracy(&automaton(&Edsm::new(), &sample), test) >= 0.99);
        by_rpni += u32::from(accuracy(&automaton(&Rpni::new(), &sample), test) >= 0.99);
    }
    assert!(by_edsm >= 8 && by_rpni <= 4, "{by_edsm} and {by_rpni} of 10");
}

#[test]
fn a_search_solves_more_and_ignores_the_number_of_threads() {
    let (mut greedy, mut searched) = (0, 0);
    for seed in 0..8 {
        let target = random_target(24, 2, &mut seeded(seed));
        let words = sparse_words(&target, 12, 2000, seed);
        let (sample, test) = (sample_of(2, &words[..400]), &words[400..]);
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| automaton(&Edsm { search: 1, ..Edsm::new() }, &sample))
        };
        let found = on(1);
        assert_eq!(found, on(3));
        searched += u32::from(accuracy(&found, test) >= 0.95);
        greedy += u32::from(accuracy(&automaton(&Edsm::new(), &sample), test) >= 0.95);
    }
    assert!(searched > greedy, "{searched} against {greedy}");
}

#[test]
fn a_tolerance_sees_through_wrong_labels() {
    let mut exact = 0;
    for seed in 0..5 {
        let random = &mut seeded(seed);
        let target = random_target(12, 2, random);
        let mut words = sparse_words(&target, 12, 4000, seed);
        words.iter_mut().for_each(|word| word.1 ^= random.random_bool(0.05));
        let sample = sample_of(2, &words);
        let learned = automaton(&Edsm { tolerance: 0.05, ..Edsm::new() }, &sample);
        let accuracy = accuracy(&learned, &sparse_words(&target, 20, 2000, seed));
        assert!(accuracy >= 0.97, "{seed}: {accuracy}");
        exact += u32::from(accuracy == 1.0);
        assert!(automaton(&Edsm::new(), &sample).state_count() > 5 * learned.state_count());
    }
    assert!(exact >= 4, "{exact} of 5");
}

#[test]
fn a_word_labelled_both_ways_needs_a_tolerance() {
    let sample = Sample::labelled([("ab", true), ("b", false), ("ab", false), ("ab", true)]);
    let learn = |pipeline| parse_pipeline(pipeline).unwrap().learn(&sample);
    for pipeline in ["rpni", "edsm", "edsm(search=1)"] {
        assert!(matches!(learn(pipeline), Err(Error::Conflict { word }) if word.contains("ab")));
    }
    assert!(learn("edsm(tolerance=0.01)").unwrap().accepts("ab").unwrap());
    for pipeline in [
        "edsm(tolerance=0.5)",
        "edsm(tolerance=-0.1)",
        "edsm(search=4000000000)",
        "alergia(alpha=0)",
    ] {
        assert!(parse_pipeline(pipeline).is_err(), "{pipeline}");
    }
}

/// Without taking a merge back, these two end with some 100 states too many.
#[test]
fn a_wrong_merge_is_taken_back() {
    for seed in [13, 23] {
        let target = random_target(160, 2, &mut seeded(seed));
        let words = sparse_words(&target, 17, 11_000, seed);
        let learned = automaton(&Edsm::new(), &sample_of(2, &words[..9000]));
        assert!(accuracy(&learned, &words[9000..]) > 0.9, "{seed}");
        assert!(learned.state_count() * 10 <= target.state_count() * 11, "{seed}");
    }
}

/// Random walks on an automaton with three of 30 letters in each state, and edits of those walks.
fn traces(count: usize, random: &mut impl Rng) -> Vec<(Word, bool)> {
    const STATES: State = 30;
    let mut edges = Vec::new();
    for from in 0..STATES {
        for letter in rand::seq::index::sample(random, 30, 3) {
            edges.push((from, letter as Symbol, random.random_range(0..STATES)));
        }
    }
    let target = Dfa::new((0..STATES).map(|state| state % 2 == 0).collect(), edges).unwrap();
    let mut words = BTreeMap::new();
    while words.len() < count {
        let (mut word, mut state) = (Word::new(), 0);
        while word.is_empty() || !(target.is_accepting(state) && random.random_bool(0.2)) {
            let (letter, to) = target.edges_from(state)[random.random_range(0..3)];
            word.push(letter);
            state = to;
        }
        if random.random() {
            let at = random.random_range(0..word.len());
            word[at] = random.random_range(0..30);
        }
        let accepted = target.accepts(&word);
        words.insert(word, accepted);
    }
    words.into_iter().collect()
}

#[test]
fn the_paths_of_positive_words_tell_states_apart_where_labels_do_not() {
    for seed in 0..4 {
        let random = &mut seeded(seed);
        let mut words = traces(3000, random);
        words.shuffle(random);
        let learned = automaton(&Edsm::new(), &sample_of(30, &words[..2000]));
        assert_eq!(accuracy(&learned, &words[..2000]), 1.0);
        let accuracy = accuracy(&learned, &words[2000..]);
        assert!(accuracy >= 0.99, "{seed}: {accuracy}");
    }
}
