//! Turning a destroyed craft into debris.

use glam::DVec2;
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

struct Piece {
    outline: Polygon,
    length: f64,
    motion: Motion,
    kick: DVec2,
}

impl Game {
    pub(super) fn wreck(&mut self, id: CraftId) {
        self.cast_off(id);
        let craft = self.living(id);
        let (body, mass, motion, hull) = (craft.body(), craft.mass(), craft.motion(), craft.hull().clone());
        self.discard(body);
        let pieces: Vec<_> = hull.edges().filter_map(|edge| self.break_off(edge, motion)).collect();
        let perimeter: f64 = pieces.iter().map(|piece| piece.length).sum();
        // The pieces together keep the craft's momentum.
        let momentum: DVec2 = pieces.iter().map(|piece| piece.kick * piece.length).sum();
        for Piece { outline, length, motion, kick } in pieces {
            let motion = Motion { velocity: motion.velocity + kick - momentum / perimeter, ..motion };
            let shape = self.world.add_shape(Shape::polygon(outline));
            let body = self
                .world
                .add_body(BodyDef::new(shape, mass * length / perimeter, motion).filter(layer::DEBRIS));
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
        let (heading, spin) = (craft.heading + angle_of(b - a), craft.spin + random.spread(TUMBLE));
        let outward = (arm * random.between(0.5, 1.5) + random.in_disc(0.4 * arm.length())) * SPREADING_RATE;
        let motion = Motion { position: craft.position + arm, velocity: craft.velocity, heading, spin };
        Some(Piece { outline, length, motion, kick: arm.perp() * craft.spin + outward })
    }
}
