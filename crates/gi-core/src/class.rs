//! The language class of a pipeline, derived from the learner outwards by rules on steps.

use serde::{Deserialize, Serialize};

use crate::step::simplify;
use crate::{Learner, Needs, Result, Sequence, Transform};

/// A well-known family of languages. Up to the last two, each holds those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "within", content = "fan_out", rename_all = "kebab-case")]
pub enum Family {
    /// The languages of finite automata.
    Regular,
    /// Linear, with as many symbols left of the nonterminal as right of it.
    EvenLinear,
    /// Context-free, with at most one nonterminal on the right of each rule.
    Linear,
    /// The context-free languages.
    ContextFree,
    /// The multiple context-free languages of that fan-out.
    MultipleContextFree(u64),
    /// The pattern languages.
    Pattern,
    /// None of these.
    Other,
}

impl Family {
    /// The number of components that its grammars need, if it has grammars.
    pub fn fan_out(self) -> Option<u64> {
        match self {
            Self::MultipleContextFree(fan_out) => Some(fan_out),
            Self::Pattern | Self::Other => None,
            _ => Some(1),
        }
    }

    /// This family if it has grammars, which are closed under finite transducers; else `Other`.
    pub(crate) fn transduced(self) -> Self {
        if self == Self::Pattern { Self::Other } else { self }
    }
}

impl std::fmt::Display for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Regular => "regular",
            Self::EvenLinear => "even linear",
            Self::Linear => "linear",
            Self::ContextFree => "context-free",
            Self::MultipleContextFree(fan_out) => {
                return write!(f, "multiple context-free, fan-out {fan_out}");
            }
            Self::Pattern => "pattern",
            Self::Other => "other",
        })
    }
}

/// What is known of a class at some point of the derivation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub within: Family,
    pub exact: bool,
    pub semilinear: Option<bool>,
    pub identifiable: bool,
}

impl Bounds {
    /// Some part of `within`. A family with grammars is semilinear; of another nothing is known.
    pub fn part_of(self, within: Family) -> Self {
        Self { within, exact: false, semilinear: within.fan_out().map(|_| true), ..self }
    }
}

/// One stage's share of a class derivation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassStep {
    /// The stage, as an expression.
    pub stage: String,
    /// The rule that it applied.
    pub rule: String,
    /// The family that holds the class from this stage on.
    #[serde(flatten)]
    pub within: Family,
}

/// The class of languages that a pipeline learns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// The class in the notation of the literature.
    pub name: String,
    /// The smallest family known to hold it.
    #[serde(flatten)]
    pub within: Family,
    /// Whether it is all of that family.
    pub exact: bool,
    /// Whether all its languages are semilinear, if that is known.
    pub semilinear: Option<bool>,
    /// What it is identified from; nothing for a heuristic.
    pub identifiable_from: Option<Needs>,
    /// The derivation, from the learner outwards.
    pub steps: Vec<ClassStep>,
}

impl Class {
    /// What can be said of one given language of the family `within`.
    pub(crate) fn given(within: Family) -> Self {
        Self {
            name: within.to_string(),
            within,
            exact: false,
            semilinear: within.fan_out().map(|_| true),
            identifiable_from: None,
            steps: Vec::new(),
        }
    }

    pub(crate) fn derive(transforms: &Sequence, learner: &dyn Learner) -> Result<Self> {
        let profile = learner.profile()?;
        let innermost = Bounds {
            within: profile.within,
            exact: profile.exact,
            semilinear: profile.within.fan_out().map(|_| true),
            identifiable: profile.identifies,
        };
        let verb = if profile.identifies { "identifies" } else { "is a heuristic for" };
        let rule = format!("{verb} {} from {}", profile.class, profile.needs);
        let mut derivation =
            vec![ClassStep { stage: learner.expression(), rule, within: profile.within }];

        // A stage may cancel the one after it, so each suffix is simplified and derived anew.
        let (mut bounds, mut steps, mut known_rules) = (innermost, Vec::new(), 0);
        for transform in transforms.stages().iter().rev() {
            steps.splice(..0, transform.lower()?);
            bounds = innermost;
            let mut rules = Vec::new();
            for step in simplify(steps.clone()).iter().rev() {
                let (outer, rule) = step.class_rule(bounds);
                bounds = outer;
                rules.push(rule);
            }
            let rule = match rules.len().cmp(&known_rules) {
                std::cmp::Ordering::Less => "cancels its inverse".to_owned(),
                std::cmp::Ordering::Equal => "changes nothing".to_owned(),
                std::cmp::Ordering::Greater => rules[known_rules..].join("; "),
            };
            known_rules = rules.len();
            let stage = transform.expression();
            derivation.push(ClassStep { stage, rule, within: bounds.within });
        }
        Ok(Self {
            name: transforms.notation(&profile.class),
            within: bounds.within,
            exact: bounds.exact,
            semilinear: bounds.semilinear,
            identifiable_from: bounds.identifiable.then_some(profile.needs),
            steps: derivation,
        })
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.exact { "exactly " } else { "" }, self.within)?;
        match self.identifiable_from {
            Some(needs) => write!(f, "; identifiable from {needs}"),
            None if self.steps.is_empty() => Ok(()),
            None => write!(f, "; learned by a heuristic"),
        }
    }
}
