//! Reading an automaton from DOT, as LearnLib and AALpy write it: an edge from `__start0` marks
//! the start, `doublecircle` accepts, and the label of an edge is one symbol.

mod graph;
mod syntax;

use gi_core::{EMPTY_WORD, Hypothesis, Spelled};
use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::text::quote;
use crate::{Error, Result};
use graph::{Edge, Fault, Graph, Look};
use syntax::unescape;

/// The `comment` of a graph that `gi` wrote, and whose labels are symbols whatever they look like.
pub(in crate::model) const AUTOMATON: &str = "gi automaton";
/// The `comment` of a graph that `gi` drew, and that is not an automaton of the user's words.
pub(in crate::model) const PICTURE: &str = "gi picture";

const START: &str = "__start";

/// Whether `text` starts as a graph does.
pub(in crate::model) fn opens(mut text: &str) -> bool {
    syntax::header(&mut text).is_ok()
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Hypothesis>> {
    let at = |(place, cause): Fault| {
        let before = &text[..text.len() - place.len()];
        Error::at(name, 1 + before.matches('\n').count() as u64, cause)
    };
    let graph = graph::parse(text).map_err(at)?;
    if graph.comment == PICTURE {
        let cause = "this is a picture that gi drew, not an automaton of the words themselves; \
                     use the model file, or export it as `grammar`";
        return Err(Error::in_file(name, cause));
    }
    let (starts, edges): (Vec<Edge>, Vec<Edge>) = graph.edges.iter().partition(|edge| {
        edge.from.starts_with(START) || edge.label.is_empty() && graph.nodes[edge.from].is_hidden()
    });
    let is_foreign = graph.comment != AUTOMATON;
    if let Some(kind) = other_machine(&graph, &edges).filter(|_| is_foreign) {
        let cause = format!("this is {kind}; gi reads finite automata that accept or reject");
        return Err(Error::in_file(name, cause));
    }
    let mut draft = match starts[..] {
        [] => return Err(Error::in_file(name, "no start is marked, as by `__start0 -> s0`")),
        [only] => Draft::new(only.to),
        _ => {
            let mut draft = Draft::new(START);
            starts.iter().for_each(|edge| draft.add_edge(START, None, edge.to, 1.0));
            draft
        }
    };
    if is_foreign {
        check_labels(&edges).map_err(at)?;
    }
    for edge in &edges {
        draft.add_edge(edge.from, Some(&unescape(edge.label)), edge.to, 1.0);
    }
    for (state, _) in graph.nodes.iter().filter(|(_, look)| look.accepts()) {
        draft.add_stop(state, 1.0);
    }
    draft.finish(name)
}

/// What the graph is, if its labels show that it does more than accept.
fn other_machine(graph: &Graph, edges: &[Edge]) -> Option<&'static str> {
    let every = |holds: fn(&str) -> bool| !edges.is_empty() && edges.iter().all(|e| holds(e.label));
    let has_output = |edge: &Edge| {
        let look = graph.nodes[edge.from];
        look.label.contains('|') || look.label.contains(" / ")
    };
    let uses_stack = |edge: &Edge| ["/ push(", "/ pop("].iter().any(|s| edge.label.contains(s));
    if edges.iter().any(uses_stack) {
        Some("a pushdown automaton, whose edges use a stack")
    } else if graph.nodes.values().any(Look::accepts) {
        None
    } else if every(|label| label.rsplit_once(':').is_some_and(|(_, p)| p.parse::<f64>().is_ok())) {
        Some("a Markov decision process, whose edges have inputs and probabilities")
    } else if every(|label| label.contains('/')) {
        Some("a Mealy machine, whose edges have outputs")
    } else if !edges.is_empty() && edges.iter().all(has_output) {
        Some("a Moore machine, whose states have outputs")
    } else if every(|label| label.contains('.') && label.parse::<f64>().is_ok()) {
        Some("a Markov chain, whose edges have only probabilities")
    } else {
        None
    }
}

/// Refuses labels that a person may have meant as something other than one symbol.
fn check_labels<'a>(edges: &[Edge<'a>]) -> Result<(), Fault<'a>> {
    let labels: FxHashSet<&str> = edges.iter().map(|edge| edge.label).collect();
    let is_symbol = |piece: &str| piece.chars().count() == 1 || labels.contains(piece);
    let is_greek =
        labels.iter().any(|label| label.contains(|c| c != 'ε' && ('α'..='ω').contains(&c)));
    for &Edge { label, place, .. } in edges {
        let cause = if label.is_empty() {
            "this edge has no label".to_owned()
        } else if label == EMPTY_WORD && !is_greek {
            "`ε` could be a symbol or an empty edge; AT&T text has `<eps>` for those".to_owned()
        } else if label.contains(',') && label.split(',').map(str::trim).all(is_symbol) {
            format!(
                "{} could be one symbol or several; write an edge for each symbol",
                quote(label)
            )
        } else {
            continue;
        };
        return Err((place, cause));
    }
    Ok(())
}
