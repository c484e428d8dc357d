//! A settled attitude hold, as a law that the world follows in place of a stream of small pulses.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::series::{Series, TERMS};
use crate::{CelestialId, Ephemeris};

/// A direction that turns as a body flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Its velocity: relative to a celestial's centre, or with none in the world's frame.
    Velocity(Option<CelestialId>),
    /// Its velocity over a celestial's turning ground.
    GroundVelocity(CelestialId),
    /// The line from a celestial's centre.
    Vertical(CelestialId),
}

/// Turns an assembly under thrust just as fast as an [`Aim`] turns, so that the angle between them stays as it is.
///
/// It is for a body that is already turning so. If a tick ever needs more torque than it has, or more propellant, it
/// [ends](crate::Event::SteeringEnded). With no thrust it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Steering {
    pub(crate) aim: Aim,
    pub(crate) max_torque: f64,
    /// kg for each N m s.
    pub(crate) consumption: f64,
    pub(crate) dry_mass: f64,
}

impl Steering {
    /// Steering that costs nothing, with up to `max_torque` N m in either sense.
    pub fn new(aim: Aim, max_torque: f64) -> Self {
        Self { aim, max_torque, consumption: 0.0, dry_mass: 0.0 }
    }

    /// Takes `consumption` kg/s for each N m from the body's mass, down to `dry_mass` kg.
    pub fn burning(self, consumption: f64, dry_mass: f64) -> Self {
        Self { consumption, dry_mass, ..self }
    }

    /// N m.
    pub fn max_torque(&self) -> f64 {
        self.max_torque
    }

    pub(crate) fn is_valid(&self, ephemeris: &Ephemeris) -> bool {
        (self.max_torque + self.consumption + self.dry_mass).is_finite()
            && self.max_torque >= 0.0
            && (self.consumption == 0.0 || self.consumption > 0.0 && self.dry_mass > 0.0)
            && self.aim.celestial().is_none_or(|id| id.index() < ephemeris.records().len())
    }
}

impl Aim {
    /// What it is measured from.
    pub fn celestial(self) -> Option<CelestialId> {
        match self {
            Self::Velocity(id) => id,
            Self::GroundVelocity(id) | Self::Vertical(id) => Some(id),
        }
    }

    /// Which way it points now for a body in that state. It is no unit vector.
    pub(crate) fn direction(
        self,
        ephemeris: &Ephemeris,
        (position, velocity): (Compensated, DVec2),
    ) -> DVec2 {
        AimSeries::new(self, ephemeris, &Series::starting(position, velocity)).vector[0]
    }

    /// How fast it turns now for a body in that state, which thrust accelerates by `push`, rad/s.
    pub(crate) fn rate(
        self,
        ephemeris: &Ephemeris,
        (position, velocity): (Compensated, DVec2),
        push: DVec2,
    ) -> f64 {
        let mut path = <Series>::starting(position, velocity);
        path.integrate(0, ephemeris.gravity_at(position, ephemeris.now()) + push);
        AimSeries::new(self, ephemeris, &path).rate_term(&path, 0)
    }
}

/// The series of an aim's rate of turn, built one order at a time beside the body's path.
///
/// A vector w turns at (w × w') / (w · w). Both are products of series, and the quotient's terms follow from
/// equating those of rate × (w · w) = w × w'.
pub(crate) struct AimSeries {
    aim: Aim,
    /// The celestial's path from now.
    origin: Series,
    ground_spin: f64,
    vector: [DVec2; TERMS],
    squared: [f64; TERMS],
    rate: [f64; TERMS],
}

impl AimSeries {
    pub(crate) fn new(aim: Aim, ephemeris: &Ephemeris, path: &Series) -> Self {
        let record = aim.celestial().map(|id| ephemeris.record(id));
        let seconds = ephemeris.seconds_into_stride(ephemeris.now());
        let mut series = Self {
            aim,
            origin: record.map_or_else(Series::default, |record| record.path.shifted(seconds)),
            ground_spin: record.map_or(0.0, |record| record.turn.spin),
            vector: [DVec2::ZERO; TERMS],
            squared: [0.0; TERMS],
            rate: [0.0; TERMS],
        };
        series.vector[0] = series.vector_term(path, 0);
        series
    }

    #[inline]
    fn vector_term(&self, path: &Series, order: usize) -> DVec2 {
        let position = |order: usize| {
            let carries = if order == 0 { path.carry - self.origin.carry } else { DVec2::ZERO };
            (path.terms[order] - self.origin.terms[order]) + carries
        };
        let velocity = || position(order + 1) * (order + 1) as f64;
        match self.aim {
            Aim::Velocity(_) => velocity(),
            Aim::GroundVelocity(_) => velocity() - position(order).perp() * self.ground_spin,
            Aim::Vertical(_) => position(order),
        }
    }

    /// The rate's term of this `order`, once the lower ones are done and the path has its term `order + 2`. It is not
    /// finite where the aim has no direction.
    #[inline]
    pub(crate) fn rate_term(&mut self, path: &Series, order: usize) -> f64 {
        self.vector[order + 1] = self.vector_term(path, order + 1);
        let (mut cross, mut squared) = (0.0, 0.0);
        for low in 0..=order {
            let high = order - low;
            cross += self.vector[low].perp_dot(self.vector[high + 1]) * (high + 1) as f64;
            squared += self.vector[low].dot(self.vector[high]);
        }
        self.squared[order] = squared;
        let known: f64 = (0..order).map(|low| self.rate[low] * self.squared[order - low]).sum();
        self.rate[order] = (cross - known) / self.squared[0];
        self.rate[order]
    }

    /// About how soon the vector could come to nothing, where its rate is singular, s.
    pub(crate) fn time_scale(&self) -> f64 {
        let [size, first, second] = [0, 1, 2].map(|order| self.vector[order].length());
        (size / first).min((size / second).sqrt())
    }
}
