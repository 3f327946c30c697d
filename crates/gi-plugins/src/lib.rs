//! All of `gi` that works by name over the registry: the catalog, pipeline expressions and
//! configs, model files, and programs as teachers. The [`prelude`] is the one import that a program needs.
//!
//! ```
//! use gi_plugins::prelude::*;
//!
//! let pipeline = Psi::default().then(Control::new(2)).learner(Ktlss::new(2))?;
//! assert_eq!(pipeline.to_string(), parse_pipeline("Ψ∘Control∘2-TLSS")?.to_string());
//!
//! let model = pipeline.learn(&Sample::positive(["ab", "aabb", "aaabbb"]))?;
//! assert!(model.accepts("aaaaabbbbb")?);
//! assert_eq!(model.class().within, Family::EvenLinear);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod catalog;
pub mod conformance;
mod error;
mod files;
pub mod prelude;
mod process;
mod reference;
pub mod search;
mod spec;
pub mod teachers;

pub use error::{Error, Mistake, Result};
pub use files::{load_model, save_model};
pub use process::Process;
pub use reference::reference;
pub use spec::{Spec, parse_pipeline, to_config};
