//! Station-keeping and spin damping.
//!
//! The dead band is a ring about the orbit that the craft started on. While its present orbit stays wholly inside
//! the ring the engines are off, and the rule only looks again a few dozen times an orbit, or when disturbed.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_orbits::{Conic, circular_speed};
use periapse_physics::{CelestialId, Tick};
use periapse_pilot::approach_speed;
use serde::{Deserialize, Serialize};

use crate::agenda::Job;
use crate::orders::Outcome;
use crate::{Craft, CraftId, Game, STANDARD_GRAVITY, StationKeeping, seconds_in, ticks_in};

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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Keeping {
    on: bool,
    /// The primary and the radius to hold, m.
    orbit: Option<(CelestialId, f64)>,
    /// In the craft's frame, N.
    force: DVec2,
    /// N·m.
    torque: f64,
}

/// What a craft's station-keeping is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct KeepingStatus {
    /// Whether it is switched on.
    pub on: bool,
    /// The radius that it holds, m. With no primary there is none, and it only damps spin.
    pub radius: Option<f64>,
    /// How far the craft is above that radius, m.
    pub error: f64,
    /// How far the orbit may stray to either side, m.
    pub dead_band: f64,
    /// In the craft's frame, N.
    pub force: DVec2,
    /// N·m.
    pub torque: f64,
    /// kg/s.
    pub mass_flow: f64,
}

impl Keeping {
    pub(crate) fn new(game: &Game, position: DVec2) -> Self {
        let orbit = game
            .primary_at(position)
            .map(|id| (id, position.distance(game.world.celestial(id).motion.position)));
        Self { on: true, orbit, force: DVec2::ZERO, torque: 0.0 }
    }

    pub(crate) fn primary(self) -> Option<CelestialId> {
        self.orbit.map(|(primary, _)| primary)
    }

    pub(crate) fn figures(self) -> [f64; 4] {
        [self.orbit.map_or(0.0, |(_, radius)| radius), self.force.x, self.force.y, self.torque]
    }

    pub(crate) fn status(self, craft: Craft<'_>) -> KeepingStatus {
        let Some(spec) = craft.class().station_keeping else { return KeepingStatus::default() };
        let radius = self.orbit.map(|(_, radius)| radius);
        // The damper's thrusters stand at the rim.
        let thrust = self.force.length() + self.torque.abs() / craft.radius();
        KeepingStatus {
            on: self.on,
            radius,
            error: self
                .orbit
                .map_or(0.0, |(primary, radius)| relative_state(craft, primary).0.length() - radius),
            dead_band: spec.dead_band * radius.unwrap_or(0.0),
            force: self.force,
            torque: self.torque,
            mass_flow: thrust / (spec.isp * STANDARD_GRAVITY),
        }
    }
}

impl Game {
    pub(crate) fn switch_keeping(&mut self, id: CraftId, on: bool) -> Outcome {
        self.craft_mut(id).keeping.as_mut().ok_or("this craft has no station-keeping")?.on = on;
        self.wake_keeping(id);
        Ok(())
    }

    pub(crate) fn wake_keeping(&mut self, id: CraftId) {
        if self.craft_mut(id).keeping.is_some() {
            self.wake(Job::Keep(id));
        }
    }

    pub(crate) fn keep_station(&mut self, id: CraftId) -> Option<Tick> {
        let craft = self.craft(id)?;
        let (spec, before) = craft.class().station_keeping.zip(craft.state.keeping)?;
        let works = before.on && craft.propellant() > 0.0 && craft.resting_on().is_none();
        let orbit = before.orbit.filter(|_| works);
        let acceleration =
            orbit.map_or(DVec2::ZERO, |(primary, radius)| correction(craft, spec, primary, radius));
        let force = craft.motion().pose().inverse_transform_vector(acceleration) * craft.assembly().mass;
        let torque = if works { damping(craft, spec) } else { 0.0 };

        let pushed = craft
            .stack()
            .into_iter()
            .any(|member| self.living(member).firings().iter().any(|f| f.throttle != 0.0));
        let wait = if force != DVec2::ZERO || torque != 0.0 || works && pushed {
            Some(PERIOD)
        } else {
            let period = |(primary, radius): (_, f64)| {
                TAU * radius / circular_speed(self.world.celestial(primary).gm, radius)
            };
            orbit.map(|orbit| ticks_in(period(orbit) / LOOKS_PER_ORBIT).max(PERIOD))
        };
        if (force, torque) != (before.force, before.torque) {
            self.craft_mut(id).keeping = Some(Keeping { force, torque, ..before });
            self.wake(Job::Helm(id));
        }
        wait.map(|wait| self.tick().saturating_add(wait))
    }
}

/// The position and velocity of the craft's whole stack, relative to a celestial.
fn relative_state(craft: Craft<'_>, primary: CelestialId) -> (DVec2, DVec2) {
    let (own, centre) = (craft.assembly().motion, craft.game.world.celestial(primary).motion);
    (own.position - centre.position, own.velocity - centre.velocity)
}

/// The acceleration that brings the orbit back into the band, in the scene's frame.
fn correction(craft: Craft<'_>, spec: StationKeeping, primary: CelestialId, radius: f64) -> DVec2 {
    let ((position, velocity), gm) = (relative_state(craft, primary), craft.game.world.celestial(primary).gm);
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
    let (stack, most) = (craft.assembly(), CAP_SHARE * spec.spin_damping_deg_s2.to_radians());
    if stack.motion.spin.abs() <= most * SPIN_DEAD_TIME {
        return 0.0;
    }
    (-stack.motion.spin / seconds_in(PERIOD)).clamp(-most, most) * stack.inertia
}
