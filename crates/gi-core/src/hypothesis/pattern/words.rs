//! Listing and drawing the words of a pattern: lengths for the variables, and then values.

use rand::{Rng, RngCore};

use super::Pattern;
use super::lengths::Usage;
use crate::hypothesis::random_word;
use crate::{Budget, Census, Dfa, Effort, Numbering, Result, Symbol, words_where};

/// How often lengths are drawn before a draw gives up.
const DRAWS: usize = 200;

/// The letters that a list may write, repeated words included.
const LETTERS: usize = 1_000_000_000;
/// What a word costs beside its letters, in letters.
const WORD_COST: usize = 32;

/// For each variable, the words of its set if it has one.
fn censuses(pattern: &Pattern, budget: &Budget) -> Result<Vec<Option<Census>>> {
    let census = |set: &Dfa| Census::new(set.to_grammar(budget)?, budget);
    pattern.sets.iter().map(|set| set.as_ref().map(census).transpose()).collect()
}

/// A length for one variable.
struct Chosen {
    /// The slack before it.
    slack: usize,
    length: usize,
    values: Vec<Vec<Symbol>>,
}

/// The words that have been found.
struct Listing<'a> {
    pattern: &'a Pattern,
    words: Numbering<Vec<Symbol>>,
    length: usize,
    limit: usize,
    effort: Effort<'a>,
}

impl Listing<'_> {
    fn is_full(&self) -> bool {
        self.words.len() >= self.limit
    }

    /// Fails unless there is room for that many `words` of that `length`.
    fn check_room(&self, words: usize, length: usize) -> Result<()> {
        let bytes = words.saturating_mul((WORD_COST + length).saturating_mul(size_of::<Symbol>()));
        self.effort.budget().check_memory("MB of words", bytes)
    }

    /// Adds the word of each combination of the values that were `chosen`.
    fn add_instances(&mut self, chosen: &[Chosen]) -> Result<()> {
        let mut picks = vec![0; chosen.len()];
        while !self.is_full() {
            self.effort.spend(8 * WORD_COST + self.length)?;
            self.check_room(self.words.len() + 1, self.length)?;
            self.words.insert(self.pattern.instance(|one| &chosen[one].values[picks[one]]));
            let has_more = |&one: &usize| picks[one] + 1 < chosen[one].values.len();
            let Some(last) = (0..picks.len()).rfind(has_more) else { break };
            picks[last] += 1;
            picks[last + 1..].fill(0);
        }
        Ok(())
    }
}

/// The words of that length, or any `limit` of them.
pub(super) fn list(
    pattern: &Pattern,
    length: usize,
    letters: usize,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Symbol>>> {
    let Some(mut slack) = length.checked_sub(pattern.terms.len()) else { return Ok(Vec::new()) };
    let (usages, mut censuses) = (Usage::of(pattern), censuses(pattern, budget)?);
    let effort = Effort::new(budget, "steps to list words", LETTERS);
    let mut listing = Listing { pattern, words: Numbering::default(), length, limit, effort };
    // The lengths of the first variables, and the last that the next one was tried with.
    let (mut chosen, mut tried) = (Vec::<Chosen>::new(), 0);
    while !listing.is_full() {
        let usage = usages.get(chosen.len());
        if let Some(usage) = usage.filter(|usage| tried == 0 || !usage.can_yield)
            && let Some(own) = usage.next_length(tried, slack)
        {
            let values = match &mut censuses[chosen.len()] {
                Some(census) => census.words(own, limit, budget)?,
                None => {
                    listing
                        .check_room(letters.saturating_pow(own.min(64) as u32).min(limit), own)?;
                    words_where(own, letters, limit, budget, |_| Ok(true))?
                }
            };
            listing.effort.spend((values.len() + 8) * (WORD_COST + own))?;
            tried = own;
            if !values.is_empty() {
                chosen.push(Chosen { slack, length: own, values });
                (slack, tried) = (usage.leaves(own, slack), 0);
            }
            continue;
        }
        if usage.is_none() && slack == 0 {
            listing.add_instances(&chosen)?;
        }
        let Some(last) = chosen.pop() else { break };
        (slack, tried) = (last.slack, last.length);
    }
    Ok(listing.words.into_iter().collect())
}

/// A word of that length, unless the lengths that are drawn for the variables keep failing.
pub(super) fn draw(
    pattern: &Pattern,
    length: usize,
    letters: usize,
    random: &mut dyn RngCore,
) -> Result<Option<Vec<Symbol>>> {
    let Some(whole) = length.checked_sub(pattern.terms.len()) else { return Ok(None) };
    let (usages, budget) = (Usage::of(pattern), Budget::default());
    let mut censuses = censuses(pattern, &budget)?;
    for _ in 0..DRAWS {
        let (mut slack, mut values) = (whole, Vec::new());
        for (usage, census) in usages.iter().zip(&mut censuses) {
            // On average, each variable takes an even share of what is left.
            let share = (2 * slack / (usages.len() - values.len())).min(slack);
            let above = random.random_range(0..=share.div_ceil(usage.occurrences));
            let own = usage.next_length(above, slack).or_else(|| usage.next_length(0, slack));
            let Some(own) = own else { break };
            let value = match census {
                Some(census) => census.draw(own, random, &budget)?,
                None => random_word(own, letters, random),
            };
            let Some(value) = value else { break };
            values.push(value);
            slack = usage.leaves(own, slack);
        }
        if values.len() == usages.len() && slack == 0 {
            return Ok(Some(pattern.instance(|variable| &values[variable])));
        }
    }
    Ok(None)
}
