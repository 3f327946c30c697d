//! The most probable derivation in Chomsky normal form, without a forest of all the others.

use super::dense::two_children;
use super::meter;
use crate::{Derivation, Effort, Grammar, Result, Symbol};

/// A sum and a comparison take as long as this many multiplications on vectors.
const COMPARISON: f64 = 4.0;

/// For a nonempty word. With N nonterminals and R rules it costs O(n³N² + n²R).
pub(super) fn most_probable(
    grammar: &Grammar,
    word: &[Symbol],
    effort: &mut Effort,
) -> Result<Option<Derivation>> {
    let (count, rules) = (grammar.nonterminals().len(), grammar.rules());
    let cell = |start: usize, end: usize| (end * (end - 1) / 2 + start) * count;
    let (cells, length, budget) = (cell(0, word.len() + 1), word.len() as f64, effort.budget());
    let per_span = length * (count * count) as f64 / 3.0 + 4.0 * rules.len() as f64;
    effort.spend(meter::steps_for(COMPARISON * per_span * length * length / 2.0))?;
    meter::check_memory(cells.saturating_mul(size_of::<(f64, usize)>()), 0, budget)?;
    let logs: Vec<f64> = rules.iter().map(|rule| rule.weight.log2()).collect();
    // For each nonterminal over each span: the log weight of its best derivation, and its rule.
    let (mut best, mut chosen) = (vec![f64::NEG_INFINITY; cells], vec![0; cells]);
    let mut pairs = vec![0.0; count * count];
    for (start, end) in
        (1..=word.len()).flat_map(|end| (0..end).rev().map(move |start| (start, end)))
    {
        budget.check()?;
        pairs.fill(f64::NEG_INFINITY);
        for cut in start + 1..end {
            for (row, left) in pairs.chunks_exact_mut(count).zip(&best[cell(start, cut)..]) {
                for (pair, right) in row.iter_mut().zip(&best[cell(cut, end)..]) {
                    *pair = if left + right > *pair { left + right } else { *pair };
                }
            }
        }
        for (index, rule) in rules.iter().enumerate() {
            let below = match two_children(rule) {
                Some([left, right]) => pairs[left * count + right],
                None if end - start == 1 && rule.terminals().eq([word[start]]) => 0.0,
                None => continue,
            };
            let own = cell(start, end) + rule.lhs as usize;
            if logs[index] + below > best[own] {
                (best[own], chosen[own]) = (logs[index] + below, index);
            }
        }
    }
    let mut pending = vec![(0, 0, word.len())];
    let preorder = std::iter::from_fn(|| {
        let (nonterminal, start, end) = pending.pop()?;
        let own = cell(start, end) + nonterminal;
        let rule = best[own].is_finite().then_some(chosen[own])?;
        if let Some([left, right]) = two_children(&rules[rule]) {
            let weigh = |&cut: &usize| best[cell(start, cut) + left] + best[cell(cut, end) + right];
            let cut = (start + 1..end).max_by(|a, b| weigh(a).total_cmp(&weigh(b)))?;
            pending.extend([(right, cut, end), (left, start, cut)]);
        }
        Some(rule)
    });
    Ok(Derivation::new(grammar, preorder))
}
