//! How far apart a path's samples may be.

use periapse_physics::{CelestialId, Coast};

use crate::State;

/// The most that a segment may turn as seen from any celestial, in radians: what a stride does.
const MOST_TURN: f64 = 1.0 / 16.0;

/// Whether one cubic can stand for so many seconds of a coast about its present place, and of its target's orbit.
pub(super) fn is_smooth(coast: &Coast, target: Option<CelestialId>, seconds: f64) -> bool {
    let ephemeris = coast.ephemeris();
    let turns_little = |state: State, id: CelestialId| {
        let celestial = ephemeris.celestial(id);
        let State { position, velocity } = state - celestial.motion.into();
        let speed_squared = velocity.length_squared().max(celestial.gm / position.length());
        speed_squared * seconds * seconds < MOST_TURN * MOST_TURN * position.length_squared()
    };
    let is_smooth_for = |state: State, own: Option<CelestialId>| {
        // A celestial is not bent by its own moons, however quickly they pass.
        let bends =
            |id: CelestialId| own.is_none_or(|own| ephemeris.celestial(id).gm > ephemeris.celestial(own).gm);
        ephemeris.celestials().all(|(id, _)| !bends(id) || turns_little(state, id))
    };
    is_smooth_for(coast.into(), None)
        && target.is_none_or(|id| is_smooth_for(ephemeris.celestial(id).motion.into(), Some(id)))
}
