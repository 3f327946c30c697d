//! Structural containment: whether one grammar has all the skeletons of another.

use gi_core::{Budget, Element, Error, Grammar, Nonterminal, Numbering, Result, Rule};

use super::production::children;
use crate::trees::Skeleton;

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
    if inner.fan_out() > 1 || outer.fan_out() > 1 {
        return Err(Error::Unsupported("only a context-free grammar has skeletons".to_owned()));
    }
    let mut pairs: Numbering<(Nonterminal, Vec<Nonterminal>)> = Numbering::default();
    // For each pair, the children of a skeleton that shows it: symbols and earlier pairs.
    let mut witnesses: Vec<Vec<Element>> = Vec::new();
    let mut pairs_of = vec![Vec::new(); inner.nonterminals().len()];
    let (mut old, mut tried) = (0, 0);
    loop {
        let known = pairs.len() as Nonterminal;
        for rule in inner.rules() {
            for node in choices(rule, &pairs_of) {
                tried += 1;
                budget.check_edges("combinations of subtrees", tried / 8)?;
                if known > 0 && children(&node).all(|pair| pair < old) {
                    continue;
                }
                let labels = labels(outer, &node, |pair| &pairs[pair as usize].1);
                let separates = rule.lhs == 0 && !labels.contains(&0);
                if pairs.insert((rule.lhs, labels)) {
                    witnesses.push(node);
                    budget.check_size("kinds of subtree", pairs.len())?;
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

/// The nonterminals of `grammar` that derive a node, in order, given those of each inner child.
pub(super) fn labels<'a>(
    grammar: &Grammar,
    node: &[Element],
    of_child: impl Fn(Nonterminal) -> &'a Vec<Nonterminal>,
) -> Vec<Nonterminal> {
    let fits = |(own, &child): (Element, &Element)| match (own, child) {
        (Element::Nonterminal(label), Element::Nonterminal(child)) => {
            of_child(child).contains(&label)
        }
        _ => own == child,
    };
    let fitting = grammar.rules().iter().filter(|rule| {
        rule.components[0].len() == node.len() && rule.elements().zip(node).all(fits)
    });
    let mut labels: Vec<_> = fitting.map(|rule| rule.lhs).collect();
    labels.dedup();
    labels
}

/// The right side of `rule` with each of its `options` in the place of each child.
fn choices(rule: &Rule, options: &[Vec<Nonterminal>]) -> impl Iterator<Item = Vec<Element>> {
    let counts = rule.children.iter().map(|&child| options[child as usize].len());
    (0..counts.fold(1, usize::saturating_mul)).map(move |mut digits| {
        let choose = |element| match element {
            Element::Nonterminal(child) => {
                let options = &options[child as usize];
                let chosen = options[digits % options.len()];
                digits /= options.len();
                Element::Nonterminal(chosen)
            }
            symbol => symbol,
        };
        rule.elements().map(choose).collect()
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
    let (mut skeleton, mut placed) =
        (Skeleton::default(), vec![Element::Nonterminal(0); nodes.len()]);
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| is_used[index]) {
        placed[index] = skeleton.push(node.iter().map(|&child| match child {
            Element::Nonterminal(child) => placed[child as usize],
            symbol => symbol,
        }));
    }
    skeleton
}
