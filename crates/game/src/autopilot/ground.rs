//! Terrain as the laws of landing and climbing see it. They know only smooth discs, so each period they are given the
//! disc that holds the ground which matters then.

use std::f64::consts::PI;

use periapse_geometry::{angle_of, direction};
use periapse_orbits::{Conic, State, bisect};
use periapse_physics::{Celestial, CelestialId, Terrain};
use periapse_pilot::{LandingPhase, Vehicle};

use crate::query::{edges, legs};
use crate::{Craft, DVec2};

/// A climb clears all that it could reach in this many seconds at its speed, and within this many metres.
const CLIMB_LOOK_AHEAD: (f64, f64) = (120.0, 3000.0);
/// Ground that is no steeper than this is as good as level.
const GENTLE_SLOPE: f64 = 0.03;
/// The last descent looks for gentler ground at this many spots to either side, for each of these spacings, which are
/// in its own widths.
const SPOTS: i32 = 6;
const SPACINGS: [f64; 3] = [1.0, 4.0, 16.0];
/// It goes e times as far for a slope that is gentler by this much.
const SLOPE_PER_FOLD: f64 = 0.03;
/// Seconds in which it closes on a spot, and the fastest that it goes there or climbs on the way, m/s.
const DIVERT: (f64, f64) = (6.0, 10.0);
/// How high it stays while the spot is far, m.
const DIVERT_HEIGHT: f64 = 40.0;

/// A craft over terrain.
struct Overhead<'a> {
    terrain: &'a Terrain,
    celestial: Celestial,
    /// Relative to the centre.
    state: State,
    /// Of the craft, in the celestial's own frame.
    angle: f64,
    /// Over the ground, counter-clockwise, m/s.
    drift: f64,
    /// Half of the width that it stands on, m.
    reach: f64,
}

impl<'a> Overhead<'a> {
    fn new(craft: Craft<'a>, vehicle: &Vehicle<'_>, id: CelestialId) -> Option<Self> {
        let (terrain, celestial) =
            (craft.game.world().ephemeris().terrain(id)?, craft.game.world().celestial(id));
        let state = State::from(vehicle.motion) - celestial.motion.into();
        let drift = (state.angular_rate() - celestial.motion.spin) * state.position.length();
        let (centre, side) = (craft.assembly_centre(), vehicle.handling.axis.perp());
        let reach = edges(craft)
            .iter()
            .fold(0.0, |reach: f64, &[corner, _]| reach.max((corner - centre).dot(side).abs()));
        Some(Self {
            terrain,
            celestial,
            state,
            angle: angle_of(state.position) - celestial.motion.heading,
            drift,
            reach,
        })
    }

    /// The disc that holds the ground from here to so many metres counter-clockwise, which may be negative.
    fn disc_to(&self, metres: f64) -> Celestial {
        let radius = self.celestial.radius;
        let (ahead, margin) = ((metres / radius).clamp(-PI, PI), self.reach / radius);
        let tolerance = 0.02 * metres.abs().min(self.state.position.length() - self.surface(0.0));
        let highest = self.terrain.highest_between(
            self.angle + ahead.min(0.0) - margin,
            self.angle + ahead.max(0.0) + margin,
            tolerance.max(1.0),
        );
        Celestial { radius: (radius + highest).max(self.surface(0.0)), ..self.celestial }
    }

    /// The radius of the ground or of a structure, so many metres counter-clockwise and under the craft's height.
    fn surface(&self, metres: f64) -> f64 {
        let angle = self.angle + metres / self.celestial.radius;
        self.terrain.radius_under(direction(angle) * self.state.position.length())
    }

    /// The least and the greatest radius under its feet, if it stood so many metres counter-clockwise.
    fn footing(&self, metres: f64) -> [f64; 2] {
        let radii = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|side| self.surface(metres + side * self.reach));
        [radii.into_iter().fold(f64::MAX, f64::min), radii.into_iter().fold(0.0, f64::max)]
    }

    /// The metres counter-clockwise to the best spot to stand on. The spots are fixed to the ground, so that the choice
    /// stays as the craft moves towards it.
    fn best_spot(&self) -> f64 {
        let width = 2.0 * self.reach.max(1.0);
        let slope = |metres: f64| {
            let rises = [-0.5, 0.0, 0.5].map(|shift| self.footing(metres + shift * width));
            rises.into_iter().fold(GENTLE_SLOPE, |steepest, [low, high]| steepest.max((high - low) / width))
        };
        let spots = SPACINGS.into_iter().flat_map(|spacing| {
            let here = self.angle * self.celestial.radius / (spacing * width);
            (-SPOTS..=SPOTS).map(move |spot| (here.round() + f64::from(spot) - here) * spacing * width)
        });
        let better = |(best, least): (f64, f64), metres: f64| {
            let detour = SLOPE_PER_FOLD * libm::log1p(metres.abs() / width);
            let cost = if GENTLE_SLOPE + detour < least { slope(metres) + detour } else { least };
            if cost < least { (metres, cost) } else { (best, least) }
        };
        spots.fold((0.0, slope(0.0)), better).0
    }
}

/// While a craft falls and brakes, the highest ground before its stop. Then what is under its feet; and if that is
/// steep, a disc that slides towards gentler ground, and stands high until it is there.
pub(super) fn to_land_on(
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    id: CelestialId,
    phase: LandingPhase,
) -> Celestial {
    let Some(over) = Overhead::new(craft, vehicle, id) else { return craft.game.world().celestial(id) };
    let to_stop = over.state.velocity.length() / vehicle.rocket().acceleration();
    match phase {
        LandingPhase::Falling => {
            let conic = Conic::new(over.celestial.gm, over.state.position, over.state.velocity);
            let lowest = over.celestial.radius + over.terrain.lowest();
            let is_down = |seconds: f64| conic.state_after(seconds).position.length() < lowest;
            let to_periapsis = (1.0 - 1e-6) * conic.time_to_periapsis().unwrap_or(0.0);
            over.disc_to(over.drift * (bisect(0.0, to_periapsis, 16, is_down) + to_stop))
        }
        LandingPhase::Braking => over.disc_to(over.drift * 1.5 * to_stop),
        _ => {
            let (under, legs) = (over.footing(0.0)[1], legs(craft, vehicle.handling.axis));
            let height = over.state.position.length() - under - legs;
            let spot = if height > 1.0 && phase == LandingPhase::Descending { over.best_spot() } else { 0.0 };
            let ahead = over.footing(DIVERT.0 * over.drift / 2.0)[1].max(over.footing(over.drift)[1]) - under;
            let wanted = ahead.max(0.0) + (2.0 * spot.abs()).min(DIVERT_HEIGHT);
            // A disc that reached its feet would be taken for the touchdown. What that leaves out is made up by rising.
            let mut disc = Celestial { radius: under + wanted.min(0.8 * height.max(0.0)), ..over.celestial };
            let rise = if spot == 0.0 { 0.0 } else { 2.0 * (wanted - height).max(0.0) };
            let velocity = DVec2::new(rise, spot) / DIVERT.0;
            disc.motion.velocity +=
                over.state.position.normalize_or(DVec2::Y).rotate(velocity.clamp_length_max(DIVERT.1));
            disc
        }
    }
}

/// The highest ground that a climb could soon reach. It leans with the ground's spin.
pub(super) fn to_climb_from(craft: Craft<'_>, vehicle: &Vehicle<'_>, id: CelestialId) -> Celestial {
    let Some(over) = Overhead::new(craft, vehicle, id) else { return craft.game.world().celestial(id) };
    let (seconds, metres) = CLIMB_LOOK_AHEAD;
    over.disc_to((over.drift.abs() * seconds + metres).copysign(over.celestial.motion.spin + 0.0))
}
