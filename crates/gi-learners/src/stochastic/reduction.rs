//! Transformations that rewrite the longer rules of a draft by its shorter ones.

use gi_core::{Budget, Effort, Element, Error, Grammar, Nonterminal, Parser, Result, Rule, Symbol};
use rustc_hash::FxHashMap;

use super::draft::{Counted, Draft};

/// Only this many of the shortest rules are used to rewrite the others.
const TOOLS: usize = 64;

/// The steps of the parser in one reduction, and more for each sign. The rules left over are kept.
const STEPS: usize = 20_000_000;
const STEPS_PER_SIGN: usize = 200;

fn effort<'a>(rules: &[Counted], budget: &'a Budget) -> Effort<'a> {
    let signs: usize = rules.iter().map(|rule| rule.rhs.len() + 1).sum();
    Effort::fixed(budget, "steps to reduce a grammar", STEPS + STEPS_PER_SIGN * signs)
}

impl Draft {
    fn shortest_first(&self) -> Vec<Counted> {
        let mut rules = self.rules().to_vec();
        rules.sort_by_key(|rule| rule.rhs.len());
        rules
    }

    /// Substitution throughout: each rule in turn is rewritten from the left by the shorter ones,
    /// for as long as one applies. From `ab`, `abab` and `aabb` it makes `ab`, `S S` and `a S b`.
    pub fn folded(&self) -> Self {
        let mut rules = self.shortest_first();
        // The rules to rewrite with, by their last sign.
        let (mut tools, mut known) = (FxHashMap::<Element, Vec<usize>>::default(), 0);
        for own in 0..rules.len() {
            let (signs, mut rhs) = (std::mem::take(&mut rules[own].rhs), Vec::new());
            for mut sign in signs {
                rhs.push(sign);
                // One unit rule for each sign read, since unit rules can form a cycle.
                let mut shortest = 1;
                while let Some(&tool) = tools.get(&sign).into_iter().flatten().find(|&&tool| {
                    rules[tool].rhs.len() >= shortest && rhs.ends_with(&rules[tool].rhs)
                }) {
                    (sign, shortest) = (Element::Nonterminal(rules[tool].lhs), 2);
                    rhs.truncate(rhs.len() - rules[tool].rhs.len());
                    rhs.push(sign);
                    rules[tool].count += rules[own].count;
                }
            }
            let is_unit = matches!(rhs[..], [Element::Nonterminal(_)]);
            if let Some(&last) = rhs.last().filter(|_| !is_unit && known < TOOLS) {
                tools.entry(last).or_default().push(own);
                known += 1;
            }
            rules[own].rhs = rhs;
        }
        Self::new(rules)
    }

    /// Reduction: without the rules that shorter ones derive. The language stays the same.
    pub fn reduced(&self, letters: usize, budget: &Budget) -> Result<Self> {
        let (mut kept, mut deriver) = (Vec::new(), None::<Deriver>);
        let effort = &mut effort(self.rules(), budget);
        for rule in self.shortest_first() {
            let tools = kept.len().min(TOOLS);
            // A parser is built anew once there are a quarter more rules to build it from.
            if deriver.as_ref().is_none_or(|old| old.rules + old.rules / 4 < tools) {
                deriver = Some(Deriver::new(&kept[..tools], self.fresh(), letters)?);
            }
            if let Some(deriver) = &deriver {
                deriver.absorb(rule, &mut kept, effort)?;
            }
        }
        Ok(Self::new(kept))
    }

    /// The draft with `more` rules, as far as it does not derive them already.
    pub fn extended(&self, more: Vec<Counted>, letters: usize, budget: &Budget) -> Result<Self> {
        let mut rules = self.rules().to_vec();
        let deriver = Deriver::new(&rules, self.fresh(), letters)?;
        let effort = &mut effort(&more, budget);
        more.into_iter().try_for_each(|rule| deriver.absorb(rule, &mut rules, effort))?;
        Ok(Self::new(rules))
    }
}

/// A parser of rules. It reads a left side and then a right side, with a symbol for each nonterminal.
struct Deriver {
    parser: Parser,
    /// The index that each of the parser's rules had, if it was given.
    origins: Vec<Option<usize>>,
    rules: usize,
    letters: Symbol,
}

impl Deriver {
    fn new(given: &[Counted], nonterminals: Nonterminal, letters: usize) -> Result<Self> {
        let (letters, mut totals) = (letters as Symbol, vec![0.0; nonterminals as usize]);
        given.iter().for_each(|rule| totals[rule.lhs as usize] += rule.count);
        let mut rules = Vec::new();
        for (index, one) in given.iter().enumerate() {
            let rule = one.rule().renumbered(|old| old + 1);
            rules.push((rule.weighing(one.count / totals[one.lhs as usize]), Some(index)));
        }
        for own in 0..nonterminals {
            let symbol = Element::Terminal(letters + own);
            rules.push((Rule::context_free(0, [symbol, Element::Nonterminal(own + 1)]), None));
            rules.push((Rule::context_free(own + 1, [symbol]), None));
        }
        rules.sort_by_key(|(rule, _)| rule.lhs);
        let (rules, origins): (Vec<_>, _) = rules.into_iter().unzip();
        Ok(Self {
            parser: Parser::from(Grammar::weighted(rules)?),
            origins,
            rules: given.len(),
            letters,
        })
    }

    /// Hands the uses of `rule` to the `rules` of its best derivation, or else adds it to them.
    fn absorb(&self, rule: Counted, rules: &mut Vec<Counted>, effort: &mut Effort) -> Result<()> {
        let symbol = |&sign: &Element| match sign {
            Element::Terminal(symbol) => symbol,
            Element::Nonterminal(own) => self.letters + own,
        };
        let word: Vec<_> =
            [Element::Nonterminal(rule.lhs)].iter().chain(&rule.rhs).map(symbol).collect();
        match self.parser.parse_within(&word, effort) {
            Ok(Some(derivation)) => {
                let used = derivation.nodes.iter().filter_map(|node| self.origins[node.rule]);
                used.for_each(|index| rules[index].count += rule.count);
            }
            Ok(None) | Err(Error::TooLarge { .. }) => rules.push(rule),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
