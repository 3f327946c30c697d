use std::collections::BTreeSet;

use gi_core::Error;
use rand::seq::IndexedRandom;

use super::*;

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
        let swap = |state| match state {
            0 => start,
            _ if state == start => 0,
            _ => state,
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
        let sample = Sample::labelled(
            all_words("ab", 11).into_iter().map(|word| (word.clone(), truth(&word))),
        );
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
    let sample = Sample::labelled(
        all_words("ab", 12).into_iter().map(|word| (word.clone(), is_copy(&word))),
    );
    let model = parse_pipeline("takada(2) | rpni").unwrap().learn(&sample).unwrap();
    for word in all_words("ab", 15) {
        assert_eq!(model.accepts(&word[..]).unwrap(), is_copy(&word), "{word}");
    }
    assert!(model.accepts(&"aababbbabaaab".repeat(2)[..]).unwrap());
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
