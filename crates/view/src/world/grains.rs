//! The grains of a ring: specks of scenery that carry it on from the real rocks, at the zooms between those rocks'
//! outlines and the ring's lines.
//!
//! The ring is cut into rows, each turning at its own orbit's rate, and the rows into square cells with one speck in
//! each. Where a cell has real rocks, one of them is the speck and the others give way. So the picture is as dense
//! within a field as beyond it, whatever shape the field has sheared into. Cells come in sizes that double, and the
//! finest fade as they crowd, so that zooming adds specks and moves none.
//!
//! Grains are not solid. They are gone before a rock is large enough for an outline, and always from round the ship.

use std::f64::consts::TAU;

use glam::{DVec2, FloatExt};
use periapse_game::{CelestialSpec, Object, Ring};

use super::Painter;
use super::disc::Disc;
use super::rings::{SHADOW, banding};
use crate::context::DrawContext;
use crate::noise::mix;
use crate::viewport::{ramp, scatter};

/// The side of the finest cell that shows, in layout units.
const FINEST_CELL: f64 = 5.4;
/// How many sizes of cell are drawn at once.
const LEVELS: i32 = 4;
/// The radius of the largest rocks, in layout units, at which grains begin to show, and at which they have come.
const ROCK_SIZES: [f64; 2] = [0.9, 0.3];
/// The radius that a ring's rocks are taken to have in a scene with no field, m.
const PLAIN_ROCK: f64 = 10.0;
/// The scale at which grains begin to give way to lines, and at which they are gone, as the width of all a planet's
/// rings in layout units.
const RING_WIDTHS: [f64; 2] = [20_000.0, 3_000.0];
/// The distance from the ship within which there are only real rocks, and from which there are grains, m.
const CLEARING: [f64; 2] = [2_000.0, 7_000.0];
/// Past this radius in pixels, an angle has too few digits to tell one cell from the next.
const LARGEST_RADIUS: f64 = 1e12;

/// A real rock that is too small for an outline.
pub(super) struct Speck {
    /// On the screen.
    pub at: DVec2,
    /// The same for one rock in every frame.
    pub seed: u64,
    /// How much of its own look is left to draw, from 1 down.
    pub share: f64,
}

/// Draws the grains of every ring, and takes from each speck the share of it that they stand for.
pub(super) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>, specks: &mut [Speck]) {
    let fields = context.game.scenario().fields.iter();
    let rock = fields.map(|field| field.radius[1]).reduce(f64::max).unwrap_or(PLAIN_ROCK);
    let rock_size = painter.viewport.pixels(rock) / painter.theme.unit;
    let blend = ramp(rock_size.log2(), ROCK_SIZES[0].log2(), ROCK_SIZES[1].log2());
    for body in context.game.celestials().filter(|_| blend > 0.0) {
        let rings = body.appearance().map_or(&[][..], |look| &look.rings);
        let width = painter.viewport.pixels(rings.iter().map(|ring| ring.outer - ring.inner).sum());
        let strength =
            ramp((width / painter.theme.unit).log2(), RING_WIDTHS[1].log2(), RING_WIDTHS[0].log2());
        // Rocks that are large beside their rings, as round a toy planet, are never stood in for.
        if width / painter.viewport.pixels(rock) * ROCK_SIZES[1] < RING_WIDTHS[0] {
            continue;
        }
        let band = Band::new(painter, context, body, blend);
        rings.iter().for_each(|ring| band.draw(painter, ring, strength, specks));
    }
}

/// A planet's rings as they are seen now. Angles are the scene's and lengths metres, unless they are on the screen.
struct Band<'a> {
    disc: Disc<'a>,
    centre: DVec2,
    /// The first and last angle that is seen.
    angles: [f64; 2],
    /// The angle that an orbit of radius 1 m has turned through since the start.
    turned: f64,
    /// The way that the planet's shadow lies.
    midnight: DVec2,
    /// Where the ship is on the screen.
    ship: Option<DVec2>,
    /// How far grains have taken over from real rocks at this zoom, from 0 to 1.
    blend: f64,
}

/// A speck within a ring.
struct Rock {
    seed: u64,
    radius: f64,
    angle: f64,
    /// On the screen.
    at: DVec2,
}

/// One row of cells.
struct Row {
    seed: u64,
    /// The angle at which cell 0 of the whole turn begins, and that of one cell.
    phase: f64,
    step: f64,
    /// Cells in the whole turn, and the first that is seen.
    count: i64,
    first: i64,
    /// The place of its seen cells among those of all the rows.
    cells: std::ops::Range<usize>,
}

impl<'a> Band<'a> {
    fn new(painter: &Painter<'_>, context: &DrawContext<'a>, body: Object<'a>, blend: f64) -> Self {
        let (disc, motion) = (Disc::new(painter, context, body), context.motion(body));
        let sense = if motion.spin < 0.0 { -1.0 } else { 1.0 };
        Self {
            disc,
            centre: motion.position,
            angles: disc.seen_angles().map(|angle| angle + motion.heading),
            turned: sense * (body.mass() * CelestialSpec::G).sqrt() * context.time(),
            midnight: -DVec2::from_angle(motion.heading).rotate(disc.light.bearing()),
            ship: context.ship.map(|ship| painter.viewport.point(context.motion(ship.object()).position)),
            blend,
        }
    }

    fn draw(&self, painter: &mut Painter<'_>, ring: &Ring, strength: f64, specks: &mut [Speck]) {
        let viewport = painter.viewport;
        let [nearest, furthest] = self.disc.seen_distances().map(|pixels| pixels * viewport.metres_per_pixel);
        let radii = [nearest.max(ring.inner), furthest.min(ring.outer)];
        if radii[0] >= radii[1] || ring.brightness <= 0.0 || viewport.pixels(radii[1]) > LARGEST_RADIUS {
            return;
        }
        let mut rocks = Vec::new();
        for speck in specks {
            let offset = viewport.world_point(speck.at) - self.centre;
            if (radii[0]..radii[1]).contains(&offset.length()) {
                speck.share *= 1.0 - self.blend_at(painter, speck.at);
                let angle = self.angles[0] + (offset.to_angle() - self.angles[0]).rem_euclid(TAU);
                rocks.push(Rock { seed: speck.seed, radius: offset.length(), angle, at: speck.at });
            }
        }
        let finest = (painter.units(FINEST_CELL) * viewport.metres_per_pixel).log2();
        for level in (0..LEVELS).filter(|_| strength > 0.0) {
            let power = finest.ceil() + f64::from(level);
            // The finest level fades in as its cells grow, and the coarsest out.
            let weight = (power - finest).min(f64::from(LEVELS) - (power - finest)).min(1.0);
            self.draw_level(painter, ring, (radii, power), strength * weight, &rocks);
        }
    }

    /// Draws a speck in each cell of side 2^`power` between two radii.
    fn draw_level(
        &self,
        painter: &mut Painter<'_>,
        ring: &Ring,
        (radii, power): ([f64; 2], f64),
        strength: f64,
        rocks: &[Rock],
    ) {
        let (side, seed) = (power.exp2(), mix(ring.inner.to_bits(), power.to_bits()));
        let [first_row, last_row] = radii.map(|radius| (radius / side) as u64);
        let mut rows: Vec<Row> = Vec::new();
        for number in first_row..=last_row {
            let start = rows.last().map_or(0, |row| row.cells.end);
            rows.push(self.row(mix(seed, number), (number as f64 + 0.5) * side, side, start));
        }

        // The rock with the least draw takes its cell, so the choice is even over the cell and lasts.
        let mut taken = vec![None::<(f64, DVec2)>; rows.last().map_or(0, |row| row.cells.end)];
        for &Rock { seed: rock, radius, angle, at } in rocks {
            let row = &rows[((radius / side) as u64 - first_row) as usize];
            let column = ((angle - row.phase) / row.step).floor() as i64 - row.first;
            let draw = scatter(rock ^ seed);
            if let Some(cell) = taken[row.cells.clone()].get_mut(column as usize)
                && cell.is_none_or(|(least, _)| draw < least)
            {
                *cell = Some((draw, at));
            }
        }

        let pen = painter.theme.pen(self.disc.color.mix(painter.theme.palette.rock, 0.3));
        for (number, row) in (first_row..).zip(&rows) {
            let middle = (number as f64 + 0.5) * side;
            let shadow = self.disc.light.shadow_on_circle(middle / self.disc.body.radius()).cos();
            let shine = strength * (0.6 + 0.7 * ring.brightness) * banding(painter, ring, middle);
            // Turned on from cell to cell, which spares each a sine and a cosine.
            let (mut outward, turn) =
                (DVec2::from_angle(row.phase + row.first as f64 * row.step), DVec2::from_angle(row.step));
            for (column, rock) in (row.first..).zip(&taken[row.cells.clone()]) {
                let cell = row.seed.wrapping_add(3 * column.rem_euclid(row.count) as u64);
                let [out, along, size] = [0, 1, 2].map(|part| scatter(cell.wrapping_add(part)));
                let radius = (number as f64 + out) * side;
                let grain = (ring.inner..ring.outer).contains(&radius).then(|| {
                    painter.viewport.point(self.centre + outward * radius + outward.perp() * along * side)
                });
                if let Some(at) = rock.map(|(_, at)| at).or(grain).filter(|&at| self.disc.area.contains(at)) {
                    let light = if outward.dot(self.midnight) > shadow { SHADOW.sqrt() } else { 1.0 };
                    let opacity = shine * light * 0.55.lerp(0.95, size) * self.blend_at(painter, at);
                    painter.canvas.dot(at, pen.widen(1.15 + 0.5 * size as f32).fade(opacity));
                }
                outward = turn.rotate(outward);
            }
        }
    }

    fn row(&self, seed: u64, radius: f64, side: f64, start: usize) -> Row {
        let count = (TAU * radius / side).round();
        let (phase, step) = ((self.turned / radius.powf(1.5)).rem_euclid(TAU), TAU / count);
        let [first, last] = self.angles.map(|angle| ((angle - phase) / step).floor());
        let seen = (last - first + 1.0).min(count) as usize;
        Row { seed, phase, step, count: count as i64, first: first as i64, cells: start..start + seen }
    }

    /// How far grains have taken over at a point of the screen.
    fn blend_at(&self, painter: &Painter<'_>, at: DVec2) -> f64 {
        let metres =
            self.ship.map_or(f64::INFINITY, |ship| ship.distance(at) * painter.viewport.metres_per_pixel);
        self.blend * ramp(metres, CLEARING[0], CLEARING[1])
    }
}
