//! A derivation as a tree over its word. With several components, branches may cross.

use gi_core::{Derivation, EMPTY_WORD, Grammar, Item, Spelled};

use super::canvas::{self, BLUE, Canvas, GREY, INK, LINE};
use super::dot::{Digraph, quoted};
use super::layers::settle;
use super::{Picture, visible};

/// The height of one level of the tree.
const LEVEL: f64 = 46.0;
/// The least room between two labels.
const SPACING: f64 = 20.0;

/// A symbol of the word, or `ε` for a rule that yields nothing, and the node that it hangs from.
struct Leaf {
    text: String,
    parent: usize,
}

/// The picture of a `derivation` in `grammar`.
pub fn draw_derivation(
    grammar: &Spelled<Grammar>,
    derivation: &Derivation,
    picture: Picture,
) -> String {
    let name = |rule: usize| visible(&grammar.value.name(grammar.value.rules()[rule].lhs));
    let names: Vec<_> = derivation.nodes.iter().map(|node| name(node.rule)).collect();
    let leaves = leaves(grammar, derivation);
    match picture {
        Picture::Dot => as_dot(derivation, &names, &leaves),
        Picture::Svg => as_svg(derivation, &names, &leaves),
    }
}

/// In the order of the word.
fn leaves(grammar: &Spelled<Grammar>, Derivation { nodes, .. }: &Derivation) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    for (parent, node) in nodes.iter().enumerate() {
        let rule = &grammar.value.rules()[node.rule];
        if rule.items().next().is_none() {
            leaves.push(((node.spans[0].start, 0), Leaf { text: EMPTY_WORD.to_owned(), parent }));
        }
        for (items, span) in rule.components.iter().zip(&node.spans) {
            items.iter().fold(span.start, |at, &item| match item {
                Item::Terminal(symbol) => {
                    let text = visible(grammar.alphabet.text(symbol));
                    leaves.push(((at, 1), Leaf { text, parent }));
                    at + 1
                }
                Item::Part(child, part) => {
                    nodes[node.children[child as usize]].spans[part as usize].end
                }
            });
        }
    }
    leaves.sort_by_key(|&(place, _)| place);
    leaves.into_iter().map(|(_, leaf)| leaf).collect()
}

fn as_dot(Derivation { nodes, .. }: &Derivation, names: &[String], leaves: &[Leaf]) -> String {
    let mut graph = Digraph::of_labels();
    graph.add("edge [dir=none]");
    for (at, (node, name)) in nodes.iter().zip(names).enumerate() {
        graph.add(format_args!("n{at} [label={}, fontcolor=\"{BLUE}\"]", quoted(name)));
        node.children.iter().for_each(|child| graph.add(format_args!("n{at} -> n{child}")));
    }
    for (at, Leaf { text, parent }) in leaves.iter().enumerate() {
        graph.add(format_args!("w{at} [label={}]", quoted(text)));
        graph.add(format_args!("n{parent} -> w{at}"));
    }
    graph.add_row(leaves.len());
    graph.finish()
}

fn as_svg(Derivation { nodes, .. }: &Derivation, names: &[String], leaves: &[Leaf]) -> String {
    let boxed = |wish: f64, width: f64| (wish, (width + SPACING) / 2.0, (width + SPACING) / 2.0);
    let width = |leaf: &Leaf| canvas::width(&leaf.text).max(canvas::width(&names[leaf.parent]));
    let mut columns = settle(leaves.iter().map(|leaf| boxed(0.0, width(leaf))));
    let first = columns.first().copied().unwrap_or_default();
    columns.iter_mut().for_each(|x| *x -= first);

    // From the deepest level up, each node goes midway between the outermost of what it yields.
    let deepest = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
    let (mut levels, mut under) = (vec![Vec::new(); deepest + 1], vec![Vec::new(); nodes.len()]);
    nodes.iter().enumerate().for_each(|(at, node)| levels[node.depth].push(at));
    leaves.iter().zip(&columns).for_each(|(leaf, &x)| under[leaf.parent].push(x));
    let mut xs = vec![0.0; nodes.len()];
    for level in levels.iter_mut().rev() {
        for &at in level.iter() {
            let all = nodes[at].children.iter().map(|&child| xs[child]).chain(under[at].clone());
            xs[at] = (all.clone().fold(f64::MAX, f64::min) + all.fold(f64::MIN, f64::max)) / 2.0;
        }
        level.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));
        let places = settle(level.iter().map(|&at| boxed(xs[at], canvas::width(&names[at]))));
        level.iter().zip(places).for_each(|(&at, x)| xs[at] = x);
    }

    let mut canvas = Canvas::default();
    let y = |depth: usize| LEVEL * depth as f64;
    let foot = |at: usize| (xs[at], y(nodes[at].depth) + LINE / 2.0);
    let head = |x: f64, depth: usize| (x, y(depth) - LINE / 2.0);
    for (at, node) in nodes.iter().enumerate() {
        canvas.label((xs[at], y(node.depth)), &names[at], BLUE);
        for &child in &node.children {
            canvas.line(&[foot(at), head(xs[child], node.depth + 1)], BLUE);
        }
    }
    for (Leaf { text, parent }, &x) in leaves.iter().zip(&columns) {
        let bend = head(x, nodes[*parent].depth + 1);
        canvas.line(&[foot(*parent), bend, head(x, deepest + 1)], GREY);
        canvas.label((x, y(deepest + 1)), text, INK);
    }
    canvas.finish()
}
