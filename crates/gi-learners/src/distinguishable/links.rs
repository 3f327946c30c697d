//! For each state, the states that it is linked to, by key.
//!
//! Along a long word nearly every state has one link each way. That one is kept in place, so such a
//! state takes a few bytes, and a walk along the word reads memory in order.

use std::collections::hash_map::Entry;

use gi_core::State;
use rustc_hash::FxHashMap;

/// What tells the links of one state apart.
pub(super) type Key = u32;

#[derive(Clone, Copy, Default)]
enum Slot {
    #[default]
    Empty,
    One(Key, State),
    /// The index of a map.
    Many(u32),
}

#[derive(Default)]
pub(super) struct Links {
    slots: Vec<Slot>,
    maps: Vec<FxHashMap<Key, State>>,
}

impl Links {
    /// Adds states without links, until there are that many.
    pub fn grow(&mut self, states: usize) {
        self.slots.resize(states, Slot::Empty);
    }

    #[inline]
    pub fn get(&self, state: State, key: Key) -> Option<State> {
        match self.slots[state as usize] {
            Slot::Empty => None,
            Slot::One(own, to) => (own == key).then_some(to),
            Slot::Many(map) => self.maps[map as usize].get(&key).copied(),
        }
    }

    /// Every link of `state`, in no fixed order.
    pub fn of(&self, state: State) -> impl Iterator<Item = (Key, State)> {
        let (one, many) = match self.slots[state as usize] {
            Slot::Empty => (None, None),
            Slot::One(key, to) => (Some((key, to)), None),
            Slot::Many(map) => (None, Some(&self.maps[map as usize])),
        };
        one.into_iter().chain(many.into_iter().flatten().map(|(&key, &to)| (key, to)))
    }

    /// Links `state` to `to`. If it has a link with that key, both targets go to `clashes` instead.
    pub fn add(&mut self, state: State, key: Key, to: State, clashes: &mut Vec<(State, State)>) {
        let slot = &mut self.slots[state as usize];
        match *slot {
            Slot::Empty => *slot = Slot::One(key, to),
            Slot::One(own, first) if own == key => clashes.push((first, to)),
            Slot::One(own, first) => {
                *slot = Slot::Many(self.maps.len() as u32);
                self.maps.push(FxHashMap::from_iter([(own, first), (key, to)]));
            }
            Slot::Many(map) => match self.maps[map as usize].entry(key) {
                Entry::Occupied(first) => clashes.push((*first.get(), to)),
                Entry::Vacant(entry) => _ = entry.insert(to),
            },
        }
    }

    /// Gives `kept` the links of `gone` too. The fewer links are the ones that move.
    pub fn join(&mut self, kept: State, gone: State, clashes: &mut Vec<(State, State)>) {
        if self.count(kept) < self.count(gone) {
            self.slots.swap(kept as usize, gone as usize);
        }
        match std::mem::take(&mut self.slots[gone as usize]) {
            Slot::Empty => {}
            Slot::One(key, to) => self.add(kept, key, to, clashes),
            Slot::Many(map) => {
                for (key, to) in std::mem::take(&mut self.maps[map as usize]) {
                    self.add(kept, key, to, clashes);
                }
            }
        }
    }

    fn count(&self, state: State) -> usize {
        match self.slots[state as usize] {
            Slot::Empty => 0,
            Slot::One(..) => 1,
            Slot::Many(map) => self.maps[map as usize].len(),
        }
    }
}
