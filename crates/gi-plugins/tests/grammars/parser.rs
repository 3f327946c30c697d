//! The parser's methods, against the definition and against each other.

use std::collections::HashMap;

use gi_core::{
    Budget, Corpus, Element, Example, Expected, Grammar, Item, Parser, Rule, Span, Symbol,
};
use rand::Rng;

use crate::support::*;

/// The weight of each word of at most `longest` symbols, by rewriting until nothing changes.
/// `join` is the sum or the maximum.
fn weights_by_definition(
    grammar: &Grammar,
    longest: usize,
    join: fn(f64, f64) -> f64,
) -> HashMap<Vec<Symbol>, f64> {
    let mut known = vec![HashMap::<Vec<Symbol>, f64>::new(); grammar.nonterminals().len()];
    loop {
        let mut new = vec![HashMap::new(); known.len()];
        for rule in grammar.rules() {
            let mut starts = vec![(Vec::new(), rule.weight)];
            for element in rule.elements() {
                let parts = match element {
                    Element::Terminal(symbol) => &HashMap::from([(vec![symbol], 1.0)]),
                    Element::Nonterminal(child) => &known[child as usize],
                };
                let longer = starts.iter().flat_map(|(start, weight)| {
                    let fitting = parts.iter().filter(|part| start.len() + part.0.len() <= longest);
                    fitting.map(move |(part, own)| ([&start[..], part].concat(), weight * own))
                });
                starts = longer.collect();
            }
            for (word, weight) in starts {
                let total = new[rule.lhs as usize].entry(word).or_insert(0.0);
                *total = join(*total, weight);
            }
        }
        let is_settled = new.iter().zip(&known).all(|(new, old)| {
            new.iter().all(|(word, &new)| old.get(word).is_some_and(|&old| new - old < 1e-11 * new))
        });
        known = new;
        if is_settled {
            return known.swap_remove(0);
        }
    }
}

/// The same grammar with an unused nonterminal of two components, so that it is parsed by descent.
fn by_descent(grammar: &Grammar) -> Parser {
    let lhs = grammar.nonterminals().end;
    let components = vec![vec![Item::Terminal(0)]; 2];
    let unused = Rule { lhs, children: Vec::new(), components, weight: 1.0 };
    Parser::new(&grammar.with_rules(grammar.rules().iter().cloned().chain([unused])).unwrap())
}

fn expect(parser: &Parser, examples: &[Example<'_>], weights: &[f64]) -> Expected {
    let budget = Budget::default();
    Corpus::new(parser, examples, &budget).unwrap().expect(weights, &budget).unwrap()
}

fn assert_close(found: f64, expected: f64) {
    assert!(found == expected || (found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn every_method_agrees_with_the_definition() {
    let (mut random, budget) = (seeded(1), Budget::default());
    for round in 0..60 {
        let grammar = match round % 6 {
            0 => full_grammar(&mut random, 3, 2),
            _ => random_grammar(&mut random, 3, 2, 0..=3),
        };
        let sums = weights_by_definition(&grammar, 4, |a, b| a + b);
        let maxima = weights_by_definition(&grammar, 4, f64::max);
        for parser in [Parser::new(&grammar), by_descent(&grammar)] {
            for word in all_words("ab", 4) {
                let [sum, best] = [&sums, &maxima].map(|all| all.get(&word).map_or(0.0, |&x| x));
                assert_eq!(parser.accepts(&word, &budget).unwrap(), sum > 0.0);
                assert_close(parser.log2_probability(&word, &budget).unwrap(), sum.log2());
                let derivation = parser.parse(&word, &budget).unwrap();
                assert_eq!(derivation.as_ref().map(|one| &one.word), (sum > 0.0).then_some(&word));
                derivation.inspect(|one| assert_close(one.log2_weight(&grammar), best.log2()));
                let both = parser.two_parses(&word, &budget).unwrap();
                assert_eq!(
                    both.len(),
                    usize::from(sum > 0.0) + usize::from(sum > best * 1.000_000_1)
                );
                assert!(
                    both.iter().all(|one| one.word == word) && both.first() != both.get(1)
                        || sum == 0.0
                );
            }
        }
    }
}

#[test]
fn earley_agrees_with_descent_beyond_one_block_of_origins() {
    let (mut random, budget) = (seeded(2), Budget::default());
    let grammar = grammar("S SS 0.2, S aSb 0.3, S cAd 0.3, S ab 0.2, A SA 0.5, A _ 0.5");
    let (earley, descent) = (Parser::new(&grammar), by_descent(&grammar));
    for _ in 0..4 {
        let sampler = gi_core::Sampler::new(grammar.clone());
        let draws = std::iter::repeat_with(|| sampler.draw(&mut random, 90)).flatten();
        let mut word = draws.map(|one| one.word).find(|word| word.len() > 70).unwrap();
        for _ in 0..2 {
            let expected = descent.log2_probability(&word, &budget).unwrap();
            assert_close(earley.log2_probability(&word, &budget).unwrap(), expected);
            assert_eq!(earley.accepts(&word, &budget).unwrap(), expected.is_finite());
            word.swap(random.random_range(0..70), 66);
        }
    }
}

#[test]
fn expected_counts_are_the_slopes_of_the_log_weight() {
    let mut random = seeded(3);
    for _ in 0..40 {
        let grammar = random_grammar(&mut random, 3, 2, 0..=3);
        let (word, _) = draw(&grammar, 1, 12, &mut random)[0].bracketed();
        let (parser, examples) = (Parser::new(&grammar), [Example::new(&word[..], true)]);
        let Expected { log2, counts, .. } = expect(&parser, &examples, parser.weights());
        for (rule, count) in counts.into_iter().enumerate() {
            let mut nudged = parser.weights().to_vec();
            nudged[rule] *= 1e-6_f64.exp2();
            let slope = (expect(&parser, &examples, &nudged).log2 - log2) / 1e-6;
            assert!((slope - count).abs() < 1e-3, "{slope} is not {count}");
        }
    }
}

#[test]
fn dense_tables_agree_with_the_forest_under_brackets_too() {
    let mut random = seeded(4);
    let brackets = [(0, 7), (1, 5), (3, 5)].map(|(start, end)| Span { start, end });
    for nonterminals in [1, 3, 9, 17] {
        let grammar = full_grammar(&mut random, nonterminals, 3);
        let words = ["abcabba", "c", "cabbaca", "ad"].map(word);
        let mut examples = words.each_ref().map(|word| Example::new(&word[..], true));
        (examples[0].count, examples[2].brackets) = (3, &brackets);
        let [found, expected] = [Parser::new(&grammar), by_descent(&grammar)]
            .map(|parser| expect(&parser, &examples, parser.weights()));
        assert_close(found.log2, expected.log2);
        assert_eq!([found.missed, expected.missed], [1, 1]);
        found.counts.into_iter().zip(expected.counts).for_each(|(a, b)| assert_close(a, b));
    }
}

#[test]
fn brackets_leave_the_derivations_that_do_not_cross_them() {
    let (grammar, word) = (grammar("S SS, S a"), word("aaaaaa"));
    for parser in [Parser::new(&grammar), by_descent(&grammar)] {
        // Products of Catalan numbers.
        for (spans, count) in [(&[][..], 42.0), (&[(1, 5)], 10.0), (&[(0, 3), (3, 6), (4, 6)], 2.0)]
        {
            let brackets: Vec<_> = spans.iter().map(|&(start, end)| Span { start, end }).collect();
            let example = Example { brackets: &brackets, ..Example::new(&word[..], true) };
            assert_close(expect(&parser, &[example], parser.weights()).log2.exp2(), count);
        }
    }
}

#[test]
fn long_and_deep_words_are_parsed_and_do_not_underflow() {
    let (budget, n) = (Budget::default(), 10_000);
    let nested = word(&("a".repeat(n) + &"b".repeat(n)));
    for (rules, word, steps) in [
        ("S aSbS 0.5, S _ 0.5", &nested, 2 * n + 1),
        ("S aSbS 0.5, S _ 0.5", &word(&"ab".repeat(n)), 2 * n + 1),
        ("S AB 0.5, S AC 0.5, C SB, A a, B b", &nested, n),
        ("S Sa 0.5, S _ 0.5", &vec![0; n], n + 1),
        ("S aS 0.5, S _ 0.5", &vec![0; n], n + 1),
        ("S aSa 0.5, S _ 0.5", &vec![0; 2 * n], n + 1),
    ] {
        let parser = Parser::new(&grammar(rules));
        assert!(parser.accepts(word, &budget).unwrap());
        assert!(!parser.accepts(&[word, &[1][..]].concat(), &budget).unwrap());
        assert_eq!(&parser.parse(word, &budget).unwrap().unwrap().word, word);
        assert_close(parser.log2_probability(word, &budget).unwrap(), -(steps as f64));
    }
}

#[test]
fn a_word_with_very_many_derivations_does_not_underflow() {
    let (n, budget) = (200, Budget::default());
    let parser = Parser::new(&grammar("S SS 0.25, S a 0.0009765625, S b 0.7490234375"));
    let catalan: f64 = (2..n).map(|k| ((n - 1 + k) as f64 / k as f64).log2()).sum();
    let one = -2.0 * (n - 1) as f64 - 10.0 * n as f64;
    assert_close(parser.log2_probability(&vec![0; n], &budget).unwrap(), catalan + one);
    let best = parser.parse(&vec![0; n], &budget).unwrap().unwrap();
    assert_close(best.log2_weight(parser.grammar()), one);
}
