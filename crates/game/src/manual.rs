//! Flying by hand: the keys and throttles, and what they take over from the autopilot.

use crate::query::{display_name, expect_craft};
use crate::wake::{Change, notify};
use crate::{Autopilot, Controls, CraftId, Game, PortId, Refusal, Task, autopilot};

pub(crate) fn set_controls(game: &mut Game, id: CraftId, controls: Controls) -> Result<(), Refusal> {
    if ![controls.forward, controls.left, controls.turn].iter().all(|axis| (-1.0..=1.0).contains(axis)) {
        return Err(Refusal::AxisOutOfRange);
    }
    if controls.turn != 0.0 {
        autopilot::disengage(game, id);
    } else if !controls.is_neutral() {
        disengage_unless_holding(game, id);
    }
    game.state.fleet[id].helm.set_controls(controls);
    notify(game, Change::Controls(id));
    Ok(())
}

pub(crate) fn set_engines(game: &mut Game, id: CraftId, level: f64) -> Result<(), Refusal> {
    if !(0.0..=1.0).contains(&level) {
        return Err(Refusal::ThrottleOutOfRange);
    }
    disengage_unless_holding(game, id);
    game.state.fleet[id].helm.set_engines(level);
    notify(game, Change::Controls(id));
    Ok(())
}

pub(crate) fn set_throttles(game: &mut Game, id: CraftId, levels: &[(usize, f64)]) -> Result<(), Refusal> {
    let thrusters = &expect_craft(game, id).class().thrusters;
    let throttle = |&(index, level): &(usize, f64)| match thrusters.get(index) {
        Some(_) if (0.0..=1.0).contains(&level) => Ok((index, level)),
        Some(thruster) if thruster.reverse > 0.0 && (-1.0..0.0).contains(&level) => {
            Ok((index, level * thruster.reverse))
        }
        Some(thruster) => Err(Refusal::ThrusterOutOfRange { thruster: thruster.name.clone(), level }),
        None => Err(Refusal::NoSuchThruster),
    };
    let throttles: Vec<_> = levels.iter().map(throttle).collect::<Result<_, _>>()?;
    disengage_unless_holding(game, id);
    for (index, throttle) in throttles {
        game.state.fleet[id].helm.set_direct(index, throttle);
    }
    notify(game, Change::Controls(id));
    Ok(())
}

/// Chooses the port that counts as the nose, on any craft of the assembly; none is the craft's own nose.
pub(crate) fn steer_from(game: &mut Game, id: CraftId, port: Option<PortId>) -> Result<(), Refusal> {
    if let Some(port) = port {
        let target = display_name(game, port.craft);
        if !game.state.members(id).contains(&port.craft) {
            return Err(Refusal::NotDockedWith { target });
        }
        game.port(port).ok_or(Refusal::NoSuchPort { target })?;
    }
    game.state.fleet[id].helm.set_steering_port(port);
    notify(game, Change::Controls(id));
    Ok(())
}

pub(crate) fn use_docked_thrusters(game: &mut Game, id: CraftId, on: bool) {
    game.state.fleet[id].helm.use_docked_thrusters(on);
    notify(game, Change::Drive(id));
}

/// A hold only turns the craft, so the pilot may push without ending it.
fn disengage_unless_holding(game: &mut Game, id: CraftId) {
    let task = game.state.fleet[id].autopilot.as_ref().map(Autopilot::task);
    if !matches!(task, Some(Task::Hold(_) | Task::StopSpin)) {
        autopilot::disengage(game, id);
    }
}
