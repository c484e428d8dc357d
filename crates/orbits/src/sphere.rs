//! Whose gravity a plan counts on, and where there is room for an orbit.
//!
//! Laplace's sphere of influence is made for a light moon. That of a planet's near twin would hold nearly all the
//! space between them, and equal twins have none. A plan therefore bounds it by Hill's radius too.

use glam::DVec2;
use periapse_physics::{CelestialId, Ephemeris};

use crate::{Conic, State, circular_speed};

/// A sphere reaches at most this share of the way to the parent.
const WIDEST_SHARE: f64 = 0.45;
/// An orbit lasts within this share of Hill's radius, and still counts as one within this share of the sphere.
const STABLE_SHARE: f64 = 0.4;
const EDGE_SHARE: f64 = 0.9;
/// A low orbit, in radii of what is clear of ground and air.
const LOW_ORBIT: f64 = 1.1;
/// Air as dense as this ends an orbit within a pass or two, kg/m³. The Earth's is so at 110 km.
const BRAKING_DENSITY: f64 = 1e-7;
/// A path keeps this many metres, and this share of the radius, above the highest ground.
const CLEARANCE: (f64, f64) = (30.0, 1e-4);
/// Below this speed in a low orbit, gravity is cheaper to fly against than to plan round, m/s.
const SMALL_ORBIT_SPEED: f64 = 60.0;

/// The space round one celestial, as a plan sees it. Radii are in metres from its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sphere {
    /// Whose it is.
    pub celestial: CelestialId,
    /// What that goes round. Of equal twins, the later goes round the earlier.
    pub parent: Option<CelestialId>,
    /// A path that sinks below this may meet the ground, or air that brings it down.
    pub floor: f64,
    /// That of a low orbit.
    pub low: f64,
    /// The widest orbit that the parent's tide leaves in being.
    pub room: f64,
    /// Beyond this the parent rules.
    pub edge: f64,
    /// The speed in a low orbit, m/s.
    pub low_speed: f64,
    /// Hill's radius.
    hill: f64,
}

impl Sphere {
    /// That of a celestial, now.
    pub fn of(ephemeris: &Ephemeris, celestial: CelestialId) -> Self {
        let own = ephemeris.celestial(celestial);
        let twin = || ephemeris.celestials().find(|(id, other)| *id < celestial && other.gm == own.gm);
        let parent = ephemeris.parent_of(celestial).or_else(|| twin().map(|(id, _)| id));
        let [mut edge, mut room, mut hill] = [f64::INFINITY; 3];
        if let Some(other) = parent.map(|id| ephemeris.celestial(id)).filter(|other| other.gm > 0.0) {
            let distance = other.motion.position.distance(own.motion.position);
            hill = distance * libm::cbrt(own.gm / (3.0 * other.gm));
            edge = ephemeris.sphere_of_influence(celestial).min(WIDEST_SHARE * distance);
            room = (STABLE_SHARE * hill).min(EDGE_SHARE * edge);
        }
        let low = LOW_ORBIT * ephemeris.clear_radius(celestial) + CLEARANCE.0;
        let (floor, low_speed) = (floor(ephemeris, celestial), circular_speed(own.gm, low));
        Self { celestial, parent, floor, low, room, edge, low_speed, hill }
    }

    /// The innermost that holds a position. None where nothing attracts.
    pub fn holding(ephemeris: &Ephemeris, position: DVec2) -> Option<Self> {
        let mut sphere = Self::of(ephemeris, ephemeris.primary_of(position)?);
        while let Some(parent) = sphere.parent
            && position.distance(ephemeris.celestial(sphere.celestial).motion.position) > sphere.edge
        {
            sphere = Self::of(ephemeris, parent);
        }
        (sphere.low_speed > 0.0).then_some(sphere)
    }

    /// The share of its radius by which the parent's tide moves an orbit of that size in and out.
    ///
    /// The tide is (r / H)³ of the celestial's own pull, for Hill's radius H, and it acts for about a radian at a time.
    pub fn wobble(&self, radius: f64) -> f64 {
        let share = radius / self.hill;
        if share > 0.0 { (1.5 * share * share * share).min(0.1) } else { 0.0 }
    }

    /// Whether there is no room for an orbit above its ground, as at Phobos.
    pub fn is_moonlet(&self) -> bool {
        self.room < 1.03 * self.low || self.low_speed == 0.0
    }

    /// Whether it is met as a craft is, by coming to rest beside it, and landed on under power.
    pub fn is_small(&self) -> bool {
        self.is_moonlet() || self.low_speed < SMALL_ORBIT_SPEED
    }

    /// Whether an orbit round it stays clear of both its floor and its parent's tide.
    pub fn keeps(&self, orbit: &Conic) -> bool {
        orbit.periapsis() > self.floor && orbit.apoapsis().is_some_and(|apoapsis| apoapsis < self.room)
    }

    /// Its celestial's orbit round the parent, in which its own mass counts too.
    pub fn orbit(&self, ephemeris: &Ephemeris) -> Option<Conic> {
        let (child, parent) = (ephemeris.celestial(self.celestial), ephemeris.celestial(self.parent?));
        let state = State::from(child.motion) - parent.motion.into();
        Some(Conic::new(parent.gm + child.gm, state.position, state.velocity))
    }
}

/// See [`Sphere::floor`].
pub(crate) fn floor(ephemeris: &Ephemeris, id: CelestialId) -> f64 {
    let radius = ephemeris.celestial(id).radius;
    let air = ephemeris.atmosphere(id).map_or(0.0, |air| radius + air.height_of(BRAKING_DENSITY));
    (ephemeris.top_radius(id) + CLEARANCE.0 + CLEARANCE.1 * radius).max(air)
}
