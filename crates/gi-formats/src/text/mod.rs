//! The one path by which every file is unpacked, decoded and cut into lines.

mod decode;
mod progress;
mod stream;

use std::path::Path;

pub use progress::Progress;
pub(crate) use stream::{Text, for_each_line};

use crate::Result;

/// The whole text of a file, or of standard input for `-`. It may be gzipped, and UTF-8 or, after
/// a byte-order mark, UTF-16. Every line end becomes `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    let text = Text::open(path)?;
    text.check_unfenced("")?;
    text.into_string()
}

/// `text` without blanks at its ends, nor the byte-order mark that joining files leaves there.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

/// `text` for a message: in backquotes, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// What the file `name` ends in, in lower case, but for `.gz`.
pub(crate) fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
