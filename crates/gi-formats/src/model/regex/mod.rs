//! The regular expression of an automaton, in the syntax that `grep -E` and Python's `re` share.
//!
//! States are eliminated one by one, first the one that lengthens the expression least (the
//! heuristic of Delgado and Morais). The result can be exponentially longer than the automaton, so
//! its length is under the budget. It matches each word in one way only.

mod expression;
pub(super) mod pattern;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use expression::{EMPTY, Expression, Expressions};
use gi_core::{Budget, Dfa, Spelled, State};

use super::Export;
use super::export::Gap;
use crate::Result;

/// Python's parser recurses on brackets, and by default can overflow a little above 330.
const MAX_NESTING: usize = 300;

/// No line has a start after its first character.
const NO_WORD: &str = "^.^$\n";

pub(super) fn write(automaton: &Spelled<Dfa>, gap: Gap, budget: &Budget) -> Result<String> {
    let refuse = |reason: String| Export::Regex.refuse(reason, Export::Grammar);
    if let Some(symbol) = automaton.alphabet.texts().find(|text| text.contains('\n')) {
        return Err(refuse(format!("grep cannot match the line break in the symbol {symbol:?}")));
    }
    let mut graph = Graph::new(automaton, gap);
    let whole = graph.eliminate_all(budget).map_err(|error| match error {
        gi_core::Error::TooLarge { .. } => Export::Regex.refuse(error, Export::Att),
        other => other.into(),
    })?;
    let Some(whole) = whole else { return Ok(NO_WORD.to_owned()) };
    let (text, nesting) = graph.expressions.write(whole);
    if nesting > MAX_NESTING {
        return Err(refuse(format!("its brackets would nest {nesting} deep, too deep for Python")));
    }
    Ok(format!("^{text}$\n"))
}

#[derive(Default, Clone)]
struct Node {
    /// The edges to other nodes, and the nodes with an edge to this one.
    targets: BTreeMap<State, Expression>,
    sources: BTreeSet<State>,
    /// The lengths of those edges together.
    leaving: usize,
    entering: usize,
    cycle: Option<Expression>,
}

/// An automaton whose edges are expressions. Its last two nodes are a new start and a new end.
struct Graph {
    nodes: Vec<Node>,
    expressions: Expressions,
    /// The length of all edges together, which the result will have at least, or nearly.
    length: usize,
}

impl Graph {
    fn new(Spelled { alphabet, value: dfa }: &Spelled<Dfa>, gap: Gap) -> Self {
        let nodes = vec![Node::default(); dfa.state_count() + 2];
        let mut graph = Self { nodes, expressions: Expressions::new(), length: 0 };
        let (start, end) = (dfa.states().end, dfa.states().end + 1);
        let blank = graph.expressions.symbols([" "]);
        let separator = match gap {
            Gap::Nothing => EMPTY,
            Gap::BlankOrNothing => graph.expressions.either(blank, EMPTY),
            Gap::Blank => blank,
        };
        // No blank comes before the first symbol, so there the new start stands in for the old.
        let mut rows: Vec<_> = dfa.states().map(|state| (state, state, separator)).collect();
        if gap == Gap::Blank {
            rows.drain(..usize::from(dfa.edges().all(|(_, _, to)| to != 0)));
            rows.push((start, 0, EMPTY));
        } else {
            graph.add(start, 0, EMPTY);
        }
        for (node, state, before) in rows {
            let mut edges = dfa.edges_from(state).to_vec();
            edges.sort_by_key(|&(_, to)| to);
            for parallel in edges.chunk_by(|a, b| a.1 == b.1) {
                let texts = parallel.iter().map(|&(symbol, _)| alphabet.text(symbol));
                let symbols = graph.expressions.symbols(texts);
                let expression = graph.expressions.then(before, symbols);
                graph.add(node, parallel[0].1, expression);
            }
            if dfa.is_accepting(state) {
                graph.add(node, end, EMPTY);
            }
        }
        graph
    }

    fn add(&mut self, from: State, to: State, expression: Expression) {
        let old =
            if from == to { self.nodes[to as usize].cycle.take() } else { self.remove(from, to) };
        let new = old.map_or(expression, |old| self.expressions.either(old, expression));
        if from == to {
            self.nodes[to as usize].cycle = Some(new);
            return;
        }
        let length = self.expressions.length(new);
        self.length += length;
        self.nodes[from as usize].targets.insert(to, new);
        self.nodes[from as usize].leaving += length;
        self.nodes[to as usize].sources.insert(from);
        self.nodes[to as usize].entering += length;
    }

    fn remove(&mut self, from: State, to: State) -> Option<Expression> {
        let expression = self.nodes[from as usize].targets.remove(&to)?;
        let length = self.expressions.length(expression);
        self.length -= length;
        self.nodes[from as usize].leaving -= length;
        self.nodes[to as usize].sources.remove(&from);
        self.nodes[to as usize].entering -= length;
        Some(expression)
    }

    /// By how much the elimination of `state` would lengthen the edges.
    fn cost(&self, state: State) -> usize {
        let node = &self.nodes[state as usize];
        let (sources, targets) = (node.sources.len(), node.targets.len());
        let cycle = node.cycle.map_or(0, |cycle| self.expressions.length(cycle));
        let copies =
            [(node.entering, targets), (node.leaving, sources), (cycle, sources * targets)];
        let added =
            |(length, copies): (usize, usize)| length.saturating_mul(copies.saturating_sub(1));
        copies.into_iter().map(added).fold(0, usize::saturating_add)
    }

    /// The expression from the start to the end, if there is a way.
    fn eliminate_all(&mut self, budget: &Budget) -> gi_core::Result<Option<Expression>> {
        let start = self.nodes.len() as State - 2;
        // Later states go first among equals, so that words share their beginnings.
        let mut queue: BinaryHeap<_> =
            (0..start).map(|one| (Reverse(self.cost(one)), one)).collect();
        let mut is_gone = vec![false; start as usize];
        while let Some((Reverse(cost), state)) = queue.pop() {
            if !is_gone[state as usize] && cost == self.cost(state) {
                is_gone[state as usize] = true;
                let neighbours = self.eliminate(state, budget)?.into_iter();
                let inner = neighbours.filter(|&one| one < start);
                queue.extend(inner.map(|one| (Reverse(self.cost(one)), one)));
            }
        }
        Ok(self.remove(start, start + 1))
    }

    /// Replaces the ways through `state` with edges, and returns its neighbours.
    fn eliminate(&mut self, state: State, budget: &Budget) -> gi_core::Result<Vec<State>> {
        let Node { sources, targets, cycle, .. } = self.nodes[state as usize].clone();
        let cycles = cycle.map_or(EMPTY, |cycle| self.expressions.repeated(cycle));
        for &to in targets.keys() {
            self.remove(state, to);
        }
        for &from in &sources {
            let Some(entering) = self.remove(from, state) else { continue };
            let arrived = self.expressions.then(entering, cycles);
            for (&to, &leaving) in &targets {
                let through = self.expressions.then(arrived, leaving);
                let length = self.expressions.length(through);
                self.add(from, to, through);
                budget.check_edges("characters", self.length.max(length))?;
            }
            budget.check()?;
        }
        Ok(sources.into_iter().chain(targets.into_keys()).collect())
    }
}
