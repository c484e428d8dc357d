//! Coming alongside a body, and docking with a craft.

use std::f64::consts::FRAC_1_SQRT_2;

use periapse_geometry::wrap_angle;
use periapse_orbits::{Goal, State, Target};
use periapse_pilot::{Berth, Docking};

use super::leg::{Leg, Purpose};
use super::navigator::{Navigator, Next};
use super::voyage::Trip;
use crate::class::facing;
use crate::orders::Outcome;
use crate::{Berthing, Craft, DVec2, Object, ObjectId, PortView, ticks_in};

/// Metres within which a docking slides all the way, unless that is over the share below of the orbit's radius.
/// Beyond it, tides would cost more than a transfer does.
const SLIDING_RANGE: f64 = 10e3;
const SLIDING_SHARE: f64 = 1e-3;
/// A hop is flown as good as straight if the orbit turns by fewer radians than this meanwhile.
const STRAIGHT_ARC: f64 = 0.5;
/// A docking that could wait for a transfer hops instead if that takes less than this share of the Δv left.
const HASTE_SHARE: f64 = 0.01;

/// Whether time or propellant counts for more.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Brisk,
    Frugal,
}

impl Navigator<'_> {
    pub(super) fn halt(&mut self, id: ObjectId) -> Next {
        let target = self.craft.find(id)?;
        if let Some(celestial) = id.celestial() {
            return self.enter_orbit(celestial);
        }
        let standoff = 2.0 * (extent(target) + extent(self.craft.object())) + 30.0;
        if self.log.trip.is_none() && self.seen_from(target).position.length() < 1.5 * standoff {
            return self.match_velocity(id);
        }
        self.close_on(target, standoff, Pace::Brisk)
    }

    pub(super) fn dock(&mut self, berthing: Berthing, from_close_by: bool) -> Next {
        let (craft, game) = (self.craft, self.craft.game);
        let host = craft.find(berthing.berth.craft.into())?;
        let (own, berth) =
            game.port(berthing.own).zip(game.port(berthing.berth)).ok_or("the port is gone")?;
        if let Some(axis) = self.vehicle.handling.authority.uncontrolled().next() {
            return Err(format!("{} cannot {}", craft.name(), axis.verb()));
        }
        let relative = self.seen_from(host);
        let standoff = 2.0 * (extent(host) + extent(craft.object())) + 100.0;
        let radius = host.orbit().map_or(f64::INFINITY, |orbit| orbit.conic.state().position.length());
        let range =
            SLIDING_RANGE.min(SLIDING_SHARE * radius) + 2.0 * standoff + berth.spec().approach().length;
        if self.log.trip.is_some() || relative.position.length() > range {
            if from_close_by {
                return Err(format!("{} is too far for soft capture", berth.craft().name()));
            }
            return self.close_on(host, standoff, Pace::Frugal);
        }

        let (speed, slide) = (relative.velocity.length(), self.vehicle.handling.slide / self.vehicle.mass);
        let gap = own.position().distance(berth.position());
        let too_fast_to_slide = speed * speed > slide * gap || speed > 120.0 * slide;
        if too_fast_to_slide && speed > 2.0 * berth.spec().latch.speed {
            return self.match_velocity(host.id());
        }
        self.doubt(speed);
        let docking = Box::new(self.plan_approach(own, berth)?);
        let members = berth.craft().stack().len();
        Ok(Some(Leg::Approach { host: berthing.berth.craft, members, docking, since: self.now() }))
    }

    fn plan_approach(&self, own: PortView<'_>, berth: PortView<'_>) -> Outcome<Docking> {
        let (host, latch) = (berth.craft(), own.spec().latch.widest(berth.spec().latch));
        let turn_deg = berth.spec().direction_deg + 180.0 - own.spec().direction_deg;
        let centre = self.craft.stack_centre();
        let plan = Berth {
            seat: berth.spec().position - facing(turn_deg).rotate(own.spec().position - centre),
            heading: wrap_angle(turn_deg.to_radians()),
            outward: facing(berth.spec().direction_deg),
            corridor: berth.spec().approach().length,
            radius: edges(self.craft).iter().map(|[corner, _]| corner.distance(centre)).fold(0.0, f64::max),
            latch_distance: latch.distance,
            latch_speed: latch.speed,
            latch_angle: latch.angle_deg.to_radians(),
        };
        let docking =
            Docking::new(self.vehicle, host.motion(), plan, edges(host), orbital_rate(host.object()));
        if docking.can_follow(self.vehicle, host.motion().spin) {
            Ok(docking)
        } else {
            Err(format!("{} spins too fast to dock with", host.name()))
        }
    }

    /// The next leg towards rest `standoff` metres from a body: by a straight hop if that will do, or by a transfer.
    fn close_on(&mut self, target: Object<'_>, standoff: f64, pace: Pace) -> Next {
        let game = self.craft.game;
        let mut goal = Goal::new(target.as_target(), game.world().ephemeris());
        goal.distance = standoff;
        if self.log.trip.is_some_and(|trip| !trip.is_voyage()) {
            return self.continue_trip(&goal);
        }
        if let Some(radius) = self.log.stage {
            match self.transfer(radius)? {
                None => self.log.stage = None,
                leg => return Ok(leg),
            }
        }
        if target.resting_on().is_some() {
            return Err(format!("{} is on the ground", game.describe(target.id())));
        }
        let relative = self.seen_from(target);
        let speed = self.hop_speed(relative, pace);
        let arc =
            orbital_rate(target).max(orbital_rate(self.craft.object())) * relative.position.length() / speed;
        let is_cheap = pace == Pace::Brisk || 2.0 * speed < HASTE_SHARE * self.vehicle.rocket().delta_v();
        let hops = self.log.trip.is_none() && arc < STRAIGHT_ARC * if is_cheap { 1.0 } else { 0.1 };
        let Some(orbit) = target.orbit().filter(|_| !hops) else { return self.hop(target, &goal, speed) };
        match self.orbit_round(orbit.around, Some(orbit.conic))? {
            None => self.depart(&goal, None),
            leg => Ok(leg),
        }
    }

    /// The speed of a hop, m/s. A craft that is closing faster already keeps its speed.
    fn hop_speed(&self, relative: State, pace: Pace) -> f64 {
        let (distance, rocket) = (relative.position.length(), self.vehicle.rocket());
        let wanted = distance.sqrt() * if pace == Pace::Brisk { 0.5 } else { 0.25 };
        let mostly_coasting = 0.4 * (rocket.acceleration() * distance).sqrt();
        let time_to_flip = 0.4 * distance / self.vehicle.notice();
        let sparing_the_tank = 0.2 * rocket.delta_v();
        wanted.min(mostly_coasting).min(time_to_flip).min(sparing_the_tank).max(-relative.range_rate())
    }

    fn hop(&mut self, target: Object<'_>, goal: &Goal, speed: f64) -> Next {
        let (relative, notice, rocket) =
            (self.seen_from(target), self.vehicle.notice(), self.vehicle.rocket());
        let (distance, moving) = (relative.position.length(), relative.velocity.length());
        let time_to_aim_and_stop = 2.2 * notice + rocket.burn_time(moving);
        if moving * time_to_aim_and_stop > distance {
            return self.match_velocity(target.id());
        }
        self.afford(2.0 * speed + relative.range_rate())?;
        let setting_off = (notice + rocket.burn_time(speed)) * (1.0 + relative.range_rate().min(0.0) / speed);
        let arrival = self.now() + ticks_in(setting_off + (distance - FRAC_1_SQRT_2 * goal.distance) / speed);
        self.log.trip = Some(Trip::new(arrival, rocket.burn_time(speed), None));
        self.burn(Purpose::Departure, self.planner()?.aim(goal, arrival))
    }

    fn seen_from(&self, other: Object<'_>) -> State {
        State::from(self.craft.motion()) - other.motion().into()
    }
}

impl Object<'_> {
    /// The body as a plan or a prediction follows it.
    pub fn as_target(self) -> Target {
        match (self.id().celestial(), self.body()) {
            (Some(id), _) => Target::Celestial(id),
            (None, body) => {
                Target::Body(self.game.world().coast(body.expect("what is no celestial has a body")))
            }
        }
    }
}

/// The rate of a circular orbit at a body's place, rad/s: the scale of the tides there.
fn orbital_rate(body: Object<'_>) -> f64 {
    body.orbit().map_or(0.0, |orbit| {
        let radius = orbit.conic.state().position.length();
        periapse_orbits::circular_speed(orbit.conic.gm(), radius) / radius
    })
}

/// The edges of a craft and of all that is docked with it, in its own frame.
fn edges(craft: Craft<'_>) -> Vec<[DVec2; 2]> {
    let frame = craft.motion().pose();
    let members = craft.stack().into_iter().filter_map(|id| craft.game.craft(id));
    let of_member = |member: Craft<'_>| {
        let pose = member.motion().pose();
        let place = |corner| {
            frame.inverse_transform_vector(pose.position - frame.position + pose.transform_vector(corner))
        };
        member.hull().edges().map(|(from, to)| [place(from), place(to)]).collect::<Vec<_>>()
    };
    members.flat_map(of_member).collect()
}

/// The radius about a body's centre that holds it and all that is docked with it, m.
fn extent(body: Object<'_>) -> f64 {
    let corners = body.craft().map(edges).unwrap_or_default();
    corners.iter().map(|[corner, _]| corner.length()).fold(body.radius(), f64::max)
}
