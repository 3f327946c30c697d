//! The search for the tree with the shortest description.

use std::rc::Rc;

use gi_core::Result;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::beam::Beam;
use super::matcher::{Matcher, WordSet};
use super::motif::{ANY, Count, END, Motif, START};
use super::tree::{Group, Question, Tree};
use crate::labelled::entropy::Entropy;
use crate::labelled::training::{Letter, Training};
use crate::labelled::work::Work;

const MOST_QUESTIONS: usize = 40;
const FORCED_QUESTIONS: usize = 2;
const LONGEST_SEED: usize = 4;
const WIDEST_BEAM: usize = 256;

/// Once a tree fits every word, a wider beam could only make it shorter.
const WIDEST_BEAM_WITHOUT_ERRORS: usize = 16;

pub(super) struct Search<'a> {
    letters: usize,
    matcher: Matcher,
    entropy: Entropy,
    work: Work<'a>,
    width: usize,
    root: Tree,
    /// The tree that is being improved.
    current: Tree,
    /// Each has a shorter description than the one before.
    records: Vec<Tree>,
    random: ChaCha8Rng,
}

impl<'a> Search<'a> {
    pub fn new(training: &Training, work: Work<'a>) -> Self {
        let matcher = Matcher::new(training);
        let root = Tree::Leaf(Group::new(matcher.labelled.clone()));
        Self {
            letters: training.letters,
            matcher,
            entropy: Entropy::new(training.words.len()),
            work,
            width: 2,
            current: root.clone(),
            records: vec![root.clone()],
            root,
            random: training.random.clone(),
        }
    }

    /// Climbs from the best tree and from shaken copies of it, and widens the beam whenever that
    /// finds nothing. Gives ever better trees.
    pub fn run(mut self) -> Result<Vec<Tree>> {
        while !self.work.is_spent() && self.width <= WIDEST_BEAM {
            let known = self.records.len();
            self.current = self.best().clone();
            self.climb()?;
            for shake in [Self::force_question, Self::drop_questions] {
                self.current = self.best().clone();
                shake(&mut self)?;
                self.climb()?;
            }
            if self.records.len() == known {
                self.width *= 2;
            }
            if self.width > WIDEST_BEAM_WITHOUT_ERRORS && !self.best().leaves().any(Group::is_mixed)
            {
                break;
            }
        }
        Ok(self.records)
    }

    /// Replaces and adds questions while that pays.
    fn climb(&mut self) -> Result<()> {
        let mut before = f64::INFINITY;
        while self.bits(&self.current) < before && !self.work.is_spent() {
            before = self.bits(&self.current);
            for question in self.current.questions() {
                self.replace(&question)?;
            }
            self.share_tier()?;
            let longer = self.extended(&self.current.clone(), self.seeds())?;
            longer.into_iter().for_each(|tree| self.offer(tree));
        }
        Ok(())
    }

    /// Tries one tier for all questions that have any: that of all their letters, or one near it.
    fn share_tier(&mut self) -> Result<()> {
        let (tiered, plain): (Vec<_>, Vec<_>) =
            self.current.questions().into_iter().partition(|one| one.motif.skipped != 0);
        if tiered.len() < 2 || self.work.is_spent() {
            return Ok(());
        }
        let common = tiered.iter().fold(u128::MAX, |common, one| common & one.motif.skipped);
        for skipped in (0..self.letters).map(|letter| common ^ 1 << letter).chain([common]) {
            let moved = tiered.iter().filter_map(|one| one.motif.skipping(skipped));
            let questions: Vec<_> =
                moved.map(|motif| self.question(motif)).chain(plain.clone()).collect();
            let tree = self.grow(&self.root.clone(), &questions)?;
            self.offer(tree);
        }
        Ok(())
    }

    fn question(&mut self, motif: Motif) -> Rc<Question> {
        let mut words = WordSet::new();
        self.matcher.find(&motif, &mut words);
        Rc::new(Question { motif, words })
    }

    /// Adds questions that do not pay yet: they may once coarser ones have made way.
    fn force_question(&mut self) -> Result<()> {
        for _ in 0..FORCED_QUESTIONS {
            let longer = self.extended(&self.current.clone(), self.seeds())?;
            let asked = self.current.questions().len();
            let longer = longer.into_iter().filter(|tree| tree.questions().len() > asked);
            if let Some(tree) = longer.min_by(|a, b| self.bits(a).total_cmp(&self.bits(b))) {
                self.current = tree;
            }
        }
        Ok(())
    }

    fn drop_questions(&mut self) -> Result<()> {
        let mut kept = self.current.questions();
        kept.shuffle(&mut self.random);
        kept.truncate(kept.len() / 2);
        self.current = self.grow(&self.root.clone(), &kept)?;
        Ok(())
    }

    fn best(&self) -> &Tree {
        self.records.last().unwrap_or(&self.root)
    }

    fn bits(&self, tree: &Tree) -> f64 {
        tree.bits(self.letters, &self.entropy)
    }

    fn offer(&mut self, tree: Tree) {
        let bits = self.bits(&tree) + 1e-6;
        if bits < self.bits(self.best()) {
            self.records.push(tree.clone());
        }
        if bits < self.bits(&self.current) {
            self.current = tree;
        }
    }

    fn grow(&mut self, tree: &Tree, questions: &[Rc<Question>]) -> Result<Tree> {
        let mut tried = 0;
        let grown = tree.grown(questions, &self.entropy, &mut tried);
        self.work.spend(tried * self.matcher.labelled[0].len() * 2)?;
        Ok(grown)
    }

    /// Tries the current tree without `question`, and with a motif near it instead.
    fn replace(&mut self, question: &Rc<Question>) -> Result<()> {
        let mut others = self.current.questions();
        others.retain(|other| !Rc::ptr_eq(other, question));
        let without = self.grow(&self.root.clone(), &others)?;
        let replaced = self.extended(&without, vec![question.motif.clone()])?;
        [without].into_iter().chain(replaced).for_each(|tree| self.offer(tree));
        Ok(())
    }

    /// Some trees with one more question than `tree`, looked for from `starts`.
    fn extended(&mut self, tree: &Tree, starts: Vec<Motif>) -> Result<Vec<Tree>> {
        let (asked, mut trees) = (tree.questions(), Vec::new());
        if asked.len() >= MOST_QUESTIONS {
            return Ok(trees);
        }
        for motif in Beam::new(tree, self.letters, &self.entropy).best(
            starts,
            self.width,
            &mut self.matcher,
            &mut self.work,
        )? {
            let questions = [&asked[..], &[self.question(motif)]].concat();
            trees.push(self.grow(tree, &questions)?);
            trees.push(self.grow(&self.root.clone(), &questions)?);
        }
        Ok(trees)
    }

    /// Where a new question is looked for: near those that are asked, and at the short factors
    /// with every count, since no part of a congruence hints at it.
    fn seeds(&self) -> Vec<Motif> {
        let letters = 0..self.letters as Letter;
        let mut factors: Vec<_> = letters.clone().chain([ANY]).map(|letter| vec![letter]).collect();
        let at_ends = factors.iter().flat_map(|one| [[START, one[0]], [one[0], END]]);
        let mut seeds: Vec<_> = at_ends.map(|factor| Motif::factor(&factor, Count::ONCE)).collect();
        for _ in 0..LONGEST_SEED {
            seeds.extend(
                factors.iter().flat_map(|one| Count::all().map(|count| Motif::factor(one, count))),
            );
            if factors.len() * self.letters > 16 * self.width {
                break;
            }
            let longer = |one: &Vec<Letter>, letter| [&one[..], &[letter]].concat();
            factors = factors
                .iter()
                .flat_map(|one| letters.clone().map(|letter| longer(one, letter)))
                .collect();
        }
        let asked = self.current.questions();
        seeds
            .extend(asked.iter().flat_map(|question| question.motif.neighbours(self.letters, &[])));
        seeds
    }
}
