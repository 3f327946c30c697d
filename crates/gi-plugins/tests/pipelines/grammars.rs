//! Output grammars, and what can be asked of a model.

use gi_core::{Census, Parser};
use gi_plugins::prelude::*;
use rand::SeedableRng;

use crate::{all_words, assert_language, grammar_text, is_copy, learn, read};

fn compare(first: &Model, second: &Model) -> Comparison {
    first.compare(second, 12, &Budget::default()).unwrap()
}

fn differ(word: &str, in_first: bool) -> Comparison {
    Comparison::Differ { word: word.chars().map(String::from).collect(), in_first }
}

#[test]
fn the_grammars_of_the_classic_languages_are_the_textbook_ones() {
    assert_eq!(
        grammar_text(&learn("Ψ∘Control∘2-TLSS", &["ab", "aabb", "aaabbb"])),
        "S -> a S b | a b\n"
    );
    let text = grammar_text(&learn("parallel(LLL) | ktlss(2)", &["abc", "aabbcc"]));
    let rules: Vec<_> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rules,
        ["S(x1 x2 x3) <- A(x1, x2, x3)", "A(a x1, b x2, c x3) <- A(x1, x2, x3)", "A(a, b, c)"]
    );
}

#[test]
fn psi_and_control_give_the_very_grammar_of_linear() {
    let words = ["abba", "aba", "bab", "aabaa", "abbba", "b"];
    assert_eq!(
        grammar_text(&learn("psi | control(2) | ktlss(2)", &words)),
        grammar_text(&learn("linear(1,1) | ktlss(2)", &words))
    );
}

#[test]
fn the_second_level_of_takada_learns_the_copy_language() {
    let copies: Vec<_> = all_words("ab", 6).iter().map(|half| half.repeat(2)).collect();
    let model =
        learn("takada(2) | ktlss(2)", &copies.iter().map(String::as_str).collect::<Vec<_>>());
    assert_language(&model, "ab", 11, is_copy);
    assert_language(&read(&grammar_text(&model)), "ab", 9, is_copy);
    assert!(model.accepts(&"abbabaaab".repeat(22)).unwrap());
}

#[test]
fn split_learns_binary_addition() {
    let bits =
        |number: u32, width: usize| format!("{number:0width$b}").chars().rev().collect::<String>();
    let mut sums = Vec::new();
    for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
        sums.push(format!("{}+{}={}", bits(x, 1), bits(y, 1), bits(x + y, 1)));
    }
    let model = parse_pipeline("split('+', '=') | ktlss(2)")
        .unwrap()
        .learn(&Sample::positive(&sums))
        .unwrap();
    for (z, right) in [(987_654 + 123_457, true), (987_654 + 123_458, false)] {
        assert_eq!(
            model
                .accepts(&format!("{}+{}={}", bits(987_654, 1), bits(123_457, 1), bits(z, 1)))
                .unwrap(),
            right
        );
    }
    assert!(!model.accepts("1+1=01+1").unwrap());
}

#[test]
fn the_class_other_has_no_grammar_and_says_so() {
    let model = learn("inverse(psi) | linear(2,1) | ktlss(2)", &["abc", "aabbcc"]);
    assert!(model.grammar(&Budget::default()).unwrap_err().to_string().contains("`other`"));
    assert!(model.accepts("aabbcc").unwrap());
}

#[test]
fn left_recursion_and_ambiguity_list_each_word_once() {
    let budget = Budget::default();
    let first = |grammar: &str, longest| {
        let model = read(grammar);
        let mut words = model.words(&budget).unwrap();
        (0..=longest)
            .flat_map(|length| words.of_length(length, 99).unwrap())
            .map(|word| model.write(&word))
            .collect::<Vec<_>>()
    };
    assert_eq!(first("L -> L x | y", 3), ["y", "yx", "yxx"]);
    assert_eq!(first("S -> S S | '(' S ')' | ε", 4), ["ε", "()", "(())", "()()"]);
    assert_eq!(
        read("S -> S S | a").words(&budget).unwrap().counts(40..=40).unwrap(),
        [1_u32.into()]
    );
}

#[test]
fn words_are_drawn_evenly_at_a_length() {
    let (model, budget) = (read("S -> a S | b B | ε\nB -> b B | ε"), Budget::default());
    let (mut words, mut random) =
        (model.words(&budget).unwrap(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let mut by_bs = [0; 5];
    for _ in 0..5000 {
        by_bs[words.draw(4, &mut random).unwrap().unwrap().iter().sum::<u32>() as usize] += 1;
    }
    assert!(by_bs.iter().all(|count| (880..1120).contains(count)), "{by_bs:?}");
}

#[test]
fn the_normal_form_keeps_the_empty_word_and_probabilities() {
    let budget = Budget::default();
    let normal = |text: &str| {
        let grammar = read(text).grammar(&budget).unwrap().value;
        (Parser::new(&grammar), Parser::new(&grammar.chomsky_normal_form(&budget).unwrap()))
    };
    assert!(normal("S -> x S | ε").1.accepts(&[], &budget).unwrap());
    let xyz =
        normal("S -> x y z [0.25] | w [0.75]").1.log2_probability(&[1, 2, 3], &budget).unwrap();
    assert!((xyz + 2.0).abs() < 1e-9);
    let (given, normal) =
        normal("S -> S A [0.2] | A [0.3] | a S b [0.3] | ε [0.2]\nA -> S [0.4] | b [0.6]");
    for word in all_words("\0\u{1}", 5) {
        let word: Vec<Symbol> = word.chars().map(Symbol::from).collect();
        let [a, b] =
            [&given, &normal].map(|parser| parser.log2_probability(&word, &budget).unwrap().exp2());
        assert!((a - b).abs() < 1e-9, "{word:?}: {a} {b}");
    }
    assert_eq!(Census::new(normal.grammar().clone(), &budget).unwrap().longest(), None);
}

#[test]
fn equivalence_is_exact_where_it_can_be_and_says_where_it_is_not() {
    let pairs = ["ab", "aabb"];
    let linear = learn("linear(1,1) | ktlss(2)", &pairs);
    assert_eq!(compare(&linear, &learn("psi | control(2) | ktlss(2)", &pairs)), Comparison::Equal);
    assert_eq!(compare(&linear, &learn("sigma | ktlss(2)", &pairs)), Comparison::Equal);
    assert_eq!(compare(&linear, &learn("sigma | ktlss(4)", &pairs)), differ("aaabbb", true));
    assert_eq!(
        compare(&linear, &learn("parallel(LL) | ktlss(2)", &pairs)),
        Comparison::EqualBelow(13)
    );
    assert_eq!(compare(&linear, &learn("ktlss(2)", &pairs)), differ("aab", false));
    assert_eq!(
        compare(&read("S -> a"), &read(&format!("S -> {}", "a ".repeat(12)))),
        differ("a", true)
    );
    assert_eq!(
        compare(&learn("control(2) | ktlss(2)", &["ab", "abab"]), &read("S -> S a b | a b")),
        Comparison::Equal
    );
}

#[test]
fn an_explanation_names_the_users_own_positions() {
    let model = learn("parallel(LLL) | ktlss(2)", &["abc", "aabbcc"]);
    let explain = |word: &str| model.explain(&mut model.checker(&Budget::default()), word).unwrap();
    assert_eq!(explain("aaabbbccc"), None);
    let why = explain("aaabcbccc").unwrap();
    assert_eq!((why.stage.as_str(), why.positions), ("ktlss(2)", vec![2, 5, 8]));
    assert_eq!(explain("abx").unwrap().positions, [3]);
}

#[test]
fn a_session_says_when_its_mind_changes() {
    let sample = Sample::positive(["ab", "ab", "aabb", "aaabbb"]);
    let pipeline = Psi::default().then(Control::new(2)).learner(Ktlss::new(2)).unwrap();
    assert_eq!(pipeline.mind_changes(&sample, &Budget::default()).unwrap(), [0, 2]);
}

#[test]
fn a_difference_is_found_among_more_words_than_are_listed() {
    let learn = |expression, symbols: std::ops::Range<u32>| {
        let mut sample = Sample::new(Spelling { unit: Unit::Tokens, lowercase: false });
        symbols.for_each(|one| sample.add(Example::new(one.to_string().as_str().into(), true)));
        parse_pipeline(expression).unwrap().learn(&sample).unwrap()
    };
    let (first, second) = (learn("sigma | ktlss(2)", 0..21_000), learn("ktlss(2)", 5_000..26_000));
    let comparison = first.compare(&second, 4, &Budget::default()).unwrap();
    let Comparison::Differ { word, in_first: true } = comparison else { panic!("{comparison:?}") };
    assert!(word.concat().parse::<u32>().unwrap() < 5_000);
}
