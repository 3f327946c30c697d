//! Several files as one sample.

use gi_core::Unit;
use gi_formats::Result;
use gi_formats::sample::{Conflicts, Loaded, Options, read, read_from};

use crate::{assert_has, open, outcome};

fn load(files: &[&str], negatives: &[&str], conflicts: Conflicts) -> Result<Loaded> {
    let readers = |prefix: &str, files: &[&str]| -> Result<Vec<_>> {
        let open = |(index, file)| open(&format!("{prefix}{index}"), file, &Options::default());
        files.iter().enumerate().map(open).collect()
    };
    read_from(readers("good", files)?, readers("bad", negatives)?, conflicts)
}

fn refusal(files: &[&str], negatives: &[&str]) -> String {
    load(files, negatives, Conflicts::Stop).unwrap_err().to_string()
}

#[test]
fn a_word_labelled_both_ways_follows_the_rule() {
    let (good, bad) = (["a\nab\nab\nb\n"], ["ba\nab\nb\n"]);
    let parts = ["2 words", "`ab`", "good0, line 2", "bad0, line 2", "--conflicts"];
    assert_has(&refusal(&good, &bad), &parts);
    let origins = |rule| {
        let loaded = load(&good, &bad, rule).unwrap();
        assert_eq!(loaded.notices.len(), usize::from(rule != Conflicts::Keep));
        let origin = |index| loaded.origin(index).map(|(file, line)| format!("{file}:{line} "));
        (0..loaded.sample.len()).filter_map(origin).collect::<String>()
    };
    assert_eq!(origins(Conflicts::Drop), "good0:1 bad0:1 ");
    assert_eq!(origins(Conflicts::Majority), "good0:1 good0:2 good0:3 bad0:1 ");
    assert_eq!(origins(Conflicts::Keep).split_whitespace().count(), 7);
}

#[test]
fn unlabelled_rows_are_left_out_with_a_notice() {
    let loaded = load(&["3 2\n1 0\n-1 1 0\n0 1 1\n"], &[], Conflicts::Stop).unwrap();
    let origins = [0, 1, 2].map(|index| loaded.origin(index));
    assert_eq!(origins, [Some(("good0", 2)), Some(("good0", 4)), None]);
    assert_has(&loaded.notices.concat(), &["1 unlabelled row", "line 3"]);
}

#[test]
fn no_examples_is_an_error() {
    for file in ["", "\n\n", "word,label\n"] {
        assert_has(&refusal(&[file], &[]), &["good0", "no examples"]);
    }
    assert_has(&refusal(&["? 0 1\n"], &[]), &["no labelled examples"]);
}

#[test]
fn files_agree_on_what_a_symbol_is() {
    let loaded = load(&["go\nx\n", "go stop\n"], &[], Conflicts::Stop).unwrap();
    assert_eq!((loaded.sample.spelling().unit, loaded.sample.total_length()), (Unit::Tokens, 4));
    assert_has(&refusal(&["a b\n"], &["a\nba\n"]), &["bad0, line 2", "good0", "--symbols"]);
}

#[test]
fn a_file_of_rejected_words_has_no_accepted_one() {
    assert_has(&refusal(&["a\n"], &["b,0\nc,1\n"]), &["bad0, line 2", "--negative"]);
}

#[test]
fn labels_pair_with_lines_and_a_blank_line_is_the_empty_word() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let with = |labels| Options { labels: Some(write("labels", labels)), ..Options::default() };
    assert_eq!(outcome("data", "2 2\n\n1 0\n\n", &with("1\n0\n1\n\n")), "+2·2 -ε +1·0");
    assert_has(&outcome("data", "a\nb\n", &with("1\n")), &["data, line 2", "1 label"]);
    assert_has(&outcome("data", "a\n", &with("1\n0\n")), &["after 1 line", "2 labels"]);
    assert_has(&outcome("data", "a\nb\n", &with("1\n\n0\n")), &["labels, line 2", "missing"]);
    let loaded = read(&[write("a", "a\n")], &[write("b", "b\nc\n")], &with("1\n"), Conflicts::Stop);
    assert_eq!(loaded.unwrap().sample.negatives().count(), 2);
}
