//! What an impact does to those in it.

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Collider, Impact};

use super::round::{lodge, warhead_of};
use super::split::strike_rock;
use super::wreck::wreck;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::RoundState;
use crate::wake::{Change, notify};
use crate::{CraftId, EventKind, Game, ObjectId, arcade, mission};

/// Touches slower than this do no damage, m/s.
const HARMLESS_SPEED: f64 = 2.0;

/// An impact as one craft feels it.
#[derive(Clone, Copy)]
struct Blow {
    by: ObjectId,
    closing_speed: f64,
    /// What does the damage, J.
    energy: f64,
    /// What the bounce did not give back, with any warhead, J.
    heat: f64,
}

pub(crate) fn on_impact(game: &mut Game, impact: &Impact) {
    let Impact { closing_speed, energy, .. } = *impact;
    let other = match impact.other {
        Collider::Body(body) => id_before_this_tick(game, body),
        Collider::Celestial(id) => id.into(),
    };
    let parties = [id_before_this_tick(game, impact.body), other];
    let point = point_now(game, impact, parties);
    emit(game, EventKind::Impact { a: parties[0], b: parties[1], point, closing_speed, energy });

    let rounds = parties.map(|party| round_state(game, party));
    let warheads: f64 = rounds.iter().flatten().map(|(_, round)| warhead_of(game, round)).sum();
    let restitution = game.scenario.rules.restitution;
    let heat = warheads + (1.0 - restitution * restitution) * energy;
    let energy = warheads + if closing_speed < HARMLESS_SPEED { 0.0 } else { energy };
    for (round, target) in rounds.into_iter().zip([parties[1], parties[0]]) {
        if let Some((body, RoundState { shooter, weapon, .. })) = round {
            emit(game, EventKind::Hit { shooter, target, weapon, point, energy });
            lodge(game, body, target, point);
            strike_rock(game, target, point, energy);
        }
    }
    for (party, by) in [(parties[0], parties[1]), (parties[1], parties[0])] {
        if let Some(craft) = party.craft().filter(|&craft| game.craft(craft).is_some()) {
            damage(game, craft, Blow { by, closing_speed, energy, heat });
        }
    }
}

pub(crate) fn on_rest(game: &mut Game, body: BodyId, on: CelestialId) {
    let Some(id) = game.object(game.id_of(body)).map(|object| object.id()) else { return };
    emit(game, EventKind::Landed { body: id, on });
    id.craft().into_iter().for_each(|craft| notify(game, Change::Landed(craft)));
}

fn damage(game: &mut Game, id: CraftId, Blow { by, closing_speed, energy, heat }: Blow) {
    if game.scenario.rules.survival {
        return arcade::return_to_start(game, id);
    }
    notify(game, Change::Struck(id));
    if !game.scenario.rules.damage || energy <= 0.0 {
        return;
    }
    let loss = energy / expect_craft(game, id).class().energy_per_hp();
    game.state.fleet[id].damage(loss);
    if game.state.fleet[id].hp() > 0.0 {
        return notify(game, Change::Depleted(id));
    }
    mission::on_destroyed(game, id, by, closing_speed);
    emit(game, EventKind::Destroyed { craft: id, by, closing_speed });
    // The other party may be wrecked too.
    wreck(game, id, heat / 2.0);
}

/// The point of an impact, carried to the end of the tick by the heavier party.
fn point_now(game: &Game, impact: &Impact, parties: [ObjectId; 2]) -> DVec2 {
    let present = parties.into_iter().filter_map(|party| game.object(party));
    let heavier = present.max_by(|a, b| a.mass().total_cmp(&b.mass()));
    impact.point + heavier.map_or(DVec2::ZERO, |body| body.motion().velocity * impact.seconds_ago)
}

/// A craft keeps its handle through the rest of the tick in which it was destroyed.
fn id_before_this_tick(game: &Game, body: BodyId) -> ObjectId {
    let wrecked = if game.world.contains(body) { None } else { game.state.fleet.owner_of(body) };
    wrecked.map_or(game.id_of(body), ObjectId::Craft)
}

fn round_state(game: &Game, id: ObjectId) -> Option<(BodyId, RoundState)> {
    let ObjectId::Body(body) = id else { return None };
    Some((body, game.state.bodies.round(body)?))
}
