//! The stabiliser, which makes the turning keys ask for a rate of turn.

use crate::query::{Drive, time_above_thick_air};
use crate::state::Guidance;
use crate::{Controls, TICK_SECONDS};

/// Seconds in which it means to cancel an error of spin, and after which it looks again.
const PERIOD: f64 = 0.05;
/// Seconds between looks at a craft that has touched down, in case it bounces off again.
const SETTLING_LOOK: f64 = 0.25;
/// An error of spin that it lets be, rad/s: a degree in half an hour.
const STEADY: f64 = 1e-5;

/// The keys as the allocator should take them, and the seconds for which that holds.
pub(super) fn stabilised(drive: &Drive<'_>) -> (Controls, f64) {
    let craft = drive.craft();
    let (controls, is_guided) = (craft.controls(), *craft.state.helm.guidance() != Guidance::None);
    // A hold steers for itself, and a station is not its visitor's to steady.
    let is_at_station =
        || craft.docked_to().and_then(|id| craft.game.craft(id)).is_some_and(|host| host.class().station);
    let rate = craft.class().stabiliser_deg_s.filter(|_| !is_guided && !is_at_station());
    let Some(rate) = rate.filter(|_| craft.vessel_propellant() > 0.0) else {
        return (controls, f64::INFINITY);
    };

    // Left alone on the ground, it must be free to settle on its feet, and to turn with that.
    let is_down = craft.altitude().is_some_and(|altitude| altitude <= craft.vessel_radius());
    if is_down && controls.is_neutral() && craft.engines() == 0.0 {
        return (controls, if craft.resting_on().is_some() { f64::INFINITY } else { SETTLING_LOOK });
    }
    // Air turns a craft all the time, and what is left of that between two looks adds up.
    let calm = if craft.has_lift() { time_above_thick_air(craft).max(TICK_SECONDS) } else { f64::INFINITY };
    let error = f64::from(controls.turn) * rate.to_radians() - craft.motion().spin;
    if error.abs() < STEADY {
        return (Controls { turn: 0.0, ..controls }, calm);
    }
    let (period, torque) = (PERIOD.min(calm), drive.allocator().max_torque(error.signum()).abs());
    if torque == 0.0 {
        return (controls, f64::INFINITY);
    }
    let turn = (error * craft.assembly().inertia / (torque * period)).clamp(-1.0, 1.0);
    (Controls { turn: turn as f32, ..controls }, period)
}
