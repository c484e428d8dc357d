//! A hold that has settled under thrust. Its pulses would keep the craft on single ticks for months, so it hands the
//! turning to the world, which follows the same direction within the same torque, and charges for it.

use periapse_orbits::State;
use periapse_physics::Aim;
use periapse_pilot::{CONTROL_PERIOD, Vehicle};

use crate::query::{Drive, NEAR_GROUND};
use crate::state::Guidance;
use crate::{Craft, DVec2, TICK_SECONDS, helm};

/// Radians off the direction within which a hold has settled.
const SETTLED_ANGLE: f64 = 0.01;
/// The share of one tick's torque that may go on matching the direction's rate, at the handover.
const HANDOVER_SHARE: f64 = 0.25;
/// The share by which thrust may change the speed between two looks.
const SPEED_SHARE: f64 = 0.02;
/// A path whose periapsis is this far above the height at which prograde goes over the ground stays above it until
/// the next look: a share of the speed moves an apsis by four times that share.
const CLEAR_SHARE: f64 = 1.0 + 4.0 * SPEED_SHARE;

/// The seconds for which the world may follow `aim`, if the hold has settled on it. `error` is in radians.
pub(super) fn time_to_follow(drive: &Drive<'_>, vehicle: &Vehicle<'_>, aim: Aim, error: f64) -> Option<f64> {
    let (craft, world) = (drive.craft(), drive.craft().game.world());
    if error.abs() > SETTLED_ANGLE || craft.thrust_acceleration() == DVec2::ZERO {
        return None;
    }
    let (_, steering) = helm::steering(drive, aim)?;
    let mismatch = (world.aim_rate(craft.body(), aim) - vehicle.motion.spin).abs() * vehicle.inertia;
    let is_following = *craft.state.helm.guidance() == Guidance::Follow(aim);
    (is_following || mismatch <= HANDOVER_SHARE * steering.max_torque() * TICK_SECONDS)
        .then(|| time_to_new_reference(craft).max(CONTROL_PERIOD))
}

/// The least time in which the craft could come to be told against something else, s: another primary, the ground, or
/// its target.
fn time_to_new_reference(craft: Craft<'_>) -> f64 {
    let (game, own, push) = (craft.game, State::from(craft.motion()), craft.thrust_acceleration().length());
    // At twice the present speed, and more for what thrust adds on the way.
    let to_cover = |gap: f64, relative: State| {
        gap.abs() / (2.0 * relative.velocity.length() + (push * gap.abs()).sqrt())
    };
    let ephemeris = game.world().ephemeris();
    let spheres = ephemeris.celestials().map(|(id, celestial)| {
        let relative = own - celestial.motion.into();
        to_cover(relative.position.length() - ephemeris.sphere_of_influence(id), relative)
    });
    let ground = craft.orbit().map(|orbit| {
        let (relative, low) = (orbit.conic.state(), NEAR_GROUND * ephemeris.celestial(orbit.around).radius);
        let orbit_lasts = SPEED_SHARE * relative.velocity.length() / push;
        let margin = (orbit.conic.periapsis() / low - 1.0) / (CLEAR_SHARE - 1.0);
        to_cover(relative.position.length() - low, relative).max(margin * orbit_lasts).min(orbit_lasts)
    });
    let target = craft.target().and_then(|target| game.object(target.object));
    let target = target
        .map(|target| to_cover(craft.gap_to(target) - craft.reference_range(), own - target.motion().into()));
    // A sphere with no edge gives NaN, which `min` passes over.
    spheres.chain(ground).chain(target).fold(f64::INFINITY, f64::min)
}
