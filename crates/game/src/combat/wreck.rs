//! Turning a destroyed craft into debris.

use glam::{DMat2, DVec2};
use periapse_geometry::{Polygon, Shape, angle_of};
use periapse_physics::{BodyDef, Motion};

use crate::agenda::Job;
use crate::state::{Role, Sensor, layer};
use crate::{Berthing, CraftId, EventKind, Game, PortId, ticks_in};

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

impl Game {
    /// The pieces keep the craft's mass, momentum and angular momentum, and gain at most `energy` joules.
    pub(super) fn wreck(&mut self, id: CraftId, energy: f64) {
        self.cast_off(id);
        let craft = self.living(id);
        let (body, mass, whole, hull) = (craft.body(), craft.mass(), craft.motion(), craft.hull().clone());
        let angular_momentum = whole.spin * self.world.inertia(body);
        self.discard(body);

        let mut pieces: Vec<_> = hull.edges().filter_map(|edge| self.break_off(edge, whole)).collect();
        share_out(&mut pieces, mass);
        scatter(&mut pieces, angular_momentum, energy);
        for Piece { outline, mass, arm, heading, velocity, spin } in pieces {
            let motion =
                Motion { position: whole.position + arm, velocity: whole.velocity + velocity, heading, spin };
            let shape = self.world.add_shape(outline);
            let body = self.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::DEBRIS));
            let expires = self.tick() + ticks_in(self.state.random.between(LIFETIME[0], LIFETIME[1]));
            self.state.roles.insert(body, Role::Debris { born: self.tick(), expires });
            self.state.agenda.wake(Job::Expire(body), expires);
        }
        let side = self.side_of(id);
        if self.fleet().all(|craft| craft.side() != side) && self.fleet().next().is_some() {
            self.tell(EventKind::SideDefeated { side: side.to_owned() });
        }
    }

    /// Ends every tie between a craft and the rest of the game.
    fn cast_off(&mut self, id: CraftId) {
        self.disengage(id);
        let involves = |pair: &Berthing| pair.own.craft == id || pair.berth.craft == id;
        let passages: Vec<_> = self.state.passages.keys().copied().filter(involves).collect();
        passages.into_iter().for_each(|berthing| self.set_passage(berthing, None));
        for index in 0..self.craft_mut(id).ports.len() {
            let port = self.craft_mut(id).ports[index];
            port.link.into_iter().for_each(|link| self.sever(link.berthing));
            port.reserved_for.into_iter().for_each(|visitor| self.stir(visitor));
            self.douse_beacon(PortId { craft: id, index });
        }
        let world = &mut self.world;
        self.state.sensors.retain(|&sensor, owner| {
            let is_own = matches!(*owner, Sensor::Shield(craft) if craft == id);
            if is_own {
                world.remove_sensor(sensor);
            }
            !is_own
        });
    }

    /// One edge as a sliver that lies just inside the hull, so that it starts clear of any ground.
    fn break_off(&mut self, (a, b): (DVec2, DVec2), craft: Motion) -> Option<Piece> {
        let (length, random) = (a.distance(b), &mut self.state.random);
        let half = DVec2::new(length, length * THINNESS) / 2.0;
        let outline =
            Polygon::new(&[half, DVec2::new(-half.x, half.y), -half, DVec2::new(half.x, -half.y)]).ok()?;
        let arm = craft.pose().transform_vector((a + b) / 2.0 + (b - a).perp() * (THINNESS / 2.0));
        let (heading, spin) = (craft.heading + angle_of(b - a), random.spread(TUMBLE));
        let velocity = (arm * random.between(0.5, 1.5) + random.in_disc(0.4 * arm.length())) * SPREADING_RATE;
        Some(Piece { outline: Shape::polygon(outline), mass: length, arm, heading, velocity, spin })
    }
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
