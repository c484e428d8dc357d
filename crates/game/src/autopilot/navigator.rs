//! Choosing the next leg: for plans and transfers here, and for meetings, voyages and landings beside it.

use periapse_orbits::{Burn, FiniteBurn, PlanError, Planner, Rocket};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{BurnFlight, Vehicle};
use serde::{Deserialize, Serialize};

use super::leg::{Leg, Purpose, match_velocity};
use super::voyage::Trip;
use super::{Task, check_tank, check_turning};
use crate::orders::Outcome;
use crate::{Craft, Orbit, TICK_SECONDS};

/// A craft lands or lifts off only if its thrust is this many times its weight.
const LEAST_LIFT: f64 = 1.1;
/// The radius to climb to, in radii of the ground, when a task that starts there does not name one.
const PARKING_RADIUS: f64 = 1.05;

/// Seconds that a transfer waits at most before its first burn, in order to turn slowly.
const LONGEST_LEISURE: f64 = 120.0;
/// A tank is ample if it holds this many times an estimate, and so many m/s more.
const AMPLE_SHARE: f64 = 1.5;
const AMPLE_RESERVE: f64 = 100.0;

/// What a task has done so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub(super) legs: usize,
    /// The craft as a plan's preview had it after the burns begun so far. Each burn is flown as that craft would fly
    /// it, so the propellant that turning takes does not move the path.
    pub(super) previewed: Option<Rocket>,
    pub(super) trip: Option<Trip>,
    /// The radius of a circle that is to be reached before a trip can start.
    pub(super) stage: Option<f64>,
    pub(super) tank: Tank,
}

/// What is known of whether the propellant will last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Tank {
    #[default]
    Ample,
    /// It holds what a leg is thought to take, but not by much.
    Tight,
    Rehearsed,
}

/// The next leg, or none if the task is done.
pub(super) type Next = Outcome<Option<Leg>>;

pub(super) struct Navigator<'a> {
    pub(super) craft: Craft<'a>,
    pub(super) vehicle: &'a Vehicle<'a>,
    pub(super) log: &'a mut Log,
}

impl Navigator<'_> {
    pub(super) fn next_leg(&mut self, task: &Task) -> Next {
        if self.log.legs == 0 {
            check_tank(self.craft)?;
            if self.vehicle.handling.thrust <= 0.0 {
                return Err(format!("{} has no engine that can push it straight", self.craft.name()));
            }
        }
        match *task {
            Task::StopSpin | Task::Hold(_) => Ok(None),
            Task::MatchVelocity(target) => self.match_velocity(target),
            Task::Halt(target) => self.halt(target),
            Task::Capture(berthing) => self.dock(berthing, true),
            Task::Dock(berthing) => self.dock(berthing, false),
            Task::Transfer(radius) => self.transfer(radius),
            Task::Land(ground) => self.land(ground),
            Task::Execute(ref burns) => self.execute(burns),
            Task::Voyage(to) => self.enter_orbit(to),
        }
    }

    pub(super) fn now(&self) -> Tick {
        self.craft.game.tick()
    }

    pub(super) fn planner(&self) -> Outcome<Planner> {
        check_turning(self.craft, self.vehicle.handling)?;
        Ok(self.craft.planner_for(self.vehicle))
    }

    /// Refuses what would cost more than the tank holds, m/s.
    pub(super) fn afford(&mut self, delta_v: f64) -> Outcome {
        let left = self.vehicle.rocket().delta_v();
        self.doubt(delta_v);
        if delta_v <= left {
            return Ok(());
        }
        Err(format!("not enough propellant: it takes {delta_v:.0} m/s, and {left:.0} m/s are left"))
    }

    /// Asks for a rehearsal unless the tank holds far more than an estimate, m/s.
    pub(super) fn doubt(&mut self, delta_v: f64) {
        if self.log.tank == Tank::Ample
            && self.vehicle.rocket().delta_v() < AMPLE_SHARE * delta_v + AMPLE_RESERVE
        {
            self.log.tank = Tank::Tight;
        }
    }

    pub(super) fn burn(&mut self, purpose: Purpose, burn: Result<Burn, PlanError>) -> Next {
        let burn = burn.map_err(|error| error.to_string())?;
        self.afford(burn.delta_v())?;
        Ok(Some(Leg::Burn(purpose, Box::new(BurnFlight::new(self.resolve(self.vehicle.rocket(), burn))))))
    }

    fn resolve(&self, rocket: Rocket, burn: Burn) -> FiniteBurn {
        let mut coast = self.craft.coast();
        coast.advance_to(burn.ignition(&rocket, TICK_SECONDS));
        FiniteBurn::new(&coast, rocket, burn)
    }

    pub(super) fn match_velocity(&self, target: crate::ObjectId) -> Next {
        if match_velocity(self.craft, self.vehicle, self.craft.find(target)?).is_none() {
            return Ok(None);
        }
        if self.vehicle.handling.slide <= 0.0 {
            check_turning(self.craft, self.vehicle.handling)?;
        }
        Ok(Some(Leg::Match { target, since: self.now() }))
    }

    fn execute(&mut self, burns: &[Burn]) -> Next {
        let Some(&burn) = burns.get(self.log.legs) else { return Ok(None) };
        check_turning(self.craft, self.vehicle.handling)?;
        if self.log.legs == 0 {
            self.afford(burns.iter().map(Burn::delta_v).sum())?;
        }
        let burn = self.resolve(self.log.previewed.unwrap_or(self.vehicle.rocket()), burn);
        self.log.previewed = Some(burn.rocket_after());
        Ok(Some(Leg::Burn(Purpose::Plan, Box::new(BurnFlight::new(burn)))))
    }

    pub(super) fn transfer(&mut self, radius: f64) -> Next {
        check_turning(self.craft, self.vehicle.handling)?;
        let notice = self.vehicle.notice().max(self.leisure());
        let planner = Planner::new(self.craft.coast(), self.vehicle.rocket(), notice);
        let next = planner.towards_circle(radius).map_err(|error| error.to_string())?;
        if let Some(climb) = self.lift_off(Some(radius))? {
            return Ok(Some(climb));
        }
        if self.log.legs == 0 {
            let burns = planner.hohmann(radius).map_err(|error| error.to_string())?;
            self.afford(burns.iter().map(Burn::delta_v).sum())?;
        }
        next.map_or(Ok(None), |burn| self.burn(Purpose::Transfer, Ok(burn)))
    }

    /// Seconds that a transfer can spare to turn slowly, which matters to a small one. None if the craft is falling.
    fn leisure(&self) -> f64 {
        let clear =
            |orbit: &Orbit| orbit.conic.periapsis() > self.craft.game.world().celestial(orbit.around).radius;
        let period = self.craft.orbit().filter(clear).and_then(|orbit| orbit.conic.period());
        period.map_or(0.0, |period| (period / 60.0).min(LONGEST_LEISURE))
    }

    /// The climb with which a task starts if the craft is on the ground.
    fn lift_off(&mut self, radius: Option<f64>) -> Next {
        let Some(from) = self.craft.resting_on() else { return Ok(None) };
        self.check_lift(from, self.vehicle.rocket())?;
        let ground = self.craft.game.world().celestial(from);
        self.afford((ground.gm / ground.radius).sqrt() - ground.motion.spin.abs() * ground.radius)?;
        Ok(Some(Leg::Climb {
            from,
            radius: radius.unwrap_or(PARKING_RADIUS * ground.radius),
            since: self.now(),
        }))
    }

    /// The leg towards an orbit that can be waited in, if the craft is on the ground or falling back to it.
    pub(super) fn get_aloft(&mut self) -> Next {
        let Some(orbit) = self.craft.orbit() else { return Ok(None) };
        let surface = self.craft.game.world().celestial(orbit.around).radius;
        let low = |apoapsis: &f64| orbit.conic.periapsis() < surface && *apoapsis < 2.0 * surface;
        match orbit.conic.apoapsis().filter(low) {
            Some(apoapsis) => self.transfer(apoapsis.max(PARKING_RADIUS * surface)),
            None => self.lift_off(None),
        }
    }

    pub(super) fn check_lift(&self, ground: CelestialId, rocket: Rocket) -> Outcome {
        let (game, body) = (self.craft.game, self.craft.game.world().celestial(ground));
        if rocket.acceleration() >= LEAST_LIFT * body.gm / (body.radius * body.radius) {
            return Ok(());
        }
        Err(format!("the engines are too weak for the gravity of {}", game.describe(ground.into())))
    }
}
