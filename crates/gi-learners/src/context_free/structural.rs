//! Learning a grammar by asking about skeletons (Sakakibara): L* for tree automata.
//!
//! The learner asks whether the target has a skeleton, and whether a grammar has exactly the
//! target's skeletons. Its table has a row for each subtree and a column for each context; equal
//! rows are one state. Both queries are answered exactly from the target's grammar, so the result
//! is structurally equivalent to it.
//!
//! It is our own choice to add a row only when a counterexample needs its transition, where the
//! published table has one for every tuple of states, and to take one column from a counterexample.
//! The queries are polynomial in the size of the smallest deterministic automaton of the skeletons
//! and of the counterexamples. That automaton can be exponentially larger than a target in which
//! rules share a right side.

use gi_core::{
    Budget, Effort, Element, Family, Grammar, Hypothesis, Learner, Needs, Nonterminal, Numbering,
    Profile, Result, Teacher, register,
};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effort;
use super::informant::target_grammar;
use super::labeller::Labeller;
use super::separation::separate;
use crate::production::renumbered;
use crate::trees::{Skeleton, TreeAutomaton};

/// What a subtree takes in bytes, and a row or a rule in steps of effort whenever all are gone through.
const TREE_BYTES: usize = 200;
const ROW_STEPS: usize = 100;

/// Learns a grammar with exactly the skeletons of a `--target` grammar, by asking about skeletons.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Structural {}

/// The number of a tree. Equal trees have one number.
type Tree = Nonterminal;

/// The way from the root down to a hole: each node's children, and the one that is followed.
type Context = Vec<(Vec<Element>, usize)>;

/// Keeps the trees, and answers whether the target has them.
struct Informant<'a> {
    target: &'a Grammar,
    teacher: &'a mut dyn Teacher,
    labeller: Labeller<'a>,
    effort: Effort<'a>,
    /// The children of each tree's root.
    trees: Numbering<Vec<Element>>,
    /// The nonterminals of the target that derive each tree.
    labels: Vec<Vec<Nonterminal>>,
    asked: FxHashSet<Tree>,
}

impl Informant<'_> {
    fn tree(&mut self, children: Vec<Element>) -> Result<Tree> {
        let (tree, is_new) = self.trees.insert_full(children);
        if is_new {
            let of_child = |child: Tree| &self.labels[child as usize];
            let own = self.labeller.labels(&self.trees[tree], of_child, &mut self.effort)?;
            self.labels.push(own);
            self.effort.budget().check_memory("MB of subtrees", TREE_BYTES * self.trees.len())?;
        }
        Ok(tree as Tree)
    }

    fn plug(&mut self, context: &Context, tree: Tree) -> Result<Tree> {
        context.iter().rev().try_fold(tree, |tree, (siblings, hole)| {
            self.effort.spend(siblings.len())?;
            let mut children = siblings.clone();
            children[*hole] = Element::Nonterminal(tree);
            self.tree(children)
        })
    }

    fn member(&mut self, tree: Tree) -> bool {
        if self.asked.insert(tree) {
            self.teacher.count("structural_membership");
        }
        self.labels[tree as usize].contains(&0)
    }

    fn counterexample(&mut self, guess: &Grammar) -> Result<Option<Skeleton>> {
        self.teacher.count("structural_equivalence");
        self.effort.spend(ROW_STEPS * (self.target.rules().len() + guess.rules().len()))?;
        match separate(self.target, guess, &mut self.effort)? {
            None => separate(guess, self.target, &mut self.effort),
            missing => Ok(missing),
        }
    }
}

struct Table {
    /// The first is the empty context.
    contexts: Vec<Context>,
    /// The row of each transition: a tree whose inner children are states.
    rows: IndexMap<Tree, Vec<bool>, FxBuildHasher>,
    /// For each distinct row, the first transition that has it, which stands for the state.
    states: IndexMap<Vec<bool>, Tree, FxBuildHasher>,
}

impl Table {
    fn fill(&mut self, informant: &mut Informant) -> Result<()> {
        informant.effort.spend(ROW_STEPS * self.rows.len())?;
        self.states.clear();
        for (&tree, row) in &mut self.rows {
            for context in &self.contexts[row.len()..] {
                let whole = informant.plug(context, tree)?;
                row.push(informant.member(whole));
            }
            self.states.entry(row.clone()).or_insert(tree);
        }
        informant.effort.budget().check_size("states", self.states.len())
    }

    fn state(&self, tree: Tree) -> Option<Tree> {
        self.rows.get(&tree).map(|row| self.states[row])
    }

    fn automaton(&self, informant: &Informant) -> Result<TreeAutomaton> {
        let number =
            |tree: Tree| self.states.get_index_of(&self.rows[&tree]).unwrap_or(0) as Nonterminal;
        let mut automaton = TreeAutomaton::default();
        for (&tree, row) in &self.rows {
            let children = informant.trees[tree as usize].iter();
            let children: Vec<_> = children.map(|&child| renumbered(child, number)).collect();
            automaton.insert(&children, number(tree), informant.effort.budget())?;
            if row[0] {
                automaton.accept(number(tree));
            }
        }
        Ok(automaton)
    }

    /// The first lowest subtree that does not stand for a state, with its context.
    fn first_transition(&self, mut tree: Tree, informant: &Informant) -> (Context, Tree) {
        let mut context = Context::new();
        loop {
            let children = &informant.trees[tree as usize];
            let unread = children.iter().enumerate().find_map(|(hole, &child)| match child {
                Element::Nonterminal(child) if self.state(child) != Some(child) => {
                    Some((hole, child))
                }
                _ => None,
            });
            let Some((hole, child)) = unread else { return (context, tree) };
            context.push((children.clone(), hole));
            tree = child;
        }
    }

    /// Puts states in the place of the subtrees of `tree`, from the leaves up. A transition that is
    /// missing becomes a row, or else the first context in which the answer changes becomes a column.
    fn absorb(&mut self, mut tree: Tree, informant: &mut Informant) -> Result<()> {
        let answer = informant.member(tree);
        while self.state(tree) != Some(tree) {
            informant.effort.spend(ROW_STEPS)?;
            let (context, transition) = self.first_transition(tree, informant);
            let Some(state) = self.state(transition) else {
                self.rows.insert(transition, Vec::new());
                return self.fill(informant);
            };
            tree = informant.plug(&context, state)?;
            if informant.member(tree) != answer {
                self.contexts.push(context);
                return self.fill(informant);
            }
        }
        Ok(())
    }
}

impl Learner for Structural {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Queries, "CFG", Family::ContextFree).exact())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        let target = &target_grammar("structural", teacher, budget)?;
        let (trees, labels, asked, rows, states) = Default::default();
        let (labeller, effort) = (Labeller::new(target), effort(None, budget));
        let mut informant = Informant { target, teacher, labeller, effort, trees, labels, asked };
        let mut table = Table { contexts: vec![Context::new()], rows, states };
        let mut guess = Grammar::new([])?;
        while let Some(skeleton) = informant.counterexample(&guess)? {
            let nodes = skeleton.labels(|children| informant.tree(children.to_vec()))?;
            let root = nodes[nodes.len() - 1];
            guess = loop {
                table.absorb(root, &mut informant)?;
                let automaton = table.automaton(&informant)?;
                if automaton.accepts(&skeleton) == informant.member(root) {
                    break automaton.grammar(budget)?;
                }
            };
            budget.progress("states", table.states.len() as u64, None);
        }
        let hypothesis = Hypothesis::Grammar(guess);
        teacher.certify(&hypothesis, budget)?;
        Ok(hypothesis)
    }
}

register!(Learner Structural as "structural" {
    summary: "Learns the automaton of a grammar's skeletons by asking about skeletons",
    source: "Sakakibara 1988",
    example: "structural",
});
