//! Regular expressions, judged by a matcher that is written from their definition.

use std::collections::BTreeSet;

use super::*;

/// The places in a word where a match may have come to.
type Places = BTreeSet<usize>;

/// Matches a choice of `pattern`, up to its closing bracket, from each of `starts`.
fn choice(pattern: &mut &[u8], word: &[u8], starts: &Places) -> Places {
    let (mut ends, mut places) = (Places::new(), starts.clone());
    while let [first, rest @ ..] = *pattern {
        match first {
            b')' => break,
            b'|' => {
                ends.extend(std::mem::replace(&mut places, starts.clone()));
                *pattern = rest;
            }
            _ => places = counted(pattern, word, places),
        }
    }
    &ends | &places
}

fn counted(pattern: &mut &[u8], word: &[u8], starts: Places) -> Places {
    let body = *pattern;
    let mut ends = atom(pattern, word, &starts);
    if let [mark @ (b'*' | b'+' | b'?'), rest @ ..] = *pattern {
        for _ in word.iter().filter(|_| *mark != b'?') {
            ends = &ends | &atom(&mut { body }, word, &ends);
        }
        ends.extend(starts.iter().filter(|_| *mark != b'+'));
        *pattern = rest;
    }
    ends
}

fn atom(pattern: &mut &[u8], word: &[u8], starts: &Places) -> Places {
    let whole = *pattern;
    let (bytes, length) = match whole[0] {
        b'(' => {
            *pattern = &whole[1..];
            let ends = choice(pattern, word, starts);
            *pattern = &pattern[1..];
            return ends;
        }
        b'[' => {
            let end = whole.iter().position(|&byte| byte == b']').unwrap();
            (&whole[1..end], end + 1)
        }
        b'\\' => (&whole[1..2], 2),
        byte if b".*+?{^$".contains(&byte) => panic!("`{}` is not escaped", byte as char),
        _ => (&whole[..1], 1),
    };
    *pattern = &whole[length..];
    let fits = |&&at: &&usize| word.get(at).is_some_and(|byte| bytes.contains(byte));
    starts.iter().filter(fits).map(|at| at + 1).collect()
}

fn matches(regex: &str, word: &str) -> bool {
    let body = regex.strip_prefix('^').and_then(|rest| rest.strip_suffix("$\n")).unwrap();
    body != ".^"
        && counted(&mut format!("({body})").as_bytes(), word.as_bytes(), Places::from([0]))
            .contains(&word.len())
}

#[test]
fn a_regex_matches_the_words_of_its_automaton() {
    let alphabets = [
        (["a", "b", "c"], ""),
        (["+", "(", "."], ""),
        (["\\", "é", " "], ""),
        (["1", "12", "2"], " "),
        (["go", "$", "a|b"], " "),
    ];
    for (seed, (symbols, gap)) in (0..200).zip(alphabets.iter().cycle()) {
        let (alphabet, dfa) = (Alphabet::from_iter(symbols), random_dfa(&mut random(seed)));
        let regex = export(&given(&alphabet, &dfa), Export::Regex);
        for word in short_words(3) {
            let text = if word.is_empty() { String::new() } else { alphabet.join(&word, gap) };
            assert_eq!(matches(&regex, &text), dfa.accepts(&word), "`{text}` and {regex}");
        }
    }
}

#[test]
fn a_regex_is_as_a_person_would_write_it() {
    for (grammar, regex) in [
        ("S -> z S | ε", "^z*$\n"),
        ("S -> z S | z", "^z+$\n"),
        ("S -> g o | g o n e", "^go(ne)?$\n"),
        ("S -> + '(' . '\\'", "^\\+\\(\\.\\\\$\n"),
        ("S -> a S | b S | é", "^[ab]*é$\n"),
        ("S -> open A\nA -> read A | close", "^open( read)* close$\n"),
        ("S -> ε", "^$\n"),
        ("S -> S", "^.^$\n"),
    ] {
        assert_eq!(export(&read(grammar), Export::Regex), regex);
    }
}

#[test]
fn a_regex_too_deep_for_python_is_refused() {
    let dfa = Dfa::new(vec![true; 1000], (1..1000).map(|to| (to - 1, to % 2, to))).unwrap();
    let model = given(&Alphabet::from_iter(["a", "b"]), &dfa);
    let error = model::export(&model, Export::Regex, &Budget::default()).unwrap_err().to_string();
    assert!(error.contains("too deep for Python"), "{error}");
}

#[test]
fn a_regex_that_would_explode_is_refused() {
    let mut random = random(0);
    let edges = (0..600).map(|edge| (edge / 3, edge % 3, random.random_range(0..200)));
    let dfa = Dfa::new((0..200).map(|state| state % 2 == 0).collect(), edges).unwrap();
    let model = given(&Alphabet::from_iter(["a", "b", "c"]), &dfa);
    let error = model::export(&model, Export::Regex, &Budget::default()).unwrap_err().to_string();
    assert!(error.contains("characters") && error.ends_with("`att` can"), "{error}");
}
