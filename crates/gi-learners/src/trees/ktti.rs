//! k-testable tree languages in the strict sense (Ruiz and García's k-TTI).
//!
//! Exactly the sample's forks of k levels, its roots of k − 1 levels and its subtrees of fewer than
//! k levels are allowed. The state of a node is the top k − 1 levels of its subtree, where a node
//! on the last level does not show how many children it has; so k = 2 gives one nonterminal. The
//! result is the smallest such language that holds the sample, and shrinks as k grows. A known
//! node costs one lookup, and a new one at most the size of its fork.

use gi_core::{
    Budget, Element, Error, Family, Learner, Needs, Nonterminal, Numbering, Online, Profile,
    Result, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::naming::{Naming, learner};

/// Learns the smallest k-testable set of skeletons that holds the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ktti {
    /// The number of levels in a fork, at least 2.
    pub k: usize,
}

impl Ktti {
    /// The learner for forks of `k` levels.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Ktti {
    fn default() -> Self {
        Self::new(3)
    }
}

impl Learner for Ktti {
    fn profile(&self) -> Result<Profile> {
        if self.k < 2 {
            return Err(Error::parameter("ktti", "k is at least 2"));
        }
        Ok(Profile::new(Needs::Structure, format!("{}-TS-TREES", self.k), Family::ContextFree))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        let mut tops = Tops { deepest: self.k.saturating_sub(2), ..Tops::default() };
        tops.intern(Box::default());
        learner(tops)
    }
}

/// The node without children, which is all that is left of a tree cut to one level.
const STUMP: Nonterminal = 0;

/// What a top takes beside its children.
const TOP_BYTES: usize = 80;

/// The tops of trees, each held once as a list of symbols and smaller tops.
#[derive(Default)]
struct Tops {
    deepest: usize,
    tops: Numbering<Box<[Element]>>,
    depths: Vec<usize>,
    /// Each top without its last level, once that was asked for.
    shorter: Vec<Option<Nonterminal>>,
    bytes: usize,
}

impl Tops {
    fn intern(&mut self, children: Box<[Element]>) -> Nonterminal {
        let depth = children.iter().map(|&child| 1 + self.depth(child)).max().unwrap_or(0);
        let bytes = TOP_BYTES + size_of_val(&*children);
        let (top, is_new) = self.tops.insert_full(children);
        if is_new {
            self.bytes += bytes;
            self.depths.push(depth);
            self.shorter.push((depth <= 1).then_some(STUMP));
        }
        top as Nonterminal
    }

    fn depth(&self, child: Element) -> usize {
        match child {
            Element::Terminal(_) => 0,
            Element::Nonterminal(top) => self.depths[top as usize],
        }
    }

    fn without_last_level(&mut self, whole: Nonterminal, budget: &Budget) -> Result<Nonterminal> {
        let mut pending = vec![whole as usize];
        while let Some(&top) = pending.last() {
            if self.shorter[top].is_some() {
                pending.pop();
                continue;
            }
            let waiting = pending.len();
            let cut = |&child: &Element| match child {
                Element::Nonterminal(below) if self.depth(child) + 1 == self.depths[top] => {
                    let shorter = self.shorter[below as usize];
                    pending.extend(shorter.is_none().then_some(below as usize));
                    Element::Nonterminal(shorter.unwrap_or(STUMP))
                }
                kept => kept,
            };
            let children = self.tops[top].iter().map(cut).collect();
            if pending.len() == waiting {
                self.shorter[top] = Some(self.intern(children));
                budget.check_memory("MB of forks", self.bytes)?;
                budget.check_every(self.tops.len())?;
            }
        }
        Ok(self.shorter[whole as usize].unwrap_or(STUMP))
    }
}

impl Naming for Tops {
    fn name(&mut self, children: &[Element], budget: &Budget) -> Result<Nonterminal> {
        let fork = self.intern(children.into());
        if self.depths[fork as usize] > self.deepest {
            return self.without_last_level(fork, budget);
        }
        Ok(fork)
    }
}

register!(Learner Ktti as "ktti" {
    summary: "Allows exactly the forks of k levels that the sample's trees have",
    source: "Ruiz and García 1994",
    example: "ktti(3)",
    aliases: &["TTI"],
    positional: 1,
});
