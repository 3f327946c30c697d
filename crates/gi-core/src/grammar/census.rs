//! Counting a grammar's derivations by the length of their words, and drawing among them.

use num_bigint::BigUint;
use rand::RngCore;

use super::derivation::choose;
use super::{Derivation, Grammar, Rule, log2_sum};
use crate::{Budget, Error, Groups, Numbering, Result, Symbol};

/// A nonterminal, the empty list of children, or a child followed by a list of children.
pub(super) type Cell = usize;

/// The derivations of a grammar by length. In an unambiguous grammar these are its words.
#[derive(Debug, Clone)]
pub struct Census {
    pub(super) grammar: Grammar,
    /// For each rule, its number of terminals and the cell of its children.
    pub(super) bodies: Vec<(usize, Cell)>,
    /// The two halves of each cell after the empty list.
    pairs: Numbering<(Cell, Cell)>,
    /// All cells, each after those that it needs at the same length.
    pub(super) order: Vec<Cell>,
    /// By length and cell, the base-2 logarithm of the summed weights.
    logs: Vec<Vec<f64>>,
}

/// The ways to fill a cell at some length.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Nothing,
    /// That rule, with its children in that cell at that length.
    Rule(usize, (Cell, usize)),
    /// Two cells, each at its length.
    Pair((Cell, usize), (Cell, usize)),
}

impl Way {
    pub fn needs(self) -> impl DoubleEndedIterator<Item = (Cell, usize)> + Clone {
        let needs = match self {
            Self::Nothing => [None, None],
            Self::Rule(_, children) => [Some(children), None],
            Self::Pair(first, rest) => [Some(first), Some(rest)],
        };
        needs.into_iter().flatten()
    }
}

impl Census {
    /// Prepares `grammar`. Cycles that add no symbol are removed from a context-free one.
    pub fn new(grammar: Grammar, budget: &Budget) -> Result<Self> {
        let reason = "the grammar has a cycle of rules that add no symbol";
        match Self::without_cycles(grammar.trimmed()?) {
            Err(cyclic) if cyclic.fan_out() == 1 => {
                Self::without_cycles(cyclic.chomsky_normal_form(budget)?)
            }
            census => census,
        }
        .map_err(|_| Error::Unsupported(reason.to_owned()))
    }

    /// Gives the grammar back if it has such a cycle.
    fn without_cycles(grammar: Grammar) -> Result<Self, Grammar> {
        let empty_list = grammar.nonterminals().len();
        let mut pairs = Numbering::default();
        let mut nullable = grammar.derives_with(|rule| rule.terminals().next().is_none());
        nullable.push(true);
        let mut body = |rule: &Rule| {
            let cells = rule.children.iter().rev().map(|&child| child as Cell);
            let list =
                cells.reduce(|rest, first| empty_list + 1 + pairs.insert_full((first, rest)).0);
            (rule.terminals().count(), list.unwrap_or(empty_list))
        };
        let bodies: Vec<_> = grammar.rules().iter().map(&mut body).collect();
        let silent = grammar.rules().iter().zip(&bodies).filter(|(_, body)| body.0 == 0);
        let mut needs: Vec<_> = silent.map(|(rule, body)| (rule.lhs as Cell, body.1)).collect();
        for &(first, rest) in &pairs {
            needs.extend(nullable[rest].then_some((nullable.len(), first)));
            needs.extend(nullable[first].then_some((nullable.len(), rest)));
            nullable.push(nullable[first] && nullable[rest]);
        }
        let Some(order) = topological_order(nullable.len(), &needs) else { return Err(grammar) };
        Ok(Self { grammar, bodies, pairs, order, logs: Vec::new() })
    }

    /// The length of the longest word of a finite language; 0 for the empty one.
    pub fn longest(&self) -> Option<usize> {
        let grammar = &self.grammar;
        let uses = grammar
            .rules()
            .iter()
            .flat_map(|rule| rule.children.iter().map(|&child| (rule.lhs as Cell, child as Cell)));
        let mut longest = vec![0_usize; grammar.nonterminals().len()];
        for nonterminal in topological_order(longest.len(), &uses.collect::<Vec<_>>())? {
            for rule in grammar.rules_of(nonterminal as u32) {
                let children = rule.children.iter().map(|&child| longest[child as usize]);
                let length = children.fold(rule.terminals().count(), usize::saturating_add);
                longest[nonterminal] = longest[nonterminal].max(length);
            }
        }
        Some(longest[0])
    }

    pub(super) fn ways(&self, cell: Cell, length: usize) -> impl Iterator<Item = Way> + Clone {
        let empty_list = self.grammar.nonterminals().len();
        let rules = if cell < empty_list { self.grammar.rule_range(cell as u32) } else { 0..0 };
        let rules = rules.filter_map(move |rule| {
            let (terminals, children) = self.bodies[rule];
            Some(Way::Rule(rule, (children, length.checked_sub(terminals)?)))
        });
        let pair = cell.checked_sub(empty_list + 1).map(|index| self.pairs[index]);
        let cuts = pair.into_iter().flat_map(move |(first, rest)| {
            (0..=length).map(move |cut| Way::Pair((first, cut), (rest, length - cut)))
        });
        rules.chain(cuts).chain((cell == empty_list && length == 0).then_some(Way::Nothing))
    }

    /// The base-2 logarithm of the weight of `way`, whose lengths have been reached.
    pub(super) fn log2_of(&self, way: Way) -> f64 {
        let own = match way {
            Way::Rule(rule, _) if self.grammar.is_weighted() => {
                self.grammar.rules()[rule].weight.log2()
            }
            _ => 0.0,
        };
        way.needs().fold(own, |sum, (cell, length)| sum + self.logs[length][cell])
    }

    fn check(&self, length: usize, budget: &Budget) -> Result<()> {
        budget.check_edges("counts by length", length.saturating_mul(self.order.len() + 4) / 16)
    }

    /// The base-2 logarithm of the number of derivations of words of that length; with
    /// probabilities, of their sum.
    pub fn log2_count(&mut self, length: usize, budget: &Budget) -> Result<f64> {
        self.check(length, budget)?;
        for next in self.logs.len()..=length {
            budget.check()?;
            self.logs.push(vec![f64::NEG_INFINITY; self.order.len()]);
            for index in 0..self.order.len() {
                let cell = self.order[index];
                let logs = self.ways(cell, next).map(|way| self.log2_of(way));
                self.logs[next][cell] = logs.fold(f64::NEG_INFINITY, log2_sum);
            }
        }
        Ok(self.logs[length][0])
    }

    /// The exact number of derivations of words of each length up to `longest`.
    pub fn counts(&self, longest: usize, budget: &Budget) -> Result<Vec<BigUint>> {
        self.check(longest, budget)?;
        let mut counts: Vec<Vec<BigUint>> = Vec::new();
        let mut bytes = 0;
        for length in 0..=longest {
            counts.push(vec![BigUint::ZERO; self.order.len()]);
            for &cell in &self.order {
                let product =
                    |way: Way| way.needs().map(|(cell, at)| &counts[at][cell]).product::<BigUint>();
                let count: BigUint = self.ways(cell, length).map(product).sum();
                bytes += count.bits() as usize / 8;
                counts[length][cell] = count;
            }
            budget.check_edges("counts by length", bytes / 256)?;
            budget.check()?;
        }
        Ok(counts.into_iter().map(|mut cells| cells.swap_remove(0)).collect())
    }

    /// The word of a derivation drawn among those of that length, in proportion to their weights.
    pub fn draw(
        &mut self,
        length: usize,
        random: &mut dyn RngCore,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>> {
        if self.log2_count(length, budget)? == f64::NEG_INFINITY {
            return Ok(None);
        }
        let (mut rules, mut open) = (Vec::new(), vec![(0, length)]);
        while let Some((cell, length)) = open.pop() {
            let share = |way| (way, (self.log2_of(way) - self.logs[length][cell]).exp2());
            let Some(way) = choose(self.ways(cell, length).map(share), random) else { break };
            if let Way::Rule(rule, _) = way {
                rules.push(rule);
            }
            open.extend(way.needs().rev());
        }
        Ok(Derivation::new(&self.grammar, rules).map(|derivation| derivation.word))
    }
}

/// `0..count` with the second of each pair before the first, unless they form a cycle.
fn topological_order(count: usize, needs: &[(Cell, Cell)]) -> Option<Vec<Cell>> {
    let users = Groups::new(count, needs.iter().map(|&(user, needed)| (needed as u32, user)));
    let mut missing = vec![0_usize; count];
    needs.iter().for_each(|&(user, _)| missing[user] += 1);
    let mut order: Vec<Cell> = (0..count).filter(|&cell| missing[cell] == 0).collect();
    for done in 0..count {
        for &user in users.get(*order.get(done)? as u32) {
            missing[user] -= 1;
            order.extend((missing[user] == 0).then_some(user));
        }
    }
    Some(order)
}
