//! Theorem 21: over all regular languages, permutations and control stages are one permutation.
//!
//! Write the control letters of an encoding one after the other, each as the symbols that it
//! holds. That is a permutation of the word, and as a morphism it is one-to-one on the valid
//! encodings. If those are a regular set, it maps their regular subsets onto all regular languages.

use super::translator::regular_encodings;
use crate::step::Step;
use crate::{Alphabet, Budget, Codec, Error, Lexer, Result, Spelling, Transform};

/// The permutation family Ξ for which Ξ(REG) is the class of some transforms over REG.
#[derive(Debug, Clone)]
pub struct Flattened {
    steps: Vec<Step>,
}

impl Flattened {
    /// The family of `transforms`. Fails unless they are permutations and control codings along
    /// tracks, with a regular set of valid encodings.
    pub fn new(transforms: &dyn Transform, budget: &Budget) -> Result<Self> {
        let lexer = Lexer::over(Spelling::default(), ["a"].into_iter().collect());
        let mut codec = Codec::over(transforms, lexer)?;
        if !codec.steps().iter().all(|step| matches!(step, Step::Permute(_) | Step::Block(_))) {
            return Err(Error::Unsupported(format!(
                "{} does more than move and group letters, so it equals no permutation",
                transforms.expression()
            )));
        }
        regular_encodings(&mut codec, budget)?;
        Ok(Self { steps: codec.steps().to_vec() })
    }

    /// `ξ_length(1)` to `ξ_length(length)`, counted from 1 as in [`Permutation`](crate::Permutation).
    /// The learner is shown the symbol at position i in place `ξ(i)`.
    pub fn images(&self, length: usize) -> Result<Vec<usize>> {
        // Each position of this word is a symbol of its own, and so can be followed.
        let positions: Alphabet = (0..length).map(|position| position.to_string()).collect();
        let word: Vec<_> = positions.symbols().collect();
        let mut codec =
            Codec::of_steps(self.steps.clone(), Lexer::over(Spelling::default(), positions));
        let mut shown = codec.encode_symbols(&word, &Budget::default())?.to_vec();
        for index in (0..self.steps.len()).rev() {
            let (coder, _) = codec.coder(index);
            if coder.alphabet().is_some() {
                shown = shown.iter().flat_map(|&letter| coder.parts(letter)).collect();
            }
        }
        let mut images = vec![0; length];
        shown.into_iter().zip(1..).for_each(|(position, place)| images[position as usize] = place);
        Ok(images)
    }
}
