//! Reversible context-free grammars (Sakakibara's RT and RC).
//!
//! A grammar is reversible if no two of its rules differ in just one nonterminal, the left side
//! included. The result has the fewest skeletons of any reversible grammar that has the sample's,
//! whatever their order. Every context-free language has such a grammar, but the brackets must be
//! that grammar's: from others the result is too general. The merging is a congruence closure, our
//! own choice for the published cubic loop: O(n log n) for n nodes of bounded width.

use gi_core::{
    Budget, Example, Family, Hypothesis, Learner, Needs, Online, Profile, Result, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Skeleton;
use super::reversible::ReversibleTrees;

/// Learns the smallest reversible context-free grammar that has the sample's skeletons.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rc {}

impl Learner for Rc {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Structure, "REVERSIBLE-CFG", Family::ContextFree).exact())
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(ReversibleTrees::default()))
    }
}

impl Online for ReversibleTrees {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        self.add(&Skeleton::of(example)?, budget)
    }

    fn hypothesis(&self, budget: &Budget) -> Result<Hypothesis> {
        self.automaton(budget)?.grammar(budget).map(Hypothesis::Grammar)
    }
}

register!(Learner Rc as "rc" {
    summary: "Merges the nodes of trees until their grammar is reversible",
    source: "Sakakibara 1992",
    example: "rc",
    aliases: &["RT"],
});
