//! Flying from place to place: through gates and regions, on to pads, and into ports.
//!
//! Each goal is a few waypoints. The ship flies a cubic through each that leads on to another. To the last it goes
//! straight, at the speed from which it can still slow to that point's own. The keys are on or off, so what they owe to the wanted thrust is summed over time,
//! and a key goes down when that debt is worth a beat of it.

use periapse_game::{
    Allocator, Anchor, Craft, DVec2, Game, GoalView, Motion, ObjectId, PortId, ThrusterKind,
};
use periapse_geometry::{angle_of, direction, wrap_angle};

use crate::cockpit::{BEAT, Cockpit, turn_key};
use crate::genes::Genes;

/// Genes that hold for the whole course, and for each waypoint.
const COMMON_GENES: usize = 6;
const POINT_GENES: usize = 5;
/// The search starts no farther from the middle of a gate than this share of its width.
const APEX: f64 = 0.28;
/// A waypoint that is passed no faster than this is as good as a stop, m/s.
const SLOW: f64 = 6.0;

/// Points to go by before a goal, each with that goal's place in the mission. They are in the goal's own axes, or for a
/// docking in the host's.
pub(crate) type Detours = &'static [(usize, &'static [(f64, f64)])];

#[derive(Clone, Copy)]
pub(crate) struct Course {
    /// The speed to start the search from, m/s.
    pub(crate) speed: f64,
    pub(crate) detours: Detours,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// It is passed once the ship is near.
    Detour,
    /// It is passed once its goal is met.
    Goal,
    Touchdown,
    /// The same as a detour, with the ship's port facing the berth.
    LineUp(PortId),
    Latch(PortId),
}

#[derive(Clone, Copy)]
struct Waypoint {
    anchor: Anchor,
    point: DVec2,
    purpose: Purpose,
    /// The speed at which to pass it, and the most on the way there, m/s.
    speed: f64,
    top_speed: f64,
    /// The way to be going there, if it is passed on the way to another.
    onward: Option<DVec2>,
}

/// The accelerations that the keys give, m/s².
struct Power {
    main: f64,
    ahead: f64,
    astern: f64,
    slide: f64,
}

impl Power {
    fn of(ship: Craft<'_>) -> Self {
        let rcs =
            Allocator::using(&ship.layout(), |index| ship.class().thrusters[index].kind == ThrusterKind::Rcs);
        let [ahead, astern, slide] =
            [DVec2::X, DVec2::NEG_X, DVec2::Y].map(|along| rcs.max_force(along) / ship.assembly().mass);
        Self { main: ship.rocket().acceleration() - ahead, ahead, astern, slide }
    }
}

impl Course {
    /// The genes for so many of its goals.
    pub(crate) fn gene_count(self, game: &Game, goals: usize) -> usize {
        let points = |(index, goal): (usize, GoalView<'_>)| {
            self.detours_before(index).count()
                + if goal.gate.is_some() || goal.region.is_some() { 1 } else { 2 }
        };
        let points: usize = game
            .mission()
            .into_iter()
            .flat_map(|mission| mission.goals())
            .enumerate()
            .take(goals)
            .map(points)
            .sum();
        COMMON_GENES + points * POINT_GENES
    }

    fn detours_before(self, goal: usize) -> impl Iterator<Item = DVec2> {
        let lists = self.detours.iter().filter(move |(before, _)| *before == goal);
        lists.flat_map(|(_, points)| *points).map(|&point| point.into())
    }

    /// Returns how near it came to the goal that it was flying to, m.
    pub(crate) fn fly(self, cockpit: &mut Cockpit, genes: &Genes, until: f64) -> f64 {
        let mut nearest = 0.0;
        while let Some((ship, (index, goal))) =
            cockpit.ship().zip(cockpit.goal()).filter(|_| cockpit.game().time() < until)
        {
            let mut points = self.waypoints(cockpit.game(), ship, index, goal, genes);
            if ship
                .docked_to()
                .and_then(|host| cockpit.game().craft(host))
                .is_some_and(|host| host.class().station)
            {
                cockpit.undock();
            }
            let (mut debt, mut power) = (DVec2::ZERO, None);
            nearest = f64::INFINITY;
            while let Some(ship) =
                cockpit.ship().filter(|_| cockpit.goal().is_some_and(|(now, _)| now == index))
            {
                let game = cockpit.game();
                if game.time() >= until {
                    break;
                }
                let (offset, velocity) = relative(game, ship, &points[0]);
                let left: f64 = points.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).sum();
                nearest = nearest.min(offset.length() + left);
                if points.len() > 1 && is_passed(&points[0], offset, velocity, genes) {
                    points.remove(0);
                    continue;
                }
                let power = power.get_or_insert_with(|| Power::of(ship));
                let (keys, fine) = steer(game, ship, &points[0], genes, power, &mut debt);
                cockpit.keys(keys, fine);
                cockpit.wait(BEAT);
            }
        }
        nearest
    }

    fn waypoints(
        self,
        game: &Game,
        ship: Craft<'_>,
        index: usize,
        goal: GoalView<'_>,
        genes: &Genes,
    ) -> Vec<Waypoint> {
        let is_docking = goal.gate.is_none() && goal.region.is_none() && goal.site.is_none();
        let host = goal.target.filter(|_| is_docking);
        let anchor = host.map_or(goal.anchor, Anchor::Body);

        // Each with the speed at which to pass it, and the metres by which the search may move it.
        let mut places: Vec<_> = self
            .detours_before(index)
            .map(|point| (point, Purpose::Detour, self.speed, DVec2::splat(0.35 * self.speed)))
            .collect();
        match (
            goal.gate,
            goal.region,
            host.and_then(|host| berth(game, ship, host, places.last().map(|place| place.0))),
        ) {
            (Some([left, right]), ..) => places.push((
                apex(game, index).unwrap_or(left),
                Purpose::Goal,
                self.speed,
                (left - right).abs() / 9.0,
            )),
            (_, Some(corners), _) => {
                let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
                places.push((
                    middle,
                    Purpose::Goal,
                    self.speed / 2.0,
                    (corners[0] - middle).abs().max_element() / 3.0 * DVec2::ONE,
                ));
            }
            (.., Some((id, port, outward))) => places.extend([
                (port + outward * 22.0, Purpose::LineUp(id), 3.0, outward.abs() * 4.0),
                (port, Purpose::Latch(id), 1.8, DVec2::ZERO),
            ]),
            _ => {
                let legs = -ship.hull().vertices().iter().map(|corner| corner.x).fold(0.0, f64::min);
                let leeway = DVec2::X * (legs + 2.0);
                places.extend([
                    (DVec2::Y * (legs + 10.0), Purpose::Detour, 5.0, leeway + DVec2::Y * 3.0),
                    (DVec2::Y * legs, Purpose::Touchdown, 1.8, DVec2::ZERO),
                ]);
            }
        }
        let start = game
            .anchor_motion(anchor, 0.0)
            .unwrap_or_default()
            .pose()
            .inverse_transform_point(ship.motion().position);
        let next_gate = apex(game, index + 1);
        let line: Vec<_> =
            [start].into_iter().chain(places.iter().map(|place| place.0)).chain(next_gate).collect();
        let tuned = |(number, (point, purpose, speed, leeway)): (usize, (DVec2, Purpose, f64, DVec2))| {
            let first = self.gene_count(game, index) + number * POINT_GENES;
            let point =
                point + DVec2::new(genes.near(first, 0.0, leeway.x), genes.near(first + 1, 0.0, leeway.y));
            let pace = if speed <= SLOW { 1.0 } else { genes.about(0, 1.0) };
            let (speed, top_speed) = (
                genes.about(first + 2, pace * speed),
                genes.about(first + 3, genes.about(0, 2.0 * self.speed)),
            );
            let onward = line.get(number + 2).filter(|_| speed > SLOW).map(|&next| {
                let halfway = (point - line[number]).normalize_or_zero() + (next - point).normalize_or_zero();
                halfway.normalize_or_zero().rotate(direction(genes.near(first + 4, 0.0, 0.2)))
            });
            Waypoint { anchor, point, purpose, speed, top_speed, onward }
        };
        places.into_iter().enumerate().map(tuned).collect()
    }
}

/// Where to pass a gate, if that goal is one: towards the straight line between the gates before and after it.
fn apex(game: &Game, index: usize) -> Option<DVec2> {
    let gate = |index: usize| game.mission()?.goals().nth(index)?.gate;
    let middle = |index: usize| gate(index).map(|[left, right]| left.midpoint(right));
    let ([left, right], own) = (gate(index)?, middle(index)?);
    let neighbours = [index.checked_sub(1).and_then(middle), middle(index + 1)];
    let pull = neighbours.into_iter().flatten().map(|other| other - own).sum::<DVec2>() / 2.0;
    Some(own + (right - left) * (pull.dot(right - left) / left.distance_squared(right)).clamp(-APEX, APEX))
}

/// The host's port that is nearest to the last detour, or else to the ship: with its place and its outward direction, in
/// the host's axes.
fn berth(
    game: &Game,
    ship: Craft<'_>,
    host: ObjectId,
    detour: Option<DVec2>,
) -> Option<(PortId, DVec2, DVec2)> {
    let host = game.craft(host.craft()?)?;
    let from = detour.unwrap_or(host.motion().pose().inverse_transform_point(ship.motion().position));
    let ports = host
        .ports()
        .map(|port| (port.id(), port.spec().position, direction(port.spec().direction_deg.to_radians())));
    ports.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)))
}

/// The way to a waypoint and the ship's velocity against it, in the scene's axes.
fn relative(game: &Game, ship: Craft<'_>, waypoint: &Waypoint) -> (DVec2, DVec2) {
    let frame = game.anchor_motion(waypoint.anchor, 0.0).unwrap_or_default();
    let own = match waypoint.purpose {
        Purpose::LineUp(_) | Purpose::Latch(_) => {
            ship.ports().next().map_or(ship.motion().position, |port| port.position())
        }
        _ => ship.motion().position,
    };
    let place = frame.pose().transform_point(waypoint.point);
    // Far from something that turns, it is the point that is chased, and not the axes.
    let carried = if own.distance(place) < 60.0 { ship.motion().position } else { place };
    (place - own, ship.motion().velocity - frame.velocity_at(carried))
}

fn is_passed(waypoint: &Waypoint, offset: DVec2, velocity: DVec2, genes: &Genes) -> bool {
    let lead = if waypoint.purpose == Purpose::Detour { genes.about(1, 0.9) } else { 0.6 };
    offset.length() < 2.0 + lead * velocity.length().min(1.5 * waypoint.speed)
}

/// The keys for the next beat, and whether they are for the thrusters alone.
fn steer(
    game: &Game,
    ship: Craft<'_>,
    waypoint: &Waypoint,
    genes: &Genes,
    power: &Power,
    debt: &mut DVec2,
) -> ([i8; 3], bool) {
    let (motion, (offset, velocity)) = (ship.motion(), relative(game, ship, waypoint));
    let frame = game.anchor_motion(waypoint.anchor, 0.0).unwrap_or_default();
    let gravity = felt_gravity(game, ship, waypoint.anchor, frame);
    let (towards, distance) = offset.normalize_and_length();
    // The last stretch is flown down a line, and what is off that line is taken out first.
    let axis = match waypoint.purpose {
        Purpose::Latch(berth) => game.port(berth).map(|port| -port.outward()),
        Purpose::Touchdown => Some(-direction(frame.heading).perp()),
        _ => None,
    };
    let braking = genes.about(2, 0.25 * (power.main - gravity.length()));
    let speed =
        |gap: f64| (waypoint.speed.powi(2) + 2.0 * braking * gap.max(0.0)).sqrt().min(waypoint.top_speed);
    let wanted = axis.map_or(towards * speed(distance), |axis| {
        let aside = offset.reject_from_normalized(axis);
        let room = if waypoint.purpose == Purpose::Touchdown { 12.0 } else { 3.0 };
        axis * (speed(0.3 * offset.dot(axis) - 1.0) / (1.0 + (aside.length() / room).powi(2)))
            + (aside * 0.45).clamp_length_max(4.0)
    });
    if waypoint.purpose == Purpose::Touchdown && axis.is_some_and(|down| offset.dot(down) < 0.4) {
        return ([0; 3], false);
    }
    let exit = waypoint.onward.map(|onward| frame.pose().transform_vector(onward) * waypoint.speed);
    let thrust = exit
        .and_then(|exit| curve(offset, velocity, exit))
        .unwrap_or((wanted - velocity) / genes.about(3, 0.9))
        - gravity;

    let heading = match waypoint.purpose {
        Purpose::Latch(berth) => facing(game, ship, berth),
        Purpose::LineUp(berth)
            if distance < 50.0 && (power.astern > 0.0 || velocity.length() < 1.5 * waypoint.speed) =>
        {
            facing(game, ship, berth)
        }
        _ if gravity.length() > 0.5 && power.slide < 0.5 * power.main => {
            // Near the ground, and on it, there is less room to lean.
            let is_down = waypoint.purpose == Purpose::Touchdown || ship.resting_on().is_some();
            let most = if is_down { 0.03 } else { genes.about(4, waypoint.top_speed / 50.0).min(1.45) };
            let up = -gravity.normalize();
            // The thrusters take a share of what is wanted across.
            let lean = up.perp_dot(thrust).atan2(up.dot(thrust).max(0.0) + genes.about(5, power.slide));
            angle_of(up) + lean.clamp(-most, most)
        }
        _ if thrust.length() > genes.about(4, 1.3) * power.slide
            || power.astern == 0.0 && thrust.dot(direction(motion.heading)) < -1.0 =>
        {
            let turn = wrap_angle(angle_of(thrust) - motion.heading);
            // Braking on the thrusters may be quicker than turning round.
            if power.astern > 0.0 && turn.abs() > genes.about(5, 2.0) {
                motion.heading
            } else {
                motion.heading + turn
            }
        }
        _ => motion.heading,
    };
    let is_docking = matches!(waypoint.purpose, Purpose::LineUp(_) | Purpose::Latch(_));
    let fine = is_docking && distance < 25.0 && gravity.length() < 0.5;
    let ahead = if fine { power.ahead } else { power.main };

    let (least, most) = (DVec2::new(-power.astern, -power.slide), DVec2::new(ahead, power.slide));
    *debt += motion.pose().inverse_transform_vector(thrust).clamp(least, most) * BEAT;
    // A key that is down stays down until it has overpaid, which spares the hand.
    let patience = if axis.is_some() { 0.6 } else { 1.6 };
    let key = |debt: f64, held: f32, least: f64, most: f64| match held {
        _ if held > 0.0 && debt > (1.0 - patience) * most * BEAT || debt > patience * most * BEAT => 1,
        _ if least < 0.0
            && (held < 0.0 && debt < (1.0 - patience) * least * BEAT || debt < patience * least * BEAT) =>
        {
            -1
        }
        _ => 0,
    };
    let held = ship.controls();
    let keys: [i8; 2] = [key(debt.x, held.forward, least.x, most.x), key(debt.y, held.left, least.y, most.y)];
    *debt -= DVec2::from(keys.map(f64::from)).clamp(DVec2::NEG_ONE, DVec2::ONE)
        * DVec2::new(if keys[0] > 0 { most.x } else { -least.x }, most.y)
        * BEAT;
    ([keys[0], keys[1], turn_key(ship, heading, if axis.is_some() { 0.04 } else { 0.14 })], fine)
}

/// The present acceleration along the cubic that reaches a point with the velocity `exit`, in the time that the mean of
/// the two speeds takes. None if the ship is going away from the point.
fn curve(offset: DVec2, velocity: DVec2, exit: DVec2) -> Option<DVec2> {
    let (towards, distance) = offset.normalize_and_length();
    let time = 2.0 * distance / (velocity.dot(towards) + exit.length());
    // In the last moments only the miss is worth mending, and the cubic would ask for ever more.
    let bend = if time > 0.8 {
        6.0 * offset / (time * time) - (4.0 * velocity + 2.0 * exit) / time
    } else {
        -2.0 * velocity.reject_from_normalized(towards) / time.max(0.4)
    };
    (velocity.dot(towards) > -0.2 * exit.length()).then_some(bend)
}

/// The heading at which the ship's port faces a berth.
fn facing(game: &Game, ship: Craft<'_>, berth: PortId) -> f64 {
    let own = ship.class().ports.first().map_or(0.0, |port| port.direction_deg.to_radians());
    game.port(berth).map_or(0.0, |port| angle_of(-port.outward())) - own
}

/// The pull on the ship, less that on an anchor which is falling too.
fn felt_gravity(game: &Game, ship: Craft<'_>, anchor: Anchor, frame: Motion) -> DVec2 {
    let (gravity, position) = (|at| game.world().ephemeris().gravity(at), ship.motion().position);
    let falls = |id| {
        game.object(id).is_some_and(|body| {
            body.body().is_some() && body.altitude().is_none_or(|height| height > 2.0 * body.radius())
        })
    };
    gravity(position)
        - if matches!(anchor, Anchor::Body(id) if falls(id)) { gravity(frame.position) } else { DVec2::ZERO }
}
