//! Flying under power by the gimbals: thrust vectoring.
//!
//! A swung engine pushes sideways too. A small craft's thrusters can cancel that, and it then moves along its nose
//! alone. A launcher's cannot, and to insist on it would throttle its engines to a trickle. So while the gimbals
//! have an offset to trim, or can turn a craft far better than its thrusters, the side force is let be.

use glam::DVec2;
use periapse_pilot::{Allocator, Firing, Thruster, Wrench};

use crate::query::{Drive, LEAST_FORWARD};

/// Gimbals take over the steering once they give this many times the torque that can be had with no side force.
const TAKEOVER_RATIO: f64 = 2.0;
/// The most that a key turns a craft by its gimbals, rad/s². A light upper stage would be too quick for a hand.
const BRISKEST_TURN: f64 = 0.3;
/// Engines that keep this share of their thrust while they steer need no help from the thrusters.
const UNAIDED_SHARE: f64 = 0.9;
/// Radians. Engines that miss the centre of mass by less need no trim.
const MIN_OFFSET: f64 = 1e-9;

/// A drive whose forward engines run at one throttle, and steer it.
pub(super) struct Vectoring<'a> {
    drive: &'a Drive<'a>,
    /// With those engines' thrust cut to the throttle, so that steering never opens it further.
    layout: Vec<Thruster>,
    level: f64,
    /// What they push with, N.
    thrust: f64,
    /// What the gimbals have left to steer with once the offset is trimmed, in the weaker sense, N·m.
    gimbal_torque: f64,
    /// What can be had with no side force, N·m.
    clean_torque: f64,
}

impl<'a> Vectoring<'a> {
    /// None if the drive is better flown straight. Its +x is forward.
    pub(super) fn of(drive: &'a Drive<'a>, level: f64) -> Option<Self> {
        let (mut straight, mut swing_torque, mut lever) = (Wrench::ZERO, 0.0, 0.0_f64);
        let mut layout = drive.layout.clone();
        for (_, engine) in layout.iter_mut().enumerate().filter(|&(index, _)| is_engine(drive, index)) {
            engine.thrust *= level;
            straight = straight + engine.wrench(Firing::straight(1.0));
            swing_torque +=
                engine.thrust * engine.position.dot(engine.direction).abs() * libm::sin(engine.gimbal);
            lever = lever.max(engine.position.length());
        }
        if swing_torque == 0.0 {
            return None;
        }
        let all = Allocator::new(&layout);
        let clean_torque = all.max_torque(1.0).min(all.max_torque(-1.0));
        let needs_trim = straight.torque.abs() > MIN_OFFSET * lever * straight.force.x;
        let gimbal_torque = swing_torque - straight.torque.abs();
        (needs_trim || swing_torque > TAKEOVER_RATIO * clean_torque).then_some(Self {
            drive,
            layout,
            level,
            thrust: straight.force.x,
            gimbal_torque,
            clean_torque,
        })
    }

    /// The torque that it has to steer with in either sense, N·m.
    pub(super) fn torque(&self) -> f64 {
        self.gimbal_torque.max(self.clean_torque)
    }

    /// The same, if it is the gimbals that give it.
    pub(super) fn gimbal_torque(&self) -> Option<f64> {
        (self.gimbal_torque > self.clean_torque).then_some(self.gimbal_torque)
    }

    pub(super) fn torque_for_keys(&self) -> f64 {
        self.torque().min(BRISKEST_TURN * self.drive.craft().assembly().inertia)
    }

    /// The engines give their thrust and the `torque`, and the thrusters the force that `slide` asks of them.
    pub(super) fn firings(&self, torque: f64, slide: impl Fn(&Allocator) -> DVec2) -> Vec<Firing> {
        let is_engine = |index| is_engine(self.drive, index);
        let is_rcs = |index| !self.drive.is_main(index);
        let wanted = Wrench::new(DVec2::X * self.thrust, torque);
        let mut steered = Allocator::using(&self.layout, is_engine).allocate_vectored(wanted);
        let lacks_torque = torque.abs() > self.gimbal_torque.max(0.0);
        if lacks_torque || steered.wrench.force.x < UNAIDED_SHARE * self.thrust {
            let aided = Allocator::using(&self.layout, |index| is_engine(index) || is_rcs(index));
            // Asked for all the thrust, the thrusters would burn to make up what the swing loses.
            let force = DVec2::X * steered.wrench.force.x.max(UNAIDED_SHARE * self.thrust);
            steered = aided.preferring(is_engine).allocate_vectored(Wrench::new(force, torque));
        }
        if steered.wrench.force.x <= 0.0 {
            // Nothing balances it. It burns all the same, as a fixed engine off the centre does.
            steered = Allocator::using(&self.layout, is_engine).allocate(wanted);
        }
        let thrusters = Allocator::using(&self.layout, is_rcs);
        let sliding = thrusters.allocate(Wrench::new(slide(&thrusters), 0.0));
        let mut firings = steered.firings;
        for (index, (firing, slid)) in firings.iter_mut().zip(sliding.firings).enumerate() {
            if is_engine(index) {
                firing.throttle *= self.level;
            } else if slid != Firing::OFF {
                *firing = Firing { throttle: firing.throttle + slid.throttle, ..slid };
            }
        }
        firings
    }
}

/// Whether it is a main engine that can burn, and pushes forward.
fn is_engine(drive: &Drive<'_>, index: usize) -> bool {
    let thruster = &drive.layout[index];
    drive.is_main(index) && thruster.thrust > 0.0 && thruster.direction.x > LEAST_FORWARD
}
