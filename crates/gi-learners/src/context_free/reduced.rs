//! The reduced grammars of a labelled sample: the consistent ones that need each of their rules.
//!
//! The search takes the first positive example that the rules so far miss, and tries every labelled
//! skeleton for it, from the root down. Rules are only ever added, so a set that derives a negative
//! word is dropped with all that would follow it. A phrase that is derived already is left alone,
//! new nonterminals are numbered as they come, and a bound on the size cuts the rest.

use gi_core::{Element, Error, Grammar, Nonterminal, Result};
use rustc_hash::FxHashSet;

use super::evidence::{Judge, Positive};
use super::limit_met;
use super::phrase::{Goal, Known, LARGEST_SKELETON};
use super::short_words::{Chart, LONGEST};
use crate::production::{Production, children, size, unused};

/// Sets of nonterminals are machine words.
pub(super) const MOST_NONTERMINALS: Nonterminal = 63;

/// What one move of the search, and one grammar that it keeps, cost in steps of effort.
const MOVE: usize = 4;
const KEEPING: usize = 400;

/// What a rule of a grammar that was kept takes.
const RULE_BYTES: usize = 100;

/// Grammars that agree with a sample.
#[derive(Debug, Clone, PartialEq)]
pub struct VersionSpace {
    /// The grammars, smallest first.
    pub grammars: Vec<Grammar>,
    /// Whether none is missing, which a spent budget or a very long example can cause.
    pub is_complete: bool,
}

/// The grammars that are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// No empty rule and no unit rule, unless a given skeleton has one.
    Simple,
    /// Chomsky normal form with at most that many nonterminals, and no right side twice.
    Invertible(Nonterminal),
}

/// What a search found.
#[derive(Default)]
pub(super) struct Found {
    /// Smallest first.
    pub grammars: Vec<Vec<Production>>,
    /// The limit that ended it early.
    pub limit: Option<Error>,
    /// Whether a grammar was given up for missing an example that is too long to label.
    pub met_long_example: bool,
    /// Whether a larger bound might find more.
    met_bound: bool,
}

impl Found {
    pub fn is_complete(&self) -> bool {
        self.limit.is_none() && !self.met_long_example
    }
}

/// All reduced grammars of at most `bound` symbols.
pub(super) fn within(bound: usize, form: Form, judge: &mut Judge) -> Result<Found> {
    let has_skeletons = judge.evidence.positives.iter().any(|one| one.skeleton.is_some());
    let (found, seen, held, pending, rules, goals) = Default::default();
    let least = if has_skeletons { 1 } else { 2 };
    let mut search =
        Search { judge, form, bound, least, found, seen, held, pending, rules, goals, example: 0 };
    search.found.limit = limit_met(search.run())?;
    search.found.grammars.sort_by_cached_key(|rules| (size(rules), rules.len(), rules.clone()));
    Ok(search.found)
}

/// The consistent grammars of the least size. Fails in the name of `stage` if it finds none.
pub(super) fn smallest(stage: &str, form: Form, judge: &mut Judge) -> Result<Vec<Vec<Production>>> {
    let mut bound = 0;
    loop {
        judge.effort.budget().progress("grammar sizes", bound as u64, None);
        let found = within(bound, form, judge)?;
        if !found.grammars.is_empty() {
            return Ok(found.grammars);
        }
        let reason = match found.limit {
            Some(limit) => format!(
                "the search stopped at grammars of {bound} symbols, as {limit}; no smaller one \
                 agrees with the sample; allow more effort or time, or try genetic"
            ),
            None if found.met_bound => {
                bound += 1;
                continue;
            }
            None if found.met_long_example => format!(
                "rules are taken only from words of up to {LONGEST} symbols and skeletons of up to \
                 {LARGEST_SKELETON} nodes, and those do not account for the longer examples"
            ),
            None => "no grammar with so few nonterminals agrees with the sample".to_owned(),
        };
        return Err(Error::learning(stage, reason));
    }
}

struct Search<'a, 'b> {
    judge: &'a mut Judge<'b>,
    form: Form,
    bound: usize,
    /// The size of the smallest rule.
    least: usize,
    found: Found,
    seen: FxHashSet<Vec<Production>>,
    /// The bytes of those.
    held: usize,
    /// Sets of rules to extend, each with the first example that it misses.
    pending: Vec<(Vec<Production>, usize)>,
    rules: Vec<Production>,
    example: usize,
    goals: Vec<Goal>,
}

impl<'b> Search<'_, 'b> {
    fn run(&mut self) -> Result<()> {
        self.consider()?;
        while let Some(next) = self.pending.pop() {
            (self.rules, self.example) = next;
            self.goals = vec![self.positive().root()];
            let known = self.known()?;
            self.solve(&known)?;
        }
        Ok(())
    }

    fn positive(&self) -> &'b Positive {
        &self.judge.evidence.positives[self.example]
    }

    fn known(&mut self) -> Result<Known> {
        let (positive, mut chart) = (self.positive(), Chart::default());
        if let Some(skeleton) = &positive.skeleton {
            return self.judge.labels(&self.rules, skeleton).map(Known::Nodes);
        }
        chart.fill(&self.rules, &positive.word, &mut self.judge.effort)?;
        Ok(Known::Factors(chart))
    }

    /// Whether that many more symbols are within the bound.
    fn has_room(&mut self, symbols: usize) -> bool {
        let has_room = size(&self.rules) + symbols <= self.bound;
        self.found.met_bound |= !has_room;
        has_room
    }

    /// Files the rules, which derive all examples before the current one.
    fn consider(&mut self) -> Result<()> {
        let missed = self.judge.first_missed(&self.rules, self.example)?;
        if missed.is_some() && !self.has_room(self.least) {
            return Ok(());
        }
        let mut rules = self.rules.clone();
        rules.sort_unstable();
        if self.seen.contains(&rules) || !self.judge.admits(&rules)? {
            return Ok(());
        }
        self.judge.effort.spend(KEEPING)?;
        self.held += RULE_BYTES * (rules.len() + 1);
        self.seen.insert(rules.clone());
        self.judge.effort.budget().check_memory("MB of partial grammars", self.held)?;
        match missed {
            Some(at) if self.judge.evidence.positives[at].is_short() => {
                self.pending.push((rules, at))
            }
            Some(_) => self.found.met_long_example = true,
            None if self.is_reduced()? => self.found.grammars.push(rules),
            None => {}
        }
        Ok(())
    }

    fn is_reduced(&mut self) -> Result<bool> {
        for index in 0..self.rules.len() {
            let others = [&self.rules[..index], &self.rules[index + 1..]].concat();
            if self.judge.first_missed(&others, 0)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tries every way to derive the goals.
    fn solve(&mut self, known: &Known) -> Result<()> {
        let Some(goal) = self.goals.pop() else { return Ok(()) };
        if known.has(goal) {
            self.solve(known)?;
        } else {
            for rule in 0..self.rules.len() {
                if self.rules[rule].lhs == goal.lhs {
                    self.follow(rule, 0, goal, goal.from, known)?;
                }
            }
            self.write(&mut Vec::new(), goal, goal.from)?;
        }
        self.goals.push(goal);
        Ok(())
    }

    /// Fits the rest of an old `rule`, from its element `dot`, to the rest of `goal`.
    fn follow(
        &mut self,
        rule: usize,
        dot: usize,
        goal: Goal,
        at: usize,
        known: &Known,
    ) -> Result<()> {
        self.judge.effort.spend(MOVE)?;
        let positive = self.positive();
        match (self.rules[rule].rhs.get(dot), at == goal.to) {
            (None, true) => self.solve(known),
            (Some(&Element::Terminal(symbol)), false)
                if positive.symbol(goal, at) == Some(symbol) =>
            {
                self.follow(rule, dot + 1, goal, at + 1, known)
            }
            (Some(&Element::Nonterminal(lhs)), false) => {
                positive.ends(goal, at).try_for_each(|end| {
                    self.goals.push(positive.child(goal, lhs, at, end));
                    self.follow(rule, dot + 1, goal, end, known).map(|()| _ = self.goals.pop())
                })
            }
            _ => Ok(()),
        }
    }

    /// Goes on with the right side of a new rule for `goal`, which has come to the position `at`.
    fn write(&mut self, rhs: &mut Vec<Element>, goal: Goal, at: usize) -> Result<()> {
        self.judge.effort.spend(MOVE + self.rules.len())?;
        let fresh = children(rhs).map(|child| child + 1).fold(unused(&self.rules), Ord::max);
        let with_rules = self.rules.iter().fold(1_u64 << goal.lhs, |set, one| set | (1 << one.lhs));
        let without_rules = (fresh - with_rules.count_ones()) as usize;
        if !self.has_room(1 + rhs.len() + usize::from(at < goal.to) + self.least * without_rules) {
            return Ok(());
        }
        if at == goal.to {
            return self.add(Production::new(goal.lhs, rhs.iter().copied()));
        }
        let positive = self.positive();
        let (mut symbol, mut ends) = (positive.symbol(goal, at), positive.ends(goal, at));
        let mut most = MOST_NONTERMINALS;
        if let Form::Invertible(nonterminals) = self.form {
            symbol = symbol.filter(|_| goal.to - goal.from == 1);
            ends.start = if rhs.is_empty() { ends.start } else { goal.to };
            most = nonterminals;
        }
        if let Some(symbol) = symbol {
            rhs.push(Element::Terminal(symbol));
            self.write(rhs, goal, at + 1)?;
            rhs.pop();
        }
        for end in ends {
            for lhs in 0..most.min(fresh + 1) {
                rhs.push(Element::Nonterminal(lhs));
                self.goals.push(positive.child(goal, lhs, at, end));
                self.write(rhs, goal, end)?;
                self.goals.pop();
                rhs.pop();
            }
        }
        Ok(())
    }

    fn add(&mut self, new: Production) -> Result<()> {
        let may_share = self.form == Form::Simple;
        if self.rules.iter().any(|old| old.rhs == new.rhs && (old.lhs == new.lhs || !may_share)) {
            return Ok(());
        }
        self.rules.push(new);
        let known = self.known()?;
        if known.has(self.positive().root()) {
            self.consider()?;
        } else if self.has_room(self.least) {
            self.solve(&known)?;
        }
        self.rules.pop();
        Ok(())
    }
}
