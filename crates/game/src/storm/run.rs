//! The storm's job, which runs on every tick, and its answer to an impact.

use periapse_physics::{BodyId, Collider, Impact, Tick};

use super::field::{pull, state, way};
use super::rocks::{break_rock, bring_wave};
use super::ship::{collect, lose_life, spread_fire};
use crate::state::MISSION_CRAFT;
use crate::{Game, ObjectId, Well, ticks_in};

/// Seconds from a clear field to the next wave.
const LULL: f64 = 2.0;
/// Nor does it wait longer than so many seconds for the last so many rocks, since hunting those is dull.
const STRAGGLERS: (f64, usize) = (10.0, 2);

/// One of the storm's rocks has met the ship or a round.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    rock: BodyId,
    is_on_ship: bool,
    closing_speed: f64,
}

pub(crate) fn run(game: &mut Game) -> Option<Tick> {
    let (now, wells) = (game.tick(), game.state.storm.as_ref()?.wells.clone());
    let position = game.craft(MISSION_CRAFT)?.motion().position;
    pull(game, &wells);
    collect(game);
    spread_fire(game);

    let (storm, world) = (game.state.storm.as_mut()?, &game.world);
    storm.rocks.retain(|&rock, _| world.contains(rock));
    let wait = if storm.rocks.is_empty() { LULL } else { STRAGGLERS.0 };
    let due = storm.next_wave.unwrap_or(Tick::MAX).min(now + ticks_in(wait));
    storm.next_wave = (storm.rocks.len() <= STRAGGLERS.1).then_some(due);
    if storm.next_wave.is_some_and(|due| now >= due) {
        state(game).next_wave = None;
        bring_wave(game, position);
    } else if wells.iter().any(|well| way(game, position, well.position).length() < Well::CORE) {
        lose_life(game, MISSION_CRAFT.into(), 0.0);
    }
    Some(now + 1)
}

pub(crate) fn strike_of(game: &Game, impact: &Impact) -> Option<Strike> {
    let (storm, Collider::Body(other)) = (game.state.storm.as_ref()?, impact.other) else { return None };
    let pairs = [(impact.body, other), (other, impact.body)];
    let (rock, by) = pairs.into_iter().find(|(rock, _)| storm.rocks.contains_key(rock))?;
    let is_on_ship = game.id_of(by) == MISSION_CRAFT.into();
    // The score stands once the last life is lost, whatever is still in flight.
    (storm.lives > 0 && (is_on_ship || game.state.bodies.round(by).is_some())).then_some(Strike {
        rock,
        is_on_ship,
        closing_speed: impact.closing_speed,
    })
}

pub(crate) fn on_strike(game: &mut Game, Strike { rock, is_on_ship, closing_speed }: Strike) {
    break_rock(game, rock);
    if is_on_ship {
        lose_life(game, ObjectId::Body(rock), closing_speed);
    }
}
