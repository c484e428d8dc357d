//! What the air's heat does to a craft that it takes past its limit.

use periapse_physics::BodyId;

use super::wreck::wreck;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::wake::{Change, notify};
use crate::{EventKind, Game, ObjectId, mission};

/// The pieces of a craft that burns up part at about this speed, m/s.
const BREAKUP_SPEED: f64 = 3.0;
/// What is left of a craft is nothing below this share, so that rounding adds no tick to its five seconds.
const LAST_SHARE: f64 = 1e-9;

/// Takes that `share` of a craft's whole hit points.
pub(crate) fn on_overheated(game: &mut Game, body: BodyId, share: f64) {
    let ObjectId::Craft(id) = game.id_of(body) else { return };
    if !game.scenario.rules.damage || game.scenario.rules.survival {
        return;
    }
    let craft = expect_craft(game, id);
    let (whole, mass) = (craft.class().hp, craft.mass());
    let air = craft.airflow().map(|flow| flow.celestial).or(craft.primary());
    let is_lost = craft.hp() <= (share + LAST_SHARE) * whole;
    game.state.fleet[id].damage(if is_lost { whole } else { share * whole });
    if !is_lost {
        notify(game, Change::Depleted(id));
        return notify(game, Change::News);
    }
    let by = air.map_or(id.into(), ObjectId::from);
    mission::on_burnt_up(game, id, by);
    emit(game, EventKind::BurntUp { craft: id });
    emit(game, EventKind::Destroyed { craft: id, by, closing_speed: 0.0 });
    wreck(game, id, 0.5 * mass * BREAKUP_SPEED * BREAKUP_SPEED);
}
