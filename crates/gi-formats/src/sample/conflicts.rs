//! Words that are labelled both ways.

use gi_core::{Symbol, plural};
use rustc_hash::FxHashMap;

use super::load::Source;
use super::{Conflicts, Loaded};
use crate::{Error, Result};

impl Loaded {
    /// Deals with the words that are labelled both ways.
    pub(super) fn settle(mut self, rule: Conflicts) -> Result<Self> {
        let conflicts = if rule == Conflicts::Keep { Vec::new() } else { self.sample.conflicts() };
        let Some(&first) = conflicts.first() else { return Ok(self) };
        let (words, first) = (plural(conflicts.len(), "word"), self.describe(first));
        if rule == Conflicts::Stop {
            let fix = "pass --conflicts drop or --conflicts majority";
            return Err(Error::Refused(format!("{words} labelled both ways: {first}; {fix}")));
        }
        let mut lead: FxHashMap<&[Symbol], i128> =
            conflicts.iter().map(|&[index, _]| (self.sample.get(index).word, 0)).collect();
        let sign = |positive| if positive { 1 } else { -1 };
        for example in self.sample.iter().filter(|_| rule == Conflicts::Majority) {
            if let Some(lead) = lead.get_mut(example.word) {
                *lead += sign(example.positive) * i128::from(example.count);
            }
        }
        self.notices.push(match (rule, lead.values().filter(|&&lead| lead == 0).count()) {
            (Conflicts::Majority, 0) => {
                format!("{words} labelled both ways took the commoner label: {first}")
            }
            (Conflicts::Majority, ties) => format!(
                "{words} labelled both ways took the commoner label, but for {ties} left out on a \
                 tie: {first}"
            ),
            _ => format!("left out {words} labelled both ways: {first}"),
        });
        let stays = |&index: &usize| {
            let example = self.sample.get(index);
            lead.get(example.word).is_none_or(|lead| lead.signum() == sign(example.positive))
        };
        let kept: Vec<_> = (0..self.sample.len()).filter(stays).collect();
        if kept.is_empty() {
            return Err(self.refusal("every word is labelled both ways".to_owned()));
        }
        Ok(self.keep(&kept))
    }

    fn describe(&self, conflict: [usize; 2]) -> String {
        let [first, second] = conflict.map(|index| {
            let label = if self.sample.get(index).positive { "positive" } else { "negative" };
            let (file, line) = self.origin(index).unwrap_or_default();
            format!("{label} in {file}, line {line}")
        });
        let word = self.sample.alphabet().quote(self.sample.get(conflict[0]).word);
        format!("{word} is {first}, and {second}")
    }

    /// Only the examples at the ascending indices `kept`.
    fn keep(mut self, kept: &[usize]) -> Self {
        self.sample = self.sample.with_examples(kept.iter().map(|&index| self.sample.get(index)));
        self.lines = kept.iter().map(|&index| self.lines[index]).collect();
        for Source { examples, .. } in &mut self.sources {
            let new = |old: usize| kept.partition_point(|&index| index < old);
            *examples = new(examples.start)..new(examples.end);
        }
        self
    }
}
