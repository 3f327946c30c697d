//! Expressions and configs.

use gi_plugins::{Spec, parse_pipeline, to_config};

/// A pipeline as an expression.
pub fn expression(bytes: &[u8]) -> bool {
    text(bytes).is_some_and(|text| exercise(&Spec::expression(&text)))
}

/// A pipeline as TOML or JSON.
pub fn config(bytes: &[u8]) -> bool {
    text(bytes).is_some_and(|text| exercise(&Spec::config_text("config", text)))
}

/// A stage may name a file, but must not name a device or standard input.
fn text(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok()?;
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.all(|word| word != "-").then(|| text.replace('/', "_"))
}

/// A pipeline reads back from both of the forms in which it is written.
fn exercise(spec: &Spec) -> bool {
    _ = spec.transforms();
    let pipeline = match spec.pipeline() {
        Ok(pipeline) => pipeline,
        Err(gi_plugins::Error::Mistake(mistake)) => {
            assert!(mistake.annotated(false).starts_with("error"));
            return false;
        }
        Err(_) => return false,
    };
    let expression = pipeline.to_string();
    assert_eq!(parse_pipeline(&expression).unwrap().to_string(), expression);
    // TOML cannot hold the largest numbers.
    if let Ok(config) = to_config(&pipeline) {
        let read_back = Spec::config_text("config", config).allow_exec(true).pipeline();
        assert_eq!(read_back.unwrap().to_string(), expression);
    }
    true
}
