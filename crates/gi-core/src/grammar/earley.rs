//! Earley's method, with one symbol of lookahead, empty rules after Aycock and Horspool, and the
//! origins of an item held 64 to a machine word. It is linear on most unambiguous grammars, and at
//! worst cubic.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::fences::Fences;
use super::forest::{Forest, Growing};
use super::tries::{Dot, Tries, bit};
use super::{Element, Nonterminal};
use crate::{Budget, Error, Numbering, Result, Symbol};

const STEPS: &str = "steps to parse a word";

/// A dot; or, past the last dot, a nonterminal that is complete.
type Place = u32;

/// Items at one place, whose origins are `64 · block` plus each index of `bits`.
#[derive(Debug, Clone, Copy)]
struct Items {
    place: Place,
    block: u32,
    bits: u64,
}

/// A run over one word.
pub(super) struct Earley<'a> {
    tries: &'a Tries,
    word: &'a [Symbol],
    fences: &'a Fences,
    budget: &'a Budget,
    steps: usize,
    max_steps: usize,
    /// The bit of the next symbol.
    next: u64,
    /// The items at this position, and those whose consequences are still to be drawn.
    set: IndexMap<(Place, u32), u64, FxBuildHasher>,
    agenda: Vec<Items>,
    /// For each position, sorted: a nonterminal, and the items that follow once it is complete.
    waiting: Lists<(Nonterminal, Items)>,
    /// For each position, sorted: items, and where the nonterminal before their dot starts; or
    /// complete nonterminals, and their last dot. Only a forest needs them.
    links: Option<Lists<(Items, u32)>>,
}

/// A list for each position, one after another.
struct Lists<T> {
    values: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { values: Vec::new(), starts: vec![0] }
    }

    /// Ends the list of this position.
    fn close<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let start = self.starts[self.starts.len() - 1];
        self.values[start..].sort_unstable_by_key(key);
        self.starts.push(self.values.len());
    }

    /// The indices of the values at `position` that have the `wanted` key.
    #[inline]
    fn find<K: Ord>(
        &self,
        position: usize,
        wanted: K,
        key: impl Fn(&T) -> K,
    ) -> std::ops::Range<usize> {
        let (start, end) = (self.starts[position], self.starts[position + 1]);
        let first = start + self.values[start..end].partition_point(|one| key(one) < wanted);
        first..first + self.values[first..end].iter().take_while(|one| key(one) == wanted).count()
    }
}

impl<'a> Earley<'a> {
    /// A run that fails as too large after `max_steps`.
    pub fn new(
        tries: &'a Tries,
        word: &'a [Symbol],
        fences: &'a Fences,
        max_steps: usize,
        budget: &'a Budget,
    ) -> Self {
        let (set, agenda, waiting) = (IndexMap::default(), Vec::new(), Lists::new());
        Self {
            tries,
            word,
            fences,
            budget,
            steps: 0,
            max_steps,
            next: 0,
            set,
            agenda,
            waiting,
            links: None,
        }
    }

    pub fn accepts(&mut self) -> Result<bool> {
        let (tries, mut calls) = (self.tries, Vec::new());
        let mut scanned = vec![Items { place: 0, block: 0, bits: 1 }];
        for at in 0..=self.word.len() {
            if scanned.is_empty() {
                return Ok(false);
            }
            self.set.clear();
            self.next = bit(self.word.get(at));
            scanned.drain(..).for_each(|items| self.add(items, None));
            self.complete(at);
            self.predict(at, &mut calls);
            for (callee, place, index) in calls.drain(..) {
                if let Some((&(_, block), &bits)) = self.set.get_index(index) {
                    self.waiting.values.push((callee, Items { place, block, bits }));
                }
            }
            self.waiting.close(|&(callee, _)| callee);
            self.links.iter_mut().for_each(|links| links.close(|(one, _)| (one.place, one.block)));
            let dots = self.set.iter().filter(|((place, _), _)| self.is_dot(*place));
            scanned.extend(dots.filter_map(|(&(dot, block), &bits)| {
                let scans = tries.scans.get(dot);
                let found = scans.binary_search_by_key(self.word.get(at)?, |scan| scan.0).ok()?;
                Some(Items { place: scans[found].1, block, bits })
            }));
            self.check(self.links.as_ref().map_or(0, |links| links.values.len()))?;
        }
        Ok(self.set.get(&(self.whole(0), 0)).is_some_and(|bits| bits & 1 != 0))
    }

    /// Fails if the run is too long, or holds too much beside what any parser of the word would.
    fn check(&self, held: usize) -> Result<()> {
        if self.steps > self.max_steps {
            return Err(Error::TooLarge { what: STEPS, limit: self.max_steps });
        }
        let excess = (held + self.waiting.values.len()).saturating_sub(16 * self.word.len());
        self.budget.check_edges(STEPS, excess / 4)?;
        self.budget.check()
    }

    fn whole(&self, nonterminal: Nonterminal) -> Place {
        self.tries.lhs.len() as Place + nonterminal
    }

    fn is_dot(&self, place: Place) -> bool {
        place < self.whole(0)
    }

    /// Adds items at a dot, if the next symbol lets them go on.
    #[inline]
    fn add(&mut self, items: Items, link: Option<u32>) {
        if self.tries.ahead[items.place as usize] & self.next != 0 {
            self.insert(items, link);
        }
    }

    #[inline]
    fn insert(&mut self, items: Items, link: Option<u32>) {
        self.steps += 1;
        if let Some(links) = &mut self.links {
            links.values.extend(link.map(|link| (items, link)));
        }
        let known = self.set.entry((items.place, items.block)).or_insert(0);
        let bits = items.bits & !*known;
        if bits != 0 {
            *known |= bits;
            self.agenda.push(Items { bits, ..items });
        }
    }

    fn complete(&mut self, at: usize) {
        let tries = self.tries;
        while let Some(items) = self.agenda.pop() {
            if !self.is_dot(items.place) {
                let callee = items.place - self.whole(0);
                for origin in origins(items).filter(|&origin| origin < at) {
                    for index in self.waiting.find(origin, callee, |&(callee, _)| callee) {
                        self.add(self.waiting.values[index].1, Some(origin as u32));
                    }
                }
                continue;
            }
            for &place in tries.skips.get(items.place) {
                self.add(Items { place, ..items }, Some(at as u32));
            }
            let lhs = tries.lhs[items.place as usize];
            if !tries.ends.get(items.place).is_empty()
                && tries.follow[lhs as usize] & self.next != 0
            {
                let fenced = origins(items).take_while(|_| !self.fences.is_empty());
                let crossing = fenced.filter(|&origin| !self.fences.allow(origin, at));
                let bits = crossing.fold(items.bits, |bits, origin| bits ^ 1 << (origin % 64));
                self.insert(Items { place: self.whole(lhs), bits, ..items }, Some(items.place));
            }
        }
    }

    /// Starts the nonterminals that can come next. Lists each with the dot after it and the index
    /// of the items that wait for it, which may yet gain this origin.
    fn predict(&mut self, at: usize, calls: &mut Vec<(Nonterminal, Dot, usize)>) {
        let (tries, mut index) = (self.tries, 0);
        while let Some((&(place, _), _)) = self.set.get_index(index) {
            for &(callee, after) in if self.is_dot(place) { tries.calls.get(place) } else { &[] } {
                if tries.ahead[callee as usize] & self.next != 0 {
                    calls.push((callee, after, index));
                    self.insert(
                        Items { place: callee, block: at as u32 / 64, bits: 1 << (at % 64) },
                        None,
                    );
                    self.complete(at);
                }
            }
            index += 1;
        }
    }

    /// Follows the links down from the whole word. A node is a place over a span.
    pub fn forest(&mut self) -> Result<Forest> {
        self.links = Some(Lists::new());
        let mut forest = Growing::default();
        let (true, Some(links)) = (self.accepts()?, self.links.take()) else {
            forest.open(0);
            return Ok(forest.finish());
        };
        let mut nodes = Numbering::from_iter([(self.whole(0), 0, self.word.len() as u32)]);
        while let Some(&(place, start, end)) = nodes.get_index(forest.nodes()) {
            forest.open(end - start);
            let found =
                links.find(end as usize, (place, start / 64), |(one, _)| (one.place, one.block));
            let own =
                links.values[found].iter().filter(|(one, _)| one.bits >> (start % 64) & 1 != 0);
            for &(_, link) in own {
                let mut number =
                    |(place, start, end)| nodes.insert_full((place, start, end)).0 as u32;
                if let Some(&Some((dot, Element::Nonterminal(callee)))) =
                    self.tries.before.get(place as usize)
                {
                    let left = self.node(dot, start, link).map(&mut number);
                    forest.add(
                        None,
                        left.into_iter().chain([number((self.whole(callee), link, end))]),
                    );
                } else {
                    let children = self.node(link, start, end).map(number);
                    self.tries
                        .ends
                        .get(link)
                        .iter()
                        .for_each(|&rule| forest.add(Some(rule), children));
                }
                self.steps += 1;
            }
            if forest.nodes() % 256 == 0 {
                self.check(forest.edges())?;
            }
        }
        Ok(forest.finish())
    }

    /// The node that holds the nonterminals before `dot`, if there are any.
    fn node(&self, mut dot: Dot, start: u32, mut end: u32) -> Option<(Place, u32, u32)> {
        loop {
            match self.tries.before[dot as usize]? {
                (before, Element::Terminal(_)) => (dot, end) = (before, end - 1),
                (before, Element::Nonterminal(only)) if before == self.tries.lhs[dot as usize] => {
                    return Some((self.whole(only), start, end));
                }
                _ => return Some((dot, start, end)),
            }
        }
    }
}

fn origins(Items { block, mut bits, .. }: Items) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(64 * block as usize + lowest as usize)
    })
}
