//! What the flight keys ask of a layout of thrusters.

use glam::DVec2;
use periapse_pilot::{Allocator, Firing, Wrench};

use crate::{Controls, Craft, Thruster, ThrusterKind};

/// A thruster setting for the keys held, the throttle that stays set, and a hold's torque.
pub(super) fn firings_for(
    craft: Craft<'_>,
    controls: Controls,
    engines: f64,
    hold_torque: f64,
) -> Vec<Firing> {
    let (specs, layout) = (&craft.class().thrusters, craft.layout());
    if controls.is_neutral() && engines == 0.0 && hold_torque == 0.0 {
        return vec![Firing::OFF; specs.len()];
    }
    let using = |usable: &dyn Fn(&Thruster) -> bool| Allocator::using(&layout, |index| usable(&specs[index]));
    let is_rcs = |thruster: &Thruster| thruster.kind != ThrusterKind::Main;
    // A fixed main engine could turn or slide a craft only by fighting the thrusters, at great waste.
    let steering =
        using(&|each| is_rcs(each) || !controls.fine && (each.gimbal_deg > 0.0 || each.reverse > 0.0));
    let all = using(&|each| is_rcs(each) || !controls.fine || engines > 0.0);

    let mains = specs.iter().zip(&layout).filter(|(spec, _)| !is_rcs(spec));
    let main_thrust: f64 = mains.map(|(_, engine)| (engine.direction.x * engine.thrust).max(0.0)).sum();
    let [forward, left, turn] = [controls.forward, controls.left, controls.turn].map(f64::from);
    let by_mains = forward > 0.0 && main_thrust > 0.0 && !controls.fine;
    let (level, forward) = if by_mains { (engines.max(forward), 0.0) } else { (engines, forward) };
    let drive = level * if main_thrust > 0.0 { main_thrust } else { max_force(&all, DVec2::X) };

    // Each axis alone may need every thruster, so axes held together share them.
    let share = 1.0 / (forward.abs() + left.abs() + turn.abs()).max(1.0);
    let push = |axis: f64, along: DVec2| match axis {
        0.0 => DVec2::ZERO,
        _ => along * (axis * share * max_force(&steering, along * axis.signum())),
    };
    let torque = if turn == 0.0 { hold_torque } else { turn * share * max_torque(&steering, &all, turn) };
    all.allocate(Wrench::new(DVec2::X * drive + push(forward, DVec2::X) + push(left, DVec2::Y), torque))
        .firings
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
