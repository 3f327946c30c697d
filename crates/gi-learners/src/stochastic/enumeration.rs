//! Every context-free grammar of a shape that could be the best one for a sample.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use gi_core::{Element, Example, Nonterminal, Symbol};
use rustc_hash::FxHashSet;

use super::measure::Shape;
use crate::production::Production;

/// What the sample says of the rules that are worth a try. A rule that no word can use only costs.
pub(super) struct Enumeration {
    /// The symbols that occur, sorted.
    pub letters: Vec<Symbol>,
    neighbours: FxHashSet<[Symbol; 2]>,
}

impl Enumeration {
    pub fn new(examples: &[Example<'_>]) -> Self {
        let words = examples.iter().map(|example| example.word);
        let letters: BTreeSet<_> = words.clone().flatten().copied().collect();
        let neighbours = words.flat_map(|word| word.windows(2).map(|two| [two[0], two[1]]));
        Self { letters: letters.into_iter().collect(), neighbours: neighbours.collect() }
    }

    /// Calls `visit` at each step, with the grammar if the step completes one. Rules are in a fixed
    /// order, and nonterminals are numbered as they are first used, so few grammars come twice.
    /// The recursion is as deep as the shape is large.
    pub fn each<B>(
        &self,
        shape: Shape,
        visit: &mut impl FnMut(Option<&[Production]>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let uses = vec![0; self.letters.len()];
        let mut walk = Walk {
            all: self,
            shape,
            rules: vec![Production::new(0, [])],
            unused: uses.len(),
            uses,
        };
        walk.go_on(shape.length, 1, visit)
    }
}

/// A grammar that is being written. Its last rule is still open.
struct Walk<'a> {
    all: &'a Enumeration,
    shape: Shape,
    rules: Vec<Production>,
    /// How often each letter is written, and how many are not.
    uses: Vec<u32>,
    unused: usize,
}

impl Walk<'_> {
    /// Goes on in every way, with `left` signs to write and `met` nonterminals so far.
    fn go_on<B>(
        &mut self,
        left: usize,
        met: usize,
        visit: &mut impl FnMut(Option<&[Production]>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.unused + self.shape.nonterminals - met > left {
            return ControlFlow::Continue(());
        }
        visit(None)?;
        let last = self.rules.len() - 1;
        let lhs = self.rules[last].lhs;
        if self.can_close() {
            let missing = self.shape.rules - self.rules.len();
            let later = self.shape.nonterminals - 1 - lhs as usize;
            if (missing, later, left) == (0, 0, 0) {
                visit(Some(&self.rules))?;
            }
            let stays = (missing > later).then_some(lhs);
            let moves_on = (missing > 0 && lhs as usize + 1 < met).then_some(lhs + 1);
            for next in stays.into_iter().chain(moves_on) {
                self.rules.push(Production::new(next, []));
                self.go_on(left, met, visit)?;
                self.rules.pop();
            }
        }
        if left == 0 {
            return ControlFlow::Continue(());
        }
        for child in 0..self.shape.nonterminals.min(met + 1) {
            self.rules[last].rhs.push(Element::Nonterminal(child as Nonterminal));
            self.go_on(left - 1, met.max(child + 1), visit)?;
            self.rules[last].rhs.pop();
        }
        for (index, &letter) in self.all.letters.iter().enumerate() {
            if let Some(&Element::Terminal(before)) = self.rules[last].rhs.last()
                && !self.all.neighbours.contains(&[before, letter])
            {
                continue;
            }
            self.unused -= usize::from(self.uses[index] == 0);
            self.uses[index] += 1;
            self.rules[last].rhs.push(Element::Terminal(letter));
            self.go_on(left - 1, met, visit)?;
            self.rules[last].rhs.pop();
            self.uses[index] -= 1;
            self.unused += usize::from(self.uses[index] == 0);
        }
        ControlFlow::Continue(())
    }

    /// Whether the open rule is not `A -> A`, and comes after the one before: longest first.
    fn can_close(&self) -> bool {
        fn key(Production { lhs, rhs }: &Production) -> impl Ord {
            (lhs, Reverse(rhs.len()), rhs)
        }
        let mut latest = self.rules.iter().rev();
        latest.next().is_some_and(|open| {
            open.rhs != [Element::Nonterminal(open.lhs)]
                && latest.next().is_none_or(|before| key(before) < key(open))
        })
    }
}
