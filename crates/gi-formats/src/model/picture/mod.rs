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
use crate::Result;
use crate::named::named;

named! {
    /// A format of pictures.
    Picture {
        /// A graph for Graphviz to lay out.
        Dot = "dot",
        /// A finished picture.
        Svg = "svg",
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
