//! Membership, listing and drawing.

use gi_core::{Error, PatternMatcher};

use super::*;

/// The model has just the words of `truth` up to that length, however it is asked.
fn assert_language(model: &Model, letters: &str, longest: usize, truth: impl Fn(&str) -> bool) {
    let (mut words, mut random) = (model.words(&Budget::default()).unwrap(), seeded(0));
    for length in 0..=longest {
        let mut expected = words_of(letters, length);
        for word in &expected {
            assert_eq!(accepts(model, word), truth(word), "{word} in {}", brief(model));
        }
        expected.retain(|word| truth(word));
        let listed = words.of_length(length, usize::MAX).unwrap();
        let listed: Vec<_> = listed.iter().map(|word| model.symbols().join(word, "")).collect();
        assert_eq!(listed, expected, "{}", brief(model));
        let drawn = words.draw(length, &mut random).unwrap().map(|word| model.write(&word));
        assert!(drawn.map_or(expected.is_empty(), |word| expected.contains(&word)));
    }
}

#[test]
fn random_patterns_have_the_words_of_the_definition() {
    for seed in 0..150 {
        let pattern = random_pattern("01xxyyz", 7, &mut seeded(seed));
        assert_language(&binary(&pattern), "01", 9, |word| generates(&pattern, word));
    }
}

#[test]
fn the_survey_s_patterns() {
    let model = binary("0x01x");
    for word in ["00010", "01011", "0000100", "0010101", "0100110", "0110111", "000001000"] {
        assert!(accepts(&model, word));
    }
    // patt1(01110; 11)
    let mut found: Vec<_> = (1..=5).flat_map(|length| words_of("01x", length)).collect();
    found.retain(|one| {
        one.contains('x') && pattern_of(&binary(one)).instance(|_| &[1, 1]) == [0, 1, 1, 1, 0]
    });
    assert_eq!(found, ["01x0", "0x10"]);
}

#[test]
fn the_variants_have_the_words_of_their_definitions() {
    let columns = read("pattern x y x\nalphabet 0 1\nlengths equal");
    assert_language(&columns, "01", 9, |word| {
        let third = word.len() / 3;
        third > 0 && word.len() % 3 == 0 && word[..third] == word[2 * third..]
    });
    let barred = read("pattern x 0 ~x\nalphabet 0 1 2\npairs 0 1");
    assert_language(&barred, "012", 7, |word| {
        let half = &word[..word.len() / 2];
        let bar = half.replace('0', "-").replace('1', "0").replace('-', "1");
        !half.is_empty() && word == format!("{half}0{bar}")
    });
    let rectangles = [rectangle(1, 1), rectangle(1, 2), rectangle(2, 1)];
    assert_language(&read(RECTANGLES), "dlru", 6, |word| rectangles.iter().any(|one| one == word));
}

#[test]
fn long_words_and_many_variables_are_decided() {
    let half = random_word("01", 200_000, &mut seeded(1));
    assert!(accepts(&binary("xx"), &half.repeat(2)));
    assert!(!accepts(&binary("xx"), &format!("{half}0{half}1")));
    // Without the memory of dead ends this would try every way to place 30 letters among 300.
    let gaps: String = (1..=30).map(|number| format!("x{number} 0 ")).collect();
    let model = read(&format!("pattern {gaps} 1\nalphabet 0 1"));
    assert!(!accepts(&model, &"0".repeat(300)));
    assert!(accepts(&model, &("0".repeat(300) + "1")));
}

#[test]
fn a_hard_word_stops_at_the_budget() {
    let variables: String = (1..=12).map(|number| format!("x{number} ")).collect();
    let model = read(&format!("pattern {variables} {variables} 1\nalphabet 0 1"));
    let budget = Budget::default();
    budget.cancel();
    let verdict = PatternMatcher::new(pattern_of(&model).clone()).accepts(&[0; 201], &budget);
    assert_eq!(verdict, Err(Error::Cancelled));
}

#[test]
fn a_damaged_model_file_is_refused() {
    let json = binary("0xyx").to_json().unwrap();
    for (good, bad) in [
        ("{\"variable\":1}", "{\"variable\":7}"),
        ("{\"variable\":1}", "{\"barred\":1}"),
        ("{\"letter\":0}", "{\"letter\":2}"),
        ("[null,null]", "[null]"),
        ("\"pairs\":[]", "\"pairs\":[[0,0]]"),
    ] {
        assert!(
            json.contains(good) && Model::from_json(&json.replace(good, bad)).is_err(),
            "{bad}"
        );
    }
}
