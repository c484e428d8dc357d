//! From any path to a circular orbit, one burn at a time.
//!
//! ```text
//! places on the true path      what a burn there can do
//!   as soon as may be            circularise, if it is at the radius
//!   each apsis            ×      make the orbit touch the radius       → rank by Δv → correct, survey → the first
//!   crossing the radius          go far out, to turn round cheaply                                      that holds
//! ```

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::coarse::for_looking_ahead;
use super::planner::conic_of;
use super::survey::{Floors, nearest_pass, walk};
use super::tangent::{TIME_PRICE, apsis_speed, cheapest_touching, touching};
use crate::conic::lap_time;
use crate::{Burn, Conic, PlanError, Planner, Sphere, State, bisect, circular_speed};

/// How near, as a share of a radius, an apsis must be to count as at that radius.
const RADIUS_TOLERANCE: f64 = 5e-4;
/// Radians of orbit that one burn of a transfer may cover. Thrust in a fixed direction wastes 2.6% over this arc,
/// so a weak engine is better off burning on several passes.
pub(super) const LONGEST_ARC: f64 = PI / 4.0;
/// A burn that ends the transfer is taken though another way be this share cheaper.
const LAST_BURN_DISCOUNT: f64 = 0.003;
/// A burn is only a correction if it is below this share of all that is still to burn.
const SLIGHT_SHARE: f64 = 0.05;
/// How far out a craft may go to turn round, in radii of the wider of its orbit and the circle.
const TURNING_RADII: [f64; 3] = [3.0, 10.0, 40.0];
/// Turning round far out takes days, so it must save this much, m/s, and this share of the circle's speed for each
/// factor of e in the days.
const LEAST_SAVING: f64 = 20.0;
const TURNING_PRICE: f64 = 0.05;
/// A transfer is a fall if it starts this many times as far out as it ends.
const FALL: f64 = 3.0;
/// The ways that are tried under the true forces, at most.
const MAX_TRIES: usize = 6;

/// A circular orbit to reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circle {
    /// Its centre.
    pub around: CelestialId,
    /// m.
    pub radius: f64,
    /// The way round. With none, the way that the craft goes now.
    pub clockwise: Option<bool>,
    /// The share of the radius by which each apsis may miss it.
    pub tolerance: f64,
    /// Whether the last burn was only a [correction](CircleStep::is_correction). Under a tide, one more always looks
    /// worth making, so the next burn is then none unless it must be.
    pub was_corrected: bool,
}

impl Circle {
    /// One of that radius, to 0.05%, either way round.
    pub fn new(around: CelestialId, radius: f64) -> Self {
        Self { around, radius, clockwise: None, tolerance: RADIUS_TOLERANCE, was_corrected: false }
    }

    /// Whether there can be such an orbit.
    pub fn check(&self, ephemeris: &Ephemeris) -> Result<(), PlanError> {
        let sphere = Sphere::of(ephemeris, self.around);
        match self.radius {
            radius if radius <= ephemeris.top_radius(self.around) => Err(PlanError::BelowSurface),
            radius if radius >= sphere.edge => Err(PlanError::OutsideSphere),
            radius if radius <= sphere.floor => Err(PlanError::TooLow),
            _ => Ok(()),
        }
    }

    /// Whether an orbit is this circle.
    pub fn is_flown_by(&self, orbit: &Conic) -> bool {
        [Some(orbit.periapsis()), orbit.apoapsis()].iter().all(|apsis| apsis.is_some_and(|r| self.is_at(r)))
            && self.sense(orbit) == orbit.sense()
    }

    fn is_at(&self, distance: f64) -> bool {
        (distance - self.radius).abs() < self.tolerance * self.radius
    }

    fn sense(&self, now: &Conic) -> f64 {
        self.clockwise.map_or(now.sense(), |clockwise| if clockwise { -1.0 } else { 1.0 })
    }
}

/// The next burn on the way to a [`Circle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CircleStep {
    /// The burn.
    pub burn: Burn,
    /// About what it and all that follow take, m/s.
    pub delta_v: f64,
    /// Whether it is all that is wanted there, and not as much as a weak engine can give on one pass.
    pub is_whole: bool,
    /// Whether it only mends the aim of a burn that is to come.
    pub is_correction: bool,
}

/// One way to go on, by conics and instant kicks.
struct Way {
    burn: Burn,
    /// The orbit that the burn leaves.
    after: Conic,
    /// The radius that this touches and the seconds until then, unless it is the circle.
    touches: Option<(f64, f64)>,
    /// This burn and the rest, m/s.
    delta_v: f64,
    /// The same with time priced in.
    cost: f64,
}

impl Way {
    /// `noise` is what the tide does to the speed anyway, m/s.
    fn is_correction(&self, noise: f64) -> bool {
        self.touches.is_some() && self.burn.delta_v() < SLIGHT_SHARE * self.delta_v + noise
    }
}

impl Planner {
    /// The next burn on the way to `circle`, which clears every surface until the burn after it. None once there.
    pub fn step_to(&self, circle: &Circle) -> Result<Option<CircleStep>, PlanError> {
        self.check_engine()?;
        let (ephemeris, orbit) = (self.coast.ephemeris(), conic_of(&self.coast, circle.around));
        let sphere = Sphere::of(ephemeris, circle.around);
        circle.check(ephemeris)?;
        if circle.is_flown_by(&orbit) {
            return Ok(None);
        }
        let soonest = |place: &Coast| self.ways(place, circle, &sphere);
        let first_burn = soonest(&self.coast).iter().map(|way| way.burn.delta_v()).fold(0.0, f64::max);
        let first = self.coast_at(self.earliest(self.one_pass(&orbit, &sphere, first_burn)));
        let mut ways = soonest(&first);
        for place in self.places(circle, &sphere) {
            let has_time = |way: &Way| {
                way.burn.tick
                    >= self.earliest(self.one_pass(
                        &conic_of(&place, circle.around),
                        &sphere,
                        way.burn.delta_v(),
                    ))
            };
            ways.extend(self.ways(&place, circle, &sphere).into_iter().filter(has_time));
        }
        // Conics understate what the tide adds to the last burn, so a small correction would always look cheaper.
        let noise = sphere.wobble(circle.radius) * circular_speed(orbit.gm(), circle.radius);
        let can_end = ways.iter().any(|way| way.touches.is_none());
        for way in ways.iter_mut().filter(|way| way.is_correction(noise)) {
            way.cost += if can_end { 2.0 * (SLIGHT_SHARE * way.delta_v + noise) } else { 0.0 };
            way.cost *= if circle.was_corrected && way.burn.tick == first.tick() { 4.0 } else { 1.0 };
        }
        ways.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut steps = ways.iter().take(MAX_TRIES).filter_map(|way| self.try_way(way, circle, &sphere));
        steps.next().map(Some).ok_or(PlanError::NoTransfer)
    }

    /// The path at each apsis and each crossing of the circle, for one lap, or until it leaves or meets a surface.
    fn places(&self, circle: &Circle, sphere: &Sphere) -> Vec<Coast> {
        let orbit = conic_of(&self.coast, circle.around);
        let lap = lap_time(&orbit).max(1.5 * orbit.time_to_periapsis().unwrap_or(0.0));
        let until = self.tick_in(1.2 * lap + self.notice);
        let (mut floors, mut places) = (Floors::of(self.coast.ephemeris()), Vec::new());
        walk(&mut self.coast.clone(), until, |at, seconds| {
            let conic = conic_of(at, circle.around);
            let (start, end) = (conic.state(), conic.state_after(seconds));
            let tests: [&dyn Fn(State) -> bool; 2] =
                [&|state| state.range_rate() > 0.0, &|state| state.position.length() > circle.radius];
            for test in tests.into_iter().filter(|test| test(start) != test(end)) {
                let wait = bisect(0.0, seconds, 24, |wait| test(conic.state_after(wait)) == test(end));
                let mut place = at.clone();
                place.advance_to(at.tick() + (wait / self.seconds_per_tick()) as Tick);
                places.push(place);
            }
            let has_left = start.position.length() > sphere.edge && start.range_rate() > 0.0;
            (has_left || places.len() >= 8 || floors.hazard(at.ephemeris(), at.into(), seconds).is_some())
                .then_some(())
        });
        places
    }

    fn ways(&self, place: &Coast, circle: &Circle, sphere: &Sphere) -> Vec<Way> {
        let orbit = conic_of(place, circle.around);
        let (gm, State { position, velocity }, sense) = (orbit.gm(), orbit.state(), circle.sense(&orbit));
        let (distance, lap) = (position.length(), TAU * circle.radius / circular_speed(gm, circle.radius));
        let way = |after: Conic, touches: Option<(f64, f64)>, rest: f64, later: f64| {
            let burn = Burn::adding(place, after.state().velocity - velocity);
            let seconds = self.seconds_to(place.tick()) + touches.map_or(0.0, |(_, flight)| flight) + later;
            let price = TIME_PRICE * libm::log1p(seconds / lap) - touches.map_or(LAST_BURN_DISCOUNT, |_| 0.0);
            let delta_v = burn.delta_v() + rest;
            Way { burn, after, touches, delta_v, cost: delta_v * (1.0 + price) }
        };
        if circle.is_at(distance) && (sense == orbit.sense() || velocity.length() < LEAST_SAVING) {
            let level = position.normalize().perp() * (sense * circular_speed(gm, distance));
            return vec![way(Conic::new(gm, position, level), None, 0.0, 0.0)];
        }
        let speed_at = |after: &Conic, radius: f64| after.angular_momentum().abs() / radius;
        let to_round_off =
            |after: &Conic| (speed_at(after, circle.radius) - circular_speed(gm, circle.radius)).abs();
        let direct = cheapest_touching(&orbit, sphere, circle.radius, sense, to_round_off);
        let mut ways: Vec<_> = direct
            .map(|(after, flight)| way(after, Some((circle.radius, flight)), to_round_off(&after), 0.0))
            .into_iter()
            .collect();
        let radii =
            TURNING_RADII.map(|radii| (radii * orbit.periapsis().max(circle.radius)).min(0.7 * sphere.room));
        let is_farther =
            |far: &f64| orbit.apoapsis().is_none_or(|apoapsis| *far > 1.5 * apoapsis) && *far > distance;
        for far in radii.into_iter().filter(|_| sense != orbit.sense()).filter(is_farther) {
            let back = apsis_speed(gm, far, circle.radius) + apsis_speed(gm, circle.radius, far)
                - circular_speed(gm, circle.radius);
            let rest = |after: &Conic| speed_at(after, far) + back;
            if let Some((after, flight)) = cheapest_touching(&orbit, sphere, far, orbit.sense(), rest) {
                let way = way(after, Some((far, flight)), rest(&after), flight);
                let patience =
                    TURNING_PRICE * circular_speed(gm, circle.radius) * libm::log1p(2.0 * flight / 86_400.0);
                ways.push(Way { cost: way.cost + LEAST_SAVING + patience, ..way });
            }
        }
        ways
    }

    /// As much of a burn as is worth making on one pass, m/s. A craft that would leave must at least be caught.
    fn one_pass(&self, orbit: &Conic, sphere: &Sphere, delta_v: f64) -> f64 {
        let (distance, speed) = (orbit.state().position.length(), orbit.state().velocity.length());
        let radian_time = distance / speed.max(circular_speed(orbit.gm(), distance));
        let farthest = (0.6 * sphere.room).min(60.0 * distance).max(distance);
        let to_be_caught = speed - apsis_speed(orbit.gm(), distance, farthest);
        let share = LONGEST_ARC * radian_time / self.rocket.burn_time(delta_v);
        if share < 1.0 && orbit.periapsis() > sphere.floor {
            (share * delta_v).max(to_be_caught).min(delta_v)
        } else {
            delta_v
        }
    }

    /// Corrects a way's burn under the true forces, and keeps it if the path then clears everything.
    fn try_way(&self, way: &Way, circle: &Circle, sphere: &Sphere) -> Option<CircleStep> {
        let (Burn { tick, prograde, radial }, around) = (way.burn, circle.around);
        let before = conic_of(&self.coast_at(tick), around);
        let share = self.one_pass(&before, sphere, way.burn.delta_v()) / way.burn.delta_v();
        let tick_after = |seconds: f64| self.tick_in(self.seconds_to(tick) + seconds);
        let (burn, until) = match way.touches {
            _ if share < 1.0 => (
                Burn { tick, prograde: prograde * share, radial: radial * share },
                tick_after(0.6 * lap_time(&way.after).min(lap_time(&before))),
            ),
            Some((radius, flight)) => {
                // If conics ask for next to nothing, the true path may need nothing, and the least change is from none.
                let is_slight = way.burn.delta_v() < 0.2 * SLIGHT_SHARE * way.delta_v;
                let guess = if is_slight { Burn { tick, ..Burn::default() } } else { way.burn };
                (self.refine_touching(guess, around, radius, tick_after(flight)), tick_after(flight))
            }
            None => (
                self.refine(way.burn, |after| conic_of(&after, around).eccentricity_vector()),
                tick_after(lap_time(&way.after)),
            ),
        };
        let speed = circular_speed(before.gm(), circle.radius);
        let is_in_reason = burn.delta_v() < 1.3 * way.delta_v + 0.05 * speed;
        // A burn that changes nothing would be chosen again and again.
        let is_of_use =
            burn.delta_v() > 1e-3 * circle.tolerance * speed.min(before.state().velocity.length());
        let is_fall = share >= 1.0
            && way.touches.is_some_and(|(radius, _)| before.state().position.length() > FALL * radius);
        let until = if is_fall { until + until.saturating_sub(tick) / 8 } else { until };
        let end = self.survey(&[burn], until).ok().filter(|_| is_in_reason && is_of_use)?;
        let end = conic_of(&end, around);
        let arrives = match way.touches {
            _ if share < 1.0 => end.apoapsis().is_some(),
            Some((radius, flight)) => {
                let end = if is_fall {
                    orbit_on_arrival(self.after(&[burn]).coast, around, radius, tick_after(flight))
                } else {
                    end
                };
                touching(&end, radius).abs() < 0.1 * before.gm() / radius
            }
            None => true,
        };
        let delta_v = way.delta_v + if share < 1.0 { 0.0 } else { burn.delta_v() - way.burn.delta_v() };
        arrives.then_some(CircleStep {
            burn,
            delta_v,
            is_whole: share >= 1.0,
            is_correction: way.is_correction(0.0),
        })
    }

    /// Corrects `guess` until the orbit at `tick`, near which it should do so, touches `radius`.
    pub(super) fn refine_touching(&self, guess: Burn, around: CelestialId, radius: f64, tick: Tick) -> Burn {
        self.refine(guess, |after| {
            DVec2::X * touching(&orbit_on_arrival(after, around, radius, tick), radius)
        })
    }
}

/// The orbit as it comes to `radius`, at about `tick`. A fall from far above is read as it gets there, whenever that is:
/// a tide may have moved the time by more than the whole last lap takes.
fn orbit_on_arrival(coast: Coast, around: CelestialId, radius: f64, tick: Tick) -> Conic {
    let (is_fall, left) = (
        conic_of(&coast, around).state().position.length() > FALL * radius,
        tick.saturating_sub(coast.tick()),
    );
    let mut coast = for_looking_ahead(coast, tick, Some(around));
    if is_fall {
        return nearest_pass(coast, around, 1.5 * radius, tick.saturating_add(left / 4)).1;
    }
    coast.advance_to(tick);
    conic_of(&coast, around)
}
