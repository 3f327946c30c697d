//! Local search over complete automata. Each state takes the label of most words that end in it,
//! so only the edges are searched.

use gi_core::{Dfa, Result, State};

use super::row::STATES;
use crate::labelled::entropy::Entropy;
use crate::labelled::training::Word;
use crate::labelled::work::Work;

/// So many of the most helpful edits are tried.
const TRIED_EDITS: usize = 24;

/// On long words, a round of edits is cut short after reading this many letters.
const STEPS_IN_A_ROUND: usize = 500_000_000;

/// For each letter, the state that it leads to from each state.
#[derive(Clone)]
pub(super) struct Hard {
    pub next: Vec<[u8; STATES]>,
}

/// An automaton with the negative and positive words that end in each state.
#[derive(Clone)]
pub(super) struct Scored {
    pub automaton: Hard,
    ends: [[usize; 2]; STATES],
    /// The length of the description of the automaton, and of the labels given it.
    pub bits: f64,
}

impl Hard {
    fn end(&self, word: &Word) -> usize {
        let step =
            |state: usize, &letter: &u8| self.next[usize::from(letter)][state % STATES].into();
        word.letters.iter().fold(0, step)
    }

    pub fn reachable(&self) -> Vec<u8> {
        let (mut states, mut done) = (vec![0], 0);
        while let Some(&state) = states.get(done) {
            for next in self.next.iter().map(|next| next[usize::from(state)]) {
                if !states.contains(&next) {
                    states.push(next);
                }
            }
            done += 1;
        }
        states
    }

    /// Each state names its usual next state, and then the letters that lead elsewhere.
    fn bits(&self) -> f64 {
        let states = self.reachable();
        let (target, letters) = ((states.len() as f64).log2(), self.next.len());
        let of_state = |&state: &u8| {
            let mut letters_to = [0; STATES];
            self.next
                .iter()
                .for_each(|next| letters_to[usize::from(next[usize::from(state)])] += 1);
            let unusual = letters - letters_to.into_iter().max().unwrap_or(0);
            2.0 + target + unusual as f64 * (target + (letters.max(1) as f64).log2() / 2.0)
        };
        states.iter().map(of_state).sum()
    }

    /// Every edge into `gone` enters `kept`, and `gone` has the edges of `kept` in case it is the start.
    fn merged(&self, gone: u8, kept: u8) -> Self {
        let mut merged = self.clone();
        for next in &mut merged.next {
            next[usize::from(gone)] = next[usize::from(kept)];
            next.iter_mut().filter(|to| **to == gone.max(kept)).for_each(|to| *to = gone.min(kept));
        }
        merged
    }
}

impl Scored {
    pub fn accepts(&self, state: usize) -> bool {
        self.ends[state][1] > self.ends[state][0]
    }

    pub fn errors(&self) -> usize {
        self.ends.iter().map(|ends| ends[0].min(ends[1])).sum()
    }

    pub fn is_trivial(&self) -> bool {
        self.automaton.reachable().len() == 1
    }

    pub fn to_dfa(&self) -> Result<Dfa> {
        let edges = (0..).zip(&self.automaton.next).flat_map(|(letter, next)| {
            (0..).zip(next).map(move |(from, &to)| (from, letter, State::from(to)))
        });
        Dfa::new((0..STATES).map(|state| self.accepts(state)).collect(), edges)
    }
}

/// Scores and improves automata on some words.
pub(super) struct Judge<'a> {
    words: &'a [Word],
    entropy: Entropy,
    /// The letters read since work was last charged.
    steps: usize,
}

impl<'a> Judge<'a> {
    pub fn new(words: &'a [Word]) -> Self {
        Self { words, entropy: Entropy::new(words.len()), steps: 0 }
    }

    pub fn score(&mut self, automaton: Hard) -> Scored {
        self.score_below(automaton, f64::INFINITY)
    }

    /// The score is infinite where it is plainly not below `bound`.
    fn score_below(&mut self, automaton: Hard, bound: f64) -> Scored {
        let (mut ends, own_bits) = ([[0; 2]; STATES], automaton.bits());
        let mut bits = own_bits;
        self.steps += 4 * STATES * automaton.next.len();
        for (words, parts) in self.words.chunks(64).zip(1..) {
            for word in words {
                ends[automaton.end(word)][usize::from(word.positive)] += 1;
                self.steps += word.letters.len() + 1;
            }
            let labels: f64 = ends.iter().map(|&ends| self.entropy.bits(ends)).sum();
            bits = own_bits + labels;
            // The words are in random order, so a part that is far worse than its share settles it.
            let share = (f64::from(parts) * 64.0 / self.words.len() as f64).min(1.0);
            if bits >= bound || labels > 1.1 * share * (bound - own_bits) + 24.0 {
                bits = f64::INFINITY;
                break;
            }
        }
        Scored { automaton, ends, bits }
    }

    /// Makes `automaton` the `best` if it is better.
    pub fn offer(&mut self, best: &mut Scored, automaton: Hard) {
        if self.steps > STEPS_IN_A_ROUND {
            return;
        }
        let scored = self.score_below(automaton, best.bits - 1e-6);
        if scored.bits.is_finite() {
            *best = scored;
        }
    }

    /// Merges states and moves edges as long as the description gets shorter.
    pub fn polish(&mut self, best: &mut Scored, work: &mut Work<'_>) -> Result<()> {
        loop {
            let before = best.bits;
            self.merge_states(best);
            self.align_letters(best);
            self.mend_errors(best);
            work.spend(std::mem::take(&mut self.steps))?;
            if best.bits > before - 1.0 || work.is_spent() {
                return Ok(());
            }
        }
    }

    fn merge_states(&mut self, best: &mut Scored) {
        for gone in best.automaton.reachable().into_iter().rev() {
            for kept in best.automaton.reachable() {
                if kept != gone && best.automaton.reachable().contains(&gone) {
                    self.offer(best, best.automaton.merged(gone, kept));
                }
            }
        }
    }

    /// Sends each letter where most letters go from its state.
    fn align_letters(&mut self, best: &mut Scored) {
        for state in best.automaton.reachable().into_iter().map(usize::from) {
            let targets: Vec<u8> = best.automaton.next.iter().map(|next| next[state]).collect();
            let usual = targets
                .iter()
                .max_by_key(|&to| targets.iter().filter(|&other| other == to).count());
            for (letter, &usual) in (0..targets.len()).zip(usual.into_iter().cycle()) {
                if targets[letter] != usual {
                    let mut edited = best.automaton.clone();
                    edited.next[letter][state] = usual;
                    self.offer(best, edited);
                }
            }
        }
    }

    /// Tries the most promising moves of one edge, as judged by moving each use of it alone.
    fn mend_errors(&mut self, best: &mut Scored) {
        let (next, states) = (&best.automaton.next, best.automaton.reachable());
        // For each edge and new target: the words put right, less those put wrong.
        let mut votes = vec![[[0_i32; STATES]; STATES]; next.len()];
        let mut path = Vec::new();
        for word in self.words {
            path.clear();
            let mut state = 0;
            for &letter in &word.letters {
                path.push(state);
                state = next[usize::from(letter)][usize::from(state)];
            }
            let mut is_right: [i8; STATES] =
                std::array::from_fn(|end| (best.accepts(end) == word.positive).into());
            let now = is_right[usize::from(state)];
            for (&letter, &from) in word.letters.iter().zip(&path).rev() {
                let (letter, from) = (usize::from(letter), usize::from(from));
                votes[letter][from]
                    .iter_mut()
                    .zip(is_right)
                    .for_each(|(vote, then)| *vote += i32::from(then - now));
                is_right = next[letter].map(|to| is_right[usize::from(to) % STATES]);
            }
            self.steps += 12 * path.len();
        }
        let mut edits = Vec::new();
        for (letter, votes) in votes.iter().enumerate() {
            for &from in &states {
                let voted =
                    |&to: &u8| (-votes[usize::from(from)][usize::from(to)], letter, from, to);
                edits.extend(states.iter().map(voted).filter(|edit| edit.0 < 0));
            }
        }
        edits.sort_unstable();
        for (_, letter, from, to) in edits.into_iter().take(TRIED_EDITS) {
            let mut edited = best.automaton.clone();
            edited.next[letter][usize::from(from)] = to;
            self.offer(best, edited);
        }
    }
}
