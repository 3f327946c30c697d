//! The automaton of windows with its edges numbered, for learners that keep a fact for each factor.

use gi_core::{Budget, Result, State, Symbol, Table};

use super::windows::Windows;
use crate::room::check_room;

/// An edge between two windows, which is a factor one letter longer than they are.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    pub from: State,
    pub letter: Symbol,
    pub to: State,
    /// Factors are numbered from 0 as they occur.
    pub number: u32,
}

/// The factors that words have had so far.
pub(crate) struct FactorGraph {
    pub(super) windows: Windows,
    numbers: Table,
    targets: Vec<State>,
}

impl FactorGraph {
    /// The graph over windows of `width` letters.
    pub fn new(width: usize) -> Self {
        Self { windows: Windows::new(width), numbers: Table::default(), targets: Vec::new() }
    }

    /// The edge that leaves `from` by `letter`, which is added if it is new.
    #[inline]
    pub fn step(&mut self, from: State, letter: Symbol, budget: &Budget) -> Result<Factor> {
        let number = match self.numbers.get(from, letter) {
            Some(number) => number,
            None => self.add(from, letter, budget)?,
        };
        Ok(Factor { from, letter, to: self.targets[number as usize], number })
    }

    #[cold]
    fn add(&mut self, from: State, letter: Symbol, budget: &Budget) -> Result<u32> {
        let number = self.targets.len() as u32;
        check_room(budget, "factors and states", self.targets.len() + self.windows.len())?;
        self.targets.push(self.windows.after(from, letter, budget)?);
        self.numbers.insert(from, letter, number);
        Ok(number)
    }

    /// Every edge, in no fixed order.
    pub fn factors(&self) -> impl Iterator<Item = Factor> {
        self.numbers.edges().map(|(from, letter, number)| Factor {
            from,
            letter,
            to: self.targets[number as usize],
            number,
        })
    }
}
