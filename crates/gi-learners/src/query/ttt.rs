//! TTT (Isberner, Howar and Steffen): a discrimination tree whose suffixes stay short, however
//! long the counterexamples are.
//!
//! A counterexample splits a state by a temporary suffix. Before the next equivalence query each
//! of those gives way to a final one: a letter, and then a suffix that the tree has already. Our own
//! choice: temporary suffixes are kept beside the tree, and asked only for the edges that an
//! analysis takes; a state is checked against the suffixes above it once, when it is new.
//! With a teacher that always finds a counterexample, it returns the minimal automaton. For n states,
//! k letters and counterexamples of length m, that takes at most n equivalence queries, one more
//! for each that brings new letters, and about kn log n membership queries if the tree is balanced.

use gi_core::teacher::Conjecture;
use gi_core::{Budget, Hypothesis, Learner, Profile, Result, State, Symbol, Teacher, register};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dialogue::{self, Dialogue, Pupil};
use super::discrimination::{NodeId, ROOT, Tree};
use super::spanning::{Edge, Spanning};

/// Learns any regular language from a teacher, with a discrimination tree. It asks fewer and
/// shorter membership queries than `lstar`, and more equivalence queries.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ttt {}

impl Learner for Ttt {
    fn profile(&self) -> Result<Profile> {
        Ok(dialogue::profile())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        dialogue::learn::<Sifter>(teacher, budget)
    }
}

/// What tells the states of one leaf apart until it is split.
#[derive(Default)]
struct Temporary {
    /// The leaves with more than one state.
    blocks: Vec<NodeId>,
    suffixes: Vec<Vec<Symbol>>,
    /// For a state of such a leaf, its way down a tree of those suffixes, with the answers.
    paths: FxHashMap<State, Vec<(usize, bool)>>,
    answers: FxHashMap<(Edge, usize), bool>,
}

impl Temporary {
    fn path(&self, state: State) -> &[(usize, bool)] {
        self.paths.get(&state).map_or(&[], |path| path)
    }
}

/// In `states`, an edge outside the spanning tree leads to any state of the right leaf.
struct Sifter {
    states: Spanning,
    tree: Tree,
    leaf_of: Vec<NodeId>,
    temporary: Temporary,
    /// The states below this one were checked against the suffixes above them.
    checked: State,
}

impl Sifter {
    fn add_state(
        &mut self,
        parent: Option<Edge>,
        leaf: NodeId,
        dialogue: &Dialogue,
    ) -> Result<State> {
        let accepting = self.tree.ancestors(leaf).last() == Some((ROOT, true));
        let state = self.states.add_state(parent, accepting, dialogue)?;
        self.tree[leaf].states.push(state);
        self.leaf_of.push(leaf);
        Ok(state)
    }

    /// Leads each edge from its node down to a leaf, all a level at a time.
    fn sift(&mut self, mut open: Vec<(Edge, NodeId)>, dialogue: &mut Dialogue) -> Result<()> {
        while !open.is_empty() {
            let questions = open.iter().map(|&(edge, node)| (edge, &self.tree[node].suffix[..]));
            let answers = self.states.ask(questions, dialogue)?;
            let mut deeper = Vec::with_capacity(open.len());
            for ((edge, node), answer) in open.into_iter().zip(answers) {
                let node = self.tree[node].children.map_or(node, |two| two[usize::from(answer)]);
                if self.tree[node].children.is_some() {
                    deeper.push((edge, node));
                } else if let Some(&state) = self.tree[node].states.first() {
                    self.states.automaton.set(edge.0, edge.1, state);
                    self.tree[node].incoming.push(edge);
                } else {
                    let state = self.add_state(Some(edge), node, dialogue)?;
                    deeper.extend(self.states.edges_from(state).map(|edge| (edge, ROOT)));
                }
            }
            open = deeper;
        }
        Ok(())
    }

    fn leaf_after(&self, state: State, letter: Symbol) -> NodeId {
        self.leaf_of[self.states.automaton.step(state, letter) as usize]
    }

    /// The very state that `edge` leads to, by the temporary suffixes too.
    fn follow(&mut self, edge: Edge, dialogue: &mut Dialogue) -> Result<State> {
        let block = &self.tree[self.leaf_after(edge.0, edge.1)].states;
        if block.len() == 1 || self.states.is_in_tree(edge) {
            return Ok(self.states.automaton.step(edge.0, edge.1));
        }
        let (mut candidates, mut depth) = (block.clone(), 0);
        while candidates.len() > 1 {
            let fork = |state: &State| self.temporary.path(*state)[depth];
            let (suffix, first) = fork(&candidates[0]);
            if candidates.iter().any(|state| fork(state).1 != first) {
                let known = self.temporary.answers.get(&(edge, suffix)).copied();
                let word =
                    [self.states.access(edge.0), &[edge.1], &self.temporary.suffixes[suffix]];
                let answer = known.map_or_else(|| dialogue.ask(&word), Ok)?;
                candidates.retain(|state| fork(state).1 == answer);
                self.temporary.answers.insert((edge, suffix), answer);
            }
            depth += 1;
        }
        Ok(candidates[0])
    }

    /// The states that `word` leads through from `start`.
    fn run(
        &mut self,
        start: State,
        word: &[Symbol],
        dialogue: &mut Dialogue,
    ) -> Result<Vec<State>> {
        let mut path = vec![start];
        for &letter in word {
            path.push(self.follow((path[path.len() - 1], letter), dialogue)?);
        }
        Ok(path)
    }

    /// Adds the state that is missing where `word` leads along `path`, but should get `answer`.
    fn split_state(
        &mut self,
        word: &[Symbol],
        path: &[State],
        answer: bool,
        dialogue: &mut Dialogue,
    ) -> Result<()> {
        let fault = self.states.find_fault(word, path, answer, dialogue)?;
        let leaf = self.leaf_of[fault.state as usize];
        let new = self.add_state(Some(fault.edge), leaf, dialogue)?;
        let Temporary { blocks, suffixes, paths, .. } = &mut self.temporary;
        blocks.extend((self.tree[leaf].states.len() == 2).then_some(leaf));
        let shared = paths.remove(&fault.state).unwrap_or_default();
        for (state, answer) in [(new, fault.answer), (fault.state, !fault.answer)] {
            paths.insert(state, [&shared[..], &[(suffixes.len(), answer)]].concat());
        }
        suffixes.push(fault.suffix.to_vec());
        self.sift(self.states.edges_from(new).map(|edge| (edge, ROOT)).collect(), dialogue)
    }

    /// The letter that leads the states of `block` to different leaves, with the node where
    /// those part, for which that node's suffix is shortest.
    fn splitter(&self, block: NodeId) -> Option<(Symbol, NodeId)> {
        let parting = |letter| {
            let leaves =
                self.tree[block].states.iter().map(|&state| self.leaf_after(state, letter));
            let node = leaves.reduce(|first, second| self.tree.meet(first, second))?;
            self.tree[node].children.map(|_| (letter, node))
        };
        let splitters = self.states.automaton.letters().filter_map(parting);
        splitters.min_by_key(|&(_, node)| self.tree[node].suffix.len())
    }

    /// Splits one block by a final suffix, and says whether any could be.
    fn finalize(&mut self, dialogue: &mut Dialogue) -> Result<bool> {
        let mut blocks = self.temporary.blocks.iter().enumerate();
        let found = blocks.find_map(|(index, &block)| Some((index, self.splitter(block)?)));
        let Some((index, (letter, parting))) = found else { return Ok(false) };
        let block = self.temporary.blocks.swap_remove(index);

        let states = std::mem::take(&mut self.tree[block].states);
        let is_accepted = |&state: &State| {
            self.tree.ancestors(self.leaf_after(state, letter)).any(|step| step == (parting, true))
        };
        let (accepted, rejected): (Vec<State>, _) = states.into_iter().partition(is_accepted);
        let leaves = self.tree.split(block, [&[letter], &self.tree[parting].suffix[..]].concat());
        for (leaf, states) in leaves.into_iter().zip([rejected, accepted]) {
            states.iter().for_each(|&state| self.leaf_of[state as usize] = leaf);
            self.temporary.blocks.extend((states.len() > 1).then_some(leaf));
            self.tree[leaf].states = states;
        }
        let incoming = std::mem::take(&mut self.tree[block].incoming).into_iter();
        let open = incoming.filter(|&edge| !self.states.is_in_tree(edge));
        self.sift(open.map(|edge| (edge, block)).collect(), dialogue).map(|()| true)
    }

    /// The shortest temporary suffix that tells two neighbours in a block apart, with those two:
    /// first the one that it is rejected from.
    fn unexplained(&self) -> Option<(usize, [State; 2])> {
        let pairs =
            self.temporary.blocks.iter().flat_map(|&block| self.tree[block].states.windows(2));
        let forks = pairs.filter_map(|pair| {
            let [first, second] = [pair[0], pair[1]].map(|state| self.temporary.path(state));
            let (&(suffix, answer), _) = first.iter().zip(second).find(|(a, b)| a != b)?;
            Some((suffix, [pair[usize::from(answer)], pair[usize::from(!answer)]]))
        });
        forks.min_by_key(|&(suffix, _)| self.temporary.suffixes[suffix].len())
    }

    /// Splits blocks, and states where that is needed first, until no temporary suffix is left.
    fn settle(&mut self, dialogue: &mut Dialogue) -> Result<()> {
        loop {
            dialogue.budget.check()?;
            while self.finalize(dialogue)? {}
            let Some((suffix, [rejecting, accepting])) = self.unexplained() else { break };
            // No block can be split, so the hypothesis treats both states alike: one of them wrongly.
            let suffix = self.temporary.suffixes[suffix].clone();
            let answer = !self.automaton().accepts_from(accepting, &suffix);
            let path = self.run(if answer { accepting } else { rejecting }, &suffix, dialogue)?;
            self.split_state(&suffix, &path, answer, dialogue)?;
        }
        self.temporary = Temporary::default();
        Ok(())
    }

    /// The next new state, suffix above it and answer that the hypothesis contradicts.
    fn inconsistency(&mut self) -> Option<(State, Vec<Symbol>, bool)> {
        while let Some(&leaf) = self.leaf_of.get(self.checked as usize) {
            let (state, suffix) = (self.checked, |node| &self.tree[node].suffix);
            let is_wrong =
                |&(node, answer): &_| self.automaton().accepts_from(state, suffix(node)) != answer;
            if let Some((node, answer)) = self.tree.ancestors(leaf).find(is_wrong) {
                return Some((state, suffix(node).clone(), answer));
            }
            self.checked += 1;
        }
        None
    }
}

impl Pupil for Sifter {
    fn start(dialogue: &mut Dialogue) -> Result<Self> {
        let (states, leaf_of, temporary) = Default::default();
        let mut sifter = Self { states, tree: Tree::new(), leaf_of, temporary, checked: 0 };
        let leaves = sifter.tree[ROOT].children.unwrap_or_default();
        sifter.add_state(None, leaves[usize::from(dialogue.ask(&[])?)], dialogue)?;
        Ok(sifter)
    }

    fn automaton(&self) -> &Conjecture {
        &self.states.automaton
    }

    fn widen(&mut self, dialogue: &mut Dialogue) -> Result<()> {
        let edges = self.states.widen(dialogue);
        self.sift(edges.into_iter().map(|edge| (edge, ROOT)).collect(), dialogue)
    }

    fn refine(&mut self, word: &[Symbol], answer: bool, dialogue: &mut Dialogue) -> Result<()> {
        let mut next = Some((0, word.to_vec(), answer));
        while let Some((state, word, answer)) = next {
            let path = self.run(state, &word, dialogue)?;
            self.split_state(&word, &path, answer, dialogue)?;
            self.settle(dialogue)?;
            next = self.inconsistency();
        }
        Ok(())
    }
}

register!(Learner Ttt as "ttt" {
    summary: "Asks a teacher few and short words, which it sorts with a discrimination tree",
    source: "Isberner, Howar and Steffen 2014",
    example: "ttt",
});
