//! From the change of velocity that a fighter wants to the firing of its thrusters.

use glam::DVec2;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_physics::Motion;
use periapse_pilot::{Allocator, Firing, TurnLimits, Wrench, approach_speed};

use super::avoidance::Surroundings;
use super::gunnery::PERIOD;
use crate::query::Drive;
use crate::{Craft, Object, seconds_in};

/// The time in which it means to cancel an error of velocity, s, and the same when something is in its way.
pub(super) const RESPONSE_TIME: f64 = 3.0;
const SWERVING_TIME: f64 = 0.5;
/// The share of its thrust that closing in counts on for braking, which leaves time to turn round.
const BRAKING_SHARE: f64 = 0.25;
/// The share of the Δv left that it will put into closing speed, and into weaving.
const CLOSING_SHARE: f64 = 0.06;
const WEAVING_SHARE: f64 = 0.008;
/// Seconds between reversals of its weave.
const WEAVE_TIME: f64 = 25.0;
/// Radians per second.
const FASTEST_TURN: f64 = 0.8;

/// How a craft can move.
pub(super) struct Steering<'a> {
    craft: Craft<'a>,
    /// It flies along the line of its trimmed engines as if that were its nose.
    own: Motion,
    allocator: Allocator,
    /// Its acceleration along that line, and across it, m/s².
    pub(super) thrust: f64,
    pub(super) slide: f64,
}

impl<'a> Steering<'a> {
    pub(super) fn of(craft: Craft<'a>) -> Self {
        let drive = Drive::of(craft);
        let straight = drive.allocator();
        let trimmed = straight.trimmed_thrust(|index| drive.is_main(index));
        let axis = trimmed.map_or(DVec2::X, DVec2::normalize);
        let own = Motion { heading: craft.motion().heading + angle_of(axis), ..craft.motion() };
        let allocator =
            if trimmed.is_some() { drive.seen_from(DVec2::ZERO, axis).allocator() } else { straight };
        let [thrust, slide] =
            [DVec2::X, DVec2::Y].map(|along| allocator.max_force(along) / craft.assembly().mass);
        Self { craft, own, allocator, thrust, slide }
    }

    /// The speed at which to close a gap so as to stop at its end, m/s. It is negative for a negative gap.
    pub(super) fn closing_speed(&self, gap: f64) -> f64 {
        let speed = approach_speed(gap.abs(), BRAKING_SHARE * self.thrust, 4.0 * RESPONSE_TIME);
        speed.min(CLOSING_SHARE * self.craft.delta_v()).copysign(gap)
    }

    /// The change of velocity that brings it to a range from a body, weaving across the line of sight.
    pub(super) fn change_to_engage(&self, target: Object<'_>, range: f64) -> DVec2 {
        let (craft, other) = (self.craft, target.motion());
        let sight = (other.position - self.own.position).normalize_or(DVec2::X);
        let beat = (craft.game.time() / WEAVE_TIME + f64::from(craft.id().0) * 0.37) as u64;
        let weave = (WEAVING_SHARE * craft.delta_v()).min(self.thrust * WEAVE_TIME / 6.0)
            * if beat.is_multiple_of(2) { 1.0 } else { -1.0 };
        other.velocity + sight * self.closing_speed(craft.gap_to(target) - range) + sight.perp() * weave
            - self.own.velocity
    }

    /// Makes a change of velocity at no more than `effort` m/s², or the nearest change that is clear of rocks, craft
    /// and hostile rounds with all that it has. Small changes leave the nose along `sight`, or else as it is.
    pub(super) fn firings_to_change(&self, change: DVec2, effort: f64, sight: Option<DVec2>) -> Vec<Firing> {
        // One that cannot slide must turn to swerve, and is as nimble as that leaves it.
        let swerve = if self.slide > 0.0 { self.slide } else { BRAKING_SHARE * self.thrust };
        let surroundings = Surroundings::of(self.craft, swerve);
        let nose = direction(self.own.heading);
        match surroundings.swerve_from(change) {
            Some(clear) => {
                let wanted = (clear / SWERVING_TIME).clamp_length_max(0.999 * swerve);
                self.firings(wanted, sight.filter(|_| !surroundings.is_cramped()), 1.0)
            }
            // To turn beside a berth would swing the hull into it.
            None if surroundings.is_cramped() && self.slide > 0.0 => {
                self.firings((change / RESPONSE_TIME).clamp_length_max(0.999 * self.slide), Some(nose), 1.0)
            }
            None => self.firings((change / RESPONSE_TIME).clamp_length_max(effort), sight, 1.0),
        }
    }

    /// Gives an acceleration as best it can, with up to that share of its sideways thrust.
    pub(super) fn firings(&self, wanted: DVec2, sight: Option<DVec2>, sliding_share: f64) -> Vec<Firing> {
        let (Self { own, allocator, .. }, assembly) = (self, self.craft.assembly());
        let (wanted, mass, inertia) = (wanted.clamp_length_max(self.thrust), assembly.mass, assembly.inertia);
        // Small corrections are for the thrusters.
        let facing = if wanted.length() > self.slide { Some(wanted) } else { sight };
        let (left, right) = (allocator.max_torque(1.0) / inertia, allocator.max_torque(-1.0) / inertia);
        let turn = facing.map_or(0.0, |facing| wrap_angle(angle_of(facing) - own.heading));
        let torque = TurnLimits { left, right, rate: FASTEST_TURN }.steer(turn, own.spin, seconds_in(PERIOD))
            * inertia;
        let force = own.pose().inverse_transform_vector(wanted) * mass;
        // The engines take their part along the nose, however little the thrusters can add across it.
        let across = allocator.max_force(DVec2::Y * force.y.signum()) * sliding_share;
        allocator.allocate(Wrench::new(DVec2::new(force.x, force.y.clamp(-across, across)), torque)).firings
    }
}
