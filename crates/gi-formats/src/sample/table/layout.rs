//! All that must be known of a table before its rows are read.

use gi_core::plural;

use super::grid::Grid;
use super::hints;
use super::roles::Roles;
use crate::sample::Options;
use crate::text::Text;
use crate::{Error, Result};

/// The shape of a table.
#[derive(Debug)]
pub struct Layout {
    pub(super) delimiter: u8,
    /// The line of the header, or 0.
    pub(super) header_line: u64,
    pub(super) header: Vec<String>,
    pub(super) width: usize,
    pub(super) roles: Roles,
    /// The label column starts with nothing but `1`, so it may yet turn out to hold counts.
    pub label_may_be_count: bool,
}

impl Layout {
    pub fn new(text: &Text, options: &Options, notices: &mut Vec<String>) -> Result<Self> {
        let grid = Grid::of(&text.name, text.head(), options);
        let first_line = grid.header.iter().chain(&grid.rows).next().map_or(1, |row| row.line);
        let at = |cause| Error::at(&text.name, first_line, cause);
        let roles = Roles::choose(&grid, options, notices).map_err(at)?;
        let hint = hints::event_log(&grid, &roles, options).map_err(at)?;
        notices.extend(hint.or_else(|| hints::labels(&grid, &roles, options)));
        if let Some(header) = grid.header.as_ref().filter(|header| !header.gives_a_role(options)) {
            let (line, title) = (header.line, grid.title(roles.word));
            notices.push(format!("line {line} is read as the header, and {title} as the word"));
        }
        if grid.titles > 0 {
            notices.push(format!("skipped {} above the header", plural(grid.titles, "line")));
        }
        let is_all_ones = |column| grid.column(column).all(|cell| cell == "1");
        let label_may_be_count = roles.label_is_guessed && roles.label.is_some_and(is_all_ones);
        let Grid { delimiter, header, width, .. } = grid;
        let (header_line, header) = header.map(|it| (it.line, it.cells)).unwrap_or_default();
        Ok(Self { delimiter, header_line, header, width, roles, label_may_be_count })
    }

    pub fn is_labelled(&self) -> bool {
        self.roles.label.is_some()
    }

    pub fn is_event_log(&self) -> bool {
        self.roles.id.is_some()
    }
}
