//! What pictures show.

use gi_core::Parser;
use gi_formats::model::Picture;

use super::*;

/// The texts of `svg` as they are shown, with their places.
fn texts(svg: &str) -> Vec<(String, f64, f64)> {
    let text = |line: &str| {
        let (attributes, content) = line.strip_prefix("<text ")?.split_once('>')?;
        let content = content.strip_suffix("</text>").unwrap();
        let shown = content.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        assert_eq!(shown.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"), content);
        let values: Vec<_> = attributes.split('"').collect();
        Some((shown, values[1].parse().unwrap(), values[3].parse().unwrap()))
    };
    svg.lines().filter_map(text).collect()
}

fn shown(svg: &str) -> Vec<String> {
    texts(svg).into_iter().map(|(text, ..)| text).collect()
}

#[test]
fn symbols_are_shown_as_text_and_parallel_edges_are_joined() {
    let model = read(r#"S -> '"' | '<' | & | '\' | '|' | $"\u0001" | ' '"#);
    assert_eq!(shown(&export(&model, Export::Svg)), ["0", "1", r#"\u{1}, ␣, ", &, <, \, |"#]);
    let dot = export(&model, Export::Dot);
    for label in [r#""\"""#, r#""<""#, r#""&""#, r#""\\""#, r#""|""#] {
        assert!(dot.contains(&format!("s0 -> s1 [label={label}];")), "{dot}");
    }
}

#[test]
fn no_two_labels_overlap() {
    let alphabet = Alphabet::from_iter(["open", "a", "a_rather_long_event"]);
    for seed in 0..200 {
        let svg = export(&given(&alphabet, &random_dfa(&mut random(seed))), Export::Svg);
        let texts = texts(&svg);
        for (index, (text, x, y)) in texts.iter().enumerate() {
            for (other, other_x, other_y) in &texts[..index] {
                let reach = 4.2 * (text.len() + other.len()) as f64;
                assert!((x - other_x).abs() >= reach || (y - other_y).abs() >= 14.0, "{svg}");
            }
        }
    }
}

#[test]
fn a_context_free_grammar_is_a_network_that_does_not_pass_for_an_automaton() {
    let model = read("Sum -> Term + Sum [0.25] | Term [0.75]\nTerm -> n [1]");
    let shown = shown(&export(&model, Export::Svg));
    for text in ["Sum", "Term", "Term [0.25]", "Term [0.75]", "+", "n"] {
        assert!(shown.iter().any(|one| one == text), "{text} in {shown:?}");
    }
    assert!(refusal("m.dot", &export(&model, Export::Dot)).contains("a picture"));
}

#[test]
fn a_derivation_has_its_word_in_order_along_the_bottom() {
    for (text, word, row) in [
        ("S -> a S '<' | ε", &[0, 0, 1, 1][..], "aaε<<"),
        ("S(x y) <- A(x, y)\nA(a x, a y) <- A(x, y)\nA(b, b)", &[0, 1, 0, 1], "abab"),
    ] {
        let grammar = model::read_grammar("input", text).unwrap();
        let parsed = Parser::new(&grammar.value).parse(word, &Budget::default());
        let derivation = parsed.unwrap().unwrap();
        let mut texts = texts(&model::draw_derivation(&grammar, &derivation, Picture::Svg));
        let bottom = texts.iter().map(|text| text.2).fold(0.0, f64::max);
        texts.sort_by(|a, b| a.1.total_cmp(&b.1));
        let lowest = texts.iter().filter(|text| text.2 == bottom);
        assert_eq!(lowest.map(|text| &*text.0).collect::<String>(), row);
        let dot = model::draw_derivation(&grammar, &derivation, Picture::Dot);
        assert_eq!(dot.matches(" -> n").count(), derivation.nodes.len() - 1);
    }
}

#[test]
fn arcs_join_the_positions_of_a_group() {
    let symbols = ["a", "&", "c", "d"].map(String::from);
    let groups = [vec![3, 0], vec![1, 2], vec![]];
    let svg = model::draw_arcs(&symbols, &groups, Picture::Svg);
    assert_eq!(shown(&svg), ["a", "1", "&", "2", "c", "2", "d", "1"]);
    assert_eq!(svg.matches("<path").count(), 2);
    let dot = model::draw_arcs(&symbols, &groups, Picture::Dot);
    assert!(dot.contains("w0:n -> w3:n") && dot.contains("w1:n -> w2:n"), "{dot}");
}

#[test]
fn a_network_of_many_small_automata_is_too_large_to_draw_as_a_whole() {
    let rules: String = (0..10_000).map(|n| format!("N{n} -> a N{n} b | c\n")).collect();
    let model = model::read("many.grammar", &rules).unwrap();
    let refusal = model::export(&model, Export::Svg, &Budget::default());
    assert!(refusal.unwrap_err().to_string().contains("too many to draw"));
}
