//! Evidence-driven state merging (Lang, Pearlmutter and Price).
//!
//! Of the merges that agree with the sample, the one is made that brings most equal labels together.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::knob;
use super::marks::Marks;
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
                blues: knob("BLUES", 256.0) as usize,
                enough: knob("ENOUGH", 15.0),
            },
            search: u64::from(self.search) * 1_000_000,
        };
        let automaton = if self.tolerance > 0.0 {
            let criterion = Tolerant::new(self.tolerance, sample);
            engine.run(&criterion, sample, budget)?.automaton(Votes::accepts)
        } else {
            let criterion = Agreement {
                path_bits: knob("PATH", 0.0),
                cap: knob("CAP", 6.0),
                discount: knob("DISC", 0.98),
            };
            engine.run(&criterion, sample, budget)?.automaton(Marks::accepts)
        };
        automaton.map(Hypothesis::Automaton)
    }
}

#[derive(Default)]
struct Shared {
    labels: u32,
    live_states: u32,
    before_branch: f64,
    strongest_branch: f64,
}

struct Agreement {
    path_bits: f64,
    cap: f64,
    discount: f64,
}

impl Agreement {
    fn bits(&self, shared: &Shared) -> f64 {
        f64::from(shared.labels) + self.path_bits * f64::from(shared.live_states)
    }
}

impl Criterion for Agreement {
    type Tally = Marks;
    type Evidence = Shared;

    fn tally(&self, prefix: &Prefix) -> Marks {
        Marks::new(prefix, prefix.words)
    }

    fn join(&self, red: &mut Marks, blue: &Marks) {
        *red = red.plus(*blue);
    }

    fn priority(&self, blue: &Marks) -> Option<u64> {
        blue.live_weight()
    }

    fn compare(&self, red: &Marks, blue: &Marks, shared: &mut Shared) -> bool {
        shared.labels += u32::from(red.shares_label(*blue));
        shared.live_states += u32::from(red.shares_life(*blue));
        red.fits(*blue)
    }

    fn begin_branch(&self, shared: &mut Shared) {
        let bits = self.bits(shared);
        shared.strongest_branch = shared.strongest_branch.max(bits - shared.before_branch);
        shared.before_branch = bits;
    }

    fn score(&self, shared: &Shared) -> Option<f64> {
        let bits = self.bits(shared);
        let strongest = shared.strongest_branch.max(bits - shared.before_branch);
        Some(bits - (strongest - self.cap).max(0.0) * self.discount)
    }
}

register!(Learner Edsm as "edsm" {
    summary: "Merges the states whose labelled words agree most",
    source: "Lang, Pearlmutter and Price 1998",
    example: "edsm(search=100)",
});
