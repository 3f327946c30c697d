//! Learners that name each node by a fixed function of its subtree.
//!
//! The hypothesis has exactly the transitions that occur in the sample. So it is the smallest set
//! of skeletons that this function can describe, whatever the order of the examples, and each such
//! set is identified in the limit.

use gi_core::{Budget, Element, Example, Hypothesis, Nonterminal, Online, Result};
use rustc_hash::FxHashSet;

use super::{Skeleton, TreeAutomaton};

/// A function of a subtree that can be computed from its values at the root's children.
pub(super) trait Naming: Send + 'static {
    /// The number of the name of a node. Names are numbered as they come.
    fn name(&mut self, children: &[Element], budget: &Budget) -> Result<Nonterminal>;
}

/// The learner of `naming`, which is asked once for each distinct transition.
pub(super) fn learner(naming: impl Naming) -> Option<Box<dyn Online>> {
    let (automaton, states) = Default::default();
    Some(Box::new(Named { naming, automaton, states }))
}

struct Named<N> {
    naming: N,
    automaton: TreeAutomaton,
    states: FxHashSet<Nonterminal>,
}

impl<N: Naming> Online for Named<N> {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let known = self.automaton.transition_count();
        let mut states = Skeleton::of(example)?.labels(|children| {
            if let Some(state) = self.automaton.next(children) {
                return Ok(state);
            }
            let state = self.naming.name(children, budget)?;
            self.automaton.insert(children, state, budget)?;
            self.states.insert(state);
            budget.check_states(self.states.len()).map(|()| state)
        })?;
        let has_new_root = states.pop().is_some_and(|root| self.automaton.accept(root));
        Ok(has_new_root || self.automaton.transition_count() > known)
    }

    fn hypothesis(&self, budget: &Budget) -> Result<Hypothesis> {
        self.automaton.grammar(budget).map(Hypothesis::Grammar)
    }
}
