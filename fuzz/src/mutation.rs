//! Every target on seeded mutants of its seeds. `GI_FUZZ_ROUNDS` makes a run longer.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MARKS: &str = "()[]{}\"\\,|\n 017εé";
const WORDS: [&str; 7] = ["->", "<-", "-1", "4294967295", "1e999", "x1", "null"];

fn mutate(seed: &str, random: &mut ChaCha8Rng) -> String {
    let mut text: Vec<char> = seed.chars().collect();
    for _ in 0..random.random_range(1..4) {
        let digits: Vec<_> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        // A changed number keeps the syntax, and so reaches the checks behind it.
        if let Some(&at) = digits.choose(random).filter(|_| random.random()) {
            text[at] = char::from(random.random_range(b'0'..=b'9'));
            continue;
        }
        let start = random.random_range(0..=text.len());
        let end = text.len().min(start + random.random_range(0..4));
        let new = match random.random_range(0..10) {
            0..3 => Vec::new(),
            3..5 => WORDS[random.random_range(0..WORDS.len())].chars().collect(),
            _ => MARKS.chars().choose(random).into_iter().collect(),
        };
        text.splice(start..end, new);
    }
    text.into_iter().collect()
}

#[test]
fn every_target_takes_its_seeds_and_survives_their_mutants() {
    let rounds = std::env::var("GI_FUZZ_ROUNDS").map_or(500, |rounds| rounds.parse().unwrap());
    for crate::Target { name, run, seeds } in crate::targets() {
        for seed in &seeds {
            assert!(run(seed.as_bytes()), "{name} refuses its seed {seed}");
        }
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for seed in seeds.iter().cycle().take(rounds) {
            let text = mutate(seed, &mut random);
            assert!(std::panic::catch_unwind(|| run(text.as_bytes())).is_ok(), "{name} on {text}");
        }
    }
}
