//! What the learner sees of a word, which is all there is to show where a model has no grammar.

use gi_core::{Budget, Model};
use gi_formats::model::{Picture, draw_arcs};
use serde_json::{Value, json};

use super::View;
use crate::console::Console;
use crate::error::Result;

pub struct Arcs {
    symbols: Vec<String>,
    /// The learner's letters, and the positions that are read together in each, counted from 0.
    letters: Vec<String>,
    groups: Vec<Vec<usize>>,
}

impl Arcs {
    pub fn new(model: &Model, word: &str, budget: &Budget) -> Result<Self> {
        let (symbols, groups) = model.reading(word)?;
        let mut codec = model.codec().clone();
        let letters = codec.encode(word, budget)?.to_vec();
        let letters = letters.into_iter().map(|letter| codec.write_letters(&[letter])).collect();
        Ok(Self { symbols, letters, groups })
    }

    pub fn draw(&self, picture: Picture) -> String {
        draw_arcs(&self.symbols, &self.groups, picture)
    }

    /// Each letter with its positions, counted from 1.
    fn steps(&self) -> impl Iterator<Item = (&String, Vec<usize>)> {
        let positions = self.groups.iter().map(|group| group.iter().map(|at| at + 1).collect());
        self.letters.iter().zip(positions)
    }
}

impl View for Arcs {
    fn print(&self, console: &mut Console) -> Result<()> {
        self.steps().try_for_each(|(letter, positions)| {
            let positions: Vec<_> = positions.iter().map(ToString::to_string).collect();
            console.line(format_args!("{letter}\t{}", positions.join(" ")))
        })
    }

    fn to_json(&self) -> Value {
        let step = |(letter, positions)| json!({ "letter": letter, "positions": positions });
        json!({ "accepted": true, "reading": Value::from_iter(self.steps().map(step)) })
    }
}
