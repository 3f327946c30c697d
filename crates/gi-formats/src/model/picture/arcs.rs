//! A word with arcs between the positions that are read together.

use gi_core::EMPTY_WORD;

use super::canvas::{self, Canvas, GREY, INK, LINE};
use super::dot::{Digraph, quoted};
use super::{Picture, visible};

/// Groups take these in turn. They stay apart for the colour-blind.
const COLOURS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b"];

/// One position of the word.
struct Place {
    text: String,
    /// The first group that reads it.
    group: Option<usize>,
}

impl Place {
    /// The number of the group, counted from 1.
    fn step(&self) -> String {
        self.group.map_or(String::new(), |group| (group + 1).to_string())
    }
}

/// The word `symbols`, with arcs that join the positions of each of `groups`, as
/// [`Model::reading`](gi_core::Model::reading) gives them. Under a symbol is the number of its group.
pub fn draw_arcs(symbols: &[String], groups: &[Vec<usize>], picture: Picture) -> String {
    let mut places: Vec<_> =
        symbols.iter().map(|symbol| Place { text: visible(symbol), group: None }).collect();
    let mut arcs = Vec::new();
    for (group, positions) in groups.iter().enumerate() {
        let mut positions: Vec<_> =
            positions.iter().copied().filter(|&at| at < symbols.len()).collect();
        positions.sort_unstable();
        for &at in &positions {
            places[at].group.get_or_insert(group);
        }
        arcs.extend(positions.windows(2).map(|two| (two[0], two[1], colour(group))));
    }
    if places.is_empty() {
        places.push(Place { text: EMPTY_WORD.to_owned(), group: None });
    }
    match picture {
        Picture::Dot => as_dot(&places, &arcs),
        Picture::Svg => as_svg(&places, &arcs),
    }
}

fn colour(group: usize) -> &'static str {
    COLOURS[group % COLOURS.len()]
}

fn as_dot(places: &[Place], arcs: &[(usize, usize, &str)]) -> String {
    let mut graph = Digraph::of_labels();
    for (at, place) in places.iter().enumerate() {
        let label = quoted(&format!("{}\n{}", place.text, place.step()));
        graph.add(format_args!("w{at} [label={label}]"));
    }
    graph.add_row(places.len());
    for (from, to, colour) in arcs {
        let style = format!("dir=none, constraint=false, color=\"{colour}\"");
        graph.add(format_args!("w{from}:n -> w{to}:n [{style}]"));
    }
    graph.finish()
}

fn as_svg(places: &[Place], arcs: &[(usize, usize, &str)]) -> String {
    let (mut canvas, mut xs, mut left) = (Canvas::default(), Vec::new(), 0.0);
    for place in places {
        let width = canvas::width(&place.text).max(canvas::width(&place.step())).max(17.0) + 10.0;
        let x = left + width / 2.0;
        canvas.text((x, 0.0), std::slice::from_ref(&place.text), INK);
        canvas.text((x, LINE + 2.0), &[place.step()], place.group.map_or(GREY, colour));
        xs.push(x);
        left += width;
    }
    for &(from, to, colour) in arcs {
        let (foot, middle) = (-LINE * 0.7, (xs[from] + xs[to]) / 2.0);
        let half = middle - xs[from];
        // Half an ellipse, in two quarters. Long arcs are flatter, and still nest.
        let (height, bulge) = (half.min(9.0 * half.sqrt()), 0.55);
        let quarter = |x: f64| {
            [(x, foot), (x, foot - bulge * height), (middle + bulge * (x - middle), foot - height)]
        };
        let top = [(middle, foot - height)];
        let points =
            quarter(xs[from]).into_iter().chain(top).chain(quarter(xs[to]).into_iter().rev());
        canvas.curve(&points.collect::<Vec<_>>(), colour, false);
    }
    canvas.finish()
}
