//! The version space of structural containment (Giordano).
//!
//! Its members are the grammars that agree with the sample, are in Chomsky normal form, have a
//! fixed number of nonterminals at most, and are uniquely invertible: no two rules have the same
//! right side. One is below another if the other has all its skeletons, which
//! [`separating_skeleton`] decides in polynomial time. Every member, and so a target of that form,
//! is below a grammar of the general boundary.
//!
//! Giordano comes down to that boundary from all grammars, by deleting and changing rules. It is
//! our own choice to come up to it: from the reduced members, by adding rules while no negative
//! word is derived. The reduced ones give the learner's default answer, since the most general
//! grammars take in whatever the sample does not rule out. With one start symbol some languages
//! have no such grammar: a letter that is a word by itself always stands for the start symbol.
//!
//! The cost is exponential in the square of the number of nonterminals.

use std::collections::BTreeSet;

use gi_core::{
    Budget, Effort, Error, Family, Grammar, Hypothesis, Learner, Needs, Profile, Result, Sample,
    register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, Judge};
use super::reduced::{self, Form, MOST_NONTERMINALS, VersionSpace};
use super::{effort, limit_met, separating_skeleton};
use crate::production::{Production, check_grammar_size, normal_form_rules};

/// What comparing two grammars costs, in steps of effort for each of their rules.
const COMPARING: usize = 200;

/// Finds a smallest grammar in Chomsky normal form, with no right side twice, that agrees with a
/// labelled sample. The search is exponential, and fails when its effort is spent.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Containment {
    /// The most nonterminals, those for single letters included.
    pub nonterminals: u32,
    /// Whether to answer with a grammar of the general boundary, which suits up to 4 nonterminals.
    pub general: bool,
    /// The steps that the search may take: by default 500 million, or all that a time limit allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
}

/// The two ends of a version space under structural containment.
#[derive(Debug, Clone, PartialEq)]
pub struct Boundaries {
    /// The members that need each of their rules. Every member has all the rules of one of them.
    pub reduced: VersionSpace,
    /// The members whose skeletons no other has with more besides, one for each set of skeletons.
    pub general: VersionSpace,
}

impl Default for Containment {
    fn default() -> Self {
        Self::new(8)
    }
}

impl Containment {
    /// The learner for grammars of up to that many `nonterminals`.
    pub fn new(nonterminals: u32) -> Self {
        Self { nonterminals, general: false, effort: None }
    }

    /// The boundaries of the version space of `sample`. Each may take the whole effort.
    pub fn boundaries(&self, sample: &Sample, budget: &Budget) -> Result<Boundaries> {
        self.profile()?;
        let evidence = Evidence::new(sample, false, budget)?;
        let mut judge = Judge::new(&evidence, effort(self.effort, budget));
        let found = reduced::within(usize::MAX, Form::Invertible(self.nonterminals), &mut judge)?;
        let grammars = found.grammars.iter().map(|rules| evidence.grammar(rules));
        let grammars = grammars.collect::<Result<_>>()?;

        judge.effort = effort(self.effort, budget);
        let (all, mut general) = (self.all_rules(sample, budget)?, Vec::new());
        let climb = |rules: &Vec<_>| generalize(rules, &all, &mut general, &mut judge);
        let limit = limit_met(found.grammars.iter().try_for_each(climb))?;
        general.sort_by_key(|grammar| grammar.rules().len());
        Ok(Boundaries {
            reduced: VersionSpace { grammars, is_complete: found.is_complete() },
            general: VersionSpace {
                grammars: general,
                is_complete: found.is_complete() && limit.is_none(),
            },
        })
    }

    /// Every rule over the letters that occur in `sample`.
    fn all_rules(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Production>> {
        let letters: BTreeSet<_> = sample.iter().flat_map(|one| one.word).copied().collect();
        let rules = letters.len() * self.nonterminals as usize;
        check_grammar_size(rules, rules, budget)?;
        Ok(normal_form_rules(0..self.nonterminals, 0..self.nonterminals, letters).collect())
    }
}

/// Those of `rules` that could each join `present`, with a new right side and no negative word.
fn addable<'a>(
    rules: &[&'a Production],
    present: &mut Vec<Production>,
    judge: &mut Judge,
) -> Result<Vec<&'a Production>> {
    let mut addable = Vec::new();
    for &rule in rules {
        judge.effort.spend(present.len() + 1)?;
        if present.iter().all(|old| old.rhs != rule.rhs) {
            present.push(rule.clone());
            addable.extend(judge.admits(present)?.then_some(rule));
            present.pop();
        }
    }
    Ok(addable)
}

/// Offers to `boundary` every grammar that has `rules` and can take no more of `all`.
fn generalize(
    rules: &[Production],
    all: &[Production],
    boundary: &mut Vec<Grammar>,
    judge: &mut Judge,
) -> Result<()> {
    let mut rules = rules.to_vec();
    let open = addable(&all.iter().collect::<Vec<_>>(), &mut rules, judge)?;
    let mut pending = vec![(rules, open, Vec::new())];
    while let Some((mut rules, mut open, mut passed)) = pending.pop() {
        let Some(next) = open.pop() else {
            if addable(&passed, &mut rules, judge)?.is_empty() {
                offer(judge.evidence.grammar(&rules)?, boundary, &mut judge.effort)?;
            }
            continue;
        };
        let mut larger = [&rules[..], std::slice::from_ref(next)].concat();
        let still_open = addable(&open, &mut larger, judge)?;
        let before = passed.clone();
        // To pass over a rule leads nowhere unless later ones can come into conflict with it.
        let utmost: Vec<_> = larger.iter().chain(open.iter().copied()).cloned().collect();
        if open.iter().any(|rule| rule.rhs == next.rhs) || !judge.admits(&utmost)? {
            passed.push(next);
            pending.push((rules, open, passed));
        }
        pending.push((larger, still_open, before));
    }
    Ok(())
}

fn is_below(lower: &Grammar, upper: &Grammar, effort: &mut Effort) -> Result<bool> {
    effort.spend(COMPARING * (lower.rules().len() + upper.rules().len()))?;
    Ok(separating_skeleton(lower, upper, effort.budget())?.is_none())
}

/// Puts `new` in the place of the grammars below it, unless it is below one itself.
fn offer(new: Grammar, boundary: &mut Vec<Grammar>, effort: &mut Effort) -> Result<()> {
    for old in boundary.iter() {
        if is_below(&new, old, effort)? {
            return Ok(());
        }
    }
    let covered = boundary.iter().map(|old| is_below(old, &new, effort));
    let mut covered = covered.collect::<Result<Vec<_>>>()?.into_iter();
    boundary.retain(|_| covered.next() == Some(false));
    boundary.push(new);
    Ok(())
}

impl Learner for Containment {
    fn profile(&self) -> Result<Profile> {
        if !(1..=MOST_NONTERMINALS).contains(&self.nonterminals) {
            let reason = format!("nonterminals is from 1 to {MOST_NONTERMINALS}");
            return Err(Error::parameter("containment", reason));
        }
        let class = format!("INVERTIBLE-CNF({})", self.nonterminals);
        Ok(Profile::new(Needs::Labelled, class, Family::ContextFree).heuristic())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        if self.general {
            let general = self.boundaries(sample, budget)?.general;
            if let Some(grammar) = general.grammars.into_iter().next() {
                if !general.is_complete {
                    budget.notice("the search stopped early, so a more general grammar may exist");
                }
                return Ok(Hypothesis::Grammar(grammar));
            }
            budget.notice(
                "no grammar of the general boundary was reached; looking for a smallest one",
            );
        }
        let evidence = Evidence::new(sample, false, budget)?;
        let mut judge = Judge::new(&evidence, effort(self.effort, budget));
        let form = Form::Invertible(self.nonterminals);
        let smallest = reduced::smallest("containment", form, &mut judge)?;
        let mut lowest = evidence.grammar(&smallest[0])?;
        for rules in &smallest[1..] {
            let other = evidence.grammar(rules)?;
            if separating_skeleton(&other, &lowest, budget)?.is_none() {
                lowest = other;
            }
        }
        Ok(Hypothesis::Grammar(lowest))
    }
}

register!(Learner Containment as "containment" {
    summary: "Searches the invertible grammars in normal form, ordered by their skeletons",
    source: "Giordano 1994",
    example: "containment(4, effort=300000)",
    positional: 1,
});
