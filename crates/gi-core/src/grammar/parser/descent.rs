//! Parsing with any multiple context-free grammar: top down over tuples of spans, each tried once.

use super::fences::Fences;
use super::forest::{Forest, Growing};
use super::meter::Meter;
use super::outline::Outlines;
use crate::lists::Lists;
use crate::{Grammar, Item, Nonterminal, Result, Rule, Span, Symbol};

/// What a goal takes beside its spans, and the steps that looking one up is worth.
const GOAL_BYTES: usize = 56;
const GOAL_STEPS: usize = 24;

/// The goals that were met, numbered from the whole word on. A goal is a nonterminal, and the span
/// that each of its components is to yield.
#[derive(Default)]
struct Goals {
    all: Lists<Nonterminal>,
    bytes: usize,
    /// The ends of the spans of one goal.
    ends: Vec<u32>,
}

impl Goals {
    fn number(&mut self, nonterminal: Nonterminal, spans: &[Span]) -> u32 {
        self.ends.clear();
        self.ends.extend(spans.iter().flat_map(|span| [span.start, span.end]));
        self.all.find(nonterminal, &self.ends).unwrap_or_else(|| {
            self.bytes += GOAL_BYTES + 2 * size_of_val(spans);
            self.all.push_new(nonterminal, &self.ends)
        })
    }

    /// The nonterminal of the goal with that `number`, if there is one, and its `spans`.
    fn get(&self, number: usize, spans: &mut Vec<Span>) -> Option<Nonterminal> {
        let (nonterminal, ends) = (number < self.all.len()).then(|| self.all.get(number as u32))?;
        spans.clear();
        spans.extend(ends.as_chunks().0.iter().map(|&[start, end]| Span { start, end }));
        Some(nonterminal)
    }
}

/// The next item of a rule to match, and the span of the one before it.
struct Cursor {
    component: u32,
    dot: u32,
    before: Span,
}

/// Room for matching one rule after another.
#[derive(Default)]
struct Scratch {
    /// The spans of each child.
    children: Vec<Vec<Span>>,
    cursors: Vec<Cursor>,
}

/// What a descent tells as it goes.
enum Found<'a> {
    /// The next goal, over that many symbols.
    Goal { length: u32 },
    /// A rule that reaches it, if it reaches the goals with these numbers.
    Way { rule: u32, tails: &'a [u32] },
}

/// A run over one word.
pub(super) struct Descent<'a> {
    pub grammar: &'a Grammar,
    pub outlines: &'a Outlines,
    pub word: &'a [Symbol],
    pub fences: &'a Fences,
}

impl Descent<'_> {
    pub fn forest(&self, meter: &mut Meter) -> Result<Forest> {
        let mut forest = Growing::default();
        self.explore(meter, |found| {
            match found {
                Found::Goal { length } => forest.open(length),
                Found::Way { rule, tails } => forest.add(Some(rule), tails.iter().copied()),
            }
            forest.bytes()
        })?;
        Ok(forest.finish())
    }

    /// Whether a rule without children reaches some goal. Where no rule has two children, that
    /// completes a derivation.
    pub fn reaches_a_leaf(&self, meter: &mut Meter) -> Result<bool> {
        let mut has_leaf = false;
        self.explore(meter, |found| {
            has_leaf |= matches!(found, Found::Way { tails: [], .. });
            0
        })?;
        Ok(has_leaf)
    }

    /// Tells `keep` of each goal and the ways to it. That answers with the bytes that it holds.
    fn explore(&self, meter: &mut Meter, mut keep: impl FnMut(Found) -> usize) -> Result<()> {
        let mut goals = Goals::default();
        goals.number(0, &[Span { start: 0, end: self.word.len() as u32 }]);
        let (mut scratch, mut spans, mut tails) = (Scratch::default(), Vec::new(), Vec::new());
        for next in 0.. {
            let Some(lhs) = goals.get(next, &mut spans) else { break };
            keep(Found::Goal { length: spans.iter().map(|span| span.end - span.start).sum() });
            if !spans.iter().all(|span| self.fences.allow(span.start as usize, span.end as usize)) {
                continue;
            }
            for index in self.grammar.rule_range(lhs) {
                let rule = &self.grammar.rules()[index];
                self.match_rule(rule, &spans, &mut scratch, meter, |children, meter| {
                    let children = rule.children.iter().zip(children);
                    tails.clear();
                    tails.extend(children.map(|(&child, spans)| goals.number(child, spans)));
                    let kept = keep(Found::Way { rule: index as u32, tails: &tails });
                    meter.spend(GOAL_STEPS * tails.len())?;
                    meter.hold(goals.bytes + kept)
                })?;
            }
        }
        Ok(())
    }

    /// Calls `found` with each way to give spans to the children of `rule` so that it yields `spans`.
    fn match_rule(
        &self,
        rule: &Rule,
        spans: &[Span],
        Scratch { children, cursors }: &mut Scratch,
        meter: &mut Meter,
        mut found: impl FnMut(&[Vec<Span>], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        meter.spend(rule.components.iter().map(|items| 1 + items.len()).sum())?;
        let fits = |(items, &span): (&Vec<Item>, &Span)| {
            self.outlines.of(rule, items).fits(self.word, span)
        };
        if rule.weight == 0.0 || !rule.components.iter().zip(spans).all(fits) {
            return Ok(());
        }
        children.resize(children.len().max(rule.children.len()), Vec::new());
        for (own, &child) in children.iter_mut().zip(&rule.children) {
            own.resize(self.grammar.fan_out_of(child), Span { start: 0, end: 0 });
        }
        let begin = |component: u32| {
            let &Span { start, .. } = spans.get(component as usize)?;
            Some(Cursor { component, dot: 0, before: Span { start, end: start } })
        };
        cursors.extend(begin(0));
        while let Some(Cursor { component, dot, before }) = cursors.pop() {
            let (done, items) = rule.components[component as usize].split_at(dot as usize);
            if let Some(&Item::Part(child, part)) = done.last() {
                children[child as usize][part as usize] = before;
            }
            let rest = Span { start: before.end, end: spans[component as usize].end };
            let over = |end| Cursor { component, dot: dot + 1, before: Span { end, ..rest } };
            let part = &self.word[rest.start as usize..rest.end as usize];
            match items.first() {
                Some(Item::Terminal(symbol)) if part.first() == Some(symbol) => {
                    cursors.push(over(rest.start + 1));
                }
                Some(Item::Part(..)) => {
                    cursors.extend(self.ends(rule, items, rest, meter)?.map(over));
                    meter.hold(2 * size_of_val(&cursors[..]))?;
                }
                None if part.is_empty() => match begin(component + 1) {
                    Some(next) => cursors.push(next),
                    None => found(children, meter)?,
                },
                _ => {}
            }
        }
        Ok(())
    }

    /// Where the first of `items`, a part of a child, may end if they are to yield `span`.
    fn ends(
        &self,
        rule: &Rule,
        items: &[Item],
        span: Span,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = u32> + use<'_>> {
        let (first, later) = items.split_at(1);
        let (own, rest) = (self.outlines.of(rule, first), self.outlines.of(rule, later));
        let latest = span.end.saturating_sub(rest.shortest.min(self.word.len()) as u32);
        let is_last = later.iter().all(|item| matches!(item, Item::Terminal(_)));
        let ends = if is_last { latest.max(span.start) } else { span.start }..latest + 1;
        meter.spend(items.len() + ends.len())?;
        Ok(ends.filter(move |&cut| {
            own.fits(self.word, Span { end: cut, ..span })
                && rest.fits(self.word, Span { start: cut, ..span })
        }))
    }
}
