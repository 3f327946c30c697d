//! What holds of every learner on the red-blue engine.

use rand::seq::SliceRandom;

use super::*;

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
