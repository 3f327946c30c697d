//! Bytes to lines.

use gi_core::Written;
use gi_formats::sample::Options;
use gi_formats::{Error, read_text};

use crate::round_trip::{gzip, utf16};
use crate::{assert_has, open, rows};

#[test]
fn bytes_that_are_not_text_get_their_line() {
    assert_has(&rows("data", b"a\r\nb\r\ncaf\xe9\r\n"), &["line 3", "0xE9", "UTF-8"]);
    assert_has(&rows("data", b"\xef\xbb\xbfa\ncaf\xe9\n"), &["line 2", "UTF-8"]);
    assert_has(&rows("data", b"a\0\n\0"), &["line 1", "UTF-8"]);
    assert_has(&rows("data", b"\xff\xfea\0\n\0\x00\xd8b\0"), &["line 2", "UTF-16"]);
    let late = ["abc\n".repeat(50_000).as_bytes(), b"\xff\n"].concat();
    assert_has(&rows("data", late), &["line 50001", "UTF-8"]);
}

#[test]
fn a_gzip_file_is_read_to_its_last_member_and_must_be_whole() {
    let packed = [gzip(b"ab\n"), gzip(b"b\n")].concat();
    assert_eq!(rows("data.gz", &packed), "+a·b +b");
    assert_has(&rows("data.gz", &packed[..packed.len() - 6]), &["cannot read data.gz"]);
}

#[test]
fn a_line_end_may_fall_across_two_chunks() {
    let aligned = Options { aligned: true, ..Options::default() };
    for shift in 1..=3 {
        let file = "b".repeat(shift) + &"\r\na".repeat(50_000);
        let mut count = 0;
        let counted = open("data", file, &aligned).unwrap().for_each(|row| {
            count += 1;
            assert_eq!(row.line, count);
            Ok::<_, Error>(())
        });
        assert_eq!((counted.is_ok(), count), (true, 50_001));
    }
}

#[test]
fn a_word_may_be_longer_than_any_buffer() {
    let (chars, tokens) = ("ab".repeat(200_000), "a b ".repeat(200_000));
    for (file, word) in [
        (format!("{chars}\n"), Written::Text(&chars)),
        (format!("word,label\n\"{chars}\",1\n"), Written::Text(&chars)),
        (format!("1 2\n1 400000 {tokens}\n"), Written::Tokens(tokens.trim_end())),
    ] {
        let mut matches = Vec::new();
        let read = open("data", file, &Options::default()).unwrap().for_each(|row| {
            matches.push(row.word == word);
            Ok::<_, Error>(())
        });
        assert_eq!((read.is_ok(), matches), (true, vec![true]));
    }
}

#[test]
fn accents_are_one_symbol_however_they_are_composed() {
    assert_eq!(rows("data", "e\u{301}n\u{325}\né\n"), "+é·n\u{325} +é");
}

#[test]
fn whole_files_take_the_same_path() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, gzip(&utf16("S -> 'é'\r\n"))).unwrap();
    assert_eq!(read_text(file.path()).unwrap(), "S -> 'é'\n");
}

#[test]
fn a_markdown_fence_is_no_word_unless_lines_are_asked_for() {
    assert_has(&rows("data.csv", "```csv\nword\nab\n```\n"), &["line 1", "Markdown fence"]);
    assert_has(&rows("data", "Words:\n```\nab\n```\n"), &["line 2", "--format lines"]);
    let lines = Options { format: "lines".parse().ok(), ..Options::default() };
    assert_eq!(crate::outcome("data", "```\n", &lines), "+`·`·`");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "```\nS -> a\n```\n").unwrap();
    assert_has(&read_text(file.path()).unwrap_err().to_string(), &["line 1", "Markdown fence"]);
}
