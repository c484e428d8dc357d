//! Spiralling on an engine too weak for burns: it pushes along the path for weeks, and the world strides through them.

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{Circle, Conic, Hohmann, circular_speed};
use periapse_physics::CelestialId;
use periapse_pilot::{CONTROL_PERIOD, Vehicle};

use super::apply::Step;
use super::hold::hold_against;
use super::navigator::{Navigator, Next, local_lap};
use crate::query::{Drive, bearing, main_engines};
use crate::state::Leg;
use crate::{Attitude, Craft, Refusal};

/// A transfer is spiralled if its burns would fill more laps than this. They are spread over eight times as many.
const MOST_BURNING_LAPS: f64 = 1.0;
/// An orbit whose size is within this share of the circle's is left to burns.
const NEAR_SHARE: f64 = 0.004;
/// Radians off the path within which the engine runs.
const FIRING_CONE: f64 = 0.2;

/// The spiral towards a circle, if burns would be too long or too dear.
pub(super) fn towards(navigator: &Navigator, circle: &Circle) -> Next {
    let (craft, orbit) = (navigator.craft, navigator.orbit_round(circle.around));
    let Some(engines) = main_engines(craft) else { return Ok(None) };
    let size = orbit.semi_major_axis().unwrap_or(f64::INFINITY);
    let outward = size < circle.radius;
    let is_same_way = circle.clockwise.is_none_or(|clockwise| clockwise == (orbit.sense() < 0.0));
    if !is_same_way
        || lacking(&orbit, circle.radius, outward)
            < NEAR_SHARE * circular_speed(orbit.gm(), circle.radius) / 2.0
    {
        return Ok(None);
    }
    let by_spiral = lacking(&orbit, circle.radius, outward);
    let by_burns =
        if size.is_finite() { Hohmann::new(orbit.gm(), size, circle.radius).delta_v() } else { by_spiral };
    let inner = orbit.periapsis().min(circle.radius).max(navigator.ephemeris().top_radius(circle.around));
    let lap = local_lap(&Conic::new(orbit.gm(), crate::DVec2::X * inner, crate::DVec2::ZERO));
    let is_slow = |seconds: f64| seconds > MOST_BURNING_LAPS * lap;
    let burns_will_do =
        by_burns < navigator.rocket.delta_v() && !is_slow(navigator.rocket.burn_time(by_burns));
    if burns_will_do || !is_slow(engines.burn_time(by_burns)) {
        return Ok(None);
    }
    if by_spiral > engines.delta_v() {
        return Err(Refusal::NotEnoughDeltaV { needed: by_spiral, left: engines.delta_v() });
    }
    let until = navigator.tick_in(engines.burn_time(by_spiral));
    Ok(Some(Leg::Spiral { around: circle.around, radius: circle.radius, outward, until }))
}

/// What a spiral that is under way still takes, m/s.
pub(super) fn delta_v_left(craft: Craft<'_>, around: CelestialId, radius: f64) -> f64 {
    let orbit = Conic::around(craft.game.world().ephemeris(), around, craft.assembly().motion.into());
    lacking(&orbit, radius, true).max(lacking(&orbit, radius, false))
}

/// What to do now; none once the orbit has come to `radius`.
pub(super) fn fly(
    drive: &Drive<'_>,
    vehicle: &Vehicle<'_>,
    around: CelestialId,
    radius: f64,
    outward: bool,
) -> Option<Step> {
    let craft = drive.craft();
    let orbit = Conic::around(craft.game.world().ephemeris(), around, vehicle.motion.into());
    let push = main_engines(craft)?.acceleration();
    let seconds = lacking(&orbit, radius, outward) / push;
    let (attitude, centre) =
        (if outward { Attitude::Prograde } else { Attitude::Retrograde }, craft.game.object(around));
    let heading = angle_of(bearing(craft, attitude, centre)?.position) - angle_of(craft.forward());
    let is_pointed = wrap_angle(heading - vehicle.motion.heading).abs() < FIRING_CONE;
    // A craft that turns by its gimbal alone needs its thrust to come round.
    let needs_thrust = vehicle.handling.authority.flip_time(vehicle.inertia).is_none();
    let step = Step::from(hold_against(drive, vehicle, attitude, 0.0, centre)?);
    (seconds > 5.0 * CONTROL_PERIOD).then_some(Step {
        seconds: step.seconds.min(if is_pointed && craft.engines() > 0.0 {
            0.3 * seconds
        } else {
            CONTROL_PERIOD
        }),
        engines: Some(if is_pointed || needs_thrust { 1.0 } else { 0.0 }),
        ..step
    })
}

/// Edelbaum's rule: a slow spiral between circles takes the difference of their speeds, m/s. On the way in it is over
/// sooner if the periapsis comes to the radius first.
fn lacking(orbit: &Conic, radius: f64, outward: bool) -> f64 {
    let speed_at = |radius: f64| circular_speed(orbit.gm(), radius);
    let own = (2.0 * orbit.energy().abs()).sqrt() * -orbit.energy().signum();
    match (outward, orbit.apoapsis()) {
        (true, _) => own - speed_at(radius),
        (false, None) => speed_at(radius) - own,
        (false, Some(_)) if orbit.periapsis() > 0.97 * radius => speed_at(radius) - own,
        (false, Some(_)) => 0.0,
    }
}
