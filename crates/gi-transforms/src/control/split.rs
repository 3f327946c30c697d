//! Splitting at markers, as Fernau and Sempere propose in section 7. Linear time.

use gi_core::step::{self, Direction, Step};
use gi_core::{Error, Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Cuts a word at markers and reads the pieces in step, padding the short ones.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Split {
    /// The symbols to cut at.
    pub markers: Vec<String>,
    /// For each piece, L or R: the end at which it is started. Pieces beyond these start at L.
    #[serde(default)]
    pub directions: String,
    /// The most pieces that a word may have. By default one more than there are markers, or as
    /// many as there are directions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
}

impl Split {
    /// Cuts at `markers`, and reads each piece from the left.
    pub fn new<S: Into<String>>(markers: impl IntoIterator<Item = S>) -> Self {
        let markers = markers.into_iter().map(Into::into).collect();
        Self { markers, directions: String::new(), pieces: None }
    }

    /// Starts the pieces at these ends, such as `"LR"`.
    pub fn directions(self, directions: &str) -> Self {
        Self { directions: directions.to_owned(), ..self }
    }
}

impl Transform for Split {
    fn lower(&self) -> Result<Vec<Step>> {
        let mut directions =
            Direction::list(&self.directions).map_err(|why| Error::parameter("split", why))?;
        let pieces = self.pieces.unwrap_or(directions.len().max(self.markers.len() + 1));
        if directions.len() > pieces {
            return Err(Error::parameter("split", "there are more directions than pieces"));
        }
        directions.resize(pieces.min(step::Split::MAX_PIECES + 1), Direction::Left);
        Ok(vec![Step::Split(step::Split::new(self.markers.clone(), directions)?)])
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let markers = &summary.markers[..summary.markers.len().min(4)];
        let together = (markers.len() > 1).then_some(markers);
        let variants = |markers: &[(String, usize)]| {
            let pieces = 1 + markers.iter().map(|marker| marker.1).sum::<usize>();
            let split = Self::new(markers.iter().map(|marker| &marker.0));
            let split = Self { pieces: (pieces > markers.len() + 1).then_some(pieces), ..split };
            // A bit for each piece that runs from the right. Many pieces all run one way.
            let masks = (0..1 << pieces)
                .filter(move |&mask| pieces <= 3 || mask == 0 || mask + 1 == 1 << pieces);
            masks.map(move |mask: usize| {
                let directions =
                    (0..pieces).map(|piece| if mask >> piece & 1 == 1 { 'R' } else { 'L' });
                Self { directions: directions.filter(|_| mask > 0).collect(), ..split.clone() }
            })
        };
        markers.chunks(1).chain(together).flat_map(variants).collect()
    }
}

register!(Transform Split as "split" {
    summary: "Cuts a word at markers and reads the pieces in step: ab#c is shown as [#] (a,c) (b,)",
    source: "Fernau and Sempere 2000, section 7",
    example: "split(\"+\", \"=\")",
    positional: 1,
});
