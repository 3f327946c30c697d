//! The primitive steps that transforms lower to. Each file holds all there is to one step: how it
//! encodes and decodes, what it does to a class, and how a grammar is carried back through it.

mod block;
mod coder;
mod compound;
mod interleave;
mod label;
mod layout;
mod morphism;
mod opaque;
mod permute;
mod reorder;
mod split;

use std::sync::Arc;

use crate::class::Bounds;
use crate::{Family, Labelling};

pub(crate) use coder::{Coder, Destination, Input};
pub(crate) use compound::{atoms, write_atom};
pub use layout::{Direction, Layout, Track};
pub use {block::Block, morphism::Morphism, opaque::Coding, reorder::Reorder, split::Split};

/// The most steps that a pipeline may lower to.
pub(crate) const MAX_STEPS: usize = 512;

/// Something that is done to every word on its way to the learner.
#[derive(Debug, Clone)]
pub enum Step {
    /// Puts the letters in another order.
    Permute(Reorder),
    /// Groups the letters into control letters.
    Block(Block),
    /// Cuts the word at markers, and reads the pieces in step.
    Split(Split),
    /// Renames or erases letters.
    Morphism(Morphism),
    /// Labels the letters. The labels are projected out of the hypothesis.
    Label(Arc<dyn Labelling>),
    /// Anything else.
    Opaque(Arc<dyn Coding>),
}

impl Step {
    /// The control coding that reads a word along the tracks of `layout`.
    pub fn control(layout: Layout) -> Vec<Self> {
        vec![Self::Permute(Reorder::Tracks(layout.clone())), Self::Block(Block::new(layout))]
    }

    /// Whether different words always have different encodings, and the language is the words
    /// whose encodings are accepted.
    pub fn is_one_to_one(&self) -> bool {
        !matches!(self, Self::Morphism(_) | Self::Label(_))
    }

    /// Whether it is a permutation, which keeps the alphabet and the length.
    pub fn only_moves_letters(&self) -> bool {
        matches!(self, Self::Permute(_))
    }

    /// The letters that it names: its markers, or those that it renames or keeps.
    pub fn named_letters(&self) -> Vec<&str> {
        match self {
            Self::Morphism(morphism) => morphism.sources().collect(),
            Self::Split(split) => split.markers().iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    /// The length of the encodings of the words of `length`, if it is the same for all.
    pub(crate) fn encoded_length(&self, length: usize) -> Option<usize> {
        match self {
            Self::Permute(_) | Self::Label(_) => Some(length),
            Self::Block(block) => Some(block.encoded_length(length)),
            Self::Opaque(coding) => coding.keeps_length().then_some(length),
            Self::Split(_) | Self::Morphism(_) => None,
        }
    }

    /// The class before this step, given the class after it, and the rule in words.
    pub(crate) fn class_rule(&self, inner: Bounds) -> (Bounds, String) {
        match self {
            Self::Permute(reorder) => reorder.class_rule(inner),
            Self::Block(_) => block::class_rule(inner),
            Self::Split(split) => split.class_rule(inner),
            Self::Morphism(morphism) => morphism.class_rule(inner),
            Self::Label(_) => label::class_rule(inner),
            Self::Opaque(coding) => {
                let (within, rule) = coding.class_rule(inner.within);
                (inner.part_of(within), rule)
            }
        }
    }

    /// The family before this step, given the family after it.
    pub(crate) fn family(&self, within: Family) -> Family {
        let inner = Bounds { within, exact: false, semilinear: None, identifiable: false };
        self.class_rule(inner).0.within
    }

    pub(crate) fn coder(&self) -> Box<dyn Coder> {
        match self.clone() {
            Self::Permute(reorder) => Box::new(permute::Permuter::new(reorder)),
            Self::Block(block) => Box::new(block::Blocker::new(block)),
            Self::Split(split) => Box::new(split::Splitter::new(split)),
            Self::Morphism(morphism) => Box::new(morphism::Mapper::new(morphism)),
            Self::Label(labelling) => Box::new(label::Labeller::new(labelling)),
            Self::Opaque(coding) => Box::new(opaque::Delegate::new(coding)),
        }
    }
}

/// Steps that are equal give every word the same encoding.
impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Permute(a), Self::Permute(b)) => a == b,
            (Self::Block(a), Self::Block(b)) => a == b,
            (Self::Split(a), Self::Split(b)) => a == b,
            (Self::Morphism(a), Self::Morphism(b)) => a == b,
            (Self::Label(a), Self::Label(b)) => a.expression() == b.expression(),
            (Self::Opaque(a), Self::Opaque(b)) => format!("{a:?}") == format!("{b:?}"),
            _ => false,
        }
    }
}

/// Drops permutations that move nothing, and pairs that undo each other.
pub(crate) fn simplify(steps: Vec<Step>) -> Vec<Step> {
    let mut kept = Vec::new();
    for step in steps {
        let Step::Permute(reorder) = step else {
            kept.push(step);
            continue;
        };
        match reorder.simplified() {
            Some(next) if kept.last() == Some(&Step::Permute(next.inverse())) => drop(kept.pop()),
            next => kept.extend(next.map(Step::Permute)),
        }
    }
    kept
}
