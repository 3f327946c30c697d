//! Evidence-driven state merging (Lang, Pearlmutter and Price).
//!
//! Of the merges that agree with the sample, the one is made that brings most equal labels together.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::knob;
use super::rpni::Marks;
use super::tolerant::{Tolerant, Votes};
use super::{Choice, Criterion, Prefix, RedBlue};

/// Learns a regular language from labelled words, by the merges with the most evidence.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edsm {
    /// The work that a search for a smaller automaton may do, in millions of steps. It helps where
    /// the sample is sparse; 100 take about a second.
    pub search: u32,
    /// The share of the labels that may be wrong, below 0.5. At 0 the automaton agrees with all.
    pub tolerance: f64,
}

impl Edsm {
    /// The learner with no search, for labels that are all right.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Learner for Edsm {
    fn profile(&self) -> Result<Profile> {
        if !(0.0..0.5).contains(&self.tolerance) {
            return Err(Error::parameter("edsm", "tolerance is at least 0 and below 0.5"));
        }
        let profile = Profile::new(Needs::Labelled, "REG", Family::Regular).exact().heuristic();
        Ok(if self.tolerance > 0.0 { profile.inconsistent() } else { profile })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let engine = RedBlue {
            choice: Choice::Best {
                blues: knob("BLUES", 8.0) as usize,
                enough: knob("ENOUGH", 40.0),
            },
            search: u64::from(self.search) * 1_000_000,
        };
        let automaton = if self.tolerance > 0.0 {
            let criterion = Tolerant::new(self.tolerance, sample);
            engine.run(&criterion, sample, budget)?.automaton(Votes::accepts)
        } else {
            let criterion = Agreement { path_bits: knob("PATH", 0.1) };
            engine.run(&criterion, sample, budget)?.automaton(|state| state.marks.accepts())
        };
        automaton.map(Hypothesis::Automaton)
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Block {
    marks: Marks,
    words: u32,
}

#[derive(Default)]
struct Shared {
    labels: u32,
    live_states: u32,
}

struct Agreement {
    path_bits: f64,
}

impl Criterion for Agreement {
    type Tally = Block;
    type Evidence = Shared;

    fn tally(&self, prefix: &Prefix) -> Block {
        Block { marks: Marks::of(prefix), words: prefix.words }
    }

    fn join(&self, red: &mut Block, blue: &Block) {
        red.marks = red.marks.either(blue.marks);
        red.words += blue.words;
    }

    fn priority(&self, blue: &Block) -> Option<u64> {
        blue.marks.is_live().then_some(blue.words.into())
    }

    fn compare(&self, red: &Block, blue: &Block, shared: &mut Shared) -> bool {
        let both = red.marks.both(blue.marks);
        shared.labels += u32::from(both.is_labelled());
        shared.live_states += u32::from(both.is_live());
        red.marks.either(blue.marks).is_consistent()
    }

    fn score(&self, shared: &Shared) -> Option<f64> {
        Some(f64::from(shared.labels) + self.path_bits * f64::from(shared.live_states))
    }
}

register!(Learner Edsm as "edsm" {
    summary: "Merges the states whose labelled words agree most",
    source: "Lang, Pearlmutter and Price 1998",
    example: "edsm(search=100)",
});
