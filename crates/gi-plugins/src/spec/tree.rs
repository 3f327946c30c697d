//! What expressions and configs are read into.

use std::ops::Range;

use serde_json::Value;

use crate::error::Fault;

/// Stages nest no deeper than this, so that no reader of them needs a deep call stack.
const MAX_DEPTH: usize = 40;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// A name, a number or a truth value, as its place decides.
    Bare(String),
    Quoted(String),
    List(Vec<Node>),
    /// Stages joined by `|`.
    Chain(Vec<Node>),
    /// A name with arguments.
    Call(Name, Vec<Argument>),
    /// Named values, which are a stage if one of them is its `type`.
    Table(Vec<Argument>),
}

#[derive(Debug, Clone)]
pub(super) struct Name {
    pub span: Range<usize>,
    pub text: String,
}

#[derive(Debug, Clone)]
pub(super) struct Argument {
    pub name: Option<Name>,
    pub value: Node,
}

impl Node {
    /// The node as a name, if it is one word.
    pub fn name(&self) -> Option<Name> {
        match &self.shape {
            Shape::Bare(text) | Shape::Quoted(text) => {
                Some(Name { span: self.span.clone(), text: text.clone() })
            }
            _ => None,
        }
    }

    /// The node as JSON, where no schema says more.
    pub fn to_json(&self) -> Value {
        let field = |one: &Argument| Some((one.name.as_ref()?.text.clone(), one.value.to_json()));
        match &self.shape {
            Shape::Bare(text) => text.parse().unwrap_or_else(|_| text.as_str().into()),
            Shape::Quoted(text) => text.as_str().into(),
            Shape::List(items) | Shape::Chain(items) => items.iter().map(Self::to_json).collect(),
            Shape::Call(_, fields) | Shape::Table(fields) => {
                Value::Object(fields.iter().filter_map(field).collect())
            }
        }
    }
}

/// The depth inside a bracket that opens at `span`.
pub(super) fn deeper(depth: usize, span: &Range<usize>) -> Result<usize, Fault> {
    if depth < MAX_DEPTH {
        Ok(depth + 1)
    } else {
        Err(Fault::new(span, format!("this is nested more than {MAX_DEPTH} deep")))
    }
}
