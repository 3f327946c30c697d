//! Writing automata as DOT.
//!
//! An automaton of the user's own words has an edge for each symbol and a statement a line, as AALpy
//! and LearnLib need. Anything else is only a picture, and joins its parallel edges.

use std::fmt::Display;

use gi_core::{Nfa, State};

use super::sheet::{Sheet, state_label};
use crate::model::automaton::dot::{AUTOMATON, PICTURE};

pub(super) fn write(sheet: &Sheet) -> String {
    let mut graph = Digraph::new(if sheet.caption.is_none() { AUTOMATON } else { PICTURE });
    graph.add("rankdir=LR");
    if let Some(caption) = &sheet.caption {
        graph.add(format_args!("label={}", quoted(caption)));
    }
    // Graphviz stacks the automata from the bottom up.
    for (index, (name, nfa)) in sheet.automata.iter().enumerate().rev() {
        let prefix = name.as_ref().map_or("s".to_owned(), |_| format!("n{index}s"));
        nfa.states().for_each(|state| graph.add(node(&prefix, nfa, state)));
        let mut add_edge = |from: State, to: State, label: &str, more: &str| {
            graph.add(format_args!(
                "{prefix}{from} -> {prefix}{to} [label={}{more}]",
                quoted(label)
            ));
        };
        if sheet.caption.is_none() {
            for (from, edge) in nfa.edges() {
                add_edge(from, edge.to, &sheet.letters[edge.letter as usize], "");
            }
        } else {
            for arrow in sheet.arrows(nfa) {
                let style = if arrow.is_call { ", style=dashed" } else { "" };
                add_edge(arrow.from, arrow.to, &arrow.lines.join("\n"), style);
            }
        }
        let name = quoted(name.as_deref().unwrap_or_default());
        graph.add(format_args!("__start{index} [label={name}, shape=none, width=0]"));
        graph.add(format_args!("__start{index} -> {prefix}0 [label=\"\"]"));
    }
    graph.finish()
}

fn node(prefix: &str, nfa: &Nfa, state: State) -> String {
    let shape = if nfa.is_accepting(state) { "doublecircle" } else { "circle" };
    format!(
        "{prefix}{state} [label={}, shape={shape}]",
        quoted(&state_label(nfa, state).join("\n"))
    )
}

/// The text of a graph, a statement a line.
pub(super) struct Digraph(String);

impl Digraph {
    fn new(comment: &str) -> Self {
        Self(format!("digraph gi {{\ncomment=\"{comment}\";\n"))
    }

    /// A picture of a word, whose nodes are bare labels.
    pub fn of_labels() -> Self {
        let mut graph = Self::new(PICTURE);
        graph.add("node [shape=none, width=0, height=0]");
        graph
    }

    pub fn add(&mut self, statement: impl Display) {
        self.0 += &format!("{statement};\n");
    }

    /// Puts the nodes `w0`, `w1`, … of a word in one row, in that order.
    pub fn add_row(&mut self, length: usize) {
        let nodes: Vec<_> = (0..length).map(|at| format!("w{at}")).collect();
        self.add(format_args!("{{rank=same; edge [style=invis]; {}}}", nodes.join(" -> ")));
    }

    pub fn finish(self) -> String {
        self.0 + "}\n"
    }
}

/// The label that shows `text` as it is.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    // Graphviz reads `&lt;` as an entity, and a lone `&` as itself.
    format!("\"{}\"", if text.contains(';') { escaped.replace('&', "&amp;") } else { escaped })
}
