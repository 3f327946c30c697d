//! A hypothesis with a word that leads to each state, and the analysis of counterexamples.

use gi_core::teacher::Conjecture;
use gi_core::{Result, State, Symbol};

use super::dialogue::Dialogue;

/// The edge that leaves a state by a letter.
pub(super) type Edge = (State, Symbol);

/// What an edge takes in the tables of the learner and of the teacher, beside its answers.
const EDGE_BYTES: usize = 32;

/// An automaton whose states are known to be distinct in the target, with its spanning tree.
#[derive(Default)]
pub(super) struct Spanning {
    pub automaton: Conjecture,
    access: Vec<Vec<Symbol>>,
    parents: Vec<Option<Edge>>,
    /// The length of all access words together.
    letters: usize,
}

/// An edge that leads to the wrong state.
pub(super) struct Fault<'a> {
    pub edge: Edge,
    /// Where it leads.
    pub state: State,
    /// What tells the edge from that state.
    pub suffix: &'a [Symbol],
    /// The answer for the edge and the suffix.
    pub answer: bool,
}

impl Spanning {
    /// Adds the state that `parent` leads to, or the start.
    pub fn add_state(
        &mut self,
        parent: Option<Edge>,
        accepting: bool,
        dialogue: &Dialogue,
    ) -> Result<State> {
        dialogue.budget.check_states(self.access.len() + 1)?;
        let state = self.automaton.add_state(accepting);
        self.access.push(parent.map_or_else(Vec::new, |edge| self.word(edge, &[])));
        self.letters += self.access(state).len();
        let edges = self.access.len() * self.automaton.letters().len();
        let bytes = EDGE_BYTES * edges + size_of::<Symbol>() * self.letters;
        dialogue.budget.check_memory("MB for the hypothesis", bytes)?;
        self.parents.push(parent);
        parent.into_iter().for_each(|(from, letter)| self.automaton.set(from, letter, state));
        Ok(state)
    }

    /// The word that leads to `state` along the tree.
    #[inline]
    pub fn access(&self, state: State) -> &[Symbol] {
        &self.access[state as usize]
    }

    /// The word that takes `edge` and then reads `suffix`.
    pub fn word(&self, (from, letter): Edge, suffix: &[Symbol]) -> Vec<Symbol> {
        [self.access(from), &[letter], suffix].concat()
    }

    /// The edge of the tree that leads to `state`.
    pub fn parent(&self, state: State) -> Option<Edge> {
        self.parents[state as usize]
    }

    /// Whether `edge` is in the tree, and so will never change.
    #[inline]
    pub fn is_in_tree(&self, edge: Edge) -> bool {
        self.parent(self.automaton.step(edge.0, edge.1)) == Some(edge)
    }

    /// Adds the letters that the teacher has come to know, and returns their edges.
    pub fn widen(&mut self, dialogue: &Dialogue) -> Vec<Edge> {
        let new = self.automaton.letters().end..dialogue.letters();
        self.automaton.widen(new.end as usize);
        let states = self.automaton.states().take_while(|_| !new.is_empty());
        states.flat_map(|state| new.clone().map(move |letter| (state, letter))).collect()
    }

    /// The edges that leave `state`.
    pub fn edges_from(&self, state: State) -> impl Iterator<Item = Edge> + use<> {
        self.automaton.letters().map(move |letter| (state, letter))
    }

    /// For each of `questions`, the answer for the word that takes its edge and reads its suffix.
    pub fn ask<'a>(
        &self,
        questions: impl IntoIterator<Item = (Edge, &'a [Symbol])>,
        dialogue: &mut Dialogue,
    ) -> Result<Vec<bool>> {
        dialogue.ask_all(questions, |((from, letter), suffix), batch| {
            batch.push(&[self.access(from), &[letter], suffix]);
        })
    }

    /// Rivest and Schapire's search. `word` leads through `states`, and ends in one that
    /// disagrees with the `answer` for it. Replacing ever longer prefixes by access words must
    /// change the answer somewhere. The search gallops from the end, so that the suffix is short,
    /// in at most 2 log₂ of the length of the word queries.
    pub fn find_fault<'a>(
        &self,
        word: &'a [Symbol],
        states: &[State],
        answer: bool,
        dialogue: &mut Dialogue,
    ) -> Result<Fault<'a>> {
        if word.is_empty() {
            return Err(dialogue.contradiction(self.access(states[0])));
        }
        let (mut low, mut high, mut stride) = (0, word.len(), 1);
        while high - low > 1 {
            let at = high - if low == 0 { stride.min(high / 2) } else { (high - low) / 2 };
            let keeps_answer = dialogue.ask(&[self.access(states[at]), &word[at..]])? == answer;
            (low, high) = if keeps_answer { (at, high) } else { (low, at) };
            stride *= 2;
        }
        let (edge, suffix) = ((states[low], word[low]), &word[high..]);
        // In both cases the word was asked before, with the other answer.
        if suffix.is_empty() || self.is_in_tree(edge) {
            return Err(dialogue.contradiction(&self.word(edge, suffix)));
        }
        Ok(Fault { edge, state: states[high], suffix, answer })
    }
}
