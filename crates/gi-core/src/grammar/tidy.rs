//! Making a grammar small enough to read, without changing its words or their probabilities.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Grammar, Item, Nonterminal, Rule};
use crate::{Budget, Nfa, Numbering, Result};

/// Beyond this many rules nobody reads a grammar, so the costlier polish is left out.
const READABLE_RULES: usize = 400;

/// The number of rules that merging may look at before it gives up.
const MERGE_EFFORT: usize = 5_000_000;

impl Grammar {
    /// The rules that occur in some derivation, with nonterminals numbered as they are reached.
    pub fn trimmed(&self) -> Result<Self> {
        let productive = self.derives_with(|rule| rule.weight > 0.0);
        let mut reached = Numbering::from_iter([0]);
        let (mut rules, mut lhs) = (Vec::new(), 0);
        while let Some(&old) = reached.get_index(lhs as usize) {
            for rule in self.rules_of(old) {
                if rule.weight > 0.0
                    && rule.children.iter().all(|&child| productive[child as usize])
                {
                    let number = |&child: &Nonterminal| reached.insert_full(child).0 as Nonterminal;
                    let children = rule.children.iter().map(number).collect();
                    rules.push(Rule { lhs, children, ..rule.clone() });
                }
            }
            lhs += 1;
        }
        self.with_rules(rules)
    }

    /// The words of either grammar.
    pub fn union(&self, other: &Self) -> Result<Self> {
        let mut rules = Vec::new();
        for (grammar, shift) in [(self, 1), (other, 1 + self.nonterminals().end)] {
            rules.push(Rule::context_free(0, [super::Element::Nonterminal(shift)]));
            rules.extend(grammar.rules().iter().map(|rule| rule.renumbered(|old| old + shift)));
        }
        self.with_rules(rules)
    }

    /// An equivalent grammar that is trimmed and small, with probabilities that sum to 1.
    pub fn tidied(&self, budget: &Budget) -> Result<Self> {
        let grammar = self.trimmed()?.normalized(budget)?.joined()?.polished(budget)?;
        if grammar.is_weighted() || grammar.rules().len() > READABLE_RULES {
            return Ok(grammar);
        }
        let small = budget.clone().with_states(10 * READABLE_RULES);
        let Ok(Some(dfa)) = grammar.to_minimal_automaton(&small) else { return Ok(grammar) };
        let minimal = Self::from_automaton(&Nfa::from(&dfa), false)?.polished(budget)?;
        let is_smaller = minimal.rules().len() < grammar.rules().len()
            && minimal.nonterminals().len() <= grammar.nonterminals().len();
        Ok(if is_smaller { minimal } else { grammar })
    }

    fn polished(&self, budget: &Budget) -> Result<Self> {
        let mut grammar = self.without_trivial_nonterminals()?.merged(budget)?;
        if grammar.rules().len() > READABLE_RULES {
            return Ok(grammar);
        }
        if !grammar.is_weighted() {
            let other =
                grammar.with_fewer_empty_rules()?.merged(budget)?.with_plain_start()?.inlined()?;
            grammar = grammar.inlined()?;
            let size = |one: &Self| (one.rules().len(), one.nonterminals().len());
            grammar = if size(&other) <= size(&grammar) { other } else { grammar };
        }
        grammar.inlined()?.without_trivial_nonterminals()?.merged(budget)
    }

    /// Without nonterminals that have one rule and no child, or a start that only names another.
    fn without_trivial_nonterminals(&self) -> Result<Self> {
        let leaf = |nonterminal| match self.rules_of(nonterminal) {
            [only] if only.children.is_empty() => Some(only),
            _ => None,
        };
        let mut start = 0;
        for _ in self.nonterminals() {
            match self.rules_of(start) {
                [only] if only.is_unit() => start = only.children[0],
                _ => break,
            }
        }
        let swap = |old| {
            if old == start {
                0
            } else if old == 0 {
                start
            } else {
                old
            }
        };
        let rules = self.rules().iter().map(|rule| {
            let leaves =
                (0..rule.children.len()).filter_map(|at| Some((at, leaf(rule.children[at])?)));
            leaves
                .rfold(rule.clone(), |rule, (at, leaf)| rule.substitute(at, leaf))
                .renumbered(swap)
        });
        self.with_rules(rules)?.trimmed()
    }

    /// With nonterminals made one where they have the same rules, up to that very merging.
    fn merged(&self, budget: &Budget) -> Result<Self> {
        let mut class: Vec<Nonterminal> = vec![0; self.nonterminals().len()];
        let mut classes = 1;
        for _ in 0..MERGE_EFFORT / (self.rules().len() + 1) {
            budget.check()?;
            let mut signatures = Numbering::default();
            let signature = |nonterminal: Nonterminal| {
                let shape = |rule: &'_ Rule| {
                    let children = rule.children.iter().map(|&child| class[child as usize]);
                    (children.collect::<Vec<_>>(), rule.weight.to_bits())
                };
                let rules = self.rules_of(nonterminal).iter();
                let mut rules: Vec<_> = rules.map(|rule| (&rule.components, shape(rule))).collect();
                rules.sort_unstable();
                if !self.is_weighted() {
                    rules.dedup();
                }
                signatures.insert_full((class[nonterminal as usize], rules)).0 as Nonterminal
            };
            class = self.nonterminals().map(signature).collect();
            if std::mem::replace(&mut classes, signatures.len()) == signatures.len() {
                let mut met = vec![false; classes];
                let is_first = |&one: &Nonterminal| {
                    !std::mem::replace(&mut met[class[one as usize] as usize], true)
                };
                let rules = self.nonterminals().filter(is_first).flat_map(|one| self.rules_of(one));
                return self
                    .of_distinct(rules.map(|rule| rule.renumbered(|old| class[old as usize])));
            }
        }
        Ok(self.clone())
    }

    /// A trimmed grammar of `rules`, with equal ones made one.
    pub(super) fn of_distinct(&self, rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        let mut weights = IndexMap::<_, f64, FxBuildHasher>::default();
        for Rule { lhs, children, components, weight } in rules {
            *weights.entry((lhs, children, components)).or_default() += weight;
        }
        let rule =
            |((lhs, children, components), weight)| Rule { lhs, children, components, weight };
        self.with_rules(weights.into_iter().map(rule))?.trimmed()
    }

    /// With each empty rule applied in the rules that use it, as `S -> a S b | a b` has it.
    fn with_fewer_empty_rules(&self) -> Result<Self> {
        let uses = self.uses();
        let is_removed = |rule: &Rule| {
            let alone = |&user: &u32| self.rules()[user as usize].children.len() == 1;
            rule.lhs != 0 && rule.items().next().is_none() && uses.get(rule.lhs).iter().all(alone)
        };
        let (removed, mut rules): (Vec<_>, Vec<_>) =
            self.rules().iter().cloned().partition(is_removed);
        for empty in &removed {
            let users = uses.get(empty.lhs).iter().map(|&user| &self.rules()[user as usize]);
            rules.extend(users.map(|user| user.substitute(0, empty)));
        }
        self.of_distinct(rules)
    }

    /// With the one rule `S(x1 x2) <- A(x1, x2)` for the start, where its rules only repeat A's.
    fn with_plain_start(self) -> Result<Self> {
        let own = self.rules_of(0);
        for &child in own.iter().flat_map(|rule| &rule.children).filter(|&&child| child != 0) {
            let parts = (0..self.fan_out_of(child) as u32).map(|part| Item::Part(0, part));
            let plain = Rule {
                lhs: 0,
                children: vec![child],
                components: vec![parts.collect()],
                weight: 1.0,
            };
            let repeated: Vec<_> =
                self.rules_of(child).iter().map(|rule| plain.substitute(0, rule)).collect();
            if own.iter().all(|rule| repeated.contains(rule))
                && repeated.iter().all(|rule| own.contains(rule))
            {
                return self.of_distinct(
                    [plain].into_iter().chain(self.rules()[own.len()..].iter().cloned()),
                );
            }
        }
        Ok(self)
    }

    /// With each nonterminal that is used once written out where it is used.
    fn inlined(&self) -> Result<Self> {
        let mut grammar = self.clone();
        loop {
            let uses = grammar.uses();
            let once = grammar.nonterminals().skip(1).find(|&one| uses.get(one).len() == 1);
            let Some(inner) = once else { return Ok(grammar) };
            let rules = grammar.rules().iter().flat_map(|rule| {
                match rule.children.iter().position(|&child| child == inner) {
                    Some(at) => {
                        grammar.rules_of(inner).iter().map(|own| rule.substitute(at, own)).collect()
                    }
                    None => vec![rule.clone()],
                }
            });
            grammar = grammar.of_distinct(rules)?;
        }
    }
}

impl Rule {
    /// Whether it is `A -> B`.
    pub fn is_unit(&self) -> bool {
        matches!(&self.components[..], [only] if only[..] == [Item::Part(0, 0)])
    }

    /// The same rule with its nonterminals numbered anew.
    pub fn renumbered(&self, new: impl Fn(Nonterminal) -> Nonterminal) -> Self {
        let children = self.children.iter().map(|&child| new(child)).collect();
        Self { lhs: new(self.lhs), children, ..self.clone() }
    }

    /// This rule with `inner` applied to the child at index `at`.
    pub fn substitute(&self, at: usize, inner: &Self) -> Self {
        let (place, added) = (at as u32, inner.children.len() as u32);
        let shifted = |&item: &Item| match item {
            Item::Part(child, part) => Item::Part(child + place, part),
            terminal => terminal,
        };
        let replace = |items: &Vec<Item>| {
            let mut new = Vec::with_capacity(items.len());
            for &item in items {
                match item {
                    Item::Part(child, part) if child == place => {
                        new.extend(inner.components[part as usize].iter().map(shifted));
                    }
                    Item::Part(child, part) if child > place => {
                        new.push(Item::Part(child + added - 1, part));
                    }
                    kept => new.push(kept),
                }
            }
            new
        };
        Self {
            lhs: self.lhs,
            children: [&self.children[..at], &inner.children, &self.children[at + 1..]].concat(),
            components: self.components.iter().map(replace).collect(),
            weight: self.weight * inner.weight,
        }
    }
}
