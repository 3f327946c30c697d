//! Letters that are made of other letters: how they are numbered as they occur, and written.
//!
//! A compound is written in brackets, without blanks. Inside, a part is one character, another
//! compound, or text in double quotes with `\"`, `\\` and `\u{20}` as escapes.

use std::borrow::Cow;
use std::fmt::Write;

use crate::{Alphabet, State, Symbol, Table};

/// The two sorts of compound that a step may have, by their brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Round,
    Square,
}

const NO_LETTER: Symbol = Symbol::MAX;

/// Numbers compounds through a trie of their parts.
#[derive(Debug, Clone)]
pub(super) struct Compounds {
    trie: Table,
    /// The letter at each node. The first two nodes are the roots of the sorts.
    letters: Vec<Symbol>,
    parts: Vec<Symbol>,
    /// For each letter, its sort and the range of its parts.
    shapes: Vec<(Sort, std::ops::Range<usize>)>,
    pub alphabet: Alphabet,
}

impl Default for Compounds {
    fn default() -> Self {
        Self {
            trie: Table::default(),
            letters: vec![NO_LETTER; 2],
            parts: Vec::new(),
            shapes: Vec::new(),
            alphabet: Alphabet::default(),
        }
    }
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
        let node = parts.iter().try_fold(sort as State, |node, &part| self.trie.get(node, part));
        match node.map(|node| self.letters[node as usize]) {
            None | Some(NO_LETTER) => self.insert(sort, parts, text),
            Some(letter) => letter,
        }
    }

    #[cold]
    fn insert(&mut self, sort: Sort, parts: &[Symbol], text: impl FnOnce() -> String) -> Symbol {
        let (mut node, known) = self.trie.walk(sort as State, parts);
        for &part in &parts[known..] {
            let child = self.letters.len() as State;
            self.trie.insert(node, part, child);
            self.letters.push(NO_LETTER);
            node = child;
        }
        self.shapes.push((sort, self.parts.len()..self.parts.len() + parts.len()));
        self.parts.extend_from_slice(parts);
        self.letters[node as usize] = self.alphabet.intern(&text());
        self.letters[node as usize]
    }

    pub fn get(&self, letter: Symbol) -> (Sort, &[Symbol]) {
        let (sort, range) = &self.shapes[letter as usize];
        (*sort, &self.parts[range.clone()])
    }
}

/// Writes a compound whose parts are in groups, with commas between the groups.
pub(super) fn write<'a, Group: IntoIterator<Item = &'a str>>(
    sort: Sort,
    groups: impl IntoIterator<Item = Group>,
) -> String {
    let (open, close) = if sort == Sort::Round { ('(', ')') } else { ('[', ']') };
    let mut text = String::from(open);
    for (index, group) in groups.into_iter().enumerate() {
        text.extend((index > 0).then_some(','));
        text.extend(group.into_iter().map(atom));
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

/// `text` as one part: itself if it can be read back as one, else in quotes.
pub(crate) fn atom(text: &str) -> Cow<'_, str> {
    if !text.starts_with('"') && atom_length(text) == Some(text.len()) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            blank if blank.is_whitespace() => drop(write!(quoted, "{}", blank.escape_unicode())),
            plain => quoted.push(plain),
        }
    }
    quoted.push('"');
    quoted.into()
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
    Some((text + rest).into())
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
        assert_eq!(atom(&written), written);
    }
}
