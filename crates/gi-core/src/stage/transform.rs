//! Transforms, and the two small traits that each give one.

use std::sync::Arc;

use crate::step::{Reorder, Step};
use crate::{Learner, Pipeline, Result, Sequence, Stage, Summary, Symbol};

/// A rearrangement or recoding of words, put in front of a learner.
pub trait Transform: Stage {
    /// The primitive steps that it consists of, in the order in which a word meets them.
    /// Fails if its parameters make no sense.
    fn lower(&self) -> Result<Vec<Step>>;

    /// The name of the class that it makes of the class called `inner`.
    fn notation(&self, inner: &str) -> String {
        format!("{}({inner})", self.expression())
    }

    /// The variants of this stage that the pipeline search should try on such a sample.
    fn propose(_summary: &Summary) -> Vec<Self>
    where
        Self: Sized,
    {
        Vec::new()
    }
}

/// A family Ψ of permutations, one for each length: `Ψ(w) = w[ψ(1)] … w[ψ(n)]`.
///
/// As a [`Transform`] it defines the class Ψ(L), so it shows the learner Ψ⁻¹(w). It is checked
/// to be a bijection at each length that is used.
pub trait Permutation: Stage {
    /// `ψ_length(position)`. Both positions count from 1.
    fn image(&self, length: usize, position: usize) -> usize;

    /// The variants of this stage that the pipeline search should try on such a sample.
    fn propose(_summary: &Summary) -> Vec<Self>
    where
        Self: Sized,
    {
        Vec::new()
    }
}

impl<P: Permutation + Clone> Transform for P {
    fn lower(&self) -> Result<Vec<Step>> {
        let family = Arc::new(self.clone());
        Ok(vec![Step::Permute(Reorder::Function { family, inverted: false })])
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        <P as Permutation>::propose(summary)
    }
}

/// What a [`Labelling`] attaches to a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label<'a> {
    /// A number.
    Number(u32),
    /// Some letters of the word.
    Letters(&'a [Symbol]),
}

/// The function g of the morphic generator method, which tells equal letters apart.
pub trait Labelling: Stage {
    /// The label of `word[position]`.
    fn label<'a>(&self, word: &'a [Symbol], position: usize) -> Label<'a>;
}

/// Builds pipelines in the order in which they are written.
pub trait Compose: Transform + Sized {
    /// This transform, and then `next`.
    fn then(self, next: impl Transform) -> Sequence {
        Sequence::new(vec![Box::new(self), Box::new(next)])
    }

    /// This transform in front of `learner`. Fails if they cannot work together.
    fn learner(self, learner: impl Learner) -> Result<Pipeline> {
        Pipeline::new(vec![Box::new(self)], Box::new(learner))
    }
}

impl<T: Transform> Compose for T {}
