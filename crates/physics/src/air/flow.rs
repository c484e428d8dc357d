//! The air that one body flies through, at one moment.

use glam::DVec2;

use crate::atmosphere::Layer;
use crate::compensated::Compensated;
use crate::{Atmosphere, CelestialId, Ephemeris};

/// The air round a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Airflow {
    /// Whose air it is.
    pub celestial: CelestialId,
    /// kg/m³.
    pub density: f64,
    /// Pa.
    pub pressure: f64,
    /// Of the body through it, in the world's axes, m/s.
    pub velocity: DVec2,
}

impl Airflow {
    /// ½ ρ u², Pa.
    pub fn dynamic_pressure(&self) -> f64 {
        0.5 * self.density * self.velocity.length_squared()
    }
}

/// A celestial that has air, and where it is now.
#[derive(Clone, Copy)]
pub(crate) struct Sky<'a> {
    pub(crate) id: CelestialId,
    pub(super) atmosphere: &'a Atmosphere,
    pub(crate) gm: f64,
    pub(crate) radius: f64,
    pub(crate) spin: f64,
    /// From its centre to the body.
    pub(crate) offset: DVec2,
}

impl<'a> Sky<'a> {
    /// Each celestial whose air comes within `reach` times its own radius of a position.
    #[inline]
    pub(crate) fn near(
        ephemeris: &'a Ephemeris,
        position: Compensated,
        reach: f64,
    ) -> impl Iterator<Item = Self> {
        let seconds = ephemeris.seconds_into_stride(ephemeris.now());
        ephemeris.atmospheres().filter_map(
            #[inline(always)]
            move |(id, atmosphere)| {
                let record = ephemeris.record(id);
                let (reach, path) = (reach * (record.radius + atmosphere.top()), &record.path);
                // Most are far, which shows from where their stride began. Within one the later terms add little.
                let moved =
                    2.0 * (path.terms[1].abs() + path.terms[2].abs() * seconds).element_sum() * seconds;
                if (position.rounded() - path.terms[0]).abs().max_element() > reach + moved + 1.0 {
                    return None;
                }
                let offset = position.minus(path.position(seconds));
                let sky = Self {
                    id,
                    atmosphere,
                    gm: record.gm,
                    radius: record.radius,
                    spin: record.turn.spin,
                    offset,
                };
                (offset.length_squared() <= reach * reach).then_some(sky)
            },
        )
    }

    /// The first whose air holds a position.
    #[inline]
    pub(crate) fn holding(ephemeris: &'a Ephemeris, position: Compensated) -> Option<Self> {
        Self::near(ephemeris, position, 1.0).next()
    }

    /// The flow at an offset from the centre, for a velocity relative to that. None above the air.
    #[inline]
    pub(crate) fn flow(self, offset: DVec2, velocity: DVec2) -> Option<Flow<'a>> {
        let height = offset.length() - self.radius;
        let layer = self.atmosphere.layer(height)?;
        let velocity = velocity - offset.perp() * self.spin;
        Some(Flow { sky: Self { offset, ..self }, layer, height, density: layer.density(height), velocity })
    }
}

/// An [`Airflow`], less its pressure, which is dear and seldom wanted.
#[derive(Clone, Copy)]
pub(crate) struct Flow<'a> {
    pub(crate) sky: Sky<'a>,
    pub(super) layer: &'a Layer,
    /// Above the radius.
    pub(crate) height: f64,
    pub(crate) density: f64,
    pub(crate) velocity: DVec2,
}

impl<'a> Flow<'a> {
    /// For a body in that state now.
    #[inline]
    pub(crate) fn at(ephemeris: &'a Ephemeris, (position, velocity): (Compensated, DVec2)) -> Option<Self> {
        let sky = Sky::holding(ephemeris, position)?;
        let seconds = ephemeris.seconds_into_stride(ephemeris.now());
        sky.flow(sky.offset, velocity - ephemeris.record(sky.id).path.velocity(seconds))
    }

    #[inline]
    pub(crate) fn dynamic_pressure(&self) -> f64 {
        0.5 * self.density * self.velocity.length_squared()
    }

    pub(crate) fn pressure(&self) -> f64 {
        self.sky.atmosphere.pressure(self.height, self.sky.gm, self.sky.radius)
    }

    /// Sutton and Graves' flux at the stagnation point of a nose of that radius, W/m².
    #[inline]
    pub(crate) fn heat_flux(&self, nose_radius: f64) -> f64 {
        let squared = self.velocity.length_squared();
        self.sky.atmosphere.heating() * (self.density * squared / nose_radius).sqrt() * squared
    }

    pub(crate) fn airflow(&self) -> Airflow {
        Airflow {
            celestial: self.sky.id,
            density: self.density,
            pressure: self.pressure(),
            velocity: self.velocity,
        }
    }
}
