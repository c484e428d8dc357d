//! From the sphere of one celestial to that of another, a hop at a time.

use periapse_orbits::{Circle, Goal, PlanError, Sphere, Target};
use periapse_physics::{CelestialId, Ephemeris};

use super::departure::{depart, leave};
use super::launch::parking_radius;
use super::navigator::{Navigator, Next, grounded};
use super::transfer::{ROUGHLY, to_circle};
use super::trip::{continue_trip, is_arriving};
use crate::Refusal;
use crate::query::display_name;
use crate::state::Trip;

/// An orbit that reaches this many times as far as a sphere's edge is as good as an escape.
const ESCAPE: f64 = 100.0;
/// The orbit that a voyage from the ground to the same airless celestial ends in, in radii of its floor.
const LAUNCH_HEIGHT: f64 = 1.05;
/// Metres from a small celestial, in its goal's distances, within which the craft has come to it.
const BESIDE: f64 = 2.5;

/// What a voyage arrives by: a periapsis and a way round. By default low, and with the ground's spin.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub(super) radius: f64,
    pub(super) clockwise: Option<bool>,
}

/// The next celestial on the way from an orbit round `from` to one round `to`: a child, a sibling, or else the parent.
fn next_hop(ephemeris: &Ephemeris, from: CelestialId, to: CelestialId) -> Option<CelestialId> {
    let parent = |id| Sphere::of(ephemeris, id).parent;
    let mut lineage = std::iter::successors(Some(to), |&id| parent(id));
    let is_ancestor = |id| std::iter::successors(Some(from), |&id| parent(id)).any(|above| above == id);
    let is_next = |id| parent(id).is_some_and(|above| above == from || Some(above) == parent(from));
    lineage.find(|&id| is_next(id) && !is_ancestor(id)).or(parent(from))
}

/// To a low orbit round a celestial. One that the craft is safely in already will do.
pub(super) fn enter_orbit(navigator: &mut Navigator, around: CelestialId) -> Next {
    let sphere = Sphere::of(navigator.ephemeris(), around);
    if sphere.is_moonlet() {
        return Err(Refusal::NoRoomForOrbit { celestial: display_name(navigator.craft.game, around) });
    }
    if let Some(leg) = travel_to(navigator, around, Arrival::default())? {
        return Ok(Some(leg));
    }
    let orbit = navigator.orbit_round(around);
    let is_low = orbit.apoapsis().is_some_and(|apoapsis| apoapsis < 2.0 * sphere.low);
    if navigator.log.legs() == 0 && is_low && sphere.keeps(&orbit) && grounded(navigator.craft).is_none() {
        return Ok(None);
    }
    let mut circle =
        Circle::new(around, if sphere.is_small() { (1.5 * sphere.low).min(sphere.room) } else { sphere.low });
    circle.tolerance = 5.0 * ROUGHLY;
    // A launch has no use for more height than it needs to stay up.
    navigator.log.choices.centre = navigator.log.choices.centre.or(grounded(navigator.craft));
    if navigator.log.choices.centre == Some(around) && !sphere.is_small() {
        let least = if navigator.ephemeris().atmosphere(around).is_some() {
            0.0
        } else {
            LAUNCH_HEIGHT * sphere.floor
        };
        (circle.radius, circle.tolerance) = (parking_radius(navigator, &sphere).max(least), 0.5 * ROUGHLY);
    }
    to_circle(navigator, circle)
}

/// The next leg towards the sphere of `to`; none once there. The craft may then still be passing through it.
pub(super) fn travel_to(navigator: &mut Navigator, to: CelestialId, arrival: Arrival) -> Next {
    let ephemeris = navigator.ephemeris();
    let goal_at = |hop: CelestialId| {
        let mut goal = Goal::new(Target::Celestial(hop), ephemeris);
        goal.clockwise = ephemeris.celestial(hop).motion.spin < 0.0;
        if hop == to && goal.swings_round(ephemeris).is_some() {
            goal.distance = goal.distance.max(arrival.radius.min(0.5 * Sphere::of(ephemeris, hop).room));
            goal.clockwise = arrival.clockwise.unwrap_or(goal.clockwise);
        }
        goal
    };
    if let Some(hop) = navigator.log.trip().and_then(Trip::to)
        && let Some(leg) = continue_trip(navigator, &goal_at(hop))?
    {
        return Ok(Some(leg));
    }
    let sphere = Sphere::of(ephemeris, to);
    let distance = navigator.orbit_round(to).state().position.length();
    let from = navigator.sphere().map(|own| own.celestial);
    let is_beside = sphere.is_small() && distance < BESIDE * goal_at(to).distance;
    if from == Some(to) || is_beside || is_arriving(navigator, &sphere) {
        return Ok(None);
    }
    let own = navigator.sphere().ok_or(PlanError::NoPrimary)?;
    let hop = next_hop(ephemeris, own.celestial, to).ok_or(PlanError::TooRemote)?;
    if Some(hop) != own.parent {
        return depart(navigator, &goal_at(hop), Some(hop));
    }
    let goal = goal_at(hop);
    let is_beyond =
        !std::iter::successors(Some(to), |&id| Sphere::of(ephemeris, id).parent).any(|id| id == hop);
    // On the way to somewhere outside the parent's sphere too, it leaves both at once.
    leave(
        navigator,
        &own,
        &goal,
        if is_beyond { ESCAPE * Sphere::of(ephemeris, hop).edge } else { goal.distance.max(arrival.radius) },
    )
}
