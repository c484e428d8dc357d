//! A free return: one burn that goes round a moon and falls back to where it left.
//!
//! The craft passes ahead of the moon, against the moon's own motion, which takes away its angular momentum round
//! the planet. How much depends on the speed of arrival, and so on the time of flight. A bisection over intercepts
//! finds the flight time that leaves just enough, and Newton's method then meets both periapsides at once.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Tick};

use super::pass::Pass;
use crate::{Burn, Conic, Goal, PlanError, Planner, State, Target, TransferMap, Window};

/// Departures and flight times that are tried. The first must be fine, since a burn in the wrong place is dear.
const WINDOWS: [usize; 2] = [240, 65];
/// Each periapsis must come within this share of its radius.
const TOLERANCE: f64 = 2e-3;
/// The way home may take so many times as long as the way out.
const LONGEST_RETURN: Tick = 4;

/// What the path is to do.
struct Figure {
    moon: CelestialId,
    planet: CelestialId,
    /// The two periapsides, m, and the ways round at each.
    radii: [f64; 2],
    senses: [f64; 2],
}

impl Figure {
    /// The pass by the moon, and the return to the planet.
    fn passes(&self, mut coast: Coast, window: &Window) -> Option<[Pass; 2]> {
        let flight = window.arrival - window.departure;
        let out = Pass::next(&mut coast, self.moon, 0.5 * self.radii[0], window.arrival + flight)?;
        let limit = out.tick + LONGEST_RETURN * flight;
        // Near the moon, the distance from the planet has ups and downs that are no periapsis.
        while coast.ephemeris().primary_of(coast.position()) == Some(self.moon) && coast.tick() < limit {
            coast.advance_to(coast.stride_end().min(limit));
        }
        let home = Pass::next(&mut coast, self.planet, 2.0 * self.radii[1], limit);
        Some([out, home.unwrap_or_else(|| Pass::at(&coast, self.planet))])
    }

    /// The errors in angular momentum at both, as shares of that of a circular orbit there.
    fn miss(&self, coast: Coast, window: &Window) -> DVec2 {
        let Some(passes) = self.passes(coast, window) else { return DVec2::INFINITY };
        DVec2::from([0, 1].map(|end| {
            let (pass, radius) = (passes[end], self.radii[end]);
            pass.momentum_error(radius, self.senses[end]) / (pass.conic.gm() * radius).sqrt()
        }))
    }
}

impl Planner {
    /// The burn that passes a moon of the present primary at the distance of `goal`, and comes back to the present
    /// periapsis with no further burn. The side is not free, so that of `goal` is not used.
    pub fn free_return(&self, goal: &Goal) -> Result<Burn, PlanError> {
        let (planet, ephemeris) = (self.primary()?, self.coast.ephemeris());
        let moon = match goal.target {
            Target::Celestial(id) if ephemeris.parent_of(id) == Some(planet) => id,
            _ => return Err(PlanError::NoFreeReturn),
        };
        let round_planet = |state: State| Conic::around(ephemeris, planet, state);
        let own = round_planet((&self.coast).into());
        let against_moon = -round_planet(ephemeris.celestial(moon).motion.into()).sense();
        let figure = Figure {
            moon,
            planet,
            radii: [goal.distance, own.periapsis().max(ephemeris.clear_radius(planet))],
            senses: [against_moon, own.sense()],
        };
        let goal = Goal { clockwise: against_moon < 0.0, ..goal.clone() };
        let windows = cheapest_of_each_flight(&self.transfer_map(&goal, WINDOWS)?);
        let try_window = |window: &Window| {
            let burn = self.intercept(&goal, window).ok()?;
            Some((burn, figure.miss(self.after(&[burn]).coast, window)))
        };

        // A quick flight is bent too far back, and comes home against the moon's motion. A slow one comes home with it.
        let (mut quick, mut slow) = (0, windows.len());
        let mut best: Option<(Burn, f64, Window)> = None;
        while quick < slow {
            let middle = quick.midpoint(slow);
            let tried = try_window(&windows[middle]).filter(|(_, miss)| miss.is_finite());
            if let Some((burn, miss)) = tried
                && best.is_none_or(|(_, least, _)| miss.length() < least)
            {
                best = Some((burn, miss.length(), windows[middle]));
            }
            if tried.is_none_or(|(_, miss)| miss.y * against_moon > 0.0) {
                quick = middle + 1;
            } else {
                slow = middle;
            }
        }
        let (guess, _, window) = best.ok_or(PlanError::NoFreeReturn)?;
        let burn = self.refine(guess, |after| figure.miss(after, &window));
        let passes = figure.passes(self.after(&[burn]).coast, &window).ok_or(PlanError::NoFreeReturn)?;
        let is_met = |end: usize| (passes[end].conic.periapsis() / figure.radii[end] - 1.0).abs() < TOLERANCE;
        let is_home = passes[1].conic.state().position.length() < 2.0 * figure.radii[1];
        if is_met(0) && is_met(1) && is_home { Ok(burn) } else { Err(PlanError::NoFreeReturn) }
    }
}

/// For each flight time, from the quickest, the window that is cheapest to leave in.
fn cheapest_of_each_flight(map: &TransferMap) -> Vec<Window> {
    let cheapest = |row: usize| {
        let windows = (0..map.size[0]).filter_map(|column| map.window(column, row));
        windows.min_by(|a, b| a.departure_delta_v.total_cmp(&b.departure_delta_v))
    };
    (0..map.size[1]).filter_map(cheapest).collect()
}
