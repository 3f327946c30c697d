//! The automaton that remembers the last few letters, grown as far as words lead.

use gi_core::{Budget, Numbering, Result, State, Symbol, Table};

/// A state is the last `width` letters, or a shorter start of a word; so an edge is a factor.
pub(crate) struct Windows {
    width: usize,
    contents: Numbering<Box<[Symbol]>>,
    stored_letters: usize,
    /// The index of each edge.
    indices: Table,
    edges: Vec<(State, Symbol, State)>,
}

impl Windows {
    pub fn new(width: usize) -> Self {
        let contents = Numbering::from_iter([Box::default()]);
        Self { width, contents, stored_letters: 0, indices: Table::default(), edges: Vec::new() }
    }

    /// The index of the edge from `state` by `letter`, and the state that it enters.
    #[inline]
    pub fn step(
        &mut self,
        state: State,
        letter: Symbol,
        budget: &Budget,
    ) -> Result<(usize, State)> {
        let edge = match self.indices.get(state, letter) {
            Some(edge) => edge as usize,
            None => self.add_edge(state, letter, budget)?,
        };
        Ok((edge, self.edges[edge].2))
    }

    #[cold]
    fn add_edge(&mut self, state: State, letter: Symbol, budget: &Budget) -> Result<usize> {
        let factor = [self.letters(state), &[letter]].concat();
        let window = &factor[factor.len().saturating_sub(self.width)..];
        let (next, is_new) = self.contents.insert_full(window.into());
        self.stored_letters += if is_new { window.len() } else { 0 };
        budget.check_states(self.state_count())?;
        budget.check_edges("long factors", self.stored_letters / 32)?;
        self.indices.insert(state, letter, self.edges.len() as u32);
        self.edges.push((state, letter, next as State));
        Ok(self.edges.len() - 1)
    }

    /// What `state` remembers.
    pub fn letters(&self, state: State) -> &[Symbol] {
        &self.contents[state as usize]
    }

    /// Whether `state` is the start of a word, too short to fill the window.
    pub fn is_start(&self, state: State) -> bool {
        self.letters(state).len() < self.width
    }

    pub fn state_count(&self) -> usize {
        self.contents.len()
    }

    /// Every edge, by its index.
    pub fn edges(&self) -> &[(State, Symbol, State)] {
        &self.edges
    }
}
