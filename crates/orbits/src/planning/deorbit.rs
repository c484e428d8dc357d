//! The burn that sends a craft down to a chosen depth in the air, and perhaps over a chosen part of the ground.

use glam::DVec2;
use periapse_geometry::{angle_of, wrap_angle};
use periapse_physics::{CelestialId, Coast};

use super::planner::conic_of;
use super::tangent::{cheapest_touching, touching, touching_with_climb};
use crate::{Burn, Conic, PlanError, Planner, Sphere, bisect, circular_speed};

/// Radial speeds that are tried for the time of arrival, within this share of the present speed either way.
const CLIMBS: (i32, f64) = (60, 0.9);

/// Waiting for the apoapsis must save this share of the speed of a low orbit, and this much more for each day.
const LEAST_SAVING: (f64, f64) = (0.002, 0.002);

impl Planner {
    /// The burn that puts the periapsis at `radius` metres from a celestial's centre, which may be in its air: now, or
    /// at the apoapsis if that is much cheaper.
    ///
    /// With a `longitude`, in radians on the turning ground, it also sets the time of arrival so that the periapsis
    /// lies over that. This is cheap only from far away.
    pub fn deorbit(
        &self,
        around: CelestialId,
        radius: f64,
        longitude: Option<f64>,
    ) -> Result<Burn, PlanError> {
        self.check_engine()?;
        let sphere = Sphere::of(self.coast.ephemeris(), around);
        let off_longitude = |at: &Coast, orbit: &Conic| {
            let ground = at.ephemeris().celestial(around).motion;
            let turned = ground.heading + ground.spin * orbit.time_to_periapsis().unwrap_or(0.0);
            longitude
                .map_or(0.0, |wanted| wrap_angle(angle_of(orbit.periapsis_direction()) - turned - wanted))
        };
        let from = |place: &Coast| {
            let orbit = conic_of(place, around);
            let change = |after: &Conic| after.state().velocity - orbit.state().velocity;
            let after = match longitude {
                None => cheapest_touching(&orbit, &sphere, radius, orbit.sense(), |_| 0.0)?.0,
                Some(_) => {
                    let step = CLIMBS.1 * orbit.state().velocity.length() / f64::from(CLIMBS.0);
                    let climb = |index: i32| orbit.state().range_rate() + step * f64::from(index);
                    let with =
                        |index| touching_with_climb(&orbit, &sphere, radius, orbit.sense(), climb(index));
                    let cost = |after: &Conic| {
                        change(after).length() + 20.0 * step * off_longitude(place, after).abs()
                    };
                    let tried = (-CLIMBS.0..=CLIMBS.0).filter_map(with).map(|(after, _)| after);
                    tried.min_by(|a, b| cost(a).total_cmp(&cost(b)))?
                }
            };
            Some((Burn::adding(place, change(&after)), after))
        };
        let size = from(&self.coast).map_or(0.0, |(burn, _)| burn.delta_v());
        let now = from(&self.coast_at(self.earliest(size)));
        let orbit = conic_of(&self.coast, around);
        let apoapsis = orbit.time_to_apoapsis().map(|seconds| self.tick_in(seconds)).filter(|&tick| {
            tick > self.earliest(size)
                && self.survey(&[], tick).is_ok()
                && orbit.apoapsis() < Some(sphere.edge)
        });
        let later = apoapsis.and_then(|tick| from(&self.coast_at(tick)));
        let saves = |(later, _): &(Burn, Conic)| {
            now.is_none_or(|(now, _)| {
                let days = self.seconds_to(later.tick) / 86_400.0;
                1.2 * later.delta_v() + (LEAST_SAVING.0 + LEAST_SAVING.1 * days.min(20.0)) * sphere.low_speed
                    < now.delta_v()
            })
        };
        let (guess, after) = later.filter(saves).or(now).ok_or(PlanError::NoTransfer)?;

        // The orbit is read just above the air, which would change it.
        let above = (1.2 * sphere.floor).min(0.5 * (sphere.floor + after.state().position.length()));
        let to_periapsis = after.time_to_periapsis().unwrap_or(0.0);
        let fall =
            bisect(0.0, to_periapsis, 30, |seconds| after.state_after(seconds).position.length() < above);
        let margin = if longitude.is_some() { 0.85 } else { 1.0 };
        let (tick, speed) =
            (self.tick_in(self.seconds_to(guess.tick) + margin * fall), circular_speed(orbit.gm(), radius));
        Ok(self.refine(guess, |mut coast| {
            coast.advance_to(tick);
            let orbit = conic_of(&coast, around);
            DVec2::new(touching(&orbit, radius) / (speed * speed), off_longitude(&coast, &orbit))
        }))
    }
}
