//! The nodes and edges of a DOT file, with their defaults applied.

use rustc_hash::FxHashMap;

use super::syntax::{self, Id, Statement};
use crate::text::quote;

/// The attributes that matter, of a node or an edge.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    pub label: Id<'a>,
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

    pub fn accepts(&self) -> bool {
        self.shape.starts_with("double") || self.peripheries == "2"
    }

    pub fn is_hidden(&self) -> bool {
        ["none", "point", "plain", "plaintext"].contains(&self.shape) || self.style == "invis"
    }
}

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub from: Id<'a>,
    pub to: Id<'a>,
    pub label: Id<'a>,
    /// The text from its statement on.
    pub place: &'a str,
}

#[derive(Default)]
pub struct Graph<'a> {
    pub comment: Id<'a>,
    pub nodes: FxHashMap<Id<'a>, Look<'a>>,
    pub edges: Vec<Edge<'a>>,
}

/// A cause, and the text from its place on.
pub type Fault<'a> = (&'a str, String);

pub fn parse(text: &str) -> Result<Graph<'_>, Fault<'_>> {
    let mut rest = text;
    match syntax::header(&mut rest) {
        Ok(true) => {}
        Ok(false) => return Err((text, "an automaton is a `digraph`, not a `graph`".to_owned())),
        Err(_) => return Err((text, "DOT starts with `digraph {`".to_owned())),
    }
    let mut graph = Graph::default();
    // The defaults for nodes and for edges, in each subgraph that is open.
    let mut scopes = vec![(Look::default(), Look::default())];
    while let Some((node, edge)) = scopes.last_mut() {
        syntax::skip(&mut rest).map_err(|_| (rest, "a comment is not closed".to_owned()))?;
        let place = rest;
        match syntax::statement(&mut rest).map_err(|_| unexpected(place))? {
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
    match place.lines().next().unwrap_or_default().trim() {
        "" => (place, "the file ends before the graph's `}`".to_owned()),
        line => (place, format!("cannot read {} as a node or an edge", quote(line))),
    }
}
