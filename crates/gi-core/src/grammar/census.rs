//! Counting a grammar's derivations by the length of their words.

use num_bigint::BigUint;

use super::drawing::Choices;
use super::{Grammar, Rule, log2_sum};
use crate::{Budget, Effort, Error, Groups, Numbering, Result};

/// The ways that one count may look at, unless time is limited.
const STEPS: usize = 400_000_000;

/// About what adding a big number costs beside a float.
const STEPS_PER_BIG_NUMBER: usize = 4;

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
    logs: Vec<f64>,
    pub(super) choices: Choices,
}

/// The ways to fill a cell at some length.
#[derive(Debug, Clone, Copy)]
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
        Ok(Self { grammar, bodies, pairs, order, logs: Vec::new(), choices: Choices::default() })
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

    fn ways(&self, cell: Cell, length: usize) -> impl Iterator<Item = Way> + Clone {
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

    /// The ways that lead to a word.
    pub(super) fn open_ways(&self, (cell, length): (Cell, usize)) -> impl Iterator<Item = Way> {
        self.ways(cell, length).filter(|&way| self.log2_of(way) > f64::NEG_INFINITY)
    }

    /// The base-2 logarithm of the weight of a cell at a length that has been reached.
    #[inline]
    pub(super) fn log2_at(&self, cell: Cell, length: usize) -> f64 {
        self.logs[length * self.order.len() + cell]
    }

    /// The base-2 logarithm of the weight of `way`, whose lengths have been reached.
    pub(super) fn log2_of(&self, way: Way) -> f64 {
        let own = match way {
            Way::Rule(rule, _) if self.grammar.is_weighted() => {
                self.grammar.rules()[rule].weight.log2()
            }
            _ => 0.0,
        };
        way.needs().fold(own, |sum, (cell, length)| sum + self.log2_at(cell, length))
    }

    /// Refuses a table of counts up to `longest` that is too large, or too slow to fill.
    fn check(&self, longest: usize, entry_bytes: usize, budget: &Budget) -> Result<()> {
        let lengths = longest.saturating_add(1);
        let bytes = lengths.saturating_mul(self.order.len() * entry_bytes);
        budget.check_memory("MB of counts by length", bytes)?;
        let ways = self.bodies.len().saturating_add(self.pairs.len().saturating_mul(lengths / 2));
        Effort::new(budget, "steps of counting", STEPS).spend(ways.saturating_mul(lengths))
    }

    /// The base-2 logarithm of the number of derivations of words of that length; with
    /// probabilities, of their sum.
    pub fn log2_count(&mut self, length: usize, budget: &Budget) -> Result<f64> {
        let cells = self.order.len();
        if length >= self.logs.len() / cells {
            self.check(length, size_of::<f64>(), budget)?;
            self.logs.reserve((length + 1) * cells - self.logs.len());
        }
        for next in self.logs.len() / cells..=length {
            budget.check()?;
            self.logs.resize((next + 1) * cells, f64::NEG_INFINITY);
            for index in 0..cells {
                let cell = self.order[index];
                let logs = self.ways(cell, next).map(|way| self.log2_of(way));
                self.logs[next * cells + cell] = logs.fold(f64::NEG_INFINITY, log2_sum);
            }
        }
        Ok(self.log2_at(0, length))
    }

    /// The exact number of derivations of words of each length up to `longest`.
    pub fn counts(&self, longest: usize, budget: &Budget) -> Result<Vec<BigUint>> {
        self.check(longest, size_of::<BigUint>(), budget)?;
        let mut effort = Effort::new(budget, "steps of counting", STEPS);
        let (mut counts, mut bytes) = (Vec::<Vec<BigUint>>::new(), 0);
        for length in 0..=longest {
            counts.push(vec![BigUint::ZERO; self.order.len()]);
            for &cell in &self.order {
                let (mut count, of) =
                    (BigUint::ZERO, |(cell, at): (Cell, usize)| &counts[at][cell]);
                for way in self.ways(cell, length) {
                    match way {
                        Way::Nothing => count += 1_u8,
                        Way::Rule(_, children) => count += of(children),
                        Way::Pair(first, rest) => count += of(first) * of(rest),
                    }
                    effort.spend(STEPS_PER_BIG_NUMBER + count.iter_u64_digits().len())?;
                }
                // Even one digit takes a whole allocation.
                bytes += size_of::<BigUint>() + count.bits().div_ceil(256) as usize * 32;
                counts[length][cell] = count;
            }
            budget.check_memory("MB of counts by length", bytes)?;
        }
        Ok(counts.into_iter().map(|mut cells| cells.swap_remove(0)).collect())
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
