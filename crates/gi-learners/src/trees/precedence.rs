//! Free operator precedence grammars (Crespi-Reghizzi).
//!
//! A node is named by its leftmost and rightmost terminal sets: the symbols that can be the first,
//! or the last, terminal of a sentential form under it. In `[[a] + [[a] * [a]]]` they are {+, a}
//! and {+, *, a}. The result is the smallest free grammar that has the sample's skeletons. A node
//! over one other node shares its name, so such chains may have any length. Neighbouring nodes,
//! which an operator grammar lacks, are our own extension by the same definition. The class cannot
//! count, and its grammars may grow exponentially with the alphabet, though never beyond the
//! sample. A known node costs one lookup, and a new one the size of its children's sets.

use gi_core::{
    Budget, Element, Family, Learner, Needs, Nonterminal, Numbering, Online, Profile, Result,
    Symbol, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::naming::{Naming, learner};

/// Learns the smallest free operator precedence grammar that has the sample's skeletons.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Precedence {}

impl Learner for Precedence {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Structure, "FREE-PRECEDENCE", Family::ContextFree))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        learner(TerminalSets::default())
    }
}

#[derive(Default)]
struct TerminalSets {
    /// The leftmost and the rightmost set of each name, sorted.
    names: Numbering<[Vec<Symbol>; 2]>,
    size: usize,
}

impl TerminalSets {
    /// The set on one `side` of a node, given its children from that side inwards.
    fn outermost<'a>(
        &self,
        side: usize,
        children: impl Iterator<Item = &'a Element>,
    ) -> Vec<Symbol> {
        let mut set = Vec::new();
        for &child in children {
            match child {
                Element::Nonterminal(name) => set.extend(&self.names[name as usize][side]),
                Element::Terminal(symbol) => {
                    set.push(symbol);
                    break;
                }
            }
        }
        set.sort();
        set.dedup();
        set
    }
}

impl Naming for TerminalSets {
    fn name(&mut self, children: &[Element], budget: &Budget) -> Result<Nonterminal> {
        let sets = [self.outermost(0, children.iter()), self.outermost(1, children.iter().rev())];
        let size = sets[0].len() + sets[1].len();
        let (name, is_new) = self.names.insert_full(sets);
        self.size += if is_new { size } else { 0 };
        budget.check_edges("large terminal sets", self.size / 32)?;
        Ok(name as Nonterminal)
    }
}

register!(Learner Precedence as "precedence" {
    summary: "Names each node of a tree by its leftmost and rightmost terminal sets",
    source: "Crespi-Reghizzi 1972",
    example: "precedence",
});
