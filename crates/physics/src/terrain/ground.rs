//! The ground as one polygon, whose corners are the relief's 2^k and the profile's knots.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;

use super::def::TerrainDef;
use super::profile::{Profile, wrap};
use super::relief::{Cell, Relief};

/// Edges are from half of this to this long, m, on all but the smallest and largest celestials.
const LONGEST_EDGE: f64 = 4.0;
const DEPTHS: [u32; 2] = [8, 40];
/// A corner of the relief gives way to a knot within this share of an edge, so that no edge is a sliver.
const CROWDED_SHARE: f64 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub(super) radius: f64,
    pub(super) relief: Relief,
    pub(super) profile: Profile,
    /// The length of an edge, in turns.
    pub(super) edge: f64,
}

/// A piece of the circle, and the heights that the ground keeps between there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it starts, in radians of the celestial's own frame.
    pub from: f64,
    /// Where it ends, counter-clockwise from that.
    pub to: f64,
    /// No ground in it is lower, m.
    pub lowest: f64,
    /// Nor higher.
    pub highest: f64,
}

impl Ground {
    pub(super) fn new(def: &TerrainDef) -> Self {
        let circumference = TAU * def.radius;
        let is_fine = |&depth: &u32| circumference / (1_u64 << depth) as f64 <= LONGEST_EDGE;
        let depth = (DEPTHS[0]..DEPTHS[1]).find(is_fine).unwrap_or(DEPTHS[1]);
        let relief = Relief::new(def.relief, def.seed, def.craters, circumference, depth);
        let profile = Profile::new(&def.profile, &def.levels, &relief, circumference);
        Self { radius: def.radius, relief, profile, edge: 1.0 / (1_u64 << depth) as f64 }
    }

    /// m.
    pub(super) fn edge_length(&self) -> f64 {
        self.edge * TAU * self.radius
    }

    pub(super) fn height(&self, turn: f64) -> f64 {
        self.profile.height(turn, || self.relief.height_at(turn))
    }

    /// The height where a cell starts.
    pub(super) fn first_height(&self, cell: &Cell) -> f64 {
        self.profile.height(cell.turns()[0], || self.relief.ends(cell)[0])
    }

    pub(super) fn point(&self, turn: f64, height: f64) -> DVec2 {
        direction(turn * TAU) * (self.radius + height)
    }

    pub(super) fn is_edge(&self, cell: &Cell) -> bool {
        cell.depth == self.relief.depth()
    }

    pub(super) fn halves(&self, cell: &Cell) -> [Cell; 2] {
        [0, 1].map(|side| self.relief.half(cell, side))
    }

    /// What holds every edge that starts in a cell. Where a corner gave way to a knot, one reaches past the cell, and
    /// cuts across a bend of the relief.
    pub(super) fn stretch(&self, cell: &Cell) -> Stretch {
        let [from, to] = cell.turns();
        let [from, to] = [from, to + CROWDED_SHARE * self.edge];
        let slack = if self.relief.is_flat() { 0.0 } else { CROWDED_SHARE * self.edge_length() };
        let [down, up] = self.relief.bounds(cell);
        let [lowest, highest] = self.profile.bounds([from, to], [down - slack, up + slack]);
        Stretch { from: from * TAU, to: to * TAU, lowest, highest }
    }

    /// Visits the place and height of each corner in a cell, in order.
    pub(super) fn for_each_corner(&self, cell: &Cell, visit: &mut impl FnMut(f64, f64)) {
        if !self.is_edge(cell) {
            return self.halves(cell).iter().for_each(|half| self.for_each_corner(half, visit));
        }
        let ([from, to], [first, last]) = (cell.turns(), self.relief.ends(cell));
        let room = CROWDED_SHARE * self.edge;
        // There is always a knot at 0, so no corner is crowded from across the wrap.
        let is_crowded = self.profile.knots([from - room, from + room]).next().is_some();
        for turn in (!is_crowded).then_some(from).into_iter().chain(self.profile.knots([from, to])) {
            visit(turn, self.profile.height(turn, || first + (last - first) * (turn - from) / self.edge));
        }
    }

    /// A bound on all the ground that is within `tolerance` of the truth: the highest for a `sign` of 1, and the
    /// lowest for −1. It is found by branch and bound.
    pub(super) fn extreme(&self, sign: f64, tolerance: f64) -> f64 {
        let (mut best, mut bound, mut open) =
            (f64::NEG_INFINITY, f64::NEG_INFINITY, vec![self.relief.root()]);
        while let Some(cell) = open.pop() {
            let Stretch { lowest, highest, .. } = self.stretch(&cell);
            let most = (sign * lowest).max(sign * highest);
            best = best.max(sign * self.first_height(&cell));
            if most <= best + tolerance || self.is_edge(&cell) {
                bound = bound.max(most);
            } else {
                open.extend(self.halves(&cell));
            }
        }
        sign * bound
    }
}

impl Stretch {
    /// The angle from a direction to the nearest end, or 0 if that is within it.
    pub(super) fn angle_from(&self, angle: f64) -> f64 {
        let past = wrap((angle - self.from) / TAU) * TAU;
        (past - (self.to - self.from)).min(TAU - past).max(0.0)
    }
}
