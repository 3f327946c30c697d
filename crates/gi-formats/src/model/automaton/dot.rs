//! Reading an automaton from DOT, as LearnLib and AALpy write it: an edge from `__start0` marks
//! the start, `doublecircle` accepts, and the label of an edge is one symbol.

use gi_core::{EMPTY_WORD, Hypothesis, Spelled};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dot_syntax::{self, Id, Statement, unescape};
use super::draft::Draft;
use crate::{Error, Result};

/// The `comment` of a graph that `gi` wrote, and whose labels are symbols whatever they look like.
pub(in crate::model) const AUTOMATON: &str = "gi automaton";
/// The `comment` of a graph that `gi` drew, and that is not an automaton of the user's words.
pub(in crate::model) const PICTURE: &str = "gi picture";

const START: &str = "__start";

/// The attributes that matter, of a node or an edge.
#[derive(Clone, Copy, Default)]
struct Look<'a> {
    label: Id<'a>,
    shape: Id<'a>,
    peripheries: Id<'a>,
    style: Id<'a>,
}

impl<'a> Look<'a> {
    fn with(mut self, attributes: &[(Id<'a>, Id<'a>)]) -> Self {
        for &(key, value) in attributes {
            match key {
                "label" => self.label = value,
                "shape" => self.shape = value,
                "peripheries" => self.peripheries = value,
                "style" => self.style = value,
                _ => {}
            }
        }
        self
    }

    fn accepts(&self) -> bool {
        self.shape.starts_with("double") || self.peripheries == "2"
    }

    fn is_hidden(&self) -> bool {
        ["none", "point", "plain", "plaintext"].contains(&self.shape) || self.style == "invis"
    }
}

#[derive(Clone, Copy)]
struct Edge<'a> {
    from: Id<'a>,
    to: Id<'a>,
    label: Id<'a>,
    /// The text from its statement on.
    place: &'a str,
}

#[derive(Default)]
struct Graph<'a> {
    comment: Id<'a>,
    nodes: FxHashMap<Id<'a>, Look<'a>>,
    edges: Vec<Edge<'a>>,
}

/// A cause, and the text from its place on.
type Fault<'a> = (&'a str, String);

/// Whether `text` starts as a graph does.
pub(in crate::model) fn opens(mut text: &str) -> bool {
    dot_syntax::header(&mut text).is_ok()
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Hypothesis>> {
    let at = |(place, cause): Fault| {
        let before = &text[..text.len() - place.len()];
        Error::at(name, 1 + before.matches('\n').count() as u64, cause)
    };
    let graph = parse(text).map_err(at)?;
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

fn parse(text: &str) -> Result<Graph<'_>, Fault<'_>> {
    let mut rest = text;
    match dot_syntax::header(&mut rest) {
        Ok(true) => {}
        Ok(false) => return Err((text, "an automaton is a `digraph`, not a `graph`".to_owned())),
        Err(_) => return Err((text, "DOT starts with `digraph {`".to_owned())),
    }
    let mut graph = Graph::default();
    // The defaults for nodes and for edges, in each subgraph that is open.
    let mut scopes = vec![(Look::default(), Look::default())];
    while let Some((node, edge)) = scopes.last_mut() {
        dot_syntax::skip(&mut rest).map_err(|_| (rest, "a comment is not closed".to_owned()))?;
        let place = rest;
        match dot_syntax::statement(&mut rest).map_err(|_| unexpected(place))? {
            Statement::Open => scopes.extend_from_within(scopes.len() - 1..),
            Statement::Close => scopes.truncate(scopes.len() - 1),
            Statement::NodeDefaults(attributes) => *node = node.with(&attributes),
            Statement::EdgeDefaults(attributes) => *edge = edge.with(&attributes),
            Statement::Graph(attributes) => {
                let comment = attributes.iter().find(|(key, _)| *key == "comment");
                graph.comment = comment.map_or(graph.comment, |(_, value)| value);
            }
            Statement::Path(names, attributes) => {
                for name in &names {
                    let look = graph.nodes.entry(name).or_insert(*node);
                    *look = look.with(if names.len() == 1 { &attributes } else { &[] });
                }
                let label = edge.with(&attributes).label;
                let edge = |two: &[_]| Edge { from: two[0], to: two[1], label, place };
                graph.edges.extend(names.windows(2).map(edge));
            }
        }
    }
    if rest.is_empty() { Ok(graph) } else { Err((rest, "text follows the graph".to_owned())) }
}

fn unexpected(place: &str) -> Fault<'_> {
    let line: String = place.lines().next().unwrap_or_default().chars().take(60).collect();
    match line.trim() {
        "" => (place, "the file ends before the graph's `}`".to_owned()),
        line => (place, format!("cannot read `{line}` as a node or an edge")),
    }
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
            format!("`{label}` could be one symbol or several; write an edge for each symbol")
        } else {
            continue;
        };
        return Err((place, cause));
    }
    Ok(())
}
