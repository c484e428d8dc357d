//! Thrust in a chosen direction, for laws that steer a rocket under way and not a change of velocity.

use glam::DVec2;
use periapse_geometry::wrap_angle;
use serde::{Deserialize, Serialize};

use crate::{CONTROL_PERIOD, Command, TurnLimits, Vehicle, Wrench};

/// Gimbals take over the steering once they give this many times the torque of the thrusters.
const TAKEOVER_RATIO: f64 = 2.0;
/// The fastest that they turn a craft, rad/s, and the most briskly, rad/s².
const GIMBAL_TURN: (f64, f64) = (0.2, 0.3);
/// The share of each new reading of the air's torque that is believed.
const TRIM_GAIN: f64 = 0.6;
/// The engines are cut where they point worse than this cosine.
const LEAST_ALIGNMENT: f64 = 0.5;

/// Points the engines, and learns the torque that the air adds meanwhile, so as to hold against it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pointing {
    /// The time, the spin and the torque of the last command: s, rad/s and N·m.
    last: Option<[f64; 3]>,
    /// N·m.
    outside_torque: f64,
}

impl Pointing {
    /// The next period of pushing along `direction` with a `share` of full thrust. `now` is any clock, s.
    pub fn step(&mut self, vehicle: &Vehicle<'_>, now: f64, direction: DVec2, share: f64) -> Command {
        let spin = vehicle.motion.spin;
        match self.last.filter(|[then, ..]| now - then < 2.0 * CONTROL_PERIOD) {
            // Being asked again within a tick or two, as at staging, tells nothing.
            Some([then, ..]) if now - then < 0.5 * CONTROL_PERIOD => {}
            Some([then, before, torque]) => {
                let felt = vehicle.inertia * (spin - before) / (now - then) - torque;
                self.outside_torque += TRIM_GAIN * (felt - self.outside_torque);
            }
            None => self.outside_torque = 0.0,
        }
        let error = wrap_angle(vehicle.heading_to_push(direction) - vehicle.motion.heading);
        let (handling, alignment) = (vehicle.handling, libm::cos(error));
        let (swing_torque, swing) = gimbals(vehicle);
        let clean = vehicle.turn_limits();
        let turns_cleanly = handling.authority.flip_time(vehicle.inertia).is_some();
        // A craft that turns by its gimbals needs its thrust in order to come round at all.
        let is_vectored = share > 0.0
            && (!turns_cleanly
                || share * swing_torque > TAKEOVER_RATIO * clean.left.min(clean.right) * vehicle.inertia)
            && swing_torque > 0.0;
        let allocation = if is_vectored {
            let brisk = (share * swing_torque / vehicle.inertia).min(GIMBAL_TURN.1);
            let limits = TurnLimits { left: brisk, right: brisk, rate: GIMBAL_TURN.0 };
            let torque = vehicle.inertia * limits.steer(error, spin, CONTROL_PERIOD) - self.outside_torque;
            // Asked for all the thrust, the thrusters would burn to make up what the swing loses.
            let loss = (1.0 - libm::cos(swing)) * (torque.abs() / swing_torque).min(1.0);
            let force = handling.axis * (handling.thrust * share * (1.0 - 1.01 * loss));
            vehicle.allocator.allocate_vectored(Wrench::new(force, torque))
        } else {
            let torque = vehicle.inertia * clean.steer(error, spin, CONTROL_PERIOD) - self.outside_torque;
            let share = share * ((alignment - LEAST_ALIGNMENT) / (0.9 - LEAST_ALIGNMENT)).clamp(0.0, 1.0);
            vehicle.push(share * handling.thrust / vehicle.mass, 0.0, torque)
        };
        self.last = Some([now, spin, allocation.wrench.torque]);
        allocation.into()
    }
}

/// The torque of the engines that push along the axis, fully swung at full thrust, N·m; and the widest swing.
fn gimbals(vehicle: &Vehicle<'_>) -> (f64, f64) {
    let engines =
        vehicle.allocator.thrusters().iter().filter(|each| each.direction.dot(vehicle.handling.axis) > 0.9);
    engines.filter(|each| each.thrust > 0.0).fold((0.0, 0.0), |(torque, swing), engine| {
        let arm = engine.position.dot(engine.direction).abs();
        (torque + engine.thrust * arm * libm::sin(engine.gimbal), engine.gimbal.max(swing))
    })
}
