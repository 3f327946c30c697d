//! Free operator precedence grammars (Crespi-Reghizzi).
//!
//! A node is named by its leftmost and rightmost terminal sets: the symbols that can be the first,
//! or the last, terminal of a sentential form under it. In `[[a] + [[a] * [a]]]` they are {+, a}
//! and {+, *, a}. The result is the smallest free grammar that has the sample's skeletons. A node
//! over one other node shares its name, so such chains may have any length. Neighbouring nodes,
//! which an operator grammar lacks, are our own extension by the same definition. The class cannot
//! count, and its grammars may grow exponentially with the alphabet, though never beyond the
//! sample. A known node costs one lookup, and a new one the size of its children's sets.

use gi_core::{Family, Learner, Needs, Online, Profile, Result, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ends::{Ends, Met, Reading};
use super::naming::learner;

/// Learns the smallest free operator precedence grammar that has the sample's skeletons.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Precedence {}

impl Learner for Precedence {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Structure, "FREE-PRECEDENCE", Family::ContextFree))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        learner(Ends::new(OutermostTerminals))
    }
}

/// The sorted set of the symbols that can be the first terminal from one side.
struct OutermostTerminals;

impl Reading for OutermostTerminals {
    type Sign = Symbol;

    const WHAT: &'static str = "MB of terminal sets";

    fn read<'a>(&self, children: impl Iterator<Item = Met<'a, Symbol>>) -> Vec<Symbol> {
        let (mut set, mut distinct) = (Vec::new(), 0);
        for child in children {
            match child {
                Met::Node(own) => set.extend(own),
                Met::Symbol(symbol) => {
                    set.push(symbol);
                    break;
                }
            }
            // A wide node may repeat one large set many times.
            if set.len() > 2 * distinct + 1024 {
                tidy(&mut set);
                distinct = set.len();
            }
        }
        tidy(&mut set);
        set
    }
}

fn tidy(set: &mut Vec<Symbol>) {
    set.sort();
    set.dedup();
}

register!(Learner Precedence as "precedence" {
    summary: "Names each node of a tree by its leftmost and rightmost terminal sets",
    source: "Crespi-Reghizzi 1972",
    example: "precedence",
});
