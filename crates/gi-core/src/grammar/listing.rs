//! The distinct words of a grammar at one length, however many derivations each has.

use rustc_hash::FxHashMap;

use super::census::{Cell, Way};
use super::{Census, Item};
use crate::{Budget, Numbering, Result, Symbol};

/// The components of a nonterminal, or of a list of children one after the other.
type Tuple = Vec<Vec<Symbol>>;

/// About what a tuple takes beside its symbols, and again for each component.
const TUPLE_BYTES: usize = 56;

impl Census {
    /// The words of that length in order, or any `limit` of them if there are more.
    pub fn words(
        &mut self,
        length: usize,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Symbol>>> {
        self.log2_count(length, budget)?;
        let needed = self.needed(length, budget)?;
        // Different tuples can spell one word, so a cap on tuples may have to grow.
        let mut cap = limit.max(1);
        loop {
            let (tuples, capped) = self.tuples(&needed, cap, budget)?;
            if tuples.len() >= limit || !capped {
                let mut words: Vec<_> =
                    tuples.into_iter().take(limit).map(|one| one.concat()).collect();
                words.sort_unstable();
                return Ok(words);
            }
            cap = cap.saturating_mul(4);
        }
    }

    /// The cells that take part in a word of that length, each after those that it needs.
    fn needed(&self, length: usize, budget: &Budget) -> Result<Vec<(Cell, usize)>> {
        let mut needed = Numbering::from_iter([(0, length)]);
        let mut done = 0;
        while let Some(&next) = needed.get_index(done) {
            needed.extend(self.open_ways(next).flat_map(Way::needs));
            done += 1;
            budget.check_size("partial words", done)?;
        }
        let mut rank = vec![0; self.order.len()];
        self.order.iter().enumerate().for_each(|(at, &cell)| rank[cell] = at);
        needed.sort_unstable_by_key(|&(cell, length)| (length, rank[cell]));
        Ok(needed.into_iter().collect())
    }

    /// The tuples of the last of `needed`, and whether some cell had more than `cap`.
    fn tuples(
        &self,
        needed: &[(Cell, usize)],
        cap: usize,
        budget: &Budget,
    ) -> Result<(Vec<Tuple>, bool)> {
        let mut known: FxHashMap<(Cell, usize), Numbering<Tuple>> = FxHashMap::default();
        let (mut capped, mut bytes, mut built) = (false, 0, 0);
        for &key in needed {
            let mut own = Numbering::default();
            for tuple in self.open_ways(key).flat_map(|way| self.build(way, &known)) {
                if own.len() == cap {
                    capped = true;
                    break;
                }
                built += 1;
                bytes += TUPLE_BYTES * (tuple.len() + 1) + key.1 * size_of::<Symbol>();
                budget.check_memory("MB of partial words", bytes)?;
                budget.check_every(built)?;
                own.insert(tuple);
            }
            known.insert(key, own);
        }
        let last = needed.last().and_then(|key| known.remove(key));
        Ok((last.into_iter().flatten().collect(), capped))
    }

    fn build<'a>(
        &'a self,
        way: Way,
        known: &'a FxHashMap<(Cell, usize), Numbering<Tuple>>,
    ) -> Box<dyn Iterator<Item = Tuple> + 'a> {
        match way {
            Way::Nothing => Box::new([Tuple::new()].into_iter()),
            Way::Pair(first, rest) => Box::new(known[&first].iter().flat_map(move |first| {
                known[&rest].iter().map(move |rest| [&first[..], rest].concat())
            })),
            Way::Rule(rule, children) => {
                let rule = &self.grammar.rules()[rule];
                let offset = |child: u32| -> usize {
                    rule.children[..child as usize]
                        .iter()
                        .map(|&one| self.grammar.fan_out_of(one))
                        .sum()
                };
                Box::new(known[&children].iter().map(move |parts| {
                    let spell = |items: &Vec<Item>| {
                        let pieces = items.iter().flat_map(|item| match item {
                            Item::Terminal(symbol) => std::slice::from_ref(symbol),
                            &Item::Part(child, part) => &parts[offset(child) + part as usize],
                        });
                        pieces.copied().collect()
                    };
                    rule.components.iter().map(spell).collect()
                }))
            }
        }
    }
}
