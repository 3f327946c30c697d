//! A morphism h that renames or erases letters. The learner sees h(w), and the language is h⁻¹(L).

use std::collections::BTreeMap;

use super::coder::undecodable;
use super::{Coder, Destination, Input};
use crate::class::Bounds;
use crate::grammar::Preimages;
use crate::{Alphabet, Budget, Dfa, Family, Grammar, Result, Symbol};

/// A letter-to-letter morphism, perhaps erasing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Morphism {
    images: BTreeMap<String, String>,
    erases_others: bool,
}

impl Morphism {
    /// Renames these letters, and keeps the others.
    pub fn renaming(images: BTreeMap<String, String>) -> Self {
        Self { images, erases_others: false }
    }

    /// Keeps these letters, and erases the others.
    pub fn keeping(letters: &[String]) -> Self {
        let images = letters.iter().map(|letter| (letter.clone(), letter.clone())).collect();
        Self { images, erases_others: true }
    }

    /// The letters that it names.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.images.keys().map(String::as_str)
    }

    pub(super) fn class_rule(&self, inner: Bounds) -> (Bounds, String) {
        let (within, rule) = match inner.within {
            Family::EvenLinear if self.erases_others => {
                (Family::Linear, "erased letters make even linear rules uneven")
            }
            family => (family.transduced(), "an inverse morphism keeps the family"),
        };
        (inner.part_of(within), rule.to_owned())
    }
}

#[derive(Clone)]
pub(super) struct Mapper {
    morphism: Morphism,
    /// The image of each input letter met.
    images: Vec<Option<Symbol>>,
    alphabet: Alphabet,
}

impl Mapper {
    pub fn new(morphism: Morphism) -> Self {
        Self { morphism, images: Vec::new(), alphabet: Alphabet::default() }
    }

    fn meet_letters(&mut self, input: &Input) {
        let letters = input.alphabet();
        if self.images.is_empty() {
            let named = std::mem::take(&mut self.morphism.images).into_iter();
            self.morphism.images =
                named.map(|(from, to)| (input.normalize(&from), input.normalize(&to))).collect();
        }
        for text in letters.symbols().skip(self.images.len()).map(|letter| letters.text(letter)) {
            let named = self.morphism.images.get(text).map(String::as_str);
            let image = named.or((!self.morphism.erases_others).then_some(text));
            self.images.push(image.map(|image| self.alphabet.intern(image)));
        }
    }
}

impl Coder for Mapper {
    fn alphabet(&self) -> Option<&Alphabet> {
        Some(&self.alphabet)
    }

    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        input: &mut Input,
        _: &Budget,
    ) -> Result<()> {
        self.meet_letters(input);
        letters.extend(word.iter().filter_map(|&symbol| self.images[symbol as usize]));
        Ok(())
    }

    fn decode(&mut self, letters: &[Symbol], _: &mut Input, _: &Budget) -> Result<Vec<Symbol>> {
        Err(undecodable(&self.alphabet, letters, "map and tier show many words as one"))
    }

    fn adopt(&mut self, text: &str, _: &mut Input) -> Result<Symbol> {
        Ok(self.alphabet.intern(text))
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        let mut positions = 0..;
        Ok(word
            .iter()
            .map(|&one| self.images[one as usize].and_then(|_| positions.next()))
            .collect())
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>> {
        // Every letter has an image, so those that were never met count too.
        input.valid_encodings(budget)?;
        self.meet_letters(input);
        let preimages = Preimages::new(&self.images, self.alphabet.len());
        grammar.inverse_morphism(&preimages, budget).map(Some)
    }

    fn push_forward(&mut self, words: &Dfa, input: &mut Input, _: &Budget) -> Result<Option<Dfa>> {
        self.meet_letters(input);
        let any_word = *words == Dfa::universal(input.alphabet().len());
        Ok(any_word.then(|| Dfa::universal(self.alphabet.len())))
    }

    fn images(&mut self, input: &Input) -> Option<&[Option<Symbol>]> {
        self.meet_letters(input);
        Some(&self.images)
    }
}
