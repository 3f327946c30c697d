//! Grammars as text and as JSON.

use gi_core::{Grammar, Item, Rule};
use rand::seq::SliceRandom;

use super::*;

fn grammar(text: &str) -> Spelled<Grammar> {
    model::read_grammar("input", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Three nonterminals with two rules each, of up to `fan_out` components.
fn random_grammar(random: &mut ChaCha8Rng, fan_out: u32, weighted: bool) -> Grammar {
    let fan_outs = [1, fan_out, random.random_range(1..=fan_out)];
    let share: f64 = random.random::<f64>().powi(20);
    let rule = |index: u32| {
        let children: Vec<u32> =
            (0..random.random_range(0..3)).map(|_| random.random_range(0..3)).collect();
        let parts = children.iter().zip(0..).flat_map(|(&child, at)| {
            (0..fan_outs[child as usize]).map(move |part| Item::Part(at, part))
        });
        let terminals = (0..3).filter(|_| random.random()).map(Item::Terminal);
        let mut items: Vec<_> = parts.chain(terminals).collect();
        if fan_out > 1 {
            items.shuffle(random);
        }
        let mut components = vec![Vec::new(); fan_outs[index as usize / 2] as usize];
        for item in items {
            let at = random.random_range(0..components.len());
            components[at].push(item);
        }
        let weight = if index.is_multiple_of(2) { share } else { 1.0 - share };
        Rule { lhs: index / 2, children, components, weight }
    };
    let rules: Vec<_> = (0..6).map(rule).collect();
    if weighted { Grammar::weighted(rules) } else { Grammar::new(rules) }.unwrap()
}

#[test]
fn a_grammar_reads_back_rule_for_rule() {
    for seed in 0..600 {
        let mut random = random(seed);
        let alphabet = awkward_alphabet(&mut random);
        let original = random_grammar(&mut random, 1 + seed as u32 % 3, seed % 2 == 0);
        let value = Hypothesis::Grammar(original.clone());
        let model = Model::given(Spelled { alphabet: alphabet.clone(), value }).unwrap();
        let nltk = original.fan_out() == 1 && alphabet.get("\"'").is_none();
        let formats = [Export::Grammar, Export::GrammarJson];
        for format in formats.into_iter().chain(nltk.then_some(Export::Nltk)) {
            let text = export(&model, format);
            let back = grammar(&text);
            let renamed = back.value.rename(&back.alphabet.translate_into(&mut alphabet.clone()));
            assert_eq!(renamed.rules(), original.rules(), "{text}");
            assert_eq!(renamed.is_weighted(), original.is_weighted());
        }
    }
}

#[test]
fn text_is_written_as_the_manual_shows_it() {
    for text in [
        "S(x1 x2 x3)         <- A(x1, x2, x3)\nA(a x1, b x2, c x3) <- A(x1, x2, x3)\nA(a, b, c)\n",
        "S -> a S b | ε\n",
        "S -> S\n",
        "Start -> np \"np\" [0.25] | ε [0.75]\nnp    -> \"The\" cat [1]\n",
        "S -> \"S\" \"Q\" \"x1\" \"->\" \"|\" '\"' \"#\" \" \" \"ε\" $\"'\\\"\"\n",
    ] {
        assert_eq!(model::write_grammar(&grammar(text)), text);
    }
    let copy = grammar("S(u v) <- A(u, v)\nA(a u, a v) <- A(u, v) \nA(,)");
    let rules: Vec<_> =
        copy.value.rules().iter().map(|one| model::Notation::new(&copy).rule(one)).collect();
    assert_eq!(rules, ["S(x1 x2) <- A(x1, x2)", "A(a x1, a x2) <- A(x1, x2)", "A(ε, ε)"]);
}

#[test]
fn the_empty_language_is_a_rule_that_never_ends() {
    let nothing = given(&Alphabet::default(), &Dfa::empty());
    assert_eq!(export(&nothing, Export::Grammar), "S -> S\n");
    assert_eq!(export(&nothing, Export::Lark), "start: start\n");
    let undefined =
        r#"{"start": "S", "rules": [{"lhs": "S", "rhs": ["a b"], "yield": [[[0, 0]]]}]}"#;
    assert_eq!(export(&read(undefined), Export::Grammar), "S     -> N_a_b\nN_a_b -> N_a_b\n");
}

#[test]
fn nltk_syntax_is_read() {
    let text = "# A comment\r\n% start s\r\nNP/x -> 'the' N^1 | \"it's\" \\\r\n | '\\'\r\n\
                s -> NP/x VP-2\r\nN^1 -> 'dog' |\r\nVP-2->'ran'\r\n  | 'sat'";
    let words = "the dog ran,the sat,it's ran,\\ sat,the dog,dog ran";
    assert_eq!(accepted(&read(text), words), ["the dog ran", "the sat", "it's ran", "\\ sat"]);
    let weighted = read("S -> 'x' 'y' 'z' [.25] | 'w' [0.75]");
    assert!((probability(&weighted, "xyz") - 0.25).abs() < 1e-12);
}

#[test]
fn the_json_of_the_manual_is_the_copy_language() {
    let copy = read(
        r#"{"start": "S", "rules": [
          {"lhs": "S", "rhs": ["A"], "yield": [[[0, 0], [0, 1]]]},
          {"lhs": "A", "rhs": ["A"], "yield": [["a", [0, 0]], ["a", [0, 1]]]},
          {"lhs": "A", "rhs": [], "yield": [[], []]}]}"#,
    );
    assert_eq!(accepted(&copy, ",a,aa,aaa,aaaa"), ["", "aa", "aaaa"]);
}

#[test]
fn a_grammar_keeps_its_empty_word_its_probabilities_and_its_order() {
    let budget = Budget::default();
    let normal = |text| {
        let Spelled { alphabet, value } = grammar(text);
        let value = value.chomsky_normal_form(&budget).unwrap();
        read(&model::Notation::new(&Spelled { alphabet, value }).grammar())
    };
    assert_eq!(accepted(&normal("S -> x S | ε"), ",x,xx"), ["", "x", "xx"]);
    assert!((probability(&normal("S -> x y z [0.25] | w [0.75]"), "xyz") - 0.25).abs() < 1e-12);
    let left = read("L -> L x | y");
    let mut words = left.words(&budget).unwrap();
    let first: Vec<_> = (0..4).flat_map(|length| words.of_length(length, 9).unwrap()).collect();
    assert_eq!(first.iter().map(|word| left.write(word)).collect::<Vec<_>>(), ["y", "yx", "yxx"]);
}

#[test]
fn faults_in_grammars_name_their_place() {
    for (text, expected) in [
        ("S -> a\n\nS -> NP", "line 3: `NP` has no rule"),
        ("S -> aSb | ε", "line 1: `aSb` has no rule"),
        ("S -> 'a", "line 1: a quote is not closed"),
        ("S -> a | #", "line 1: a comment takes a line of its own"),
        ("S -> a\nS = b", "line 2: a rule looks like"),
        ("S -> a -> b", "line 1: a terminal that is an arrow"),
        ("S -> a [0.5] | b", "line 1: either every rule"),
        ("S -> a [0.5] | b [0.2]", "`S` sum to 0.7"),
        ("S -> a [2]", "line 1: 2 is not a probability"),
        ("%start T\nS -> a", "line 1: the start `T` has no rule"),
        ("S(a, b)", "line 1: the start `S` has 2 components"),
        ("S(x1 x1) <- S(x1)", "line 1: `x1` is used twice"),
        ("S(x1 x2) <- S(x1)", "line 1: the variable `x2` is not on the right"),
        ("S(x1) <- A(x1, x2)\nA(a, b)", "line 1: the variable `x2` is not used"),
        ("S(x1 x2) <- A(x1, x2)\nA(a)", "line 2: `A` has 1 component here, and 2 before"),
        (
            r#"{"start":"S","rules":[{"lhs":"S","rhs":[],"yield":[[[0,0]]]}]}"#,
            "rule 1: there is no",
        ),
    ] {
        let message = refusal("g.txt", text);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn lark_keeps_tokens_apart() {
    assert_eq!(
        export(&read("S -> 1 Start | 12\nStart -> S"), Export::Lark),
        "start: T_1 start_1\n     | T_12\nstart_1: start\n\n\
         // A blank or the end follows each symbol.\n\
         T_1: \"1\" /(?!\\S)/\nT_12: \"12\" /(?!\\S)/\n%ignore /[ \\t]/\n"
    );
}
