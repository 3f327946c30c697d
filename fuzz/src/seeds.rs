//! The targets, each with good inputs to start from.

use std::path::Path;

use gi_core::{Entry, Kind};

/// A fuzz target.
#[derive(Debug)]
pub struct Target {
    /// Its name for `cargo fuzz`.
    pub name: &'static str,
    /// Its body, which says whether it accepted the bytes.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that it accepts.
    pub seeds: Vec<String>,
}

const EXPRESSION: &str = "map(a='x') | mixture(inverse(psi(left=2)), 5, reverse) ∘ \
                          tracks(\"2L 1R\") | complement(2-TLSS)";
const CONFIG: &str = r#"{"transforms": [{"type": "map", "images": {"a": "x"}}, ["psi", "sigma"]],
    "learner": {"type": "alergia", "alpha": 0.05}}"#;
const GRAMMARS: &[&str] = &[
    "S -> 'a' S B [0.25] | ε [0.75]\nB -> b [1]\n",
    "%start S\n# Both kinds of quote.\nA -> $\"'\\\"\" \\\n A\n | \"(\"\nS -> A A\n",
    "S(x1 x2) <- A(x1, x2)\nA(a x1, b x2) <- A(x1, x2)\nA(a, ε)\n",
    r#"{"start": "S", "rules": [{"lhs": "S", "rhs": ["S"], "yield": [["a", [0, 0]]]},
        {"lhs": "S", "rhs": [], "yield": [[]]}]}"#,
    "pattern x a ~x y\nalphabet a b\npairs a b\nlengths equal\nset x\n  S -> a S | b\n",
];
const DOT: &[&str] = &[
    "digraph g {\n__start0 -> 7;\n7 -> 8 [label=a];\n8 [shape=\"doublecircle\"];\n\
     8 -> 7 [label=\"b\"]\n}\n",
    "strict digraph {/* c */ node [peripheries=2] subgraph s {edge [label=<x>] a:n -> b -> a}\n\
     i [shape=point]; i -> a; i -> b // two starts\n}",
];
const ATT: &[&str] =
    &["0 1 a a\n1 0 b b\n1 2 <eps> <eps>\n2\n", "0 1 @_SPACE_@\n1 0 b 0.693\n1 0.693\n"];
const COMPETITIONS: &[&str] =
    &["3 2\n1 2 0 1\n0 0\n-1 1 1\n", "2 3\n6 0 1 0 1 0 1\n1 2\n", "+ 1 2\n- 2\n? 1\n"];
const TABLES: &[&str] = &[
    "Notes\n\nword;label;count\n\"a\"\"b\";yes;2\n;no;1\n",
    "case\tevent\n7\tlog in\n8\tpay\n7\tpay\n",
    "{\"word\": [\"a\", 7], \"label\": true, \"count\": 3}\n",
    "ab\n{\"symbols\":[\"ε\"]}\n",
    ">x\nAC\nG\n",
];
const TREES: &[&str] = &[
    "[[a] + [[a] * [a]]]\n[a]\n",
    "[a[ab]b]\n",
    "( (S (NP (DT the) (NN dog))\n (VP (VB runs))) )\n",
];

/// Every target. Its seeds include the fixtures and examples of the checkout.
pub fn targets() -> Vec<Target> {
    let target = |name, run, own: &[&str], more: Vec<String>| {
        let seeds = own.iter().map(|&seed| seed.to_owned()).chain(more).collect();
        Target { name, run, seeds }
    };
    let models = files("crates/gi-plugins/tests/pipelines/stored", "json");
    vec![
        target("expression", crate::expression, &[EXPRESSION], stage_examples()),
        target("config", crate::config, &[CONFIG], files("examples/configs", "toml")),
        target("grammar", crate::grammar, GRAMMARS, files("examples/data", "grammar")),
        target("dot", crate::dot, DOT, Vec::new()),
        target("att", crate::att, ATT, Vec::new()),
        target("model", crate::model, &[], models),
        target("competition", crate::competition, COMPETITIONS, Vec::new()),
        target("table", crate::table, TABLES, files("examples/data", "csv")),
        target("tree", crate::tree, TREES, Vec::new()),
    ]
}

/// A pipeline around the example of each stage that names no file.
fn stage_examples() -> Vec<String> {
    let pipeline = |entry: &Entry| match (entry.kind, entry.about.example) {
        (Kind::Learner, example) => example.to_owned(),
        (Kind::Transform, example) => format!("{example} | ktlss"),
        (Kind::Labelling, example) => format!("mggi({example}) | ktlss"),
    };
    Entry::all().into_iter().map(pipeline).filter(|text| !text.contains('/')).collect()
}

fn files(folder: &str, extension: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}
