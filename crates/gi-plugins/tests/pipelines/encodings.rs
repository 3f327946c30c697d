//! What each transform shows the learner.

use gi_core::step::Step;
use gi_core::{Codec, Error};
use gi_plugins::Spec;
use gi_plugins::prelude::*;

use crate::{all_words, encode};

#[test]
fn permutation_stages_show_the_inverse_of_their_family() {
    for (stage, shown) in [
        ("psi", "ahbgcfde"),
        ("psi(left=2, right=1)", "abhcdgef"),
        ("psi(left=1, right=2)", "ahgbfecd"),
        ("inverse(psi)", "aceghfdb"),
        ("reverse", "hgfedcba"),
        ("mixture(reverse, 8, psi)", "ahbgcfde"),
        ("mixture(reverse, 9, psi)", "hgfedcba"),
    ] {
        assert_eq!(encode(stage, "abcdefgh").replace(' ', ""), shown, "{stage}");
    }
    assert_eq!(encode("compose(psi, reverse)", "abcde"), encode("reverse | psi", "abcde"));
}

/// ψ at that length: where each position of the word is shown.
fn family(expression: &str, length: usize) -> Vec<usize> {
    let word = &"abcdefghijklmnop"[..length];
    let shown = encode(expression, word).replace(' ', "");
    word.chars().map(|letter| shown.find(letter).unwrap() + 1).collect()
}

#[test]
fn psi_is_the_family_of_example_3() {
    assert_eq!(family("psi", 5), [1, 3, 5, 4, 2]);
    assert_eq!(family("compose(psi, psi)", 11), [1, 5, 9, 10, 6, 2, 4, 8, 11, 7, 3]);
    for n in 1..16 {
        let defined = (1..=n).map(|m| if 2 * m <= n + 1 { 2 * m - 1 } else { 2 * (n - m + 1) });
        assert_eq!(family("psi", n), defined.collect::<Vec<_>>());
    }
}

#[test]
fn control_words_are_those_of_the_universal_grammars() {
    for (stage, shown) in [
        ("control(2)", "(ab) (cd) (ef) [g]"),
        ("linear(1,1)", "(a,g) (b,f) (c,e) [d]"),
        ("linear(2,1)", "(ab,g) (cd,f) [e]"),
        ("linear(1,2)", "(a,fg) (b,de) [c]"),
        ("parallel(LL)", "(a,d) (b,e) (c,f) [g]"),
        ("parallel(RL)", "(c,d) (b,e) (a,f) [g]"),
        ("parallel(RR)", "(c,g) (b,f) (a,e) [d]"),
        ("tracks(\"2L 1L 1L\")", "(ab,c,d) [efg]"),
        ("takada(2)", "((a,g),[d]) ((b,f),(c,e)) []"),
        ("split(c, e, directions=LR)", "[ce] (a,d,f) (b,,g)"),
    ] {
        assert_eq!(encode(stage, "abcdefg"), shown, "{stage}");
    }
    assert_eq!(encode("linear(1,1)", "abcd"), "(a,d) (b,c) []");
    assert_eq!(encode("sigma", "abcd"), "(a,d) (b,c)");
}

#[test]
fn a_string_with_the_final_letter_out_of_place_encodes_nothing() {
    let mut codec = Codec::new(&Control::new(2), Spelling::default()).unwrap();
    for text in ["(ab)", "[a] (ab)", "[] []", "ε"] {
        let letters = codec.read_letters(text).unwrap();
        assert!(
            matches!(codec.decode(&letters, &Budget::default()), Err(Error::Decode { .. })),
            "{text}"
        );
    }
    assert!(codec.read_letters("(abc)").is_err());
}

#[test]
fn the_valid_encodings_are_the_encodings_of_all_words() {
    let budget = Budget::default();
    for expression in
        ["control(2)", "sigma | psi", "takada(2)", "control(2) | reverse", "split(b) | control(2)"]
    {
        let transforms = Spec::expression(expression).transforms().unwrap();
        let mut codec = Codec::new(&transforms, Spelling::default()).unwrap();
        codec.lexer_mut().word("ab");
        let valid = codec.valid_encodings(&budget).unwrap().unwrap();
        for word in all_words("ab", 8) {
            assert!(
                codec.encode(&word, &budget).map_or(true, |letters| valid.accepts(letters)),
                "{expression} {word}"
            );
        }
        let letters = codec.letters().len();
        for length in 0..4 {
            let wrong =
                |one: &[Symbol]| Ok(valid.accepts(one) != codec.decode(one, &budget).is_ok());
            assert_eq!(
                gi_core::words_where(length, letters, 1, &budget, wrong).unwrap(),
                Vec::<Vec<Symbol>>::new(),
                "{expression}"
            );
        }
    }
    let irregular = Control::new(2).then(Inverse::new(Psi::default()));
    let mut codec = Codec::new(&irregular, Spelling::default()).unwrap();
    codec.lexer_mut().word("ab");
    assert_eq!(codec.valid_encodings(&budget).unwrap(), None);
}

#[test]
fn inverse_pairs_and_idle_tracks_are_dropped() {
    for expression in [
        "psi | inverse(psi)",
        "reverse | reverse",
        "psi(left=3, right=0)",
        "psi | reverse | inverse(psi | reverse)",
    ] {
        let transforms = Spec::expression(expression).transforms().unwrap();
        assert_eq!(
            Codec::new(&transforms, Spelling::default()).unwrap().steps(),
            [] as [Step; 0],
            "{expression}"
        );
    }
}

#[test]
fn letters_are_made_as_they_occur() {
    let tokens = Spelling { unit: Unit::Tokens, lowercase: false };
    let word = (0..5000).map(|symbol| format!("s{symbol} ")).collect::<String>();
    let mut codec = Codec::new(&Control::new(8), tokens).unwrap();
    assert_eq!(codec.encode(&word, &Budget::default()).unwrap().len(), 626);
    assert_eq!(codec.letters().len(), 626);
}
