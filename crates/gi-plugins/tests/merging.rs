//! `rpni`, `edsm` and `alergia`, against their definitions and known targets.

use std::collections::{BTreeMap, BTreeSet};

use gi_core::{Error, State, Written};
use gi_plugins::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Word = Vec<Symbol>;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn sample_of(letters: Symbol, words: &[(Word, bool)]) -> Sample {
    let texts: Vec<_> = (0..letters).map(|letter| format!("{letter:06}")).collect();
    let spelling = Spelling { unit: Unit::Tokens, lowercase: false };
    let mut sample = Sample::over(spelling, texts.iter().collect());
    words.iter().for_each(|(word, positive)| sample.push(Example::new(&word[..], *positive)));
    sample
}

fn automaton(learner: &dyn Learner, sample: &Sample) -> Dfa {
    match learner.learn(sample, &Budget::default()).unwrap() {
        Hypothesis::Automaton(dfa) => dfa.minimize(),
        other => panic!("{other:?} is no automaton"),
    }
}

fn random_word(letters: Symbol, longest: usize, random: &mut impl Rng) -> Word {
    (0..random.random_range(0..=longest)).map(|_| random.random_range(0..letters)).collect()
}

/// A minimal automaton with at least half of that many states.
fn random_target(states: State, letters: Symbol, random: &mut impl Rng) -> Dfa {
    loop {
        let accepting = (0..states).map(|_| random.random()).collect();
        let edge = |at| (at / letters, at % letters, random.random_range(0..states));
        let target = Dfa::new(accepting, (0..states * letters).map(edge)).unwrap().minimize();
        if target.state_count() * 2 >= states as usize && target.shortest_word().is_some() {
            return target;
        }
    }
}

/// Distinct words drawn evenly from all binary words of up to `longest` letters.
fn sparse_words(target: &Dfa, longest: u32, count: usize, seed: u64) -> Vec<(Word, bool)> {
    let numbers = rand::seq::index::sample(&mut seeded(seed), (2 << longest) - 1, count);
    let word = |bits: usize| (0..bits.ilog2()).map(|at| (bits >> at) as Symbol & 1).collect();
    let label = |word: Word| (word.clone(), target.accepts(&word));
    numbers.into_iter().map(|number| label(word(number + 1))).collect()
}

fn accuracy(dfa: &Dfa, words: &[(Word, bool)]) -> f64 {
    let right = words.iter().filter(|(word, positive)| dfa.accepts(word) == *positive);
    right.count() as f64 / words.len() as f64
}

/// Oncina and García's characteristic sample of a minimal automaton: each word of the kernel is
/// completed to a positive word, and told apart from each short prefix of another state.
fn characteristic(target: &Dfa) -> Vec<(Word, bool)> {
    let mut short = vec![Word::new()];
    let mut kernel = vec![(Word::new(), 0)];
    for (from, letter, to) in target.edges() {
        let word = [&short[from as usize][..], &[letter]].concat();
        short.extend((to as usize == short.len()).then(|| word.clone()));
        kernel.push((word, to));
    }
    let from = |start: State| {
        let swap = |state| {
            [state, start, 0]
                [usize::from(state == 0) + 2 * usize::from(state == start && start != 0)]
        };
        let accepting = target.states().map(|state| target.is_accepting(swap(state))).collect();
        Dfa::new(accepting, target.edges().map(|(p, by, q)| (swap(p), by, swap(q)))).unwrap()
    };
    let residuals: Vec<Dfa> = target.states().map(from).collect();
    let mut words = BTreeSet::new();
    for (word, state) in &kernel {
        let residual = &residuals[*state as usize];
        words.insert([&word[..], &residual.shortest_word().unwrap()].concat());
        for (prefix, other) in short.iter().zip(&residuals) {
            if let Some(suffix) = residual.separating_word(other) {
                words.extend([word, prefix].map(|start| [&start[..], &suffix].concat()));
            }
        }
    }
    words.into_iter().map(|word| (word.clone(), target.accepts(&word))).collect()
}

/// RPNI as its authors state it, on partitions of the prefixes of the positive words.
fn rpni_by_definition(words: &[(Word, bool)]) -> Dfa {
    let positives = || words.iter().filter(|one| one.1).map(|one| &one.0[..]);
    let prefixes = positives().flat_map(|word| (0..=word.len()).map(|end| (end, &word[..end])));
    let prefixes: BTreeSet<_> = prefixes.chain([(0, &[][..])]).collect();
    let number: BTreeMap<_, State> = prefixes.iter().map(|prefix| prefix.1).zip(0..).collect();
    let edge = |(prefix, &to): (&&[Symbol], _)| {
        prefix.split_last().map(|(&letter, before)| (number[before], letter, to))
    };
    let edges: Vec<_> = number.iter().filter_map(edge).collect();
    // Each block is named by its first member.
    let join = |blocks: &mut Vec<State>, a: State, b: State| {
        blocks.iter_mut().filter(|block| **block == a.max(b)).for_each(|block| *block = a.min(b));
    };
    let quotient = |blocks: &mut Vec<State>| 'determinize: loop {
        let mut next = BTreeMap::new();
        for &(from, letter, to) in &edges {
            let to = blocks[to as usize];
            let other = *next.entry((blocks[from as usize], letter)).or_insert(to);
            if other != to {
                join(blocks, other, to);
                continue 'determinize;
            }
        }
        let mut accepting = vec![false; blocks.len()];
        positives().for_each(|word| accepting[blocks[number[word] as usize] as usize] = true);
        break Dfa::new(accepting, next.into_iter().map(|((p, by), q)| (p, by, q))).unwrap();
    };
    let mut blocks: Vec<State> = (0..number.len() as State).collect();
    for later in 1..blocks.len() as State {
        let is_first = |state: &State| blocks[*state as usize] == *state;
        let merged =
            (0..later).filter(|state| is_first(state) && is_first(&later)).find_map(|earlier| {
                let mut merged = blocks.clone();
                join(&mut merged, earlier, later);
                (accuracy(&quotient(&mut merged), words) == 1.0).then_some(merged)
            });
        blocks = merged.unwrap_or(blocks);
    }
    quotient(&mut blocks).minimize()
}

/// Up to `count` distinct words with random labels.
fn random_labels(letters: Symbol, count: usize, random: &mut impl Rng) -> Vec<(Word, bool)> {
    let words = (0..count).map(|_| (random_word(letters, 7, random), random.random()));
    words.collect::<BTreeMap<_, _>>().into_iter().collect()
}

#[test]
fn rpni_is_the_algorithm_of_its_definition() {
    for seed in 0..200 {
        let letters = 1 + seed as Symbol % 4;
        let words = random_labels(letters, 1 + seed as usize % 50, &mut seeded(seed));
        let learned = automaton(&Rpni::new(), &sample_of(letters, &words));
        assert_eq!(learned, rpni_by_definition(&words), "{words:?}");
    }
}

#[test]
fn rpni_returns_the_target_from_any_sample_that_holds_a_characteristic_one() {
    for seed in 0..60 {
        let (random, letters) = (&mut seeded(seed), 2 + seed as Symbol % 3);
        let target = random_target(2 + seed as State / 4, letters, random);
        let mut words = characteristic(&target);
        assert_eq!(automaton(&Rpni::new(), &sample_of(letters, &words)), target);
        let more = (0..100).map(|_| random_word(letters, 40, random));
        words.extend(more.map(|word| (word.clone(), target.accepts(&word))));
        assert_eq!(automaton(&Rpni::new(), &sample_of(letters, &words)), target);
    }
}

/// Every word over a and b of up to `longest` letters.
fn all_words(longest: u32) -> impl Iterator<Item = String> {
    let letter = |bit| if bit == 0 { 'a' } else { 'b' };
    (1..2_u32 << longest)
        .map(move |bits| (0..bits.ilog2()).map(|at| letter(bits >> at & 1)).collect())
}

/// The target reads the pairs of letters from both ends of a word, and then its middle.
#[test]
fn rpni_behind_transforms_identifies_random_even_linear_languages() {
    const PAIRS: [&str; 4] = ["aa", "ab", "ba", "bb"];
    const MIDDLES: [&str; 3] = ["", "a", "b"];
    for (seed, transforms) in (0..12).zip(["psi | control(2)", "linear(1, 1)"].iter().cycle()) {
        let random = &mut seeded(seed);
        let next: Vec<[usize; 4]> =
            (0..3).map(|_| PAIRS.map(|_| random.random_range(0..3))).collect();
        let ends: Vec<[bool; 3]> = (0..3).map(|_| MIDDLES.map(|_| random.random())).collect();
        let truth = |word: &str| {
            let (half, is_b) =
                (word.len() / 2, |at: usize| usize::from(word.as_bytes()[at] == b'b'));
            let pair = |at| 2 * is_b(at) + is_b(word.len() - 1 - at);
            let state = (0..half).fold(0, |state, at| next[state][pair(at)]);
            ends[state][if word.len().is_multiple_of(2) { 0 } else { 1 + is_b(half) }]
        };
        // A kernel word has up to 3 pairs, and a separating one 2 more and a middle.
        let sample = Sample::labelled(all_words(11).map(|word| (word.clone(), truth(&word))));
        let pipeline = parse_pipeline(&format!("{transforms} | rpni")).unwrap();
        let model = pipeline.learn(&sample).unwrap();
        for _ in 0..300 {
            let letters =
                (0..random.random_range(12..60)).map(|_| *['a', 'b'].choose(random).unwrap());
            let word: String = letters.collect();
            assert_eq!(model.accepts(&word[..]).unwrap(), truth(&word), "{seed}: {word}");
        }
        assert_eq!((pipeline.class().within, pipeline.class().exact), (Family::EvenLinear, true));
    }
}

#[test]
fn rpni_behind_takada_identifies_the_copy_language() {
    let is_copy = |word: &str| word[..word.len() / 2] == word[word.len() / 2..];
    let sample = Sample::labelled(all_words(12).map(|word| (word.clone(), is_copy(&word))));
    let model = parse_pipeline("takada(2) | rpni").unwrap().learn(&sample).unwrap();
    for word in all_words(15) {
        assert_eq!(model.accepts(&word[..]).unwrap(), is_copy(&word), "{word}");
    }
    assert!(model.accepts(&"aababbbabaaab".repeat(2)[..]).unwrap());
}

#[test]
fn results_agree_with_the_sample_in_any_order() {
    let searching = Edsm { search: 1, ..Edsm::new() };
    for seed in 0..24 {
        let (random, letters) = (&mut seeded(seed), [2, 3, 20][seed as usize % 3]);
        let mut words = random_labels(letters, 40, random);
        // Long words that start alike are sorted by more than their first letters.
        let long = |(word, positive): &(Word, bool)| ([&[1; 40][..], word].concat(), !positive);
        words.extend(words[..8].iter().map(long).collect::<Vec<_>>());
        let sample = sample_of(letters, &words);
        words.shuffle(random);
        let shuffled = sample_of(letters, &words);
        for learner in [&Rpni::new() as &dyn Learner, &Edsm::new(), &searching] {
            let learned = automaton(learner, &sample);
            assert_eq!(accuracy(&learned, &words), 1.0);
            assert_eq!(learned, automaton(learner, &shuffled));
        }
        for learner in [&Alergia::new(1.0) as &dyn Learner, &Edsm { tolerance: 0.1, search: 0 }] {
            let learn = |sample| learner.learn(sample, &Budget::default()).unwrap();
            assert_eq!(learn(&sample), learn(&shuffled));
        }
    }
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
    for pipeline in ["edsm(tolerance=0.5)", "edsm(tolerance=-0.1)", "alergia(alpha=0)"] {
        assert!(parse_pipeline(pipeline).is_err(), "{pipeline}");
    }
}

#[test]
fn the_budget_counts_red_states() {
    let target = random_target(12, 2, &mut seeded(1));
    let (sample, states) = (sample_of(2, &characteristic(&target)), target.state_count());
    let within = |states| Rpni::new().learn(&sample, &Budget::default().with_states(states));
    assert!(within(states).is_ok());
    assert!(matches!(within(states - 1), Err(Error::TooLarge { .. })));
    let cancelled = Budget::default();
    cancelled.cancel();
    assert_eq!(Edsm::new().learn(&sample, &cancelled), Err(Error::Cancelled));
}

#[test]
fn large_alphabets_and_long_words_work() {
    let letters = 30_000;
    let pairs = (0..letters).flat_map(|one| [(vec![one, one], true), (vec![one], false)]);
    let pairs: Vec<_> = pairs.collect();
    let long = [(vec![0; 300_000], true), (vec![0; 299_999], false)];
    for (sample, words) in [(sample_of(letters, &pairs), &pairs[..]), (sample_of(3, &long), &long)]
    {
        for learner in [&Rpni::new() as &dyn Learner, &Edsm::new()] {
            let learned = automaton(learner, &sample);
            assert_eq!((learned.state_count(), accuracy(&learned, words)), (2, 1.0));
        }
        assert!(Alergia::default().learn(&sample, &Budget::default()).is_ok());
    }
}

/// For each state: the chance of stopping, and of each letter with the state that it leads to.
const SOURCE: [(f64, [(f64, usize); 2]); 4] = [
    (0.0, [(0.7, 1), (0.3, 2)]),
    (0.2, [(0.2, 1), (0.6, 3)]),
    (0.2, [(0.2, 0), (0.6, 2)]),
    (0.5, [(0.5, 0), (0.0, 3)]),
];

/// A word of that source, and the base-2 logarithm of its probability.
fn draw(random: &mut impl Rng) -> (String, f64) {
    let (mut word, mut chance, mut state) = (String::new(), 1.0, 0);
    loop {
        let ((stop, edges), point) = (SOURCE[state], random.random::<f64>());
        if point < stop {
            return (word, (chance * stop).log2());
        }
        let letter = usize::from(point >= stop + edges[0].0);
        word.push(['a', 'b'][letter]);
        (chance, state) = (chance * edges[letter].0, edges[letter].1);
    }
}

/// States 1 and 2 have the same frequencies, and differ only in what follows.
#[test]
fn alergia_finds_the_states_and_the_probabilities_of_its_source() {
    for seed in 0..4 {
        let random = &mut seeded(seed);
        let sample = Sample::positive((0..10_000).map(|_| draw(random).0));
        let model = Pipeline::of(Alergia::default()).unwrap().learn(&sample).unwrap();
        assert_eq!(model.hypothesis().language().describe(), "stochastic automaton with 4 states");
        let mut scorer = model.scorer(&Budget::default()).unwrap();
        let mut score = |word: &str| scorer.score(word).unwrap().unwrap();
        let excess = (0..2000).map(|_| draw(random)).map(|(word, truth)| truth - score(&word));
        assert!((excess.sum::<f64>() / 2000.0).abs() < 0.01);
        assert!(!model.accepts("abb").unwrap() && score("abb").is_finite());

        let counted = Pipeline::of(Alergia::default()).unwrap().learn(&sample.distinct()).unwrap();
        assert_eq!(counted.hypothesis(), model.hypothesis());
    }
}

#[test]
fn alergia_behind_a_control_stage_learns_a_linear_source() {
    let mut sample = Sample::new(Spelling::default());
    for half in 1..12 {
        let word = "a".repeat(half) + &"b".repeat(half);
        sample.add(Example { count: 1 << (12 - half), ..Example::new(Written::Text(&word), true) });
    }
    let model = parse_pipeline("linear(1, 1) | alergia").unwrap().learn(&sample).unwrap();
    let word = "a".repeat(20) + &"b".repeat(20);
    let score = model.scorer(&Budget::default()).unwrap().score(&word[..]).unwrap().unwrap();
    assert!((score + 20.0).abs() < 0.2, "{score}");
    assert!(model.accepts(&word[..]).unwrap() && !model.accepts("aab").unwrap());
}
