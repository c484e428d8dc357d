//! What every kind of descent needs to know, and the legs that they share.

use std::f64::consts::{PI, TAU};

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{Circle, Conic, Rocket, Sphere, circular_speed};
use periapse_physics::CelestialId;
use periapse_pilot::Traverse;

use crate::Refusal;
use crate::autopilot::ground::{course, spot_near};
use crate::autopilot::launch::parking_radius;
use crate::autopilot::navigator::{Navigator, Next, local_lap};
use crate::autopilot::transfer::{ROUGHLY, to_circle};
use crate::state::{Leg, Purpose};

/// Air is worth entering if it is this dense at the ground, kg/m³.
const LEAST_AIR: f64 = 1e-4;
/// Radians of ground within which a site is flown to directly, and not by way of an orbit.
pub(super) const NEAR_SITE: f64 = 0.35;
/// The same in air, where hovering is slow, m.
const NEAR_SITE_IN_AIR: f64 = 15e3;
/// Metres from the middle of a site within which it may stand, if the middle is taken.
const SITE_SLACK: f64 = 24.0;

pub(super) struct Descent<'a, 'b> {
    pub(super) navigator: &'a mut Navigator<'b>,
    pub(super) on: CelestialId,
    pub(super) sphere: Sphere,
    /// Its angle on the turning ground, radians, and its width, m.
    pub(super) site: Option<(f64, f64)>,
}

impl Descent<'_, '_> {
    pub(super) fn orbit(&self) -> Conic {
        self.navigator.orbit_round(self.on)
    }

    pub(super) fn ground(&self) -> periapse_physics::Celestial {
        self.navigator.ephemeris().celestial(self.on)
    }

    pub(super) fn gravity(&self) -> f64 {
        self.ground().gm / (self.ground().radius * self.ground().radius)
    }

    /// Of the craft, on the turning ground.
    pub(super) fn angle(&self) -> f64 {
        angle_of(self.orbit().state().position) - self.ground().motion.heading
    }

    pub(super) fn speed_over_ground(&self) -> f64 {
        let state = self.orbit().state();
        state.velocity.distance(state.position.perp() * self.ground().motion.spin)
    }

    pub(super) fn density_at_ground(&self) -> f64 {
        self.navigator.ephemeris().atmosphere(self.on).map_or(0.0, |air| air.density(0.0))
    }

    pub(super) fn has_air(&self) -> bool {
        self.density_at_ground() > LEAST_AIR
    }

    /// Lightened, the strongest of its stages must lift it, or there is no use in setting out.
    pub(super) fn check_strongest_stage(&self) -> Result<(), Refusal> {
        self.navigator.planner()?;
        let rocket = self.navigator.rocket;
        let spent = |phase: Rocket| Rocket { mass: phase.dry_mass, ..phase };
        let stronger = |a: Rocket, b: Rocket| if b.acceleration() > a.acceleration() { b } else { a };
        let strongest = rocket.later().iter().copied().map(spent).fold(spent(rocket.first()), stronger);
        self.navigator.check_lift(self.on, &strongest.into())
    }

    pub(super) fn is_near_site(&self) -> bool {
        let is_slow = self.speed_over_ground() < 0.5 * self.sphere.low_speed;
        let is_low = self.orbit().state().position.length() < 1.2 * self.sphere.low;
        let near =
            if self.has_air() { NEAR_SITE.min(NEAR_SITE_IN_AIR / self.ground().radius) } else { NEAR_SITE };
        is_slow && is_low && self.site.is_some_and(|(angle, _)| wrap_angle(angle - self.angle()).abs() < near)
    }

    /// A flight to the site, or to gentle ground at about `angle`.
    pub(super) fn traverse(&self, angle: f64) -> (f64, Traverse) {
        let Navigator { craft, vehicle, ref rocket, .. } = *self.navigator;
        let spot = match self.site {
            Some((angle, width)) => {
                let near = spot_near(craft, vehicle, self.on, angle, SITE_SLACK);
                // A later tactic looks all over the site, since something is in the way.
                if self.navigator.tactic() < 2 {
                    near
                } else {
                    spot_near(craft, vehicle, self.on, angle, 0.45 * width)
                }
            }
            None => spot_near(craft, vehicle, self.on, angle, f64::INFINITY),
        };
        (
            spot,
            Traverse::new(
                vehicle,
                rocket,
                &course(craft, vehicle, self.on, spot),
                self.navigator.tactic() as f64,
            ),
        )
    }

    pub(super) fn begin(&mut self, (angle, traverse): (f64, Traverse)) -> Next {
        self.navigator.log.choices.is_descending = true;
        // The later tactics are keeping clear of something.
        let may_drift = self.site.is_none() && self.navigator.tactic() == 0;
        Ok(Some(Leg::Traverse { on: self.on, angle, may_drift, traverse, since: self.navigator.now() }))
    }

    /// The leg towards a round orbit from which a site can be timed; none once in one.
    pub(super) fn go_to_low_orbit(&mut self, clockwise: Option<bool>) -> Next {
        let (orbit, sphere) = (self.orbit(), self.sphere);
        let is_round = orbit.eccentricity() < 2.0 * ROUGHLY + sphere.wobble(sphere.low)
            && orbit.apoapsis() < Some(1.25 * sphere.low);
        if is_round && sphere.keeps(&orbit) {
            return Ok(None);
        }
        let lowest = parking_radius(self.navigator, &sphere);
        let here = if orbit.periapsis() > sphere.floor {
            orbit.periapsis()
        } else {
            orbit.apoapsis().unwrap_or(f64::MAX)
        };
        let mut circle = Circle::new(self.on, here.clamp(lowest, sphere.low.max(lowest)));
        (circle.clockwise, circle.tolerance) = (clockwise, ROUGHLY);
        to_circle(self.navigator, circle)
    }

    /// The way round by which the site is nearer, for a craft that is on the ground.
    pub(super) fn way_to_site(&self) -> Option<bool> {
        self.navigator
            .craft
            .resting_on()
            .and(self.site)
            .map(|(angle, _)| wrap_angle(angle - self.angle()) < 0.0)
    }

    /// The burn from a round orbit that puts the periapsis at `radius`, over `longitude` on the turning ground.
    pub(super) fn timed_deorbit(&mut self, radius: f64, longitude: f64) -> Next {
        let (orbit, spin, planner) = (self.orbit(), self.ground().motion.spin, self.navigator.planner()?);
        let axis = 0.5 * (orbit.state().position.length() + radius);
        let fall = PI * axis / circular_speed(orbit.gm(), axis);
        let rate = orbit.sense() * TAU / orbit.period().unwrap_or(local_lap(&orbit)) - spin;
        let lead =
            self.navigator.vehicle.notice() + self.navigator.rocket.burn_time(0.02 * self.sphere.low_speed);
        let to_go = |wait: f64| {
            let ground = self.ground().motion.heading + spin * (wait + fall);
            (longitude + ground - PI - angle_of(orbit.state_after(wait).position)) * rate.signum()
        };
        let first = 2.0 * lead + to_go(2.0 * lead).rem_euclid(TAU) / rate.abs();
        let wait = first + wrap_angle(to_go(first)) / rate.abs();
        self.navigator.log.choices.is_descending = true;
        let planner = planner.until(self.navigator.tick_in(wait - self.navigator.vehicle.notice()));
        self.navigator.burn(Purpose::Deorbit, planner.change_far_side(radius))
    }
}
