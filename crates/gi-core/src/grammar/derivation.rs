//! Derivation trees, held flat.

use std::ops::Range;

use super::hypergraph::Hypergraph;
use super::{Grammar, Item};
use crate::{Budget, Result, Symbol};

/// One use of a rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    /// The index of the rule in its grammar.
    pub rule: usize,
    /// The number of nodes above it.
    pub depth: usize,
    /// The indices of the nodes for the rule's children.
    pub children: Vec<usize>,
    /// The positions of the word that each of its components yields.
    pub spans: Vec<Range<usize>>,
}

/// How a grammar derives a word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Derivation {
    /// The nodes in preorder, so that their rules are the leftmost derivation.
    pub nodes: Vec<Node>,
    /// The word.
    pub word: Vec<Symbol>,
}

impl Derivation {
    /// The derivation that applies `rules` in preorder, if they make exactly one whole tree.
    pub fn new(grammar: &Grammar, rules: impl IntoIterator<Item = usize>) -> Option<Self> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut open: Vec<(Option<usize>, _)> = vec![(None, 0)];
        for index in rules {
            let (parent, expected) = open.pop()?;
            let rule = grammar.rules().get(index).filter(|rule| rule.lhs == expected)?;
            let (own, depth) = (nodes.len(), parent.map_or(0, |parent| nodes[parent].depth + 1));
            parent.into_iter().for_each(|parent| nodes[parent].children.push(own));
            open.extend(rule.children.iter().rev().map(|&child| (Some(own), child)));
            let spans = vec![0..0; rule.components.len()];
            nodes.push(Node { rule: index, depth, children: Vec::new(), spans });
        }
        open.is_empty().then(|| Self::spell(grammar, nodes))
    }

    fn spell(grammar: &Grammar, mut nodes: Vec<Node>) -> Self {
        let mut word = Vec::new();
        let mut pending = vec![(0, 0, 0)];
        while let Some((at, component, dot)) = pending.pop() {
            let node = &mut nodes[at];
            let span = &mut node.spans[component];
            *span = if dot == 0 { word.len() } else { span.start }..word.len();
            let Some(&item) = grammar.rules()[node.rule].components[component].get(dot) else {
                continue;
            };
            pending.push((at, component, dot + 1));
            match item {
                Item::Terminal(symbol) => word.push(symbol),
                Item::Part(child, part) => {
                    pending.push((node.children[child as usize], part as usize, 0))
                }
            }
        }
        Self { nodes, word }
    }

    /// The base-2 logarithm of the product of its rules' weights.
    pub fn log2_weight(&self, grammar: &Grammar) -> f64 {
        self.nodes.iter().map(|node| grammar.rules()[node.rule].weight.log2()).sum()
    }
}

impl Grammar {
    /// A shortest word of the language.
    pub fn shortest_word(&self, budget: &Budget) -> Result<Option<Vec<Symbol>>> {
        let mut graph = Hypergraph::default();
        for rule in self.rules() {
            graph.add(rule.lhs, rule.terminals().count() as f64, rule.children.iter().copied());
        }
        let cheapest = graph.cheapest(self.nonterminals().len());
        let mut rules = Vec::new();
        for rule in graph.unfold(&cheapest, 0) {
            rules.push(rule as usize);
            budget.check_edges("steps of a derivation", rules.len())?;
        }
        Ok(Derivation::new(self, rules).map(|derivation| derivation.word))
    }
}
