//! The names and values of the fields beside a word, which tables and JSON share.

use crate::text::quote;

pub const WORD_NAMES: &[&str] = &["word", "form", "sequence", "string"];
pub const LABEL_NAMES: &[&str] = &["label", "class", "type"];
pub const COUNT_NAMES: &[&str] = &["count", "frequency", "freq"];

/// Whether `text` is one of `names`, in any case, perhaps in the plural.
pub fn is_named(text: &str, names: &[&str]) -> bool {
    let singular = text.strip_suffix(['s', 'S']).unwrap_or(text);
    names.iter().any(|name| name.eq_ignore_ascii_case(text) || name.eq_ignore_ascii_case(singular))
}

/// Whether the label `text` says that its word is in the language.
pub fn polarity(text: &str) -> Option<bool> {
    let among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    if among(&["1", "true", "+", "yes", "accept", "1.0"]) {
        return Some(true);
    }
    among(&["0", "false", "-", "no", "reject", "0.0", "−", "–"]).then_some(false)
}

/// The label that `text` is: `None` for `?`, which says that it is not known.
pub fn label(text: &str) -> Result<Option<bool>, String> {
    match polarity(text) {
        None if text.is_empty() => Err("the label is missing (`?` marks it unknown)".to_owned()),
        None if text != "?" => {
            Err(format!("unknown label {}: a label is 1/0, true/false, +/- or yes/no", quote(text)))
        }
        known => Ok(known),
    }
}

/// The count that `text` is. A spreadsheet may have written it with an exponent, or added zeros
/// after a decimal mark; three of them could as well be thousands.
pub fn count(text: &str) -> Result<u64, String> {
    whole_number(text)
        .ok_or_else(|| format!("the count {} is not a plain whole number", quote(text)))
}

pub fn is_count(text: &str) -> bool {
    whole_number(text).is_some()
}

fn whole_number(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| match text.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole.parse().ok(),
        _ if text.contains("E+") || text.contains("e+") => {
            text.parse::<f64>().ok()?.to_string().parse().ok()
        }
        _ => None,
    })
}

/// Whether more than half of `items` pass `test`.
pub fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}
