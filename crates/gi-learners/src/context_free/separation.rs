//! Structural containment: whether one grammar has all the skeletons of another.

use gi_core::{Budget, Effort, Element, Error, Grammar, Nonterminal, Numbering, Result, Rule};

use super::effort;
use super::labeller::Labeller;
use crate::production::{children, renumbered};
use crate::trees::Skeleton;

/// What a combination of subtrees costs in steps of effort, and a kind of subtree in bytes.
const COMBINATION_STEPS: usize = 8;
const KIND_BYTES: usize = 200;

/// A skeleton of least height that `inner` has and `outer` lacks. If there is none, `inner` is
/// structurally contained in `outer`. Equal subtrees of the skeleton may share their nodes.
///
/// It finds, from the leaves up, each pair of a nonterminal of `inner` and the set of all those of
/// `outer` that derive some skeleton of it. If `outer` is uniquely invertible the sets have one
/// member at most, and the time is polynomial for rules of bounded length (Giordano's test).
/// Otherwise it can be exponential.
pub fn separating_skeleton(
    inner: &Grammar,
    outer: &Grammar,
    budget: &Budget,
) -> Result<Option<Skeleton>> {
    separate(inner, outer, &mut effort(None, budget))
}

/// The same, as a part of a search that has an `effort` of its own.
pub(super) fn separate(
    inner: &Grammar,
    outer: &Grammar,
    effort: &mut Effort,
) -> Result<Option<Skeleton>> {
    if inner.fan_out() > 1 || outer.fan_out() > 1 {
        return Err(Error::Unsupported("only a context-free grammar has skeletons".to_owned()));
    }
    let mut pairs: Numbering<(Nonterminal, Vec<Nonterminal>)> = Numbering::default();
    // For each pair, the children of a skeleton that shows it: symbols and earlier pairs.
    let mut witnesses: Vec<Vec<Element>> = Vec::new();
    let mut pairs_of = vec![Vec::new(); inner.nonterminals().len()];
    let (labeller, mut old, mut bytes) = (Labeller::new(outer), 0, 0);
    loop {
        let known = pairs.len() as Nonterminal;
        for rule in inner.rules() {
            for node in choices(rule, &pairs_of) {
                effort.spend(COMBINATION_STEPS + node.len())?;
                if known > 0 && children(&node).all(|pair| pair < old) {
                    continue;
                }
                let labels = labeller.labels(&node, |pair| &pairs[pair as usize].1, effort)?;
                let size = KIND_BYTES + size_of_val(&labels[..]) + size_of_val(&node[..]);
                let separates = rule.lhs == 0 && !labels.contains(&0);
                if pairs.insert((rule.lhs, labels)) {
                    witnesses.push(node);
                    bytes += size;
                    effort.budget().check_memory("MB of subtrees", bytes)?;
                }
                if separates {
                    return Ok(Some(under_last(&witnesses)));
                }
            }
        }
        if pairs.len() == known as usize {
            return Ok(None);
        }
        for pair in known..pairs.len() as Nonterminal {
            pairs_of[pairs[pair as usize].0 as usize].push(pair);
        }
        old = known;
    }
}

/// The right side of `rule` with each of its `options` in the place of each child.
fn choices(rule: &Rule, options: &[Vec<Nonterminal>]) -> impl Iterator<Item = Vec<Element>> {
    let counts = rule.children.iter().map(|&child| options[child as usize].len());
    (0..counts.fold(1, usize::saturating_mul)).map(move |mut digits| {
        let mut choose = |child: Nonterminal| {
            let options = &options[child as usize];
            let chosen = options[digits % options.len()];
            digits /= options.len();
            chosen
        };
        rule.elements().map(|element| renumbered(element, &mut choose)).collect()
    })
}

/// The skeleton whose root is the last of `nodes`.
fn under_last(nodes: &[Vec<Element>]) -> Skeleton {
    let mut is_used: Vec<_> = (1..=nodes.len()).map(|count| count == nodes.len()).collect();
    for (index, node) in nodes.iter().enumerate().rev() {
        if is_used[index] {
            children(node).for_each(|child| is_used[child as usize] = true);
        }
    }
    let (mut skeleton, mut placed) = (Skeleton::default(), vec![0; nodes.len()]);
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| is_used[index]) {
        placed[index] = skeleton.nodes().end;
        skeleton.push(node.iter().map(|&child| renumbered(child, |old| placed[old as usize])));
    }
    skeleton
}
