//! Skeletons and Penn trees.

use gi_formats::Error;
use gi_formats::sample::{Leaves, Options};

use crate::{assert_has, open, outcome, rows};

fn trees(name: &str, file: &str, options: &Options) -> Vec<(String, Vec<(u32, u32)>)> {
    let mut trees = Vec::new();
    let read = open(name, file, options).unwrap().for_each(|row| {
        let spans = row.brackets.iter().map(|span| (span.start, span.end));
        trees.push((row.text().into_owned(), spans.collect()));
        Ok::<_, Error>(())
    });
    read.map(|()| trees).unwrap()
}

#[test]
fn brackets_are_trees_only_when_trees_are_asked_for() {
    let wanted = Options { wants_trees: true, ..Options::default() };
    let sum = [("id + id".to_owned(), vec![(0, 3), (0, 1), (2, 3)])];
    assert_eq!(trees("data", "[[id] + [id]]\n", &wanted), sum);
    assert_eq!(trees("data.trees", "[ [id]\n  + [id] ]", &Options::default()), sum);
    assert_eq!(outcome("data", "[a[ab]b]\n", &wanted), "+a·a·b·b");
    assert_eq!(rows("data", "[[a] + [a]]\n"), "+[[a]·+·[a]]");
}

#[test]
fn a_preterminal_is_a_leaf() {
    let file = "( (S\n (NP (DT the) (NN dog))\n (VP (VBZ naps))) )\n\n(S a (S a b) b)(UH oh)";
    let tags = [
        ("DT NN VBZ".to_owned(), vec![(0, 3), (0, 2), (2, 3)]),
        ("a a b b".to_owned(), vec![(0, 4), (1, 3)]),
        ("UH".to_owned(), vec![(0, 1)]),
    ];
    assert_eq!(trees("data.ptb", file, &Options::default()), tags);
    let words = trees("data.ptb", file, &Options { leaves: Leaves::Words, ..Options::default() });
    assert_eq!(words[0], ("the dog naps".to_owned(), tags[0].1.clone()));
}

#[test]
fn depth_needs_no_stack() {
    let file = "[a ".repeat(100_000) + &"]".repeat(100_000);
    let expected: Vec<_> = (0..100_000).map(|start| (start, 100_000)).collect();
    assert!(trees("data.trees", &file, &Options::default())[0].1 == expected);
}

#[test]
fn brackets_must_match() {
    assert_has(&rows("data.trees", "[a]\n[a [b]\n[c]\n"), &["line 2", "lacks 1 `]`"]);
    assert_has(&rows("data.trees", "[a]\n[a]]\n"), &["line 2", "`]` is outside"]);
    assert_has(&rows("data.ptb", "(S (A a))\né (S (A a))\n"), &["line 2", "`é` is outside"]);
}
