//! The subsequences that a word may have.

use serde::{Deserialize, Serialize};

use super::{Factors, REMEMBERED_MEGABYTES, SubsequenceWalk, breadth_first};
use crate::{
    Budget, Dfa, Error, Family, Hypothesis, Language, Recognizer, Result, Run, State, Symbol,
    plural,
};

/// The words whose subsequences of at most k letters are all in a prefix tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Subsequences {
    k: usize,
    /// Numbered breadth first, so the nodes above depth k come first.
    tree: Dfa,
    /// The number of those nodes.
    #[serde(skip)]
    inner: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    k: usize,
    tree: Dfa,
}

impl TryFrom<Stored> for Subsequences {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.k, &stored.tree)
    }
}

impl Subsequences {
    /// Allows the words of `tree`, a prefix tree of depth at most `k` whose states all accept.
    pub fn new(k: usize, tree: &Dfa) -> Result<Self> {
        let malformed = |reason| Err(Error::malformed("set of subsequences", reason));
        let (tree, _) = breadth_first(tree)?;
        if tree.edge_count() + 1 != tree.state_count()
            || !tree.states().all(|node| tree.is_accepting(node))
        {
            return malformed("it is not a prefix tree whose states all accept");
        }
        let mut depths = vec![0];
        tree.edges().for_each(|(parent, _, _)| depths.push(depths[parent as usize] + 1));
        if k == 0 || depths.last().is_some_and(|&deepest| deepest > k) {
            return malformed("k must be at least 1, and no subsequence longer");
        }
        Ok(Self { k, inner: depths.partition_point(|&depth| depth < k), tree })
    }
}

impl Language for Subsequences {
    fn describe(&self) -> String {
        format!("set of {}", plural(self.tree.edge_count(), "subsequence"))
    }

    fn family(&self) -> Family {
        Family::Regular
    }

    fn recognizer(&self) -> Recognizer {
        let (k, tree) = (self.k, self.tree.clone());
        let mut walk = SubsequenceWalk::default();
        Box::new(move |word, budget| {
            let stuck = walk.walk(word, k, budget, |node, letter| Ok(tree.step(node, letter)))?;
            Ok(stuck.map_or(Run::Accepted, Run::StuckAt))
        })
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.tree.last_letter()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        let renamed = Self::new(self.k, &self.tree.rename(new)?)?;
        Ok(Hypothesis::Factors(Factors::Subsequences(renamed)))
    }

    /// A state says which short subsequences may still come: after the letter `a`, `u` may if both
    /// `u` and `au` might before. Remembering those that were read would take far more states.
    fn automaton(&self, _: usize, budget: &Budget) -> Result<Option<Dfa>> {
        let inner_edges: Vec<_> = self.tree.edges().take(self.inner - 1).collect();
        let (mut shifted, mut bytes) = (Vec::new(), 0);
        let dfa = Dfa::explore(vec![true; self.inner], budget, |may_come: &Vec<bool>, edges| {
            let may = |node: &State| may_come.get(*node as usize).is_none_or(|&may| may);
            for &(letter, first) in self.tree.edges_from(0).iter().filter(|edge| may(&edge.1)) {
                shifted.clear();
                shifted.push(Some(first));
                for &(parent, last, _) in &inner_edges {
                    let longer = shifted[parent as usize].and_then(|at| self.tree.step(at, last));
                    shifted.push(longer.filter(may));
                }
                let both =
                    may_come.iter().zip(&shifted).map(|(&own, longer)| own && longer.is_some());
                edges.push((letter, both.collect()));
                bytes += size_of::<Vec<bool>>() + self.inner;
                budget.check_memory_of(
                    "MB of sets of subsequences",
                    bytes,
                    REMEMBERED_MEGABYTES,
                )?;
            }
            Ok(true)
        });
        dfa.map(Some)
    }
}
