//! Right-linear and left-linear grammars, and the automata that they are.

use rustc_hash::FxHashSet;

use super::{Element, Grammar, Item, Nonterminal, Rule};
use crate::{Budget, Dfa, EDGE_BYTES, Family, Nfa, NfaEdge, Result, State};

impl Dfa {
    /// The right-linear grammar with a nonterminal for each state.
    pub fn to_grammar(&self, budget: &Budget) -> Result<Grammar> {
        Nfa::from(self).to_grammar(budget).map(Grammar::unweighted)
    }
}

impl Nfa {
    /// The right-linear grammar with a nonterminal for each state, and the weights as probabilities.
    pub fn to_grammar(&self, budget: &Budget) -> Result<Grammar> {
        let step = |from, edge: &NfaEdge| {
            let rhs = [Element::Terminal(edge.letter), Element::Nonterminal(edge.to)];
            Rule::context_free(from, rhs).weighing(edge.weight)
        };
        let size =
            self.edges().count() + self.states().filter(|&one| self.is_accepting(one)).count();
        budget.check_memory("MB of rules", size * step(0, &NfaEdge::default()).bytes())?;
        let mut rules = Vec::with_capacity(size);
        for state in self.states() {
            rules.extend(self.edges_from(state).iter().map(|edge| step(state, edge)));
            let stop = || Rule::context_free(state, []).weighing(self.stop(state));
            rules.extend(self.is_accepting(state).then(stop));
        }
        Grammar::weighted(rules)
    }
}

impl Grammar {
    /// Whether each rule has one component, and at most one child, at that end.
    fn is_one_sided(&self, left: bool) -> bool {
        self.rules().iter().all(|rule| {
            let end = if left { rule.items().next() } else { rule.items().next_back() };
            rule.components.len() == 1
                && (rule.children.is_empty()
                    || rule.children.len() == 1 && end == Some(Item::Part(0, 0)))
        })
    }

    /// The smallest family that the shape of the rules shows the language to be in.
    pub fn family(&self) -> Family {
        let is_even = |rule: &Rule| {
            let child = rule.items().position(|item| matches!(item, Item::Part(..)));
            child.is_none_or(|at| 2 * at == rule.terminals().count())
        };
        match self.fan_out() {
            1 if self.is_one_sided(false) || self.is_one_sided(true) => Family::Regular,
            1 if self.rules().iter().any(|rule| rule.children.len() > 1) => Family::ContextFree,
            1 if self.rules().iter().all(is_even) => Family::EvenLinear,
            1 => Family::Linear,
            fan_out => Family::MultipleContextFree(fan_out as u64),
        }
    }

    /// For a grammar that is linear on the other side only: the same as a `left`-linear one, or
    /// a right-linear one.
    pub(crate) fn turned(&self, left: bool) -> Result<Option<Self>> {
        if self.is_one_sided(left) || !self.is_one_sided(!left) {
            return Ok(None);
        }
        // The new A + 1 yields what lay between the start of the old derivation and A.
        let turn = |rule: &Rule| {
            let lhs = rule.children.first().map_or(0, |child| child + 1);
            let mut rhs: Vec<_> = rule.terminals().map(Element::Terminal).collect();
            rhs.insert(if left { 0 } else { rhs.len() }, Element::Nonterminal(rule.lhs + 1));
            Rule::context_free(lhs, rhs).weighing(rule.weight)
        };
        let rules = self.rules().iter().map(turn).chain([Rule::context_free(1, [])]);
        self.with_rules(rules).map(Some)
    }

    /// The automaton of a right-linear or left-linear grammar.
    pub fn to_automaton(&self, budget: &Budget) -> Result<Option<Nfa>> {
        let turned = self.turned(false)?;
        let grammar = turned.as_ref().unwrap_or(self);
        if !grammar.is_one_sided(false) {
            return Ok(None);
        }
        let end = grammar.nonterminals().end;
        let mut stops = vec![0.0; end as usize];
        stops.push(1.0);
        let mut edges = Vec::new();
        // A rule with several letters has states of its own, which all who reach it share.
        let mut first_edge = |rule: &Rule| {
            let mut to = rule.children.first().copied().unwrap_or(end);
            let letters: Vec<_> = rule.terminals().collect();
            let (&letter, rest) = letters.split_first()?;
            for &letter in rest.iter().rev() {
                edges.push((stops.len() as State, NfaEdge { letter, to, weight: 1.0 }));
                to = stops.len() as State;
                stops.push(0.0);
            }
            Some(NfaEdge { letter, to, weight: rule.weight })
        };
        let first_edges: Vec<_> = grammar.rules().iter().map(&mut first_edge).collect();
        for state in grammar.nonterminals() {
            for (reached, weight) in grammar.unit_closure(state, budget)? {
                for index in grammar.rule_range(reached) {
                    let rule = &grammar.rules()[index];
                    if let Some(edge) = first_edges[index] {
                        edges.push((state, NfaEdge { weight: weight * edge.weight, ..edge }));
                    } else if rule.children.is_empty() {
                        stops[state as usize] += weight * rule.weight;
                    }
                }
            }
            budget.check_memory("MB of edges", edges.len() * EDGE_BYTES)?;
        }
        Nfa::weighted(stops, edges).map(Some)
    }

    /// The minimal automaton of a right-linear or left-linear grammar.
    pub fn to_minimal_automaton(&self, budget: &Budget) -> Result<Option<Dfa>> {
        self.to_automaton(budget)?.map(|nfa| Ok(nfa.determinize(budget)?.minimize())).transpose()
    }

    /// The nonterminals that `from` becomes by rules `A -> B`, with the weight of getting there.
    pub(super) fn unit_closure(
        &self,
        from: Nonterminal,
        budget: &Budget,
    ) -> Result<Vec<(Nonterminal, f64)>> {
        let units = |nonterminal| self.rules_of(nonterminal).iter().filter(|rule| rule.is_unit());
        if units(from).next().is_none() {
            return Ok(vec![(from, 1.0)]);
        }
        let mut total = indexmap::IndexMap::<_, f64>::new();
        let mut wave = indexmap::IndexMap::from([(from, 1.0)]);
        let mut seen = FxHashSet::from_iter([from]);
        for round in 0.. {
            budget.check_size("rounds of unit rules", round)?;
            for (nonterminal, weight) in std::mem::take(&mut wave) {
                *total.entry(nonterminal).or_default() += weight;
                for rule in units(nonterminal) {
                    let weight = weight * rule.weight;
                    if seen.insert(rule.children[0]) || self.is_weighted() && weight > 1e-18 {
                        *wave.entry(rule.children[0]).or_default() += weight;
                    }
                }
            }
            if wave.is_empty() {
                break;
            }
        }
        Ok(total.into_iter().collect())
    }
}
