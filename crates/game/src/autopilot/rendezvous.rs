//! Coming alongside a body, and docking with a craft.

use std::f64::consts::FRAC_1_SQRT_2;

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{Circle, Goal, Sphere, State};
use periapse_pilot::{Berth, Docking};

use super::ability::{check_axis, check_turning};
use super::departure::depart;
use super::navigator::{Navigator, Next, grounded, sphere_of};
use super::parking::park;
use super::traffic::reach;
use super::transfer::{ROUGHLY, make_safe, to_circle};
use super::trip::continue_trip;
use super::voyage::{Arrival, enter_orbit, travel_to};
use super::{launch, matching};
use crate::class::facing;
use crate::query::{display_name, edges, find_object};
use crate::state::{Delay, Leg, Purpose, Trip};
use crate::{Berthing, Craft, DVec2, Object, ObjectId, PlanError, PortView, Refusal, seconds_in, ticks_in};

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

pub(super) fn match_velocity(navigator: &Navigator, target: ObjectId) -> Next {
    let body = find_object(navigator.craft.game, target)?;
    if matching::match_velocity(navigator.craft, navigator.vehicle, body, DVec2::ZERO).is_none() {
        return Ok(None);
    }
    if navigator.vehicle.handling.slide <= 0.0 {
        check_turning(navigator.craft, navigator.vehicle.handling)?;
    }
    navigator.check_delta_v(seen_from(navigator, body).velocity.length())?;
    Ok(Some(Leg::Match { target, since: navigator.now() }))
}

pub(super) fn halt(navigator: &mut Navigator, id: ObjectId) -> Next {
    let target = find_object(navigator.craft.game, id)?;
    if let Some(celestial) = id.celestial().filter(|&id| navigator.ephemeris().celestial(id).gm > 0.0) {
        return enter_orbit(navigator, celestial);
    }
    let standoff = 2.0 * (extent(target) + extent(navigator.craft.object())) + 30.0;
    let is_free = navigator.log.trip().is_none() && grounded(navigator.craft).is_none();
    if is_free && seen_from(navigator, target).position.length() < 1.5 * standoff {
        return match_velocity(navigator, id);
    }
    close_on(navigator, target, standoff, Pace::Brisk)
}

pub(super) fn dock(navigator: &mut Navigator, berthing: Berthing, from_close_by: bool) -> Next {
    let (craft, game) = (navigator.craft, navigator.craft.game);
    let host = find_object(game, berthing.berth.craft.into())?;
    let (own, berth) = game
        .port(berthing.own)
        .zip(game.port(berthing.berth))
        .ok_or_else(|| Refusal::Gone { name: "the port".into() })?;
    check_axis(craft, navigator.vehicle.handling.authority.uncontrolled().next())?;
    let relative = seen_from(navigator, host);
    let standoff = 2.0 * (extent(host) + extent(craft.object())) + 100.0;
    let radius = host.orbit().map_or(f64::INFINITY, |orbit| orbit.conic.state().position.length());
    let range = SLIDING_RANGE.min(SLIDING_SHARE * radius) + 2.0 * standoff + berth.spec().approach().length;
    if navigator.log.trip().is_some()
        || grounded(craft).is_some() && host.resting_on().is_none()
        || relative.position.length() > range
    {
        if from_close_by {
            return Err(Refusal::TooFarForCapture { host: berth.craft().name().into() });
        }
        return close_on(navigator, host, standoff, Pace::Frugal);
    }

    let (speed, slide) =
        (relative.velocity.length(), navigator.vehicle.handling.slide / navigator.vehicle.mass);
    let gap = own.position().distance(berth.position());
    let too_fast_to_slide = speed * speed > slide * gap || speed > 120.0 * slide;
    if too_fast_to_slide && speed > 2.0 * berth.spec().latch.speed {
        return match_velocity(navigator, host.id());
    }
    let docking = Box::new(plan_approach(navigator, own, berth)?);
    let members = berth.craft().stack().len();
    Ok(Some(Leg::Approach { host: berthing.berth.craft, members, docking, since: navigator.now() }))
}

fn plan_approach(navigator: &Navigator, own: PortView<'_>, berth: PortView<'_>) -> Result<Docking, Refusal> {
    let (host, latch) = (berth.craft(), own.spec().latch.widest(berth.spec().latch));
    // The port may be its cargo's.
    let pose = navigator.craft.pose_of(own.craft());
    let facing_deg = angle_of(pose.transform_vector(facing(own.spec().direction_deg))).to_degrees();
    let turn_deg = berth.spec().direction_deg + 180.0 - facing_deg;
    let port = pose.transform_point(own.spec().position) - navigator.craft.assembly_centre();
    let plan = Berth {
        seat: berth.spec().position - facing(turn_deg).rotate(port),
        heading: wrap_angle(turn_deg.to_radians()),
        outward: facing(berth.spec().direction_deg),
        corridor: berth.spec().approach().length,
        radius: reach(navigator.craft),
        latch_distance: latch.distance,
        latch_speed: latch.speed,
        latch_angle: latch.angle_deg.to_radians(),
    };
    let docking =
        Docking::new(navigator.vehicle, host.motion(), plan, edges(host), orbital_rate(host.object()));
    if docking.can_follow(navigator.vehicle, host.motion().spin) {
        Ok(docking)
    } else {
        Err(Refusal::SpinsTooFast { host: host.name().into() })
    }
}

/// The next leg towards rest `standoff` metres from a body: by a straight hop if that will do, or by a transfer.
fn close_on(navigator: &mut Navigator, target: Object<'_>, standoff: f64, pace: Pace) -> Next {
    let (craft, ephemeris) = (navigator.craft, navigator.ephemeris());
    let mut goal = Goal::new(target.as_target(), ephemeris);
    goal.distance = standoff;
    if navigator.log.trip().is_some_and(|trip| trip.to().is_none())
        && let Some(leg) = continue_trip(navigator, &goal)?
    {
        return Ok(Some(leg));
    }
    if target.resting_on().is_some() && !target.craft().is_some_and(|host| is_under_way(host, craft)) {
        return Err(Refusal::TargetOnGround { target: display_name(craft.game, target.id()) });
    }
    let relative = seen_from(navigator, target);
    let speed = hop_speed(navigator, relative, pace);
    let arc = orbital_rate(target).max(orbital_rate(craft.object())) * relative.position.length() / speed;
    let is_cheap = pace == Pace::Brisk || 2.0 * speed < HASTE_SHARE * navigator.rocket.delta_v();
    let is_free = navigator.log.trip().is_none()
        && navigator.log.parking_radius().is_none()
        && grounded(craft).is_none();
    let Some(sphere) = sphere_of(target) else {
        return hop(navigator, target, &goal, speed)
            .or_else(|refusal| detour(navigator, target, speed).map(Some).ok_or(refusal));
    };
    // A hop that fails in rehearsal, or would go through a surface, gives way to a transfer.
    if is_free
        && arc < STRAIGHT_ARC * if is_cheap { 1.0 } else { 0.1 }
        && (navigator.tactic().is_multiple_of(2) || arc < 0.05)
    {
        match hop(navigator, target, &goal, speed) {
            Err(Refusal::NoManoeuvre(PlanError::NoTransfer)) => {}
            leg => return leg,
        }
    }
    if let Some(host) = target.craft().filter(|&host| is_under_way(host, craft)) {
        return wait_for(navigator, host);
    }
    let (_, orbit) = goal.orbit(ephemeris)?;
    let own = navigator.sphere().ok_or(PlanError::NoPrimary)?;
    if grounded(craft) == Some(sphere.celestial) {
        let circle = launch::circle_for(navigator, &sphere, &orbit);
        return match launch::wait_for(navigator, &circle, &orbit)? {
            None => park(navigator, circle.radius, circle.clockwise),
            wait => Ok(wait),
        };
    }
    let is_one_hop = own.celestial == sphere.celestial || own.parent == Some(sphere.celestial);
    if !is_one_hop || navigator.log.trip().is_some() {
        let arrival = Arrival { radius: 0.9 * orbit.periapsis(), clockwise: Some(orbit.sense() < 0.0) };
        if let Some(leg) = travel_to(navigator, sphere.celestial, arrival)? {
            return Ok(Some(leg));
        }
        if navigator.sphere().is_none_or(|own| own.celestial != sphere.celestial) {
            return capture(navigator, &sphere, arrival);
        }
    }
    match depart(navigator, &goal, None) {
        // Where conics are no guide, as beside a moon's sphere, a straight hop may still do.
        Err(Refusal::NoManoeuvre(PlanError::NoTransfer)) if is_free && arc < 6.0 => {
            hop(navigator, target, &goal, speed)
        }
        leg => leg,
    }
}

/// Into an orbit round a celestial that the craft has come to, and is not yet in the sphere of.
fn capture(navigator: &mut Navigator, sphere: &Sphere, arrival: Arrival) -> Next {
    let mut circle = Circle::new(sphere.celestial, arrival.radius.min(0.5 * sphere.room).max(sphere.low));
    (circle.clockwise, circle.tolerance) = (arrival.clockwise, 5.0 * ROUGHLY);
    to_circle(navigator, circle)?.ok_or(PlanError::NoTransfer.into()).map(Some)
}

/// Whether a craft is changing its orbit, other than to meet this one. A fighter never stops, and is not waited for.
fn is_under_way(host: Craft<'_>, own: Craft<'_>) -> bool {
    let task =
        host.autopilot().filter(|autopilot| autopilot.attitude().is_none()).map(|autopilot| autopilot.task());
    let is_busy = task.map_or(host.engines() > 0.0 && host.thrust_acceleration() != DVec2::ZERO, |task| {
        *task != crate::Task::StopSpin && task.target() != Some(own.id().into())
    });
    is_busy && !host.is_autonomous()
}

/// Any plan would be out of date as soon as the host next burns.
fn wait_for(navigator: &mut Navigator, host: Craft<'_>) -> Next {
    if grounded(navigator.craft).is_none()
        && let Some(leg) = make_safe(navigator, None)?
    {
        return Ok(Some(leg));
    }
    if let Some(leg) = stay_near(navigator, host) {
        return Ok(Some(leg));
    }
    navigator.log.start_over();
    let done =
        host.autopilot().and_then(|autopilot| Some(autopilot.itinerary()?.arrival).or(host.next_burn()));
    let known = done.map_or(0.0, |tick| seconds_in(tick.saturating_sub(navigator.now())));
    // With nothing known, each wait is longer than the last.
    let seconds = known.max(10.0 * libm::exp2(0.5 * navigator.log.legs().min(40) as f64));
    Ok(Some(Leg::Wait { reason: Delay::Target, until: navigator.tick_in(seconds + 1.0) }))
}

/// The burn that keeps a craft which is only passing the host's primary from leaving it during a wait.
fn stay_near(navigator: &mut Navigator, host: Craft<'_>) -> Option<Leg> {
    let sphere = navigator.sphere().filter(|own| Some(own.celestial) == host.primary())?;
    let (own, theirs) = (navigator.orbit_round(sphere.celestial), host.orbit()?.conic);
    if own.apoapsis().is_some() || theirs.apoapsis().is_none() {
        return None;
    }
    let radius = (0.95 * theirs.periapsis()).min(0.8 * sphere.room).max(sphere.low);
    park(navigator, radius, Some(theirs.sense() < 0.0)).ok().flatten()
}

/// The speed of a hop, m/s. A craft that is closing faster already keeps its speed.
fn hop_speed(navigator: &Navigator, relative: State, pace: Pace) -> f64 {
    let (distance, rocket) = (relative.position.length(), navigator.rocket);
    let wanted = distance.sqrt() * if pace == Pace::Brisk { 0.5 } else { 0.25 };
    let mostly_coasting = 0.4 * (rocket.acceleration() * distance).sqrt();
    let time_to_flip = 0.4 * distance / navigator.vehicle.notice();
    let sparing_the_tank = 0.2 * rocket.delta_v();
    wanted.min(mostly_coasting).min(time_to_flip).min(sparing_the_tank).max(-relative.range_rate())
}

fn hop(navigator: &mut Navigator, target: Object<'_>, goal: &Goal, speed: f64) -> Next {
    let (relative, notice, rocket) =
        (seen_from(navigator, target), navigator.vehicle.notice(), navigator.rocket);
    let (distance, moving) = (relative.position.length(), relative.velocity.length());
    let time_to_aim_and_stop = 2.2 * notice + rocket.burn_time(moving);
    if moving * time_to_aim_and_stop > distance {
        return match_velocity(navigator, target.id());
    }
    navigator.check_delta_v(2.0 * speed + relative.range_rate())?;
    let setting_off = (notice + rocket.burn_time(speed)) * (1.0 + relative.range_rate().min(0.0) / speed);
    let arrival =
        navigator.now() + ticks_in(setting_off + (distance - FRAC_1_SQRT_2 * goal.distance) / speed);
    let leg = navigator.burn(Purpose::Departure, navigator.planner()?.aim(goal, arrival))?;
    navigator.log.set_trip(Trip::new(arrival, rocket.burn_time(speed), None));
    Ok(leg)
}

/// Where there is no gravity to swing round by: a stretch across the line to the target, if a celestial is on that.
fn detour(navigator: &Navigator, target: Object<'_>, speed: f64) -> Option<Leg> {
    let (ephemeris, own) = (navigator.ephemeris(), navigator.vehicle.motion.position);
    let line = target.motion().position - own;
    let in_the_way = ephemeris.celestials().filter_map(|(id, body)| {
        let (towards, room) = (body.motion.position - own, 1.2 * Sphere::of(ephemeris, id).floor);
        let nearest = line * (towards.dot(line) / line.length_squared()).clamp(0.0, 1.0);
        (nearest.distance(towards) < room).then_some((id, towards))
    });
    let (id, towards) = in_the_way.min_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
    // Square to the celestial, it comes no nearer; and a few such stretches go round it.
    let across = towards.perp().normalize() * towards.perp_dot(line).signum();
    let speed = speed.min(0.5 * towards.length().sqrt());
    Some(Leg::Dodge {
        from: id.into(),
        velocity: across * speed,
        until: navigator.tick_in(0.5 * towards.length() / speed),
    })
}

fn seen_from(navigator: &Navigator, other: Object<'_>) -> State {
    State::from(navigator.craft.motion()) - other.motion().into()
}

/// The rate of a circular orbit at a body's place, rad/s: the scale of the tides there.
fn orbital_rate(body: Object<'_>) -> f64 {
    body.orbit().map_or(0.0, |orbit| {
        let radius = orbit.conic.state().position.length();
        periapse_orbits::circular_speed(orbit.conic.gm(), radius) / radius
    })
}

/// The radius about a body's centre that holds it and all that is docked with it, m.
fn extent(body: Object<'_>) -> f64 {
    let corners = body.craft().map(edges).unwrap_or_default();
    corners.iter().map(|[corner, _]| corner.length()).fold(body.radius(), f64::max)
}
