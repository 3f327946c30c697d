//! Formats and symbols are told from the file, and doubt or damage gets a message.

use gi_core::Unit;
use gi_formats::sample::{Format, Options};

use crate::{assert_has, open, outcome, rows, show};

#[test]
fn each_format_is_told_without_a_name() {
    for (file, format, expected) in [
        ("ab\nε\nb\n", Format::Lines, "+a·b +ε +b"),
        ("ab\tTRUE\n\tfalse\n", Format::Table, "+a·b -ε"),
        ("3 2\n1 0\n-1 1 0\n0 2 0 1\n\n", Format::Abbadingo, "+ε ?0 -0·1"),
        ("3 12\n2 11 0\n0\n1 1\n", Format::Pautomac, "+11·0 +ε +1"),
        ("+ 10 1\n-\n? 10\n", Format::Stamina, "+10·1 -ε ?10"),
        ("+ ab\n- ba\n", Format::Stamina, "+a·b -b·a"),
        (">x y\nAC\nG\n\n>z\nU\n", Format::Fasta, "+A·C·G +U"),
        ("[\"a b\", 7]\n[]\n", Format::Jsonl, "+a b·7 +ε"),
        ("{\"Word\": \"ab\", \"label\": false, \"count\": 3}\n", Format::Jsonl, "-a·b×3"),
    ] {
        let mut reader = open("data", file, &Options::default()).unwrap();
        assert_eq!((reader.format(), &*show(&mut reader).unwrap()), (format, expected));
    }
}

#[test]
fn words_that_resemble_a_format_stay_words() {
    for file in [
        "5 22\n5 22 5\n5 5 22 11\n",
        "1 0\n1 1 0\n0 1 1\n",
        "[]\n[[]]\n[][]\n",
        "(a)\n((a))\n",
        "f(a,b)\nf(b,a)\n",
        "> a <\n> b <\n# a\n",
        "a\n+ a a\n+ + a a a\n",
        "word\nform\n",
        "id\nid,id\nid,id,id\n",
        "+\n-\n+\n",
    ] {
        let mut reader = open("data", file, &Options::default()).unwrap();
        assert_eq!(reader.format(), Format::Lines, "{file}");
        assert_eq!(show(&mut reader).unwrap().split(' ').count(), file.lines().count());
    }
}

#[test]
fn odd_tokens_stay_whole() {
    assert_eq!(rows("data", "# get-x a:b\n> ʃ (0 <\n"), "+#·get-x·a:b +>·ʃ·(0·<");
}

#[test]
fn a_file_that_could_be_two_things_is_refused() {
    assert_has(&rows("data", "+ a + a a\n- a a\n"), &["--format stamina", "--format lines"]);
    assert_has(&rows("data", "abb 1\nba 0\n"), &["--format table", "--format lines"]);
    assert_has(&rows("data", "2 2\n1 0\n1 0\n"), &["abbadingo or pautomac"]);
    assert_has(&rows("data.json", "[\"ab\", \"abb\"]\n"), &["one word a line"]);
    let table = Options { format: Some(Format::Table), ..Options::default() };
    assert_eq!(outcome("data", "abb 1\nba 0\n", &table), "+a·b·b -b·a");
}

#[test]
fn damage_is_named_with_its_line() {
    for (file, place, cause) in [
        ("2 2\n1 2 0 1\n0 3 1 1\n", "line 3", "says 3, but the row has 2 symbols"),
        ("1 2\n1 3 0 1\n", "line 2", "says 3"),
        ("2 2\n1 1 0\n0 6 0 1 0 1 0  \n", "line 3", "has 5 symbols"),
        ("2 2\n1 1 0\n0 6 0 1 0 1   0\n", "line 3", "has 5 symbols"),
        ("3 2\n1 2 0 1\n0 1 1\n", "line 3", "ends after 2 rows, but its header says 3"),
        ("1 2\n1 2 0 1\n0 1 1\n", "line 3", "more rows"),
        ("2 2\n1 2 0 1\n7 1 1\n", "line 3", "unknown label `7`"),
        ("1 2 0 1\n0 2 1 1\n1 3 1 1 0\n0 2 0 0\n", "line 1", "number of rows"),
        ("3 5\n2 4 4\n3 1 2\n1 4\n", "line 3", "says 3"),
        ("+ 0 1\n- 1\n* 0\n", "line 3", "unknown label `*`"),
        (">a\nAC\n>b\nGU\n>c\n", "line 5", "no sequence"),
        ("\"ab\"\n\"b\"\n\"c\n", "line 3", "JSON"),
        ("{\"word\":\"a\",\"label\":1}\n{\"word\":\"b\"}\n", "line 2", "no label"),
    ] {
        assert_has(&rows("data", file), &["error: data", place, cause]);
    }
}

#[test]
fn blanks_decide_what_a_symbol_is() {
    assert_eq!(rows("data", " ab \nb\t\n"), "+a·b +b");
    assert_eq!(rows("data", "open\nshut\nopen shut\n"), "+open +shut +open·shut");
    let mixed = "dog\nice cream\ncat\n";
    assert_has(&rows("data", mixed), &["line 2", "`ice cream`", "`dog`", "--symbols"]);
    let given = |unit| outcome("data", mixed, &Options { unit: Some(unit), ..Options::default() });
    assert_eq!(given(Unit::Tokens), "+dog +ice·cream +cat");
    assert_eq!(given(Unit::Chars), "+d·o·g +i·c·e· ·c·r·e·a·m +c·a·t");
}

#[test]
fn a_contradiction_far_into_the_file_is_found() {
    let (solid, spaced) = ("ab".repeat(100) + "\n", "a b ".repeat(50) + "\n");
    assert_has(&rows("data", solid.repeat(1000) + "a b\n"), &["line 1001", "--symbols"]);
    assert_has(
        &rows("data", spaced.repeat(1000) + &"ab\n".repeat(1000)),
        &["line 2000", "--symbols"],
    );
}

#[test]
fn blank_lines_are_skipped_with_a_notice_unless_they_are_words() {
    let mut reader = open("data", "a\n\n \nb", &Options::default()).unwrap();
    assert_eq!(show(&mut reader).unwrap(), "+a +b");
    assert_has(&reader.notices().concat(), &["2 blank lines", "line 2", "--blank-is-empty"]);
    let aligned = Options { aligned: true, ..Options::default() };
    for options in [&aligned, &Options { blank_is_empty: true, ..Options::default() }] {
        assert_eq!(outcome("data", "\na\n\n", options), "+ε +a +ε");
    }
    assert_eq!(outcome("data", "2 2\n-1 1 0\n1 0\n\n", &aligned), "?0 +ε");
    assert_eq!(outcome("data.csv", "word,label\na,\n\nb,0\n", &aligned), "?a ?ε -b");
}
