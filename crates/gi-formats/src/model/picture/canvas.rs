//! The few shapes of SVG that the pictures need. Coordinates are pixels, from the top left.

use unicode_segmentation::UnicodeSegmentation;

pub(super) type Point = (f64, f64);

/// The height of a line of text.
pub(super) const LINE: f64 = 17.0;
/// The blank border around a picture.
const BORDER: f64 = 16.0;

pub(super) const INK: &str = "#222222";
pub(super) const GREY: &str = "#777777";
/// The colour of nonterminals.
pub(super) const BLUE: &str = "#0b5cad";

/// How wide `text` is. The font has a fixed pitch, so this is known without the font.
pub(super) fn width(text: &str) -> f64 {
    let columns =
        |grapheme: &str| if grapheme.starts_with(|c| c >= '\u{2e80}') { 2.0 } else { 1.0 };
    8.5 * text.graphemes(true).map(columns).sum::<f64>()
}

/// The width and the height of `lines`.
pub(super) fn size(lines: &[String]) -> Point {
    (lines.iter().map(|line| width(line)).fold(0.0, f64::max), LINE * lines.len() as f64)
}

/// Grows to hold what is drawn. Strokes lie under discs, and those under text.
#[derive(Default)]
pub(super) struct Canvas {
    strokes: String,
    discs: String,
    texts: String,
    least: Point,
    most: Point,
}

impl Canvas {
    fn hold(&mut self, (x, y): Point, (width, height): Point) {
        self.least = (self.least.0.min(x - width / 2.0), self.least.1.min(y - height / 2.0));
        self.most = (self.most.0.max(x + width / 2.0), self.most.1.max(y + height / 2.0));
    }

    /// The lowest place that is drawn on.
    pub fn bottom(&self) -> f64 {
        self.most.1
    }

    /// `lines`, centred on a point.
    pub fn text(&mut self, (x, y): Point, lines: &[String], colour: &str) {
        let size = size(lines);
        self.hold((x, y), size);
        for (line, row) in lines.iter().zip(0..) {
            let baseline = y - size.1 / 2.0 + LINE * (f64::from(row) + 0.78);
            let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            self.texts += &format!(
                "<text x=\"{x:.1}\" y=\"{baseline:.1}\" fill=\"{colour}\">{line}</text>\n"
            );
        }
    }

    /// A line of text that hides the strokes behind it.
    pub fn label(&mut self, (x, y): Point, text: &str, colour: &str) {
        let width = width(text) + 6.0;
        let (left, top) = (x - width / 2.0, y - LINE / 2.0);
        self.discs += &format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width}\" height=\"{LINE}\" stroke=\"none\"/>\n"
        );
        self.text((x, y), &[text.to_owned()], colour);
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64) {
        self.hold((x, y), (2.0 * radius, 2.0 * radius));
        self.discs += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"/>\n");
    }

    /// Straight lines through `points`.
    pub fn line(&mut self, points: &[Point], colour: &str) {
        let path = self.path(points, 'L');
        self.strokes += &format!("<path d=\"{path}\" stroke=\"{colour}\"/>\n");
    }

    /// Cubic curves: a start, and then two control points and an end for each.
    pub fn curve(&mut self, points: &[Point], colour: &str, is_dashed: bool) {
        let path = self.path(points, 'C');
        let dashes = if is_dashed { " stroke-dasharray=\"5 3\"" } else { "" };
        self.strokes += &format!("<path d=\"{path}\" stroke=\"{colour}\"{dashes}/>\n");
    }

    /// The head of an arrow that comes from `tail` and ends at `tip`.
    pub fn arrowhead(&mut self, tail: Point, tip: Point, colour: &str) {
        let angle = (tail.1 - tip.1).atan2(tail.0 - tip.0);
        let barb = |turn: f64| polar(tip, 10.0, angle + turn);
        let path = self.path(&[tip, barb(0.35), barb(-0.35)], 'L');
        self.strokes += &format!("<path d=\"{path}Z\" fill=\"{colour}\"/>\n");
    }

    fn path(&mut self, points: &[Point], command: char) -> String {
        let mut path = String::from("M");
        for (index, &(x, y)) in points.iter().enumerate() {
            self.hold((x, y), (0.0, 0.0));
            path += &format!("{x:.1} {y:.1}{}", if index == 0 { command } else { ' ' });
        }
        path
    }

    pub fn finish(self) -> String {
        let Self { strokes, discs, texts, least, most } = self;
        let (left, top) = ((least.0 - BORDER).floor(), (least.1 - BORDER).floor());
        let (width, height) = ((most.0 + BORDER - left).ceil(), (most.1 + BORDER - top).ceil());
        let size = format!("width=\"{width}\" height=\"{height}\"");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{left} {top} {width} {height}\">\n\
             <rect x=\"{left}\" y=\"{top}\" {size} fill=\"white\"/>\n\
             <g fill=\"none\" stroke-width=\"1.2\">\n{strokes}</g>\n\
             <g fill=\"white\" stroke=\"{INK}\" stroke-width=\"1.2\">\n{discs}</g>\n\
             <g font-family=\"monospace\" font-size=\"14\" text-anchor=\"middle\">\n{texts}</g>\n\
             </svg>\n"
        )
    }
}

/// The point at that distance and angle from `centre`.
pub(super) fn polar(centre: Point, distance: f64, angle: f64) -> Point {
    (centre.0 + distance * angle.cos(), centre.1 + distance * angle.sin())
}
