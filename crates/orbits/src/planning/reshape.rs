//! Manoeuvres that change the shape of an orbit round the present primary.

use std::f64::consts::PI;

use glam::DVec2;
use periapse_physics::{CelestialId, Tick};

use super::planner::conic_of;
use super::tangent::{apsis_speed, touching};
use crate::{Burn, Circle, Conic, Horizon, MarkerKind, PlanError, Planner, Predictor, State, circular_speed};

const MAX_TRANSFER_BURNS: usize = 64;

/// The nearest or the farthest point of an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apsis {
    /// The nearest.
    Periapsis,
    /// The farthest.
    Apoapsis,
}

/// The textbook transfer between two circular orbits, with instant kicks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hohmann {
    /// The first kick, m/s prograde.
    pub departure: f64,
    /// The second, m/s prograde.
    pub arrival: f64,
    /// The time between them, s.
    pub seconds: f64,
}

impl Hohmann {
    /// The transfer from radius `from` to radius `to`.
    pub fn new(gm: f64, from: f64, to: f64) -> Self {
        let axis = 0.5 * (from + to);
        Self {
            departure: apsis_speed(gm, from, to) - circular_speed(gm, from),
            arrival: circular_speed(gm, to) - apsis_speed(gm, to, from),
            seconds: PI * axis * (axis / gm).sqrt(),
        }
    }

    /// Both kicks together, m/s.
    pub fn delta_v(&self) -> f64 {
        self.departure.abs() + self.arrival.abs()
    }
}

/// The change that makes the body's place an apsis, with the opposite one at `radius`.
pub(super) fn change_to_apsis(conic: &Conic, radius: f64) -> DVec2 {
    let State { position, velocity } = conic.state();
    position.normalize().perp() * (conic.sense() * apsis_speed(conic.gm(), position.length(), radius))
        - velocity
}

fn circularising_change(conic: &Conic) -> DVec2 {
    change_to_apsis(conic, conic.state().position.length())
}

impl Planner {
    /// The burn that makes the orbit circular at the next `apsis`, or with none as soon as may be.
    pub fn circularise(&self, apsis: Option<Apsis>) -> Result<Burn, PlanError> {
        let primary = self.primary()?;
        let tick = match apsis {
            Some(apsis) if !is_circular(&conic_of(&self.coast, primary)) => {
                self.next_apsis(primary, apsis)?
            }
            _ => self.earliest_burn(|coast| circularising_change(&conic_of(coast, primary))).tick,
        };
        Ok(self.circularise_at(primary, tick))
    }

    /// The burn, at the opposite apsis, that moves `apsis` to `radius` metres from the centre.
    ///
    /// An open orbit has no apoapsis to burn at, so its periapsis is moved as soon as may be.
    pub fn change_apsis(&self, apsis: Apsis, radius: f64) -> Result<Burn, PlanError> {
        let primary = self.primary()?;
        let opposite = if apsis == Apsis::Periapsis { Apsis::Apoapsis } else { Apsis::Periapsis };
        let guess = match self.next_apsis(primary, opposite) {
            Ok(tick) => {
                let coast = self.coast_at(tick);
                Burn::adding(&coast, change_to_apsis(&conic_of(&coast, primary), radius))
            }
            Err(_) if is_circular(&conic_of(&self.coast, primary)) => return self.change_far_side(radius),
            Err(_) if apsis == Apsis::Periapsis => {
                self.earliest_burn(|coast| transverse_change(&conic_of(coast, primary), radius))
            }
            Err(error) => return Err(error),
        };
        Ok(self.refine_apsis(primary, guess, radius))
    }

    /// The burn, as soon as may be, that makes its own place an apsis and puts the other at `radius` metres.
    pub fn change_far_side(&self, radius: f64) -> Result<Burn, PlanError> {
        let primary = self.primary()?;
        Ok(self.refine_apsis(
            primary,
            self.earliest_burn(|coast| change_to_apsis(&conic_of(coast, primary), radius)),
            radius,
        ))
    }

    /// The burns to a circular orbit of `radius` metres: Hohmann's two, or more if the engine is weak.
    pub fn hohmann(&self, radius: f64) -> Result<Vec<Burn>, PlanError> {
        let (mut planner, mut burns) = (self.clone(), Vec::new());
        while let Some(burn) = planner.towards_circle(radius)? {
            if burns.len() == MAX_TRANSFER_BURNS {
                return Err(PlanError::NoEngine);
            }
            burns.push(burn);
            planner = planner.after(&[burn]);
        }
        Ok(burns)
    }

    /// The next burn on the way from any orbit to a circle of `radius` metres; none once both apsides are within 0.05%.
    pub fn towards_circle(&self, radius: f64) -> Result<Option<Burn>, PlanError> {
        Ok(self.step_to(&Circle::new(self.primary()?, radius))?.map(|step| step.burn))
    }

    pub(super) fn circularise_at(&self, primary: CelestialId, tick: Tick) -> Burn {
        let coast = self.coast_at(tick);
        let guess = Burn::adding(&coast, circularising_change(&conic_of(&coast, primary)));
        self.refine(guess, |after| conic_of(&after, primary).eccentricity_vector())
    }

    fn refine_apsis(&self, primary: CelestialId, guess: Burn, radius: f64) -> Burn {
        self.refine(guess, |after| DVec2::X * touching(&conic_of(&after, primary), radius))
    }

    /// When the path next comes to an apsis that there is time to turn for.
    fn next_apsis(&self, primary: CelestialId, apsis: Apsis) -> Result<Tick, PlanError> {
        let conic = conic_of(&self.coast, primary);
        let earliest = self.earliest(0.0);
        if is_circular(&conic) {
            return Err(PlanError::NoSuchApsis);
        }
        let (wanted, seconds) = match apsis {
            Apsis::Periapsis => (MarkerKind::Periapsis(primary), conic.time_to_periapsis()),
            Apsis::Apoapsis => (MarkerKind::Apoapsis(primary), conic.time_to_apoapsis()),
        };
        let seconds = 1.5 * (seconds.ok_or(PlanError::NoSuchApsis)? + conic.period().unwrap_or(0.0));
        let horizon = Horizon { ticks: self.tick_in(seconds) - self.coast.tick(), revolutions: 2.0 };
        let path = Predictor::new(self.coast.clone(), horizon).finish();
        let in_this_sphere =
            path.markers().iter().take_while(|marker| !matches!(marker.kind, MarkerKind::NewPrimary(_)));
        let mut found = in_this_sphere.filter(|marker| marker.kind == wanted && marker.tick >= earliest);
        found.next().map(|marker| marker.tick).ok_or(PlanError::NoSuchApsis)
    }
}

/// Whether an orbit is so nearly a circle that any point of it serves as an apsis.
fn is_circular(conic: &Conic) -> bool {
    conic.eccentricity() < 5e-5
}

/// The sideways change that gives the angular momentum of a periapsis at `radius`, were the energy to stay the same.
fn transverse_change(conic: &Conic, radius: f64) -> DVec2 {
    let wanted = conic.sense() * radius * (2.0 * (conic.energy() + conic.gm() / radius)).max(0.0).sqrt();
    let position = conic.state().position;
    position.perp() * ((wanted - conic.angular_momentum()) / position.length_squared())
}
