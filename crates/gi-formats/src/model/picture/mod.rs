//! Pictures of models and of single words, as DOT and as SVG that needs no Graphviz.

mod arcs;
mod automata;
mod canvas;
mod derivation;
mod dot;
mod layers;
mod sheet;

pub use arcs::draw_arcs;
pub use derivation::draw_derivation;

use super::export::Source;
use crate::{Error, Result};

/// A format of pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    /// A graph for Graphviz to lay out.
    Dot,
    /// A finished picture.
    Svg,
}

impl std::str::FromStr for Picture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &*name.to_lowercase() {
            "dot" => Ok(Self::Dot),
            "svg" => Ok(Self::Svg),
            _ => Err(Error::Refused(format!("a picture is `dot` or `svg`, not `{name}`"))),
        }
    }
}

pub(super) fn draw_model(source: &Source, picture: Picture) -> Result<String> {
    let sheet = sheet::Sheet::of(source)?;
    match picture {
        Picture::Dot => Ok(dot::write(&sheet)),
        Picture::Svg => automata::draw(&sheet, source.budget),
    }
}

/// `symbol` with what could not be seen, or could not stand in XML, made visible.
fn visible(symbol: &str) -> String {
    let show = |c: char| match c {
        ' ' => "␣".to_owned(),
        _ if c.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&c) => {
            c.escape_debug().to_string()
        }
        _ => c.to_string(),
    };
    symbol.chars().map(show).collect()
}
