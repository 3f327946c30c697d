//! The derivational version space (Vanlehn and Ball).
//!
//! Its members are the simple grammars that come from choosing a skeleton for each positive word
//! and labelling the nodes, less those that derive a negative word. A simple grammar has no empty
//! rule and no unit rule. Where a positive word comes with its skeleton, only the labels are chosen.
//!
//! The published method keeps the most general labellings of every sequence of skeletons, which is
//! out of reach for more than a few short words. It is our own choice to keep the reduced members,
//! which need each of their rules, and to list them by size: the symbols on both sides of all rules.
//! A simple target is among them as soon as the sample needs all its rules. The learner answers
//! with a smallest one, so it identifies in the limit only if its effort has no limit.
//!
//! The cost is exponential in the size of the grammar, and linear in the number of examples.

use gi_core::{
    Budget, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, plural, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effort;
use super::evidence::{Evidence, Judge};
use super::reduced::{self, Form, VersionSpace};

/// Finds a smallest grammar without empty or unit rules that agrees with a labelled sample, and
/// with the skeletons of its positive words where they are given. The search is exponential in the
/// size of the grammar: it suits targets of three or four rules, and fails when its effort is spent.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Derivational {
    /// The steps that the search may take: by default 500 million, or all that a time limit allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
}

impl Derivational {
    /// The reduced members of the version space that have at most `size` symbols in their rules.
    pub fn version_space(
        &self,
        sample: &Sample,
        size: usize,
        budget: &Budget,
    ) -> Result<VersionSpace> {
        let evidence = Evidence::new(sample, true, budget)?;
        let mut judge = Judge::new(&evidence, effort(self.effort, budget));
        let found = reduced::within(size, Form::Simple, &mut judge)?;
        let grammars = found.grammars.iter().map(|rules| evidence.grammar(rules));
        Ok(VersionSpace {
            grammars: grammars.collect::<Result<_>>()?,
            is_complete: found.is_complete(),
        })
    }
}

impl Learner for Derivational {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Labelled, "CFG", Family::ContextFree).exact().heuristic())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let evidence = Evidence::new(sample, true, budget)?;
        let mut judge = Judge::new(&evidence, effort(self.effort, budget));
        let smallest = reduced::smallest("derivational", Form::Simple, &mut judge)?;
        if smallest.len() > 1 {
            let others = plural(smallest.len() - 1, "other grammar");
            budget.notice(&format!("the sample also fits {others} of this size"));
        }
        evidence.grammar(&smallest[0]).map(Hypothesis::Grammar)
    }
}

register!(Learner Derivational as "derivational" {
    summary: "Labels skeletons of the positive words in all ways that derive no negative word",
    source: "Vanlehn and Ball 1987",
    example: "derivational(effort=300000)",
});
