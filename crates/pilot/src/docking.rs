//! The last kilometres to a docking port.
//!
//! ```text
//!                 ring of waypoints
//!            · ─ ─ ─ · ─ ─ ─ ·  ◄─ ─ ─ ─ ─  1. go round, with room to turn everywhere
//!          ╱      ┌───────┐
//!  2. line up ─► ═╡ host  │                 3. down the corridor, slowing to a third of the latch speed
//!                 └───────┘
//! ```
//!
//! The law asks for a velocity in the host's frame and slides to get it, so it needs no model of gravity or spin.

use glam::DVec2;
use periapse_geometry::{direction, wrap_angle};
use periapse_physics::Motion;
use serde::{Deserialize, Serialize};

use crate::attitude::SETTLING_PERIODS;
use crate::obstacle::avoiding_velocity;
use crate::route::{Outline, Route};
use crate::{CONTROL_PERIOD, Command, Obstacle, Vehicle, approach_speed};

/// The room kept round the craft's centre: its radius times this, and two metres.
const ROOM_FACTOR: f64 = 1.15;
/// The share of its torque that it turns with. The rest leaves its thrusters free to brake at the same time.
const TURNING_SHARE: f64 = 0.6;
/// The share of its weakest force that it counts on for braking while it may also be turning.
const ROUTE_BRAKING: f64 = 0.4;
/// The share of its force along the corridor that it counts on once lined up.
const CORRIDOR_BRAKING: f64 = 0.7;
/// The share of its weakest force that keeping to a turning corridor may take.
const CORIOLIS_SHARE: f64 = 0.4;
/// The speed of arrival as a share of the latch's limit.
const ARRIVAL_SHARE: f64 = 0.3;
/// How the allowed offset from the corridor's axis widens with distance, m/m.
const FUNNEL: f64 = 0.04;
/// While cruising, the velocity is trimmed when it is off by the first share, until it is off by the second.
const TRIM_BAND: [f64; 2] = [0.08, 0.01];
/// The longest coast between decisions, s.
const LONGEST_COAST: f64 = 5.0;
const SETTLING_TIME: f64 = 2.0 * SETTLING_PERIODS * CONTROL_PERIOD;

/// A berth and its visitor, in the host's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Berth {
    /// Where the visitor's centre of mass is once the ports meet, m.
    pub seat: DVec2,
    /// The visitor's heading then, radians.
    pub heading: f64,
    /// The unit direction out along the corridor.
    pub outward: DVec2,
    /// The corridor's length, m.
    pub corridor: f64,
    /// The radius of the circle that the visitor sweeps as it turns, m.
    pub radius: f64,
    /// The ports latch within this distance, m.
    pub latch_distance: f64,
    /// And this speed, m/s.
    pub latch_speed: f64,
    /// And this angle, radians.
    pub latch_angle: f64,
}

/// How far a docking has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DockingPhase {
    /// The host is in the way.
    GoingRound,
    /// Straight to the corridor's axis.
    LiningUp,
    /// Down the corridor.
    Entering,
}

/// The memory of one docking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Docking {
    berth: Berth,
    route: Route,
    /// How far out the axis is clear, m.
    clear_to: f64,
    cruise: f64,
    phase: DockingPhase,
    trimming: bool,
}

/// The craft's centre in the host's frame.
struct Relative {
    position: DVec2,
    velocity: DVec2,
    /// Radians still to turn.
    heading_error: f64,
}

impl Docking {
    /// Plans the way to `berth` round `edges`, which outline the host and all that is docked to it in its frame.
    ///
    /// `orbital_rate` is the host's round its primary, rad/s: in a fast orbit, dawdling costs propellant.
    pub fn new(
        vehicle: &Vehicle<'_>,
        host: Motion,
        berth: Berth,
        edges: Vec<[DVec2; 2]>,
        orbital_rate: f64,
    ) -> Self {
        let (outline, room) = (Outline(edges), ROOM_FACTOR * berth.radius + 2.0);
        let ring = Route::ring_radius(&outline, room);
        let at = |out: f64| berth.seat + berth.outward * out;
        let stops = || (0..=512).map(|step| 2.0 * ring * f64::from(step) / 512.0);
        let roomy = |out: &f64| outline.nearest(at(*out)).length() >= 1.1 * room;
        let safe = stops().find(roomy).unwrap_or(2.0 * ring);
        let blocked = stops().filter(|&out| out > safe).find(|out| !roomy(out));
        let clear_to = blocked.map_or(f64::MAX, |out| 0.5 * (safe + out));

        // A craft that is already in front of the port lines up where it is, and any other at the corridor's mouth.
        let position = host.pose().inverse_transform_point(vehicle.motion.position);
        let out = berth.outward.dot(position - berth.seat);
        let in_front = out >= berth.outward.perp_dot(position - berth.seat).abs();
        let line_up = if in_front { out.min(berth.corridor) } else { berth.corridor }.clamp(safe, clear_to);
        let entrance =
            stops().find(|&out| out > line_up && at(out).length() > ring).unwrap_or(line_up).min(clear_to);
        let distance = position.distance(berth.seat);
        let cruise = cruise_speed(vehicle, &berth, distance).max(0.7 * orbital_rate.abs() * distance);
        let route = Route::new(outline, room, at(line_up), at(entrance));
        Self { berth, route, clear_to, cruise, phase: DockingPhase::LiningUp, trimming: true }
    }

    /// How far it has come.
    pub fn phase(&self) -> DockingPhase {
        self.phase
    }

    /// Whether the craft has the force to go round with a host that spins at that rate.
    pub fn can_follow(&self, vehicle: &Vehicle<'_>, spin: f64) -> bool {
        let radius = self.route.ring.max(self.route.end().length());
        spin * spin * radius * vehicle.mass <= 0.6 * vehicle.handling.slide
    }

    /// Metres from the craft's centre within which obstacles matter: room to turn, to stop, and to coast unchecked.
    pub fn look_ahead(&self, vehicle: &Vehicle<'_>) -> f64 {
        let stopping = self.cruise * self.cruise * vehicle.mass / vehicle.handling.slide;
        2.0 * (self.route.room + stopping + self.cruise * LONGEST_COAST)
    }

    /// What to do now. It goes on until the ports latch, which is for the caller to notice.
    ///
    /// Outside the corridor it steers round `obstacles`, which must hold all that are within [`Self::look_ahead`].
    pub fn step(&mut self, vehicle: &Vehicle<'_>, host: Motion, obstacles: &[Obstacle]) -> Command {
        let relative = self.relative(vehicle, host);
        let (wanted, coast) = if self.is_lined_up(vehicle, &relative, host) {
            if self.phase != DockingPhase::Entering {
                // The speed that suited the whole way would be wasted on the last stretch, unless it is there already.
                let left = relative.position.distance(self.berth.seat);
                self.cruise =
                    self.cruise.min(cruise_speed(vehicle, &self.berth, left).max(relative.velocity.length()));
            }
            self.phase = DockingPhase::Entering;
            (self.down_the_corridor(vehicle, &relative, host.spin), 0.0)
        } else {
            let (wanted, coast) = self.along_the_route(vehicle, &relative);
            (self.avoiding(vehicle, host, &relative, wanted, obstacles), coast)
        };
        let change = wanted - relative.velocity;
        self.trimming = coast < CONTROL_PERIOD
            || change.length() > TRIM_BAND[usize::from(self.trimming)] * wanted.length();

        // Close to the host a turn could swing the hull into it, so only a small error is corrected there.
        let cramped = relative.heading_error.abs() > self.berth.latch_angle
            && self.route.outline.nearest(relative.position).length() < self.berth.radius;
        let heading = vehicle.motion.heading + if cramped { 0.0 } else { relative.heading_error };
        let handling = crate::Handling {
            torque: vehicle.handling.torque.map(|torque| TURNING_SHARE * torque),
            ..*vehicle.handling
        };
        let torque = Vehicle { handling: &handling, ..*vehicle }.torque_to_hold(
            heading,
            host.spin,
            if coast > 0.0 { LONGEST_COAST } else { 0.0 },
        );
        if !self.trimming && torque.is_none() {
            return vehicle.coast(coast);
        }
        let acceleration =
            if self.trimming { direction(host.heading).rotate(change) / CONTROL_PERIOD } else { DVec2::ZERO };
        vehicle.slide(acceleration, torque.unwrap_or(0.0)).into()
    }

    /// The next period of leaving along the corridor: a port that has just let go latches again only after that.
    pub fn back_out(&self, vehicle: &Vehicle<'_>, host: Motion) -> Command {
        let relative = self.relative(vehicle, host);
        let speed = self.berth.outward.dot(relative.velocity).max(ARRIVAL_SHARE * self.berth.latch_speed);
        let change = direction(host.heading).rotate(self.berth.outward * speed - relative.velocity);
        let torque = vehicle.torque_towards(vehicle.motion.heading + relative.heading_error, host.spin);
        vehicle.slide(change / CONTROL_PERIOD, torque).into()
    }

    fn avoiding(
        &self,
        vehicle: &Vehicle<'_>,
        host: Motion,
        relative: &Relative,
        wanted: DVec2,
        obstacles: &[Obstacle],
    ) -> DVec2 {
        let (pose, room) = (host.pose(), self.route.room);
        let in_scene = vehicle.motion.velocity + pose.transform_vector(wanted - relative.velocity);
        let reach = (self.look_ahead(vehicle) - room).min(relative.position.distance(self.route.end()));
        let avoiding = avoiding_velocity(vehicle.motion.position, in_scene, room, reach, obstacles);
        avoiding.map_or(wanted, |velocity| wanted + pose.inverse_transform_vector(velocity - in_scene))
    }

    fn relative(&self, vehicle: &Vehicle<'_>, host: Motion) -> Relative {
        let (pose, offset) = (host.pose(), vehicle.motion.position - host.position);
        // Far out it would be ruinous to go round with the host, so the frame's spin fades with distance.
        let near = 1.2 * self.route.ring.max(self.route.end().length());
        let frame_velocity = offset.perp() * (host.spin * (near * near / offset.length_squared()).min(1.0));
        Relative {
            position: pose.inverse_transform_vector(offset),
            velocity: pose.inverse_transform_vector(vehicle.motion.velocity - host.velocity - frame_velocity),
            heading_error: wrap_angle(host.heading + self.berth.heading - vehicle.motion.heading),
        }
    }

    /// Whether to go down the corridor. Having begun, it takes twice the error to turn back.
    fn is_lined_up(&self, vehicle: &Vehicle<'_>, relative: &Relative, host: Motion) -> bool {
        let Berth { seat, outward, latch_distance, latch_angle, corridor, .. } = self.berth;
        let slack = if self.phase == DockingPhase::Entering { 2.0 } else { 1.0 };
        let (out, aside) =
            (outward.dot(relative.position - seat), outward.perp_dot(relative.position - seat));
        let drift = outward.perp_dot(relative.velocity);
        let stops_at =
            aside + 0.5 * drift * drift.abs() * vehicle.mass / (CORRIDOR_BRAKING * vehicle.handling.slide);
        let (spin, limits) = (vehicle.motion.spin - host.spin, vehicle.turn_limits());
        let swing = 0.5 * spin * spin / (TURNING_SHARE * limits.left.min(limits.right));
        (-0.5 * latch_distance..=self.clear_to).contains(&out)
            && aside.abs().max(stops_at.abs()) <= slack * (0.4 * latch_distance + FUNNEL * out.min(corridor))
            && relative.heading_error.abs().max(swing) <= slack * 0.3 * latch_angle.min(0.25)
    }

    fn down_the_corridor(&self, vehicle: &Vehicle<'_>, relative: &Relative, spin: f64) -> DVec2 {
        let Berth { seat, outward, heading, latch_distance, latch_speed, .. } = self.berth;
        let (out, aside) =
            (outward.dot(relative.position - seat), outward.perp_dot(relative.position - seat));
        let force = vehicle.allocator.max_force(direction(-heading).rotate(outward));
        let braking = CORRIDOR_BRAKING * force.min(8.0 * vehicle.handling.slide) / vehicle.mass;
        let arrival = (ARRIVAL_SHARE * latch_speed).min((2.0 * braking * latch_distance).sqrt()).min(1.5);
        let closing = arrival + approach_speed(out - 1.2 * latch_distance, braking, SETTLING_TIME);
        let centring =
            approach_speed(aside.abs(), 0.25 * vehicle.handling.slide / vehicle.mass, SETTLING_TIME);
        // Along a corridor that turns, speed takes a sideways force.
        let steerable = CORIOLIS_SHARE * vehicle.handling.slide / vehicle.mass / (2.0 * spin.abs());
        // Asking for more change along it than a period can give would crowd out the steering.
        let present = -outward.dot(relative.velocity);
        let change = closing.min(self.cruise).min(steerable) - present;
        let most = if change > 0.0 { vehicle.handling.slide } else { force } * CONTROL_PERIOD / vehicle.mass;
        -outward * (present + change.clamp(-most, most))
            - outward.perp() * centring.min(arrival + 0.1 * closing).copysign(aside)
    }

    /// The velocity to have, and how long it may go unchecked.
    fn along_the_route(&mut self, vehicle: &Vehicle<'_>, relative: &Relative) -> (DVec2, f64) {
        let braking = ROUTE_BRAKING * vehicle.handling.slide / vehicle.mass;
        self.phase = DockingPhase::GoingRound;
        let Some(waypoint) = self.route.next(relative.position) else {
            let away = -self.route.outline.nearest(relative.position).normalize_or_zero();
            return (away * approach_speed(self.berth.radius, braking, SETTLING_TIME).min(self.cruise), 0.0);
        };
        let offset = waypoint.position - relative.position;
        let mut speed =
            approach_speed(offset.length() + waypoint.to_go, braking, SETTLING_TIME).min(self.cruise);
        if waypoint.to_go == 0.0 {
            self.phase = DockingPhase::LiningUp;
        } else {
            // A turn costs propellant in proportion to the speed, and swings wide in proportion to its square.
            let ring = self.route.ring;
            let cornering = cruise_speed(vehicle, &self.berth, ring).min((braking * ring).sqrt());
            self.cruise = self
                .cruise
                .min(cornering + approach_speed(relative.position.length() - ring, braking, SETTLING_TIME));
            speed = speed.min(self.cruise);
        }
        let coast = 0.04 * offset.length() / speed.max(f64::MIN_POSITIVE);
        (offset.normalize_or_zero() * speed, coast.min(LONGEST_COAST))
    }
}

/// The speed for a way of that length, m/s: frugal, unless the berth is on a grand scale or the tank is deep.
fn cruise_speed(vehicle: &Vehicle<'_>, berth: &Berth, distance: f64) -> f64 {
    let frugal = (distance.sqrt() / 16.0).max(0.8);
    let affordable = (vehicle.rocket().delta_v() / 2000.0).min(distance.sqrt() / 4.0);
    frugal.max(affordable).max(0.5 * berth.latch_distance)
}
