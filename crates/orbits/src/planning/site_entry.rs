//! One burn after which the craft falls, through any air, on to a chosen spot.
//!
//! A burn has three freedoms: its time, and its vertical and level parts. The level part sets the periapsis, and so
//! how steep the entry is. In a low orbit the time then chooses the spot, and on the way in from afar the vertical
//! part does, by changing how far the ground turns before the craft arrives. Both are searched on conics, where the
//! craft is taken to land under its periapsis. What the air really adds to that is measured by flying the entry, and
//! the secant method moves the aim until the flown entry ends on the spot.

use std::f64::consts::PI;

use glam::DVec2;
use periapse_geometry::{angle_of, wrap_angle};
use periapse_physics::{CelestialId, Coast, Ephemeris};

use super::pass::Pass;
use crate::{Burn, Conic, Horizon, PlanError, Planner, Predictor, State, bisect, circular_speed};

/// kg/m³ at the periapsis: 45 km up at Earth, where lunar returns aim. Deeper ones serve a craft that would skip out.
const ENTRY_DENSITIES: [f64; 2] = [2e-3, 2e-2];
/// With no air, or too little, the periapsis is this share of the radius: steep enough not to graze the hills.
const BURIED_SHARE: f64 = 0.85;
/// The burn is tried at so many moments, spread over so many laps. The ground turns, so one lap does not cover it.
const MOMENTS: u32 = 64;
const LAPS: f64 = 1.25;
/// Vertical parts that are tried each way, up to half the orbital speed.
const VERTICAL_STEPS: i32 = 12;
/// Entries flown before the moment of the burn is settled, and in all.
const FREE_TRIES: usize = 3;
const MOST_TRIES: usize = 16;
/// Metres over the ground: near enough to stop, and near enough to accept.
const GOOD_MISS: f64 = 5.0;
const WORST_MISS: f64 = 1000.0;
/// Seconds that a descent may take once the periapsis is due: more than a parachute on Titan.
const LONGEST_DESCENT: f64 = 86_400.0;

/// The entry on conics.
struct Model {
    id: CelestialId,
    periapsis: f64,
}

impl Model {
    /// The change of velocity with that vertical part which gives the periapsis, and the angle of the ground that is
    /// under the craft when it reaches the periapsis or the surface.
    fn fall(&self, from: &Coast, vertical: f64) -> Option<(DVec2, f64)> {
        let (conic, body) = (Pass::at(from, self.id).conic, from.ephemeris().celestial(self.id));
        let State { position, velocity } = conic.state();
        let (radius, up) = (position.length(), position.normalize());
        let climb = velocity.dot(up) + vertical;
        // Energy and angular momentum are the same here and at the periapsis, which fixes the level speed.
        let ratio = radius / self.periapsis;
        let level = ((climb * climb + 2.0 * body.gm * (ratio - 1.0) / radius) / (ratio * ratio - 1.0)).sqrt();
        let after = Conic::new(body.gm, position, up * climb + up.perp() * (conic.sense() * level));
        let to_periapsis = after.time_to_periapsis().filter(|_| ratio > 1.0)?;
        let is_down = |seconds: f64| after.state_after(seconds).position.length() < body.radius;
        let seconds =
            if self.periapsis < body.radius { bisect(0.0, to_periapsis, 32, is_down) } else { to_periapsis };
        let ground =
            angle_of(after.state_after(seconds).position) - body.motion.heading - body.motion.spin * seconds;
        Some((after.state().velocity - velocity, ground))
    }

    /// The least change that brings the craft down over the angle `aim`.
    fn change_for(&self, from: &Coast, aim: f64) -> Option<DVec2> {
        let conic = Pass::at(from, self.id).conic;
        let speed =
            conic.state().velocity.length().max(circular_speed(conic.gm(), conic.state().position.length()));
        // Small parts are the likely ones, so the steps grow as squares.
        let vertical = |step: i32| {
            0.5 * speed * f64::from(step * step.abs()) / f64::from(VERTICAL_STEPS * VERTICAL_STEPS)
        };
        let miss = |vertical: f64| {
            self.fall(from, vertical).map_or(f64::NAN, |(_, ground)| wrap_angle(ground - aim))
        };
        let tried: Vec<_> =
            (-VERTICAL_STEPS..=VERTICAL_STEPS).map(|step| (vertical(step), miss(vertical(step)))).collect();
        // A miss also changes sign on the far side of the world, but by a jump.
        let crossings = tried
            .windows(2)
            .filter(|pair| pair[0].1 * pair[1].1 <= 0.0 && (pair[0].1 - pair[1].1).abs() < PI);
        let roots = crossings
            .map(|pair| bisect(pair[0].0, pair[1].0, 32, |vertical| miss(vertical) * pair[0].1 <= 0.0));
        roots
            .filter_map(|vertical| Some(self.fall(from, vertical)?.0))
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

impl Planner {
    /// The burn after which the craft comes down, with no more thrust, at `angle` radians in the turning frame of the
    /// celestial `id`: to within a kilometre, and as a rule some metres.
    ///
    /// `full` is the planner's own path as it will really be flown, with the craft's outline, parachutes and hold.
    /// A craft that is not yet in the celestial's sphere of influence burns once it is.
    pub fn entry_to(&self, full: &Coast, id: CelestialId, angle: f64) -> Result<Burn, PlanError> {
        let planner = self.within_sphere_of(id)?;
        let mut full = full.clone();
        full.advance_to(planner.coast.tick());
        let depths = periapsides(planner.coast.ephemeris(), id);
        let mut burns =
            depths.filter_map(|periapsis| planner.aim_entry(&full, &Model { id, periapsis }, angle));
        burns.next().ok_or(PlanError::NoEntry)
    }

    fn within_sphere_of(&self, id: CelestialId) -> Result<Self, PlanError> {
        if self.primary()? == id {
            return Ok(self.clone());
        }
        let orbit = Pass::at(&self.coast, self.primary()?).conic;
        let year = 365.25 * 86_400.0;
        let limit = self.tick_in(orbit.period().map_or(year, |period| 2.0 * period));
        let mut coast = self.coast.clone();
        while coast.ephemeris().primary_of(coast.position()) != Some(id) {
            if coast.tick() >= limit {
                return Err(PlanError::NoPass);
            }
            coast.advance_to(coast.stride_end().min(limit));
        }
        Ok(self.until(coast.tick()))
    }

    fn aim_entry(&self, full: &Coast, model: &Model, site: f64) -> Option<Burn> {
        let radius = self.coast.ephemeris().celestial(model.id).radius;
        let mut moments = self.moments_before_entry(model.id);
        let (mut aim, mut last, mut best) = (site, None::<(f64, f64)>, None::<(Burn, f64)>);
        for tries in 1..=MOST_TRIES {
            let changes = moments.iter().filter_map(|from| Some((from, model.change_for(from, aim)?)));
            let changes =
                changes.filter(|(from, change)| self.earliest(1.2 * change.length()) <= from.tick());
            let Some((from, change)) = changes.min_by(|a, b| a.1.length().total_cmp(&b.1.length())) else {
                break;
            };
            let Some((burn, landed)) = self.fly_entry(full, model, from, change) else { break };
            let miss = wrap_angle(landed - site);
            if best.is_none_or(|(_, least)| miss.abs() * radius < least) {
                best = Some((burn, miss.abs() * radius));
            }
            if miss.abs() * radius < GOOD_MISS {
                break;
            }
            // The spot follows the aim about one to one. A slope far from that is a hill, or noise.
            let slope = last.map(|(old_aim, old_miss)| (miss - old_miss) / (aim - old_aim));
            last = (tries >= FREE_TRIES).then_some((aim, miss));
            aim -= miss / slope.filter(|slope| (0.1..10.0).contains(slope)).unwrap_or(1.0);
            if tries == FREE_TRIES {
                moments = vec![from.clone()];
            }
        }
        best.filter(|&(_, miss)| miss < WORST_MISS).map(|(burn, _)| burn)
    }

    /// The path at each moment at which the burn might be made.
    fn moments_before_entry(&self, id: CelestialId) -> Vec<Coast> {
        let conic = Pass::at(&self.coast, id).conic;
        let comes_round =
            conic.period().filter(|_| conic.periapsis() > self.coast.ephemeris().clear_radius(id));
        let span =
            comes_round.map(|period| LAPS * period).or(conic.time_to_periapsis().map(|time| 0.8 * time));
        let first = self.seconds_to(self.earliest(0.0));
        let mut coast = self.coast.clone();
        let moment = |step: u32| {
            let wait = (span.unwrap_or(0.0) - first).max(0.0) * f64::from(step) / f64::from(MOMENTS);
            coast.advance_to(self.tick_in(first + wait));
            coast.clone()
        };
        // The model knows no air, so the burn must come before it.
        let clear = self.coast.ephemeris().clear_radius(id).min(0.999 * conic.state().position.length());
        (0..MOMENTS)
            .map(moment)
            .take_while(|at| Pass::at(at, id).conic.state().position.length() > clear)
            .collect()
    }

    /// Corrects a kick for the burn's length and the pull of other celestials, and flies the entry. Gives the burn,
    /// and the angle at which it lands.
    fn fly_entry(&self, full: &Coast, model: &Model, from: &Coast, change: DVec2) -> Option<(Burn, f64)> {
        let (conic, ephemeris) = (Pass::at(from, model.id).conic, from.ephemeris());
        let State { position, velocity } = conic.state();
        let fall = Conic::new(conic.gm(), position, velocity + change).time_to_periapsis()?;
        let limit = self.tick_in(self.seconds_to(from.tick()) + 2.0 * fall);
        let floor = ephemeris.clear_radius(model.id).min(model.periapsis.midpoint(position.length()));
        let burn = self.refine(Burn::adding(from, change), |mut after| {
            let pass = Pass::next(&mut after, model.id, floor.max(model.periapsis), limit);
            pass.map_or(DVec2::INFINITY, |pass| {
                DVec2::X * pass.momentum_error(model.periapsis, conic.sense())
            })
        });
        let ticks = self.tick_in(2.0 * fall + LONGEST_DESCENT) - self.coast.tick();
        let preview = Predictor::new(full.clone(), Horizon { ticks, revolutions: 1.0 });
        let touchdown = preview.with_staged_plan(&self.rocket, &[burn]).finish().touchdown()?;
        (touchdown.celestial == model.id && touchdown.tick > burn.tick)
            .then(|| (burn, angle_of(touchdown.point)))
    }
}

/// The periapsides to try, from the gentlest.
fn periapsides(ephemeris: &Ephemeris, id: CelestialId) -> impl Iterator<Item = f64> {
    let radius = ephemeris.celestial(id).radius;
    let heights = ephemeris
        .atmosphere(id)
        .into_iter()
        .flat_map(|air| ENTRY_DENSITIES.map(|density| air.height_of(density)));
    let in_air =
        heights.map(move |height| radius + height).filter(move |&low| low > ephemeris.top_radius(id));
    in_air.chain([BURIED_SHARE * radius])
}
