//! The encodings of a target's words as an automaton, which makes equivalence decidable.

use crate::step::Step;
use crate::{Budget, Codec, Dfa, Error, Model, Result};

/// Past this size, the target's encodings are not worth an automaton: the models are compared.
const PUSHED_STATES: usize = 200_000;

/// The minimal automaton of the encodings of the words of `target`, over the letters of `codec`,
/// if it can be built.
pub(super) fn of(target: &Model, codec: &mut Codec, budget: &Budget) -> Result<Option<Dfa>> {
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
