//! Morphisms, which rename, erase or label letters.

mod labelling;
mod map;
mod mggi;
mod tier;

pub use {labelling::*, map::Map, mggi::Mggi, tier::Tier};
