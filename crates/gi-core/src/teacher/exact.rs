//! Counterexamples that need no tests, found by running two automata side by side (Remark 20).

use std::hash::Hash;

use super::Conjecture;
use super::translator::Translator;
use crate::step::Step;
use crate::{Budget, Codec, Dfa, Error, Model, Numbering, Result, State, Symbol};

/// Past this size, the target's encodings are not worth an automaton: the models are compared.
const PUSHED_STATES: usize = 200_000;

/// The minimal automaton of the encodings of the words of `target`, over the letters of `codec`,
/// if it can be built.
pub(super) fn encodings(target: &Model, codec: &mut Codec, budget: &Budget) -> Result<Option<Dfa>> {
    match push_forward(target, codec, budget) {
        Err(Error::TooLarge { .. }) => Ok(None),
        encodings => encodings,
    }
}

fn push_forward(target: &Model, codec: &mut Codec, budget: &Budget) -> Result<Option<Dfa>> {
    let own = target.codec().steps();
    let is_shared =
        !own.is_empty() && codec.steps().starts_with(own) && own.iter().all(Step::is_one_to_one);
    let first = if is_shared { own.len() } else { 0 };
    let is_bijection = |step: &Step| matches!(step, Step::Permute(_) | Step::Block(_));
    if !codec.steps()[first..].iter().all(is_bijection) {
        return Ok(None);
    }
    let start = if is_shared { target.control_automaton(budget) } else { target.automaton(budget) };
    let Some(start) = start? else { return Ok(None) };
    let letters = start.alphabet.texts().map(|text| codec.input(first).adopt(text));
    let mut dfa = start.value.rename(&letters.collect::<Result<Vec<_>>>()?)?;
    let budget = budget.clone().with_states(PUSHED_STATES);
    for step in first..codec.steps().len() {
        let (coder, mut input) = codec.coder(step);
        let Some(next) = coder.push_forward(&dfa, &mut input, &budget)? else { return Ok(None) };
        dfa = next;
    }
    Ok(Some(dfa))
}

/// A string of the codec's letters that only one of `conjecture` and `target` accepts.
///
/// If the two are equal, all words that lead to one state of the conjecture lead to one state of
/// `target`, which is minimal. So one pass over the edges finds a fault, and mostly a short one.
pub(super) fn difference(
    conjecture: &Conjecture,
    target: &Dfa,
    translator: &Translator,
    budget: &Budget,
) -> Result<Option<Vec<Symbol>>> {
    let accepts = |state: Option<State>| state.is_some_and(|state| target.is_accepting(state));
    let follow = |state: Option<State>, letter| target.step(state?, letter);
    let separate = |first, second| {
        shortest(
            [first, second],
            |pair| accepts(pair[0]) != accepts(pair[1]),
            budget,
            |pair, edges| {
                let leaving = pair.iter().flatten().flat_map(|&state| target.edges_from(state));
                edges.extend(leaving.map(|&(by, _)| (by, pair.map(|state| follow(state, by)))));
            },
        )
    };
    let is_unknown = |by| translator.shown(by).is_none_or(|one| one >= conjecture.letters().end);

    // For each state that was reached, the state of the target and the edge that led there.
    let mut twins: Vec<Option<Option<State>>> = vec![None; conjecture.states().len()];
    let mut reached_by = vec![(0, 0); twins.len()];
    twins[0] = Some(Some(0));
    let (mut queue, mut done) = (vec![(0, Some(0))], 0);
    while let Some(&(state, twin)) = queue.get(done) {
        done += 1;
        let here = |reached_by: &[_]| path(reached_by, state as usize);
        if conjecture.is_accepting(state) != accepts(twin) {
            return Ok(Some(here(&reached_by)));
        }
        let leaving = twin.map_or(&[][..], |twin| target.edges_from(twin));
        if let Some(&(by, to)) = leaving.iter().find(|edge| is_unknown(edge.0)) {
            let suffix = separate(Some(to), None)?.unwrap_or_default();
            return Ok(Some([here(&reached_by), vec![by], suffix].concat()));
        }
        for (&to, letter) in conjecture.successors(state).iter().zip(0..) {
            let by = translator.made(letter);
            let next = follow(twin, by);
            let Some(earlier) = twins[to as usize] else {
                (twins[to as usize], reached_by[to as usize]) = (Some(next), (state as usize, by));
                queue.push((to, next));
                continue;
            };
            if earlier != next
                && let Some(suffix) = separate(earlier, next)?
            {
                let shown: Vec<_> =
                    suffix.iter().map(|&by| translator.shown(by).unwrap_or(Symbol::MAX)).collect();
                let end = suffix.iter().fold(next, |state, &by| follow(state, by));
                return Ok(Some(if conjecture.accepts_from(to, &shown) == accepts(end) {
                    [path(&reached_by, to as usize), suffix].concat()
                } else {
                    [here(&reached_by), vec![by], suffix].concat()
                }));
            }
        }
    }
    Ok(None)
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
        budget.check_edges("pairs of states", keys.len() / 4)?;
    }
    Ok(None)
}
