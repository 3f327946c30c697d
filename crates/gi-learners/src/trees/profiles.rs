//! k-profile grammars (Crespi-Reghizzi, Guida and Mandrioli).
//!
//! A node is named by its k-profile: the first k and the last k signs of what stands between its
//! brackets, the inner brackets included. So all right sides of a nonterminal have one profile
//! (the grammar is k-homogeneous), and no two nonterminals share it (it is k-distinct). Our own
//! choice is to take the profile of each node as it stands, not of a grammar first built for its
//! word: that makes the result the smallest such grammar with the sample's skeletons, in any order.
//! It sees no deeper than k signs, so it cannot count, nor rank operators whose operands nest
//! deeper than that; `precedence` can. A known node costs one lookup, and a new one O(k).

use gi_core::{Error, Family, Learner, Needs, Online, Profile, Result, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ends::{Ends, Met, Reading};
use super::naming::learner;

/// Learns the smallest k-distinct, k-homogeneous grammar that has the sample's skeletons.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Profiles {
    /// How many symbols and brackets are read at each end of a node.
    pub k: usize,
}

impl Profiles {
    /// The learner for profiles of order `k`.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Profiles {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Learner for Profiles {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("profiles", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Structure, format!("{}-PROFILE", self.k), Family::ContextFree))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        learner(Ends::new(FirstSigns { k: self.k }))
    }
}

/// What is met when a bracketed word is read from either end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Symbol(Symbol),
    Enter,
    Leave,
}

/// The first `k` signs from one side.
struct FirstSigns {
    k: usize,
}

impl Reading for FirstSigns {
    type Sign = Sign;

    const WHAT: &'static str = "MB of profiles";

    fn read<'a>(&self, mut children: impl Iterator<Item = Met<'a, Sign>>) -> Vec<Sign> {
        let mut signs = Vec::new();
        while let Some(child) = children.next().filter(|_| signs.len() < self.k) {
            match child {
                Met::Symbol(symbol) => signs.push(Sign::Symbol(symbol)),
                Met::Node(own) => {
                    signs.extend([Sign::Enter].iter().chain(own).chain(&[Sign::Leave]))
                }
            }
        }
        signs.truncate(self.k);
        signs
    }
}

register!(Learner Profiles as "profiles" {
    summary: "Names each node of a tree by the first and last k signs of its bracketed word",
    source: "Crespi-Reghizzi, Guida and Mandrioli 1978",
    example: "profiles(2)",
    positional: 1,
});
