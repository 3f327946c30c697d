//! Finds words of one length that meet the constraints, depth first. A branch is cut where a sum
//! can no longer reach its condition, and a dead end is never entered twice.

use rand::{Rng, RngCore};
use rustc_hash::FxHashSet;

use super::{Constraint, Counted};
use crate::{Budget, Dfa, Result, State, Symbol};

/// The least and the most that the accepted rests of a word add to a sum, if there are any.
type Reach = Option<(i64, i64)>;

/// The reach from each state with no letter left, then with one, and so on up to `length`.
fn reaches(dfa: &Dfa, constraint: &Constraint, length: usize) -> Vec<Reach> {
    let mut all: Vec<Reach> =
        dfa.states().map(|end| dfa.is_accepting(end).then_some((0, 0))).collect();
    for shorter in (0..length).map(|left| left * dfa.state_count()) {
        for state in dfa.states() {
            let by_edge = dfa.edges_from(state).iter().filter_map(|&(letter, to)| {
                let ((least, most), weight) =
                    (all[shorter + to as usize]?, constraint.weight(letter));
                Some((least + weight, most + weight))
            });
            all.push(by_edge.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))));
        }
    }
    all
}

struct Branch {
    state: State,
    sums: Vec<i64>,
    /// The edge to try first, and how many were tried.
    first: usize,
    tried: usize,
    words_before: usize,
}

/// Up to `limit` words of that length: the first ones, or any if there is a `random`.
pub(super) fn words(
    counted: &Counted,
    length: usize,
    limit: usize,
    mut random: Option<&mut dyn RngCore>,
    budget: &Budget,
) -> Result<Vec<Vec<Symbol>>> {
    let Counted { automaton: dfa, constraints } = counted;
    let size = length.saturating_mul(dfa.state_count() * constraints.len() * size_of::<Reach>());
    budget.check_memory("MB of bounds on letter counts", size)?;
    budget.check_edges("letters in a word", length)?;
    let reaches: Vec<_> = constraints.iter().map(|one| reaches(dfa, one, length)).collect();
    let is_hopeful = |left: usize, state: State, sums: &[i64]| {
        constraints.iter().zip(&reaches).zip(sums).all(|((constraint, reaches), sum)| {
            reaches[left * dfa.state_count() + state as usize].is_some_and(|(least, most)| {
                constraint.condition().may_hold(sum + least, sum + most)
            })
        })
    };
    let mut branch = |state, sums, words_before| {
        let edges = dfa.edges_from(state).len().max(1);
        let first = random.as_mut().map_or(0, |random| random.random_range(0..edges));
        Branch { state, sums, first, tried: 0, words_before }
    };

    let (mut words, mut word, mut dead) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut path = vec![branch(0, vec![0; constraints.len()], 0)];
    while let Some(mut last) = path.pop().filter(|_| words.len() < limit) {
        let (left, edges) = (length - word.len(), dfa.edges_from(last.state));
        if left == 0 && dfa.is_accepting(last.state) && counted.are_met(&last.sums) {
            words.push(word.clone());
            budget.check_size("words to try", words.len())?;
        }
        if left == 0 || last.tried == edges.len() {
            if words.len() == last.words_before {
                dead.insert((left, last.state, last.sums));
                budget.check_size("letter counts to try", dead.len())?;
            }
            word.pop();
            continue;
        }
        let (letter, to) = edges[(last.first + last.tried) % edges.len()];
        let next = (left - 1, to, counted.sums_after(&last.sums, letter));
        last.tried += 1;
        path.push(last);
        if is_hopeful(next.0, to, &next.2) && !dead.contains(&next) {
            word.push(letter);
            path.push(branch(to, next.2, words.len()));
        }
    }
    Ok(words)
}
