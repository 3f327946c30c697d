//! What each variable of a pattern stands for in a word.

use gi_core::{Budget, Model, Pattern, PatternMatcher, Term};
use serde_json::{Value, json};

use super::View;
use crate::console::Console;
use crate::error::Result;

/// The name of each variable, and its value in the learner's letters.
pub struct Values(Vec<(String, String)>);

impl Values {
    /// Those in an accepted `word`, where `pattern` is the model's.
    pub fn new(model: &Model, pattern: &Pattern, word: &str, budget: &Budget) -> Result<Self> {
        let mut codec = model.codec().clone();
        let letters = codec.encode(word, budget)?.to_vec();
        let spans = PatternMatcher::new(pattern.clone()).substitution(&letters, budget)?;
        let values = spans.into_iter().flatten().enumerate().map(|(variable, span)| {
            let value = match codec.steps() {
                [] => codec.lexer().write(&letters[span]),
                _ => codec.write_letters(&letters[span]),
            };
            (Term::Variable(variable).to_string(), value)
        });
        Ok(Self(values.collect()))
    }
}

impl View for Values {
    fn print(&self, console: &mut Console) -> Result<()> {
        if self.0.is_empty() {
            return console.line("the pattern is that word, and has no variable");
        }
        self.0.iter().try_for_each(|(name, value)| console.line(format_args!("{name} = {value}")))
    }

    fn to_json(&self) -> Value {
        json!({ "accepted": true, "variables": Value::from_iter(self.0.clone()) })
    }
}
