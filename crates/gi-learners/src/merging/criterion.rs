//! The merge test and the score, which are all that tells one state-merging learner from another.

use gi_core::{Error, Result, Sample, Symbol};

use super::Outgoing;

/// What a sample says of one prefix of its words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrefixCounts {
    /// Its place among all prefixes, by length and then by letters.
    pub rank: u32,
    /// The number of distinct words that start with it.
    pub words: u32,
    /// How often a positive word starts with it.
    pub positives: u64,
    /// How often it is itself a positive word.
    pub accepted: u64,
    /// How often it is itself a negative word.
    pub rejected: u64,
}

/// An edge under the blue state, as a merge moves it to another state.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Step<'a, Tally> {
    /// The state that takes the edge on.
    pub from: &'a Tally,
    /// Its letter.
    pub letter: Symbol,
    /// Where that state's own edge for the letter leads, if it has one.
    pub red: Option<&'a Tally>,
    /// Where the moved edge leads.
    pub blue: &'a Tally,
}

/// Says which merges [`RedBlue`](super::RedBlue) may make, and how good they are.
///
/// Merging a blue state into a red one forces their successors together too. The engine shows each
/// of those pairs to [`compare`](Self::compare), and then asks for the [`score`](Self::score).
///
/// This one merges as EDSM does, but counts only agreement on positive words:
///
/// ```
/// use gi_core::{Budget, Sample};
/// use gi_learners::merging::{Criterion, PrefixCounts, RedBlue};
///
/// struct SharedWords;
///
/// #[derive(Clone, Copy, Default)]
/// struct Ends {
///     accepted: bool,
///     rejected: bool,
///     positives: u64,
/// }
///
/// impl Criterion for SharedWords {
///     type Tally = Ends;
///     type Evidence = u32;
///
///     fn tally(&self, prefix: &PrefixCounts) -> Ends {
///         let PrefixCounts { accepted, rejected, positives, .. } = *prefix;
///         Ends { accepted: accepted > 0, rejected: rejected > 0, positives }
///     }
///
///     fn join(&self, red: &mut Ends, blue: &Ends) {
///         red.accepted |= blue.accepted;
///         red.rejected |= blue.rejected;
///         red.positives += blue.positives;
///     }
///
///     fn priority(&self, blue: &Ends) -> Option<u64> {
///         (blue.positives > 0).then_some(blue.positives)
///     }
///
///     fn compare(&self, red: &Ends, blue: &Ends, shared: &mut u32) -> bool {
///         *shared += u32::from(red.accepted && blue.accepted);
///         !(red.accepted && blue.rejected || red.rejected && blue.accepted)
///     }
///
///     fn score(&self, shared: &u32) -> Option<f64> {
///         Some(f64::from(*shared))
///     }
/// }
///
/// let sample = Sample::labelled([("", true), ("a", false), ("aa", true), ("aaa", false)]);
/// let merged = RedBlue::default().run(&SharedWords, &sample, &Budget::default())?;
/// let even = merged.automaton(|state| state.accepted)?;
/// assert!(even.accepts(&[0; 10]) && !even.accepts(&[0; 11]));
/// # Ok::<(), gi_core::Error>(())
/// ```
pub trait Criterion: Sync {
    /// What is known of the prefixes that lead to one state. Each prefix has one, so keep it small.
    type Tally: Copy + Default + Send + Sync;

    /// What has been gathered for and against one merge.
    type Evidence: Default;

    /// Whether [`compare_edges`](Self::compare_edges) is asked too. If so, states are shown as
    /// they were before the merge. If not, each is shown with all that the merge has already
    /// joined to it, which a test for consistency needs.
    const READS_EDGES: bool = false;

    /// Whether two states that [`compare`](Self::compare) keeps apart stay so, whatever else is
    /// joined to them or counted as evidence, and a merge that failed is not worth a second try. Then most
    /// merges are ruled out cheaply, and none is tried twice.
    const FAILS_FOR_GOOD: bool = true;

    /// The tally of a state of the prefix tree.
    fn tally(&self, prefix: &PrefixCounts) -> Self::Tally;

    /// Adds the tally of `blue` to that of `red`.
    fn join(&self, red: &mut Self::Tally, blue: &Self::Tally);

    /// Blue states are taken by falling priority. A state that has none is not colored, and is left
    /// out of the result unless a merge gives it one.
    fn priority(&self, blue: &Self::Tally) -> Option<u64>;

    /// Adds to the evidence for a merge that forces these states together; `false` rules it out.
    fn compare(&self, red: &Self::Tally, blue: &Self::Tally, evidence: &mut Self::Evidence)
    -> bool;

    /// The same, from their edges.
    fn compare_edges(
        &self,
        _red: Outgoing<'_, Self::Tally>,
        _blue: Outgoing<'_, Self::Tally>,
        _evidence: &mut Self::Evidence,
    ) -> bool {
        true
    }

    /// Adds to the evidence for a merge that moves this edge.
    fn compare_step(&self, _step: Step<'_, Self::Tally>, _evidence: &mut Self::Evidence) {}

    /// Called before the states under each edge of the blue state itself are compared.
    fn begin_branch(&self, _evidence: &mut Self::Evidence) {}

    /// Whether a state below the blue one, and all below that, is worth comparing.
    fn is_telling(&self, _blue: &Self::Tally, _evidence: &Self::Evidence) -> bool {
        true
    }

    /// How good a merge is that no comparison ruled out, higher being better; nothing rules it out.
    /// A [search](super::RedBlue::search) reads this as a log-likelihood ratio in bits.
    fn score(&self, evidence: &Self::Evidence) -> Option<f64>;

    /// Called for each word of `sample` that is labelled both ways. By default that is an error.
    fn on_conflict(&self, word: &[Symbol], sample: &Sample) -> Result<()> {
        Err(Error::Conflict { word: sample.alphabet().quote(word) })
    }
}
