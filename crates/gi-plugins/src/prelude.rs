//! The one import that a program or a plugin needs.

pub use gi_core::teacher::{Inquiry, Oracle, Target, Teacher};
pub use gi_core::{
    Alphabet, Budget, Class, Comparison, Compose, Dfa, Element, Error, Example, Family, Grammar,
    Hypothesis, Label, Labelling, Learner, Model, Needs, Nfa, Numbering, Online, Permutation,
    Pipeline, Profile, Result, Rule, Sample, Spelled, Spelling, Stage, State, Summary, Symbol,
    Transform, Unit, Verdict, register, step,
};
pub use gi_formats::model::{Export, export};
pub use gi_learners::{
    context_free::*, distinguishable::*, labelled::*, merging::*, networks::*, patterns::*,
    query::*, robust::*, stochastic::*, subregular::*, trees::*,
};
pub use gi_transforms::*;
pub use schemars::{self, JsonSchema};
pub use serde::{Deserialize, Serialize};

pub use crate::search::search;
pub use crate::{Process, conformance, load_model, parse_pipeline, save_model};
