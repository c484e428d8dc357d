//! Refusing orbits that are too quick to be flown.

use std::f64::consts::TAU;

use periapse_physics::Ephemeris;

use super::layout::Layout;
use super::roster::{Entry, Roster};
use crate::SetupError;

pub(super) fn refuse_quick_orbits(
    roster: &Roster,
    layout: &Layout,
    ephemeris: &Ephemeris,
) -> Result<(), SetupError> {
    let (shortest, specs) = (ephemeris.shortest_period(), &roster.scenario.celestials);
    for (index, (_, centre)) in ephemeris.celestials().enumerate() {
        // The lighter of two celestials is the one that is blamed.
        let is_lighter = |entry| !matches!(entry, Entry::Celestial(other) if (specs[other].gm, index) >= (centre.gm, other));
        for (&entry, motion) in layout.motions.iter().filter(|(entry, _)| is_lighter(**entry)) {
            let gm = centre.gm + if let Entry::Celestial(other) = entry { specs[other].gm } else { 0.0 };
            let offset = motion.position - centre.motion.position;
            let velocity = motion.velocity - centre.motion.velocity;
            let axis = 1.0 / (2.0 / offset.length() - velocity.length_squared() / gm);
            // Both are NaN for a path that is not bound. One that meets the surface ends there.
            let period = TAU * (axis * axis * axis / gm).sqrt();
            let momentum = offset.perp_dot(velocity);
            let periapsis = axis * (1.0 - (1.0 - momentum * momentum / (gm * axis)).max(0.0).sqrt());
            if period < shortest && periapsis > centre.radius {
                return Err(entry.path().key(roster.placement(entry).place.key()).invalid(format!(
                    "{} would circle {} every {period:.1e} s, and the quickest orbit that can be flown takes \
                     {shortest:.1e} s: start it farther out",
                    roster.describe(entry),
                    roster.describe(Entry::Celestial(index)),
                )));
            }
        }
    }
    Ok(())
}
