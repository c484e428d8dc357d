//! The ground between a craft and the spot that it is to land on, and the craft's motion over it.

use glam::DVec2;
use periapse_orbits::State;
use periapse_physics::Celestial;

use crate::Vehicle;

/// m/s at touchdown: too slow to bounce. Where gravity is faint it is at most this share of the speed of a fall
/// through its own size, or one leg would pitch it over.
const TOUCHDOWN_SPEED: (f64, f64) = (0.15, 0.4);
/// It is over the spot within this many metres.
pub(crate) const OVER_SPOT: f64 = 4.0;

/// The ground between a craft and its spot. Radii are those of the craft's centre if it stood there, m.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Course {
    /// Whose ground it is.
    pub ground: Celestial,
    /// Radians to the spot, counter-clockwise.
    pub angle: f64,
    /// Under the craft.
    pub under: f64,
    /// The highest that it could reach before it has climbed or stopped.
    pub near: f64,
    /// The highest as far as the spot.
    pub ridge: f64,
    /// What other celestials and the air add to the ground's gravity, m/s².
    pub drift: DVec2,
    /// The fastest that is worth going against the air, m/s.
    pub top_speed: f64,
}

impl Course {
    /// Over level ground at `radius`, with nothing else pulling.
    pub fn new(ground: Celestial, angle: f64, radius: f64) -> Self {
        Self {
            ground,
            angle,
            under: radius,
            near: radius,
            ridge: radius,
            drift: DVec2::ZERO,
            top_speed: f64::INFINITY,
        }
    }
}

/// A craft over turning ground, in polar coordinates.
pub(crate) struct Flight<'a> {
    pub(crate) course: &'a Course,
    pub(crate) state: State,
    pub(crate) distance: f64,
    pub(crate) up: DVec2,
    /// m/s: upwards, and counter-clockwise over the ground.
    pub(crate) climb: f64,
    pub(crate) drift: f64,
    /// m/s²: the ground's pull; the push up that would hold the climb; the push across that would hold the drift.
    pub(crate) gravity: f64,
    pub(crate) weight: f64,
    pub(crate) coriolis: f64,
    /// The craft's radius of gyration, m.
    pub(crate) size: f64,
    /// The speed at which to meet the ground, m/s.
    pub(crate) touchdown: f64,
}

impl<'a> Flight<'a> {
    pub(crate) fn new(vehicle: &Vehicle<'_>, course: &'a Course) -> Self {
        let state = State::from(vehicle.motion) - course.ground.motion.into();
        let (distance, up) = (state.position.length(), state.position.normalize_or(DVec2::Y));
        // Far out it would be ruinous to go round with the ground, so the spin fades with distance.
        let nearness = (1.3 * course.ridge / distance).min(1.0);
        let spin = course.ground.motion.spin * nearness * nearness;
        let (climb, across) = (up.dot(state.velocity), up.perp_dot(state.velocity));
        let (gravity, size) =
            (course.ground.gm / (distance * distance), (vehicle.inertia / vehicle.mass).sqrt());
        Self {
            course,
            state,
            distance,
            up,
            climb,
            drift: across - spin * distance,
            gravity,
            weight: gravity - across * across / distance - up.dot(course.drift),
            coriolis: climb * (across / distance + spin) - up.perp_dot(course.drift),
            size,
            touchdown: TOUCHDOWN_SPEED.0.min(TOUCHDOWN_SPEED.1 * (gravity * size).sqrt()).max(0.01),
        }
    }

    pub(crate) fn speed(&self) -> f64 {
        DVec2::new(self.climb, self.drift).length()
    }

    /// Of its feet above the ground under them, m.
    pub(crate) fn height(&self) -> f64 {
        self.distance - self.course.under
    }

    /// The same above the highest ground that is near.
    pub(crate) fn clearance(&self) -> f64 {
        self.distance - self.course.near
    }

    /// Metres along the ground, counter-clockwise.
    pub(crate) fn to_spot(&self) -> f64 {
        self.course.angle * self.course.under
    }

    /// The drift towards the spot, m/s.
    pub(crate) fn closing(&self) -> f64 {
        self.drift * self.to_spot().signum()
    }

    /// Whether it is within a funnel over the spot, and slow enough to stay there.
    pub(crate) fn is_over_spot(&self) -> bool {
        self.to_spot().abs() < OVER_SPOT + 0.15 * self.height().min(200.0)
            && self.drift.abs() < 2.0 * self.touchdown + 0.05 * self.height().min(60.0)
    }
}
