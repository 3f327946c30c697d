//! Derivation trees, held flat.

use std::ops::Range;

use super::hypergraph::Hypergraph;
use super::{Grammar, Item, Rule};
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
        let tree = Tree::new(grammar, rules)?;
        let node = |at: usize| Node {
            rule: tree.nodes[at].rule as usize,
            depth: 0,
            children: tree.children(at).iter().map(|&child| child as usize).collect(),
            spans: vec![0..0; tree.rule(at).components.len()],
        };
        let mut nodes: Vec<_> = (0..tree.nodes.len()).map(node).collect();
        for at in 0..nodes.len() {
            let depth = nodes[at].depth + 1;
            tree.children(at).iter().for_each(|&child| nodes[child as usize].depth = depth);
        }
        let word = tree.spell(|at, component, span| nodes[at].spans[component] = span);
        Some(Self { nodes, word })
    }

    /// Only the word of that derivation, in a fraction of the memory.
    pub(super) fn word_of(grammar: &Grammar, rules: Vec<usize>) -> Option<Vec<Symbol>> {
        Some(Tree::new(grammar, rules)?.spell(|_, _, _| {}))
    }

    /// The base-2 logarithm of the product of its rules' weights.
    pub fn log2_weight(&self, grammar: &Grammar) -> f64 {
        self.nodes.iter().map(|node| grammar.rules()[node.rule].weight.log2()).sum()
    }
}

/// The nodes of a derivation in preorder, with the children of all in one array.
struct Tree<'a> {
    grammar: &'a Grammar,
    nodes: Vec<Applied>,
    children: Vec<u32>,
}

struct Applied {
    rule: u32,
    first_child: u32,
}

/// A component of a node, spelled from `start` in the word as far as its item `dot`.
struct Spelling {
    node: u32,
    component: u32,
    dot: u32,
    start: u32,
}

impl<'a> Tree<'a> {
    fn new(grammar: &'a Grammar, rules: impl IntoIterator<Item = usize>) -> Option<Self> {
        // The first entry of the children stands for the root.
        let (mut nodes, mut children, mut open) = (Vec::new(), vec![0], vec![(0, 0)]);
        for index in rules {
            let (entry, expected) = open.pop()?;
            let rule = grammar.rules().get(index).filter(|rule| rule.lhs == expected)?;
            children[entry] = nodes.len() as u32;
            let own = children.len()..children.len() + rule.children.len();
            nodes.push(Applied { rule: index as u32, first_child: own.start as u32 });
            children.resize(own.end, 0);
            open.extend(own.zip(rule.children.iter().copied()).rev());
        }
        open.is_empty().then_some(Self { grammar, nodes, children })
    }

    fn rule(&self, node: usize) -> &Rule {
        &self.grammar.rules()[self.nodes[node].rule as usize]
    }

    fn children(&self, node: usize) -> &[u32] {
        &self.children[self.nodes[node].first_child as usize..][..self.rule(node).children.len()]
    }

    /// The word. `spans` is told where each component of each node lies in it.
    fn spell(&self, mut spans: impl FnMut(usize, usize, Range<usize>)) -> Vec<Symbol> {
        let mut word = Vec::new();
        let mut pending = vec![Spelling { node: 0, component: 0, dot: 0, start: 0 }];
        while let Some(top) = pending.last_mut() {
            let (node, component) = (top.node as usize, top.component as usize);
            let item = self.rule(node).components[component].get(top.dot as usize);
            top.dot += 1;
            match item {
                Some(&Item::Terminal(symbol)) => word.push(symbol),
                Some(&Item::Part(child, component)) => {
                    let node = self.children(node)[child as usize];
                    pending.push(Spelling { node, component, dot: 0, start: word.len() as u32 });
                }
                None => {
                    spans(node, component, top.start as usize..word.len());
                    pending.pop();
                }
            }
        }
        word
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
        Ok(Derivation::word_of(self, rules))
    }
}
