//! What an impact does to those in it.

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Collider, Impact};

use super::knockout;
use super::round::{lodge, warhead_of};
use super::split::strike_rock;
use super::wreck::wreck;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::RoundState;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Game, ObjectId, arcade, mission};

/// Touches slower than this do no damage, m/s.
const HARMLESS_SPEED: f64 = 2.0;

/// An impact as one craft feels it.
#[derive(Clone, Copy)]
struct Blow {
    by: ObjectId,
    /// Who fired that, if it is a round.
    shooter: Option<CraftId>,
    point: DVec2,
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
    for (own, other) in [(0, 1), (1, 0)] {
        if let Some(craft) = parties[own].craft().filter(|&craft| game.craft(craft).is_some()) {
            let (by, shooter) = (parties[other], rounds[other].map(|(_, round)| round.shooter));
            damage(game, craft, Blow { by, shooter, point, closing_speed, energy, heat });
        }
    }
}

pub(crate) fn on_rest(game: &mut Game, body: BodyId, on: CelestialId) {
    let Some(id) = game.object(game.id_of(body)).map(|object| object.id()) else { return };
    emit(game, EventKind::Landed { body: id, on });
    id.craft().into_iter().for_each(|craft| notify(game, Change::Landed(craft)));
}

/// What a craft cannot absorb before it is destroyed goes on into the rest of its assembly, nearest first.
fn damage(game: &mut Game, struck: CraftId, blow: Blow) {
    let Blow { by, shooter, point, closing_speed, mut energy, heat } = blow;
    if game.scenario.rules.survival {
        return arcade::return_to_start(game, expect_craft(game, struck).lead().id());
    }
    notify(game, Change::Struck(struck));
    if !game.scenario.rules.damage || energy <= 0.0 {
        return;
    }
    // The other party may be wrecked too.
    let heat_per_joule = heat / 2.0 / energy;
    let members = in_path_of_blow(expect_craft(game, struck), point);
    for (number, &id) in members.iter().enumerate() {
        let (hp, per_hp) = (game.state.fleet[id].hp(), expect_craft(game, id).class().energy_per_hp());
        game.state.fleet[id].damage(energy / per_hp);
        if game.state.fleet[id].hp() > 0.0 {
            if shooter.is_some() {
                knockout::on_hit(game, id, point, energy / per_hp / expect_craft(game, id).class().hp);
            }
            return notify(game, Change::Depleted(id));
        }
        match shooter {
            Some(shooter) => mission::on_shot_down(game, id, shooter),
            None => mission::on_destroyed(game, id, by, closing_speed),
        }
        emit(game, EventKind::Destroyed { craft: id, by, closing_speed });
        let absorbed = if number + 1 < members.len() { energy.min(hp * per_hp) } else { energy };
        wreck(game, id, heat_per_joule * absorbed);
        energy -= absorbed;
    }
}

/// The craft that was struck, then the others of its assembly by how near their hulls come to the `point`.
fn in_path_of_blow(struck: Craft<'_>, point: DVec2) -> Vec<CraftId> {
    let distance = |id: CraftId| {
        let member = expect_craft(struck.game, id);
        let point = member.motion().pose().inverse_transform_point(point);
        let to_edge = |(a, b): (DVec2, DVec2)| {
            point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
        };
        member.hull().edges().map(to_edge).fold(f64::INFINITY, f64::min)
    };
    let mut others: Vec<_> = struck.stack().into_iter().skip(1).map(|id| (distance(id), id)).collect();
    others.sort_by(|a, b| a.0.total_cmp(&b.0));
    [struck.id()].into_iter().chain(others.into_iter().map(|(_, id)| id)).collect()
}

/// The point of an impact, carried to the end of the tick by the heavier party.
fn point_now(game: &Game, impact: &Impact, parties: [ObjectId; 2]) -> DVec2 {
    let present = parties.into_iter().filter_map(|party| game.object(party));
    let heavier = present.max_by(|a, b| a.mass().total_cmp(&b.mass()));
    impact.point
        + heavier.map_or(DVec2::ZERO, |body| body.motion().velocity_at(impact.point) * impact.seconds_ago)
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
