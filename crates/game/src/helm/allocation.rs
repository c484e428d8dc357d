//! What the flight keys ask of a drive.

use glam::DVec2;
use periapse_pilot::{Allocator, Firing, Wrench};

use super::vectoring::Vectoring;
use crate::Controls;
use crate::query::Drive;

/// How hard the keys and the throttle that stays set run the main engines, 0 to 1.
pub(super) fn main_level(controls: Controls, engines: f64) -> f64 {
    if controls.fine { engines } else { engines.max(f64::from(controls.forward)) }
}

/// Whether it has main engines that push forward, be they lit or not. With none, the throttle works its thrusters.
pub(super) fn has_engines(drive: &Drive<'_>) -> bool {
    drive.layout.iter().enumerate().any(|(index, engine)| drive.is_main(index) && engine.direction.x > 0.0)
}

/// A thruster setting for the keys held, the throttle that stays set, and a hold's torque. The drive's +x is forward.
pub(super) fn firings_for(
    drive: &Drive<'_>,
    controls: Controls,
    engines: f64,
    hold_torque: f64,
) -> Vec<Firing> {
    let layout = &drive.layout;
    if controls.is_neutral() && engines == 0.0 && hold_torque == 0.0 {
        return vec![Firing::OFF; layout.len()];
    }
    let is_rcs = |index: usize| !drive.is_main(index);
    let mains = layout.iter().enumerate().filter(|&(index, _)| !is_rcs(index));
    let main_thrust: f64 = mains.map(|(_, engine)| (engine.direction.x * engine.thrust).max(0.0)).sum();
    let [forward, left, turn] = [controls.forward, controls.left, controls.turn].map(f64::from);
    let by_mains = forward > 0.0 && main_thrust > 0.0 && !controls.fine;
    let (level, forward) = if by_mains { (main_level(controls, engines), 0.0) } else { (engines, forward) };

    // Each axis alone may need every thruster, so axes held together share them.
    let share = 1.0 / (forward.abs() + left.abs() + turn.abs()).max(1.0);
    let slide = |by: &Allocator| {
        let push = |axis: f64, along: DVec2| match axis {
            0.0 => DVec2::ZERO,
            _ => along * (axis * share * max_force(by, along * axis.signum())),
        };
        push(forward, DVec2::X) + push(left, DVec2::Y)
    };
    if let Some(vectoring) = Vectoring::of(drive, level) {
        let torque = if turn == 0.0 { hold_torque } else { turn * vectoring.torque_for_keys() };
        return vectoring.firings(torque, slide);
    }

    // Left to choose, the allocator would run the thriftiest of a vessel's engines alone. The throttle is for all.
    let cap = if drive.plumbing.parts.len() > 1 && level > 0.0 { level } else { 1.0 };
    let mut capped = layout.clone();
    let is_capped = |index: usize| !is_rcs(index) && layout[index].direction.x > 0.0;
    (0..layout.len()).filter(|&index| is_capped(index)).for_each(|index| capped[index].thrust *= cap);
    // A fixed main engine could turn or slide a craft only by fighting the thrusters, at great waste.
    let can_steer = |index: usize| layout[index].gimbal > 0.0 || layout[index].reverse > 0.0;
    let steering = Allocator::using(&capped, |index| is_rcs(index) || !controls.fine && can_steer(index));
    // Those of other parts may face each other, and would make a cheap but alarming couple.
    let is_idle =
        |index: usize| drive.origins[index].0 > 0 && !can_steer(index) && !(level > 0.0 && is_capped(index));
    let all = Allocator::using(&capped, |index| {
        is_rcs(index) || (!controls.fine || engines > 0.0) && !is_idle(index)
    });
    let all = all.preferring(|index| !is_rcs(index));
    let drive_force = level * if has_engines(drive) { main_thrust } else { max_force(&all, DVec2::X) };
    let torque = if turn == 0.0 { hold_torque } else { turn * share * max_torque(&steering, &all, turn) };
    let mut firings = all.allocate(Wrench::new(DVec2::X * drive_force + slide(&steering), torque)).firings;
    (0..layout.len()).filter(|&index| is_capped(index)).for_each(|index| firings[index].throttle *= cap);
    firings
}

/// The most force along a direction: cleanly if the layout can, else as best it can, N.
fn max_force(allocator: &Allocator, along: DVec2) -> f64 {
    allocator.allocate(Wrench::new(along * allocator.total_thrust(), 0.0)).wrench.force.dot(along).max(0.0)
}

/// The most torque in one sense, by the steering thrusters if they give any, N·m.
fn max_torque(steering: &Allocator, all: &Allocator, sense: f64) -> f64 {
    let most =
        |allocator: &Allocator| allocator.allocate(Wrench::new(DVec2::ZERO, f64::MAX.copysign(sense))).wrench;
    let torque = most(steering).torque.abs();
    if torque > 0.0 { torque } else { most(all).torque.abs() }
}
