//! The syntax of expressions.
//!
//! ```text
//! chain    = term (("|" | "∘") term)*
//! term     = word ["(" arguments ")"] | "[" arguments "]"
//! argument = [word "="] chain
//! word     = a run of other characters, "JSON text", or 'text as it is'
//! ```

use super::tree::{Argument, Node, Shape, deeper};
use crate::error::Fault;

const SYNTAX: &str = "|∘()[],=\"'";

/// The stages of `text`.
pub(super) fn parse(text: &str) -> Result<Vec<Node>, Fault> {
    let mut cursor = Cursor { text, at: 0 };
    let stages = cursor.terms(0)?;
    if cursor.peek().is_some() {
        Err(cursor.expected("`|` between two stages"))
    } else {
        Ok(stages)
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn peek(&mut self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Takes `wanted` if it comes next. Blanks before anything else stay out of every span.
    fn take(&mut self, wanted: char) -> bool {
        let before = self.at;
        let found = self.peek() == Some(wanted);
        self.at = if found { self.at + wanted.len_utf8() } else { before };
        found
    }

    fn expected(&mut self, what: &str) -> Fault {
        match self.peek() {
            Some(found) => Fault::new(
                &(self.at..self.at + found.len_utf8()),
                format!("expected {what}, found `{found}`"),
            ),
            None => {
                let last = self.text.floor_char_boundary(self.at.saturating_sub(1));
                Fault::new(&(last..self.at), format!("expected {what}, but the expression ends"))
            }
        }
    }

    fn terms(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut terms = vec![self.term(depth)?];
        while self.take('|') || self.take('∘') {
            terms.push(self.term(depth)?);
        }
        Ok(terms)
    }

    fn chain(&mut self, depth: usize) -> Result<Node, Fault> {
        let mut terms = self.terms(depth)?;
        let span = terms[0].span.start..self.at;
        Ok(if terms.len() == 1 {
            terms.remove(0)
        } else {
            Node { span, shape: Shape::Chain(terms) }
        })
    }

    fn term(&mut self, depth: usize) -> Result<Node, Fault> {
        self.rest();
        let start = self.at;
        let shape = if self.take('[') {
            Shape::List(self.arguments(']', depth)?.into_iter().map(|item| item.value).collect())
        } else {
            let word = self.word(depth)?;
            match word.name().filter(|_| self.take('(')) {
                Some(name) => Shape::Call(name, self.arguments(')', depth)?),
                None => word.shape,
            }
        };
        Ok(Node { span: start..self.at, shape })
    }

    fn arguments(&mut self, close: char, depth: usize) -> Result<Vec<Argument>, Fault> {
        let depth = deeper(depth, &(self.at - 1..self.at))?;
        let mut arguments = Vec::new();
        while !self.take(close) {
            let first = self.chain(depth)?;
            arguments.push(match first.name().filter(|_| close == ')' && self.take('=')) {
                Some(name) => Argument { name: Some(name), value: self.chain(depth)? },
                None => Argument { name: None, value: first },
            });
            if !self.take(',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(arguments)
    }

    fn word(&mut self, depth: usize) -> Result<Node, Fault> {
        let (rest, start) = (self.rest(), self.at);
        let unclosed =
            || Fault::new(&(start..start + 1), "this quote is not closed, or holds a bad escape");
        let (length, shape) = if rest.starts_with('"') {
            let mut texts = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let text = texts.next().and_then(Result::ok).ok_or_else(unclosed)?;
            (texts.byte_offset(), Shape::Quoted(text))
        } else if let Some(quoted) = rest.strip_prefix('\'') {
            let (text, _) = quoted.split_once('\'').ok_or_else(unclosed)?;
            (text.len() + 2, Shape::Quoted(text.to_owned()))
        } else {
            let length = rest
                .find(|next: char| next.is_whitespace() || SYNTAX.contains(next))
                .unwrap_or(rest.len());
            (length, Shape::Bare(rest[..length].to_owned()))
        };
        match (length, depth) {
            (0, 0) => Err(self.expected("a stage")),
            (0, _) => Err(self.expected("a value").help("a symbol such as = or ( goes in quotes")),
            _ => {
                self.at += length;
                Ok(Node { span: start..self.at, shape })
            }
        }
    }
}
