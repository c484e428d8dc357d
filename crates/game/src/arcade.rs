//! The arcade's rules: its flight model, wrapping edges, hunting rocks and survival.
//!
//! They set velocities directly, tick by tick; the world still moves everything and finds the collisions.

use glam::DVec2;
use periapse_geometry::direction;
use periapse_physics::{BodyId, Motion, Tick};
use periapse_pilot::Firing;

use crate::emit::emit;
use crate::state::Role;
use crate::wake::{Change, notify};
use crate::{ArcadeFlight, CraftId, EventKind, Game, TICK_SECONDS, seconds_in};

pub(crate) fn fly(game: &mut Game, id: CraftId, model: ArcadeFlight) -> Option<Tick> {
    let craft = game.craft(id)?;
    let (body, before, controls) = (craft.body(), craft.motion(), craft.controls());
    let forward = match f64::from(controls.forward) {
        0.0 => craft.engines(),
        held => held,
    };
    // Its thrusters are only for show: those that point forward glow under power.
    let glow =
        |engine: &periapse_pilot::Thruster| Firing::straight(forward.max(0.0) * engine.direction.x.max(0.0));
    let firings = craft.class.layout().iter().map(glow).collect();
    game.state.fleet[id].helm.set_firings(firings);

    let velocity = next_velocity(model, before, forward);
    let spin = next_spin(model, before.spin, f64::from(controls.turn));
    if (velocity, spin) != (before.velocity, before.spin) {
        game.world.set_motion(body, Motion { velocity, spin, ..before });
    }
    (forward != 0.0 || spin != 0.0 || controls.turn != 0.0).then(|| game.tick() + 1)
}

pub(crate) fn wrap_edges(game: &mut Game) -> Option<Tick> {
    let size = game.scenario.rules.wrap?;
    let outside = |&body: &BodyId| game.world.motion(body).position.abs().cmpgt(size / 2.0).any();
    for body in game.world.bodies().filter(outside).collect::<Vec<_>>() {
        // An assembly goes over as one, when its common centre does.
        let (motion, centre) = (game.world.motion(body), game.world.assembly(body).motion.position);
        let shift = (centre / size).round() * size;
        if shift != DVec2::ZERO {
            game.world.set_motion(body, Motion { position: motion.position - shift, ..motion });
        }
    }
    Some(game.tick() + 1)
}

pub(crate) fn hunt(game: &mut Game, body: BodyId) -> Option<Tick> {
    let Role::Hunter(hunter) = *game.state.bodies.role(body)? else { return None };
    let motion = game.world.motion(body);
    let mut gap = game.craft(hunter.prey)?.motion().position - motion.position;
    if let Some(size) = game.scenario.rules.wrap {
        gap -= (gap / size).round() * size;
    }
    let change = gap.normalize_or_zero() * hunter.top_speed - motion.velocity;
    let velocity = motion.velocity + change.clamp_length_max(hunter.acceleration * TICK_SECONDS);
    game.world.set_motion(body, Motion { velocity, ..motion });
    Some(game.tick() + 1)
}

/// Sends a craft back to its start, and whatever hunts it back to its own.
pub(crate) fn return_to_start(game: &mut Game, id: CraftId) {
    let (now, craft) = (game.tick(), &mut game.state.fleet[id]);
    let survived = craft.life.age(now);
    // One return is enough, however many things the craft struck in this tick.
    if survived == 0 {
        return;
    }
    craft.life.begin_again(now);
    game.world.set_motion(craft.body(), craft.life.start());
    for (body, role) in game.state.bodies.roles() {
        if let Role::Hunter(hunter) = role
            && hunter.prey == id
        {
            game.world.set_motion(body, hunter.start);
        }
    }
    notify(game, Change::Returned(id));
    emit(game, EventKind::Returned { craft: id, survived: seconds_in(survived) });
}

fn next_velocity(model: ArcadeFlight, motion: Motion, forward: f64) -> DVec2 {
    if forward > 0.0 {
        // Limiting the sum, not the thrust, is what lets thrust steer at top speed.
        let gain = direction(motion.heading) * (forward * model.acceleration * TICK_SECONDS);
        (motion.velocity + gain).clamp_length_max(model.top_speed)
    } else {
        motion.velocity.move_towards(DVec2::ZERO, -forward * model.braking * TICK_SECONDS)
    }
}

fn next_spin(model: ArcadeFlight, spin: f64, turn: f64) -> f64 {
    let wanted = turn * model.top_spin_deg_s.to_radians();
    let building = turn != 0.0 && (wanted - spin) * turn > 0.0 && spin * turn >= 0.0;
    let step =
        if building { model.turn_build_deg_s2 } else { model.turn_decay_deg_s2 }.to_radians() * TICK_SECONDS;
    wanted.clamp(spin - step, spin + step)
}
