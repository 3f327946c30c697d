//! The formats that a model can be written in, and which of them can hold it.

use gi_core::{Budget, Dfa, Grammar, Hypothesis, Model, Nfa, Pattern, Spelled, Unit};

use super::automaton::att;
use super::grammar::{Notation, json, lark, nltk, write_pattern};
use super::picture::{Picture, draw_model};
use super::regex;
use crate::named::named;
use crate::{Error, Result};

named! {
    /// A format that a model can be written in.
    Export {
        /// The grammar as text.
        Grammar = "grammar",
        /// The grammar as JSON.
        GrammarJson = "grammar-json",
        /// An automaton for Graphviz, AALpy and LearnLib.
        Dot = "dot",
        /// A picture.
        Svg = "svg",
        /// AT&T text, for OpenFst.
        Att = "att",
        /// A regular expression for `grep -E` and Python's `re`.
        Regex = "regex",
        /// A context-free grammar for NLTK.
        Nltk = "nltk",
        /// A context-free grammar for Lark.
        Lark = "lark",
        /// A pattern as text.
        Pattern = "pattern",
    }
}

impl Export {
    /// This format cannot hold a model for `reason`, and the format `instead` can.
    pub(super) fn refuse(self, reason: impl std::fmt::Display, instead: Self) -> Error {
        Error::Refused(format!("`{self}` cannot hold this model: {reason}; `{instead}` can"))
    }
}

/// What stands between two symbols of a written word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Nothing,
    /// The symbols were read as tokens, but are single characters.
    BlankOrNothing,
    Blank,
}

impl Gap {
    fn of(model: &Model) -> Self {
        match model.codec().lexer().spelling().unit {
            Unit::Chars => Self::Nothing,
            Unit::Tokens if model.symbols().is_compact() => Self::BlankOrNothing,
            Unit::Tokens => Self::Blank,
        }
    }
}

/// `model` as the text of a file in `format`. A format that cannot hold the model is refused, with
/// the reason and a format that can.
pub fn export(model: &Model, format: Export, budget: &Budget) -> Result<String> {
    let source = Source { model, format, budget };
    let text = match format {
        Export::Grammar => Notation::new(&source.grammar()?).grammar(),
        Export::GrammarJson => json::write(&source.grammar()?),
        Export::Dot => draw_model(&source, Picture::Dot)?,
        Export::Svg => draw_model(&source, Picture::Svg)?,
        Export::Att => att::write(&source.weighted_automaton()?)?,
        Export::Regex => match source.pattern() {
            Some(own) => regex::pattern::write(own, model.symbols(), Gap::of(model), budget)?,
            None => regex::write(&source.automaton()?, Gap::of(model), budget)?,
        },
        Export::Pattern => match source.pattern() {
            Some(pattern) => write_pattern(pattern, model.symbols(), budget)?,
            None => {
                // Where there is no grammar either, that refusal says what is left.
                source.grammar()?;
                return Err(format.refuse("it is no pattern", Export::Grammar));
            }
        },
        Export::Nltk => nltk::write(&source.context_free()?)?,
        Export::Lark => lark::write(&source.context_free()?, Gap::of(model)),
    };
    if matches!(format, Export::Regex | Export::Lark) {
        source.notice_lost_probabilities();
    }
    Ok(text)
}

/// A model that is asked for what `format` holds.
pub(super) struct Source<'a> {
    pub model: &'a Model,
    pub format: Export,
    pub budget: &'a Budget,
}

impl Source<'_> {
    /// The hypothesis, if it is a pattern over the user's own symbols.
    fn pattern(&self) -> Option<&Pattern> {
        match (self.model.hypothesis(), self.model.codec().steps()) {
            (Hypothesis::Pattern(pattern), []) => Some(pattern),
            _ => None,
        }
    }

    fn notice_lost_probabilities(&self) {
        if self.model.is_weighted() {
            let format = self.format;
            self.budget
                .notice(&format!("`{format}` leaves out the probabilities; `grammar` keeps them"));
        }
    }

    fn grammar(&self) -> Result<Spelled<Grammar>> {
        match self.model.grammar(self.budget) {
            Err(gi_core::Error::Unsupported(reason)) => {
                Err(match self.model.control_automaton(self.budget)? {
                    Some(_) => self.format.refuse(reason, Export::Dot),
                    None if self.pattern().is_some() => self.format.refuse(reason, Export::Pattern),
                    None => Error::Refused(format!(
                        "`{}` cannot hold this model: {reason}; only a model file can",
                        self.format
                    )),
                })
            }
            grammar => Ok(grammar?),
        }
    }

    pub fn context_free(&self) -> Result<Spelled<Grammar>> {
        let grammar = self.grammar()?;
        if grammar.value.fan_out() == 1 {
            return Ok(grammar);
        }
        let reason = format!("its grammar is {}, not context-free", grammar.value.family());
        Err(self.format.refuse(reason, Export::Grammar))
    }

    /// A model of a wider class may still turn out to have a one-sided grammar.
    fn automaton(&self) -> Result<Spelled<Dfa>> {
        if let Some(automaton) = self.model.automaton(self.budget)? {
            return Ok(automaton);
        }
        let Spelled { alphabet, value: grammar } = self.grammar()?;
        if let Some(value) = grammar.to_minimal_automaton(self.budget)? {
            return Ok(Spelled { alphabet, value });
        }
        let instead = if grammar.fan_out() == 1 { Export::Nltk } else { Export::Grammar };
        Err(self
            .format
            .refuse(format!("its grammar is {}, not regular", grammar.family()), instead))
    }

    /// The automaton over the user's symbols, with the probabilities if there are any.
    fn weighted_automaton(&self) -> Result<Spelled<Nfa>> {
        if let (Hypothesis::Stochastic(automaton), []) =
            (self.model.hypothesis(), self.model.codec().steps())
        {
            let alphabet = self.model.symbols().clone();
            return Ok(Spelled { alphabet, value: automaton.probabilities()? });
        }
        if self.model.is_weighted() {
            let Spelled { alphabet, value: grammar } = self.grammar()?;
            if let Some(value) = grammar.to_automaton(self.budget)? {
                return Ok(Spelled { alphabet, value });
            }
        }
        let Spelled { alphabet, value } = self.automaton()?;
        self.notice_lost_probabilities();
        Ok(Spelled { alphabet, value: Nfa::from(&value) })
    }
}
