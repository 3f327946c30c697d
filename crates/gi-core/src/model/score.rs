//! The probabilities of words.

use super::check::Reader;
use crate::grammar::Preimages;
use crate::hypothesis::Smoother;
use crate::{Budget, Error, Hypothesis, Kinds, Model, Parser, Result, Written};

/// A model with probabilities, prepared for many words.
#[derive(Debug, Clone)]
pub struct Scorer {
    reader: Reader,
    engine: Engine,
    /// The index of each morphism among the steps, with the chances of its preimages.
    morphisms: Vec<(usize, Preimages)>,
}

#[derive(Debug, Clone)]
enum Engine {
    /// The kinds as they are now, and before any word was read.
    Automaton(Box<(Smoother, Kinds, Kinds)>),
    /// The base-2 logarithm of the mass of the valid encodings is taken off each score.
    Grammar(Box<Parser>, f64),
}

impl Model {
    /// Prepares to score many words within `budget`. Fails if the model has no probabilities.
    pub fn scorer(&self, budget: &Budget) -> Result<Scorer> {
        let mut codec = self.codec.clone();
        let mut kinds = Kinds::new(&mut codec, budget)?;
        let engine = match &self.hypothesis {
            Hypothesis::Stochastic(automaton) => {
                let mut validity = kinds.validity();
                kinds.classify(&codec, &mut validity.kind_of);
                Engine::Automaton(Box::new((
                    Smoother::new(automaton.clone(), validity),
                    kinds.clone(),
                    kinds,
                )))
            }
            Hypothesis::Grammar(grammar) if grammar.is_weighted() => {
                let (valid, _) = codec.clone().carry_back(grammar.clone(), 0, budget)?;
                let mass =
                    if codec.steps().is_empty() { 1.0 } else { valid.masses(|_| true, budget)?[0] };
                Engine::Grammar(
                    Box::new(Parser::new(grammar)),
                    if mass > 0.0 { mass.log2() } else { 0.0 },
                )
            }
            other => {
                return Err(Error::Unsupported(format!(
                    "the model has no probabilities: it is the {}; learn one from frequencies, as alergia does",
                    other.language().describe()
                )));
            }
        };
        let mut morphisms = Vec::new();
        for index in 0..codec.steps().len() {
            let (coder, input) = codec.coder(index);
            if let Some(images) = coder.images(&input).map(<[_]>::to_vec) {
                morphisms
                    .push((index, Preimages::new(&images, codec.letters_after(index + 1).len())));
            }
        }
        Ok(Scorer { reader: Reader::new(&codec, budget), engine, morphisms })
    }
}

impl Scorer {
    /// The number of symbols in the word that was scored last.
    pub(super) fn last_length(&self) -> usize {
        self.reader.codec.station(0).len()
    }

    /// The base-2 logarithm of the probability of `word`; nothing if it has a symbol that the
    /// model never saw. An automaton is smoothed; a grammar gives −∞ outside its language.
    pub fn score<'a>(&mut self, word: impl Into<Written<'a>>) -> Result<Option<f64>> {
        if let (true, Engine::Automaton(engine)) = (self.reader.forget(), &mut self.engine) {
            engine.1 = engine.2.clone();
            engine.0.validity.kind_of.clear();
        }
        self.reader.codec.read(word.into());
        if let Err(verdict) = self.reader.encode()? {
            return Ok((verdict == super::Verdict::Reject).then_some(f64::NEG_INFINITY));
        }
        let codec = &self.reader.codec;
        let letters = codec.station(codec.steps().len());
        let mut log = match &mut self.engine {
            Engine::Automaton(engine) => {
                let (smoother, kinds, _) = &mut **engine;
                kinds.classify(codec, &mut smoother.validity.kind_of);
                smoother.log2_probability(letters)
            }
            Engine::Grammar(parser, valid) => {
                parser.log2_probability(letters, &self.reader.budget)? - *valid
            }
        };
        for (index, preimages) in &self.morphisms {
            let gaps = codec.station(index + 1).len() + 1;
            log += gaps as f64 * preimages.leaving.log2();
            log += codec
                .station(*index)
                .iter()
                .map(|&letter| preimages.chance(letter).log2())
                .sum::<f64>();
        }
        Ok(Some(log))
    }
}
