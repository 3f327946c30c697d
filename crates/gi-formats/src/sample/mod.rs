//! Reading samples: lines, tables, competition files, FASTA, JSON lines and trees.
//!
//! A [`Reader`] streams the rows of one file. [`read`] gathers several files into one
//! [`Sample`](gi_core::Sample).
//!
//! ```
//! use gi_formats::sample::{Conflicts, Format, Options, Reader, read_from};
//!
//! let file = "Form;Label\r\nab;yes\r\nba;no\r\n";
//! let reader = Reader::new("forms.csv", file.as_bytes(), &Options::default())?;
//! assert_eq!(reader.format(), Format::Table);
//! let loaded = read_from(vec![reader], Vec::new(), Conflicts::Stop)?;
//! assert_eq!(loaded.sample.negatives().count(), 1);
//! assert_eq!(loaded.origin(1), Some(("forms.csv", 3)));
//! # Ok::<(), gi_formats::Error>(())
//! ```

mod competition;
mod conflicts;
mod detect;
mod fasta;
mod fields;
mod jsonl;
mod lines;
mod load;
mod options;
mod parser;
mod reader;
mod row;
mod spelled_out;
mod symbols;
mod table;
mod trees;

pub use load::{Loaded, open, read, read_from};
pub use options::{Column, Conflicts, Format, Leaves, Options};
pub use reader::Reader;
pub use row::Row;
pub use spelled_out::{LineWriter, joined_line};

pub use crate::text::Progress;
