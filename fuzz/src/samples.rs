//! Sample files.

use std::io::Cursor;

use gi_formats::sample::{Column, Conflicts, Format, Leaves, Options, Reader, read_from};

/// The files of Abbadingo, PAutomaC and STAMINA.
pub fn competition(bytes: &[u8]) -> bool {
    let formats = [Format::Abbadingo, Format::Pautomac, Format::Stamina];
    exercise("sample", bytes, formats.map(|format| given(Some(format))))
}

/// Tables and event logs, and whatever else a file without a name is taken for.
pub fn table(bytes: &[u8]) -> bool {
    let log = Options { id: Some(Column::Number(1)), ..Options::default() };
    let aligned = Options { aligned: true, ..Options::default() };
    exercise("sample.csv", bytes, [given(None), log, aligned])
        | exercise("sample", bytes, [given(None), given(Some(Format::Jsonl))])
}

/// Skeletons and Penn trees.
pub fn tree(bytes: &[u8]) -> bool {
    let words = Options { leaves: Leaves::Words, ..Options::default() };
    exercise("sample.trees", bytes, [given(None), words])
}

fn given(format: Option<Format>) -> Options {
    Options { format, ..Options::default() }
}

/// Whether any of the `ways` reads the file. An error names it, and brackets lie within their word.
fn exercise(name: &str, bytes: &[u8], ways: impl IntoIterator<Item = Options>) -> bool {
    let mut is_read = false;
    for options in ways {
        let reader = Reader::new(name, Cursor::new(bytes.to_vec()), &options);
        match reader.and_then(|reader| read_from(vec![reader], Vec::new(), Conflicts::Majority)) {
            Err(error) => assert!(error.to_string().contains(name), "{error}"),
            Ok(loaded) => {
                for example in loaded.sample.iter() {
                    let length = example.word.len() as u32;
                    assert!(
                        example.brackets.iter().all(|it| it.start <= it.end && it.end <= length)
                    );
                }
                is_read = true;
            }
        }
    }
    is_read
}
