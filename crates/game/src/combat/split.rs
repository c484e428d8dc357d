//! Rocks that break when a weapon strikes them.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::{Polygon, Shape, angle_of, direction};
use periapse_physics::{BodyDef, BodyId, Motion};

use crate::emit::emit;
use crate::state::layer;
use crate::{EventKind, Game, Kind, ObjectId, body};

/// The energy per kilogram that breaks a rock, J/kg: about that of weak, porous ice.
const STRENGTH: f64 = 20.0;
/// A rock smaller than this is left whole, which bounds the number of pieces, m.
const LEAST_RADIUS: f64 = 1.0;
/// The share of the blow's energy that drives the halves apart, and the most speed that it gives them, m/s.
const PARTING_SHARE: f64 = 0.002;
const FASTEST_PARTING: f64 = 6.0;
/// Corners of the outline that stands in for a ball.
const BALL_CORNERS: u32 = 16;
/// Cuts tried before a rock too gnarled to halve is left whole.
const CUTS_TRIED: u32 = 8;

/// Splits a rock in two if a weapon has struck it hard enough.
pub(super) fn strike_rock(game: &mut Game, rock: ObjectId, point: DVec2, energy: f64) -> Option<()> {
    let object = game.object(rock).filter(|object| object.kind() == Kind::Rock && !object.is_hunter())?;
    let (body, mass, motion) = (object.body()?, object.mass(), object.motion());
    if !game.scenario.rules.damage || energy < STRENGTH * mass || object.radius() < LEAST_RADIUS {
        return None;
    }
    let outline = outline_of(object.shape()?);
    let blow = angle_of(motion.pose().inverse_transform_point(point));
    let normals = (0..CUTS_TRIED)
        .map(|step| direction(blow + TAU / 2.0 * f64::from(step) / f64::from(CUTS_TRIED)).perp());
    let (normal, halves) = normals
        .filter_map(|normal| Some((normal, [half_of(&outline, normal)?, half_of(&outline, -normal)?])))
        .next()?;

    body::remove(game, body);
    let area = halves[0].area() + halves[1].area();
    let first_mass = mass * halves[0].area() / area;
    let speed = (2.0 * PARTING_SHARE * energy / mass).sqrt().min(FASTEST_PARTING);
    let impulse = motion.pose().transform_vector(normal) * (speed * first_mass * (mass - first_mass) / mass);
    let [first, second] = halves;
    let pieces = [(first, first_mass, impulse), (second, mass - first_mass, -impulse)];
    let larger = usize::from(first_mass < mass / 2.0);
    for (index, (outline, mass, impulse)) in pieces.into_iter().enumerate() {
        let piece = add_half(game, &outline, mass, motion, impulse);
        if index == larger {
            set_successor(game, body, piece);
        }
    }
    emit(game, EventKind::Split { rock, point });
    Some(())
}

fn add_half(game: &mut Game, outline: &Polygon, mass: f64, whole: Motion, impulse: DVec2) -> BodyId {
    let arm = whole.pose().transform_vector(outline.centroid());
    let velocity = whole.velocity + arm.perp() * whole.spin + impulse / mass;
    let shape = game.world.add_shape(Shape::polygon(outline.centred()));
    let motion = Motion { position: whole.position + arm, velocity, ..whole };
    game.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::ROCK))
}

/// The larger half keeps the rock's name, and stays the target of whatever was aimed at it.
fn set_successor(game: &mut Game, rock: BodyId, half: BodyId) {
    game.state.bodies.set_successor(rock, half);
    game.state.fleet.retarget(ObjectId::Body(rock), ObjectId::Body(half));
    if game.state.bodies.label(half).is_some() {
        game.world.set_reported(half, true);
    }
}

fn outline_of(shape: &Shape) -> Vec<DVec2> {
    let corner =
        |index| direction(TAU * f64::from(index) / f64::from(BALL_CORNERS)) * shape.bounding_radius();
    shape
        .as_polygon()
        .map_or_else(|| (0..BALL_CORNERS).map(corner).collect(), |polygon| polygon.vertices().to_vec())
}

/// The part of an outline on one side of a line through the origin, if that is one piece.
fn half_of(outline: &[DVec2], normal: DVec2) -> Option<Polygon> {
    let mut points = Vec::new();
    for (index, &a) in outline.iter().enumerate() {
        let b = outline[(index + 1) % outline.len()];
        let (height_a, height_b) = (a.dot(normal), b.dot(normal));
        points.extend((height_a >= 0.0).then_some(a));
        points.extend((height_a * height_b < 0.0).then(|| a.lerp(b, height_a / (height_a - height_b))));
    }
    Polygon::new(&points).ok()
}
