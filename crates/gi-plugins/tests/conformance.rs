//! Every built-in stage keeps the laws, and each law can be broken.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gi_core::step::{Coding, Step};
use gi_core::{Entry, Rule};
use gi_plugins::conformance::Law;
use gi_plugins::prelude::*;
use rayon::prelude::*;

#[test]
fn every_built_in_stage_conforms() {
    // The examples name files from the root of the repository.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let entries = Entry::all().into_par_iter().filter(|entry| !entry.name.starts_with("broken"));
    let failures: Vec<_> =
        entries.filter_map(|entry| conformance::check_entry(entry).err()).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
enum Fault {
    Panics,
    ForgetsOrder,
    WrongGrammar,
    NoGrammar,
    IgnoresSample,
    Wavers,
    IgnoresBudget,
    LosesField,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
struct Broken {
    fault: Fault,
    #[serde(skip)]
    _lost: bool,
}

/// The same, as a transform.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
struct BrokenCoding {
    fault: Fault,
}

impl Learner for Broken {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, "REG", Family::Regular))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        match self.fault {
            Fault::Panics => panic!("broken on purpose"),
            Fault::IgnoresSample => Ok(Hypothesis::Automaton(Dfa::empty())),
            Fault::Wavers => {
                Ktlss::new(1 + RUNS.fetch_add(1, Ordering::Relaxed) % 2).learn(sample, budget)
            }
            Fault::IgnoresBudget => Ktlss::new(2).learn(sample, &Budget::default()),
            _ => Ktlss::new(2).learn(sample, budget),
        }
    }
}

impl Transform for BrokenCoding {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(vec![Step::Opaque(Arc::new(self.clone()))])
    }
}

impl Coding for BrokenCoding {
    fn encode(&self, word: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>> {
        let mut word = word.to_vec();
        if self.fault == Fault::ForgetsOrder {
            word.sort_unstable();
        }
        self.decode(&word, budget)
    }

    fn decode(&self, letters: &[&str], _: &Budget) -> Result<Result<Vec<String>, String>> {
        Ok(Ok(letters.iter().map(|&letter| letter.to_owned()).collect()))
    }

    fn class_rule(&self, inner: Family) -> (Family, String) {
        (inner, "keeps the family".to_owned())
    }

    fn carry_back(
        &self,
        _: &Grammar,
        letters: &Alphabet,
        _: &Budget,
    ) -> Result<Option<Spelled<Grammar>>> {
        let value = Grammar::new([Rule::context_free(0, [])])?;
        Ok((self.fault == Fault::WrongGrammar)
            .then(|| Spelled { alphabet: letters.clone(), value }))
    }
}

register!(Learner Broken as "broken" {});
register!(Transform BrokenCoding as "broken-coding" {});

#[test]
fn each_law_can_fail() {
    let learner = |fault| {
        conformance::check(&Broken { fault, _lost: fault == Fault::LosesField }).unwrap_err().law
    };
    let transform = |fault| conformance::check(&BrokenCoding { fault }).unwrap_err().law;
    assert_eq!(
        [
            Fault::Panics,
            Fault::IgnoresSample,
            Fault::Wavers,
            Fault::IgnoresBudget,
            Fault::LosesField
        ]
        .map(learner),
        [Law::Works, Law::Consistency, Law::Determinism, Law::Budget, Law::Serde]
    );
    assert_eq!([Fault::WrongGrammar, Fault::NoGrammar].map(transform), [Law::Grammar, Law::Class]);
}

#[test]
fn a_failure_shrinks_to_a_small_case() {
    let failure = conformance::check(&BrokenCoding { fault: Fault::ForgetsOrder }).unwrap_err();
    assert_eq!((failure.law, failure.case.as_str()), (Law::Decoding, "{ba}"));
}
