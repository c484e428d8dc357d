//! Descents with no air to help.

use std::f64::consts::TAU;

use periapse_orbits::{Apsis, Circle, circular_speed};
use periapse_physics::{CelestialId, Terrain, Tick};
use periapse_pilot::Landing;

use crate::autopilot::ground::to_land_on;
use crate::autopilot::guard::fall_ahead;
use crate::autopilot::navigator::{Navigator, Next, local_lap};
use crate::autopilot::transfer::{evade, to_circle};
use crate::query::legs;
use crate::state::{Leg, Purpose};
use crate::{Craft, Refusal, seconds_in};

use super::situation::Descent;
use super::situation::NEAR_SITE;

/// In half a lap, a tide moves a periapsis by up to this many times its share of gravity, in radii of the orbit.
const TIDAL_DRIFT: f64 = 10.0;
/// The lowest that a descent is aimed, in radii of the ground.
const STEEPEST_AIM: f64 = 0.1;
/// The way down to a small celestial is flown under power from this many times the radius of a low orbit.
const POWERED_RADII: f64 = 5.0;

impl Descent<'_, '_> {
    /// Refuses an airless landing that the tank or the engines surely cannot make.
    fn check_braking(&self) -> Result<(), Refusal> {
        let ground = self.ground();
        let at_surface = (2.0 * (self.orbit().energy() + ground.gm / ground.radius)).max(0.0).sqrt();
        let least = (at_surface - ground.motion.spin.abs() * ground.radius).max(0.0);
        self.navigator.check_delta_v(least)?;
        self.navigator.check_lift(self.on, &self.navigator.rocket.after(least))
    }

    pub(super) fn on_small_ground(&mut self) -> Next {
        let (orbit, since) = (self.orbit(), self.navigator.now());
        let (distance, speed) = (orbit.state().position.length(), orbit.state().velocity.length());
        let is_near = distance < POWERED_RADII * self.sphere.low || self.sphere.is_moonlet();
        if is_near && speed > 3.0 * self.sphere.low_speed + 5.0 && distance > self.sphere.low {
            return Ok(Some(Leg::Match { target: self.on.into(), since }));
        }
        if distance > POWERED_RADII * self.sphere.low
            && !self.sphere.is_moonlet()
            && !self.navigator.log.choices.is_descending
        {
            let mut circle = Circle::new(self.on, (2.0 * self.sphere.low).min(self.sphere.room));
            circle.tolerance = 0.2;
            return to_circle(self.navigator, circle);
        }
        // Each tactic tries other ground.
        self.begin(self.traverse(self.angle() + 0.3 * self.navigator.tactic() as f64))
    }

    pub(super) fn by_gravity_turn(&mut self) -> Next {
        self.check_braking()?;
        let Navigator { craft, vehicle, rocket, .. } = *self.navigator;
        let (on, orbit, ephemeris) = (self.on, self.orbit(), self.navigator.ephemeris());
        let distance = orbit.state().position.length();
        let has_braked = self.speed_over_ground() < 0.1 * self.sphere.low_speed && distance < self.sphere.low;
        if self.navigator.log.choices.is_descending && has_braked {
            return self.begin(self.traverse(self.angle()));
        }
        if let Some(hazard) = fall_ahead(craft).filter(|hazard| hazard.celestial != on) {
            return evade(self.navigator, hazard);
        }
        if let Some(until) = self.end_of_long_fall() {
            return Ok(Some(Leg::Coast { until }));
        }
        let landing = Landing::new(legs(craft, vehicle.handling.axis));
        let is_falling = landing
            .clone()
            .step_staged(vehicle, &rocket, to_land_on(craft, vehicle, on, landing.phase()))
            .is_some();
        // The later tactics brake in two steps, by way of a low orbit, or choose their ground more carefully.
        if self.navigator.tactic() >= 3
            && !self.sphere.keeps(&orbit)
            && orbit.state().position.length() > 2.0 * self.sphere.low
            && let Some(leg) = self.go_to_low_orbit(None)?
        {
            return Ok(Some(leg));
        }
        if is_falling {
            // A traverse picks its spot on rough ground more surely. Each is the other's second try.
            let hands_over = ephemeris.terrain(on).is_some() != (self.navigator.tactic() == 1)
                || self.navigator.tactic() > 1;
            self.navigator.log.choices.is_descending = true;
            return Ok(Some(Leg::Land { on, landing, since: self.navigator.now(), hands_over }));
        }
        let drift = TIDAL_DRIFT * tide_at(craft, on, distance) * distance;
        let lowest = self.ground().radius + ephemeris.terrain(on).map_or(0.0, Terrain::lowest);
        let aim = (lowest - drift).max(STEEPEST_AIM * self.ground().radius);
        let delay = self.navigator.tactic() as f64
            * 0.03
            * local_lap(&orbit).min(orbit.time_to_periapsis().unwrap_or(f64::MAX));
        let planner = self.navigator.planner_with_notice(delay)?;
        let burn =
            match (self.sphere.keeps(&orbit), 3.0 * drift < orbit.periapsis() - ephemeris.top_radius(on)) {
                (true, true) => planner.change_apsis(Apsis::Periapsis, aim),
                (true, false) => planner.change_far_side(aim),
                (false, _) => planner.deorbit(on, aim.max(0.9 * lowest), None),
            };
        self.navigator.burn(Purpose::Deorbit, burn)
    }

    /// If the craft is falling to the ground from far above: a tick when it has come some way, and need not brake yet.
    /// The law of the landing takes its path for a conic, which from so far it may not be.
    fn end_of_long_fall(&self) -> Option<Tick> {
        let (orbit, navigator) = (self.orbit(), &self.navigator);
        let hazard = fall_ahead(navigator.craft)
            .filter(|_| orbit.state().position.length() > 2.5 * self.sphere.low)?;
        let braking =
            navigator.rocket.burn_time(1.5 * self.sphere.low_speed + orbit.state().velocity.length());
        let spare =
            seconds_in(hazard.tick - navigator.now()) - 2.0 * braking - 3.0 * navigator.vehicle.notice();
        (spare > 60.0 && navigator.tactic() < 3).then(|| navigator.tick_in(0.7 * spare))
    }

    pub(super) fn on_airless_site(&mut self) -> Next {
        let (spot, traverse) = self.traverse(0.0);
        if self.is_near_site() {
            return self.begin((spot, traverse));
        }
        let (orbit, radius) = (self.orbit(), self.ground().radius);
        let ahead = ((spot - self.angle()) * orbit.sense()).rem_euclid(TAU) * radius;
        let braking = traverse.braking_distance(self.speed_over_ground());
        let is_on_final = orbit.periapsis() < 1.01 * self.sphere.floor
            && orbit.state().position.length() < self.sphere.low
            && self.navigator.craft.resting_on().is_none()
            && (0.8 * braking..braking + 2.0 * NEAR_SITE * radius).contains(&ahead);
        if self.navigator.log.choices.is_descending || is_on_final {
            return self.begin((spot, traverse.from_orbit()));
        }
        if let Some(leg) = self.go_to_low_orbit(self.way_to_site())? {
            return Ok(Some(leg));
        }
        self.check_braking()?;
        let speed = circular_speed(orbit.gm(), radius) - orbit.sense() * self.ground().motion.spin * radius;
        let braking = traverse.braking_distance(speed);
        // It can afford to sink by this much while it brakes, on gravity that it would otherwise have to hold off.
        let sinking = 0.012 * self.gravity() * (2.0 * braking / speed) * (2.0 * braking / speed);
        let periapsis = (self.sphere.floor
            + sinking.clamp(1e-3 * radius, 0.01 * radius)
            + self.sphere.wobble(radius) * radius)
            .min(0.999 * orbit.periapsis());
        self.timed_deorbit(periapsis, spot - orbit.sense() * braking / radius)
    }
}

/// The most that the other celestials pull a body `distance` metres from `ground` out of its orbit, as a share of
/// the ground's own gravity there.
fn tide_at(craft: Craft<'_>, ground: CelestialId, distance: f64) -> f64 {
    let (world, own) = (craft.game.world(), craft.game.world().celestial(ground));
    let tides = world.celestials().filter(|&(id, _)| id != ground).map(|(_, other)| {
        let nearness = distance / other.motion.position.distance(own.motion.position);
        2.0 * other.gm / own.gm * nearness * nearness * nearness
    });
    tides.sum()
}
