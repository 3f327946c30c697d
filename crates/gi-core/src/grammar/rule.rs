//! One rule of a grammar.

use serde::{Deserialize, Serialize};

use crate::Symbol;

/// The index of a nonterminal. The start symbol is 0.
pub type Nonterminal = u32;

/// One piece of a component of a rule's left side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Item {
    /// A symbol.
    Terminal(Symbol),
    /// `Part(child, component)`: that component of that child of the rule.
    Part(u32, u32),
}

/// `lhs(components…) <- children…`. Each component of each child is used exactly once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The nonterminal that the rule rewrites.
    pub lhs: Nonterminal,
    /// The nonterminals of the right side.
    pub children: Vec<Nonterminal>,
    /// What the left side yields.
    pub components: Vec<Vec<Item>>,
    /// The rule's probability; 1 in a grammar without probabilities.
    pub weight: f64,
}

/// A terminal or a nonterminal on the right side of a context-free rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Element {
    /// A symbol.
    Terminal(Symbol),
    /// A nonterminal.
    Nonterminal(Nonterminal),
}

impl Rule {
    /// The context-free rule `lhs -> rhs`.
    pub fn context_free(lhs: Nonterminal, rhs: impl IntoIterator<Item = Element>) -> Self {
        let mut children = Vec::new();
        let item = |element| match element {
            Element::Terminal(symbol) => Item::Terminal(symbol),
            Element::Nonterminal(child) => {
                children.push(child);
                Item::Part(children.len() as u32 - 1, 0)
            }
        };
        let components = vec![rhs.into_iter().map(item).collect()];
        Self { lhs, children, components, weight: 1.0 }
    }

    /// The same rule with that probability.
    pub fn weighing(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        const ALLOCATION: usize = 24;
        let list =
            |items: &Vec<Item>| size_of::<Vec<Item>>() + ALLOCATION + size_of_val(&items[..]);
        size_of::<Self>() + 2 * ALLOCATION + self.components.iter().map(list).sum::<usize>()
    }

    /// The items of all components, in order.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> + Clone {
        self.components.iter().flatten().copied()
    }

    /// The right side of a context-free rule.
    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Element> + Clone {
        self.items().map(|item| match item {
            Item::Terminal(symbol) => Element::Terminal(symbol),
            Item::Part(child, _) => Element::Nonterminal(self.children[child as usize]),
        })
    }

    /// The rule's own symbols, in order.
    pub fn terminals(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.items().filter_map(|item| match item {
            Item::Terminal(symbol) => Some(symbol),
            Item::Part(..) => None,
        })
    }

    /// Whether it is `A -> B`.
    pub fn is_unit(&self) -> bool {
        matches!(&self.components[..], [only] if only[..] == [Item::Part(0, 0)])
    }

    /// The same rule with its nonterminals numbered anew.
    pub fn renumbered(&self, new: impl Fn(Nonterminal) -> Nonterminal) -> Self {
        let mut rule = self.clone();
        rule.renumber(new);
        rule
    }

    pub(super) fn renumber(&mut self, new: impl Fn(Nonterminal) -> Nonterminal) {
        self.lhs = new(self.lhs);
        self.children.iter_mut().for_each(|child| *child = new(*child));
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
