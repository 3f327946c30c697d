//! A grammar carried back through a morphism that renames and erases letters.
//!
//! Each terminal is peeled off its rule into a nonterminal of its own, which chooses a preimage
//! and adds the erased letters that follow it. No rule gains a child, so a linear grammar stays linear.

use rustc_hash::FxHashMap;

use super::{Grammar, Item, Nonterminal, Rule};
use crate::{Budget, Groups, Result, Symbol};

/// The letters behind each image, and the chances of choosing among them.
#[derive(Debug, Clone)]
pub(crate) struct Preimages {
    of: Groups<Symbol>,
    erased: Vec<Symbol>,
    /// For each letter, its chance among those with the same image; for an erased one, its
    /// chance of coming next.
    chances: Vec<f64>,
    /// The chance that no erased letter comes next.
    leaving: f64,
}

impl Preimages {
    /// Even chances, for a morphism with these `images` among that many `letters`.
    pub fn new(images: &[Option<Symbol>], letters: usize) -> Self {
        let kept = images.iter().zip(0..).filter_map(|(image, letter)| Some(((*image)?, letter)));
        let of = Groups::new(letters, kept);
        let erased: Vec<Symbol> =
            (0..).zip(images).filter(|one| one.1.is_none()).map(|one| one.0).collect();
        // Any letter, or the end, is as likely to come next as any other.
        let next = 1.0 / (images.len() + 1) as f64;
        let chance =
            |image: &Option<Symbol>| image.map_or(next, |image| 1.0 / of.get(image).len() as f64);
        let chances = images.iter().map(chance).collect();
        Self { leaving: 1.0 - next * erased.len() as f64, of, erased, chances }
    }

    /// The base-2 logarithm of the chance of `word` among the preimages of its image, which has
    /// that length.
    pub fn log2_chance(&self, word: &[Symbol], length: usize) -> f64 {
        let letters: f64 = word.iter().map(|&letter| self.chance(letter).log2()).sum();
        letters + (length + 1) as f64 * self.leaving.log2()
    }

    fn chance(&self, letter: Symbol) -> f64 {
        self.chances[letter as usize]
    }
}

/// The end of a component at which a letter is added.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    component: usize,
    in_front: bool,
}

struct Peeler<'a> {
    preimages: &'a Preimages,
    rules: Vec<Rule>,
    fan_outs: Vec<usize>,
    /// The nonterminal that adds a letter's preimages, or the erased letters, to another.
    wrappers: FxHashMap<(Nonterminal, Edge, Option<Symbol>), Nonterminal>,
}

impl Grammar {
    pub(crate) fn inverse_morphism(&self, preimages: &Preimages, budget: &Budget) -> Result<Self> {
        let old = self.nonterminals().map(|one| self.fan_out_of(one));
        let fan_outs = [1].into_iter().chain(old).collect();
        let mut peeler =
            Peeler { preimages, rules: Vec::new(), fan_outs, wrappers: FxHashMap::default() };
        let start = peeler.erased(1, Edge { component: 0, in_front: true });
        peeler.wrap(0, start, None, 1.0);
        for rule in self.rules() {
            peeler.peel(&rule.renumbered(|old| old + 1));
            budget.check_edges("rules", peeler.rules.len())?;
        }
        self.with_rules(peeler.rules)?.trimmed()
    }
}

impl Peeler<'_> {
    fn peel(&mut self, rule: &Rule) {
        let mut core = Rule { components: vec![Vec::new(); rule.components.len()], ..rule.clone() };
        let mut leading = Vec::new();
        for (component, items) in rule.components.iter().enumerate() {
            for &item in items {
                match (item, core.components[component].last()) {
                    (Item::Terminal(letter), Some(&Item::Part(child, part))) => {
                        let edge = Edge { component: part as usize, in_front: false };
                        let child = &mut core.children[child as usize];
                        *child = self.letter(*child, edge, letter);
                    }
                    (Item::Terminal(letter), _) => leading.push((component, letter)),
                    (part, _) => core.components[component].push(part),
                }
            }
        }
        let passes_on =
            core.children.len() == 1 && core.components == identity(core.components.len());
        let mut inner =
            if passes_on { core.children[0] } else { self.fresh(core.components.len()) };
        if !passes_on {
            self.rules.push(Rule { lhs: inner, weight: 1.0, ..core });
        }
        for &(component, letter) in leading.iter().rev() {
            inner = self.letter(inner, Edge { component, in_front: true }, letter);
        }
        self.wrap(rule.lhs, inner, None, rule.weight);
    }

    /// `inner` with a preimage of `letter` and then any erased letters added at `edge`.
    fn letter(&mut self, inner: Nonterminal, edge: Edge, letter: Symbol) -> Nonterminal {
        let inner = if edge.in_front { self.erased(inner, edge) } else { inner };
        let outer = self.wrapper(inner, edge, Some(letter), |peeler, outer| {
            let preimages = peeler.preimages;
            for &choice in preimages.of.get(letter) {
                peeler.wrap(outer, inner, Some((edge, choice)), preimages.chance(choice));
            }
        });
        if edge.in_front { outer } else { self.erased(outer, edge) }
    }

    /// `inner` with any erased letters added at `edge`.
    fn erased(&mut self, inner: Nonterminal, edge: Edge) -> Nonterminal {
        let preimages = self.preimages;
        if preimages.erased.is_empty() {
            return inner;
        }
        self.wrapper(inner, edge, None, |peeler, outer| {
            for &choice in &preimages.erased {
                peeler.wrap(outer, outer, Some((edge, choice)), preimages.chance(choice));
            }
            peeler.wrap(outer, inner, None, preimages.leaving);
        })
    }

    fn wrapper(
        &mut self,
        inner: Nonterminal,
        edge: Edge,
        letter: Option<Symbol>,
        add_rules: impl FnOnce(&mut Self, Nonterminal),
    ) -> Nonterminal {
        if let Some(&known) = self.wrappers.get(&(inner, edge, letter)) {
            return known;
        }
        let outer = self.fresh(self.fan_outs[inner as usize]);
        self.wrappers.insert((inner, edge, letter), outer);
        add_rules(self, outer);
        outer
    }

    fn fresh(&mut self, fan_out: usize) -> Nonterminal {
        self.fan_outs.push(fan_out);
        self.fan_outs.len() as Nonterminal - 1
    }

    /// Adds the rule by which `lhs` yields what `child` does, perhaps with one more symbol.
    fn wrap(
        &mut self,
        lhs: Nonterminal,
        child: Nonterminal,
        added: Option<(Edge, Symbol)>,
        weight: f64,
    ) {
        let mut components = identity(self.fan_outs[child as usize]);
        if let Some((edge, symbol)) = added {
            components[edge.component].insert(usize::from(!edge.in_front), Item::Terminal(symbol));
        }
        self.rules.push(Rule { lhs, children: vec![child], components, weight });
    }
}

fn identity(fan_out: usize) -> Vec<Vec<Item>> {
    (0..fan_out as u32).map(|part| vec![Item::Part(0, part)]).collect()
}
