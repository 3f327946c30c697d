//! DOT and AT&T text.

use gi_core::Written;

use super::*;

#[test]
fn an_automaton_reads_back_from_every_format() {
    use Export::{Att, Dot, Grammar, GrammarJson};
    for seed in 0..150 {
        let mut random = random(seed);
        let (alphabet, dfa) = (awkward_alphabet(&mut random), random_dfa(&mut random));
        let model = given(&alphabet, &dfa);
        let texts = [Att, Dot, Grammar, GrammarJson].map(|format| export(&model, format));
        for text in texts.iter().chain([&model.to_json().unwrap()]) {
            let mut checker = read(text).checker(&Budget::default());
            for word in short_words(3) {
                let symbols: Vec<_> = word.iter().map(|&one| alphabet.text(one).into()).collect();
                let verdict = checker.check(Written::Symbols(&symbols)).unwrap();
                let accepts = verdict == gi_core::Verdict::Accept;
                assert_eq!(accepts, dfa.accepts(&word), "{symbols:?} in\n{text}");
            }
        }
    }
}

#[test]
fn dot_may_have_numbers_bare_labels_crlf_and_a_late_start() {
    let text = "\u{feff}// by hand\r\ndigraph {\r\n8 [shape=doublecircle]\r\n8 -> 8 [label=b]\r\n\
                7 -> 8 [label=0]\r\n__start0 -> 7\r\n}\r\n";
    assert_eq!(accepted(&read(text), ",0,0bb,b,00"), ["0", "0bb"]);
}

#[test]
fn dot_as_learnlib_writes_it() {
    let text = r#"digraph g {

	s0 [shape="circle" label="0"];
	s1 [shape="doublecircle" label="1"];
	s0 -> s1 [label="open"];
	s1 -> s0 [label="GET /"];
	s1 -> s1 [label="read"];

__start0 [label="" shape="none" width="0" height="0"];
__start0 -> s0;

}"#;
    assert_eq!(accepted(&read(text), "open,open read,read,openread"), ["open", "open read"]);
}

#[test]
fn dot_defaults_hold_within_their_subgraph() {
    let text = "strict digraph m { rankdir=LR; init [shape=point]; /* accepting: */
        { node [shape=doublecircle]; c } edge [label=x]; a -> b -> c; a:n -> c [label=<y>]
        init -> a [label=\"\"] }";
    assert_eq!(accepted(&read(text), ",x,xx,y,xy"), ["xx", "y"]);
}

#[test]
fn dot_may_be_nondeterministic_and_have_several_starts() {
    let text = "digraph { __start0 -> a; __start1 -> b; c [shape=doublecircle]
        a -> a [label=x]; a -> c [label=x]; b -> c [label=y] }";
    assert_eq!(accepted(&read(text), ",x,xxx,y,xy"), ["x", "xxx", "y"]);
}

#[test]
fn other_machines_are_named() {
    for (body, kind) in [
        ("s -> s [label=\"a/1\"]", "Mealy"),
        ("s -> s [label=\"a / ok\"]", "Mealy"),
        ("s [label=\"s|0\", shape=record]; s -> s [label=a]", "Moore"),
        ("s [label=\"0 / ok\"]; s -> s [label=a]", "Moore"),
        ("s -> s [label=\"a:0.5\"]", "Markov decision"),
        ("s [shape=doublecircle]; s -> s [label=\"( / push(x)\"]", "pushdown"),
    ] {
        let message = refusal("m.dot", &format!("digraph {{ __start0 -> s; {body} }}"));
        assert!(message.contains(kind), "{message}");
    }
}

#[test]
fn faults_in_automata_name_their_line() {
    for (name, text, expected) in [
        ("m.dot", "digraph {\n__start0 -> a\na -> a\n}", "line 3: this edge has no label"),
        ("m.dot", "digraph {\n__start0 -> a\na -> a [label=\"x, y\"]}", "line 3: `x, y` could be"),
        ("m.dot", "digraph {\n__start0 -> a\na -> a [label=ε]}", "line 3: `ε` could be"),
        ("m.dot", "digraph {\na -> [label=x]\n}", "line 2: cannot read"),
        ("m.dot", "digraph {\n__start0 -> a\n", "line 3: the file ends"),
        ("m.dot", "digraph { a -> a [label=x] }", "no start is marked"),
        ("m.dot", "graph { a -- b }", "a `digraph`"),
        ("m.att", "0 1 a a\n1 1 a b\n1", "line 2: this edge reads `a` and writes `b`"),
        ("m.att", "0 1 a a\n1 1 a\n1", "line 2: 3 fields"),
        ("m.att", "0 1 a a\nq 1 a a\n1", "line 2: `q` is not"),
        ("m.att", "0 1 a a\n1 heavy", "line 2: `heavy` is not a weight"),
        ("m.att", "0 1 a a 3\n1", "state 0 then sum to 0.0497871"),
    ] {
        let message = refusal(name, text);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn att_starts_at_its_first_line_and_zero_is_a_symbol() {
    for text in ["5\t2\t0\t0\n2\t2\t1\t1\n2\n", "5 2 0\r\n2 2 1\r\n2 0\r\n"] {
        assert_eq!(accepted(&read(text), ",0,011,1"), ["0", "011"]);
    }
    let empty_edges = read("0 1 <eps>\n1 0 <eps>\n1 2 a\n0 3 b\n3 2 @0@\n2\n");
    assert_eq!(accepted(&empty_edges, ",a,b,ba"), ["a", "b"]);
}

#[test]
fn att_keeps_probabilities() {
    let model = read("S -> a S [0.25] | b c [0.5] | [0.25]");
    let back = read(&export(&model, Export::Att));
    for (word, expected) in [("", 0.25), ("abc", 0.125), ("aa", 0.015625)] {
        assert!((probability(&back, word) - expected).abs() < 1e-12, "{word}");
    }
}

#[test]
fn att_refuses_a_symbol_that_would_be_an_empty_edge() {
    let error = model::export(&read("S -> '<eps>'"), Export::Att, &Budget::default()).unwrap_err();
    assert!(error.to_string().ends_with("`grammar` can"), "{error}");
}

#[test]
fn a_long_chain_needs_no_deep_recursion() {
    const LENGTH: u32 = 20_000;
    let accepting = (0..=LENGTH).map(|state| state == LENGTH).collect();
    let dfa = Dfa::new(accepting, (0..LENGTH).map(|state| (state, state % 2, state + 1))).unwrap();
    let model = given(&Alphabet::from_iter(["a", "b"]), &dfa);
    for format in [Export::Att, Export::Dot] {
        assert_eq!(read(&export(&model, format)).hypothesis(), model.hypothesis());
    }
    assert_eq!(export(&model, Export::Regex), format!("^{}$\n", "ab".repeat(10_000)));
}
