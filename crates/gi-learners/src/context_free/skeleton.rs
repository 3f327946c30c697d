//! The skeleton method for even linear languages (Radhakrishnan and Nagaraja).
//!
//! In the normal form `A -> a B b`, `A -> a`, `A -> ε` a word has one skeleton: a path whose nodes
//! pair its letters from both ends. Nodes get the same nonterminal by the rule for terminal
//! distinguishable languages, so this is [`Tdrl`] on those paths, and the language is that of
//! `sigma | tdrl`. It is our own choice to compare nodes by the set of the pairs above them.
//!
//! It identifies the languages whose paths are terminal distinguishable, in O(n log n) for n
//! letters. If the longest words still make the grammar grow, a notice says so: that is the sign of
//! a target that is not even linear, or of a sample that is too small. The sign can be absent, for
//! such a target may also be taken for a larger language of the class.

use gi_core::{
    Budget, Dfa, Element, Error, Family, Grammar, Hypothesis, Learner, Needs, Numbering, Profile,
    Result, Rule, Sample, Symbol, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::distinguishable::Tdrl;
use crate::production::check_grammar_size;

/// With words of fewer lengths than this, growth says nothing.
const FEWEST_LENGTHS: usize = 4;

/// Learns an even linear grammar from positive words, with the language that `sigma | tdrl` gives.
/// It says so if the grammar keeps growing, the sign of a target that is not even linear.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkeletonMethod {}

/// The leaves of one node: a pair of letters, or the letter in the middle of a word.
type Leaves = (Symbol, Option<Symbol>);

fn path(word: &[Symbol], nodes: &mut Numbering<Leaves>) -> Vec<Symbol> {
    let leaves =
        |at: usize| (word[at], (2 * at + 1 < word.len()).then(|| word[word.len() - 1 - at]));
    (0..word.len().div_ceil(2)).map(|at| nodes.insert_full(leaves(at)).0 as Symbol).collect()
}

/// The even linear grammar of a language of `paths`.
fn grammar(paths: &Dfa, nodes: &Numbering<Leaves>, budget: &Budget) -> Result<Grammar> {
    check_grammar_size(paths.edge_count(), 3 * paths.edge_count(), budget)?;
    let inner = paths.edges().map(|(from, node, to)| match nodes[node as usize] {
        (middle, None) => Rule::context_free(from, [Element::Terminal(middle)]),
        (left, Some(right)) => Rule::context_free(
            from,
            [Element::Terminal(left), Element::Nonterminal(to), Element::Terminal(right)],
        ),
    });
    let ends = paths.states().filter(|&state| paths.is_accepting(state));
    Grammar::new(inner.chain(ends.map(|state| Rule::context_free(state, []))))?.trimmed()
}

impl Learner for SkeletonMethod {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, "TDELL", Family::EvenLinear))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let sample = sample.distinct();
        let examples: Vec<_> = sample.iter().collect();
        let lengths: Vec<_> = examples.chunk_by(|a, b| a.word.len() == b.word.len()).collect();
        let mut run =
            Tdrl {}.online().ok_or_else(|| Error::learning("skeleton", "tdrl did not start"))?;
        let (mut nodes, mut sizes, mut read) = (Numbering::default(), Vec::new(), 0);
        let mut paths = Dfa::empty();
        for until in [lengths.len() / 2, lengths.len() * 3 / 4, lengths.len()] {
            for (index, example) in lengths[read..until].iter().copied().flatten().enumerate() {
                budget.check_every(index)?;
                run.observe(example.with_word(&path(example.word, &mut nodes)[..]), budget)?;
            }
            let Hypothesis::Automaton(learned) = run.hypothesis(budget)? else {
                return Err(Error::learning("skeleton", "tdrl gave no automaton"));
            };
            sizes.push(learned.state_count());
            (paths, read) = (learned, until);
        }
        if lengths.len() >= FEWEST_LENGTHS && sizes.is_sorted_by(|a, b| a < b) {
            budget.notice(&format!(
                "the grammar keeps growing with longer words ({}, {}, then {} states): the \
                 target may not be even linear, or the sample is too small",
                sizes[0], sizes[1], sizes[2]
            ));
        }
        grammar(&paths, &nodes, budget).map(Hypothesis::Grammar)
    }
}

register!(Learner SkeletonMethod as "skeleton" {
    summary: "Pairs the letters of each word from both ends, and merges the nodes of these skeletons",
    source: "Radhakrishnan and Nagaraja 1988",
    example: "skeleton",
});
