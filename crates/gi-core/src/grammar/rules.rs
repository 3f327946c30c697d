//! The grammar type and its invariants.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Element, Item, Nonterminal, Rule};
use crate::{Error, Groups, Result, Spelled, Symbol};

/// A multiple context-free grammar, with or without probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Grammar {
    /// Sorted by left side.
    rules: Vec<Rule>,
    /// Where the rules of each nonterminal start, and where the last ones end.
    starts: Vec<usize>,
    fan_outs: Vec<usize>,
    names: Vec<String>,
    weighted: bool,
}

impl Grammar {
    /// A grammar without probabilities. Nonterminals are numbered from 0 without large gaps.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        Self::build(rules.into_iter().map(|rule| rule.weighing(1.0)).collect(), false)
    }

    /// A grammar whose rules' weights are probabilities.
    pub fn weighted(rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        Self::build(rules.into_iter().collect(), true)
    }

    /// A grammar of other rules, with probabilities if this one has them.
    pub fn with_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        if self.weighted { Self::weighted(rules) } else { Self::new(rules) }
    }

    /// The same with the rules that `change` makes of its own, which are not copied.
    pub(crate) fn changed(self, change: impl FnOnce(Vec<Rule>) -> Vec<Rule>) -> Result<Self> {
        Self::build(change(self.rules), self.weighted)
    }

    /// The same without probabilities.
    pub fn unweighted(self) -> Self {
        let rules = self.rules.into_iter().map(|rule| rule.weighing(1.0)).collect();
        Self { rules, weighted: false, ..self }
    }

    fn build(mut rules: Vec<Rule>, weighted: bool) -> Result<Self> {
        if !rules.is_sorted_by_key(|rule| rule.lhs) {
            rules.sort_by_cached_key(|rule| rule.lhs);
        }
        let mentioned = rules.iter().flat_map(|rule| rule.children.iter().chain([&rule.lhs]));
        let count = mentioned.clone().max().map_or(1, |&last| last as usize + 1);
        if count > (1 << 22) + 2 * mentioned.count() {
            return Err(Error::malformed(
                "grammar",
                format!("nonterminal {count} is out of range"),
            ));
        }
        let mut starts = vec![0; count + 1];
        rules.iter().for_each(|rule| starts[rule.lhs as usize + 1] += 1);
        for nonterminal in 0..count {
            starts[nonterminal + 1] += starts[nonterminal];
        }
        let fan_outs = fan_outs(&rules, count).map_err(|why| Error::malformed("grammar", why))?;
        Ok(Self { rules, starts, fan_outs, names: Vec::new(), weighted })
    }

    /// Gives the first nonterminals these names, which are distinct.
    pub fn named(self, names: Vec<String>) -> Self {
        Self { names, ..self }
    }

    /// Whether its nonterminals were given names.
    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    /// The name of `nonterminal`: the given one, else `S`, `A`, `B`, … and `N26` onwards.
    pub fn name(&self, nonterminal: Nonterminal) -> Cow<'_, str> {
        const LETTERS: &str = "SABCDEFGHIJKLMNOPQRTUVWXYZ";
        let at = nonterminal as usize;
        match (self.names.get(at), LETTERS.get(at..=at)) {
            (Some(name), _) => name.into(),
            (None, Some(letter)) if self.names.is_empty() => letter.into(),
            _ => format!("N{nonterminal}").into(),
        }
    }

    /// Every rule, by left side.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The indices in [`rules`](Self::rules) of the rules of `nonterminal`.
    pub fn rule_range(&self, nonterminal: Nonterminal) -> std::ops::Range<usize> {
        self.starts[nonterminal as usize]..self.starts[nonterminal as usize + 1]
    }

    /// The rules of `nonterminal`.
    pub fn rules_of(&self, nonterminal: Nonterminal) -> &[Rule] {
        &self.rules[self.rule_range(nonterminal)]
    }

    /// Every nonterminal.
    pub fn nonterminals(&self) -> std::ops::Range<Nonterminal> {
        0..self.fan_outs.len() as Nonterminal
    }

    /// The number of components of `nonterminal`.
    pub fn fan_out_of(&self, nonterminal: Nonterminal) -> usize {
        self.fan_outs[nonterminal as usize]
    }

    /// The largest number of components: 1 for a context-free grammar.
    pub fn fan_out(&self) -> usize {
        self.fan_outs.iter().copied().max().unwrap_or(1)
    }

    /// Whether the rules carry probabilities.
    pub fn is_weighted(&self) -> bool {
        self.weighted
    }

    /// For each nonterminal, the indices of the rules that have it as a child, once for each time.
    pub fn uses(&self) -> Groups<u32> {
        let uses = self
            .rules
            .iter()
            .zip(0..)
            .flat_map(|(rule, index)| rule.children.iter().map(move |&child| (child, index)));
        Groups::new(self.fan_outs.len(), uses)
    }

    /// Applies `update` to every rule, and again to the users of a nonterminal whenever it says
    /// that what is known of the rule's left side has changed.
    pub fn fixed_point(&self, mut update: impl FnMut(&Rule) -> bool) {
        let uses = self.uses();
        let mut pending: VecDeque<u32> = (0..self.rules.len() as u32).rev().collect();
        let mut is_pending = vec![true; self.rules.len()];
        while let Some(index) = pending.pop_front() {
            is_pending[index as usize] = false;
            let rule = &self.rules[index as usize];
            if update(rule) {
                let is_new =
                    |&&user: &&u32| !std::mem::replace(&mut is_pending[user as usize], true);
                pending.extend(uses.get(rule.lhs).iter().filter(is_new));
            }
        }
    }

    /// For each nonterminal, whether it has a derivation of `allowed` rules only.
    pub fn derives_with(&self, allowed: impl Fn(&Rule) -> bool) -> Vec<bool> {
        let mut derives = vec![false; self.fan_outs.len()];
        self.fixed_point(|rule| {
            rule.children.iter().all(|&child| derives[child as usize])
                && allowed(rule)
                && !std::mem::replace(&mut derives[rule.lhs as usize], true)
        });
        derives
    }

    /// The words of either grammar.
    pub fn union(&self, other: &Self) -> Result<Self> {
        let mut rules = Vec::new();
        for (grammar, shift) in [(self, 1), (other, 1 + self.nonterminals().end)] {
            rules.push(Rule::context_free(0, [Element::Nonterminal(shift)]));
            rules.extend(grammar.rules().iter().map(|rule| rule.renumbered(|old| old + shift)));
        }
        self.with_rules(rules)
    }

    /// The same grammar with each terminal `a` called `new[a]`.
    pub fn rename(&self, new: &[Symbol]) -> Self {
        let mut grammar = self.clone();
        for item in grammar.rules.iter_mut().flat_map(|rule| &mut rule.components).flatten() {
            if let Item::Terminal(symbol) = item {
                *symbol = new[*symbol as usize];
            }
        }
        grammar
    }
}

/// The number of components of each nonterminal, on which all rules must agree.
fn fan_outs(rules: &[Rule], count: usize) -> Result<Vec<usize>, String> {
    let mut fan_outs = vec![0; count];
    fan_outs[0] = 1;
    let mut agree = |nonterminal: Nonterminal, components: usize| {
        let known = &mut fan_outs[nonterminal as usize];
        *known = if *known == 0 { components } else { *known };
        if *known == components && components > 0 {
            return Ok(());
        }
        Err(format!("nonterminal {nonterminal} has {components} components, and elsewhere {known}"))
    };
    let mut parts = Vec::new();
    for rule in rules {
        if !(rule.weight >= 0.0 && rule.weight.is_finite()) {
            return Err(format!("{} is not a probability", rule.weight));
        }
        agree(rule.lhs, rule.components.len())?;
        parts.clear();
        parts.extend(rule.items().filter(|item| matches!(item, Item::Part(..))));
        parts.sort_unstable();
        let mut rest = &parts[..];
        for (&nonterminal, child) in rule.children.iter().zip(0..) {
            let in_order =
                |&(&item, component): &(&Item, u32)| item == Item::Part(child, component);
            let components = rest.iter().zip(0..).take_while(in_order).count();
            agree(nonterminal, components)?;
            rest = &rest[components..];
        }
        if !rest.is_empty() {
            return Err("a rule must use each component of each child exactly once".to_owned());
        }
    }
    Ok(fan_outs.into_iter().map(|components| components.max(1)).collect())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    weighted: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    rules: Vec<Rule>,
}

impl TryFrom<Stored> for Grammar {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        if !stored.weighted && stored.rules.iter().any(|rule| rule.weight != 1.0) {
            return Err(Error::malformed("grammar", "it has no probabilities, but a rule has one"));
        }
        Ok(Self::build(stored.rules, stored.weighted)?.named(stored.names))
    }
}

impl From<Grammar> for Stored {
    fn from(Grammar { weighted, names, rules, .. }: Grammar) -> Self {
        Self { weighted, names, rules }
    }
}

/// As a parameter of a stage, a grammar is given by the path of its file.
impl schemars::JsonSchema for Spelled<Grammar> {
    fn schema_name() -> Cow<'static, str> {
        "GrammarFile".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "object"], "x-gi": "grammar" })
    }
}
