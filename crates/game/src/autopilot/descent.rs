//! From wherever the craft is to the start of a landing.
//!
//! | ground | with no site | to a site |
//! | --- | --- | --- |
//! | small | under power, to gentle ground below | under power |
//! | airless | aim at the ground, and brake by a gravity turn | a low orbit, a timed burn, then under power |
//! | with air | aim into the air; then parachutes, or a gravity turn | the same, timed by rehearsing it |

use std::f64::consts::{PI, TAU};

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{Apsis, Circle, Conic, Rocket, Sphere, circular_speed};
use periapse_physics::{CanopyState, CelestialId, Terrain, Tick};
use periapse_pilot::{Landing, Pointing, Traverse};

use super::entry::{is_for_entry, parachutes};
use super::ground::{course, spot_near, to_land_on};
use super::guard::fall_ahead;
use super::launch::parking_radius;
use super::navigator::{Navigator, Next, local_lap};
use super::transfer::{ROUGHLY, evade, make_safe, to_circle};
use super::voyage::{Arrival, travel_to};
use crate::query::legs;
use crate::state::{Leg, Purpose};
use crate::{Craft, Refusal, SiteId, seconds_in};

/// In half a lap, a tide moves a periapsis by up to this many times its share of gravity, in radii of the orbit.
const TIDAL_DRIFT: f64 = 10.0;
/// The lowest that a descent is aimed, in radii of the ground.
const STEEPEST_AIM: f64 = 0.1;
/// Air is worth entering if it is this dense at the ground, kg/m³.
const LEAST_AIR: f64 = 1e-4;
/// Parachutes alone land a craft that they slow to this, m/s.
const PARACHUTE_SPEED: f64 = 14.0;
/// With less than this left, the engines are of no use for a landing, m/s.
const LEAST_BRAKING: f64 = 100.0;
/// How dense the air at the aim of an entry is for each tactic, against what would just stop the craft in one pass.
const ENTRY_DEPTHS: [f64; 5] = [1.0, 4.0, 0.35, 20.0, 0.15];
/// Radians of ground within which a site is flown to directly, and not by way of an orbit.
const NEAR_SITE: f64 = 0.35;
/// The same in air, where hovering is slow, m.
const NEAR_SITE_IN_AIR: f64 = 15e3;
/// The way down to a small celestial is flown under power from this many times the radius of a low orbit.
const POWERED_RADII: f64 = 5.0;
/// Metres from the middle of a site within which it may stand, if the middle is taken.
const SITE_SLACK: f64 = 24.0;

pub(super) fn land(navigator: &mut Navigator, on: CelestialId, site: Option<SiteId>) -> Next {
    let (craft, sphere) = (navigator.craft, Sphere::of(navigator.ephemeris(), on));
    let is_down = site.is_none_or(|site| navigator.log.choices.is_descending || craft.is_at_site(site));
    if craft.resting_on() == Some(on) && is_down {
        return Ok(None);
    }
    let site = site.map(|id| craft.game.site(id).ok_or(Refusal::NoSuchSite)).transpose()?;
    let mut descent =
        Descent { navigator, on, sphere, site: site.map(|site| (site.angle_deg.to_radians(), site.width)) };
    let by_parachute = descent.is_by_parachute();
    if !by_parachute {
        descent.check_strongest_stage()?;
    }
    descent.navigator.reserve = if descent.has_air() || sphere.is_small() { 0.0 } else { sphere.low_speed };
    if !descent.navigator.log.choices.is_descending
        && craft.resting_on() != Some(on)
        && let Some(leg) = travel_to(descent.navigator, on, Arrival::default())?
    {
        return Ok(Some(leg));
    }
    match (sphere.is_small(), descent.has_air()) {
        (true, _) => descent.on_small_ground(),
        (false, false) if site.is_none() => descent.by_gravity_turn(),
        (false, false) => descent.to_airless_site(),
        (false, true) => descent.through_air(by_parachute),
    }
}

/// Off a path that meets a surface: into an orbit by the first tactic, and down gently by the others.
pub(super) fn recover(navigator: &mut Navigator) -> Next {
    let falling_to =
        navigator.log.choices.centre.or(fall_ahead(navigator.craft).map(|hazard| hazard.celestial));
    navigator.log.choices.centre = falling_to;
    let Some(ground) = falling_to.filter(|_| navigator.craft.resting_on().is_none()) else { return Ok(None) };
    if navigator.tactic() == 0
        && let Ok(leg) = make_safe(navigator, None)
    {
        return Ok(leg);
    }
    navigator.log.choices.tactic = navigator.log.choices.tactic.max(1);
    land(navigator, ground, None)
}

struct Descent<'a, 'b> {
    navigator: &'a mut Navigator<'b>,
    on: CelestialId,
    sphere: Sphere,
    /// Its angle on the turning ground, radians, and its width, m.
    site: Option<(f64, f64)>,
}

impl Descent<'_, '_> {
    fn orbit(&self) -> Conic {
        self.navigator.orbit_round(self.on)
    }

    fn ground(&self) -> periapse_physics::Celestial {
        self.navigator.ephemeris().celestial(self.on)
    }

    fn gravity(&self) -> f64 {
        self.ground().gm / (self.ground().radius * self.ground().radius)
    }

    /// Of the craft, on the turning ground.
    fn angle(&self) -> f64 {
        angle_of(self.orbit().state().position) - self.ground().motion.heading
    }

    fn speed_over_ground(&self) -> f64 {
        let state = self.orbit().state();
        state.velocity.distance(state.position.perp() * self.ground().motion.spin)
    }

    fn density_at_ground(&self) -> f64 {
        self.navigator.ephemeris().atmosphere(self.on).map_or(0.0, |air| air.density(0.0))
    }

    fn has_air(&self) -> bool {
        self.density_at_ground() > LEAST_AIR
    }

    /// What stays on through an entry by parachute, kg.
    fn entry_mass(&self) -> f64 {
        let craft = self.navigator.craft;
        let dropped = craft.vessel().into_iter().skip(1).filter(|&stage| !is_for_entry(craft, stage));
        self.navigator.vehicle.mass - dropped.map(|stage| stage.mass()).sum::<f64>()
    }

    /// Whether it is to come down with no engines: its parachutes are enough, or are all that it has.
    fn is_by_parachute(&self) -> bool {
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

    /// Lightened, the strongest of its stages must lift it, or there is no use in setting out.
    fn check_strongest_stage(&self) -> Result<(), Refusal> {
        self.navigator.planner()?;
        let rocket = self.navigator.rocket;
        let spent = |phase: Rocket| Rocket { mass: phase.dry_mass, ..phase };
        let stronger = |a: Rocket, b: Rocket| if b.acceleration() > a.acceleration() { b } else { a };
        let strongest = rocket.later().iter().copied().map(spent).fold(spent(rocket.first()), stronger);
        self.navigator.check_lift(self.on, &strongest.into())
    }

    /// Refuses an airless landing that the tank or the engines surely cannot make.
    fn check_braking(&self) -> Result<(), Refusal> {
        let ground = self.ground();
        let at_surface = (2.0 * (self.orbit().energy() + ground.gm / ground.radius)).max(0.0).sqrt();
        let least = (at_surface - ground.motion.spin.abs() * ground.radius).max(0.0);
        self.navigator.check_delta_v(least)?;
        self.navigator.check_lift(self.on, &self.navigator.rocket.after(least))
    }

    fn is_near_site(&self) -> bool {
        let is_slow = self.speed_over_ground() < 0.5 * self.sphere.low_speed;
        let is_low = self.orbit().state().position.length() < 1.2 * self.sphere.low;
        let near =
            if self.has_air() { NEAR_SITE.min(NEAR_SITE_IN_AIR / self.ground().radius) } else { NEAR_SITE };
        is_slow && is_low && self.site.is_some_and(|(angle, _)| wrap_angle(angle - self.angle()).abs() < near)
    }

    /// A flight to the site, or to gentle ground at about `angle`.
    fn traverse(&self, angle: f64) -> (f64, Traverse) {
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

    fn begin(&mut self, (angle, traverse): (f64, Traverse)) -> Next {
        self.navigator.log.choices.is_descending = true;
        Ok(Some(Leg::Traverse { on: self.on, angle, traverse, since: self.navigator.now() }))
    }

    fn on_small_ground(&mut self) -> Next {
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

    fn by_gravity_turn(&mut self) -> Next {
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
            && let Some(leg) = self.to_low_orbit(None)?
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

    /// The leg towards a round orbit from which a site can be timed; none once in one.
    fn to_low_orbit(&mut self, clockwise: Option<bool>) -> Next {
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
    fn way_to_site(&self) -> Option<bool> {
        self.navigator
            .craft
            .resting_on()
            .and(self.site)
            .map(|(angle, _)| wrap_angle(angle - self.angle()) < 0.0)
    }

    /// The burn from a round orbit that puts the periapsis at `radius`, over `longitude` on the turning ground.
    fn timed_deorbit(&mut self, radius: f64, longitude: f64) -> Next {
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

    fn to_airless_site(&mut self) -> Next {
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
        if let Some(leg) = self.to_low_orbit(self.way_to_site())? {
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

    fn through_air(&mut self, by_parachute: bool) -> Next {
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
        if is_gentle && let Some(leg) = self.to_low_orbit(None)? {
            return Ok(Some(leg));
        }
        if let Some(longitude) = longitude.filter(|_| !is_far) {
            if let Some(leg) = self.to_low_orbit(self.way_to_site())? {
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
