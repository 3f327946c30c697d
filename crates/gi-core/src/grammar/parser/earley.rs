//! Earley's method, with one symbol of lookahead, empty rules after Aycock and Horspool, and the
//! origins of an item held 64 to a machine word. It is linear on most unambiguous grammars, and at
//! worst cubic.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::fences::Fences;
use super::links::{Link, Links};
use super::meter::Meter;
use super::per_position::PerPosition;
use super::tries::{Dot, Place, Tries, bit};
use crate::{Nonterminal, Result, Symbol};

/// Within one position, the meter is read once in this many steps.
const STEPS_PER_READING: usize = 1 << 12;

/// Moving to the next position, and looking up what waits at an origin, take this many steps.
const POSITION_STEPS: usize = 8;
const LOOKUP_STEPS: usize = 4;

/// Items at one place, whose origins are `64 · block` plus each index of `bits`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Items {
    pub place: Place,
    pub block: u32,
    pub bits: u64,
}

impl Items {
    fn origins(self) -> impl Iterator<Item = usize> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(64 * self.block as usize + lowest as usize)
        })
    }
}

/// The items at one position.
struct ItemSet<'a> {
    tries: &'a Tries,
    /// The bit of the next symbol.
    next: u64,
    origins: IndexMap<(Place, u32), u64, FxBuildHasher>,
    /// The items whose consequences are still to be drawn.
    agenda: Vec<Items>,
    /// The steps that the meter has not been told of.
    steps: usize,
    /// Those of all positions so far, if derivations are wanted.
    links: Option<PerPosition<Link>>,
}

impl ItemSet<'_> {
    /// Adds items at a dot, if the next symbol lets them go on.
    #[inline]
    fn add(&mut self, items: Items, link: Option<u32>) {
        self.steps += 1;
        if self.tries.ahead[items.place as usize] & self.next != 0 {
            self.insert(items, link);
        }
    }

    #[inline]
    fn insert(&mut self, items: Items, link: Option<u32>) {
        if let Some((links, by)) = self.links.as_mut().zip(link) {
            links.push(Link { items, by });
        }
        let known = self.origins.entry((items.place, items.block)).or_insert(0);
        let bits = items.bits & !*known;
        if bits != 0 {
            *known |= bits;
            self.agenda.push(Items { bits, ..items });
        }
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Items> {
        let (&(place, block), &bits) = self.origins.get_index(index)?;
        Some(Items { place, block, bits })
    }
}

/// A nonterminal that starts here, the dot after it, and the index of the items that wait for it.
struct Call {
    callee: Nonterminal,
    after: Dot,
    caller: usize,
}

/// A run over one word.
pub(super) struct Earley<'a> {
    tries: &'a Tries,
    word: &'a [Symbol],
    fences: &'a Fences,
    set: ItemSet<'a>,
    /// For each position: a nonterminal, and the items that follow once it is complete.
    waiting: PerPosition<(Nonterminal, Items)>,
}

impl<'a> Earley<'a> {
    pub fn new(tries: &'a Tries, word: &'a [Symbol], fences: &'a Fences) -> Self {
        let (origins, agenda) = Default::default();
        let set = ItemSet { tries, next: 0, origins, agenda, steps: 0, links: None };
        Self { tries, word, fences, set, waiting: PerPosition::new() }
    }

    pub fn accepts(&mut self, meter: &mut Meter) -> Result<bool> {
        let (mut calls, mut scanned) = (Vec::new(), vec![Items { place: 0, block: 0, bits: 1 }]);
        for at in 0..=self.word.len() {
            if scanned.is_empty() {
                return Ok(false);
            }
            meter.read_symbol();
            self.set.steps += POSITION_STEPS;
            self.set.origins.clear();
            self.set.next = bit(self.word.get(at));
            scanned.drain(..).for_each(|items| self.set.add(items, None));
            self.complete(at, meter)?;
            self.predict(at, &mut calls, meter)?;
            self.close(&mut calls);
            if let Some(&symbol) = self.word.get(at) {
                self.scan(symbol, &mut scanned);
            }
            self.report(meter)?;
        }
        Ok(self.set.origins.get(&(self.tries.whole(0), 0)).is_some_and(|bits| bits & 1 != 0))
    }

    /// How each item came about.
    pub fn links(mut self, meter: &mut Meter) -> Result<Links<'a>> {
        self.set.links = Some(PerPosition::new());
        let is_accepted = self.accepts(meter)?;
        Ok(Links::new(self.tries, self.word.len(), self.set.links.filter(|_| is_accepted)))
    }

    #[inline]
    fn report(&mut self, meter: &mut Meter) -> Result<()> {
        meter.spend(std::mem::take(&mut self.set.steps))?;
        meter.hold(self.waiting.bytes() + self.set.links.as_ref().map_or(0, PerPosition::bytes))
    }

    fn complete(&mut self, at: usize, meter: &mut Meter) -> Result<()> {
        while let Some(items) = self.set.agenda.pop() {
            match self.tries.completed(items.place) {
                Some(callee) => self.resume(callee, items, at),
                None => self.advance(items, at),
            }
            if self.set.steps >= STEPS_PER_READING {
                self.report(meter)?;
            }
        }
        Ok(())
    }

    /// Adds what waited for `callee` at the origins of its `complete` items.
    #[inline]
    fn resume(&mut self, callee: Nonterminal, complete: Items, at: usize) {
        for origin in complete.origins().filter(|&origin| origin < at) {
            self.set.steps += LOOKUP_STEPS;
            for &(_, items) in self.waiting.find(origin, callee, |&(callee, _)| callee) {
                self.set.add(items, Some(origin as u32));
            }
        }
    }

    /// Moves the dot of `items` over what can be empty, and completes the rules that end there.
    #[inline]
    fn advance(&mut self, items: Items, at: usize) {
        let (tries, dot) = (self.tries, items.place);
        for &place in tries.skips.get(dot) {
            self.set.add(Items { place, ..items }, Some(at as u32));
        }
        let lhs = tries.lhs[dot as usize];
        if !tries.ends.get(dot).is_empty() && tries.follow[lhs as usize] & self.set.next != 0 {
            let fenced = items.origins().take_while(|_| !self.fences.is_empty());
            let crossing = fenced.filter(|&origin| !self.fences.allow(origin, at));
            let bits = crossing.fold(items.bits, |bits, origin| bits ^ 1 << (origin % 64));
            self.set.steps += 1;
            self.set.insert(Items { place: tries.whole(lhs), bits, ..items }, Some(dot));
        }
    }

    /// Starts the nonterminals that can come next. Their callers may yet gain this origin.
    fn predict(&mut self, at: usize, calls: &mut Vec<Call>, meter: &mut Meter) -> Result<()> {
        let (tries, mut caller) = (self.tries, 0);
        while let Some(items) = self.set.get(caller) {
            let callees = tries.calls_at(items.place);
            self.set.steps += callees.len();
            for &(callee, after) in callees {
                if tries.ahead[callee as usize] & self.set.next != 0 {
                    calls.push(Call { callee, after, caller });
                    let new = Items { place: callee, block: at as u32 / 64, bits: 1 << (at % 64) };
                    self.set.insert(new, None);
                    self.complete(at, meter)?;
                }
            }
            caller += 1;
        }
        Ok(())
    }

    /// Files the `calls` and the links of this position.
    fn close(&mut self, calls: &mut Vec<Call>) {
        for Call { callee, after, caller } in calls.drain(..) {
            if let Some(items) = self.set.get(caller) {
                self.waiting.push((callee, Items { place: after, ..items }));
            }
        }
        self.waiting.close(|&(callee, _)| callee);
        self.set.links.iter_mut().for_each(|links| links.close(Link::key));
    }

    fn scan(&self, symbol: Symbol, scanned: &mut Vec<Items>) {
        scanned.extend(self.set.origins.iter().filter_map(|(&(place, block), &bits)| {
            Some(Items { place: self.tries.after(place, symbol)?, block, bits })
        }));
    }
}
