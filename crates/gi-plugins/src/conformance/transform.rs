//! The laws of transforms.

use gi_core::{
    Budget, Codec, Family, Model, Parser, Pipeline, Result, Spelling, Transform, words_where,
};
use gi_learners::subregular::Ktlss;

use super::cases::Case;
use super::{Breach, Law, Verdict, require};

/// The model and its grammar are compared on all words up to a length at which there are this many.
const COMPARED_WORDS: usize = 400;

/// A transform is tried in front of a learner that generalises much.
pub(super) fn behind(transform: Box<dyn Transform>) -> Result<Pipeline> {
    Pipeline::new(vec![transform], Box::new(Ktlss::new(2)))
}

pub(super) fn decoding(pipeline: &Pipeline, case: &Case) -> Verdict {
    let budget = Budget::default();
    let mut encoder = Codec::new(pipeline.transforms(), Spelling::default())?;
    if encoder.steps().iter().any(|step| matches!(step, gi_core::step::Step::Morphism(_))) {
        return Ok(());
    }
    // A second codec, which has met nothing, must read what the first one writes.
    let mut decoder = encoder.clone();
    for example in case.examples() {
        let word = encoder.lexer_mut().word(example.word);
        let letters = encoder.encode_symbols(&word, &budget)?.to_vec();
        let (word, text) = (encoder.symbols().quote(&word), encoder.write_letters(&letters));
        let back =
            decoder.read_letters(&text).and_then(|letters| decoder.decode(&letters, &budget));
        let back =
            back.map_or_else(|error| error.to_string(), |back| decoder.symbols().quote(&back));
        require(Law::Decoding, back == word, || {
            format!("{word} is encoded as `{text}`, which decodes to {back}")
        })?;
    }
    Ok(())
}

pub(super) fn grammar(model: &Model) -> Verdict {
    let (budget, within) = (Budget::default(), model.class().within);
    if within.fan_out().is_none() {
        return Ok(());
    }
    let grammar = model
        .grammar(&budget)
        .map_err(|error| Breach(Law::Class, format!("the class is {within}, but {error}")))?;
    // The rule for the final letter is uneven even where the language is even linear.
    let allowed = if within == Family::EvenLinear { Family::Linear } else { within };
    let shape = grammar.value.family();
    require(Law::Class, shape <= allowed, || {
        format!("the class is {within}, but the grammar is {shape}")
    })?;

    let (parser, mut checker) = (Parser::new(&grammar.value), model.checker(&budget));
    let letters = model.symbols().len();
    for length in (0..10).take_while(|&length| letters.pow(length) <= COMPARED_WORDS) {
        let differs = |word: &[_]| {
            Ok(parser.accepts(word, &budget)?
                != (checker.check_symbols(word)? == gi_core::Verdict::Accept))
        };
        if let Some(word) = words_where(length as usize, letters, 1, &budget, differs)?.pop() {
            let word = model.symbols().quote(&word);
            return Err(Breach(
                Law::Grammar,
                format!("the model and its grammar differ on {word}"),
            ));
        }
    }
    Ok(())
}
