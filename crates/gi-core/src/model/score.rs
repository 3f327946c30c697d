//! The probabilities of words.

use std::sync::Arc;

use super::check::Reader;
use crate::codec::Passage;
use crate::grammar::Preimages;
use crate::hypothesis::Smoother;
use crate::{Budget, Error, Hypothesis, Kinds, Model, Parser, Result, Verdict, Written};

/// A model with probabilities, prepared for many words.
#[derive(Debug, Clone)]
pub struct Scorer {
    reader: Reader,
    engine: Engine,
    /// For each step that is a morphism, the chances of its preimages.
    morphisms: Vec<Option<Preimages>>,
}

#[derive(Debug, Clone)]
enum Engine {
    Automaton {
        smoother: Box<Smoother>,
        kinds: Box<Kinds>,
    },
    /// The mass of the valid encodings is taken off each score.
    Grammar {
        parser: Box<Parser>,
        log2_valid: f64,
    },
}

impl Model {
    /// Prepares to score many words within `budget`. Fails if the model has no probabilities.
    pub fn scorer(&self, budget: &Budget) -> Result<Scorer> {
        let mut codec = self.codec().clone();
        let kinds = Box::new(Kinds::new(&mut codec, budget)?);
        let engine = match &self.hypothesis {
            Hypothesis::Stochastic(automaton) => {
                let smoother = Box::new(Smoother::new(automaton.clone(), kinds.validity()));
                Engine::Automaton { smoother, kinds }
            }
            Hypothesis::Grammar(grammar) if grammar.is_weighted() => {
                let mut mass = 1.0;
                if !codec.steps().is_empty() {
                    let (valid, _) = codec.clone().carry_back(grammar.clone(), 0, budget)?;
                    mass = valid.masses(|_| true, budget)?[0];
                }
                let log2_valid = if mass > 0.0 { mass.log2() } else { 0.0 };
                Engine::Grammar { parser: Box::new(Parser::new(grammar)), log2_valid }
            }
            other => {
                return Err(Error::Unsupported(format!(
                    "the model has no probabilities: it is the {}; learn one from frequencies, as alergia does",
                    other.language().describe()
                )));
            }
        };
        let preimages = |index| {
            let (coder, input) = codec.coder(index);
            let images = coder.images(&input)?.to_vec();
            Some(Preimages::new(&images, codec.letters_after(index + 1).len()))
        };
        let morphisms = (0..self.codec.steps().len()).map(preimages).collect();
        Ok(Scorer { reader: Reader::new(Arc::new(codec), budget), engine, morphisms })
    }
}

impl Scorer {
    /// The number of symbols in the word that was scored last.
    pub(super) fn last_length(&self) -> usize {
        self.reader.codec.word().len()
    }

    /// The base-2 logarithm of the probability of `word`; nothing if it has a symbol that the
    /// model never saw. An automaton is smoothed; a grammar gives −∞ outside its language.
    pub fn score<'a>(&mut self, word: impl Into<Written<'a>>) -> Result<Option<f64>> {
        let Self { reader, engine, morphisms } = self;
        if let (true, Engine::Automaton { smoother, kinds }) = (reader.forget(), &mut *engine) {
            kinds.forget();
            smoother.validity.kind_of.clear();
        }
        reader.codec.read(word.into());
        let mut log2_preimage = 0.0;
        let unencoded = reader.encode(|Passage { index, before, after, .. }| {
            if let Some(preimages) = &morphisms[index] {
                log2_preimage += preimages.log2_chance(before, after.len());
            }
            Ok(())
        })?;
        if let Some(verdict) = unencoded {
            return Ok((verdict == Verdict::Reject).then_some(f64::NEG_INFINITY));
        }
        let letters = reader.codec.encoding();
        let log2_encoding = match engine {
            Engine::Automaton { smoother, kinds } => {
                kinds.classify(&reader.codec, &mut smoother.validity.kind_of);
                smoother.log2_probability(letters)
            }
            Engine::Grammar { parser, log2_valid } => {
                parser.log2_probability(letters, &reader.budget)? - *log2_valid
            }
        };
        Ok(Some(log2_encoding + log2_preimage))
    }
}
