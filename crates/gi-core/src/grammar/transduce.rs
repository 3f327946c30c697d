//! The product of a grammar and a finite transducer that writes on several tracks.
//!
//! A nonterminal of the product is a nonterminal with the states in which each of its components
//! is entered and left. Only those that a derivation can meet are made.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Grammar, Item, Nonterminal, Rule};
use crate::step::Direction;
use crate::{Budget, Dfa, Effort, Numbering, Result, State, Symbol};

/// The steps that a product may take, unless time is limited.
const STEPS: usize = 40_000_000;

/// Symbols, each with its track.
pub(crate) type Output = Vec<(usize, Symbol)>;

/// The next state, and what is written on the way.
pub(crate) type Move<S> = (S, Output);

/// Reads letters and writes symbols on tracks. The result is the tracks one after the other,
/// those that run from the right mirrored. No word may have two accepting runs.
pub(crate) trait Transducer {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    /// Adds the moves for `letter` to `moves`.
    fn step(&self, state: &Self::State, letter: Symbol, moves: &mut Vec<Move<Self::State>>);

    /// What is written last, if the word may end in `state`.
    fn finish(&self, state: &Self::State) -> Option<Output>;

    /// The result of a deterministic transducer for one word.
    fn run(&self, letters: &[Symbol], directions: &[Direction]) -> Option<Vec<Symbol>> {
        let mut tracks = vec![Vec::new(); directions.len()];
        let mut write = |output: Output| output.iter().for_each(|&(at, one)| tracks[at].push(one));
        let (mut state, mut moves) = (self.start(), Vec::new());
        for &letter in letters {
            self.step(&state, letter, &mut moves);
            let (next, output) = moves.pop()?;
            write(output);
            state = next;
        }
        write(self.finish(&state)?);
        mirror(&mut tracks, directions);
        Some(tracks.concat())
    }

    /// The words over that many letters which a deterministic transducer accepts.
    fn domain(&self, letters: usize, budget: &Budget) -> Result<Dfa> {
        let mut moves = Vec::new();
        let dfa = Dfa::explore(self.start(), budget, |state, edges| {
            for letter in 0..letters as Symbol {
                self.step(state, letter, &mut moves);
                edges.extend(moves.pop().map(|(next, _)| (letter, next)));
            }
            Ok(self.finish(state).is_some())
        })?;
        Ok(dfa.minimize())
    }
}

fn mirror<T>(tracks: &mut [Vec<T>], directions: &[Direction]) {
    for (track, direction) in tracks.iter_mut().zip(directions.iter().cycle()) {
        if *direction == Direction::Right {
            track.reverse();
        }
    }
}

/// In place of the state in which a component is left: it ends the word, in any state that may.
/// Without this, each nonterminal would come once for each such state.
const END: State = State::MAX;

/// The states in which each component is entered and left.
type Passages = Vec<[State; 2]>;

/// A component of a nonterminal, and the state in which it is entered.
type Call = (Nonterminal, u32, State);

/// A place in a rule, reached in some state, while the exits of a call are sought.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Dotted {
    call: Call,
    rule: usize,
    dot: usize,
    state: State,
}

/// A rule of the product, partly built.
#[derive(Clone)]
struct Draft {
    component: usize,
    dot: usize,
    state: State,
    tracks: Vec<Vec<Item>>,
    children: Vec<Passages>,
}

struct Product<'a, T: Transducer> {
    grammar: &'a Grammar,
    transducer: &'a T,
    directions: &'a [Direction],
    budget: &'a Budget,
    states: Numbering<T::State>,
    /// The states in which each call can be left, if components are taken one by one.
    exits: FxHashMap<Call, Numbering<State>>,
    nonterminals: Numbering<(Nonterminal, Passages)>,
    rules: Vec<Rule>,
    /// The memory of the rules so far.
    bytes: usize,
    effort: Effort<'a>,
}

impl Grammar {
    /// A grammar of what `transducer` writes for the words of this one.
    pub(crate) fn transduce(
        &self,
        transducer: &impl Transducer,
        directions: &[Direction],
        budget: &Budget,
    ) -> Result<Self> {
        let tracks = (0..directions.len() as u32).map(|track| Item::Part(0, track)).collect();
        let mut product = Product {
            grammar: self,
            transducer,
            directions,
            budget,
            states: Numbering::from_iter([transducer.start()]),
            exits: FxHashMap::default(),
            nonterminals: Numbering::from_iter([(0, vec![[0, END]])]),
            rules: vec![Rule { lhs: 0, children: vec![1], components: vec![tracks], weight: 1.0 }],
            bytes: 0,
            effort: Effort::new(budget, "steps to build a grammar", STEPS),
        };
        let mut done = 0;
        while let Some((original, passages)) = product.nonterminals.get_index(done).cloned() {
            done += 1;
            for rule in self.rules_of(original) {
                product.expand(done as Nonterminal, rule, &passages)?;
            }
            budget.check_size("nonterminals", product.nonterminals.len())?;
        }
        let rules = std::mem::take(&mut product.rules);
        drop(product);
        self.with_rules(rules)?.trimmed()?.joined()
    }
}

impl<T: Transducer> Product<'_, T> {
    fn moves(&mut self, state: State, letter: Symbol) -> Vec<Move<State>> {
        let mut moves = Vec::new();
        self.transducer.step(&self.states[state as usize], letter, &mut moves);
        moves.into_iter().map(|(to, out)| (self.states.insert_full(to).0 as State, out)).collect()
    }

    /// Adds every way to run `rule` through `passages`.
    fn expand(&mut self, lhs: Nonterminal, rule: &Rule, passages: &Passages) -> Result<()> {
        let width = self.directions.len();
        let blank = |&child: &Nonterminal| vec![[0; 2]; self.grammar.fan_out_of(child)];
        let components = rule.components.len() * width;
        self.effort.spend(components)?;
        self.budget
            .check_memory("MB of rules", self.bytes + components * size_of::<Vec<Item>>())?;
        let mut drafts = vec![Draft {
            component: 0,
            dot: 0,
            state: passages[0][0],
            tracks: vec![Vec::new(); components],
            children: rule.children.iter().map(blank).collect(),
        }];
        while let Some(mut draft) = drafts.pop() {
            self.effort.spend(1)?;
            let items = &rule.components[draft.component];
            let exit = passages[draft.component][1];
            let next = items.get(draft.dot);
            draft.dot += 1;
            match next {
                Some(&Item::Terminal(letter)) => {
                    let moves = self.moves(draft.state, letter);
                    branch(draft, moves, &mut drafts, |draft, (state, output)| {
                        draft.write(&output, width);
                        draft.state = state;
                    });
                }
                Some(&Item::Part(child, part)) => {
                    let call = (rule.children[child as usize], part, draft.state);
                    let exits =
                        if draft.dot == items.len() { vec![exit] } else { self.exits(call)? };
                    for track in 0..width {
                        let item = Item::Part(child, part * width as u32 + track as u32);
                        draft.tracks[draft.component * width + track].push(item);
                    }
                    branch(draft, exits, &mut drafts, |draft, exit| {
                        draft.children[child as usize][part as usize] = [call.2, exit];
                        draft.state = exit;
                    });
                }
                None if self.leave(&mut draft, exit) => match passages.get(draft.component + 1) {
                    Some(&[state, _]) => {
                        drafts.push(Draft {
                            component: draft.component + 1,
                            dot: 0,
                            state,
                            ..draft
                        });
                    }
                    None => self.add_rule(lhs, rule, draft)?,
                },
                None => {}
            }
        }
        Ok(())
    }

    /// Whether the component may end here. At the end of the word, writes the last output.
    fn leave(&self, draft: &mut Draft, exit: State) -> bool {
        if exit != END || draft.state == END {
            return draft.state == exit;
        }
        let last = self.transducer.finish(&self.states[draft.state as usize]);
        last.map(|output| draft.write(&output, self.directions.len())).is_some()
    }

    fn add_rule(&mut self, lhs: Nonterminal, original: &Rule, draft: Draft) -> Result<()> {
        let number = |key| self.nonterminals.insert_full(key).0 as Nonterminal + 1;
        let children = original.children.iter().copied().zip(draft.children).map(number).collect();
        let mut components = draft.tracks;
        mirror(&mut components, self.directions);
        components.iter_mut().for_each(Vec::shrink_to_fit);
        let rule = Rule { lhs, children, components, weight: original.weight };
        self.bytes += rule.bytes();
        self.rules.push(rule);
        self.budget.check_memory("MB of rules", self.bytes)
    }

    /// Finds the exits of `first`, and of all that it calls, as Earley's algorithm would.
    fn exits(&mut self, first: Call) -> Result<Vec<State>> {
        let mut waiting: FxHashMap<Call, Vec<Dotted>> = FxHashMap::default();
        let (mut seen, mut agenda) = (FxHashSet::default(), Vec::new());
        self.predict(first, &mut agenda);
        while let Some(dotted) = agenda.pop() {
            if !seen.insert(dotted) {
                continue;
            }
            self.effort.spend(1)?;
            self.budget
                .check_memory("MB to build a grammar", 2 * seen.len() * size_of::<Dotted>())?;
            let Dotted { call, rule, dot, state } = dotted;
            let advance = |dotted: Dotted, state| Dotted { dot: dotted.dot + 1, state, ..dotted };
            let rule = &self.grammar.rules()[rule];
            match rule.components[call.1 as usize].get(dot) {
                Some(&Item::Terminal(letter)) => {
                    agenda.extend(self.moves(state, letter).iter().map(|to| advance(dotted, to.0)));
                }
                Some(&Item::Part(child, part)) => {
                    let inner = (rule.children[child as usize], part, state);
                    self.predict(inner, &mut agenda);
                    agenda.extend(self.exits[&inner].iter().map(|&exit| advance(dotted, exit)));
                    waiting.entry(inner).or_default().push(dotted);
                }
                None if self.exits.entry(call).or_default().insert(state) => {
                    let callers = waiting.get(&call).into_iter().flatten();
                    agenda.extend(callers.map(|&caller| advance(caller, state)));
                }
                None => {}
            }
        }
        Ok(self.exits[&first].iter().copied().collect())
    }

    fn predict(&mut self, call: Call, agenda: &mut Vec<Dotted>) {
        self.exits.entry(call).or_insert_with(|| {
            let rules = self.grammar.rule_range(call.0);
            agenda.extend(rules.map(|rule| Dotted { call, rule, dot: 0, state: call.2 }));
            Numbering::default()
        });
    }
}

impl Draft {
    fn write(&mut self, output: &Output, width: usize) {
        for &(track, symbol) in output {
            self.tracks[self.component * width + track].push(Item::Terminal(symbol));
        }
    }
}

/// Continues `draft` once for each choice, the first on top, copying it only where there are several.
fn branch<C>(
    draft: Draft,
    choices: Vec<C>,
    drafts: &mut Vec<Draft>,
    apply: impl Fn(&mut Draft, C),
) {
    for (mut draft, choice) in
        std::iter::repeat_n(draft, choices.len()).zip(choices.into_iter().rev())
    {
        apply(&mut draft, choice);
        drafts.push(draft);
    }
}
