//! Basic transition networks, and augmented ones by way of `rewrite`.

use gi_core::{Comparison, Family};

use super::*;

fn nested(outer: usize, inner: usize) -> String {
    format!("{0}a{1}c{1}a{0}", "b".repeat(outer), "b".repeat(inner))
}

fn assert_same(model: &Model, grammar: &str, longest: usize) {
    let comparison = model.compare(&read(grammar), longest, &Budget::default()).unwrap();
    assert_eq!(
        comparison,
        Comparison::EqualBelow(longest + 1),
        "{}",
        export(model, Export::Grammar)
    );
}

#[test]
fn chou_and_fu_s_network() {
    let square = (1..=3).flat_map(|outer| (1..=3).map(move |inner| nested(outer, inner)));
    let short = square.clone().filter(|word| word.len() <= 11);
    for model in [learn("btn", square), learn("btn", short)] {
        assert_same(&model, "S -> b S b | b a A a b\nA -> b A b | b c b", 25);
        assert!(accepts(&model, &nested(70, 45)) && !accepts(&model, &(nested(70, 45) + "b")));
        assert!(export(&model, Export::Dot).contains("dashed"));
    }
}

#[test]
fn layers_mix_only_where_the_sample_shows_it() {
    let halves = (0..=3).flat_map(|length| words_of("ab", length));
    let mirrored = halves.map(|half| format!("{half}c{}", half.chars().rev().collect::<String>()));
    assert_same(&learn("btn", mirrored.clone()), "S -> a S a | b S b | c", 13);
    let sorted = mirrored.filter(|word| !word[..word.len() / 2].contains("ab"));
    assert_same(&learn("btn", sorted), "S -> b S b | A\nA -> a A a | c", 13);
}

#[test]
fn random_self_embedding_languages_are_covered_and_pumped() {
    for seed in 0..100 {
        let random = &mut seeded(seed);
        let [u, v, w, x, y] =
            [0, 1, 1, 1, 0].map(|least| random_word("abc", random.random_range(least..=3), random));
        let word = |depth| format!("{u}{}{w}{}{y}", v.repeat(depth), x.repeat(depth));
        let mut words: Vec<_> = (0..4).map(word).collect();
        assert!(accepts(&learn("btn", &words), &word(25)), "{words:?}");
        words.extend((0..20).map(|_| random_word("abc", random.random_range(0..6), random)));
        let model = learn("btn", &words);
        assert!(words.iter().all(|word| accepts(&model, word)), "{words:?}");
    }
}

#[test]
fn rewriting_gives_three_equal_runs() {
    let word = |n: usize| ["a", "b", "c"].map(|letter| letter.repeat(n)).concat();
    let model = learn("rewrite(\"bbc\", \"bcb\") | btn", (1..=3).map(word));
    assert_eq!(model.class().within, Family::Other);
    assert!(export(&model, Export::Dot).contains("dashed"));
    assert!(accepts(&model, &word(60)) && !accepts(&model, &word(60)[1..]));
    for other in (0..=9).flat_map(|length| words_of("abc", length)).skip(1) {
        assert_eq!(accepts(&model, &other), other == word(other.len() / 3), "{other}");
    }
    let listed = model.words(&Budget::default()).unwrap().of_length(30, 5).unwrap();
    assert_eq!(listed.iter().map(|one| model.write(one)).collect::<Vec<_>>(), [word(10)]);
}

#[test]
fn a_rule_that_does_not_end_or_come_back_is_refused_with_the_word() {
    for (pipeline, word, cause) in [
        ("rewrite(a, aa) | btn", "bab", "the rewriting does not end"),
        ("rewrite(ab, bbaa) | btn", "aabb", "the rewriting does not end"),
        ("rewrite(aa, a) | btn", "baa", "the opposite rule does not end"),
        ("rewrite(bbc, bcb) | btn", "aabcbc", "the opposite rule gives `aabbcc`"),
    ] {
        let refusal = try_learn(pipeline, ["c", word]).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("cannot encode `{word}`")) && refusal.contains(cause),
            "{refusal}"
        );
    }
    assert!(gi_plugins::parse_pipeline("rewrite(a, a) | btn").is_err());
}

#[test]
fn a_very_long_word_does_not_hide_the_embedding_in_the_short_ones() {
    let nested = |depth: usize| "a".repeat(depth) + &"b".repeat(depth);
    let model = learn("btn", [1, 2, 3, 200_000].map(nested));
    assert!(accepts(&model, &nested(77)));
}
