//! Skeletons in square brackets, and Penn trees in round ones. A tree may take any number of lines.

use gi_core::{Span, Unit, Written};
use unicode_segmentation::UnicodeSegmentation;

use super::row::Sink;
use super::symbols::has_blank;
use super::{Leaves, Options, Row};
use crate::Result;
use crate::text::{Text, quote, trim};

/// How the trees of a file are written.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    penn: bool,
    /// What a leaf is.
    pub unit: Unit,
}

impl Notation {
    pub fn new(head: &str, options: &Options) -> Self {
        let penn = trim(head).starts_with('(');
        let tokens = penn || head.lines().any(|line| has_blank(trim(line)));
        let chars = !tokens && options.unit.is_none() || options.unit == Some(Unit::Chars) && !penn;
        Self { penn, unit: if chars { Unit::Chars } else { Unit::Tokens } }
    }

    pub fn read(self, text: &mut Text, sink: &mut Sink<'_>) -> Result<()> {
        let [open, close] = if self.penn { ['(', ')'] } else { ['[', ']'] };
        let mut tree = Tree::default();
        text.for_each_line(|content, line| {
            let mut rest = trim(content);
            while !rest.is_empty() {
                let end = rest.find(|c: char| c == open || c == close || c.is_whitespace());
                let (token, after) = rest.split_at(end.unwrap_or(rest.len()).max(1));
                rest = after.trim_start();
                if token.starts_with(open) {
                    tree.open(line);
                } else if tree.nodes.is_empty() {
                    let cause = format!("{} is outside every `{open} {close}`", quote(token));
                    return Err(sink.error(line, cause));
                } else if token.starts_with(close) {
                    tree.close(self.penn, sink)?;
                } else {
                    tree.add(token, self);
                }
            }
            Ok(())
        })?;
        match tree.nodes.len() {
            0 => Ok(()),
            depth => {
                Err(sink
                    .error(tree.line, format!("the tree that starts here lacks {depth} `{close}`")))
            }
        }
    }
}

/// A bracket that is still open.
#[derive(Default)]
struct Node {
    span: usize,
    word_start: usize,
    has_label: bool,
    leaves: usize,
    children: usize,
}

/// The tree that is being read.
#[derive(Default)]
struct Tree {
    line: u64,
    /// The leaves so far, each with a blank after it.
    word: String,
    length: u32,
    spans: Vec<Span>,
    nodes: Vec<Node>,
    /// The label of the node that was opened last.
    label: String,
}

impl Tree {
    fn open(&mut self, line: u64) {
        match self.nodes.last_mut() {
            Some(parent) => parent.children += 1,
            None => self.line = line,
        }
        let (span, word_start) = (self.spans.len(), self.word.len());
        self.nodes.push(Node { span, word_start, ..Node::default() });
        self.spans.push(Span { start: self.length, end: self.length });
    }

    fn add(&mut self, token: &str, notation: Notation) {
        let Some(node) = self.nodes.last_mut() else { return };
        if notation.penn && !node.has_label && node.children == 0 {
            node.has_label = true;
            return token.clone_into(&mut self.label);
        }
        let mut leaf = |text: &str| {
            self.word.extend([text, " "]);
            self.length += 1;
            node.leaves += 1;
        };
        match notation.unit {
            Unit::Chars => token.graphemes(true).for_each(leaf),
            Unit::Tokens => leaf(token),
        }
    }

    fn close(&mut self, penn: bool, sink: &mut Sink<'_>) -> Result<()> {
        let Some(node) = self.nodes.pop() else { return Ok(()) };
        self.spans[node.span].end = self.length;
        let is_preterminal = node.has_label && (node.leaves, node.children) == (1, 0);
        if is_preterminal && sink.options.leaves == Leaves::Tags {
            self.word.truncate(node.word_start);
            self.word.extend([&self.label, " "]);
        }
        if !self.nodes.is_empty() {
            self.spans.truncate(self.spans.len() - usize::from(is_preterminal));
            return Ok(());
        }
        // The treebank wraps each tree in a bracket without a label, which is no node.
        let wraps = penn && !node.has_label && (node.leaves, node.children) == (0, 1);
        let brackets = &self.spans[usize::from(wraps && self.spans.len() > 1)..];
        sink.row(Row { brackets, ..Row::new(Written::Tokens(self.word.trim_end()), self.line) })?;
        self.word.clear();
        self.spans.clear();
        self.length = 0;
        Ok(())
    }
}
