//! Parsing with any multiple context-free grammar: top down over tuples of spans, each tried once.

use super::fences::Fences;
use super::forest::{Forest, Growing};
use super::{Grammar, Item, Nonterminal, Rule};
use crate::{Budget, Numbering, Result, Symbol};

type Span = [u32; 2];

/// What a component can yield, which rules out most spans at a glance.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Outline {
    shortest: usize,
    /// The symbols that it can start and end with, folded into 64 bits.
    ends: [u64; 2],
}

fn bit(symbol: Symbol) -> u64 {
    1 << (symbol % 64)
}

/// The outline of each component of each nonterminal.
#[derive(Debug, Clone)]
pub(super) struct Descent {
    outlines: Vec<Vec<Outline>>,
}

impl Descent {
    pub fn new(grammar: &Grammar) -> Self {
        Self { outlines: outlines(grammar) }
    }

    pub fn forest(
        &self,
        grammar: &Grammar,
        word: &[Symbol],
        fences: &Fences,
        budget: &Budget,
    ) -> Result<Forest> {
        let mut nodes = Numbering::from_iter([(0, vec![[0, word.len() as u32]])]);
        let mut forest = Growing::default();
        while let Some((nonterminal, spans)) = nodes.get_index(forest.nodes()).cloned() {
            forest.open(spans.iter().map(|[start, end]| end - start).sum());
            if !spans.iter().all(|&[start, end]| fences.allow(start as usize, end as usize)) {
                continue;
            }
            for index in grammar.rule_range(nonterminal) {
                let rule = &grammar.rules()[index];
                self.matches(grammar, rule, &spans, word, |children| {
                    let keys = rule.children.iter().copied().zip(children.iter().cloned());
                    let tails = keys.map(|key| nodes.insert_full(key).0 as u32);
                    forest.add(Some(index as u32), tails);
                    budget.check_edges("steps to parse a word", nodes.len() + forest.edges() / 4)
                })?;
            }
        }
        Ok(forest.finish())
    }

    /// Calls `found` with each way to give spans to the children of `rule` so that it yields `spans`.
    fn matches(
        &self,
        grammar: &Grammar,
        rule: &Rule,
        spans: &[Span],
        word: &[Symbol],
        mut found: impl FnMut(&[Vec<Span>]) -> Result<()>,
    ) -> Result<()> {
        let fits = |(items, &span): (&Vec<Item>, &Span)| {
            outline(&self.outlines, rule, items).fits(word, span)
        };
        if rule.weight == 0.0 || !rule.components.iter().zip(spans).all(fits) {
            return Ok(());
        }
        let blank = |&child: &Nonterminal| vec![[0; 2]; grammar.fan_out_of(child)];
        let mut children: Vec<Vec<Span>> = rule.children.iter().map(blank).collect();
        // The next item to match, and the span of the one before it.
        let mut choices = vec![(0, 0_usize, [spans[0][0]; 2])];
        while let Some((component, dot, before)) = choices.pop() {
            let (items, at, end) = (&rule.components[component], before[1], spans[component][1]);
            if let Some(Item::Part(child, part)) = dot.checked_sub(1).map(|last| items[last]) {
                children[child as usize][part as usize] = before;
            }
            match items.get(dot) {
                Some(&Item::Terminal(symbol)) if at < end && word[at as usize] == symbol => {
                    choices.push((component, dot + 1, [at, at + 1]));
                }
                Some(Item::Part(..)) => {
                    let own = outline(&self.outlines, rule, &items[dot..=dot]);
                    let rest = outline(&self.outlines, rule, &items[dot + 1..]);
                    let latest = end.saturating_sub(rest.shortest.min(word.len()) as u32);
                    let is_last =
                        items[dot + 1..].iter().all(|item| matches!(item, Item::Terminal(_)));
                    let cuts = (if is_last { latest.max(at) } else { at }..=latest)
                        .filter(|&cut| own.fits(word, [at, cut]) && rest.fits(word, [cut, end]));
                    choices.extend(cuts.map(|cut| (component, dot + 1, [at, cut])));
                }
                None if at == end => match spans.get(component + 1) {
                    Some(&[start, _]) => choices.push((component + 1, 0, [start; 2])),
                    None => found(&children)?,
                },
                _ => {}
            }
        }
        Ok(())
    }
}

impl Outline {
    const NOTHING: Self = Self { shortest: usize::MAX, ends: [0; 2] };

    fn fits(self, word: &[Symbol], [start, end]: Span) -> bool {
        let span = &word[start as usize..end as usize];
        let allowed =
            |symbol: Option<&Symbol>, bits| symbol.is_none_or(|&one| bit(one) & bits != 0);
        span.len() >= self.shortest
            && allowed(span.first(), self.ends[0])
            && allowed(span.last(), self.ends[1])
    }
}

fn outline(outlines: &[Vec<Outline>], rule: &Rule, items: &[Item]) -> Outline {
    items.iter().fold(Outline { shortest: 0, ends: [0; 2] }, |left, &item| {
        let right = match item {
            Item::Terminal(symbol) => Outline { shortest: 1, ends: [bit(symbol); 2] },
            Item::Part(child, part) => {
                outlines[rule.children[child as usize] as usize][part as usize]
            }
        };
        let first = left.ends[0] | if left.shortest == 0 { right.ends[0] } else { 0 };
        let last = right.ends[1] | if right.shortest == 0 { left.ends[1] } else { 0 };
        Outline { shortest: left.shortest.saturating_add(right.shortest), ends: [first, last] }
    })
}

fn outlines(grammar: &Grammar) -> Vec<Vec<Outline>> {
    let nothing = |nonterminal| vec![Outline::NOTHING; grammar.fan_out_of(nonterminal)];
    let mut outlines: Vec<_> = grammar.nonterminals().map(nothing).collect();
    grammar.fixed_point(|rule| {
        let mut changed = false;
        for (component, items) in rule.components.iter().enumerate() {
            let new = outline(&outlines, rule, items);
            let old = &mut outlines[rule.lhs as usize][component];
            let ends = [old.ends[0] | new.ends[0], old.ends[1] | new.ends[1]];
            let both = Outline { shortest: old.shortest.min(new.shortest), ends };
            changed |= std::mem::replace(old, both) != both;
        }
        changed
    });
    outlines
}
