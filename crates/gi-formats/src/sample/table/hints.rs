//! Advice for a table that may mean more than the roles that its columns got.

use super::grid::Grid;
use super::header::EVENT_NAMES;
use super::roles::Roles;
use crate::sample::Options;
use crate::sample::fields::{WORD_NAMES, is_named};
use crate::text::quote;

/// Headings of a column that says which word an event belongs to have one of these in them.
const CASE_NAMES: [&str; 4] = ["case", "session", "trace", "id"];

/// A notice for a table that may be an event log. If its events would not even be read, because
/// another column comes first, it is refused.
pub fn event_log(grid: &Grid, roles: &Roles, options: &Options) -> Result<Option<String>, String> {
    let heading = |column: usize| grid.header.as_ref().map_or("", |header| header.cell(column));
    if options.id.is_some() || is_named(heading(roles.word), WORD_NAMES) {
        return Ok(None);
    }
    let mut columns = grid.used();
    columns.retain(|&column| ![roles.label, roles.count].contains(&Some(column)));
    let events = columns.iter().copied().find(|&column| is_named(heading(column), EVENT_NAMES));
    let repeats = |column: usize| 3 * grid.values(column).len() <= 2 * grid.rows.len();
    let is_headed_as_cases = |&column: &usize| {
        let heading = heading(column).to_lowercase();
        CASE_NAMES.iter().any(|name| heading.contains(name))
    };
    let mut repeating = columns.iter().copied().filter(|&it| Some(it) != events && repeats(it));
    let cases = match (events, &columns[..]) {
        _ if grid.rows.is_empty() => None,
        (Some(_), _) => repeating.clone().find(is_headed_as_cases).or_else(|| repeating.next()),
        (None, &[first, _, ..]) => Some(first).filter(|&first| repeats(first)),
        (None, _) => None,
    };
    let Some(cases) = cases else { return Ok(None) };
    let (title, number) = (grid.title(cases), cases + 1);
    let advice = format!("if the rows with one value in {title} are one word, pass --id {number}");
    match events {
        Some(events) if events != roles.word && options.word.is_none() => Err(format!(
            "this looks like an event log: {advice}; if each row is a word, name its column with \
             --word"
        )),
        _ => Ok(Some(format!("each row is read as a word; {advice}"))),
    }
}

/// A notice for a table without labels, if one of its columns may have been meant as such.
pub fn labels(grid: &Grid, roles: &Roles, options: &Options) -> Option<String> {
    if options.label.is_some() || roles.label.is_some() || roles.id.is_some() {
        return None;
    }
    let has_labels =
        |&column: &usize| grid.is_mostly_labels(column) && grid.has_both_labels(column);
    let (column, fix) = match (roles.others.iter().copied().find(has_labels), &roles.others[..]) {
        (Some(column), _) => (column, format!("pass --label {}", column + 1)),
        (None, &[column]) if grid.used().len() == 2 && grid.rows.len() > 2 => {
            let values = Vec::from_iter(grid.values(column).into_iter().map(quote));
            if values.len() != 2 || grid.holds_counts(column) {
                return None;
            }
            (column, format!("write 1 or 0 in place of {}", values.join(" and ")))
        }
        _ => return None,
    };
    Some(format!("all words are positive; if {} labels them, {fix}", grid.title(column)))
}
