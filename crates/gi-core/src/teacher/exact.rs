//! Counterexamples that need no tests, found by a search over pairs of states (Remark 20).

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

/// A shortest string of the codec's letters that only one of `conjecture` and `target` accepts.
pub(super) fn difference(
    conjecture: &Conjecture,
    target: &Dfa,
    translator: &Translator,
    budget: &Budget,
) -> Result<Option<Vec<Symbol>>> {
    type Pair = (Option<State>, Option<State>);
    let differs = |&(own, other): &Pair| {
        own.is_some_and(|state| conjecture.is_accepting(state))
            != other.is_some_and(|state| target.is_accepting(state))
    };
    shortest((Some(0), Some(0)), differs, budget, |&(own, other), edges| {
        let known = own.map_or(&[][..], |state| conjecture.successors(state));
        edges.extend(known.iter().zip(0..).map(|(&to, letter)| {
            let letter = translator.made(letter);
            (letter, (Some(to), other.and_then(|state| target.step(state, letter))))
        }));
        let is_unknown =
            |letter| translator.shown(letter).is_none_or(|one| one as usize >= known.len());
        let others = other.map_or(&[][..], |state| target.edges_from(state)).iter();
        edges.extend(
            others.filter(|edge| is_unknown(edge.0)).map(|&(by, to)| (by, (None, Some(to)))),
        );
    })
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
                let path = std::iter::successors(Some((done, letter)), |&(from, _)| {
                    (from > 0).then(|| reached_by[from])
                });
                let mut word: Vec<Symbol> = path.map(|(_, letter)| letter).collect();
                word.reverse();
                return Ok(Some(word));
            }
            reached_by.extend(keys.insert(key).then_some((done, letter)));
        }
        done += 1;
        budget.check_every(done)?;
        budget.check_edges("pairs of states", keys.len() / 4)?;
    }
    Ok(None)
}
