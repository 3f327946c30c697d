//! Which nonterminals of a grammar derive a node of a skeleton.

use gi_core::{Effort, Element, Grammar, Nonterminal, Result, Rule};
use rustc_hash::FxHashMap;

use crate::production::{children, renumbered};

/// What a lookup costs in steps of effort.
const LOOKUP_STEPS: usize = 8;

/// The rules of a context-free grammar, by the shape of their right side and their first child.
pub(super) struct Labeller<'a> {
    rules: FxHashMap<Vec<Element>, FxHashMap<Option<Nonterminal>, Vec<&'a Rule>>>,
}

/// A right side without the names of its children.
fn shape(rhs: impl Iterator<Item = Element>) -> Vec<Element> {
    rhs.map(|element| renumbered(element, |_| 0)).collect()
}

impl<'a> Labeller<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let mut rules = FxHashMap::<_, FxHashMap<_, Vec<_>>>::default();
        for rule in grammar.rules() {
            let alike = rules.entry(shape(rule.elements())).or_default();
            alike.entry(rule.children.first().copied()).or_default().push(rule);
        }
        Self { rules }
    }

    /// The sorted nonterminals that derive `node`, given those of each of its inner children.
    pub fn labels<'b>(
        &self,
        node: &[Element],
        of_child: impl Fn(Nonterminal) -> &'b Vec<Nonterminal>,
        effort: &mut Effort,
    ) -> Result<Vec<Nonterminal>> {
        effort.spend(2 * LOOKUP_STEPS + node.len())?;
        let Some(alike) = self.rules.get(&shape(node.iter().copied())) else {
            return Ok(Vec::new());
        };
        let firsts: Vec<_> = match children(node).next() {
            Some(child) => of_child(child).iter().copied().map(Some).collect(),
            None => vec![None],
        };
        let fits = |rule: &&&Rule| {
            let mut pairs = rule.children.iter().zip(children(node));
            pairs.all(|(label, child)| of_child(child).binary_search(label).is_ok())
        };
        let mut labels = Vec::new();
        for first in firsts {
            let rules = alike.get(&first).map_or(&[][..], Vec::as_slice);
            effort.spend(LOOKUP_STEPS + rules.len() * node.len())?;
            labels.extend(rules.iter().filter(fits).map(|rule| rule.lhs));
        }
        labels.sort_unstable();
        labels.dedup();
        Ok(labels)
    }
}
