//! What choosing a leg takes, whatever the task: the craft, its log, and whether it can afford a burn.

use std::f64::consts::TAU;

use periapse_orbits::{Burn, Conic, FiniteBurn, PlanError, Planner, Sphere, StagedRocket, circular_speed};
use periapse_physics::{Celestial, CelestialId, Ephemeris, Tick};
use periapse_pilot::{BurnFlight, Vehicle};

use super::ability::{check_tank, check_turning};
use crate::query::{self, display_name};
use crate::state::{Leg, Log, Purpose};
use crate::{Craft, Object, Refusal, TICK_SECONDS, ticks_in};

/// A craft lands or lifts off only if its thrust is this many times its weight.
const LEAST_LIFT: f64 = 1.05;

/// m/s over the ground, below which a craft that is just above it is taken to be on it.
const GROUNDED_SPEED: f64 = 1.5;

/// The next leg, or none if the task is done.
pub(super) type Next = Result<Option<Leg>, Refusal>;

pub(super) struct Navigator<'a> {
    pub(super) craft: Craft<'a>,
    pub(super) vehicle: &'a Vehicle<'a>,
    pub(super) rocket: StagedRocket,
    pub(super) log: &'a mut Log,
    /// Whether the leg just chosen begins an entry to a site.
    pub(super) wants_aim: bool,
    /// The least that the task takes after the trip that is being planned, m/s.
    pub(super) reserve: f64,
}

impl<'a> Navigator<'a> {
    pub(super) fn now(&self) -> Tick {
        self.craft.game.tick()
    }

    pub(super) fn tick_in(&self, seconds: f64) -> Tick {
        self.now().saturating_add(ticks_in(seconds))
    }

    pub(super) fn ephemeris(&self) -> &'a Ephemeris {
        self.craft.game.world().ephemeris()
    }

    /// See [`Choices::tactic`](crate::state::Log::choices).
    pub(super) fn tactic(&self) -> usize {
        self.log.choices.tactic.into()
    }

    /// The sphere that the craft is in.
    pub(super) fn sphere(&self) -> Option<Sphere> {
        sphere_of(self.craft.object())
    }

    /// The orbit of the craft's assembly round a celestial.
    pub(super) fn orbit_round(&self, celestial: CelestialId) -> Conic {
        Conic::around(self.ephemeris(), celestial, self.vehicle.motion.into())
    }

    pub(super) fn planner(&self) -> Result<Planner, Refusal> {
        self.planner_with_notice(0.0)
    }

    /// One that leaves at least so many seconds before its first burn.
    pub(super) fn planner_with_notice(&self, seconds: f64) -> Result<Planner, Refusal> {
        self.check_engines()?;
        check_turning(self.craft, self.vehicle.handling)?;
        Ok(Planner::staged(query::coast(self.craft), &self.rocket, self.vehicle.notice().max(seconds)))
    }

    pub(super) fn check_engines(&self) -> Result<(), Refusal> {
        check_tank(self.craft)?;
        match self.vehicle.handling.thrust > 0.0 {
            true => Ok(()),
            false => Err(Refusal::NoStraightThrust { craft: self.craft.name().into() }),
        }
    }

    /// Refuses what would cost more than the tank holds, m/s.
    pub(super) fn check_delta_v(&self, needed: f64) -> Result<(), Refusal> {
        let left = self.rocket.delta_v();
        if needed <= left { Ok(()) } else { Err(Refusal::NotEnoughDeltaV { needed, left }) }
    }

    pub(super) fn check_lift(&self, ground: CelestialId, rocket: &StagedRocket) -> Result<(), Refusal> {
        let body = self.ephemeris().celestial(ground);
        if rocket.acceleration() >= LEAST_LIFT * body.gm / (body.radius * body.radius) {
            return Ok(());
        }
        Err(Refusal::TooWeakForGravity { celestial: display_name(self.craft.game, ground) })
    }

    /// The leg that flies a planned burn.
    pub(super) fn burn(&self, purpose: Purpose, burn: Result<Burn, PlanError>) -> Next {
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

/// The celestial that a craft is on, or as good as on: it may be rocking, or standing on another craft.
pub(super) fn grounded(craft: Craft<'_>) -> Option<CelestialId> {
    let (world, own) = (craft.game.world(), craft.assembly().motion);
    let is_on = |&(id, ground): &(CelestialId, Celestial)| {
        let speed = own.velocity.distance(ground.motion.velocity_at(own.position));
        speed < GROUNDED_SPEED.min(0.2 * circular_speed(ground.gm, ground.radius))
            && world.ephemeris().altitude(id, own.position) < 4.0 * craft.vessel_radius()
    };
    craft.resting_on().or_else(|| world.celestials().find(is_on).map(|(id, _)| id))
}

/// The sphere that a body goes round in: for a celestial, its parent's.
pub(super) fn sphere_of(body: Object<'_>) -> Option<Sphere> {
    let ephemeris = body.game.world().ephemeris();
    match body.id().celestial() {
        Some(id) => Some(Sphere::of(ephemeris, Sphere::of(ephemeris, id).parent?)),
        None => Sphere::holding(ephemeris, body.motion().position),
    }
}

/// The period of a circle through a body's place on an orbit, s.
pub(super) fn local_lap(orbit: &Conic) -> f64 {
    let distance = orbit.state().position.length();
    TAU * distance / circular_speed(orbit.gm(), distance)
}
