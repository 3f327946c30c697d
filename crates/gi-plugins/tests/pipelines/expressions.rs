//! Expressions and configs.

use gi_plugins::prelude::*;
use gi_plugins::{Error, Spec, to_config};

fn config(name: &str, text: &str) -> gi_plugins::Result<Pipeline> {
    Spec::config_text(name, text).pipeline()
}

/// The text that a mistake points at, and all that it says.
fn mistake(text: &str, result: gi_plugins::Result<Pipeline>) -> (&str, String) {
    let Err(Error::Mistake(mistake)) = result else { panic!("no mistake in {text}") };
    (
        &text[mistake.span.clone()],
        format!("{} {}", mistake.message, mistake.help.unwrap_or_default()),
    )
}

#[test]
fn every_spelling_gives_one_pipeline() {
    let toml = "[[transforms]]\ntype = \"psi\"\n[[transforms]]\ntype = \"control\"\nk = 2\n[learner]\ntype = \"ktlss\"\nk = 2\n";
    let json = r#"{"transforms": [{"type": "psi"}, {"k": 2.0, "type": "Control"}], "learner": {"type": "ktlss"}}"#;
    let typed = ["Ψ∘Control∘k-TLSS", "Ψ∘Control∘2-TLSS", " PSI(1,1)|control(K=2,) | ktlss() "]
        .map(parse_pipeline);
    for pipeline in typed.into_iter().chain([config("a.toml", toml), config("a.json", json)]) {
        assert_eq!(pipeline.unwrap().to_string(), "psi | control(2) | ktlss(2)");
    }
}

#[test]
fn a_pipeline_prints_as_it_is_typed_and_as_a_config() {
    for expression in [
        "psi(left=2) | mixture(inverse(psi | reverse), 5, compose(psi, psi)) | ktlss(3)",
        "map(\"(\"=x, a=\"1\", images=b) | tier(a, \"|\", \"é\") | complement(ktlss(2))",
        "split(\"+\", \"=\", directions=LLR, pieces=4) | mggi(modulo(3)) | tracks(\"2L 1R\") | ktlss(2)",
    ] {
        let pipeline = parse_pipeline(expression).unwrap();
        assert_eq!(pipeline.to_string(), expression);
        assert_eq!(
            config("a.toml", &to_config(&pipeline).unwrap()).unwrap().to_string(),
            expression
        );
    }
}

#[test]
fn a_mistake_in_an_expression_is_pointed_at() {
    for (text, place, said) in [
        ("psi | contrl(2) | ktlss", "contrl", "did you mean `control`"),
        ("psi(lefft=2) | ktlss", "lefft", "did you mean `left`"),
        ("control(two) | ktlss", "two", "whole number"),
        ("control(-1) | ktlss", "-1", "from 0 up"),
        ("control(0) | ktlss", "control(0)", "at least one letter"),
        ("control(2, 3) | ktlss", "3", "one argument too many"),
        ("parallel | ktlss", "parallel", "needs `directions`"),
        ("parallel(LX) | ktlss", "parallel(LX)", "L or R"),
        ("inverse(control) | ktlss", "inverse(control)", "not a permutation"),
        ("ktlss | psi", "ktlss", "ends with one learner"),
        ("psi ktlss", "k", "expected `|`"),
        ("ktlss(2", "2", "the expression ends"),
    ] {
        let (found, message) = mistake(text, parse_pipeline(text));
        assert!(found == place && message.contains(said), "{text}: `{found}`, {message}");
    }
    assert!(parse_pipeline(&"inverse(".repeat(9000)).unwrap_err().to_string().contains("nested"));
}

#[test]
fn a_mistake_in_a_config_is_pointed_at() {
    for (name, text, place, said) in [
        ("a.toml", "[learner]\ntype = \"ktlss\"\nkk = 2\n", "kk", "did you mean `k`"),
        ("a.toml", "[leaner]\ntype = \"ktlss\"\n", "leaner", "did you mean `learner`"),
        ("a.toml", "[learner]\ntype = \"ktlss\"\nk = 2.5\n", "2.5", "whole number"),
        ("a.json", r#"{"learner": {"type": "ktls"}}"#, "\"ktls\"", "did you mean `ktlss`"),
        ("a.json", r#"{"learner": {"type": "ktlss", "kk" : 1}}"#, "\"kk\"", "did you mean `k`"),
    ] {
        let (found, message) = mistake(text, config(name, text));
        assert!(found == place && message.contains(said), "{text}: `{found}`, {message}");
    }
}

#[test]
fn a_deep_or_wide_config_gets_a_short_message() {
    let nested = |open: &str, close: &str| open.repeat(9000) + "1" + &close.repeat(9000);
    for (text, said) in [
        (format!("learner = {}\n", nested("[", "]")), "recursion"),
        (format!("{{\"learner\": {}}}\n", nested("{\"a\":", "}")), "nested"),
        (format!("{{\n\"learner\": {}\"ktls\"}}\n", " ".repeat(70_000)), "config:2:"),
    ] {
        let Err(Error::Mistake(mistake)) = config("config", &text) else { panic!("{said}") };
        let shown = mistake.annotated(false);
        assert!(shown.contains(said) && shown.len() < 1000, "{shown}");
    }
}
