//! What befalls a storm's ship: pickups, and the loss of a life.

use super::field::{state, way};
use super::rocks::break_rock;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::MISSION_CRAFT;
use crate::wake::{Change, notify};
use crate::{EventKind, Game, ObjectId, Pickup, PickupKind, WeaponKind, combat, ticks_in};

/// Seconds for which a pickup shields the ship or spreads its fire, and for which a new life is shielded.
const SHIELD_TIME: f64 = 8.0;
const SPREAD_TIME: f64 = 12.0;
const GRACE_TIME: f64 = 3.0;
/// Radians between the slugs of a spread.
const SPREAD_ANGLE: f64 = 0.18;
/// What scatters its wreck, J/kg.
const BLAST: f64 = 1e4;

/// Takes the pickups that the ship has reached, and clears away those whose time is up.
pub(super) fn collect(game: &mut Game) {
    let (now, position) = (game.tick(), expect_craft(game, MISSION_CRAFT).motion().position);
    let (taken, left): (Vec<_>, Vec<_>) = (std::mem::take(&mut state(game).pickups).into_iter())
        .filter(|pickup| pickup.expires > now)
        .partition(|pickup| way(game, position, pickup.position).length() < Pickup::REACH);
    state(game).pickups = left;
    for Pickup { kind, .. } in taken {
        emit(game, EventKind::PickedUp { craft: MISSION_CRAFT, pickup: kind });
        match kind {
            PickupKind::Spread => state(game).spread_until = now + ticks_in(SPREAD_TIME),
            PickupKind::Shield => state(game).shield_until = now + ticks_in(SHIELD_TIME),
            PickupKind::Nova => state(game)
                .rocks
                .keys()
                .copied()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|rock| _ = break_rock(game, rock)),
        }
    }
}

/// While the spread lasts, adds two slugs to each that the gun has just fired.
pub(super) fn spread_fire(game: &mut Game) {
    let slugs = |game: &Game| expect_craft(game, MISSION_CRAFT).ammunition(WeaponKind::Railgun);
    if slugs(game) < state(game).slugs && game.tick() < state(game).spread_until {
        for angle in [-SPREAD_ANGLE, SPREAD_ANGLE] {
            combat::fire_beside(game, MISSION_CRAFT, angle);
        }
    }
    state(game).slugs = slugs(game);
}

/// Unless the ship is shielded, it goes back to its start, or with no life left is wrecked.
pub(super) fn lose_life(game: &mut Game, by: ObjectId, closing_speed: f64) {
    let Some(ship) = game.craft(MISSION_CRAFT) else { return };
    let (now, craft, body, point, mass) =
        (game.tick(), ship.id(), ship.body(), ship.motion().position, ship.mass());
    let storm = state(game);
    if now < storm.shield_until {
        return;
    }
    (storm.lives, storm.spread_until) = (storm.lives.saturating_sub(1), 0);
    let is_over = storm.lives == 0;
    emit(game, EventKind::LifeLost { craft, point });
    if is_over {
        game.state.fleet[craft].damage(f64::INFINITY);
        emit(game, EventKind::Destroyed { craft, by, closing_speed });
        return combat::wreck(game, craft, BLAST * mass);
    }
    state(game).shield_until = now + ticks_in(GRACE_TIME);
    game.world.set_motion(body, game.state.fleet[craft].life.start());
    notify(game, Change::Returned(craft));
}
