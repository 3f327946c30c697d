//! Decision trees over motifs, pruned by description length.

use std::rc::Rc;

use gi_core::{Budget, Dfa, Result};

use super::matcher::{WordSet, common};
use super::motif::Motif;
use crate::labelled::entropy::Entropy;

/// What one more leaf costs: its place, its label and the choice of a question above it.
pub(super) const LEAF_BITS: f64 = 6.0;

/// A motif with the words that have it.
#[derive(Debug)]
pub(super) struct Question {
    pub motif: Motif,
    pub words: WordSet,
}

/// The negative and the positive words that reach a node.
#[derive(Debug, Clone)]
pub(super) struct Group {
    pub words: [WordSet; 2],
    pub sizes: [usize; 2],
}

impl Group {
    pub fn new(words: [WordSet; 2]) -> Self {
        Self { sizes: words.each_ref().map(|set| common(set, set)), words }
    }

    pub fn is_mixed(&self) -> bool {
        !self.sizes.contains(&0)
    }

    /// The bits that knowing `having` saves on the labels, if it splits the group at all.
    #[inline(always)]
    pub fn gain(&self, having: &[u64], entropy: &Entropy) -> Option<f64> {
        let yes = [common(&self.words[0], having), common(&self.words[1], having)];
        let no = [self.sizes[0] - yes[0], self.sizes[1] - yes[1]];
        let splits = yes != [0; 2] && no != [0; 2];
        splits.then_some(entropy.bits(self.sizes) - entropy.bits(yes) - entropy.bits(no))
    }

    /// The words without, and those with.
    fn split(&self, having: &[u64]) -> [Self; 2] {
        let part = |set: &WordSet, flip: u64| {
            set.iter().zip(having).map(|(a, b)| a & (b ^ flip)).collect()
        };
        [u64::MAX, 0].map(|flip| Self::new(self.words.each_ref().map(|set| part(set, flip))))
    }
}

/// No path asks a question twice, so the few questions bound the depth.
#[derive(Debug, Clone)]
pub(super) enum Tree {
    Leaf(Group),
    /// A question, and the trees for no and yes.
    Fork(Rc<Question>, Box<[Tree; 2]>),
}

impl Tree {
    /// Splits each leaf by the best of `questions` as long as any splits it, then prunes. Counts
    /// the questions tried in `tried`.
    pub fn grown(&self, questions: &[Rc<Question>], entropy: &Entropy, tried: &mut usize) -> Self {
        let group = match self {
            Self::Leaf(group) => group,
            Self::Fork(question, below) => {
                let below = below.each_ref().map(|tree| tree.grown(questions, entropy, tried));
                return Self::Fork(question.clone(), Box::new(below));
            }
        };
        if entropy.bits(group.sizes) <= LEAF_BITS / 2.0 {
            return self.clone();
        }
        *tried += questions.len();
        let gains =
            questions.iter().filter_map(|one| Some((group.gain(&one.words, entropy)?, one)));
        let Some((_, best)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) else { return self.clone() };
        let below =
            group.split(&best.words).map(|part| Self::Leaf(part).grown(questions, entropy, tried));
        let fork = Self::Fork(best.clone(), Box::new(below));
        if fork.label_bits(entropy) < self.label_bits(entropy) { fork } else { self.clone() }
    }

    fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            if let Self::Fork(_, below) = node {
                pending.extend(below.iter());
            }
            Some(node)
        })
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Group> {
        self.nodes()
            .filter_map(|node| if let Self::Leaf(group) = node { Some(group) } else { None })
    }

    /// Each question once.
    pub fn questions(&self) -> Vec<Rc<Question>> {
        let mut questions = Vec::new();
        for node in self.nodes() {
            if let Self::Fork(question, _) = node
                && !questions.iter().any(|known| Rc::ptr_eq(known, question))
            {
                questions.push(question.clone());
            }
        }
        questions
    }

    fn label_bits(&self, entropy: &Entropy) -> f64 {
        self.leaves().map(|leaf| LEAF_BITS + entropy.bits(leaf.sizes)).sum()
    }

    /// The length of the description of the tree, and of the labels given the tree.
    pub fn bits(&self, letters: usize, entropy: &Entropy) -> f64 {
        let (mut bits, mut tiers) = (self.label_bits(entropy), Vec::new());
        for question in self.questions() {
            bits += question.motif.bits(letters, &tiers);
            tiers.push(question.motif.skipped);
        }
        bits
    }

    /// The automaton of the words that reach a leaf of mostly positive words.
    pub fn automaton(&self, letters: usize, budget: &Budget) -> Result<Dfa> {
        match self {
            Self::Leaf(group) if group.sizes[1] > group.sizes[0] => Ok(Dfa::universal(letters)),
            Self::Leaf(_) => Ok(Dfa::empty()),
            Self::Fork(question, below) => {
                let having = question.motif.automaton(letters, budget)?;
                let branch = |answer: bool| {
                    let rest = below[usize::from(answer)].automaton(letters, budget)?;
                    rest.product(&having, budget, |rest, has| rest && has == answer)
                        .map(|dfa| dfa.minimize())
                };
                Ok(branch(false)?.product(&branch(true)?, budget, |no, yes| no || yes)?.minimize())
            }
        }
    }
}
