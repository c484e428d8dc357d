//! Station-keeping and spin damping.
//!
//! The dead band is a ring about the orbit that the craft started on. While its present orbit stays wholly inside
//! the ring the engines are off, and the rule only looks again a few dozen times an orbit, or when disturbed.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_orbits::{Conic, circular_speed};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::{Wrench, approach_speed};

use crate::query::{assembly_relative_to, expect_craft};
use crate::state::Keeping;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, Game, Refusal, StationKeeping, seconds_in, ticks_in};

/// Ticks between decisions while anything fires. A station's orbit changes far more slowly.
const PERIOD: Tick = 60;
/// Looks at the orbit in each revolution, while idle.
const LOOKS_PER_ORBIT: f64 = 48.0;
/// Spin is left alone below what the damper takes off in this many seconds.
const SPIN_DEAD_TIME: f64 = 0.01;
/// The share of each cap that is asked for: the craft grows lighter while a setting is held.
const CAP_SHARE: f64 = 0.9999;
/// How far into the band a return aims, as a share of it.
const AIM_SHARE: f64 = 0.5;
/// The share of the acceleration that a return spends on braking, and again on the Coriolis force.
const RETURN_SHARE: f64 = 0.3;
/// The time constant of the end of a return, s.
const SETTLING_TIME: f64 = 100.0;

/// Station-keeping for a craft that starts at that position.
pub(crate) fn holding(game: &Game, position: DVec2) -> Keeping {
    let radius = |primary| position.distance(game.world.celestial(primary).motion.position);
    Keeping::new(game.primary_at(position).map(|primary| (primary, radius(primary))))
}

pub(crate) fn switch(game: &mut Game, id: CraftId, on: bool) -> Result<(), Refusal> {
    game.state.fleet[id].keeping.as_mut().ok_or(Refusal::NoStationKeeping)?.switch(on);
    notify(game, Change::KeepingSwitch(id));
    Ok(())
}

pub(crate) fn run(game: &mut Game, id: CraftId) -> Option<Tick> {
    let craft = game.craft(id)?;
    let (spec, before) = craft.class().station_keeping.zip(craft.state.keeping)?;
    let is_free = craft.resting_on().is_none() && craft.stage_of().is_none();
    let works = before.is_on() && craft.propellant() > 0.0 && is_free;
    let orbit = before.orbit().filter(|_| works);
    let acceleration =
        orbit.map_or(DVec2::ZERO, |(primary, radius)| correction(craft, spec, primary, radius));
    let force = craft.motion().pose().inverse_transform_vector(acceleration) * craft.assembly().mass;
    let torque = if works { damping(craft, spec) } else { 0.0 };

    let is_firing = |member| expect_craft(game, member).firings().iter().any(|firing| firing.throttle != 0.0);
    let wait = if force != DVec2::ZERO || torque != 0.0 || works && craft.stack().into_iter().any(is_firing) {
        Some(PERIOD)
    } else {
        let period = |(primary, radius): (_, f64)| {
            TAU * radius / circular_speed(game.world.celestial(primary).gm, radius)
        };
        orbit.map(|orbit| ticks_in(period(orbit) / LOOKS_PER_ORBIT).max(PERIOD))
    };
    let wrench = Wrench::new(force, torque);
    if wrench != before.wrench() {
        game.state.fleet[id].keeping.as_mut()?.set_wrench(wrench);
        notify(game, Change::Guidance(id));
    }
    wait.map(|wait| game.tick().saturating_add(wait))
}

/// The acceleration that brings the orbit back into the band, in the scene's frame.
fn correction(craft: Craft<'_>, spec: StationKeeping, primary: CelestialId, radius: f64) -> DVec2 {
    let ((position, velocity), gm) =
        (assembly_relative_to(craft, primary), craft.game.world.celestial(primary).gm);
    let (band, conic) = (spec.dead_band * radius, Conic::new(gm, position, velocity));
    if conic.periapsis() >= radius - band
        && conic.apoapsis().is_some_and(|apoapsis| apoapsis <= radius + band)
    {
        return DVec2::ZERO;
    }
    let (outward, distance) = (position.normalize(), position.length());
    let (error, speed) = (distance - radius, circular_speed(gm, distance));
    let budget = RETURN_SHARE * spec.acceleration;
    let excess = (error.abs() - AIM_SHARE * band).max(0.0);
    let return_speed = approach_speed(excess, budget, SETTLING_TIME).min(budget * distance / speed);
    let wanted =
        outward.perp() * speed.copysign(position.perp_dot(velocity)) - outward * return_speed.copysign(error);
    ((wanted - velocity) / seconds_in(PERIOD)).clamp_length_max(CAP_SHARE * spec.acceleration)
}

/// The torque that takes off as much spin as it may before the next decision.
fn damping(craft: Craft<'_>, spec: StationKeeping) -> f64 {
    let (assembly, most) = (craft.assembly(), CAP_SHARE * spec.spin_damping_deg_s2.to_radians());
    if assembly.motion.spin.abs() <= most * SPIN_DEAD_TIME {
        return 0.0;
    }
    (-assembly.motion.spin / seconds_in(PERIOD)).clamp(-most, most) * assembly.inertia
}
