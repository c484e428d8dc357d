//! The least burn that turns a pass into an orbit.

use glam::DVec2;
use periapse_physics::{CelestialId, Ephemeris, Tick};

use super::pass::Pass;
use crate::{Burn, Conic, PlanError, Planner};

/// A captured orbit reaches out to this share of the sphere of influence. Further out, the parent's tide soon moves
/// the periapsis into the ground.
const APOAPSIS_SHARE: f64 = 0.2;
/// Seconds within which a pass is looked for: thirty years.
const LONGEST_WAIT: f64 = 9.5e8;
/// Or within so many revolutions of the present orbit, if that is sooner.
const MOST_REVOLUTIONS: f64 = 18.0;

/// The energy of the orbit that a capture at the radius `periapsis` ends in, J/kg.
pub(super) fn captured_energy(ephemeris: &Ephemeris, id: CelestialId, periapsis: f64) -> f64 {
    let apoapsis = (APOAPSIS_SHARE * ephemeris.sphere_of_influence(id)).max(periapsis);
    -ephemeris.celestial(id).gm / (periapsis + apoapsis)
}

impl Planner {
    /// When the path next comes to a periapsis within the sphere of influence of `id`, however far off that is.
    pub fn next_pass(&self, id: CelestialId) -> Result<Tick, PlanError> {
        let ephemeris = self.coast.ephemeris();
        let orbit = Conic::around(ephemeris, self.primary()?, (&self.coast).into());
        let seconds =
            orbit.period().map_or(LONGEST_WAIT, |period| (MOST_REVOLUTIONS * period).min(LONGEST_WAIT));
        let floor = ephemeris.top_radius(id);
        let pass =
            Pass::next(&mut self.coast.clone(), id, floor, self.tick_in(seconds)).ok_or(PlanError::NoPass)?;
        if pass.conic.periapsis() > floor {
            Ok(pass.periapsis_tick(self.seconds_per_tick()))
        } else {
            Err(PlanError::PassTooLow)
        }
    }

    /// The least burn at the [next pass](Self::next_pass) that leaves the craft in a lasting orbit round `id`: a long
    /// ellipse, out to a fifth of the sphere of influence. None if the orbit is as close as that already.
    pub fn capture(&self, id: CelestialId) -> Result<Option<Burn>, PlanError> {
        let tick = self.next_pass(id)?;
        let passing = self.coast_at(tick);
        let conic = Pass::at(&passing, id).conic;
        let energy = captured_energy(passing.ephemeris(), id, conic.periapsis());
        if conic.energy() <= energy {
            return Ok(None);
        }
        let guess = self.burn_for_energy(&conic, tick, energy);
        let burn = self.refine(guess, |after| DVec2::X * (Pass::at(&after, id).conic.energy() - energy));
        // A weak engine burns for so long that it flies past, or drags the periapsis into the ground.
        let orbit = Pass::at(self.after(&[burn]).coast(), id).conic;
        let lasts = orbit.energy() < 0.9 * energy && orbit.periapsis() > passing.ephemeris().top_radius(id);
        if lasts { Ok(Some(burn)) } else { Err(PlanError::NoEngine) }
    }

    /// The kick along the path, at `tick` or as soon after as may be, that gives `conic` that energy at its periapsis.
    pub(super) fn burn_for_energy(&self, conic: &Conic, tick: Tick, energy: f64) -> Burn {
        let speed = |energy: f64| (2.0 * (energy + conic.gm() / conic.periapsis())).max(0.0).sqrt();
        let prograde = speed(energy) - speed(conic.energy());
        Burn { tick: tick.max(self.earliest(prograde.abs())), prograde, radial: 0.0 }
    }
}
