//! Automata as hypotheses.

use super::{Hypothesis, Language, Recognizer, Run};
use crate::{Budget, Dfa, Family, Grammar, Nfa, Result, State, Symbol, Table, plural};

impl Language for Dfa {
    fn describe(&self) -> String {
        format!("automaton with {}", plural(self.state_count(), "state"))
    }

    fn family(&self) -> Family {
        Family::Regular
    }

    fn recognizer(&self) -> Recognizer {
        let table: Table = self.edges().collect();
        let accepting: Vec<bool> = self.states().map(|state| self.is_accepting(state)).collect();
        Box::new(move |word, _| {
            let (state, read) = table.walk(0, word);
            let accepted = read == word.len() && accepting[state as usize];
            Ok(if accepted { Run::Accepted } else { Run::StuckAt(read) })
        })
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.edges().map(|(_, letter, _)| letter).max()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        Ok(Hypothesis::Automaton(self.rename(new)?.minimize()))
    }

    fn automaton(&self, _: usize, _: &Budget) -> Result<Option<Dfa>> {
        Ok(Some(self.clone()))
    }

    fn grammar(&self, _: usize, budget: &Budget) -> Result<Option<Grammar>> {
        self.to_grammar(budget).map(Some)
    }
}

impl Language for Nfa {
    fn describe(&self) -> String {
        format!("nondeterministic automaton with {}", plural(self.state_count(), "state"))
    }

    fn family(&self) -> Family {
        Family::Regular
    }

    fn recognizer(&self) -> Recognizer {
        let nfa = self.clone();
        let (mut states, mut next): (Vec<State>, Vec<State>) = Default::default();
        Box::new(move |word, budget| {
            states.clear();
            states.push(0);
            for (at, &letter) in word.iter().enumerate() {
                budget.check_every(at + 1)?;
                next.clear();
                next.extend(
                    states.iter().flat_map(|&from| nfa.edges_by(from, letter)).map(|edge| edge.to),
                );
                next.sort_unstable();
                next.dedup();
                std::mem::swap(&mut states, &mut next);
                if states.is_empty() {
                    return Ok(Run::StuckAt(at));
                }
            }
            let accepted = states.iter().any(|&state| nfa.is_accepting(state));
            Ok(if accepted { Run::Accepted } else { Run::StuckAt(word.len()) })
        })
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.edges().map(|(_, edge)| edge.letter).max()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        Ok(Hypothesis::Nondeterministic(self.rename(new)?))
    }

    fn automaton(&self, _: usize, budget: &Budget) -> Result<Option<Dfa>> {
        self.determinize(budget).map(Some)
    }

    fn grammar(&self, _: usize, budget: &Budget) -> Result<Option<Grammar>> {
        Ok(Some(self.to_grammar(budget)?.unweighted()))
    }
}
