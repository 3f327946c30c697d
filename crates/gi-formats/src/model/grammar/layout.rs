//! What the writers of grammars share: names that their syntax allows, and rules in columns.

use std::borrow::Cow;

use gi_core::{Grammar, Item, Nonterminal, Rule};
use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

/// Alternatives share a line up to this width, and no left side is padded beyond it.
const WIDTH: usize = 80;

/// For each nonterminal, the name that `mend` makes of its own.
pub(super) fn names(grammar: &Grammar, mend: impl Fn(&str) -> String) -> Vec<String> {
    distinct(grammar.nonterminals().map(|nonterminal| mend(&grammar.name(nonterminal))))
}

/// `names`, with a number after those that came before.
pub(super) fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let claim = |(index, mut name): (usize, String)| {
        while !taken.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        name
    };
    names.into_iter().enumerate().map(claim).collect()
}

/// The rules of each nonterminal that occurs. One without rules gets `A -> A`, which derives as
/// little, because no syntax lets it go undefined.
pub(super) fn definitions(
    grammar: &Grammar,
) -> impl Iterator<Item = (Nonterminal, Cow<'_, [Rule]>)> {
    let uses = grammar.uses();
    grammar.nonterminals().filter_map(move |lhs| match grammar.rules_of(lhs) {
        [] if lhs != 0 && uses.get(lhs).is_empty() => None,
        [] => {
            let parts = 0..grammar.fan_out_of(lhs) as u32;
            let components = parts.map(|component| vec![Item::Part(0, component)]).collect();
            Some((lhs, vec![Rule { lhs, children: vec![lhs], components, weight: 1.0 }].into()))
        }
        rules => Some((lhs, rules.into())),
    })
}

/// The lines of a context-free grammar: the right sides that `write` gives, apart by bars.
pub(super) fn context_free(
    grammar: &Grammar,
    names: &[String],
    write: impl Fn(&Rule) -> String,
) -> String {
    let mut rows: Vec<(String, String)> = Vec::new();
    for (lhs, rules) in definitions(grammar) {
        let first = rows.len();
        for alternative in rules.iter().map(&write) {
            match rows[first..].last_mut() {
                Some((_, right)) if right.len() + alternative.len() < WIDTH => {
                    *right += &format!(" | {alternative}");
                }
                _ => rows.push((names[lhs as usize].clone(), format!("-> {alternative}"))),
            }
        }
    }
    aligned(&rows)
}

/// A line for each row, with the right sides in one column.
pub(super) fn aligned(rows: &[(String, String)]) -> String {
    let width =
        |text: &str| if text.is_ascii() { text.len() } else { text.graphemes(true).count() };
    let padded = rows.iter().filter(|(_, right)| !right.is_empty()).map(|(left, _)| width(left));
    let column = padded.filter(|&width| width <= WIDTH).max().unwrap_or(0);
    let mut text = String::new();
    for (left, right) in rows {
        let padding = " ".repeat(column.saturating_sub(width(left)));
        text += format!("{left}{padding} {right}").trim_end_matches(' ');
        text.push('\n');
    }
    text
}
