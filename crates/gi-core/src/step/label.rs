//! The labelling of the morphic generator method. A labelled letter is written `(a,3)` or `[a,bc]`.

use std::sync::Arc;

use super::coder::not_a_letter;
use super::compound::{self, Compounds, Sort};
use super::{Coder, Destination, Input};
use crate::class::Bounds;
use crate::{Alphabet, Budget, Dfa, Effort, Grammar, Label, Labelling, Result, Symbol};

/// The letters that the labels of one word may hold, unless time is limited.
const STEPS: usize = 2_000_000_000;

const NUMBERED: Sort = Sort::Round;
const LETTERED: Sort = Sort::Square;

pub(super) fn class_rule(inner: Bounds) -> (Bounds, String) {
    let outer = Bounds { identifiable: false, ..inner.part_of(inner.within.transduced()) };
    (outer, "dropping labels keeps the family, but identifies no class".to_owned())
}

#[derive(Clone)]
pub(super) struct Labeller {
    labelling: Arc<dyn Labelling>,
    /// The parts of each are the letter and then its label.
    letters: Compounds,
    parts: Vec<Symbol>,
}

impl Labeller {
    pub fn new(labelling: Arc<dyn Labelling>) -> Self {
        Self { labelling, letters: Compounds::default(), parts: Vec::new() }
    }

    fn letter(&mut self, symbol: Symbol, label: Label<'_>, input: &Input) -> Symbol {
        let (sort, rest) = match &label {
            Label::Number(number) => (NUMBERED, std::slice::from_ref(number)),
            Label::Letters(letters) => (LETTERED, *letters),
        };
        self.parts.clear();
        self.parts.push(symbol);
        self.parts.extend(rest);
        self.letters.intern(sort, &self.parts, || {
            let text = |&part: &Symbol| input.alphabet().text(part);
            match label {
                Label::Number(number) => {
                    let mut written = String::from('(');
                    compound::write_atom(text(&symbol), &mut written);
                    written + &format!(",{number})")
                }
                Label::Letters(_) => {
                    compound::write(sort, [&[symbol], rest].map(|group| group.iter().map(text)))
                }
            }
        })
    }

    fn unlabelled(&self, letter: Symbol) -> Symbol {
        self.letters.get(letter).1[0]
    }
}

impl Coder for Labeller {
    fn alphabet(&self) -> Option<&Alphabet> {
        Some(&self.letters.alphabet)
    }

    fn bytes(&self) -> usize {
        self.letters.bytes()
    }

    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<()> {
        // A label can hold any part of the word, so even one word can be too much.
        let mut effort = Effort::new(budget, "steps of labelling", STEPS);
        for (position, &symbol) in word.iter().enumerate() {
            let known = self.letters.alphabet.len();
            letters.push(self.letter(symbol, self.labelling.label(word, position), input));
            effort.spend(self.parts.len())?;
            if self.letters.alphabet.len() > known {
                input.check_letters(self.letters.bytes(), budget)?;
            }
        }
        Ok(())
    }

    fn decode(&mut self, letters: &[Symbol], _: &mut Input, _: &Budget) -> Result<Vec<Symbol>> {
        Ok(letters.iter().map(|&letter| self.unlabelled(letter)).collect())
    }

    fn adopt(&mut self, text: &str, input: &mut Input) -> Result<Symbol> {
        let malformed = || not_a_letter(text, "(a,1) or [a,bc]");
        let (sort, groups) = compound::read(text).ok_or_else(malformed)?;
        let [symbol, label] = &groups[..] else { return Err(malformed()) };
        let [symbol] = &symbol[..] else { return Err(malformed()) };
        let symbol = input.adopt(symbol)?;
        if sort == NUMBERED {
            let number = label.concat().parse().map_err(|_| malformed())?;
            return Ok(self.letter(symbol, Label::Number(number), input));
        }
        let letters = label.iter().map(|part| input.adopt(part)).collect::<Result<Vec<_>>>()?;
        Ok(self.letter(symbol, Label::Letters(&letters), input))
    }

    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>> {
        Ok((0..word.len() as u32).map(Some).collect())
    }

    fn carry_back(
        &mut self,
        grammar: &Grammar,
        _: &mut Input,
        _: &Budget,
    ) -> Result<Option<Grammar>> {
        let symbols = self.letters.alphabet.symbols();
        Ok(Some(grammar.rename(&symbols.map(|letter| self.unlabelled(letter)).collect::<Vec<_>>())))
    }

    fn push_forward(&mut self, _: &Dfa, _: &mut Input, _: &Budget) -> Result<Option<Dfa>> {
        Ok(None)
    }

    /// Without the label: this is the morphism h.
    fn respell(&self, letter: Symbol, texts: &[String]) -> String {
        texts[self.unlabelled(letter) as usize].clone()
    }
}
