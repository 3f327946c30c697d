//! The learners of patterns from a teacher.

use gi_core::teacher::{Ending, Findings, Inquiry, Target};

use super::*;

fn query(pipeline: &str, target: &Model) -> gi_core::Result<Findings> {
    let pipeline = gi_plugins::parse_pipeline(pipeline).unwrap();
    pipeline.query(&mut Target(target.clone()), &Inquiry::default(), &Budget::default())
}

fn identify(pipeline: &str, target: &Model) -> Findings {
    let findings = query(pipeline, target).unwrap();
    assert_eq!(findings.model.hypothesis(), target.hypothesis(), "{pipeline}");
    assert!(matches!(findings.ending, Ending::Exact));
    findings
}

#[test]
fn random_patterns_are_identified_within_the_bounds() {
    for seed in 0..100 {
        let target = binary(&random_pattern("01xyz", 20, &mut seeded(seed)));
        let (n, k) = (pattern_of(&target).terms().len(), pattern_of(&target).variables());
        let supersets = identify("superset", &target).other_queries["superset"];
        assert!(supersets <= (n + 1) + n * 2 + n * (n - 1) / 2);
        assert!(identify("prefix", &target).other_queries["prefix"] <= (n + 1) * (2 + k + 1));
    }
}

#[test]
fn a_long_pattern_is_identified() {
    let terms: Vec<_> = (0..3000).map(|at| format!("x{} 0", at % 500)).collect();
    let target = read(&format!("pattern {}\nalphabet 0 1", terms.join(" ")));
    identify("superset", &target);
    identify("prefix", &target);
}

#[test]
fn marron_and_ko_identify_random_patterns() {
    for seed in 0..60 {
        let target = binary(&random_pattern("01xyz", 9, &mut seeded(seed)));
        let variables = pattern_of(&target).variables();
        if variables > 0 {
            let findings = identify(&format!("marron-ko({variables})"), &target);
            assert_eq!(findings.equivalence_queries, 1, "{}", brief(&target));
        }
    }
}

#[test]
fn marron_and_ko_need_only_a_black_box_and_examples() {
    let run = |examples: &[[&str; 2]]| {
        let words = examples.iter().map(|values| substitute("10xy1x0y", &values.map(String::from)));
        let inquiry =
            Inquiry { examples: Some(Sample::positive(words)), tests: 200, ..Inquiry::default() };
        let pipeline = gi_plugins::parse_pipeline("marron-ko(2)").unwrap();
        pipeline.query(&mut |word: &str| generates("10xy1x0y", word), &inquiry, &Budget::default())
    };
    let findings = run(&[["011", "10"], ["1100", "10"], ["011", "001"], ["111", "0000"]]).unwrap();
    assert_eq!(brief(&findings.model), "10xy1x0y");
    assert!(run(&[["011", "10"]]).unwrap_err().to_string().contains("at least 3 words"));
}

#[test]
fn prefix_queries_identify_the_variants() {
    let rectangles = read(RECTANGLES);
    for sets in ["ttt", "lstar"] {
        let findings = identify(&format!("prefix(barred=true, sets={sets})"), &rectangles);
        assert!(accepts(&findings.model, &rectangle(90, 31)));
    }
    identify("prefix(equal=true)", &read("pattern x y x\nalphabet 0 1\nlengths equal"));
    assert!(
        query("prefix", &rectangles).unwrap_err().to_string().contains("barred=true, sets=ttt")
    );
    assert!(query("superset", &rectangles).unwrap_err().to_string().contains("use prefix"));
}

#[test]
fn only_a_pattern_answers_queries_about_its_form() {
    for pipeline in ["superset", "prefix"] {
        let refusal = query(pipeline, &read("S -> a S | b")).unwrap_err();
        assert!(refusal.to_string().contains("only a pattern"));
    }
}
