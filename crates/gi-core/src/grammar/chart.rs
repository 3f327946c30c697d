//! Parsing with any multiple context-free grammar: top down over tuples of spans, each tried once.

use super::hypergraph::{Cheapest, Hypergraph};
use super::{Derivation, Grammar, Item, Nonterminal, Rule, log2_sum};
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

/// A grammar, prepared for many words.
#[derive(Debug, Clone)]
pub struct Parser {
    grammar: Grammar,
    outlines: Vec<Vec<Outline>>,
}

/// All derivations of one word. Node 0 is the start symbol over the whole word.
struct Forest {
    graph: Hypergraph,
    /// The rule of each edge.
    rules: Vec<usize>,
    /// The number of symbols under each node.
    lengths: Vec<u32>,
    cheapest: Cheapest,
}

impl Parser {
    /// Prepares `grammar`.
    pub fn new(grammar: &Grammar) -> Self {
        Self { outlines: outlines(grammar), grammar: grammar.clone() }
    }

    /// The grammar.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// Whether the grammar derives `word`.
    pub fn accepts(&self, word: &[Symbol], budget: &Budget) -> Result<bool> {
        Ok(self.forest(word, budget)?.cheapest.best[0].is_some())
    }

    /// A derivation of `word`: the most probable one, where there are probabilities.
    pub fn parse(&self, word: &[Symbol], budget: &Budget) -> Result<Option<Derivation>> {
        let forest = self.forest(word, budget)?;
        let edges = forest.graph.unfold(&forest.cheapest, 0);
        Ok(Derivation::new(&self.grammar, edges.map(|edge| forest.rules[edge as usize])))
    }

    /// Up to two derivations of `word`. There is a second only if the word is ambiguous.
    pub fn two_parses(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Derivation>> {
        let Forest { graph, rules, cheapest, lengths } = self.forest(word, budget)?;
        let first: Vec<u32> = graph.unfold(&cheapest, 0).collect();
        let by_head = graph.by_head(lengths.len());
        let is_built =
            |edge| graph.tails(edge).iter().all(|&tail| cheapest.best[tail as usize].is_some());
        let mut nodes = vec![0];
        let mut second = Vec::new();
        for (at, &edge) in first.iter().enumerate() {
            let node = nodes.pop().unwrap_or_default();
            if let Some(&other) =
                by_head.get(node).iter().find(|&&other| other != edge && is_built(other))
            {
                second.extend(first[..at].iter().chain([&other]));
                let rest = graph.tails(other).iter().chain(nodes.iter().rev());
                second.extend(rest.flat_map(|&node| graph.unfold(&cheapest, node)));
                break;
            }
            nodes.extend(graph.tails(edge).iter().rev());
        }
        let derive = |edges: Vec<u32>| {
            Derivation::new(&self.grammar, edges.iter().map(|&edge| rules[edge as usize]))
        };
        Ok([first, second].into_iter().filter_map(derive).collect())
    }

    /// The base-2 logarithm of the summed weights of all derivations of `word`.
    pub fn log2_probability(&self, word: &[Symbol], budget: &Budget) -> Result<f64> {
        let Forest { graph, rules, lengths, cheapest } = self.forest(word, budget)?;
        let by_head = graph.by_head(lengths.len());
        let mut inside = vec![f64::NEG_INFINITY; lengths.len()];
        let mut order = cheapest.order;
        order.sort_by_key(|&node| lengths[node as usize]);
        // Nodes over equally many symbols can depend on each other, through unit and empty rules.
        for peers in order.chunk_by(|&a, &b| lengths[a as usize] == lengths[b as usize]) {
            for _ in 0..10_000 {
                let mut settled = true;
                for &node in peers {
                    let weigh = |&edge: &u32| {
                        let own = self.grammar.rules()[rules[edge as usize]].weight.log2();
                        graph.tails(edge).iter().fold(own, |sum, &tail| sum + inside[tail as usize])
                    };
                    let total =
                        by_head.get(node).iter().map(weigh).fold(f64::NEG_INFINITY, log2_sum);
                    settled &= total - std::mem::replace(&mut inside[node as usize], total) < 1e-13;
                }
                budget.check()?;
                if settled {
                    break;
                }
            }
        }
        Ok(inside[0])
    }

    fn forest(&self, word: &[Symbol], budget: &Budget) -> Result<Forest> {
        let mut nodes = Numbering::from_iter([(0, vec![[0, word.len() as u32]])]);
        let (mut graph, mut rules, mut lengths) = (Hypergraph::default(), Vec::new(), Vec::new());
        while let Some((nonterminal, spans)) = nodes.get_index(lengths.len()).cloned() {
            let head = lengths.len() as u32;
            lengths.push(spans.iter().map(|[start, end]| end - start).sum());
            for index in self.grammar.rule_range(nonterminal) {
                let rule = &self.grammar.rules()[index];
                self.matches(rule, &spans, word, |children| {
                    let keys = rule.children.iter().copied().zip(children.iter().cloned());
                    let tails = keys.map(|key| nodes.insert_full(key).0 as u32);
                    graph.add(head, (-rule.weight.log2()).max(0.0), tails);
                    rules.push(index);
                    budget.check_edges("steps to parse a word", nodes.len() + rules.len() / 4)
                })?;
            }
        }
        Ok(Forest { cheapest: graph.cheapest(lengths.len()), graph, rules, lengths })
    }

    /// Calls `found` with each way to give spans to the children of `rule` so that it yields `spans`.
    fn matches(
        &self,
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
        let blank = |&child: &Nonterminal| vec![[0; 2]; self.grammar.fan_out_of(child)];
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
