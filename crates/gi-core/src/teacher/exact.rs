//! Counterexamples that need no tests, found by running two automata side by side (Remark 20).

use std::hash::Hash;

use super::Conjecture;
use super::translator::Translator;
use crate::{Budget, Dfa, Numbering, Result, State, Symbol};

/// A pass over a conjecture looks for one more counterexample for each this many of its states.
const STATES_PER_SPARE: usize = 256;

/// A state of the target, or its dead one.
type Twin = Option<State>;

/// Compares conjectures with the minimal automaton of a target's encodings.
pub(super) struct Comparer {
    /// Over the codec's letters, as all strings here are.
    target: Dfa,
    /// Counterexamples to an earlier conjecture, the shortest last. A learner may ask after each
    /// new state, and a pass over all edges each time would take quadratic time.
    spare: Vec<Vec<Symbol>>,
}

impl Comparer {
    pub fn new(target: Dfa) -> Self {
        Self { target, spare: Vec::new() }
    }

    /// A string that only one of `conjecture` and the target accepts.
    pub fn difference(
        &mut self,
        conjecture: &Conjecture,
        translator: &Translator,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>> {
        let pair = Pair { conjecture, target: &self.target, translator, budget };
        while let Some(string) = self.spare.pop() {
            if pair.differs(0, Some(0), &string) {
                return Ok(Some(string));
            }
        }
        self.spare = pair.differences(1 + conjecture.states().len() / STATES_PER_SPARE)?;
        self.spare.reverse();
        Ok(self.spare.pop())
    }
}

struct Pair<'a> {
    conjecture: &'a Conjecture,
    target: &'a Dfa,
    translator: &'a Translator,
    budget: &'a Budget,
}

impl Pair<'_> {
    fn accepts(&self, twin: Twin) -> bool {
        twin.is_some_and(|state| self.target.is_accepting(state))
    }

    #[inline]
    fn follow(&self, twin: Twin, letter: Symbol) -> Twin {
        self.target.step(twin?, letter)
    }

    /// Whether only one of `state` and `twin` accepts `string`.
    fn differs(&self, state: State, twin: Twin, string: &[Symbol]) -> bool {
        let shown = string.iter().map(|&by| self.translator.shown(by).unwrap_or(Symbol::MAX));
        let end = string.iter().fold(twin, |twin, &by| self.follow(twin, by));
        self.conjecture.accepts_from(state, &shown.collect::<Vec<_>>()) != self.accepts(end)
    }

    /// A shortest string that only one of two states of the target accepts.
    fn separate(&self, twins: [Twin; 2]) -> Result<Option<Vec<Symbol>>> {
        let is_goal = |&[first, second]: &[Twin; 2]| self.accepts(first) != self.accepts(second);
        shortest(twins, is_goal, self.budget, |twins, edges| {
            let leaving = twins.iter().flatten().flat_map(|&state| self.target.edges_from(state));
            edges.extend(leaving.map(|&(by, _)| (by, twins.map(|twin| self.follow(twin, by)))));
        })
    }

    /// Up to `wanted` strings that only one side accepts, and none only if there is none.
    ///
    /// If the two are equal, all words that lead to one state of the conjecture lead to one state
    /// of the target, which is minimal. So one pass over the edges finds a fault, and mostly a
    /// short one.
    fn differences(&self, wanted: usize) -> Result<Vec<Vec<Symbol>>> {
        let Self { conjecture, target, translator, .. } = *self;
        let is_unknown =
            |by| translator.shown(by).is_none_or(|one| one >= conjecture.letters().end);
        // For each state that was reached, the state of the target and the edge that led there.
        let mut twins: Vec<Option<Twin>> = vec![None; conjecture.states().len()];
        let mut reached_by = vec![(0, 0); twins.len()];
        twins[0] = Some(Some(0));
        let (mut queue, mut done, mut found) = (vec![(0, Some(0))], 0, Vec::new());
        while let Some(&(state, twin)) = queue.get(done).filter(|_| found.len() < wanted) {
            done += 1;
            let here = |reached_by: &[_]| path(reached_by, state as usize);
            if conjecture.is_accepting(state) != self.accepts(twin) {
                found.push(here(&reached_by));
                continue;
            }
            let leaving = twin.map_or(&[][..], |twin| target.edges_from(twin));
            if let Some(&(by, to)) = leaving.iter().find(|edge| is_unknown(edge.0)) {
                let suffix = self.separate([Some(to), None])?.unwrap_or_default();
                found.push([here(&reached_by), vec![by], suffix].concat());
                continue;
            }
            for (&to, letter) in conjecture.successors(state).iter().zip(0..) {
                let by = translator.made(letter);
                let next = self.follow(twin, by);
                let Some(earlier) = twins[to as usize] else {
                    (twins[to as usize], reached_by[to as usize]) =
                        (Some(next), (state as usize, by));
                    queue.push((to, next));
                    continue;
                };
                if earlier != next
                    && found.len() < wanted
                    && let Some(suffix) = self.separate([earlier, next])?
                {
                    found.push(match self.differs(to, next, &suffix) {
                        true => [here(&reached_by), vec![by], suffix].concat(),
                        false => [path(&reached_by, to as usize), suffix].concat(),
                    });
                }
            }
        }
        Ok(found)
    }
}

/// The letters that lead from node 0 to `node`, given the node and the letter before each.
fn path(reached_by: &[(usize, Symbol)], mut node: usize) -> Vec<Symbol> {
    let mut word = Vec::new();
    while node != 0 {
        word.push(reached_by[node].1);
        node = reached_by[node].0;
    }
    word.reverse();
    word
}

/// A shortest string of the learner's letters that `conjecture` accepts, though it encodes nothing.
pub(super) fn invalid_string(
    conjecture: &Conjecture,
    translator: &Translator,
    budget: &Budget,
) -> Result<Option<Vec<Symbol>>> {
    if !translator.has_invalid_strings() {
        return Ok(None);
    }
    let is_wrong = |&(own, valid): &_| conjecture.is_accepting(own) && !translator.may_end(valid);
    shortest((0, Some(0)), is_wrong, budget, |&(own, valid), edges| {
        let follow = |letter| valid.and_then(|state| translator.follow(state, &[letter]));
        let successors = conjecture.successors(own).iter().zip(0..);
        edges.extend(successors.map(|(&to, letter)| (letter, (to, follow(letter)))));
    })
}

/// The letters on a shortest path from `start` to a goal. Unlike [`Dfa::explore`] it stops at the
/// first, so its cost follows the depth of the counterexample and not the size of the automata.
fn shortest<Key: Hash + Eq>(
    start: Key,
    is_goal: impl Fn(&Key) -> bool,
    budget: &Budget,
    mut visit: impl FnMut(&Key, &mut Vec<(Symbol, Key)>),
) -> Result<Option<Vec<Symbol>>> {
    if is_goal(&start) {
        return Ok(Some(Vec::new()));
    }
    let (mut keys, mut reached_by) = (Numbering::from_iter([start]), vec![(0, 0)]);
    let (mut done, mut edges) = (0, Vec::new());
    while let Some(key) = keys.get_index(done) {
        visit(key, &mut edges);
        for (letter, key) in edges.drain(..) {
            if is_goal(&key) {
                return Ok(Some([path(&reached_by, done), vec![letter]].concat()));
            }
            reached_by.extend(keys.insert(key).then_some((done, letter)));
        }
        done += 1;
        budget.check_every(done)?;
        let entry = 2 * size_of::<Key>() + size_of::<(usize, Symbol)>();
        budget.check_memory("MB of pairs of states", keys.len() * entry)?;
    }
    Ok(None)
}
