//! A step that brings its own encoder, decoder and class rule.

use std::sync::Arc;

use super::coder::undecodable;
use super::{Coder, Destination, Input};
use crate::{Alphabet, Budget, Dfa, Error, Family, Grammar, Result, Spelled, Symbol};

/// A one-to-one coding of words, on the texts of their letters.
///
/// Its `Debug` form must show all its parameters: codings that print the same count as equal.
pub trait Coding: std::fmt::Debug + Send + Sync {
    /// What the learner is shown for `word`. For a word outside the domain the inner result
    /// says why; such a word is in no language of the class.
    fn encode(&self, word: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>>;

    /// The word that `letters` encode, or why there is none.
    fn decode(&self, letters: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>>;

    /// The family that it makes of `inner`, and the rule in words.
    fn class_rule(&self, _inner: Family) -> (Family, String) {
        (Family::Other, "an arbitrary coding keeps no family".to_owned())
    }

    /// A grammar of the words whose encodings `grammar` generates. There must be one whenever
    /// [`class_rule`](Self::class_rule) gives a family with grammars.
    fn carry_back(
        &self,
        _grammar: &Grammar,
        _letters: &Alphabet,
        _budget: &Budget,
    ) -> Result<Option<Spelled<Grammar>>> {
        Ok(None)
    }

    /// Whether each encoding is as long as its word, which lets a model list its words by length.
    fn keeps_length(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub(super) struct Delegate {
    coding: Arc<dyn Coding>,
    alphabet: Alphabet,
}

impl Delegate {
    pub fn new(coding: Arc<dyn Coding>) -> Self {
        Self { coding, alphabet: Alphabet::default() }
    }
}

fn texts<'a>(alphabet: &'a Alphabet, word: &[Symbol]) -> Vec<&'a str> {
    word.iter().map(|&symbol| alphabet.text(symbol)).collect()
}

impl Coder for Delegate {
    fn alphabet(&self) -> Option<&Alphabet> {
        Some(&self.alphabet)
    }

    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<()> {
        let encoded = self.coding.encode(&texts(input.alphabet(), word), budget)?;
        let outside = |reason| Error::Encode { word: input.alphabet().quote(word), reason };
        letters.extend(encoded.map_err(outside)?.iter().map(|text| self.alphabet.intern(text)));
        Ok(())
    }

    fn decode(
        &mut self,
        letters: &[Symbol],
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Vec<Symbol>> {
        let decoded = self.coding.decode(&texts(&self.alphabet, letters), budget)?;
        let word = decoded.map_err(|reason| undecodable(&self.alphabet, letters, &reason))?;
        word.iter().map(|text| input.adopt(text)).collect()
    }

    fn adopt(&mut self, text: &str, _: &mut Input) -> Result<Symbol> {
        Ok(self.alphabet.intern(text))
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        Ok(vec![None; word.len()])
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>> {
        let Some(outer) = self.coding.carry_back(grammar, &self.alphabet, budget)? else {
            return Ok(None);
        };
        let symbols = outer.alphabet.texts().map(|text| input.adopt(text));
        Ok(Some(outer.value.rename(&symbols.collect::<Result<Vec<_>>>()?)))
    }

    fn push_forward(&mut self, _: &Dfa, _: &mut Input, _: &Budget) -> Result<Option<Dfa>> {
        Ok(None)
    }
}
