//! What an impact does to those in it.

use glam::DVec2;
use periapse_physics::{BodyId, CelestialId, Collider, Impact};

use crate::state::{Role, RoundState};
use crate::{CraftId, EventKind, Game, ObjectId};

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

impl Game {
    pub(crate) fn suffer(&mut self, impact: &Impact) {
        let Impact { closing_speed, energy, .. } = *impact;
        let other = match impact.other {
            Collider::Body(body) => self.id_before_this_tick(body),
            Collider::Celestial(id) => id.into(),
        };
        let parties = [self.id_before_this_tick(impact.body), other];
        let point = self.point_now(impact, parties);
        self.tell(EventKind::Impact { a: parties[0], b: parties[1], point, closing_speed, energy });

        let rounds = parties.map(|party| self.round_state(party));
        let warheads: f64 = rounds.iter().flatten().map(|(_, round)| self.warhead_of(round)).sum();
        let restitution = self.scenario.rules.restitution;
        let heat = warheads + (1.0 - restitution * restitution) * energy;
        let energy = warheads + if closing_speed < HARMLESS_SPEED { 0.0 } else { energy };
        for (round, target) in rounds.into_iter().zip([parties[1], parties[0]]) {
            if let Some((body, RoundState { shooter, weapon, .. })) = round {
                self.tell(EventKind::Hit { shooter, target, weapon, point, energy });
                self.spend(body, target, point);
                self.strike_rock(target, point, energy);
            }
        }
        for (party, by) in [(parties[0], parties[1]), (parties[1], parties[0])] {
            if let Some(craft) = party.craft().filter(|&craft| self.craft(craft).is_some()) {
                self.damage(craft, Blow { by, closing_speed, energy, heat });
            }
        }
    }

    pub(crate) fn come_to_rest(&mut self, body: BodyId, on: CelestialId) {
        let Some(object) = self.object(self.id_of(body)) else { return };
        let id = object.id();
        self.tell(EventKind::Landed { body: id, on });
        id.craft().into_iter().for_each(|craft| self.stir(craft));
    }

    fn damage(&mut self, id: CraftId, Blow { by, closing_speed, energy, heat }: Blow) {
        if self.scenario.rules.survival {
            // One return is enough, however many things the craft struck in this tick.
            if self.craft_mut(id).life.began < self.tick() {
                self.return_to_start(id);
            }
            return;
        }
        self.reconsider(id);
        if !self.scenario.rules.damage || energy <= 0.0 {
            return;
        }
        let loss = energy / self.living(id).class().energy_per_hp();
        let state = self.craft_mut(id);
        state.hp = (state.hp - loss).max(0.0);
        if state.hp > 0.0 {
            self.need_service(id);
        } else {
            self.tell(EventKind::Destroyed { craft: id, by, closing_speed });
            // The other party may be wrecked too.
            self.wreck(id, heat / 2.0);
        }
    }

    /// The point of an impact, carried to the end of the tick by the heavier party.
    fn point_now(&self, impact: &Impact, parties: [ObjectId; 2]) -> DVec2 {
        let present = parties.into_iter().filter_map(|party| self.object(party));
        let heavier = present.max_by(|a, b| a.mass().total_cmp(&b.mass()));
        impact.point + heavier.map_or(DVec2::ZERO, |body| body.motion().velocity * impact.seconds_ago)
    }

    /// A craft keeps its handle through the rest of the tick in which it was destroyed.
    fn id_before_this_tick(&self, body: BodyId) -> ObjectId {
        let wrecked = || self.state.fleet.iter().position(|craft| craft.body == body);
        let wrecked = if self.world.contains(body) { None } else { wrecked() };
        wrecked.map_or(self.id_of(body), |index| CraftId(index as u32).into())
    }

    pub(super) fn round_state(&self, id: ObjectId) -> Option<(BodyId, RoundState)> {
        let ObjectId::Body(body) = id else { return None };
        if let Role::Round(round) = self.state.roles.get(&body)? { Some((body, *round)) } else { None }
    }
}
