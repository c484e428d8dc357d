//! Station-keeping, as an instrument shows it.

use glam::DVec2;
use periapse_physics::CelestialId;
use periapse_pilot::Wrench;

use super::Craft;
use crate::STANDARD_GRAVITY;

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

impl Craft<'_> {
    /// What its station-keeping is doing, if it has any.
    pub fn station_keeping(self) -> Option<KeepingStatus> {
        let (spec, keeping) = self.class().station_keeping.zip(self.state.keeping)?;
        let (orbit, Wrench { force, torque }) = (keeping.orbit(), keeping.wrench());
        let radius = orbit.map(|(_, radius)| radius);
        // The damper's thrusters stand at the rim.
        let thrust = force.length() + torque.abs() / self.radius();
        Some(KeepingStatus {
            on: keeping.is_on(),
            radius,
            error: orbit
                .map_or(0.0, |(primary, radius)| assembly_relative_to(self, primary).0.length() - radius),
            dead_band: spec.dead_band * radius.unwrap_or(0.0),
            force,
            torque,
            mass_flow: thrust / (spec.isp * STANDARD_GRAVITY),
        })
    }
}

/// The position and velocity of the craft's assembly, relative to a celestial.
pub(crate) fn assembly_relative_to(craft: Craft<'_>, primary: CelestialId) -> (DVec2, DVec2) {
    let (own, centre) = (craft.assembly().motion, craft.game.world.celestial(primary).motion);
    (own.position - centre.position, own.velocity - centre.velocity)
}
