//! The control coding for any tracks, of which the others are special cases. Linear time.

use gi_core::step::{Layout, Step};
use gi_core::{Error, Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Reads a word along tracks of any widths and directions.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tracks {
    /// A width and a direction for each track, apart by blanks, such as "2L 1R".
    pub layout: String,
}

impl Tracks {
    /// The coding for `layout`, such as `"2L 1L 1L"`.
    pub fn new(layout: &str) -> Self {
        Self { layout: layout.to_owned() }
    }
}

impl Transform for Tracks {
    fn lower(&self) -> Result<Vec<Step>> {
        let tracks: Result<Vec<_>, String> =
            self.layout.split_whitespace().map(str::parse).collect();
        Ok(Step::control(Layout::new(
            "tracks",
            tracks.map_err(|why| Error::parameter("tracks", why))?,
        )?))
    }

    fn notation(&self, inner: &str) -> String {
        format!("CONTROL(G_{{{}}}, {inner})", self.layout)
    }

    fn propose(_: &Summary) -> Vec<Self> {
        ["2L 1L", "1L 2L", "2L 1L 1L", "1L 2L 1L", "1L 1L 2L"].map(Self::new).to_vec()
    }
}

register!(Transform Tracks as "tracks" {
    summary: "Reads parts of a word in step, each with its own width and direction",
    source: "Fernau and Sempere 2000, Definitions 11 and 16 combined",
    example: "tracks(\"2L 1L 1L\")",
    positional: 1,
});
