//! Grammars to learn, and samples of them.

use gi_core::{
    Budget, Element, Example, Grammar, Hypothesis, Learner, Rule, Sample, Spelling, Symbol,
};
use gi_learners::trees::Skeleton;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The symbols of all grammars here, in the order of their numbers.
pub const LETTERS: &str = "abcd+*()";

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn word(text: &str) -> Vec<Symbol> {
    text.chars().map(|letter| LETTERS.find(letter).unwrap() as Symbol).collect()
}

/// Rules such as `S aSb 0.4`, apart by commas. `_` is the empty word.
pub fn grammar(text: &str) -> Grammar {
    let number = |name: char| "SABCDEF".find(name).map(|at| at as u32);
    let rule = |text: &str| {
        let fields: Vec<_> = text.split_whitespace().collect();
        let element = |sign: char| match number(sign) {
            Some(nonterminal) => Element::Nonterminal(nonterminal),
            None => Element::Terminal(word(&sign.to_string())[0]),
        };
        let rhs = fields[1].chars().filter(|&sign| sign != '_').map(element);
        let weight = fields.get(2).map_or(1.0, |weight| weight.parse().unwrap());
        Rule::context_free(fields[0].chars().find_map(number).unwrap(), rhs).weighing(weight)
    };
    let rules = text.split(',').map(rule);
    if text.contains('.') { Grammar::weighted(rules) } else { Grammar::new(rules) }.unwrap()
}

/// A trimmed grammar with probabilities and a nonempty language, over the first `letters`.
pub fn random_grammar(
    random: &mut ChaCha8Rng,
    nonterminals: u32,
    letters: u32,
    lengths: std::ops::RangeInclusive<usize>,
) -> Grammar {
    loop {
        let mut rules: Vec<Rule> = Vec::new();
        for lhs in 0..nonterminals {
            for _ in 0..random.random_range(2..=3) {
                let rhs: Vec<_> = (0..random.random_range(lengths.clone()))
                    .map(|_| match random.random_bool(0.4) {
                        true => Element::Nonterminal(random.random_range(0..nonterminals)),
                        false => Element::Terminal(random.random_range(0..letters)),
                    })
                    .collect();
                if !rules.iter().any(|rule| rule.lhs == lhs && rule.elements().eq(rhs.clone())) {
                    let weight = random.random_range(0.15..0.33);
                    rules.push(Rule::context_free(lhs, rhs).weighing(weight));
                }
            }
        }
        let grammar = Grammar::weighted(rules).unwrap().trimmed().unwrap();
        if grammar.nonterminals().end == nonterminals && !grammar.rules().is_empty() {
            return grammar.normalized(&Budget::default()).unwrap();
        }
    }
}

/// The skeletons of `count` derivations of at most `steps` rules.
pub fn draw(
    grammar: &Grammar,
    count: usize,
    steps: usize,
    random: &mut ChaCha8Rng,
) -> Vec<Skeleton> {
    let sampler = gi_core::Sampler::new(grammar.clone());
    let derivations = std::iter::repeat_with(|| sampler.draw(random, steps)).flatten();
    derivations.take(count).map(|one| Skeleton::of_derivation(grammar, &one)).collect()
}

pub fn empty_sample() -> Sample {
    Sample::over(Spelling::default(), LETTERS.chars().map(String::from).collect())
}

pub fn positive(words: &[Vec<Symbol>]) -> Sample {
    let mut sample = empty_sample();
    words.iter().for_each(|word| sample.push(Example::new(&word[..], true)));
    sample
}

pub fn unweighted(grammar: &Grammar) -> Grammar {
    grammar.clone().unweighted()
}

pub fn bracketed(skeletons: &[Skeleton]) -> Sample {
    let mut sample = empty_sample();
    for (word, brackets) in skeletons.iter().map(Skeleton::bracketed) {
        sample.push(Example { brackets: &brackets, ..Example::new(&word[..], true) });
    }
    sample
}

pub fn learn(learner: &dyn Learner, sample: &Sample) -> Grammar {
    learner.profile().unwrap();
    match learner.learn(sample, &Budget::default()).unwrap() {
        Hypothesis::Grammar(grammar) => grammar,
        other => panic!("{other:?} is no grammar"),
    }
}

/// Every word of at most `longest` of the `letters`.
pub fn all_words(letters: &str, longest: usize) -> Vec<Vec<Symbol>> {
    let mut words = vec![Vec::new()];
    for at in 0.. {
        if words[at].len() == longest {
            break;
        }
        for letter in word(letters) {
            words.push([&words[at][..], &[letter]].concat());
        }
    }
    words
}

/// Every rule in Chomsky normal form, with random weights.
pub fn full_grammar(random: &mut ChaCha8Rng, nonterminals: u32, letters: u32) -> Grammar {
    let all = || (0..nonterminals).map(Element::Nonterminal);
    let pairs = all().flat_map(|left| all().map(move |right| vec![left, right]));
    let sides: Vec<_> = pairs.chain((0..letters).map(|one| vec![Element::Terminal(one)])).collect();
    let rules = (0..nonterminals).flat_map(|lhs| sides.iter().map(move |rhs| (lhs, rhs.clone())));
    let weigh = |(lhs, rhs)| {
        Rule::context_free(lhs, rhs).weighing(random.random::<f64>() / sides.len() as f64)
    };
    Grammar::weighted(rules.map(weigh)).unwrap()
}
