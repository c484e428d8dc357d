//! An autopilot's task, and how far it has come.

use glam::DVec2;
use periapse_orbits::{Burn, Route};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{Handling, Thruster};
use serde::{Deserialize, Serialize};

use super::leg::Leg;
use super::log::{Itinerary, Log};
use super::validation::{Handles, Validated, ensure};
use crate::{Attitude, Berthing, ObjectId, SiteId, TaskKind, Tour, ticks_in};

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
    /// Reach a circular orbit of that radius, m: clockwise, or not.
    DirectedTransfer(f64, bool),
    /// Land on a site.
    LandAt(SiteId),
    /// Get off a path that meets a surface: into an orbit, or else down gently. It follows a task that was given up.
    Recover,
    /// Reach a celestial with gravity assists.
    Tour(Tour),
}

impl Task {
    /// The berth that it is bound for.
    pub(crate) fn berthing(&self) -> Option<Berthing> {
        if let Self::Capture(berthing) | Self::Dock(berthing) = *self { Some(berthing) } else { None }
    }

    /// The order that it came from. A hold, stopping a spin and making safe have none.
    pub(crate) fn kind(&self) -> Option<TaskKind> {
        Some(match self {
            Self::StopSpin | Self::Hold(_) | Self::Recover => return None,
            Self::MatchVelocity(_) => TaskKind::MatchVelocity,
            Self::Halt(_) => TaskKind::HaltAt,
            Self::Capture(_) => TaskKind::Capture,
            Self::Dock(_) => TaskKind::Dock,
            Self::Transfer(_) | Self::DirectedTransfer(..) => TaskKind::Transfer,
            Self::Land(_) | Self::LandAt(_) => TaskKind::Land,
            Self::Execute(_) => TaskKind::Plan,
            Self::Voyage(_) => TaskKind::Voyage,
            Self::Tour(_) => TaskKind::Tour,
        })
    }

    /// The body that it is to meet.
    pub(crate) fn target(&self) -> Option<ObjectId> {
        match *self {
            Self::MatchVelocity(target) | Self::Halt(target) => Some(target),
            _ => self.berthing().map(|berthing| berthing.berth.craft.into()),
        }
    }
}

/// What an order took the place of. It comes back if the order is refused, which is before time moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Superseded {
    pub(crate) autopilot: Option<Autopilot>,
    /// When that was next due.
    pub(crate) due: Option<Tick>,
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
    /// Of a hold: radians counter-clockwise from its attitude's bearing to the nose.
    #[serde(default)]
    offset: f64,
    /// Whether this is the copy that flies a rehearsal.
    #[serde(skip)]
    pub(crate) is_rehearsing: bool,
}

impl Autopilot {
    pub(crate) fn new(task: Task) -> Self {
        Self { task, measured: None, leg: None, log: Log::default(), offset: 0.0, is_rehearsing: false }
    }

    pub(crate) fn holding(attitude: Attitude, offset: f64) -> Self {
        Self { offset, ..Self::new(Task::Hold(attitude)) }
    }

    pub(crate) fn offset(&self) -> f64 {
        self.offset
    }

    /// What it is to do.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Where it points the nose, if it is a hold.
    pub fn attitude(&self) -> Option<Attitude> {
        if let Task::Hold(attitude) = self.task { Some(attitude) } else { None }
    }

    /// When it will be done and what that takes, once it has judged its task. A hold has none.
    pub fn itinerary(&self) -> Option<Itinerary> {
        self.log.itinerary.or_else(|| {
            let route = self.route()?;
            Some(Itinerary {
                departure: route.departure,
                arrival: route.arrival(),
                delta_v: route.delta_v(),
                is_estimate: true,
            })
        })
    }

    /// The route that a tour is following, with its dates as they now stand.
    pub fn route(&self) -> Option<&Route> {
        self.log.touring.as_ref().map(|touring| &touring.route)
    }

    /// Tells it that the craft has been struck, or has changed.
    pub(crate) fn disturb(&mut self) {
        self.log.lookout.is_disturbed = true;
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
            Task::Capture(berthing) | Task::Dock(berthing) => {
                berthing.ports().into_iter().all(|port| handles.has_port(port))
            }
            &Task::LandAt(site) => exists(site.celestial),
            &Task::Transfer(radius) | &Task::DirectedTransfer(radius, _) => {
                radius > 0.0 && radius.is_finite()
            }
            Task::Execute(burns) => burns.iter().all(|burn| burn.delta_v().is_finite() && is_near(burn.tick)),
            Task::Tour(tour) => tour.is_valid_in(handles.world.ephemeris()),
            _ => self.offset.is_finite(),
        };
        let route_fits =
            self.log.touring.as_ref().is_none_or(|touring| touring.fits(handles.world.ephemeris(), is_near));
        let leg_fits = self.leg.as_ref().is_none_or(|leg| leg.fits(exists, is_near));
        ensure(task_fits && route_fits && leg_fits && self.log.fits(exists, is_near), "autopilots")
    }
}
