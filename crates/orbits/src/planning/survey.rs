//! Following a path under the true forces, to see that it clears every surface. No plan is kept without this.

use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::coarse::{Coarsening, for_looking_ahead};
use super::planner::conic_of;
use crate::burn::Powered;
use crate::sphere::floor;
use crate::{Burn, Conic, FiniteBurn, Planner, State, bisect};

/// A walk ends after this many strides, which is some hundreds of revolutions. It bounds the work.
const MAX_STRIDES: usize = 20_000;

/// A floor that is this many strides away is not looked at again for so many.
const FAR_REACHES: f64 = 1000.0;
const SKIPS: u8 = 4;

/// Where a path sinks below a celestial's [floor](crate::Sphere::floor).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// Whose.
    pub celestial: CelestialId,
    /// A tick shortly before.
    pub tick: Tick,
}

/// Moves a coast on to `until`, stride by stride. `look` is given each place and the seconds to the next, and ends
/// the walk there by finding something.
pub(super) fn walk<T>(
    coast: &mut Coast,
    until: Tick,
    mut look: impl FnMut(&Coast, f64) -> Option<T>,
) -> Option<T> {
    for _ in 0..MAX_STRIDES {
        if coast.tick() >= until {
            break;
        }
        let next = coast.stride_end().clamp(coast.tick() + 1, until);
        if let Some(found) = look(coast, (next - coast.tick()) as f64 * coast.ephemeris().seconds_per_tick())
        {
            return Some(found);
        }
        coast.advance_to(next);
    }
    None
}

/// Every celestial's floor, and the looks that may pass before a body could be near it.
pub(super) struct Floors(Vec<(CelestialId, f64, u8)>);

impl Floors {
    pub(super) fn of(ephemeris: &Ephemeris) -> Self {
        Self(ephemeris.celestials().map(|(id, _)| (id, floor(ephemeris, id), 0)).collect())
    }

    /// The floor that a body sinks below within `seconds`. So short a piece of path is as good as a conic.
    pub(super) fn hazard(&mut self, ephemeris: &Ephemeris, state: State, seconds: f64) -> Option<Hazard> {
        self.0.iter_mut().find_map(|&mut (celestial, floor, ref mut skips)| {
            if let Some(left) = skips.checked_sub(1) {
                *skips = left;
                return None;
            }
            let body = ephemeris.celestial(celestial);
            let relative = state - body.motion.into();
            let (distance, speed) = (relative.position.length(), relative.velocity.length());
            let reach = (speed + seconds * body.gm / (floor * distance.max(floor))) * seconds;
            if distance - floor > reach {
                // A stride may be far longer than the one before, but only a few follow at that.
                *skips = if seconds > 0.0 && distance - floor > FAR_REACHES * reach { SKIPS } else { 0 };
                return None;
            }
            let conic = Conic::new(body.gm, relative.position, relative.velocity);
            let lowest_in = conic.time_to_periapsis().filter(|_| conic.periapsis() < floor)?.min(seconds);
            // A straight fall is singular at its very periapsis.
            let sinks_below = |seconds: f64| {
                let then = conic.state_after((1.0 - 1e-6) * seconds);
                then.position.length() < floor && then.range_rate() <= 0.0
            };
            sinks_below(lowest_in).then(|| {
                let ticks = bisect(0.0, lowest_in, 12, sinks_below) / ephemeris.seconds_per_tick();
                Hazard { celestial, tick: ephemeris.tick() + ticks as Tick }
            })
        })
    }

    fn coast(&mut self, coast: &mut Coast, until: Tick) -> Result<(), Hazard> {
        walk(coast, until, |at, seconds| self.hazard(at.ephemeris(), at.into(), seconds)).map_or(Ok(()), Err)
    }
}

impl Planner {
    /// Flies `burns`, which must be in time order, and coasts on to `until`. Gives the path from there, or the first
    /// hazard on the way. Far ahead, quick moons that it does not come near are taken as one with their planets.
    pub fn survey(&self, burns: &[Burn], until: Tick) -> Result<Coast, Hazard> {
        self.survey_to(burns, until, None)
    }

    /// The same on the way to a celestial, which is then never [merged](super::coarse) into another.
    pub(super) fn survey_to(
        &self,
        burns: &[Burn],
        until: Tick,
        kept: Option<CelestialId>,
    ) -> Result<Coast, Hazard> {
        let (mut floors, mut coast, mut rocket) =
            (Floors::of(self.coast.ephemeris()), self.coast.clone(), self.rocket);
        for &burn in burns {
            floors.coast(&mut coast, rocket.ignition(&burn, self.seconds_per_tick()))?;
            let burn = FiniteBurn::staged(&coast, &rocket, burn);
            coast.advance_to(burn.start);
            let mut powered = Powered::new(&coast, burn);
            while !powered.is_over() {
                powered.step();
                floors.hazard(powered.ephemeris(), powered.state(), 0.0).map_or(Ok(()), Err)?;
            }
            (coast, rocket) = (powered.coast(&coast), burn.stages_after());
        }
        if let Some(coarsening) = Coarsening::new(coast.ephemeris(), Some(&coast), until, kept) {
            floors.coast(&mut coast, coarsening.from)?;
            coast = coarsening.of_coast(coast);
        }
        floors.coast(&mut coast, until).map(|()| coast)
    }

    /// The first tick by `until` on which the path is found beyond `radius` metres from a celestial.
    pub fn time_beyond(&self, celestial: CelestialId, radius: f64, until: Tick) -> Option<Tick> {
        self.time_when(celestial, until, |distance| distance > radius)
    }

    /// The same for within it.
    pub fn time_within(&self, celestial: CelestialId, radius: f64, until: Tick) -> Option<Tick> {
        self.time_when(celestial, until, |distance| distance < radius)
    }

    fn time_when(&self, celestial: CelestialId, until: Tick, holds: impl Fn(f64) -> bool) -> Option<Tick> {
        walk(&mut for_looking_ahead(self.coast.clone(), until, Some(celestial)), until, |at, _| {
            holds(conic_of(at, celestial).state().position.length()).then(|| at.tick())
        })
    }
}

/// The path at its nearest pass by a celestial before `until`, or where it first comes within `near` metres.
pub(super) fn nearest_pass(
    mut coast: Coast,
    celestial: CelestialId,
    near: f64,
    until: Tick,
) -> (Tick, Conic) {
    let mut nearest: Option<(Tick, Conic)> = None;
    let distance = |conic: &Conic| conic.state().position.length();
    walk(&mut coast, until, |at, seconds| {
        let state = conic_of(at, celestial).state();
        let to_pass = -state.position.dot(state.velocity) / state.velocity.length_squared();
        let is_inside = state.position.length() < near && to_pass > 0.0;
        if !is_inside && !(0.0..=1.5 * seconds).contains(&to_pass) {
            return None;
        }
        // The pass is read at its own time, not the stride's, so that it moves smoothly with the start. Near the
        // ground the conic is exact, and the path may soon be too close to the centre to follow.
        let mut pass = at.clone();
        if !is_inside {
            pass.advance_to(at.tick() + (to_pass / at.ephemeris().seconds_per_tick()) as Tick);
        }
        let conic = conic_of(&pass, celestial);
        if nearest.is_none_or(|(_, other)| distance(&conic) < distance(&other)) {
            nearest = Some((pass.tick(), conic));
        }
        (distance(&conic) < near).then_some(())
    });
    let end = (coast.tick(), conic_of(&coast, celestial));
    nearest.filter(|(_, conic)| distance(conic) <= distance(&end.1)).unwrap_or(end)
}
