//! The counts of all grams of up to k letters.

use gi_core::{Budget, Groups, Nfa, NfaEdge, Result, State, Stochastic, Symbol, Table};

use crate::room::check_room;

/// Fewer than k letters, of which the first may be the start mark.
struct Context {
    length: u32,
    /// The context without the first letter.
    backoff: Option<State>,
    /// How often a word ended after it.
    ends: u64,
}

/// A letter after a context.
struct Gram {
    from: State,
    letter: Symbol,
    to: State,
    /// The index of the same letter after the backoff context.
    shorter: Option<u32>,
    count: u64,
}

const EMPTY: State = 0;

/// The contexts form a prefix tree, whose backoffs are its suffix links. A context or a gram always
/// comes after its shorter forms, and is counted only where it is the longest.
pub(super) struct Counts {
    k: usize,
    /// The context of the first letter of a word.
    start: State,
    contexts: Vec<Context>,
    grams: Vec<Gram>,
    indices: Table,
}

impl Counts {
    pub fn new(k: usize) -> Self {
        let mut contexts = vec![Context { length: 0, backoff: None, ends: 0 }];
        contexts.extend((k > 1).then_some(Context { length: 1, backoff: Some(EMPTY), ends: 0 }));
        let start = contexts.len() as State - 1;
        Self { k, start, contexts, grams: Vec::new(), indices: Table::default() }
    }

    pub fn add_word(&mut self, word: &[Symbol], count: u64, budget: &Budget) -> Result<()> {
        let mut context = self.start;
        for &letter in word {
            let index = match self.indices.get(context, letter) {
                Some(index) => index,
                None => self.add_gram(context, letter, budget)?,
            };
            let gram = &mut self.grams[index as usize];
            gram.count = gram.count.saturating_add(count);
            context = gram.to;
        }
        let ends = &mut self.contexts[context as usize].ends;
        *ends = ends.saturating_add(count);
        Ok(())
    }

    /// Adds `letter` after `context` and after those of its backoffs that lack it. Gives its index.
    #[cold]
    fn add_gram(&mut self, context: State, letter: Symbol, budget: &Budget) -> Result<u32> {
        let (mut lacking, mut next, mut shorter) = (Vec::new(), Some(context), None);
        while let Some(context) = next {
            shorter = self.indices.get(context, letter);
            if shorter.is_some() {
                break;
            }
            lacking.push(context);
            next = self.contexts[context as usize].backoff;
        }
        for from in lacking.into_iter().rev() {
            let mut to = shorter.map_or(EMPTY, |gram| self.grams[gram as usize].to);
            let length = self.contexts[from as usize].length + 1;
            if (length as usize) < self.k {
                self.contexts.push(Context { length, backoff: Some(to), ends: 0 });
                to = self.contexts.len() as State - 1;
                budget.check_states(self.contexts.len())?;
            }
            let index = self.grams.len() as u32;
            self.grams.push(Gram { from, letter, to, shorter, count: 0 });
            self.indices.insert(from, letter, index);
            check_room(budget, "grams and contexts", self.grams.len() + self.contexts.len())?;
            shorter = Some(index);
        }
        Ok(self.grams.len() as u32 - 1)
    }

    /// Adds each count to those of all shorter forms.
    fn pass_counts_down(&mut self) {
        for index in (0..self.grams.len()).rev() {
            if let Gram { shorter: Some(shorter), count, .. } = self.grams[index] {
                let sum = &mut self.grams[shorter as usize].count;
                *sum = sum.saturating_add(count);
            }
        }
        for index in (0..self.contexts.len()).rev() {
            if let Context { backoff: Some(backoff), ends, .. } = self.contexts[index] {
                let sum = &mut self.contexts[backoff as usize].ends;
                *sum = sum.saturating_add(ends);
            }
        }
    }

    /// The start, and then the other contexts from the longest down, by letters. So each backs off
    /// to a later one, and the order of the words changes nothing.
    fn order(&self) -> Vec<State> {
        let length = |context: State| self.contexts[context as usize].length;
        let mut tree: Vec<_> = (self.grams.iter())
            .filter(|gram| length(gram.to) > length(gram.from))
            .map(|gram| (gram.from, (gram.letter, gram.to)))
            .collect();
        tree.sort_unstable_by(|a, b| b.cmp(a));
        let children = Groups::new(self.contexts.len(), tree.iter().copied());
        let (mut order, mut done) = (Vec::from_iter(EMPTY..=self.start), 0);
        while let Some(&context) = order.get(done) {
            order.extend(children.get(context).iter().map(|child| child.1));
            done += 1;
        }
        order[self.start as usize..].rotate_left(1);
        order.reverse();
        order
    }

    pub fn into_automaton(mut self) -> Result<Stochastic> {
        self.indices = Table::default();
        self.pass_counts_down();
        let (order, mut numbers) = (self.order(), vec![0; self.contexts.len()]);
        order.iter().zip(0..).for_each(|(&context, number)| numbers[context as usize] = number);
        let number = |context: State| numbers[context as usize];
        let contexts = order.iter().map(|&context| &self.contexts[context as usize]);
        let stops = contexts.clone().map(|context| context.ends as f64).collect();
        let backoff = contexts.map(|context| context.backoff.map(number)).collect();
        let edges = self.grams.into_iter().map(|Gram { from, letter, to, count, .. }| {
            (number(from), NfaEdge { letter, to: number(to), weight: count as f64 })
        });
        Stochastic::new(Nfa::weighted(stops, edges)?, backoff)
    }
}
