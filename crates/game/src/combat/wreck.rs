//! Turning a destroyed craft into debris.

use glam::{DMat2, DVec2};
use periapse_geometry::{Polygon, Shape, angle_of};
use periapse_physics::{BodyDef, Motion};

use crate::emit::emit;
use crate::query::expect_craft;
use crate::random::Random;
use crate::state::{Role, layer};
use crate::{CraftId, EventKind, Game, body, fleet, ticks_in};

/// The least and the most that a piece lasts, s.
const LIFETIME: [f64; 2] = [12.0, 20.0];
/// A piece's thickness as a share of its length.
const THINNESS: f64 = 0.01;
/// Pieces drift outward at about this share of the hull's radius each second.
const SPREADING_RATE: f64 = 0.12;
/// The fastest that a piece is set tumbling, radians per second.
const TUMBLE: f64 = 0.6;
/// Steps that bring the pieces' centre of mass on to the craft's. Each doubles the digits.
const BALANCING_STEPS: usize = 12;

struct Piece {
    outline: Shape,
    mass: f64,
    /// From the craft's centre.
    arm: DVec2,
    heading: f64,
    /// Beside the craft's.
    velocity: DVec2,
    spin: f64,
}

impl Piece {
    fn own_inertia(&self) -> f64 {
        self.mass * self.outline.inertia_per_kg()
    }
}

/// The pieces keep the craft's mass, momentum and angular momentum, and gain at most `energy` joules.
pub(crate) fn wreck(game: &mut Game, id: CraftId, energy: f64) {
    let hull = expect_craft(game, id).hull().clone();
    let last = fleet::remove(game, id);

    let random = &mut game.state.random;
    let mut pieces: Vec<_> = hull.edges().filter_map(|edge| break_off(edge, last.motion, random)).collect();
    share_out(&mut pieces, last.mass);
    scatter(&mut pieces, last.motion.spin * last.inertia, energy);
    for Piece { outline, mass, arm, heading, velocity, spin } in pieces {
        let motion = Motion {
            position: last.motion.position + arm,
            velocity: last.motion.velocity + velocity,
            heading,
            spin,
        };
        let shape = game.world.add_shape(outline);
        let piece = game.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::DEBRIS));
        let expires = game.tick() + ticks_in(game.state.random.between(LIFETIME[0], LIFETIME[1]));
        body::assign_role(game, piece, Role::Debris { born: game.tick(), expires });
    }
    let side = game.state.fleet[id].side();
    let fights_on = |other| !game.are_enemies(id, other) && !game.is_gone(other.into());
    if !game.craft_ids().any(fights_on) && game.fleet().next().is_some() {
        emit(game, EventKind::SideDefeated { side: side.to_owned() });
    }
}

/// One edge as a sliver that lies just inside the hull, so that it starts clear of any ground.
fn break_off((a, b): (DVec2, DVec2), craft: Motion, random: &mut Random) -> Option<Piece> {
    let length = a.distance(b);
    let half = DVec2::new(length, length * THINNESS) / 2.0;
    let outline =
        Polygon::new(&[half, DVec2::new(-half.x, half.y), -half, DVec2::new(half.x, -half.y)]).ok()?;
    let arm = craft.pose().transform_vector((a + b) / 2.0 + (b - a).perp() * (THINNESS / 2.0));
    let (heading, spin) = (craft.heading + angle_of(b - a), random.spread(TUMBLE));
    let velocity = (arm * random.between(0.5, 1.5) + random.in_disc(0.4 * arm.length())) * SPREADING_RATE;
    Some(Piece { outline: Shape::polygon(outline), mass: length, arm, heading, velocity, spin })
}

/// Scales the pieces' masses to add up to `mass`, tilted to one side until they balance about the craft's centre.
fn share_out(pieces: &mut [Piece], mass: f64) {
    for _ in 0..BALANCING_STEPS {
        let moment: DVec2 = pieces.iter().map(|piece| piece.arm * piece.mass).sum();
        let spread =
            |piece: &Piece| DMat2::from_cols(piece.arm * piece.arm.x, piece.arm * piece.arm.y) * piece.mass;
        let Some(inverse) = pieces.iter().map(spread).sum::<DMat2>().try_inverse() else { break };
        let tilt = inverse * moment;
        pieces.iter_mut().for_each(|piece| piece.mass *= 1.0 - tilt.dot(piece.arm).clamp(-0.5, 0.5));
    }
    let total: f64 = pieces.iter().map(|piece| piece.mass).sum();
    pieces.iter_mut().for_each(|piece| piece.mass *= mass / total);
}

/// Trims the pieces' random motions to no momentum and at most `energy`, and turns them all as one until they have
/// `angular_momentum`.
fn scatter(pieces: &mut [Piece], angular_momentum: f64, energy: f64) {
    let sum = |pieces: &[Piece], each: fn(&Piece) -> f64| pieces.iter().map(each).sum::<f64>();
    let drift = pieces.iter().map(|piece| piece.velocity * piece.mass).sum::<DVec2>()
        / sum(pieces, |piece| piece.mass);
    pieces.iter_mut().for_each(|piece| piece.velocity -= drift);
    let twice_energy = sum(pieces, |piece| {
        piece.mass * piece.velocity.length_squared() + piece.own_inertia() * piece.spin * piece.spin
    });
    let scale = (2.0 * energy / twice_energy).sqrt().min(1.0);
    let present = sum(pieces, |piece| {
        piece.mass * piece.arm.perp_dot(piece.velocity) + piece.own_inertia() * piece.spin
    });
    let inertia = sum(pieces, |piece| piece.mass * piece.arm.length_squared() + piece.own_inertia());
    let turning = (angular_momentum - scale * present) / inertia;
    for piece in pieces {
        piece.velocity = piece.velocity * scale + piece.arm.perp() * turning;
        piece.spin = piece.spin * scale + turning;
    }
}
