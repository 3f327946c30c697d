//! Derivation trees without the labels of their inner nodes, held flat.

use gi_core::{
    Derivation, Element, Error, Example, Grammar, Item, Nonterminal, Result, Span, Symbol,
};

use crate::production::renumbered;

/// A tree whose leaves are symbols. Its inner nodes are numbered children first, so the root is
/// the last, and [`Element::Nonterminal`] is the number of a node.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Skeleton {
    children: Vec<Element>,
    /// Where the children of each node end.
    ends: Vec<usize>,
}

impl Skeleton {
    /// The skeleton of a bracketed word. A root is added if no brackets enclose the whole word.
    /// An empty pair of brackets goes under the innermost open node that touches it.
    pub fn of(example: Example<'_>) -> Result<Self> {
        let whole = Span { start: 0, end: example.word.len() as u32 };
        let inner = example.brackets.strip_prefix(&[whole]).unwrap_or(example.brackets);
        let mut inner = inner.iter().peekable();
        let (mut skeleton, mut read, mut at) = (Self::default(), Vec::new(), 0);
        // The end of each open node, and where its children start in `read`.
        let mut open = vec![(whole.end, 0)];
        while let Some(&(end, first)) = open.last() {
            if let Some(span) =
                inner.next_if(|span| span.start == at && (at..=end).contains(&span.end))
            {
                open.push((span.end, read.len()));
            } else if at < end {
                read.push(Element::Terminal(example.word[at as usize]));
                at += 1;
            } else {
                open.pop();
                let node = skeleton.push(read.drain(first..));
                read.push(node);
            }
        }
        match inner.next() {
            None => Ok(skeleton),
            Some(Span { start, end }) => Err(Error::malformed(
                "skeleton",
                format!("the brackets from {start} to {end} do not nest in their word"),
            )),
        }
    }

    /// The skeleton of a derivation in a context-free `grammar`.
    pub fn of_derivation(grammar: &Grammar, derivation: &Derivation) -> Self {
        let (mut skeleton, mut read) = (Self::default(), Vec::new());
        let mut open = vec![(0, 0)];
        while let Some(&(at, first)) = open.last() {
            let node = &derivation.nodes[at];
            match grammar.rules()[node.rule].components[0].get(read.len() - first) {
                Some(&Item::Terminal(symbol)) => read.push(Element::Terminal(symbol)),
                Some(&Item::Part(child, _)) => {
                    open.push((node.children[child as usize], read.len()));
                }
                None => {
                    open.pop();
                    let node = skeleton.push(read.drain(first..));
                    read.push(node);
                }
            }
        }
        skeleton
    }

    /// Adds a node over symbols and earlier nodes, and returns it. It is the root until the next.
    pub fn push(&mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self.ends.push(self.children.len());
        Element::Nonterminal(self.ends.len() as Nonterminal - 1)
    }

    /// The numbers of the inner nodes.
    pub fn nodes(&self) -> std::ops::Range<Nonterminal> {
        0..self.ends.len() as Nonterminal
    }

    /// The children of `node`.
    pub fn children(&self, node: Nonterminal) -> &[Element] {
        let start = (node as usize).checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.children[start..self.ends[node as usize]]
    }

    /// The label of each node, bottom up: `label` is given the node's children, with their labels
    /// in the place of their numbers.
    pub(crate) fn labels<E>(
        &self,
        mut label: impl FnMut(&[Element]) -> Result<Nonterminal, E>,
    ) -> Result<Vec<Nonterminal>, E> {
        let (mut labels, mut children) = (Vec::with_capacity(self.ends.len()), Vec::new());
        for node in self.nodes() {
            children.clear();
            let labelled = |&child: &Element| renumbered(child, |node| labels[node as usize]);
            children.extend(self.children(node).iter().map(labelled));
            labels.push(label(&children)?);
        }
        Ok(labels)
    }

    /// Its word and its brackets, as an [`Example`] holds them.
    pub fn bracketed(&self) -> (Vec<Symbol>, Vec<Span>) {
        let (mut word, mut brackets) = (Vec::new(), Vec::<Span>::new());
        // Each open node, the index of its brackets, and its next child.
        let mut open = Vec::from_iter(self.nodes().next_back().map(|root| (root, 0, 0)));
        while let Some((node, own, next)) = open.pop() {
            let at = word.len() as u32;
            brackets.extend((next == 0).then_some(Span { start: at, end: at }));
            brackets[own].end = at;
            let Some(&child) = self.children(node).get(next) else { continue };
            open.push((node, own, next + 1));
            match child {
                Element::Terminal(symbol) => word.push(symbol),
                Element::Nonterminal(child) => open.push((child, brackets.len(), 0)),
            }
        }
        (word, brackets)
    }
}
