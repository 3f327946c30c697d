//! Listing and drawing the words of a pattern: lengths for the variables, and then values.

use rand::{Rng, RngCore};

use super::Pattern;
use super::lengths::Usage;
use crate::hypothesis::random_word;
use crate::{Budget, Census, Dfa, Numbering, Result, Symbol, words_where};

/// How often lengths are drawn before a draw gives up.
const DRAWS: usize = 200;

/// For each variable, the words of its set if it has one.
fn censuses(pattern: &Pattern, budget: &Budget) -> Result<Vec<Option<Census>>> {
    let census = |set: &Dfa| Census::new(set.to_grammar(budget)?, budget);
    pattern.sets.iter().map(|set| set.as_ref().map(census).transpose()).collect()
}

/// The words of that length, or any `limit` of them.
pub(super) fn list(
    pattern: &Pattern,
    length: usize,
    letters: usize,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Symbol>>> {
    let Some(slack) = length.checked_sub(pattern.terms.len()) else { return Ok(Vec::new()) };
    let (usages, mut censuses) = (Usage::of(pattern), censuses(pattern, budget)?);
    let (mut words, mut tried) = (Numbering::<Vec<Symbol>>::default(), 0);
    // For each of the first variables: the slack before it, its length, and its values.
    let mut chosen: Vec<(usize, usize, Vec<Vec<Symbol>>)> = Vec::new();
    let mut next = Some((slack, 0));
    while let Some((slack, last)) = next.filter(|_| words.len() < limit) {
        tried += 1;
        budget.check_size("words to try", tried)?;
        let usage = usages.get(chosen.len());
        let open = usage.filter(|usage| last == 0 || !usage.can_yield);
        if let Some(usage) = open
            && let Some(own) = usage.next_length(last, slack)
        {
            let values = match &mut censuses[chosen.len()] {
                Some(census) => census.words(own, limit, budget)?,
                None => words_where(own, letters, limit, budget, |_| Ok(true))?,
            };
            next =
                Some(if values.is_empty() { (slack, own) } else { (usage.leaves(own, slack), 0) });
            chosen.extend((!values.is_empty()).then_some((slack, own, values)));
            continue;
        }
        let mut picks = (usage.is_none() && slack == 0).then(|| vec![0; chosen.len()]);
        while let Some(mut pick) = picks.take().filter(|_| words.len() < limit) {
            tried += 1;
            budget.check_size("words to try", tried)?;
            budget.check_edges("long words", words.len() * (length / 32))?;
            words.insert(pattern.instance(|variable| &chosen[variable].2[pick[variable]]));
            if let Some(at) = (0..pick.len()).rfind(|&at| pick[at] + 1 < chosen[at].2.len()) {
                pick[at] += 1;
                pick[at + 1..].fill(0);
                picks = Some(pick);
            }
        }
        next = chosen.pop().map(|(slack, own, _)| (slack, own));
    }
    Ok(words.into_iter().collect())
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
