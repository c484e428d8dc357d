//! Autopilots: each is a task and its memory, asked what to do on the tick that it names.
//!
//! A task is flown as a series of *legs*: a burn, a wait, the approach to a port, a landing. Whenever one ends, the
//! navigator looks at where the craft really is and chooses the next, so errors never add up. The laws that fly a leg
//! are in `periapse-pilot`, and the burns come from `periapse-orbits`.

mod descent;
mod hold;
mod leg;
mod navigator;
mod query;
mod rehearsal;
mod rendezvous;
mod status;
mod voyage;

use glam::DVec2;
use periapse_orbits::Burn;
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{Allocator, Firing, Handling, Vehicle};
use serde::{Deserialize, Serialize};

pub(crate) use hold::bearing;
use leg::Leg;
use navigator::{Log, Navigator};

use crate::orders::Outcome;
use crate::{Attitude, Berthing, Craft, Game, ObjectId, TICK_SECONDS, ThrusterKind, ticks_in};

/// The most burns in one plan.
pub const MAX_BURNS: usize = 256;
/// Seconds. A burn is aimed by following the path to it, and ten years of low orbit take seconds to follow.
const LONGEST_PLAN: f64 = 10.0 * 365.25 * 86_400.0;
/// A task that has not ended after this many legs never will.
const MAX_LEGS: usize = 2 * MAX_BURNS;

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

impl Task {
    /// The task of flying `burns`, if they make sense at tick `now`.
    pub(crate) fn plan(mut burns: Vec<Burn>, now: Tick) -> Outcome<Self> {
        burns.sort_by_key(|burn| burn.tick);
        if burns.len() > MAX_BURNS {
            Err(format!("a plan holds at most {MAX_BURNS} burns"))
        } else if !burns.iter().all(|burn| burn.delta_v().is_finite()) {
            Err("a burn's size must be a number".into())
        } else if burns.first().is_some_and(|burn| burn.tick < now) {
            Err("the time of the plan's first burn has passed".into())
        } else if burns.last().is_some_and(|burn| burn.tick - now > ticks_in(LONGEST_PLAN)) {
            Err("a plan must end within ten years".into())
        } else {
            Ok(Self::Execute(burns))
        }
    }
}

/// A task under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopilot {
    task: Task,
    /// A cache: the layout as last measured, and the centre of mass that it was measured about.
    #[serde(skip)]
    measured: Option<(Handling, DVec2)>,
    leg: Option<Leg>,
    log: Log,
}

/// An autopilot's answer. A `wake` of `Tick::MAX` sleeps until the craft is disturbed.
pub(crate) enum Step {
    Fire { firings: Vec<Firing>, wake: Tick },
    Steer { torque: f64, wake: Tick },
    Done,
    Failed(String),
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

    /// Whether a stored autopilot names only what exists, and only times that its rules could have chosen.
    pub(crate) fn fits(&self, game: &Game) -> bool {
        let exists = |id: CelestialId| game.object(id).is_some();
        let is_near = |tick: Tick| tick <= game.tick().saturating_add(ticks_in(1e3 * LONGEST_PLAN));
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
            _ => true,
        };
        task_fits
            && leg_fits
            && self.log.stage.is_none_or(|radius| radius > 0.0 && radius.is_finite())
            && self.log.trip.is_none_or(|trip| is_near(trip.arrival) && trip.to.is_none_or(exists))
    }

    pub(crate) fn step(&mut self, craft: Craft<'_>) -> Step {
        let (allocator, centre) = (craft.allocator(), craft.stack_centre());
        let still_true = |&(_, then): &(Handling, DVec2)| then == centre;
        let measured =
            self.measured.filter(still_true).unwrap_or_else(|| (craft.handling(&allocator), centre));
        self.measured = Some(measured);
        let vehicle = craft.vehicle(&allocator, &measured.0);
        let step = match self.task {
            Task::StopSpin => hold::stop_spin(craft, &vehicle),
            Task::Hold(attitude) => hold::hold(craft, &vehicle, attitude),
            _ => self.fly(craft, &vehicle),
        };
        step.unwrap_or_else(Step::Failed)
    }

    fn fly(&mut self, craft: Craft<'_>, vehicle: &Vehicle<'_>) -> Outcome<Step> {
        while self.log.legs < MAX_LEGS {
            if let Some(command) =
                self.leg.as_mut().map(|leg| leg.step(craft, vehicle)).transpose()?.flatten()
            {
                check_tank(craft)?;
                let wake = craft.game.tick().saturating_add(ticks_in(command.seconds));
                return Ok(Step::Fire { firings: command.firings, wake });
            }
            self.leg = Navigator { craft, vehicle, log: &mut self.log }.next_leg(&self.task)?;
            self.log.legs += 1;
            if self.leg.is_none() {
                return Ok(Step::Done);
            }
        }
        Err("the autopilot is making no headway".into())
    }
}

fn check_tank(craft: Craft<'_>) -> Outcome {
    if craft.propellant() > 0.0 { Ok(()) } else { Err(format!("{} has no propellant", craft.name())) }
}

fn check_turning(craft: Craft<'_>, handling: &Handling) -> Outcome {
    handling.cannot_turn().map_or(Ok(()), |axis| Err(format!("{} cannot {}", craft.name(), axis.verb())))
}

impl Craft<'_> {
    fn handling(self, allocator: &Allocator) -> Handling {
        Handling::of(allocator, |index| self.class().thrusters[index].kind == ThrusterKind::Main)
    }

    fn vehicle<'a>(self, allocator: &'a Allocator, handling: &'a Handling) -> Vehicle<'a> {
        let whole = self.assembly();
        let motion = periapse_physics::Motion { heading: self.motion().heading, ..whole.motion };
        Vehicle {
            allocator,
            handling,
            motion,
            mass: whole.mass,
            propellant: self.propellant(),
            inertia: whole.inertia,
        }
    }
}
