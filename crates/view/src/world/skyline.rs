//! The edge of a celestial's solid ground on the screen, as closely as it can be seen, and what lies behind it.

use std::cell::Cell;
use std::f64::consts::TAU;

use glam::{DVec2, FloatExt};
use periapse_game::{Stretch, Terrain};

use super::disc::Disc;

/// The longest step over rough ground, and the most that a step may stray from smooth ground, in layout units.
const STEP: f64 = 5.0;
const TOLERANCE: f64 = 0.2;
/// A step is halved, however short, while the ground within it may vary by this much. That finds a needle.
const TALLEST_STEP: f64 = 20.0;
/// The fewest steps round a whole disc.
const FEWEST_STEPS: f64 = 14.0;

/// Where a step of the ground starts.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// From 0 to a whole turn.
    pub angle: f64,
    /// From the centre, in pixels.
    pub distance: f64,
    pub at: DVec2,
    /// Otherwise the step is off the screen, and far coarser than the ground.
    pub is_seen: bool,
}

pub(super) struct Skyline<'a> {
    pub disc: Disc<'a>,
    /// Once round, ending where it began.
    corners: Vec<Corner>,
    /// The least and greatest distance of any.
    range: [f64; 2],
}

impl<'a> Skyline<'a> {
    pub(super) fn new(disc: Disc<'a>) -> Self {
        let mut corners = Vec::new();
        let is_seen = Cell::new(true);
        let mut add = |angle: f64, height: f64| {
            let distance = disc.distance_of(height);
            corners.push(Corner { angle, distance, at: disc.polar(angle, distance), is_seen: is_seen.get() });
        };
        let window = (disc.seen_angles(), disc.seen_distances());
        let refine = |angles: [f64; 2], heights: [f64; 2]| {
            is_seen.set(overlaps(window, angles, heights.map(|height| disc.distance_of(height))));
            is_seen.get() && is_coarse(&disc, angles[1] - angles[0], heights[1] - heights[0])
        };
        match disc.terrain {
            Some(terrain) => trace_terrain(terrain, &refine, add),
            None => trace_circle([0.0, TAU], &refine, &mut add),
        }
        corners.extend(corners.first().map(|&first| Corner { angle: first.angle + TAU, ..first }));
        let distances = || corners.iter().map(|corner| corner.distance);
        let range = [distances().fold(f64::INFINITY, f64::min), distances().fold(0.0, f64::max)];
        Self { disc, corners, range }
    }

    /// The steps that are on the screen or near it.
    pub(super) fn steps(&self) -> impl Iterator<Item = [Corner; 2]> {
        self.corners.windows(2).filter(|step| step[0].is_seen).map(|step| [step[0], step[1]])
    }

    /// How far the ground is from the centre. Off the screen it is only right about which side of the screen it is on.
    pub(super) fn distance_at(&self, angle: f64) -> f64 {
        let angle = angle.rem_euclid(TAU);
        let next =
            self.corners.partition_point(|corner| corner.angle <= angle).clamp(1, self.corners.len() - 1);
        let (from, to) = (self.corners[next - 1], self.corners[next]);
        from.distance.lerp(to.distance, (angle - from.angle) / (to.angle - from.angle).max(f64::MIN_POSITIVE))
    }

    pub(super) fn covers(&self, point: DVec2) -> bool {
        let distance = point.distance(self.disc.centre);
        distance < self.range[0]
            || distance < self.range[1] && distance < self.distance_at(self.disc.local(point).to_angle())
    }

    /// Adds the shares of the way along a line at which it crosses the ground.
    pub(super) fn cut(&self, line: [DVec2; 2], cuts: &mut Vec<f64>) {
        let (along, start) = (line[1] - line[0], line[0] - self.disc.centre);
        let nearest = start + along * (-start.dot(along) / along.length_squared()).clamp(0.0, 1.0);
        if nearest.length() <= self.range[1] {
            cuts.extend(self.steps().filter_map(|[from, to]| crossing(line, [from.at, to.at])));
        }
    }

    /// The parts of a line that are on the screen and not under the ground.
    pub(super) fn above(&self, from: DVec2, to: DVec2) -> Vec<[DVec2; 2]> {
        let Some(line) = self.disc.area.clip(from, to).map(<[_; 2]>::from) else { return Vec::new() };
        let mut cuts = Vec::new();
        self.cut(line, &mut cuts);
        pieces(line, cuts, |point| !self.covers(point))
    }
}

fn trace_terrain(terrain: &Terrain, refine: &impl Fn([f64; 2], [f64; 2]) -> bool, add: impl FnMut(f64, f64)) {
    terrain.trace(|Stretch { from, to, lowest, highest, .. }| refine([from, to], [lowest, highest]), add);
}

fn trace_circle(
    [from, to]: [f64; 2],
    refine: &impl Fn([f64; 2], [f64; 2]) -> bool,
    add: &mut impl FnMut(f64, f64),
) {
    let middle = from.midpoint(to);
    // Angles run out of digits on a disc that is a light year wide.
    if refine([from, to], [0.0; 2]) && to - from > 1e-13 {
        trace_circle([from, middle], refine, add);
        trace_circle([middle, to], refine, add);
    } else {
        add(from, 0.0);
    }
}

/// Whether a sector of a ring meets the one that is seen.
fn overlaps(
    ([first, last], [near, far]): ([f64; 2], [f64; 2]),
    [from, to]: [f64; 2],
    [low, high]: [f64; 2],
) -> bool {
    let past = (from - first).rem_euclid(TAU);
    low <= far && near <= high && (past <= last - first || past + (to - from) >= TAU)
}

/// Whether one straight step would misdraw so many radians of ground whose heights span so many metres.
fn is_coarse(disc: &Disc<'_>, sweep: f64, heights: f64) -> bool {
    let (length, rise) = (sweep * disc.size, heights * disc.size / disc.body.radius());
    sweep > TAU / FEWEST_STEPS
        || length * sweep / 8.0 > TOLERANCE
        || rise > TALLEST_STEP
        || rise > 4.0 * TOLERANCE && length > STEP
}

/// The share of the way along `line` at which `edge` crosses it.
pub(super) fn crossing(line: [DVec2; 2], edge: [DVec2; 2]) -> Option<f64> {
    let along = line[1] - line[0];
    let [before, after] = edge.map(|end| along.perp_dot(end - line[0]));
    let share =
        || (edge[0].lerp(edge[1], before / (before - after)) - line[0]).dot(along) / along.length_squared();
    ((before > 0.0) != (after > 0.0)).then(share).filter(|share| (0.0..1.0).contains(share))
}

/// The pieces of a line, between its cuts, whose middles are wanted.
pub(super) fn pieces(
    line: [DVec2; 2],
    mut cuts: Vec<f64>,
    is_wanted: impl Fn(DVec2) -> bool,
) -> Vec<[DVec2; 2]> {
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f64::total_cmp);
    let all = cuts.windows(2).map(|ends| [ends[0], ends[1]].map(|share| line[0].lerp(line[1], share)));
    all.filter(|[from, to]| is_wanted(from.midpoint(*to))).collect()
}
