//! Steering round rocks, craft and hostile rounds.
//!
//! It is the velocity obstacle method by sampling, for a craft that cannot change its velocity at once. Each candidate
//! change Δ is made at the craft's sideways acceleration a, and so moves it off its present path by a t²/2 until the
//! time |Δ|/a, and steadily after. That path is tried against everything nearby. The change that was wanted is kept if
//! it is clear, and otherwise the candidate that intrudes least is taken, and of clear ones the nearest to it.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;

use crate::{Craft, Kind, Object};

/// How far round it looks for rocks and craft, m.
const REACH: f64 = 8_000.0;
/// It keeps this share of its own radius clear, and so many metres more.
const MARGIN: (f64, f64) = (0.4, 10.0);
/// It shoulders aside a rock of under this share of its own mass, if that costs under this share of its hull. A
/// battleship that swerved for gravel would get nowhere.
const GRAVEL: (f64, f64) = (0.05, 0.005);
/// It looks ahead for this many times as long as it takes to slide across an obstacle.
const FORESIGHT: f64 = 2.5;
/// The straight pieces in which a path is tried.
const PIECES: u32 = 10;
/// The directions of the candidates, and their sizes as shares of the change that the look-ahead allows.
const DIRECTIONS: u32 = 8;
const SIZES: [f64; 2] = [0.15, 0.6];
/// What one piece through an obstacle's centre costs, against a departure from the wanted change of that whole size.
const INTRUSION_COST: f64 = 50.0;

/// Something to keep clear of, told against the craft as it coasts.
struct Obstacle {
    offset: DVec2,
    velocity: DVec2,
    /// The least distance between the centres, m.
    room: f64,
    /// How far ahead it is heeded, s.
    horizon: f64,
}

pub(super) struct Surroundings {
    obstacles: Vec<Obstacle>,
    /// What the craft swerves with, m/s².
    acceleration: f64,
}

impl Surroundings {
    pub(super) fn of(craft: Craft<'_>, acceleration: f64) -> Self {
        let (own, radius) = (craft.motion(), craft.vessel_radius());
        let obstacle = |other: Object<'_>| {
            let room = radius * (1.0 + MARGIN.0) + MARGIN.1 + other.radius();
            Obstacle {
                offset: other.motion().position - own.position,
                velocity: other.motion().velocity - own.velocity,
                room,
                horizon: FORESIGHT * (2.0 * room / acceleration).sqrt(),
            }
        };
        let is_gravel = |other: Object<'_>| {
            let energy = other.mass() * other.motion().velocity.distance_squared(own.velocity) / 2.0;
            other.kind() == Kind::Rock
                && other.mass() < GRAVEL.0 * craft.mass()
                && energy < GRAVEL.1 * craft.hp() * craft.class().energy_per_hp()
        };
        let mut near = Vec::new();
        craft.game.for_each_near(own.position, REACH, |other| {
            let is_apart = other
                .body()
                .is_some_and(|body| body != craft.body() && !craft.game.world.joined(craft.body(), body));
            if matches!(other.kind(), Kind::Rock | Kind::Craft) && is_apart && craft.gap_to(other) < REACH {
                near.push(other);
            }
        });
        near.retain(|&other| !is_gravel(other));
        // They are found in an order that depends on caches, and their costs are summed.
        near.sort_by_key(|other| other.id());
        let rounds = craft.threats().into_iter().filter_map(|threat| craft.game.object(threat.round));
        let obstacles = near.into_iter().chain(rounds).map(obstacle).filter(|_| acceleration > 0.0);
        Self { obstacles: obstacles.collect(), acceleration }
    }

    /// Whether something is so near that it could not turn.
    pub(super) fn is_cramped(&self) -> bool {
        self.obstacles.iter().any(|obstacle| obstacle.offset.length() < obstacle.room)
    }

    /// The change of velocity to make in place of `wanted`, if that is not clear.
    pub(super) fn swerve_from(&self, wanted: DVec2) -> Option<DVec2> {
        let blocking = self.obstacles.iter().filter(|obstacle| self.intrusion(obstacle, wanted) > 0.0);
        let first =
            blocking.min_by(|a, b| a.offset.length_squared().total_cmp(&b.offset.length_squared()))?;
        let (scale, towards) = (self.acceleration * first.horizon, first.offset.normalize_or(DVec2::X));
        let steps = (0..DIRECTIONS).flat_map(|step| {
            let along = towards.rotate(direction(TAU * f64::from(step) / f64::from(DIRECTIONS)));
            SIZES.map(|size| along * (size * scale))
        });
        let candidates = steps.flat_map(|step| [wanted + step, step]).chain([DVec2::ZERO]);
        let cost = |change: DVec2| {
            let intrusion: f64 = self.obstacles.iter().map(|obstacle| self.intrusion(obstacle, change)).sum();
            INTRUSION_COST * intrusion + change.distance(wanted) / scale
        };
        candidates
            .map(|change| (cost(change), change))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, change)| change)
    }

    /// How deep the path goes into an obstacle's room, summed over its pieces. Those that come sooner count for more.
    fn intrusion(&self, obstacle: &Obstacle, change: DVec2) -> f64 {
        let (along, size) = change.normalize_and_length();
        let Obstacle { offset, velocity, room, horizon } = *obstacle;
        if offset.length() - room > (velocity.length() + size) * horizon {
            return 0.0;
        }
        let at = |piece: u32| {
            let time = horizon * f64::from(piece) / f64::from(PIECES);
            let burn = time.min(size / self.acceleration);
            offset + velocity * time - along * (self.acceleration * burn * (time - burn / 2.0))
        };
        let depth = |piece: u32| {
            let (from, to) = (at(piece), at(piece + 1));
            let share =
                (from.dot(from - to) / from.distance_squared(to).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            (1.0 - from.lerp(to, share).length() / room).max(0.0) / (1.0 + f64::from(piece) / 4.0)
        };
        (0..PIECES).map(depth).sum()
    }
}
