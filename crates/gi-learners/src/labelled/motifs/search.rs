//! The search for the tree with the shortest description.

use std::rc::Rc;

use gi_core::Result;
use rustc_hash::FxHashSet;

use super::matcher::{Matcher, WordSet};
use super::motif::{ANY, Count, END, Motif, START};
use super::tree::{Group, LEAF_BITS, Question, Tree};
use crate::labelled::training::{Entropy, Letter, Training, Work, vectorised};

const MOST_QUESTIONS: usize = 40;

/// A beam stops after this many rounds without a better motif.
const PATIENCE: usize = 2;

/// So many of a beam's best motifs are tried in a tree.
const FINALISTS: usize = 4;

/// Making, looking up and ranking a motif, in steps of the matcher.
const STEPS_FOR_A_MOTIF: usize = 150;

const WIDEST_BEAM: usize = 256;

pub(super) struct Search<'a> {
    letters: usize,
    matcher: Matcher,
    entropy: Entropy,
    work: Work<'a>,
    width: usize,
    root: Tree,
    /// Each tree has a shorter description than the one before.
    trees: Vec<Tree>,
}

impl<'a> Search<'a> {
    pub fn new(training: &Training, work: Work<'a>) -> Self {
        let matcher = Matcher::new(training);
        let root = Tree::Leaf(Group::new(matcher.labelled.clone()));
        let (entropy, trees) = (Entropy::new(training.words.len()), vec![root.clone()]);
        Self { letters: training.letters, matcher, entropy, work, width: 2, root, trees }
    }

    /// Adds and replaces questions while that pays, and then widens the beam. Gives ever better trees.
    pub fn run(mut self) -> Result<Vec<Tree>> {
        while !self.work.is_spent() && self.width <= WIDEST_BEAM {
            let known = self.trees.len();
            let best = self.best().clone();
            if best.questions().len() < MOST_QUESTIONS {
                self.extend(&best, self.seeds())?;
            }
            for question in self.best().questions() {
                self.replace(&question)?;
            }
            if self.trees.len() == known {
                self.width *= 2;
            }
        }
        Ok(self.trees)
    }

    fn best(&self) -> &Tree {
        self.trees.last().unwrap_or(&self.root)
    }

    fn offer(&mut self, tree: Tree) {
        if tree.bits(&self.entropy) < self.best().bits(&self.entropy) - 1e-6 {
            self.trees.push(tree);
        }
    }

    fn grow(&mut self, tree: &Tree, questions: &[Rc<Question>]) -> Result<Tree> {
        let mut tried = 0;
        let grown = tree.grown(questions, &self.entropy, &mut tried);
        self.work.spend(tried * self.matcher.labelled[0].len() * 2)?;
        Ok(grown)
    }

    /// Tries the best tree without `question`, and with a motif near it instead.
    fn replace(&mut self, question: &Rc<Question>) -> Result<()> {
        let mut others = self.best().questions();
        others.retain(|other| !Rc::ptr_eq(other, question));
        let without = self.grow(&self.root.clone(), &others)?;
        self.offer(without.clone());
        self.extend(&without, vec![question.motif.clone()])
    }

    /// Tries `tree` with one more question, looked for from `starts`.
    fn extend(&mut self, tree: &Tree, starts: Vec<Motif>) -> Result<()> {
        for motif in self.beam(tree, starts)? {
            let mut words = WordSet::new();
            self.matcher.find(&motif, &mut words);
            let mut questions = tree.questions();
            questions.push(Rc::new(Question { bits: motif.bits(self.letters), motif, words }));
            for start in [tree, &self.root.clone()] {
                let grown = self.grow(start, &questions)?;
                self.offer(grown);
            }
        }
        Ok(())
    }

    /// The short factors with every count: no part of a congruence hints at it.
    fn seeds(&self) -> Vec<Motif> {
        let letters = || (0..self.letters as Letter).chain([ANY]);
        let mut factors: Vec<Vec<Letter>> = letters().map(|letter| vec![letter]).collect();
        let mut longest = 0..factors.len();
        while longest.len() * self.letters.max(2) <= 16 * self.width
            && factors[longest.start].len() < 4
        {
            for index in longest.clone() {
                let longer = |letter| [&factors[index][..], &[letter]].concat();
                factors.extend((0..self.letters as Letter).map(longer).collect::<Vec<_>>());
            }
            longest = longest.end..factors.len();
            if longest.is_empty() {
                break;
            }
        }
        let counted = factors
            .iter()
            .flat_map(|factor| Count::all().map(|count| Motif::factor(factor, count)));
        let at_ends = letters().flat_map(|letter| [[START, letter], [letter, END]]);
        counted.chain(at_ends.map(|factor| Motif::factor(&factor, Count::ONCE))).collect()
    }

    /// The motifs that best split the leaves of `tree`, by a beam search over edits.
    fn beam(&mut self, tree: &Tree, starts: Vec<Motif>) -> Result<Vec<Motif>> {
        let leaves: Vec<_> = tree.leaves().filter(|leaf| leaf.is_mixed()).collect();
        let mut tiers: Vec<_> = tree.questions().iter().map(|one| one.motif.skipped).collect();
        tiers.sort_unstable();
        tiers.dedup();
        let (mut seen, mut finalists) = (FxHashSet::default(), Vec::<Ranked>::new());
        let (mut round, mut idle) = (Vec::new(), 0);
        if !leaves.is_empty() && !self.work.is_spent() {
            self.rank(starts, &leaves, &mut round)?;
        }
        while !round.is_empty() {
            keep_best(&mut round, self.width);
            let is_better = finalists.first().is_none_or(|best| round[0].score > best.score + 1e-6);
            idle = if is_better { 0 } else { idle + 1 };
            finalists.extend_from_slice(&round);
            keep_best(&mut finalists, FINALISTS);
            for Ranked { motif, .. } in std::mem::take(&mut round) {
                if idle < PATIENCE && !self.work.is_spent() {
                    let mut near = motif.neighbours(self.letters, &tiers);
                    near.retain(|motif| seen.insert(motif.clone()));
                    self.rank(near, &leaves, &mut round)?;
                }
            }
        }
        Ok(finalists.into_iter().map(|ranked| ranked.motif).collect())
    }

    fn rank(
        &mut self,
        motifs: Vec<Motif>,
        leaves: &[&Group],
        ranked: &mut Vec<Ranked>,
    ) -> Result<()> {
        let mut words = WordSet::new();
        let overhead =
            motifs.len() * (STEPS_FOR_A_MOTIF + leaves.len() * self.matcher.labelled[0].len());
        vectorised(
            #[inline(always)]
            || {
                for motif in motifs {
                    self.matcher.find(&motif, &mut words);
                    let mut gain = 0.0;
                    for leaf in leaves {
                        // A split that does not pay for its leaf may still point the way.
                        let saved = leaf.gain(&words, &self.entropy).unwrap_or(0.0);
                        gain += (saved - LEAF_BITS).max(saved / 4.0);
                    }
                    if gain > 0.0 {
                        ranked.push(Ranked { score: gain - motif.bits(self.letters), gain, motif });
                    }
                }
            },
        );
        self.work.spend(std::mem::take(&mut self.matcher.steps) + overhead)
    }
}

#[derive(Clone)]
struct Ranked {
    motif: Motif,
    gain: f64,
    /// The gain less the motif's own bits.
    score: f64,
}

/// Motifs of equal gain almost surely split the words alike, so only the shortest stays.
fn keep_best(ranked: &mut Vec<Ranked>, count: usize) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut gains = FxHashSet::default();
    ranked.retain(|one| gains.len() < count && gains.insert(one.gain.to_bits()));
}
