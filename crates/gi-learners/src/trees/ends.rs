//! Names that are made of what is met when a node is read from the left, and from the right.

use std::hash::Hash;

use gi_core::{Budget, Element, Nonterminal, Numbering, Result, Symbol};

use super::naming::Naming;

/// A child, as it is met from one side.
pub(super) enum Met<'a, Sign> {
    Symbol(Symbol),
    /// A node, with what was read of it from that side.
    Node(&'a [Sign]),
}

/// A way to read one side of a node.
pub(super) trait Reading: Send + 'static {
    type Sign: Hash + Eq + Send;

    /// What the signs are called in a refusal, as in `MB of profiles`.
    const WHAT: &'static str;

    /// The signs of a node, given its `children` from one side inwards.
    fn read<'a>(&self, children: impl Iterator<Item = Met<'a, Self::Sign>>) -> Vec<Self::Sign>;
}

/// Names a node by the readings of both its sides.
pub(super) struct Ends<R: Reading> {
    reading: R,
    names: Numbering<[Box<[R::Sign]>; 2]>,
    bytes: usize,
}

impl<R: Reading> Ends<R> {
    pub fn new(reading: R) -> Self {
        Self { reading, names: Numbering::default(), bytes: 0 }
    }

    fn read<'a>(&self, side: usize, children: impl Iterator<Item = &'a Element>) -> Box<[R::Sign]> {
        let meet = |&child: &Element| match child {
            Element::Terminal(symbol) => Met::Symbol(symbol),
            Element::Nonterminal(name) => Met::Node(&self.names[name as usize][side]),
        };
        self.reading.read(children.map(meet)).into()
    }
}

impl<R: Reading> Naming for Ends<R> {
    fn name(&mut self, children: &[Element], budget: &Budget) -> Result<Nonterminal> {
        let ends = [self.read(0, children.iter()), self.read(1, children.iter().rev())];
        let bytes = size_of_val(&*ends[0]) + size_of_val(&*ends[1]);
        let (name, is_new) = self.names.insert_full(ends);
        self.bytes += if is_new { bytes } else { 0 };
        budget.check_memory(R::WHAT, self.bytes)?;
        Ok(name as Nonterminal)
    }
}
