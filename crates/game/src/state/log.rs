//! What an autopilot remembers between legs.

use periapse_orbits::{Rocket, StagedRocket, Window};
use periapse_physics::{CelestialId, Tick};
use serde::{Deserialize, Serialize};

use super::touring::Touring;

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
    /// Whether the next leg may begin with no rehearsal.
    is_rehearsed: bool,
    #[serde(default)]
    pub(crate) choices: Choices,
    #[serde(default)]
    pub(crate) lookout: Lookout,
    #[serde(default)]
    pub(crate) itinerary: Option<Itinerary>,
    #[serde(default)]
    pub(crate) touring: Option<Box<Touring>>,
}

/// What a task has settled on, where looking at the craft would not tell.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// Which of the ways to do the task this is. Each but the first is tried because those before failed in rehearsal.
    pub(crate) tactic: u8,
    /// The celestial that a transfer goes round.
    pub(crate) centre: Option<CelestialId>,
    /// The way round the parking circle.
    pub(crate) parks_clockwise: Option<bool>,
    /// The window that it has waited for.
    pub(crate) window: Option<Window>,
    /// Whether it has waited on the ground for its time to lift off.
    pub(crate) is_cleared_to_launch: bool,
    /// Whether it has left its orbit for the ground.
    pub(crate) is_descending: bool,
    /// Whether it has begun its entry, and whether the braking that ends that.
    pub(crate) has_entered: bool,
    pub(crate) has_braked: bool,
    /// Whether its entry is one that is aimed at a site by rehearsing it.
    pub(crate) is_aimed: bool,
    /// How far short of its site an entry is aimed, radians counter-clockwise.
    pub(crate) aim_offset: f64,
    /// Burns towards the present circle so far.
    pub(crate) trims: u8,
    /// Whether the last of them only mended the aim.
    pub(crate) was_corrected: bool,
    /// Times that no way was found.
    pub(crate) setbacks: u8,
}

/// What the guard remembers between looks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lookout {
    /// When it next looks for surfaces, and for traffic.
    pub(crate) surfaces_due: Tick,
    pub(crate) traffic_due: Tick,
    /// The target's mass when the leg was chosen, kg. Any manoeuvre changes it.
    pub(crate) target_mass: f64,
    /// Whether the craft has been struck, or has changed, since then.
    pub(crate) is_disturbed: bool,
}

/// When a task will end, and what it takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Itinerary {
    /// The first burn.
    pub departure: Tick,
    /// The end of the task.
    pub arrival: Tick,
    /// From the departure until then, m/s.
    pub delta_v: f64,
    /// Whether the end was too far off to rehearse. The figures are then for as far as has been planned.
    pub is_estimate: bool,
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

    /// Says whether a rehearsal is due, and takes it as done.
    pub(crate) fn claim_rehearsal(&mut self) -> bool {
        !std::mem::replace(&mut self.is_rehearsed, true)
    }

    /// Forgets the way that was planned, so that the next leg is planned afresh and rehearsed.
    pub(crate) fn start_over(&mut self) {
        (self.trip, self.parking_radius, self.choices.window) = (None, None, None);
        (self.choices.is_descending, self.choices.trims) = (false, 0);
        self.ask_for_rehearsal();
    }

    pub(crate) fn ask_for_rehearsal(&mut self) {
        self.is_rehearsed = false;
    }

    /// Whether it names only celestials that exist, and ticks that are near enough to fly to.
    pub(super) fn fits(&self, exists: impl Fn(CelestialId) -> bool, is_near: impl Fn(Tick) -> bool) -> bool {
        let Choices { centre, window, aim_offset, .. } = self.choices;
        self.parking_radius.is_none_or(|radius| radius > 0.0 && radius.is_finite())
            && self.trip.is_none_or(|trip| is_near(trip.arrival) && trip.to.is_none_or(&exists))
            && centre.is_none_or(&exists)
            && window.is_none_or(|window| window.departure <= window.arrival && is_near(window.arrival))
            && aim_offset.is_finite()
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

    pub(crate) fn braking_time(self) -> f64 {
        self.braking_time
    }

    pub(crate) fn checks_made(self) -> usize {
        self.checks_made
    }

    pub(crate) fn is_check_due(self) -> bool {
        self.check_is_due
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
