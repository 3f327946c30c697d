use gi_core::Written;

use super::*;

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
