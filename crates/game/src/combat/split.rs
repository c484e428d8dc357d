//! Rocks that break when a weapon strikes them.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::{Polygon, Shape, angle_of, direction};
use periapse_physics::{BodyDef, BodyId, Motion};

use crate::state::layer;
use crate::{EventKind, Game, ObjectId};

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

impl Game {
    pub(super) fn strike_rock(&mut self, rock: ObjectId, point: DVec2, energy: f64) -> Option<()> {
        let object =
            self.object(rock).filter(|object| object.kind() == crate::Kind::Rock && !object.is_hunter())?;
        let (body, mass, motion) = (object.body()?, object.mass(), object.motion());
        if !self.scenario.rules.damage || energy < STRENGTH * mass || object.radius() < LEAST_RADIUS {
            return None;
        }
        let outline = outline_of(object.shape()?);
        let blow = angle_of(motion.pose().inverse_transform_point(point));
        let normals = (0..CUTS_TRIED)
            .map(|step| direction(blow + TAU / 2.0 * f64::from(step) / f64::from(CUTS_TRIED)).perp());
        let (normal, halves) = normals
            .filter_map(|normal| Some((normal, [half_of(&outline, normal)?, half_of(&outline, -normal)?])))
            .next()?;

        self.discard(body);
        let area = halves[0].area() + halves[1].area();
        let first_mass = mass * halves[0].area() / area;
        let speed = (2.0 * PARTING_SHARE * energy / mass).sqrt().min(FASTEST_PARTING);
        let impulse =
            motion.pose().transform_vector(normal) * (speed * first_mass * (mass - first_mass) / mass);
        let label = self.state.labels.get(&body).copied();
        let [first, second] = halves;
        let pieces = [(first, first_mass, impulse), (second, mass - first_mass, -impulse)];
        let heir = usize::from(first_mass < mass / 2.0);
        for (index, (outline, mass, impulse)) in pieces.into_iter().enumerate() {
            let piece = self.add_half(&outline, mass, motion, impulse);
            if index == heir {
                self.pass_on(rock, label, piece);
            }
        }
        self.tell(EventKind::Split { rock, point });
        Some(())
    }

    fn add_half(&mut self, outline: &Polygon, mass: f64, whole: Motion, impulse: DVec2) -> BodyId {
        let arm = whole.pose().transform_vector(outline.centroid());
        let velocity = whole.velocity + arm.perp() * whole.spin + impulse / mass;
        let shape = self.world.add_shape(Shape::polygon(outline.centred()));
        let motion = Motion { position: whole.position + arm, velocity, ..whole };
        self.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::ROCK))
    }

    /// The larger half keeps the rock's name, and stays the target of whatever was aimed at it.
    fn pass_on(&mut self, rock: ObjectId, label: Option<usize>, heir: BodyId) {
        if let Some(label) = label {
            self.state.labels.insert(heir, label);
            self.world.set_reported(heir, true);
        }
        self.state.retarget(rock, ObjectId::Body(heir));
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
