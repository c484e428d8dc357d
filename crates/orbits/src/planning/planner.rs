//! The state that a manoeuvre starts from, and the corrector that all manoeuvres share.

use glam::{DMat2, DVec2};
use periapse_physics::{CelestialId, Coast, Tick};

use crate::{Burn, Conic, FiniteBurn, PlanError, Rocket, Sphere, StagedRocket, circular_speed};

/// The step of the finite differences: far above the integrator's noise, and still linear. It is so many m/s, or where
/// orbits are slow this share of their speed.
const DIFFERENCE_STEP: (f64, f64) = (0.01, 1e-4);
/// A correction smaller than this share of that step ends the search.
const STEP_TOLERANCE: f64 = 1e-3;
/// Radians of orbit. A burn that lasts longer is nothing like the kick that it was planned as.
const LONGEST_BURN: f64 = 2.0;
/// m/s². With less, a burn takes months, and is no longer anything like a kick.
const MIN_ACCELERATION: f64 = 1e-4;
const MAX_CORRECTIONS: usize = 16;
/// Times that a correction which makes things worse is shortened before it is given up.
const MAX_HALVINGS: usize = 6;

/// Plans burns for one craft, from a moment on its path.
///
/// It does not look in the tank: a plan that is too dear shows as [`FiniteBurn::falls_short`].
#[derive(Clone, Debug)]
pub struct Planner {
    pub(super) coast: Coast,
    pub(super) rocket: StagedRocket,
    pub(super) notice: f64,
}

impl Planner {
    /// A planner for a craft on `coast` that needs `notice` seconds to turn before each burn.
    pub fn new(coast: Coast, rocket: Rocket, notice: f64) -> Self {
        Self::staged(coast, &rocket.into(), notice)
    }

    /// The same for a craft that drops each stage as it runs dry.
    pub fn staged(coast: Coast, rocket: &StagedRocket, notice: f64) -> Self {
        Self { coast: coast.simplified(), rocket: rocket.bottomless(), notice }
    }

    /// The planner for what follows `burns`, which must be in time order: this is how manoeuvres are chained.
    #[must_use]
    pub fn after(&self, burns: &[Burn]) -> Self {
        burns.iter().fold(self.clone(), |planner, &burn| {
            let planner = planner.until(planner.rocket.ignition(&burn, planner.seconds_per_tick()));
            let burn = FiniteBurn::staged(&planner.coast, &planner.rocket, burn);
            Self { coast: burn.fly(&planner.coast), rocket: burn.stages_after(), ..planner }
        })
    }

    /// The planner after coasting to `tick`.
    #[must_use]
    pub fn until(&self, tick: Tick) -> Self {
        Self { coast: self.coast_at(tick), ..*self }
    }

    /// The path from which it plans.
    pub fn coast(&self) -> &Coast {
        &self.coast
    }

    /// The first tick on which a burn of `delta_v` can be centred.
    pub fn earliest(&self, delta_v: f64) -> Tick {
        self.tick_in(self.notice + self.rocket.head_start(delta_v))
    }

    pub(super) fn seconds_per_tick(&self) -> f64 {
        self.coast.ephemeris().seconds_per_tick()
    }

    pub(super) fn tick_in(&self, seconds: f64) -> Tick {
        self.coast.tick().saturating_add((seconds / self.seconds_per_tick()).round() as Tick)
    }

    pub(super) fn seconds_to(&self, tick: Tick) -> f64 {
        tick.saturating_sub(self.coast.tick()) as f64 * self.seconds_per_tick()
    }

    pub(super) fn coast_at(&self, tick: Tick) -> Coast {
        let mut coast = self.coast.clone();
        coast.advance_to(tick);
        coast
    }

    pub(super) fn check_engine(&self) -> Result<(), PlanError> {
        if self.rocket.acceleration() >= MIN_ACCELERATION { Ok(()) } else { Err(PlanError::NoEngine) }
    }

    pub(super) fn primary(&self) -> Result<CelestialId, PlanError> {
        self.check_engine()?;
        self.sphere().map(|sphere| sphere.celestial).ok_or(PlanError::NoPrimary)
    }

    /// The sphere that the path starts in.
    pub fn sphere(&self) -> Option<Sphere> {
        Sphere::holding(self.coast.ephemeris(), self.coast.position())
    }

    /// The speed of a circular orbit where the path starts, m/s, and the seconds in which that turns a radian.
    fn local_orbit(&self) -> Option<(f64, f64)> {
        let orbit = conic_of(&self.coast, self.sphere()?.celestial);
        let distance = orbit.state().position.length();
        let speed = circular_speed(orbit.gm(), distance);
        Some((speed, distance / speed))
    }

    /// Whether a burn is over before the orbit has turned far.
    pub(super) fn is_brief(&self, burn: &Burn) -> bool {
        let orbit = self.until(burn.tick).local_orbit();
        orbit
            .is_none_or(|(_, radian_time)| self.rocket.burn_time(burn.delta_v()) < LONGEST_BURN * radian_time)
    }

    /// The burn that `change` asks for, as soon as there is time to turn and to burn.
    pub(super) fn earliest_burn(&self, mut change: impl FnMut(&Coast) -> DVec2) -> Burn {
        let coast = self.coast_at(self.earliest(change(&self.coast).length()));
        Burn::adding(&coast, change(&coast))
    }

    /// Differential correction: changes `guess` until the coast that follows it has no `miss`, or the least found.
    ///
    /// This is a shooting method. Each Newton step is shortened until the miss shrinks. Its Jacobian is had by flying the
    /// burn again for forward differences, or while the steps go as foreseen by Broyden's update. A miss with one component leaves the burn free in one
    /// direction, along which it is not changed.
    pub(super) fn refine(&self, guess: Burn, miss: impl Fn(Coast) -> DVec2) -> Burn {
        // Every trial starts from one coast, early enough for a burn that grows to three times the length.
        let ahead = guess.tick.saturating_sub(self.rocket.ignition(&guess, self.seconds_per_tick()));
        let before = self
            .coast_at(guess.tick.saturating_sub(3 * ahead + (self.notice / self.seconds_per_tick()) as Tick));
        let burn = |components: DVec2| Burn { prograde: components.x, radial: components.y, ..guess };
        let miss = |components: DVec2| {
            miss(FiniteBurn::staged(&before, &self.rocket, burn(components)).fly(&before))
        };
        let mut components = DVec2::new(guess.prograde, guess.radial);
        let share_of_orbit = self.local_orbit().map_or(f64::INFINITY, |(speed, _)| DIFFERENCE_STEP.1 * speed);
        let difference = DIFFERENCE_STEP.0.min(share_of_orbit);
        let mut error = miss(components);
        let mut known = None;
        for _ in 0..MAX_CORRECTIONS {
            let jacobian = known.unwrap_or_else(|| {
                let [x, y] = [DVec2::X, DVec2::Y]
                    .map(|axis| (miss(components + axis * difference) - error) / difference);
                DMat2::from_cols(x, y)
            });
            // A wild step would be a burn of days, which takes long to fly and is of no use.
            let step =
                newton_step(jacobian, error).clamp_length_max(0.5 * components.length() + 1e5 * difference);
            if step.length() < STEP_TOLERANCE * difference {
                break;
            }
            let halvings = std::iter::successors(Some(step), |step| Some(0.4 * step));
            let mut tries = halvings
                .take(if known.is_some() { 1 } else { MAX_HALVINGS })
                .map(|step| (step, miss(components + step)));
            match tries.find(|(_, after)| after.length() < error.length()) {
                Some((step, smaller)) => {
                    let surprise = (smaller - error - jacobian * step) / step.length_squared();
                    let is_linear = smaller.length() < 0.2 * error.length();
                    known =
                        is_linear.then(|| jacobian + DMat2::from_cols(surprise * step.x, surprise * step.y));
                    (components, error) = (components + step, smaller);
                }
                None if known.take().is_some() => {}
                None => break,
            }
        }
        burn(components)
    }
}

/// Newton's step. If the Jacobian is singular it is the shortest step that zeroes the linearised error's component
/// along itself, which lies along the gradient; 0 if there is no gradient.
pub(super) fn newton_step(jacobian: DMat2, error: DVec2) -> DVec2 {
    if jacobian.determinant().abs() > 1e-9 * jacobian.x_axis.length() * jacobian.y_axis.length() {
        return -(jacobian.inverse() * error);
    }
    let gradient = jacobian.transpose() * error;
    let step = -gradient * (error.length_squared() / gradient.length_squared());
    if step.is_finite() { step } else { DVec2::ZERO }
}

/// The conic of a coasting body round `centre`, now.
pub(super) fn conic_of(coast: &Coast, centre: CelestialId) -> Conic {
    Conic::around(coast.ephemeris(), centre, coast.into())
}
