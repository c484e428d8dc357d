//! A body in air, as its instruments show it.

use glam::DVec2;
use periapse_geometry::Uncertainty;
use periapse_physics::{AirPeaks, Airflow, CanopyState};

use super::{Craft, Object};
use crate::Parachute;

/// Air is too thin to turn or slow a craft much below this dynamic pressure, Pa.
const FAINT_PRESSURE: f64 = 0.1;

impl Object<'_> {
    /// The air round it, if there is any.
    pub fn airflow(self) -> Option<Airflow> {
        self.game.world.airflow(self.body()?)
    }
}

impl<'a> Craft<'a> {
    /// What the air does to its assembly now, in the scene's frame, m/s².
    pub fn air_acceleration(self) -> DVec2 {
        self.game.world.air_acceleration(self.body())
    }

    /// The heat flux on it now, less what other parts of its assembly shield it from, W/m².
    pub fn heat_flux(self) -> f64 {
        self.game.world.heat_flux(self.body())
    }

    /// The heat flux that does it no harm, W/m².
    pub fn heat_limit(self) -> f64 {
        self.class().aero.unwrap_or_default().heat_limit
    }

    /// The most that air has done to it. None if it has met no air.
    pub fn air_peaks(self) -> Option<AirPeaks> {
        self.game.world.air_peaks(self.body())
    }

    /// Whether its path through air depends on its attitude.
    pub fn has_lift(self) -> bool {
        self.game.world.has_lift(self.body())
    }

    /// Its own parachutes, and how far each has come.
    pub fn parachutes(self) -> impl Iterator<Item = (&'a Parachute, CanopyState)> {
        self.class().parachutes.iter().zip(self.game.world.canopies(self.body()))
    }

    /// Where one of its parachutes is tied, in its own frame.
    pub fn tie_of(self, parachute: &Parachute) -> DVec2 {
        if let Some(position) = parachute.position {
            return position;
        }
        let corners = || self.hull().vertices().iter();
        let tip = corners().fold(f64::MIN, |tip, corner| tip.max(corner.x));
        // A blunt nose is tied at its middle.
        let (sum, count) = corners()
            .filter(|corner| corner.x > tip - 1e-6)
            .fold((DVec2::ZERO, 0.0), |(sum, count), &corner| (sum + corner, count + 1.0));
        sum / count
    }
}

/// The drag area of the open parachutes of a craft and its stages, m².
pub(crate) fn open_parachute_area(craft: Craft<'_>) -> f64 {
    let all = craft.vessel().into_iter().flat_map(Craft::parachutes);
    all.filter(|(_, state)| matches!(state, CanopyState::Open(_))).map(|(spec, _)| spec.drag_area).sum()
}

/// The least time before air could begin to turn or slow a craft, s. It is 0 while it does.
pub(crate) fn time_above_thick_air(craft: Craft<'_>) -> f64 {
    let (world, own) = (&craft.game.world, craft.motion());
    let airy = craft.game.celestials().filter_map(|object| {
        let id = object.id().celestial()?;
        Some((id, world.ephemeris().atmosphere(id)?))
    });
    let times = airy.filter(|_| craft.resting_on().is_none()).map(|(id, air)| {
        let celestial = world.celestial(id);
        let (offset, velocity) =
            (own.position - celestial.motion.position, own.velocity - celestial.motion.velocity);
        // It is no faster down there than it would be after a fall from afar.
        let speed_squared = velocity.length_squared() + 2.0 * celestial.gm / celestial.radius;
        let top = celestial.radius + air.height_of(2.0 * FAINT_PRESSURE / speed_squared);
        let (gap, sinking) = ((offset.length() - top).max(0.0), -velocity.dot(offset.normalize_or_zero()));
        let pull = celestial.gm / (top * top) + craft.thrust_acceleration().length();
        Uncertainty { speed: 0.0, acceleration: pull }.time_to_close(gap, sinking)
    });
    times.fold(f64::INFINITY, f64::min)
}
