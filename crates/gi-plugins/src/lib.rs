//! All of `gi` that works by name over the registry.

pub mod teachers;

use {gi_learners as _, gi_transforms as _};
