//! Descents through air: how deep to aim, and whether parachutes or engines end them.

use std::f64::consts::TAU;

use periapse_physics::CanopyState;
use periapse_pilot::{Landing, Pointing};

use crate::autopilot::entry::{is_for_entry, parachutes};
use crate::autopilot::guard::fall_ahead;
use crate::autopilot::navigator::{Navigator, Next};
use crate::autopilot::transfer::evade;
use crate::query::legs;
use crate::state::{Leg, Purpose};

use super::situation::Descent;

/// Parachutes alone land a craft that they slow to this, m/s.
const PARACHUTE_SPEED: f64 = 14.0;
/// With less than this left, the engines are of no use for a landing, m/s.
const LEAST_BRAKING: f64 = 100.0;
/// How dense the air at the aim of an entry is for each tactic, against what would just stop the craft in one pass.
const ENTRY_DEPTHS: [f64; 5] = [1.0, 4.0, 0.35, 20.0, 0.15];

impl Descent<'_, '_> {
    /// What stays on through an entry by parachute, kg.
    fn entry_mass(&self) -> f64 {
        let craft = self.navigator.craft;
        let dropped = craft.vessel().into_iter().skip(1).filter(|&stage| !is_for_entry(craft, stage));
        self.navigator.vehicle.mass - dropped.map(|stage| stage.mass()).sum::<f64>()
    }

    /// Whether it is to come down with no engines: its parachutes are enough, or are all that it has.
    pub(super) fn is_by_parachute(&self) -> bool {
        let craft = self.navigator.craft;
        let usable = parachutes(craft)
            .filter(|(_, state)| !matches!(state, CanopyState::Torn | CanopyState::Released));
        let area: f64 = usable.map(|(spec, _)| spec.drag_area).sum();
        let speed = (2.0 * self.entry_mass() * self.gravity() / (self.density_at_ground() * area)).sqrt();
        let is_hop = craft.resting_on() == Some(self.on) && self.is_near_site();
        // A capsule with a shield is made for parachutes. Any other craft is set down more gently by its engines.
        let is_capsule = craft.vessel().into_iter().skip(1).any(|stage| is_for_entry(craft, stage));
        let is_last_resort = self.navigator.tactic() == ENTRY_DEPTHS.len() - 1;
        let is_preferred = speed < PARACHUTE_SPEED && is_capsule != is_last_resort && !is_hop;
        let cannot_brake =
            self.check_strongest_stage().is_err() || self.navigator.rocket.delta_v() < LEAST_BRAKING;
        self.has_air() && area > 0.0 && (is_preferred || cannot_brake)
    }

    pub(super) fn through_air(&mut self, by_parachute: bool) -> Next {
        let Navigator { craft, vehicle, .. } = *self.navigator;
        let (on, orbit, sphere) = (self.on, self.orbit(), self.sphere);
        let is_inside = orbit.state().position.length() < sphere.floor && craft.resting_on().is_none();
        let has_entered =
            self.navigator.log.choices.has_entered && (is_inside || orbit.periapsis() < self.ground().radius);
        let is_slow =
            self.speed_over_ground() < 80.0 && craft.altitude().is_some_and(|height| height < 3000.0);
        if !by_parachute
            && (is_slow && self.is_near_site() || has_entered && self.navigator.log.choices.has_braked)
        {
            return self.begin(self.traverse(self.angle()));
        }
        if has_entered && !by_parachute {
            self.navigator.log.choices.has_braked = true;
            let landing = Landing::new(legs(craft, vehicle.handling.axis)).without_falling();
            return Ok(Some(Leg::Land { on, landing, since: self.navigator.now(), hands_over: true }));
        }
        let aim = self.entry_radius(by_parachute);
        let is_aimed = orbit.periapsis() < sphere.floor
            && orbit.time_to_periapsis().is_some()
            && craft.resting_on().is_none();
        let is_too_late = orbit.state().position.length() < 1.5 * sphere.low
            && orbit.apoapsis().is_none_or(|top| orbit.state().range_rate() < 0.0 || top < 1.5 * sphere.low);
        let can_burn = self.navigator.planner().is_ok();
        let was_aimed = self.navigator.log.choices.is_descending && !self.navigator.log.choices.has_entered;
        if was_aimed
            || is_aimed && (!can_burn || is_too_late && (self.site.is_none() || is_inside || by_parachute))
        {
            (self.navigator.log.choices.is_descending, self.navigator.log.choices.has_entered) = (true, true);
            return Ok(Some(Leg::Enter {
                on,
                brakes: !by_parachute,
                pointing: Pointing::default(),
                next_check: 0,
            }));
        }
        self.navigator.log.choices.has_entered = false;
        if let Some(hazard) = fall_ahead(craft).filter(|hazard| hazard.celestial != on) {
            return evade(self.navigator, hazard);
        }
        // Aiming takes several rehearsals, which the answer to an order need not wait for.
        if self.site.is_some() && self.navigator.log.legs() == 0 && craft.resting_on().is_none() {
            return Ok(Some(Leg::Coast { until: self.navigator.tick_in(1.0) }));
        }
        let longitude = self.site.map(|(angle, _)| angle - self.navigator.log.choices.aim_offset);
        let to_circle =
            orbit.angular_momentum().abs() / orbit.periapsis().max(sphere.floor) - sphere.low_speed;
        let is_far = orbit.state().position.length() > 6.0 * sphere.low
            && 2.0 * to_circle > self.navigator.rocket.delta_v();
        // An entry from a low orbit is slower and shallower, for a craft that did not survive the direct one.
        let is_gentle =
            !by_parachute && self.navigator.tactic() > 0 && 2.0 * to_circle < self.navigator.rocket.delta_v();
        if is_gentle && let Some(leg) = self.go_to_low_orbit(None)? {
            return Ok(Some(leg));
        }
        if let Some(longitude) = longitude.filter(|_| !is_far) {
            if let Some(leg) = self.go_to_low_orbit(self.way_to_site())? {
                return Ok(Some(leg));
            }
            self.navigator.wants_aim = true;
            return self.timed_deorbit(aim, longitude);
        }
        (self.navigator.wants_aim, self.navigator.log.choices.is_descending) = (longitude.is_some(), true);
        self.navigator.burn(Purpose::Deorbit, self.navigator.planner()?.deorbit(on, aim, longitude))
    }

    /// The periapsis that an entry aims for, m.
    ///
    /// A grazing pass meets the air of a column ρ √(2π r H), where ρ is the density at the periapsis and H the scale
    /// height. It takes off most of the speed if that column is about three times the craft's mass over its drag area.
    fn entry_radius(&self, by_parachute: bool) -> f64 {
        let Navigator { craft, vehicle, .. } = *self.navigator;
        let (radius, air) = (self.ground().radius, self.navigator.ephemeris().atmosphere(self.on));
        let Some(air) = air else { return radius };
        let mass = if by_parachute { self.entry_mass() } else { vehicle.mass };
        let loading = mass / craft.game.world().drag_area(craft.body(), -vehicle.handling.axis);
        let middling = 1e-2 * air.density(0.0);
        let scale_height =
            (air.height_of(middling / std::f64::consts::E) - air.height_of(middling)).max(1e-4 * radius);
        let density = ENTRY_DEPTHS[self.navigator.tactic() % ENTRY_DEPTHS.len()] * 3.0 * loading
            / (TAU * radius * scale_height).sqrt();
        let below_ground = scale_height * libm::log(density / air.density(0.0)).max(0.0);
        (radius + air.height_of(density) - below_ground).min(radius + 0.7 * (self.sphere.floor - radius))
    }
}
