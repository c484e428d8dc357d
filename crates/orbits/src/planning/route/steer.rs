//! The burns that fly a route. Each is aimed at the next pass alone, under the gravity of every celestial.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Tick};

use super::Route;
use super::b_plane::PassTarget;
use super::newton::solve;
use crate::conic::lap_time;
use crate::planning::coarse::for_looking_ahead;
use crate::planning::pass::Pass;
use crate::{Burn, Goal, PlanError, Planner, Sphere, State, Target};

/// The aim is not mended once it is within this share of the periapsis.
const GOOD_MISS_SHARE: f64 = 1e-4;
/// A burn will do if it leaves the pass within this share of the sphere of influence, since corrections follow.
const WORST_MISS_SHARE: f64 = 0.05;
/// From a miss of more than this share, a second search starts with a rough aim.
const FAR_MISS_SHARE: f64 = 0.5;
/// For a correction of more than this share of the route's Δv, other dates are tried.
const DEAR_SHARE: f64 = 0.005;
/// This share of the way to the pass is followed among all the celestials: enough to get clear of a planet's moons.
const EXACT_SHARE: f64 = 0.01;
/// The steps of the finite differences, m/s. That for a burn's time must come to several ticks.
const SPEED_NUDGE: f64 = 0.01;
const TIME_NUDGE: f64 = 1.0;

impl Planner {
    /// The burn that sets out on a [valid](Route::is_valid_in) route. From a parking orbit it comes within half a lap
    /// of the route's own time.
    pub fn depart_on(&self, route: &Route) -> Result<Burn, PlanError> {
        let outside = self.beyond_planet(route, 0);
        let planner = outside.as_ref().unwrap_or(self);
        let (primary, leg) = (planner.primary()?, route.legs.first().ok_or(PlanError::NoRoute)?);
        if route.departure < planner.coast.tick() {
            return Err(PlanError::NoRoute);
        }
        let is_parked = primary != route.centre;
        let lap = if is_parked { lap_time(&Pass::at(&planner.coast, primary).conic) } else { 0.0 };
        let lead = self.notice + 3.0 * self.rocket.head_start(route.departure_delta_v) + 0.5 * lap;
        let ready = planner.tick_in((planner.seconds_to(route.departure) - lead).max(0.0));
        let waiting = for_looking_ahead(planner.coast.clone(), ready, Some(leg.to));
        let planner = Self { coast: waiting, ..*planner }.until(ready);
        let leaving = planner.coast_at(route.departure);
        let centre = State::from(leaving.ephemeris().celestial(route.centre).motion);
        let wanted = leg.orbit.state().velocity + centre.velocity;
        let target = PassTarget::new(route, 0, leaving.ephemeris()).ok_or(PlanError::NoRoute)?;
        if !is_parked {
            return planner.aim_at_pass(&target, Burn::adding(&leaving, wanted - leaving.velocity()));
        }
        let excess = wanted - leaving.ephemeris().celestial(primary).motion.velocity;
        let guess = planner.eject(primary, excess);
        if !planner.is_brief(&guess) {
            return Err(PlanError::NoEngine);
        }
        // From a parking orbit, the way to turn the asymptote is to burn a little sooner or later. A radial part turns
        // it weakly, and at a price. So the time comes first, in units that each move the excess velocity by 1 m/s.
        let ticks_per_unit = lap / (TAU * excess.length().max(1.0) * planner.seconds_per_tick());
        let timed = |at: DVec2| Burn {
            tick: guess.tick.saturating_add_signed((at.y * ticks_per_unit) as i64),
            prograde: at.x,
            ..guess
        };
        let is_this_lap = |at: DVec2| at.y.abs() < 0.5 * excess.length();
        let burn_at = |at: DVec2| is_this_lap(at).then(|| timed(at));
        let (start, good) = (DVec2::X * guess.prograde, WORST_MISS_SHARE * target.sphere / 10.0);
        let (near, _) =
            planner.shoot_at(&target, start, TIME_NUDGE, good, burn_at).ok_or(PlanError::NoRoute)?;
        planner.aim_at_pass(&target, near)
    }

    /// The correction, as soon as may be, that brings the craft to the pass which ends one leg of a route, and the route
    /// as it then stands. That has new dates if the old ones would be dear, and its last pass comes when it will.
    pub fn correct_on(&self, route: &Route, leg: usize) -> Result<(Burn, Route), PlanError> {
        self.check_engine()?;
        // Just after a flyby, the path is too sensitive to aim well.
        if let Some(outside) = self.beyond_planet(route, leg) {
            return outside.correct_on(route, leg);
        }
        let on_time =
            self.correct_from(Burn { tick: self.earliest(0.0), ..Burn::default() }, route.clone(), leg);
        if on_time.as_ref().is_ok_and(|(burn, _)| burn.delta_v() < DEAR_SHARE * route.delta_v()) {
            return on_time;
        }
        let retimed =
            self.retimed(route, leg).and_then(|(guess, route)| self.correct_from(guess, route, leg).ok());
        let cost = |(burn, route): &(Burn, Route)| burn.delta_v() + route.delta_v();
        let found = on_time.into_iter().chain(retimed);
        found.min_by(|a, b| cost(a).total_cmp(&cost(b))).ok_or(PlanError::NoRoute)
    }

    /// If the craft is on its way out of a planet's sphere for the pass that ends a leg: the planner once it is out.
    fn beyond_planet(&self, route: &Route, leg: usize) -> Option<Self> {
        self.once_outside(&Goal::new(Target::Celestial(route.legs.get(leg)?.to), self.coast.ephemeris()))
    }

    fn correct_from(&self, guess: Burn, mut route: Route, leg: usize) -> Result<(Burn, Route), PlanError> {
        let target = PassTarget::new(&route, leg, self.coast.ephemeris()).ok_or(PlanError::NoRoute)?;
        let mut burn = self.aim_at_pass(&target, guess)?;
        // Only now is it known how long the burn is, and so how soon its middle can come.
        if self.rocket.head_start(burn.delta_v()) > 0.1 * self.notice {
            burn = self.aim_at_pass(&target, Burn { tick: self.earliest(1.2 * burn.delta_v()), ..burn })?;
        }
        if leg + 1 == route.legs.len() {
            let (_, pass) = target.follow(self.after(&[burn]).coast, exact_until(&target, burn.tick));
            route.legs[leg].arrival = pass.max(route.start_of(leg) + 1);
        }
        Ok((burn, route))
    }

    /// The burn at the periapsis which ends one leg of a route: the kick that gives the next leg its speed, or after
    /// the last leg the [capture](Self::capture). None if that needs no burn.
    pub fn pass_on(&self, route: &Route, leg: usize) -> Result<Option<Burn>, PlanError> {
        let target = PassTarget::new(route, leg, self.coast.ephemeris()).ok_or(PlanError::NoRoute)?;
        let id = target.leg.to;
        if leg + 1 == route.legs.len() {
            return self.capture(id);
        }
        let tick = self.next_pass(id)?;
        let passing = self.coast_at(tick);
        let energy = 0.5 * target.excess_out(&passing).ok_or(PlanError::NoRoute)?.length_squared();
        let guess = self.burn_for_energy(&Pass::at(&passing, id).conic, tick, energy);
        Ok(Some(self.refine(guess, |after| DVec2::X * (Pass::at(&after, id).conic.energy() - energy))))
    }

    /// Corrects both parts of `guess` for a pass.
    fn aim_at_pass(&self, target: &PassTarget, guess: Burn) -> Result<Burn, PlanError> {
        let burn_at = |parts: DVec2| Some(Burn { prograde: parts.x, radial: parts.y, ..guess });
        let (start, good) =
            (DVec2::new(guess.prograde, guess.radial), GOOD_MISS_SHARE * target.leg.periapsis);
        match self.shoot_at(target, start, SPEED_NUDGE, good, burn_at) {
            Some((burn, miss)) if miss < WORST_MISS_SHARE * target.sphere => Ok(burn),
            _ => Err(PlanError::NoRoute),
        }
    }

    /// Of the burns that two parameters give, the one that comes nearest to a pass, and its miss. See [`solve`].
    fn shoot_at(
        &self,
        target: &PassTarget,
        start: DVec2,
        nudge: f64,
        good: f64,
        burn_at: impl Fn(DVec2) -> Option<Burn>,
    ) -> Option<(Burn, f64)> {
        let exact_until = exact_until(target, burn_at(start)?.tick);
        let after = |at: DVec2| {
            let after =
                self.after(&[burn_at(at).filter(|burn| burn.delta_v() < target.most_delta_v())?]).coast;
            // Years of a path that never left its parking orbit would take far too long to follow.
            let planet = after.ephemeris().primary_of(after.position());
            let planet = planet.filter(|&id| id != target.centre && id != target.leg.to);
            planet.is_none_or(|planet| is_leaving(&after, planet)).then_some(after)
        };
        let miss = |at: DVec2| after(at).map_or(DVec2::INFINITY, |after| target.follow(after, exact_until).0);
        let rough_miss =
            |at: DVec2| after(at).map_or(DVec2::INFINITY, |after| target.rough_miss(after, exact_until));

        let roughly_aimed = (miss(start).length() > FAR_MISS_SHARE * target.sphere)
            .then(|| solve(start, nudge, WORST_MISS_SHARE * target.sphere, rough_miss).0);
        let found = [start].into_iter().chain(roughly_aimed).filter_map(|start| {
            let (at, miss) = solve(start, nudge, good, miss);
            Some((burn_at(at)?, miss))
        });
        // Of two that both arrive, the cheaper.
        found.min_by(|a, b| {
            a.1.max(good).total_cmp(&b.1.max(good)).then(a.0.delta_v().total_cmp(&b.0.delta_v()))
        })
    }
}

fn exact_until(target: &PassTarget, from: Tick) -> Tick {
    from + (EXACT_SHARE * target.leg.arrival.saturating_sub(from) as f64) as Tick
}

fn is_leaving(coast: &Coast, planet: CelestialId) -> bool {
    let apoapsis = Pass::at(coast, planet).conic.apoapsis();
    let sphere = Sphere::of(coast.ephemeris(), planet).edge;
    sphere.is_finite() && apoapsis.is_none_or(|apoapsis| apoapsis > sphere)
}
