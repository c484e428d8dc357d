//! What an intercept aims for.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;
use periapse_physics::{CelestialId, Ephemeris, Tick};

use super::coarse::{Coarsening, for_looking_ahead};
use crate::{Conic, PlanError, Sphere, State, Target};

/// Metres from a craft or a rock at which an intercept ends, unless the goal says otherwise.
const DEFAULT_STANDOFF: f64 = 200.0;
/// The same from a small celestial, in radii of a low orbit round it.
const SMALL_STANDOFF: f64 = 3.0;

/// A target, and how to arrive at it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// What to meet.
    pub target: Target,
    /// Metres from its centre: a celestial's periapsis, or where to stop beside a body.
    pub distance: f64,
    /// The way to go round a celestial.
    pub clockwise: bool,
}

impl Goal {
    /// To stop 200 m from a body, or to pass a celestial counter-clockwise a tenth of its radius up. At a
    /// [small](Sphere::is_small) one it is to stop about three radii away.
    pub fn new(target: Target, ephemeris: &Ephemeris) -> Self {
        let distance = match target {
            Target::Celestial(id) => match Sphere::of(ephemeris, id) {
                sphere if sphere.is_small() => SMALL_STANDOFF * sphere.low,
                sphere => sphere.low,
            },
            Target::Body(_) => DEFAULT_STANDOFF,
        };
        Self { target, distance, clockwise: false }
    }

    /// The celestial whose periapsis it aims for. None if it is to come to rest beside its target.
    pub fn swings_round(&self, ephemeris: &Ephemeris) -> Option<CelestialId> {
        match self.target {
            Target::Celestial(id) if !Sphere::of(ephemeris, id).is_small() => Some(id),
            _ => None,
        }
    }

    /// The sphere that its target goes round in, and the orbit there.
    pub fn orbit(&self, ephemeris: &Ephemeris) -> Result<(Sphere, Conic), PlanError> {
        match self.target {
            Target::Celestial(id) => {
                let own = Sphere::of(ephemeris, id);
                let (parent, orbit) = own.parent.zip(own.orbit(ephemeris)).ok_or(PlanError::TooRemote)?;
                Ok((Sphere::of(ephemeris, parent), orbit))
            }
            Target::Body(_) => {
                let state = self.state_at(ephemeris, ephemeris.tick());
                let sphere = Sphere::holding(ephemeris, state.position).ok_or(PlanError::NoPrimary)?;
                Ok((sphere, Conic::around(ephemeris, sphere.celestial, state)))
            }
        }
    }

    pub(super) fn sense(&self) -> f64 {
        if self.clockwise { -1.0 } else { 1.0 }
    }

    pub(super) fn state_at(&self, ephemeris: &Ephemeris, tick: Tick) -> State {
        match self.target {
            Target::Celestial(id) => {
                let coarse =
                    Coarsening::new(ephemeris, None, tick, Some(id)).map(|it| it.of_ephemeris(ephemeris));
                let mut then = coarse.unwrap_or_else(|| ephemeris.clone());
                then.advance_to(tick);
                then.celestial(id).motion.into()
            }
            Target::Body(ref coast) => {
                let mut then = for_looking_ahead(coast.clone(), tick, None);
                then.advance_to(tick);
                State::from(&then)
            }
        }
    }

    /// The celestial that it names.
    pub(super) fn celestial(&self) -> Option<CelestialId> {
        if let Target::Celestial(id) = self.target { Some(id) } else { None }
    }

    /// Short of the target and to one side, so that a craft which fails to brake still misses it.
    pub(super) fn standoff(&self) -> DVec2 {
        DVec2::splat(-FRAC_1_SQRT_2 * self.distance)
    }
}
