//! L* (Angluin), with Rivest and Schapire's handling of counterexamples.
//!
//! The observation table has a row for each edge and a column for each suffix; a counterexample
//! adds one column. Our own choice: the search for that suffix starts at the end of the word, and
//! a row is kept as a node of the trie of all rows, so that equal rows are found without comparing.
//! With a teacher that always finds a counterexample, it returns the minimal automaton. For n states,
//! k letters and counterexamples of length m, that takes at most n equivalence queries, one more
//! for each that brings new letters, and O(kn² + n log m) membership queries.

use gi_core::teacher::Conjecture;
use gi_core::{Budget, Hypothesis, Learner, Profile, Result, State, Symbol, Teacher, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dialogue::{self, Dialogue, Pupil};
use super::spanning::{Edge, Spanning};

/// Learns any regular language from a teacher, with an observation table. It asks fewer
/// equivalence queries than `ttt`, and more membership queries.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lstar {}

impl Learner for Lstar {
    fn profile(&self) -> Result<Profile> {
        Ok(dialogue::profile())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        dialogue::learn::<Observations>(teacher, budget)
    }
}

/// The answers of a row so far. Equal rows have the same node.
#[derive(Clone, Copy, Default)]
struct Node {
    /// 0, the root, where there is no child.
    children: [u32; 2],
    /// The state with this row.
    state: Option<State>,
    /// The first answer, that for the empty suffix.
    accepting: bool,
}

struct Trie(Vec<Node>);

impl Trie {
    /// The row that is `row` and then `answer`.
    #[inline]
    fn extend(&mut self, row: u32, answer: bool) -> u32 {
        let Node { children, accepting, .. } = self.0[row as usize];
        if children[usize::from(answer)] == 0 {
            self.0[row as usize].children[usize::from(answer)] = self.0.len() as u32;
            self.0.push(Node {
                accepting: if row == 0 { answer } else { accepting },
                ..Node::default()
            });
        }
        self.0[row as usize].children[usize::from(answer)]
    }
}

struct Observations {
    states: Spanning,
    suffixes: Vec<Vec<Symbol>>,
    trie: Trie,
    /// The row of the empty word.
    start: u32,
    rows: Vec<(Edge, u32)>,
}

impl Observations {
    fn add_rows(&mut self, edges: &[Edge], dialogue: &mut Dialogue) -> Result<()> {
        let cells = |&edge| self.suffixes.iter().map(move |suffix| (edge, &suffix[..]));
        let answers = self.states.ask(edges.iter().flat_map(cells), dialogue)?;
        for (&edge, row) in edges.iter().zip(answers.chunks(self.suffixes.len())) {
            let row = row.iter().fold(0, |row, &answer| self.trie.extend(row, answer));
            self.rows.push((edge, row));
        }
        Ok(())
    }

    /// Leads the edge of each row from `first` on to the state with that row, made if there is none.
    fn close(&mut self, first: usize, dialogue: &mut Dialogue) -> Result<()> {
        let mut next = first;
        while let Some(&(edge, row)) = self.rows.get(next) {
            match self.trie.0[row as usize] {
                Node { state: Some(state), .. } => self.states.automaton.set(edge.0, edge.1, state),
                Node { accepting, .. } => {
                    let state = self.states.add_state(Some(edge), accepting, dialogue)?;
                    self.trie.0[row as usize].state = Some(state);
                    self.add_rows(&self.states.edges_from(state).collect::<Vec<_>>(), dialogue)?;
                }
            }
            next += 1;
            dialogue.budget.check_memory("MB for the table", size_of_val(&self.trie.0[..]))?;
        }
        Ok(())
    }
}

impl Pupil for Observations {
    fn start(dialogue: &mut Dialogue) -> Result<Self> {
        let (mut states, mut trie) = (Spanning::default(), Trie(vec![Node::default()]));
        let accepting = dialogue.ask(&[])?;
        let start = trie.extend(0, accepting);
        trie.0[start as usize].state = Some(states.add_state(None, accepting, dialogue)?);
        Ok(Self { states, suffixes: vec![Vec::new()], trie, start, rows: Vec::new() })
    }

    fn automaton(&self) -> &Conjecture {
        &self.states.automaton
    }

    fn widen(&mut self, dialogue: &mut Dialogue) -> Result<()> {
        let (first, edges) = (self.rows.len(), self.states.widen(dialogue));
        self.add_rows(&edges, dialogue)?;
        self.close(first, dialogue)
    }

    fn refine(&mut self, word: &[Symbol], answer: bool, dialogue: &mut Dialogue) -> Result<()> {
        let mut path = vec![0];
        for &letter in word {
            path.push(self.automaton().step(path[path.len() - 1], letter));
        }
        let fault = self.states.find_fault(word, &path, answer, dialogue)?;

        let column = self.rows.iter().map(|&(edge, _)| (edge, fault.suffix));
        let (column, first) = (self.states.ask(column, dialogue)?, dialogue.ask(&[fault.suffix])?);
        let parent = self.states.parent(fault.state);
        if parent.is_none() && first == fault.answer {
            return Err(dialogue.contradiction(fault.suffix));
        }
        self.start = self.trie.extend(self.start, first);
        self.trie.0[self.start as usize].state = Some(0);
        for ((edge, row), answer) in self.rows.iter_mut().zip(column) {
            // The search has asked the faulty edge and the state that it leads to, with other answers.
            let contradicts = if answer == fault.answer { parent } else { Some(fault.edge) };
            if contradicts == Some(*edge) {
                return Err(dialogue.contradiction(&self.states.word(*edge, fault.suffix)));
            }
            *row = self.trie.extend(*row, answer);
            if self.states.is_in_tree(*edge) {
                self.trie.0[*row as usize].state = Some(self.states.automaton.step(edge.0, edge.1));
            }
        }
        self.suffixes.push(fault.suffix.to_vec());
        self.close(0, dialogue)
    }
}

register!(Learner Lstar as "lstar" {
    summary: "Asks a teacher, and keeps the answers in an observation table",
    source: "Angluin 1987; Rivest and Schapire 1993",
    example: "lstar",
});
