//! Two stages with one name compile, so the catalog has to refuse them.

use gi_plugins::prelude::*;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
struct Impostor {}

impl Permutation for Impostor {
    fn image(&self, _: usize, position: usize) -> usize {
        position.min(2)
    }
}

register!(Transform Impostor as "Psi" {});

#[test]
fn both_crates_are_named() {
    let message = parse_pipeline("ktlss").unwrap_err().to_string();
    assert!(message.contains("gi-transforms") && message.contains("gi-plugins"), "{message}");
}

#[test]
fn a_function_is_checked_to_be_a_permutation_at_each_length() {
    let pipeline = Impostor {}.learner(Ktlss::new(2)).unwrap();
    assert_eq!(pipeline.learn(&Sample::positive(["ab"])).unwrap().class().within, Family::Other);
    let message = pipeline.learn(&Sample::positive(["abc"])).unwrap_err().to_string();
    assert!(message.contains("not a permutation at length 3"), "{message}");
}
