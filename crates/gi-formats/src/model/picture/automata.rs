//! Drawing automata as SVG, from left to right.
//!
//! States stand in the even columns. An arrow has a slot in each column that it passes, and its
//! label in one of the odd ones, so no label lies on a state or on another label.

use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, PI};

use gi_core::{Budget, Groups, Nfa, plural};

use super::canvas::{self, BLUE, Canvas, GREY, INK, LINE, Point, polar};
use super::layers::{Layers, Slot};
use super::sheet::{Arrow, Sheet, state_label};
use super::visible;
use crate::Result;
use crate::model::Export;

/// Beyond this many slots, in all its automata together, nobody can follow a picture.
const MAX_SLOTS: usize = 50_000;
/// How far a loop rises above its state.
const LOOP: f64 = 26.0;
/// How far from level an arrow may leave a state, in radians. Loops have the top.
const STEEPEST: f64 = 0.9;

pub(super) fn draw(sheet: &Sheet, budget: &Budget) -> Result<String> {
    let states = sheet.automata.iter().map(|(_, nfa)| nfa.state_count()).sum();
    let too_large = || {
        let edges = sheet.automata.iter().map(|(_, nfa)| nfa.edges().count()).sum();
        let (states, edges) = (plural(states, "state"), plural(edges, "edge"));
        Export::Svg.refuse(format!("{states} and {edges} are too many to draw"), Export::Dot)
    };
    if states > MAX_SLOTS {
        return Err(too_large());
    }
    let (mut canvas, mut slots_left) = (Canvas::default(), MAX_SLOTS);
    if let Some(caption) = &sheet.caption {
        canvas.text(
            (canvas::width(caption) / 2.0 - 40.0, 0.0),
            std::slice::from_ref(caption),
            GREY,
        );
    }
    for (name, nfa) in &sheet.automata {
        let arrows: Vec<_> = sheet.arrows(nfa).collect();
        let ranks = ranks(nfa.state_count(), &arrows);
        let span = |arrow: &Arrow| ranks[arrow.from as usize].abs_diff(ranks[arrow.to as usize]);
        let slots = arrows.iter().map(|arrow| 2 * span(arrow)).sum();
        slots_left = slots_left.checked_sub(slots).ok_or_else(too_large)?;
        let (mut layers, routes) = plan(nfa, &ranks, &arrows);
        layers.arrange(if canvas.bottom() > 0.0 { canvas.bottom() + 24.0 } else { 0.0 }, budget)?;
        for (state, slot) in nfa.states().zip(&layers.slots) {
            canvas.circle(centre(slot), radius(slot));
            if nfa.is_accepting(state) {
                canvas.circle(centre(slot), radius(slot) - 4.0);
            }
            canvas.text(centre(slot), &state_label(nfa, state), INK);
        }
        draw_start(&mut canvas, &layers.slots[0], name.as_deref());
        for (arrow, route) in arrows.iter().zip(&routes) {
            draw_arrow(&mut canvas, arrow, route, &layers.slots);
        }
    }
    Ok(canvas.finish())
}

/// The slots of an arrow from left to right, those of its states too, and which one has its label.
struct Route {
    slots: Vec<usize>,
    labelled: usize,
}

/// The first slots are those of the states.
fn plan(nfa: &Nfa, ranks: &[usize], arrows: &[Arrow]) -> (Layers, Vec<Route>) {
    let mut layers = Layers::default();
    for (state, rank) in nfa.states().zip(ranks) {
        let (width, height) = canvas::size(&state_label(nfa, state));
        let radius = (width.hypot(height) / 2.0 + 5.0).max(19.0);
        let (column, width) = (2 * rank, 2.0 * radius);
        layers.add(Slot { column, width, above: radius, below: radius, ..Slot::default() });
    }
    let routes = arrows.iter().map(|arrow| route(&mut layers, arrow)).collect();
    (layers, routes)
}

/// The rank of each state. A state comes after those with an arrow to it; where cycles forbid
/// that, the one that was reached first goes first.
fn ranks(states: usize, arrows: &[Arrow]) -> Vec<usize> {
    let ends = arrows.iter().map(|arrow| (arrow.from, arrow.to)).filter(|(from, to)| from != to);
    let targets = Groups::new(states, ends.clone());
    let neighbours = Groups::new(states, ends.clone().flat_map(|(a, b)| [(a, b), (b, a)]));
    let mut waits_for = vec![0; states];
    ends.for_each(|(_, to)| waits_for[to as usize] += 1);
    let mut ranks: Vec<Option<usize>> = vec![None; states];
    let mut queue: BTreeSet<_> = (0..states as u32).map(|state| (true, state)).collect();
    while let Some((_, state)) = queue.pop_first() {
        let placed = neighbours.get(state).iter().filter_map(|&other| ranks[other as usize]);
        ranks[state as usize] = Some(placed.max().map_or(0, |rank| rank + 1));
        for &to in targets.get(state) {
            waits_for[to as usize] -= 1;
            if waits_for[to as usize] == 0 && queue.remove(&(true, to)) {
                queue.insert((false, to));
            }
        }
    }
    ranks.into_iter().flatten().collect()
}

fn route(layers: &mut Layers, arrow: &Arrow) -> Route {
    let (width, height) = canvas::size(&arrow.lines);
    let mut ends = [arrow.from as usize, arrow.to as usize];
    if arrow.from == arrow.to {
        let slot = &mut layers.slots[ends[0]];
        (slot.width, slot.above) = (slot.width.max(width), slot.above + LOOP + height);
        return Route { slots: Vec::new(), labelled: ends[0] };
    }
    ends.sort_by_key(|&end| layers.slots[end].column);
    let [first, last] = ends.map(|end| layers.slots[end].column);
    let middle = ((first + last - 1) / 2) | 1;
    let mut slots = vec![ends[0]];
    slots.extend((first + 1..last).map(|column| {
        // A label is nearer to its own arrow than to the one above.
        let (width, above) =
            if column == middle { (width + 4.0, height + 6.0) } else { (0.0, 0.0) };
        layers.add(Slot { column, width, above, ..Slot::default() })
    }));
    slots.push(ends[1]);
    slots.windows(2).for_each(|two| layers.link(two[0], two[1]));
    Route { labelled: slots[middle - first], slots }
}

fn centre(slot: &Slot) -> Point {
    (slot.x, slot.y)
}

fn radius(state: &Slot) -> f64 {
    state.below
}

fn draw_start(canvas: &mut Canvas, start: &Slot, name: Option<&str>) {
    let (tail, tip) = ((-30.0, start.y), (start.x - radius(start), start.y));
    canvas.line(&[tail, tip], INK);
    canvas.arrowhead(tail, tip, INK);
    if let Some(name) = name.map(visible) {
        canvas.text((tail.0 - 6.0 - canvas::width(&name) / 2.0, tail.1), &[name], BLUE);
    }
}

fn draw_arrow(canvas: &mut Canvas, arrow: &Arrow, route: &Route, slots: &[Slot]) {
    let labelled = &slots[route.labelled];
    let (mut points, under_label) = match route.slots[..] {
        [] => (curl(labelled), labelled.y - radius(labelled) - LOOP),
        _ => (thread(&route.slots, slots), labelled.y - 2.0),
    };
    if route.slots.first() == Some(&(arrow.to as usize)) {
        points.reverse();
    }
    let colour = if arrow.is_call { BLUE } else { INK };
    canvas.curve(&points, colour, arrow.is_call);
    canvas.arrowhead(points[points.len() - 2], points[points.len() - 1], colour);
    let height = LINE * arrow.lines.len() as f64;
    canvas.text((labelled.x, under_label - height / 2.0), &arrow.lines, colour);
}

/// The curve of a loop above `state`.
fn curl(state: &Slot) -> Vec<Point> {
    let at = |out: f64, turn: f64| polar(centre(state), radius(state) + out, turn - FRAC_PI_2);
    let (out, turn) = (1.4 * LOOP, 8.0 / radius(state));
    vec![at(0.0, -turn), at(out, -turn), at(out, turn), at(0.0, turn)]
}

/// The curves from the first of `route` to the last, level in each column between.
fn thread(route: &[usize], slots: &[Slot]) -> Vec<Point> {
    let side = |slot: &Slot, sign: f64| (slot.x + sign * slot.width / 2.0, slot.y);
    // Where the curve meets the state at one end, and the control point that aims it at the centre.
    let port = |state: &Slot, (x, y): Point| {
        let reach = (x - state.x).abs();
        let slope = (y - state.y).atan2(0.8 * reach);
        let slope = STEEPEST * (slope / STEEPEST).tanh();
        let angle = if x > state.x { slope } else { PI - slope };
        let pull = 0.4 * (reach.hypot(y - state.y) - radius(state)).min(1.5 * reach);
        [0.0, pull].map(|out| polar(centre(state), radius(state) + out, angle))
    };
    let mut points = Vec::new();
    for (index, two) in route.windows(2).enumerate() {
        let (left, right) = (&slots[two[0]], &slots[two[1]]);
        let (from, to) = (side(left, 1.0), side(right, -1.0));
        let between = (from.0 + to.0) / 2.0;
        if index == 0 {
            points.extend(port(left, to));
        } else {
            points.extend([centre(left), centre(left), from, (between, from.1)]);
        }
        if index + 2 == route.len() {
            points.extend(port(right, from).into_iter().rev());
        } else {
            points.extend([(between, to.1), to]);
        }
    }
    points
}
