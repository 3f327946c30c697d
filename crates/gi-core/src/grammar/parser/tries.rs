//! A context-free grammar as Earley's method reads it: a trie of right sides for each nonterminal.

use std::collections::VecDeque;

use crate::{Element, Grammar, Groups, Nonterminal, Rule, Symbol};

/// A node of a trie: a left side and a start of some of its right sides. The root of a
/// nonterminal's trie has the nonterminal's number.
pub(super) type Dot = u32;

/// A dot; or, past the last dot, a nonterminal that is complete.
pub(super) type Place = u32;

/// The bit of what comes next in a word. Symbols share bits, and the end has its own.
#[inline]
pub(super) fn bit(next: Option<&Symbol>) -> u64 {
    1 << next.map_or(63, |symbol| symbol % 63)
}

#[derive(Debug, Clone)]
pub(super) struct Tries {
    /// The left side of each dot.
    pub lhs: Vec<Nonterminal>,
    /// The dot before each, and what lies between.
    pub before: Vec<Option<(Dot, Element)>>,
    /// What can come next in a word at each dot.
    pub ahead: Vec<u64>,
    /// The ways on from each dot: over a symbol (sorted), a nonterminal, and one that can be empty.
    scans: Groups<(Symbol, Dot)>,
    calls: Groups<(Nonterminal, Dot)>,
    pub skips: Groups<Dot>,
    /// The rules that end at each dot.
    pub ends: Groups<u32>,
    /// What can come after each nonterminal.
    pub follow: Vec<u64>,
}

impl Tries {
    /// Rules of weight 0 are left out.
    pub fn new(grammar: &Grammar) -> Self {
        let mut lhs: Vec<_> = grammar.nonterminals().collect();
        let (mut before, mut ends) = (vec![None; lhs.len()], Vec::new());
        let mut path: Vec<Dot> = Vec::new();
        for own in grammar.nonterminals() {
            let rule = |index: usize| &grammar.rules()[index];
            let mut rules: Vec<_> =
                grammar.rule_range(own).filter(|&one| rule(one).weight > 0.0).collect();
            rules.sort_by(|&a, &b| rule(a).elements().cmp(rule(b).elements()));
            for index in rules {
                let mut dot = own;
                for (depth, element) in rule(index).elements().enumerate() {
                    let step = Some((dot, element));
                    if path.get(depth).is_none_or(|&known| before[known as usize] != step) {
                        path.truncate(depth);
                        path.push(lhs.len() as Dot);
                        lhs.push(own);
                        before.push(step);
                    }
                    dot = path[depth];
                }
                ends.push((dot, index as u32));
            }
        }
        let nullable =
            grammar.derives_with(|rule| rule.weight > 0.0 && rule.terminals().next().is_none());
        let steps = before.iter().zip(0..).filter_map(|(&step, dot)| Some((step?, dot)));
        let scans = steps.clone().filter_map(|((from, element), to)| match element {
            Element::Terminal(symbol) => Some((from, (symbol, to))),
            Element::Nonterminal(_) => None,
        });
        let calls = steps.filter_map(|((from, element), to)| match element {
            Element::Nonterminal(callee) => Some((from, (callee, to))),
            Element::Terminal(_) => None,
        });
        let skips = calls.clone().filter(|(_, (callee, _))| nullable[*callee as usize]);
        let mut tries = Self {
            ahead: vec![0; lhs.len()],
            scans: Groups::new(lhs.len(), scans),
            calls: Groups::new(lhs.len(), calls),
            skips: Groups::new(lhs.len(), skips.map(|(from, (_, to))| (from, to))),
            ends: Groups::new(lhs.len(), ends.iter().copied()),
            follow: vec![0; nullable.len()],
            lhs,
            before,
        };
        tries.look_ahead(grammar, &nullable, &ends);
        tries
    }

    /// The place at which `nonterminal` is complete.
    #[inline]
    pub fn whole(&self, nonterminal: Nonterminal) -> Place {
        self.lhs.len() as Place + nonterminal
    }

    /// The nonterminal that is complete at `place`, unless that is a dot.
    #[inline]
    pub fn completed(&self, place: Place) -> Option<Nonterminal> {
        place.checked_sub(self.whole(0))
    }

    /// The nonterminals that can come at `place`, each with the dot after it.
    #[inline]
    pub fn calls_at(&self, place: Place) -> &[(Nonterminal, Dot)] {
        if self.completed(place).is_some() { &[] } else { self.calls.get(place) }
    }

    /// The dot that `symbol` leads to from `place`.
    #[inline]
    pub fn after(&self, place: Place, symbol: Symbol) -> Option<Dot> {
        let scans = self.completed(place).is_none().then(|| self.scans.get(place))?;
        scans.binary_search_by_key(&symbol, |scan| scan.0).ok().map(|found| scans[found].1)
    }

    /// Fills in `ahead` and `follow`, from the last dot and the index of each rule.
    fn look_ahead(&mut self, grammar: &Grammar, nullable: &[bool], ends: &[(Dot, u32)]) {
        let through = |first: &[u64], after: u64, element| match element {
            Element::Terminal(symbol) => bit(Some(&symbol)),
            Element::Nonterminal(one) => {
                first[one as usize] | if nullable[one as usize] { after } else { 0 }
            }
        };
        let mut first = vec![0; nullable.len()];
        grammar.fixed_point(|rule: &Rule| {
            let new = rule.elements().rfold(0, |after, element| through(&first, after, element));
            widen(&mut first[rule.lhs as usize], new)
        });
        let last_dots = ends.iter().map(|&(dot, _)| (self.lhs[dot as usize], dot));
        let last_dots = Groups::new(nullable.len(), last_dots);
        self.follow[0] = bit(None);
        let mut pending: VecDeque<_> = grammar.nonterminals().collect();
        let mut is_pending = vec![true; nullable.len()];
        while let Some(own) = pending.pop_front() {
            is_pending[own as usize] = false;
            for &(mut dot) in last_dots.get(own) {
                let mut ahead = self.follow[own as usize];
                while widen(&mut self.ahead[dot as usize], ahead) {
                    let Some((from, element)) = self.before[dot as usize] else { break };
                    if let Element::Nonterminal(callee) = element
                        && widen(&mut self.follow[callee as usize], ahead)
                        && !std::mem::replace(&mut is_pending[callee as usize], true)
                    {
                        pending.push_back(callee);
                    }
                    (dot, ahead) = (from, through(&first, ahead, element));
                }
            }
        }
    }
}

/// Adds `more` to `bits`, and says whether any were new.
fn widen(bits: &mut u64, more: u64) -> bool {
    let is_wider = more & !*bits != 0;
    *bits |= more;
    is_wider
}
