//! Lowering the fan-out: components that are always empty go, and those that are always
//! adjacent become one.

use super::{Grammar, Item, Nonterminal, Rule};
use crate::Result;

/// For each component, the one that always follows it.
type Followers = Vec<Option<u32>>;

/// The new components of a nonterminal, each as the old ones that it joins.
type Chains = Vec<Vec<u32>>;

impl Grammar {
    /// An equivalent grammar with fewer components where that is easy. It must be trimmed.
    pub(super) fn joined(self) -> Result<Self> {
        if self.fan_out() == 1 {
            return Ok(self);
        }
        let nonempty = self.nonempty_components();
        let grammar = self.regrouped(nonempty)?;
        let chains = grammar.chains(&grammar.followers());
        grammar.regrouped(chains)
    }

    /// Each component that yields a symbol in some derivation, on its own; at least the first.
    fn nonempty_components(&self) -> Vec<Chains> {
        let mut yields: Vec<_> =
            self.nonterminals().map(|each| vec![false; self.fan_out_of(each)]).collect();
        self.fixed_point(|rule| {
            let mut grew = false;
            for (component, items) in rule.components.iter().enumerate() {
                let has_symbol = items.iter().any(|&item| match item {
                    Item::Terminal(_) => true,
                    Item::Part(child, part) => {
                        yields[rule.children[child as usize] as usize][part as usize]
                    }
                });
                grew |= has_symbol
                    && !std::mem::replace(&mut yields[rule.lhs as usize][component], true);
            }
            grew
        });
        let kept = |yields: &Vec<bool>| {
            let kept: Chains =
                (0..).zip(yields).filter(|one| *one.1).map(|one| vec![one.0]).collect();
            if kept.is_empty() { vec![vec![0]] } else { kept }
        };
        yields.iter().map(kept).collect()
    }

    /// The greatest fixed point: a first use proposes who follows whom, and later ones can only object.
    fn followers(&self) -> Vec<Followers> {
        let mut followers: Vec<Option<Followers>> = vec![None; self.nonterminals().len()];
        followers[0] = Some(vec![None]);
        let mut pending = vec![0];
        while let Some(parent) = pending.pop() {
            let chains = chains_of(followers[parent as usize].as_deref().unwrap_or_default());
            for rule in self.rules_of(parent) {
                for (&child, seen) in rule.children.iter().zip(self.neighbours(rule, &chains)) {
                    let known = &mut followers[child as usize];
                    let agreed =
                        known.iter().flatten().zip(&seen).map(|(a, b)| a.filter(|_| a == b));
                    let agreed = if known.is_some() { agreed.collect() } else { seen };
                    if known.as_ref() != Some(&agreed) {
                        *known = Some(agreed);
                        pending.push(child);
                    }
                }
            }
        }
        followers.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Who follows whom in each child of `rule`, once its left side is joined into `chains`.
    fn neighbours(&self, rule: &Rule, chains: &Chains) -> Vec<Followers> {
        let nobody = |&child: &Nonterminal| vec![None; self.fan_out_of(child)];
        let mut followers: Vec<_> = rule.children.iter().map(nobody).collect();
        for chain in chains {
            for pair in items_of(rule, chain).zip(items_of(rule, chain).skip(1)) {
                if let (Item::Part(child, first), Item::Part(same, second)) = pair
                    && child == same
                {
                    followers[child as usize][first as usize] = Some(second);
                }
            }
        }
        followers
    }

    /// The chains of each nonterminal, in the order in which its first use has them in the word.
    fn chains(&self, followers: &[Followers]) -> Vec<Chains> {
        let mut chains: Vec<Chains> = followers.iter().map(|one| chains_of(one)).collect();
        let mut ordered = vec![false; chains.len()];
        for rule in self.rules() {
            let items: Vec<_> = items_of(rule, &chains[rule.lhs as usize].concat()).collect();
            for (&child, index) in rule.children.iter().zip(0..) {
                if !std::mem::replace(&mut ordered[child as usize], true) {
                    let place =
                        |part| items.iter().position(|&item| item == Item::Part(index, part));
                    chains[child as usize].sort_by_cached_key(|chain| place(chain[0]));
                }
            }
        }
        chains
    }

    /// The grammar whose components are `chains`. An old component in no chain must be empty.
    fn regrouped(self, chains: Vec<Chains>) -> Result<Self> {
        let heads = |(chains, nonterminal): (&Chains, Nonterminal)| {
            let mut heads = vec![None; self.fan_out_of(nonterminal)];
            chains.iter().zip(0..).for_each(|(chain, new)| heads[chain[0] as usize] = Some(new));
            heads
        };
        let heads: Vec<Vec<Option<u32>>> = chains.iter().zip(0..).map(heads).collect();
        let regroup = |rule: Rule| {
            let renumber = |item| match item {
                Item::Terminal(_) => Some(item),
                Item::Part(child, part) => {
                    let nonterminal = rule.children[child as usize];
                    Some(Item::Part(child, heads[nonterminal as usize][part as usize]?))
                }
            };
            let join = |chain: &Vec<u32>| items_of(&rule, chain).filter_map(renumber).collect();
            let mut components: Vec<Vec<_>> = chains[rule.lhs as usize].iter().map(join).collect();
            // A child that yields nothing keeps one component, which needs a place.
            let used =
                |child| components.iter().flatten().any(|&item| item == Item::Part(child, 0));
            let silent: Vec<_> =
                (0..rule.children.len() as u32).filter(|&child| !used(child)).collect();
            components[0].extend(silent.into_iter().map(|child| Item::Part(child, 0)));
            Rule { components, ..rule }
        };
        self.changed(|rules| rules.into_iter().map(regroup).collect())
    }
}

fn items_of<'a>(rule: &'a Rule, chain: &'a [u32]) -> impl Iterator<Item = Item> {
    chain.iter().flat_map(|&component| &rule.components[component as usize]).copied()
}

fn chains_of(followers: &[Option<u32>]) -> Chains {
    let mut is_head = vec![true; followers.len()];
    followers.iter().flatten().for_each(|&follower| is_head[follower as usize] = false);
    let chain = |head| std::iter::successors(Some(head), |&at| followers[at as usize]).collect();
    (0..followers.len() as u32).filter(|&at| is_head[at as usize]).map(chain).collect()
}
