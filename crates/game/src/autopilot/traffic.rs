//! Keeping clear of craft and rocks. Over the minute or so that a dodge takes, they move in straight lines.

use periapse_orbits::{Conic, FiniteBurn, State};
use periapse_pilot::{CONTROL_PERIOD, Obstacle, Vehicle};

use super::navigator::local_lap;
use crate::query::edges;
use crate::state::Leg;
use crate::{Craft, DVec2, Kind, Object, seconds_in, ticks_in};

/// A rock lighter than this share of a craft is not worth steering round at docking speed.
const HARMLESS_SHARE: f64 = 0.05;
/// With more bodies than this in the world, it looks only at craft and at what is within so many metres.
const CROWD: (usize, f64) = (2000, 3000.0);
/// A pass is too close within this many times the two radii, and a dodge aims for this many.
const TOO_CLOSE: f64 = 1.1;
const WIDE_BERTH: f64 = 1.6;
/// m/s. Bodies that close more slowly only touch.
const TOUCH_SPEED: f64 = 0.15;
/// The path is checked in this many straight pieces.
const PIECES: u32 = 12;
/// Laps between looks at a body whose orbit lies clear of the craft's.
const CLEAR_LAPS: f64 = 20.0;

/// The dodge that is needed now, if any, and the seconds until one next could be.
pub(super) fn look(craft: Craft<'_>, vehicle: &Vehicle<'_>, leg: &Leg) -> (Option<Leg>, f64) {
    let mut watch = Watch::new(craft, vehicle, leg);
    if craft.game.world().body_count() > CROWD.0 {
        craft.game.fleet().for_each(|other| watch.consider(other.object()));
        craft.game.for_each_near(vehicle.motion.position, CROWD.1, |other| watch.consider(other));
        watch.seconds = watch.seconds.min(0.2 * watch.horizon);
    } else {
        craft.game.objects().for_each(|other| watch.consider(other));
    }
    (watch.first.map(|(_, dodge)| dodge), watch.seconds.max(5.0 * CONTROL_PERIOD))
}

/// The bodies within `reach` metres of a craft, and perhaps more, that an approach to `host` must steer round.
pub(super) fn obstacles(craft: Craft<'_>, host: Object<'_>, reach: f64) -> Vec<Obstacle> {
    let (centre, mut found) = (craft.assembly().motion.position, Vec::new());
    craft.game.for_each_near(centre, reach, |other| {
        let matters = other.kind() == Kind::Craft
            || other.kind() == Kind::Rock && other.mass() > HARMLESS_SHARE * craft.mass();
        if matters && !is_joined(craft.object(), other) && !is_joined(host, other) {
            found.push(Obstacle { state: other.motion().into(), radius: other.radius() });
        }
    });
    let ephemeris = craft.game.world().ephemeris();
    let celestials = ephemeris
        .celestials()
        .map(|(id, body)| Obstacle { state: body.motion.into(), radius: ephemeris.top_radius(id) });
    // The method takes a body to move in a straight line, which beside a planet it does not.
    let is_slow = |each: &Obstacle| each.state.velocity.distance(host.motion().velocity) < 20.0;
    found.extend(
        celestials.filter(|each| each.state.position.distance(centre) < each.radius + reach).filter(is_slow),
    );
    found
}

/// The radius about a craft's centre of mass that holds all of its assembly, m.
pub(super) fn reach(craft: Craft<'_>) -> f64 {
    let centre = craft.assembly_centre();
    edges(craft).iter().map(|[corner, _]| corner.distance(centre)).fold(0.0, f64::max)
}

fn is_joined(a: Object<'_>, b: Object<'_>) -> bool {
    a.body().zip(b.body()).is_some_and(|(own, other)| own == other || a.game.world().joined(own, other))
}

/// Whether a visitor, or the tug that pushes it, is on its last approach to a berth of the host's assembly.
fn is_coming_in(visitor: Craft<'_>, host: Craft<'_>) -> bool {
    let mut legs = visitor.stack().into_iter().filter_map(|id| visitor.game.craft(id)?.autopilot()?.leg());
    legs.any(|leg| matches!(leg, Leg::Approach { host: bound_for, .. } if host.stack().contains(bound_for)))
}

struct Watch<'a> {
    craft: Craft<'a>,
    vehicle: &'a Vehicle<'a>,
    leg: &'a Leg,
    burn: Option<&'a FiniteBurn>,
    orbit: Option<crate::Orbit>,
    gravity: DVec2,
    radius: f64,
    /// How far ahead it looks, s.
    horizon: f64,
    /// The soonest meeting, in seconds, and its dodge.
    first: Option<(f64, Leg)>,
    /// Until the next look.
    seconds: f64,
}

impl<'a> Watch<'a> {
    fn new(craft: Craft<'a>, vehicle: &'a Vehicle<'a>, leg: &'a Leg) -> Self {
        let burn = if let Leg::Burn(_, flight) = leg { Some(flight.burn()) } else { None };
        let radius = reach(craft);
        let sidestep = (8.0 * radius / vehicle.rocket().acceleration()).sqrt().min(600.0);
        let horizon = 2.0 * vehicle.notice().min(300.0) + 2.0 * sidestep + 10.0;
        // A burn changes every time to go, so it is looked at before it begins, and all the while that it lasts.
        let to_burn =
            burn.map(|burn| seconds_in(burn.start.saturating_sub(craft.game.tick())) - 0.8 * horizon);
        let seconds = to_burn.filter(|&seconds| seconds > 1.0).unwrap_or(f64::INFINITY);
        let gravity = craft.game.world().ephemeris().gravity(vehicle.motion.position);
        Self {
            craft,
            vehicle,
            leg,
            burn,
            orbit: craft.orbit(),
            gravity,
            radius,
            horizon,
            first: None,
            seconds,
        }
    }

    fn consider(&mut self, other: Object<'_>) {
        let is_dodged = matches!(*self.leg, Leg::Dodge { from, .. } if from == other.id());
        if !matches!(other.kind(), Kind::Craft | Kind::Rock)
            || is_dodged
            || is_joined(self.craft.object(), other)
        {
            return;
        }
        let (game, now) = (self.craft.game, self.craft.game.tick());
        let relative = State::from(self.vehicle.motion) - other.motion().into();
        let (room, speed) = (self.radius + other.radius(), relative.velocity.length());
        let gap = relative.position.length() - TOO_CLOSE * room;
        let is_burning = self.burn.is_some_and(|burn| burn.start <= now + ticks_in(self.horizon))
            || matches!(self.leg, Leg::Match { .. } | Leg::Dodge { .. });
        // A host that stepped aside for its visitor could never be docked with.
        if !is_burning && other.craft().is_some_and(|other| is_coming_in(other, self.craft)) {
            self.seconds = self.seconds.min(self.horizon);
            return;
        }
        let own = if is_burning {
            self.vehicle.rocket().acceleration()
        } else {
            self.craft.thrust_acceleration().length()
        };
        let tide = (game.world().ephemeris().gravity(other.motion().position) - self.gravity).length();
        let soonest = gap.max(0.0)
            / (speed + (gap.max(0.0) * (own + 2.0 * tide + other.thrust_acceleration().length())).sqrt());
        if soonest > self.horizon {
            let wait = if is_burning { None } else { self.time_apart(other, room) };
            // A craft may light its engines, but takes a while to come far.
            let lights = if other.craft().is_some_and(|craft| craft.autopilot().is_some()) {
                gap.sqrt()
            } else {
                f64::INFINITY
            };
            self.seconds = self
                .seconds
                .min(wait.unwrap_or(soonest - 0.8 * self.horizon).min(lights.max(0.2 * self.horizon)));
            return;
        }
        self.seconds = self.seconds.min(0.1 * self.horizon);
        let Some((seconds, miss, heading)) = self.meeting(relative, room) else { return };
        let is_harmless =
            other.kind() == Kind::Rock && other.mass() < HARMLESS_SHARE * self.craft.mass() && speed < 2.0;
        if is_harmless
            || self.can_stop(other, relative, gap)
            || self.first.as_ref().is_some_and(|(first, _)| *first <= seconds)
        {
            return;
        }
        // Across the path, on the side that it already passes.
        let across = heading.perp() * heading.perp().dot(miss).signum();
        let lacking = WIDE_BERTH * room - across.dot(miss);
        let takes =
            (0.5 * seconds).max(2.0).max(if speed * self.horizon < gap { 0.5 * self.horizon } else { 0.0 });
        let velocity = relative.velocity + across * (lacking / takes);
        let until = now
            + ticks_in(
                seconds.max(takes) + self.vehicle.notice().min(self.horizon) + room / speed.max(0.1 * room),
            );
        self.first = Some((seconds, Leg::Dodge { from: other.id(), velocity, until }));
    }

    /// When the path first comes too close, where it then passes, and the way that it is going.
    fn meeting(&self, relative: State, room: f64) -> Option<(f64, DVec2, DVec2)> {
        let now = self.craft.game.tick();
        let at = |seconds: f64| {
            let gained = self.burn.map_or(DVec2::ZERO, |burn| {
                let before = burn.gain(now);
                burn.gain(now + ticks_in(seconds)).position - before.position - before.velocity * seconds
            });
            relative.position + relative.velocity * seconds + gained
        };
        // Where the circles overlap already, as just after undocking, only coming closer still counts.
        let (step, least) =
            (self.horizon / f64::from(PIECES), (TOO_CLOSE * room).min(0.9 * relative.position.length()));
        (0..PIECES).map(|piece| step * f64::from(piece)).find_map(|seconds| {
            let (from, along) = (at(seconds), at(seconds + step) - at(seconds));
            let share = -from.dot(along) / along.length_squared();
            let is_close = (from + along * share.clamp(0.0, 1.0)).length() < least;
            (is_close && share > 0.0 && along.length() > TOUCH_SPEED * step)
                .then(|| (seconds + step * share.min(1.0), from + along * share, along.normalize()))
        })
    }

    /// Whether it is matching that body's velocity, and will have done so in time.
    fn can_stop(&self, other: Object<'_>, relative: State, gap: f64) -> bool {
        let Leg::Match { target, .. } = *self.leg else { return false };
        let speed = relative.velocity.length();
        let sliding = 0.5 * speed * speed / self.vehicle.acceleration_along(-relative.velocity);
        let turning = speed * (self.vehicle.notice() + 0.5 * speed / self.vehicle.rocket().acceleration());
        let is_target = self.craft.game.object(target).is_some_and(|target| is_joined(target, other));
        is_target && (gap <= 0.0 || sliding.min(turning) < gap + 0.3 * self.radius)
    }

    /// Seconds for which two orbits surely keep a body away, if they do.
    fn time_apart(&self, other: Object<'_>, room: f64) -> Option<f64> {
        let (own, theirs) = (self.orbit?, other.orbit()?);
        let band = |orbit: &Conic| (orbit.periapsis(), orbit.apoapsis().unwrap_or(f64::INFINITY));
        let ((low, high), (other_low, other_high)) = (band(&own.conic), band(&theirs.conic));
        let between = (other_low - high).max(low - other_high);
        let is_coasting =
            other.thrust_acceleration() == DVec2::ZERO && !matches!(self.leg, Leg::Spiral { .. });
        (is_coasting && own.around == theirs.around && between > 10.0 * room + 1e-3 * low)
            .then(|| CLEAR_LAPS * local_lap(&own.conic))
    }
}
