//! What choosing a leg takes, whatever the task: the craft, its log, and whether it can afford a burn.

use periapse_orbits::{Burn, FiniteBurn, PlanError, Planner, StagedRocket};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{BurnFlight, Vehicle};

use super::ability::check_turning;
use crate::query::{self, display_name};
use crate::state::{Leg, Log, Purpose};
use crate::{Craft, Refusal, TICK_SECONDS};

/// A craft lands or lifts off only if its thrust is this many times its weight.
const LEAST_LIFT: f64 = 1.1;
/// A tank is ample if it holds this many times an estimate, and so many m/s more.
const AMPLE_SHARE: f64 = 1.5;
const AMPLE_RESERVE: f64 = 100.0;

/// The next leg, or none if the task is done.
pub(super) type Next = Result<Option<Leg>, Refusal>;

pub(super) struct Navigator<'a> {
    pub(super) craft: Craft<'a>,
    pub(super) vehicle: &'a Vehicle<'a>,
    pub(super) rocket: StagedRocket,
    pub(super) log: &'a mut Log,
    /// Whether any estimate has come near what the tank holds.
    pub(super) is_tank_tight: bool,
}

impl Navigator<'_> {
    pub(super) fn now(&self) -> Tick {
        self.craft.game.tick()
    }

    pub(super) fn planner(&self) -> Result<Planner, Refusal> {
        check_turning(self.craft, self.vehicle.handling)?;
        Ok(Planner::staged(query::coast(self.craft), &self.rocket, self.vehicle.notice()))
    }

    /// Refuses what would cost more than the tank holds, m/s.
    pub(super) fn check_delta_v(&mut self, needed: f64) -> Result<(), Refusal> {
        let left = self.rocket.delta_v();
        self.note_estimate(needed);
        if needed <= left { Ok(()) } else { Err(Refusal::NotEnoughDeltaV { needed, left }) }
    }

    /// Asks for a rehearsal unless the tank holds far more than an estimate, m/s.
    pub(super) fn note_estimate(&mut self, delta_v: f64) {
        // What a later stage will do to a landing or a climb is not estimated at all.
        self.is_tank_tight |= self.rocket.first().delta_v() < AMPLE_SHARE * delta_v + AMPLE_RESERVE;
    }

    /// Asks for a rehearsal of a landing or a climb where there is air or terrain, which no estimate knows of.
    pub(super) fn note_surface(&mut self, ground: CelestialId) {
        let ephemeris = self.craft.game.world().ephemeris();
        self.is_tank_tight |= ephemeris.atmosphere(ground).is_some() || ephemeris.terrain(ground).is_some();
    }

    pub(super) fn check_lift(&self, ground: CelestialId, rocket: &StagedRocket) -> Result<(), Refusal> {
        let (game, body) = (self.craft.game, self.craft.game.world().celestial(ground));
        if rocket.acceleration() >= LEAST_LIFT * body.gm / (body.radius * body.radius) {
            return Ok(());
        }
        Err(Refusal::TooWeakForGravity { celestial: display_name(game, ground) })
    }

    /// The leg that flies a planned burn.
    pub(super) fn burn(&mut self, purpose: Purpose, burn: Result<Burn, PlanError>) -> Next {
        let burn = burn?;
        self.check_delta_v(burn.delta_v())?;
        Ok(Some(Leg::Burn(purpose, Box::new(BurnFlight::new(self.finite_burn(&self.rocket, burn))))))
    }

    /// A burn as that rocket would fly it, from where the craft will be at ignition.
    pub(super) fn finite_burn(&self, rocket: &StagedRocket, burn: Burn) -> FiniteBurn {
        let mut coast = query::coast(self.craft);
        coast.advance_to(rocket.ignition(&burn, TICK_SECONDS));
        FiniteBurn::staged(&coast, rocket, burn)
    }
}
