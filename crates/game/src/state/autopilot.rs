//! An autopilot's task, the leg of it that is being flown, and what it remembers between legs.

use glam::DVec2;
use periapse_orbits::{Burn, Rocket, StagedRocket};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{BurnFlight, Docking, Handling, Landing, Thruster};
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, ensure};
use crate::{Attitude, Berthing, CraftId, ObjectId, TICK_SECONDS, ticks_in};

/// Seconds. A burn is aimed by following the path to it, and ten years of low orbit take seconds to follow.
pub(crate) const LONGEST_PLAN: f64 = 10.0 * 365.25 * 86_400.0;

/// What an autopilot is to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Task {
    /// Stop the spin.
    StopSpin,
    /// Keep the nose pointed.
    Hold(Attitude),
    /// Match a body's velocity.
    MatchVelocity(ObjectId),
    /// Come to a halt beside a body.
    Halt(ObjectId),
    /// Soft capture.
    Capture(Berthing),
    /// Rendezvous and dock.
    Dock(Berthing),
    /// Reach a circular orbit of that radius, m.
    Transfer(f64),
    /// Land.
    Land(CelestialId),
    /// Fly these burns, which are in time order.
    Execute(Vec<Burn>),
    /// Reach a low orbit round a celestial.
    Voyage(CelestialId),
}

/// A task under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopilot {
    task: Task,
    /// A cache: how a layout handles, and that layout.
    #[serde(skip)]
    measured: Option<(Handling, Vec<Thruster>)>,
    leg: Option<Leg>,
    log: Log,
}

/// One piece of a task, flown by one guidance law.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Leg {
    Burn(Purpose, Box<BurnFlight>),
    Coast {
        until: Tick,
    },
    Match {
        target: ObjectId,
        since: Tick,
    },
    Climb {
        from: CelestialId,
        radius: f64,
        since: Tick,
    },
    /// `members` counts the craft in the host's assembly, for which the way round was planned.
    Approach {
        host: CraftId,
        members: usize,
        docking: Box<Docking>,
        since: Tick,
    },
    Land {
        on: CelestialId,
        landing: Landing,
        since: Tick,
    },
}

/// What a burn is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Plan,
    Transfer,
    Departure,
    Correction,
    Arrival,
    Deorbit,
}

/// What a task has done so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    legs: usize,
    /// The craft as a plan's preview had it after the burns begun so far. Each burn is flown as that craft would fly
    /// it, so the propellant that turning takes does not move the path.
    previewed: Option<Rocket>,
    /// The phases that follow that one.
    #[serde(default)]
    previewed_later: Vec<Rocket>,
    trip: Option<Trip>,
    /// The radius of a circle that is to be reached before a trip can start, m.
    #[serde(rename = "stage")]
    parking_radius: Option<f64>,
    is_rehearsed: bool,
}

/// A trip whose departure burn has been chosen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Trip {
    arrival: Tick,
    /// The celestial that this hop of a voyage ends at.
    to: Option<CelestialId>,
    /// About how long the arrival burn takes, s.
    braking_time: f64,
    checks_made: usize,
    check_is_due: bool,
}

impl Autopilot {
    pub(crate) fn new(task: Task) -> Self {
        Self { task, measured: None, leg: None, log: Log::default() }
    }

    /// What it is to do.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Where it points the nose, if it is a hold.
    pub fn attitude(&self) -> Option<Attitude> {
        if let Task::Hold(attitude) = self.task { Some(attitude) } else { None }
    }

    pub(crate) fn leg(&self) -> Option<&Leg> {
        self.leg.as_ref()
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// For flying it: the task stays as it is.
    pub(crate) fn parts_mut(&mut self) -> (&Task, &mut Option<Leg>, &mut Log) {
        (&self.task, &mut self.leg, &mut self.log)
    }

    /// How the craft handles with that layout. It is measured again only when the layout has changed.
    pub(crate) fn handling(&mut self, layout: &[Thruster], measure: impl FnOnce() -> Handling) -> Handling {
        let still_true = self.measured.take().filter(|(_, then)| then == layout);
        self.measured.insert(still_true.unwrap_or_else(|| (measure(), layout.to_vec()))).0
    }

    /// Tells a burn that is under way of a push that it did not ask for, m/s.
    pub(crate) fn credit_burn(&mut self, change: DVec2, now: Tick) {
        if let Some(Leg::Burn(_, flight)) = &mut self.leg
            && flight.burn().start <= now
        {
            flight.credit(change);
        }
    }

    /// It may name only what exists, and only times that its rules could have chosen.
    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        let exists = |id: CelestialId| handles.has_celestial(id);
        let is_near = |tick: Tick| tick <= handles.world.tick().saturating_add(ticks_in(1e3 * LONGEST_PLAN));
        let task_fits = match &self.task {
            &Task::Land(id) | &Task::Voyage(id) => exists(id),
            &Task::Transfer(radius) => radius > 0.0 && radius.is_finite(),
            Task::Execute(burns) => burns.iter().all(|burn| burn.delta_v().is_finite() && is_near(burn.tick)),
            _ => true,
        };
        let leg_fits = match &self.leg {
            Some(Leg::Burn(_, flight)) => {
                let burn = flight.burn();
                let figures = burn.gain(burn.end).position + flight.remaining();
                burn.start <= burn.end
                    && is_near(burn.end)
                    && burn.seconds_per_tick == TICK_SECONDS
                    && figures.is_finite()
            }
            &Some(Leg::Climb { from: id, .. } | Leg::Land { on: id, .. }) => exists(id),
            _ => true,
        };
        let log_fits = self.log.parking_radius.is_none_or(|radius| radius > 0.0 && radius.is_finite())
            && self.log.trip.is_none_or(|trip| is_near(trip.arrival) && trip.to.is_none_or(exists));
        ensure(task_fits && leg_fits && log_fits, "autopilots")
    }
}

impl Log {
    /// How many legs have been begun.
    pub(crate) fn legs(&self) -> usize {
        self.legs
    }

    pub(crate) fn count_leg(&mut self) {
        self.legs += 1;
    }

    pub(crate) fn previewed(&self) -> Option<StagedRocket> {
        Some(StagedRocket::new(self.previewed?, self.previewed_later.iter().copied()))
    }

    pub(crate) fn set_previewed(&mut self, rocket: &StagedRocket) {
        (self.previewed, self.previewed_later) = (Some(rocket.first()), rocket.later().to_vec());
    }

    pub(crate) fn trip(&self) -> Option<Trip> {
        self.trip
    }

    pub(crate) fn set_trip(&mut self, trip: Trip) {
        self.trip = Some(trip);
    }

    pub(crate) fn take_trip(&mut self) -> Option<Trip> {
        self.trip.take()
    }

    pub(crate) fn parking_radius(&self) -> Option<f64> {
        self.parking_radius
    }

    pub(crate) fn set_parking_radius(&mut self, radius: Option<f64>) {
        self.parking_radius = radius;
    }

    /// A task is rehearsed once at most. Says whether this is that once.
    pub(crate) fn claim_rehearsal(&mut self) -> bool {
        !std::mem::replace(&mut self.is_rehearsed, true)
    }
}

impl Trip {
    pub(crate) fn new(arrival: Tick, braking_time: f64, to: Option<CelestialId>) -> Self {
        Self { arrival, to, braking_time, checks_made: 0, check_is_due: false }
    }

    pub(crate) fn arrival(self) -> Tick {
        self.arrival
    }

    /// The celestial that it ends at, if it is a hop of a voyage.
    pub(crate) fn to(self) -> Option<CelestialId> {
        self.to
    }

    pub(crate) fn is_voyage(self) -> bool {
        self.to.is_some()
    }

    pub(crate) fn braking_time(self) -> f64 {
        self.braking_time
    }

    pub(crate) fn checks_made(self) -> usize {
        self.checks_made
    }

    /// The same trip, with its course to be checked when the coming leg ends.
    pub(crate) fn awaiting_check(self) -> Self {
        Self { check_is_due: true, ..self }
    }

    /// Counts the check of the course if one is due, and says whether one was.
    pub(crate) fn take_due_check(&mut self) -> bool {
        let is_due = std::mem::take(&mut self.check_is_due);
        self.checks_made += usize::from(is_due);
        is_due
    }
}
