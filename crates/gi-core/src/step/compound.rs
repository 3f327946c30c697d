//! Letters that are made of other letters: how they are numbered as they occur, and written.
//!
//! A compound is written in brackets, without blanks. Inside, a part is one character, another
//! compound, or text in double quotes with `\"`, `\\` and `\u{20}` as escapes.

use std::borrow::Cow;

use crate::lists::Lists;
use crate::{Alphabet, Symbol};

/// The two sorts of compound that a step may have, by their brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Round,
    Square,
}

/// Numbers compounds as they occur.
#[derive(Debug, Clone, Default)]
pub(super) struct Compounds {
    parts: Lists<Sort>,
    pub alphabet: Alphabet,
}

impl Compounds {
    /// The letter of that sort and those parts. A new one is written as `text` says.
    #[inline(always)]
    pub fn intern(
        &mut self,
        sort: Sort,
        parts: &[Symbol],
        text: impl FnOnce() -> String,
    ) -> Symbol {
        self.parts.find(sort, parts).unwrap_or_else(|| self.insert(sort, parts, &text()))
    }

    #[cold]
    fn insert(&mut self, sort: Sort, parts: &[Symbol], text: &str) -> Symbol {
        // A text reads back as its parts, so a new letter has a new text.
        self.alphabet.push_new(text);
        self.parts.push_new(sort, parts)
    }

    pub fn bytes(&self) -> usize {
        self.parts.bytes() + self.alphabet.bytes()
    }

    pub fn get(&self, letter: Symbol) -> (Sort, &[Symbol]) {
        self.parts.get(letter)
    }
}

/// Writes a compound whose parts are in groups, with commas between the groups.
pub(super) fn write<'a, Group: IntoIterator<Item = &'a str>>(
    sort: Sort,
    groups: impl IntoIterator<Item = Group>,
) -> String {
    let (open, close) = if sort == Sort::Round { ('(', ')') } else { ('[', ']') };
    let mut text = String::with_capacity(32);
    text.push(open);
    for (index, group) in groups.into_iter().enumerate() {
        text.extend((index > 0).then_some(','));
        group.into_iter().for_each(|part| write_atom(part, &mut text));
    }
    text.push(close);
    text
}

/// Reads what [`write`] wrote.
pub(super) fn read(text: &str) -> Option<(Sort, Vec<Vec<Cow<'_, str>>>)> {
    let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let round = within('(', ')').map(|inside| (Sort::Round, inside));
    let (sort, mut rest) = round.or(within('[', ']').map(|inside| (Sort::Square, inside)))?;
    let mut groups = vec![Vec::new()];
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(',') {
            groups.push(Vec::new());
            rest = after;
        } else {
            let (part, after) = rest.split_at(atom_length(rest)?);
            groups.last_mut()?.push(unquote(part)?);
            rest = after;
        }
    }
    Some((sort, groups))
}

/// Appends `text` as one part: itself if it can be read back as one, else in quotes.
pub(crate) fn write_atom(text: &str, to: &mut String) {
    if !text.starts_with('"') && atom_length(text) == Some(text.len()) {
        return to.push_str(text);
    }
    to.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => to.extend(['\\', character]),
            blank if blank.is_whitespace() => to.extend(blank.escape_unicode()),
            plain => to.push(plain),
        }
    }
    to.push('"');
}

/// The letters on a line, apart by blanks, each perhaps in quotes.
pub(crate) fn atoms(line: &str) -> impl Iterator<Item = Cow<'_, str>> {
    line.split_whitespace().map(|letter| unquote(letter).unwrap_or(letter.into()))
}

/// The length of the part that `text` starts with.
fn atom_length(text: &str) -> Option<usize> {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for (at, character) in text.char_indices() {
        match character {
            blank if blank.is_whitespace() => return None,
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.checked_sub(1)?,
            ',' if depth == 0 => return None,
            _ => {}
        }
        if depth == 0 && !quoted {
            return Some(at + character.len_utf8());
        }
    }
    None
}

fn unquote(part: &str) -> Option<Cow<'_, str>> {
    let Some(quoted) = part.strip_prefix('"') else { return Some(part.into()) };
    let (mut rest, mut text) = (quoted.strip_suffix('"')?, String::new());
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        rest = if let Some(code) = escape.strip_prefix("u{") {
            let (digits, after) = code.split_once('}')?;
            text.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
            after
        } else {
            text.push(escape.chars().next().filter(char::is_ascii)?);
            &escape[1..]
        };
    }
    Some(if text.is_empty() { rest.into() } else { (text + rest).into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_reads_back_as_the_part_that_it_was() {
        let texts =
            ["a", ",", "(", "(0", "(a)", "get x", "\"", "\\", "", "(\"", "\"a\"", "e\u{325}"];
        let written = write(Sort::Round, [&texts[..4], &texts[4..]].map(|group| group.to_vec()));
        assert!(!written.contains(' '));
        let (sort, groups) = read(&written).unwrap();
        assert_eq!((sort, groups[0].len()), (Sort::Round, 4));
        assert_eq!(groups.concat(), texts);
        assert_eq!(write(Sort::Square, [[&*written]]), format!("[{written}]"));
    }
}
