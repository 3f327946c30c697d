//! The derivations that a run of Earley's method has found, read from the whole word down.

use super::earley::Items;
use super::forest::{Forest, Growing};
use super::meter::Meter;
use super::per_position::PerPosition;
use super::tries::{Dot, Place, Tries};
use crate::{Element, Numbering, Result};

/// What a node of the forest takes while it is looked up by its span, and an edge in steps.
const NUMBERED_BYTES: usize = 48;
const WAY_STEPS: usize = 2;

/// How some items came about.
pub(super) struct Link {
    pub items: Items,
    /// At a dot: where the nonterminal before it starts. At a complete nonterminal: its last dot.
    pub by: u32,
}

impl Link {
    pub fn key(&self) -> (Place, u32) {
        (self.items.place, self.items.block)
    }
}

/// A place over a span of the word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    place: Place,
    start: u32,
    end: u32,
}

/// One way to build a node from up to two others.
struct Way {
    /// None where it only joins the children of a rule.
    rule: Option<u32>,
    tails: [Option<Node>; 2],
}

/// The links at each position of one word.
pub(super) struct Links<'a> {
    tries: &'a Tries,
    root: Node,
    /// None if the word is rejected.
    lists: Option<PerPosition<Link>>,
}

impl<'a> Links<'a> {
    pub fn new(tries: &'a Tries, length: usize, lists: Option<PerPosition<Link>>) -> Self {
        Self { tries, root: Node { place: tries.whole(0), start: 0, end: length as u32 }, lists }
    }

    /// The rules of the word's derivation in preorder, if it has just one. That needs no table of
    /// nodes, and so a fraction of a forest's memory.
    pub fn only_derivation(&self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        let Some(lists) = &self.lists else { return Ok(None) };
        let (mut rules, mut pending, mut ways) = (Vec::new(), vec![self.root], Vec::new());
        // A derivation of the empty word can be exponentially larger than its forest.
        for _ in 0..=4 * lists.len() {
            let Some(node) = pending.pop() else { return Ok(Some(rules)) };
            self.find_ways(lists, node, &mut ways);
            let [way] = &ways[..] else { break };
            rules.extend(way.rule);
            pending.extend(way.tails.iter().rev().flatten());
            meter.spend(1)?;
            meter.hold(lists.bytes() + size_of_val(&rules[..]) + size_of_val(&pending[..]))?;
        }
        Ok(None)
    }

    pub fn forest(self, meter: &mut Meter) -> Result<Forest> {
        let Some(lists) = &self.lists else { return Ok(Forest::empty()) };
        let (mut nodes, mut forest) = (Numbering::from_iter([self.root]), Growing::default());
        let mut ways = Vec::new();
        while let Some(&node) = nodes.get_index(forest.nodes()) {
            forest.open(node.end - node.start);
            self.find_ways(lists, node, &mut ways);
            for Way { rule, tails } in &ways {
                let tails = tails.iter().flatten().map(|&tail| nodes.insert_full(tail).0 as u32);
                forest.add(*rule, tails);
            }
            meter.spend(WAY_STEPS * ways.len())?;
            meter.hold(lists.bytes() + NUMBERED_BYTES * nodes.len() + forest.bytes())?;
        }
        drop((self, nodes));
        Ok(forest.finish())
    }

    /// Puts the ways to build `node` in `ways`.
    #[inline]
    fn find_ways(&self, lists: &PerPosition<Link>, node: Node, ways: &mut Vec<Way>) {
        let Node { place, start, end } = node;
        let links = lists.find(end as usize, (place, start / 64), Link::key);
        ways.clear();
        for &Link { by, .. } in links.iter().filter(|one| one.items.bits >> (start % 64) & 1 != 0) {
            if let Some(&Some((dot, Element::Nonterminal(callee)))) =
                self.tries.before.get(place as usize)
            {
                let last = Node { place: self.tries.whole(callee), start: by, end };
                ways.push(Way { rule: None, tails: [self.children(dot, start, by), Some(last)] });
            } else {
                let tails = [self.children(by, start, end), None];
                let rules = self.tries.ends.get(by).iter();
                ways.extend(rules.map(|&rule| Way { rule: Some(rule), tails }));
            }
        }
    }

    /// The node that holds the nonterminals before `dot`, if there are any.
    fn children(&self, mut dot: Dot, start: u32, mut end: u32) -> Option<Node> {
        loop {
            match self.tries.before[dot as usize]? {
                (before, Element::Terminal(_)) => (dot, end) = (before, end - 1),
                (before, Element::Nonterminal(only)) if before == self.tries.lhs[dot as usize] => {
                    return Some(Node { place: self.tries.whole(only), start, end });
                }
                _ => return Some(Node { place: dot, start, end }),
            }
        }
    }
}
