//! Finding recursion by deletion and repetition (Solomonoff).
//!
//! From a word `p v x y q` of the language the learner deletes v and y. If the teacher accepts the
//! rest, and the word with v and y repeated, it adds the rules `A -> p B q` and `B -> v B y`, and
//! goes on with x as a word of B. The outermost and then the shortest deletion is tried first.
//!
//! The rest is our own choice. A nonterminal stands for a context, and its words are those that the
//! teacher accepts there; an old nonterminal is used where it passes the tests. A piece of a new
//! rule that some nonterminal derives is replaced by it, if that passes too. The words come from
//! the examples and from counterexamples, and a rule that leads to a negative counterexample is
//! found by Angluin's diagnosis and never tried again.
//!
//! It is a heuristic: the result agrees with the teacher's tests, but on some context-free languages
//! it adds rules until its rounds are spent. A word of n symbols can take n⁴/24 queries.

use gi_core::teacher::Batch;
use gi_core::{
    Budget, Effort, Element, Error, Family, Hypothesis, Learner, Needs, Nonterminal, Numbering,
    Profile, Result, Symbol, Teacher, register,
};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effort;
use super::informant::diagnose;
use super::short_words::Chart;
use crate::production::{Production, children, grammar, terminals};

/// What one symbol of a query costs, in steps of effort.
const ASKING: usize = 10;

/// A rule is tested with this many known words of each child.
const WITNESSES: usize = 8;

/// Learns a grammar from a teacher that accepts or rejects words, by deleting and repeating parts
/// of accepted words. It is a heuristic. Give `--examples` if short words of the language are rare.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Solomonoff {
    /// The most copies of the deleted parts that are tried.
    pub repetitions: usize,
    /// The most hypotheses that are put to the teacher.
    pub rounds: usize,
    /// The steps that it may take: by default 500 million, or all that a time limit allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
}

impl Default for Solomonoff {
    fn default() -> Self {
        Self { repetitions: 3, rounds: 100, effort: None }
    }
}

/// What a nonterminal stands for.
struct Context {
    before: Vec<Symbol>,
    after: Vec<Symbol>,
    /// Some words that the teacher accepts there.
    words: Numbering<Vec<Symbol>>,
}

/// A word as `p v x y q`.
type Cut<'a> = [&'a [Symbol]; 5];

/// The cuts of `word` with something to delete, in the order in which they are tried.
fn cuts(word: &[Symbol]) -> impl Iterator<Item = Cut<'_>> {
    let length = word.len();
    let middles =
        (1..=length).rev().flat_map(move |middle| (1..=middle).map(move |gone| (middle, gone)));
    middles.flat_map(move |(middle, gone)| {
        // A deletion on both sides says more than one on a single side.
        let lefts = (1..=gone).chain([0]);
        lefts.flat_map(move |left| {
            (0..=length - middle).map(move |start| {
                let (p, rest) = word.split_at(start);
                let (v, rest) = rest.split_at(left);
                let (x, rest) = rest.split_at(middle - gone);
                let (y, q) = rest.split_at(gone - left);
                [p, v, x, y, q]
            })
        })
    })
}

fn around(lhs: Nonterminal, left: &[Symbol], child: Nonterminal, right: &[Symbol]) -> Production {
    Production::new(
        lhs,
        terminals(left).chain([Element::Nonterminal(child)]).chain(terminals(right)),
    )
}

struct Run<'a> {
    teacher: &'a mut dyn Teacher,
    effort: Effort<'a>,
    repetitions: usize,
    contexts: Vec<Context>,
    rules: Vec<Production>,
    refuted: FxHashSet<Production>,
    chart: Chart,
}

impl Run<'_> {
    /// Whether the teacher accepts the word of these `parts` in the context of `lhs`.
    fn fits(&mut self, lhs: Nonterminal, parts: &[&[Symbol]]) -> Result<bool> {
        let (Context { before, after, .. }, mut batch) =
            (&self.contexts[lhs as usize], Batch::default());
        batch.push(&[before, &parts.concat(), after]);
        self.effort.spend(ASKING * (batch.total_length() + 1))?;
        Ok(self.teacher.members(&batch, self.effort.budget())? == [true])
    }

    fn derives(&mut self, lhs: Nonterminal, word: &[Symbol]) -> Result<bool> {
        self.chart.derives(&self.rules, lhs, word, &mut self.effort)
    }

    /// Whether `rule` is right on some known words of its children.
    fn passes(&mut self, rule: &Production) -> Result<bool> {
        if self.refuted.contains(rule) {
            return Ok(false);
        }
        let varied = (0..children(&rule.rhs).count())
            .flat_map(|one| (0..WITNESSES).map(move |by| (one, by)));
        for (varied, witness) in varied {
            let (mut word, mut child) = (Vec::new(), 0);
            for &element in &rule.rhs {
                match element {
                    Element::Terminal(symbol) => word.push(symbol),
                    Element::Nonterminal(lhs) => {
                        let words = &self.contexts[lhs as usize].words;
                        let chosen = words.get_index(if child == varied { witness } else { 0 });
                        word.extend(chosen.or(words.last()).into_iter().flatten());
                        child += 1;
                    }
                }
            }
            if !self.fits(rule.lhs, &[&word])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// If the deletion and its repetitions are accepted, the nonterminal that can repeat it.
    fn recursion(&mut self, lhs: Nonterminal, [p, v, x, y, q]: Cut) -> Result<Option<Nonterminal>> {
        let pumped = |copies| [&v.repeat(copies)[..], x, &y.repeat(copies)].concat();
        for copies in [0].into_iter().chain(2..=self.repetitions) {
            if !self.fits(lhs, &[p, &pumped(copies), q])? {
                return Ok(None);
            }
        }
        let fresh = self.contexts.len() as Nonterminal;
        let Context { before, after, .. } = &self.contexts[lhs as usize];
        let (before, after) = ([before, p].concat(), [q, after].concat());
        let own = self.contexts.iter().position(|one| one.before == before && one.after == after);
        let is_whole = p.is_empty() && q.is_empty();
        let mut found = None;
        for old in if is_whole { lhs..lhs + 1 } else { 0..fresh } {
            if self.fits(old, &[x])?
                && self.fits(old, &[v, x, y])?
                && self.passes(&around(old, v, old, y))?
                && (is_whole || self.passes(&around(lhs, p, old, q))?)
            {
                found = Some(old);
                break;
            }
        }
        if found.is_none() && own.is_none() {
            let words = (0..=self.repetitions).map(pumped).collect();
            self.contexts.push(Context { before, after, words });
            self.effort.budget().check_states(self.contexts.len())?;
            found = Some(fresh);
        }
        Ok(found)
    }

    /// Adds `rule`, with nonterminals in the place of the longest pieces that allow it.
    fn add(&mut self, mut rule: Production) -> Result<()> {
        for length in (1..=rule.rhs.len()).rev() {
            for start in 0..rule.rhs.len() {
                let Some(piece) = rule.rhs.get(start..start + length) else { break };
                self.effort.spend(length)?;
                let symbol =
                    |&element| if let Element::Terminal(one) = element { Some(one) } else { None };
                let Some(piece) = piece.iter().map(symbol).collect::<Option<Vec<_>>>() else {
                    continue;
                };
                for child in
                    (0..self.contexts.len() as Nonterminal).filter(|_| length < rule.rhs.len())
                {
                    let mut general = rule.clone();
                    general.rhs.splice(start..start + length, [Element::Nonterminal(child)]);
                    if self.derives(child, &piece)? && self.passes(&general)? {
                        rule = general;
                        break;
                    }
                }
            }
        }
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
        Ok(())
    }

    /// Adds rules until the start symbol derives `positive`.
    fn explain(&mut self, positive: &[Symbol]) -> Result<()> {
        let mut pending = vec![(0, positive)];
        'words: while let Some(&(lhs, word)) = pending.last() {
            self.contexts[lhs as usize].words.insert(word.to_vec());
            if self.derives(lhs, word)? {
                pending.pop();
                continue;
            }
            for cut @ [p, v, x, y, q] in cuts(word) {
                let Some(inner) = self.recursion(lhs, cut)? else { continue };
                if !self.derives(inner, x)? {
                    pending.push((inner, x));
                    continue 'words;
                }
                self.add(around(inner, v, inner, y))?;
                if !(p.is_empty() && q.is_empty()) {
                    self.add(around(lhs, p, inner, q))?;
                }
                continue 'words;
            }
            self.add(Production::new(lhs, terminals(word)))?;
        }
        Ok(())
    }

    /// Drops rules until `negative` is not derived.
    fn exclude(&mut self, negative: &[Symbol]) -> Result<()> {
        let budget = self.effort.budget();
        while let Some(fault) =
            diagnose(&self.rules.clone(), negative, budget, |lhs, word| self.fits(lhs, &[word]))?
        {
            self.rules.retain(|rule| *rule != fault.rule);
            self.refuted.insert(fault.rule);
        }
        Ok(())
    }
}

impl Learner for Solomonoff {
    fn profile(&self) -> Result<Profile> {
        if !(2..=100).contains(&self.repetitions) || self.rounds == 0 {
            let reason = "repetitions is from 2 to 100, and rounds is at least 1";
            return Err(Error::parameter("solomonoff", reason));
        }
        Ok(Profile::new(Needs::Queries, "CFG", Family::ContextFree).heuristic())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        let mut positives = teacher.examples().to_vec();
        let start = Context { before: Vec::new(), after: Vec::new(), words: Numbering::default() };
        let (effort, repetitions) = (effort(self.effort, budget), self.repetitions);
        let (rules, refuted, chart) = Default::default();
        let mut run =
            Run { teacher, effort, repetitions, contexts: vec![start], rules, refuted, chart };
        for round in 0..self.rounds {
            budget.progress("hypotheses", round as u64, None);
            positives.iter().try_for_each(|word| run.explain(word))?;
            let hypothesis = Hypothesis::Grammar(grammar(&run.rules)?.trimmed()?);
            match run.teacher.counterexample(&hypothesis, budget)? {
                Some(word) if run.fits(0, &[&word])? => positives.push(word),
                Some(word) => run.exclude(&word)?,
                None if positives.is_empty() => {
                    budget.notice("no test met a word of the language; give some as examples");
                    return Ok(hypothesis);
                }
                None => return Ok(hypothesis),
            }
            positives.sort_by_key(Vec::len);
        }
        Err(Error::TooLarge { what: "rounds", limit: self.rounds })
    }
}

register!(Learner Solomonoff as "solomonoff" {
    summary: "Finds recursion by asking about words with parts deleted and repeated",
    source: "Solomonoff 1964",
    example: "solomonoff",
});
