//! Patterns as text and as regexes.

use super::*;

#[test]
fn text_reads_back() {
    let odd = "pattern \"x\" x '\"' \" \" \"(\" x\nalphabet \"x\" '\"' \" \" \"(\"";
    let equal = "# Columns\nalphabet a b\npattern y x y\nlengths equal";
    for text in
        [RECTANGLES, odd, equal, "pattern ε\nalphabet ε", "pattern go x go\nalphabet go stop"]
    {
        let model = read(text);
        assert_eq!(read(&export(&model, Export::Pattern)).to_json(), model.to_json(), "{text}");
    }
    assert_eq!(export(&binary("0x01x"), Export::Pattern), "pattern  0 x1 0 1 x1\nalphabet 0 1\n");
    assert!(accepts(&read("pattern -> a pattern | b"), "aab"));
}

#[test]
fn bad_text_is_refused_at_its_line() {
    for (text, message) in [
        ("pattern 0 x", "needs two lines"),
        ("pattern 0x01x\nalphabet 0 1", "line 1: `0x01x` is not in the alphabet"),
        ("pattern ~x x\nalphabet 0 1", "line 1: `x` must come before"),
        ("pattern x ~x\nalphabet 0 1", "line 1: a bar needs"),
        ("pattern x ~x\nalphabet 0 1\npairs 0", "line 3: pairs are written"),
        ("pattern x\nalphabet 0 1\nS -> 0", "line 3: after `pattern`"),
        ("pattern x\nalphabet 0 1\nset y\nS -> 0", "line 3: `set` takes"),
        ("pattern x\nalphabet 0 1\nset x\nS -> 0 S 1 | 0", "line 3: the grammar of a set"),
        ("pattern x\nalphabet 0 1\nset x\nS -> 0\n\nS 1", "line 6: a rule looks like"),
    ] {
        let refusal = model::read("test", text).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn repeated_variables_become_back_references() {
    assert_eq!(export(&binary("0x01x"), Export::Regex), "^0([01]+)01\\1$\n");
    assert_eq!(export(&binary("10xy1x0y"), Export::Regex), "^10([01]+)([01]+)1\\1[0]\\2$\n");
    let sets = read("pattern x y y\nalphabet a b\nset x\nS -> a b S | a b");
    let regex = export(&sets, Export::Regex);
    assert!(regex.ends_with("([ab]+)\\2$\n") && regex.matches('(').count() == 2, "{regex}");
    for format in [Export::Regex, Export::Grammar] {
        let refusal = model::export(&read(RECTANGLES), format, &Budget::default()).unwrap_err();
        assert!(refusal.to_string().ends_with("`pattern` can"), "{refusal}");
    }
}
