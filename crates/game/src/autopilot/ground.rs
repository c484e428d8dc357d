//! Terrain as the laws of landing and climbing see it. They know only smooth discs, so each period they are given the
//! discs that hold the ground which matters then, and whatever stands on it.

use std::f64::consts::PI;

use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_orbits::{Conic, State, bisect};
use periapse_physics::{Celestial, CelestialId, Terrain};
use periapse_pilot::{Course, LandingPhase, Vehicle};

use crate::query::{acceleration, edges, legs, open_parachute_area};
use crate::{Craft, DVec2};

/// A climb clears all that it could reach in this many seconds at its speed, and within this many metres.
const CLIMB_LOOK_AHEAD: (f64, f64) = (120.0, 3000.0);
/// A flight to a spot minds all that it could reach in this many seconds, and within this many metres.
const LOOK_AHEAD: (f64, f64) = (12.0, 25.0);
/// It crosses the ground no faster than makes a drag of this share of its weight.
const HOVERING_DRAG: f64 = 0.3;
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

/// Something that stands on the ground: a structure or another craft.
struct Standing {
    /// Of its middle, in the celestial's own frame, and half of its width, radians.
    angle: f64,
    half_width: f64,
    /// The radius of its top, m.
    top: f64,
    /// Whether the terrain's own heights leave it out.
    is_craft: bool,
}

/// A craft over a celestial's ground.
struct Overhead<'a> {
    terrain: Option<&'a Terrain>,
    standing: Vec<Standing>,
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
    fn new(craft: Craft<'a>, vehicle: &Vehicle<'_>, id: CelestialId) -> Self {
        let (terrain, celestial) =
            (craft.game.world().ephemeris().terrain(id), craft.game.world().celestial(id));
        let state = State::from(vehicle.motion) - celestial.motion.into();
        let drift = (state.angular_rate() - celestial.motion.spin) * state.position.length();
        let (centre, side) = (craft.assembly_centre(), vehicle.handling.axis.perp());
        let reach = edges(craft)
            .iter()
            .fold(0.0, |reach: f64, &[corner, _]| reach.max((corner - centre).dot(side).abs()));
        let circle = |position: DVec2, radius: f64, is_craft: bool| Standing {
            angle: angle_of(position),
            half_width: radius / celestial.radius,
            top: position.length() + radius,
            is_craft,
        };
        let stack = craft.stack();
        let others =
            craft.game.fleet().filter(|other| other.resting_on() == Some(id) && !stack.contains(&other.id()));
        // What it stands on or beside, such as a stage that it has just dropped, is no obstacle to where it is.
        let others = others.filter(|other| {
            craft.gap_to(other.object()) > craft.vessel_radius()
                || vehicle.motion.velocity.distance(other.motion().velocity) > 0.5
        });
        let ground = celestial.motion.pose();
        let others = others.map(|other| {
            circle(ground.inverse_transform_point(other.motion().position), other.radius(), true)
        });
        let structures = terrain.into_iter().flat_map(Terrain::structures).map(|(outline, pose)| {
            let corners = || outline.vertices().iter().map(move |&corner| pose.transform_point(corner));
            let aside =
                corners().map(|corner| pose.position.normalize().perp_dot(corner).abs()).fold(0.0, f64::max);
            Standing {
                top: corners().map(DVec2::length).fold(0.0, f64::max),
                ..circle(pose.position, aside, false)
            }
        });
        let angle = angle_of(state.position) - celestial.motion.heading;
        Self { terrain, standing: others.chain(structures).collect(), celestial, state, angle, drift, reach }
    }

    fn is_smooth(&self) -> bool {
        self.terrain.is_none() && self.standing.is_empty()
    }

    /// The disc that holds the ground from here to so many metres counter-clockwise, which may be negative.
    fn disc_to(&self, metres: f64) -> Celestial {
        self.disc_within(metres, 0.02 * metres.abs().min(self.state.position.length() - self.surface(0.0)))
    }

    /// The same, no more than `tolerance` metres too high.
    fn disc_within(&self, metres: f64, tolerance: f64) -> Celestial {
        let radius = self.celestial.radius;
        let (ahead, margin) = ((metres / radius).clamp(-PI, PI), self.reach / radius);
        let (from, to) = (self.angle + ahead.min(0.0) - margin, self.angle + ahead.max(0.0) + margin);
        let ground =
            self.terrain.map_or(0.0, |terrain| terrain.highest_between(from, to, tolerance.max(1.0)));
        let is_between = |each: &&Standing| {
            wrap_angle(each.angle - 0.5 * (from + to)).abs() < 0.5 * (to - from) + each.half_width
        };
        let highest =
            self.standing.iter().filter(is_between).map(|each| each.top).fold(radius + ground, f64::max);
        Celestial { radius: highest.max(self.surface(0.0)), ..self.celestial }
    }

    /// The radius of the ground or of what stands on it, so many metres counter-clockwise and under the craft's height.
    fn surface(&self, metres: f64) -> f64 {
        let angle = self.angle + metres / self.celestial.radius;
        let point = direction(angle) * self.state.position.length();
        let ground = self.terrain.map_or(self.celestial.radius, |terrain| terrain.radius_under(point));
        let is_there =
            |each: &&Standing| each.is_craft && wrap_angle(each.angle - angle).abs() < each.half_width;
        self.standing.iter().filter(is_there).map(|each| each.top).fold(ground, f64::max)
    }

    /// The least and the greatest radius under its feet, if it stood so many metres counter-clockwise.
    fn footing(&self, metres: f64) -> [f64; 2] {
        let radii = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|side| self.surface(metres + side * self.reach));
        [radii.into_iter().fold(f64::MAX, f64::min), radii.into_iter().fold(0.0, f64::max)]
    }

    /// The metres counter-clockwise to the best spot to stand on, no more than `within` metres off. The spots are fixed
    /// to the ground, so that the choice stays as the craft moves towards it.
    fn best_spot(&self, within: f64) -> f64 {
        let width = 2.0 * self.reach.max(1.0);
        let slope = |metres: f64| {
            let rises = [-0.5, 0.0, 0.5].map(|shift| self.footing(metres + shift * width));
            let angle = self.angle + metres / self.celestial.radius;
            let is_near = |each: &Standing| {
                wrap_angle(each.angle - angle).abs() < each.half_width + width / self.celestial.radius
            };
            let least = if self.standing.iter().any(|each| each.is_craft && is_near(each)) {
                1.0
            } else {
                GENTLE_SLOPE
            };
            rises.into_iter().fold(least, |steepest, [low, high]| steepest.max((high - low) / width))
        };
        let spots = SPACINGS.into_iter().flat_map(|spacing| {
            let here = self.angle * self.celestial.radius / (spacing * width);
            (-SPOTS..=SPOTS).map(move |spot| (here.round() + f64::from(spot) - here) * spacing * width)
        });
        let spots = spots.filter(|metres| metres.abs() <= within);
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
    let over = Overhead::new(craft, vehicle, id);
    if over.is_smooth() {
        return over.celestial;
    }
    let to_stop = over.state.velocity.length() / vehicle.rocket().acceleration();
    match phase {
        LandingPhase::Falling => {
            let conic = Conic::new(over.celestial.gm, over.state.position, over.state.velocity);
            let lowest = over.celestial.radius + over.terrain.map_or(0.0, Terrain::lowest);
            let is_down = |seconds: f64| conic.state_after(seconds).position.length() < lowest;
            let to_periapsis = (1.0 - 1e-6) * conic.time_to_periapsis().unwrap_or(0.0);
            over.disc_to(over.drift * (bisect(0.0, to_periapsis, 16, is_down) + to_stop))
        }
        LandingPhase::Braking => over.disc_to(over.drift * 1.5 * to_stop),
        _ => {
            let (under, legs) = (over.footing(0.0)[1], legs(craft, vehicle.handling.axis));
            let height = over.state.position.length() - under - legs;
            let spot = if height > 1.0 && phase == LandingPhase::Descending {
                over.best_spot(f64::INFINITY)
            } else {
                0.0
            };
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

/// The highest ground that a climb could soon reach. It leans the way of `sense`, or with 0 the way that the ground turns.
pub(super) fn to_climb_from(
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    id: CelestialId,
    sense: f64,
) -> Celestial {
    let (over, (seconds, metres)) = (Overhead::new(craft, vehicle, id), CLIMB_LOOK_AHEAD);
    let top = craft.game.world().ephemeris().top_radius(id);
    if over.is_smooth() || over.state.position.length() > top + metres {
        return Celestial { radius: top, ..over.celestial };
    }
    let way = if sense == 0.0 { over.celestial.motion.spin + 0.0 } else { sense };
    over.disc_to((over.drift.abs() * seconds + metres).copysign(way))
}

/// The angle on the turning ground of the best spot to stand on, no more than `within` metres from `angle`.
pub(super) fn spot_near(
    craft: Craft<'_>,
    vehicle: &Vehicle<'_>,
    id: CelestialId,
    angle: f64,
    within: f64,
) -> f64 {
    let mut over = Overhead { angle, ..Overhead::new(craft, vehicle, id) };
    over.state.position = direction(angle) * 2.0 * craft.game.world().ephemeris().top_radius(id);
    angle + over.best_spot(within) / over.celestial.radius
}

/// The angle on the turning ground under a craft, if that ground is all alike.
pub(super) fn smooth_spot_below(craft: Craft<'_>, vehicle: &Vehicle<'_>, id: CelestialId) -> Option<f64> {
    Some(Overhead::new(craft, vehicle, id)).filter(Overhead::is_smooth).map(|over| over.angle)
}

/// The ground between a craft and the spot at `angle`.
pub(super) fn course(craft: Craft<'_>, vehicle: &Vehicle<'_>, id: CelestialId, angle: f64) -> Course {
    let (over, legs) = (Overhead::new(craft, vehicle, id), legs(craft, vehicle.handling.axis));
    let mut course = Course::new(over.celestial, wrap_angle(angle - over.angle), over.footing(0.0)[1] + legs);
    let (to_spot, position) = (course.angle * over.celestial.radius, over.state.position);
    let own_pull = -position * (over.celestial.gm / (position.length() * position.length_squared()));
    let falling = craft.game.object(id).map_or(DVec2::ZERO, acceleration);
    course.drift = craft.game.world().ephemeris().gravity(vehicle.motion.position) - own_pull - falling
        + craft.air_acceleration();
    if let Some(flow) = craft.airflow() {
        let area = craft.game.world().drag_area(craft.body(), vehicle.handling.axis.perp())
            + open_parachute_area(craft);
        course.top_speed =
            (2.0 * HOVERING_DRAG * vehicle.mass * own_pull.length() / (flow.density * area)).sqrt();
    }
    if !over.is_smooth() {
        // It looks no farther than it could go before it has stopped or climbed, and not beyond the spot.
        let reach = over.drift.abs()
            * (LOOK_AHEAD.0 + 0.5 * over.drift.abs() / vehicle.rocket().acceleration())
            + LOOK_AHEAD.1;
        let overshoots = over.drift * to_spot < -1.0 && over.drift.abs() > 2.0;
        let near = if overshoots { reach.copysign(over.drift) } else { to_spot.clamp(-reach, reach) };
        let height = position.length() - course.under;
        course.near = (over.disc_within(near, 0.15 * height.min(near.abs())).radius + legs).max(course.under);
        course.ridge = (over.disc_within(to_spot, 0.05 * to_spot.abs()).radius + legs).max(course.near);
    }
    course
}
