//! Writing automata as DOT.
//!
//! An automaton of the user's own words has an edge for each symbol and a statement a line, as AALpy
//! and LearnLib need. Anything else is only a picture, and joins its parallel edges.

use gi_core::{Nfa, State};

use super::sheet::{Sheet, state_label};
use crate::model::automaton::dot::{AUTOMATON, PICTURE};

pub(super) fn write(sheet: &Sheet) -> String {
    let mut body = vec!["rankdir=LR".to_owned()];
    body.extend(sheet.caption.iter().map(|caption| format!("label={}", quoted(caption))));
    // Graphviz stacks the automata from the bottom up.
    for (index, (name, nfa)) in sheet.automata.iter().enumerate().rev() {
        let prefix = name.as_ref().map_or("s".to_owned(), |_| format!("n{index}s"));
        body.extend(nfa.states().map(|state| node(&prefix, nfa, state)));
        let edge = |from: State, to: State, label: &str, more: &str| {
            format!("{prefix}{from} -> {prefix}{to} [label={}{more}]", quoted(label))
        };
        if sheet.caption.is_none() {
            let letter = |letter: u32| &sheet.letters[letter as usize];
            body.extend(nfa.edges().map(|(from, one)| edge(from, one.to, letter(one.letter), "")));
        } else {
            body.extend(sheet.arrows(nfa).iter().map(|arrow| {
                let style = if arrow.is_call { ", style=dashed" } else { "" };
                edge(arrow.from, arrow.to, &arrow.lines.join("\n"), style)
            }));
        }
        let name = quoted(name.as_deref().unwrap_or_default());
        body.push(format!("__start{index} [label={name}, shape=none, width=0]"));
        body.push(format!("__start{index} -> {prefix}0 [label=\"\"]"));
    }
    digraph(if sheet.caption.is_none() { AUTOMATON } else { PICTURE }, &body)
}

fn node(prefix: &str, nfa: &Nfa, state: State) -> String {
    let shape = if nfa.is_accepting(state) { "doublecircle" } else { "circle" };
    format!(
        "{prefix}{state} [label={}, shape={shape}]",
        quoted(&state_label(nfa, state).join("\n"))
    )
}

pub(super) fn digraph(comment: &str, statements: &[String]) -> String {
    format!("digraph gi {{\ncomment=\"{comment}\";\n{};\n}}\n", statements.join(";\n"))
}

/// The statement that puts the nodes `w0`, `w1`, … of a word in one row, in that order.
pub(super) fn row(length: usize) -> String {
    let nodes: Vec<_> = (0..length).map(|at| format!("w{at}")).collect();
    format!("{{rank=same; edge [style=invis]; {}}}", nodes.join(" -> "))
}

/// The label that shows `text` as it is.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    // Graphviz reads `&lt;` as an entity, and a lone `&` as itself.
    format!("\"{}\"", if text.contains(';') { escaped.replace('&', "&amp;") } else { escaped })
}
