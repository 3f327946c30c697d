//! An automaton carried back through inverse tracks: one copy runs along each track, and the
//! states where the copies meet are guessed.

use super::{Direction, Layout};
use crate::grammar::Element::{Nonterminal, Terminal};
use crate::{Budget, Grammar, Groups, Nfa, NfaEdge, Numbering, Result, Rule, State};

/// The unread parts of the word, each as the states at its two ends, and what is read next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Gaps {
    ends: Vec<State>,
    /// The place in a step, or the step's width plus the number of leftover letters read.
    phase: usize,
}

/// A right-linear grammar of the words of `nfa`, each in the order in which `layout` reads it.
pub(super) fn interleave(
    nfa: &Nfa,
    layout: &Layout,
    weighted: bool,
    budget: &Budget,
) -> Result<Grammar> {
    let width = layout.width();
    let cursors = cursors(layout);
    let last_gap = cursors[cursors.len() - 1] / 2;
    let reversed = nfa.edges().map(|(from, edge)| (edge.to, NfaEdge { to: from, ..edge }));
    let backwards = Groups::new(nfa.state_count(), reversed);

    let mut keys = Numbering::default();
    let mut rules = Vec::new();
    let mut number = |gaps| keys.insert_full(gaps).0 as u32 + 1;
    for ends in guesses(nfa, last_gap, budget)? {
        let weight = nfa.stop(ends[ends.len() - 1]);
        let first = Nonterminal(number(Gaps { ends, phase: 0 }));
        rules.push(Rule::context_free(0, [first]).weighing(weight));
    }
    let mut done = 0;
    while let Some(Gaps { ends, phase }) = keys.get_index(done).cloned() {
        done += 1;
        let closed = |gaps: usize| ends.chunks(2).take(gaps).all(|gap| gap[0] == gap[1]);
        let between_steps = phase == 0 || phase >= width;
        if between_steps && closed(last_gap + 1) {
            rules.push(Rule::context_free(done as u32, []));
        }
        let in_step =
            (phase < width).then(|| (cursors[layout.track_at(phase)], (phase + 1) % width));
        let left_over = phase.saturating_sub(width) + 1;
        let leftover = (between_steps && left_over < width && closed(last_gap))
            .then_some((2 * last_gap, width + left_over));
        for (cursor, phase) in in_step.into_iter().chain(leftover) {
            let state = ends[cursor];
            for edge in if cursor % 2 == 0 { nfa.edges_from(state) } else { backwards.get(state) } {
                let mut ends = ends.clone();
                ends[cursor] = edge.to;
                let next = keys.insert_full(Gaps { ends, phase }).0 as u32 + 1;
                let rule =
                    Rule::context_free(done as u32, [Terminal(edge.letter), Nonterminal(next)]);
                rules.push(rule.weighing(edge.weight));
            }
        }
        budget.check_size("states", keys.len())?;
        budget.check_edges("rules", rules.len())?;
    }
    (if weighted { Grammar::weighted(rules) } else { Grammar::new(rules) })?.trimmed()
}

/// For each track, the end of a gap that it moves. Two tracks that run towards each other share a gap.
fn cursors(layout: &Layout) -> Vec<usize> {
    let mut cursors: Vec<usize> = Vec::new();
    for track in layout.tracks() {
        let next_gap = cursors.last().map_or(0, |last| last / 2 + 1);
        cursors.push(match (cursors.last(), track.direction) {
            (_, Direction::Left) => 2 * next_gap,
            (Some(last), Direction::Right) if last % 2 == 0 => last + 1,
            (_, Direction::Right) => 2 * next_gap + 1,
        });
    }
    cursors
}

/// Every way to put states between the gaps, and an accepting one after the last.
fn guesses(nfa: &Nfa, borders: usize, budget: &Budget) -> Result<Vec<Vec<State>>> {
    let mut guesses = vec![vec![0]];
    for border in 0..=borders {
        budget.check_size("states", guesses.len().saturating_mul(nfa.state_count()))?;
        let is_last = border == borders;
        let states = nfa.states().filter(|&state| !is_last || nfa.is_accepting(state));
        let extend =
            |ends: &Vec<State>, state| [ends, &[state; 2][usize::from(is_last)..]].concat();
        guesses =
            states.flat_map(|state| guesses.iter().map(move |ends| extend(ends, state))).collect();
    }
    Ok(guesses)
}
