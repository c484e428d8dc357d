//! A storm's rocks: how a wave of them arrives, and how one breaks.

use glam::DVec2;
use periapse_geometry::{Shape, direction};
use periapse_physics::{BodyDef, BodyId, Motion};

use super::field::{free_place, state};
use crate::emit::emit;
use crate::limits::MAX_STORM_COUNT;
use crate::rough::rough_outline;
use crate::state::{MISSION_CRAFT, RockSize, layer};
use crate::{EventKind, Game, Pickup, PickupKind, Well, body, ticks_in};

/// Each wave is this much faster than the first, up to twice as fast.
const QUICKENING: f64 = 0.08;
/// There is a well for every second wave, up to this many.
const MOST_WELLS: u32 = 3;
/// Rocks and wells arrive at least this far from the ship and from wells, if there is room, m.
const ARRIVAL_ROOM: f64 = 300.0;
/// kg/m².
const DENSITY: f64 = 20.0;
/// The chance that a medium rock leaves a pickup, what that may be, and the seconds for which it stays.
const PICKUP_CHANCE: f64 = 0.22;
const PICKUPS: [PickupKind; 5] =
    [PickupKind::Spread, PickupKind::Spread, PickupKind::Shield, PickupKind::Shield, PickupKind::Nova];
const PICKUP_TIME: f64 = 10.0;

impl RockSize {
    /// Its radius in metres, its speed against a large one's, the points for breaking it, and what it breaks into.
    fn figures(self) -> (f64, f64, u32, Option<Self>) {
        match self {
            Self::Large => (48.0, 1.0, 20, Some(Self::Medium)),
            Self::Medium => (27.0, 1.5, 50, Some(Self::Small)),
            Self::Small => (14.0, 2.0, 100, None),
        }
    }
}

/// Brings in the next wave, well away from the `ship`.
pub(super) fn bring_wave(game: &mut Game, ship: DVec2) {
    let (first, wave) = (game.scenario.storm.unwrap_or_default().rocks, state(game).waves);
    state(game).waves = wave.saturating_add(1);
    // A well over the ship's start would swallow each life after the first.
    let mut taken = vec![ship, game.state.fleet[MISSION_CRAFT].life.start().position];
    let mut wells = Vec::new();
    for _ in 0..wave.div_ceil(2).min(MOST_WELLS) {
        let position = free_place(game, 0.75, ARRIVAL_ROOM, &taken);
        taken.push(position);
        wells.push(Well { position });
    }
    state(game).wells = wells;
    for _ in 0..first.saturating_add(wave).min(MAX_STORM_COUNT) {
        let (position, heading) = (free_place(game, 1.0, ARRIVAL_ROOM, &[ship]), game.state.random.angle());
        add_rock(game, RockSize::Large, position, direction(heading));
    }
    emit(game, EventKind::Wave { wave: wave as usize });
}

fn add_rock(game: &mut Game, size: RockSize, position: DVec2, along: DVec2) {
    let (radius, pace, ..) = size.figures();
    let quickening = (1.0 + QUICKENING * f64::from(state(game).waves.saturating_sub(1))).min(2.0);
    let random = &mut game.state.random;
    let speed = game.scenario.storm.unwrap_or_default().speed * pace * quickening * random.between(0.7, 1.3);
    let motion =
        Motion { position, velocity: along * speed, heading: random.angle(), spin: random.spread(pace) };
    let outline = rough_outline(radius, random);
    let (mass, shape) = (DENSITY * outline.area(), game.world.add_shape(Shape::polygon(outline)));
    let rock = game.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::STORM_ROCK));
    state(game).rocks.insert(rock, size);
}

/// Scores a rock, and puts two smaller ones in its place, which go on to either side of its way.
pub(super) fn break_rock(game: &mut Game, rock: BodyId) -> Option<()> {
    let size = state(game).rocks.remove(&rock).filter(|_| game.world.contains(rock))?;
    let (Motion { position, velocity, .. }, (radius, _, points, piece)) =
        (game.world.motion(rock), size.figures());
    body::remove(game, rock);
    state(game).score = state(game).score.saturating_add(points);
    emit(game, EventKind::Scored { craft: MISSION_CRAFT, points, point: position, radius });
    if size == RockSize::Medium && game.state.random.unit() < PICKUP_CHANCE {
        let kind = PICKUPS[game.state.random.below(PICKUPS.len())];
        let expires = game.tick() + ticks_in(PICKUP_TIME);
        state(game).pickups.push(Pickup { kind, position, expires });
    }
    for side in [-1.0, 1.0] {
        let along =
            velocity.normalize_or(DVec2::X).rotate(direction(side * game.state.random.between(0.4, 1.3)));
        add_rock(game, piece?, position + along * (radius / 3.0), along);
    }
    Some(())
}
